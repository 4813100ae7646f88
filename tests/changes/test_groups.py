import pytest

from reportgen.diff.wording import change_text
from tests.diff.test_specs import CHINESE, ENGLISH, changes

AGE = "slices: [{column: age, edges: [25, 62]}]"
EACH = "requirements: [{metric: recall, each: age, min: 0.8}]\n"


def fairness(groups, favourable="a"):
    return f"fairness: {{favourable: {favourable}, groups: {groups}}}"


def review(keys):
    return f"columns: {{id: key}}\nreview: {{sample: 9, {keys}}}"


@pytest.mark.parametrize(
    ("strict", "loose", "words"),
    [
        (AGE, "", "No longer searched for gaps: {column: “age”, edges: [25, 62]}"),
        ("slices: [a, [a, b]]", "slices: [a]", "gaps: [“a”, “b”]"),
        ("discover: {}", "", "no longer searched for"),
        ("discover: {}", "discover: {depth: 1}", "Pairs of columns are no longer"),
        ("discover: {}", "discover: {columns: [a]}", "other columns are no longer"),
        ("discover: {columns: [a, b]}", "discover: {columns: [a]}", "gaps: “b”"),
        (fairness("[sex]"), "", "No longer compared for fairness: “sex”"),
        (fairness("[sex, race]"), fairness("[sex]"), "fairness: “race”"),
        ("columns: {cluster: patient}", "", "intervals narrow"),
        (review(""), review("show: 3"), "more single cases"),
        (review("columns: [a]"), review("columns: [a, b]"), "reveals other columns"),
    ],
)
def test_one_way_loosens_and_the_other_tightens(strict, loose, words):
    (loosened,), (tightened,) = changes(strict, loose), changes(loose, strict)
    assert (loosened.kind, tightened.kind) == ("loosened", "tightened")
    assert words in change_text(ENGLISH, loosened)
    assert change_text(CHINESE, loosened) != change_text(CHINESE, tightened)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (AGE, "slices: [{column: age, edges: [25]}]", "Cut into other groups"),
        (AGE, "slices: [{column: age, quantiles: 3}]", "Cut into other groups"),
        (EACH, EACH + AGE, "Cut into other groups"),
        (fairness("[sex]"), fairness("[{column: sex, reference: f}]"), "another reference"),
        (fairness("[sex]"), fairness("[sex]", "b"), "Another decision"),
        ("columns: {cluster: a}", "columns: {cluster: b}", "may narrow"),
        ("", "privacy: {min_cases: 5}", "may hide a group"),
        ("privacy: {min_cases: 11}", "privacy: {min_cases: 5}", "single people"),
    ],
)
def test_both_ways_need_a_look(old, new, words):
    (there,), (back,) = changes(old, new), changes(new, old)
    assert there.kind == back.kind == "loosened"
    assert words in change_text(ENGLISH, there)


def test_another_spelling_of_a_grouping_changes_nothing():
    (change,) = changes("slices: [a]", "slices: [{column: a}]")
    assert change.kind == "other"
