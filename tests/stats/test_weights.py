"""Weighted samples, whose cells may lack cases as heavy as those beside them."""

from functools import partial

import numpy as np
import pytest
from scipy.stats import binom, gamma, norm
from sklearn.metrics import average_precision_score
from statsmodels.stats.proportion import proportion_confint

from reportgen.analyses.context import context_of
from reportgen.analyses.evaluation import BY_CLASS, evaluate
from reportgen.metrics.registry import METRICS
from reportgen.outputs.rendering import render
from reportgen.spec.load import load_spec
from reportgen.stats.outcomes import Tally
from reportgen.stats.weights import follows_truth
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts
from reportgen.tasks import Classes
from tests.metrics.samples import BINARY, assert_sound, close
from tests.support import counted

# Every alert, and 150 cases that stand for the other 105,000.
BY_DECISION = counted(300, 2_700, 0, 150) | {"w": [1, 1, 700, 700]}
# The weight of the misses that Wilson's interval allows where none was seen.
UNSEEN = 700 * norm.isf(0.025) ** 2


def scored_by_decision(seed=0):
    """The population has 510 misses, which leave a recall of 37%. The sample has none of them."""
    rng = np.random.default_rng(seed)
    flagged = rng.uniform(0.05, 0.15, 3_000)
    columns = {
        "t": np.append(rng.random(3_000) < flagged, [0] * 150).astype(int),
        "s": np.append(flagged, rng.uniform(0, 0.01, 150)),
        "w": np.repeat([1, 700], [3_000, 150]),
    }
    return columns | {"amount": rng.integers(10, 30, 3_150), "g": np.arange(3_150) % 3}


def test_no_miss_among_a_few_heavy_cases_proves_little(audit):
    found = audit(BY_DECISION, costs={"fp": 1, "fn": 10}, **BINARY).overall
    recall, precision = found.metrics["recall"], found.metrics["precision"]
    assert (recall.value, recall.high) == (1, 1)
    assert recall.low == pytest.approx(300 / (300 + UNSEEN), abs=0.001)
    assert (precision.low, precision.high) == pytest.approx(
        proportion_confint(300, 3_000, method="wilson"), abs=1e-4
    )
    assert found.cost.high == pytest.approx(2_700 + 7_000 * gamma.isf(0.025, 0.5), rel=0.1)


@pytest.mark.parametrize(("language", "words"), [("en", "heavily weighted"), ("zh", "高权重样本")])
def test_page_one_does_not_keep_a_model_on_that_evidence(audit, language, words):
    rules = [{"metric": "recall", "min": 0.9}]
    result = audit(BY_DECISION, requirements=rules, language=language, **BINARY)
    assert (result.conclusion.kind, result.conclusion.because) == ("cannot_tell", "low_support")
    assert result.overall.per_class["1"].effective_cases == close(300 / 700)
    assert words in render(result, ["md"])["report.md"].decode()


def test_light_misses_still_prove_that_a_bar_is_missed(audit):
    table = {"t": [1, 0, 1, 0], "p": [1, 1, 0, 0], "n": [300, 2_700, 300, 150], "w": [1, 1, 1, 700]}
    rules = [{"metric": "recall", "min": 0.9, "each": "g"}]
    result = audit(table | {"g": ["a"] * 4}, slices=["g"], requirements=rules, **BINARY)
    assert result.overall.metrics["recall"].high < 0.55
    assert result.requirements[0].status == "fail"


def test_weights_that_follow_the_truth_alone_leave_recall_as_it_is(audit):
    table = counted(300, 3, 0, 150) | {"w": [1, 700, 1, 700]}
    recall = audit(table, **BINARY).overall.metrics["recall"]
    assert recall.low == close(proportion_confint(300, 300, method="wilson")[0])


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ({(1, 1): 3, (0, 0): 3}, True),
        ({(1, 1): 1, (0, 1): 50, (0, 0): 50}, True),
        ({(1, 1): 1, (0, 0): 50}, False),
        ({(1, 1): 1, (0, 1): 1, (0, 0): 2}, False),
        ({(1, 1): 1, (0, 1): 5, (0, 0): 50}, False),
    ],
)
def test_weights_follow_the_truth_only_where_the_answer_cannot_explain_them(weights, expected):
    truth, answer = np.array(list(weights)).T
    each, cases = np.array(list(weights.values()), dtype=float), np.full(len(weights), 40.0)
    assert follows_truth(truth, answer, cases, cases * each, cases * each**2) is expected


def test_scores_costs_slices_and_advice_allow_for_unseen_misses(audit):
    rule = {"metric": "recall", "min": 0.9, "evidence": "interval"}
    costs = {"fp": 1, "fn": {"column": "amount"}}
    table = scored_by_decision()
    result = audit(
        table,
        threshold=0.05,
        costs=costs,
        slices=["g"],
        requirements=[rule],
        production_prevalence=0.05,
        metrics=["recall", "net_benefit", "ks", "calibration_slope"],
        score_bands={"edges": [0.1]},
        **BINARY,
    )
    assert_sound(result)
    found, caught = result.overall.metrics, table["t"].sum()
    recall = caught / (caught + 510)
    for metrics in (found, result.production.metrics, result.slices["g"]["0"].metrics):
        assert metrics["recall"].low < recall and metrics["value_recall"].low < recall
        # The misses rank as the other passed cases do.
        assert metrics["roc_auc"].low < recall + (1 - recall) / 2
    truth, scores = np.append(table["t"], [1] * 150), np.append(table["s"], table["s"][-150:])
    weights = np.append(table["w"], [510 / 150] * 150)
    true = average_precision_score(truth, scores, sample_weight=weights)
    assert found["average_precision"].low < true
    assert result.overall.cost.high > result.overall.cost.total + 510 * 20
    assert found["log_loss"].high > found["log_loss"].value - 510 * np.log(0.005) / 108_000
    as_sampled = audit(table, threshold=0.05, score_bands={"edges": [0.1]}, **BINARY)
    assert as_sampled.checks["miscalibration"].status == "pass"
    advised = result.thresholds.recommended
    assert advised is None or advised.threshold < 0.01


