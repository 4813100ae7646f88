"""The threshold advice in words, for page one and for its own section."""

from collections.abc import Iterable
from decimal import Decimal

from reportgen.checks.shared.targets import is_overall
from reportgen.i18n import Locale
from reportgen.report.words.credit import RATES, rates_against, speaks_of_approvals
from reportgen.report.words.fairness import caution
from reportgen.report.words.group_names import group_in_words, grouping_named
from reportgen.report.words.listing import first_few
from reportgen.report.words.money import batch_of, saving_sentence
from reportgen.report.words.wording import Wording
from reportgen.result import Result
from reportgen.result.judgements import ITSELF
from reportgen.result.options import CAPACITY, CORRECTED, Option, Target
from reportgen.result.recalibration import RECALIBRATION
from reportgen.spec.thresholds import ThresholdByRisk, ThresholdOnLoss

_MOST_TARGETS = 2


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


def _move(words: Wording, option: Option) -> str:
    (to,), say = option.cuts, words.say
    if words.way == "expected_loss" and to is not None:
        return say("advice.by_loss", to=exact_amount(words, to), column=column_at_risk(words))
    if to is not None and speaks_of_approvals(words.result):
        side = "above" if words.result.spec.score_direction == "lower" else "under"
        return say(f"advice.approve_{side}", to=to)
    today = todays_threshold(words.result)
    if isinstance(today, float) and to is not None:
        return say("advice.lower" if to < today else "advice.raise", today=today, to=to)
    return say("advice.set", to=to)


def counts_against_today(words: Wording, option: Option) -> str:
    """How the cases caught, and those wrongly flagged, would change; or a lender's two rates."""
    result, say, outcomes = words.result, words.say, option.in_use.outcomes
    today = (result.production or result.overall).metrics
    if rates := rates_against(words, option.in_use.metrics, today):
        changes = {
            f"{rate}_change": change_from_today(say, rates[f"{rate}_today"], rates[rate])
            for rate in RATES
        }
        return say("credit.advised", **rates, **changes)
    assert outcomes is not None
    recall_today = today["recall"].value or 0.0
    caught_today = recall_today * (outcomes.tp + outcomes.fn)
    flagged_today = outcomes.tp + outcomes.fp - option.more_alerts
    # Sums of small weights keep their fractions.
    digits, scale = 0 if result.production else 6, batch_of(words).scale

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


def _effect_on_cases(words: Wording, option: Option) -> str:
    """What it would catch and wrongly flag, with its cost or else its objective."""
    result, say, counts = words.result, words.say, counts_against_today(words, option)
    if saving := saving_sentence(words, option, "advice", counts=counts):
        return saving
    assert option.objective is not None
    metric, today = option.objective, result.production or result.overall
    now = words.shown(metric, today.metrics[metric])["value"]
    then = words.shown(metric, option.in_use.metrics[metric])["value"]
    subject, batch = say.metric_words(metric, "phrase"), batch_of(words).name
    return say("advice.moves", batch=batch, subject=subject, now=now, then=then, counts=counts)


def clearly_costs_more(option: Option) -> bool:
    saving = option.saving
    return saving is not None and saving.high is not None and saving.high < 0


def unless_against_itself(option: Option, targets: Iterable[Target]) -> list[Target]:
    """Without the targets that are `against` the very challenger that the option switches to."""
    own = [index for index, rule in enumerate(option.judged) if rule.estimate == ITSELF]
    return [one for one in targets if one not in own]


def _target_under(words: Wording, option: Option, target: Target) -> str:
    """With what the option would reach, where that is known."""
    if target == CAPACITY or not option.judged:
        return words.target_name(target)
    rule, today = option.judged[target], words.result.requirements[target]
    # A target that it meets is told by the class or slice that misses it today.
    named = [part for part in rule.parts if today.parts and part.name == today.parts[0].name]
    if target in option.meets and named:
        rule = rule.model_copy(update={"parts": named, "estimate": named[0].estimate})
    live = option.in_production.metrics.get(rule.metric) if option.in_production else None
    is_in_use = live and is_overall(words.result, rule)
    estimate = live if is_in_use and rule.status == "pass" else rule.together or rule.estimate
    subject = words.subject(rule, plain=True)
    if estimate is None or estimate.value is None:
        return subject
    value = words.measured(rule, estimate)["value"]
    # The figures join a gloss in its brackets.
    key = "advice.target_in_gloss" if subject.endswith((")", "）")) else "advice.target"
    return words.say(key, subject=subject.rstrip(")）"), value=value, bar=words.bound(rule))


def targets_under(words: Wording, option: Option, targets: Iterable[Target]) -> list[str]:
    """The targets in words, each once."""
    return list(dict.fromkeys(_target_under(words, option, one) for one in targets))


