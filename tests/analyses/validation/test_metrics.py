"""The validators' metrics, against SciPy, statsmodels, scikit-learn and dcurves."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import special, stats
from sklearn.metrics import roc_auc_score

from reportgen import InputError
from tests.analyses.validation.loans import audited, loans
from tests.report.support import text_of
from tests.support import cli

NAMES = ["gini", "ks", "observed_expected", "calibration_slope", "calibration_intercept"]
TABLE = loans()
BINOMIAL = sm.families.Binomial()


def ends(estimate):
    return [estimate.value, estimate.low, estimate.high]


def test_ranking_and_the_level_of_risk():
    found = audited(TABLE, metrics=NAMES).overall.metrics
    bad, good = (TABLE.s[TABLE.t == truth] for truth in (1, 0))
    assert found["gini"].value == pytest.approx(2 * roc_auc_score(TABLE.t, TABLE.s) - 1)
    assert found["ks"].value == pytest.approx(stats.ks_2samp(bad, good).statistic)
    assert found["observed_expected"].value == pytest.approx(TABLE.t.sum() / TABLE.s.sum())


def test_slope_and_intercept_with_their_intervals():
    found, logit = audited(TABLE, metrics=NAMES).overall.metrics, special.logit(TABLE.s)
    models = {
        "calibration_slope": sm.GLM(TABLE.t, sm.add_constant(logit), BINOMIAL),
        "calibration_intercept": sm.GLM(TABLE.t, np.ones(len(logit)), BINOMIAL, logit),
    }
    for name, model in models.items():
        fit = max(model.fit(), model.fit(cov_type="HC0"), key=lambda fit: fit.bse.iloc[-1])
        expected = [fit.params.iloc[-1], *fit.conf_int().iloc[-1]]
        assert ends(found[name]) == pytest.approx(expected, abs=1e-5)


def test_weights_give_the_estimate_of_counts_with_less_certainty():
    weighted, repeated = (
        audited(TABLE, metrics=NAMES, columns={"truth": "t", "score": "s", key: "w"}).overall
        for key in ("weight", "count")
    )
    logit = sm.add_constant(special.logit(TABLE.s))
    fit = sm.GLM(TABLE.t, logit, BINOMIAL, freq_weights=TABLE.w).fit()
    assert repeated.metrics["calibration_slope"].value == pytest.approx(fit.params.iloc[1])
    for name in NAMES:
        assert weighted.metrics[name].value == pytest.approx(repeated.metrics[name].value)
        assert weighted.metrics[name].high > repeated.metrics[name].high


def test_the_decision_curve():
    dcurves = pytest.importorskip("dcurves", reason="dcurves needs a Python before 3.14")
    result = audited(TABLE, scenario="screening")
    thresholds = [point.threshold for point in result.decision_curve]
    theirs = dcurves.dca(TABLE[["t", "s"]].copy(), "t", ["s"], thresholds=thresholds)
    for field, model in (("model", "s"), ("flag_all", "all")):
        expected = theirs[theirs.model == model].net_benefit.tolist()
        assert [getattr(p, field) for p in result.decision_curve] == pytest.approx(expected)
    today = result.decision_curve[thresholds.index(0.2)]
    assert result.overall.metrics["net_benefit"].value == pytest.approx(today.model)


def test_a_clinical_report_uses_the_clinicians_names():
    text = text_of(audited(TABLE, scenario="diagnosis"))
    for words in ("Sensitivity", "PPV", "Calibration-in-the-large", "The risks are too extreme"):
        assert words in text
    assert "Net benefit" not in text_of(audited(TABLE))


def test_sensitivity_is_explained_as_recall():
    assert cli("explain", "sensitivity").stdout == cli("explain", "recall").stdout != ""


@pytest.mark.parametrize(
    ("scores", "reason"), [([0.1, 0.2, 0.7, 0.9], "separated"), ([0.3] * 4, "one_score")]
)
def test_a_slope_that_no_number_fits_is_undefined(scores, reason):
    table = pd.DataFrame({"t": [0, 0, 1, 1], "s": scores})
    slope = audited(table, metrics=NAMES).overall.metrics["calibration_slope"]
    assert (slope.value, slope.undefined) == (None, reason)


@pytest.mark.parametrize(
    ("keys", "cure"),
    [
        ({"metrics": ["calibration_slope"], "score_kind": "rank"}, "needs probabilities"),
        ({"metrics": ["psi"]}, "Add data.reference"),
        ({"metrics": ["net_benefit"], "threshold": "never"}, "Set threshold"),
        ({"score_bands": {"column": "s"}}, "give quantiles or edges"),
        ({"score_bands": {"edges": [5, 20]}}, "in the score's units"),
        ({"vars": {"x": "north"}, "title": "${x-1}"}, "is no month"),
    ],
)
def test_bad_input_is_refused_with_the_cure(keys, cure):
    with pytest.raises(InputError, match=cure):
        audited(TABLE, **keys)
