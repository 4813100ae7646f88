"""Past the limit of distinct scores, curves are binned within a bound, and counts stay exact."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import average_precision_score, roc_auc_score

import reportgen
from reportgen.counting import bins
from reportgen.sources.duckdb.engine import LocalEngine
from tests.support import AS_OF

ROWS = 40_000
# Each turns a normal signal into scores of a kind.
SHAPES = {
    "ordinary": ("probability", lambda x: expit(x - 2)),
    "near 0": ("probability", lambda x: np.exp(20 * x - 400)),
    "near 1": ("probability", lambda x: 1 - 1e-11 * expit(-x)),
    "saturated": ("probability", lambda x: expit(300 * x)),
    "crowded inside": ("probability", lambda x: 0.3 + 1e-10 * x),
    "heavy ties": ("probability", lambda x: np.where(abs(x) < 1, 0.25, 0.25 + 1e-7 * x)),
    "large logits": ("logit", lambda x: 5_000 * x),
    "shifted logits": ("logit", lambda x: x - 1e6),
    "every magnitude": ("rank", lambda x: np.sign(x) * 10.0 ** (80 * np.minimum(abs(x), 6) - 250)),
}


@pytest.fixture(autouse=True)
def low_limit(monkeypatch):
    monkeypatch.setattr(LocalEngine, "exact_scores", 2_000)


@pytest.fixture
def passes(monkeypatch):
    """The table that each pass over the rows gave."""
    tables, real = [], bins.grouped_sums

    def counted(*arguments):
        tables.append(real(*arguments))
        return tables[-1]

    monkeypatch.setattr(bins, "grouped_sums", counted)
    return tables


def cases(shape="ordinary", prevalence=0.2, rows=ROWS):
    rng = np.random.default_rng(0)
    truth = (rng.random(rows) < prevalence).astype(int)
    signal = rng.normal(1.5 * truth)
    return pd.DataFrame(
        {
            "t": truth,
            "s": SHAPES[shape][1](signal),
            "challenger": SHAPES[shape][1](signal + rng.normal(0, 0.2, rows)),
            "w": rng.lognormal(0, 2, rows),
            "amount": rng.integers(1, 200, rows),
            "region": rng.choice(["a", "b", "tiny"], rows, p=[0.7, 0.297, 0.003]),
        }
    )


def run(frame, columns=(), **keys):
    spec = {
        "version": 1,
        "columns": {"truth": "t", "score": "s", **dict(columns)},
        "positive_class": "1",
        "threshold": 0.3,
    }
    return reportgen.audit(spec | keys, {"test": frame}, as_of=AS_OF)


def assert_close(evaluation, frame, score="s", weighted=False):
    expected = roc_auc_score(frame.t, frame[score], sample_weight=frame.w if weighted else None)
    assert evaluation.binned
    assert evaluation.metrics["roc_auc"].value == pytest.approx(expected, abs=1e-4)


def outcomes_at(frame, threshold):
    flagged, positive = frame.s >= threshold, frame.t == 1
    cells = flagged & positive, flagged & ~positive, ~flagged & positive, ~flagged & ~positive
    return dict(zip(("tp", "fp", "fn", "tn"), (int(cell.sum()) for cell in cells), strict=True))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("prevalence", "weighted"), [(0.0005, False), (0.3, True)])
def test_auc_is_within_its_bound(shape, prevalence, weighted, passes):
    frame = cases(shape, prevalence)
    overall = run(frame, {"weight": "w"} if weighted else {}, score_kind=SHAPES[shape][0]).overall
    assert_close(overall, frame, weighted=weighted)
    precision = average_precision_score(
        frame.t, frame.s, sample_weight=frame.w if weighted else None
    )
    assert overall.metrics["average_precision"].value == pytest.approx(precision, abs=1e-3)
    assert len(passes) <= 3


def test_ordinary_scores_take_one_pass(passes):
    run(cases(prevalence=0.02))
    assert len(passes) == 1


def test_the_bound_holds_where_errors_do_not_cancel():
    """In each close pair the positive case is ahead, so every shared bin loses AUC."""
    low = np.repeat(np.linspace(0.1, 0.9, 50), 200) + np.tile(np.arange(200) * 1e-15, 50)
    frame = pd.DataFrame({"t": np.repeat([0, 1], len(low)), "s": np.append(low, low + 1e-12)})
    assert_close(run(frame).overall, frame)


def test_few_distinct_scores_stay_exact():
    frame = cases().round({"s": 2})
    overall = run(frame).overall
    assert not overall.binned
    assert overall.metrics["roc_auc"].value == pytest.approx(roc_auc_score(frame.t, frame.s), 1e-12)


def test_one_class_has_no_auc():
    overall = run(cases(prevalence=0), classes=["1", "0"]).overall
    assert overall.metrics["roc_auc"].value is None


@pytest.mark.parametrize("shape", ["ordinary", "crowded inside"])
def test_slices_costs_and_challengers(shape, monkeypatch):
    frame = cases(shape)
    # A slice whose scores would all fit in one bin of the whole.
    frame.loc[frame.region == "tiny", "s"] = 0.7 + 1e-6 * frame.s
    keys = {
        "slices": ["region"],
        "costs": {"fp": 5, "fn": {"column": "amount"}},
        "challengers": {"new": {"score": "challenger"}},
    }
    result = run(frame, **keys)
    monkeypatch.setattr(LocalEngine, "exact_scores", ROWS)
    exact = run(frame, **keys)

    assert_close(result.overall, frame)
    assert_close(result.challengers["new"].evaluation, frame, "challenger")
    for region, rows in frame.groupby("region"):
        assert_close(result.slices["region"][region], rows)
    assert result.overall.outcomes.model_dump() == outcomes_at(frame, 0.3)
    assert result.overall.cost == exact.overall.cost
    for name in ("ece", "brier", "log_loss"):
        assert result.overall.metrics[name].value == pytest.approx(
            exact.overall.metrics[name].value
        )
    ours, theirs = (r.challengers["new"].differences["roc_auc"] for r in (result, exact))
    assert ours.high - ours.low == pytest.approx(theirs.high - theirs.low, rel=0.01)

    for name in ("min_cost", "max_f1", "pr_corner", "youden", "recommended"):
        candidate = getattr(result.thresholds, name)
        outcomes = outcomes_at(frame, candidate.threshold)
        missed = frame.amount[(frame.t == 1) & (frame.s < candidate.threshold)].sum()
        assert (frame.s == candidate.threshold).any()
        assert candidate.outcomes.model_dump() == outcomes
        assert candidate.cost == 5 * outcomes["fp"] + missed
    assert result.thresholds.min_cost.cost <= 1.002 * exact.thresholds.min_cost.cost


def test_many_slices_keep_the_table_small_and_the_whole_close(monkeypatch, passes):
    monkeypatch.setattr(bins, "_FEWEST_ENTRIES", 20_000)
    frame = cases().assign(region=np.arange(ROWS) % 20)
    result = run(frame, slices=["region"])
    assert_close(result.overall, frame)
    assert max(len(table["rows"]) for table in passes if "group0_0" in table) <= 20_000


def test_each_class_is_binned_against_the_rest():
    rng = np.random.default_rng(1)
    shares = rng.dirichlet([1, 1, 1], 20_000)
    truth = (rng.random((len(shares), 1)) > shares.cumsum(axis=1)).sum(axis=1)
    frame = pd.DataFrame(shares, columns=["p0", "p1", "p2"]).assign(t=truth)
    spec = {"columns": {"truth": "t", "probabilities": {str(n): f"p{n}" for n in range(3)}}}
    overall = reportgen.audit({"version": 1, **spec}, {"test": frame}, as_of=AS_OF).overall
    assert overall.binned
    expected = roc_auc_score(truth, shares, multi_class="ovr")
    assert overall.metrics["roc_auc"].value == pytest.approx(expected, abs=1e-4)
