"""Probabilities that are off, and their recalibration, in words."""

from collections.abc import Mapping

from pydantic import JsonValue

from reportgen.checks.miscalibration import misprices
from reportgen.i18n import Locale
from reportgen.report.words.advice import counts_against_today, effects_on_targets, loss_rule
from reportgen.report.words.statements import slots_of
from reportgen.report.words.wording import Wording
from reportgen.result import Option, Result
from reportgen.result.options import ADJUSTMENTS, Target
from reportgen.result.recalibration import RECALIBRATION

# A target on one of these is missed because the level of the risks is off.
_OF_LEVEL = ("observed_expected", "calibration_intercept", "ece")


def formula(say: Locale, result: Result, slope: float, intercept: float) -> str:
    """With every digit, since it is to be applied."""
    times = "" if slope == 1 else f"{slope:.15g} × "
    plus = f" {'+' if intercept > 0 else '−'} {abs(intercept):.15g}" if intercept else ""
    line = f"logit(q) = {times}logit(p){plus}"
    return say("recalibration.formula", line=line, name=result.positive_class)


def urged_beside(result: Result) -> str | None:
    """The other cut of today's scores, where it is urged together with the recalibration."""
    urged = [way for way, option in result.options.items() if option.urged]
    return next((way for way in urged if way in ADJUSTMENTS and RECALIBRATION in urged), None)


def _one_threshold(change: Mapping[str, JsonValue] | None) -> float | None:
    threshold = (change or {}).get("threshold")
    return threshold if isinstance(threshold, float) else None


def _effect_on_decisions(words: Wording, option: Option) -> str:
    say, fit, change = words.say, option.recalibration, option.change or {}
    assert fit is not None
    if way := urged_beside(words.result):
        if way not in fit.joint_changes:
            return say("recalibration.apart", way=say(f"options.ways.{way}"))
        changes = words.result.options[way].change, fit.joint_changes[way]
        old, to = map(_one_threshold, changes)
        if to is None:
            return say("recalibration.joint")
        return say("recalibration.joint_threshold", old=old, to=to)
    rule = change.get("threshold")
    if isinstance(rule, dict) and isinstance(at_least := rule.get("at_least"), float):
        written = loss_rule(words, at_least, str(rule["times"]))
        counts = counts_against_today(words, option)
        return say("recalibration.by_loss", rule=written, counts=counts)
    if not fit.keeps_decisions:
        return say("recalibration.other_decisions")
    if (to := _one_threshold(change)) is not None:
        return say("recalibration.same_at", to=to)
    has_cuts = change.keys() & {"threshold", "hand_over"}
    return say("recalibration.same_if_moved" if has_cuts else "recalibration.same")


def _on_scores(result: Result, targets: list[Target]) -> list[Target]:
    rules = [one for one in targets if isinstance(one, int)]
    return [one for one in rules if result.registry[result.requirements[one].metric].judges_scores]


def mispricing_lead(words: Wording) -> str | None:
    """Page one's first sentence, where a lender's conclusion rests on the level of the risks."""
    result, conclusion = words.result, words.result.conclusion
    rests_on_it = conclusion.because == "miscalibration"
    if conclusion.kind == "falls_short" and conclusion.requirement is not None:
        rule = result.requirements[conclusion.requirement]
        rests_on_it = rule.metric in _OF_LEVEL and rule.each is None and rule.against is None
    if not (rests_on_it and misprices(result, result.checks.get("miscalibration"))):
        return None
    return words.say("credit.mispriced", level=slots_of(words, "miscalibration")["level"])


def recalibration_sentences(words: Wording, option: Option) -> list[str]:
    say, fit = words.say, option.recalibration
    assert fit is not None
    line = formula(say, words.result, fit.slope, fit.intercept)
    level = slots_of(words, "miscalibration").get("level")
    leads = mispricing_lead(words)
    is_said = leads or words.result.conclusion.because == "miscalibration"
    sentences = [say("actions.miscalibration.why", level=level)] if level and not is_said else []
    do = say("credit.recalibrate" if leads else "recalibration.do", formula=line)
    sentences += [do, _effect_on_decisions(words, option)]
    if fit.keeps_decisions or urged_beside(words.result):
        # What the decisions meet or miss is the matter of another action.
        meets, narrowly = (_on_scores(words.result, one) for one in (option.meets, option.narrowly))
        said = {"meets": meets, "narrowly": narrowly, "misses": [], "fairness": {}}
        option = option.model_copy(update=said)
    return [*sentences, *effects_on_targets(words, option)]
