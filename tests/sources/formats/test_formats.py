"""One table gives the same numbers wherever it is kept; a damaged file gives none."""

import gzip
import hashlib
import json
from datetime import UTC, datetime, time
from decimal import Decimal

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import reportgen
from tests.sources.payments import (
    COLUMNS,
    HEADER,
    NUMBERS,
    ROWS,
    SPEC,
    changed,
    json_lines,
    lacking,
    numbers,
    refusal,
    run,
    save,
    text,
    workbook,
)
from tests.support import cli

TABLE = pa.table(COLUMNS)
RECORDS = json.dumps(TABLE.to_pylist(), default=str, indent=1)
FILES = {
    "a.CSV": text(),
    "a.tsv": text(delimiter="\t"),
    "a.csv.gz": gzip.compress(text().encode()),
    "members.csv.gz": gzip.compress(text()[:99].encode()) + gzip.compress(text()[99:].encode()),
    "a.jsonl": json_lines(),
    "a.jsonl.gz": gzip.compress(json_lines().encode()),
    "lines.json": json_lines(),
    "records.json": RECORDS,
    "records.jsonl": RECORDS,
    "wrapped.json": f'{{"model": "v4", "rows": {RECORDS}}}',
    "columns.json": json.dumps(COLUMNS, default=str),
    "it's [1] {a,b}*?; --.csv": text(),
}


@pytest.mark.parametrize("name", FILES)
def test_text_formats(tmp_path, name):
    assert numbers(save(tmp_path / name, FILES[name])) == NUMBERS


@pytest.mark.parametrize("orient", ["columns", "split", "index", "table"])
def test_json_as_pandas_writes_it(tmp_path, orient):
    frame = pd.DataFrame(COLUMNS).astype({"day": "datetime64[s]"})
    frame.to_json(tmp_path / "a.json", orient=orient, date_format="iso")
    assert numbers(tmp_path / "a.json") == NUMBERS


def test_json_with_a_list_of_columns_beside_its_objects(tmp_path):
    document = {"columns": HEADER, "data": pd.DataFrame(COLUMNS).to_dict("records")}
    assert numbers(save(tmp_path / "a.json", json.dumps(document, default=str))) == NUMBERS


@pytest.mark.parametrize("change", [lambda row: ["extra", *row], lambda row: row[1:], len])
def test_a_json_row_that_does_not_fit_its_columns_is_refused(tmp_path, change):
    rows = [*ROWS[:2], change(ROWS[2]), *ROWS[3:]]
    path = save(tmp_path / "a.json", json.dumps({"columns": HEADER, "data": rows}, default=str))
    assert f"record 3: expected a list of {len(HEADER)} values" in refusal(path)


def test_json_whose_columns_are_objects_is_refused(tmp_path):
    document = {"columns": [{"name": name} for name in HEADER], "data": ROWS}
    path = save(tmp_path / "a.json", json.dumps(document, default=str))
    assert "its columns must be a list of names" in refusal(path)


def test_parquet_files_are_united_by_column_name(tmp_path):
    pq.write_table(TABLE[:3], one := tmp_path / "1.parquet")
    pq.write_table(TABLE[3:].select(HEADER[::-1]), two := tmp_path / "2.parquet")
    for source in ([one, two], [one, tmp_path / "*.parquet"]):
        assert numbers(source) == NUMBERS
    sources = run(tmp_path)["provenance"]["sources"]
    assert [(source["rows"], source["sha256"]) for source in sources] == [
        (rows, hashlib.sha256(path.read_bytes()).hexdigest()) for rows, path in [(3, one), (5, two)]
    ]


def test_hive_folders(tmp_path):
    pq.write_to_dataset(TABLE, tmp_path, partition_cols=["region", "day"])
    save(tmp_path / "_SUCCESS", "")
    save(tmp_path / "_temporary" / "half.parquet", "PAR1")
    for source in (tmp_path, tmp_path / "**" / "*.parquet", tmp_path / "*"):
        assert numbers(source) == NUMBERS


def test_a_delta_table_is_not_read_as_its_files(tmp_path):
    pq.write_table(TABLE, tmp_path / "a.parquet")
    (tmp_path / "_delta_log").mkdir()
    assert "deleted rows" in refusal(tmp_path)


