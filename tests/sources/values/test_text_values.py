"""Long fields, and numbers that a source stores as numbers beside ones that it stores as text."""

import csv
import json
import subprocess
import sys

import pytest

import reportgen
from reportgen import InputError, limits

COLUMNS = {"truth": "t", "prediction": "p", "weight": "w"}


def audit_file(path, text):
    path.write_text(text, encoding="utf-8")
    spec = {"version": 1, "data": {"test": str(path)}, "columns": COLUMNS, "positive_class": "1"}
    return reportgen.audit(spec)


def with_a_note(length):
    """The title sends the file through Python's reader."""
    return f"A title\nt,p,w,note\n1,1,2,{'x' * length}\n0,0,3,\n"


def test_importing_leaves_the_csv_field_limit_alone():
    program = (
        "import csv; before = csv.field_size_limit(); import reportgen.sources.duckdb.engine; "
        "assert csv.field_size_limit() == before"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_long_field_is_read_whatever_limit_the_host_set(tmp_path):
    usual = csv.field_size_limit(10)
    try:
        assert audit_file(tmp_path / "a.csv", with_a_note(500_000)).overall.weight == 5
        assert csv.field_size_limit() == 10
    finally:
        csv.field_size_limit(usual)


def test_a_field_past_the_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"line 3.*limit of 2 MB"):
        audit_file(tmp_path / "a.csv", with_a_note(limits.LINE_BYTES + 1))


def test_a_stored_number_s_point_is_decimal_beside_text_with_commas(tmp_path):
    rows = [{"t": 1, "p": 1, "w": weight} for weight in (1.125, "0,5", "1.125")]
    text = "\n".join(map(json.dumps, rows))
    assert audit_file(tmp_path / "a.jsonl", text).overall.weight == 1.125 + 0.5 + 1125


def test_a_refused_number_is_quoted_as_it_was_written(tmp_path):
    with pytest.raises(InputError, match=r"'-1e\+05'"):
        audit_file(tmp_path / "a.csv", "t,p,w\n1,1,-1e+05\n0,0,1\n")


def test_empty_rows_and_repeats_of_the_header_are_told_from_rows_in_any_script(tmp_path):
    rows = ["1,1,2", "\u3000,\u00a0,", "欺诈,1,3", "\ufefft,p,w", ",,", "é,é,5", "t,p,w", "t,p,7"]
    result = audit_file(tmp_path / "a.csv", "\n".join(["t,p,w", *rows]))
    assert (result.rows.read, result.overall.weight) == (4, 2 + 3 + 5 + 7)
