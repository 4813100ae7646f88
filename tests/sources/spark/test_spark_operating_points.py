"""Metrics at an operating point are the same on both engines."""

from tests.metrics.test_operating_points import POINTS, assert_agrees, rows
from tests.sources.spark.support import assert_same, run


def test_cuts_and_the_top_of_each_day(spark, tmp_path):
    table = rows(size=1_500, digits=2, weighted=True)
    table.to_csv(path := tmp_path / "scores.csv", index=False)
    keys = {
        "columns": {"truth": "t", "score": "s", "weight": "w", "time": "day"},
        "positive_class": 1,
        "threshold": 0.5,
        "slices": ["g"],
        "own_metrics": POINTS,
    }
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert_agrees(on_spark.overall, table)
    for part in ("overall", "slices"):
        assert_same(on_spark.model_dump()[part], local.model_dump()[part])
