"""The Excel workbook, read back with openpyxl."""

import io
import zipfile

import openpyxl
import pytest

from reportgen.outputs.excel.pen import number_format
from reportgen.outputs.excel.sheets import Sheet, by_name
from reportgen.outputs.excel.tables import in_plain_columns
from reportgen.report.blocks import Cell, Number, Row, Table
from tests.report.support import rendered
from tests.support import AS_OF, cli, counted


@pytest.fixture(scope="module")
def book(mail_filter):
    return opened(mail_filter)


def opened(result):
    return openpyxl.load_workbook(io.BytesIO(rendered(result, "xlsx")))


def sheet(book, title):
    return next(page for page in book if title in page["A1"].value)


def table(page):
    return list(page.iter_rows(min_row=4, values_only=True))


def cells_of(book):
    return [cell for page in book for row in page.iter_rows() for cell in row if cell.value]


def test_the_first_sheet_has_the_conclusion_and_a_link_to_every_other(book):
    cover = book.worksheets[0]
    assert (cover.title, cover["A1"].value) == ("Contents", "Mail filter")
    assert cover["A3"].value == "Falls short"
    links = [cell.hyperlink.location for cell in cover["B"] if cell.hyperlink]
    assert links == [f"'{name}'!A1" for name in book.sheetnames[1:]]


def test_a_metric_and_the_ends_of_its_interval_are_numbers(mail_filter, book):
    page = sheet(book, "Metrics")
    recall = next(row for row in page.iter_rows() if row[0].value == "Recall")[2:5]
    stored = mail_filter.overall.metrics["recall"]
    assert [cell.value for cell in recall] == pytest.approx([30 / 40, stored.low, stored.high])
    assert {cell.number_format for cell in recall} == {"0.0%"}
    assert table(page)[0][2:5] == ("Value", "Value · 95% range ≥", "Value · 95% range ≤")
    assert page.freeze_panes == "B5"


def test_page_ones_gauges_and_four_cells(book):
    recall = table(sheet(book, "Result"))[1]
    assert 0.75 in recall and recall[-2:] == ("at least 95%", "Not met")
    outcomes = table(sheet(book, "What does it get wrong"))[1:5]
    assert [row[-2:] for row in outcomes] == [(30, None), (10, 70), (20, 40), (1140, None)]


def test_a_charts_points_are_numbers(book):
    points = [row[1:3] for row in table(sheet(book, "(ROC)"))[1:]]
    assert any(point == pytest.approx((20 / 1160, 30 / 40), abs=1e-4) for point in points)


def test_a_matrix_has_whole_names_and_counts(audit):
    names = [f"{'a very long name ' * 4}{end}" for end in "xyz"]
    x, y, z = names
    book = opened(audit({"t": [x, y, z, z], "p": [x, y, z, x], "n": [5, 6, 7, 2]}))
    head, *rows = table(sheet(book, "What does it get wrong"))[:4]
    assert list(head[1:4]) == names
    assert [row[:4] for row in rows] == [(x, 5, 0, 0), (y, 0, 6, 0), (z, 2, 0, 7)]


def test_a_heat_map_has_whole_names(audit):
    names = [f"a class with a long name {index:02}" for index in range(25)]
    book = opened(audit({"t": [*names, names[0]], "p": [*names, names[1]]}))
    head, first, *_ = next(table(page) for page in book if "↓" in str(page["A4"].value))
    assert list(head[1:]) == names and first[:4] == (names[0], 0.5, 0.5, 0)


def test_a_marked_figure_keeps_its_mark():
    ratio = Cell("! 0.27", "figure", Number(0.27, "plain"))
    plain = in_plain_columns(Table([Cell("Ratio")], [Row([ratio])]), "Range", "Note")
    assert [cell.text for cell in plain.head] == ["Ratio", "Note"]
    assert plain.rows[0].cells[1].text == "!"


def test_no_class_is_cut(audit):
    names = [f"c{index}" for index in range(320)]
    book = opened(audit({"t": names, "p": names}))
    assert set(names) <= {cell.value for cell in cells_of(book)}


