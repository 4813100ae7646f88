"""Markers of missing values, paths, wrapped numbers, and inputs that are easy to misread."""

import json
import sqlite3
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import reportgen
from reportgen.changes.data import source_change
from reportgen.errors import InputError
from tests.sources.reading import NESTED, PATHS, WRAPPED, columns, field, read, saved
from tests.support import AS_OF, some

NUMBER = field("s", "number")


def audit(source, **keys):
    spec = {"version": 1, "data": {"test": source}, "columns": {"truth": "t", "prediction": "p"}}
    return reportgen.audit(spec | {"positive_class": "1"} | keys, as_of=AS_OF)


def every_source(folder, table):
    pq.write_table(table, folder / "d.parquet")
    rows = table.to_pylist()
    return [
        table,
        folder / "d.parquet",
        table.to_pandas(),
        table.to_pandas(types_mapper=pd.ArrowDtype),
        pl.from_arrow(table),
        pl.from_arrow(table).lazy(),
        saved(folder, json.dumps(rows), "d.json"),
        saved(folder, "\n".join(map(json.dumps, rows)), "d.jsonl"),
    ]


def test_markers_are_missing_in_labels_and_numbers(tmp_path):
    path = saved(tmp_path, "s,x\n-100,a\n-100.0,a\n ? ,a\n-1000,a\n-1e2,a\n")
    markers = {"missing": ["?", -100]}
    assert read(path, field("s"), **markers) == [None, None, None, "-1000", "-1e2"]
    assert read(path, NUMBER, **markers) == [None, None, None, -1000, None]
    assert read(path, field("s", "id"), **markers)[0] == "-100"
    for source in some(every_source(tmp_path, pa.table({"s": [-100.0, 0.5]}))):
        assert read(source, NUMBER, **markers) == [None, 0.5]
        assert read(source, field("s"), **markers) == [None, "0.5"]


def test_markers_follow_on_missing_and_spare_counts(tmp_path):
    path = saved(tmp_path, "t,p,n\n1,1,255\n0,0,2\n255,1,7\n")
    source = {"path": str(path), "missing": 255}
    named = {"truth": "t", "prediction": "p", "count": "n"}
    with pytest.raises(InputError, match=r"line 4: '255'.*on_missing"):
        audit(source, columns=named)
    outcomes = audit(source | {"on_missing": "drop"}, columns=named).overall.outcomes
    assert (outcomes.tp, outcomes.fp, outcomes.tn) == (255, 0, 2)


@pytest.mark.parametrize("own", [True, False])
def test_markers_apply_to_a_label_file(tmp_path, own):
    labels = {"path": str(saved(tmp_path, "id,t\na,1\nb,0\nc,?\n", "labels.csv"))}
    source = {"path": str(saved(tmp_path, "id,p\na,1\nb,0\nc,1\n")), "on_missing": "drop"}
    (labels if own else source)["missing"] = "?"
    named = {"truth": "t", "prediction": "p", "id": "id"}
    outcomes = audit(source | {"labels": labels}, columns=named).overall.outcomes
    assert (outcomes.tp, outcomes.fp, outcomes.tn) == (1, 0, 1)


def test_another_marker_loosens_an_audit():
    assert source_change(("missing",), [], ["?"]).kind == "loosened"
    assert source_change(("labels", "missing"), ["?"], []).kind == "tightened"


def test_paths_lead_into_nested_values(tmp_path):
    for source in some(every_source(tmp_path, pa.Table.from_pylist(NESTED))):
        for wanted, expected in PATHS:
            assert read(source, wanted) == expected, (type(source), wanted.column)
        with pytest.raises(InputError, match=r"Did you mean 'response\.text'"):
            read(source, field("response.txt"))
        with pytest.raises(InputError, match=r"lists or objects.*such as 'response\.scores\.0'"):
            read(source, field("response.scores", "number"))


def test_a_path_leads_into_a_map():
    kind = pa.map_(pa.string(), pa.float64())
    table = pa.table({"p": pa.array([[("v1.0", 0.25)], [("dog", 1.0)]], kind)})
    assert read(table, field("p.v1.0", "number")) == [0.25, None]


def test_wrapped_numbers(tmp_path):
    path = saved(tmp_path, "s\n" + "".join(f'"{text}"\n' for text in WRAPPED))
    assert read(path, NUMBER) == read(path, NUMBER, decimal=".") == list(WRAPPED.values())


def test_columns_that_differ_by_case(tmp_path):
    table = pa.table({"Y": ["upper"], "r": [{"a": [1]}], "y": ["lower"], "y_1": ["other"]})
    for source in some(every_source(tmp_path, table)):
        assert [read(source, field(name)) for name in ("Y", "y", "y_1")] == [
            ["upper"],
            ["lower"],
            ["other"],
        ]
        assert columns(source) == table.column_names


def test_members_that_differ_by_case(tmp_path):
    table = pa.table({"r": [{"Y": "upper", "y": "lower"}]})
    pq.write_table(table, tmp_path / "d.parquet")
    assert read(table.to_pandas(), field("r.y")) == ["lower"]
    for source in (table, tmp_path / "d.parquet"):
        with pytest.raises(InputError, match="several members that may be 'y'"):
            read(source, field("r.y"))