def what_it_gives_up(words: Wording, option: Option) -> list[str]:
    say, sentences = words.say, []
    if option.more_fees and option.net_saving:
        batch = batch_of(words)
        net = -batch.net_saving(option)
        slots = {"fees": abs(batch.rounded(option.more_fees)), "net": abs(net)}
        ways = ["more" if amount > 0 else "less" for amount in (option.more_fees, net)]
        sentences.append(say(f"advice.fees_{'_'.join(ways)}", **slots))
    for harm in option.harms[:1]:
        key = "advice.harms" if harm.of_class else "advice.harms_all"
        key = "advice.harms_by_adding" if harm.lack_it else key
        text = say(key, name=harm.of_class, then=harm.then, today=harm.today)
        if harm.column is not None and harm.value is not None:
            where = group_in_words(say, grouping_named(words.result.spec, harm.column), harm.value)
            text = say("advice.harms_where", where=where, clause=text)
        if harm.since is not None:
            text = say("advice.harms_since", since=say.edition(harm.since), clause=text)
        sentences.append(say("versus.plain", figures=text))
    return [*sentences, *filter(None, [caution(say, words.result, option.fairness)])]


def effects_on_targets(words: Wording, option: Option) -> list[str]:
    say, sentences, today = words.say, [], words.result.requirements
    # A group that falls under a bound by too little to fail it has not met that bound.
    borderline = [
        index
        for index, status in enumerate(option.requirements)
        if status == "warn" and today[index].status != "warn" and index not in option.misses
    ]
    # Another action may see to what this one leaves.
    seen_to = [one for other in words.result.options.values() if other.urged for one in other.meets]
    left = [
        one
        for one in option.misses
        if one not in (*option.worsens, *(seen_to if option.urged else ()))
    ]
    for key, targets in (
        ("advice.meets", [one for one in option.meets if one not in option.narrowly]),
        ("advice.about_at", option.narrowly),
        ("advice.worsens", option.worsens),
        ("advice.still_misses", left),
        ("advice.borderline", borderline),
    ):
        if subjects := targets_under(words, option, unless_against_itself(option, targets)):
            named = first_few(say, subjects, _MOST_TARGETS)
            sentences.append(say(key, subjects=named, n=len(subjects)))
    if set(option.meets) - {CAPACITY} and clearly_costs_more(option):
        sentences.append(say("advice.against_costs"))
    return [*sentences, *what_it_gives_up(words, option)]


def is_corrected(option: Option) -> bool:
    """Whether its saving allows for a cut that was picked on the same cases."""
    return option.saving is not None and (option.saving.method or "").endswith(CORRECTED)


def picked_on_test(words: Wording, option: Option, group: str = "advice") -> str:
    """That a cut picked on the test data looks too good, or that its saving allows for that."""
    return words.say(f"{group}.corrected" if is_corrected(option) else f"{group}.optimistic")


def advice_sentences(words: Wording) -> list[str]:
    """The move, what it saves, how many more alerts it takes, and what it does for the targets."""
    option = words.cut
    assert option and words.result.thresholds
    move, fit = _move(words, option), words.result.options.get(RECALIBRATION)
    if option.urged and fit and fit.urged:
        move = words.say("advice.before_recalibrating", move=move.rstrip(".。"))
    sentences = [move, _effect_on_cases(words, option)]
    sentences += effects_on_targets(words, option)
    if words.result.thresholds.chosen_on == "test":
        sentences.append(picked_on_test(words, option))
    return sentences


def capacity_in_the_way(words: Wording) -> str | None:
    """The threshold that would meet the requirements, if the team could review more."""
    result = words.result
    wider = result.thresholds and result.thresholds.beyond_capacity
    if not wider:
        return None
    rate = words.shown("flag_rate", wider.metrics["flag_rate"])["value"]
    if result.production:
        real = result.production.prevalence
        caught, wrong = (wider.metrics[name].value or 0.0 for name in ("recall", "fpr"))
        rate = words.say.percent(real * caught + (1 - real) * wrong)
    capacity = result.spec.max_flag_rate
    return words.say("advice.beyond_capacity", to=wider.shortest, rate=rate, capacity=capacity)


def no_advice_sentences(words: Wording) -> list[str]:
    if words.cut or not (thresholds := words.result.thresholds):
        return []
    if words.way != "by_cost" and (hold := words.why_not_urged()):
        return [words.say(hold)]
    why = thresholds.why_none or "no_threshold_keeps_all"
    sentences = [words.say(f"threshold.none.{why}")]
    if with_more_capacity := capacity_in_the_way(words):
        sentences.append(with_more_capacity)
    return sentences
