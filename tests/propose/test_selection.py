"""Which rows `init --from` audits: splits, repeats, several models, and what only looks so."""

import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.metrics import accuracy_score

from reportgen.propose.proposal import propose
from tests.propose.test_roles import audited, value
from tests.propose.test_shapes import NOISE, OTHER, ROWS, SAID, P, Y, named, saved

ACCURACY = pytest.approx(accuracy_score(Y, SAID))
ROW = np.arange(ROWS)
TEST = {"label": Y, "pred": SAID, "score": P}
LEARNT = {"label": Y[NOISE], "pred": Y[NOISE], "score": 0.05 + 0.9 * Y[NOISE]}
WORSE = {"pred": np.where(ROW % 4, SAID, 1 - SAID), "score": np.where(ROW % 4, P, OTHER)}


def stacked(*tables):
    return pd.concat(map(pd.DataFrame, tables))


@pytest.mark.parametrize(
    ("column", "train", "test"),
    [
        ("split", "train", "test"),
        ("Partition", "1_Training", "2_Testing"),
        ("x", "TRAIN", "valid"),
        ("is_train", True, False),
        ("holdout", 0, 1),
        ("数据集", "训练集", "测试集"),
    ],
)
def test_only_the_test_rows_are_audited(tmp_path, column, train, test):
    table = stacked(LEARNT | {column: train}, TEST | {column: test})
    proposal, spec, result = audited(tmp_path, table)
    assert (result.overall.cases, value(result, "accuracy")) == (ROWS, ACCURACY)
    assert list(spec["data"]) == ["test", "train"]
    assert f"accuracy {100 * accuracy_score(Y, SAID):.3g}%" in proposal.remarks[0]


def test_the_other_parts_get_their_roles_and_no_false_leak(tmp_path):
    table = stacked(
        {"label": Y[NOISE], "set": "train", "id": ROW},
        TEST | WORSE | {"set": "val", "id": ROW},
        TEST | {"set": "test", "id": ROW},
    )
    _, spec, result = audited(tmp_path, table)
    assert value(result, "accuracy") == ACCURACY
    assert spec["data"]["validation"]["where"] == {"set": ["val"]}
    assert spec["data"]["train"]["columns"] == {"id": None}
    assert "on_missing" not in spec["data"]["test"]


@pytest.mark.parametrize(
    ("column", "values", "is_remarked"),
    [
        ("split", ("level", "ranch"), True),
        ("test", (0, 1), True),
        ("model", ("Golf", "Ranger", "Civic"), True),
        ("model", ("gpt-4", "llama"), True),
        ("travel", ("train", "bus", "car"), False),
        ("server", ("dev", "test", "prod"), False),
        ("venue", ("train station", "test track", "home"), False),
        ("split", ("train",), True),
        ("train", (0, 1), True),
        ("repeat", (0, 1), False),
        ("store_id", (1, 2, 3), False),
    ],
)
def test_a_feature_that_looks_alike_drops_no_row(tmp_path, column, values, is_remarked):
    table = TEST | {
        column: named(np.random.default_rng(3).integers(len(values), size=ROWS), values)
    }
    proposal, spec, result = audited(tmp_path, table)
    assert (result.overall.cases, "cluster" in spec["columns"]) == (ROWS, False)
    assert any("all count" in remark for remark in proposal.remarks) == is_remarked


TRUE, DECIDED, WORSE_DECIDED = named(Y), named(SAID), named(WORSE["pred"])


def fold(repeat):
    return np.roll(NOISE, repeat) % 5 + 1


def caret(repeat, **own):
    resample = [f"Fold{n}.Rep{repeat}" for n in fold(repeat)]
    table = {"pred": DECIDED, "obs": TRUE, "No": OTHER, "Yes": P, "rowIndex": ROW + 1}
    return table | {"alpha": 0.1, "lambda": 0.00123456789012, "Resample": resample} | own


def tidymodels(repeat, **own):
    table = {"id": f"Repeat{repeat}", "id2": [f"Fold{n}" for n in fold(repeat)], ".row": ROW + 1}
    table |= {".pred_class": DECIDED, ".pred_No": OTHER, ".pred_Yes": P, "class": TRUE}
    return table | {".config": "Preprocessor1_Model1"} | own


def mlr(repeat, **own):
    table = {"row_ids": ROW + 1, "truth": Y, "response": SAID, "prob.0": OTHER, "prob.1": P}
    return table | {"iteration": fold(repeat) + 5 * repeat} | own


def openml(repeat):
    table = {"repeat": repeat, "fold": fold(repeat), "row_id": ROW, "sample": 0}
    return table | {"confidence.0": OTHER, "confidence.1": P, "prediction": SAID, "correct": Y}


def without(table, column):
    return {name: values for name, values in table.items() if name != column}


