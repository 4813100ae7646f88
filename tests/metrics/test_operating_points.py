"""Metrics at an operating point, against scikit-learn's curves and a queue worked by hand."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_recall_curve, roc_curve

from reportgen.errors import InputError
from reportgen.sources.duckdb.engine import LocalEngine
from tests.support import some

POINTS = {
    "recall_at_fpr": {"metric": "recall", "at": {"fpr": 0.05}},
    "precision_at_fpr": {"metric": "precision", "at": {"fpr": 0.05}},
    "recall_at_precision": {"metric": "recall", "at": {"precision": 0.5}},
    "fpr_at_recall": {"metric": "fpr", "at": {"recall": 0.8}},
    "precision_at_rate": {"metric": "precision", "at": {"flag_rate": 0.1}},
    "in_top": {"metric": "precision", "at": {"top": 150}},
    "in_daily_top": {"metric": "precision", "at": {"top": 20, "per": "day"}},
    "caught_monthly": {"metric": "recall", "at": {"top": 90, "per": "month"}},
}
KEYS = {"positive_class": 1, "threshold": 0.5, "columns": {"time": "day"}}


def rows(seed=0, size=6_000, digits=4, weighted=False):
    rng = np.random.default_rng(seed)
    truth, noise = (rng.random(size) < 0.08).astype(int), rng.normal(size=size)
    other = 0.95 * noise + 0.31 * rng.normal(size=size)
    table = pd.DataFrame({"t": truth, "g": rng.choice(["a", "b"], size)})
    for name, own in (("s", noise), ("q", other)):
        table[name] = (1 / (1 + np.exp(2 - own - 2 * truth))).round(digits)
    table["day"] = rng.choice(["2025-01-30", "2025-01-31", "2025-02-01", "2025-02-02"], size)
    return table.assign(w=rng.integers(1, 6, size) / 2) if weighted else table


def _top(table, score, top):
    """The positive weight among the top, and all of it."""
    hits = flagged = 0.0
    for _, tied in table.groupby(-table[score]):
        part = min(1.0, (top - flagged) / tied.w.sum())
        hits, flagged = hits + part * (tied.w @ tied.t), flagged + part * tied.w.sum()
        if part < 1:
            break
    return np.array([hits, flagged])


def expected(table, score="s"):
    table = table if "w" in table else table.assign(w=1.0)
    given, weight = (table.t, table[score]), table.w
    fpr, recall, _ = roc_curve(*given, sample_weight=weight, drop_intermediate=False)
    precisions, recalls, _ = precision_recall_curve(*given, sample_weight=weight)
    hits = recall * (weight @ table.t)
    flagged = hits + fpr * (weight @ (1 - table.t))
    at_fpr = np.flatnonzero(fpr <= 0.05 + 1e-12)[-1]
    at_rate = np.flatnonzero(flagged <= 0.1 * weight.sum() + 1e-9)[-1]
    daily = sum(_top(one, score, 20) for _, one in table.groupby("day"))
    monthly = sum(_top(one, score, 90) for _, one in table.groupby(table.day.str[:7]))
    return {
        "recall_at_fpr": recall[at_fpr],
        "precision_at_fpr": hits[at_fpr] / flagged[at_fpr],
        "recall_at_precision": recalls[precisions >= 0.5].max(),
        "fpr_at_recall": fpr[recall >= 0.8 - 1e-12][0],
        "precision_at_rate": hits[at_rate] / flagged[at_rate],
        "in_top": np.divide(*_top(table, score, 150)),
        "in_daily_top": np.divide(*daily),
        "caught_monthly": monthly[0] / hits[-1],
    }


def assert_agrees(evaluation, table, score="s", names=POINTS, within=1e-9):
    wanted = expected(table, score)
    found = {name: evaluation.metrics[name].value for name in some(names)}
    assert found == pytest.approx({name: wanted[name] for name in names}, abs=within)


def run(audit, table, points=POINTS, **keys):
    return audit(table.to_dict("list"), **{**KEYS, "own_metrics": points, **keys})


@pytest.mark.parametrize(("digits", "weighted"), [(2, False), (2, True), (6, False), (6, True)])
def test_every_set_of_cases_agrees_with_the_curves(audit, digits, weighted):
    table, before = rows(0, digits=digits, weighted=weighted), rows(1, 3_000, digits, weighted)
    result = run(
        audit,
        table,
        slices=["g"],
        challengers={"new": {"score": "q", "threshold": 0.5}},
        others={"previous": before.to_dict("list")},
    )
    assert_agrees(result.overall, table)
    assert_agrees(result.challengers["new"].evaluation, table, "q")
    assert_agrees(result.previous.evaluation, before)
    for value, evaluation in some(result.slices["g"].items()):
        assert_agrees(evaluation, table[table.g == value])
    assert result.previous.differences["in_top"].value is None
    assert result.previous.differences["in_daily_top"].value is None
    assert result.previous.differences["recall_at_fpr"].low is not None


def test_merged_runs_of_negative_cases_serve_where_they_change_nothing(audit):
    names = ["recall_at_fpr", "recall_at_precision", "fpr_at_recall", "in_daily_top"]
    table = rows(digits=6)
    result = run(audit, table, {name: POINTS[name] for name in names}, slices=["g"])
    assert_agrees(result.overall, table, names=names)
    assert_agrees(result.slices["g"]["a"], table[table.g == "a"], names=names)


def test_a_period_has_its_own_cut(audit):
    table, points = rows(), {name: POINTS[name] for name in ("recall_at_fpr", "in_daily_top")}
    for name, evaluation in some(run(audit, table, points, period="month").periods.items()):
        assert_agrees(evaluation, table[table.day.str[:7] == name], names=points)


def test_a_low_score_may_speak_for_the_class(audit):
    table = rows(digits=2)
    keys = {"score_direction": "lower", "score_kind": "rank", "threshold": -50}
    result = run(audit, table.assign(s=-100 * table.s), **keys)
    assert_agrees(result.overall, table)


def test_one_class_among_three_probabilities(audit):
    table = rows()
    named = np.where(table.t, "x", np.where(table.g == "a", "y", "z"))
    given = {"t": named, "x": table.s, "y": (1 - table.s) / 4, "z": (1 - table.s) * 3 / 4}
    given |= {"day": table.day, "g": table.g}
    columns = {"time": "day", "probabilities": {name: name for name in "xyz"}}
    keys = {"positive_class": "x", "production_prevalence": 0.02, "slices": ["g"]}
    result = audit(given, own_metrics=POINTS, columns=columns, **keys)
    assert_agrees(result.overall, table)
    assert_agrees(result.production, at_prevalence(table, 0.02))


def at_prevalence(table, share):
    return table.assign(
        w=np.where(table.t, share / table.t.mean(), (1 - share) / (1 - table.t.mean()))
    )


def test_real_use_moves_the_cut(audit):
    table = rows()
    result = run(audit, table, production_prevalence=0.02)
    assert_agrees(result.production, at_prevalence(table, 0.02))


def test_bins_are_close_and_are_declared(audit, monkeypatch):
    monkeypatch.setattr(LocalEngine, "exact_scores", 500)
    table = rows(digits=6)
    result = run(audit, table, slices=["g"])
    assert result.overall.binned
    assert_agrees(result.overall, table, within=0.005)
    assert_agrees(result.slices["g"]["b"], table[table.g == "b"], within=0.01)


def test_a_precision_out_of_reach_fails_and_earns_no_credit_for_caution(audit):
    table = pd.DataFrame({"t": [1, 0, 1, 0], "s": [0.9, 0.9, 0.2, 0.2], "n": [50, 50, 10, 900]})
    points = {
        name: {"metric": name[4:], "at": {"precision": 0.9}} for name in ("our_recall", "our_fpr")
    }
    rules = [{"metric": "our_recall", "min": 0.3}, {"metric": "our_fpr", "max": 0.01}]
    result = run(audit, table, points, requirements=rules, columns={})
    assert [rule.status for rule in result.requirements] == ["fail", "inconclusive"]
    assert result.overall.metrics["our_recall"].value == 0
    assert result.overall.metrics["our_fpr"].undefined == "no_such_cut"


def test_two_models_on_the_same_rows_are_paired(audit):
    result = run(audit, rows(), challengers={"new": {"score": "q", "threshold": 0.5}})
    own = result.overall.metrics["recall_at_fpr"]
    change = result.challengers["new"].differences["recall_at_fpr"]
    assert change.method == "paired_intervals"
    assert change.high - change.low < own.high - own.low


def test_copies_in_a_cluster_add_no_certainty(audit):
    table = rows(size=1_500).reset_index()
    points = {name: POINTS[name] for name in ("recall_at_fpr", "precision_at_rate")}
    once = run(audit, table, points).overall.metrics
    columns = {"time": "day", "cluster": "index"}
    copied = run(audit, pd.concat([table] * 6), points, columns=columns).overall.metrics
    for name in points:
        width = once[name].high - once[name].low
        assert copied[name].high - copied[name].low == pytest.approx(width, rel=0.3)


@pytest.mark.parametrize(
    ("point", "keys", "said"),
    [
        ({"metric": "recall", "at": {"recall": 0.9}}, {}, "Use metric: precision"),
        (POINTS["caught_monthly"], {"period": "day"}, "Set period: month"),
        (POINTS["in_daily_top"], {"columns": {}}, "needs columns.time"),
        (POINTS["in_top"], {"data": {"test": {"outcomes": "passed_only"}}}, "highest scores"),
    ],
)
def test_what_has_no_meaning_is_refused(audit, point, keys, said):
    with pytest.raises(InputError, match=said):
        run(audit, rows(size=50), {"ours": point}, **keys)


def test_only_the_top_of_each_period_takes_a_further_query(audit, monkeypatch):
    fetched, fetch = [], LocalEngine.fetch
    monkeypatch.setattr(LocalEngine, "fetch", lambda *given: fetched.append(1) or fetch(*given))

    def queries(*names):
        fetched.clear()
        run(audit, rows(size=300), {name: POINTS[name] for name in names})
        return len(fetched)

    assert queries() == queries("precision_at_fpr", "in_top") < queries("in_daily_top")


def test_it_can_be_required_against_another_model(audit):
    table, rule = rows(), {"metric": "recall_at_fpr", "against": "old", "min": -0.2}
    challengers = {"old": {"score": "q", "threshold": 0.5}}
    (judged,) = run(audit, table, challengers=challengers, requirements=[rule]).requirements
    ours, theirs = (expected(table, score)["recall_at_fpr"] for score in "sq")
    assert (judged.status, judged.estimate.value) == ("pass", pytest.approx(ours - theirs))
