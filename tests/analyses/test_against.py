"""Requirements that are `against` a challenger, or the previous period."""

import math
from itertools import product

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import multinomial

import reportgen
from reportgen.changes.keys import changes_between
from reportgen.outputs.rendering import render
from reportgen.report.page_one.gauges import gauges
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.words.wording import in_language
from reportgen.spec.models import Spec
from tests.support import AS_OF, audit_tables, counted, some

GATE = {"metric": "recall", "against": "production", "min": -0.01}
Z = 1.959964


def paired(gained=2, lost=62, both=1500, neither=436, alarms=0):
    return {
        "t": [1, 1, 1, 1, 0, 0, 0],
        "p": [1, 1, 0, 0, 1, 1, 0],
        "q": [1, 0, 1, 0, 1, 0, 0],
        "n": [both, gained, lost, neither, 100, alarms, 7900 - alarms],
    }


def gated(folder, table, *rules, **keys):
    keys = {"challengers": {"production": {"prediction": "q"}}, "positive_class": 1} | keys
    return audit_tables(folder, table, requirements=list(rules), **keys)


def opening(result, language="en"):
    return summary_of(in_language(result, language)).acceptable


def test_the_estimate_is_the_paired_difference(tmp_path):
    result = gated(tmp_path, paired(), GATE)
    (rule,) = result.requirements
    margin = Z * math.sqrt(64 - 60**2 / 2000) / 2000

    def score(gap):
        """Of Tango 1998, for 62 losses and 2 gains."""
        b, c = -64 + (4000 - 60) * gap, -2 * gap * (1 - gap)
        gains = (math.sqrt(b * b - 16_000 * c) - b) / 8000
        return (2000 * gap - 60) / math.sqrt(2000 * (2 * gains + gap * (1 - gap)))

    far = brentq(lambda gap: score(gap) - Z, 0.03, 0.05)
    found = rule.estimate.value, rule.estimate.low, rule.estimate.high
    assert found == pytest.approx((-0.03, -far, -0.03 + margin), abs=1e-4)
    assert (rule.status, rule.against, rule.against_value) == ("fail", "production", 0.781)
    assert "3 points fewer" in opening(result)
    assert "a gap of only 1 point is allowed" in opening(result)
    assert "低 3 个百分点，而允许的差距只有 1 个百分点" in opening(result, "zh")
    assert result.conclusion.actions[0].challenger == "production"


@pytest.mark.parametrize(("positives", "gained"), [(200, 0), (700, 0), (700, 0.003)])
def test_a_model_at_its_bound_is_seldom_proven(tmp_path, positives, gained):
    """The exact chance, summed over the likely tables. The test is at 2.5%."""
    chance = 0.0
    for wins, losses in product(range(9 if gained else 1), range(9)):
        rest = positives - wins - losses
        weight = multinomial.pmf(
            [wins, losses, rest], positives, [gained, gained + 0.01, 0.99 - 2 * gained]
        )
        if weight > 1e-4 and losses - wins < 0.01 * positives - Z * math.sqrt(wins + losses):
            result = gated(
                tmp_path, paired(wins, losses, rest - 40, 40), GATE | {"evidence": "interval"}
            )
            chance += weight * (result.requirements[0].status == "pass")
    assert chance < 0.03


def test_a_teams_own_metric_is_gated_too(tmp_path):
    own = {"found": {"formula": "tp", "title": "Catches"}}
    result = gated(tmp_path, paired(), GATE | {"metric": "found", "min": -20}, own_metrics=own)
    (rule,) = result.requirements
    assert (rule.status, rule.estimate.value, rule.against_value) == ("fail", -60, 1562)
    assert "“Catches” is 60 lower than with “production”; a gap of only 20" in opening(result)


def test_the_gauge_has_no_difference_in_the_middle_and_the_level_beside_it(tmp_path):
    gate, *others = gauges(in_language(gated(tmp_path, paired(), GATE), "en")).rows
    assert gate.marks.high < gate.marks.targets[0] < 0.5
    assert gate.target == "at most 1 point lower"
    assert "75%" in [row.value.text for row in others]


