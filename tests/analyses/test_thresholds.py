import numpy as np
import pytest
from sklearn.metrics import matthews_corrcoef
from statsmodels.stats.proportion import proportion_confint

from tests.analyses.margins import risk_under
from tests.metrics.samples import BINARY, assert_sound, close, scored

COSTS = {
    "none": None,
    "fixed": {"fp": 1, "fn": 4},
    "column": {"fp": 3, "fn": {"column": "amount"}},
    "gains": {"fp": {"column": "amount"}, "fn": 6, "tp": -9, "tn": 2},
}


def sample(seed, rows=150, **options):
    return scored(seed, rows, **options) | {
        "amount": np.random.default_rng(seed).integers(1, 30, rows)
    }


def measured(data, threshold, costs):
    """Everything about one threshold, row by row."""
    t, w = data["t"] == 1, data.get("w", np.ones(len(data["t"])))
    flag = data["s"] >= (np.inf if threshold is None else threshold)
    rows = {"tp": t & flag, "fp": ~t & flag, "fn": t & ~flag, "tn": ~t & ~flag}
    four = {name: w[kept].sum() for name, kept in rows.items()}
    tp, fp, fn, tn = four.values()
    prices = {n: data["amount"] if isinstance(p, dict) else p for n, p in (costs or {}).items()}
    spread = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    return {
        "threshold": threshold,
        "outcomes": four,
        "cost": sum((w * price)[rows[name]].sum() for name, price in prices.items()),
        "recall": tp / (tp + fn),
        "fpr": fp / (fp + tn),
        "precision": tp / (tp + fp) if flag.any() else np.nan,
        "f1": 2 * tp / (2 * tp + fp + fn),
        "mcc": (tp * tn - fp * fn) / spread**0.5 if spread else np.nan,
        "flag_rate": (tp + fp) / w.sum(),
        "value_recall": (w * data["amount"])[rows["tp"]].sum() / (w * data["amount"])[t].sum(),
    }


def every_threshold(data, costs):
    return [measured(data, cut, costs) for cut in [None, *np.unique(data["s"])[::-1]]]


def best(options, goodness, allowed=lambda m: True):
    usable = [m for m in options if allowed(m) and not np.isnan(goodness(m))]
    top = max(map(goodness, usable), default=None)
    return next((m for m in usable if goodness(m) >= top - 1e-11), None)


def cheap(m):
    return -m["cost"]


def risk(m, bar, hits, misses):
    right, wrong = (sum(m["outcomes"][name] for name in names.split()) for names in (hits, misses))
    return risk_under(bar, right, right + wrong)


@pytest.mark.parametrize("costs", COSTS)
@pytest.mark.parametrize(
    ("rows", "digits", "weighted"), [(40, 1, False), (150, 2, True), (1_600, 9, False)]
)
def test_candidates_equal_a_search_on_validation_and_are_measured_on_test(
    audit, costs, rows, digits, weighted
):
    costs = COSTS[costs]
    validation, test = (sample(s, rows, digits=digits, weighted=weighted) for s in (rows, 1))
    keys = {"threshold": 0.5, "max_flag_rate": 0.25, **BINARY} | ({"costs": costs} if costs else {})
    result = audit(test, others={"validation": validation}, **keys)
    options = every_threshold(validation, costs)
    affordable = best(
        options, cheap if costs else lambda m: m["recall"], lambda m: m["flag_rate"] <= 0.25
    )
    expected = {
        "max_f1": best(options, lambda m: m["f1"]),
        "youden": best(options, lambda m: m["recall"] - m["fpr"]),
        "pr_corner": best(options, lambda m: -np.hypot(1 - m["recall"], 1 - m["precision"])),
        "within_capacity": affordable,
    } | ({"min_cost": best(options, cheap)} if costs else {})
    if not weighted:
        goal = cheap if costs else lambda m: m["recall"]
        expected["recommended"] = best(
            options, goal, lambda m: risk(m, 0.75, "fn tn", "tp fp") <= 0.2
        )
    assert result.thresholds.chosen_on == "validation"
    for name, chosen in expected.items():
        found, on_test = (
            getattr(result.thresholds, name),
            measured(test, chosen["threshold"], costs),
        )
        assert found.threshold == chosen["threshold"], name
        assert dict(found.outcomes) == close(on_test["outcomes"])
        assert found.cost == close(on_test["cost"] if costs else None)
        assert measured(test, found.shortest, costs)["outcomes"] == on_test["outcomes"]
    if costs:
        saving = measured(test, 0.5, costs)["cost"] - result.thresholds.recommended.cost
        assert result.thresholds.advice.saving.value == close(saving)
    assert_sound(result)


def surest_recall(m):
    tp, fn = m["outcomes"]["tp"], m["outcomes"]["fn"]
    return proportion_confint(tp, tp + fn, 0.05, "wilson")[0]


