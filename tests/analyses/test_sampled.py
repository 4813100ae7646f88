"""A labelled sample: what is counted on every case, what is estimated, and what is advised."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import reportgen
from reportgen.outputs.rendering import render
from reportgen.stats.random_samples import p_of_sum
from reportgen.tables.counts import ScoreSums
from tests.analyses.replay import replayed
from tests.support import AS_OF, audit_tables

CONFIGS = Path(__file__).parents[2] / "configs"
SAMPLED = {"test": {"sampled_by": []}}
ALERTS = {"t": [1, 0, 1, 0, ""], "p": [1, 1, 0, 0, 0], "n": [300, 700, 2, 498, 98500]}


def monitored(seed=0, size=8000):
    """Every alert has a label, and a tenth of the rest. `full` is the truth of them all."""
    rng = np.random.default_rng(seed)
    score = rng.beta(0.7, 4, size).round(3)
    full = (rng.random(size) < score).astype(int).astype(str)
    is_checked = (score >= 0.5) | (rng.random(size) < 0.1)
    columns = {"s": score, "full": full, "t": np.where(is_checked, full, None)}
    columns |= {"p": (score >= 0.5).astype(int), "g": rng.choice(["a", "b"], size)}
    columns |= {"other": (score + 0.3 * (full == "1")).clip(0, 1).round(3)}
    return pd.DataFrame(columns | {"customer": rng.integers(0, size // 3, size)})


def audit(tables, truth="t", **keys):
    data = {role: {"sampled_by": []} if truth == "t" else {} for role in tables}
    columns = {"truth": truth, "score": "s"} | keys.pop("columns", {})
    spec = {"version": 1, "positive_class": "1", "threshold": 0.5, "columns": columns, "data": data}
    return reportgen.audit(spec | keys, tables, as_of=AS_OF)


def page(result):
    return render(result, ["md"])["report.md"].decode()


@pytest.mark.parametrize("columns", [{}, {"cluster": "customer"}])
def test_what_needs_no_truth_is_as_if_every_case_had_a_label(columns):
    keys = {"slices": ["g"], "fairness": {"favourable": "0", "groups": ["g"]}}
    keys["requirements"] = [{"metric": "flag_rate", "each": "g", "max": 0.03}]
    tables = {"test": monitored(), "previous": monitored(1)}
    sampled, full = (audit(tables, truth, columns=columns, **keys) for truth in ("t", "full"))
    assert sampled.overall.metrics["flag_rate"] == full.overall.metrics["flag_rate"]
    assert sampled.overall.metrics["psi"].value == pytest.approx(full.overall.metrics["psi"].value)
    for ours, theirs in zip(*(one.requirements[0].parts for one in (sampled, full)), strict=True):
        assert (ours.status, ours.p_value) == (theirs.status, pytest.approx(theirs.p_value))
    assert sampled.rows == full.rows
    for name in "ab":
        assert sampled.slices["g"][name].all_cases == full.slices["g"][name].cases
        ours, theirs = (one.fairness["g"].groups[name] for one in (sampled, full))
        assert ours.cases == theirs.cases
        assert dict(ours.metrics["impact_ratio"]) == pytest.approx(
            dict(theirs.metrics["impact_ratio"])
        )


def test_the_automation_rate_of_a_slice_is_counted():
    rows = monitored()
    result = audit({"test": rows}, threshold=None, hand_over={"between": [0.5, 0.7]}, slices=["g"])
    decided = ~rows[rows.g == "a"].s.between(0.5, 0.7, inclusive="left")
    rate = result.slices["g"]["a"].metrics["automation_rate"].value
    assert rate == pytest.approx(decided.mean())


def test_a_group_without_a_label_is_judged_on_how_often_it_is_favoured(tmp_path):
    table = {"g": [*"aaaab"], "t": [1, 0, 0, "", ""], "p": [1, 1, 0, 0, 0]}
    result = audit_tables(
        tmp_path,
        table | {"n": [300, 200, 100, 900, 200]},
        data=SAMPLED,
        positive_class=1,
        slices=["g"],
        fairness={"favourable": 1, "groups": ["g"]},
        requirements=[{"metric": "impact_ratio", "each": "g", "min": 0.8}],
    )
    group = result.fairness["g"].groups["b"]
    assert (group.cases, group.metrics["impact_ratio"].value) == (200, 0)
    assert group.metrics["recall"].undefined == "too_small"
    assert (result.requirements[0].status, result.requirements[0].parts[0].name) == ("fail", "b")
    assert result.facts.hidden_slices == {"g": 1}
    assert "Falls short" in page(result)


def test_page_one_says_what_was_checked_and_what_is_estimated(tmp_path):
    result = audit_tables(
        tmp_path, ALERTS, data=SAMPLED, positive_class=1, costs={"fp": 10, "fn": 1000}
    )
    html = render(result, ["html"])["report.html"].decode()
    assert "Of 100,000 cases, 1,500 were checked" in html
    assert "About 400 of the mistakes are estimated from only 2 " in html
    assert "by weight" not in html + page(result)
    assert (
        result.checks["selective_labels"].status == result.checks["dropped_rows"].status == "pass"
    )


def test_a_stratum_of_a_few_cases_is_not_named(tmp_path):
    table = {"g": ["big"] * 4 + ["tiny"] * 2, "t": [1, 0, 0, "", 1, ""], "p": [1, 1, 0, 0, 0, 0]}
    data = {"test": {"sampled_by": ["g"]}}
    result = audit_tables(
        tmp_path, table | {"n": [50, 50, 50, 500, 1, 2]}, data=data, positive_class=1
    )
    assert (result.sampling.cases, result.sampling.hidden_strata) == (653, 1)
    assert not any(b"tiny" in text for text in render(result, ["md", "html"]).values())


@pytest.mark.parametrize(
    ("columns", "kept"), [({}, {"column": "s", "edges": [0.5]}), ({"prediction": "p"}, "p")]
)
def test_an_option_keeps_the_strata_that_the_labels_were_drawn_in(columns, kept):
    tables = {"test": monitored()}
    keys = {"costs": {"fp": 1, "fn": 4}, "challengers": {"new": {"score": "other"}}}
    result = audit(tables, columns=columns, **keys)
    for way in ("threshold", "challenger:new"):
        option, after = result.options[way], replayed(result, tables, way)
        assert option.change["data"]["test"]["sampled_by"] == [kept]
        assert after.overall.metrics["flag_rate"] == option.metrics["flag_rate"]
        assert after.overall.cost.total == pytest.approx(option.cost, rel=0.1)
        assert after.checks["selective_labels"].status == "pass"


def test_a_rule_that_no_group_can_say_leaves_an_option_without_a_change():
    threshold = {"by": "g", "values": {"a": 0.5, "b": 0.5}}
    result = audit({"test": monitored()}, threshold=threshold, costs={"fp": 1, "fn": 4})
    assert result.options["threshold"].change is None


@pytest.mark.parametrize("threshold", [0.4, 0.55])
def test_a_threshold_edited_by_hand_puts_the_audit_in_doubt(threshold):
    result = audit({"test": monitored()}, threshold=threshold)
    assert result.checks["selective_labels"].finding == "not_random"
    assert result.conclusion.kind == "cannot_tell"


def test_random_samples_of_skewed_scores_are_not_doubted():
    rng = np.random.default_rng(0)
    scores = rng.beta(0.05, 5, 5000)
    sums = scores.sum(), scores @ scores, scores.min(), scores.max()
    drawn = [rng.choice(scores, 30, replace=False).sum() for _ in range(2000)]
    assert np.mean([p_of_sum(ScoreSums(5000, one, *sums), 30) < 0.05 for one in drawn]) < 0.05


def test_a_sampled_validation_set_is_weighted_by_its_answers():
    tables = {"test": monitored(), "validation": monitored(1)}
    result = audit(tables, costs={"fp": 1, "fn": 4})
    assert result.checks["selective_labels"].status == "pass"
    # The scores are true risks, so the cheapest cut is 1 / (1 + 4).
    assert result.options["threshold"].cuts[0] == pytest.approx(0.2, abs=0.07)
    assert result.options["threshold"].change["data"].keys() == tables.keys()


def test_an_action_says_how_few_labels_it_rests_on(tmp_path):
    table = {"t": [1, 0, 1, 0, "", 0, ""], "s": [0.9, 0.9, 0.3, 0.3, 0.3, 0.1, 0.1]}
    table["n"] = [3000, 300, 8, 32, 360, 460, 4140]
    keys = {"threshold": 0.5, "costs": {"fp": 1, "fn": 50}, "positive_class": 1}
    result = audit_tables(tmp_path, table, data=SAMPLED, **keys)
    few = result.options["threshold"].rests_on
    assert (few.of_class, few.labelled, few.cases) == ("1", 8, 80)
    assert "That rests on only 8 " in page(result)


def test_rows_too_recent_for_a_label_are_compared_with_every_older_case(tmp_path):
    rows = monitored().assign(day=np.resize([str(AS_OF), "2020-01-01"], 8000))
    rows.dropna()[["t"]].to_csv(path := tmp_path / "labels.csv", index_label="id")
    rows = rows.drop(columns="t").reset_index(names="id")
    labels = {"path": str(path), "mature_after_days": 30, "complete_to": str(AS_OF)}
    data = {"test": {"sampled_by": [], "labels": labels}}
    result = audit({"test": rows}, columns={"time": "day", "id": "id"}, data=data)
    assert (result.early.cases, result.sampling.cases, result.rows.used) == (4000, 4000, 4000)
    assert result.early.flag_rate_p_value > 0.01


def test_the_example_s_intervals_hold_the_answers_that_were_hidden():
    result = reportgen.audit(CONFIGS / "alerts.yaml", as_of=AS_OF)
    rows = pd.read_csv(CONFIGS / "data" / "credit.csv.gz")
    is_bad, is_alert = rows["outcome"] == "bad", rows["pd"] >= 0.5
    recall, cost = result.overall.metrics["recall"], result.overall.cost
    assert (result.sampling.cases, result.sampling.labelled) == (6000, is_alert.sum() + 400)
    assert recall.low < is_alert[is_bad].mean() < recall.high
    paid = 4000 * (is_alert & ~is_bad).sum() + 12000 * (is_bad & ~is_alert).sum()
    assert cost.low < paid < cost.high
    assert json.loads(render(result, ["md"])["report.json"])["sampling"]["strata"]
