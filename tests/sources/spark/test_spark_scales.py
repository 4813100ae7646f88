"""Sorted vectors, other sources' scales and a row of totals on Spark."""

import numpy as np
import pytest

from reportgen.errors import InputError
from tests.prepare.scores.test_scales import (
    BY_CLASS,
    OWN_COLUMNS,
    SHARES,
    WRITTEN,
    assert_on_one_scale,
)
from tests.prepare.scores.test_vectors import (
    TRUTH,
    VECTORS,
    assert_right,
    two_classes,
    write,
    zero_shot,
)
from tests.sources.spark.support import run

pytest.importorskip("pyspark")
pytestmark = pytest.mark.spark


def test_sorted_vectors_are_read_by_their_labels_or_refused(spark, tmp_path):
    columns = {"truth": "t", "probabilities": "scores"}
    lists = {key: [zero_shot(vector)[key] for vector in VECTORS] for key in ("labels", "scores")}
    assert_right(run(write(tmp_path / "d.csv", t=TRUTH, **lists), columns=columns).overall)
    truth, vectors = two_classes(0, 2.5, 40)
    path = write(tmp_path / "e.csv", t=truth, scores=(-np.sort(-vectors)).tolist())
    with pytest.raises(InputError, match="is sorted"):
        run(path, columns=columns, classes=[0, 1], positive_class=1)


def test_other_sources_are_put_on_the_scale_of_the_test_data(spark, tmp_path):
    truth = BY_CLASS["t"]
    others = {
        "previous": {"path": write(tmp_path / "p.csv", **BY_CLASS), **OWN_COLUMNS},
        "validation": write(tmp_path / "v.csv", t=truth, s=SHARES),
    }
    test = write(tmp_path / "d.csv", t=truth, s=WRITTEN["logit", "higher"])
    keys = {"positive_class": 1, "score_kind": "logit", "threshold": "50%"}
    keys |= {"columns": {"truth": "t", "score": "s"}, "score_bands": {"edges": ["25%", "50%"]}}
    assert_on_one_scale(run(test, others=others, **keys))


def test_a_row_of_totals_is_refused(spark, tmp_path):
    path = write(tmp_path / "d.csv", t=[1, 0, "Total"], s=[0.9, 0.2, 1.1])
    with pytest.raises(InputError, match=r"'Total'.*row of totals"):
        run(path, columns={"truth": "t", "score": "s"}, positive_class=1, threshold=0.5)
