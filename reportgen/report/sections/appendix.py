"""For whoever checks the audit: the arithmetic, the other positive class, the other thresholds."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.report.blocks import Block, Cell, Heading, Medium, Row, Table
from reportgen.report.compose import (
    count_cell,
    estimate_cells,
    estimate_heads,
    figure_head,
    heads,
    introduction,
    label,
    money_cell,
    name_label,
    small_print,
    threshold_cell,
    value_cell,
)
from reportgen.report.exhibits.advice import TRADED_METRICS
from reportgen.report.exhibits.arithmetic import worked_formulas, worked_table
from reportgen.report.words.advice import is_corrected
from reportgen.report.words.money import cost_under
from reportgen.report.words.wording import Wording
from reportgen.result import Candidate, Thresholds
from reportgen.tasks import OUTCOMES

_CHANGED_BY_SWAPPING = ("precision", "recall", "f1")
# Fields of `Thresholds`, in the order shown.
_RULES = (
    "in_production",
    "recommended",
    "min_cost",
    "within_capacity",
    "beyond_capacity",
    "max_f1",
    "pr_corner",
    "youden",
)


def _arithmetic(words: Wording) -> Iterator[Block]:
    say, arithmetic = words.say, worked_formulas(words)
    counts = say(
        "appendix.counts",
        name=arithmetic.subject,
        n=sum(count for _, count in arithmetic.outcomes),
        **arithmetic.outcomes.model_dump(),
    )
    yield Heading(say("appendix.arithmetic"))
    handed = words.result.overall.hand_over
    decided = say("appendix.decided") if handed and handed.cases else None
    yield introduction(counts, decided, say("appendix.sums") if arithmetic.uses_sums else None)
    yield worked_table(say, arithmetic.lines)


def _swapped(words: Wording) -> Iterator[Block]:
    result, say = words.result, words.say
    head = [Cell(say("appendix.positive"))]
    head += [figure_head(outcome.upper()) for outcome in OUTCOMES]
    head += [figure_head(say.metric(metric)) for metric in _CHANGED_BY_SWAPPING]
    rows = []
    for name, of_class in result.overall.per_class.items():
        cells = [name_label(name, 24)]
        cells += [count_cell(say, getattr(of_class.outcomes, outcome)) for outcome in OUTCOMES]
        for metric in _CHANGED_BY_SWAPPING:
            cells.append(value_cell(words, metric, of_class.metrics[metric], name))
        rows.append(Row(cells, strong=name == result.positive_class))
    yield Heading(say("appendix.swapped"))
    yield introduction(say("appendix.swapped_intro"))
    yield Table(head, rows)


def _why_costs_differ(words: Wording) -> str | None:
    """Why this table's costs are not those that the other sections give for the same cut."""
    option = words.threshold
    if words.result.production:
        return words.say("appendix.at_test_mix")
    if not (option and is_corrected(option)):
        return None
    return words.say("appendix.uncorrected", cut=option.cuts[0], cost=cost_under(words, option))


def _candidates(words: Wording, thresholds: Thresholds) -> Iterator[Block]:
    say = words.say
    priced = thresholds.youden is not None and thresholds.youden.cost is not None
    leading_rule = None
    if words.cut and not words.by_loss:
        leading_rule = "in_production" if words.result.production else "recommended"
    head = heads(say, "appendix.rule", figures=["table.threshold"])
    head += estimate_heads(say, TRADED_METRICS)
    if priced:
        head.append(figure_head(say("table.cost")))
    rows = []
    for rule in _RULES:
        candidate: Candidate | None = getattr(thresholds, rule)
        if candidate is None:
            continue
        name = words.advised if rule == leading_rule else say(f"candidates.{rule}")
        cells = [label(name), replace(threshold_cell(say, candidate.shortest), role="figure")]
        for metric in TRADED_METRICS:
            cells += estimate_cells(words, metric, candidate.metrics[metric])
        if priced:
            cells.append(money_cell(say, candidate.cost))
        rows.append(Row(cells, strong=rule == leading_rule))
    yield Heading(say("appendix.candidates"))
    yield Table(head, rows)
    if priced and (why := _why_costs_differ(words)):
        yield small_print(why, muted=True)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result = words.result
    if result.overall.decides_nothing:
        return
    yield from _arithmetic(words)
    if result.task.flags_or_passes:
        yield from _swapped(words)
    if result.thresholds and result.thresholds.youden:
        yield from _candidates(words, result.thresholds)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    return iter(())
