"""Formulas, formats, errors and merged cells, in each kind of workbook.

`workbooks/cells.*` hold this sheet, as LibreOffice saved it, and SheetJS for .xlsb:

    group       score        at                      zero  empty          lookup
    a (merged)  0.57 as 0%   2026-01-01 00:00:00     =1-1  =IF(1,"","x")  =NA()
                0.07 as 0.0% 2026-01-01 09:30:00     =1-1  =IF(1,"","x")  =1/0
    b           95 as 0"%"   2026-01-01 23:59:59.25  =1-1  =IF(1,"","x")  =1+1
                                                                          =NA()

xlwt wrote `workbooks/uncalculated.xls`, which has `x` and `y` above 1 and =A2*2.
"""

import re
import zipfile
from datetime import date, datetime, timedelta
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import xlsxwriter

import reportgen
from reportgen.errors import InputError
from reportgen.propose.profiles import profiled
from reportgen.sources.values.dates import parse_days
from tests.sources.formats.workbooks.spreadsheets import ods, ods_row
from tests.sources.payments import HEADER, NUMBERS, ROWS, lacking, numbers, save, workbook
from tests.sources.reading import field, read

SAVED = Path(__file__).parent
COLUMNS = {"truth": "t", "prediction": "p"}


def audit(source, **keys):
    return reportgen.audit({"version": 1, "data": {"test": source}} | keys)


def refusal(call, *arguments, **keys):
    with pytest.raises(InputError) as caught:
        call(*arguments, **keys)
    return str(caught.value)


@pytest.fixture(params=["xlsx", "xlsb", "xls", "ods"])
def saved(request):
    return SAVED / f"cells.{request.param}"


def test_merged_cells_are_filled(saved):
    assert read(saved, field("group")) == ["a", "a", "b"]


def test_a_percentage_is_read_on_the_scale_of_the_spec(saved):
    assert read(saved, field("score", "number", percent=True)) == [57, 7, 95]
    assert read(saved, field("score", "number")) == [0.57, 0.07, 95]


def test_calculated_formulas_may_give_zero_or_nothing(saved):
    assert read(saved, field("zero", "number")) == [0, 0, 0]
    assert read(saved, field("empty")) == [None] * 3


def test_an_error_is_a_missing_value_but_no_empty_set(saved):
    assert read(saved, field("lookup", "number")) == [None, None, 2, None]
    message = refusal(read, saved, field("lookup", holds_sets=True))
    assert not lacking(message, "row 2", "'lookup'", "shows an error")


def test_timestamps_are_whole(saved):
    times = ["00:00:00", "09:30:00", "23:59:59.250000"]
    assert read(saved, field("at")) == [f"2026-01-01 {time}" for time in times]
    assert set(parse_days(read(saved, field("at", "day")), None, None).values()) == {
        date(2026, 1, 1)
    }


def test_timestamps_as_ids_match_those_of_a_csv(tmp_path):
    times = [datetime(2026, 1, 1) + timedelta(minutes=97 * n) for n in range(40)]
    table = pd.DataFrame({"id": times, "t": [0, 1] * 20, "p": [0, 1] * 20})
    table[["id", "p"]].to_excel(tmp_path / "p.xlsx", index=False)
    table[["id", "t"]][::-1].to_csv(tmp_path / "t.csv", index=False)
    source = {"path": str(tmp_path / "p.xlsx"), "labels": {"path": str(tmp_path / "t.csv")}}
    overall = audit(source, columns=COLUMNS | {"id": "id"}, positive_class=1).overall
    assert (overall.cases, overall.metrics["accuracy"].value) == (40, 1)


def by_xlsxwriter(path, results=(0, 0), mode="auto"):
    with xlsxwriter.Workbook(path) as book:
        book.set_calc_mode(mode)
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "y"])
        sheet.write_column(1, 0, [1, 0])
        for row, result in enumerate(results, 1):
            sheet.write_formula(row, 1, f"=A{row + 1}*2", None, result)
    return path


def by_ods_library(path, result=""):
    cell = f'<table:table-cell table:formula="of:=[.A2]*2" {result}/>'
    return ods(path.with_suffix(".ods"), ods_row("x", "y"), ods_row("1", cell))


UNCALCULATED = {
    "XlsxWriter": by_xlsxwriter,
    "XlsxWriter, manual": lambda path: by_xlsxwriter(path, mode="manual"),
    "openpyxl": lambda path: workbook(path, S=[["x", "y"], [1, "=A2*2"], [None, "=A3*2"]]),
    "xlwt": lambda _: SAVED / "uncalculated.xls",
    "ods": by_ods_library,
    "ods, zero": lambda path: by_ods_library(path, 'office:value-type="float" office:value="0"'),
}


