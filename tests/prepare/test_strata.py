"""The strata of a labelled sample, and the weights that they give."""

import pytest

from reportgen import limits
from reportgen.errors import InputError
from tests.support import counted, csv_text

ALERTS = "1,1,300 0,1,700 1,0,2 0,0,498 ,0,98500"
REGIONS = (
    "a,1,1,80 a,0,1,20 a,1,0,10 a,0,0,90 a,,0,900 "
    "b,1,1,30 b,0,1,20 b,,1,450 b,1,0,5 b,0,0,95 b,,0,9900"
)


def table(names, rows):
    columns = zip(*(row.split(",") for row in rows.split()), strict=True)
    return dict(zip(names, map(list, columns), strict=True))


@pytest.fixture
def sampled(audit):
    def run(test, by=(), data=None, **keys):
        data = {"test": {"sampled_by": list(by)}} | (data or {})
        return audit(test, data=data, positive_class=1, **keys)

    return run


def four(evaluation):
    found = evaluation.outcomes
    return found.tp, found.fp, found.fn, found.tn


def sizes(result):
    return sorted((one.cases, one.labelled) for one in result.sampling.strata)


def test_a_label_stands_for_its_stratum(sampled):
    result = sampled(table("gtpn", REGIONS), ["g"])
    assert sizes(result) == [(100, 100), (500, 50), (1000, 100), (10_000, 100)]
    assert four(result.overall) == (80 + 300, 20 + 200, 100 + 500, 900 + 9500)


def test_a_count_is_as_many_rows(sampled):
    rows = "1,1,6 0,1,4 1,0,2 0,0,8 ,0,30"
    one_each = " ".join(f"{row[:3]} " * int(row[4:]) for row in rows.split()[:4]) + " ,0" * 30
    by_count, by_row = sampled(table("tpn", rows)), sampled(table("tp", one_each))
    assert four(by_count.overall) == (6, 4, 8, 32)
    assert by_count.overall.metrics == by_row.overall.metrics


def test_bands_are_groups(sampled):
    rows = "1,0.9,10 0,0.9,10 1,0.3,5 0,0.3,15 ,0.3,80 1,0.05,1 0,0.05,19 ,0.05,980"
    result = sampled(table("tsn", rows), [{"column": "s", "edges": [0.1]}], threshold=0.5)
    assert four(result.overall) == (10, 10, 25 + 50, 75 + 950)


def test_a_proxy_without_a_label_joins_its_decision(sampled):
    rows = "1,1,1,8 1,1,0,2 1,1,,80 1,0,,10 0,0,1,1 0,0,0,19 0,0,,180"
    result = sampled(table("pjtn", rows), columns={"proxy": "j"})
    assert sizes(result) == [(100, 10), (200, 20)]
    assert four(result.overall) == (80, 20, 10, 190)


def test_a_decision_without_a_label_joins_its_group(sampled):
    rows = "a,1,1,10 a,0,0,10 b,,1,10 b,1,0,2 b,0,0,8 b,,0,80"
    assert sizes(sampled(table("gtpn", rows), ["g"])) == [(10, 10), (10, 10), (100, 10)]


@pytest.mark.parametrize(
    ("names", "rows", "keys", "says"),
    [
        ("gtpn", "a,1,1,9 a,0,0,9 port,,0,90", {"by": ["g"]}, "90 cases where .*port"),
        ("tpn", "1,1,30 0,1,70 ,0,900", {}, "900 cases where the model says .0"),
        (
            "pjtn",
            "1,1,1,20 0,1,0,20 0,0,,900",
            {"columns": {"proxy": "j"}},
            "900 cases where .* the proxy says .0",
        ),
    ],
)
def test_cases_that_no_label_can_stand_for_are_refused(sampled, names, rows, keys, says):
    with pytest.raises(InputError, match=f"{says}.*Label some of them at random"):
        sampled(table(names, rows), **keys)


def test_too_many_strata_are_refused(sampled, monkeypatch):
    monkeypatch.setattr(limits, "STRATA", 3)
    with pytest.raises(InputError, match=r"sampled_by: .* limit of 3 strata"):
        sampled(table("gtpn", REGIONS), ["g"])


def test_a_label_file_lists_the_sample(sampled, tmp_path):
    labels = {"id": list(range(20)), "t": [1] * 6 + [0] * 4 + [1] + [0] * 9}
    (path := tmp_path / "labels.csv").write_text(csv_text(labels))
    result = sampled(
        {"id": list(range(110)), "p": [1] * 10 + [0] * 100},
        data={"test": {"sampled_by": [], "labels": {"path": str(path)}}},
        columns={"id": "id", "truth": "t"},
    )
    assert four(result.overall) == (6, 4, 10, 90)


def test_previous_has_strata_of_its_own(sampled):
    result = sampled(
        counted(300, 700, 400, 98_600),
        others={"previous": table("tpn", ALERTS)},
        data={"test": {}, "previous": {"sampled_by": []}},
    )
    before = result.previous.evaluation
    assert four(before) == (300, 700, 396, 98_604)
    assert before.metrics["recall"] == sampled(table("tpn", ALERTS)).overall.metrics["recall"]


def test_a_cut_is_chosen_on_the_weights_of_validation(sampled):
    # Unweighted, 16 false alarms would buy the 40 catches at 0.2. They stand for 1,456.
    rows = "1,0.9,50 0,0.9,5 1,0.4,40 0,0.3,16 ,0.3,1440 1,0.2,40 0,0.1,50"
    bands = [{"column": "s", "edges": [0.25, 0.35]}]
    result = sampled(
        table("tsn", "1,0.9,50 0,0.9,5 1,0.4,40 0,0.3,1456 1,0.2,40 0,0.1,50"),
        others={"validation": table("tsn", rows)},
        data={"test": {}, "validation": {"sampled_by": bands}},
        threshold=0.5,
        costs={"fp": 1, "fn": 5},
    )
    assert four(result.options["threshold"]) == (90, 5, 40, 1506)