REPEATS = (1, 2, 3)
REPEATED = {
    "caret": [caret(n) for n in REPEATS],
    "caret-tuned": [
        caret(n, **own)
        for own in ({}, {"alpha": 1, "pred": WORSE_DECIDED}, {"lambda": 0.5, "pred": WORSE_DECIDED})
        for n in REPEATS
    ],
    "caret-no-index": [without(caret(n), "rowIndex") for n in REPEATS],
    "tidymodels": [
        tidymodels(n, **own)
        for own in ({}, {".config": "Preprocessor1_Model2", ".pred_class": WORSE_DECIDED})
        for n in REPEATS
    ],
    "tidymodels-race": [
        *(tidymodels(n) for n in REPEATS),
        pd.DataFrame(tidymodels(1, **{".config": "Model2", ".pred_class": TRUE}))[:120],
    ],
    "mlr3": [mlr(n) for n in REPEATS],
    "mlr-sets": [
        mlr(n, **own) for own in ({"set": "train", "response": Y}, {"set": "test"}) for n in REPEATS
    ],
    "openml": [openml(n) for n in REPEATS],
    "seeds": [TEST | {"seed": n} for n in REPEATS],
}


@pytest.mark.parametrize("name", REPEATED)
def test_repeats_do_not_narrow_the_intervals(tmp_path, name):
    _, spec, result = audited(tmp_path, stacked(*REPEATED[name]))
    accuracy = result.overall.metrics["accuracy"]
    assert (accuracy.value, list(spec["data"])) == (ACCURACY, ["test"])
    binomial = 2 * 1.96 * np.sqrt(accuracy.value * (1 - accuracy.value) / ROWS)
    assert accuracy.high - accuracy.low == pytest.approx(binomial, rel=0.25)


@pytest.mark.parametrize(
    "tables",
    [
        [TEST | {"model": "a"}, TEST | WORSE | {"model": "b"}],
        [TEST | {"name": "gpt-4", "id": ROW}, TEST | WORSE | {"name": "llama", "id": ROW}],
        [TEST | {"pred": 0, "learner_id": "featureless"}, TEST | {"learner_id": "classif.rpart"}],
        [TEST | {"model": "xgboost"}, pd.DataFrame(LEARNT | {"model": "rf"})[:99]],
        [pd.DataFrame(LEARNT | {"model_version": "v9"})[:99], TEST | {"model_version": "v10"}],
    ],
)
def test_several_models_are_never_pooled(tmp_path, tables):
    proposal, _, result = audited(tmp_path, stacked(*tables))
    assert (result.overall.cases, value(result, "accuracy")) == (ROWS, ACCURACY)
    assert "challengers" in proposal.spec


def test_copies_under_a_name_that_does_not_tell_are_pointed_out(tmp_path):
    proposal, _, _ = audited(tmp_path, stacked(TEST | {"arm": "a"}, TEST | WORSE | {"arm": "b"}))
    assert "the rows of 'arm' ('a', 'b') all count" in proposal.remarks[-1]


def test_one_model_is_kept_while_the_truth_is_open(tmp_path):
    table = stacked(*({"PCR": Y, "score": P, "model": name} for name in "ab"))
    spec = yaml.safe_load(propose(saved(tmp_path, table), tmp_path).spec)
    assert spec["data"]["test"]["where"] == {"model": ["a"]}
    assert "prediction" not in spec["columns"]


def test_an_id_that_is_a_cluster_keeps_every_row(tmp_path):
    table = TEST | {"patient_id": ROW // 3, "visit": ROW % 3}
    _, spec, result = audited(tmp_path, table)
    assert (spec["columns"]["cluster"], result.overall.cases) == ("patient_id", ROWS)


def test_repeats_that_nothing_explains_are_left_to_the_check_of_ids(tmp_path):
    _, spec, _ = audited(tmp_path, stacked(*[TEST | {"id": ROW}] * 2))
    assert (spec["columns"]["id"], "cluster" in spec["columns"]) == ("id", False)


@pytest.mark.parametrize("odd", ["", "5"])
def test_an_id_with_a_few_faults_is_no_cluster(tmp_path, odd):
    _, spec, _ = audited(tmp_path, TEST | {"id": [*map(str, ROW[:-9]), *[odd] * 9]})
    assert (spec["columns"]["id"], "cluster" in spec["columns"]) == ("id", False)


def test_test_rows_without_a_truth_give_way_to_the_validation_rows(tmp_path):
    table = stacked(TEST | {"split": "test", "label": None}, TEST | {"split": "valid"})
    _, spec, result = audited(tmp_path, table)
    assert (spec["data"]["test"]["where"], result.overall.cases) == ({"split": ["valid"]}, ROWS)


def test_sets_of_labels_are_split_too(tmp_path):
    sets = ["a", "b", "c", "a;b", "b;c"] * 6
    table = stacked(
        {"tags": sets, "predicted": sets, "split": "train"},
        {"tags": sets, "predicted": [*sets[:-1], "a"], "split": "test"},
    )
    assert audited(tmp_path, table)[2].overall.cases == len(sets)