def test_formats_mix_in_one_source(tmp_path):
    pq.write_table(TABLE[:3], tmp_path / "a.parquet")
    save(tmp_path / "b.csv", text(ROWS[3:5]))
    save(tmp_path / "c.jsonl", json_lines(ROWS[5:]))
    save(tmp_path / "d.csv", text([]))
    assert numbers(tmp_path) == NUMBERS


def test_parquet_types(tmp_path):
    typed = COLUMNS | {
        "day": [datetime.combine(day, time(23, 59), UTC) for day in COLUMNS["day"]],
        "label": pa.array(COLUMNS["label"]).dictionary_encode(),
        "decision": [label.encode() for label in COLUMNS["decision"]],
        "score": [str(score) for score in COLUMNS["score"]],
        "amount": [Decimal(str(amount)) for amount in COLUMNS["amount"]],
    }
    pq.write_table(pa.table(typed), tmp_path / "a.parquet")
    assert numbers(tmp_path / "a.parquet") == NUMBERS


def test_text_stored_as_bytes(tmp_path):
    regions = [region.encode() for region in COLUMNS["region"]]
    pq.write_table(pa.table(COLUMNS | {"region": regions}), tmp_path / "a.parquet")
    assert numbers(tmp_path / "a.parquet") == NUMBERS


FRAMES = {
    "pandas": lambda: pd.DataFrame(COLUMNS),
    "pandas objects": lambda: pd.DataFrame(COLUMNS, dtype=object),
    "pandas types": lambda: pd.DataFrame(COLUMNS).astype(
        {"label": "category", "day": "datetime64[ns]", "score": "Float64"}
    ),
    "pandas index": lambda: pd.DataFrame(COLUMNS).set_index("id"),
    "pandas odd column": lambda: pd.DataFrame(COLUMNS | {0: [1j] * 8}),
    "polars": lambda: pl.DataFrame(COLUMNS),
    "polars lazy": lambda: pl.LazyFrame(COLUMNS).cast({"label": pl.Categorical}),
    "arrow": lambda: TABLE,
    "arrow stream": TABLE.to_reader,
}


@pytest.mark.parametrize("kind", FRAMES)
def test_frames(kind):
    assert numbers(frame=FRAMES[kind]()) == NUMBERS


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, lambda c: pa.table(c).to_reader()])
def test_a_bad_value_in_a_frame_has_its_row(make):
    frame = make(COLUMNS | {"score": [0.5] * 5 + [1.5, 0.5, 0.5]})
    assert not lacking(refusal(frame=frame), "data['test'], row 6", "'1.5'")


@pytest.mark.parametrize("given", ["a.csv", [1, 2], {"label": [1]}])
def test_what_is_no_table_is_refused(given):
    assert "expected a pandas" in refusal(frame=given)


def test_a_single_precision_score_reaches_the_threshold_that_it_stands_for():
    frame = pa.table({"t": [1, 1, 0], "s": pa.array([0.7, 0.6999999, 0.1], pa.float32())})
    spec = {"version": 1, "columns": {"truth": "t", "score": "s"}, "positive_class": 1}
    found = reportgen.audit(spec | {"threshold": 0.7}, {"test": frame}).overall.outcomes
    assert (found.tp, found.fn) == (1, 1)


def test_pandas_bins_and_periods_are_slices():
    frame = pd.DataFrame({"t": [1, 0, 1], "p": [1, 0, 0], "bin": pd.cut([1, 7, 99], [0, 5, 10])})
    frame["month"] = pd.period_range("2026-01", periods=3, freq="M")
    spec = {"version": 1, "columns": {"truth": "t", "prediction": "p"}, "positive_class": 1}
    slices = reportgen.audit(
        spec | {"slices": ["bin", "month"], "privacy": {"min_cases": 1}}, {"test": frame}
    ).slices
    assert set(slices["bin"]) == {"(0, 5]", "(5, 10]", "(blank)"}
    assert set(slices["month"]) == {"2026-01", "2026-02", "2026-03"}


