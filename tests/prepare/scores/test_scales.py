"""Scores in other units and directions, and confidences."""

import itertools
import math
import random

import pytest
from sklearn import metrics

from reportgen.errors import InputError
from reportgen.scales import ScoreScale
from reportgen.sources.duckdb.engine import LocalEngine
from tests.report.support import text_of
from tests.support import some

TRUTH = [1, 1, 1, 1, 0, 0, 0, 0, 0, 0]
PERCENTS = [95, 80, 60, 30, 70, 40, 35, 20, 10, 5]
CONFIDENT = {
    "t": TRUTH,
    "p": [1, 1, 1, 0, 1, 0, 0, 0, 0, 0],
    "c": [0.95, 0.8, 0.6, 0.7, 0.7, 0.6, 0.65, 0.8, 0.9, 0.95],
}
WITH_CONFIDENCE = {"positive_class": 1, "columns": {"confidence": "c"}}
THREE = {"t": list("aaabbcc"), "p": list("abbbbcc"), "c": [0.9, 0.4, 0.8, 0.7, 0.6, 0.5, 0.9]}
# Neighbours that 1 - x or x / 100 would merge, among round values.
AWKWARD = {
    "probability": [0.0, 1e-20, 2e-20, 0.1, 0.10000000000000002, 0.3, 0.57, 0.7, 0.995, 1.0],
    "percent": [0.0, 1e-20, 7.0, 7.000000000000001, 28.999999999999996, 29.0, 57.0, 99.5, 100.0],
    "logit": [-40.0, -39.0, -0.3, 0.0, 1e-20, 0.25, 38.0, 39.0],
    "rank": [-5.0, 0.0, 419.5, 560.0, 560.0000000000001, 561.0, 780.0],
}
SCALES = list(itertools.product(AWKWARD, ["higher", "lower"]))


def counts(outcomes):
    return tuple(count for _, count in outcomes)


def by_brute_force(table, threshold, direction):
    def flags(score):
        if threshold is None:
            return False
        return score <= threshold if direction == "lower" else score >= threshold

    pairs = [(truth, flags(score)) for truth, score in zip(table["t"], table["s"], strict=True)]
    return tuple(map(pairs.count, [(1, True), (0, True), (1, False), (0, False)]))


def awkward_table(kind, direction, seed):
    draw = random.Random(seed)
    values = AWKWARD[kind][::-1] if direction == "lower" else AWKWARD[kind]
    ranks = [draw.randrange(len(values)) for _ in range(120)]
    truth = [int(draw.random() < (rank + 0.5) / len(values)) for rank in ranks]
    return {"t": truth, "s": [values[rank] for rank in ranks]}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("kind", "direction"), SCALES)
def test_every_threshold_given_reproduces_its_matrix(audit, kind, direction, seed):
    table, miss = awkward_table(kind, direction, seed), [4, 0.4][seed]
    keys = {"positive_class": 1, "score_kind": kind, "score_direction": direction}
    keys |= {"costs": {"fp": 1, "fn": miss}, "production_prevalence": 0.3}
    result = audit(table, threshold=table["s"][0], **keys)
    assert counts(result.overall.outcomes) == by_brute_force(table, table["s"][0], direction)

    for name in ("recommended", "max_f1", "youden", "pr_corner", "in_production"):
        candidate = getattr(result.thresholds, name)
        for threshold in (candidate.threshold, candidate.shortest):
            assert by_brute_force(table, threshold, direction) == counts(candidate.outcomes)
    for point in some(result.figures.points):
        assert by_brute_force(table, point.threshold, direction) == point.outcomes
    matrices = [by_brute_force(table, cut, direction) for cut in [None, *table["s"]]]
    advised = result.thresholds.recommended
    assert advised.cost == pytest.approx(min(fp + miss * fn for _, fp, fn, _ in matrices))
    assert result.production.recommended.shortest == result.thresholds.in_production.shortest
    pasted = audit(table, threshold=repr(advised.shortest).replace("None", "never"), **keys)
    assert pasted.overall.outcomes == advised.outcomes

    ranks = [
        AWKWARD[kind].index(score) * (-1 if direction == "lower" else 1) for score in table["s"]
    ]
    auc = metrics.roc_auc_score(table["t"], ranks)
    assert result.overall.metrics["roc_auc"].value == pytest.approx(auc)


