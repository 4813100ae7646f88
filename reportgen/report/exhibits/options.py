"""The tables of today against the options: by row, by target, and the short document's one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.checks.shared.targets import in_real_use, is_met_as_measured, is_overall
from reportgen.report.blocks import Cell, Row, Table
from reportgen.report.compose import (
    BLANK,
    count_cell,
    doubted_status_cell,
    figure_head,
    heads,
    is_long,
    label,
    money_cell,
    number_of,
    rule_status_cell,
    value_cell,
)
from reportgen.report.exhibits.credit import rate_cells, rate_heads
from reportgen.report.words.money import batch_of, cost_under, option_name
from reportgen.report.words.recalibration import urged_beside
from reportgen.report.words.rules import short_rule, todays_cut
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Option, Outcomes, RequirementResult, Status
from reportgen.result.options import challenger_of

# Its calibration, and how well it ranks.
_OF_SCORES = ("roc_auc", "observed_expected", "ece")
_MOST_TARGETS = 6


def _target_status(words: Wording, index: int, option: Option | None) -> Cell:
    """No tick where page one says that there is no margin."""
    rule = (option.judged if option else words.result.requirements)[index]
    cell = rule_status_cell(words, rule, option)
    if option and cell.status == "pass" and index in option.narrowly:
        return Cell(words.say("options.no_margin"), status="warn")
    return cell


def _is_left_to_another(words: Wording, option: Option, rule: RequirementResult) -> bool:
    """Beside a recalibration, the other option says what the decisions then reach."""
    is_beside = option.recalibration and urged_beside(words.result)
    return bool(is_beside) and not words.registry[rule.metric].judges_scores


def _score_figures(words: Wording, way: str) -> dict[str, list[Cell]]:
    """Today and after, for an option that changes the scores. A target's metric is left out."""
    result, option = words.result, words.result.options[way]
    fit, required = option.recalibration, {rule.metric for rule in result.requirements}
    # A recalibration is fitted for the mix of real use.
    before = (result.production or result.overall) if fit else result.overall
    after = option.in_use if fit else option
    return {
        metric: [
            value_cell(words, metric, one.metrics.get(metric, Estimate()))
            for one in (before, after)
        ]
        for metric in (_OF_SCORES if challenger_of(way) or fit else ())
        if metric in after.metrics and metric not in required
    }


def _targets_met(words: Wording, statuses: list[Status], option: Option | None) -> Cell:
    met = [index for index, status in enumerate(statuses) if status == "pass"]
    # A pass on the test alone is called met nowhere else, so it is not counted.
    for index, rule in enumerate(option.judged if option else words.result.requirements):
        if index in met and not is_met_as_measured(words.result, rule, option):
            met.remove(index)
    narrow = len(set(met) & set(option.narrowly)) if option else 0
    text = words.say("options.met", met=len(met), n=len(statuses))
    note = words.say("options.narrow", n=narrow) if narrow else None
    return Cell(text, one_line=True, note=note) if statuses else BLANK


def side_by_side(words: Wording, ways: Sequence[str]) -> Table:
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


def standing_under(words: Wording, way: str, option: Option) -> Table:
    """Each target and each figure of the scores, today and under the option."""
    result, say = words.result, words.say
    rows = []
    for index, (today, rule) in enumerate(zip(result.requirements, option.judged, strict=False)):
        if _is_left_to_another(words, option, rule):
            continue
        estimates = [one.together or one.estimate for one in (today, rule)]
        values = [
            Cell(words.measured(rule, one)["value"], "figure", number_of(say, rule.metric, one))
            for one in estimates
        ]
        subject = words.subject(rule if rule.parts or not today.parts else today)
        cells = [label(subject), Cell(words.bound(rule)), *values]
        rows.append(Row([*cells, _target_status(words, index, option)]))
    for metric, values in _score_figures(words, way).items():
        rows.append(Row([label(say.metric(metric)), BLANK, *values, BLANK]))
    head = heads(say, "table.metric", "options.target")
    head += [figure_head(say("terms.today")), figure_head(say("options.after")), BLANK]
    return Table(head, rows, may_split=is_long(len(rows)))


