"""`outcomes: pending`, from the spec to every format, and on to the edition with the labels."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from sklearn.isotonic import IsotonicRegression

import reportgen
from reportgen.errors import InputError
from reportgen.stats import isotonic
from reportgen.stored.reading import read_result
from tests.support import csv_text

CONFIGS = Path(__file__).parents[1] / "configs"
PENDING = {"test": {"outcomes": "pending"}}
# 5%, 30% and 80% are positive.
REFERENCE = {
    "t": [1, 0] * 3,
    "s": [0.1, 0.1, 0.4, 0.4, 0.7, 0.7],
    "n": [50, 950, 300, 700, 800, 200],
}
SCORED = {"s": [0.1, 0.4, 0.7], "n": [1100, 1000, 900]}
BINARY = {"positive_class": 1, "threshold": 0.5, "columns": {"truth": "t"}}
FORMATS = ["html", "json", "md", "junit", "xlsx", "docx"]


@pytest.fixture
def pending(audit):
    def run(test=SCORED, others=None, data=PENDING, **keys):
        others = {"reference": REFERENCE} if others is None else others
        return audit(test, others=others, data=data, **BINARY | keys)

    return run


def written(result, folder):
    """Every format is written, and the stored result opens. Gives the page's text."""
    reportgen.write(result, folder, formats=FORMATS)
    (stored,) = folder.rglob("report.json")
    assert read_result(stored).conclusion == result.conclusion
    return re.sub(r"<[^>]+>", " ", stored.with_name("report.html").read_text())


@pytest.mark.parametrize("role", ["reference", "validation", "previous"])
def test_the_expected_figures_sum_the_calibrated_probabilities(pending, role):
    result = pending(others={role: REFERENCE}, costs={"fp": 1, "fn": 10})
    expected = result.expected
    assert (expected.calibrated_on, expected.labelled) == (role, 3000)
    assert expected.metrics["recall"].value == pytest.approx(720 / (720 + 300 + 55))
    assert expected.metrics["precision"].value == pytest.approx(0.8)
    assert expected.cost.value == pytest.approx(180 + 3550)
    assert expected.cost.low < expected.cost.value < expected.cost.high


def test_an_estimate_judges_no_requirement(pending, tmp_path):
    rules = [{"metric": "recall", "min": 0.99}, {"metric": "flag_rate", "max": 0.5}]
    result = pending(requirements=rules)
    assert [rule.status for rule in result.requirements] == ["pending", "pass"]
    assert (result.conclusion.kind, result.verdict) == ("awaiting_outcomes", "pass")
    assert not result.conclusion.proven
    assert "nobody knows how often it is right" in written(result, tmp_path / "out")
    (junit,) = (tmp_path / "out").rglob("*.xml")
    assert '<skipped message="pending' in junit.read_text()


@pytest.mark.parametrize(
    ("keys", "kind", "because"),
    [
        ({"requirements": [{"metric": "flag_rate", "max": 0.1}]}, "falls_short", "requirement"),
        ({"requirements": [{"metric": "flag_rate", "max": 0.299}]}, "falls_short", "requirement"),
        ({"max_flag_rate": 0.1}, "needs_attention", "threshold_suboptimal"),
        ({"test": SCORED | {"n": [200, 300, 2500]}}, "needs_attention", "score_shift"),
        (
            {"test": {"s": [0.1, None], "n": [50, 50]}, "others": {}}
            | {"data": {"test": {"outcomes": "pending", "on_missing": "drop"}}},
            "cannot_tell",
            "dropped_rows",
        ),
    ],
)
def test_what_needs_no_truth_can_be_worse(pending, tmp_path, keys, kind, because):
    result = pending(**keys)
    assert (result.conclusion.kind, result.conclusion.because) == (kind, because)
    assert not result.data["test"].dropped_by_class
    assert "nobody knows how often it is right" in written(result, tmp_path / "out")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_groups_get_their_rates_and_nothing_that_needs_a_truth(pending, tmp_path, language):
    test = {
        "s": [0.1, 0.7, 0.1, 0.7, 0.7],
        "n": [900, 100, 500, 500, 2],
        "g": ["a", "a", "b", "b", "tiny"],
        "day": ["2026-10-05", "2026-11-05"] * 2 + ["2026-11-06"],
    }
    rules = [
        {"metric": "flag_rate", "max": 0.3, "each": "g"},
        {"metric": "impact_ratio", "min": 0.8, "each": "g"},
        {"metric": "recall", "min": 0.5, "each": "g"},
        {"metric": "recall", "min": 0.5, "each_class": True},
        {"metric": "fpr_gap", "max": 0.1, "each": "g"},
    ]
    result = pending(
        test,
        columns={"truth": "t", "time": "day"},
        period="month",
        slices=["g"],
        fairness={"groups": ["g"], "favourable": 0},
        requirements=rules,
        language=language,
    )
    assert [rule.status for rule in result.requirements] == ["fail"] * 2 + ["pending"] * 3
    rates = {name: one.metrics["flag_rate"].value for name, one in result.slices["g"].items()}
    assert rates == {"a": 0.1, "b": 0.5}
    assert [one.metrics["flag_rate"].value for one in result.periods.values()] == [0, 1]
    group = result.fairness["g"].groups["b"].metrics
    known = {name: one.value for name, one in group.items() if one.value is not None}
    assert known == pytest.approx({"selection_rate": 0.5, "impact_ratio": 5 / 9})
    for one in (result.overall, *result.slices["g"].values(), *result.periods.values()):
        assert (one.confusion, one.per_class, one.outcomes, one.cost) == ({}, {}, None, None)
        assert one.metrics.keys() <= {"flag_rate", "psi"}
    assert "tiny" not in written(result, tmp_path / "out")


