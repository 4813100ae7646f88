"""The forms that scores, answers, costs and true sets may take, each against a plainer one."""

import json

import numpy as np
import pytest
from sklearn import metrics as sk

from reportgen.errors import InputError
from tests.report.support import text_of
from tests.tasks.label_sets import audit_sets, simulated


def off_the_edges(cases):
    """A change of units may round a score on the edge of a calibration bin to either side."""
    percents = np.round(100 * cases.scores).clip(1, 99)
    return cases._replace(scores=(percents + (percents % 10 == 0)) / 100)


NOW, THEN = (off_the_edges(simulated(seed, count=200, labels=3)) for seed in (0, 1))
SCORED = {"truth": "t", "probabilities": "s_*"}
PARTS = ("overall", "slices", "previous", "challengers", "facts")


def whole_audit(folder, more=lambda cases: {}, **keys):
    """With slices, an earlier period and a challenger. `more` gives further columns."""
    now, then = (cases.columns() | {"g": np.arange(200) % 2} | more(cases) for cases in (NOW, THEN))
    challengers = {"eager": {"probabilities": "s_*", "threshold": 0.3, "score_kind": "probability"}}
    keys = {"slices": ["g"], "challengers": challengers, "costs": {"fp": 1, "fn": 3}} | keys
    return audit_sets(folder, now, others={"previous": then}, **keys)


def leaves(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, one in items for at, leaf in leaves(one, f"{path}.{key}").items()}


def assert_alike(got, expected, parts=PARTS):
    ours, theirs = (leaves(one.model_dump(include=set(parts))) for one in (got, expected))
    assert ours and ours == pytest.approx(theirs)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return whole_audit(tmp_path_factory.mktemp("plain"))


def by_position(labels, row):
    return row


def by_rank(labels, row):
    return [{"label": one, "score": p} for p, one in sorted(zip(row, labels, strict=True))]


@pytest.mark.parametrize(("form", "classes"), [(by_position, NOW.labels), (by_rank, None)])
def test_a_column_of_vectors(tmp_path, plain, form, classes):
    def vectors(cases):
        return {"v": [json.dumps(form(cases.labels, row)) for row in cases.scores.tolist()]}

    keys = {"columns": SCORED | {"probabilities": "v"}, "classes": classes}
    keys["challengers"] = {"eager": {"probabilities": "v", "threshold": 0.3}}
    assert_alike(whole_audit(tmp_path, vectors, **keys), plain, (*PARTS, "thresholds"))


@pytest.mark.parametrize(
    ("scores", "classes", "message"),
    [
        (NOW.scores, None, "line 2.*List classes in the order"),
        (NOW.scores[:, :2], NOW.labels, "line 2.*length of 2"),
        (NOW.scores * 2, NOW.labels, "line .*no probability"),
        (-np.sort(-NOW.scores), NOW.labels, "is sorted"),
    ],
)
def test_bad_vectors(tmp_path, scores, classes, message):
    table = NOW.columns() | {"v": list(map(str, scores.tolist()))}
    with pytest.raises(InputError, match=message):
        audit_sets(tmp_path, table, columns=SCORED | {"probabilities": "v"}, classes=classes)


UNITS = {
    "percent": lambda p: np.round(100 * p),
    "logit": lambda p: np.log(p / (1 - p)),
    "rank": lambda p: 1000 * p - 7,
}


def in_units(kind):
    return lambda cases: {f"u_l{i}": UNITS[kind](cases.scores[:, i]) for i in range(3)}


@pytest.mark.parametrize("kind", UNITS)
def test_scores_in_other_units(tmp_path, plain, kind):
    keys = {"columns": SCORED | {"probabilities": "u_*"}, "score_kind": kind}
    result = whole_audit(tmp_path, in_units(kind), threshold=float(UNITS[kind](0.5)), **keys)
    ours, theirs = (leaves(one.model_dump(include=set(PARTS))) for one in (result, plain))
    if kind == "rank":
        assert "ece" not in result.overall.metrics and not result.facts.calibration
        theirs = {at: theirs[at] for at in ours if at in theirs}
    assert ours == pytest.approx(theirs)
    assert result.thresholds.advice == plain.thresholds.advice
    for name in NOW.labels:
        advised, expected = (one.thresholds.by_label[name] for one in (result, plain))
        assert advised.threshold == pytest.approx(UNITS[kind](expected.threshold))
        flagged = in_units(kind)(NOW)[f"u_{name}"] >= advised.shortest
        assert flagged.sum() == expected.outcomes.tp + expected.outcomes.fp
    pasted = result.options["by_label"].change["threshold"]["by_label"]
    assert pasted == {name: one.shortest for name, one in result.thresholds.by_label.items()}