@pytest.mark.parametrize(
    ("table", "rule", "status", "said"),
    [
        (paired(2, 6), {}, "pass", "0.2 points fewer"),
        (paired(62, 2), {}, "pass", "3 points more"),
        (paired(22, 2), {"min": 0.02}, "fail", "the target is to be at least 2 points higher"),
        (paired(30, 40), {"evidence": "interval"}, "inconclusive", "too few"),
        (paired(30, 40), {}, "pass", "to rule out a miss"),
        (paired(0, 0), {"evidence": "interval"}, "pass", "is the same as"),
        (paired(0, 0, 75, 25), {"evidence": "interval"}, "inconclusive", "too few"),
        (paired(alarms=160), {"metric": "fpr", "min": None, "max": 0.01}, "fail", "points higher"),
    ],
)
def test_page_one_says_how_it_compares(tmp_path, table, rule, status, said):
    result = gated(tmp_path, table, GATE | rule)
    assert result.requirements[0].status == status
    assert said in opening(result)
    assert "production" in opening(result, "zh")


def test_a_cost_is_compared_in_money(tmp_path):
    rule = {"metric": "cost_per_case", "against": "production", "max": 0.1}
    result = gated(tmp_path, paired(), rule, costs={"fp": 50, "fn": 100, "currency": "USD"})
    assert result.requirements[0].estimate.value == pytest.approx(60 * 100 / 10_000)
    assert "it costs $0.60 more" in opening(result)


def test_real_use_sets_the_mix(tmp_path):
    rule = GATE | {"metric": "precision"}
    result = gated(tmp_path, paired(), rule, production_prevalence=0.01)
    ours, theirs = (0.01 * r / (0.01 * r + 0.99 * 0.0125) for r in (0.751, 0.781))
    assert result.requirements[0].estimate.value == pytest.approx(ours - theirs)
    assert "in real use" in opening(result).lower()


def scored(seed=0, size=6000):
    rng = np.random.default_rng(seed)
    truth = rng.random(size) < 0.2
    ours, theirs, third = (
        np.round(1 / (1 + np.exp(1 - skill * truth - rng.normal(size=size))), 3)
        for skill in (2.5, 1.5, 3)
    )
    return {"t": truth.astype(int), "s": ours, "old": theirs, "new": third}


@pytest.mark.parametrize(
    "keys", [{}, {"costs": {"fp": 5, "fn": 5}}, {"production_prevalence": 0.1}]
)
def test_each_option_is_judged_as_a_run_with_its_change(tmp_path, keys):
    challengers = {"production": {"score": "old", "threshold": 0.5}, "new": {"score": "new"}}
    rules = GATE, GATE | {"metric": "roc_auc"}
    result = gated(tmp_path, scored(), *rules, challengers=challengers, threshold=0.85, **keys)
    assert result.requirements[0].status == "fail"
    assert result.options["threshold"].meets == [0]
    (tmp_path / "base.yaml").write_text(result.spec.model_dump_json(exclude_unset=True))
    options = dict(result.options)
    assert options.pop("challenger:production").change is None
    for way, option in some(one for one in options.items() if one[0] != "no_model"):
        again = reportgen.audit(
            {"extends": str(tmp_path / "base.yaml"), **option.change}, as_of=AS_OF
        )
        assert [rule.status for rule in again.requirements] == option.requirements, way
        values = [
            [rule.estimate.value for rule in one] for one in (again.requirements, option.judged)
        ]
        assert values[0] == pytest.approx(values[1]), way


def test_the_previous_period_is_other_cases(tmp_path):
    rule, earlier = GATE | {"against": "previous"}, {"previous": counted(800, 100, 200, 8900)}
    result = gated(tmp_path, counted(700, 100, 300, 8900), rule, others=earlier, challengers={})
    estimate = result.requirements[0].estimate
    assert estimate.value == pytest.approx(-0.1)
    assert estimate.high + 0.1 == pytest.approx(Z * math.sqrt((0.21 + 0.16) / 1000), rel=0.02)
    assert "than in the previous period" in opening(result)


