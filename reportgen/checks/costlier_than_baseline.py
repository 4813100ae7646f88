"""Flagging everything, or nothing, would cost less than the model."""

from typing import NamedTuple

from reportgen.checks.check import Check, Finding, fired, no_step, silent, skipped
from reportgen.checks.shared.targets import kept_metrics
from reportgen.result import Cost, Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    breaks: list[str] | None = None
    saving: float | None = None
    baseline: str | None = None
    cost: float | None = None
    baseline_cost: float | None = None
    in_production: bool | None = None


class Baseline(NamedTuple):
    """A way to decide without a model, against the model."""

    name: str
    total: float
    saving: float
    is_clear: bool
    # The metrics whose bound it would miss, though the model keeps it.
    breaks: list[str]


def judged_cost(audit: Measurements) -> Cost | None:
    """In real use, where that is given."""
    return (audit.production and audit.production.cost) or audit.overall.cost


def _baselines(audit: Measurements, cost: Cost) -> list[Baseline]:
    kept = kept_metrics(audit)
    baselines = [
        Baseline(
            name,
            total,
            saving=cost.total - total,
            is_clear=cost.low is not None and cost.low > total,
            breaks=[metric for metric in audit.baseline_breaks.get(name, ()) if metric in kept],
        )
        for name, total in cost.without_model().items()
    ]
    return sorted(baselines, key=lambda baseline: baseline.total)


def cheaper_baseline(audit: Measurements) -> Baseline | None:
    """The cheapest that beats the model and breaks nothing; else the cheapest that beats it."""
    if (cost := judged_cost(audit)) is None:
        return None
    cheaper = [way for way in _baselines(audit, cost) if way.saving > 1e-12 * abs(cost.total)]
    allowed = [way for way in cheaper if not way.breaks]
    return next(iter(allowed or cheaper), None)


def baseline_to_beat(audit: Measurements) -> Baseline | None:
    cost = judged_cost(audit)
    return None if cost is None else cheaper_baseline(audit) or _baselines(audit, cost)[0]


def is_clearly_dearer(audit: Measurements) -> bool:
    cheaper = cheaper_baseline(audit)
    return cheaper is not None and cheaper.is_clear and not cheaper.breaks


def is_no_cheaper_than_baseline(audit: Measurements, cost: float | None) -> bool:
    """Whether advice at that cost is matched without a model, and with no bound missed."""
    baseline = cheaper_baseline(audit)
    return baseline is not None and not baseline.breaks and (cost or 0.0) >= baseline.total


def measure(audit: Measurements) -> Finding:
    cost, baseline = judged_cost(audit), baseline_to_beat(audit)
    if cost is None or baseline is None:
        return skipped("no_costs")
    evidence = Evidence(
        baseline=baseline.name,
        cost=cost.total,
        baseline_cost=baseline.total,
        in_production=cost is not audit.overall.cost,
    )
    if cheaper_baseline(audit) is None:
        return silent("pass", evidence)
    if baseline.breaks:
        return fired("disagree", Evidence(breaks=baseline.breaks) | evidence)
    return fired("found", Evidence(saving=baseline.saving) | evidence)


# Its action is weighed against the threshold advice, in `decide/actions.py`.
CHECK = Check("costlier_than_baseline", measure, action=no_step, needs_all_outcomes=True)
