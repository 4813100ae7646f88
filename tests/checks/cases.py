"""For each check, small audits that reach every one of its findings."""

from typing import NamedTuple

import reportgen
from tests.support import audit_tables, counted


class Case(NamedTuple):
    check: str
    finding: str
    test: dict
    keys: dict
    evidence: dict
    # The editions up to October, each as its table and keys.
    earlier: list

    def write_files(self, folder):
        """Those that its keys may name."""
        (folder / "labels.csv").write_text("id,t\n1,1\n")
        (folder / "policy.yaml").write_text("version: 1\nconfidence: 0.95\n")
        for month, (table, keys) in enumerate(self.earlier, 11 - len(self.earlier)):
            result = audit_tables(
                folder, table, positive_class=1, edition=f"2026-{month:02}", **keys
            )
            reportgen.write(result, folder / "earlier" / result.edition, "json")


CASES = []
# The findings with which a check passes.
SILENT = {"pass", "tolerated", "trade_off", "among_large", "small_classes"}
SILENT |= {"hand_over_kept", "confidence_kept", "confidence_tolerated", "early_steady"}
SILENT |= {"across_change", "beyond_capacity", "decides_enough", "small", "held_back"}
SILENT |= {"by_cost_kept", "few_left_empty", "sampled"}


def case(check, finding, test, evidence=None, earlier=(), **keys):
    CASES.append(Case(check, finding, test, {"positive_class": 1} | keys, evidence or {}, earlier))


def rows(names, *lines):
    return dict(zip(names.split(), zip(*lines, strict=True), strict=True))


def bar(metric, low):
    return [{"metric": metric, "min": low}]


SOUND, RARE = counted(90, 10, 10, 90), counted(90, 10, 10, 890)

_UNEVEN, _BY_ACCURACY = counted(90, 10, 10, 390), {"requirements": bar("accuracy", 0.8)}
case("class_imbalance", "found", _UNEVEN, {"ratio": 4, "share": 0.8}, **_BY_ACCURACY)
case("class_imbalance", "found", _UNEVEN, metrics=["accuracy", "recall"])
case("class_imbalance", "judged_otherwise", _UNEVEN, {"ratio": 4}, scenario="fraud")
case("class_imbalance", "pass", counted(90, 10, 10, 389))
case("class_imbalance", "empty", SOUND, {"smallest": "2"}, classes=[0, 1, 2])

case("too_good", "found", counted(100, 0, 0, 900), {"cases": 1000})
case("too_good", "pass", counted(100, 1, 0, 899))
_PARTED = rows("t s n", (1, 0.9, 999), (1, 0.4, 1), (0, 0.1, 1000))
case("too_good", "nearly", _PARTED, {"auc": 1.0}, threshold=0.5)
case("too_good", "pass", _PARTED | {"n": (997, 3, 1000)}, threshold=0.5)

# Against the two others, where they agree, a person is right in 2,400 of 2,600 votes.
_VOTES = rows("a b c p n", (1, 1, 1, 1, 400), (0, 0, 0, 0, 400), (1, 1, 0, 0, 200))
_VOTERS = {"columns": {"truth": ["a", "b", "c"]}}
for _finding, _target in (("found", 0.97), ("pass", 0.9)):
    _rules = [{"metric": "accuracy", "min": _target}]
    case("target_above_people", _finding, _VOTES, requirements=_rules, **_VOTERS)

# Mailing everyone costs 2 for each of the 1,000 who do not answer.
_MAILING = {"costs": {"fp": 2, "fn": 95}}
_SPARES_FEW = {"baseline": "flag_all", "baseline_cost": 2000, "share": 0.049}
case("little_gain", "found", counted(200, 951, 0, 49), _SPARES_FEW, **_MAILING)
case("little_gain", "pass", counted(200, 950, 0, 50), {"share": 0.05}, **_MAILING)
# Mailing no one would cost 400 against the model's 390, but misses the target.
_DEARER_WAY = {"baseline": "flag_all", "baseline_cost": 2000}
_MUST_CATCH = {"costs": {"fp": 2, "fn": 2}, "requirements": bar("recall", 0.8)}
case("little_gain", "pass", counted(180, 175, 20, 825), _DEARER_WAY, **_MUST_CATCH)
for _finding, _referred in (("decides_few", 801), ("decides_enough", 800)):
    _TRIAGED = rows("t p n", (1, 1, 95), (1, 0, 5), (0, 0, 100), (0, "refer", _referred))
    case("little_gain", _finding, _TRIAGED, hand_over={"predictions": ["refer"]})

case("low_support", "found", counted(20, 10, 9, 90), {"smallest": "1", "cases": 29})
case("low_support", "pass", counted(20, 10, 10, 90))
case("low_support", "weighted", counted(300, 2700, 0, 150) | {"w": [1, 1, 700, 700]})
case("low_support", "empty", SOUND, classes=[0, 1, 2])
case("low_support", "found", SOUND, {"thin": 2}, checks={"low_support": {"min_cases": 101}})

