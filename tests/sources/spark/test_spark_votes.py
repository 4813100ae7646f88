"""Annotators' votes on Spark."""

import pytest

import reportgen
from tests.analyses.test_annotators import ABC, VOTES, assert_as_by_hand
from tests.support import csv_text

pytest.importorskip("pyspark")
pytestmark = pytest.mark.spark


def test_votes_give_the_figures_worked_by_hand(spark, tmp_path):
    (path := tmp_path / "d.csv").write_text(csv_text(VOTES))
    columns = ABC | {"prediction": "p", "count": "n"}
    spec = {"version": 1, "data": {"test": str(path)}, "columns": columns, "task": "multiclass"}
    assert_as_by_hand(reportgen.audit(spec, engine="spark"))
