"""Hand-overs, the expected loss and ranked answers give the same results on both engines."""

import pytest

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