_NO_GAIN = counted(10, 10, 90, 890)
case("accuracy_trap", "found", _NO_GAIN, {"accuracy": 0.9, "baseline": 0.9}, **_BY_ACCURACY)
case("accuracy_trap", "judged_otherwise", _NO_GAIN, requirements=bar("precision", 0.3))
case("accuracy_trap", "pass", counted(11, 10, 89, 890))
case("accuracy_trap", "pass", counted(90, 200, 10, 700), costs={"fp": 1, "fn": 20})

case("metric_choice", "single", SOUND, metrics=["f1"])
case("metric_choice", "accuracy", RARE, metrics=["accuracy", "recall", "mcc"])
case(
    "metric_choice",
    "scenario",
    SOUND,
    {"needed": "recall"},
    metrics=["f1", "mcc"],
    scenario="fraud",
)
case("metric_choice", "pass", RARE, scenario="fraud")

case("error_priority", "unnamed", SOUND)
case("error_priority", "found", SOUND, {"miss": 1}, scenario="fraud", costs={"fp": 9, "fn": 1})
case("error_priority", "pass", SOUND, scenario="spam", costs={"fp": 9, "fn": 1})

_FAIR = {"favourable": 0, "groups": ["g"]}
_ALIKE = {key: 2 * column for key, column in RARE.items()} | {"g": list("aaaabbbb")}
_UNLIKE = _ALIKE | {"n": [90, 10, 10, 890, 90, 370, 10, 530]}
case("fairness_gap", "found", _UNLIKE, {"group": "b", "rate": 90 / 460}, fairness=_FAIR)
case("fairness_gap", "pass", _ALIKE, {"compared": 1}, fairness=_FAIR)
_SCORED_GROUPS = {"t": [1, 0, 1, 0], "s": [0.9, 0.1, 0.8, 0.2], "g": list("aabb")}
_BY_GROUP = {"by": "g", "values": {"a": 0.5, "b": 0.3}}
case("protected_threshold", "found", _SCORED_GROUPS, fairness=_FAIR, threshold=_BY_GROUP)
case("protected_threshold", "pass", _SCORED_GROUPS, fairness=_FAIR, threshold=0.5)

case("positive_is_majority", "found", RARE, {"share": 0.9}, positive_class=0)
case("positive_is_majority", "pass", counted(50, 10, 10, 30))

case("distribution_shift", "found", RARE, {"train": 0.5, "test": 0.1}, others={"train": SOUND})
# Large but not significant, then significant but small.
case("distribution_shift", "pass", SOUND, others={"train": counted(3, 0, 0, 7)})
_MANY = counted(50_000, 0, 0, 50_000)
case("distribution_shift", "pass", _MANY, others={"train": counted(52_000, 0, 0, 48_000)})

case("weak_class", "found", counted(50, 10, 50, 890), {"recall": 0.5, "accuracy": 0.94})
case("weak_class", "pass", RARE)
case("weak_class", "small_classes", counted(1, 10, 1, 88))
_HALF_CAUGHT = counted(50, 10, 50, 890)
case("weak_class", "trade_off", _HALF_CAUGHT, scenario="fraud")
case("weak_class", "trade_off", _HALF_CAUGHT, costs={"fp": 1, "fn": 1})
case("weak_class", "trade_off", _HALF_CAUGHT, requirements=bar("recall", 0.4))
case(
    "weak_class", "found", _HALF_CAUGHT, scenario="fraud", checks={"weak_class": {"max_gap": 0.15}}
)
_TWO_WEAK = rows("t p n", ("a", "a", 2000), ("b", "b", 100), ("b", "a", 100), ("c", "a", 30))
case("weak_class", "found", _TWO_WEAK, {"of_class": "b", "mistakes": 100}, positive_class=None)
case(
    "weak_class",
    "found",
    _TWO_WEAK,
    {"of_class": "c", "weak": 2},
    positive_class=None,
    costs={"matrix": {"c": {"a": 10}}, "default": 1},
)
case(
    "weak_class",
    "among_large",
    rows("t p n", ("a", "a", 900), ("b", "b", 95), ("b", "a", 5), ("fax", "a", 2)),
    {"of_class": "b", "recall": 0.95},
    positive_class=None,
)

_STRAY = rows("t p n", (1, 1, 45), (0, 0, 50), (1, "error", 5))
case("unknown_prediction", "found", _STRAY, {"share": 0.05, "labels": ["error"]})
case("unknown_prediction", "pass", SOUND)
case(
    "unknown_prediction",
    "unquoted",
    rows("t p n", (1, 1, 45), (0, 0, 50), (1, "No idea", 4)),
    {"count": 4},
)
case(
    "unknown_prediction",
    "unread",
    rows("t p n", (1, "Answer: 1", 45), (0, "Answer: 0", 50), (1, "No idea", 5), (0, "Ask", 1)),
    {"unread_count": 6, "unread": ["No idea", "Ask"]},
    answers={"pattern": r"Answer: (\d)"},
)

