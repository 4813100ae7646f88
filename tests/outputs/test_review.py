import csv
from collections import Counter

import pytest

from reportgen import write
from tests.support import some

# Cases 0 to 99 are missed, 100 to 199 false alarms, and 200 to 299 rightly passed.
CASES = {
    "id": [f"case{n:03}x" for n in range(300)],
    "t": ["欺诈"] * 100 + ["正常"] * 200,
    "s": [(n + 1) / 1000 for n in range(100)] + [0.5 + n / 1000 for n in range(100)] + [0.2] * 100,
    "amount": [1000 if n == 40 else 10 for n in range(300)],
}
KEYS = {"positive_class": "欺诈", "threshold": 0.5, "costs": {"fp": 1, "fn": {"column": "amount"}}}


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / "out/review/review.csv"


@pytest.fixture
def sample(audit, tmp_path, sheet):
    def rows(table=CASES, size=12, formats="json", keys=KEYS):
        result = audit(table, columns={"id": "id"}, review={"sample": size}, **keys)
        write(result, tmp_path / "out", formats)
        with sheet.open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream))

    return rows


def test_each_wrong_cell_gives_its_costliest_and_most_confident(sample, sheet):
    rows = sample()
    cells = Counter((row["truth"], row["prediction"]) for row in rows)
    assert cells == {("欺诈", "正常"): 6, ("正常", "欺诈"): 6}
    reasons = {row["id"]: row["picked_as"] for row in rows}
    assert len(reasons) == 12
    assert reasons["case040x"] == "costliest"
    assert reasons["case000x"] == reasons["case199x"] == "most confident"
    assert "random" in reasons.values()
    assert {row[name] for row in rows for name in ("reviewed_label", "reviewer", "note")} == {""}
    assert sheet.read_bytes().startswith(b"\xef\xbb\xbfid,")


def test_the_sample_does_not_depend_on_the_run_or_the_row_order(sample):
    assert sample() == sample({name: values[::-1] for name, values in CASES.items()})


def test_a_large_sample_holds_every_mistake_and_nothing_else(sample):
    assert sorted(row["id"] for row in sample(size=500)) == CASES["id"][:200]


def test_a_sample_too_small_for_every_cell_takes_the_fullest(sample):
    table = {"id": range(6), "t": "abcccc", "p": "baabbb"}
    (row,) = sample(table, 1, keys={})
    assert (row["truth"], row["prediction"]) == ("c", "b")


def test_with_a_cost_matrix_the_costliest_cell_is_reached(sample):
    table = {"id": range(6), "t": "abcccc", "p": "baabbb"}
    (row,) = sample(table, 1, keys={"costs": {"matrix": {"b": {"a": 50}}, "default": 1}})
    assert (row["truth"], row["prediction"]) == ("b", "a")


def test_no_mistakes_give_an_empty_sheet(sample):
    assert sample({"id": "xy", "t": "ab", "p": "ab"}, keys={"positive_class": "a"}) == []


def test_a_spreadsheet_neither_runs_nor_rewrites_a_cell(sample):
    ids = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "007", "1234567890123456", "1e5", "3-4"]
    table = {"id": [*ids, "ok"], "t": ["=a"] * 8 + ["b"], "p": ["b"] * 9}
    rows = sample(table, keys={"positive_class": "b"})
    assert {row["id"] for row in rows} == {f"'{name}" for name in ids}
    assert {row["truth"] for row in rows} == {"'=a"}


def test_an_untouched_sheet_is_replaced_and_an_edited_one_never(sample, sheet):
    sample()
    assert len(sample(size=4)) == 4
    assert list(sheet.parent.glob("*.csv")) == [sheet]
    sheet.write_bytes(edited := sheet.read_bytes().replace(b",,,", b",,Ann,checked", 1))
    sample()
    sample()
    assert sheet.read_bytes() == edited
    assert {path.name for path in sheet.parent.glob("*.csv")} == {"review.csv", "review-2.csv"}


def test_ids_appear_in_no_other_output(sample, tmp_path):
    sample(formats="html,md,junit")
    reports = [path.read_text(encoding="utf-8") for path in tmp_path.glob("out/report.*")]
    assert len(reports) == 4
    assert not [name for name in CASES["id"] for text in reports if name in text]


@pytest.fixture
def with_columns(audit, tmp_path, sheet):
    """Every case is a mistake. Gives the titles, and the rows in the order of their ids."""

    def read(columns, **keys):
        size = len(next(iter(columns.values())))
        table = {"i": [f"c{n}" for n in range(size)], "t": "a" * size, "p": "b" * size} | columns
        review = {"sample": size, "columns": list(columns)}
        keys |= {"classes": ["a", "b"], "positive_class": "a"}
        result = audit(table, columns={"id": "i"}, review=review, **keys)
        write(result, tmp_path / "out", "json")
        with sheet.open(encoding="utf-8-sig", newline="") as stream:
            titles, *rows = csv.reader(stream)
        return titles, sorted(rows)

    return read


def test_a_column_stays_text_and_an_amount_a_number(with_columns):
    texts = ["=1+1", "-2+3", "007", 'two\nlines, "quoted"', "退款", "", "-12.50", "长" * 16_001]
    titles, rows = with_columns({"=text": texts})
    assert titles[4] == "'=text"
    expected = ["'=1+1", "'-2+3", "'007", *texts[3:7], "长" * 16_000 + "…"]
    assert [row[4] for row in rows] == expected


@pytest.mark.parametrize(
    ("language", "names", "expected"),
    [
        (
            "en",
            ["Note", "note (data)", "truth"],
            ["Note (data)", "note (data) (data)", "truth (data)"],
        ),
        ("zh", ["备注", "note", "编号"], ["备注（原始数据）", "note", "编号（原始数据）"]),
    ],
)
def test_a_column_never_takes_a_name_of_the_sheet(with_columns, language, names, expected):
    titles, (row,) = with_columns(dict(zip(names, "xyz", strict=True)), language=language)
    assert titles[4:7] == expected
    assert len(set(titles)) == len(titles)
    assert row[4:] == ["x", "y", "z", "", "", ""]


def test_columns_change_neither_the_sample_nor_what_reports_hold(audit, sample, tmp_path):
    plain = [row["id"] for row in sample()]
    table = CASES | {"text": [f"secret {n}" for n in range(300)]}
    result = audit(table, columns={"id": "id"}, review={"sample": 12, "columns": "text"}, **KEYS)
    assert [row["id"] for row in result._review_rows] == plain
    for path in some(write(result, tmp_path / "more", "html,md,junit")):
        text = path.read_text(encoding="utf-8")
        assert ("secret" in text) == (path.name == "review.csv")
        assert "holds single cases" not in text
