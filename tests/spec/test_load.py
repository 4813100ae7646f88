import subprocess
import sys
from datetime import date

import pytest

from reportgen.spec.load import load_spec
from reportgen.spec.models import home_of
from tests.support import CONFIGS

HEAD = "version: 1\ndata: {test: d.csv}\ncolumns: {truth: t, prediction: p}\n"
SMALLEST = HEAD + "positive_class: spam\n"


def test_the_smallest_spec_gets_its_defaults(load):
    spec = load(SMALLEST)
    assert (spec.name, spec.language, spec.confidence) == ("report", "en", 0.95)
    assert spec.data.test.path == ["d.csv"]
    assert all(settings.enabled for _, settings in spec.checks)


def test_every_error_comes_at_once_with_file_line_and_hint(errors):
    found = errors(
        SMALLEST
        + "titel: Spam\n"
        + "confidence: 95\n"
        + "requirements:\n"
        + "  - {metric: recal, min: 0.8}\n"
        + "checks:\n"
        + "  low_suport: {min_cases: 5}\n"
        + "period: month\n"
    )
    assert found == [
        "report.yaml, line 5: titel: unknown key. Did you mean 'title'?",
        "report.yaml, line 6: confidence: must be at most 0.999, found '95'.",
        "report.yaml, line 8: requirements[0].metric: unknown metric 'recal'. "
        "Did you mean 'recall'?",
        "report.yaml, line 10: checks.low_suport: unknown key. Did you mean 'low_support'?",
        "report.yaml, line 11: period: needs columns.time. Name the column of the date.",
    ]


def test_a_misspelt_key_is_one_error_not_two(errors):
    (found,) = errors(HEAD + "positive_clas: spam\ncosts: {fp: 1, fn: 2}\n")
    assert "Did you mean 'positive_class'?" in found


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("scenario: frod", "Did you mean 'fraud'?"),
        ("costs: {fp: 1}", "give both fp and fn"),
        ("costs: {fp: 1, fn: {colum: a}}", "Did you mean 'column'?"),
        ("costs: {fp: 1, fn: .nan}", "costs.fn: expected a number"),
        ("costs: {fp: 1, fn: nan}", "costs.fn: "),
        ("costs: {fp: 1, fn: 2, currency: $}", "three-letter code"),
        ("challengers: {v5: {predicton: q}}", "Did you mean 'prediction'?"),
        ("challengers: {v5: {score: q}}", "needs a threshold"),
        ("requirements: [{metric: recall, min: 80}]", "0.8 or 80%"),
        ("requirements: [{metric: recall}]", "give min, max or both"),
        ("requirements: [{metric: recall, min: 0.9, max: 0.1}]", "Swap them"),
        ("requirements: [{metric: recall, min: 0.9, clas: a}]", "Did you mean 'class'?"),
        ("requirements: [{metric: mcc, min: 0.1, each_class: true}]", "no value for one class"),
        ("requirements: [{metric: roc_auc, min: 0.9}]", "needs columns.score"),
        ("requirements: [{metric: f1, min: 0, id: a}, {metric: mcc, min: 0, id: a}]", "twice"),
        ("requirements: [recall]", "expected a mapping"),
        ("checks: {low_support: {waive: {reason: Pilot}}}", "waive.until: is required"),
        ("checks: {low_support: {waive: {until: 2027-01-31}}}", "waive.reason: is required"),
        ("checks: {low_support: {waive: {reason: a, until: soon}}}", "expected a date"),
        ("checks: {low_support: {waive: {reason: a, until: 20270131}}}", "expected a date"),
        ("checks: {low_support: false}", "expected a mapping"),
        ("classes: [ham, eggs]", "'spam' is no class"),
        ("classes: [spam, 1, 1.0]", "'1' is listed twice"),
        ("threshold: 0.5", "no effect without a score"),
        ("review: {sample: 5}", "needs columns.id"),
        ("name: ..", "cannot name a folder"),
        ("title: [a]", "expected text"),
        ("report: {accent: blue}", "a hex colour code in quotes"),
    ],
)
def test_a_wrong_key_is_refused_with_its_line(errors, lines, expected):
    found = errors(SMALLEST + lines + "\n")
    assert any(expected in line and ", line " in line for line in found), found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "line 1: a spec is a mapping"),
        ("- a\n", "line 1: a spec is a mapping"),
        ("version: 1\ndata:\n\ttest: a\n", "line 3: not valid YAML"),
        (SMALLEST.replace("version: 1\n", ""), "Add 'version: 1'."),
        (SMALLEST.replace("version: 1", "version: 2"), "reads version 1, not '2'"),
        (SMALLEST.replace("prediction: p", "score: s"), "needs a threshold"),
        (SMALLEST.replace("truth: t, ", ""), "columns.truth: is required"),
        (SMALLEST + "about: &a {b: *a}\n", "nesting is limited"),
    ],
)
def test_a_wrong_file_is_refused(errors, text, expected):
    assert expected in "\n".join(errors(text))


