"""A proxy on Spark."""

import pytest

import reportgen
from tests.analyses.test_proxy import LENIENT, SAMPLED, respelt, table
from tests.support import AS_OF, csv_text


def test_a_proxy_gives_the_same_on_both_engines(spark, tmp_path):
    rows = [*respelt(LENIENT, {1: "Yes.", 0: "no"}), (0, "", 0, 5), (0, "", "", 95)]
    (path := tmp_path / "d.csv").write_text(csv_text(table(rows)))
    spec = {
        "version": 1,
        "data": {"test": {"path": str(path), **SAMPLED["test"]}},
        "columns": {"truth": "t", "prediction": "p", "proxy": "j", "count": "n"},
        "rename": {"yes": 1, "no": 0},
        "positive_class": 1,
    }
    ours, theirs = (
        reportgen.audit(spec, as_of=AS_OF, engine=engine).sampling for engine in ("local", "spark")
    )
    assert theirs == ours
    assert theirs.by_proxy["recall"].value == pytest.approx(2 / 3)
