"""`init --from` writes a spec that runs."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml

import reportgen
from reportgen.errors import InputError
from reportgen.propose.proposal import propose
from tests.sources.payments import (
    COLUMNS,
    HEADER,
    NUMBERS,
    ROWS,
    SPEC,
    changed,
    json_lines,
    lacking,
    save,
    text,
    workbook,
)
from tests.support import cli, csv_text


def proposed(source):
    """The spec's text, its keys, and the result of running it."""
    folder = source.parent / "audit"
    written = propose(source, folder).spec
    result = reportgen.audit(save(folder / "report.yaml", written))
    return written, yaml.safe_load(written), result


@pytest.mark.parametrize("name", ["a.csv", "de.csv", "a.jsonl", "a.json", "a.xlsx", "a.parquet"])
def test_every_format(tmp_path, name):
    nested = COLUMNS | {"embedding": [[1, 2]] * 8}
    save(tmp_path / "a.csv", text())
    save(tmp_path / "de.csv", "Export, Mai\n\n" + text(delimiter=";").replace(".", ","))
    save(tmp_path / "a.jsonl", json_lines())
    save(tmp_path / "a.json", json.dumps(nested, default=str))
    workbook(tmp_path / "a.xlsx", Notes=[["Hi"]], Data=[["Title"], HEADER, *ROWS])
    pq.write_table(pa.table(nested), tmp_path / "a.parquet")
    written, spec, result = proposed(tmp_path / name)
    assert spec["columns"] == SPEC["columns"]
    assert spec["data"]["test"]["path"] == f"../{name}"
    assert "# slices: [region]" in written
    assert result.overall.confusion["fraud"]["legit"] == NUMBERS["outcomes"]["fn"]


def test_the_command_proposes_the_rarer_class(tmp_path):
    save(tmp_path / "a.csv", text(ROWS[1:]))
    assert cli("init", "--from", "a.csv", cwd=tmp_path).returncode == 0
    written = (tmp_path / "report.yaml").read_text("utf-8")
    assert not lacking(written, "legit: 4", "fraud: 3", "positive_class: fraud  # CONFIRM")


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ({"y_pred": "0110", "y_true": "0100"}, {"truth": "y_true", "prediction": "y_pred"}),
        ({"a": "xyzx", "b": "1122", "c": "xyzz"}, {"truth": "a", "prediction": "c"}),
        (
            {"预测标签": "猫狗狗", "真实标签": "猫猫狗"},
            {"truth": "真实标签", "prediction": "预测标签"},
        ),
        (
            {"is_mobile": "0101", "Class": "0001", "riskScore": [-2.5, 0.1, -1.0, 3.0]},
            {"truth": "Class", "score": "riskScore"},
        ),
        (
            {"label": "abc", "p_a": [0.8, 0, 0], "p_b": [0.2, 1, 0.5], "p_c": [0, 0, 0.5]},
            {"truth": "label", "probabilities": {"a": "p_a", "b": "p_b", "c": "p_c"}},
        ),
    ],
)
def test_likely_columns(tmp_path, table, columns):
    assert proposed(save(tmp_path / "a.csv", csv_text(table)))[1]["columns"] == columns


def test_a_matrix_is_counted_by_its_cases(tmp_path):
    table = {"actual": "aabb", "predicted": "abab", "n": [5, 1, 2, 90]}
    _, spec, result = proposed(save(tmp_path / "a.csv", csv_text(table)))
    assert (spec["positive_class"], result.overall.cases) == ("a", 98)


def test_gaps_spellings_and_ambiguous_dates_are_marked(tmp_path):
    rows = [[row[0], "01/02/2026", *row[2:]] for row in changed("label", {0: "", 2: "Legit"})]
    written, spec, result = proposed(save(tmp_path / "a.csv", text(rows)))
    assert (spec["rename"], result.rows.dropped) == ({"Legit": "legit"}, 1)
    assert not lacking(written, "on_missing: drop  # CONFIRM", "# time: day", "time_format")


def test_users_text_is_quoted(tmp_path):
    rare, usual = 'x\nversion: 2 # "${a}', "null"
    table = {"label: #1": [rare, usual, usual], "*pred ${b}": [rare, rare, usual]}
    _, _, result = proposed(save(tmp_path / "it's [1]: #a.csv", csv_text(table)))
    assert result.classes == [rare, usual]


