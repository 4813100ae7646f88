"""Many probabilities are held in NumPy, and give what the engine gives."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import reportgen
from reportgen.prepare.scores import in_memory
from tests.sources.spark.support import assert_same
from tests.support import AS_OF

CLASSES, ROWS = 60, 600
SPEC = {"version": 1, "columns": {"truth": "t", "probabilities": "p_*"}}


def table(seed=0):
    """With ties, and with columns in another order than the classes."""
    rng = np.random.default_rng(seed)
    truth = rng.permutation(ROWS) % CLASSES
    odds = (
        rng.integers(1, 4, (ROWS, CLASSES))
        + 3 * rng.integers(0, 2, (ROWS, 1)) * np.eye(CLASSES)[truth]
    )
    shares = odds / odds.sum(axis=1, keepdims=True)
    columns = {f"p_{code}": shares[:, code] for code in rng.permutation(CLASSES)}
    columns |= {f"q_{code}": shares[::-1, code] for code in range(CLASSES)}
    others = {"g": rng.choice(["a", "b"], ROWS), "w": rng.choice([0, 1, 2.5], ROWS)}
    logged = np.where(rng.random(ROWS) < 0.7, truth, rng.integers(0, CLASSES + 1, ROWS))
    return pd.DataFrame({"t": truth, "logged": logged, **others, **columns})


def audited(folder, rows, **keys):
    rows.to_csv(folder / "wide.csv", index=False)
    table(1).to_parquet(folder / "before.parquet")
    data = {"test": {"path": str(folder / "wide.csv"), **keys.pop("source", {})}}
    data |= {"previous": str(folder / "before.parquet")} if keys.pop("previous", False) else {}
    columns = SPEC["columns"] | keys.pop("columns", {})
    return reportgen.audit(SPEC | keys | {"data": data, "columns": columns}, as_of=AS_OF)


def test_against_scikit_learn(tmp_path):
    rows = table()
    found = audited(tmp_path, rows).overall.metrics
    shares, truth = rows[[f"p_{code}" for code in range(CLASSES)]], rows.t
    assert found["log_loss"].value == pytest.approx(metrics.log_loss(truth, shares))
    assert found["brier"].value == pytest.approx(metrics.brier_score_loss(truth, shares))
    auc = metrics.roc_auc_score(truth, shares, multi_class="ovr")
    assert found["roc_auc"].value == pytest.approx(auc)


@pytest.mark.parametrize(
    "keys",
    [
        {"top_k": 3, "slices": ["g"], "hand_over": {"below": 0.03}},
        {"columns": {"prediction": "logged", "weight": "w"}, "previous": True},
        {"source": {"where": {"g": "a"}}, "challengers": {"other": {"probabilities": "q_*"}}},
    ],
)
def test_the_engine_gives_the_same(tmp_path, monkeypatch, keys):
    joined, join = [], in_memory.InMemoryModel.join
    monkeypatch.setattr(in_memory.InMemoryModel, "join", lambda *given: joined.append(join(*given)))
    in_numpy = audited(tmp_path, table(), **keys)
    assert joined
    monkeypatch.setattr(in_memory, "_MOST_ROWS", 0)
    assert_same(in_numpy.model_dump(), audited(tmp_path, table(), **keys).model_dump())


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("p_7", "1.5", "is outside 0 to 1"),
        ("p_7", "0.5", "the probabilities sum to"),
        ("p_7", "0_1", "'0_1'"),
        ("p_7", "NA", "is a missing value"),
        ("t", "", "is a missing value"),
    ],
)
def test_a_bad_value_is_still_refused_by_its_line(tmp_path, column, value, message):
    rows = table().astype({column: str})
    rows.loc[40, column] = value
    with pytest.raises(reportgen.InputError, match=f"line 42: .*{message}"):
        audited(tmp_path, rows)
