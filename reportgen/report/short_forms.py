"""The report in brief: for a pull request's comment, and for the end of a run."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.i18n import clipped
from reportgen.report.blocks import Block, Cell, Heading, Number, Row, StatusLine, Steps, Table
from reportgen.report.compose import (
    BLANK,
    caveat_on_pass,
    count_cell,
    dotted,
    heads,
    label,
    number_of,
    paragraph,
    range_cell,
    strong,
)
from reportgen.report.exhibits import matrices
from reportgen.report.exhibits.four_cells import four_cells
from reportgen.report.exhibits.models import choice_sentences
from reportgen.report.exhibits.shown_mistakes import shown_mistakes
from reportgen.report.page_one import page as page_one
from reportgen.report.page_one.gauges import expected_gauges
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.sections import checklist, options
from reportgen.report.sections.data import why_filtered
from reportgen.report.words import labels, pending
from reportgen.report.words.actions import actions
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.findings import worded_findings
from reportgen.report.words.requirements import worded_requirements
from reportgen.report.words.sampling import how_many_checked
from reportgen.report.words.standing import standing
from reportgen.report.words.wording import Wording
from reportgen.result import Status
from reportgen.result.judgements import Kind

_COLOURED_LIKE: dict[Kind, Status] = {
    "keep": "pass",
    "needs_attention": "warn",
    "falls_short": "fail",
    "do_not_rely": "fail",
    "cannot_tell": "skipped",
    "no_target": "skipped",
    "awaiting_outcomes": "skipped",
}
_MOST_ROWS_IN_COMMENT = 50
_MOST_CLASSES_IN_TERMINAL = 10
_MOST_PAIRS_IN_TERMINAL = 5
_MOST_REQUIREMENTS_IN_TERMINAL = 10


def _metric_cells(words: Wording, metric: str) -> list[Cell]:
    estimate = words.result.overall.metrics[metric]
    shown = words.shown(metric, estimate)
    return [
        label(words.say.metric(metric)),
        Cell(shown["value"], "figure", number_of(words.say, metric, estimate)),
        range_cell(shown["range"] or shown["reason"]),
    ]


def _requirements(words: Wording) -> Iterator[Block]:
    for block in checklist.requirements(words):
        if not isinstance(block, Table) or len(block.rows) <= _MOST_ROWS_IN_COMMENT:
            yield block
            continue
        # Those that passed are the first to be left out.
        rows = sorted(block.rows, key=lambda row: row.cells[0].status == "pass")
        yield replace(block, rows=rows[:_MOST_ROWS_IN_COMMENT])
        yield paragraph(words.say("slices.worst", shown=_MOST_ROWS_IN_COMMENT, n=len(rows)))


def for_comment(words: Wording) -> Iterator[Block]:
    say, summary = words.say, summary_of(words)
    yield Heading(say("summary.heading", title=words.title, stamp=words.stamp), level=2)
    yield from page_one.opening(words)
    yield paragraph(dotted([summary.dateline, say("summary.verdict", verdict=words.verdict)]))
    for name, text in words.result.spec.about.items():
        yield paragraph(strong(name), text)
    yield from page_one.mistakes(words)
    yield paragraph(summary.certainty)
    yield Heading(say("summary.to_do"))
    yield Steps(actions(words))
    yield from options.changes(words)
    yield from _requirements(words)
    yield from checklist.fired_checks(words)
    yield from shown_mistakes(words)
    yield paragraph(say("summary.short_form"))


def _mistakes(words: Wording) -> Block:
    result, say = words.result, words.say
    if result.task.has_label_sets:
        return labels.worst_labels(words) or paragraph(labels.errors(words))
    if result.task.flags_or_passes and (outcomes := four_cells(words)):
        return outcomes
    if len(result.classes) <= _MOST_CLASSES_IN_TERMINAL and (matrix := matrices.full_matrix(words)):
        return matrix
    head = heads(say, "matrix.really", "matrix.said", figures=["table.amount"])
    rows = [
        Row([Cell(clipped(pair.truth)), Cell(clipped(pair.predicted)), count_cell(say, pair.count)])
        for pair in result.most_confused[:_MOST_PAIRS_IN_TERMINAL]
    ]
    return Table(head, rows)


def _key_figures(words: Wording) -> Table:
    result, say = words.result, words.say
    rows = [Row(_metric_cells(words, metric)) for metric in dict.fromkeys(result.headline)]
    if cost := result.overall.cost:
        total = Cell(say.money(cost.total), "figure", Number(cost.total, "money"))
        rows.append(Row([label(say("table.total_cost")), total, BLANK]))
    if result.rows.used < result.rows.read:
        # Rows that the spec never asked for are not lost, so they are no part of the whole.
        used, dropped = result.rows.used, result.rows.dropped
        text = say("data.of", used=used, selected=used + dropped) if dropped else say.count(used)
        rows.append(Row([label(say("data.rows_used")), Cell(text, "figure"), BLANK]))
    return Table(head=(), rows=rows)


def _open_requirements(words: Wording) -> Iterator[Block]:
    """All but those that are plainly met."""
    lines = []
    for rule in worded_requirements(words):
        text = f"{rule.subject} {rule.bar}: {rule.value}"
        if caveat := caveat_on_pass(words, rule.judged):
            lines.append(StatusLine(rule.status, rule.status, dotted([text, caveat])))
        elif rule.status != "pass":
            lines.append(StatusLine(rule.status, rule.status, text))
    lines.sort(key=lambda line: line.status == "pass")
    yield from lines[:_MOST_REQUIREMENTS_IN_TERMINAL]
    if len(lines) > _MOST_REQUIREMENTS_IN_TERMINAL:
        shown = _MOST_REQUIREMENTS_IN_TERMINAL
        yield paragraph(words.say("slices.worst", shown=shown, n=len(lines)))


def for_terminal(words: Wording) -> Iterator[Block]:
    yield StatusLine(_COLOURED_LIKE[words.result.conclusion.kind], words.stamp.upper(), words.title)
    yield paragraph(first_sentence(words), standing(words), *choice_sentences(words))
    if checked := how_many_checked(words):
        yield paragraph(checked, words.say("summary.counted_by_weight"))
    if words.result.spec.is_pending:
        if words.result.expected:
            yield expected_gauges(words).as_table()
        yield paragraph(pending.expectation(words))
    elif not words.result.knows_only_passed:
        yield _mistakes(words)
    if (figures := _key_figures(words)).rows:
        yield figures
    if reasons := why_filtered(words.say, words.result.data["test"]):
        yield paragraph(words.say("data.not_selected", reasons=reasons))
    verdict = words.result.verdict
    yield StatusLine(verdict, verdict, words.say("summary.verdict", verdict=words.verdict))
    yield from _open_requirements(words)
    for finding in worded_findings(words):
        if finding["fired"]:
            status = finding["status"]
            yield StatusLine(status, status, f"{finding['id']}: {finding['evidence']}")
    yield Steps(actions(words))
