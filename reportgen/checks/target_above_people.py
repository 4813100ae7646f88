"""A target asks more of the model than an annotator reaches against the others."""

from reportgen.checks.check import Check, Finding, Step, fired, silent, skipped
from reportgen.checks.shared.targets import is_overall, targets
from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence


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
        if people is None or people.high is None or rule.min is None or not is_overall(audit, rule):
            continue
        compared = True
        if rule.min > people.high:
            found = Evidence(
                requirement=index, metric=rule.metric, target=rule.min, people=people.value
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
