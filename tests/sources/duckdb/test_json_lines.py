"""DuckDB reads regular JSON Lines as Python does, and leaves the rest to it."""

import pytest

import reportgen
from reportgen.sources.duckdb import json_files

SPEC = {"version": 1, "task": "multiclass", "columns": {"truth": "t", "prediction": "out.p"}}


def audited(folder, lines, ending="\n"):
    path = folder / "cases.jsonl"
    path.write_bytes("".join(line + ending for line in lines).encode())
    return reportgen.audit(SPEC | {"data": {"test": str(path)}})


def line(truth, answer, note='"x"'):
    return f'{{"note": {note}, "t": {truth}, "out": {{"p": {answer}}}}}'


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_values_keep_their_text_without_python(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(json_files, "_read_in_python", lambda *_: pytest.fail("Python read it"))
    labels = ['"a, b}"', r'"\u732b"', '"狗"', r'"say \"hi\""', "1.50", "12345678901234567890123"]
    lines = [line(label, label, note=r'"\"t\": 9, "') for label in labels]
    result = audited(tmp_path, [*lines, "", line('"狗"', '"a, b}"', note="null")], ending)
    names = {"a, b}", "猫", "狗", 'say "hi"', "1.50", "12345678901234567890123"}
    assert set(result.classes) == names
    assert result.overall.metrics["accuracy"].value == pytest.approx(6 / 7)


@pytest.mark.parametrize(
    "odd", ['{"out": {"p": 1}, "T": 2}', line(2, 1, note="[1, 2]"), " " + line(2, 1)]
)
def test_a_line_of_another_shape_is_read_all_the_same(tmp_path, odd):
    result = audited(tmp_path, [line(1, 1), line(2, 2), odd])
    assert result.overall.confusion["2"] == {"1": 1, "2": 1}


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (line("null", 1), "missing value"),
        (line("NaN", 1), "missing value"),
        (line(1, 1)[:-1], "not valid JSON"),
        (line("[1]", 1), "lists or objects"),
        (line(1, 1)[:-1] + ', "t": 2}', "'t'"),
    ],
)
def test_a_bad_line_is_named(tmp_path, bad, message):
    with pytest.raises(reportgen.InputError, match=f"line 4: .*{message}"):
        audited(tmp_path, [line(1, 1), "", line(2, 2), bad])
