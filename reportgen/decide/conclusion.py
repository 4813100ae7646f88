"""What the evidence means. The first rule that applies wins; docs/conclusion.md has the table."""

from collections.abc import Iterator
from typing import Any

from reportgen.checks.check import Bearing, Rank
from reportgen.checks.checklist import Outcomes, counted, verdict_of
from reportgen.checks.costlier_than_baseline import is_clearly_dearer
from reportgen.checks.decay import fell_within
from reportgen.checks.low_support import thin_classes_that_matter
from reportgen.checks.miscalibration import misprices
from reportgen.checks.registry import CHECKS
from reportgen.checks.shared.leading import news_first
from reportgen.checks.shared.skill import skill_of
from reportgen.checks.shared.targets import (
    are_proven,
    is_clearly_met,
    is_clearly_missed,
    is_clearly_missed_in_real_use,
    least_proven,
    targets,
)
from reportgen.decide.actions import MOST_ACTIONS, actions_for, other_decisions
from reportgen.decide.options import SECOND_BEST, as_concluded, weighed
from reportgen.result import VERDICTS, Conclusion, Measurements, Option, Verdict
from reportgen.result.judgements import Action, Kind
from reportgen.result.options import ADJUSTMENTS

# The reason, and the action, of an audit that waits for its labels.
OUTCOMES = "outcomes"
# Under `judge_by: conclusion`, the verdict is at least this.
_LEAST_VERDICT: dict[Kind, Verdict] = {
    "do_not_rely": "fail",
    "falls_short": "fail",
    "cannot_tell": "inconclusive",
}


def _reason(kind: Kind, because: str, **subject: Any) -> Conclusion:
    return Conclusion(kind=kind, because=because, actions=[], **subject)


def _checks_with(audit: Measurements, checks: Outcomes, bearing: Bearing) -> list[str]:
    return [
        name for name in counted(checks) if CHECKS[name].bearing(audit, checks[name]) is bearing
    ]


def _leaves_a_class_to_people(audit: Measurements) -> bool:
    """A model that only ever clears cases shows its skill by which ones it hands over."""
    overall = audit.overall
    answers = {answer for row in overall.confusion.values() for answer in row}
    if overall.hand_over is None or len(answers) != 1 or not answers <= overall.per_class.keys():
        return False
    share_of_all = overall.per_class[answers.pop()].support / overall.weight
    return (overall.metrics["accuracy"].low or 0.0) > share_of_all


def _why_useless(audit: Measurements, checks: Outcomes) -> Iterator[Conclusion]:
    skill = skill_of(audit)
    if skill in ("guessing", "worse") and not _leaves_a_class_to_people(audit):
        yield _reason("do_not_rely", "guessing", detail="worse" if skill == "worse" else None)
    if "costlier_than_baseline" in counted(checks) and is_clearly_dearer(audit):
        yield _reason("do_not_rely", "costlier_than_baseline")


def _why_too_thin(audit: Measurements, checks: Outcomes) -> Iterator[Conclusion]:
    rules = targets(audit).values()
    if "low_support" not in counted(checks) or any(map(is_clearly_missed, rules)):
        return
    if any(is_clearly_missed_in_real_use(audit, rule) for rule in rules):
        return
    if rules and all(map(is_clearly_met, rules)):
        return
    for name in thin_classes_that_matter(audit, audit.spec.checks.low_support.min_cases):
        yield _reason("cannot_tell", "low_support", of_class=name)


def _why_short(audit: Measurements, checks: Outcomes) -> Iterator[Conclusion]:
    rules = news_first(audit, checks)
    failed = [index for index, rule in rules.items() if rule.status == "fail"]
    clear = [index for index in failed if is_clearly_missed(rules[index])]
    for index in clear:
        yield _reason("falls_short", "requirement", requirement=index)
    for name, check in checks.items():
        if check.status == "fail":
            yield _reason("falls_short", name)
    for index, rule in rules.items():
        if is_clearly_missed_in_real_use(audit, rule):
            yield _reason("falls_short", "requirement", requirement=index, detail="in_real_use")
    for index in failed:
        yield _reason("falls_short", "requirement", requirement=index)


def _why_inconclusive(audit: Measurements) -> Iterator[Conclusion]:
    for index, rule in targets(audit).items():
        if rule.status == "inconclusive":
            yield _reason("cannot_tell", "requirement", requirement=index)


def _why_unproven(audit: Measurements, checks: Outcomes) -> Iterator[Conclusion]:
    yield from _why_inconclusive(audit)
    skill = skill_of(audit)
    is_judged = not audit.knows_only_passed
    if skill in ("maybe", "unknown") and is_judged and not _leaves_a_class_to_people(audit):
        yield _reason("cannot_tell", "guessing", detail=skill)
    for name in _checks_with(audit, checks, Bearing.FLATTERS):
        yield _reason("cannot_tell", name)


