from pathlib import Path

import reportgen

SPEC = Path(__file__).parents[3] / "configs" / "pending.yaml"


def test_pending_outcomes_give_the_same_as_in_duckdb(spark):
    ours, theirs = (reportgen.audit(SPEC, engine=engine) for engine in ("local", "spark"))
    assert ours.expected is not None
    for field in ("expected", "overall", "slices", "requirements"):
        assert getattr(theirs, field) == getattr(ours, field)
