"""Bands, stability and the clinical metrics are the same on both engines."""

import pytest

import reportgen
from tests.analyses.validation.loans import SPEC, loans
from tests.sources.spark.support import assert_same


@pytest.mark.parametrize("bands", [{"quantiles": 5}, {"column": "grade"}])
def test_both_engines_agree(spark, tmp_path, bands):
    data = {role: str(tmp_path / f"{role}.csv") for role in ("test", "reference")}
    loans(0).to_csv(data["test"], index=False)
    loans(1, shift=0.5).drop(columns="t").to_csv(data["reference"], index=False)
    spec = SPEC | {"data": data, "scenario": "screening", "score_bands": bands}
    on_spark, local = (reportgen.audit(spec, engine=engine) for engine in ("spark", "local"))
    assert on_spark.facts.shift and on_spark.decision_curve
    for part in ("overall", "score_bands", "decision_curve", "checks"):
        assert_same(on_spark.model_dump()[part], local.model_dump()[part])


def test_both_engines_recalibrate_alike(spark, tmp_path):
    table = loans()
    table.assign(s=(100 - 100 * table.s).round()).to_csv(tmp_path / "test.csv", index=False)
    spec = SPEC | {"data": {"test": str(tmp_path / "test.csv")}, "recalibrate": {"intercept": -2}}
    spec |= {"score_kind": "percent", "score_direction": "lower", "threshold": 95}
    spec |= {"requirements": [{"metric": "ece", "max": 0.03}]}
    on_spark, local = (reportgen.audit(spec, engine=engine) for engine in ("spark", "local"))
    assert on_spark.options["recalibration"].recalibration.keeps_decisions
    for part in ("overall", "options"):
        assert_same(on_spark.model_dump()[part], local.model_dump()[part])