@pytest.mark.parametrize("kind", ["percent", "logit"])
def test_earlier_probabilities_are_put_in_todays_units(tmp_path, plain, kind):
    keys = {"columns": SCORED | {"probabilities": "u_*"}, "score_kind": kind}
    keys |= {"data": {"previous": {"columns": {"probabilities": "s_*"}}}}
    result = whole_audit(tmp_path, in_units(kind), threshold=float(UNITS[kind](0.5)), **keys)
    assert_alike(result, plain, ["previous"])


def test_a_mistakes_confidence_is_a_probability(tmp_path):
    table = {"id": [1, 2], "t": ["a", "b"], "s_a": [-np.log(3), -1], "s_b": [-2, 1]}
    keys = {"columns": SCORED | {"id": "id"}, "review": {"sample": 1}}
    result = audit_sets(tmp_path, table, score_kind="logit", threshold=0, **keys)
    assert [row["confidence"] for row in result._review_rows] == pytest.approx([0.75])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"score_kind": "percent"}, "runs from 0 to 1"),
        ({"score_kind": "percent", "threshold": {"by_label": {"l0": 101}}}, "outside 0 to 100"),
        ({"score_kind": "rank", "metrics": ["ece"]}, "ece needs probabilities"),
        ({"challengers": {"x": {"prediction": "p", "score_kind": "logit"}}}, "has no effect"),
        ({"challengers": {"x": {"probabilities": "s_*", "score_kind": "percent"}}}, "other units"),
    ],
)
def test_units_that_do_not_fit(tmp_path, keys, message):
    with pytest.raises(InputError, match=message):
        audit_sets(tmp_path, NOW.columns(), **keys)


