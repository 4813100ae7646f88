"""Files as people save them give the clean file's numbers, or a message with the cure."""

import csv
import json
import unicodedata

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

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

CLEAN = text()
SAME = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": text(lineterminator="\r\n"),
    "CR": text(lineterminator="\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 3),
    "pipes": text(delimiter="|"),
    "decimal commas": text(delimiter=";").replace(".", ","),
    "quoted": text(quoting=csv.QUOTE_ALL),
    "spaces before quotes": text(quoting=csv.QUOTE_ALL).replace(",", ", "),
    "header case": text(header=[f" {name.upper()} " for name in HEADER]),
    "empty rows": CLEAN.replace("\na3", "\n\n  \n,,,,,,\na3") + ",,,\n\n",
    "title": "Payments, November\n\n" + CLEAN,
    "separator line": "sep=;\n" + text(delimiter=";"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "two files joined": text(ROWS[:3]) + "\ufeff" + text(ROWS[3:]),
    "two files joined, with a title": "Title\n" + text(ROWS[:3]) + text(ROWS[3:]),
    "unused column twice": text([[*row, 1, 2] for row in ROWS], [*HEADER, "x", "x"]),
    "capitals": CLEAN.replace("fraud", "FRAUD").replace("legit", "LEGIT"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "padded label": text(changed("label", {0: " fraud\u00a0", 1: "fraud\0\0"})),
    "percent": text(changed("score", lambda score: f"{score:.0%}")),
    "currency": text(changed("amount", lambda amount: f"${amount:,}")),
    "day first": text(changed("day", lambda day: f"{day:%d/%m/%Y %H:%M}")),
}


@pytest.mark.parametrize("kind", SAME)
def test_same_numbers(tmp_path, kind):
    assert numbers(save(tmp_path / "a.csv", SAME[kind])) == NUMBERS


@pytest.mark.parametrize("encoding", ["gb18030", "cp1252", "utf-16"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    path = save(tmp_path / "a.csv", CLEAN.encode(encoding))
    assert "data.test.encoding" in refusal(path)
    assert numbers({"path": path, "encoding": encoding}) == NUMBERS


def test_a_bad_byte_far_down_is_not_passed_over(tmp_path):
    content = text(ROWS * 500).encode() + text().partition("\n")[2].encode("cp1252")
    assert "data.test.encoding" in refusal(save(tmp_path / "a.csv", content))


@pytest.mark.parametrize(("decimal", "amount"), [(".", 1250), (",", 1.25)])
def test_an_ambiguous_number_needs_decimal(tmp_path, decimal, amount):
    rows = [[*row[:5], 0, "1,250" if row[0] == "a2" else 1] for row in ROWS]
    path = save(tmp_path / "a.csv", text(rows))
    assert not lacking(refusal(path), "a.csv, line 3", "'1,250'", "data.test.decimal")
    assert numbers({"path": path, "decimal": decimal})["cost"] == 5 + amount + 1


BAD = {
    "missing label": ("label", "", "an empty value", "data.test.on_missing"),
    "missing decision": ("decision", " ", "an empty value", "data.test.on_missing"),
    "NaN score": ("score", "NaN", "'NaN'", "data.test.on_missing"),
    "infinite score": ("score", "inf", "'inf'", "columns.score"),
    "no probability": ("score", 1.2, "'1.2'", "score_kind"),
    "underscore": ("amount", "1_0", "'1_0'", "costs.fn"),
    "cost in words": ("amount", "ten", "'ten'", "costs.fn"),
    "no date": ("day", "2026-02-30", "'2026-02-30'", "time_format"),
    "no class": ("label", "maybe", "'maybe'", "rename"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_value_has_place_value_and_cure(tmp_path, kind):
    column, value, *parts = BAD[kind]
    path = save(tmp_path / "a.csv", text(changed(column, {4: value, 6: value})))
    message = refusal(path, classes=["fraud", "legit"])
    assert not lacking(message, "a.csv, line 6: ", f"'{column}'", *parts)


@pytest.mark.parametrize(
    ("key", "value", "cure"), [("weight", -1, "0 or more"), ("count", 1.5, "as weight")]
)
def test_bad_weights(tmp_path, key, value, cure):
    rows = [[*row, value if row[0] == "a3" else 1] for row in ROWS]
    path = save(tmp_path / "a.csv", text(rows, [*HEADER, "w"]))
    message = refusal(path, columns=SPEC["columns"] | {key: "w"})
    assert not lacking(message, "line 4: ", f"'{value}'", cure)


@pytest.mark.parametrize("title", ["", "Title\n\n"])
def test_lines_count_blank_rows_and_breaks_inside_fields(tmp_path, title):
    rows = changed("score", {3: 7})
    rows[0][0] = "two\nlines"
    content = title + text(rows).replace("\na3", "\n\n,,,,,,\na3")
    line = 8 + title.count("\n")
    assert f"line {line}: '7'" in refusal(save(tmp_path / "a.csv", content))


def test_the_line_is_right_far_down_a_long_file(tmp_path):
    path = save(tmp_path / "a.csv", text(ROWS * 20_000 + changed("score", {0: 7}) + ROWS * 2_000))
    assert "line 160002: '7'" in refusal(path)


BROKEN = {
    "a.csv": [
        (CLEAN.replace("0.7,", "0,7,"), "line 4", "8 fields", "data.test.separator"),
        (CLEAN[:-12], "line 9", "5 fields"),
        (CLEAN.replace("a3", '"a3'), "line 4", "Close the quote"),
        (CLEAN.replace("label", "lable"), "line 1", "Did you mean 'lable'", "columns.truth"),
        (text([[*row, 1] for row in ROWS], [*HEADER, "label"]), "appears 2 times"),
        (text([]), "no rows"),
        ("\n\n", "empty"),
    ],
    "a.jsonl": [
        (json_lines()[:-9], "line 8", "not valid JSON"),
        ("\n" + json_lines(changed("score", {1: 1.5})), "line 3: '1.5'"),
        (json_lines(changed("score", {1: [0.1, 0.9]})), "line 2", "columns.score"),
        (json_lines().replace('"label": "legit", ', "", 1), "line 3", "on_missing"),
        (json_lines() + "[1]\n", "line 9", "expected an object"),
    ],
}


@pytest.mark.parametrize(
    ("name", "case"),
    [(name, case) for name, cases in BROKEN.items() for case in cases],
    ids=lambda value: value if isinstance(value, str) else value[-1],
)
def test_broken_files(tmp_path, name, case):
    assert not lacking(refusal(save(tmp_path / name, case[0])), name, *case[1:])


def test_paths_that_lead_nowhere(tmp_path):
    path = save(tmp_path / "scored.csv", CLEAN)
    assert "Did you mean 'scored.csv'" in refusal(tmp_path / "scores.csv")
    assert "no file matches" in refusal([path, tmp_path / "*.parquet"])
    assert "data.test.sheet" in refusal({"path": path, "sheet": "One"})
    assert "data.test.format" in refusal(path := save(tmp_path / "scored.dat", CLEAN))
    assert numbers({"path": path, "format": "csv"}) == NUMBERS


@pytest.mark.parametrize("name", ["a.csv", "titled.csv", "a.xlsx"])
def test_a_label_that_equals_its_header_is_a_row(tmp_path, name):
    rows = [["fraud", "fraud", 1], ["legit", "legit", 2], ["fraud", "fraud", 3]]
    header, path = ["fraud", "other", "n"], tmp_path / name
    if name.endswith("xlsx"):
        workbook(path, S=[header, *rows])
    else:
        save(path, ("Title\n" if name == "titled.csv" else "") + text(rows, header))
    train = {"path": path, "columns": {"truth": "fraud"}}
    result = run(data={"test": save(tmp_path / "test.csv", CLEAN), "train": train})
    assert result["provenance"]["sources"][1]["rows"] == 3


ODD = ['x"; drop table t0; --', "it's", "a.b `c` *", "^.*$", "? $1 {0} %s \\"]


@pytest.mark.parametrize("name", ["a.csv", "a.parquet", "a.json", "frame"])
def test_odd_names_and_values_stay_data(tmp_path, name):
    wanted = "' or 1=1 --\\"
    regions = [wanted if region == "north" else "%" for region in COLUMNS["region"]]
    table = dict(zip(ODD, [*(COLUMNS[key] for key in HEADER[3:]), regions], strict=True))
    save(tmp_path / "a.csv", text(zip(*table.values(), strict=True), ODD))
    save(tmp_path / "a.json", json.dumps(table))
    pq.write_table(pa.table(table), tmp_path / "a.parquet")
    result = run(
        {"where": {ODD[4]: wanted}} | ({} if name == "frame" else {"path": tmp_path / name}),
        pa.table(table) if name == "frame" else None,
        columns=dict(zip(["truth", "prediction", "score"], ODD, strict=False)),
        costs={"fp": 5, "fn": {"column": ODD[3]}},
        slices=[ODD[4]],
        period=None,
    )
    assert result["overall"]["outcomes"] == {"tp": 2, "fp": 0, "fn": 1, "tn": 2}
    assert list(result["slices"][ODD[4]]) == [wanted]
