"""Bands, crossings, privacy and the earlier period's slices are the same on Spark."""

import numpy as np
import pandas as pd

from tests.sources.spark.support import assert_same, run


def test_an_audit_by_groups(spark, tmp_path):
    rng, paths = np.random.default_rng(0), {}
    for role in ("test", "previous"):
        table = pd.DataFrame({name: rng.integers(0, 2, 400) for name in ("t", "p", "sex")})
        table["age"] = [None] * 40 + [20.0] * 5 + [25.0] * 155 + [70.0] * 200
        table["amount"] = np.arange(-200, 200) / 4
        paths[role] = str(tmp_path / f"{role}.parquet")
        table.to_parquet(paths[role])
    age = {"column": "age", "edges": [25, 62]}
    keys = {
        "columns": {"truth": "t", "prediction": "p"},
        "positive_class": 1,
        "slices": [age, {"column": "amount", "quantiles": 4}, ["sex", age]],
        "privacy": {"min_cases": 11},
        "others": {"previous": paths["previous"]},
    }
    on_spark, local = (run(paths["test"], engine, **keys) for engine in ("spark", "local"))
    cases = {name: one.cases for name, one in on_spark.slices["age"].items()}
    assert cases == {"25..62": 155, "62..": 200, "(other)": 45}
    assert set(on_spark.previous.slices["amount"]) == {"..-25", "-25..0", "0..25", "25.."}
    assert_same(on_spark.model_dump(), local.model_dump())
