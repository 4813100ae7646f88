"""At most three things to do, which never work against the conclusion or each other."""

from collections.abc import Iterator
from typing import NamedTuple

from reportgen.checks import target_above_people
from reportgen.checks.check import Bearing, Rank, Step
from reportgen.checks.checklist import Outcomes, counted
from reportgen.checks.registry import CHECKS
from reportgen.checks.shared.leading import news_first
from reportgen.checks.shared.targets import (
    cured_by,
    is_clearly_missed_in_real_use,
    is_open,
    is_overall,
    least_proven,
    targets,
)
from reportgen.checks.unknown_prediction import EXPLAINS, explained
from reportgen.decide import model_choice
from reportgen.result import Conclusion, Measurements, Option, RequirementResult
from reportgen.result.judgements import Action
from reportgen.result.options import CHALLENGER, challenger_of
from reportgen.result.recalibration import RECALIBRATION

MOST_ACTIONS = 3
# The `detail` of the action for a target that is against another model.
AGAINST = "against"
# A few dropped or repeated rows are worth a look, but not ahead of the money.
_SLIGHT_SHARE = 0.05


class _Proposal(NamedTuple):
    action: Action
    step: Step = Step()


def action_of(way: str, option: Option) -> Action:
    """The one that urges that option."""
    saving = (option.net_saving and option.net_saving.value) or 0.0
    worth = saving if saving > 0 and (option.is_cheaper or option.more_fees) else None
    if (name := challenger_of(way)) is not None:
        return Action(id="challenger", option=way, challenger=name, worth=worth)
    if way == RECALIBRATION:
        return Action(id="miscalibration", option=way)
    if way == "by_label":
        return Action(id="threshold_suboptimal", option=way, detail=way, worth=worth)
    action = "costlier_than_baseline" if way == "no_model" else "threshold"
    return Action(id=action, option=way, worth=worth)


def _urged(audit: Measurements) -> list[Action]:
    """The actions of the urged options, but for a recalibration, which only corrects the scores."""
    urged = {way: option for way, option in audit.options.items() if option.urged}
    return [action_of(way, option) for way, option in urged.items() if way != RECALIBRATION]


def _doubts_that_it_pays(audit: Measurements, checks: Outcomes) -> Action | None:
    """Where using no model costs less, and is not urged."""
    if "costlier_than_baseline" not in counted(checks) or _urged(audit):
        return None
    no_model = audit.options["no_model"]
    if no_model.worsens:
        return Action(id="costlier_than_baseline", detail="disagree")
    worth = no_model.saving.value if no_model.saving else None
    return Action(id="costlier_than_baseline", detail="unsure", worth=worth)


def other_decisions(audit: Measurements, checks: Outcomes) -> list[Action]:
    return [*_urged(audit), *filter(None, [_doubts_that_it_pays(audit, checks)])]


def _cheaper_model(audit: Measurements) -> Action | None:
    choice = model_choice.cheapest(audit)
    if choice is None or choice.challenger is None or choice.could_lose is not None:
        return None
    way = CHALLENGER + choice.challenger
    return Action(id="challenger", option=way, detail="cheaper", challenger=choice.challenger)


def _remedy(audit: Measurements, rule: RequirementResult) -> Step:
    if audit.registry[rule.metric].compares_groups and rule.estimate.value is not None:
        return Step("prove" if rule.status == "inconclusive" else "fairness")
    if rule.status == "inconclusive":
        can_be_measured = rule.estimate.value is not None and rule.each is None
        return Step("prove" if can_be_measured else "measure")
    if is_open(audit, rule):
        return Step("close", waits=True)
    if rule.against is not None:
        return Step(AGAINST, topic=(AGAINST, rule.against))
    if audit.spec.is_pending:
        return Step("find_cause")
    if rule.each is not None and not rule.together:
        return Step("slice", topic=("slice", rule.each, rule.parts[0].name))
    if rule.each is not None:
        return Step("every_slice")
    if 2 * sum(part.status == "fail" for part in rule.parts) > len(rule.parts) > 2:
        # Most classes miss it, so none of them is the cause.
        return Step("improve_any")
    if not is_overall(audit, rule):
        return Step("class", topic=("class", rule.parts[0].name if rule.parts else rule.of_class))
    if audit.thresholds and audit.thresholds.beyond_capacity:
        return Step("capacity")
    return Step(f"improve_{audit.registry[rule.metric].only_error or 'any'}")


