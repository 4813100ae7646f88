"""The model against last period, against its challengers, and over time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reportgen.checks.regression import Evidence, is_moved_on_purpose
from reportgen.decide import model_choice
from reportgen.i18n import clipped
from reportgen.report.blocks import Block, Cell, Charts, Heading, Medium, Row, RowLimit, Table
from reportgen.report.charts.figures import figures
from reportgen.report.compose import (
    BLANK,
    NO_FIGURE,
    dotted,
    estimate_cells,
    estimate_heads,
    figure_head,
    introduction,
    is_long,
    label,
    name_label,
    number_of,
    paragraph,
    range_cell,
    small_print,
    strong,
    value_cell,
)
from reportgen.report.exhibits.credit import rate_rows
from reportgen.report.exhibits.models import can_be_ranked, ranking_table
from reportgen.report.exhibits.pending import outturns
from reportgen.report.exhibits.slice_changes import slice_changes
from reportgen.report.words.challengers import (
    breaks_sentence,
    cut_of,
    more_cases,
    poor_cut_sentence,
    todays_metrics,
)
from reportgen.report.words.rounding import shown_change
from reportgen.report.words.rule_change import previous_basis
from reportgen.report.words.wording import Wording
from reportgen.result import CheckResult, Comparison, Edition, Estimate, History
from reportgen.result.evaluation import Swaps
from reportgen.spec.models import smallest_stored
from reportgen.stored.small_groups import WITHHELD

_ALWAYS_COMPARED = ("accuracy", "automation_rate", "roc_auc")
_STEPS = RowLimit(paper=12, screen=12)
_MOST_SKIPPED = 20
_PERIOD_CHARTS = ("periods_decay", "periods0", "periods1")
_HISTORY_CHARTS = ("decay", "history0", "history1")


def _compared_metrics(words: Wording, comparison: Comparison) -> list[str]:
    wanted = [comparison.judged_on, *comparison.gains, *comparison.losses]
    wanted += [*comparison.newly_broken, *words.result.headline, *comparison.adjusted_p_values]
    names = dict.fromkeys([*wanted, *_ALWAYS_COMPARED])
    return [metric for metric in names if metric in comparison.in_use.differences]


def _is_held_back(words: Wording, metric: str, comparison: Comparison) -> bool:
    """Whether its range alone would be clear, but not among all the tests that were made."""
    found = [*comparison.gains, *comparison.losses]
    found += [comparison.judged_on] * (comparison.verdict != "unproven")
    is_clear = comparison.in_use.differences[metric].is_clear(words.result.spec.confidence)
    return is_clear and metric in comparison.adjusted_p_values and metric not in found


def _reading(words: Wording, metric: str, comparison: Comparison) -> str:
    change = comparison.in_use.differences[metric]
    if change.value is None:
        return words.say("terms.undefined")
    if _is_held_back(words, metric, comparison) or not change.is_clear(
        words.result.spec.confidence
    ):
        return words.say("comparisons.unproven")
    if comparison is words.result.previous and is_moved_on_purpose(words.result, metric):
        return words.say("rule_change.with_change")
    before = comparison.at_mix.get(metric, todays_metrics(words, comparison)[metric].value)
    reading = words.registry[metric].reading(before, change.value)
    return words.say(f"comparisons.{'slightly_' * (metric in comparison.slight)}{reading}")


def _differences(
    words: Wording,
    comparison: Comparison,
    titles: Sequence[str],
    values: Mapping[str, Sequence[Cell]],
) -> Table:
    """Each metric's two `values`, under the two `titles`, and then what lies between them."""
    say = words.say
    head = [
        Cell(say("table.metric")),
        *map(figure_head, titles),
        figure_head(say("comparisons.difference")),
        Cell(say("table.interval")),
        BLANK,
    ]
    rows: list[Row] = []
    for metric, pair in values.items():
        change = comparison.in_use.differences[metric]
        shown = shown_change(say, metric, change)
        cells = [
            label(say.metric(metric)),
            *pair,
            Cell(shown["value"], "figure", number_of(say, metric, change)),
            range_cell(shown["range"]),
            Cell(_reading(words, metric, comparison), one_line=True),
        ]
        rows.append(Row(cells, strong=not rows))
    if comparison is not words.result.previous:
        rows[1:1] = rate_rows(words, comparison)
    return Table(head, rows)


def _rounded_like_today(words: Wording, metric: str, value: float | None) -> Cell:
    """A value without an interval. Today's, moved along to it, settles its digits."""
    if value is None:
        return NO_FIGURE
    today = words.result.overall.metrics[metric]
    shift = 0.0 if today.value is None else value - today.value
    moved = Estimate(
        value=value,
        low=None if today.low is None else today.low + shift,
        high=None if today.high is None else today.high + shift,
    )
    text = words.shown(metric, moved)["value"]
    return Cell(text, "figure", number_of(words.say, metric, Estimate(value=value)))


