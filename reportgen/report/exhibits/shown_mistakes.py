"""Single mistakes with their text, each under its confusion."""

from collections.abc import Iterator, Sequence

from reportgen.escapes import printable
from reportgen.i18n import NOTHING, Locale, clipped
from reportgen.report.blocks import Block, Cell, Heading, Number, Row, Table
from reportgen.report.compose import (
    dotted,
    figure_head,
    introduction,
    money_cell,
    name_label,
    strong,
)
from reportgen.report.words.wording import Wording
from reportgen.result import ShownCase, ShownConfusion

_MOST_SIDE_BY_SIDE = 3
# Widths, in characters.
_SHORT_TEXT = 16
_TITLE_WIDTH = 24
_LONGEST_ID = 40

# A title, and a cell for each case.
_Column = tuple[Cell, list[Cell]]


def _on_one_line(text: str) -> str:
    return printable(" ".join(text.split())) or NOTHING


def _text_column(title: str, texts: Sequence[str]) -> _Column:
    is_short = all(clipped(text, _SHORT_TEXT) == text for text in texts)
    cells = [Cell(text, one_line=True) if is_short else Cell(text, "prose") for text in texts]
    return Cell(clipped(title, _TITLE_WIDTH)), cells


def _all_in_one(say: Locale, case: ShownCase) -> str:
    return dotted(
        say("shown.named", name=clipped(name, _TITLE_WIDTH), text=_on_one_line(text))
        for name, text in case.columns.items()
    )


def _text_columns(say: Locale, cases: Sequence[ShownCase]) -> Iterator[_Column]:
    names = list(cases[0].columns)
    if len(names) > _MOST_SIDE_BY_SIDE:
        yield _text_column(say("shown.details"), [_all_in_one(say, case) for case in cases])
        return
    for name in names:
        yield _text_column(name, [_on_one_line(case.columns.get(name, "")) for case in cases])


def _score_cell(say: Locale, score: float) -> Cell:
    return Cell(say.exact(float(f"{score:.6g}")), "figure", Number(score, "plain"))


def _columns(say: Locale, cases: Sequence[ShownCase]) -> Iterator[_Column]:
    if any(case.id for case in cases):
        yield Cell(say("shown.id")), [name_label(case.id or NOTHING, _LONGEST_ID) for case in cases]
    yield from _text_columns(say, cases)
    for name in ("score", "confidence"):
        scores = [getattr(case, name) for case in cases]
        if None not in scores:
            yield figure_head(say(f"shown.{name}")), [_score_cell(say, score) for score in scores]
    if any(case.cost is not None for case in cases):
        yield figure_head(say("table.cost")), [money_cell(say, case.cost) for case in cases]


def _table(say: Locale, cases: Sequence[ShownCase]) -> Table | None:
    columns = list(_columns(say, cases))
    if not columns:
        return None
    rows = [Row([cells[index] for _, cells in columns]) for index in range(len(cases))]
    # A few long texts can fill a page.
    return Table([title for title, _ in columns], rows, may_split=True)


def _which(say: Locale, confusion: ShownConfusion) -> str | None:
    if len(confusion.shown) >= confusion.cases:
        return None
    return say(f"shown.by.{confusion.ranked_by or 'nothing'}", n=len(confusion.shown))


def shown_mistakes(words: Wording) -> Iterator[Block]:
    say, confusions = words.say, words.result.shown_mistakes
    if not confusions:
        return
    texts = [text for one in confusions for case in one.shown for text in case.columns.values()]
    is_cut = any(text.endswith("…") for text in texts)
    yield Heading(say("shown.title"))
    about_cuts = say("shown.cut") if is_cut else None
    yield introduction(say("shown.holds_rows"), say("shown.not_typical"), about_cuts)
    for one in confusions:
        if table := _table(say, one.shown):
            truth, given = (name or say("shown.no_label") for name in (one.truth, one.predicted))
            title = say("shown.confusion", truth=truth, predicted=given, n=one.cases)
            yield introduction(strong(title), _which(say, one))
            yield table