def _target_cell(words: Wording, index: int, option: Option | None) -> Cell:
    rules = option.judged if option else words.result.requirements
    # An older result holds only the statuses, or not even those.
    if option and not rules:
        statuses = option.requirements
        return doubted_status_cell(words, statuses[index]) if statuses else BLANK
    rule = rules[index]
    if option and _is_left_to_another(words, option, rule):
        return BLANK
    status, estimate = _target_status(words, index, option), rule.together or rule.estimate
    live = in_real_use(words.result, rule, option) if rule.status == "pass" else None
    value = words.measured(rule, live or estimate)["value"]
    return Cell(value, status=status.status, aside=status.text)


def _target_rows(words: Wording, options: Sequence[Option]) -> list[Row]:
    """Those that change or are missed. Of many, those that some way does not plainly meet."""
    rows = []
    for index, rule in enumerate(words.result.requirements):
        cells = [_target_cell(words, index, option) for option in (None, *options)]
        if any(cell.status != "pass" or cell.text != cells[0].text for cell in cells):
            rows.append(Row([Cell(words.subject(rule), "label", aside=words.bound(rule)), *cells]))
    if len(rows) > _MOST_TARGETS:
        rows = [row for row in rows if {cell.status for cell in row.cells} - {None, "pass"}]
    return rows[:_MOST_TARGETS]


def _rule_and_score_rows(words: Wording, ways: Sequence[str]) -> Iterator[Row]:
    say, rules = words.say, [short_rule(words, way) for way in ways]
    if any(rules):
        title = say("hand_over.rule_title" if words.result.spec.hand_over else "table.threshold")
        yield Row([label(title), *(Cell(rule or "") for rule in (todays_cut(words), *rules))])
    # They are what a recalibration changes. A challenger is chosen by its decisions.
    for way in ways:
        if not (words.result.options[way].recalibration and words.result.options[way].urged):
            continue
        for metric, (today, after) in _score_figures(words, way).items():
            cells = [after if one == way else BLANK for one in ways]
            yield Row([label(say.metric(metric)), today, *cells])


def _traded(words: Wording, option: Option) -> list[str | None]:
    """What stands in for the counts of mistakes and the cost, where the table lacks them."""
    result = words.result
    if result.overall.hand_over:
        return ["automation_rate", "accuracy"]
    if result.task.has_label_sets:
        return ["micro_recall", "micro_precision"]
    if result.task.flags_or_passes:
        return ["recall", "flag_rate"] if result.production else []
    return [None if result.overall.cost else option.objective]


def _traded_rows(words: Wording, options: Sequence[Option]) -> Iterator[Row]:
    result, today = words.result, words.result.production or words.result.overall
    required = {rule.metric for rule in result.requirements if is_overall(result, rule)}
    for metric in filter(None, _traded(words, options[0])):
        measured = [one.metrics.get(metric) for one in (today, *(one.in_use for one in options))]
        if all(measured) and metric not in required:
            cells = [value_cell(words, metric, one) for one in measured if one]
            yield Row([label(words.say.metric(metric)), *cells])


def by_column(words: Wording, ways: Sequence[str]) -> Table:
    """`side_by_side` with a column for each way to decide, and then a row for each target."""
    say, by_row = words.say, side_by_side(words, ways)
    names, *figures, stances = zip(*(row.cells for row in by_row.rows), strict=True)
    rows = [Row([label(say("options.advice")), *stances]), *_rule_and_score_rows(words, ways)]
    options = [words.result.options[way] for way in ways]
    rows += _traded_rows(words, options)
    targets = _target_rows(words, options)
    has_all = len(targets) == len(words.result.requirements)
    for title, cells in zip(by_row.head[1:-1], figures, strict=True):
        if not (has_all and title.text == say("options.targets")):
            rows.append(Row([label(title.text), *cells]))
    # Words and figures share each column, so all start at its left.
    rows = [
        Row([row.cells[0], *(replace(cell, role="text") for cell in row.cells[1:])])
        for row in (*rows, *targets)
    ]
    return Table([BLANK, *(Cell(name.text) for name in names)], rows, may_split=is_long(len(rows)))
