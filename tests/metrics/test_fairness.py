"""The fairness metrics against Fairlearn, Aequitas, statsmodels and published intervals."""

import numpy as np
import pytest
from fairlearn import metrics as fairlearn
from scipy.stats import fisher_exact
from sklearn.metrics import precision_score
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from reportgen.stats.two_groups import Rate, gap_interval, p_below_line, ratio_interval
from tests.metrics.samples import assert_sound, close
from tests.support import some

# tp, fp, fn and tn.
THREE = {"a": (120, 45, 60, 775), "b": (90, 130, 25, 355), "c": (14, 9, 21, 156)}


def by_group(groups, column="g"):
    """Each group's tp, fp, fn and tn as the columns t, p and n."""
    return {
        column: [name for name in groups for _ in range(4)],
        "t": [1, 0, 1, 0] * len(groups),
        "p": [1, 1, 0, 0] * len(groups),
        "n": [count for counts in groups.values() for count in counts],
    }


def rate(hits, trials):
    return Rate(hits / trials, *proportion_confint(hits, trials, method="wilson"), 0.95)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("favourable", [0, 1])
def test_crossed_and_banded_groups_agree_with_fairlearn(audit, favourable, weighted):
    rng = np.random.default_rng(favourable)
    sex, age = rng.choice(["f", "m"], 2000), rng.integers(18, 90, 2000)
    truth = (rng.random(2000) < 0.3).astype(int)
    said = (rng.random(2000) < 0.1 + 0.6 * truth + 0.15 * (sex == "f")).astype(int)
    weight = rng.lognormal(0, 0.5, 2000) if weighted else np.ones(2000)
    result = audit(
        {"sex": sex, "age": age, "t": truth, "p": said, "w": weight},
        positive_class=1,
        fairness={"favourable": favourable, "groups": [["sex", {"column": "age", "edges": 62}]]},
    )
    names = [f"{s}+{'62..' if a >= 62 else '..62'}" for s, a in zip(sex, age, strict=True)]
    rates = {
        "selection_rate": lambda t, p, **w: fairlearn.selection_rate(
            t, p, pos_label=favourable, **w
        ),
        "recall": fairlearn.true_positive_rate,
        "fpr": fairlearn.false_positive_rate,
        "precision": precision_score,
    }
    frame = fairlearn.MetricFrame(
        metrics=rates,
        y_true=truth,
        y_pred=said,
        sensitive_features=names,
        sample_params={name: {"sample_weight": weight} for name in rates},
    )
    expected, treatment = frame.by_group, result.fairness["sex+age"]
    assert treatment.reference == expected["selection_rate"].idxmax()
    assert set(treatment.groups) == set(names)
    for name, group in some(treatment.groups.items()):
        assert group.metrics["selection_rate"].value == close(expected["selection_rate"][name])
        for error in ("recall", "fpr", "precision"):
            gap = expected[error][name] - expected[error][treatment.reference]
            assert group.metrics[f"{error}_gap"].value == pytest.approx(gap, abs=1e-12)
    lowest = min(group.metrics["impact_ratio"].value for group in treatment.groups.values())
    assert lowest == close(frame.ratio()["selection_rate"])
    assert_sound(result)


def test_a_named_reference_agrees_with_aequitas(audit):
    # From one run of Aequitas 1.1.0, `get_disparity_predefined_groups`, on the rows of THREE:
    # pprev, pprev_disparity, tpr, fpr and precision.
    aequitas = {
        "a": (0.165000000000, 1.000000000000, 0.666666666667, 0.054878048780, 0.727272727273),
        "b": (0.366666666667, 2.222222222222, 0.782608695652, 0.268041237113, 0.409090909091),
        "c": (0.115000000000, 0.696969696970, 0.400000000000, 0.054545454545, 0.608695652174),
    }
    fairness = {"favourable": 1, "groups": [{"column": "g", "reference": "A"}]}
    groups = audit(by_group(THREE), positive_class=1, fairness=fairness).fairness["g"].groups
    names = ("selection_rate", "impact_ratio", "recall_gap", "fpr_gap", "precision_gap")
    for group, figures in aequitas.items():
        expected = [*figures[:2], *np.subtract(figures[2:], aequitas["a"][2:])]
        assert [groups[group].metrics[name].value for name in names] == pytest.approx(expected)


