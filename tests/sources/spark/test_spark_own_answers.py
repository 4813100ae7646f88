"""Each challenger's answers are read on Spark as on DuckDB."""

import pandas as pd

from tests.prepare.labels.test_own_answers import CONFUSIONS, KEYS, TABLE, confusions
from tests.sources.spark.support import assert_same, run


def test_each_model_answers_in_its_own_way(spark, tmp_path):
    pd.DataFrame(TABLE).to_parquet(path := tmp_path / "answers.parquet")
    keys = KEYS | {"challengers": {name: KEYS["challengers"][name] for name in ("loose", "plain")}}
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert confusions(on_spark) == {name: CONFUSIONS[name] for name in ("loose", "plain")}
    assert_same(on_spark.model_dump(), local.model_dump())
