import numpy as np
import pytest
from scipy.special import expit, logit, softmax
from sklearn import metrics
from sklearn.dummy import DummyClassifier

from tests.metrics.samples import BINARY, assert_sound, close, scored, values
from tests.support import some


def ece(truth, risk, weight):
    weight = np.ones(len(truth)) if weight is None else weight
    bins = np.digitize(risk, np.arange(1, 10) / 10)
    return np.abs(np.bincount(bins, weight * (truth - risk))).sum() / weight.sum()


def against_rest(t, s, w):
    return {
        "roc_auc": metrics.roc_auc_score(t, s, sample_weight=w),
        "average_precision": metrics.average_precision_score(t, s, sample_weight=w),
        "ece": ece(t, s, w),
    }


def losses(t, s, w):
    return {
        "log_loss": metrics.log_loss(t, s, sample_weight=w),
        "brier": metrics.brier_score_loss(t, s, sample_weight=w),
    }


def assert_has(evaluation, expected):
    assert {name: values(evaluation)[name] for name in expected} == close(expected)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("rows", "digits"), [(60, 1), (300, 12), (3_000, 2), (3_000, 12)])
def test_scores_agree_with_scikit_learn_as_a_whole_and_by_slice(audit, rows, digits, weighted):
    data = scored(rows, rows, 0.2, digits, weighted) | {"g": np.arange(rows) % 2}
    result = audit(data, threshold=0.5, slices=["g"], **BINARY)
    for evaluation, kept in (
        (result.overall, slice(None)),
        (result.slices["g"]["1"], slice(1, None, 2)),
    ):
        columns = data["t"][kept], data["s"][kept], data["w"][kept] if weighted else None
        assert_has(evaluation, against_rest(*columns) | losses(*columns))
    assert_sound(result)


@pytest.mark.parametrize("rows", [200, 2_500])
def test_logits_are_judged_as_their_probabilities_and_ranks_only_by_order(audit, rows):
    data = scored(3, rows, digits=12, weighted=True)
    data["s"] = logit(data["s"]).round(1)
    columns = data["t"], expit(data["s"]), data["w"]
    expected = against_rest(*columns)
    assert_has(
        audit(data, score_kind="logit", threshold=0, **BINARY).overall, expected | losses(*columns)
    )
    ranked = audit(data, score_kind="rank", threshold=0, **BINARY).overall
    assert_has(ranked, {name: expected[name] for name in ("roc_auc", "average_precision")})
    assert not {"log_loss", "brier", "ece"} & ranked.metrics.keys()


@pytest.mark.parametrize(("rows", "weighted"), [(90, False), (90, True), (2_000, True)])
def test_several_probabilities_agree_with_scikit_learn(audit, rows, weighted):
    rng = np.random.default_rng(rows)
    t, w = rng.integers(0, 4, rows), rng.lognormal(0, 1, rows) if weighted else None
    risks = softmax(rng.integers(0, 3, (rows, 4)) + 1.0 * np.eye(4)[t], axis=1)
    data = {"t": t} | {f"p{c}": risks[:, c] for c in range(4)} | ({"w": w} if weighted else {})
    result = audit(data, columns={"probabilities": {str(c): f"p{c}" for c in (2, 0, 3, 1)}})
    each = [against_rest(t == c, risks[:, c], w) for c in range(4)]
    macro = {name: np.mean([one[name] for one in each]) for name in each[0]}
    assert_has(result.overall, macro | losses(t, risks, w))
    for c in range(4):
        assert_has(result.overall.per_class[str(c)], each[c])
    assert_sound(result)


def test_a_count_of_two_is_two_rows(audit):
    data, keys = scored(4), {"threshold": 0.5, **BINARY}
    twice = audit({name: np.tile(column, 2)[::-1] for name, column in data.items()}, **keys)
    for name, found in some(audit(data | {"n": [2] * 200}, **keys).overall.metrics.items()):
        assert dict(found) == close(dict(twice.overall.metrics[name])), name


