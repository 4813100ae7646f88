"""The shortcuts for large inputs change no number."""

import math

import numpy as np
import pytest

import reportgen
from reportgen import InputError
from reportgen.counting import score_entries
from reportgen.prepare import dataset
from reportgen.prepare.groups import clusters
from reportgen.sources.duckdb import staging
from reportgen.sources.duckdb.numbering import Numbering

SPEC = {
    "positive_class": 1,
    "threshold": 0.5,
    "columns": {"id": "id"},
    "slices": ["g", "h"],
    "privacy": {"min_cases": 1},
    "costs": {"fp": 5, "fn": {"column": "a"}},
}


def table(rows=3000):
    random = np.random.default_rng(3)
    truth = (random.random(rows) < 0.1).astype(int)
    return {
        "id": [*range(rows - 1), 7],
        "t": truth,
        "s": random.random(rows) ** np.where(truth, 0.5, 4),
        "w": random.lognormal(0, 3, rows),
        "a": random.lognormal(4, 2, rows),
        "g": random.choice(["x", "y", ""], rows),
        "h": random.choice(["u", "v"], rows),
    }


def numbers(result):
    return result.model_dump(exclude={"provenance"})


@pytest.fixture
def shortcuts(monkeypatch):
    def enable():
        monkeypatch.setattr(staging, "_LARGE_BYTES", 0)
        monkeypatch.setattr(staging, "_SAMPLE_ROWS", 100)
        monkeypatch.setattr(dataset, "_WORTH_KEEPING", 0)
        monkeypatch.setattr(score_entries, "_MANY_SCORES", 0)
        monkeypatch.setattr(clusters, "_HASHES_AT_ONCE", 1000)

    return enable


def test_row_order_changes_no_digit_and_sums_are_exact(audit):
    columns = table()
    result = audit(columns, **SPEC)
    assert numbers(audit({name: list(v)[::-1] for name, v in columns.items()}, **SPEC)) == numbers(
        result
    )
    missed = (columns["t"] == 1) & (columns["s"] < 0.5)
    expected = math.fsum(columns["w"][missed] * columns["a"][missed])
    assert result.overall.cost.by_outcome["fn"] == pytest.approx(expected, rel=1e-15)


@pytest.mark.parametrize("last_group", ["x", "seen only at the end"])
def test_a_large_file_gives_the_small_file_s_result(audit, shortcuts, last_group):
    columns = table()
    columns["g"] = [*columns["g"][:-1], last_group]
    expected = numbers(audit(columns, **SPEC))
    shortcuts()
    assert numbers(audit(columns, **SPEC)) == expected
    assert expected["facts"]["repeated_ids"] == 1 and last_group in expected["slices"]["g"]


def test_a_large_file_s_bad_value_still_has_its_line(audit, shortcuts):
    shortcuts()
    columns = table()
    columns["t"] = [*columns["t"][:-1], ""]
    with pytest.raises(InputError, match="line 3001"):
        audit(columns, **SPEC)


def test_weights_too_small_to_square_are_refused(audit):
    with pytest.raises(InputError, match="Scale them up"):
        audit({"t": [1, 0], "p": [1, 0], "w": [1e-200, 2e-200]}, positive_class=1)


HEAD = "t,p,g,note\n" + "1,1,it's,n\n0,0,b,n\n0,1,b,n\n" * 50


def audit_text(tmp_path, content):
    (tmp_path / "test.csv").write_bytes(content)
    spec = {"version": 1, "data": {"test": str(tmp_path / "test.csv")}, "positive_class": 1}
    return reportgen.audit(
        spec
        | {
            "columns": {"truth": "t", "prediction": "p"},
            "slices": ["g"],
            "privacy": {"min_cases": 1},
        }
    )


@pytest.mark.parametrize(
    ("ending", "cases"),
    [
        ("", {"b": 100, "it's": 50}),
        (",,,\n , , , \n", {"b": 100, "it's": 50}),
        ("t,p,g,note\n1,0,b,n\n", {"b": 101, "it's": 50}),
        ('1,0,  "b",n\n', {"b": 101, "it's": 50}),
        ("1,0,,n\n", {"b": 100, "it's": 50, "(blank)": 1}),
    ],
)
def test_a_large_file_may_end_in_rows_unlike_its_first(tmp_path, shortcuts, ending, cases):
    shortcuts()
    result = audit_text(tmp_path, (HEAD + ending).encode())
    assert {name: group.cases for name, group in result.slices["g"].items()} == cases


@pytest.mark.parametrize(
    ("ending", "complaint"),
    [
        (b",,,only a note\n", "line 3002: an empty value"),
        (b"1,0\n", "line 3002: .* has 2 fields"),
        (b"1,0,b,n,more\n", "line 3002: .* has 5 fields"),
        (b"1,0,b,caf\xe9\n", "not UTF-8"),
    ],
)
def test_a_large_file_is_refused_for_a_fault_in_an_unused_column(
    tmp_path, shortcuts, ending, complaint
):
    shortcuts()
    with pytest.raises(reportgen.InputError, match=complaint):
        audit_text(tmp_path, (HEAD + "0,0,b,n\n" * 2850).encode() + ending)


def test_a_large_file_s_repeated_header_is_no_row_though_its_titles_are_markers(
    tmp_path, shortcuts
):
    shortcuts()
    (tmp_path / "test.csv").write_text(HEAD + "t,p,g,note\n")
    source = {"path": str(tmp_path / "test.csv"), "missing": ["t", "p"]}
    columns = {"truth": "t", "prediction": "p"}
    spec = {"version": 1, "data": {"test": source}, "columns": columns, "positive_class": 1}
    assert reportgen.audit(spec).overall.cases == 150


def test_columns_with_many_combinations_of_texts_are_counted_apart():
    texts = {"a": "01", "b": "01", "c": range(90), "d": range(90), "e": range(9)}
    assert Numbering(texts).countable_together() == [["a", "b", "c"], ["d", "e"]]
