from itertools import product

import numpy as np
import pytest

from reportgen import InputError
from reportgen.groupings import Grouping, Split
from reportgen.outputs.rendering import render
from reportgen.prepare.groups.privacy import Size, groups_to_merge
from tests.analyses.groups.support import grouped
from tests.report.support import text_of
from tests.support import some

LARGE, SMALLER, ONE = (80, 20, 20, 380), (5, 2, 3, 30), (0, 0, 1, 0)
TOWNS = {"Leeds": LARGE, "York": LARGE, "Ripon": SMALLER, "Malham": ONE}
PRIVATE = {"positive_class": 1, "privacy": {"min_cases": 11}}
EACH = [{"metric": "recall", "each": "town", "min": 0.6}]
A, B = (Grouping((Split(name),)) for name in "ab")
CROSSED = Grouping((*A.splits, *B.splits))


def pages(result):
    return [content.decode() for content in render(result, ["html", "md", "junit"]).values()]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_by_default_no_file_names_a_small_group_or_shows_its_cost(audit, language):
    table = grouped(["town"], TOWNS) | {"loan": [10] * 12 + [123_456] * 4}
    costs = {"fp": 1, "fn": {"column": "loan"}}
    result = audit(table, positive_class=1, costs=costs, requirements=EACH, language=language)
    assert [part.name for part in result.requirements[0].parts] == ["Ripon", "Leeds", "York", ""]
    assert result.facts.hidden_slices == {"town": 1}
    for page in some(pages(result)):
        assert "Malham" not in page and "123,456" not in page


@pytest.mark.parametrize(
    ("towns", "status", "words"),
    [
        (
            TOWNS,
            "warn",
            "in 1 group too small to show. "
            "Shown: the worst against this target that is large enough",
        ),
        (TOWNS | {"Malham": (0, 0, 20, 0)}, "fail", "Not met in 1 group too small to show."),
        ({"Malham": (9, 1, 1, 9), "Ripon": (8, 1, 2, 9)}, "pass", "Shown: all groups together."),
        ({"Malham": (0, 1, 0, 9)}, "inconclusive", "Not judged: 1 group too small to show."),
    ],
)
def test_a_small_group_still_counts_for_a_requirement(audit, towns, status, words):
    result = audit(grouped(["town"], towns), positive_class=1, requirements=EACH)
    page = text_of(result)
    assert result.requirements[0].status == status
    assert words in page and "Malham" not in page


DAYS = {"2026-11-01": LARGE, "2026-11-02": ONE, "2026-11-03": LARGE, "2026-11-04": SMALLER}
DAILY = {"columns": {"time": "day"}, "period": "day"}


def test_a_small_period_has_no_figures_and_a_tiny_one_no_name(audit):
    result = audit(grouped(["day"], DAYS | {"2026-11-04": (1, 1, 1, 2)}), positive_class=1, **DAILY)
    page = text_of(result)
    assert "2026-11-04 too small to judge" in page and "1 period has fewer than 5 cases" in page
    assert "2026-11-02" not in result.model_dump_json()


def test_privacy_leaves_small_periods_out(audit):
    result = audit(grouped(["day"], DAYS), **DAILY, **PRIVATE)
    assert list(result.periods) == ["2026-11-01", "2026-11-03"]
    assert "periods of fewer than 11 cases are left out" in text_of(result)


def test_no_format_holds_a_merged_group(audit):
    table = grouped(["town"], TOWNS)
    table |= {"rival": table["t"], "s": [0.9 * p for p in table["p"]], "id": range(16)}
    then = grouped(
        ["town"], TOWNS | {"Malham": LARGE, "Ripon": LARGE, "York": ONE, "Dent": SMALLER}
    )
    result = audit(
        table,
        others={"previous": then},
        requirements=EACH,
        challengers={"next": {"prediction": "rival"}},
        columns={"id": "id"},
        review={"sample": 5},
        **PRIVATE,
    )
    assert result.slices["town"]["(other)"].cases == 41
    # York was small then, and the merged groups of the two periods are not the same.
    assert list(result.previous.slices["town"]) == ["Leeds"]
    assert not result.previous.new_slices
    for content in some(render(result, ["html", "md", "junit"]).values()):
        assert not any(name in content for name in (b"Malham", b"Ripon", b"Dent"))