def test_a_label_with_its_own_columns_is_not_escaped_as_a_value(tmp_path):
    first, second = [1, 1, 0, 0] * 10, [1, 0, 1, 0] * 10
    table = {"true_a${x}": first, "true_b": second, "pred_a${x}": first, "pred_b": second}
    _, _, result = proposed(save(tmp_path / "a.csv", csv_text(table)))
    assert result.classes == ["a${x}", "b"]


@pytest.mark.parametrize(
    "content", ["", "a\n1\n", "a,b\n", "a,b\n0.5,0.25\n", "label,b\nx,1\ny,2\n"]
)
def test_a_file_without_predictions_is_refused(tmp_path, content):
    with pytest.raises(reportgen.InputError, match=r"a\.csv"):
        propose(save(tmp_path / "a.csv", content), tmp_path)


def _customers(**columns):
    left = [int(row % 4 == 0) for row in range(100)]
    risk = [0.1 + 0.3 * gone + row / 200 for row, gone in enumerate(left)]
    return {"Senior": [row % 3 % 2 for row in range(100)], "Left?": left, "risk": risk} | columns


def test_without_a_telling_name_the_truth_is_left_to_the_user(tmp_path):
    proposal = propose(save(tmp_path / "a.csv", csv_text(_customers())), tmp_path)
    assert yaml.safe_load(proposal.spec)["columns"]["truth"] is None
    assert "It may be 'Left?', 'Senior'" in proposal.remarks[0]


def test_a_rare_placeholder_is_not_proposed_as_a_class(tmp_path):
    columns = _customers()
    columns["label"] = ["N/A", "N/A", *columns.pop("Left?")[2:]]
    _, _, result = proposed(save(tmp_path / "a.csv", csv_text(columns)))
    assert (result.classes, result.rows.filtered) == (["1", "0"], 2)


def test_scores_without_labels_say_that_the_truth_is_missing(tmp_path):
    columns = {"channel": ["web", "app", "shop"], "score": [0.1, 0.5, 0.9]}
    save(tmp_path / "a.csv", csv_text(columns))
    printed = cli("init", "--from", "a.csv", cwd=tmp_path).stdout
    assert not lacking(printed, "Could not tell columns.truth", "data.test.labels", "FILL IN")
    with pytest.raises(reportgen.InputError, match=r"columns\.truth: is required"):
        reportgen.audit(tmp_path / "report.yaml")


def test_another_encoding_is_named_on_the_command_line(tmp_path):
    (tmp_path / "a.csv").write_text("真实,预测\n猫,猫\n狗,猫\n狗,狗\n", "gb18030")
    assert "--encoding" in cli("init", "--from", "a.csv", cwd=tmp_path).stderr
    assert cli("init", "--from", "a.csv", "--encoding", "gb18030", cwd=tmp_path).returncode == 0
    assert reportgen.audit(tmp_path / "report.yaml").overall.confusion["狗"] == {"狗": 1, "猫": 1}


def test_a_format_is_named_on_the_command_line(tmp_path):
    source = save(tmp_path / "000000_0", "truth,prediction\na,a\nb,a\nb,b\n")
    with pytest.raises(InputError, match="Set --format, or narrow --from to"):
        propose(source, tmp_path)
    with pytest.raises(InputError, match=r"--format: .*parquet"):
        propose(source, tmp_path, kind="arff")
    assert cli("init", "--from", source, "--format", "csv", cwd=tmp_path).returncode == 0
    assert reportgen.audit(tmp_path / "report.yaml").overall.confusion["b"] == {"a": 1, "b": 1}


@pytest.mark.parametrize("mark", ["#", " "])
def test_sets_under_a_mark_that_a_label_may_hold(tmp_path, mark):
    sets = [text.replace("_", mark) for text in ["a", "b", "c", "a_b", "b_c"] * 6]
    table = {"tags": sets, "predicted": [*sets[:-1], "a"]}
    spec = propose(save(tmp_path / "a.csv", csv_text(table)), tmp_path).spec
    assert f'label_separator: "{mark}"' in spec


def test_among_columns_named_after_models_it_asks_which_is_in_use(tmp_path):
    gold = ["refund", "billing", "other"] * 20
    table = {"gold": gold, "large": [*gold[:-1], "refund"], "mini": ["other", *gold[1:]]}
    proposal = propose(save(tmp_path / "a.csv", csv_text(table)), tmp_path)
    assert not proposal.complete
    assert yaml.safe_load(proposal.spec)["columns"] == {"prediction": None, "truth": "gold"}
    assert not lacking(proposal.remarks[0], "'large', 'mini'", "{other: {prediction: mini}}")
    assert "slices" not in proposal.spec
