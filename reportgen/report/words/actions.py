"""The conclusion's actions in words, each with the section that holds its evidence."""

from collections.abc import Mapping
from typing import Any

from reportgen.checks.check import Rank
from reportgen.checks.checklist import counted
from reportgen.checks.costlier_than_baseline import baseline_to_beat
from reportgen.checks.registry import CHECKS
from reportgen.checks.shared.targets import targets
from reportgen.decide.actions import MOST_ACTIONS
from reportgen.metrics.registry import METRICS
from reportgen.report.blocks import Step
from reportgen.report.words import labels, statements
from reportgen.report.words.advice import advice_sentences, capacity_in_the_way
from reportgen.report.words.fairness import GroupWords, caution
from reportgen.report.words.findings import worded_finding
from reportgen.report.words.group_slots import worst_group
from reportgen.report.words.hand_over import hand_over_sentences
from reportgen.report.words.money import batch_of
from reportgen.report.words.rounding import rough, supported
from reportgen.report.words.wording import Wording
from reportgen.result import CheckResult
from reportgen.result.judgements import Action


def _for_requirement(words: Wording, action: Action) -> Step:
    result, say = words.result, words.say
    if action.requirement is None:
        return Step(say("actions.requirement.set"))
    rule, detail = result.requirements[action.requirement], action.detail
    if detail == "capacity":
        text = say.sentences([say("actions.requirement.capacity"), capacity_in_the_way(words)])
        return Step(text, "threshold")
    if detail == "fairness":
        column = GroupWords.today(say, result, rule.each).title
        return Step(say("actions.requirement.fairness", column=column), "fairness")
    if f"actions.requirement.{detail}" not in say:
        return Step(say("later.cure"))
    part = worst_group(say, result, rule) if rule.each else {"name": statements.class_of(rule)}
    text = say(
        f"actions.requirement.{detail}",
        subject=words.subject(rule, plain=True),
        **part,
        reason=words.measured(rule)["reason"] or say("undefined.too_few_in_slices"),
    )
    why_none = result.thresholds.why_none if result.thresholds else None
    if (detail or "").startswith("improve") and why_none == "no_threshold_keeps_all":
        text = say.sentences([text, say("actions.requirement.no_threshold")])
    if METRICS[rule.metric].compares_groups:
        return Step(text, "fairness")
    return Step(text, "slices" if rule.each else "checklist")


def _for_challenger(words: Wording, name: str) -> Step:
    say, challenger = words.say, words.result.challengers[name]
    gap, weight = challenger.differences.get("cost_per_case"), words.result.overall.weight
    if gap is None or gap.value is None or gap.low is None or gap.high is None:
        subject = say.metric_words(challenger.judged_on, "phrase")
        return Step(say("actions.challenger", name=name, subject=subject), "comparisons")
    low, high = rough(-gap.high * weight, -gap.low * weight)
    saving = supported(-gap.value * weight, high - low)
    cases = words.result.overall.cases
    text = say("actions.challenger_saves", name=name, saving=saving, low=low, high=high, n=cases)
    if words.urges_threshold:
        text = say.sentences([text, say("actions.savings_overlap")])
    return Step(text, "comparisons")


def _for_no_model(words: Wording, action: Action) -> Step:
    baseline, batch = baseline_to_beat(words.result), batch_of(words)
    assert baseline is not None
    text = words.say(
        f"actions.costlier_than_baseline.{action.detail or 'found'}",
        baseline=baseline.name,
        saving=batch.rounded(baseline.saving),
        batch=batch.name,
    )
    return Step(text, "costs")


def _why(words: Wording, action: Action, values: Mapping[str, Any]) -> str | None:
    """The evidence, less what the first sentence of the page has said."""
    say, is_said = words.say, action.id == words.result.conclusion.because
    if action.detail == "in_slice" and "fall" in values:
        there = None if is_said else say("actions.regression.there", **values)
        return say.sentences([there, values["in_the_rest"]])
    own = f"actions.{action.id}.{action.detail}_why"
    key = own if own in say else f"actions.{action.id}.why"
    if is_said or action.detail == "differently" or not say.can_say(key, values):
        return None
    return say(key, **values)


