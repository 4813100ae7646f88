"""Bands of the score, their stability, and data that holds only the approved."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from tests.analyses.validation.loans import audited, loans
from tests.report.support import text_of

TABLE, EDGES = loans(), [0.05, 0.15, 0.4]
POINTS = {
    "columns": {"truth": "t", "score": "points"},
    "score_kind": "rank",
    "score_direction": "lower",
    "threshold": 619,
    "scenario": "credit",
}


@pytest.mark.parametrize("bands", [{"column": "grade"}, {"edges": EDGES}])
def test_the_table_agrees_with_pandas_and_scipy(bands):
    found, seen = audited(TABLE, score_bands=bands).score_bands, TABLE[:0]
    for band, grade in zip(found, "DCBA", strict=True):
        own = TABLE[TABLE.grade == grade]
        seen, bad = pd.concat([seen, own]), own.t.sum()
        assert (band.cases, band.positives) == (len(own), bad)
        assert band.promised == pytest.approx(own.s.mean())
        wilson = proportion_confint(bad, len(own), method="wilson")
        assert (band.low, band.high) == pytest.approx(wilson)
        jeffreys = stats.beta.cdf(own.s.mean(), bad + 0.5, len(own) - bad + 0.5)
        assert band.p_value == pytest.approx(jeffreys, abs=1e-9)
        assert band.lift == pytest.approx(own.t.mean() / TABLE.t.mean())
        assert band.cumulative_share == pytest.approx(len(seen) / len(TABLE))
        assert band.cumulative_recall == pytest.approx(seen.t.sum() / TABLE.t.sum())


def test_points_promise_nothing_and_have_a_table_of_cut_offs():
    result = audited(TABLE, score_bands={"edges": [620, 660]}, **POINTS)
    assert [band.name for band in result.score_bands] == ["..620", "620..660", "660.."]
    assert {(band.promised, band.p_value) for band in result.score_bands} == {(None, None)}
    approved, text = TABLE[TABLE.points >= 620], text_of(result)
    assert result.score_bands[1].passed.value == pytest.approx(approved.t.mean())
    assert "Jeffreys" not in text
    assert f"at 620 or more {len(approved) / len(TABLE):.1%} {approved.t.mean():.1%}" in text


def test_a_band_out_of_order_is_pointed_out():
    table = pd.DataFrame(
        {"t": [1, 0] * 3, "s": np.repeat([0.5, 0.3, 0.1], 2), "g": list("CCBBAA")}
    ).assign(n=[500, 500, 100, 900, 300, 700])
    columns = {"truth": "t", "score": "s", "count": "n"}
    text = text_of(audited(table, columns=columns, score_bands={"column": "g"}))
    assert "Out of order: “A” has more risk" in text


def test_privacy_joins_small_bands():
    bands = {"edges": [0.05, 0.9, 0.95]}
    assert min(band.cases for band in audited(TABLE, score_bands=bands).score_bands) < 20
    found = audited(TABLE, score_bands=bands, privacy={"min_cases": 20}).score_bands
    assert min(band.cases for band in found) >= 20
    assert sum(band.cases for band in found) == len(TABLE)


def psi(now, before):
    new, old = (np.bincount(np.digitize(scores, EDGES)) / len(scores) for scores in (now, before))
    return stats.entropy(new, old) + stats.entropy(old, new)


@pytest.mark.parametrize("role", ["reference", "validation", "previous"])
def test_psi_is_the_symmetric_divergence(role):
    before = loans(1, shift=-0.8)
    result = audited(TABLE, {role: before}, score_bands={"edges": EDGES}, metrics=["psi", "mcc"])
    assert result.overall.metrics["psi"].value == pytest.approx(psi(TABLE.s, before.s))
    assert (result.facts.shift.against, result.checks["score_shift"].status) == (role, "warn")
    assert "its scores have moved" in text_of(result).lower()


def test_the_reference_comes_first_and_needs_no_truth():
    others = {"reference": loans(1)[["s"]], "previous": loans(2, shift=-1)}
    result = audited(TABLE, others)
    assert (result.facts.shift.against, result.checks["score_shift"].status) == (
        "reference",
        "pass",
    )
    assert len(result.facts.shift.bands) == 10


def test_a_large_psi_of_few_rows_is_no_finding():
    result = audited(loans(3, 40), {"reference": loans(4, 40)})
    assert result.facts.shift.psi.value > 0.1
    assert result.checks["score_shift"].status == "pass"


APPROVED = TABLE[TABLE.s < 0.2]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_approved_alone_show_the_ranking_but_not_the_cut_off(language):
    result = audited(
        APPROVED,
        data={"test": {"outcomes": "passed_only"}},
        scenario="credit",
        score_kind="rank",
        language=language,
        costs={"fp": 1, "fn": 5},
        score_bands={"quantiles": 4},
        requirements=[{"metric": "gini", "min": 0.2}],
    )
    gini = 2 * stats.mannwhitneyu(*(APPROVED.s[APPROVED.t == t] for t in (1, 0))).statistic
    pairs = APPROVED.t.sum() * (1 - APPROVED.t).sum()
    assert result.overall.metrics["gini"].value == pytest.approx(gini / pairs - 1)
    assert result.overall.metrics["recall"].undefined == "passed_only"
    assert result.requirements[0].status == "pass"
    assert result.conclusion.kind == "keep"
    text = text_of(result)
    assert "no better than" not in text
    assert ("The cut-off itself is not judged" in text) == (language == "en")


def test_a_bound_on_the_decisions_of_the_approved_alone_is_inconclusive():
    bar = [{"metric": "recall", "min": 0.5}]
    result = audited(APPROVED, data={"test": {"outcomes": "passed_only"}}, requirements=bar)
    assert result.verdict == "inconclusive"


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ({"scenario": "credit"}, "cannot_tell"),
        ({"scenario": "credit", "data": {"test": {"outcomes": "all"}}}, "do_not_rely"),
        ({"scenario": "fraud"}, "do_not_rely"),
    ],
)
def test_flagging_nothing_is_a_question_only_in_credit(keys, kind):
    assert audited(APPROVED, **keys).conclusion.kind == kind


@pytest.mark.parametrize(("shift", "source"), [(0.0, "previous"), (-0.8, "test")])
def test_no_cut_is_chosen_on_a_period_whose_scores_differ(shift, source):
    result = audited(TABLE, {"previous": loans(1, shift=shift)}, costs={"fp": 1, "fn": 5})
    assert result.thresholds.chosen_on == source
