"""What the top of page one must tell, whatever the conclusion: refusals, and stark groups."""

from reportgen.checks import slice_gap, unknown_prediction, weak_group
from reportgen.report.words import statements
from reportgen.report.words.group_slots import group_failure
from reportgen.report.words.rounding import bounds_of, shown
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Result
from reportgen.result.discovery import DiscoveredGroup

_MOST_GROUPS = 2


def _refusals_lead(result: Result) -> bool:
    first = [(action.id, action.detail) for action in result.conclusion.actions[:1]]
    return first == [("unknown_prediction", unknown_prediction.EXPLAINS)]


def after_refusals(words: Wording, news: str) -> str:
    """The first sentence's clause, with its cause in front."""
    if not _refusals_lead(words.result):
        return news
    share = unknown_prediction.Evidence.of(words.result.checks["unknown_prediction"]).share
    return words.say("refusals.lead", share=share, news=news)


def among_answered(words: Wording) -> str | None:
    result, say = words.result, words.say
    index = result.conclusion.requirement
    if not _refusals_lead(result) or index not in result.facts.explained_by_refusals:
        return None
    rule, answered = result.requirements[index], result.facts.explained_by_refusals[index]
    if answered.value is None:
        return say("refusals.meets_there") if answered.meets else None
    value = shown(say, rule.metric, Estimate(value=answered.value), bounds_of(rule))["value"]
    clause = statements.statement(words, rule.metric, value, statements.class_of(rule))
    return say("refusals.answered", clause=clause)


def _is_told(result: Result, group: DiscoveredGroup) -> bool:
    """By the first sentence, or by an action."""
    told = {result.conclusion.because, *(action.id for action in result.conclusion.actions)}
    found = weak_group.Evidence.of(result.checks["weak_group"])
    is_same_way = (found.failing, found.of_class) == (group.failing, group.of_class)
    if "weak_group" in told and is_same_way and found.rule == group.rule:
        return True
    gap = slice_gap.Evidence.of(result.checks.get("slice_gap"))
    is_same_rate = gap.metric == {"fnr": "recall"}.get(group.failing, group.failing)
    is_same_rate &= group.of_class in (None, gap.of_class or result.positive_class)
    return "slice_gap" in told and is_same_rate and group.rule == {gap.column: gap.value}


def stark_groups(words: Wording) -> list[str]:
    """The starkest group of each kind of mistake, unless the page tells of it elsewhere."""
    result, say = words.result, words.say
    check = result.checks.get("weak_group")
    if check is None or not check.counts or words.doubts_the_data:
        return []
    starkest: dict[str, DiscoveredGroup] = {}
    for group in sorted(result.discovered, key=lambda one: -one.shortfall):
        if group.is_stark:
            starkest.setdefault(group.failing, group)
    untold = [group for group in starkest.values() if not _is_told(result, group)]
    return [
        say("discovery.stark", **group_failure(say, result, weak_group.evidence_of(group)))
        for group in untold[:_MOST_GROUPS]
    ]
