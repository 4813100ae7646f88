"""The blocks hold report.json's numbers, and a section or a format is added in one place."""

import json
import pkgutil
import re
import sys
from functools import cache
from types import SimpleNamespace

import pytest

import reportgen
from reportgen.i18n import messages
from reportgen.outputs import formats, rendering
from reportgen.report import sections
from reportgen.report.blocks import FourCells, Matrix, Number, Paragraph, SignOff, Table, WhatIf
from reportgen.report.compose import paragraph
from reportgen.report.outline import outline_of
from reportgen.report.sections import SECTIONS, blocks_of
from reportgen.report.words.wording import Wording
from tests.report.support import text_of
from tests.support import AS_OF, CONFIGS, counted, some

# The sections that the showcase lacks, each with an example that has it.
EXAMPLE_OF = {"fairness": "income", "discovery": "income", "hand_over": "router"}
EXAMPLE_OF |= {"bands": "credit", "stability": "credit", "benefit": "screening"}
EXAMPLE_OF |= {"annotators": "votes", "proxy": "judge", "answers": "pending"}


@cache
def example(name):
    return reportgen.audit(CONFIGS / f"{name}.yaml", as_of=AS_OF)


@pytest.fixture(scope="module")
def fraud():
    return example("fraud")


def blocks(result, section, kind, medium="sheet"):
    return [b for b in blocks_of(section, Wording(result), medium) if isinstance(b, kind)]


def numbers_by_label(table):
    return {
        row.cells[0].text: [cell.number for cell in row.cells if cell.number] for row in table.rows
    }


def stored_numbers(part):
    if isinstance(part, dict):
        return stored_numbers(list(part.values()))
    if isinstance(part, list):
        return {number for entry in part for number in stored_numbers(entry)}
    return {part} if isinstance(part, int | float) else set()


def test_a_table_carries_the_real_numbers_and_their_kinds(audit):
    result = audit(counted(3, 1, 2, 4), positive_class=1, costs={"fp": 1000, "fn": 100.25})
    assert numbers_by_label(blocks(result, "costs", Table)[0]) == {
        "Missed": [Number(2, "count"), Number(100.25, "money"), Number(200.5, "money")],
        "False alarm": [Number(1, "count"), Number(1000, "money"), Number(1000, "money")],
    }
    cases, recall, precision, f1 = numbers_by_label(blocks(result, "classes", Table)[0])["1"]
    assert (cases, recall.kind, f1.kind) == (Number(5, "count"), "share", "plain")
    assert [recall.value, precision.value, f1.value] == pytest.approx([3 / 5, 3 / 4, 2 / 3])
    # Wilson's interval for 3 of 5.
    assert [recall.low, recall.high] == pytest.approx([0.2307, 0.8824], abs=1e-4)


def test_the_matrix_carries_its_counts(audit):
    binary = audit(counted(3, 1, 2, 4), positive_class=1)
    (four_cells,) = blocks(binary, "matrix", FourCells)
    counts = numbers_by_label(four_cells.as_table()).values()
    assert [[number.value for number in row] for row in counts] == [[3, 2], [1, 4]]

    three = audit({"t": list("aabc"), "p": list("abbx")}, positive_class="a")
    (matrix,) = blocks(three, "matrix", Matrix)
    counts = numbers_by_label(matrix.as_table())
    assert {name: [number.value for number in row] for name, row in counts.items()} == {
        "a": [1, 1, 0, 0],
        "b": [0, 1, 0, 0],
        "c": [0, 0, 0, 1],
    }


def test_each_slice_has_its_own_numbers_from_report_json(fraud):
    stored = json.loads(fraud.model_dump_json())["slices"]
    tables = [table for table in blocks(fraud, "slices", Table) if table.head[1].text == "Cases"]
    for table, slices in some(zip(tables, stored.values(), strict=True)):
        rows = numbers_by_label(table)
        assert list(rows) == list(slices)
        for name, (cases, leading, *_, cost) in rows.items():
            estimate = slices[name]["metrics"][fraud.headline[0]]
            assert (cases.value, cost.value) == (
                slices[name]["cases"],
                slices[name]["cost"]["total"],
            )
            assert [leading.value, leading.low, leading.high] == [
                estimate[key] for key in ("value", "low", "high")
            ]


