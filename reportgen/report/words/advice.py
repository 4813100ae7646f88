"""The threshold advice in words, for page one and for its own section."""

from decimal import Decimal

from reportgen.checks.threshold_suboptimal import PrimaryAdvice
from reportgen.i18n import Locale
from reportgen.report.words.fairness import caution
from reportgen.report.words.money import batch_of, saving_sentence
from reportgen.report.words.statements import approvals
from reportgen.report.words.wording import Wording
from reportgen.result import Advice, Result
from reportgen.spec.thresholds import ThresholdByRisk, ThresholdOnLoss


def change_from_today(say: Locale, before: str, after: str) -> str:
    """As in "instead of 12", or "as today"."""
    key = "terms.as_today" if before == after else "terms.instead_of"
    return say(key, before=before, after=after)


def exact_amount(words: Wording, amount: float) -> str:
    """With every digit, since it is a rule to apply."""
    exponent = Decimal(repr(amount)).normalize().as_tuple().exponent
    decimals = max(2, -int(exponent)) if int(exponent) < 0 else 0
    return words.say.amount(amount, decimals)


def column_at_risk(words: Wording) -> str:
    assert words.result.spec.costs is not None
    return words.result.spec.costs.from_columns["fn"]


def loss_rule(words: Wording, at_least: float | None, column: str | None = None) -> str:
    to = exact_amount(words, at_least or 0.0)
    return words.say("threshold.by_loss.rule", column=column or column_at_risk(words), to=to)


def todays_threshold(result: Result) -> float | str | None:
    """None unless one threshold accounts for all of today's decisions."""
    threshold = result.spec.threshold
    if result.facts.mismatched_decisions or not isinstance(threshold, float | str):
        return None
    return threshold


def todays_rule(words: Wording) -> str:
    say, rule = words.say, words.result.spec.threshold
    if rule is None or words.result.facts.mismatched_decisions:
        return say("threshold.logged")
    if isinstance(rule, ThresholdByRisk):
        return say("threshold.by", column=rule.by)
    if isinstance(rule, ThresholdOnLoss):
        return loss_rule(words, rule.at_least, rule.times)
    return say.formats["cut"](rule)


def _move(words: Wording, to: float | None) -> str:
    if words.by_loss and to is not None:
        return words.say("advice.by_loss", to=exact_amount(words, to), column=column_at_risk(words))
    if (
        words.primary_advice
        and to is not None
        and (rates := approvals(words, words.primary_advice.advised.metrics))
    ):
        side = "above" if words.result.spec.score_direction == "lower" else "under"
        return words.say(f"advice.approve_{side}", to=to, **rates)
    today = todays_threshold(words.result)
    if isinstance(today, float) and to is not None:
        return words.say("advice.lower" if to < today else "advice.raise", today=today, to=to)
    return words.say("advice.set", to=to)


def _counts(words: Wording, primary_advice: PrimaryAdvice, scale: float) -> str:
    """How the cases caught, and those wrongly flagged, would change."""
    result, say, outcomes = words.result, words.say, primary_advice.advised.outcomes
    recall_today = (result.production or result.overall).metrics["recall"].value or 0.0
    caught_today = recall_today * (outcomes.tp + outcomes.fn)
    flagged_today = outcomes.tp + outcomes.fp - primary_advice.advice.more_alerts
    # Sums of small weights keep their fractions.
    digits = 0 if result.production else 6

    def written(count: float) -> str:
        return say.count(abs(round(count * scale, digits)))

    caught, wrong = written(outcomes.tp), written(outcomes.fp)
    return say(
        "advice.counts",
        caught=caught,
        caught_change=change_from_today(say, written(caught_today), caught),
        wrong=wrong,
        wrong_change=change_from_today(say, written(flagged_today - caught_today), wrong),
    )


def _effect(words: Wording, primary_advice: PrimaryAdvice) -> str:
    result, say, batch = words.result, words.say, batch_of(words)
    counts = _counts(words, primary_advice, batch.scale)
    if saving := saving_sentence(words, primary_advice.advice.saving, "advice", counts=counts):
        return saving
    metric = primary_advice.advice.objective
    today = result.production or result.overall
    now = words.shown(metric, today.metrics[metric])["value"]
    then = words.shown(metric, primary_advice.advised.metrics[metric])["value"]
    subject = say.metric_words(metric, "phrase")
    return say("advice.moves", batch=batch.name, subject=subject, now=now, then=then, counts=counts)


def clear_extra_cost(advice: Advice) -> float | None:
    """What advice that is given for a target's sake clearly adds to the cost."""
    saving = advice.saving
    if saving is None or saving.value is None or saving.high is None or saving.high >= 0:
        return None
    return -saving.value


def effects_on_bounds(words: Wording, advice: Advice) -> list[str]:
    say, sentences = words.say, []
    still_missed = [name for name in advice.breaks_on_test if name not in advice.newly_broken]
    for key, metrics in (
        ("advice.meets", advice.meets_on_test),
        ("advice.worsens", advice.newly_broken),
        ("advice.still_misses", still_missed),
    ):
        if metrics:
            subjects = map(words.bound_subject, metrics)
            sentences.append(say(key, subjects=subjects, n=len(metrics)))
    if advice.meets_on_test and clear_extra_cost(advice):
        sentences.append(say("advice.against_costs"))
    if warning := caution(say, words.result, advice.fairness):
        sentences.append(warning)
    return sentences


def advice_sentences(words: Wording) -> list[str]:
    """The move, what it saves, how many more alerts it takes, and what it does for the bounds."""
    assert words.primary_advice and words.result.thresholds
    sentences = [
        _move(words, words.primary_advice.advised.shortest),
        _effect(words, words.primary_advice),
    ]
    sentences += effects_on_bounds(words, words.primary_advice.advice)
    if words.result.thresholds.chosen_on == "test":
        sentences.append(words.say("advice.optimistic"))
    return sentences


def capacity_in_the_way(words: Wording) -> str | None:
    """The threshold that would meet the requirements, if the team could review more."""
    result = words.result
    wider = result.thresholds and result.thresholds.beyond_capacity
    if not wider or result.production:
        return None
    return words.say(
        "advice.beyond_capacity",
        to=wider.shortest,
        rate=words.shown("flag_rate", wider.metrics["flag_rate"])["value"],
        capacity=result.spec.max_flag_rate,
    )


def no_advice_sentences(words: Wording) -> list[str]:
    if words.primary_advice or not (thresholds := words.result.thresholds):
        return []
    if hold := words.why_not_urged():
        return [words.say(hold)]
    why = thresholds.why_none or "no_threshold_keeps_all"
    sentences = [words.say(f"threshold.none.{why}")]
    if with_more_capacity := capacity_in_the_way(words):
        sentences.append(with_more_capacity)
    return sentences
