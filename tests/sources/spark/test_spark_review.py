"""Mistakes with their text, on Spark."""

import pandas as pd

from tests.sources.spark.support import assert_same, run


def test_the_same_mistakes_and_texts_as_duckdb(spark, tmp_path):
    texts = ["two\nlines", "退款" * 200, None, "=1+1", "fine", "tied"]
    cases = {
        "id": list("abcdef"),
        "s": [0.1, 0.2, 0.9, 0.8, 0.1, 0.8],
        "amount": [5.0, 70.0, None, None, None, None],
        "mail": [{"body": text, "tags": ["急", "b"]} for text in texts],
    }
    pd.DataFrame(cases).to_parquet(tmp_path / "p.parquet")
    (tmp_path / "t.csv").write_text("id,t,why\na,1,lost\nb,1,stolen\n")
    labels = {"path": str(tmp_path / "t.csv"), "absent": 0}
    source = {"path": str(tmp_path / "p.parquet"), "labels": labels}
    keys = {
        "columns": {"id": "id", "truth": "t", "score": "s"},
        "positive_class": 1,
        "threshold": 0.5,
        "costs": {"fp": 1, "fn": {"column": "amount"}},
        "review": {"sample": 9, "show": 4, "columns": ["mail.body", "mail.tags", "why"]},
    }
    ours, local = (run(source, engine, **keys) for engine in ("spark", "local"))

    assert [case.id for one in ours.shown_mistakes for case in one.shown] == list("bacd")
    assert_same(ours.model_dump()["shown_mistakes"], local.model_dump()["shown_mistakes"])
    sampled = {row["id"]: row["texts"] for row in ours._review_rows}
    assert sampled == {row["id"]: row["texts"] for row in local._review_rows}
    assert sampled["b"] == ["退款" * 200, '["急","b"]', "stolen"]
