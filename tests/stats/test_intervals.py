import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import norm
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

from reportgen.metrics.registry import METRICS
from reportgen.stats import intervals
from reportgen.stats.curves import _newcombe
from reportgen.stats.matrix import Matrix
from reportgen.stats.sweep import best_position, shortest_threshold
from reportgen.tables.cells import Cells


@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.999])
@pytest.mark.parametrize(
    ("hits", "trials"), [(0, 1), (1, 1), (0, 30), (3, 5), (283, 998), (7, 10**10)]
)
def test_wilson_agrees_with_statsmodels(hits, trials, confidence):
    expected = proportion_confint(hits, trials, 1 - confidence, "wilson")
    assert intervals.wilson(hits, trials - hits, confidence) == pytest.approx(expected, abs=1e-12)
    ends = [intervals.wilson_end(hits / trials, trials, z) for z in norm.interval(confidence)]
    assert ends == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("auc", [0, 0.02, 0.5, 0.9, 1])
@pytest.mark.parametrize(("m", "n"), [(2, 2), (2, 10**6), (40, 900), (10**7, 10**8)])
def test_newcombes_ends_solve_his_equation(auc, m, n):
    def beyond(t, z):
        variance = t * (1 - t) * (1 + ((m + n) / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t)))
        return t - auc - z * (variance / (m * n)) ** 0.5

    for z, end in ((-3.29, 0), (3.29, 1)):
        start = np.clip(auc, 1e-15, 1 - 1e-15)
        expected = end if auc == end else brentq(beyond, start, end, (z,), xtol=1e-14)
        assert _newcombe(auc, m, n, z) == pytest.approx(expected, abs=1e-12)


def test_the_f1_interval_is_wilsons_for_the_jaccard_index_transformed():
    jaccard = np.array(proportion_confint(40, 55, 0.05, "wilson"))
    assert intervals.wilson(40, 15, 0.95, 0.5) == pytest.approx(2 * jaccard / (1 + jaccard))


def test_moving_each_cell_equals_leaving_out_one_row():
    rng = np.random.default_rng(1)
    truth = np.append(rng.integers(0, 3, 25), 3)
    predicted = np.where(rng.random(26) < 0.6, truth, rng.integers(0, 5, 26))
    rows = Cells({"truth": truth, "predicted": predicted}, {"weight": np.ones(26)})
    moved = Matrix(rows).with_each_cell_moved(-np.ones(26))
    for row in range(26):
        t, p = np.delete(truth, row), np.delete(predicted, row)
        assert METRICS["mcc"].formula(moved)[row] == pytest.approx(metrics.matthews_corrcoef(t, p))
        expected = metrics.f1_score(t, p, labels=np.unique(t), average="macro")
        assert METRICS["macro_f1"].formula(moved)[row] == pytest.approx(expected)


def test_the_best_position_is_the_first_of_equals_that_is_allowed():
    goodness = np.array([np.nan, 0.3, 0.1 + 0.2, 0.2])
    assert best_position(goodness) == 1
    assert best_position(goodness, np.array([True, False, False, True])) == 3
    assert best_position(goodness, np.array([True, False, False, False])) is None


@pytest.mark.parametrize(
    ("threshold", "below", "expected"),
    [
        (0.37215, 0.36, 0.37),
        (0.37215, 0.372, 0.3721),
        (-1.234, -2, -1.3),
        (0.0, -1, 0.0),
        (0.5, None, 0.5),
    ],
)
def test_the_shortest_threshold_flags_the_same_cases(threshold, below, expected):
    assert shortest_threshold(threshold, below) == expected