@pytest.mark.parametrize(
    ("scores", "keys"),
    [
        (PERCENTS, {"score_kind": "percent", "threshold": 50}),
        ([f"{p}%" for p in PERCENTS], {"score_kind": "percent", "threshold": "50%"}),
        ([(100 - p) / 100 for p in PERCENTS], {"score_direction": "lower", "threshold": 0.5}),
        (
            [100 - p for p in PERCENTS],
            {"score_kind": "percent", "score_direction": "lower", "threshold": 50},
        ),
    ],
)
def test_each_scale_gives_the_same_probabilities(audit, scores, keys):
    overall = audit({"t": TRUTH, "s": scores}, positive_class=1, **keys).overall
    assert counts(overall.outcomes) == (3, 1, 1, 5)
    assert overall.metrics["brier"].value == pytest.approx(0.15175)
    log_loss = metrics.log_loss(TRUTH, [p / 100 for p in PERCENTS])
    assert overall.metrics["log_loss"].value == pytest.approx(log_loss)
    # Only 0.3 and 0.35 share a bin.
    gaps = [0.05, 0.2, 0.4, 0.7, 0.4, 0.35, 0.2, 0.1, 0.05]
    assert overall.metrics["ece"].value == pytest.approx(sum(gaps) / 10)


def test_round_steps_are_the_decimals_that_a_user_would_write():
    assert ScoreScale("probability", True).steps(10)[:3] == [-0.9, -0.8, -0.7]
    assert ScoreScale("percent").steps(100)[56] == 57


def test_thresholds_by_group_and_the_histogram_follow_the_direction(audit):
    table = {"t": [1, 1, 0, 1, 0], "s": [10, 30, 31, 0, 90], "g": list("aaabc")}
    rule = {"by": "g", "values": {"a": "30%", "b": "never"}, "default": 90}
    result = audit(
        table, positive_class=1, score_kind="percent", score_direction="lower", threshold=rule
    )
    assert counts(result.overall.outcomes) == (2, 1, 1, 1)
    figures = result.figures
    assert figures.histogram_edges == list(range(0, 101, 4))
    assert [bin for bin, n in enumerate(figures.histogram["positive"]) if n] == [0, 2, 7]


@pytest.mark.parametrize(
    ("language", "advice"),
    [
        (
            "en",
            "Raise the threshold from 450 to 600: "
            "answer “1” for every case that scores 600 or less",
        ),
        ("zh", "从 450 提高到 600，即分数不高于 600"),
    ],
)
def test_advice_and_review_are_in_points(audit, language, advice):
    table = {"t": [1, 1, 0] * 60, "s": [400, 600, 700] * 60, "id": range(180)}
    table["grade"] = list("CBA") * 60
    result = audit(
        table,
        positive_class=1,
        score_kind="rank",
        score_direction="lower",
        threshold=450,
        costs={"fp": 5, "fn": 5},
        columns={"id": "id"},
        review={"sample": 2},
        slices=["grade"],
        language=language,
    )
    assert advice in text_of(result)
    assert result.checks["threshold_suboptimal"].evidence["threshold"] == 600
    assert [row["score"] for row in result._review_rows] == [600, 600]
    assert result.facts.score_bands == ["grade"]


def test_a_reversed_score_is_told_the_key_that_cures_it(audit):
    table = {"t": [1, 0] * 40, "s": [0.2, 0.8] * 38 + [0.8, 0.2] * 2}
    assert "set score_direction to lower" in text_of(audit(table, positive_class=1, threshold=0.5))
    table["t"] = [0, 1] * 40
    lower = audit(table, positive_class=1, threshold=0.5, score_direction="lower")
    assert "remove score_direction" in text_of(lower)


