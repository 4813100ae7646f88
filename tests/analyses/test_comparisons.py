import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from tests.metrics.samples import BINARY, assert_sound, close, labelled, scored
from tests.support import counted

CHALLENGER = {"challengers": {"new": {"prediction": "q"}}, **BINARY}


@pytest.mark.parametrize("classes", [2, 4])
def test_accuracy_is_compared_by_mcnemars_exact_test(audit, classes):
    data = labelled(1, classes)
    data["q"] = np.where(np.arange(120) % 3, data["p"], np.where(np.arange(120) % 9, data["t"], 0))
    result = audit(data, **CHALLENGER)
    ours, theirs = data["p"] == data["t"], data["q"] == data["t"]
    table = [[0, (ours & ~theirs).sum()], [(theirs & ~ours).sum(), 0]]
    found = result.challengers["new"].differences["accuracy"]
    assert found.value == close(theirs.mean() - ours.mean())
    assert found.p_value == close(mcnemar(table, exact=True).pvalue)
    assert_sound(result)


@pytest.mark.parametrize(("rows", "digits"), [(80, 1), (1_600, 9)])
def test_paired_delong_agrees_with_comparing_every_pair(audit, rows, digits):
    data = scored(2, rows, digits=digits)
    data["r"] = (0.7 * data["s"] + 0.3 * np.random.default_rng(0).random(rows)).round(digits)
    challenger = {"new": {"score": "r", "threshold": 0.5}}
    result = audit(data, threshold=0.5, challengers=challenger, **BINARY)
    wins = [
        (1 + np.sign(s[data["t"] == 1, None] - s[data["t"] == 0])) / 2
        for s in (data["s"], data["r"])
    ]
    gap = wins[1] - wins[0]
    error = sum(gap.mean(axis).var(ddof=1) / gap.shape[1 - axis] for axis in (0, 1)) ** 0.5
    found = result.challengers["new"].differences["roc_auc"]
    assert found.value == close(gap.mean())
    assert (found.low, found.high) == close(stats.norm.interval(0.95, gap.mean(), error))
    assert found.p_value == pytest.approx(2 * stats.norm.sf(abs(gap.mean()) / error), rel=1e-7)
    assert_sound(result)


def test_a_paired_cost_has_the_error_of_its_row_wise_differences(audit):
    rng, data = np.random.default_rng(3), labelled(3, rows=4_000)
    data |= {
        "q": np.where(rng.random(4_000) < 0.3, data["t"], data["p"]),
        "a": rng.integers(1, 9, 4_000),
    }
    found = audit(data, costs={"fp": 2, "fn": {"column": "a"}}, **CHALLENGER).challengers["new"]
    ours, theirs = ((data[k] != data["t"]) * np.where(data["t"], data["a"], 2) for k in "pq")
    change = found.differences["cost_per_case"]
    assert change.value == close((theirs - ours).mean())
    assert change.high - change.value == pytest.approx(1.96 * stats.sem(theirs - ours), rel=0.05)
    assert found.verdict == "better"


def test_a_saving_from_one_large_amount_is_skewed_and_unproven(audit):
    data = {"t": [1, 1, 0], "p": [0, 1, 0], "q": [1, 1, 0], "n": [1, 20, 200], "a": [900, 10, 0]}
    found = audit(data, costs={"fp": 1, "fn": {"column": "a"}}, **CHALLENGER).challengers["new"]
    # One event has an exact Poisson upper limit of 5.57 events.
    assert found.differences["cost_per_case"].low == pytest.approx(-5.57 * 900 / 221, rel=0.01)
    assert found.verdict == "unproven"


def test_an_unproven_challenger_says_how_many_cases_would_settle_it(audit):
    data = {"t": [1, 1, 1, 0], "p": [1, 0, 1, 0], "q": [0, 1, 1, 0], "n": [45, 55, 400, 500]}
    found = audit(data, metrics=["accuracy"], **CHALLENGER).challengers["new"]
    # For 80% power: (2.58 + 0.84)² × 0.1 / 0.01² cases in all, as three tests share 3%.
    assert (found.verdict, found.more_cases_needed) == ("unproven", pytest.approx(10_680, rel=0.03))


