"""Clusters widen the same intervals by the same amount on both engines."""

from tests.analyses.groups.test_clusters import visits
from tests.sources.spark.support import assert_same, run
from tests.support import csv_text


def test_clustered_intervals(spark, tmp_path):
    (path := tmp_path / "visits.csv").write_text(csv_text(visits(200, 3)))
    keys = {
        "columns": {"truth": "t", "prediction": "p", "score": "s", "cluster": "patient"},
        "positive_class": 1,
        "costs": {"fp": 1, "fn": 4},
        "challengers": {"low": {"score": "s", "threshold": 0.5}},
    }
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert on_spark.overall.clusters == 200
    for part in ("overall", "thresholds", "challengers", "checks"):
        assert_same(on_spark.model_dump()[part], local.model_dump()[part])
