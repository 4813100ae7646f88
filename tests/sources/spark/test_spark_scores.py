"""Scores in other units and directions give the same result on both engines."""

from tests.sources.spark.support import assert_same, run
from tests.support import csv_text


def test_a_reversed_percent_and_a_confidence(spark, tmp_path):
    table = {
        "t": [1, 1, 1, 0, 0, 0],
        "s": [-0.001, 20, 57, 57, 80, 100.001],
        "p": [1, 1, 0, 1, 0, 0],
        "c": [100.001, 80.5, 70, 60, 70, 200 / 3],
    }
    (path := tmp_path / "scores.csv").write_text(csv_text(table))
    keys = {
        "columns": {"truth": "t", "score": "s"},
        "positive_class": 1,
        "score_kind": "percent",
        "score_direction": "lower",
        "threshold": 57,
        "challengers": {"sure": {"prediction": "p", "confidence": "c"}},
    }
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert dict(on_spark.overall.outcomes) == {"tp": 3, "fp": 1, "fn": 0, "tn": 2}
    for part in ("overall", "thresholds", "challengers", "figures"):
        assert_same(on_spark.model_dump()[part], local.model_dump()[part])
