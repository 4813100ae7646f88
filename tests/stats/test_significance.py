"""Tails against exact sums, closed forms and printed tables, since SciPy computes them."""

import math
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from reportgen.stats import significance
from reportgen.stats.calibration import Groups

CONFIGS = Path(__file__).parents[2] / "configs"


def close(expected):
    return pytest.approx(expected, rel=1e-8, abs=1e-30)


def binomial_tails(hits, trials, rate):
    """P(X <= hits) and P(X >= hits), in whole numbers."""
    hit, whole = Fraction(str(rate)).as_integer_ratio()
    ways = [
        math.comb(trials, k) * hit**k * (whole - hit) ** (trials - k) for k in range(trials + 1)
    ]
    return sum(ways[: hits + 1]) / whole**trials, sum(ways[hits:]) / whole**trials


def two_sided(hits, trials, rate):
    return min(1, 2 * min(binomial_tails(hits, trials, rate)))


@pytest.mark.parametrize("trials", [1, 7, 30, 400])
@pytest.mark.parametrize("rate", [0, 1e-4, 0.3, 0.5, 0.99, 1])
def test_binomial_tails_agree_with_exact_sums(trials, rate):
    spread = 1 + (trials * rate * (1 - rate)) ** 0.5
    for hits in {int(np.clip(trials * rate + z * spread, 0, trials)) for z in (-6, -2, 0, 1, 5)}:
        at_most, _ = binomial_tails(hits, trials, rate)
        assert significance.binomial_at_most(hits, trials, rate) == close(at_most)
        assert significance.binomial_two_sided(hits, trials, rate) == close(
            two_sided(hits, trials, rate)
        )


def test_effective_counts_are_rounded():
    assert significance.binomial_at_most(1.4, 3.6, 0.5) == close(5 / 16)


def test_billions_of_trials_are_normal():
    expected = NormalDist(3e9, math.sqrt(2.1e9)).cdf(2_999_900_000.5)
    found = significance.binomial_at_most(2_999_900_000, 10**10, 0.3)
    assert found == pytest.approx(expected, rel=1e-4)


def test_a_rare_event_in_a_billion_trials_is_poisson():
    assert significance.binomial_at_most(2, 10**9, 1e-9) == close(2.5 / math.e)


def test_calibration_takes_the_least_test_of_a_tables_groups_and_its_whole():
    """A group decides in the first table and the whole in the second. The third is sound."""
    groups = Groups(
        table=np.array([0, 0, 1, 1, 1, 2]),
        weight=np.full(6, 100.0),
        promised=np.array([10.0, 50, 20, 30, 40, 50]),
        observed=np.array([22.0, 45, 27, 38, 48, 50]),
        unit=np.ones(6),
    )
    expected = [3 * two_sided(22, 100, 0.1), 4 * two_sided(113, 300, 0.3), 1]
    assert groups.p_values(design_effect=1.0).tolist() == close(expected)


@pytest.mark.parametrize(("b", "c"), [(0, 0), (0, 6), (5, 5), (3, 12), (480, 560)])
def test_mcnemar_agrees_with_statsmodels(b, c):
    expected = mcnemar([[0, b], [c, 0]], exact=True).pvalue
    assert significance.binomial_two_sided(b, b + c, 0.5) == close(expected)


@pytest.mark.parametrize("most", [3, 30, 3_000])
def test_fisher_agrees_with_scipy(most):
    for table in np.random.default_rng(most).integers(0, most, (40, 2, 2)):
        expected = stats.fisher_exact(table, alternative="less").pvalue
        assert significance.fisher_lower(*table.ravel().tolist()) == close(expected)


@pytest.mark.parametrize("most", [4, 30, 1_000])
@pytest.mark.parametrize("odds_ratio", [1e-4, 0.2, 1.01, 7, 1e4])
def test_fisher_at_another_odds_ratio_agrees_with_scipy(most, odds_ratio):
    for a, b, c, d in np.random.default_rng(most).integers(1, most, (10, 4)).tolist():
        expected = stats.nchypergeom_fisher.cdf(a, a + b + c + d, a + c, a + b, odds_ratio)
        found = significance.fisher_lower(a, b, c, d, odds_ratio)
        assert found == pytest.approx(expected, rel=1e-5, abs=1e-9)


