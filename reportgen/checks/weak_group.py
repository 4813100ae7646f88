"""The search of `discover` found a group in which the model does clearly worse."""

from reportgen.checks import slice_gap
from reportgen.checks.check import Bearing, Check, Finding, Step, fired, silent, skipped
from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    columns: int | None = None
    groups: int | None = None
    rule: dict[str, str] | None = None
    banded: list[str] | None = None
    cases: float | None = None
    failing: str | None = None
    rate: float | None = None
    rest: float | None = None
    excess_mistakes: float | None = None
    excess_cost: float | None = None


def measure(audit: Measurements) -> Finding:
    search = audit.facts.search
    if search is None:
        return skipped("no_discover")
    if not search.columns:
        return skipped("nothing_to_search")
    if audit.overall.cases < 2 * search.min_cases:
        return skipped("too_few_cases")
    if not audit.discovered:
        return silent("pass", Evidence(columns=len(search.columns)))
    worst = audit.discovered[0]
    evidence = Evidence(
        groups=len(audit.discovered),
        rule=worst.rule,
        banded=worst.banded,
        cases=worst.cases,
        failing=worst.failing,
        rate=worst.rate.value,
        rest=worst.rest.value,
        excess_mistakes=worst.excess_mistakes.value,
        excess_cost=worst.excess_cost.value if worst.excess_cost else None,
    )
    return fired("found", evidence)


def _repeats_slice_gap(audit: Measurements, outcome: CheckResult) -> bool:
    """Page one names a group once."""
    settings = audit.spec.checks.slice_gap
    gaps = slice_gap.material_gaps(audit) if settings.enabled and not settings.waive else []
    return bool(gaps) and Evidence.of(outcome).rule == {gaps[0].column: gaps[0].value}


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    return Bearing.NONE if _repeats_slice_gap(audit, outcome) else Bearing.ATTENTION


def _action(audit: Measurements, outcome: CheckResult) -> Step | None:
    if _repeats_slice_gap(audit, outcome) and outcome.status != "fail":
        return None
    return Step(worth=Evidence.of(outcome).excess_cost)


CHECK = Check("weak_group", measure, bearing=_bearing, action=_action, section="discovery")
