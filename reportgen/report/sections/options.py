"""The other ways to decide side by side, and the change that the report urges."""

from collections.abc import Iterator, Mapping, Sequence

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
    paragraph,
    small_print,
    strong,
)
from reportgen.report.exhibits.credit import rate_cells, rate_heads
from reportgen.report.exhibits.options import (
    by_column,
    is_left_to_another,
    score_figures,
    target_status,
)
from reportgen.report.sections.checklist import finding_block
from reportgen.report.words.evidence import needs_its_cure
from reportgen.report.words.findings import worded_finding
from reportgen.report.words.money import batch_of, cost_under, option_name
from reportgen.report.words.recalibration import urged_beside
from reportgen.report.words.rules import in_plain_words
from reportgen.report.words.wording import Wording
from reportgen.result import Option, Outcomes, Status
from reportgen.result.options import ADJUSTMENTS, CORRECTED
from reportgen.result.recalibration import RECALIBRATION

_MOST_IN_BRIEF = 3
# An option with one of these reasons is no choice that an owner has.
_NO_CHOICE = ("same", "flags_nothing", "flags_everything", "hands_over_everything", "no_skill")
# About a third of a page.
_LONGEST_IN_BRIEF = 1800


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


def _targets_met(words: Wording, statuses: list[Status], option: Option | None) -> Cell:
    met = [index for index, status in enumerate(statuses) if status == "pass"]
    narrow = len(set(met) & set(option.narrowly)) if option else 0
    text = words.say("options.met", met=len(met), n=len(statuses))
    note = words.say("options.narrow", n=narrow) if narrow else None
    return Cell(text, one_line=True, note=note) if statuses else BLANK


def _side_by_side(words: Wording, ways: Sequence[str]) -> Table:
    result, say, scale = words.result, words.say, batch_of(words).scale
    today = result.production or result.overall
    has_counts = result.task.flags_or_passes and not (result.production or result.overall.hand_over)

    def figures(
        outcomes: Outcomes | None,
        cost: float | None,
        statuses: list[Status],
        option: Option | None = None,
    ) -> list[Cell]:
        cells = []
        if has_counts:
            counts = (outcomes.fn, outcomes.fp) if outcomes else (None, None)
            cells += [BLANK if count is None else count_cell(say, count) for count in counts]
        if today.cost:
            cells.append(money_cell(say, None if cost is None else cost * scale))
        return [*cells, _targets_met(words, statuses, option)] if result.requirements else cells

    titles = [say("options.missed"), say("options.wrong")] if has_counts else []
    titles += [say("table.cost")] if today.cost else []
    head = [BLANK, *rate_heads(words), *map(figure_head, titles)]
    head += [Cell(say("options.targets"))] if result.requirements else []
    statuses = [rule.status for rule in result.requirements]
    todays = figures(result.overall.outcomes, today.cost.total if today.cost else None, statuses)
    rows = [Row([label(say("money.today")), *rate_cells(words, today.metrics), *todays, BLANK])]
    for way in ways:
        option = result.options[way]
        why = "options.urged" if option.urged else f"options.why_not.{option.why_not}"
        is_same = option.recalibration and option.recalibration.keeps_decisions
        cost = option.in_use.cost if is_same else cost_under(words, option)
        cells = rate_cells(words, option.in_use.metrics)
        cells += figures(option.outcomes, cost, option.requirements, option)
        stance = Cell(say(why if why in say else "options.not_urged"))
        rows.append(Row([label(option_name(words, way)), *cells, stance], strong=option.urged))
    return Table([*head, BLANK], rows, may_split=is_long(len(rows)))


def _standing(words: Wording, way: str, option: Option) -> Table:
    """All that approving it rests on."""
    result, say = words.result, words.say
    rows = []
    for index, (today, rule) in enumerate(zip(result.requirements, option.judged, strict=False)):
        if is_left_to_another(words, option, rule):
            continue
        estimates = [one.together or one.estimate for one in (today, rule)]
        values = [
            Cell(words.measured(rule, one)["value"], "figure", number_of(say, rule.metric, one))
            for one in estimates
        ]
        subject = words.subject(rule if rule.parts or not today.parts else today)
        cells = [label(subject), Cell(words.bound(rule)), *values]
        rows.append(Row([*cells, target_status(words, index, option)]))
    for metric, values in score_figures(words, way).items():
        rows.append(Row([label(say.metric(metric)), BLANK, *values, BLANK]))
    head = [Cell(say("table.metric")), Cell(say("options.target"))]
    head += [figure_head(say("terms.today")), figure_head(say("options.after")), BLANK]
    return Table(head, rows, may_split=is_long(len(rows)))


def asked_for(words: Wording) -> list[str]:
    actions = () if words.doubts_the_data else words.result.conclusion.actions
    return list(dict.fromkeys(action.option for action in actions if action.option))


def _for_the_engineer(words: Wording, asked: Sequence[str]) -> Iterator[Block]:
    say = words.say
    in_order = sorted(asked, key=lambda way: way == RECALIBRATION)
    if rules := list(filter(None, (in_plain_words(words, way) for way in in_order))):
        yield paragraph(strong(say("rules.title")), say.sentences(rules))
    yield from changes(words)
    if all(words.result.options[way].change is None for way in asked):
        yield introduction(say("options.no_change"))


def _about_costs(words: Wording) -> Iterator[Block]:
    savings = filter(None, (option.saving for option in words.result.options.values()))
    is_corrected = any((saving.method or "").endswith(CORRECTED) for saving in savings)
    if words.result.overall.cost:
        key = "options.costs_for" if is_corrected else "options.costs_as_counted"
        yield small_print(words.say(key, batch=batch_of(words).name), muted=True)


def _about_the_fit(words: Wording, way: str) -> Iterator[Block]:
    say = words.say
    if fit := words.result.options[way].recalibration:
        source = "test" if fit.fitted_on == "test" else "other"
        fitted = say(f"recalibration.fitted_on_{source}", role=fit.fitted_on)
        at_mix = say("recalibration.at_mix") if words.result.production else None
        yield small_print(say.sentences([fitted, at_mix]), muted=True)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result = words.result
    if not (asked := asked_for(words)):
        return
    yield from _for_the_engineer(words, asked)
    yield _side_by_side(words, list(result.options))
    yield from _about_costs(words)
    for way in asked:
        if (standing := _standing(words, way, result.options[way])).rows:
            yield Heading(option_name(words, way))
            yield standing
        yield from _about_the_fit(words, way)


def _that_matter(words: Wording, asked: Sequence[str]) -> list[str]:
    """Page one prices having no model, and the challengers have a section of their own."""
    others = [
        way
        for way, option in words.result.options.items()
        if way in ADJUSTMENTS and way not in asked and option.why_not not in _NO_CHOICE
    ]
    return [*asked, *others][:_MOST_IN_BRIEF]


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    if asked := asked_for(words):
        for block in _for_the_engineer(words, asked):
            is_too_long = isinstance(block, Code) and len(block.text) > _LONGEST_IN_BRIEF
            yield paragraph(words.say("options.too_long")) if is_too_long else block
        ways = _that_matter(words, asked)
        yield by_column(words, ways, _side_by_side(words, ways))
        yield from _about_costs(words)
        for way in asked:
            yield from _about_the_fit(words, way)
    for name in needs_its_cure(words):
        yield finding_block(words, worded_finding(words, name))
