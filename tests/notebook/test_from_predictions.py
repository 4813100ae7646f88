import json
import pickle
import subprocess
import sys
from html import unescape

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn import metrics

import reportgen
from reportgen import InputError, from_predictions
from reportgen.cli.schema import json_schema

RNG = np.random.default_rng(0)
RISK = RNG.beta(1, 2, 400)
TRUTH = (RNG.random(400) < RISK).astype(int)
ANSWERS = (RISK >= 0.4).astype(int)
REGION = RNG.choice(["north", "south"], 400)
SCORED = {"scores": RISK, "positive_class": 1, "threshold": 0.4}


def shuffled_index(values):
    return pd.Series(values, index=RNG.permutation(len(values)))


@pytest.mark.parametrize(
    "held_in",
    [
        list,
        np.ndarray.tolist,
        np.asarray,
        lambda values: values.reshape(-1, 1),
        shuffled_index,
        lambda values: pd.Series(values).convert_dtypes(),
        lambda values: pd.Series(values, dtype="category"),
        pl.Series,
        pa.array,
    ],
)
def test_every_kind_of_array_is_aligned_by_position(held_in):
    result = from_predictions(held_in(TRUTH), held_in(ANSWERS), held_in(RISK), positive_class=1)
    found = result.flat_metrics()
    assert found["recall"] == pytest.approx(metrics.recall_score(TRUTH, ANSWERS))
    assert found["roc_auc"] == pytest.approx(metrics.roc_auc_score(TRUTH, RISK))
    assert found["recall_low"] < found["recall"] < found["recall_high"]


def test_booleans_are_classes():
    result = from_predictions(TRUTH == 1, list(ANSWERS == 1), positive_class=True)
    assert result.overall.outcomes.tp == (TRUTH & ANSWERS).sum()


@pytest.mark.parametrize("held_in", [np.asarray, np.ndarray.tolist, pd.DataFrame, pl.DataFrame])
def test_predict_proba_follows_the_order_of_classes(held_in):
    classes, chances = np.array(["dog", "cat", "bird"]), RNG.dirichlet([1, 1, 1], 300)
    truth = RNG.choice(classes, 300)
    found = from_predictions(truth, scores=held_in(chances), classes=classes).flat_metrics()
    assert found["accuracy"] == pytest.approx((classes[chances.argmax(axis=1)] == truth).mean())


def test_sets_of_labels_as_an_array_or_as_lists():
    truth, answers = RNG.random((2, 200, 3)) < 0.4
    names = np.array(["a", "b", "c"])
    as_sets = [[set(names[row].tolist()) for row in table] for table in (truth, answers)]
    for arrays in ((truth, answers), as_sets):
        found = from_predictions(*arrays, classes=names, task="multilabel").flat_metrics()
        assert found["macro_f1"] == pytest.approx(metrics.f1_score(truth, answers, average="macro"))


@pytest.mark.parametrize("table", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_features_supply_slices_costs_and_dates(table):
    amount = RNG.integers(1, 100, 400)
    days = np.datetime64("2026-01-20", "ms") + np.arange(400) // 200 * np.timedelta64(30, "D")
    result = from_predictions(
        TRUTH,
        features=table({"region": REGION, "amount": amount, "day": days}),
        columns={"time": "day"},
        period="month",
        slices=["region"],
        costs={"fp": 0, "fn": {"column": "amount"}},
        **SCORED,
    )
    assert result.overall.cost.total == amount[(TRUTH == 1) & (ANSWERS == 0)].sum()
    sizes = result.table("slices").set_index("value").cases.to_dict()
    assert sizes == pd.Series(REGION).value_counts().to_dict()
    assert result.table("periods").cases.tolist() == [200, 200]


TWO = np.c_[1 - RISK, RISK]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "^give the model's answers, as y_pred or scores"),
        ({"y_pred": ANSWERS}, "^positive_class: .* never guessed"),
        ({"y_pred": ANSWERS[1:]}, "^y_pred: has 399 rows, but y_true has 400"),
        ({"y_pred": "pred"}, "^y_pred: give a list"),
        ({"y_pred": TWO}, "^y_pred: has the shape"),
        ({"y_pred": [pd.NA, *ANSWERS[1:]], "positive_class": 1}, "row 1: .*'y_pred'"),
        ({"scores": RISK, "positive_class": 1}, "^scores: .* needs a threshold"),
        (SCORED | {"scores": RISK + 1}, "row 1: .*'scores' is outside 0 to 1"),
        ({"scores": TWO}, "^classes: scores has 2 columns"),
        ({"scores": TWO, "classes": [0, 1, 2]}, "^scores: has 2 columns, but classes has 3"),
        ({"scores": pd.DataFrame(TWO, columns=[1, 0]), "classes": [0, 1]}, "in one order"),
        (SCORED | {"features": {"a": [1]}}, "^features: has 1 rows"),
        (SCORED | {"features": TWO}, "^features: give a dataframe"),
        (SCORED | {"features": {"scores": 1 - RISK}}, "^features: 'scores' is an argument's name"),
        (SCORED | {"slice": ["a"]}, "^slice: unknown key. Did you mean 'slices'"),
    ],
)
def test_a_mistake_is_named_as_the_caller_wrote_it(keys, message):
    with pytest.raises(InputError, match=message):
        from_predictions(TRUTH, **keys)


