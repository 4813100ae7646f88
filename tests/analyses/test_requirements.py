import pytest
from scipy import stats

from tests.metrics.samples import BINARY, close
from tests.support import counted

SURE = {"evidence": "interval"}


def test_statuses_on_the_estimate_and_on_the_interval(audit):
    # Recall is 0.80, from 0.71 to 0.87.
    cases = [
        ({"min": 0.8}, "pass", True),
        ({"max": 0.8}, "pass", True),
        ({"min": 0.81}, "fail", True),
        ({"min": 0.7}, "pass", False),
        ({"min": 0.7, **SURE}, "pass", False),
        ({"min": 0.75, **SURE}, "inconclusive", True),
        ({"min": 0.85, **SURE}, "inconclusive", True),
        ({"min": 0.9, **SURE}, "fail", False),
        ({"max": 0.7, **SURE}, "fail", False),
        ({"min": 0.78, "max": 0.82, **SURE}, "inconclusive", True),
        ({"min": 0.95, "class": "0"}, "fail", False),
        ({"min": 0.9, "waive": {"reason": "Pilot", "until": "2026-12-01"}}, "waived", False),
        ({"min": 0.9, "waive": {"reason": "Pilot", "until": "2026-11-30"}}, "fail", False),
    ]
    rules = [{"metric": "recall", **rule} for rule, *_ in cases]
    found = audit(counted(80, 90, 20, 810), requirements=rules, **BINARY).requirements
    assert [(r.status, r.bar_inside_interval) for r in found] == [case[1:] for case in cases]


def test_an_undefined_metric_is_inconclusive(audit):
    result = audit(
        counted(0, 0, 5, 95), requirements=[{"metric": "precision", "min": 0.5}], **BINARY
    )
    assert result.requirements[0].status == result.verdict == "inconclusive"


def test_each_class_is_as_bad_as_its_worst(audit):
    data = {"t": list("aabbc"), "p": list("abbac"), "n": [9, 1, 4, 6, 5]}
    rule = {"metric": "recall", "each_class": True, "min": 0.5}
    (found,) = audit(data, requirements=[rule]).requirements
    assert (found.status, found.estimate.value) == ("fail", 0.4)
    assert [(p.name, p.status) for p in found.parts] == [
        ("b", "fail"),
        ("a", "pass"),
        ("c", "pass"),
    ]


def each(audit, rule, **slices):
    data = {key: [v for four in slices.values() for v in counted(*four)[key]] for key in "tpn"}
    data["g"] = [name for name in slices for _ in range(4)]
    keys = {"slices": ["g"], "classes": ["0", "1"], "requirements": [rule | {"each": "g"}]}
    (found,) = audit(data, **keys, **BINARY).requirements
    return found.status, {part.name: part for part in found.parts}


def test_a_slice_fails_only_when_significantly_past_the_bound(audit):
    slices = {
        "bad": (15, 5, 15, 95),
        "low": (23, 5, 7, 95),
        "ok": (27, 5, 3, 95),
        "none": (0, 5, 0, 95),
    }
    status, parts = each(audit, {"metric": "recall", "min": 0.8}, **slices)
    assert status == "fail"
    assert [part.status for part in parts.values()] == ["fail", "warn", "pass", "skipped"]
    assert parts["bad"].p_value == close(3 * stats.binom.cdf(15, 30, 0.8))


def test_an_upper_bound_uses_the_upper_tail(audit):
    status, parts = each(audit, {"metric": "fpr", "max": 0.05}, a=(9, 8, 1, 92), b=(9, 2, 1, 98))
    assert (status, parts["a"].p_value) == ("warn", close(2 * stats.binom.sf(7, 100, 0.05)))


@pytest.mark.parametrize("metric", ["recall", "precision", "f1", "mcc", "kappa", "macro_f1"])
def test_a_slice_without_positives_is_not_judged(audit, metric):
    rule = {"metric": metric, "min": 0.6}
    status, parts = each(audit, rule, sound=(90, 5, 10, 95), empty=(0, 50, 0, 950))
    assert (status, parts["empty"].status) == ("pass", "skipped")


def test_kappa_is_not_judged_in_a_slice_with_one_true_class(audit):
    rule = {"metric": "kappa", "min": 0.6}
    status, parts = each(audit, rule, sound=(90, 5, 10, 95), confirmed=(90, 0, 10, 0))
    assert (status, parts["confirmed"].status) == ("pass", "skipped")


def test_each_is_inconclusive_if_no_slice_can_be_judged(audit):
    assert each(audit, {"metric": "recall", "min": 0.6}, a=(0, 5, 0, 95))[0] == "inconclusive"


def test_a_metric_without_an_exact_test_is_judged_by_its_interval(audit):
    _, parts = each(
        audit, {"metric": "mcc", "min": 0.62}, bad=(60, 40, 40, 60), near=(80, 20, 20, 80)
    )
    assert [part.status for part in parts.values()] == ["fail", "warn"]
