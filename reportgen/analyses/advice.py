"""What all advice has: how the advised decisions differ from today's, on the same rows."""

from collections.abc import Mapping

from reportgen.analyses import shortfalls
from reportgen.analyses.shortfalls import Shortfalls
from reportgen.result import Advice, Difference, Estimate, Evaluation
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts


def as_alternative_decides(pairs: Cells) -> Counts:
    return Counts(pairs.rekeyed(predicted=pairs.keys["alternative"]))


def more_alerts(pairs: Cells, positive: int | None) -> float:
    """How many more cases the alternative flags."""
    by_alternative = pairs.total("weight", pairs.keys["alternative"] == positive)
    return by_alternative - pairs.total("weight", pairs.predicted == positive)


def saving_of(
    today: Evaluation, advised: Evaluation, changes: Mapping[str, Difference]
) -> Estimate | None:
    if today.cost is None or advised.cost is None:
        return None
    total, per_case = today.cost.total - advised.cost.total, changes["cost_per_case"]
    assert per_case.low is not None and per_case.high is not None
    low, high = -per_case.high * today.weight, -per_case.low * today.weight
    return Estimate(value=total, low=min(low, total), high=max(high, total), method=per_case.method)


def advice_of(
    objective: str,
    changes: dict[str, Difference],
    saving: Estimate | None,
    alerts: float,
    missed_today: Shortfalls,
    missed_as_advised: Shortfalls,
) -> Advice:
    breaks = shortfalls.metrics_of(missed_as_advised)
    return Advice(
        objective=objective,
        differences=changes,
        saving=saving,
        more_alerts=alerts,
        cost_ratios=None,
        breaks_on_test=breaks,
        newly_broken=shortfalls.worsened(missed_today, missed_as_advised),
        meets_on_test=[name for name in shortfalls.metrics_of(missed_today) if name not in breaks],
    )