def test_a_confidence_gives_the_score_in_every_role(audit):
    others = {"validation": CONFIDENT, "previous": CONFIDENT}
    result = audit(CONFIDENT, others=others, **WITH_CONFIDENCE)
    assert result.overall.metrics["roc_auc"].value == pytest.approx(20 / 24)
    assert result.overall.metrics["brier"].value == pytest.approx(0.15175)
    assert result.thresholds.chosen_on == "validation"
    assert result.thresholds.youden.threshold == 0.6
    assert "The score is the probability of “1”" in text_of(result)


def test_the_complement_of_a_confidence_ties_with_its_decimal(audit):
    table = {"t": [1, 0, 1, 0], "p": [1, 0, 1, 0], "c": [0.3, 0.7, 0.9, 0.9]}
    result = audit(table, **WITH_CONFIDENCE)
    assert result.overall.metrics["roc_auc"].value == pytest.approx(3.5 / 4)


def test_with_three_classes_a_confidence_only_orders_the_review(audit):
    columns = {"confidence": "c", "id": "id"}
    result = audit(THREE | {"id": range(7)}, columns=columns, review={"sample": 1})
    assert "roc_auc" not in result.overall.metrics
    assert result.thresholds is None
    assert [(row["id"], row["confidence"]) for row in result._review_rows] == [("2", 0.8)]


def test_challengers_have_their_own_scales(audit):
    table = CONFIDENT | {"s": PERCENTS, "other": [(100 - p) / 100 for p in PERCENTS]}
    challengers = {
        "sure": {"prediction": "p", "confidence": "c", "score_kind": "probability"},
        "other": {
            "score": "other",
            "score_kind": "probability",
            "score_direction": "lower",
            "threshold": "50%",
        },
    }
    result = audit(table, positive_class=1, score_kind="percent", challengers=challengers)
    for comparison in some(result.challengers.values()):
        for metric in ("roc_auc", "brier", "ece", "recall"):
            assert comparison.differences[metric].value == pytest.approx(0, abs=1e-12)


def test_a_probability_just_outside_the_range_is_clipped(audit):
    result = audit({"t": [1, 0], "s": [1.0001, -0.0001]}, positive_class=1, threshold=0)
    assert counts(result.overall.outcomes) == (1, 1, 0, 0)
    assert result.thresholds.youden.threshold == 1
    table = {"t": list("abc"), "a": [1.00005, 0, 0], "b": [-0.00005, 1, 0], "c": [0, 0, 1]}
    result = audit(table, columns={"probabilities": {name: name for name in "abc"}})
    assert result.overall.metrics["brier"].value == pytest.approx(0, abs=1e-20)


def test_many_probabilities_are_clipped_too(audit):
    names = [f"c{index}" for index in range(21)]
    table = {name: [1.00005 if truth == name else 0 for truth in names] for name in names}
    result = audit(table | {"t": names}, columns={"probabilities": {name: name for name in names}})
    assert result.overall.metrics["brier"].value == pytest.approx(0, abs=1e-20)


SCORED = {"positive_class": 1, "threshold": 0.5}
TWO = {"t": [1, 0], "s": [0.9, 0.1]}
REFUSED = [
    (TWO | {"s": [1.0002, 0]}, SCORED, "'1.0002'.*percent.*score_direction"),
    (TWO | {"s": [101, 0]}, SCORED | {"score_kind": "percent"}, "outside 0 to 100"),
    (TWO, SCORED | {"score_kind": "percent", "threshold": 101}, "outside 0 to 100"),
    (
        TWO,
        SCORED | {"challengers": {"b": {"score": "s", "score_kind": "percent"}}},
        "threshold of its own",
    ),
    (CONFIDENT | {"c": PERCENTS}, WITH_CONFIDENCE, "score_kind to percent"),
    (CONFIDENT | {"c": [p / 100 for p in PERCENTS]}, WITH_CONFIDENCE, "name it as score"),
    (CONFIDENT | {"p": ["refer", *CONFIDENT["p"][1:]]}, WITH_CONFIDENCE, "'refer'.*no class"),
    (CONFIDENT, WITH_CONFIDENCE | {"score_direction": "lower"}, "describes a score column"),
    (CONFIDENT, WITH_CONFIDENCE | {"score_kind": "logit"}, "a probability or a percent"),
    ({"t": TRUTH, "c": CONFIDENT["c"]}, WITH_CONFIDENCE, "as prediction"),
    (THREE, {"columns": {"confidence": "c"}, "threshold": 0.5}, "only with two classes"),
    (THREE, {"columns": {"confidence": "c"}, "metrics": ["brier"]}, "only with two classes"),
]


