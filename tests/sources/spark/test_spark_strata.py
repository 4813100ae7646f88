"""A labelled sample on Spark."""

import pytest

import reportgen
from tests.prepare.test_strata import REGIONS, table
from tests.support import csv_text

pytestmark = pytest.mark.spark


def test_spark_gives_the_same_weights_and_intervals(spark, tmp_path):
    (path := tmp_path / "d.csv").write_text(csv_text(table("gtpn", REGIONS)))
    spec = {
        "version": 1,
        "data": {"test": {"path": str(path), "sampled_by": ["g"]}},
        "columns": {"truth": "t", "prediction": "p", "count": "n"},
        "positive_class": 1,
        "slices": ["g"],
        "costs": {"fp": 1, "fn": 5},
    }
    local, on_spark = (reportgen.audit(spec, engine=engine) for engine in ("local", "spark"))
    assert on_spark.sampling == local.sampling
    assert on_spark.overall == local.overall
    assert on_spark.slices == local.slices
