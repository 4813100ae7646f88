import numpy as np
import pytest
from sklearn.metrics import matthews_corrcoef
from statsmodels.stats.proportion import proportion_confint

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
        "recommended": affordable,
    } | ({"min_cost": best(options, cheap)} if costs else {})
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
        ({"metric": "precision", "min": 0.7}, lambda m: m["precision"] >= 0.7),
        ({"metric": "fpr", "max": 0.1}, lambda m: m["fpr"] <= 0.1),
        ({"metric": "flag_rate", "min": 0.9}, lambda m: m["flag_rate"] >= 0.9),
        ({"metric": "mcc", "min": 0.5}, lambda m: m["mcc"] >= 0.5),
        ({"metric": "value_recall", "min": 0.99}, lambda m: m["value_recall"] >= 0.99),
        ({"metric": "recall", "class": "0", "min": 0.9}, lambda m: 1 - m["fpr"] >= 0.9),
        (
            {"metric": "recall", "each_class": True, "min": 0.74},
            lambda m: min(m["recall"], 1 - m["fpr"]) >= 0.74,
        ),
        (
            {"metric": "recall", "min": 0.9, "evidence": "interval"},
            lambda m: surest_recall(m) >= 0.9,
        ),
        ({"metric": "f1", "min": 0.99}, lambda m: False),
        ({"metric": "roc_auc", "min": 0.99}, lambda m: True),
    ],
)
def test_the_recommendation_is_the_cheapest_that_keeps_the_requirement(audit, rule, allowed, rows):
    data, costs = sample(7, rows, digits=6), COSTS["column"]
    found = audit(data, threshold=0.5, costs=costs, requirements=[rule], **BINARY).thresholds
    if expected := best(every_threshold(data, costs), cheap, allowed):
        assert found.recommended.threshold == expected["threshold"]
        assert found.advice.breaks_on_test == []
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


SIX = {"t": [1, 0, 1, 0, 0, 0], "s": [0.9, 0.4, 0.3, 0.2, 0.1, 0.1]}


def test_cost_ratios_end_where_the_saving_does(audit):
    # From 0.5 to 0.3: one miss fewer, and one false alarm more.
    advice = audit(SIX, threshold=0.5, costs={"fp": 2, "fn": 10}, **BINARY).thresholds.advice
    assert (advice.saving.value, advice.more_alerts) == (8, 2)
    assert dict(advice.cost_ratios) == close({"today": 5, "low": 1, "high": None})
    # From 0.2 to 0.9: one miss more, and two false alarms fewer.
    advice = audit(SIX, threshold=0.2, costs={"fp": 2, "fn": 1}, **BINARY).thresholds.advice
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