@pytest.mark.parametrize("rows", [150, 1_600])
@pytest.mark.parametrize(
    ("rule", "allowed"),
    [
        ({"metric": "precision", "min": 0.7}, lambda m: risk(m, 0.7, "tp", "fp") <= 0.2),
        ({"metric": "fpr", "max": 0.1}, lambda m: risk(m, 0.9, "tn", "fp") <= 0.2),
        ({"metric": "flag_rate", "min": 0.9}, lambda m: risk(m, 0.9, "tp fp", "fn tn") <= 0.2),
        ({"metric": "accuracy", "min": 0.75}, lambda m: risk(m, 0.75, "tp tn", "fp fn") <= 0.2),
        ({"metric": "recall", "class": "0", "min": 0.9}, lambda m: risk(m, 0.9, "tn", "fp") <= 0.2),
        (
            {"metric": "recall", "each_class": True, "min": 0.68},
            lambda m: risk(m, 0.68, "tp", "fn") + risk(m, 0.68, "tn", "fp") <= 0.2,
        ),
        (
            {"metric": "recall", "min": 0.85, "evidence": "interval"},
            lambda m: risk(m, 0.85 + m["recall"] - surest_recall(m), "tp", "fn") <= 0.2,
        ),
        # No margin is possible.
        ({"metric": "recall", "min": 1}, lambda m: m["recall"] == 1),
        ({"metric": "f1", "min": 0.99}, lambda m: False),
        ({"metric": "roc_auc", "min": 0.99}, lambda m: True),
    ],
)
def test_the_recommendation_is_the_cheapest_with_a_margin(audit, rule, allowed, rows):
    data, costs = sample(7, rows, digits=6), COSTS["column"]
    found = audit(data, threshold=0.999, costs=costs, requirements=[rule], **BINARY).thresholds
    if expected := best(every_threshold(data, costs), cheap, allowed):
        assert found.recommended.threshold == expected["threshold"]
        assert found.advice.breaks_on_test == (["roc_auc"] if rule["metric"] == "roc_auc" else [])
    else:
        assert (found.recommended, found.why_none) == (None, "no_threshold_keeps_all")


@pytest.mark.parametrize(
    "rule",
    [
        {"metric": "mcc", "min": 0.42},
        {"metric": "value_recall", "min": 0.93},
        {"metric": "cost_per_case", "max": 1.7},
    ],
)
def test_advice_clears_a_bound_with_its_whole_interval(audit, rule):
    keys = {"costs": COSTS["column"], "requirements": [rule | {"evidence": "interval"}], **BINARY}
    data = sample(7, 600, digits=6)
    advised = audit(data, threshold=0.9, **keys).thresholds.recommended.shortest
    assert audit(data, threshold=advised, **keys).requirements[0].status == "pass"


@pytest.mark.parametrize(
    "rule", [{"metric": "mcc", "min": 0.47}, {"metric": "value_recall", "min": 0.97}]
)
def test_any_metric_clears_its_bound_with_a_margin(audit, rule):
    keys = {"costs": COSTS["column"], "requirements": [rule], **BINARY}
    data = sample(7, 1_600, digits=6)
    advised = audit(data, threshold=0.9, **keys).thresholds.recommended
    just_meeting = best(
        every_threshold(data, keys["costs"]), cheap, lambda m: m[rule["metric"]] >= rule["min"]
    )
    again = audit(data, threshold=advised.shortest, confidence=0.6, **keys)
    assert again.requirements[0].estimate.low >= rule["min"]
    assert advised.cost >= just_meeting["cost"]


def counted(*rows, names="tsn"):
    return dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))


# Recall is 60%, 81%, 90% and 100%, and each step down costs more.
LADDER = counted(
    (1, 0.9, 60),
    (1, 0.6, 21),
    (0, 0.6, 20),
    (1, 0.4, 9),
    (0, 0.4, 200),
    (1, 0.1, 10),
    (0, 0.1, 2000),
)
EVEN = {"costs": {"fp": 1, "fn": 1}, **BINARY}
RECALL = {"metric": "recall", "min": 0.8}


@pytest.mark.parametrize(
    ("keys", "cut", "narrowly"),
    [
        ({}, 0.4, []),
        # The capacity leaves no room for a margin.
        ({"max_flag_rate": 0.1}, 0.6, [0]),
        # At 1% positives, 0.4 has a precision of 8% and 0.6 one of 48%.
        (
            {
                "production_prevalence": 0.01,
                "requirements": [RECALL, {"metric": "precision", "min": 0.2}],
            },
            0.6,
            [0],
        ),
    ],
)
def test_a_target_is_promised_only_with_a_margin(audit, keys, cut, narrowly):
    option = audit(LADDER, threshold=0.9, **EVEN, **{"requirements": [RECALL]} | keys).options[
        "threshold"
    ]
    assert (option.cuts, option.meets, option.narrowly) == ([cut], [0], narrowly)


