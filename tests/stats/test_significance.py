import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from reportgen.stats import significance


def close(expected):
    return pytest.approx(expected, rel=1e-8, abs=1e-30)


@pytest.mark.parametrize("trials", [1, 7, 30, 1_000, 1_000_000])
@pytest.mark.parametrize("rate", [0, 1e-4, 0.3, 0.5, 0.99, 1])
def test_binomial_tails_agree_with_scipy(trials, rate):
    spread = 1 + (trials * rate * (1 - rate)) ** 0.5
    for hits in {int(np.clip(trials * rate + z * spread, 0, trials)) for z in (-6, -2, 0, 1, 5)}:
        low, high = stats.binom.cdf(hits, trials, rate), stats.binom.sf(hits - 1, trials, rate)
        assert significance.binomial_at_most(hits, trials, rate) == close(low)
        assert significance.binomial_two_sided(hits, trials, rate) == close(
            min(1, 2 * min(low, high))
        )


@pytest.mark.parametrize("most", [5, 300, 100_000])
def test_the_least_of_many_binomial_tests_agrees_with_scipy(most):
    rng = np.random.default_rng(most)
    for _ in range(100):
        trials, rates = rng.integers(1, most, 6), rng.random(6) ** 4
        hits = rng.binomial(trials, np.minimum(rates * rng.uniform(0.95, 1.05), 1))
        tails = stats.binom.cdf(hits, trials, rates), stats.binom.sf(hits - 1, trials, rates)
        tests = np.column_stack([hits, trials, rates]).tolist()
        assert significance.binomial_bonferroni(tests) == close(min(1, 6 * 2 * np.min(tails)))


def test_billions_of_trials_keep_three_digits():
    found = significance.binomial_at_most(2_999_900_000, 10**10, 0.3)
    assert found == pytest.approx(stats.binom.cdf(2_999_900_000, 10**10, 0.3), rel=1e-3)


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


@pytest.mark.parametrize("degrees", [1, 2, 3, 10, 99, 4_999])
def test_chi_square_tail_agrees_with_scipy(degrees):
    for statistic in (0, 0.01, degrees, degrees * 1.1, degrees * 3):
        expected = stats.chi2.sf(statistic, degrees)
        assert significance.chi_square_tail(statistic, degrees) == close(expected)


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
