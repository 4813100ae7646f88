import numpy as np
import pytest
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

from tests.metrics.samples import BINARY, assert_sound, close, labelled, values
from tests.support import counted, some


def of_matrix(t, p, w):
    expected = {
        "accuracy": metrics.accuracy_score(t, p, sample_weight=w),
        "balanced_accuracy": metrics.balanced_accuracy_score(t, p, sample_weight=w),
        "mcc": metrics.matthews_corrcoef(t, p, sample_weight=w),
        "kappa": metrics.cohen_kappa_score(t, p, sample_weight=w),
    }
    for average in ("macro", "micro", "weighted"):
        labels = None if average == "micro" else np.unique(t)
        three = metrics.precision_recall_fscore_support(
            t, p, labels=labels, average=average, sample_weight=w, zero_division=0
        )
        expected |= {
            f"{average}_{n}": three[i] for i, n in enumerate(("precision", "recall", "f1"))
        }
    return expected


def of_class(t, p, w):
    (npv, precision), (specificity, recall), (_, f1), _ = metrics.precision_recall_fscore_support(
        t, p, sample_weight=w
    )
    return {
        "precision": precision,
        "recall": recall,
        "specificity": specificity,
        "npv": npv,
        "fpr": 1 - specificity,
        "fnr": 1 - recall,
        "f1": f1,
        "fbeta": metrics.fbeta_score(t, p, beta=2, sample_weight=w),
        "flag_rate": np.average(p, weights=w),
    }


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("classes", [2, 3, 6])
def test_label_metrics_agree_with_scikit_learn(audit, classes, weighted, seed):
    data = labelled(seed, classes, weighted=weighted)
    t, p, w = data["t"], data["p"], data.get("w")
    result = audit(data, beta=2, **BINARY)
    assert values(result.overall) == close(of_matrix(t, p, w) | of_class(t == 1, p == 1, w))
    for name, found in some(result.overall.per_class.items()):
        assert values(found) == close(of_class(t == int(name), p == int(name), w))
    assert_sound(result)


@pytest.mark.filterwarnings("ignore:y_pred contains classes")
def test_averages_skip_absent_classes_and_give_a_never_predicted_one_precision_zero(audit):
    t, p = list("aaabbbcc"), list("aabbbdax")
    result = audit({"t": t, "p": p}, classes=list("abcd"))
    assert values(result.overall) == close(of_matrix(t, p, None))
    assert result.overall.never_predicted == ["c"]
    assert result.overall.per_class["c"].metrics["precision"].undefined == "nothing_flagged"
    assert_sound(result)


def test_with_two_classes_a_stray_answer_is_the_wrong_class(audit):
    result = audit({"t": [1, 1, 0, 0, 0], "p": [1, "?", 0, 0, "?"]}, **BINARY)
    assert dict(result.overall.outcomes) == {"tp": 1, "fp": 1, "fn": 1, "tn": 2}


@pytest.mark.parametrize("classes", [2, 4])
def test_row_order_and_counts_change_no_digit(audit, classes):
    data = labelled(5, classes)
    counts = np.random.default_rng(0).integers(1, 4, 120)
    order = np.random.default_rng(1).permutation(counts.sum())
    repeated = {name: np.repeat(column, counts)[order] for name, column in data.items()}
    keys = {"classes": list(map(str, range(classes))), **BINARY}
    overall = audit(repeated, **keys).overall
    assert audit(data | {"n": counts}, **keys).overall == overall
    assert values(audit(data | {"w": counts}, **keys).overall) == close(values(overall))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_class_names_and_the_scale_of_weights_change_nothing(audit, classes, scale):
    data, names = labelled(6, classes, weighted=True), np.array(list("zbya"))
    other = {"t": names[data["t"]], "p": names[data["p"]], "w": data["w"] * scale}
    first, second = audit(data, **BINARY).overall, audit(other, positive_class="b").overall
    for name, found in some(first.metrics.items()):
        assert dict(second.metrics[name]) == pytest.approx(dict(found), abs=1e-7), name


def test_proportions_have_wilsons_interval_at_the_specs_confidence(audit):
    found = audit(counted(28, 11, 72, 889), confidence=0.9, **BINARY).overall.metrics
    for name, hits, trials in (("recall", 28, 100), ("precision", 28, 39), ("accuracy", 917, 1000)):
        assert (found[name].low, found[name].high) == close(
            proportion_confint(hits, trials, 0.1, "wilson")
        )


@pytest.mark.parametrize(
    ("four", "undefined"),
    [
        ((0, 0, 5, 95), {"precision", "mcc"}),
        ((5, 95, 0, 0), {"npv", "mcc"}),
        ((0, 3, 0, 97), {"recall", "fnr", "mcc", "value_recall"}),
        (
            (0, 0, 0, 9),
            {"precision", "recall", "fnr", "f1", "fbeta", "mcc", "kappa", "value_recall"},
        ),
        ((1, 0, 0, 0), {"specificity", "fpr", "npv", "mcc", "kappa"}),
        ((50, 0, 0, 50), set()),
        ((0, 50, 50, 0), set()),
        ((4 * 10**9, 10**9, 10**9, 9 * 10**11), set()),
        ((1, 0, 0, 10**12), set()),
    ],
)
def test_zero_over_zero_is_undefined_and_nothing_else_is(audit, four, undefined):
    result = audit(
        counted(*four),
        classes=["0", "1"],
        costs={"fp": 1, "fn": 5},
        production_prevalence=0.01,
        **BINARY,
    )
    assert {name for name, value in values(result.overall).items() if value is None} == undefined
    assert_sound(result)


def test_light_errors_do_not_hide_that_heavy_ones_are_possible(audit):
    data = counted(47, 0, 3, 50) | {"w": [1, 100, 1, 100]}
    # Fifty heavy cases without an error allow an error rate of 7% among them.
    assert audit(data, **BINARY).overall.metrics["accuracy"].low < 0.95


def test_a_few_cases_among_a_billion_keep_their_digits(audit):
    tp, fp, fn, tn = 3, 1, 2, 10**9 + 7
    found = values(audit(counted(tp, fp, fn, tn), **BINARY).overall)
    agreement = tp * tn - fp * fn
    mcc = agreement / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5
    kappa = 2 * agreement / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))
    assert (found["mcc"], found["kappa"]) == pytest.approx((mcc, kappa), abs=1e-7)


@pytest.mark.parametrize("count", [1, 10**10])
@pytest.mark.parametrize("answers", ["abc", "bca", "aaa", "abb"])
def test_extreme_matrices_have_sound_intervals(audit, answers, count):
    data = {"t": list("abc"), "p": list(answers), "n": [count] * 3}
    assert_sound(audit(data, costs={"matrix": {"a": {"b": 4}}, "default": 1}))
