"""What the charts' titles claim, and the axes that they choose."""

import pytest

from reportgen.report.charts.catalogue import charts_of
from reportgen.report.words.wording import Wording


def charts(audit, positives, negatives, scores, **keys):
    """For each score, so many positive and so many other cases."""
    table = {"t": [1] * len(scores) + [0] * len(scores), "s": scores * 2}
    table["n"] = positives + negatives
    return charts_of(Wording(audit(table, positive_class=1, threshold=0.5, **keys)))


@pytest.mark.parametrize(
    ("found", "claim"), [(2000, "No clear gap"), (2300, "real but small"), (5000, "not true")]
)
def test_the_reliability_title_tells_a_small_gap_from_none(audit, found, claim):
    drawn = charts(audit, [found, 8000], [10_000 - found, 2000], [0.2, 0.8])
    assert claim in drawn["reliability"].title


def test_the_cost_title_names_no_threshold(audit):
    costs = {"fp": 1, "fn": 10, "currency": "USD"}
    drawn = charts(audit, [20, 80], [80, 20], [0.2, 0.8], costs=costs)
    assert drawn["cost"].title.endswith("from $100 to $220")


def test_only_crowded_charts_are_stretched(audit):
    rare = charts(audit, [2, 8, 30], [9000, 900, 60], [0.001, 0.02, 0.6])
    for name in ("roc", "gains", "histogram", "trade_off"):
        scale = rare[name].x_scale
        left, hundredth, right = map(scale.position, (0, 0.01, 1))
        assert (hundredth - left) / (right - left) > 0.2
    positives = rare["histogram"].series[0]
    assert [share for share in positives.y if share] == [2 / 40, 8 / 40, 30 / 40]
    even = charts(audit, [20, 80], [80, 20], [0.2, 0.8])
    assert not any(chart.x_scale for chart in even.values())