def test_a_first_edition_warns_and_says_why(tmp_path):
    gated(tmp_path, paired(), GATE)
    spec = {
        "version": 1,
        "data": {
            "test": str(tmp_path / "test.csv"),
            "previous": {"path": str(tmp_path / "none.csv"), "optional": True},
        },
        "columns": {"truth": "t", "prediction": "p", "count": "n"},
        "positive_class": 1,
        "costs": {"fp": 50, "fn": 100},
        "requirements": [GATE | {"against": "previous"}],
    }
    result = reportgen.audit(spec, as_of=AS_OF)
    assert (result.requirements[0].status, result.verdict) == ("skipped", "warn")
    assert opening(result).startswith("Keep for now: there is no previous period")


def test_several_labels(tmp_path):
    table = {"t": ["a;b", "a", "b"], "p": ["a", "a", "b"], "q": ["a;b", "a", "b"], "n": [50] * 3}
    rule = GATE | {"metric": "micro_recall"}
    result = gated(
        tmp_path, table, rule, task="multilabel", positive_class=None, label_separator=";"
    )
    assert result.requirements[0].estimate.value == pytest.approx(-50 / 200)
    assert "25 points lower" in opening(result)


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ({"against": "prod"}, "the names are .production."),
        ({"against": "previous"}, "needs data.previous"),
        ({"min": -1}, "between -1 and 1"),
        ({"class": 0}, "cannot be combined"),
        ({"each": "q"}, "cannot be combined"),
        ({"metric": "fpr"}, "without max"),
        ({"metric": "roc_auc"}, "needs scores"),
        ({"metric": "calibration_slope"}, "does not say which model is better"),
    ],
)
def test_what_cannot_be_compared_is_refused(tmp_path, rule, said):
    with pytest.raises(reportgen.InputError, match=said):
        gated(tmp_path, paired(), GATE | rule)


def test_a_challenger_called_previous_is_ambiguous(tmp_path):
    challengers = {"previous": {"prediction": "q"}}
    with pytest.raises(reportgen.InputError, match="Rename it"):
        gated(tmp_path, paired(), GATE | {"against": "previous"}, challengers=challengers)


@pytest.mark.parametrize(
    ("rule", "column", "loosens"),
    [
        ({"min": 0}, "q", False),
        ({"min": -0.02}, "q", True),
        ({"against": "previous"}, "q", True),
        ({"against": None, "min": 0}, "q", True),
        ({}, "weaker", True),
    ],
)
def test_which_changes_loosen_a_gate(rule, column, loosens):
    def spec(rule, column):
        challengers = {"production": {"prediction": column}}
        keys = {"version": 1, "challengers": challengers, "requirements": [GATE | rule]}
        return Spec.model_validate(keys)

    kinds = {change.kind for change in some(changes_between(spec({}, "q"), spec(rule, column)))}
    assert ("loosened" in kinds) == loosens
    assert "other" not in kinds


def test_a_failed_gate_prefers_the_other_model_and_has_nothing_to_paste(tmp_path):
    page = render(gated(tmp_path, paired(), GATE), ["md"])["report.md"].decode()
    assert "1. Prefer “production” to this model." in page
    assert "today's" not in page
    assert "```" not in page


def test_a_daily_top_is_not_blamed_on_the_model_when_the_volume_falls(tmp_path):
    def period(copies):
        days = np.repeat([f"2026-10-{day:02}" for day in range(1, 31)], 2)
        return {
            "day": days,
            "t": [1, 0] * 30,
            "s": [0.9, 0.1] * 30,
            "n": [5 * copies, 95 * copies] * 30,
        }

    keys = {
        "own_metrics": {"queue": {"metric": "precision", "at": {"top": 10, "per": "day"}}},
        "metrics": ["queue", "recall"],
        "columns": {"time": "day"},
        "threshold": 0.5,
        "positive_class": 1,
        "others": {"previous": period(3)},
    }
    result = audit_tables(tmp_path, period(1), **keys)
    assert result.overall.metrics["queue"].value == pytest.approx(0.5)
    assert result.previous.evaluation.metrics["queue"].value == pytest.approx(1)
    assert result.checks["regression"].status == "pass"
    gate = {"metric": "queue", "against": "previous", "min": 0}
    with pytest.raises(reportgen.InputError, match="use flag_rate for top"):
        audit_tables(tmp_path, period(1), requirements=[gate], **keys)