def test_no_action_asks_for_more_cases_without_outcomes_or_to_study_mistakes(pending):
    rules = [{"metric": "recall", "min": 0.5}]
    moved = pending(SCORED | {"n": [200, 300, 2500]}, requirements=rules)
    assert [action.id for action in moved.conclusion.actions] == ["score_shift", "outcomes"]
    missed = pending(requirements=[{"metric": "flag_rate", "max": 0.1}])
    assert [action.detail for action in missed.conclusion.actions] == ["find_cause", None]


def test_one_score_among_three_classes_estimates_only_that_class(pending):
    reference = REFERENCE | {"t": ["a", "b", "a", "c", "a", "b"]}
    result = pending(
        SCORED | {"p": ["b", "c", "a"]},
        {"reference": reference},
        positive_class="a",
        threshold=None,
    )
    assert result.expected.metrics["recall"].value == pytest.approx(720 / 1075)
    assert "accuracy" not in result.expected.metrics


def test_psi_alone_needs_no_label_anywhere(audit, tmp_path):
    result = audit(
        SCORED,
        others={"reference": SCORED},
        data=PENDING,
        positive_class="bad",
        threshold=0.5,
        score_bands={"edges": [0.2, 0.5]},
        requirements=[{"metric": "psi", "max": 0.1}],
    )
    assert (result.expected, result.requirements[0].status) == (None, "pass")
    assert result.score_bands == []
    assert "cannot be counted or estimated" in written(result, tmp_path / "out")


def test_answers_alone_of_three_classes(audit, tmp_path):
    rule = {"metric": "flag_rate", "class": "c", "max": 0.3}
    result = audit({"p": list("abc"), "n": [500, 300, 200]}, data=PENDING, requirements=[rule])
    shares = {name: share.value for name, share in result.answer_shares.items()}
    assert shares == {"a": 0.5, "b": 0.3, "c": 0.2}
    assert (result.expected, result.requirements[0].estimate.value) == (None, 0.2)
    assert "Its commonest answers" in written(result, tmp_path / "out")


def test_three_classes_are_calibrated_one_by_one(audit, tmp_path):
    def scored(answers):
        return {f"p_{c}": [0.9 if c == one else 0.05 for one in answers] for c in "abc"}

    reference = scored("aaabbbccc") | {
        "t": list("abc" * 3),
        "n": [80, 10, 10, 10, 80, 10, 10, 10, 80],
    }
    result = audit(
        scored("abc") | {"n": [200, 100, 100]},
        others={"reference": reference},
        data=PENDING,
        columns={"truth": "t", "probabilities": "p_*"},
        costs={"matrix": {"a": {"b": 5}}, "default": 1},
    )
    assert result.expected.metrics["accuracy"].value == pytest.approx(0.8)
    assert result.expected.cost.value == pytest.approx(70 + 5 * 10)
    written(result, tmp_path / "out")


def test_amounts_weights_and_hand_overs(pending, tmp_path):
    result = pending(
        SCORED | {"amount": [10, 20, 30], "w": [2, 1, 1]},
        costs={"fp": 1, "fn": {"column": "amount"}},
        hand_over={"between": [0.3, 0.5], "cost": 2},
        threshold=None,
    )
    assert result.overall.metrics["automation_rate"].value == pytest.approx(3100 / 4100)
    assert result.expected.cost.value == pytest.approx(110 * 10 + 1000 * 2 + 180)
    written(result, tmp_path / "out")


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"challengers": {"new": {"score": "s"}}}, "challengers"),
        ({"production_prevalence": 0.1}, "production_prevalence"),
        ({"review": {"sample": 5}}, "review.sample"),
        ({"task": "multilabel"}, "multilabel"),
        ({"data": {"test": {"outcomes": "pending", "sampled_by": []}}}, "sampled_by"),
        ({"data": {"reference": {"outcomes": "pending"}}}, "reference.outcomes"),
        ({"data": {}}, "no column"),
        ({"data": {}, "columns": {}}, "columns.truth"),
        ({"data": {}, "test": SCORED | {"t": [None] * 3}}, "every true label is missing"),
    ],
)
def test_a_refusal_names_the_key(pending, keys, place):
    with pytest.raises(InputError, match="pending") as refusal:
        pending(**keys)
    assert place in str(refusal.value)