@pytest.mark.parametrize(
    ("data", "auc"),
    [
        ({"t": [1, 1, 0, 0, 0], "s": [0.5] * 5}, 0.5),
        ({"t": [1, 1, 0, 0], "s": [1, 1, 0, 0]}, 1),
        ({"t": [1, 1, 0, 0], "s": [0, 0, 1, 1]}, 0),
        ({"t": [1, 0, 0], "s": [0.5, 0.7, 0.1]}, 0.5),
        ({"t": [0, 0], "s": [0, 0]}, None),
        ({"t": [1, 1], "s": [0.2, 1]}, None),
        ({"t": [1, 1, 0, 0], "s": [0.9, 0.3, 0.4, 0.1], "w": [1e-15] * 4}, 0.75),
        ({"t": [1, 1, 0, 0], "s": [0.9, 0.3, 0.4, 0.1], "w": [1e9, 1e-3, 1e-3, 1e9]}, 1),
        ({"t": [1, 1, 0, 0], "s": [0.9, 0.3, 0.4, 0.1], "n": [10**10] * 4}, 0.75),
        ({"t": [1, 0], "s": [1, 0], "n": [10**10] * 2}, 1),
    ],
)
def test_degenerate_scores_give_sound_results(audit, data, auc):
    result = audit(
        data | {"amount": [7] * len(data["t"]), "other": data["s"][::-1]},
        others={"previous": data | {"amount": [9] * len(data["t"])}},
        classes=["0", "1"],
        threshold=0.5,
        costs={"fp": 1, "fn": {"column": "amount"}},
        production_prevalence=0.01,
        challengers={"other": {"score": "other", "threshold": 0.5}},
        **BINARY,
    )
    assert values(result.overall)["roc_auc"] == close(auc)
    assert_sound(result)


@pytest.mark.parametrize("weights", [[1, 1e-40, 1e-18, 1], [1, 1e-40, 1, 1e18]])
def test_weights_too_small_to_square_do_no_harm(audit, weights):
    data = {"t": [1, 1, 0, 0], "s": [0.9, 0.3, 0.4, 0.1], "w": weights, "a": [5] * 4}
    result = audit(data, threshold=0.5, costs={"fp": 1, "fn": {"column": "a"}}, **BINARY)
    assert_has(result.overall, {"roc_auc": 1, "ece": 0.1, "value_recall": 1})


def test_auc_has_no_interval_with_one_case_in_a_class(audit):
    result = audit({"t": [1, 0, 0], "s": [0.5, 0.7, 0.1]}, threshold=0.5, **BINARY)
    found = result.overall.metrics["roc_auc"]
    assert (found.low, found.high, found.undefined) == (None, None, "too_few_cases")


@pytest.mark.parametrize("weighted", [False, True])
def test_the_baseline_is_scikit_learns_dummy_that_knows_the_class_mix(audit, weighted):
    data = scored(3, weighted=weighted)
    t, w = data["t"], data.get("w")
    dummy = DummyClassifier(strategy="prior").fit(t, t, sample_weight=w)
    odds = dummy.predict_proba(t)[:, 1]
    expected = against_rest(t, odds, w) | losses(t, odds, w)
    expected["accuracy"] = dummy.score(t, t, sample_weight=w)
    found = audit(data, threshold=0.5, **BINARY).majority_baseline
    assert {name: found[name] for name in expected} == close(expected)


def test_the_baseline_of_several_classes(audit):
    t = np.repeat([0, 1, 2], [50, 30, 20])
    data = {"t": t} | dict(zip("abc", softmax(np.eye(3)[t], axis=1).T, strict=True))
    result = audit(data, columns={"probabilities": {0: "a", 1: "b", 2: "c"}})
    expected = losses(t, DummyClassifier().fit(t, t).predict_proba(t), None)
    assert {name: result.majority_baseline[name] for name in expected} == close(expected)


def test_between_equal_classes_the_baseline_flags_nothing(audit):
    result = audit({"t": [0, 1, 0, 1], "p": [0, 1, 1, 1]}, positive_class="0")
    assert (result.majority_class, result.majority_baseline["recall"]) == ("1", 0)
