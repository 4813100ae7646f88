"""Which rows the audit rests on, and which it leaves out."""

from collections.abc import Iterator, Mapping

from reportgen.checks.checklist import counted
from reportgen.i18n import Locale
from reportgen.report.blocks import Block, Cell, Heading, Medium, Row, RowLimit, Span, Table
from reportgen.report.compose import (
    BLANK,
    count_cell,
    heads,
    label,
    name_label,
    paragraph,
    share_cell,
    strong,
)
from reportgen.report.exhibits.strata import strata
from reportgen.report.words.recalibration import formula
from reportgen.report.words.wording import Wording
from reportgen.result import ClassMix, Coverage, DataFacts
from reportgen.spec.free_text import UNREAD

_ROW_COUNTS = ("read", "filtered", "dropped", "used")
_CLASSES = RowLimit(paper=10, screen=10)
_MOST_VALUES = 10


def why_filtered(say: Locale, facts: DataFacts) -> str:
    return say.sentences(
        say(f"data.filtered_by.{why}", n=rows) for why, rows in facts.filtered_by.items() if rows
    )


def _rows_by_source(words: Wording) -> Table:
    say = words.say
    head = [*heads(say, "table.source", figures=[f"data.{name}" for name in _ROW_COUNTS]), BLANK]
    rows = []
    for role, facts in words.result.data.items():
        counts = [count_cell(say, getattr(facts.rows, name)) for name in _ROW_COUNTS]
        reasons = Cell(why_filtered(say, facts), muted=True)
        rows.append(Row([label(say(f"terms.{role}"), one_line=True), *counts, reasons]))
    return Table(head, rows)


def _selection(words: Wording) -> Iterator[Span | str]:
    say, facts, source = words.say, words.result.data["test"], words.result.spec.data.test
    if version := words.result.spec.model_version:
        yield say("data.version", version=version)
    if line := words.result.spec.recalibrate:
        written = formula(say, words.result, line.slope, line.intercept)
        yield say("recalibration.applied_as", formula=written)
    for role in words.result.spec.data.by_role():
        if role not in words.result.data:
            yield say("data.optional", role=role)
    if facts.window:
        first, last = facts.window
        yield say("data.window", first=first, last=last)
    if zones := facts.time_zones:
        yield say("data.time_zones", n=len(zones), names=zones[:_MOST_VALUES])
    if facts.mature_to:
        yield say("data.mature", day=facts.mature_to)
    if source.labels and source.labels.absent:
        yield say("data.absent", name=source.labels.absent)
    if facts.unmatched_labels:
        yield say("data.unmatched", n=facts.unmatched_labels)
    for column, wanted in source.where.items():
        yield say("data.where", column=column, names=wanted[:_MOST_VALUES])
    for column, unseen in facts.unseen.items():
        yield strong(say("data.unseen", column=column, names=unseen[:_MOST_VALUES]))


def _unread(words: Wording) -> Iterator[str]:
    """Of the challengers. The check `unknown_prediction` speaks of today's model."""
    say, quotable = words.say, words.result.data["test"].unread_by_challenger
    for name, challenger in words.result.challengers.items():
        evaluation = challenger.evaluation
        if unread := sum(row.get(UNREAD, 0) for row in evaluation.confusion.values()):
            yield say("data.unread", name=name, share=unread / evaluation.weight)
            if name in quotable:
                yield say("data.unread_such_as", unread=quotable[name])


def _label_coverage(words: Wording, coverage: Mapping[str, Coverage], medium: Medium) -> Table:
    say = words.say
    head = heads(say, "matrix.said", figures=["data.labelled", "data.unlabelled", "data.covered"])
    answers = sorted(coverage, key=lambda answer: coverage[answer].unlabelled, reverse=True)
    rows = []
    for answer in answers[: _CLASSES.most(medium)]:
        labelled, unlabelled = coverage[answer].labelled, coverage[answer].unlabelled
        cells = [
            name_label(answer),
            count_cell(say, labelled),
            count_cell(say, unlabelled),
            share_cell(say, labelled / (labelled + unlabelled)),
        ]
        rows.append(Row(cells))
    return Table(head, rows)


def _class_mix(words: Wording, mix: ClassMix, medium: Medium) -> Table:
    say = words.say
    head = heads(say, "data.mix", figures=["terms.train", "terms.test"])
    names = sorted(mix.test, key=lambda name: mix.test[name], reverse=True)
    rows = [
        Row([name_label(name), share_cell(say, mix.train[name]), share_cell(say, mix.test[name])])
        for name in names[: _CLASSES.most(medium)]
    ]
    return Table(head, rows)


def _rows(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say, test = words.result, words.say, words.result.data["test"]
    if len(result.data) == 1 and test.rows.read == test.rows.used:
        yield paragraph(say("data.all_used", n=test.rows.read))
    else:
        yield _rows_by_source(words)
    if result.overall.size != test.rows.used:
        yield paragraph(say("data.counted", n=result.overall.size))
    if selection := list(_selection(words)):
        yield paragraph(*selection)
    if unread := list(_unread(words)):
        yield paragraph(*unread)
    if result.sampling:
        yield from strata(words, medium)
    elif any(coverage.unlabelled for coverage in test.label_coverage.values()):
        yield Heading(say("data.coverage"))
        yield _label_coverage(words, test.label_coverage, medium)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    yield from _rows(words, medium)
    if mix := words.result.facts.class_mix:
        yield _class_mix(words, mix, medium)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    has_shifted = "distribution_shift" in counted(words.result.checks)
    return blocks(words, "paper") if has_shifted else _rows(words, "paper")
