"""Each row of the table in docs/conclusion.md, and the actions that go with it."""

import json

import pytest

import reportgen
from tests.checks.cases import bar, rows
from tests.support import AS_OF, counted

WAIVE = {"waive": {"reason": "Pilot", "until": AS_OF}}
SOUND = counted(800, 500, 200, 48_500)
REVERSED = rows("t s n", (1, 0.1, 90), (1, 0.7, 10), (0, 0.2, 50), (0, 0.9, 850))
# At 0.4 there are 300 more positives and 300 negatives.
MIDDLING = rows("t s n", (1, 0.9, 600), (1, 0.4, 300), (1, 0.1, 100), (0, 0.4, 300), (0, 0.1, 8700))
# $2,000 of false alarms and $100 of misses, against $1,000 for flagging nothing.
DEAR = counted(900, 2000, 100, 7000), {"costs": {"fp": 1, "fn": 1}}
DROP = {"data": {"test": {"on_missing": "drop"}}}


def dropping(missing):
    """Of 1,000 cases in each class, so many have no prediction."""
    kept = 1000 - missing
    right = rows("t p n", (1, 1, kept - 50), (1, 0, 50), (0, 0, kept - 50), (0, 1, 50))
    return {
        key: [*right[key], *more]
        for key, more in rows("t p n", (1, "", missing), (0, "", missing)).items()
    }


def classes(*sizes, wrong=0):
    """Every class is always right, but for `wrong` cases of the second."""
    cells = [(f"c{i}", f"c{i}", size) for i, size in enumerate(sizes)]
    return rows("t p n", *cells, *([("c1", "c0", wrong)] if wrong else []))


