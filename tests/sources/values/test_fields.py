"""Percentages, nested values as JSON, the names of columns, and files without a header."""

import json

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reportgen.errors import InputError
from tests.sources.reading import columns, field, read, saved

VECTORS = [
    {"type": 1, "size": None, "indices": None, "values": [0.2, 0.3, 0.5]},
    {"type": 0, "size": 3, "indices": [2], "values": [1.0]},
]


def parsed(source):
    return [json.loads(text) for text in read(source, field("v", nested=True))]


def test_percent_reads_with_and_without_the_sign(tmp_path):
    path = saved(tmp_path, "s\n95%\n95\n0.5 %\n")
    assert read(path, field("s", "number", percent=True)) == [95, 95, 0.5]
    assert read(path, field("s", "number")) == [0.95, 95, 0.005]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (VECTORS, [[0.2, 0.3, 0.5], [0, 0, 1]]),
        ([[0.1, 0.9]], [[0.1, 0.9]]),
        ([{"猫": 0.1, "n": 1, "text": "1"}], [{"猫": 0.1, "n": 1, "text": "1"}]),
    ],
)
def test_nested_values_become_json(tmp_path, rows, expected):
    table = pa.table({"v": rows})
    pq.write_table(table, tmp_path / "d.parquet")
    lines = saved(tmp_path, "".join(json.dumps({"v": row}) + "\n" for row in rows), "d.jsonl")
    for source in (table, tmp_path / "d.parquet", lines, pl.from_arrow(table), table.to_pandas()):
        assert parsed(source) == expected


def test_single_precision_lists_keep_their_decimals():
    table = pa.table({"v": pa.array([[0.7, 0.3]], pa.list_(pa.float32()))})
    frame = pd.DataFrame({"v": [np.array([0.7, 0.3], np.float32)]})
    assert parsed(table) == parsed(frame) == [[0.7, 0.3]]


def test_text_stays_as_written_in_a_nested_field(tmp_path):
    assert read(saved(tmp_path, "v\n[0.1  0.9]\n"), field("v", nested=True)) == ["[0.1  0.9]"]


def test_columns_are_named(tmp_path):
    assert columns(saved(tmp_path, "A title\nt;p_a\n1;2\n"), [field("t")]) == ["t", "p_a"]
    assert columns(saved(tmp_path, '{"t":1}\n{"v":[1]}\n', "d.jsonl")) == ["t", "v"]
    table = pa.table({"t": [1], "v": [[1]]})
    pq.write_table(table, tmp_path / "d.parquet")
    for source in (table, tmp_path / "d.parquet", pl.from_arrow(table), table.to_pandas()):
        assert columns(source) == ["t", "v"]


@pytest.mark.parametrize(
    "text", ["1,2\n1,2\n0,3\n", "\ufeff1\t2\n1\t2\n\n0\t3", "1;2,5\n1;2,5\n0;3,5\n"]
)
def test_without_a_header_every_line_is_a_row(tmp_path, text):
    path = saved(tmp_path, text, "d.txt")
    assert read(path, field("1"), header=False) == ["1", "1", "0"]
    assert columns(path, header=False) == ["1", "2"]


def test_a_sheet_without_a_header(tmp_path):
    book = openpyxl.Workbook()
    for row in (["1", "2"], ["a", "b"]):
        book.active.append(row)
    book.save(tmp_path / "d.xlsx")
    assert read(tmp_path / "d.xlsx", field("2"), header=False) == ["2", "b"]


def test_header_is_refused_where_it_means_nothing(tmp_path):
    with pytest.raises(InputError, match="header: applies to csv and excel"):
        read(saved(tmp_path, '{"1":1}\n', "d.jsonl"), field("1"), header=False)


def test_an_id_is_trimmed_of_every_kind_of_space(tmp_path):
    text = "id,t\na1\u00a0,1\na1\t,1\n\u3000a1 ,1\n编号,1\n"
    assert read(saved(tmp_path, text), field("id", "id")) == ["a1", "a1", "a1", "编号"]