@pytest.mark.parametrize("section", sorted(set(SECTIONS) - {"matrix", "scores", "comparisons"}))
def test_tables_are_square_and_their_figures_are_those_of_report_json(section):
    result = example(EXAMPLE_OF.get(section, "fraud"))
    stored = stored_numbers(json.loads(result.model_dump_json(exclude={"figures"})))
    tables = blocks(result, section, Table)
    assert tables
    for table in tables:
        lines = [row.cells for row in (*table.rows, *table.totals)]
        widths = {sum(cell.columns for cell in cells) for cells in lines}
        assert widths == {len(table.head or lines[0])}
        figures = [cell for cells in lines for cell in cells if cell.role == "figure"]
        for cell in figures:
            if re.search(r"\d", cell.text):
                # These shares, and today's cost less a saving, are worked out from stored figures.
                assert cell.number.value in stored or (section, cell.number.kind) in (
                    ("hand_over", "share"),
                    ("bands", "share"),
                    ("options", "money"),
                    ("threshold", "money"),
                    ("hand_over", "money"),
                    ("costs", "money"),
                ), cell


def test_a_comparison_carries_both_values_and_their_difference(audit):
    table = counted(3, 1, 2, 4) | {"all": [1, 1, 1, 1]}
    result = audit(table, positive_class=1, challengers={"eager": {"prediction": "all"}})
    recall = numbers_by_label(blocks(result, "comparisons", Table)[0])["Recall"]
    assert [number.value for number in recall] == pytest.approx([3 / 5, 1, 2 / 5])


def test_paper_and_screen_cut_a_long_table_and_say_so_but_a_sheet_does_not(audit):
    names = [f"c{index:03}" for index in range(320)]
    # The last 20 classes are never caught.
    result = audit({"t": names, "p": names[:300] + ["c000"] * 20})
    for medium, rows in (("paper", 50), ("screen", 300), ("sheet", 320)):
        _, table = blocks(result, "classes", Table, medium)
        opening = blocks(result, "classes", Paragraph, medium)[1].spans[0].text
        assert len(table.rows) == rows
        assert set(names[300:]) <= {row.cells[0].unclipped for row in table.rows}
        assert (f"{rows} " in opening) == (medium != "sheet")


def test_the_form_is_for_the_screen_and_the_signatures_for_paper(fraud):
    assert blocks(fraud, "threshold", WhatIf, "screen")
    assert not blocks(fraud, "threshold", WhatIf, "paper")
    assert blocks(fraud, "provenance", SignOff, "paper")
    assert not blocks(fraud, "provenance", SignOff, "screen")


def test_a_section_with_nothing_to_say_is_left_out(audit):
    words = Wording(audit(counted(3, 1, 2, 4), positive_class=1))
    silent = set(SECTIONS) - set(outline_of(words, "screen").sections)
    assert silent == {"options", "costs", "threshold", "scores", "slices", "comparisons"} | set(
        EXAMPLE_OF
    )


def test_every_section_has_a_file_a_name_in_the_spec_and_a_title():
    files = {module.name for module in pkgutil.iter_modules(sections.__path__)}
    assert files == set(SECTIONS)
    assert all(f"sections.{name}" in messages("en") for name in SECTIONS)


def test_a_section_needs_no_template(audit, monkeypatch):
    section = SimpleNamespace(
        blocks=lambda words, medium: [paragraph(f"On <{medium}>.")], brief=lambda *_: ()
    )
    monkeypatch.setitem(sys.modules, "reportgen.report.sections.scores", section)
    assert "The scores On <screen>." in text_of(audit(counted(3, 1, 2, 4), positive_class=1))


def test_a_format_is_a_function_and_a_line(audit, monkeypatch):
    module = SimpleNamespace(render=lambda job: job.words.title.encode())
    monkeypatch.setitem(sys.modules, "title_only", module)
    monkeypatch.setitem(formats.FORMATS, "txt", formats.Format("report.txt", "title_only:render"))
    files = rendering.render(audit(counted(3, 1, 2, 4), positive_class=1, title="Mail"), ["txt"])
    assert files.keys() == {"report.txt", "report.json"} and files["report.txt"] == b"Mail"


def test_slices_that_are_too_small_are_told_their_own_minimum(audit):
    table = counted(3, 1, 2, 4) | {"g": list("xxyy")}
    result = audit(table, positive_class=1, slices=["g"], checks={"slice_gap": {"min_cases": 77}})
    assert "77" in blocks(result, "slices", Paragraph)[0].spans[0].text