@pytest.mark.parametrize("writer", UNCALCULATED)
def test_formulas_without_results_are_refused_where_they_are_used(tmp_path, writer):
    path = UNCALCULATED[writer](tmp_path / "a.xlsx")
    message = refusal(read, path, field("y", "number"))
    assert not lacking(message, "row 2", "'y'", "never calculated", "Excel")
    assert read(path, field("x", "number")) in ([1], [1, 0])


def test_results_that_the_writer_supplied_are_read(tmp_path):
    assert read(by_xlsxwriter(tmp_path / "a.xlsx", (2, 0)), field("y", "number")) == [2, 0]


def test_zeros_that_excel_calculated_are_read(tmp_path):
    with zipfile.ZipFile(by_xlsxwriter(tmp_path / "a.xlsx", mode="manual"), "a") as archive:
        archive.writestr("xl/calcChain.xml", "<calcChain/>")
    assert read(tmp_path / "a.xlsx", field("y", "number")) == [0, 0]


def test_a_search_of_all_columns_does_without_uncalculated_ones(tmp_path):
    path = workbook(tmp_path / "a.xlsx", S=[[*HEADER, "sum"], *([*row, "=1+1"] for row in ROWS)])
    assert numbers(path, discover={"columns": "all"}) == NUMBERS
    with profiled(path, None, None) as survey:
        assert [column.name for column in survey.columns] == HEADER


def test_cells_without_addresses(tmp_path):
    path = workbook(tmp_path / "a.xlsx", S=[["x", "y"], [1, "#N/A"], [2, "=A3"]])
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb' r="\w+"', b"", old.read(name)))
    assert "row 3: the column 'y'" in refusal(read, tmp_path / "b.xlsx", field("y"))


def formatted(path, rows, address, code):
    book = openpyxl.load_workbook(workbook(path, S=rows))
    book["S"][address].number_format = code
    book.save(path)
    return path


@pytest.mark.parametrize("code", ["[h]:mm:ss", "[mm]:ss"])
def test_an_unused_duration_may_be_of_any_size(tmp_path, code):
    rows = [[*HEADER, "took"], *([*row, 1.7e12] for row in ROWS)]
    assert numbers(formatted(tmp_path / "a.xlsx", rows, "H3", code)) == NUMBERS


@pytest.mark.parametrize(
    ("cell", "code", "cause"),
    [("=2+3", "0", "never calculated"), ("#REF!", "0", "an error"), (1, "0%", "a percentage")],
)
def test_a_cell_of_a_matrix_that_is_no_count(tmp_path, cell, code, cause):
    rows = [[None, "a", "b"], ["a", 4, 1], ["b", 0, cell]]
    path = formatted(tmp_path / "a.xlsx", rows, "C3", code)
    message = refusal(audit, {"path": str(path), "matrix": {"rows": "truth"}})
    assert not lacking(message, "row 3", cause)


def test_an_empty_row_among_sets_is_ambiguous(tmp_path):
    rows = [["t", "p"], ["a|b", "a"], [], ["b", "b"]]
    keys = {"task": "multilabel", "columns": COLUMNS, "label_separator": "|"}
    path = str(workbook(tmp_path / "a.xlsx", S=rows))
    assert not lacking(refusal(audit, path, **keys), "row 3", "ids")
    workbook(path, S=filter(None, rows))
    assert audit(path, **keys).rows.used == 2


def test_a_cut_off_workbook(tmp_path, saved):
    path = save(tmp_path / saved.name, saved.read_bytes()[:3000])
    assert "cannot read the workbook" in refusal(read, path, field("group"))


def test_a_sheet_without_a_header_is_joined_by_position(tmp_path):
    def audit_with(labels):
        pd.Series(labels).to_excel(tmp_path / "labels.xlsx", header=False, index=False)
        beside = {"path": str(tmp_path / "labels.xlsx"), "header": False, "join": "position"}
        source = {"path": str(tmp_path / "answers.csv"), "labels": beside}
        return audit(source, columns={"truth": "1", "prediction": "p"}, positive_class="b")

    (tmp_path / "answers.csv").write_text("p\na\nb\nb\nb\n")
    assert audit_with(["a", "a", "b", "b"]).overall.metrics["accuracy"].value == 0.75
    assert "row 1: is blank" in refusal(audit_with, [None, "a", "a", "b", "b"])