# Each twice, with one on the threshold of 57%, which 0.57 * 100 misses.
RISKS = [95, 80, 57, 30, 70, 40, 35, 20, 10, 5] * 2
WRITTEN = {
    ("probability", "higher"): [risk / 100 for risk in RISKS],
    ("probability", "lower"): [(100 - risk) / 100 for risk in RISKS],
    ("percent", "higher"): RISKS,
    ("percent", "lower"): [100 - risk for risk in RISKS],
    ("logit", "higher"): [math.log(risk / (100 - risk)) for risk in RISKS],
    ("logit", "lower"): [math.log((100 - risk) / risk) for risk in RISKS],
}
SHARES = WRITTEN["probability", "higher"]
BY_CLASS = {"t": TRUTH * 2, "p0": WRITTEN["probability", "lower"], "p1": SHARES}
OWN_COLUMNS = {"columns": {"score": None, "probabilities": "p*"}}


def with_others(audit, scale, other, source=None):
    kind, direction = scale
    cut = 50 if kind == "logit" else 57
    return audit(
        {"t": TRUTH * 2, "s": WRITTEN[scale]},
        others=dict.fromkeys(["previous", "validation", "reference"], other),
        data=dict.fromkeys(["previous", "validation", "reference"], source or {}),
        positive_class=1,
        score_kind=kind,
        score_direction=direction,
        threshold=f"{100 - cut if direction == 'lower' else cut}%",
        score_bands={"edges": ["25%", "50%"]},
    )


def assert_on_one_scale(result):
    assert counts(result.previous.evaluation.outcomes) == (6, 2, 2, 10)
    assert result.previous.evaluation.metrics["brier"].value == pytest.approx(0.15424)
    assert result.overall.metrics["psi"].value == pytest.approx(0)
    assert result.thresholds.chosen_on == "validation"


@pytest.mark.parametrize("scale", list(WRITTEN)[1:])
def test_probabilities_of_other_sources_are_put_on_the_scale_of_the_test_data(audit, scale):
    assert_on_one_scale(with_others(audit, scale, BY_CLASS, OWN_COLUMNS))


@pytest.mark.parametrize(
    ("kind", "other"), [("percent", SHARES), ("logit", SHARES), ("probability", RISKS)]
)
def test_a_score_that_is_plainly_in_other_units_is_converted(audit, kind, other):
    assert_on_one_scale(with_others(audit, (kind, "higher"), {"t": TRUTH * 2, "s": other}))


def test_a_confidence_is_put_on_the_scale_of_the_test_data(audit):
    answers = {"t": TRUTH * 2, "p": [int(risk > 50) for risk in RISKS]}
    answers["c"] = [max(risk, 100 - risk) / 100 for risk in RISKS]
    source = {"columns": {"score": None, "prediction": "p", "confidence": "c"}}
    assert_on_one_scale(with_others(audit, ("logit", "higher"), answers, source))