def test_todays_cut_needs_no_margin(audit):
    option = audit(LADDER, threshold=0.6, requirements=[RECALL], **EVEN).options["threshold"]
    assert (option.cuts, option.why_not, option.saving.value) == ([0.6], "same", 0)


def test_flagging_everything_meets_no_target(audit):
    rule = {"metric": "recall", "min": 0.95}
    found = audit(LADDER, threshold=0.9, requirements=[rule], **EVEN).thresholds
    assert (found.recommended, found.why_none) == (None, "no_threshold_keeps_all")


@pytest.mark.parametrize("way", ["threshold", "expected_loss"])
@pytest.mark.parametrize(
    ("rule", "cut", "status"),
    [
        ({"metric": "recall", "min": 0.7}, 0.3, "pass"),
        ({"metric": "precision", "min": 0.9}, 0.9, "pass"),
        # Only flagging everything reaches that in the south.
        ({"metric": "recall", "min": 0.99}, 0.6, "fail"),
    ],
)
def test_the_slices_take_part(audit, way, rule, cut, status):
    north = [(1, 0.9, 500), (1, 0.6, 400), (0, 0.6, 5), (0, 0.3, 100), (0, 0.1, 2000)]
    south = [(1, 0.9, 40), (0, 0.6, 30), (1, 0.3, 50), (1, 0.1, 10), (0, 0.1, 2000)]
    rows = [(*row, "north", 1) for row in north] + [(*row, "south", 1) for row in south]
    keys = {"costs": {"fp": 1, "fn": {"column": "a"}}, "requirements": [rule | {"each": "g"}]}
    option = audit(counted(*rows, names="tsnga"), threshold=0.95, **keys, **BINARY).options[way]
    assert (option.cuts, option.requirements) == ([cut], [status])


def test_a_saving_that_is_all_luck_is_taken_back(audit):
    # Flagging a case gains nothing on average, so in truth every cut costs the same.
    seen, corrected = [], []
    for seed in range(8):
        data = {"t": np.random.default_rng(seed).integers(0, 2, 400), "s": np.arange(400) / 400}
        result = audit(data, threshold=0.5, **EVEN)
        option = result.options["threshold"]
        seen.append(result.overall.cost.total - option.cost)
        corrected.append(option.saving.value)
        assert option.saving.low < 0 < option.saving.high
    assert np.mean(corrected) < 0.6 * np.mean(seen)


SIX = {"t": [1, 0, 1, 0, 0, 0], "s": [0.9, 0.4, 0.3, 0.2, 0.1, 0.1]}


def test_cost_ratios_end_where_the_saving_does(audit):
    # From 0.5 to 0.3: one miss fewer, and one false alarm more.
    keys = {"others": {"validation": SIX}, **BINARY}
    advice = audit(SIX, threshold=0.5, costs={"fp": 2, "fn": 10}, **keys).thresholds.advice
    assert (advice.saving.value, advice.more_alerts) == (8, 2)
    assert dict(advice.cost_ratios) == close({"today": 5, "low": 1, "high": None})
    # From 0.2 to 0.9: one miss more, and two false alarms fewer.
    advice = audit(SIX, threshold=0.2, costs={"fp": 2, "fn": 1}, **keys).thresholds.advice
    assert dict(advice.cost_ratios) == close({"today": 0.5, "low": None, "high": 2})


def test_flagging_nothing_can_be_the_cheapest(audit):
    data = {"t": [0, 1, 0], "s": [0.9, 0.5, 0.1]}
    found = audit(data, threshold=0.5, costs={"fp": 9, "fn": 1}, **BINARY).thresholds.min_cost
    assert (found.threshold, found.cost) == (None, 1)


def test_production_reweights_the_classes_and_chooses_again(audit):
    data, costs = sample(2, 300), COSTS["column"]
    result = audit(data, threshold=0.5, costs=costs, production_prevalence=0.02, **BINARY)
    share = data["t"].mean()
    live = data | {"w": np.where(data["t"], 0.02 / share, 0.98 / (1 - share))}
    expected, found = measured(live, 0.5, costs), result.production.metrics
    for name in ("recall", "precision", "f1", "flag_rate", "value_recall"):
        assert found[name].value == close(expected[name])
    assert found["mcc"].value == close(
        matthews_corrcoef(data["t"], data["s"] >= 0.5, sample_weight=live["w"])
    )
    assert found["cost_per_case"].value == close(expected["cost"] / 300)
    cheapest = best(every_threshold(live, costs), cheap)
    assert result.production.recommended.threshold == cheapest["threshold"]
    assert result.production.recommended.cost == close(cheapest["cost"])
    assert_sound(result)
