"""Sets of labels against scikit-learn, brute force and hand work."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import reportgen
from reportgen.outputs.rendering import render
from reportgen.stored.reading import read_result
from tests.analyses.margins import risk_under
from tests.support import cli, csv_text, some
from tests.tasks.label_sets import Cases, audit_sets, simulated

LOGGED = {"columns": {"truth": "t", "prediction": "p"}, "threshold": None}


def close(value):
    return pytest.approx(value, abs=1e-9)


def by_scikit_learn(truth, given, weight=None):
    expected = {
        "subset_accuracy": sk.accuracy_score(truth, given, sample_weight=weight),
        "hamming_loss": sk.hamming_loss(truth, given, sample_weight=weight),
    }
    for average in ("macro", "micro", "weighted"):
        values = sk.precision_recall_fscore_support(
            truth, given, average=average, sample_weight=weight, zero_division=0
        )
        names = (f"{average}_{name}" for name in ("precision", "recall", "f1"))
        expected |= dict(zip(names, values, strict=False))
    return expected


def assert_values(evaluation, expected):
    assert {name: evaluation.metrics[name].value for name in expected} == close(expected)


@pytest.mark.parametrize(("seed", "labels"), [(0, 2), (1, 3), (2, 7), (3, 5), (4, 53)])
def test_every_number_agrees_with_scikit_learn(tmp_path, seed, labels):
    cases, rng = simulated(seed, labels=labels), np.random.default_rng(seed)
    weight, count, group = rng.uniform(0.1, 3, 300), rng.integers(1, 4, 300), np.arange(300) % 2
    columns = {"truth": "t", "probabilities": "s_*", "weight": "w", "count": "n"}
    table = cases.columns() | {"w": weight, "n": count, "g": group}
    result = audit_sets(tmp_path, table, columns=columns, slices=["g"], costs={"fp": 2, "fn": 7})
    for evaluation, rows in ((result.overall, group < 2), (result.slices["g"]["1"], group == 1)):
        truth, given, scores = cases.truth[rows], cases.given[rows], cases.scores[rows]
        w = (weight * count)[rows]
        mistakes = 2 * (given & ~truth) + 7 * (truth & ~given)
        of_scores = {
            "roc_auc": sk.roc_auc_score(truth, scores, sample_weight=w),
            "average_precision": sk.average_precision_score(truth, scores, sample_weight=w),
            "cost_per_case": np.average(mistakes.sum(axis=1), weights=w),
        }
        assert_values(evaluation, by_scikit_learn(truth, given, w) | of_scores)
        assert evaluation.cases == count[rows].sum()
        matrices = sk.multilabel_confusion_matrix(truth, given, sample_weight=w)
        for code, ((tn, fp), (fn, tp)) in enumerate(matrices):
            label = evaluation.per_class[cases.labels[code]]
            assert dict(label.outcomes) == close({"tp": tp, "fp": fp, "fn": fn, "tn": tn})
            auc = sk.roc_auc_score(truth[:, code], scores[:, code], sample_weight=w)
            assert_values(label, {"recall": tp / (tp + fn), "roc_auc": auc})
            assert label.cost == close(2 * fp + 7 * fn)


@pytest.mark.parametrize("write", [json.dumps, repr, lambda labels: str(np.array(labels))])
def test_lists_in_text(tmp_path, write):
    cases = simulated(5)
    table = {"t": map(write, cases.sets(cases.truth)), "p": map(write, cases.sets(cases.given))}
    result = audit_sets(tmp_path, table, label_separator=None, **LOGGED)
    assert_values(result.overall, by_scikit_learn(cases.truth, cases.given))


@pytest.mark.parametrize("kind", ["frame", "parquet", "jsonl"])
def test_native_lists(tmp_path, kind):
    cases, path = simulated(6), tmp_path / f"d.{kind}"
    frame = pd.DataFrame({"t": cases.sets(cases.truth), "p": cases.sets(cases.given)})
    spec = {"version": 1, "task": "multilabel", **LOGGED}
    if kind == "frame":
        result = reportgen.audit(spec, {"test": frame})
    else:
        if kind == "parquet":
            frame.to_parquet(path)
        else:
            frame.to_json(path, orient="records", lines=True)
        result = reportgen.audit(spec | {"data": {"test": str(path)}})
    assert_values(result.overall, by_scikit_learn(cases.truth, cases.given))


@pytest.mark.parametrize("labels", [3, 50])
def test_a_column_for_each_label(tmp_path, labels):
    cases = simulated(7, labels=labels)
    columns = {"truth": cases.mapped("y"), "prediction": cases.mapped("d")}
    keys = {"columns": columns, "label_separator": None, "threshold": None}
    result = audit_sets(tmp_path, cases.columns(), **keys)
    assert_values(result.overall, by_scikit_learn(cases.truth, cases.given))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("priced", [False, True])
def test_each_advised_threshold_equals_a_brute_force_search(tmp_path, seed, priced):
    # Halves of one set, so that no label's share calls for rebalancing.
    both = simulated(seed, 600)
    test, validation = (
        both._replace(truth=both.truth[half], scores=both.scores[half])
        for half in (slice(300), slice(300, None))
    )
    result = audit_sets(
        tmp_path,
        test.columns(),
        others={"validation": validation.columns()},
        costs={"fp": 1, "fn": 3} if priced else None,
        requirements=[
            {"metric": "recall", "class": "l1", "min": 0.95},
            {"metric": "precision", "each_class": True, "min": 0.3},
        ],
    )
    assert result.thresholds.chosen_on == "validation"
    for code, label in enumerate(test.labels):
        truth, scores, allowed = validation.truth[:, code], validation.scores[:, code], []
        for cut in np.unique(scores):
            tp, fp = (scores[truth] >= cut).sum(), (scores[~truth] >= cut).sum()
            fn = truth.sum() - tp
            if tp / (tp + fp) >= 0.3 and (label != "l1" or tp / (tp + fn) >= 0.95):
                risk = risk_under(0.3, tp, tp + fp)
                risk += risk_under(0.95, tp, tp + fn) if label == "l1" else 0
                goal = -fp - 3 * fn if priced else 2 * tp / (2 * tp + fp + fn)
                allowed.append((risk <= 0.2, goal, cut))
        if not allowed:
            assert result.thresholds.why_none_by_label[label] == "no_threshold_keeps_all"
            continue
        advised, (*_, best) = result.thresholds.by_label[label], max(allowed)
        assert advised.threshold == best
        assert advised.outcomes.tp == (test.scores[test.truth[:, code], code] >= best).sum()


def test_the_pasted_advice_gives_the_promised_saving(tmp_path):
    table, costs = simulated(8).columns(), {"fp": 1, "fn": 9}
    before = audit_sets(tmp_path, table, costs=costs)
    pasted = before.options["by_label"].change
    after = audit_sets(tmp_path, table, costs=costs, **pasted)
    saving = before.overall.cost.total - after.overall.cost.total
    assert before.options["by_label"].cost == after.overall.cost.total
    assert 0 < before.thresholds.advice.saving.value < saving
    assert before.conclusion.actions[0].detail == "by_label"
    assert after.checks["threshold_suboptimal"].status == "pass"


def test_copies_of_the_labels_add_no_certainty(tmp_path):
    """With a label as the unit, five copies would make the intervals under half as wide."""
    two = simulated(9, 1000, labels=2)
    ten = Cases([f"l{i}" for i in range(10)], np.tile(two.truth, 5), np.tile(two.scores, 5))
    few, many = (audit_sets(tmp_path, one.columns()).overall.metrics for one in (two, ten))
    for name in ("macro_f1", "micro_recall", "weighted_precision", "hamming_loss", "roc_auc"):
        width = few[name].high - few[name].low
        assert many[name].high - many[name].low == pytest.approx(width, rel=0.03)


def test_swaps_renames_and_a_label_without_cases_by_hand(tmp_path):
    table = {"t": ["a|b", "A1", "a", "", "b"], "p": ["b|c", "c", "a", "", "a| b |a"]}
    keys = {"classes": ["a", "b", "c"], "rename": {"A1": "a"}}
    result = audit_sets(tmp_path, table, **keys, **LOGGED)
    assert [(one.truth, one.predicted, one.count) for one in result.most_confused] == [
        ("a", "c", 2)
    ]
    # F1 is 2/5 for a and 1 for b; c has no true case.
    assert_values(result.overall, {"macro_f1": 0.7, "micro_precision": 0.5, "hamming_loss": 1 / 3})
    # No label is on most cases but a, which every case would get.
    assert result.majority_baseline["subset_accuracy"] == close(2 / 5)


@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_a_row_of_two_empty_sets_is_a_case_and_padding_is_none(tmp_path, encoding):
    table, data = {"t": ["a", "b", ""], "p": ["a", "", ""]}, {"test": {"encoding": encoding}}
    assert audit_sets(tmp_path, table, data=data, **LOGGED).overall.cases == 3
    assert audit_sets(tmp_path, table | {"id": [1, 2, ""]}, data=data, **LOGGED).overall.cases == 2


def test_advice_and_challengers_are_held_to_each_labels_bar(tmp_path):
    cases = simulated(17, 1000)
    result = audit_sets(
        tmp_path,
        cases.columns(),
        requirements=[{"metric": "recall", "each_class": True, "min": 0.9}],
        challengers={"strict": {"probabilities": "s_*", "threshold": 0.8}},
    )
    assert result.requirements[0].status == "fail"
    assert result.thresholds.advice.meets_on_test == ["recall"]
    assert result.challengers["strict"].newly_broken == ["recall"]


def test_a_challenger_and_an_earlier_period(tmp_path):
    cases, better = simulated(11, 2000), simulated(11, 2000, skill=4)
    result = audit_sets(
        tmp_path,
        cases.columns() | {"new": better.columns()["p"]},
        others={"previous": simulated(12, 2000, skill=4).columns()},
        challengers={"new": {"prediction": "new"}},
    )
    ours, theirs = (by_scikit_learn(cases.truth, one.given) for one in (cases, better))
    rival = result.challengers["new"]
    for name in ours:
        assert rival.differences[name].value == close(theirs[name] - ours[name])
    assert (rival.verdict, result.previous.verdict) == ("better", "worse")
    assert result.checks["regression"].status == "warn"


def test_a_label_that_becomes_rarer_is_no_regression(tmp_path):
    now = {"t": ["a", "a", "b", "b", "", "a|b"], "p": ["a", "", "b", "", "a|b", "a|b"]}
    columns = {"truth": "t", "prediction": "p", "count": "n"}
    # In both periods, a is found on 80% of its cases and b on 50%.
    result = audit_sets(
        tmp_path,
        now | {"n": [80, 20, 500, 500, 100, 0]},
        others={"previous": now | {"n": [800, 200, 50, 50, 100, 0]}},
        columns=columns,
        threshold=None,
    )
    assert result.previous.evaluation.metrics["micro_recall"].value == close(850 / 1100)
    assert result.previous.differences["micro_recall"].value == close(0)


def test_a_weak_slice_is_found_and_fails_its_requirement(tmp_path):
    good, weak = simulated(13, 1000, skill=3).columns(), simulated(13, 1000, skill=1).columns()
    table = {name: [*good[name], *weak[name]] for name in good} | {"g": ["x"] * 1000 + ["y"] * 1000}
    rules = [
        {"metric": "macro_recall", "each": "g", "min": 0.7},
        {"metric": "recall", "class": "l0", "each": "g", "min": 0.7},
    ]
    result = audit_sets(tmp_path, table, slices=["g"], requirements=rules)
    assert result.checks["slice_gap"].evidence["value"] == "y"
    for rule in some(result.requirements):
        assert {part.name: part.status for part in rule.parts} == {"x": "pass", "y": "fail"}


def test_a_model_that_guesses_is_not_relied_on_whatever_its_hamming_loss(tmp_path):
    rules = [{"metric": "hamming_loss", "max": 0.5}]
    result = audit_sets(tmp_path, simulated(14, 2000, skill=0).columns(), requirements=rules)
    assert (result.conclusion.kind, result.conclusion.because) == ("do_not_rely", "guessing")
    assert [action.id for action in result.conclusion.actions] == ["guessing"]


def test_rows_are_filtered_dropped_and_held_against_the_threshold(tmp_path):
    table = {
        "t": ['["a"]', "", "[]", '["b"]', '["a"]'],
        "p": ["a", "a", "", "", "b"],
        "s_a": [0.9, 0.9, 0.1, 0.2, ""],
        "s_b": [0.1, 0.1, 0.1, 0.8, 0.9],
    }
    columns = {"truth": "t", "prediction": "p", "probabilities": "s_*"}
    result = audit_sets(tmp_path, table, columns=columns, data={"test": {"on_missing": "drop"}})
    assert (result.rows.dropped, result.overall.cases) == (2, 3)
    assert result.facts.mismatched_decisions == 1


@pytest.mark.parametrize(("language", "heading"), [("en", "Label by label"), ("zh", "各标签表现")])
@pytest.mark.parametrize("given", ["p", "t", "none"])
def test_every_format_and_a_stored_result(tmp_path, language, heading, given):
    table = simulated(15, labels=25).columns() | {"none": [""] * 300, "g": np.arange(300) % 40}
    columns = {"truth": "t", "prediction": given}
    keys = {"language": language, "costs": {"fp": 1, "fn": 2}, "slices": ["g"], "threshold": None}
    result = audit_sets(tmp_path, table, others={"previous": table}, columns=columns, **keys)
    assert heading in render(result, ["html", "md", "junit"])["report.html"].decode()
    (stored := tmp_path / "report.json").write_text(result.model_dump_json(), encoding="utf-8")
    assert read_result(stored).overall == result.overall


@pytest.mark.parametrize(
    "prefixes", [("t", "p"), ("t", "s_"), ("y_", "s_"), ("y_", "pred_")], ids="+".join
)
def test_init_recognises_both_layouts(tmp_path, prefixes):
    cases = simulated(16)
    table = {name.replace("d_", "pred_"): values for name, values in cases.columns().items()}
    kept = {name: table[name] for name in table if name in prefixes or name[:-2] in prefixes}
    (tmp_path / "d.csv").write_text(csv_text(kept))
    assert cli("init", "--from", "d.csv", cwd=tmp_path).returncode == 0
    result = reportgen.audit(tmp_path / "report.yaml")
    assert_values(result.overall, by_scikit_learn(cases.truth, cases.given))
