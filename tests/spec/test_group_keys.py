"""Keys that cut or group the cases, as they are written and inherited."""

import pytest

SPEC = """\
version: 1
data: {test: a.csv}
columns: {truth: t, score: s, id: i}
positive_class: bad
threshold: 0.5
"""


@pytest.mark.parametrize("edges", ["20%", "[20%]", "20"])
def test_an_edge_of_a_percent_score_is_in_percent(load, edges):
    spec = load(SPEC + f"score_kind: percent\nscore_bands: {{edges: {edges}}}\n")
    assert spec.score_bands.edges == [20]


def test_shown_cases_under_privacy_are_refused_once(errors):
    (line,) = errors(SPEC + "privacy: {min_cases: 5}\nreview: {show: 2}\n")
    assert "review.show: puts single cases into the report" in line


@pytest.mark.parametrize(("column", "quantiles"), [("region", None), ("age", 4)])
def test_bands_are_inherited_only_by_their_own_column(load, column, quantiles):
    policy = {"policy.yaml": "version: 1\nslices: {column: age, quantiles: 4}\n"}
    spec = load(SPEC + f"extends: policy.yaml\nslices: {{column: {column}}}\n", policy)
    assert [(one.column, one.quantiles) for one in spec.slices] == [(column, quantiles)]