def test_the_same_model_is_unproven(audit):
    data = labelled(4)
    result = audit(data | {"q": data["p"]}, **CHALLENGER)
    found = result.challengers["new"]
    assert (found.verdict, found.more_cases_needed) == ("unproven", None)
    assert {(d.value, d.p_value) for d in found.differences.values()} == {(0, 1)}
    assert_sound(result)


def test_another_class_mix_alone_is_no_change(audit):
    result = audit(
        counted(80, 90, 20, 810), others={"previous": counted(400, 50, 100, 450)}, **BINARY
    )
    assert all(found.value == close(0) for found in result.previous.differences.values())
    assert result.previous.verdict == "unproven"
    assert_sound(result)


def test_a_fall_in_recall_has_the_error_of_two_proportions(audit):
    then = {"previous": counted(800, 50, 200, 950)}
    previous = audit(
        counted(700, 450, 300, 8550), others=then, metrics=["recall"], **BINARY
    ).previous
    found = previous.differences["recall"]
    expected = stats.norm.interval(0.95, -0.1, ((0.8 * 0.2 + 0.7 * 0.3) / 1000) ** 0.5)
    assert (found.low, found.high) == pytest.approx(expected, abs=2e-4)
    assert previous.verdict == "worse"


def test_a_class_that_one_period_lacks_is_left_out_of_both(audit):
    now = {"t": list("aabbc"), "p": list("abbaa"), "n": [8, 2, 6, 4, 50]}
    then = {"t": list("aabb"), "p": list("abba"), "n": [9, 1, 27, 3]}
    result = audit(now, others={"previous": then})
    assert result.previous.differences["accuracy"].value == close(0.7 - 0.9)
    assert_sound(result)


def test_a_slice_is_tested_against_the_rest_by_fisher_and_holm(audit):
    south, north = counted(20, 10, 20, 90), counted(85, 30, 15, 270)
    data = {key: south[key] + north[key] for key in south} | {"g": list("ssssnnnn")}
    result = audit(data, slices=["g"], metrics=["recall"], **BINARY)
    (gap,) = result.facts.slice_gaps
    p_value = stats.fisher_exact([[20, 20], [85, 15]], alternative="less").pvalue
    assert (gap.value, gap.metric, gap.here, gap.elsewhere) == ("s", "recall", 0.5, 0.85)
    assert gap.p_value == close(multipletests([p_value, 1, 1, 1], method="holm")[1][0])
    assert list(result.slices["g"]) == ["s", "n"]


@pytest.mark.parametrize("columns", [{}, {"score": None, "probabilities": dict(enumerate("usv"))}])
def test_scores_are_compared_at_the_same_mix_of_the_other_classes(audit, columns):
    """The same rows in both periods: only how often each class's are repeated differs."""
    truth = np.repeat([0, 1, 2], 40)
    odds = np.exp(
        np.random.default_rng(0).normal(np.array([[1, 0.8, 0], [0, 1, 0], [0, -3, 1]])[truth])
    )
    risks = dict(zip("usv", (odds / odds.sum(axis=1, keepdims=True)).T, strict=True))
    rows = {"t": truth, "p": odds.argmax(axis=1)} | risks
    now, then = (rows | {"n": np.repeat(mix, 40)} for mix in ([16, 5, 4], [4, 5, 16]))
    found = audit(now, others={"previous": then}, columns=columns, **BINARY).previous.differences
    assert [found[name].value for name in ("roc_auc", "average_precision", "ece")] == close([0] * 3)


def test_a_slices_auc_is_held_against_the_other_slices(audit):
    weak, strong = scored(1, 1_800, digits=6), scored(2, 200, digits=6)
    strong["s"] = (strong["s"] + strong["t"]) / 2
    data = {key: np.append(weak[key], strong[key]) for key in "ts"}
    data["g"] = ["weak"] * 1_800 + ["strong"] * 200
    gaps = audit(data, threshold=0.5, slices=["g"], metrics=["roc_auc"], **BINARY).facts.slice_gaps
    (gap,) = (gap for gap in gaps if gap.metric == "roc_auc")
    assert (gap.here, gap.elsewhere) == close((roc_auc_score(weak["t"], weak["s"]), 1))
