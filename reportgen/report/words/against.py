"""A requirement that is `against` another model: "it catches 3 points less fraud than ..."."""

from reportgen.report.words.rounding import bounds_of, decimals_of, other_model, shown_gap
from reportgen.report.words.wording import Wording
from reportgen.result import RequirementResult
from reportgen.spec.requirements import PREVIOUS


def _gap(words: Wording, rule: RequirementResult, value: float) -> str:
    say, result = words.say, words.result
    way = "same" if abs(value) < 1e-12 else "higher" if value > 0 else "lower"
    decimals = decimals_of(say, rule.metric, rule.estimate, bounds_of(rule))
    key, other = f"against.{rule.metric}.{way}", other_model(say, rule)
    # Among the cases that each decides, the two do not count the same ones.
    if key not in say or result.overall.hand_over or result.task.has_label_sets:
        key, other = f"against.{way}", say("against.with_model", name=rule.against)
    clause = say(
        key,
        subject=say.metric_words(rule.metric, "phrase"),
        gap=shown_gap(say, rule.metric, value, decimals),
        other=say("against.in_previous") if rule.against == PREVIOUS else other,
    )
    return say("against.in_real_use", clause=clause) if words.shows_real_use else clause


def clause(words: Wording, rule: RequirementResult) -> str:
    """The difference, with what is allowed, and whether chance could turn it."""
    say, value = words.say, rule.estimate.value
    if rule.status == "skipped":
        return say("against.first_edition", subject=say.metric_words(rule.metric, "phrase"))
    if value is None:
        subject = words.subject(rule, plain=True)
        return say("because.unmeasured", subject=subject, bar=words.bound(rule))
    gap, bound = _gap(words, rule, value), rule.min if value < 0 else rule.max
    if bound is not None and bound * value > 0:
        allowed = shown_gap(say, rule.metric, bound)
        key = "against.allowed" if rule.holds(value) else "against.only_allowed"
        text = say(key, clause=gap, allowed=allowed)
    else:
        has_leeway = rule.holds(0.0) and all(bounds_of(rule))
        text = say(
            "against.leeway" if has_leeway else "against.target", clause=gap, bar=words.bound(rule)
        )
    if rule.bar_inside_interval:
        return say(f"against.{'may_miss' if rule.holds(value) else 'may_meet'}", clause=text)
    return say("against.no_range", clause=text) if rule.status == "inconclusive" else text


def remedy(words: Wording, rule: RequirementResult) -> str:
    say = words.say
    if rule.status == "skipped":
        return say("against.actions.first_edition")
    key = "previous" if rule.against == PREVIOUS else "challenger"
    subject = say.metric_words(rule.metric, "phrase")
    return say(f"against.actions.{key}", subject=subject, other=other_model(say, rule))
