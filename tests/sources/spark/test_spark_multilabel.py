"""Sets of labels give the same audit on both engines."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from reportgen.batches import SCORES_AT_ONCE
from tests.sources.spark.support import assert_same, run
from tests.tasks.label_sets import simulated


def test_native_lists_scores_and_a_column_for_each_label(spark, tmp_path):
    cases = simulated(0, labels=3)
    table = cases.columns() | {"t": cases.sets(cases.truth), "g": np.arange(300) % 2}
    pd.DataFrame(table | {"w": np.linspace(0.5, 2, 300)}).to_parquet(path := tmp_path / "d.parquet")
    keys = {
        "task": "multilabel",
        "columns": {"truth": "t", "probabilities": "s_*", "weight": "w"},
        "threshold": {"by_label": {"l1": 0.3}, "default": 0.6},
        "costs": {"fp": 1, "fn": 4},
        "slices": ["g"],
        "challengers": {"logged": {"prediction": cases.mapped("d")}},
    }
    on_spark, local = (run(str(path), engine, **keys) for engine in ("spark", "local"))
    assert on_spark.overall.per_class["l0"].cases == cases.truth[:, 0].sum()
    for part in ("overall", "slices", "thresholds", "challengers", "checks"):
        assert_same(on_spark.model_dump()[part], local.model_dump()[part])


def test_more_labels_than_one_batch_holds(spark, tmp_path):
    cases = simulated(1, count=80, labels=SCORES_AT_ONCE + 2)
    pd.DataFrame(cases.columns()).to_parquet(path := tmp_path / "d.parquet")
    keys = {"columns": {"truth": "t", "probabilities": "s_*"}, "label_separator": "|"}
    result = run(str(path), "spark", task="multilabel", threshold=0.5, **keys)
    measured = [result.overall.per_class[name].metrics["roc_auc"].value for name in cases.labels]
    assert measured == pytest.approx(roc_auc_score(cases.truth, cases.scores, average=None))


def test_a_row_of_two_empty_sets_is_a_case(spark, tmp_path):
    (path := tmp_path / "d.csv").write_text("t,p\na|b,a\n,\n\nb,\n")
    keys = {"columns": {"truth": "t", "prediction": "p"}, "label_separator": "|"}
    for engine in ("spark", "local"):
        assert run(str(path), engine, task="multilabel", **keys).overall.cases == 3


def test_a_label_file_clusters_amounts_and_review(spark, tmp_path):
    table = simulated(1, count=120, labels=2).columns()
    table |= {"id": np.arange(120), "site": np.arange(120) // 4, "amount": np.arange(120) % 7}
    pd.DataFrame({"id": table["id"], "t": table.pop("t")}).to_csv(tmp_path / "t.csv", index=False)
    pd.DataFrame(table).to_csv(tmp_path / "d.csv", index=False)
    source = {"path": str(tmp_path / "d.csv"), "labels": str(tmp_path / "t.csv")}
    keys = {
        "task": "multilabel",
        "label_separator": "|",
        "columns": {"id": "id", "truth": "t", "probabilities": "s_*", "cluster": "site"},
        "threshold": 0.5,
        "costs": {"fp": 1, "fn": {"column": "amount"}},
        "review": {"sample": 4, "show": 3},
    }
    on_spark, local = (run(source, engine, **keys) for engine in ("spark", "local"))
    assert on_spark.overall.clusters == 30 and len(on_spark._review_rows) == 4
    for part in ("overall", "thresholds", "facts", "shown_mistakes"):
        assert_same(on_spark.model_dump()[part], local.model_dump()[part])


def test_vectors_of_logits_free_text_prices_and_a_row_for_each_label(spark, tmp_path):
    cases = simulated(2, count=120, labels=2)
    ids, codes = np.nonzero(cases.truth)
    tags = {"id": ids, "t": [cases.labels[code] for code in codes]}
    pd.DataFrame(tags).to_csv(tmp_path / "t.csv", index=False)
    table = {"id": np.arange(120), "v": (8 * cases.scores - 4).tolist(), "g": np.arange(120) % 2}
    table |= {
        "said": [f"Tags: {one}" for one in cases.sets(cases.given)],
        "fee": np.arange(120) % 5,
    }
    pd.DataFrame(table).to_parquet(tmp_path / "d.parquet")
    labels = {"path": str(tmp_path / "t.csv"), "absent": "l0"}
    keys = {
        "task": "multilabel",
        "classes": cases.labels,
        "columns": {"id": "id", "truth": "t", "probabilities": "v", "price": "fee"},
        "score_kind": "logit",
        "threshold": {"by": "g", "values": {"0": -0.5}, "default": 0.5},
        "costs": {"tp": -2, "fp": 1, "fn": 1},
        "answers": {"pattern": "Tags: (.+)"},
        "challengers": {"llm": {"prediction": "said", "price": "g"}},
    }
    source = {"path": str(tmp_path / "d.parquet"), "labels": labels}
    on_spark, local = (run(source, engine, **keys) for engine in ("spark", "local"))
    assert on_spark.overall.per_class["l1"].cases == cases.truth[:, 1].sum()
    for part in ("overall", "thresholds", "challengers"):
        assert_same(on_spark.model_dump()[part], local.model_dump()[part])