def _for_requirements(
    audit: Measurements, checks: Outcomes, reason: Conclusion
) -> Iterator[_Proposal]:
    urged = [option for option in audit.options.values() if option.urged]
    cured = {target for option in urged for target in cured_by(audit, option)}
    cured.update(index for index, one in explained(audit, checks).items() if one.meets)
    if "target_above_people" in counted(checks):
        # No retraining is likely to meet it, and that check has the action.
        above = target_above_people.Evidence.of(checks["target_above_people"]).requirement
        cured.update(index for index in targets(audit) if index == above)
    unproven = least_proven(audit) if reason.kind in ("keep", "needs_attention") else None
    for index, rule in news_first(audit, checks).items():
        if index in cured:
            continue
        if index in audit.facts.lapses:
            step = Step("lapse")
        elif rule.status in ("fail", "inconclusive"):
            step = _remedy(audit, rule)
        elif is_clearly_missed_in_real_use(audit, rule):
            step = Step("in_real_use")
        elif index == unproven:
            step = Step(AGAINST if rule.status == "skipped" else "prove", waits=True)
        else:
            continue
        # Two targets with one remedy are one thing to do.
        step = step._replace(topic=step.topic or ("requirement", step.detail), depth=0)
        yield _Proposal(Action(id="requirement", requirement=index, detail=step.detail), step)


def _as_proposal(audit: Measurements, action: Action) -> _Proposal:
    """A new model that mends a slice leaves nothing to mend there in the old one."""
    met = audit.options[action.option].meets if action.challenger and action.option else []
    for rule in (audit.requirements[one] for one in met if isinstance(one, int)):
        if rule.each is not None:
            return _Proposal(action, Step(topic=("slice", rule.each, rule.parts[0].name)))
    return _Proposal(action)


def _for_checks(audit: Measurements, checks: Outcomes) -> Iterator[_Proposal]:
    for name in counted(checks):
        check, outcome = CHECKS[name], checks[name]
        if check.is_for_the_author(audit, outcome):
            continue
        if step := check.action(audit, outcome):
            worth = step.worth if step.worth and step.worth > 0 else None
            yield _Proposal(Action(id=name, detail=step.detail, worth=worth), step)


def _tier(audit: Measurements, checks: Outcomes, reason: Conclusion, action: Action) -> int:
    """The lower, the more urgent."""
    outcome = checks.get(action.id)
    if action.id == "unknown_prediction" and reason.requirement in explained(audit, checks):
        return -1
    if action.requirement is None and action.id == reason.because:
        return 0
    if action.requirement is not None and action.requirement == reason.requirement:
        return 0
    if outcome and CHECKS[action.id].rank is Rank.DATA:
        share = outcome.evidence.get("share")
        is_slight = isinstance(share, float) and share < _SLIGHT_SHARE
        if outcome.status == "fail" or not is_slight:
            return 1
    if action.option and (option := audit.options[action.option]).urged:
        return 0 if reason.requirement in cured_by(audit, option) else 1
    if action.worth or action.option:
        return 2
    if action.detail == "prove" and reason.kind == "needs_attention":
        return 5
    return 3 if outcome is None or outcome.status == "fail" else 4


