"""At most three things to do, which never work against the conclusion or each other."""

from collections.abc import Iterator

from reportgen.checks import regression, slice_gap, threshold_suboptimal, weak_class
from reportgen.checks.check import Bearing, Rank
from reportgen.checks.checklist import Outcomes, counted
from reportgen.checks.costlier_than_baseline import cheaper_baseline
from reportgen.checks.protected_threshold import protected_column_of
from reportgen.checks.registry import CHECKS
from reportgen.checks.shared.targets import (
    is_clearly_missed,
    is_clearly_missed_in_real_use,
    is_overall,
    targets,
)
from reportgen.checks.threshold_suboptimal import OVERLOADS, hand_over, leading_advice, objection
from reportgen.decide import model_choice
from reportgen.metrics.registry import METRICS
from reportgen.result import Advice, Conclusion, Measurements, RequirementResult
from reportgen.result.judgements import Action

MOST_ACTIONS = 3
# A few dropped or repeated rows are worth a look, but not ahead of the money.
_SLIGHT_SHARE = 0.05


def _urged_advice(audit: Measurements) -> Advice | None:
    """Of the threshold or the hand-over that is worth urging."""
    if advised := hand_over.advised_hand_over(audit):
        return None if hand_over.objection(audit, advised) else advised.advice
    primary_advice = leading_advice(audit)
    return (
        primary_advice.advice if primary_advice and not objection(audit, primary_advice) else None
    )


def _threshold(audit: Measurements, checks: Outcomes) -> Action | None:
    check = checks["threshold_suboptimal"]
    if not check.counts:
        return None
    if audit.task.has_label_sets:
        worth = threshold_suboptimal.Evidence.of(check).saving
        return Action(id="threshold_suboptimal", detail="by_label", worth=worth)
    if check.finding in OVERLOADS:
        return Action(id="threshold_suboptimal", detail=check.finding)
    if (advice := _urged_advice(audit)) is None:
        return None
    saving = advice.saving.value if advice.saving else None
    return Action(id="threshold", worth=saving if saving and saving > 0 else None)


def _cheaper_model(audit: Measurements) -> Action | None:
    choice = model_choice.cheapest(audit)
    if choice is None or choice.challenger is None or choice.could_lose is not None:
        return None
    return Action(id="challenger", detail="cheaper", challenger=choice.challenger)


def _challenger(audit: Measurements) -> Action | None:
    """The best one that is clearly better, and breaks no bound."""
    actions = []
    for name, challenger in audit.challengers.items():
        is_allowed = not challenger.newly_broken and not protected_column_of(audit.spec, name)
        if challenger.verdict == "better" and is_allowed:
            ours, theirs = audit.overall.cost, challenger.evaluation.cost
            saving = ours.total - theirs.total if ours and theirs else None
            actions.append(Action(id="challenger", challenger=name, worth=saving))
    order = model_choice.ranking(audit) if actions else []
    return min(actions, key=lambda action: order.index(action.challenger), default=None)


def _no_model(audit: Measurements, checks: Outcomes) -> Action | None:
    cheaper = cheaper_baseline(audit)
    if cheaper is None or "costlier_than_baseline" not in counted(checks):
        return None
    if cheaper.breaks:
        return Action(id="costlier_than_baseline", detail="disagree")
    detail = None if cheaper.is_clear else "unsure"
    return Action(id="costlier_than_baseline", detail=detail, worth=cheaper.saving)


def _other_decisions(audit: Measurements, checks: Outcomes) -> list[Action]:
    threshold = _threshold(audit, checks)
    # A threshold that is urged beats using no model, so it answers that finding too.
    no_model = None if threshold and threshold.moves_a_threshold else _no_model(audit, checks)
    return [action for action in (threshold, _challenger(audit), no_model) if action]


def cheaper_ways(audit: Measurements, checks: Outcomes) -> list[Action]:
    """Other ways to decide that would have cost less, the cheapest first."""
    priced = [action for action in _other_decisions(audit, checks) if action.worth]
    advice = _urged_advice(audit)
    if not (advice and advice.saving and (advice.saving.low or 0) > 0):
        priced = [action for action in priced if action.id != "threshold"]
    return sorted(priced, key=lambda action: -(action.worth or 0.0))


def _remedy(audit: Measurements, rule: RequirementResult) -> str:
    if METRICS[rule.metric].compares_groups and rule.estimate.value is not None:
        return "prove" if rule.status == "inconclusive" else "fairness"
    if rule.status == "inconclusive":
        can_be_measured = rule.estimate.value is not None and rule.each is None
        return "prove" if can_be_measured else "measure"
    if rule.each is not None:
        return "every_slice" if rule.together else "slice"
    if 2 * sum(part.status == "fail" for part in rule.parts) > len(rule.parts) > 2:
        # Most classes miss it, so none of them is the cause.
        return "improve_any"
    if not is_overall(audit, rule):
        return "class"
    if audit.thresholds and audit.thresholds.beyond_capacity and not audit.production:
        return "capacity"
    if not is_clearly_missed(rule):
        return "close"
    return f"improve_{METRICS[rule.metric].only_error or 'any'}"


def _for_requirements(audit: Measurements, urges_threshold: bool) -> Iterator[Action]:
    advice = _urged_advice(audit)
    if audit.task.has_label_sets and audit.thresholds:
        advice = audit.thresholds.advice
    cured = advice.meets_on_test if advice and urges_threshold else []
    for index, rule in targets(audit).items():
        if rule.status in ("fail", "inconclusive"):
            if rule.metric not in cured:
                yield Action(id="requirement", requirement=index, detail=_remedy(audit, rule))
        elif is_clearly_missed_in_real_use(audit, rule):
            yield Action(id="requirement", requirement=index, detail="in_real_use")