CASES = {
    "reversed": (
        REVERSED,
        {"threshold": 0.5, "costs": {"fp": 1, "fn": 20}},
        "cannot_tell",
        "score_inverted",
        ["score_inverted"],
    ),
    "a quarter dropped": (dropping(250), DROP, "cannot_tell", "dropped_rows", ["dropped_rows"]),
    "a tenth dropped": (dropping(100), DROP, "needs_attention", "dropped_rows", None),
    "catches nothing": (
        counted(0, 0, 146, 7154),
        {"requirements": bar("accuracy", 0.95)},
        "do_not_rely",
        "guessing",
        ["guessing"],
    ),
    "swapped": (counted(20, 180, 180, 20), {}, "do_not_rely", "guessing", ["guessing"]),
    "good scores, idle threshold": (
        MIDDLING,
        {"threshold": 0.95},
        "do_not_rely",
        "guessing",
        ["threshold"],
    ),
    "dearer than nothing": (
        *DEAR,
        "do_not_rely",
        "costlier_than_baseline",
        ["costlier_than_baseline"],
    ),
    "dearer, but a target needs it": (
        DEAR[0],
        DEAR[1] | {"requirements": bar("recall", 0.8)},
        "keep",
        "keep",
        ["keep", "costlier_than_baseline"],
    ),
    "dearer, and misses that target": (
        DEAR[0],
        DEAR[1] | {"requirements": bar("recall", 0.99)},
        "do_not_rely",
        "costlier_than_baseline",
        None,
    ),
    "dearer, and waived": (
        DEAR[0],
        DEAR[1] | {"checks": {"costlier_than_baseline": WAIVE}},
        "no_target",
        "requirement",
        None,
    ),
    "eight positives": (
        counted(7, 3, 1, 80),
        {"requirements": bar("recall", 0.7)},
        "cannot_tell",
        "low_support",
        ["low_support"],
    ),
    "eight that clearly meet": (
        counted(8, 3, 0, 80),
        {"requirements": bar("recall", 0.5)},
        "keep",
        "keep",
        None,
    ),
    "twenty that clearly miss": (
        counted(8, 3, 12, 200),
        {"requirements": bar("recall", 0.9)},
        "falls_short",
        "requirement",
        None,
    ),
    "missed in real use": (
        counted(900, 100, 100, 900),
        {"production_prevalence": 0.01, "requirements": bar("precision", 0.8)},
        "falls_short",
        "requirement",
        None,
    ),
    "a check that must pass": (
        SOUND,
        {"checks": {"class_imbalance": {"severity": "fail"}}},
        "falls_short",
        "class_imbalance",
        None,
    ),
    "unproven": (
        SOUND,
        {"requirements": [{"metric": "recall", "min": 0.79, "evidence": "interval"}]},
        "cannot_tell",
        "requirement",
        None,
    ),
    "may be guessing": (counted(18, 12, 12, 18), {}, "cannot_tell", "guessing", ["guessing"]),
    "worse than before": (
        counted(700, 60, 300, 2940),
        {"others": {"previous": counted(900, 60, 100, 2940)}},
        "needs_attention",
        "regression",
        None,
    ),
    "wastes money": (
        MIDDLING,
        {"threshold": 0.5, "costs": {"fp": 1, "fn": 10}},
        "needs_attention",
        "threshold",
        ["threshold", "requirement"],
    ),
    "sound and rare": (
        SOUND,
        {"scenario": "fraud", "requirements": bar("recall", 0.7)},
        "keep",
        "keep",
        ["keep"],
    ),
    "no target": (SOUND, {"scenario": "fraud"}, "no_target", "requirement", ["requirement"]),
    "one tiny class of many": (
        classes(500, 500, 3, wrong=5),
        {"positive_class": None},
        "no_target",
        "requirement",
        None,
    ),
    "mostly tiny classes": (
        classes(100, 15, 15),
        {"positive_class": None},
        "cannot_tell",
        "low_support",
        None,
    ),
    "one of many fails": (
        classes(500, 100, 500, wrong=200),
        {"positive_class": None},
        "needs_attention",
        "weak_class",
        None,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_conclusion_and_its_actions(audit, name):
    table, keys, kind, because, actions = CASES[name]
    result = audit(table, **{"positive_class": 1} | keys)
    conclusion = result.conclusion
    assert (conclusion.kind, conclusion.because) == (kind, because)
    assert 1 <= len(conclusion.actions) <= 3
    if actions is not None:
        assert [action.id for action in conclusion.actions] == actions

    stored = json.loads(result.model_dump_json())
    del stored["conclusion"]
    assert reportgen.Result.model_validate(stored).conclusion == conclusion


@pytest.mark.parametrize(
    ("name", "by_rules", "by_conclusion"),
    [
        ("catches nothing", "warn", "fail"),
        ("missed in real use", "warn", "fail"),
        ("eight positives", "warn", "inconclusive"),
        ("worse than before", "warn", "warn"),
    ],
)
def test_judge_by_can_only_make_the_verdict_worse(audit, name, by_rules, by_conclusion):
    table, keys, *_ = CASES[name]
    for judge_by, verdict in (("rules", by_rules), ("conclusion", by_conclusion)):
        assert audit(table, positive_class=1, judge_by=judge_by, **keys).verdict == verdict


def test_trained_on_rows_can_only_flatter(audit):
    ids = list(range(400))
    test = {"id": ids, "t": [i % 2 for i in ids], "p": [i % 2 if i % 10 > 1 else 0 for i in ids]}
    keys = {"columns": {"id": "id"}, "others": {"train": {"id": ids[:20], "t": [0, 1] * 10}}}
    for least, kind in ((0.5, "cannot_tell"), (0.99, "falls_short")):
        result = audit(test, positive_class=1, requirements=bar("recall", least), **keys)
        assert result.conclusion.kind == kind


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        # Misses are so dear that flagging everything is cheapest.
        (MIDDLING, {"costs": {"fp": 1, "fn": 1000}}),
        (
            rows("t s n", (1, 0.9, 60), (1, 0.1, 40), (0, 0.9, 300), (0, 0.1, 9000)),
            {"costs": {"fp": 10, "fn": 1}},
        ),
        # It saves $30 of $40,000.
        (
            rows("t s n", (1, 0.9, 600), (1, 0.4, 30), (1, 0.1, 40_000), (0, 0.1, 90_000)),
            {"costs": {"fp": 5, "fn": 1}, "checks": {"threshold_suboptimal": {"max_gain": 0}}},
        ),
        # The log, not the spec's threshold, is at fault.
        (
            rows("t s p n", (1, 0.9, 1, 600), (1, 0.5, 0, 400), (0, 0.1, 0, 9000)),
            {"costs": {"fp": 1, "fn": 10}},
        ),
    ],
    ids=["everything", "nothing", "next to nothing", "today's"],
)
def test_a_threshold_that_no_one_would_choose_is_not_urged(audit, table, keys):
    result = audit(table, positive_class=1, threshold=0.5, **keys)
    assert result.checks["threshold_suboptimal"].finding == "saving"
    assert "threshold" not in [action.id for action in result.conclusion.actions]


@pytest.mark.parametrize(
    ("protected", "detail"), [("other", "own_threshold"), ("sex", None), ("Sex", None)]
)
def test_no_threshold_of_its_own_is_suggested_for_a_group_of_people(audit, protected, detail):
    cells = [
        (sex, "all", *cell)
        for sex, caught in (("f", 600), ("m", 900))
        for cell in ((1, 0.9, caught), (1, 0.1, 1000 - caught), (0, 0.9, 10), (0, 0.1, 990))
    ]
    result = audit(
        rows("sex other t s n", *cells),
        positive_class=1,
        threshold={"by": "sex", "values": {"f": 0.5, "m": 0.5}},
        slices=["sex"],
        fairness={"groups": [protected], "favourable": 0},
    )
    steps = {action.id: action.detail for action in result.conclusion.actions}
    assert steps["slice_gap"] == detail