@pytest.mark.parametrize(
    "counts", [(56, 70, 48, 80), (9, 10, 3, 10), (0, 10, 0, 20), (10, 10, 0, 20)]
)
def test_a_gap_has_newcombes_interval(counts):
    expected = confint_proportions_2indep(*counts, method="newcomb", compare="diff")
    assert gap_interval(rate(*counts[:2]), rate(*counts[2:]))[:2] == pytest.approx(expected)


@pytest.mark.parametrize("counts", [(600, 1000, 840, 1000), (36, 80, 60, 90), (150, 900, 20, 200)])
def test_a_ratios_interval_is_close_to_the_score_interval(counts):
    expected = confint_proportions_2indep(
        *counts, method="score", compare="ratio", correction=False
    )
    ours = ratio_interval(rate(*counts[:2]), rate(*counts[2:]))
    assert ours[:2] == pytest.approx(expected, rel=0.015)


def test_a_group_that_is_never_favoured_has_a_ratio_of_0_and_a_range():
    low, high, _ = ratio_interval(rate(0, 40), rate(50, 100))
    # Wilson's upper end for 0 of 40 is 0.088, and the reference's rate is about a half.
    assert low == 0 and 0.17 < high < 0.19


def test_one_miss_in_three_is_no_clearer_than_fishers_test_allows():
    exact = fisher_exact([[2, 1], [990, 10]], alternative="less").pvalue
    assert p_below_line(rate(2, 3), rate(990, 1000), 1.0, 0.0) >= 2 * exact - 1e-12


def test_copies_of_a_customer_do_not_narrow_the_ratio(audit):
    rng = np.random.default_rng(0)
    table = {"g": np.arange(400) % 2, "t": rng.integers(0, 2, 400), "p": rng.integers(0, 2, 400)}
    keys = {
        "positive_class": 1,
        "fairness": {"favourable": 0, "groups": {"column": "g", "reference": 0}},
    }

    def width(table, **more):
        ratio = audit(table, **keys, **more).fairness["g"].groups["1"].metrics["impact_ratio"]
        return ratio.high - ratio.low

    copies = table | {"n": np.full(400, 10), "who": np.arange(400)}
    assert width(copies) < width(table) / 3
    assert width(copies, columns={"cluster": "who"}) == pytest.approx(width(table), rel=0.25)


def test_three_classes_are_judged_on_the_favourable_one(audit):
    table = {
        "g": list("aaaabbbb"),
        "t": ["yes", "yes", "no", "refer"] * 2,
        "p": ["yes", "refer", "yes", "refer"] * 2,
        "n": [60, 20, 10, 10, 30, 50, 5, 15],
    }
    result = audit(table, fairness={"favourable": "yes", "groups": ["g"]})
    metrics = result.fairness["g"].groups["b"].metrics
    assert metrics["impact_ratio"].value == close(35 / 70)
    assert metrics["recall_gap"].value == close(30 / 80 - 60 / 80)
    assert metrics["fpr_gap"].value == close(5 / 20 - 10 / 20)


def test_an_answer_that_is_no_class_favours_nobody(audit):
    table = {
        "g": list("aaabb"),
        "t": [1, 0, 1, 1, 0],
        "p": [1, 0, "?", 1, 0],
        "n": [20, 50, 30, 50, 50],
    }
    result = audit(
        table, positive_class=1, classes=[0, 1], fairness={"favourable": 0, "groups": "g"}
    )
    assert result.fairness["g"].groups["a"].metrics["selection_rate"].value == 0.5