def _is_reason_enough(audit: Measurements, way: Action) -> bool:
    """A better model or a saving needs attention. A cut that only betters a metric is advice."""
    if way.option is None:
        return way.worth is not None
    return way.challenger is not None or audit.options[way.option].clear_saving is not None


def _why_attention(audit: Measurements, checks: Outcomes) -> Iterator[Conclusion]:
    """What ails the model, then money, then the data. Of two with a price, the dearer first."""
    names = _checks_with(audit, checks, Bearing.ATTENTION)
    of_model = [name for name in names if CHECKS[name].rank is not Rank.DATA]
    # The totals dilute a target that is missed now, so that leads.
    if "decay" in of_model and audit.facts.late_misses:
        yield _reason("needs_attention", "decay")
    if misprices(audit, checks.get("miscalibration")):
        yield _reason("needs_attention", "miscalibration")
    priced: list[tuple[Conclusion, float | None]] = []
    for name in of_model:
        step = CHECKS[name].action(audit, checks[name])
        priced.append((_reason("needs_attention", name), step.worth if step else None))
    for way in other_decisions(audit, checks):
        if _is_reason_enough(audit, way):
            subject = {"option": way.option, "challenger": way.challenger}
            priced.append((_reason("needs_attention", way.id, **subject), way.worth))
    if priced and priced[0][1]:
        priced.sort(key=lambda entry: -(entry[1] or 0.0))
    yield from (reason for reason, _ in priced)
    yield from (_reason("needs_attention", name) for name in names if name not in of_model)


def _reasons(audit: Measurements, checks: Outcomes) -> Iterator[Conclusion]:
    doubts = _checks_with(audit, checks, Bearing.DOUBT)
    for name in doubts:
        if checks[name].finding != "passed_only":
            yield _reason("cannot_tell", name, detail="doubt")
    if audit.knows_only_passed and "selective_labels" in doubts:
        yield _reason("cannot_tell", "selective_labels", detail="passed_only")
    if audit.spec.is_pending:
        yield from _why_short(audit, checks)
        yield from _why_inconclusive(audit)
        yield from _why_attention(audit, checks)
        yield _reason("awaiting_outcomes", OUTCOMES)
    if audit.overall.decides_nothing:
        yield _reason("cannot_tell", "guessing", detail="all_handed_over")
    yield from _why_useless(audit, checks)
    yield from _why_too_thin(audit, checks)
    yield from _why_short(audit, checks)
    yield from _why_unproven(audit, checks)
    yield from _why_attention(audit, checks)
    if audit.requirements:
        yield _reason("keep", "keep", requirement=least_proven(audit))
    yield _reason("no_target", "requirement")


def _outdated(option: Option, why: str) -> Option:
    """The option, no longer urged, since it may be ahead only in periods that are over."""
    if option.why_not not in (None, SECOND_BEST):
        return option
    return option.model_copy(update={"urged": False, "why_not": why})


def conclude(audit: Measurements, checks: Outcomes) -> tuple[Conclusion, dict[str, Option]]:
    """With the options, of which those that an action asks for are urged."""
    audit = audit.model_copy(update={"options": weighed(audit, checks)})
    if fell_within(audit, checks.get("decay")):
        cuts = audit.options.keys() & ADJUSTMENTS
        audit.options |= {way: _outdated(audit.options[way], "fall") for way in cuts}
    reason = next(_reasons(audit, checks))
    if reason.kind == "falls_short" and audit.facts.lapses:
        audit.options = {way: _outdated(option, "lapse") for way, option in audit.options.items()}
    actions = actions_for(audit, checks, reason)
    if audit.spec.is_pending:
        others = [action for action in actions if action.id != OUTCOMES]
        actions = [*others[: MOST_ACTIONS - 1], Action(id=OUTCOMES)]
    conclusion = reason.model_copy(update={"actions": actions, "proven": are_proven(audit)})
    return conclusion, as_concluded(audit.options, conclusion)


def final_verdict(audit: Measurements, checks: Outcomes, conclusion: Conclusion) -> Verdict:
    by_rules = verdict_of(audit, checks)
    if audit.spec.judge_by == "rules":
        return by_rules
    return max(by_rules, least_verdict(conclusion), key=VERDICTS.index)


def least_verdict(conclusion: Conclusion) -> Verdict:
    return _LEAST_VERDICT.get(conclusion.kind, "pass")