@pytest.mark.parametrize(("degrees", "printed"), [(1, 3.841), (3, 7.815), (100, 124.342)])
def test_the_five_percent_points_of_chi_square(degrees, printed):
    assert significance.chi_square_tail(printed, degrees) == pytest.approx(0.05, abs=2e-5)


@pytest.mark.parametrize("statistic", [0, 0.01, 2, 120])
def test_chi_square_tails_agree_with_closed_forms(statistic):
    half = statistic / 2
    assert significance.chi_square_tail(statistic, 1) == close(math.erfc(math.sqrt(half)))
    assert significance.chi_square_tail(statistic, 4) == close((1 + half) * math.exp(-half))


@pytest.mark.parametrize("confidence", [0.5, 0.8, 0.95, 0.999])
def test_quantiles_agree_with_closed_forms(confidence):
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    assert significance.z_for(confidence) == close(z)
    assert significance.normal_tail(z) == close((1 - confidence) / 2)
    assert significance.t_for(confidence, math.inf) == close(z)
    assert significance.t_for(confidence, 1) == close(math.tan(math.pi * confidence / 2))
    assert significance.t_for(confidence, 2) == close(
        confidence * math.sqrt(2 / (1 - confidence**2))
    )


@pytest.mark.parametrize(("degrees", "printed"), [(9, 2.262), (30, 2.042), (120, 1.980)])
def test_the_five_percent_points_of_t(degrees, printed):
    assert significance.t_for(0.95, degrees) == pytest.approx(printed, abs=5e-4)


def test_a_heavy_tail_meets_the_normal_one_at_the_confidence_and_is_cauchys_beyond():
    assert significance.heavy_tailed(0.05, 7, 0.95, sides=2) == close(0.05)
    twice_as_far = NormalDist().cdf(2 * NormalDist().inv_cdf(0.025))
    cauchy = math.atan(1 / (2 * math.tan(math.pi * 0.475))) / math.pi
    assert significance.heavy_tailed(twice_as_far, 1, 0.95) == close(cauchy)
    assert 0 < significance.heavy_tailed(0.0, 1, 0.95) < cauchy


@pytest.mark.parametrize("x", [0, 0.001, 0.03, 0.5, 0.97, 1])
def test_beta_agrees_with_closed_forms(x):
    assert significance.beta_at_most(x, 0.5, 0.5) == close(2 / math.pi * math.asin(math.sqrt(x)))
    assert significance.beta_at_most(x, 4, 97) == close(binomial_tails(4, 100, x)[1])


def test_a_mix_of_several_classes_is_pearsons_test_with_thin_columns_pooled():
    found = significance.same_mix_p_value(
        np.array([50.0, 30, 0, 4, 5]), np.array([30.0, 45, 0, 3, 1])
    )
    assert found == close(stats.chi2_contingency([[50, 30, 9], [30, 45, 4]]).pvalue)


def test_a_mix_of_two_classes_is_twice_fishers_smaller_tail():
    found = significance.same_mix_p_value(np.array([2.0, 98]), np.array([11.0, 89]))
    assert found == close(2 * stats.fisher_exact([[2, 98], [11, 89]], alternative="less").pvalue)


def test_holm_agrees_with_statsmodels():
    p_values = [*np.random.default_rng(0).random(20) ** 4, 0.01, 0.01, 1.0]
    assert significance.holm(p_values) == close(multipletests(p_values, method="holm")[1].tolist())
    assert significance.holm([]) == []


def loaded_by(*arguments):
    program = (
        "import atexit, sys; from reportgen.cli import main; "
        "atexit.register(lambda: print(*sys.modules)); main()"
    )
    command = [sys.executable, "-c", program, *arguments]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    modules = set(output.splitlines()[-1].split())
    assert "reportgen.cli" in modules
    return modules & {"numpy", "scipy", "scipy.special", "scipy.stats"}


def test_help_loads_neither_numpy_nor_scipy():
    assert loaded_by("--help") == set()


def test_an_audit_does_not_wait_for_scipy_stats(tmp_path):
    loaded = loaded_by("run", CONFIGS / "screening.yaml", "--format", "json", "--out", tmp_path)
    assert loaded == {"numpy", "scipy", "scipy.special"}
