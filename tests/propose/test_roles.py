"""`--truth`, `--prediction`, `--score` and `--positive`, and the questions on a terminal."""

import os
import subprocess

import numpy as np
import pytest
import yaml
from sklearn.metrics import accuracy_score, log_loss, recall_score, roc_auc_score

import reportgen
from reportgen.propose.proposal import propose
from reportgen.propose.roles import Roles
from tests.propose.test_shapes import (
    FEATURES,
    NOISE,
    OTHER,
    P3,
    SAID,
    SAID3,
    TOP,
    Y3,
    P,
    Y,
    named,
    saved,
)
from tests.support import COMMAND, cli

CLINIC = FEATURES | {"PCR": Y, "pred": SAID, "prob": P}


def audited(folder, table, **roles):
    """The proposal, its keys, and the result of running it."""
    proposal = propose(saved(folder, table), folder, roles=Roles(**roles))
    assert proposal.complete, proposal.remarks
    (folder / "report.yaml").write_text(proposal.spec, "utf-8")
    return proposal, yaml.safe_load(proposal.spec), reportgen.audit(folder / "report.yaml")


def value(result, metric):
    return result.overall.metrics[metric].value


@pytest.mark.parametrize(
    ("table", "roles"),
    [
        (CLINIC, {"truth": "pcr"}),
        (FEATURES | {"clf_target": Y, "p0": OTHER, "p1": P}, {"truth": "clf_target"}),
        (FEATURES | {"PCR": Y, "Label": SAID, "Score": TOP}, {"truth": "PCR"}),
        (FEATURES | {"label": Y, "rapid": SAID, "score": P}, {"prediction": "rapid"}),
        (FEATURES | {"label": Y, "ct": P, "share": P[NOISE]}, {"score": "ct"}),
        ({"label": Y, "pred": SAID, "p0": OTHER, "p1": P}, {"score": "p0"}),
        ({"y": Y, "score_a": (P + Y) / 2, "pred_b": SAID, "score_b": P}, {"prediction": "pred_b"}),
        (
            {"y": Y, "pred_b": SAID, "pred_a": (P > 0.2) * 1, "score_b": P},
            {"score": "score_b"},
        ),
    ],
)
def test_one_flag_settles_the_rest(tmp_path, table, roles):
    _, _, result = audited(tmp_path, table, **roles)
    assert value(result, "accuracy") == pytest.approx(accuracy_score(Y, SAID))
    assert value(result, "roc_auc") == pytest.approx(roc_auc_score(Y, P), abs=1e-4)


@pytest.mark.parametrize("answers", [{"score": P}, {"pred": SAID, "score": P}, {"pred": SAID}])
def test_the_commoner_class_as_the_positive(tmp_path, answers):
    _, _, result = audited(tmp_path, {"label": Y} | answers, positive="0")
    assert value(result, "recall") == pytest.approx(recall_score(Y, SAID, pos_label=0))


def test_a_score_of_one_class_among_three_needs_that_class(tmp_path):
    table = {"label": Y3, "pred": SAID3, "alarm": P3[:, 2]}
    proposal = propose(saved(tmp_path, table), tmp_path, roles=Roles(score="alarm"))
    assert "Add --positive CLASS." in " ".join(proposal.remarks)
    _, _, result = audited(tmp_path, table, score="alarm", positive="2")
    assert value(result, "accuracy") == pytest.approx(accuracy_score(Y3, SAID3))


@pytest.mark.parametrize(
    ("table", "flag", "column"),
    [
        (CLINIC, "truth", "PCR"),
        ({"y_true": Y, "y_pred": Y}, "prediction", "y_pred"),
        ({"y_true": Y, "score": P[NOISE]}, "score", "score"),
    ],
)
def test_a_doubt_names_the_flag_that_settles_it(tmp_path, table, flag, column):
    assert f"Add --{flag} COLUMN." in " ".join(propose(saved(tmp_path, table), tmp_path).remarks)
    proposal, spec, _ = audited(tmp_path, table, **{flag: column})
    assert spec["columns"][flag] == column
    assert ("Kept as you named it" in proposal.spec) == (flag != "truth")


def test_a_named_truth_does_not_make_a_feature_the_decision(tmp_path):
    table = {"PCR": Y, "age": FEATURES["age"], "is_mobile": FEATURES["is_mobile"]}
    proposal = propose(saved(tmp_path, table), tmp_path, roles=Roles("PCR"))
    assert yaml.safe_load(proposal.spec)["columns"] == {"truth": "PCR", "prediction": None}


def test_a_score_that_may_be_a_feature_is_pointed_out(tmp_path):
    proposal = propose(saved(tmp_path, FEATURES | {"PCR": Y}), tmp_path, roles=Roles("PCR"))
    assert "Check that it is 'credit_score', or add --score." in " ".join(proposal.remarks)