_TOTALLED = rows("t p n", (1, 1, 40), (1, 0, 10), (0, 0, 45), ("All", 1, 40), ("All", 0, 55))
_IGNORED = rows("t p n", (1, 1, 40), (0, 0, 50), (-100, 0, 10))
_SETS = rows("t p n", (1, 1, 40), (0, 0, 50), ("0|1", 0, 10))
_SCORED = rows("t p n", (1, 1, 5), (1, 0.9, 40), (0, 0.2, 30), (0, 0.1, 20))
_OUTLIERS = rows("t p n", (1, -1, 45), (1, 1, 5), (0, -1, 10), (0, 1, 140))
_FROM_ONE = rows("t p n", (0, 1, 40), (1, 2, 40), (1, 1, 5), (2, 3, 40))
case("suspect_labels", "pass", SOUND)
case("suspect_labels", "total", _TOTALLED, {"label": "All"})
case("suspect_labels", "sentinel", _IGNORED, {"label": "-100", "share": 0.1})
case("suspect_labels", "label_sets", _SETS, {"label": "0|1", "count": 1})
_MISTYPED = rows("t p n", (1, 1, 40), (0, 0, 50), (11, 1, 1))
case("suspect_labels", "slips", _MISTYPED, {"labels": ["11"], "count": 1})
case("suspect_labels", "scores", _SCORED, {"labels": ["0.9", "0.2", "0.1"]})
case("suspect_labels", "coding", _OUTLIERS, {"answers": ["-1", "1"], "meant": ["1", "0"]})
case("suspect_labels", "off_by_one", _FROM_ONE, {"answer": "1", "meant": "0"})
case("suspect_labels", "previous", SOUND, others={"previous": _OUTLIERS})
case(
    "suspect_labels",
    "challenger",
    SOUND | {"q": [1, 1, -1, -1]},
    {"name": "svm"},
    challengers={"svm": {"prediction": "q"}},
)

# Ten misses at 50 and ten alarms at 1, against 100 alarms.
_DEAR, _TOTALS = {"fp": 1, "fn": 50}, {"cost": 510, "baseline": "flag_all", "baseline_cost": 100}
case("costlier_than_baseline", "found", SOUND, _TOTALS | {"saving": 410}, costs=_DEAR)
case(
    "costlier_than_baseline",
    "disagree",
    SOUND,
    _TOTALS,
    costs=_DEAR,
    requirements=bar("precision", 0.8),
)
case(
    "costlier_than_baseline",
    "beyond_capacity",
    rows("t p n", (1, 1, 90), (1, 0, 10), (0, 0, 90), (0, "refer", 10)),
    {"cost": 502.5, "baseline": "hand_over_all", "baseline_cost": 50},
    costs={"fp": 9, "fn": 50},
    hand_over={"predictions": "refer", "cost": 0.25, "max_rate": 0.3},
)
case("costlier_than_baseline", "pass", SOUND, costs={"fp": 1, "fn": 9})

case("manual_review", "found", SOUND, {"days": 31}, review={"last": "2026-10-31", "every_days": 30})
case("manual_review", "pass", SOUND, review={"last": "2026-11-01", "every_days": 30})
case("manual_review", "never", SOUND, review={"every_days": 30})

CALIBRATED = rows("t s n", (1, 0.9, 900), (0, 0.9, 100), (1, 0.1, 100), (0, 0.1, 900))
_REVERSED = CALIBRATED | {"s": [0.1, 0.1, 0.9, 0.9]}
case("score_inverted", "found", _REVERSED, {"auc": 0.1}, threshold=0.5)
case("score_inverted", "pass", CALIBRATED, {"auc": 0.9}, threshold=0.5)
case(
    "score_inverted",
    "of_class",
    rows(
        "t a b c n", ("a", 0.8, 0.1, 0.1, 50), ("b", 0.1, 0.7, 0.2, 50), ("c", 0.5, 0.45, 0.05, 50)
    ),
    {"of_class": "c", "auc": 0},
    positive_class=None,
    columns={"probabilities": {name: name for name in "abc"}},
)

case("decision_mismatch", "found", CALIBRATED | {"p": [1, 0, 0, 0]}, {"count": 100}, threshold=0.5)
case("decision_mismatch", "pass", CALIBRATED | {"p": [1, 1, 0, 0]}, threshold=0.9)

_GRADED = rows("t s n", (1, 0.9, 500), (1, 0.4, 500), (0, 0.4, 10), (0, 0.1, 990))
case(
    "threshold_suboptimal",
    "found",
    _GRADED,
    {"today": 2 / 3, "advised": 2000 / 2010},
    threshold=0.5,
)
case(
    "threshold_suboptimal",
    "saving",
    _GRADED,
    {"saving": 2490},
    threshold=0.5,
    costs={"fp": 1, "fn": 5},
)
case("threshold_suboptimal", "pass", _GRADED, threshold=0.3)
_NEARLY = rows("t s n", (1, 0.9, 79), (1, 0.4, 2), (1, 0.1, 19), (0, 0.1, 1000))
case(
    "threshold_suboptimal",
    "requirement",
    _NEARLY,
    {"meets": ["recall"]},
    threshold=0.5,
    requirements=bar("recall", 0.8),
)

