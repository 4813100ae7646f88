"""A gap means the same for a slice and for an earlier period, whatever the task."""

import numpy as np
import pytest

from reportgen.analyses.contrast import Losses


def test_excess_is_what_is_lost_beyond_the_others_share_of_the_same_stakes():
    own = Losses(lost=np.array([30.0, -10, 7]), stake=np.array([100.0, -50, 7]))
    other = Losses(lost=np.array([20.0, -80, 0]), stake=np.array([200.0, -100, 0]))
    # 30 less a tenth of 100, and -10 less four fifths of -50. The third class has no counterpart.
    assert own.beyond(other) == pytest.approx(20 + 30)


def cases(region, rows):
    """`rows` maps a truth and an answer to their number of cases."""
    return [(region, *pair) for pair, times in rows.items() for _ in range(times)]


def table(rows):
    return dict(zip(("region", "t", "p"), map(list, zip(*rows, strict=True)), strict=True))


@pytest.mark.parametrize(
    ("keys", "metric"),
    [
        ({"positive_class": "a"}, "precision"),
        ({"task": "multilabel", "label_separator": "|"}, "macro_precision"),
    ],
)
def test_the_rest_and_an_earlier_period_are_both_taken_at_the_groups_mix(audit, keys, metric):
    weak = cases("weak", {("a", "a"): 60, ("a", "b"): 40, ("b", "a"): 90, ("b", "b"): 210})
    rest = cases("rest", {("a", "a"): 180, ("a", "b"): 20, ("b", "a"): 10, ("b", "b"): 90})
    keys = {"columns": {"truth": "t", "prediction": "p"}, "metrics": [metric], **keys}
    # At 100 of a to 300 of b, the rest would have 90 and 270 right, and 10 and 30 wrong.
    expected = {"precision": 90 / 120, "macro_precision": (90 / 120 + 270 / 280) / 2}[metric]

    gaps = audit(table(weak + rest), slices=["region"], **keys).facts.slice_gaps
    (gap,) = (one for one in gaps if (one.value, one.metric) == ("weak", metric))
    previous = audit(table(weak), others={"previous": table(rest)}, **keys).previous

    assert gap.elsewhere == pytest.approx(expected)
    assert previous.at_mix[metric] == pytest.approx(expected)
    assert previous.differences[metric].value == pytest.approx(gap.here - expected)
    # A wrong set both misses one label and adds another.
    assert gap.excess_mistakes == pytest.approx((130 - 40) * (2 if "task" in keys else 1))
