"""Groups are treated the same on both engines: today, at the advised threshold, and by a rival."""

from tests.analyses.groups.test_fairness import FOUR_FIFTHS, PRICED, SCORED
from tests.sources.spark.support import assert_same, run
from tests.support import csv_text


def test_banded_and_crossed_groups(spark, tmp_path):
    (path := tmp_path / "loans.csv").write_text(csv_text(SCORED | {"age": [30, 70, "", 40] * 2}))
    keys = {
        "columns": {"truth": "t", "score": "s", "count": "n"},
        "positive_class": 1,
        "fairness": {"favourable": 0, "groups": ["sex", ["sex", {"column": "age", "edges": 62}]]},
        "requirements": [FOUR_FIFTHS],
        "challengers": {"low": {"score": "s", "threshold": 0.3}},
        **PRICED,
    }
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert on_spark.fairness["sex"].groups["f"].metrics["selection_rate"].value == 0.9
    for part in ("fairness", "requirements", "thresholds", "challengers", "checks"):
        assert_same(on_spark.model_dump()[part], local.model_dump()[part])
