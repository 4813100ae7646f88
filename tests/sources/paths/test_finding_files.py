"""Which files of a folder are read, how they are unpacked, and what a workbook's cells hold."""

import bz2
import glob
import gzip
import io
import itertools
import json
import lzma
import os
import re

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import reportgen
from reportgen.sources.duckdb import staging
from reportgen.sources.formats.parquet_pages import refuse_damaged_pages
from reportgen.sources.formats.text import RefusingZeros
from reportgen.sources.paths.local import local_matches
from tests.sources.logged_folders import LOGGED
from tests.sources.reading import field, read
from tests.support import AS_OF

TEXT = b"t,p\n1,1\n0,0\n"
NOTED = b"t,p,notes..\n" + b"1,1,abc\n0,0,abc\n" * 5000
PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}
TABLE_LOGS = {
    "Delta": "_delta_log/00000000000000000000.json",
    "Hudi": ".hoodie/hoodie.properties",
    "Iceberg": "metadata/00001-ab.metadata.json",
}


def save(path, data=TEXT):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def run(path, slices=(), **source):
    spec = {"version": 1, "columns": {"truth": "t", "prediction": "p"}, "positive_class": 1}
    spec |= {"data": {"test": {"path": str(path), **source}}, "slices": list(slices)}
    spec |= {"privacy": {"min_cases": 1}}
    return reportgen.audit(spec, as_of=AS_OF)


def refusal(path, **source):
    with pytest.raises(reportgen.InputError) as raised:
        run(path, **source)
    return str(raised.value)


@pytest.mark.parametrize("kind", TABLE_LOGS)
@pytest.mark.parametrize(
    "path", ["", "t", "t/data/m=11", "t/data/m=*", "t/**/*.csv", "t/data/m=11/a.csv", "link"]
)
def test_any_part_of_a_table_with_a_log_is_refused(tmp_path, kind, path):
    save(tmp_path / "t" / TABLE_LOGS[kind], b"{}")
    (tmp_path / "link").symlink_to(save(tmp_path / "t/data/m=11/a.csv").parent)
    assert f"{kind} table at {tmp_path / 't'} " in refusal(tmp_path / path)


def test_a_folder_beside_a_table_or_beside_other_metadata_is_read(tmp_path):
    save(tmp_path / "t" / TABLE_LOGS["Delta"], b"{}")
    save(tmp_path / "metadata/columns.json", b"{}")
    assert run(save(tmp_path / "data/a.csv").parent).rows.used == 2


@pytest.mark.parametrize("pattern", ["", "*"])
@pytest.mark.parametrize("name", ["000000_0", "b.csv.zip", "b.bz2", "b.orc", "day/b.tar.gz"])
def test_a_data_file_that_is_not_read_is_named(tmp_path, pattern, name):
    save(tmp_path / "a.csv")
    save(tmp_path / name)
    assert f"{tmp_path / name}: " in refusal(tmp_path / pattern)


def test_the_cures_for_such_files_work(tmp_path):
    save(tmp_path / "a.csv")
    save(tmp_path / "000000_0")
    assert run(tmp_path, format="csv").rows.used == 4
    save(tmp_path / "_b.csv")
    assert "_b.csv: looks like data" in refusal(tmp_path, format="csv")
    assert run(tmp_path / "*.csv").rows.used == 4


@pytest.mark.parametrize("pattern", ["", "*"])
def test_markers_and_notes_are_passed_over(tmp_path, pattern):
    save(tmp_path / "a.csv")
    for name in (
        "_SUCCESS",
        ".a.csv.crc",
        "a.csv.crc",
        "README.md",
        "_temporary/b.csv",
        "~$a.xlsx",
    ):
        save(tmp_path / name)
    save(tmp_path / "finished", b"")
    assert run(tmp_path / pattern).rows.used == 2


def test_linked_folders_are_read_once_and_a_broken_link_is_named(tmp_path):
    data = save(tmp_path / "data/a.csv").parent
    (data / "more").symlink_to(save(tmp_path / "elsewhere/b.csv").parent)
    (data / "loop").symlink_to(data)
    assert run(data).rows.used == 4
    (data / "c.csv").symlink_to(tmp_path / "gone.csv")
    assert "c.csv: not a readable file" in refusal(data)


@pytest.mark.parametrize("suffix", PACKERS)
def test_compressed_text_is_read_whole_or_refused(tmp_path, suffix):
    pack = PACKERS[suffix]
    packed = pack(TEXT) + pack(b"1,0\n" * 500)
    path = save(tmp_path / f"a.csv.{suffix}", packed)
    save(tmp_path / f"b.jsonl.{suffix}", pack(b'{"t": 0, "p": 1}\n'))
    outcomes = run(tmp_path).model_dump()["overall"]["outcomes"]
    assert outcomes == {"tp": 1, "fp": 1, "fn": 500, "tn": 1}
    for damaged in (packed[:-5], TEXT * 9):
        assert "damaged or cut-off" in refusal(save(path, damaged))