@pytest.mark.parametrize("roles", [{"truth": "coded"}, {"prediction": "robot"}])
def test_sets_of_labels_under_any_names(tmp_path, roles):
    sets = ["a", "b", "c", "a;b", "b;c"] * 6
    table = {"coded": sets, "robot": [*sets[:-1], "a"]}
    spec = audited(tmp_path, table, **roles)[1]
    assert spec["task"] == "multilabel"
    assert spec["columns"] == {"truth": "coded", "prediction": "robot"}


@pytest.mark.parametrize(
    ("roles", "message"),
    [
        (Roles(truth="PRC"), "--truth: no column 'PRC'; there are 'age', .*'prob', 'town'"),
        (Roles("PCR", positive="yes"), "--positive: no class 'yes' in 'PCR'; there are '0', '1'"),
        (Roles("PCR", "PCR"), "--truth and --prediction both name 'PCR'"),
        (Roles(prediction="prob"), "--prediction: 'prob' holds fractions.*--score"),
        (Roles(score="town"), "--score: 'town' does not hold numbers"),
        (Roles("PCR", "town"), "--prediction: 'town' holds .* the classes are"),
    ],
)
def test_a_wrong_name_is_refused(tmp_path, roles, message):
    source = saved(tmp_path, CLINIC | {"town": named(NOISE % 3, list("xyz"))})
    with pytest.raises(reportgen.InputError, match=message):
        propose(source, tmp_path, roles=roles)


def test_the_command_replaces_only_its_own_unfinished_spec(tmp_path):
    command = ("init", "--from", saved(tmp_path, CLINIC))
    first = cli(*command, cwd=tmp_path)
    assert "--truth" in first.stdout and "Which column" not in first.stdout
    draft = (spec := tmp_path / "report.yaml").read_bytes()
    spec.write_bytes(draft + b"# mine\n")
    assert cli(*command, "--truth", "PCR", cwd=tmp_path).returncode == 2
    spec.write_bytes(draft)
    assert cli(*command, "--truth", "PCR", cwd=tmp_path).returncode == 0
    assert yaml.safe_load(spec.read_bytes())["columns"]["truth"] == "PCR"


def test_on_a_terminal_it_asks_until_the_answer_fits(tmp_path):
    keyboard, terminal = pytest.importorskip("pty").openpty()
    os.write(keyboard, b"PRC\nPCR\n")
    command = [*COMMAND, "init", "--from", saved(tmp_path, CLINIC)]
    subprocess.run(command, cwd=tmp_path, stdin=terminal, stdout=terminal, check=True, timeout=300)
    os.close(terminal)
    os.close(keyboard)
    assert yaml.safe_load((tmp_path / "report.yaml").read_bytes())["columns"]["truth"] == "PCR"


@pytest.mark.parametrize(
    "columns", [["p_A+", "p_A-", "p_B+"], ["A+", "A-", "B+"], ["A..1", "A.", "B."]]
)
def test_classes_that_differ_by_a_sign(tmp_path, columns):
    groups = np.array(["A+", "A-", "B+"])
    table = {"obs": groups[Y3], "pred": groups[SAID3]} | dict(zip(columns, P3.T, strict=True))
    result = audited(tmp_path, table)[2]
    assert value(result, "log_loss") == pytest.approx(log_loss(Y3, P3), abs=1e-5)


@pytest.mark.parametrize(("column", "numbers"), [("prob_A-", P), ("prob_A+", OTHER)])
def test_a_score_is_of_the_class_with_its_sign(tmp_path, column, numbers):
    result = audited(tmp_path, {"label": named(Y, ("A+", "A-")), column: numbers})[2]
    assert value(result, "roc_auc") == pytest.approx(roc_auc_score(Y, P))


@pytest.mark.parametrize(
    ("actual", "predicted", "classes"),
    [
        (("1:ok", "2:'not ok'"), ("1:ok", "2:not ok"), ["not ok", "ok"]),
        (("'1:a b'", "'2:c d'"), ("1:a b", "2:c d"), ["c d", "a b"]),
        (("1:no", "2:yes"), ("1:no", "2:yes"), ["yes", "no"]),
        (("1:0", "2:1"), ("1:0", "2:1"), ["1", "0"]),
    ],
)
def test_wekas_classes(tmp_path, actual, predicted, classes):
    table = {"inst#": NOISE % 30, "actual": named(Y, actual), "predicted": named(SAID, predicted)}
    _, spec, result = audited(tmp_path, table | {"prediction": TOP}, positive=classes[0])
    assert (result.classes, "cluster" in spec["columns"]) == (classes, False)
    assert value(result, "recall") == pytest.approx(recall_score(Y, SAID))
    assert value(result, "roc_auc") == pytest.approx(roc_auc_score(Y, P), abs=1e-4)


def test_a_ratio_is_no_numbered_class(tmp_path):
    ratios = ("4:3", "16:9")
    table = {"actual": named(Y, ratios), "predicted": named(SAID, ratios)}
    assert audited(tmp_path, table)[2].classes == ["16:9", "4:3"]
