import re

import pytest

from reportgen import InputError
from reportgen.diff.results import diff_results
from reportgen.groupings import Grouping, Split, band_ends, band_names, crossed_name
from tests.analyses.groups.support import grouped, outcomes
from tests.report.support import rendered, text_of
from tests.support import csv_text

PEOPLE = grouped(
    ["age", "sex"],
    {
        (24.9, "f"): (90, 10, 10, 90),
        (25, "m"): (20, 5, 80, 95),
        (61, "f"): (45, 5, 5, 45),
        (62, "m"): (95, 10, 5, 90),
        ("", "f"): (18, 2, 2, 18),
    },
)
AGE = {"column": "age", "edges": [25, 62]}
AMOUNTS = {"t": [1, 0] * 50, "p": [1, 0] * 50, "amount": list(range(100))}


@pytest.mark.parametrize("on_missing", ["error", "drop"])
def test_an_edge_belongs_to_the_band_above_and_blanks_are_a_group(audit, on_missing):
    data = {"test": {"on_missing": "drop"}} if on_missing == "drop" else {}
    result = audit(PEOPLE, positive_class=1, slices=[AGE], data=data)
    assert outcomes(result.slices["age"]) == {
        "..25": (90, 10, 10, 90),
        "25..62": (65, 10, 85, 140),
        "62..": (95, 10, 5, 90),
        "(blank)": (18, 2, 2, 18),
    }


def test_a_crossing_has_only_the_groups_that_occur(audit):
    result = audit(PEOPLE, positive_class=1, slices=[["sex", {"column": "age", "edges": 62}]])
    assert outcomes(result.slices["sex+age"]) == {
        "f+..62": (135, 15, 15, 135),
        "m+..62": (20, 5, 80, 95),
        "m+62..": (95, 10, 5, 90),
        "f+(blank)": (18, 2, 2, 18),
    }


@pytest.mark.parametrize(
    ("columns", "cases"),
    [
        ({}, {"..25": 25, "25..50": 25, "50..75": 25, "75..": 25}),
        ({"amount": list(range(-50, 50))}, {"..-25": 25, "-25..0": 25, "0..25": 25, "25..": 25}),
        ({"amount": [0] * 90 + [7] * 10}, {"..7": 90, "7..": 10}),
        ({"amount": [3] * 100}, {"..": 100}),
        ({"amount": [""] * 100}, {"(blank)": 100}),
        ({"n": [3] * 25 + [1] * 75}, {"..12": 36, "12..25": 39, "25..62": 37, "62..": 38}),
    ],
)
def test_quantiles_share_out_the_cases(audit, columns, cases):
    slices = [{"column": "amount", "quantiles": 4}]
    result = audit(AMOUNTS | columns, positive_class=1, slices=slices)
    assert {name: one.cases for name, one in result.slices["amount"].items()} == cases


def test_names_can_be_read_back():
    assert band_names([-0.5, 1e6]) == ["..-0.5", "-0.5..1000000", "1000000.."]
    assert band_ends("-0.5..1000000") == (-0.5, 1e6)
    parts = ["C++", "a\\b"]
    assert Grouping((Split("x"), Split("y"))).parts_of(crossed_name(parts)) == parts


@pytest.mark.parametrize(("slices", "each"), [([AGE], "age"), ([], AGE)])
def test_each_judges_bands(audit, slices, each):
    rule = {"metric": "recall", "each": each, "min": 0.8}
    (judged,) = audit(PEOPLE, positive_class=1, slices=slices, requirements=[rule]).requirements
    assert (judged.status, judged.parts[0].name) == ("fail", "25..62")
    assert judged.estimate.value == pytest.approx(65 / 150)


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "“sex” is “m” and “age” is 25 to under 62"), ("zh", "“age”不低于 25 且低于 62")],
)
def test_every_format_words_bands_and_crossings(audit, tmp_path, language, words):
    rules = [{"metric": "recall", "each": each, "min": 0.8} for each in (["sex", AGE], "age")]
    keys = {"positive_class": 1, "slices": [AGE], "language": language}
    before = PEOPLE | {"n": [90, 10, 10, 90] * 5}
    result = audit(PEOPLE, requirements=rules, others={"previous": before}, **keys)
    pages = [text_of(result), *(rendered(result, kind).decode() for kind in ("md", "junit"))]
    assert all(words in page for page in pages)
    paths = tmp_path / "old.json", tmp_path / "new.json"
    for path, one in zip(paths, (audit(PEOPLE, **keys), result), strict=True):
        path.write_text(one.model_dump_json(), encoding="utf-8")
    for page in (*pages, diff_results(*paths)):
        assert not re.search(r"\d\.\.|\.\.\d|sex\+|[fm]\+", page)


@pytest.mark.parametrize(
    ("table", "slices", "complaint"),
    [
        (PEOPLE, [{"column": "age", "edges": [62, 25]}], "edges.*25 comes after 62.*rising"),
        (PEOPLE, [AGE | {"quantiles": 3}], "edges or quantiles, not both"),
        (PEOPLE, [{"column": "sex", "edges": 1}], "line 2.*'f'.*'sex' is no number.*missing"),
        (PEOPLE, [list("abcde")], "crosses 5 columns, and the limit is 4"),
        (
            {"t": [1, 0] * 600, "p": [1, 0] * 600, "x": range(1200)},
            ["x"],
            "test.csv.*{column: x, quantiles: 5} or with edges",
        ),
        (
            {
                "t": [1, 0] * 600,
                "p": [1, 0] * 600,
                "x": [*range(40)] * 30,
                "y": sorted([*range(30)] * 40),
            },
            [["x", "y"]],
            "test.csv.*limit of 1,000 groups. Cross fewer",
        ),
    ],
)
def test_bad_groupings_are_refused(audit, table, slices, complaint):
    with pytest.raises(InputError, match=complaint):
        audit(table, positive_class=1, slices=slices)


def test_a_label_file_may_hold_the_banded_column(audit, tmp_path):
    labels = {"id": [1, 2, 3], "t": [1, 0, 1], "age": [20, "", 70]}
    (path := tmp_path / "labels.csv").write_text(csv_text(labels))
    result = audit(
        {"id": [1, 2, 3], "p": [1, 0, 0]},
        positive_class=1,
        columns={"id": "id", "truth": "t"},
        data={"test": {"labels": {"path": str(path)}}},
        slices=[AGE],
        privacy={"min_cases": 1},
    )
    expected = {"..25": (1, 0, 0, 0), "(blank)": (0, 0, 0, 1), "62..": (0, 0, 1, 0)}
    assert outcomes(result.slices["age"]) == expected


@pytest.mark.parametrize(
    ("keys", "is_suggested"),
    [
        ({"threshold": 0.5}, False),
        ({}, True),
        ({"fairness": {"favourable": 0, "groups": ["g"]}}, False),
    ],
)
def test_a_threshold_is_suggested_only_where_the_slice_has_its_own(audit, keys, is_suggested):
    table = grouped(["g"], {"a": (450, 50, 50, 450), "b": (200, 50, 300, 450)})
    table["s"] = [0.9 if flagged else 0.1 for flagged in table.pop("p")]
    own = {"threshold": {"by": "g", "values": {"a": 0.5, "b": 0.6}}}
    result = audit(table, positive_class=1, slices=["g"], **own | keys)
    assert result.checks["slice_gap"].status == "warn"
    assert ("Review the threshold that applies where" in text_of(result)) == is_suggested
