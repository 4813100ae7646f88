"""The confusion matrix as four cells: the positive class against the rest."""

from collections.abc import Callable
from dataclasses import replace

from reportgen.report.blocks import (
    Cell,
    FourCells,
    Number,
    OutcomeCell,
    OutcomeRow,
)
from reportgen.report.compose import count_cell
from reportgen.report.page_one.authors_text import meaning_on_page_one
from reportgen.report.words.money import rounded_cost_cell
from reportgen.report.words.wording import Wording
from reportgen.result import Result
from reportgen.tasks import OUTCOMES, Outcome

_ERRORS = ("fp", "fn")
# The outcome of a case that is flagged, and of one that is passed.
_POSITIVE_ROW: tuple[Outcome, Outcome] = ("tp", "fn")
_OTHER_ROW: tuple[Outcome, Outcome] = ("fp", "tn")

# Words one outcome, from its count and its share of the row.
_Worder = Callable[[Wording, Outcome, float, float | None], OutcomeCell]


def _outcome_noun(words: Wording, outcome: Outcome) -> str:
    if outcome == "tn" and not words.result.task.flags_or_passes:
        # Among them are cases that got another wrong class.
        return words.say("cells.tn_rest")
    return words.say(f"cells.{outcome}")


def _in_business_words(
    words: Wording, outcome: Outcome, count: float, share: float | None
) -> OutcomeCell:
    say, cost = words.say, words.result.overall.cost
    detail = None
    # In real use the bars are for other cases than these, and two sums would confuse.
    if cost and cost.by_outcome and cost.by_outcome[outcome] and not words.result.production:
        detail = rounded_cost_cell(words, cost.by_outcome[outcome])
    return OutcomeCell(
        outcome,
        count_cell(say, count),
        noun=_outcome_noun(words, outcome),
        detail=detail,
        meaning=meaning_on_page_one(words, outcome),
        share_of_row=share or 0.0,
        is_error=outcome in _ERRORS,
    )


def _in_technical_terms(
    words: Wording, outcome: Outcome, count: float, share: float | None
) -> OutcomeCell:
    say = words.say
    of_row = None
    if share is not None:
        of_row = Cell(say("matrix.of_row", share=share), "figure", Number(share, "share"))
    return OutcomeCell(
        outcome,
        count_cell(say, count),
        noun=say(f"cells.{outcome}_term"),
        detail=of_row,
        meaning=None,
        share_of_row=share or 0.0,
        is_error=outcome in _ERRORS,
    )


def _as_answered(result: Result) -> tuple[dict[Outcome, float], dict[Outcome, float]]:
    """The cases of each outcome whose answer was a class, and those whose answer was none."""
    classes, positive = set(result.classes), result.positive_class
    answered: dict[Outcome, float] = dict.fromkeys(OUTCOMES, 0)
    strays: dict[Outcome, float] = dict.fromkeys(OUTCOMES, 0)
    for truth, answers in result.overall.confusion.items():
        flagged, passed = _POSITIVE_ROW if truth == positive else _OTHER_ROW
        for answer, count in answers.items():
            if answer in classes:
                answered[flagged if answer == positive else passed] += count
            else:
                strays[_outcome_of_stray(result, truth == positive)] += count
    return answered, strays


def _outcome_of_stray(result: Result, is_positive: bool) -> Outcome:
    if is_positive:
        return "fn"
    return "fp" if result.task.flags_or_passes else "tn"


def _stray_cell(words: Wording, whole: OutcomeCell, count: float, row_total: float) -> OutcomeCell:
    """`whole` is the outcome that these answers count toward, with them in it."""
    say = words.say
    noun = ""
    if count:
        # An answer that is no class is never right, so it must not be called rightly passed.
        key = "cells.stray_among_rest" if whole.outcome == "tn" else "cells.stray"
        noun = say(key, outcome=whole.noun, total=whole.count.text)
    return OutcomeCell(
        whole.outcome,
        count_cell(say, count),
        noun=noun,
        detail=None,
        meaning=None,
        share_of_row=count / row_total if count else 0.0,
        is_error=True,
    )


def _with_stray_column(words: Wording, block: FourCells, word_cell: _Worder) -> FourCells:
    """Moves the answers that are no class out of the columns of what the model said."""
    result, say = words.result, words.say
    answered, strays = _as_answered(result)
    if not any(strays.values()):
        return block
    rows = []
    for row in block.rows:
        wholes = {cell.outcome: cell for cell in row.cells}
        total = sum(answered[outcome] + strays[outcome] for outcome in wholes)
        shared = _outcome_of_stray(result, "tp" in wholes)
        cells = dict(wholes)
        if strays[shared]:
            cell = word_cell(words, shared, answered[shared], answered[shared] / total)
            if block.prominent and cell.detail:
                # The result prices an outcome as a whole.
                in_all = wholes[shared].count.text
                text = say("cells.with_strays", amount=cell.detail.text, total=in_all)
                cell = replace(cell, detail=replace(cell.detail, text=text))
            cells[shared] = cell
        stray_cell = _stray_cell(words, wholes[shared], strays[shared], total)
        rows.append(replace(row, cells=[*cells.values(), stray_cell]))
    return replace(block, answers=[*block.answers, say("cells.said_no_class")], rows=rows)


def _with_person_column(words: Wording, block: FourCells) -> FourCells:
    result, say, handed = words.result, words.say, words.result.overall.hand_over
    if handed is None or result.positive_class is None:
        return block
    of_positive = handed.by_class.get(result.positive_class, 0)
    of_others = sum(
        weight for name, weight in handed.by_class.items() if name != result.positive_class
    )
    rows = []
    outcomes: tuple[Outcome, Outcome] = ("tp", "tn")
    for row, outcome, count in zip(block.rows, outcomes, (of_positive, of_others), strict=True):
        cell = OutcomeCell(
            outcome, count_cell(say, count), say("cells.handed"), None, None, 0.0, False
        )
        rows.append(replace(row, cells=[*row.cells, cell]))
    return replace(block, answers=[*block.answers, say("cells.said_person")], rows=rows)


def _four_cells(words: Wording, word_cell: _Worder, prominent: bool) -> FourCells | None:
    result, say = words.result, words.say
    if result.overall.outcomes is None:
        return None
    counts = result.overall.outcomes.model_dump()
    other_side = "negative" if result.task.flags_or_passes else "rest"
    sides = {"positive": _POSITIVE_ROW, other_side: _OTHER_ROW}
    rows = []
    for side, outcomes in sides.items():
        total = sum(counts[outcome] for outcome in outcomes)
        cells = [
            word_cell(words, outcome, counts[outcome], counts[outcome] / total if total else None)
            for outcome in outcomes
        ]
        rows.append(OutcomeRow(say(f"cells.really_{side}"), cells))
    return FourCells([say(f"cells.said_{side}") for side in sides], rows, prominent)


def judged_four_cells(words: Wording) -> FourCells | None:
    """The four outcomes alone, with the answers that are no class counted in them."""
    return _four_cells(words, _in_business_words, prominent=True)


def four_cells(words: Wording, technical: bool = False) -> FourCells | None:
    """The positive class against the rest, in business words or under the usual terms."""
    word_cell = _in_technical_terms if technical else _in_business_words
    block = _four_cells(words, word_cell, prominent=not technical)
    return block and _with_person_column(words, _with_stray_column(words, block, word_cell))


def has_strays(result: Result) -> bool:
    _, strays = _as_answered(result)
    return any(strays.values())
