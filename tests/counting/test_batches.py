"""Wide data, counted a few columns at a time, gives each column its own numbers."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, log_loss, roc_auc_score

import reportgen
from reportgen import InputError, limits
from reportgen.batches import SCORES_AT_ONCE
from reportgen.counting import cell_queries, score_tables
from reportgen.sources.duckdb.engine import LocalEngine
from tests.support import some
from tests.tasks.label_sets import audit_sets, simulated

ROWS, CLASSES = 600, 5
# Of few values, which are compared, and of many, which are joined.
SLICES = {"a": 2, "b": 3, "c": 14, "d": 2, "e": 4}


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(cell_queries, "GROUPINGS_AT_ONCE", 2)
    monkeypatch.setattr(score_tables, "GROUPINGS_AT_ONCE", 2)
    monkeypatch.setattr(score_tables, "SCORES_AT_ONCE", 2)


def audit_frame(frame, columns, **keys):
    spec = {"version": 1, "columns": {"truth": "t", **columns}, **keys}
    return reportgen.audit(spec, {"test": frame})


@pytest.mark.parametrize("weighted", [False, True])
def test_probabilities_by_slice(weighted):
    rng = np.random.default_rng(0)
    shares = rng.dirichlet(np.ones(CLASSES), ROWS)
    names = {str(code): f"p{code}" for code in range(CLASSES)}
    frame = pd.DataFrame(shares, columns=list(names.values())).assign(
        t=[rng.choice(CLASSES, p=row) for row in shares],
        w=rng.lognormal(size=ROWS) if weighted else 1.0,
        **{column: rng.integers(values, size=ROWS) for column, values in SLICES.items()},
    )
    columns = {"probabilities": names} | ({"weight": "w"} if weighted else {})
    result = audit_frame(frame, columns, slices=list(SLICES))

    evaluations = [(result.overall, frame)]
    evaluations += [(result.slices[column]["1"], frame[frame[column] == 1]) for column in SLICES]
    for evaluation, rows in some(evaluations):
        given = rows[list(names.values())].to_numpy()
        expected = {
            "accuracy": accuracy_score(rows.t, given.argmax(axis=1), sample_weight=rows.w),
            "log_loss": log_loss(rows.t, given, sample_weight=rows.w),
            "roc_auc": roc_auc_score(rows.t, given, sample_weight=rows.w, multi_class="ovr"),
        }
        measured = {name: evaluation.metrics[name].value for name in expected}
        assert measured == pytest.approx(expected, rel=1e-12)


# The scores are fetched, summed together, or summed a label at a time.
@pytest.mark.parametrize(("weighted", "exact_scores"), [(False, 9_000), (True, 9_000), (True, 299)])
@pytest.mark.parametrize("layout", ["sets", "columns"])
def test_labels_by_slice(tmp_path, monkeypatch, weighted, exact_scores, layout):
    monkeypatch.setattr(LocalEngine, "exact_scores", exact_scores)
    cases, group = simulated(2, labels=5), np.arange(300) % 2
    weight = np.linspace(0.5, 2, 300) if weighted else np.ones(300)
    columns = {"truth": "t" if layout == "sets" else cases.mapped("y"), "probabilities": "s_*"}
    result = audit_sets(
        tmp_path,
        cases.columns() | {"g": group, "w": weight},
        columns=columns | ({"weight": "w"} if weighted else {}),
        label_separator="|" if layout == "sets" else None,
        slices=["g"],
    )
    for evaluation, rows in ((result.overall, group >= 0), (result.slices["g"]["1"], group == 1)):
        truth, scores = cases.truth[rows], cases.scores[rows]
        expected = roc_auc_score(truth, scores, sample_weight=weight[rows], average=None)
        assert evaluation.metrics["roc_auc"].value == pytest.approx(expected.mean(), rel=1e-12)
    expected = roc_auc_score(cases.truth, cases.scores, sample_weight=weight, average=None)
    measured = [result.overall.per_class[name].metrics["roc_auc"].value for name in cases.labels]
    assert measured == pytest.approx(expected, rel=1e-12)


def test_more_labels_in_a_batch_need_no_more_queries(tmp_path, monkeypatch):
    monkeypatch.setattr(score_tables, "SCORES_AT_ONCE", SCORES_AT_ONCE)
    queries = []
    for name in ("fetch", "records", "small"):
        run = getattr(LocalEngine, name)
        monkeypatch.setattr(
            LocalEngine, name, lambda *given, run=run: queries.append(run) or run(*given)
        )

    def queries_for(labels):
        cases = simulated(3, count=60, labels=labels)
        columns = {"truth": cases.mapped("y"), "probabilities": "s_*"}
        queries.clear()
        audit_sets(tmp_path, cases.columns(), columns=columns, label_separator=None)
        return len(queries)

    # Past 20 labels, one more query checks all their probabilities at once.
    assert queries_for(SCORES_AT_ONCE) == queries_for(21) == queries_for(4) + 1


def test_challengers():
    rng = np.random.default_rng(1)
    truth = rng.integers(2, size=ROWS)
    scores = {f"s{n}": rng.beta(1 + n * truth, 2) for n in range(5)}
    logged = {f"p{n}": rng.integers(2, size=ROWS) for n in range(4)}
    challengers = {name: {"score": name} for name in scores}
    challengers |= {name: {"prediction": name} for name in logged}
    frame = pd.DataFrame({"t": truth, **scores, **logged})
    keys = {"positive_class": "1", "threshold": 0.5, "challengers": challengers}
    result = audit_frame(frame, {"score": "s0"}, **keys)
    for name in some(challengers):
        metrics = result.challengers[name].evaluation.metrics
        assert metrics["accuracy"].value == pytest.approx(accuracy_score(truth, frame[name] >= 0.5))
        if name in scores:
            assert metrics["roc_auc"].value == pytest.approx(roc_auc_score(truth, frame[name]))


@pytest.mark.parametrize("rows", [50, 500])
def test_the_slice_column_with_too_many_values_is_named(rows, monkeypatch):
    monkeypatch.setattr(limits, "SLICE_VALUES", 10)
    monkeypatch.setattr("reportgen.prepare.groups.dimensions._SLICE_SPELLINGS", 40)
    frame = pd.DataFrame({"t": np.arange(rows) % 2, "a": "x", "b": None, "c": range(rows), "d": 1})
    with pytest.raises(InputError, match="slice column 'c'"):
        audit_frame(frame, {"prediction": "t"}, positive_class="1", slices=list("abcd"))


@pytest.mark.parametrize(
    ("first", "second", "complaint"),
    [
        (None, 0.08, "'p0' is a missing value"),
        (-0.01, 0.09, "'p0' is outside 0 to 1"),
        (0.5, 0.04, "the probabilities sum to 1.46"),
    ],
)
def test_a_fault_among_many_probabilities_has_its_row(first, second, complaint):
    names = {str(code): f"p{code}" for code in range(25)}
    frame = pd.DataFrame({"t": range(25), **dict.fromkeys(names.values(), 0.04)})
    frame.loc[6, ["p0", "p1"]] = first, second
    with pytest.raises(InputError, match=f"row 7: .*{complaint}"):
        audit_frame(frame, {"probabilities": names})