def test_a_database_url_is_never_quoted(errors):
    source = "{url_env: 'sqlite://me:hunter2@/x', query: select 1}"
    (found,) = errors(SMALLEST.replace("d.csv", source))
    assert "never the URL itself" in found
    assert "hunter2" not in found


@pytest.mark.parametrize("label", ["yes", "no", "on", "010", "NA", "None", "1e3", "1_0", "12:30"])
def test_labels_are_text_as_typed(load, label):
    spec = load(HEAD + f"positive_class: {label}\nclasses: [{label}, b]\nrename: {{{label}: b}}\n")
    assert (spec.positive_class, spec.classes, spec.rename) == (label, [label, "b"], {label: "b"})


@pytest.mark.parametrize(
    ("typed", "label"), [("1.0", "1"), ("TRUE", "true"), ("' a '", "a"), ("e\u0301", "é")]
)
def test_labels_lose_only_what_saving_adds(load, typed, label):
    assert load(HEAD + f"positive_class: {typed}\n").positive_class == label


def test_repeated_keys_are_reported_with_the_other_errors(errors):
    found = errors(SMALLEST + "positive_class: ham\nrename: {1: a, 1.0: b}\nbeta: x\n")
    assert "line 5: the key 'positive_class' is repeated (first on line 4)" in found[0]
    assert "line 6: the key '1.0' is repeated" in found[1]
    assert "line 7: beta" in found[2]


def test_percentages_and_waivers(load):
    waive = "waive: {reason: Pilot, until: 2027-01-31}"
    (rule,) = load(SMALLEST + f"requirements: [{{metric: Recall, min: 7%, {waive}}}]").requirements
    assert (rule.metric, rule.min) == ("recall", 0.07)
    assert rule.waived_on(date(2027, 1, 31))
    assert not rule.waived_on(date(2027, 2, 1))


def test_the_hash_ignores_layout_and_variables_but_not_values(load):
    def sha(text, **variables):
        return home_of(load(text, variables=variables)).sha256

    text = SMALLEST + "vars: {m: a}\ntitle: ${m}\n"
    reordered = "# A comment\n" + "".join(reversed(text.splitlines(keepends=True)))
    assert sha(text) == sha(reordered) == sha(text, m="b")
    assert sha(text) != sha(text.replace("spam", "ham"))


def test_a_loaded_spec_loads_again_unchanged(load):
    spec = load(SMALLEST + "requirements: [{metric: recall, class: ham, min: 0.5}]\n")
    assert load_spec(spec) == spec


def test_checking_a_spec_loads_no_heavy_library():
    program = (
        "import sys; from reportgen.spec.load import load_spec; load_spec(sys.argv[1]); "
        "print(*sys.modules.keys() & {'numpy', 'scipy', 'duckdb', 'babel', 'jinja2'})"
    )
    command = [sys.executable, "-c", program, CONFIGS / "fraud.yaml"]
    assert subprocess.run(command, capture_output=True, check=True).stdout.strip() == b""