def _is_undefined(comparison: Comparison) -> bool:
    change = comparison.differences.get(comparison.judged_on)
    return change is not None and change.value is None


def _whole_passes(regression: CheckResult) -> bool:
    return regression.status == "pass" or regression.finding == "slice_only"


def _previous_verdict(words: Wording, previous: Comparison) -> str:
    """One sentence for the metric that it is judged on, and for any other that got worse."""
    say, metric = words.say, previous.judged_on
    verdict: str = "undefined" if _is_undefined(previous) else previous.verdict
    regression = words.result.checks.get("regression")
    is_of_promise = regression is not None and regression.finding == "short"
    fallen = None if is_of_promise else Evidence.of(regression).metric
    if is_moved_on_purpose(words.result, metric):
        return say("comparisons.previous_worse" if fallen else "rule_change.unlike", metric=fallen)
    if fallen is not None and fallen != metric:
        verdict = "unproven" if verdict == "trade_off" else verdict
        return say(f"comparisons.fallen_{verdict}", fallen=fallen, metric=metric)
    if verdict == "trade_off" and fallen != metric:
        return say("comparisons.trades")
    if fallen == metric:
        # The check may have a laxer alpha than the report's intervals.
        verdict = "worse"
    elif verdict == "worse" and regression and _whole_passes(regression):
        verdict = "tolerated"
    return say(f"comparisons.previous_{verdict}", metric=metric)


def _previous(words: Wording, previous: Comparison) -> Iterator[Block]:
    say = words.say
    verdict = _previous_verdict(words, previous)
    remarks = [previous_basis(words), say("comparisons.fixed_mix")]
    if left_out := previous.left_out:
        remarks.append(say("comparisons.left_out", names=left_out[:5], n=len(left_out)))
    cost_before, cost_now = previous.evaluation.cost, words.result.overall.cost
    if previous.cost_change and cost_before and cost_now:
        causes = previous.cost_change.model_dump()
        remarks.append(
            say("comparisons.cost_change", before=cost_before.total, now=cost_now.total, **causes)
        )
    values = {}
    for metric in _compared_metrics(words, previous):
        before, change = previous.at_mix.get(metric), previous.differences[metric].value
        now = None if before is None or change is None else before + change
        values[metric] = [_rounded_like_today(words, metric, value) for value in (before, now)]
    yield Heading(say("comparisons.previous"))
    yield introduction(strong(verdict), *remarks)
    yield _differences(words, previous, [say("comparisons.before"), say("comparisons.now")], values)


def _what_would_settle_it(words: Wording, challenger: Comparison) -> str:
    n = more_cases(words, challenger)
    return words.say("comparisons.more_cases", n=n) if n else words.say("comparisons.level")


def _swap_set(words: Wording, swaps: Swaps) -> Iterator[Block]:
    say, sentences = words.say, []
    for way, swap in (("flagged", swaps.newly_flagged), ("passed", swaps.newly_passed)):
        if swap.cases:
            share = swap.positives / swap.cases
            sentences.append(say(f"comparisons.newly_{way}", share=share, **swap.model_dump()))
    if not sentences:
        return
    if words.is_weighted:
        sentences.append(say("summary.by_weight"))
    if words.result.overall.hand_over:
        sentences.append(say("comparisons.both_decide"))
    yield paragraph(strong(say("comparisons.swap_title")), *sentences)


def _grounds(words: Wording, challenger: Comparison) -> str | None:
    """Both sides, where there are two."""
    say = words.say
    if not (challenger.gains and challenger.losses):
        return say("comparisons.trades") if challenger.verdict == "trade_off" else None
    gains, losses = ([*map(say.metric, side)] for side in (challenger.gains, challenger.losses))
    return say("comparisons.both_sides", gains=gains, losses=losses)


def _against_today(
    words: Wording, name: str, challenger: Comparison, *remarks: str | None
) -> Iterator[Block]:
    say, today = words.say, todays_metrics(words, challenger)
    outcome: str = "undefined" if _is_undefined(challenger) else challenger.verdict
    if challenger.is_slight and outcome in ("better", "worse"):
        outcome = f"slightly_{outcome}"
    verdict = say(f"comparisons.challenger_{outcome}", name=name, metric=challenger.judged_on)
    values = {
        metric: [value_cell(words, metric, of[metric]) for of in (today, challenger.in_use.metrics)]
        for metric in _compared_metrics(words, challenger)
    }
    yield introduction(
        strong(verdict),
        _grounds(words, challenger),
        _what_would_settle_it(words, challenger) if outcome == "unproven" else None,
        *remarks,
        say("comparisons.in_real_use") if challenger.in_production else None,
    )
    yield _differences(words, challenger, [say("comparisons.current"), clipped(name, 20)], values)
    if any(_is_held_back(words, metric, challenger) for metric in values):
        yield small_print(say("comparisons.held_back"))


