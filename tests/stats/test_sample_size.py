"""The promise of `more_cases`, and how often "Keep using it" is wrong, against SciPy's sums."""

import numpy as np
import pytest
from scipy.stats import betabinom, binom, binomtest

from reportgen.stats.intervals import wilson
from reportgen.stats.sample_size import Claim, more_cases


def lower_end(hits, cases):
    return wilson(hits, cases - hits, 0.95)[0]


def needed(hits, cases, bar):
    low = binomtest(hits, cases).proportion_ci(method="wilson").low
    return more_cases([Claim(hits / cases, low, bar)], cases, 0.95, 0.8)


def chance_of_proof(hits, cases, bar, more):
    further = np.arange(more + 1)
    proves = lower_end(hits + further, cases + more) >= bar
    return betabinom.pmf(further[proves], more, hits + 0.5, cases - hits + 0.5).sum()


@pytest.mark.parametrize(
    ("hits", "cases", "bar"), [(45, 50, 0.8), (170, 200, 0.8), (525, 1000, 0.5), (27, 30, 0.75)]
)
def test_so_many_give_the_chance_and_far_fewer_do_not(hits, cases, bar):
    more = needed(hits, cases, bar)
    # The exact chance is a sawtooth in the number of cases.
    nearby = [chance_of_proof(hits, cases, bar, count) for count in range(more, more + 5)]
    assert min(nearby) >= 0.77
    assert chance_of_proof(hits, cases, bar, more // 2) < 0.77


def test_a_flawless_model_needs_the_cases_with_which_a_flawless_run_is_proof():
    # z² × 0.999 / 0.001 = 3837.6
    assert needed(3800, 3800, 0.999) == 38


def test_no_number_is_promised_where_the_truth_may_well_be_under_the_bar():
    assert needed(41, 50, 0.8) is None


def test_two_claims_take_more_than_one():
    claim = Claim(0.9, float(lower_end(45, 50)), 0.8)
    assert more_cases([claim, claim], 50, 0.95, 0.8) > 1.5 * more_cases([claim], 50, 0.95, 0.8)


def test_the_promise_holds_on_further_cases():
    random, held, promised = np.random.default_rng(1), [], {}
    for cases in (30, 100, 300):
        for truth in random.uniform(0.6, 0.99, 2000):
            hits = int(random.binomial(cases, truth))
            if not lower_end(hits, cases) < 0.8 < hits / cases:
                continue
            if (hits, cases) not in promised:
                promised[hits, cases] = needed(hits, cases, 0.8)
            if more := promised[hits, cases]:
                held.append(lower_end(hits + random.binomial(more, truth), cases + more) >= 0.8)
    assert len(held) > 500
    assert 0.75 <= np.mean(held) <= 0.85


@pytest.mark.parametrize("bar", [0.2, 0.5, 0.7, 0.8, 0.9, 0.95])
def test_a_model_three_points_under_its_bar_is_seldom_proven(bar):
    for cases in range(30, 1001):
        fewest = np.count_nonzero(lower_end(np.arange(cases + 1), cases) < bar)
        assert binom.sf(fewest - 1, cases, bar - 0.03) <= 0.02


@pytest.mark.parametrize(("bar", "fewest"), [(0.5, 40), (0.7, 35), (0.8, 30), (0.85, 30)])
def test_a_model_ten_points_over_its_bar_seldom_misses_it(bar, fewest):
    cases = np.arange(fewest, 1001)
    assert binom.cdf(np.ceil(cases * bar - 1e-9) - 1, cases, bar + 0.1).max() <= 0.1