def test_one_heavy_miss_is_no_gap_between_slices_and_no_regression(audit):
    light = {"t": [1, 0, 1, 0], "p": [1, 1, 0, 0], "n": [150, 900, 10, 75], "w": [1, 1, 1, 700]}
    heavy = {name: [*light[name], more] for name, more in zip("tpnw", (1, 0, 1, 700), strict=True)}
    both = {name: light[name] + heavy[name] for name in light} | {"g": list("aaaabbbbb")}
    assert audit(both, slices=["g"], **BINARY).checks["slice_gap"].status == "pass"
    later = audit(heavy, others={"previous": light}, costs={"fp": 1, "fn": 10}, **BINARY)
    assert later.previous.verdict == "unproven"
    assert later.previous.differences["recall"].high > 0


def test_a_challenger_is_not_better_for_the_light_cases_alone(audit):
    table = {"t": [1, 0, 0, 0], "p": [1, 1, 1, 0], "new": [1, 1, 0, 0]}
    table |= {"n": [300, 2_400, 300, 150], "w": [1, 1, 1, 700]}
    keys = {"challengers": {"new": {"prediction": "new"}}, "metrics": ["accuracy"]}
    challenger = audit(table, **keys, **BINARY).challengers["new"]
    # It may flag one in 150 of the cases that are passed today.
    assert challenger.verdict == "unproven"
    assert challenger.evaluation.metrics["precision"].low < 300 / (2_700 + 700)


@pytest.mark.parametrize("task", ["multiclass", "multilabel"])
def test_more_classes_and_several_labels_allow_for_them(audit, task):
    table = {"t": list("abcc"), "p": list("abac"), "n": [200, 200, 900, 150], "w": [1, 1, 1, 700]}
    result = audit(table, task=task)
    assert_sound(result)
    low = result.overall.per_class["b"].metrics["recall"].low
    assert low == pytest.approx(200 / (200 + UNSEEN), abs=0.01)
    # With one heavy miss in each of a and b.
    assert result.overall.metrics["macro_recall"].low < (2 * 200 / 900 + 1) / 3


@pytest.mark.parametrize("missed", [100, 510, 2_000])
def test_intervals_cover_a_sample_by_decision(missed):
    """Exactly, over every likely number of misses among the 150 heavy cases."""
    columns, costs = {"truth": "t", "prediction": "p"}, {"fp": 1, "fn": 10}
    spec = {"version": 1, "data": {"test": "x.csv"}, "columns": columns, "costs": costs, **BINARY}
    context = context_of(load_spec(spec), Classes(["0", "1"], 1), BY_CLASS)

    def measured(cases, weight):
        keys = {"truth": np.array([1, 0, 1, 0]), "predicted": np.array([1, 1, 0, 0])}
        powers = {"cases": 0, "weight": 1, "weight_sq": 2}
        sums = {name: cases * np.array(weight, float) ** power for name, power in powers.items()}
        counts = Counts(Cells(keys, sums).take(np.array(cases) > 0))
        return evaluate(context.with_weighting_of(counts), counts).metrics

    true = measured([300, 2_700, missed, 105_000 - missed], [1] * 4)
    samples = [measured([300, 2_700, seen, 150 - seen], [1, 1, 700, 700]) for seen in range(14)]
    chances = binom.pmf(range(14), 150, missed / 105_000)
    for name in ("recall", "npv", "f1", "accuracy", "mcc", "balanced_accuracy", "cost_per_case"):
        covered = [one[name].low <= true[name].value <= one[name].high for one in samples]
        assert chances @ covered > 0.9, name


@pytest.mark.parametrize("name", ["observed_expected", "calibration_slope"])
def test_nearest_to_one_is_best(name):
    reading = partial(METRICS[name].reading, change=0.3)
    assert (reading(0.7), reading(1.0)) == ("better", "worse")
    assert METRICS[name].gain_from(1.5, -0.4) == close(0.4)
    assert not METRICS[name].higher_is_better


@pytest.mark.parametrize("squares", [np.asarray, np.copy])
def test_an_empty_cell_gets_half_a_case_whether_or_not_unit_weights_are_known(squares):
    counts = np.array([[3.0, 0.0], [0.0, 0.0], [1.0, 0.0], [2.0, 0.0]])
    padded = Tally(counts, squares(counts)).padded
    expected = [[3, 0.5], [0.5, 0.5], [1, 0.5], [2, 0.5]]
    assert padded.weight.tolist() == padded.weight_sq.tolist() == expected