def test_users_text_stays_text(audit):
    names = ["=1+1", "007", "http://example.org", "<r>&</r>", "{=A1}", "\x1b[2J\x07", "@x"]
    book = opened(audit({"t": names, "p": names[::-1]}, title="=SUM(A1)"))
    cells = cells_of(book)
    assert {*names[:5], r"\x1b[2J\x07", "=SUM(A1)"} <= {cell.value for cell in cells}
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert not any(cell.hyperlink.target for cell in cells if cell.hyperlink)


def test_chinese_and_the_notice_of_rows(audit):
    rows = {"id": "abc", "t": ["猫", "狗", "鸟"], "p": ["猫", "狗", "狗"]}
    book = opened(audit(rows, language="zh", columns={"id": "id"}, review={"show": 1}))
    assert book.sheetnames[0] == "目录" and "鸟" in {cell.value for cell in cells_of(book)}
    assert {page.oddFooter.left.text for page in book} == {book["目录"]["A4"].value}


def test_a_stored_result_gives_the_same_bytes_in_another_process(mail_filter, book, tmp_path):
    (tmp_path / "report.json").write_text(mail_filter.model_dump_json(), encoding="utf-8")
    cli("render", tmp_path / "report.json", "--format", "xlsx", "--out", tmp_path / "out")
    assert (tmp_path / "out/report.xlsx").read_bytes() == rendered(mail_filter, "xlsx")
    entries = zipfile.ZipFile(tmp_path / "out/report.xlsx").infolist()
    assert {entry.date_time for entry in entries} == {(1980, 1, 1, 0, 0, 0)}
    assert book.properties.modified.date().isoformat() == str(AS_OF)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("By [a/b]: 'c'?", "1 By a b c"),
        ("x" * 40, "1 " + "x" * 28 + "…"),
        ("x" * 29, "1 " + "x" * 29),
        ("The cost of all of these 30,000 payments", "1 The cost of all of these…"),
        ("😀" * 20, "1 " + "😀" * 13 + "…"),
    ],
)
def test_sheet_names(title, name):
    assert list(by_name([sheet_with(title)])) == [name]


def sheet_with(title, *columns):
    return Sheet("Section", title, Table([Cell(column) for column in columns], []))


def test_tables_with_one_title_are_told_apart():
    sheets = [
        sheet_with("By sex", "sex", "Cases"),
        sheet_with("By sex", "sex", "Recall"),
        sheet_with("Costs"),
        sheet_with("Costs"),
    ]
    names = ["1 By sex · Cases", "2 By sex · Recall", "3 Costs", "4 Costs (2)"]
    assert list(by_name(sheets)) == names


def test_a_charts_sheet_is_named_after_what_it_measures(book):
    assert sheet(book, "(ROC)").title.endswith(" Caught (recall)")


@pytest.mark.parametrize(
    ("currency", "expected"),
    [("USD", '"$"#,##0.00'), ("CHF", '"CHF\N{NO-BREAK SPACE}"#,##0.00'), (None, "#,##0.00")],
)
def test_amounts_show_their_currency(audit, currency, expected):
    costs = {"fp": 2, "fn": 7, "currency": currency}
    book = opened(audit(counted(30, 20, 10, 1140), positive_class=1, costs=costs))
    *_, missed, cost = sheet(book, "What does it get wrong")[6]
    assert (missed.value, missed.number_format) == (10, "#,##0")
    assert (cost.value, cost.number_format) == (70, expected)


@pytest.mark.parametrize(
    ("number", "text", "expected"),
    [
        (Number(1140, "count"), "1,140", "#,##0"),
        (Number(0.99964, "share"), "99.96%", "0.00%"),
        (Number(0.00002, "share"), "", "0.0000%"),
        (Number(57891.73, "money"), "$58,000", "#,##0.00"),
        (Number(3e-12, "plain"), "<0.001", "0.0E+00"),
    ],
)
def test_number_formats(number, text, expected):
    assert number_format(number, text) == expected


def test_a_matrix_of_many_classes_is_listed_whole(audit):
    truth = [f"c{code}" for code in range(60)] * 2
    counts = list(range(1, 121))
    answers = truth[:60] + truth[1:61]
    book = opened(audit({"t": truth, "p": answers, "n": counts}))
    listed = table(sheet(book, "Confusion matrix"))[1:]
    assert set(listed) == set(zip(truth, answers, counts, strict=True))