def prices(cases):
    dear = np.round(cases.scores[:, 0] / 10, 3)
    return {"dear": dear, "cheap": dear / 4 + 0.001, "site": np.arange(200) // 4, "same": [1] * 200}


@pytest.mark.parametrize("clusters", [{}, {"cluster": "site"}])
def test_a_price_is_measured_as_for_one_class(tmp_path, clusters):
    priced = {"price": "dear", **clusters}
    keys = {"columns": SCORED | priced, "requirements": [{"metric": "price_per_1000", "max": 1}]}
    keys["challengers"] = {"small": {"probabilities": "s_*", "price": "cheap"}}
    result = whole_audit(tmp_path, prices, **keys)
    keys = {"task": None, "label_separator": None, "threshold": None, "costs": None}
    keys["columns"] = {"truth": "same", "prediction": "same", **priced}
    keys["challengers"] = {"small": {"prediction": "same", "price": "cheap"}}
    alone = whole_audit(tmp_path, prices, positive_class=1, classes=[0, 1], **keys)

    def figures(audit):
        small = audit.challengers["small"]
        parts = (audit.overall, audit.slices["g"]["1"], audit.previous.evaluation, small.evaluation)
        measured = [*(part.metrics for part in parts), small.differences]
        return leaves([one["price_per_1000"].model_dump() for one in measured])

    assert figures(result) == pytest.approx(figures(alone))
    now, then = (1000 * prices(cases)["dear"].mean() for cases in (NOW, THEN))
    assert result.overall.metrics["price_per_1000"].value == pytest.approx(now)
    assert result.previous.differences["price_per_1000"].value == pytest.approx(now - then)
    assert result.conclusion.kind != "no_target" and "small" in text_of(result)


ANSWERED = {"columns": {"truth": "t", "prediction": "p"}, "threshold": None}
FREE_TEXT = ANSWERED | {"answers": {"pattern": "Tags: (.+)", "ignore": ["case", "punctuation"]}}


def test_sets_in_free_text(tmp_path):
    def chatty(cases):
        sets = (
            "|".join(labels).upper() + "." if labels else "[]" for labels in cases.sets(cases.given)
        )
        return {"p": [f"Tags: l0?\nNo, wait. TAGS: {text}" for text in sets]}

    keys = {"challengers": {"twin": {"prediction": "p"}}}
    result = whole_audit(tmp_path, chatty, **FREE_TEXT, **keys)
    assert_alike(result, whole_audit(tmp_path, **ANSWERED, **keys))


@pytest.mark.parametrize("unread", ["I cannot help Ann Lee with that", "Tags: ", ""])
def test_an_unread_answer_is_no_empty_set(tmp_path, unread):
    table = {"t": ["a", "", "b", ""], "p": ["Tags: a", unread, "Tags: a|b", "Tags: []"]}
    with pytest.raises(InputError, match=r"line 3.*missing value.*answers\.pattern"):
        audit_sets(tmp_path, table, **FREE_TEXT)
    result = audit_sets(tmp_path, table, data={"test": {"on_missing": "drop"}}, **FREE_TEXT)
    assert result.rows.dropped == 1 and result.checks["dropped_rows"].status != "pass"
    assert result.overall.metrics["subset_accuracy"].value == pytest.approx(2 / 3)
    assert "Ann Lee" not in result.model_dump_json()


def test_a_rare_answer_in_free_text_is_not_quoted(tmp_path):
    table = {"t": ["a", "b", "b"], "p": ["Tags: a", "Tags: b|call Ann Lee", "Tags: b"]}
    result = audit_sets(tmp_path, table, **FREE_TEXT)
    assert result.overall.per_class["(rare answer 1)"].outcomes.fp == 1
    assert "ann lee" not in (result.model_dump_json() + text_of(result)).lower()


def amounts(cases):
    return {"amount": np.arange(200) % 9 - 2, "three": [3] * 200, "site": np.arange(200) // 4}


@pytest.mark.parametrize("fn", [3, -1, {"column": "amount"}])
def test_gains_and_right_answers_are_priced(tmp_path, fn):
    result = whole_audit(tmp_path, amounts, costs={"tp": -5, "fp": 2, "fn": fn, "tn": 0.25})
    missed = amounts(NOW)["amount"][:, None] if isinstance(fn, dict) else fn

    def costs(given):
        return np.where(NOW.truth, np.where(given, -5, missed), np.where(given, 2, 0.25))

    cost, by_case = result.overall.cost, costs(NOW.given).sum(axis=1)
    assert cost.total == pytest.approx(by_case.sum())
    baselines = [cost.baselines.flag_all, cost.baselines.flag_none]
    assert baselines == pytest.approx([costs(True).sum(), costs(False).sum()])
    normal = 2 * 1.96 * by_case.std() * np.sqrt(200)
    assert cost.low < cost.total < cost.high < 0 and 0.9 < (cost.high - cost.low) / normal < 1.3
    gap = costs(NOW.scores >= 0.3).sum(axis=1) - by_case
    change = result.challengers["eager"].differences["cost_per_case"]
    assert change.value == pytest.approx(gap.mean())
    assert change.high - change.low == pytest.approx(2 * 1.96 * gap.std() / np.sqrt(200), rel=0.1)

    alone = audit_sets(tmp_path, NOW.columns() | amounts(NOW), costs=result.spec.costs.model_dump())
    cheapest = np.min(
        [costs(NOW.scores >= cut).sum(axis=0) for cut in np.arange(102) / 100], axis=0
    )
    assert [one.cost for one in alone.thresholds.by_label.values()] == pytest.approx(cheapest)


def test_gains_beside_a_column_that_is_constant(tmp_path):
    constant, column = (
        whole_audit(
            tmp_path,
            amounts,
            costs={"tp": -5, "fp": 2, "fn": fn, "tn": 0.25},
            columns=SCORED | {"cluster": "site"},
        )
        for fn in (3, {"column": "three"})
    )
    for audit_of in (lambda one: one.previous, lambda one: one.challengers["eager"]):
        got, expected = (audit_of(one).differences["cost_per_case"] for one in (column, constant))
        assert got.model_dump() == pytest.approx(expected.model_dump())
    per_case = constant.overall.metrics["cost_per_case"]
    assert per_case.low < per_case.value < per_case.high < 0


@pytest.mark.parametrize(
    ("rule", "shown"),
    [
        ({"by": "stake", "values": {"1": 0.6, "2": 0.3}, "default": 0.2}, "by “stake”"),
        ({"times": "stake", "at_least": 0.6}, "score × “stake” ≥ 0.6"),
    ],
)
def test_a_threshold_that_depends_on_a_column(tmp_path, rule, shown):
    stake = np.arange(200) % 3 + 1
    keys = {"threshold": rule, "challengers": {"heir": {"probabilities": "s_*"}}}
    result = whole_audit(tmp_path, lambda _: {"stake": stake}, **keys)
    evaluations = (
        result.overall,
        result.challengers["heir"].evaluation,
        result.previous.evaluation,
    )
    for evaluation, cases in zip(evaluations, (NOW, NOW, THEN), strict=True):
        given = np.round(100 * cases.scores) * stake[:, None] >= 60
        expected = sk.f1_score(cases.truth, given, average="macro")
        assert evaluation.metrics["macro_f1"].value == pytest.approx(expected)
    assert shown in text_of(result) and "as logged" not in text_of(result)