def test_parquet_is_refused_for_its_structure_and_for_a_changed_value(tmp_path):
    path, table = tmp_path / "a.parquet", pa.table({"t": [1, 0, 1], "p": [1, 0, 0]})
    pq.write_table(table, path, compression=None, use_dictionary=False, write_page_checksum=True)
    whole = path.read_bytes()
    assert "not a whole Parquet file" in refusal(save(path, whole[:-20]))
    assert "damaged Parquet" in refusal(save(path, whole[:4] + b"\xff" * 12 + whole[16:]))
    values = b"".join(value.to_bytes(8, "little") for value in (1, 0, 0))
    assert "fails its checksum" in refusal(save(path, whole.replace(values, bytes(24), 1)))


@pytest.mark.parametrize("version", ["1.0", "2.0"])
@pytest.mark.parametrize("rows", [0, 600])
def test_every_page_is_held_against_its_checksum(tmp_path, version, rows):
    path = tmp_path / "a.parquet"
    # A long value makes a long header.
    columns = {"t": [0, 1, 1] * 200, "p": range(600), "x": [["a" * 2000]] * 600}
    table = pa.table(columns).slice(0, rows)
    pages = {"row_group_size": 400, "data_page_size": 1, "write_batch_size": 100}
    pq.write_table(table, path, write_page_checksum=True, data_page_version=version, **pages)
    whole, footer = path.read_bytes(), pq.read_metadata(path)
    refuse_damaged_pages(path)
    for group, column in itertools.product(range(2 if rows else 0), range(3)):
        chunk = footer.row_group(group).column(column)
        end = chunk.dictionary_page_offset + chunk.total_compressed_size
        for last in (chunk.data_page_offset - 1, end - 1):
            save(path, whole[:last] + bytes([whole[last] ^ 1]) + whole[last + 1 :])
            with pytest.raises(reportgen.InputError, match="checksum"):
                refuse_damaged_pages(path)


def zeroed(data, start, length):
    return data[:start] + bytes(length) + data[start + length :]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", TEXT + bytes(4096)),
        ("a.csv", NOTED[:-1] + bytes(8)),
        # Each leaves a row with the right number of fields.
        ("a.csv", zeroed(NOTED, 60_000, 4096)),
        ("a.csv", zeroed(NOTED, 60_002, 8)),
        ("a.csv", zeroed(b"Title..\n" + NOTED, 60_002, 16)),
        ("a.jsonl", b'{"t": 0, "p": 1}\n' * 5000 + bytes(4096)),
        *((f"a.csv.{end}", pack(zeroed(NOTED, 60_000, 4096))) for end, pack in PACKERS.items()),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
@pytest.mark.parametrize("large", [0, 10**9])
def test_zeroed_text_is_refused(tmp_path, monkeypatch, name, data, large):
    monkeypatch.setattr(staging, "_LARGE_BYTES", large)
    assert re.search(rf"{name}, byte [\d,]+: a run of zero", refusal(save(tmp_path / name, data)))


def test_a_zeroed_label_file_is_refused(tmp_path):
    labels = {"path": str(save(tmp_path / "b.csv", zeroed(NOTED, 60_000, 512))), "join": "position"}
    assert "b.csv, byte 60,001: " in refusal(save(tmp_path / "a.csv", NOTED), labels=labels)


def test_zeros_are_judged_alike_wherever_a_read_ends(tmp_path):
    def read(data):
        stream = RefusingZeros(io.BytesIO(data), tmp_path)
        return b"".join(iter(lambda: stream.read(5), b""))

    for sound in (b"a" + bytes(31) + b",b", "a\U00010000,一\n".encode("utf-32")):
        assert read(sound) == sound
    for damaged in (b"a" + bytes(32) + b",b", b"a" + bytes(8) + b"b"):
        with pytest.raises(reportgen.InputError, match="byte 2: "):
            read(damaged)


def test_a_line_that_is_longer_than_duckdbs_buffer_is_not_dropped(tmp_path):
    path = tmp_path / "a.csv"
    assert "byte 13: a run of zero" in refusal(save(path, TEXT + bytes(40_000_000)))
    long = b"x" * 40_000_000
    assert "line 4: passes the limit" in refusal(save(path, TEXT + b"1," + long + b"\r\n1,0\n"))
    line = b'{"t": 1, "p": 0, "x": "%s"}\n'
    assert run(save(tmp_path / "a.jsonl", line % b"" * 2 + line % long)).rows.used == 3
    assert "line 2: a row's values pass" in refusal(
        save(tmp_path / "a.jsonl", b'{"t": 1, "p": 0}\n{"t": 1, "p": "%s"}' % long)
    )