def _agreeing(proposals: list[_Proposal]) -> list[Action]:
    """One action on each topic: the nearest to its cause, in the place of the most urgent."""
    by_topic: dict[object, list[_Proposal]] = {}
    for index, proposal in enumerate(proposals):
        by_topic.setdefault(proposal.step.topic or index, []).append(proposal)
    deepest = [max(same, key=lambda one: one.step.depth) for same in by_topic.values()]
    # An option that is urged has no stand-in, so a deeper cause follows it.
    kept = [
        one
        for same, best in zip(by_topic.values(), deepest, strict=True)
        for one in (*(other for other in same if other.action.option and other is not best), best)
    ]
    # To wait for more cases would work against mending what has clearly gone wrong.
    has_fallen = any(one.step.depth > Step().depth for one in kept)
    return [one.action for one in kept if not (one.step.waits and has_fallen)]


def _instead_of_it(audit: Measurements, checks: Outcomes, reason: Conclusion) -> list[Action]:
    """The actions under `do_not_rely`. Polishing a model of no use would be beside the point."""
    ways = _urged(audit)
    if reason.because != "guessing" or any(way.id.startswith("threshold") for way in ways):
        return ways or other_decisions(audit, checks)
    challengers = [way for way in ways if way.challenger is not None]
    if any(one.meets for one in explained(audit, checks).values()):
        return [Action(id="unknown_prediction", detail=EXPLAINS), *challengers]
    return [Action(id="guessing", detail=reason.detail), *challengers]


def _to_settle_it(audit: Measurements, checks: Outcomes, reason: Conclusion) -> Action | None:
    """Where the evidence is in doubt, the only thing to do is to settle that."""
    name = reason.because
    if reason.kind != "cannot_tell" or name == "requirement":
        return None
    if reason.detail == "all_handed_over":
        overloads = [one.action for one in _for_checks(audit, checks)]
        ways_out = [*_urged(audit), *(one for one in overloads if one.id == "threshold_suboptimal")]
        if ways_out:
            return ways_out[0]
    if name == "guessing":
        return Action(id=name, detail=reason.detail)
    if CHECKS[name].bearing(audit, checks[name]) in (Bearing.DOUBT, Bearing.FLATTERS):
        return Action(id=name, detail="passed_only" if reason.detail == "passed_only" else None)
    return Action(id=name, detail="to_decide", of_class=reason.of_class)


def actions_for(audit: Measurements, checks: Outcomes, reason: Conclusion) -> list[Action]:
    if settling := _to_settle_it(audit, checks, reason):
        return [settling]
    if reason.kind == "do_not_rely":
        return _instead_of_it(audit, checks, reason)
    if reason.kind == "falls_short" and reason.requirement in audit.facts.lapses:
        # The other findings rest on figures that the lapse is part of.
        remedies = [one.action for one in _for_requirements(audit, checks, reason)]
        return sorted(remedies, key=lambda one: one.detail != "lapse")[:MOST_ACTIONS]
    decisions = other_decisions(audit, checks)
    # To match a model that falls short is no reason to choose another.
    if reason.kind in ("keep", "no_target") and not any(one.option for one in decisions):
        decisions += filter(None, [_cheaper_model(audit)])
    if (recalibration := audit.options.get(RECALIBRATION)) and recalibration.urged:
        decisions.append(action_of(RECALIBRATION, recalibration))
    proposals = [*(_as_proposal(audit, one) for one in decisions), *_for_checks(audit, checks)]
    proposals += _for_requirements(audit, checks, reason)
    proposals.sort(
        key=lambda one: (_tier(audit, checks, reason, one.action), -(one.action.worth or 0.0))
    )
    actions = _agreeing(proposals)
    if reason.kind == "keep":
        # Only the cases that would prove it come first.
        actions.insert(sum(one.requirement is not None for one in actions), Action(id="keep"))
        return actions[:MOST_ACTIONS]
    if not audit.requirements:
        return [*actions[: MOST_ACTIONS - 1], Action(id="requirement", detail="set")]
    return actions[:MOST_ACTIONS] or [Action(id=reason.because)]