@pytest.mark.parametrize(
    ("kind", "tested", "other", "source"),
    [
        ("rank", RISKS, BY_CLASS, OWN_COLUMNS),
        ("rank", RISKS, {"s": SHARES}, {}),
        ("rank", SHARES, {"s": RISKS}, {}),
        ("percent", SHARES, {"s": RISKS}, {}),
        ("percent", RISKS, {"s": [share / 20 for share in SHARES]}, {}),
    ],
)
def test_scales_that_cannot_be_matched_are_refused(audit, kind, tested, other, source):
    keys = SCORED | {"score_kind": kind, "data": {"reference": source}}
    with pytest.raises(InputError, match=r"different scales.*data.reference"):
        audit({"t": TRUTH * 2, "s": tested}, others={"reference": other}, **keys)


def test_small_percentages_stay_as_they_are(audit):
    now, before = [risk / 90 for risk in RISKS], [risk / 120 for risk in RISKS]
    others = {"previous": {"t": TRUTH * 2, "s": before}}
    result = audit({"t": TRUTH * 2, "s": now}, others=others, score_kind="percent", **SCORED)
    assert counts(result.previous.evaluation.outcomes) == (4, 2, 4, 10)


def test_probabilities_under_percent_are_refused(audit):
    with pytest.raises(InputError, match="set score_kind to probability"):
        audit({"t": TRUTH * 4, "s": SHARES * 2}, score_kind="percent", **SCORED)


@pytest.mark.parametrize("sign", ["", "%"])
def test_an_edge_in_percent_is_in_the_units_of_a_percent_score(audit, sign):
    scores = [f"{risk}{sign}" for risk in RISKS * 4]
    table = {"t": TRUTH * 8, "s": scores, "b": scores, "used": SHARES * 4}
    bands = {column: {"column": column, "edges": ["35%"]} for column in ("s", "b", "used")}
    result = audit(
        table,
        positive_class=1,
        score_kind="percent",
        threshold=50,
        challengers={"other": {"score": "b"}},
        slices=[bands["s"], bands["used"]],
        requirements=[{"metric": "recall", "min": 0.1, "each": bands["b"]}],
        fairness={"favourable": 0, "groups": [bands["s"] | {"reference": "10%"}]},
    )
    for column, edge in (("s", 35), ("b", 35), ("used", 0.35)):
        cases = {name: group.cases for name, group in result.slices[column].items()}
        assert cases == {f"..{edge}": 32, f"{edge}..": 48}
    assert result.fairness["s"].reference == "..35"


def test_a_cut_on_probabilities_is_no_percentage_of_the_score_beside_them(audit):
    keys = {"positive_class": 1, "score_kind": "percent", "threshold": 50}
    keys["columns"] = {"probabilities": "p*"}
    result = audit(BY_CLASS | {"s": RISKS}, hand_over={"below": "62%"}, **keys)
    assert result.overall.metrics["automation_rate"].value == pytest.approx(0.8)
    with pytest.raises(InputError, match="outside 0 to 1"):
        audit(BY_CLASS | {"s": RISKS}, hand_over={"below": 62}, **keys)


@pytest.mark.parametrize(("table", "keys", "message"), REFUSED)
def test_what_would_be_misread_is_refused(audit, table, keys, message):
    with pytest.raises(InputError, match=message):
        audit(table, **keys)


@pytest.mark.parametrize(("kind", "top"), [("probability", 1), ("percent", 100)])
def test_binned_scores_keep_their_scale(audit, monkeypatch, kind, top):
    monkeypatch.setattr(LocalEngine, "exact_scores", 100)
    draw = random.Random(0)
    risks = [0.0, 1.0, *(draw.random() for _ in range(600))]
    truth = [int(draw.random() < risk) for risk in risks]
    table = {"t": truth, "s": [(1 - risk) * top for risk in risks]}
    result = audit(table, positive_class=1, score_kind=kind, score_direction="lower", threshold=0.5)
    assert result.overall.binned
    auc = metrics.roc_auc_score(truth, risks)
    assert result.overall.metrics["roc_auc"].value == pytest.approx(auc, abs=1e-4)
    assert result.facts.calibration[0].promised == pytest.approx(sum(risks))
    advised = result.thresholds.recommended
    assert by_brute_force(table, advised.shortest, "lower") == counts(advised.outcomes)
