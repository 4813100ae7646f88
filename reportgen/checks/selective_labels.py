"""Whether a case gets a label depends on what the model said."""

from dataclasses import replace

from reportgen.checks.check import Bearing, Check, Finding, Rank, Step, fired, silent, skipped
from reportgen.checks.shared.targets import targets
from reportgen.result import CheckResult, Coverage, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.check_settings import SelectiveLabels
from reportgen.stats.significance import fisher_lower, is_significant

# With a smaller share of the flagged cases in the label file, flagging may prevent the outcome.
_FEW_LISTED = 0.2
# Samples whose scores are less likely than this were not drawn as `sampled_by` says.
_NOT_RANDOM = 0.001


class Evidence(CheckEvidence):
    share: float | None = None
    cases: int | None = None
    above: float | None = None
    below: float | None = None
    answer: str | None = None
    here: float | None = None
    elsewhere: float | None = None
    role: str | None = None


def _share(cases: Coverage) -> float:
    return cases.labelled / (cases.labelled + cases.unlabelled)


def _prevented_outcomes(listed: dict[str, Coverage], settings: SelectiveLabels) -> Finding | None:
    """A declined payment never charges back, so `labels.absent` would call it a false alarm."""
    if "flagged" in listed and _share(listed["flagged"]) < _FEW_LISTED:
        return fired("few_listed", Evidence(share=_share(listed["flagged"])))
    if "above_cut" not in listed:
        return None
    above, below = listed["above_cut"], listed["below_cut"]
    p_value = 2 * fisher_lower(above.labelled, above.unlabelled, below.labelled, below.unlabelled)
    is_material = _share(above) <= (1 - settings.max_gap) * _share(below)
    if is_material and is_significant(p_value, settings.alpha):
        return fired("drops_at_cut", Evidence(above=_share(above), below=_share(below)))
    return None


def measure(audit: Measurements) -> Finding:
    if audit.task.has_label_sets:
        return skipped("label_sets")
    settings = audit.spec.checks.selective_labels
    if audit.knows_only_passed:
        # The spec has said so, and what the rows can show is still worth a gate.
        return replace(fired("passed_only"), only_warns=True)
    for role, source in audit.data.items():
        if source.p_random is not None and source.p_random < _NOT_RANDOM:
            return fired("not_random", Evidence(role=role))
    if audit.sampling:
        return silent("sampled", Evidence(share=audit.sampling.labelled / audit.sampling.cases))
    outcomes = audit.overall.outcomes
    is_unsaid = audit.spec.data.test.outcomes is None
    if (
        audit.spec.scenario == "credit"
        and is_unsaid
        and outcomes
        and not outcomes.tp + outcomes.fp
        and not audit.overall.hand_over
    ):
        return fired("nothing_flagged", Evidence(cases=audit.overall.cases))
    if question := _prevented_outcomes(audit.data["test"].listed_by_decision, settings):
        return question
    coverage = audit.data["test"].label_coverage
    labelled = sum(answer.labelled for answer in coverage.values())
    unlabelled = sum(answer.unlabelled for answer in coverage.values())
    if not unlabelled:
        return silent("pass", Evidence(share=1.0))
    # Each answer is tested both ways against the rest. Of two answers, those are the same tests.
    tests = 2 if len(coverage) == 2 else 2 * len(coverage)
    gaps = []
    for name, answer in coverage.items():
        own = answer.labelled, answer.unlabelled
        rest = labelled - answer.labelled, unlabelled - answer.unlabelled
        if not sum(rest):
            continue
        here, elsewhere = own[0] / sum(own), rest[0] / sum(rest)
        p_value = tests * min(fisher_lower(*own, *rest), fisher_lower(*rest, *own))
        # Also as a ratio: labels for 9% of alerts and 1% of the rest bias recall as 90% and 10% do.
        material = abs(here - elsewhere) >= settings.max_gap * max(here, elsewhere)
        if material and is_significant(p_value, settings.alpha):
            gaps.append((here - elsewhere, name, here, elsewhere))
    if not gaps:
        return silent("pass", Evidence(share=labelled / (labelled + unlabelled)))
    _, name, here, elsewhere = min(gaps)
    return fired("found", Evidence(answer=name, here=here, elsewhere=elsewhere))


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """Targets that the passed cases can all settle are enough for a conclusion."""
    estimates = [audit.overall.metrics.get(rule.metric) for rule in targets(audit).values()]
    is_settled = estimates and all(one and one.undefined != "passed_only" for one in estimates)
    return Bearing.NONE if outcome.finding == "passed_only" and is_settled else Bearing.DOUBT


def _action(audit: Measurements, outcome: CheckResult) -> Step:
    return Step("passed_only" if outcome.finding == "passed_only" else None)


CHECK = Check("selective_labels", measure, Rank.DATA, _bearing, _action)
