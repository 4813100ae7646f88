"""Answers that are no class stand in a column of their own."""

from reportgen.report.exhibits.four_cells import four_cells
from reportgen.report.words.wording import Wording
from tests.checks.cases import rows

REFUSING = rows(
    "t p n", (1, 1, 40), (1, 0, 7), (1, "sorry", 5), (0, 1, 3), (0, 0, 50), (0, "sorry", 9)
)


def texts(block):
    return [[cell.text for cell in row.cells[1:]] for row in block.as_table().rows]


def test_two_classes(audit):
    result = audit(REFUSING, positive_class=1, costs={"fp": 1, "fn": 10, "currency": "USD"})
    assert result.overall.outcomes.model_dump() == {"tp": 40, "fp": 12, "fn": 12, "tn": 50}
    block = four_cells(Wording(result))
    assert block.answers[2] == "Answer was no class"
    assert texts(block) == [
        ["40 caught", "7 missed", "5 counted as missed, making 12 in all"],
        [
            "3 wrongly marked “1”",
            "50 rightly marked otherwise",
            "9 counted as wrongly marked “1”, making 12 in all",
        ],
    ]
    assert block.rows[0].cells[1].detail.text == "$120 for all 12"


def test_with_a_key_class_they_are_never_called_right(audit):
    table = rows("t p n", ("a", "a", 9), ("b", "b", 8), ("c", "b", 2), ("c", "sorry", 4))
    block = four_cells(Wording(audit(table, positive_class="a")))
    assert texts(block) == [
        ["9 caught", "0 missed", "0"],
        [
            "0 wrongly marked “a”",
            "10 rightly not marked “a”",
            "4 wrong, but not mistaken for “a”",
        ],
    ]
