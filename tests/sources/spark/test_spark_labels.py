"""Free text gives the same labels on Spark as on DuckDB."""

import narwhals as nw
import pandas as pd

from reportgen.sources.base import Resources
from reportgen.sources.engines import started
from reportgen.spec.patterns import Pattern
from tests.prepare.labels.test_free_text import READINGS
from tests.sources.spark.support import assert_same, run


def test_each_pattern_reads_the_same_label(spark):
    with started("spark", Resources()) as engine:
        for pattern, answer, label in READINGS:
            frame = engine.small({"answer": [answer.strip()]})
            matched = engine.last_match(frame, "answer", Pattern(pattern), "label")
            assert engine.records(matched.select(nw.col("label")))[0]["label"].strip() == label


def test_an_audit_of_free_text(spark, tmp_path):
    answers = ["A: no. a: YES!\n", "A: No", "I cannot help 😀 " * 5, None, " ", "A: 也许"]
    table = pd.DataFrame({"t": ["yes", "no"] * 3, "p": answers})
    table.to_parquet(path := tmp_path / "answers.parquet")
    keys = {
        "columns": {"truth": "t", "prediction": "p"},
        "positive_class": "yes",
        "answers": {"pattern": r"A: (\S+)", "ignore": ["case", "punctuation"]},
        "rename": {"prediction": {"": "empty"}},
    }
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert on_spark.overall.outcomes.model_dump() == {"tp": 1, "fp": 2, "fn": 2, "tn": 1}
    assert_same(on_spark.model_dump(), local.model_dump())