def with_bar(**rule):
    truth, answers = [1] * 100 + [0] * 100, [1] * 54 + [0] * 146
    return from_predictions(truth, answers, positive_class=1, requirements=[rule], language="zh")


def test_assert_passes_says_what_missed():
    assert with_bar(metric="recall", min=0.5).assert_passes() is None
    with pytest.raises(AssertionError, match=r"^recall 54% is under 75%$"):
        with_bar(metric="recall", min=0.75).assert_passes()
    unproven = with_bar(metric="recall", min=0.5, evidence="interval")
    unproven.assert_passes(fail_on="fail")
    with pytest.raises(AssertionError, match="does not clearly meet"):
        unproven.assert_passes()


def test_it_shows_briefly_and_keeps_its_styles_to_itself():
    result = from_predictions(TRUTH, title='"></iframe><b>', **SCORED)
    assert len(repr(result)) < 500 and str(result) == repr(result)
    html = result._repr_html_()
    assert html.count("<") == 2 and html.startswith("<iframe sandbox")
    assert "What should we do?" in unescape(html) and "Confusion matrix" not in unescape(html)


def test_the_tables_hold_the_results_numbers():
    result = from_predictions(TRUTH, requirements=[{"metric": "mcc", "min": 0.9}], **SCORED)
    counts = result.table("confusion").pivot(index="truth", columns="predicted", values="count")
    assert counts.values.tolist() == metrics.confusion_matrix(TRUTH, ANSWERS).tolist()
    by_class = result.table("classes").set_index("class").sort_index()
    assert by_class.f1.tolist() == pytest.approx(metrics.f1_score(TRUTH, ANSWERS, average=None))
    assert result.table("requirements").status.tolist() == ["fail"]
    assert "class_imbalance" in result.table("checks").check.tolist()
    assert result.table("challengers").empty
    with pytest.raises(InputError, match="Did you mean 'metrics'"):
        result.table("metric")


def test_its_spec_runs_on_the_saved_arrays(tmp_path):
    keys = {"features": {"region": REGION}, "slices": ["region"], "costs": {"fp": 1, "fn": 4}}
    result = from_predictions(TRUTH, **keys, **SCORED)
    (tmp_path / "audit.yaml").write_text(result.spec_yaml("saved.csv"), encoding="utf-8")
    pd.DataFrame({"y_true": TRUTH, "scores": RISK, "region": REGION}).to_csv(tmp_path / "saved.csv")
    again = reportgen.audit(tmp_path / "audit.yaml")
    assert again.flat_metrics() == pytest.approx(result.flat_metrics())
    assert again.slices.keys() == {"region"}


def test_it_needs_no_dataframe_library(tmp_path):
    script = """
import sys
sys.modules.update(pandas=None, polars=None, pyarrow=None)
import reportgen
result = reportgen.from_predictions(["a", "a", "b"], ["a", "b", "b"], positive_class="a")
print(result.flat_metrics()["recall"])
again = reportgen.audit(result.write_spec(sys.argv[1]))
assert again.overall == result.overall
try:
    result.table("metrics")
except reportgen.SetupError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True)
    assert done.stdout.splitlines() == [
        "0.5",
        "A table needs pandas or Polars. Run: pip install pandas",
    ]


def test_a_failed_assertion_leaves_out_a_noun_of_another_language():
    result = from_predictions(
        [1, 1, 0, 0, 0, 0],
        [1, 0, 0, 0, 0, 1],
        features={"shop": list("abcabc")},
        columns={"cluster": "shop"},
        positive_class=1,
        language="zh",
        wording={"case": "交易", "unit": "笔"},
    )
    with pytest.raises(AssertionError, match="The cases come from only 3"):
        result.assert_passes("warn")


def test_a_result_is_of_the_public_class_and_survives_pickling():
    ids = {"features": {"id": np.arange(400)}, "columns": {"id": "id"}}
    result = from_predictions(TRUTH, **SCORED, **ids, review={"sample": 4})
    copy = pickle.loads(pickle.dumps(result))
    assert type(result) is type(copy) is reportgen.Result
    assert copy == result
    assert len(copy._review_rows) == 4
    assert repr(copy).startswith("<Result ")


def test_the_public_class_has_the_published_schema():
    published = json.loads(json_schema("result"))
    del published["$schema"]
    assert reportgen.Result.model_json_schema(mode="serialization") == published
