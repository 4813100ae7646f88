"""With three or more classes: the key class's weak groups, and answering by the costs."""

import numpy as np
import pandas as pd
import pytest

import reportgen
from tests.report.support import text_of
from tests.support import AS_OF

NAMES = np.array(["crack", "dent", "ok"])
COSTS = {"currency": "USD", "default": 3, "matrix": {"crack": {"ok": 500}, "dent": {"ok": 60}}}
PRICES = np.array([[0, 3, 500], [3, 0, 60], [3, 3, 0]])


def audited(table, **keys):
    return reportgen.audit({"version": 1, **keys}, {"test": table}, as_of=AS_OF)


def parts(seed=0, rows=8_000):
    """A fifth of the dents and of the sound parts are taken for each other."""
    rng = np.random.default_rng(seed)
    truth = rng.choice(3, rows, p=[0.03, 0.37, 0.6])
    answer = np.where((truth > 0) & (rng.random(rows) < 0.2), 3 - truth, truth)
    answer = np.where(rng.random(rows) < np.where(truth, 0.01, 0.1), 2 * (truth == 0), answer)
    cam = rng.choice(list("ABCD"), rows)
    return pd.DataFrame({"y": NAMES[truth], "p": NAMES[answer], "cam": cam})


def searched(table, **keys):
    columns = {"truth": "y", "prediction": "p"}
    return audited(table, columns=columns, discover={"columns": ["cam"]}, **keys)


@pytest.mark.parametrize("keys", [{"positive_class": "crack"}, {"costs": COSTS}])
def test_a_group_that_misses_the_key_class_is_found(keys):
    table = parts()
    table.loc[(table.cam == "C") & (table.y == "crack"), "p"] = "ok"
    result = searched(table, **keys)
    (group,) = result.discovered
    assert (group.rule, group.failing, group.of_class) == ({"cam": "C"}, "fnr", "crack")
    rest = table[(table.cam != "C") & (table.y == "crack")]
    assert (group.rate.value, group.rest.value) == pytest.approx((1, (rest.p != "crack").mean()))
    assert "of “crack” cases, against" in text_of(result)


def test_false_alarms_are_found_though_they_replace_other_mistakes():
    table = parts()
    others = (table.cam == "C") & (table.y != "crack")
    table.loc[others & (table.p != table.y), "p"] = "crack"
    result = searched(table, positive_class="crack")
    (group,) = [*result.discovered, *result.facts.search.trade_offs]
    assert (group.rule, group.failing, group.of_class) == ({"cam": "C"}, "fpr", "crack")
    assert group.rate.value == pytest.approx((table.p[others] == "crack").mean())


def test_no_group_is_found_where_there_is_none():
    assert not any(searched(parts(seed), positive_class="crack").discovered for seed in range(5))


def forecasts(rows=6_000):
    rng = np.random.default_rng(1)
    chances = rng.dirichlet([0.04, 0.08, 0.6], rows)
    truth = (rng.random((rows, 1)) > chances.cumsum(axis=1)[:, :2]).sum(axis=1)
    table = pd.DataFrame(chances, columns=[f"p_{name}" for name in NAMES])
    table = table.assign(y=NAMES[truth], cam=rng.choice(list("AB"), rows), w=1.0 + truth)
    return table, chances, truth


def advised(table, columns=(), **keys):
    columns = {"truth": "y", "probabilities": "p_*", **dict(columns)}
    return audited(table, columns=columns, **{"costs": COSTS} | keys)


@pytest.mark.parametrize("keys", [{}, {"positive_class": "crack"}])
def test_the_cheapest_rule_that_keeps_the_target_is_urged(keys):
    table, chances, truth = forecasts()
    rules = {}
    for surcharge in (0, 5, 10, 20, 50, 100, 200, 500, 1000):
        answer = (chances @ (PRICES + surcharge * (1 - np.eye(3)))).argmin(axis=1)
        rules[surcharge] = PRICES[truth, answer].sum(), (answer == truth).mean()
    cost, surcharge = min((cost, one) for one, (cost, right) in rules.items() if right >= 0.85)
    assert surcharge > 0
    result = advised(table, requirements=[{"metric": "accuracy", "min": 0.85}], **keys)
    option = result.options["by_cost"]
    assert (option.surcharge, option.cost, option.change) == (surcharge, cost, None)
    assert option.saving.value == pytest.approx(PRICES[truth, chances.argmax(1)].sum() - cost)
    assert [action.option for action in result.conclusion.actions] == ["by_cost"]
    assert f"{surcharge} to the cost of every mistake" in text_of(result)


def test_without_a_target_the_costs_alone_decide_with_weights_and_slices():
    table, chances, truth = forecasts()
    option = advised(table, {"weight": "w"}, slices=["cam"]).options["by_cost"]
    answer = (chances @ (PRICES + option.surcharge * (1 - np.eye(3)))).argmin(axis=1)
    assert option.cost == pytest.approx(PRICES[truth, answer] @ table.w)
    assert option.cost <= PRICES[truth, (chances @ PRICES).argmin(axis=1)] @ table.w


def test_the_rule_is_priced_at_the_mix_of_real_use():
    table, chances, truth = forecasts()
    result = advised(table, positive_class="crack", production_prevalence=0.01)
    option, share = result.options["by_cost"], (truth == 0).mean()
    answer = (chances @ (PRICES + option.surcharge * (1 - np.eye(3)))).argmin(axis=1)
    weights = np.where(truth == 0, 0.01 / share, 0.99 / (1 - share))
    assert option.in_production.cost == pytest.approx(PRICES[truth, answer] @ weights)


@pytest.mark.parametrize("keys", [{"costs": None}, {"hand_over": {"below": 0.6, "cost": 1}}])
def test_other_audits_have_no_such_option(keys):
    assert "by_cost" not in advised(forecasts()[0], **keys).options