def _is_partly_handed_over(words: Wording, action: Action, check: CheckResult) -> bool:
    """Whether the class is short of cases that the model decides, and not only of cases."""
    overall, name = words.result.overall, action.of_class
    if name is None:
        return check.finding == "handed_over"
    return overall.decided_cases(name) < overall.per_class[name].cases


def _is_thin_by_weight(words: Wording, action: Action, check: CheckResult) -> bool:
    if action.of_class is None:
        return check.finding == "weighted"
    needed = words.result.spec.checks.low_support.min_cases
    return words.result.overall.decided_cases(action.of_class) >= needed


def _for_check(words: Wording, action: Action) -> Step:
    say, check = words.say, words.result.checks[action.id]
    values = statements.slots_of(words, action.id)
    if action.of_class is not None:
        needed = words.result.spec.checks.low_support.min_cases
        values |= {"counted": words.of_class(needed, action.of_class)}
    key = f"actions.{action.id}.{action.detail or 'found'}"
    if action.id == "low_support" and _is_thin_by_weight(words, action, check):
        key = "actions.low_support.weighted"
    elif action.id == "low_support" and _is_partly_handed_over(words, action, check):
        key += "_handed_over"
    finding = worded_finding(words, action.id)
    if say.can_say(key, values):
        text = say(key, **values)
    elif action.id == words.result.conclusion.because:
        text = finding["cure"]
    else:
        text = say.sentences([finding["cure"], finding["evidence"]])
    if why := _why(words, action, values):
        text = say.sentences([text, why])
    if action.worth:
        text = say.sentences([text, say("actions.worth", worth=action.worth)])
    return Step(text, CHECKS[action.id].section if action.id in CHECKS else "checklist")


def _step(words: Wording, action: Action) -> Step:
    say = words.say
    match action.id:
        case "keep":
            return Step(say("actions.keep"))
        case "guessing":
            return Step(say(f"actions.guessing.{action.detail or 'found'}"), "matrix")
        case "threshold" if words.primary_advice:
            return Step(say.sentences(advice_sentences(words)), "threshold")
        case "threshold" if words.hand_over:
            return Step(say.sentences(hand_over_sentences(words)), "hand_over")
        case "challenger" if action.detail == "cheaper":
            return Step(say("actions.challenger_cheaper", name=action.challenger), "comparisons")
        case "threshold_suboptimal" if action.detail == "by_label":
            return Step(labels.advice_on_page_one(words), "threshold")
        case "requirement":
            return _for_requirement(words, action)
        case "challenger" if action.challenger is not None:
            step = _for_challenger(words, action.challenger)
            treatments = words.result.challengers[action.challenger].fairness
            warning = caution(say, words.result, treatments)
            return Step(say.sentences([step.text, warning]), step.section)
        case "costlier_than_baseline":
            return _for_no_model(words, action)
        case name if name in words.result.checks:
            return _for_check(words, action)
    return Step(say("later.cure"))


def actions(words: Wording) -> list[Step]:
    steps = [_step(words, action) for action in words.result.conclusion.actions]
    return list(dict.fromkeys(steps))


def has_more_to_do(words: Wording) -> bool:
    """Whether the steps are full, and a finding or a missed target has none among them."""
    result, chosen = words.result, words.result.conclusion.actions
    if len(chosen) < MOST_ACTIONS:
        return False
    named = {action.id for action in chosen}
    for name in counted(result.checks):
        check, outcome = CHECKS[name], result.checks[name]
        is_for_the_author = check.rank is Rank.REMARK and outcome.status != "fail"
        if name not in named and not is_for_the_author and check.action(result, outcome):
            return True
    answered = {action.requirement for action in chosen}
    advice = words.advice if words.urges_threshold else None
    cured = advice.meets_on_test if advice else []
    return any(
        rule.status in ("fail", "inconclusive") and rule.metric not in cured
        for index, rule in targets(result).items()
        if index not in answered
    )