def test_the_line_is_scikit_learns():
    random = np.random.default_rng(1)
    scores, weight = random.random(500).round(2), random.uniform(0.5, 3, 500)
    truth, new = random.random(500) < scores**2, random.uniform(-0.1, 1.1, 200)
    theirs = IsotonicRegression(out_of_bounds="clip").fit(scores, truth, weight).predict(new)
    assert isotonic.fit(scores, truth * weight, weight, weight**2).at(new) == pytest.approx(theirs)


def test_the_example_agrees_with_nannyml_and_with_the_hidden_outcomes():
    expected = reportgen.audit(CONFIGS / "pending.yaml").expected
    # NannyML 0.13.1: CBPE(chunk_number=1, problem_type="classification_binary"), fitted on the
    # development data with `needs_calibration` forced to true, then `estimate` on the test data.
    cbpe = {"recall": 0.3461996, "precision": 0.6894124, "accuracy": 0.8250386, "f1": 0.4609338}
    assert {name: expected.metrics[name].value for name in cbpe} == pytest.approx(cbpe, abs=1e-6)
    assert expected.metrics["roc_auc"].value == pytest.approx(0.7730297, abs=1e-3)
    known = reportgen.audit(CONFIGS / "credit.yaml").overall
    for name in ("recall", "precision", "gini"):
        assert expected.metrics[name].low < known.metrics[name].value < expected.metrics[name].high
    assert expected.cost.low < known.cost.total < expected.cost.high


def test_the_labels_arrive(command, tmp_path):
    def run(edition, test, outcomes):
        (tmp_path / f"{edition}.csv").write_text(csv_text(test))
        spec = BINARY | {
            "version": 1,
            "name": "loans",
            "edition": edition,
            "data": {
                "test": {"path": f"{edition}.csv", "outcomes": outcomes},
                "reference": "r.csv",
            },
            "columns": {"truth": "t", "score": "s", "count": "n"},
            "metrics": ["recall"],
            "history": "out/**/report.json",
        }
        (tmp_path / "report.yaml").write_text(yaml.safe_dump(spec))
        done = command("run", "report.yaml", "--out", f"out/{edition}", "--format", "html,json")
        assert done.code == 0, done.err
        path = tmp_path / "out" / edition / "report.json"
        return path, json.loads(path.read_text())

    (tmp_path / "r.csv").write_text(csv_text(REFERENCE))
    before, _ = run("2026-01", SCORED, "pending")
    (tmp_path / "before.json").write_bytes(before.read_bytes())
    assert command("verify", before, "--spec", "report.yaml").code == 0
    run("2026-02", SCORED | {"n": [1000] * 3}, "pending")
    labelled = REFERENCE | {"n": [300, 800, 500, 500, 700, 200]}
    # The second run finds only the labelled edition, which has replaced the pending one.
    for _ in range(2):
        after, stored = run("2026-01", labelled, "all")
        (outturn,) = stored["facts"]["outturns"]
        recall = outturn["metrics"]["recall"]
        assert (recall["expected"]["value"], recall["actual"]) == pytest.approx(
            (720 / 1075, 7 / 15)
        )
    assert "outside the expected range" in after.with_name("report.html").read_text()
    assert command("verify", after, "--spec", "report.yaml").code == 0
    assert "expected: 67%" in command("diff", "before.json", after).out
    latest, stored = run("2026-03", SCORED, "pending")
    assert [one["edition"] for one in stored["history"]["editions"]] == ["2026-01", "2026-03"]
    assert "in 0 of 1 earlier audit" in latest.with_name("report.html").read_text()
    assert command("overview", "out", "--out", "all").code == 0
    (page,) = (tmp_path / "all").glob("*.html")
    assert "loans (outcomes pending)" in page.read_text()


def test_the_page_says_where_no_model_is_expected_to_cost_less(pending, tmp_path):
    result = pending(costs={"fp": 1, "fn": 50, "currency": "USD"})
    # 1,075 of the 3,000 cases are expected to be positive.
    assert result.expected.without_model == pytest.approx({"flag_all": 1925, "flag_none": 53_750})
    assert "is expected to cost less" in written(result, tmp_path / "out")
