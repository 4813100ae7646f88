"""The other ways to decide side by side, and the change that the report urges."""

from collections.abc import Iterator, Mapping

from pydantic import JsonValue

from reportgen.labels import as_yaml
from reportgen.report.blocks import Block, Cell, Code, Heading, Medium, Row, Table
from reportgen.report.compose import (
    BLANK,
    count_cell,
    figure_head,
    introduction,
    is_long,
    label,
    money_cell,
    number_of,
    rule_status_cell,
    small_print,
    value_cell,
)
from reportgen.report.exhibits.credit import rate_cells, rate_heads
from reportgen.report.sections.checklist import finding_block
from reportgen.report.words.evidence import needs_its_cure
from reportgen.report.words.findings import worded_finding
from reportgen.report.words.money import batch_of, cost_under, option_name
from reportgen.report.words.recalibration import urged_beside
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Option, Outcomes, Status
from reportgen.result.options import challenger_of
from reportgen.result.recalibration import RECALIBRATION

# Its calibration, and how well it ranks.
_OF_SCORES = ("roc_auc", "observed_expected", "ece")


def _as_yaml(change: Mapping[str, JsonValue]) -> str:
    """Each key on one line, which needs no indent and so survives being copied from any format."""
    return "\n".join(f"{key}: {as_yaml(value)}" for key, value in change.items())


def changes(words: Wording) -> Iterator[Block]:
    """For each option that an action asks for, the keys to paste."""
    say, options = words.say, words.result.options
    beside = urged_beside(words.result)
    for way in filter(None, (action.option for action in words.result.conclusion.actions)):
        name, change = option_name(words, way), options[way].change
        # Two blocks would each set the cut, on scales of their own.
        if beside and way == RECALIBRATION:
            continue
        fit = options[RECALIBRATION].recalibration if way == beside else None
        if fit and way in fit.joint_changes:
            name, change = say("recalibration.with", name=name), fit.joint_changes[way]
        if change is None:
            continue
        removes = say("options.removes") if "null" in _as_yaml(change) else None
        yield introduction(say("options.paste", name=name, n=len(change)), removes)
        yield Code(_as_yaml(change))


def _targets_met(words: Wording, statuses: list[Status]) -> Cell:
    met = sum(status == "pass" for status in statuses)
    return (
        Cell(words.say("options.met", met=met, n=len(statuses)), one_line=True)
        if statuses
        else BLANK
    )


def _side_by_side(words: Wording) -> Table:
    result, say, scale = words.result, words.say, batch_of(words).scale
    today = result.production or result.overall
    has_counts = result.task.flags_or_passes and not (result.production or result.overall.hand_over)

    def figures(
        outcomes: Outcomes | None, cost: float | None, statuses: list[Status]
    ) -> list[Cell]:
        cells = []
        if has_counts:
            counts = (outcomes.fn, outcomes.fp) if outcomes else (None, None)
            cells += [BLANK if count is None else count_cell(say, count) for count in counts]
        if today.cost:
            cells.append(money_cell(say, None if cost is None else cost * scale))
        return [*cells, _targets_met(words, statuses)] if result.requirements else cells

    titles = [say("options.missed"), say("options.wrong")] if has_counts else []
    titles += [say("table.cost")] if today.cost else []
    head = [BLANK, *rate_heads(words), *map(figure_head, titles)]
    head += [Cell(say("options.targets"))] if result.requirements else []
    statuses = [rule.status for rule in result.requirements]
    todays = figures(result.overall.outcomes, today.cost.total if today.cost else None, statuses)
    rows = [Row([label(say("money.today")), *rate_cells(words, today.metrics), *todays, BLANK])]
    for way, option in result.options.items():
        why = "options.urged" if option.urged else f"options.why_not.{option.why_not}"
        is_same = option.recalibration and option.recalibration.keeps_decisions
        cost = option.in_use.cost if is_same else cost_under(words, option)
        cells = rate_cells(words, option.in_use.metrics)
        cells += figures(option.outcomes, cost, option.requirements)
        stance = Cell(say(why if why in say else "options.not_urged"))
        rows.append(Row([label(option_name(words, way)), *cells, stance], strong=option.urged))
    return Table([*head, BLANK], rows, may_split=is_long(len(rows)))


def _standing(words: Wording, way: str, option: Option) -> Table:
    """All that approving it rests on."""
    result, say = words.result, words.say
    rows, fit = [], option.recalibration
    for today, rule in zip(result.requirements, option.judged, strict=False):
        # The other option's table says what the decisions then reach.
        if fit and urged_beside(result) and not say.registry[rule.metric].judges_scores:
            continue
        estimates = [one.together or one.estimate for one in (today, rule)]
        values = [
            Cell(words.measured(rule, one)["value"], "figure", number_of(say, rule.metric, one))
            for one in estimates
        ]
        subject = words.subject(rule if rule.parts or not today.parts else today)
        cells = [label(subject), Cell(words.bound(rule)), *values]
        rows.append(Row([*cells, rule_status_cell(words, rule.status)]))
    required = {rule.metric for rule in result.requirements}
    # A recalibration is fitted for the mix of real use.
    before = (result.production or result.overall) if fit else result.overall
    after = option.in_use if fit else option
    for metric in _OF_SCORES if challenger_of(way) or fit else ():
        if metric in after.metrics and metric not in required:
            estimates = [before.metrics.get(metric, Estimate()), after.metrics[metric]]
            values = [value_cell(words, metric, estimate) for estimate in estimates]
            rows.append(Row([label(say.metric(metric)), BLANK, *values, BLANK]))
    head = [Cell(say("table.metric")), Cell(say("options.target"))]
    head += [figure_head(say("terms.today")), figure_head(say("options.after")), BLANK]
    return Table(head, rows, may_split=is_long(len(rows)))


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say = words.result, words.say
    asked = [action.option for action in result.conclusion.actions if action.option]
    if words.doubts_the_data or not asked:
        return
    yield from changes(words)
    if all(result.options[way].change is None for way in asked):
        yield introduction(say("options.no_change"))
    yield _side_by_side(words)
    if result.overall.cost:
        yield small_print(say("options.costs_for", batch=batch_of(words).name), muted=True)
    for way in asked:
        if (standing := _standing(words, way, result.options[way])).rows:
            yield Heading(option_name(words, way))
            yield standing
        if fit := result.options[way].recalibration:
            source = "test" if fit.fitted_on == "test" else "other"
            fitted = say(f"recalibration.fitted_on_{source}", role=fit.fitted_on)
            at_mix = say("recalibration.at_mix") if result.production else None
            yield small_print(say.sentences([fitted, at_mix]), muted=True)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    yield from blocks(words, "paper")
    for name in needs_its_cure(words):
        yield finding_block(words, worded_finding(words, name))
