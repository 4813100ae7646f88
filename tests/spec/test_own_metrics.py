"""`own_metrics` as a reviewer meets them: refusals, inheritance, `diff` and `explain`."""

import json

import pytest

WORKLOAD = "own_metrics:\n  load: {formula: (tp + fp) / tp, title: Alerts a catch}\n"


@pytest.mark.parametrize(
    ("definition", "says"),
    [
        ("{formula: \"open('d.csv')\"}", "cannot call a function"),
        ("{formula: sqrt(tp)}", "A root is ** 0.5"),
        ("{formula: 2(tp + fp)}", "needs * before a bracket"),
        ("{formula: 2tp}", "Write 2 * tp"),
        ("{formula: tp.real}", "'tp.real' cannot be in a formula"),
        ("{formula: tp % 2}", "cannot be in a formula"),
        ("{formula: tp if fp else fn}", "cannot be in a formula"),
        ("{formula: '1,000 * tp'}", "no commas"),
        ("{formula: (tp + fp}", "Close every bracket"),
        ("{formula: 'tp # + fp'}", "cannot read this formula"),
        ("{formula: recal * 2}", "Did you mean 'recall'?"),
        ("{formula: roc_auc * 2}", "unknown name 'roc_auc'"),
        ("{formula: tp * 9 ** 9 ** 9}", "overflows"),
        ("{formula: tp ** fp}", "overflows"),
        ("{formula: tp * 1e999}", "overflows"),
        ("{formula: 42}", "is a constant"),
        ("{formula: " + "tp + " * 100 + "tp}", "has 502 characters"),
        ("{formula: " + "(" * 249 + "tp" + ")" * 249 + "}", "cannot read this formula"),
        ("{formula: tp + fp}", "Add better: higher"),
        ("{formula: tp, metric: recall}", "Remove one"),
        ("{metric: recall}", "both metric and at"),
        ("{metric: roc_auc, at: {fpr: 1%}}", "has no value at a cut"),
        ("{metric: recall, at: {fpr: 1%, top: 5}}", "exactly one of"),
        ("{metric: recall, at: {fpr: 1%, per: day}}", "per goes with top"),
        ("{metric: recall, at: {fpr: 5}}", "must be below 1"),
        ("{metric: recall, at: {fpr: 1%}, better: lower}", "are those of recall"),
        ("{metric: recall, at: {fpr: 1%}}", "needs columns.score"),
        ("{metric: recall, at: {top: 5, per: day}}", "needs columns.time"),
        ("{formula: tp, titel: Catches}", "Did you mean 'title'?"),
    ],
)
def test_a_bad_definition_is_refused_at_its_line(command, project, definition, says):
    project(f"own_metrics:\n  ours: {definition}\nrequirements: [{{metric: ours, min: 0.5}}]\n")
    done = command("validate", "report.yaml")
    assert done.code == 2
    assert says in done.err
    assert all("line 8: own_metrics.ours" in line for line in done.err.splitlines())


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ("own_metrics: {Recall: {formula: tp}}", "'recall' is a built-in name"),
        ("own_metrics: {auc: {formula: tp}}", "'auc' is a built-in name"),
        ("own_metrics: {our metric: {formula: tp}}", "cannot name a metric"),
        ("own_metrics: {a: {formula: tp}, A: {formula: tn}}", "listed twice"),
        (WORKLOAD + "metrics: [laod]", "metrics[0]: unknown metric 'laod'. Did you mean 'load'?"),
        (WORKLOAD + "requirements: [{metric: load, max: -1}]", "cannot be its bar"),
    ],
)
def test_a_bad_name_is_refused(command, project, more, says):
    project(more)
    done = command("validate", "report.yaml")
    assert (done.code, says in done.err) == (2, True), done.err


def test_the_longest_chain_of_signs_is_worked_out(command, project):
    project("own_metrics: {ours: {formula: '" + "-" * 498 + "tp'}}")
    assert command("validate", "report.yaml").code == 0


@pytest.mark.parametrize(
    ("definition", "is_loosened"),
    [
        ("{formula: fp / tp, title: Alerts a catch}", True),
        ("{formula: (tp + fp) / tp, better: higher, title: Alerts a catch}", True),
        ("{formula: (TP+FP)/TP, better: lower, title: Workload}", False),
    ],
)
def test_another_definition_loosens_a_spec_and_a_policy(
    command, project, tmp_path, definition, is_loosened
):
    project(WORKLOAD + "requirements: [{metric: load, max: 3}]")
    (tmp_path / "heir.yaml").write_text(
        f"version: 1\nextends: report.yaml\nown_metrics: {{load: {definition}}}\n"
    )
    assert (
        command("diff", "report.yaml", "heir.yaml").out.count("measures something else")
        == is_loosened
    )
    command("run", "heir.yaml", "--format", "json", "--out", "out")
    checks = json.loads((tmp_path / "out" / "report.json").read_text())["checks"]
    assert (checks["policy_override"]["status"] != "pass") == is_loosened


def test_results_are_not_compared_across_definitions(command, project):
    for out, formula in (("old", "fp / tp"), ("new", "fn / tp")):
        project(f"own_metrics: {{waste: {{formula: {formula}}}}}\nmetrics: [waste, recall]")
        command("run", "report.yaml", "--format", "json", "--out", out)
    lines = command("diff", "old/report.json", "new/report.json").out.splitlines()
    assert "not comparable" in next(line for line in lines if "Waste" in line).lower()


def test_explain_knows_a_specs_own_metric(command, project):
    project(WORKLOAD)
    assert "add --spec" in command("explain", "load").err
    explained = command("explain", "load", "--spec", "report.yaml").out
    assert explained.startswith("Alerts a catch: The team's own measure: (tp + fp) / tp")