def test_a_frame_with_two_differing_columns_of_one_name_is_refused():
    frame = pd.DataFrame(COLUMNS)
    other = frame[["label"]].assign(label="other")
    assert "appears 2 times" in refusal(frame=pd.concat([frame, other], axis=1))


def test_workbook_sheets(tmp_path):
    table = [["Payments"], [], [None, *HEADER], *([None, *row] for row in ROWS)]
    path = workbook(tmp_path / "a.xlsx", Notes=[["Read me"]], Empty=[], Data=table)
    assert numbers(path) == NUMBERS
    workbook(path, Old=[HEADER, *ROWS[:4]], New=table)
    assert numbers({"path": path, "sheet": "new"}) == NUMBERS
    assert not lacking(refusal(path), "'Old', 'New'", "data.test.sheet")
    assert "Did you mean 'New'" in refusal({"path": path, "sheet": "Neww"})


def test_workbook_numbers_stored_as_text(tmp_path):
    rows = changed("amount", {0: "1.250,50", 1: "2000,25"})
    assert numbers(workbook(tmp_path / "a.xlsx", S=[HEADER, *rows])) == NUMBERS


def test_a_bad_cell_has_its_sheet_and_row(tmp_path):
    path = workbook(tmp_path / "a.xlsx", S=[[], ["Title"], HEADER, *changed("score", {2: 1.5})])
    assert not lacking(refusal(path), "sheet 'S', row 6", "'1.5'")


def test_a_bad_parquet_value_has_its_file_and_row(tmp_path):
    pq.write_table(TABLE, tmp_path / "1.parquet")
    pq.write_table(pa.table(COLUMNS | {"score": [0.0, -1.0] * 4}), tmp_path / "2.parquet")
    assert "2.parquet, row 2: '-1.0'" in refusal(tmp_path)


MANY = [[f"a{n}", *ROWS[n % 8][1:5], n * 7919 % 10007 / 10007, 1.0] for n in range(30_000)]
PACKED = gzip.compress(text(MANY).encode(), mtime=0)
DAMAGED_GZIP = {
    "cut in half": PACKED[: len(PACKED) // 2],
    "cut at the end": PACKED[:-8],
    "wrong checksum": PACKED[:-8] + b"\0\0\0\0" + PACKED[-4:],
    "not gzip": text().encode(),
}


@pytest.mark.parametrize("damage", DAMAGED_GZIP)
def test_damaged_gzip(tmp_path, damage):
    assert "a.csv.gz: damaged" in refusal(save(tmp_path / "a.csv.gz", DAMAGED_GZIP[damage]))


def damaged_parquet(path, column):
    table = pa.table(dict(zip(HEADER, zip(*MANY, strict=True), strict=True)))
    pq.write_table(table, path)
    chunk = pq.read_metadata(path).row_group(0).column(HEADER.index(column))
    content, start = bytearray(path.read_bytes()), chunk.dictionary_page_offset
    content[start + 20 : start + 60] = b"\xff" * 40
    return save(path, bytes(content))


@pytest.mark.parametrize("column", ["id", "label", "score"])
def test_parquet_damaged_inside(tmp_path, column):
    pq.write_table(TABLE, tmp_path / "a.parquet")
    damaged_parquet(tmp_path / "b.parquet", column)
    assert not lacking(refusal(tmp_path), "b.parquet: ", "Export it again")


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx", "a.json"])
@pytest.mark.parametrize("content", ["", text()])
def test_a_file_that_is_not_what_its_name_says(tmp_path, name, content):
    assert name in refusal(save(tmp_path / name, content))


@pytest.mark.parametrize("name", ["a.csv.gz", "a.parquet"])
def test_damage_exits_with_2_and_writes_nothing(tmp_path, name):
    save(tmp_path / "a.csv.gz", DAMAGED_GZIP["cut in half"])
    damaged_parquet(tmp_path / "a.parquet", "score")
    spec = save(tmp_path / "spec.yaml", json.dumps(SPEC | {"data": {"test": name}}))
    done = cli("run", spec, "--out", tmp_path / "out")
    assert (done.returncode, name in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert not (tmp_path / "out").exists()
