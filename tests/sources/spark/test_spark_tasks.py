"""Hand-overs, the expected loss and ranked answers give the same results on both engines."""

import pytest

from tests.analyses.test_many_classes import COSTS, forecasts
from tests.sources.spark.support import assert_same, run
from tests.tasks.routing import routed, scored

PRICED = {
    "columns": {"truth": "t", "score": "s"},
    "positive_class": 1,
    "costs": {"fp": 12, "fn": {"column": "amount"}},
}
AUDITS = {
    "cut": (
        routed,
        {
            "columns": {"truth": "t", "probabilities": "p_*", "price": "w"},
            "hand_over": {"below": 0.5},
            "top_k": 2,
            "requirements": [{"metric": "accuracy", "min": 0.8}],
        },
    ),
    "band": (scored, PRICED | {"hand_over": {"between": [0.3, 0.6], "cost": 4}}),
    "loss": (scored, PRICED | {"threshold": {"times": "amount", "at_least": 20}}),
}


@pytest.mark.parametrize("name", AUDITS)
def test_both_engines_agree(spark, tmp_path, name):
    simulate, keys = AUDITS[name]
    simulate(0).to_csv(path := tmp_path / "cases.csv", index=False)
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert on_spark.thresholds.hand_over or on_spark.thresholds.expected_loss
    for part in ("overall", "thresholds", "checks"):
        assert_same(on_spark.model_dump()[part], local.model_dump()[part])


def test_both_engines_agree_on_a_cost_matrix(spark, tmp_path):
    forecasts(2_000)[0].to_csv(path := tmp_path / "cases.csv", index=False)
    keys = {"columns": {"truth": "y", "probabilities": "p_*"}, "costs": COSTS}
    keys |= {"discover": {"columns": ["cam"], "depth": 1}}
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert_same(*(one.options["by_cost"].model_dump() for one in (on_spark, local)))
    assert on_spark.facts.search == local.facts.search
