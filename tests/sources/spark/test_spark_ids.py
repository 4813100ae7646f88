"""Repeated ids, and what a label file filters and lists, on Spark."""

import pytest

from tests.analyses.groups.test_clusters import visits
from tests.sources.spark.support import assert_same, run
from tests.support import csv_text

COLUMNS = {"id": "patient", "truth": "t", "prediction": "p"}


@pytest.fixture
def save(spark, tmp_path):
    def write(name, columns):
        (tmp_path / name).write_text(csv_text(columns), encoding="utf-8")
        return str(tmp_path / name)

    return write


def on_both(source, **keys):
    ours, local = (run(source, engine, **keys) for engine in ("spark", "local"))
    for part in ("data", "overall", "checks"):
        assert_same(ours.model_dump()[part], local.model_dump()[part])
    return ours


@pytest.mark.parametrize("keys", [{"positive_class": 1}, {"task": "multilabel"}])
def test_repeated_and_blank_ids(save, keys):
    table = visits(40, 3)
    table["patient"][:6] = [""] * 6
    assert on_both(save("d.csv", table), columns=COLUMNS, **keys).facts.ids_that_repeat == 38


def test_where_on_the_label_file(save):
    table = visits(40, 1)
    labels = save("t.csv", {"patient": table["patient"], "t": table.pop("t"), "u": "abbb" * 10})
    source = {"path": save("p.csv", table), "labels": labels, "where": {"u": "b"}}
    assert on_both(source, columns=COLUMNS, positive_class=1).rows.used == 30


def test_the_share_listed_beside_the_cut(save):
    labels = {"path": save("t.csv", {"patient": ["p1", "p2"], "t": [1, 1]}), "absent": 0}
    source = {"path": save("p.csv", visits(40, 1)), "labels": labels}
    result = on_both(source, columns=COLUMNS | {"score": "s"}, positive_class=1)
    assert list(result.data["test"].listed_by_decision) == ["flagged", "above_cut", "below_cut"]