def _for_checks(audit: Measurements, checks: Outcomes) -> Iterator[Action]:
    for name in counted(checks):
        check, outcome = CHECKS[name], checks[name]
        if check.rank is Rank.REMARK and outcome.status != "fail":
            continue
        if step := check.action(audit, outcome):
            worth = step.worth if step.worth and step.worth > 0 else None
            yield Action(id=name, detail=step.detail, worth=worth)


def _slice_named(checks: Outcomes, name: str) -> tuple[str | None, str | None]:
    """The column and the value in the finding of `slice_gap` or `regression`."""
    evidence = (slice_gap.Evidence if name == "slice_gap" else regression.Evidence).of(checks[name])
    return evidence.column, evidence.value


def _repeats(audit: Measurements, checks: Outcomes, action: Action, earlier: Action) -> bool:
    """Whether it asks for what the earlier one does, or makes needless."""
    if action.requirement is None:
        return False
    rule = audit.requirements[action.requirement]
    if earlier.id in ("slice_gap", "regression") and action.detail == "slice":
        return (rule.each, rule.parts[0].name) == _slice_named(checks, earlier.id)
    if earlier.detail == "in_slice" and action.detail == "close":
        # Waiting for more cases would work against mending a slice that clearly fell.
        return True
    if earlier.id == "weak_class" and action.detail == "class":
        weak = weak_class.Evidence.of(checks["weak_class"]).of_class
        return weak == (rule.parts[0].name if rule.parts else rule.of_class)
    return earlier.requirement is not None and earlier.detail == action.detail


def _one_step_a_slice(checks: Outcomes, actions: list[Action]) -> list[Action]:
    """A slice that lags because it fell needs the search for what changed, at the earlier place."""
    by_id = {action.id: action for action in actions}
    if not {"regression", "slice_gap"} <= by_id.keys() or by_id["slice_gap"].detail:
        return actions
    if _slice_named(checks, "regression") != _slice_named(checks, "slice_gap"):
        return actions
    first, second = sorted(actions.index(by_id[name]) for name in ("regression", "slice_gap"))
    merged = list(actions)
    merged[first] = by_id["regression"]
    del merged[second]
    return merged


def _one_search_for_change(reason: Conclusion, actions: list[Action]) -> list[Action]:
    """`decay` and `regression` both ask what has changed, unless the latter names a slice."""
    if reason.because == "regression" or all(action.id != "decay" for action in actions):
        return actions
    return [one for one in actions if one.id != "regression" or one.detail == "in_slice"]


def _tier(checks: Outcomes, reason: Conclusion, action: Action) -> int:
    """The lower, the more urgent."""
    outcome = checks.get(action.id)
    if action.id == reason.because and action.requirement in (None, reason.requirement):
        return 0
    if outcome and CHECKS[action.id].rank is Rank.DATA:
        share = outcome.evidence.get("share")
        is_slight = isinstance(share, float) and share < _SLIGHT_SHARE
        if outcome.status == "fail" or not is_slight:
            return 1
    # Every section asks the actions whether a threshold is urged, so it must not be crowded out.
    if action.moves_a_threshold:
        return 0 if reason.because == "requirement" else 1
    if action.worth or action.id == "challenger":
        return 2
    return 3 if outcome is None or outcome.status == "fail" else 4


def _instead_of_it(audit: Measurements, checks: Outcomes, reason: Conclusion) -> list[Action]:
    """Polishing a model that is of no use would be beside the point."""
    ways = [a for a in _other_decisions(audit, checks) if a.id in ("threshold", "challenger")]
    if audit.task.has_label_sets and (by_label := _threshold(audit, checks)):
        return [by_label, *ways]
    if any(way.id == "threshold" for way in ways):
        return ways
    if reason.because == "guessing":
        return [Action(id="guessing", detail=reason.detail), *ways]
    return [*filter(None, [_no_model(audit, checks)]), *ways]


def _to_settle_it(audit: Measurements, checks: Outcomes, reason: Conclusion) -> Action | None:
    """Where the evidence is in doubt, the only thing to do is to settle that."""
    name = reason.because
    if reason.kind != "cannot_tell" or name == "requirement":
        return None
    if reason.detail == "all_handed_over" and (way_out := _threshold(audit, checks)):
        return way_out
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
    decisions = _other_decisions(audit, checks)
    urges_threshold = any(action.moves_a_threshold for action in decisions)
    actions = [*decisions, *_for_checks(audit, checks)]
    # To match a model that falls short is no reason to choose another.
    if reason.kind in ("keep", "no_target") and all(one.id != "challenger" for one in actions):
        actions += filter(None, [_cheaper_model(audit)])
    for action in _for_requirements(audit, urges_threshold):
        if not any(_repeats(audit, checks, action, earlier) for earlier in actions):
            actions.append(action)
    actions.sort(key=lambda action: (_tier(checks, reason, action), -(action.worth or 0.0)))
    actions = _one_step_a_slice(checks, actions)
    actions = _one_search_for_change(reason, actions)
    if reason.kind == "keep":
        return [Action(id="keep"), *actions][:MOST_ACTIONS]
    if not audit.requirements:
        return [*actions[: MOST_ACTIONS - 1], Action(id="requirement", detail="set")]
    return actions[:MOST_ACTIONS] or [Action(id=reason.because)]