def test_a_crossing_cannot_be_subtracted_from_its_column(audit):
    cells = dict.fromkeys(product("NSW", ["web", "shop"]), LARGE)
    cells |= {("N", "shop"): ONE, ("W", "web"): SMALLER}
    table = grouped(["region", "channel"], cells)
    alone = audit(table, slices=[["region", "channel"]], **PRIVATE)
    assert set(alone.slices["region+channel"]) == {"N+web", "S+web", "S+shop", "W+shop", "(other)"}
    beside = audit(table, slices=["region", "channel", ["region", "channel"]], **PRIVATE)
    assert set(beside.slices["region+channel"]) == {"S+web", "S+shop", "(other)"}


@pytest.mark.parametrize("seed", range(40))
def test_no_small_group_follows_from_one_total(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.choice([0, 1, 4, 12, 30, 200], (5, 4), p=[0.1, 0.05, 0.05, 0.2, 0.3, 0.3])
    cells = {(str(a), str(b)): int(n) for (a, b), n in np.ndenumerate(sizes) if n}
    beside = [A, B, CROSSED]
    merged = groups_to_merge(
        CROSSED, {"+".join(at): Size(n) for at, n in cells.items()}, beside, 11
    )
    hidden = {at: n for at, n in cells.items() if "+".join(at) in merged}
    assert all(at in hidden for at, n in cells.items() if n < 11)
    for axis, grouping in enumerate((A, B)):
        sums = {str(i): Size(int(n)) for i, n in enumerate(sizes.sum(axis=1 - axis)) if n}
        other = groups_to_merge(grouping, sums, beside, 11)
        assert all(at in hidden for at in cells if at[axis] in other)
        for values in (other, *({value} for value in sums.keys() - other)):
            assert not 0 < sum(n for at, n in hidden.items() if at[axis] in values) < 11


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        (
            {"slices": [{"column": "age", "edges": 25}, ["sex", {"column": "age", "edges": 26}]]},
            "'age' is grouped in more than one way",
        ),
        ({"review": {"sample": 5, "show": 2}, "columns": {"id": "t"}}, "review.show.*single cases"),
    ],
)
def test_what_merging_cannot_protect_is_refused(audit, keys, complaint):
    with pytest.raises(InputError, match=complaint):
        audit(grouped(["age", "sex"], {(30, "f"): LARGE}), **keys, **PRIVATE)


def visits(**people_by_ward):
    """Twelve visits of each person to each of their wards."""
    rows = [
        (ward, f"person {person}", visit % 2, (person + 1) / 100)
        for ward, people in people_by_ward.items()
        for person in people
        for visit in range(12)
    ]
    return dict(zip(("ward", "who", "t", "s"), zip(*rows, strict=True), strict=True))


@pytest.mark.parametrize("role", ["cluster", "id"])
def test_with_clusters_privacy_counts_people(audit, role):
    # One person is in both small wards, so those two together would still be that person.
    table = visits(a=range(40), b=range(40, 60), c=range(60, 71), d=[99], e=[99])
    result = audit(
        table,
        slices=["ward"],
        columns={role: "who"},
        threshold=0.5,
        score_bands={"edges": [0.3, 0.95]},
        **PRIVATE,
    )
    sizes = {name: one.cases for name, one in result.slices["ward"].items()}
    assert sizes == {"a": 480, "b": 240, "(other)": 11 * 12 + 24}
    assert [band.name for band in result.score_bands] == ["0.3..", "..0.3"]
