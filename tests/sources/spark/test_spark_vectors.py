"""Vectors, patterns and wide matrices on Spark."""

from itertools import cycle, islice

import pytest

from reportgen.errors import InputError
from tests.prepare.scores.test_vectors import (
    CLASSES,
    NAMED,
    ORDERED,
    TRUTH,
    VECTORS,
    assert_right,
    wide,
    write,
)
from tests.prepare.test_matrices import CONFUSION, MATRIX, TOTALS
from tests.sources.spark.support import run

pytest.importorskip("pyspark")
pytestmark = pytest.mark.spark


def test_a_short_vector_is_refused(spark, tmp_path):
    path = write(tmp_path / "d.csv", t=[*TRUTH, "cat"], v=[*VECTORS, "[0.5 0.5]"])
    with pytest.raises(InputError, match=r"\[0.5 0.5\].* length of 2"):
        run(path, columns={"truth": "t", "probabilities": "v"}, classes=CLASSES)


def test_every_shape_gives_the_same_columns(spark, tmp_path):
    copies = len(ORDERED)
    ordered = [show(vector) for show in ORDERED.values() for vector in VECTORS]
    named = [show(vector) for show in islice(cycle(NAMED.values()), copies) for vector in VECTORS]
    by_pattern = {name: values * copies for name, values in wide().items()}
    (tmp_path / "m.csv").write_text(TOTALS)
    result = run(
        write(tmp_path / "d.csv", t=TRUTH * copies, v=ordered, n=named, **by_pattern),
        others={"previous": {"path": str(tmp_path / "m.csv"), **MATRIX}},
        columns={"truth": "t", "probabilities": "v"},
        challengers={"named": {"probabilities": "n"}, "pattern": {"probabilities": "p_*"}},
        classes=CLASSES,
    )
    assert_right(result.overall)
    assert_right(result.challengers["named"].evaluation)
    assert_right(result.challengers["pattern"].evaluation)
    assert result.previous.evaluation.confusion == CONFUSION