def test_a_rare_decimal_among_objects_is_exact():
    scores = [Decimal("0.5")] * 5000
    scores[1237] = Decimal("0.46")
    assert read(pd.DataFrame({"s": scores}), NUMBER)[1237] == 0.46
    mixed = pd.Series([1, np.float32(0.7), pd.NA, Decimal("0.125"), np.array([0.5])], dtype=object)
    assert read(pd.DataFrame({"s": mixed}), NUMBER) == [1, 0.7, None, 0.125, 0.5]


def test_several_currencies_are_refused_among_the_kept_rows(tmp_path):
    text = "t,p,c,at\n1,0,$5,us\n0,0,2,us\n1,0,USD 7,us\n1,0,€9,eu\n1,0,¥3,cn\n"
    source, costs = {"path": str(saved(tmp_path, text))}, {"fn": {"column": "c"}, "fp": 1}
    with pytest.raises(InputError, match=r"line 5: '€9' .* another currency than '\$5'"):
        audit(source, costs=costs)
    assert audit(source | {"where": {"at": "us"}}, costs=costs).overall.outcomes.fn == 2


@pytest.mark.parametrize("rows_before", [0, 200])
def test_a_quote_after_spaces_is_a_quote(tmp_path, rows_before):
    path = saved(tmp_path, "t,p\n" + "a,a\n" * rows_before + 'a,  "a"\n')
    assert set(read(path, field("p"))) == {"a"}


@pytest.mark.parametrize("rows_before", [0, 200])
def test_runs_of_spaces_part_columns(tmp_path, rows_before):
    text = "t p s\n" + "a b 1\n" * rows_before + '  a    "b c"  0.5 \na b  0.25\na  1\n'
    path = saved(tmp_path, text, "d.txt")
    assert read(path, field("p"), separator=" ")[rows_before:] == ["b c", "b", None]
    assert read(path, NUMBER, separator=" ")[rows_before:] == [0.5, 0.25, 1]


def test_an_aligned_table_without_a_header(tmp_path):
    path = saved(tmp_path, "  1   0.5\n 10  0.25\n", "d.txt")
    assert read(path, field("2", "number"), separator=" ", header=False) == [0.5, 0.25]


def test_odd_polars_columns():
    frame = pl.DataFrame({"s": [0.5], "half": pl.Series([0.25]).cast(pl.Float16)})
    frame = frame.with_columns(pl.Series("thing", [Decimal("0.46")], dtype=pl.Object))
    assert [read(frame, field(name, "number")) for name in frame.columns] == [[0.5], [0.25], [0.46]]


@pytest.mark.parametrize("cells", [12, 300])
def test_a_header_with_many_wrapped_cells(tmp_path, cells):
    wrapped = "".join(f'"Q{number}\n(1-5)",' for number in range(cells))
    assert read(saved(tmp_path, f"{wrapped}s\n{'3,' * cells}0.5\n"), NUMBER) == [0.5]


def repeated(folder, second):
    book = openpyxl.Workbook()
    for row in (["s", "s"], [1, 1.0], [0.5, second]):
        book.active.append(row)
    book.save(folder / "d.xlsx")
    return [
        folder / "d.xlsx",
        saved(folder, f"s,s\n1,1.0\n0.5,{second}\n"),
        saved(folder, f'{{"s":1,"s":1}}\n{{"s":0.5,"s":{second}}}\n', "d.jsonl"),
        pd.DataFrame([[1, 1], [0.5, second]], columns=["s", "s"]),
        pa.table([[1, 0.5], [1, second]], names=["s", "s"]),
    ]


def test_a_repeated_column_is_read_only_if_its_values_agree(tmp_path):
    for source in repeated(tmp_path, 0.5):
        assert read(source, NUMBER) == [1, 0.5]
    for source in repeated(tmp_path, 0.25):
        with pytest.raises(InputError, match=r"[23]: .* appears 2 times.*'0\.5' and '0\.25'"):
            read(source, NUMBER)


def test_a_query_may_repeat_a_column_and_give_bytes(tmp_path, monkeypatch):
    sqlite3.connect(tmp_path / "d.db").close()
    monkeypatch.setenv("DB", f"sqlite:///{tmp_path / 'd.db'}")
    query = "select cast('猫' as blob) as t, '猫' as t"
    assert read(None, field("t"), url_env="DB", query=query) == ["猫"]


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [("d.csv", "s,x\n1,", "\n"), ("d.csv", "s,", "\n1,2\n"), ("d.jsonl", '{"s":"', '"}\n')],
)
def test_the_limit_of_a_line_is_named(tmp_path, name, before, after):
    with pytest.raises(InputError, match="limit of 2 MB"):
        read(saved(tmp_path, before + "x" * 2_100_000 + after, name), field("s"))


def test_the_limit_above_the_header_is_named(tmp_path):
    path = saved(tmp_path, "a note\n" * 101 + "s,x\n1,2\n")
    with pytest.raises(InputError, match=r"At most 100 lines .* data\.test\.skip"):
        read(path, NUMBER)
    assert read(path, NUMBER, skip=1) == [1]


def test_the_columns_are_listed_once(tmp_path):
    with pytest.raises(InputError, match=r"(?s)no column 't'.*no column 'p'") as refusal:
        audit(str(saved(tmp_path, "first,second\n1,2\n")))
    assert str(refusal.value).count("'second'") == 1