case(
    "threshold_suboptimal",
    "over_capacity",
    rows("t s n", (1, 0.9, 900), (1, 0.1, 100), (0, 0.9, 100), (0, 0.1, 900)),
    {"rate": 0.5},
    threshold=0.5,
    max_flag_rate=0.05,
)

_TIMID = CALIBRATED | {"s": [0.6, 0.6, 0.4, 0.4]}
case("miscalibration", "found", _TIMID, {"ece": 0.3}, threshold=0.5)
case("miscalibration", "pass", CALIBRATED, threshold=0.5)
# Half the cases are real where a fifth are promised, and the limits let that gap pass.
_LAX = {"scenario": "credit", "checks": {"miscalibration": {"max_ece": 1, "max_relative_error": 9}}}
case("miscalibration", "level", CALIBRATED | {"s": [0.3, 0.3, 0.1, 0.1]}, threshold=0.2, **_LAX)
case(
    "miscalibration",
    "tolerated",
    rows("t s n", (1, 0.083, 2000), (0, 0.083, 18000), (1, 0.25, 3000), (0, 0.25, 7000)),
    {"promised": 4160.0, "observed": 5000.0},
    threshold=0.2,
)
case("miscalibration", "pass", _TIMID | {"n": [3, 1, 1, 3]}, threshold=0.5)

# 0.9 * 0.01 / (0.9 * 0.01 + 0.1 * 0.99)
case("production_mismatch", "found", SOUND, {"real_precision": 1 / 12}, production_prevalence=0.01)
case("production_mismatch", "pass", SOUND, production_prevalence=0.45)

_DROP = {"test": {"on_missing": "drop"}}


def _with_gap(lost):
    return rows("t p n", (1, 1, 100), (0, 0, 900), (1, "", lost))


case("dropped_rows", "found", _with_gap(250), {"count": 250, "share": 0.2}, data=_DROP)
case("dropped_rows", "one_class", _with_gap(25), {"of_class": "1", "share": 0.2}, data=_DROP)
case("dropped_rows", "pass", _with_gap(1), data=_DROP)
case(
    "dropped_rows",
    "other_source",
    SOUND,
    {"role": "previous"},
    others={"previous": _with_gap(250)},
    data={"previous": {"on_missing": "drop"}},
)


def _unlabelled(flagged, passed):
    return rows("t p n", (1, 1, 100), (0, 0, 100), ("", 1, flagged), ("", 0, passed))


case("selective_labels", "found", _unlabelled(25, 900), {"here": 0.1, "elsewhere": 0.8}, data=_DROP)
case("dropped_rows", "no_label", _unlabelled(25, 900), {"count": 925}, data=_DROP)
_SAMPLED = {"test": {"sampled_by": [], "on_missing": "drop"}}
case("selective_labels", "sampled", _unlabelled(0, 800), {"share": 0.2}, data=_SAMPLED)
_HALF_LOST = rows("t p n", (1, 1, 50), (0, 0, 50), (1, "", 50), (0, "", 50), ("", 0, 9000))
case("dropped_rows", "of_sample", _HALF_LOST, {"count": 100, "share": 0.5}, data=_SAMPLED)
_OLD_ALERTS = rows("t s n", (1, 0.9, 99), (0, 0.6, 99), (0, 0.1, 99), ("", 0.1, 9000))
case("selective_labels", "not_random", _OLD_ALERTS, {"role": "test"}, threshold=0.7, data=_SAMPLED)
case("selective_labels", "pass", _unlabelled(100, 100), {"share": 0.5}, data=_DROP)


def _with_labels(check, finding, labels, evidence, absent=None, **columns):
    """The table is its own label file, which lists the ids in `labels`."""
    table = {"id": range(len(labels)), "k": labels, **columns}
    late = {"path": "test.csv", "absent": absent, "columns": {"id": "k"}}
    keys = {"columns": {"id": "id"}, "data": {"test": {"labels": late, "on_missing": "drop"}}}
    case(check, finding, table, evidence, **keys)


_with_labels("selective_labels", "few_listed", [1, 1], {"share": 0.0}, absent=0, t=[1, 1], p=[1, 0])
_with_labels(
    "selective_labels",
    "drops_at_cut",
    [0, 2, 2, 2],
    {"above": 0.3, "below": 0.8},
    absent=0,
    t=[1] * 4,
    p=[1, 1, 0, 0],
    s=[0.6, 0.6, 0.4, 0.4],
    n=[30, 70, 80, 20],
)
_with_labels(
    "dropped_rows", "no_prediction", [0, 1, 2, 9], {"unanswered": 1}, t=[1, 0] * 2, p=[1, 0] * 2
)


