"""`discover` splits the cases alike, and finds the same groups, on Spark and on DuckDB."""

import numpy as np

from tests.analyses.test_discovery import OF_SETS, PLANTED, SEARCH, planted, rules, tagged
from tests.sources.spark.support import assert_same, run


def test_the_same_groups_are_found(spark, tmp_path):
    table = planted()
    rows = np.arange(len(table))
    odd = {"row": rows, "tags": [[1, 2]] * len(rows), "note": [f"a b c {row}" for row in rows]}
    table.assign(amount=rows % 97 * 1.25, **odd).to_parquet(path := tmp_path / "cases.parquet")
    keys = SEARCH | {
        "columns": {"truth": "t", "prediction": "p"},
        "costs": {"fp": 5, "fn": {"column": "amount"}},
    }
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert rules(on_spark) == [PLANTED]
    assert on_spark.facts.search.skipped == {"row": "id", "tags": "nested", "note": "free_text"}
    assert_same(on_spark.model_dump(), local.model_dump())


def test_the_same_groups_are_found_among_sets(spark, tmp_path):
    table = tagged(error_rate=0.6)
    table.assign(copy=table["p"]).to_parquet(path := tmp_path / "cases.parquet")
    keys = OF_SETS | {"columns": {"truth": "t", "prediction": "p"}}
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert rules(on_spark) == [PLANTED]
    assert on_spark.facts.search.skipped == {"copy": "prediction"}
    assert_same(on_spark.model_dump(), local.model_dump())
