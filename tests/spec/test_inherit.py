import pytest

MODEL = "version: 1\ndata: {test: d.csv}\ncolumns: {truth: t, prediction: p}\npositive_class: a\n"
CHILD = MODEL + "extends: team/policy.yaml\n"
POLICY = """\
version: 1
slices: [region, tier]
checks: {low_support: {min_cases: 50, severity: fail}}
review: {every_days: 90}
requirements:
  - {id: catch, metric: recall, min: 0.8}
  - {metric: fpr, max: 0.1}
"""
TEAM = {"team/policy.yaml": POLICY}


def test_mappings_merge_requirements_add_up_and_lists_are_replaced(load):
    spec = load(
        CHILD
        + "slices: [age]\nchecks: {low_support: {min_cases: 70}}\n"
        + "requirements: [{metric: mcc, min: 0.3}, {id: catch, metric: recall, min: 0.9}]\n",
        TEAM,
    )
    assert spec.slices == ["age"]
    assert (spec.checks.low_support.min_cases, spec.checks.low_support.severity) == (70, "fail")
    bars = [(rule.metric, rule.min) for rule in spec.requirements]
    assert bars == [("recall", 0.9), ("fpr", None), ("mcc", 0.3)]


@pytest.mark.parametrize(
    "block", ["requirements:", "requirements: []", "checks:", "checks: {low_support: }", "review:"]
)
def test_an_empty_block_does_not_cancel_the_policy(load, block):
    assert load(CHILD + block + "\n", TEAM) == load(CHILD, TEAM)


def test_inherited_paths_stay_relative_to_the_file_that_wrote_them(load):
    files = {
        "team/policy.yaml": "extends: ../org/base.yaml\ndata: {train: [t.csv, /srv/u.csv]}\n",
        "org/base.yaml": "history: old/*.json\nreport: {logo: logo.png}\n",
    }
    spec = load(CHILD, files)
    assert spec.data.test.path == ["d.csv"]
    assert spec.data.train.path == ["team/t.csv", "/srv/u.csv"]
    assert (spec.history, spec.report.logo) == (["org/old/*.json"], "org/logo.png")


def test_a_bare_path_keeps_the_policys_filter(load):
    spec = load(CHILD, {"team/policy.yaml": "data: {test: {where: {channel: web}}}\n"})
    assert (spec.data.test.path, spec.data.test.where) == (["d.csv"], {"channel": ["web"]})


def test_an_error_names_the_file_that_holds_it(errors):
    (found,) = errors(CHILD, {"team/policy.yaml": "version: 1\nconfidense: 0.9\n"})
    assert found.startswith("team/policy.yaml, line 2: confidense: unknown key.")


def test_a_cycle_is_an_error(errors):
    (found,) = errors(CHILD, {"team/policy.yaml": "extends: ../report.yaml\n"})
    assert "a cycle, report.yaml -> policy.yaml -> report.yaml" in found
    assert "a cycle" in errors(MODEL + "extends: report.yaml\n")[0]


def test_a_missing_policy_is_an_error(errors):
    assert "line 5: extends: no file 'team/policy.yaml'" in errors(CHILD)[0]


def test_a_policy_loads_alone_but_does_not_run(load, errors):
    assert len(load(POLICY, to_run=False).requirements) == 2
    assert "columns.truth" in errors(POLICY)[0]


def test_variables_have_defaults_and_overrides_and_reach_the_policy(load):
    text = CHILD + "vars: {month: 2026-10, bar: 0.5}\ntitle: ${month} and ${month}\n"
    files = {"team/policy.yaml": 'requirements: [{metric: recall, min: "${bar}"}]\n'}
    assert load(text, files).title == "2026-10 and 2026-10"
    spec = load(text, files, {"bar": "0.75"})
    assert (spec.requirements[0].min, spec.vars) == (0.75, {"month": "2026-10", "bar": "0.75"})


def test_a_value_is_never_read_as_yaml_or_expanded_again(load):
    text = MODEL + "vars: {a: null, b: x}\ntitle: ${a}\n"
    assert load(text, variables={"a": "{k: ${b}}"}).title == "{k: ${b}}"


def test_wrong_variables(errors):
    text = MODEL + "vars: {month: null}\ntitle: ${mnth}\n"
    undeclared, unset, unknown = errors(text, variables={"moth": "1"})
    assert "--var moth" in undeclared
    assert "Did you mean 'month'?" in undeclared
    assert unset == "report.yaml, line 5: vars.month: has no value. Pass --var month=VALUE."
    assert "line 6: unknown variable '${mnth}'. Did you mean 'month'?" in unknown


def test_an_unset_variable_may_stand_for_text_but_not_for_a_number(load, errors):
    text = MODEL + "vars: {v: null}\n"
    assert load(text + "title: ${v}\n", to_run=False).title == "${v}"
    assert "Pass --var v=VALUE" in errors(text + "beta: ${v}\n", to_run=False)[0]


def test_a_policys_requirement_without_its_dash_still_holds(load):
    spec = "version: 1\nextends: policy.yaml\ndata: {test: a.csv}\n"
    spec += "columns: {truth: t, prediction: p}\nrequirements: [{metric: mcc, min: 0.5}]\n"
    policy = "version: 1\nrequirements: {metric: accuracy, min: 0.9}\n"
    rules = load(spec, {"policy.yaml": policy}).requirements
    assert [(rule.metric, rule.min) for rule in rules] == [("accuracy", 0.9), ("mcc", 0.5)]
