"""Ranking several models, and naming the cheapest that will do."""

import numpy as np
import pytest
from scipy.stats import binomtest
from statsmodels.stats.multitest import multipletests

from tests.report.support import text_of


def models(cases, **wrong_and_price):
    """Each model errs on the rows of its own stretch: (first, last, price of an answer)."""
    truth = np.arange(cases) % 3
    table = {"t": truth}
    for name, (first, last, price) in wrong_and_price.items():
        is_wrong = (np.arange(cases) >= first) & (np.arange(cases) < last)
        table[name] = np.where(is_wrong, (truth + 1) % 3, truth)
        table[f"{name}_usd"] = np.full(cases, price)
    return table


@pytest.fixture
def compared(audit):
    def run(table, priced=True):
        def price(name):
            return {"price": f"{name}_usd"} if priced else {}

        names = [name for name in table if name not in ("t", "p") and not name.endswith("_usd")]
        rivals = {name: {"prediction": name, **price(name)} for name in names}
        return audit(table, columns=price("p"), challengers=rivals, metrics=["accuracy", "mcc"])

    return run


def test_verdicts_allow_for_the_number_of_challengers(compared):
    table = models(1000, p=(0, 100, 1), a=(20, 108, 1), b=(5, 105, 1), c=(0, 160, 1))
    result = compared(table)
    alone = [binomtest(20, 28).pvalue, 1.0, binomtest(0, 60).pvalue]
    rivals = result.challengers.values()
    assert [rival.differences["accuracy"].p_value for rival in rivals] == pytest.approx(alone)
    judged = ["accuracy", "mcc", "macro_recall", "macro_precision"]
    tested = [rival.differences[name].p_value for rival in rivals for name in judged]
    adjusted = [rival.adjusted_p_values[name] for rival in rivals for name in judged]
    assert adjusted == pytest.approx(multipletests(tested, method="holm")[1])
    assert alone[0] < 0.05
    assert [rival.verdict for rival in result.challengers.values()] == ["unproven"] * 2 + ["worse"]


def test_page_one_names_the_cheapest_that_is_not_clearly_worse(compared):
    table = models(9000, p=(0, 900, 0.003), mini=(20, 925, 0.0004), nano=(0, 1500, 0.0001))
    result = compared(table)
    price = result.challengers["mini"].evaluation.metrics["price_per_1000"]
    assert price.value == pytest.approx(0.4)
    page = text_of(result)
    assert "not clearly worse than today's is “mini”" in page
    assert "too few cases to tell" not in page
    assert ("challenger", "mini") in [(one.id, one.challenger) for one in result.conclusion.actions]


def test_thin_data_is_said_and_urges_no_switch(compared):
    result = compared(models(120, p=(0, 12, 0.003), mini=(5, 20, 0.0004), nano=(0, 60, 0.0001)))
    assert "too few cases to tell that it is as good" in text_of(result)
    assert all(action.id != "challenger" for action in result.conclusion.actions)


def test_without_prices_it_names_the_best(compared):
    table = models(3000, p=(0, 300, 0), good=(0, 200, 0), best=(0, 100, 0))
    table["good"] = np.where(np.arange(3000) < 30, "?", table["good"])
    result = compared(table, priced=False)
    page = text_of(result)
    assert "Of 2 challengers, “best” does best" in page
    assert result.conclusion.actions[0].challenger == "best"
    ranking = page[page.index("All the models") :]
    assert ranking.index("best") < ranking.index("good") < ranking.index("Current model")
    assert "better 1%" in ranking


def test_a_challenger_that_breaks_one_classes_bar_is_not_advised(audit):
    table = {
        "t": list("aabbc"),
        "p": list("abbac"),
        "other": list("aabba"),
        "n": [600, 300] * 2 + [80],
    }
    bar = {"metric": "recall", "class": "c", "min": 0.9}
    keys = {"challengers": {"new": {"prediction": "other"}}, "metrics": ["accuracy", "mcc"]}
    result = audit(table, requirements=[bar], **keys)
    rival = result.challengers["new"]
    assert (rival.verdict, rival.newly_broken) == ("trade_off", ["recall"])
    assert not result.options["challenger:new"].urged
