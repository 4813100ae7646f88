"""The search of `discover` found a group in which the model does clearly worse."""

from reportgen.checks import slice_gap
from reportgen.checks.check import Bearing, Check, Finding, Step, fired, silent, skipped
from reportgen.result import CheckResult, Measurements
from reportgen.result.discovery import DiscoveredGroup
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    columns: int | None = None
    groups: int | None = None
    rule: dict[str, str] | None = None
    banded: list[str] | None = None
    cases: float | None = None
    failing: str | None = None
    of_class: str | None = None
    rate: float | None = None
    rest: float | None = None
    plain_rest: float | None = None
    excess_mistakes: float | None = None
    excess_cost: float | None = None


def evidence_of(group: DiscoveredGroup) -> Evidence:
    evidence = Evidence(
        rule=group.rule,
        banded=group.banded,
        cases=group.cases,
        failing=group.failing,
        rate=group.rate.value,
        rest=group.rest.value,
        excess_mistakes=group.excess_mistakes.value,
        excess_cost=group.excess_cost.value if group.excess_cost else None,
    )
    if group.of_class is not None:
        return evidence | Evidence(of_class=group.of_class)
    # The rate of one kind of mistake is the same at any class mix.
    if group.plain and group.failing == "error_rate":
        return evidence | Evidence(plain_rest=group.plain.rest)
    return evidence


def _repeats_slice_gap(audit: Measurements, rule: dict[str, str] | None) -> bool:
    """Page one names a group once."""
    is_said = audit.spec.checks.slice_gap.applies_on(audit.as_of)
    gaps = slice_gap.material_gaps(audit) if is_said else []
    return bool(gaps) and rule == {gaps[0].column: gaps[0].value}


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
    leading = min(audit.discovered, key=lambda group: _repeats_slice_gap(audit, group.rule))
    return fired("found", Evidence(groups=len(audit.discovered)) | evidence_of(leading))


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    is_said = _repeats_slice_gap(audit, Evidence.of(outcome).rule)
    return Bearing.NONE if is_said else Bearing.ATTENTION


def _action(audit: Measurements, outcome: CheckResult) -> Step | None:
    if _repeats_slice_gap(audit, Evidence.of(outcome).rule) and outcome.status != "fail":
        return None
    excess = Evidence.of(outcome).excess_cost
    return Step(worth=excess if excess and excess > 0 else None)


CHECK = Check("weak_group", measure, bearing=_bearing, action=_action, section="discovery")