def _challenger(words: Wording, name: str, challenger: Comparison) -> Iterator[Block]:
    say = words.say
    yield Heading(say("comparisons.challenger", name=name))
    yield from _against_today(words, name, challenger, breaks_sentence(words, name))
    if challenger.swaps and words.result.task.flags_or_passes:
        yield from _swap_set(words, challenger.swaps)
    if recut := challenger.at_flag_rate:
        yield Heading(say(f"comparisons.cut_for.{recut.cut_for}", name=name))
        kind = "hand_over" if recut.cut_for == "hand_over" else "threshold"
        setting = say(f"comparisons.at_{kind}", to=cut_of(words, recut))
        yield from _against_today(words, name, recut, poor_cut_sentence(words, name) or setting)


def _over_time(
    words: Wording, title: str, steps: Sequence[tuple[Cell, Mapping[str, Estimate]]]
) -> Table:
    wanted = dict.fromkeys([*words.result.headline[:3], "cost_per_case"])
    metrics = [metric for metric in wanted if metric in words.result.overall.metrics]
    rows = []
    for name, estimates in steps:
        if WITHHELD in estimates.values():
            too_small = range_cell(words.say("slices.too_small"), columns=2 * len(metrics))
            rows.append(Row([name, too_small]))
            continue
        cells = [name]
        for metric in metrics:
            if metric in estimates:
                cells += estimate_cells(words, metric, estimates[metric])
            else:
                cells += [NO_FIGURE, BLANK]
        rows.append(Row(cells))
    head = [Cell(title), *estimate_heads(words.say, metrics)]
    return Table(head, rows, may_split=is_long(len(rows)))


def _periods(words: Wording, medium: Medium) -> Iterator[Block]:
    say, periods = words.say, words.result.periods
    yield Heading(say("comparisons.periods"))
    if charts := figures(words, _PERIOD_CHARTS):
        yield Charts(charts)
    shown = _STEPS.rows(len(periods), medium)
    if shown < len(periods):
        notice = small_print(say("comparisons.latest", shown=shown, n=len(periods)))
        yield replace(notice, keep_with_next=True)
    in_periods = sum(period.cases for period in periods.values())
    fewest = smallest_stored(words.result.spec)
    if words.result.spec.merges_groups and in_periods < words.result.overall.cases:
        notice = small_print(say("comparisons.periods_merged", cases=fewest))
        yield replace(notice, keep_with_next=True)
    elif hidden := words.result.facts.hidden_periods:
        left_out = say("comparisons.periods_hidden", n=hidden, cases=fewest)
        rounded = say("slices.money_rounded") if words.result.has_amounts else None
        yield replace(small_print(left_out, rounded), keep_with_next=True)
    steps = [(name_label(name, 24), period.metrics) for name, period in periods.items()]
    yield _over_time(words, say("table.period"), steps[-shown:])


def _edition_label(words: Wording, edition: Edition) -> Cell:
    name = name_label(edition.edition, 24)
    if edition.threshold_changed:
        return replace(name, note=words.say("comparisons.threshold_changed"))
    if edition.spec_changed:
        return replace(name, note=words.say("comparisons.spec_changed"))
    return name


def _history(words: Wording, history: History, medium: Medium) -> Iterator[Block]:
    say, editions = words.say, history.editions
    has_earlier = len(editions) > 1
    if not (has_earlier or history.skipped or history.of_other_models):
        return
    yield Heading(say("comparisons.history"))
    if charts := figures(words, _HISTORY_CHARTS):
        yield Charts(charts)
    if has_earlier:
        shown = _STEPS.rows(len(editions), medium)
        steps = [(_edition_label(words, edition), edition.metrics) for edition in editions[-shown:]]
        yield _over_time(words, say("table.edition"), steps)
    if history.skipped:
        yield small_print(say("comparisons.skipped"), dotted(history.skipped[:_MOST_SKIPPED]))
    if history.of_other_models:
        yield small_print(say("comparisons.other_models", n=history.of_other_models))


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result = words.result
    if result.previous:
        yield from _previous(words, result.previous)
        yield from slice_changes(words, result.previous, medium)
    if can_be_ranked(result):
        metric, challengers = model_choice.ranked_on(result), len(result.challengers)
        yield Heading(words.say("models.title"))
        is_live = all(one.in_production for one in result.challengers.values())
        in_real_use = words.say("comparisons.in_real_use") if is_live else None
        yield introduction(words.say("models.intro", metric=metric, n=challengers), in_real_use)
        yield ranking_table(words)
    for name, challenger in result.challengers.items():
        yield from _challenger(words, name, challenger)
    if result.periods:
        yield from _periods(words, medium)
    if result.history:
        yield from _history(words, result.history, medium)
    yield from outturns(words, medium)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    return blocks(words, "paper")