def _left_empty(finding, empty):
    """The table is its own label sheet, and its own record of the draw."""
    table = {"id": range(40), "t": [""] * empty + ([1, 1, 0] * 14)[empty:40], "p": [1, 0] * 20}
    test = {"labels": {"path": "test.csv", "drawn": "test.csv"}, "sampled_by": []}
    keys = {"columns": {"id": "id"}, "data": {"test": test}}
    case("dropped_rows", finding, table, {"count": empty, "share": empty / 40}, **keys)


_left_empty("left_empty", 10)
_left_empty("few_left_empty", 1)


def _ids_written_as(finding, ours, theirs, evidence):
    """The table is its own label file, under other ids. Three of its four ids agree."""
    table = {"p": [1, 1, 0, 0], "t": [1, 0, 1, 0], "id": [*"xyz", ours], "k": [*"xyz", theirs]}
    labels = {"path": "test.csv", "absent": 0, "columns": {"id": "k"}}
    keys = {"columns": {"id": "id"}, "data": {"test": {"labels": labels}}}
    case("unmatched_labels", finding, table, evidence, **keys)


_ONE_LOST = {"role": "test", "count": 1, "share": 0.25}
_ids_written_as("zeros", "007", "7", _ONE_LOST)
_ids_written_as("case", "ab-1", "AB-1", _ONE_LOST)
_ids_written_as("scientific", "1234567890123456789", "1.23E+18", _ONE_LOST)
_ids_written_as("rounded", "1234567890123456789", "1234567890123450000", _ONE_LOST)
_ids_written_as("formatted", "-17", "-17.0", _ONE_LOST)
_ids_written_as("pass", "17", "170", {"count": 3})

_DATED = {"time": "d"}
case("stale_data", "found", SOUND | {"d": ["2026-10-16"] * 4}, {"days": 46}, columns=_DATED)
case("stale_data", "pass", SOUND | {"d": ["2026-10-17"] * 4}, columns=_DATED)
case(
    "stale_data",
    "found",
    SOUND | {"d": ["2026-11-10"] * 4},
    {"due": "2026-11-30", "days": 20},
    columns=_DATED,
    data={"test": {"window": {"months": 1, "ending": "2026-11"}}},
)
case(
    "stale_data",
    "labels",
    rows("id p d", (1, 1, "2026-08-01"), (2, 0, "2026-08-02")),
    {"last": "2026-09-01", "days": 91},
    columns={"id": "id", "truth": "t", **_DATED},
    data={"test": {"labels": {"path": "labels.csv", "absent": 0, "complete_to": "2026-09-01"}}},
)
case(
    "stale_data",
    "immature",
    rows(
        "id p n d",
        *((1, 1, 100, f"2026-{month}-01") for month in ("09", "10")),
        *((2, 0, 900, f"2026-{month}-01") for month in ("09", "10", "11")),
        (3, 1, 100, "2026-11-01"),
    ),
    {"since": "2026-11-01", "newest": 0.0, "earlier": 0.1, "wait": 33},
    columns={"id": "id", "truth": "t", **_DATED},
    data={"test": {"labels": {"path": "labels.csv", "absent": 0}}},
)


def _regions(caught, missed, alarms=50):
    north, south = counted(900, 50, 100, 950), counted(caught, alarms, missed, 1000 - alarms)
    return {name: north[name] + south[name] for name in north} | {"r": ["N"] * 4 + ["S"] * 4}


_GAP = {"value": "S", "metric": "recall", "here": 0.6, "elsewhere": 0.9}
case("weak_group", "found", _regions(600, 400), {"rule": {"r": "S"}, "rate": 0.4}, discover={})
case("weak_group", "pass", _regions(890, 110), {"columns": 1}, discover={})
case("slice_gap", "found", _regions(600, 400), _GAP, slices=["r"])
case(
    "slice_gap",
    "differently",
    _regions(600, 400, alarms=5),
    _GAP | {"misses_more": "S", "alarms_more": "N", "fpr": 0.05, "excess_mistakes": 300.0 - 45},
    slices=["r"],
)
case("slice_gap", "pass", _regions(890, 110), {"judged": 2}, slices=["r"])

_BEFORE = {"previous": counted(900, 100, 100, 900)}
_FALL = {"metric": "recall", "before": 0.9, "now": 0.7}
case("regression", "found", counted(700, 100, 300, 900), _FALL, others=_BEFORE)
case("regression", "pass", counted(890, 100, 110, 900), others=_BEFORE)
_STEADY = {"previous": _regions(900, 100)}
_WHERE = {"column": "r", "value": "S", "slice_before": 0.9}
case("regression", "in_slice", _regions(600, 400), _WHERE, slices=["r"], others=_STEADY)
case(
    "regression",
    "slice_only",
    _regions(800, 200),
    _WHERE,
    slices=["r"],
    others=_STEADY,
    checks={"regression": {"max_drop": 0.07}},
)
# Precision falls from 90% to 47% through the class mix alone.
case("regression", "pass", counted(900, 1000, 100, 9000), others=_BEFORE)


