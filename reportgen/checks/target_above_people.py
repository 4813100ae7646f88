"""A target asks more of the model than an annotator reaches against the others."""

from reportgen.checks.check import Check, Finding, Step, fired, silent, skipped
from reportgen.checks.shared.targets import is_overall, targets
from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence

_ERROR_RATES = ("fnr", "fpr")


class Evidence(CheckEvidence):
    requirement: int | None = None
    metric: str | None = None
    target: float | None = None
    people: float | None = None


def measure(audit: Measurements) -> Finding:
    if audit.annotators is None:
        return skipped("no_annotators")
    # Targets are judged by a majority, with which a person agrees more often than with one other.
    reached, compared, above = audit.annotators.person_with_majority, False, []
    for index, rule in targets(audit).items():
        people = reached.get(rule.metric)
        target = rule.max if rule.metric in _ERROR_RATES else rule.min
        if people is None or target is None or not is_overall(audit, rule):
            continue
        compared = True
        assert people.low is not None and people.high is not None
        if target < people.low if rule.metric in _ERROR_RATES else target > people.high:
            found = Evidence(
                requirement=index, metric=rule.metric, target=target, people=people.value
            )
            above.append((rule.status == "pass", index, found))
    if above:
        return fired("found", min(above)[-1])
    if compared:
        return silent("pass")
    return skipped("no_target_for_people" if reached else "too_few_votes")


def _step(audit: Measurements, outcome: CheckResult) -> Step | None:
    """A target that the model meets needs no second thought."""
    index = Evidence.of(outcome).requirement
    return None if index is None or audit.requirements[index].status == "pass" else Step()


CHECK = Check("target_above_people", measure, action=_step, section="annotators")
