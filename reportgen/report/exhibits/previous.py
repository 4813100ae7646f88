"""The model against the previous period."""

from collections.abc import Iterator

from reportgen.checks.regression import Evidence, is_moved_on_purpose
from reportgen.report.blocks import Block, Heading, Medium, Row, Table
from reportgen.report.compose import (
    figure_cell,
    heads,
    introduction,
    label,
    paragraph,
    strong,
)
from reportgen.report.exhibits.differences import compared_metrics, differences_table, is_undefined
from reportgen.report.exhibits.slice_changes import (
    before_and_now,
    changes_in_brief,
    period_titles,
    slice_changes,
)
from reportgen.report.words.quoted import quoted_figures
from reportgen.report.words.rule_change import previous_basis
from reportgen.report.words.wording import Wording
from reportgen.result import CheckResult, Comparison
from reportgen.spec.requirements import PREVIOUS


def _whole_passes(regression: CheckResult) -> bool:
    return regression.status == "pass" or regression.finding == "slice_only"


def _previous_verdict(words: Wording, previous: Comparison) -> str:
    """One sentence for the metric that it is judged on, and for any other that got worse."""
    say, metric = words.say, previous.judged_on
    verdict: str = "undefined" if is_undefined(previous) else previous.verdict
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


def _remarks(words: Wording, previous: Comparison) -> list[str | None]:
    say = words.say
    remarks = [previous_basis(words), say("comparisons.fixed_mix")]
    if left_out := previous.left_out:
        remarks.append(say("comparisons.left_out", names=left_out[:5], n=len(left_out)))
    cost_before, cost_now = previous.evaluation.cost, words.result.overall.cost
    if previous.cost_change and cost_before and cost_now:
        causes = previous.cost_change.model_dump()
        remarks.append(
            say("comparisons.cost_change", before=cost_before.total, now=cost_now.total, **causes)
        )
    return remarks


def _table(words: Wording, previous: Comparison) -> Table:
    result, values = words.result, {}
    for metric in compared_metrics(words, previous):
        like = result.overall.metrics[metric]
        values[metric] = before_and_now(words, metric, like, previous)
    return differences_table(words, previous, period_titles(words, values), values)


def against_previous(words: Wording, previous: Comparison, medium: Medium) -> Iterator[Block]:
    yield Heading(words.say("comparisons.previous"))
    yield introduction(strong(_previous_verdict(words, previous)), *_remarks(words, previous))
    yield _table(words, previous)
    yield from slice_changes(words, previous, medium)


def short_of_promise(words: Wording) -> Iterator[Block]:
    say, check = words.say, words.result.checks.get("regression")
    if check is None or check.finding != "short":
        return
    figures, found = quoted_figures(words, "regression"), Evidence.of(check)
    if found.metric is None or not figures:
        return
    head = heads(say, "table.metric", figures=["comparisons.promised", "comparisons.now"])
    cells = [
        figure_cell(say, found.metric, value, figures[key])
        for key, value in (("before", found.before), ("now", found.now))
    ]
    yield Table(head, [Row([label(say.metric(found.metric)), *cells])])


def previous_in_brief(words: Wording, previous: Comparison) -> Iterator[Block]:
    """A line, or the table of the whole, or that of the slices if the finding names one."""
    result, verdict = words.result, _previous_verdict(words, previous)
    check = result.checks.get("regression")
    found = Evidence.of(check)
    is_gated = any(rule.against == PREVIOUS for rule in result.requirements)
    has_fallen = found.metric is not None and check is not None and check.finding != "short"
    by_slice = found.column if previous.slices.get(found.column or "") else None
    if is_gated or result.facts.rule_change or (has_fallen and by_slice is None):
        yield introduction(verdict, previous_basis(words))
        yield _table(words, previous)
    else:
        yield (introduction if by_slice else paragraph)(verdict)
    if by_slice:
        yield changes_in_brief(words, previous, by_slice)