@pytest.mark.parametrize("large", [0, 10**9])
def test_line_breaks_in_quotes_that_look_like_rows(tmp_path, monkeypatch, large):
    """The file is long enough for DuckDB to start a thread inside a value."""
    monkeypatch.setattr(staging, "_LARGE_BYTES", large)
    note = b'"' + b"1,1,some words and some more\n" * 200 + b'1,1,x"'
    path = save(tmp_path / "a.csv", b"t,p,note\n" + b"1,0,%s\n0,0,%s\n" % (note, note) * 3500)
    outcomes = run(path).model_dump()["overall"]["outcomes"]
    assert outcomes == {"tp": 0, "fp": 0, "fn": 3500, "tn": 3500}


def test_line_breaks_in_values_that_python_has_read(tmp_path):
    note = "1,some words and some more\r\n" * 200 + "1,x"
    path = save(tmp_path / "a.json", json.dumps([{"note": note}] * 7000).encode())
    assert read(path, field("note")) == [note] * 7000


@pytest.mark.parametrize("log", LOGGED)
@pytest.mark.parametrize("pattern", ["", "*", "m=1", "*/*.csv"])
def test_only_committed_files_are_read(tmp_path, log, pattern):
    for name, data in LOGGED[log].items():
        save(tmp_path / name, data)
    sources = run(tmp_path / pattern).provenance.sources
    assert [one.path[-9:] for one in sources] == ["-good.csv"] * 3
    assert "replaced or never committed" in refusal(tmp_path / "m=1/*-stale.csv")


@pytest.mark.parametrize(
    ("log", "change", "message"),
    [
        ("stream", {"m=1/mine.csv": TEXT}, "mine.csv: _spark_metadata does not list it"),
        ("stream", {"_SUCCESS": b""}, "stale.csv: _spark_metadata does not list it"),
        ("stream", {"_spark_metadata/12": b"v1"}, "_spark_metadata/11: this log"),
        ("stream", {"_spark_metadata/11": b""}, "_spark_metadata/11: this log"),
        ("databricks", {"m=1/_committed_4": b'{"add'}, "_committed_4: this log"),
    ],
)
def test_a_log_that_leaves_doubt_is_refused(tmp_path, log, change, message):
    for name, data in (LOGGED[log] | change).items():
        save(tmp_path / name, data)
    assert message in refusal(tmp_path)


def test_a_glob_does_not_pass_over_a_closed_folder(tmp_path, monkeypatch):
    save(tmp_path / "open/a.csv")
    closed = save(tmp_path / "closed/a.csv").parent
    # The superuser may enter any folder.
    monkeypatch.setattr(os, "access", lambda path, mode: path != closed)
    for pattern in ("*/*.csv", "**/a.csv"):
        assert f"{closed}: not a readable folder" in refusal(tmp_path / pattern)


def test_a_glob_gives_forward_slashes_on_windows(tmp_path, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(os, "sep", "\\")
        windows.setattr(glob, "glob", lambda *_, **__: ["d0\\a.csv", "d\\a.csv"])
        names = local_matches(tmp_path, "*/*.csv")
    assert names == ["d/a.csv", "d0/a.csv"]


def workbook(path, rows, merged=()):
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    sheet = book.create_sheet("Cases & answers")
    for row in rows:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(path)
    return path


def test_cells_merged_over_several_rows_are_filled(tmp_path):
    rows = [["Title"], ["g", "t", "p"], ["a", 1, 1], [None, None, 1], [None, None, 0]]
    rows += [[None, None, 1], ["b", 0, 0], [], ["b", 0, 1]]
    # The case in rows 7 and 8 is merged in every column.
    merged = ["A1:C1", "A3:A6", "B3:B6", "A7:A8", "B7:B8", "C7:C8"]
    result = run(workbook(tmp_path / "a.xlsx", rows, merged), slices=["g"])
    assert result.model_dump()["overall"]["outcomes"] == {"tp": 3, "fp": 1, "fn": 1, "tn": 1}
    assert {name: part.cases for name, part in result.slices["g"].items()} == {"a": 4, "b": 2}


def test_rows_of_errors_count_as_missing(tmp_path):
    rows = [["t", "p", "x"], [1, 1], ["#N/A", "#N/A"], [], [0, 0], ["#N/A", "#REF!"]]
    path = workbook(tmp_path / "a.xlsx", [*rows, [None, None, "#DIV/0!"]])
    assert "row 3" in refusal(path)
    counts = run(path, on_missing="drop").rows
    assert (counts.read, counts.dropped, counts.used) == (4, 2, 2)