def _by_region(easy, hard):
    counts = [easy * n for n in (96, 4, 4, 96)] + [hard * n for n in (80, 20, 20, 80)]
    regions = ["easy"] * 4 + ["hard"] * 4
    return {"t": [1, 0, 1, 0] * 2, "p": [1, 1, 0, 0] * 2, "n": counts, "r": regions}


case(
    "regression",
    "slice_mix",
    _by_region(20, 20),
    {"value": "hard", "share_before": 0.1, "share_now": 0.5},
    slices=["r"],
    others={"previous": _by_region(36, 4)},
)

_SMALL, _LARGE = (counted(900, 100, 100, 900) | {"a": [amount] * 4} for amount in (100, 200))
case(
    "regression",
    "amounts",
    _LARGE,
    {"before": 5.05, "now": 10.05},
    costs={"fp": 1, "fn": {"column": "a"}},
    others={"previous": _SMALL},
)

_ID, _FOUR = {"id": "id"}, {"t": [1, 0, 1, 0], "p": [1, 1, 0, 0], "id": list("abcd")}
case(
    "duplicate_ids", "found", _FOUR | {"id": list("aaab")}, {"count": 2, "share": 0.5}, columns=_ID
)
case("duplicate_ids", "pass", _FOUR, columns=_ID)
case("duplicate_ids", "clustered", _FOUR | {"id": list("aabb")}, {"ids": 2}, columns=_ID)

_CLUSTER = {"cluster": "id"}
_FORTY = {"t": [1, 0] * 40, "p": [1, 0] * 40, "id": [n // 2 for n in range(80)]}
_ILL_IN_FIVE = _FORTY | {"id": [n if n % 2 else n % 10 for n in range(80)]}
case("few_clusters", "found", _FOUR, {"count": 4, "needed": 30}, columns=_CLUSTER)
case("few_clusters", "pass", _FORTY, {"count": 40}, columns=_CLUSTER)
case("few_clusters", "one_class", _ILL_IN_FIVE, {"of_class": "1", "count": 5}, columns=_CLUSTER)

_LEAKED, _APART = ({"train": {"t": [1, 0, 0], "id": list(ids)}} for ids in ("aax", "xyz"))
case("train_test_overlap", "found", _FOUR, {"count": 1, "share": 0.25}, columns=_ID, others=_LEAKED)
case("train_test_overlap", "pass", _FOUR, columns=_ID, others=_APART)
case("shared_clusters", "found", _FOUR, {"count": 1, "total": 4}, columns=_CLUSTER, others=_LEAKED)
case("shared_clusters", "pass", _FOUR, columns=_CLUSTER, others=_APART)

_SURE = {"positive_class": None, "columns": {"confidence": "c"}}
_ROUTED = rows(
    "t p c n",
    ("a", "a", 0.95, 9500),
    ("a", "b", 0.95, 500),
    ("b", "b", 0.55, 550),
    ("c", "b", 0.55, 450),
)
_REVIEWED = {"costs": {"matrix": {}, "default": 10}, **_SURE}
case(
    "threshold_suboptimal",
    "hand_over",
    _ROUTED,
    {"advised": 6000 / 11_000},
    hand_over={"below": 0.5, "cost": 1},
    **_REVIEWED,
)
case(
    "threshold_suboptimal",
    "hand_over_kept",
    _ROUTED,
    hand_over={"below": 0.6, "cost": 1},
    **_REVIEWED,
)
case(
    "threshold_suboptimal",
    "hand_over_requirement",
    _ROUTED,
    {"meets": ["accuracy"]},
    hand_over={"below": 0.5},
    requirements=bar("accuracy", 0.94),
    **_SURE,
)
case(
    "threshold_suboptimal",
    "over_max_rate",
    _ROUTED,
    {"rate": 1 / 11},
    hand_over={"below": 0.6, "max_rate": 0.05},
    **_SURE,
)
_BUSIER = rows(
    "d t s n",
    *((f"2026-0{month}-15", 1, 0.9, 300 if month == 4 else 100) for month in range(1, 5)),
    *((f"2026-0{month}-15", 0, 0.1, 700 if month == 4 else 900) for month in range(1, 5)),
)
case(
    "threshold_suboptimal",
    "over_lately",
    _BUSIER,
    {"rate": 0.3, "since": "2026-04"},
    columns={"truth": "t", "score": "s", "count": "n", "time": "d"},
    threshold=0.5,
    max_flag_rate=0.2,
    period="month",
)
_HIRED = [(group, 1, 1) for group in "ab"] + [(group, 0, 0) for group in "ab"]
_UNFAIR_IN_APRIL = rows(
    "d g t p n",
    *((f"2026-0{month}-15", *line, 1000) for month in range(1, 4) for line in _HIRED),
    *(("2026-04-15", *line, n) for line, n in zip(_HIRED, (500, 200, 500, 800), strict=True)),
)
case(
    "decay",
    "unfair",
    _UNFAIR_IN_APRIL,
    {"now": 0.4, "since": "2026-04"},
    columns={"truth": "t", "prediction": "p", "count": "n", "time": "d"},
    period="month",
    fairness={"groups": ["g"], "favourable": 1},
    requirements=[{"metric": "impact_ratio", "min": 0.8, "each": "g"}],
)
_OUTAGE_SINCE_MARCH = rows(
    "d g t p n",
    *(
        (f"2026-0{month}-15", *line, 1000)
        for month in range(1, 5)
        for line in _HIRED[::2] + _HIRED[3:]
    ),
    *((f"2026-0{month}-15", "b", 1, 1, 1000) for month in range(1, 3)),
    *((f"2026-0{month}-15", "b", 1, 0, 100) for month in range(3, 5)),
)
case(
    "decay",
    "in_slice",
    _OUTAGE_SINCE_MARCH,
    {"now": 0.0, "since": "2026-03"},
    columns={"truth": "t", "prediction": "p", "count": "n", "time": "d"},
    period="month",
    requirements=[{"metric": "recall", "min": 0.8, "each": "g"}],
)
_FORECASTS = rows(
    "t p_a p_b p_c n",
    *(("a", 0.9, 0.05, 0.05, 4500), ("b", 0.05, 0.9, 0.05, 4500), ("c", 0.05, 0.05, 0.9, 500)),
    *(("a", 0.6, 0.0, 0.4, 600), ("c", 0.6, 0.0, 0.4, 400)),
)
_LIKELIEST = {
    "positive_class": None,
    "columns": {"truth": "t", "probabilities": "p_*", "count": "n"},
}


def _missing_c(cost):
    return {"costs": {"matrix": {"c": {"a": cost}}, "default": 1}, **_LIKELIEST}


# Answering c for the 1,000 in doubt: 600 mistakes at 1, in place of 400 at 10.
case("threshold_suboptimal", "by_cost", _FORECASTS, {"saving": 3400.0}, **_missing_c(10))
case("threshold_suboptimal", "by_cost_kept", _FORECASTS, **_missing_c(1.51))
case(
    "threshold_suboptimal",
    "by_cost_requirement",
    _FORECASTS,
    requirements=[{"metric": "recall", "class": "c", "min": 0.9}],
    **_missing_c(1.51),
)
case("low_support", "handed_over", _ROUTED, {"cases": 0}, hand_over={"below": 0.6}, **_SURE)
case("miscalibration", "confidence_kept", _ROUTED, **_SURE)
case("miscalibration", "confidence_tolerated", _ROUTED | {"c": [0.98, 0.98, 0.55, 0.55]}, **_SURE)
case("miscalibration", "confidence", _ROUTED | {"c": [0.55] * 4}, {"promised_share": 0.55}, **_SURE)
_THREE_WAYS = rows("t pa pb pc", ("a", 0.8, 0.1, 0.1), ("b", 0.1, 0.8, 0.1), ("c", 0.1, 0.1, 0.8))
case(
    "metric_choice",
    "ece",
    _THREE_WAYS,
    {"classes": 3},
    positive_class=None,
    columns={"probabilities": "p*"},
    requirements=[{"metric": "ece", "max": 0.2}],
)

# The likelier frauds are the small ones.
_AT_RISK = rows(
    "t s amount n",
    (1, 0.02, 2000, 200),
    (0, 0.02, 2000, 9800),
    (1, 0.1, 10, 1000),
    (0, 0.1, 10, 9000),
    (0, 0.001, 10, 9000),
)
_BY_AMOUNT = {"costs": {"fp": 5, "fn": {"column": "amount"}}}
case(
    "threshold_suboptimal",
    "loss_saving",
    _AT_RISK,
    {"saving": 351_000.0},
    threshold=0.5,
    **_BY_AMOUNT,
)
case(
    "threshold_suboptimal",
    "loss_requirement",
    _AT_RISK,
    {"meets": ["value_recall"]},
    threshold=0.5,
    requirements=bar("value_recall", 0.9),
    checks={"threshold_suboptimal": {"max_gain": 1}},
    **_BY_AMOUNT,
)

_GOOD_GRADE = rows("t s n", (1, 0.028, 81), (0, 0.028, 919), (1, 0.5, 5000), (0, 0.5, 5000))
case(
    "miscalibration",
    "band",
    _GOOD_GRADE,
    {"promised": 0.028, "observed": 0.081},
    threshold=0.5,
    score_bands={"edges": [0.1]},
)

_PASSED = rows("t s n", (1, 0.3, 60), (0, 0.3, 140), (1, 0.1, 20), (0, 0.1, 180))
_PASSED_ONLY = {"threshold": 0.5, "data": {"test": {"outcomes": "passed_only"}}}
case("selective_labels", "passed_only", _PASSED, **_PASSED_ONLY)
case("selective_labels", "nothing_flagged", _PASSED, threshold=0.5, scenario="credit")
case("low_support", "few", _PASSED | {"n": [6, 140, 2, 180]}, {"cases": 8}, **_PASSED_ONLY)

_SAFER = {"reference": rows("s n", (0.3, 100), (0.1, 300))}
_BANDED = {"threshold": 0.2, "score_bands": {"edges": [0.2]}}
# (0.5 - 0.25) ln 2 + (0.5 - 0.75) ln (2 / 3)
case("score_shift", "found", _PASSED, {"psi": 0.2746531}, others=_SAFER, **_BANDED)
case("score_shift", "pass", _PASSED, {"psi": 0.0}, others={"reference": _PASSED}, **_BANDED)


def _young_rows(finding, scores, evidence):
    """Two rows of 100 mature cases, then the young ones."""
    table = {
        "id": [1, 2, 3, 4],
        "s": [0.9, 0.1, *scores],
        "n": [100] * 4,
        "d": ["2026-08-01"] * 2 + ["2026-11-30"] * 2,
    }
    labels = {"path": "labels.csv", "absent": 0, "mature_after_days": 60}
    keys = {"columns": {"id": "id", "truth": "t", **_DATED}, "data": {"test": {"labels": labels}}}
    bands = {"edges": [0.2, 0.8]}
    case("score_shift", finding, table, evidence, threshold=0.5, score_bands=bands, **keys)


_young_rows("early_steady", [0.9, 0.1], {"cases": 200})
_young_rows("early_flags", [0.9, 0.9], {"rate": 1.0, "mature_rate": 0.5})
_young_rows("early", [0.6, 0.4], {"share_now": 1.0})
_young_rows("early_unusable", [0.9, ""], {"share": 0.5})

case("policy_override", "found", SOUND, {"count": 1}, extends="policy.yaml", confidence=0.9)
case("policy_override", "pass", SOUND, extends="policy.yaml", confidence=0.99)
_LATER = {"edition": "2026-11", "history": "earlier/*/report.json"}


def over_editions(finding, catches, evidence):
    *earlier, table = (counted(caught, 100, 1000 - caught, 900) for caught in catches)
    case("decay", finding, table, evidence, [(one, {}) for one in earlier], **_LATER)


over_editions("found", (900, 800, 700), _FALL | {"since": "2026-09"})
over_editions("fall", (900, 700), _FALL | {"since": "2026-10", "at": "2026-11"})
over_editions("earlier_fall", (900, 701, 700), _FALL | {"at": "2026-10"})
over_editions("recovering", (900, 500, 700), _FALL)
over_editions("pass", (900, 890), {"editions": 2})


def _graded(middle, logged=False):
    """Of 1,000 positives, 300 score 0.8 and `middle` 0.4. The log is that of a cut at 0.8."""
    table = {"t": [1, 1, 1, 0, 0], "s": [0.8, 0.4, 0.1, 0.4, 0.1]}
    table["n"] = [300, middle, 700 - middle, 100, 900]
    return table | ({"p": [1, 0, 0, 0, 0]} if logged else {})


def after_a_change(finding, middle, evidence=None, **keys):
    earlier = [(_graded(600), {"threshold": 0.8, "costs": {"fp": 1, "fn": 1}})]
    case("regression", finding, _graded(middle), evidence, earlier, threshold=0.4, **_LATER, **keys)


_LOGGED = {
    "others": {"previous": _graded(600, logged=True)},
    "data": {"previous": {"columns": {"prediction": "p"}}},
}
after_a_change("short", 400, _FALL)
after_a_change("decided_anew", 400, others={"previous": _graded(600)})
after_a_change("beside_change", 400, {"metric": "roc_auc"}, **_LOGGED)
after_a_change("across_change", 599, **_LOGGED)

# At 0.4 it saves 100 of 4,100.
_SLIGHT = rows("t s n", (1, 0.9, 6000), (1, 0.4, 100), (1, 0.1, 4000), (0, 0.1, 90_000))
case("threshold_suboptimal", "small", _SLIGHT, threshold=0.5, costs={"fp": 1, "fn": 1})
# No cut meets both targets in b, and the cheapest catches fewer there.
_AT_ODDS = rows(
    "g t s n",
    *(("a", 1, 0.9, 900), ("a", 0, 0.1, 5000)),
    *(("b", 1, 0.9, 100), ("b", 1, 0.6, 200), ("b", 0, 0.6, 900), ("b", 0, 0.1, 5000)),
)
_IN_EACH = [{"metric": metric, "min": 0.8, "each": "g"} for metric in ("recall", "precision")]
_PRICED = {"threshold": 0.5, "costs": {"fp": 1, "fn": 1}}
case("threshold_suboptimal", "held_back", _AT_ODDS, requirements=_IN_EACH, **_PRICED)
