"""One challenger against today's model in plain figures, for page one and its own section."""

from reportgen.checks.fairness_gap import clear_disparities
from reportgen.decide import model_choice
from reportgen.report.words.advice import targets_under, unless_against_itself, what_it_gives_up
from reportgen.report.words.credit import rates_against
from reportgen.report.words.hand_over import rule_text
from reportgen.report.words.money import batch_of
from reportgen.report.words.rounding import decimals_of
from reportgen.report.words.wording import Wording
from reportgen.result import Comparison, Estimate
from reportgen.result.options import CHALLENGER, Option, Target

_BOTH_MISTAKES = ("recall", "fpr")
_MOST_DECIMALS = 5
# More than this many times the audited cases is no plan.
_OUT_OF_REACH = 100
_OF_NO_USE = ("no_skill", "flags_nothing", "flags_everything")
_GIVES_UP_TOO_MUCH = ("harms_class", "unfair")


def todays_metrics(words: Wording, comparison: Comparison) -> dict[str, Estimate]:
    """At the mix at which that challenger was judged."""
    result = words.result
    return ((comparison.in_production and result.production) or result.overall).metrics


def both_values(words: Wording, comparison: Comparison, metric: str) -> tuple[str, str] | None:
    """The challenger's and today's, in as many digits as show a clear difference."""
    pair = comparison.in_use.metrics.get(metric), todays_metrics(words, comparison).get(metric)
    new, old = (one or Estimate() for one in pair)
    if new.value is None or old.value is None:
        return None
    value, bounds = words.say.value, words.bounds(metric)
    own = [decimals_of(words.say, metric, one, bounds) for one in (new, old)]
    if round(new.value, min(own)) != round(old.value, min(own)):
        return value(metric, new.value, own[0]), value(metric, old.value, own[1])
    decimals, is_clear = max(own), metric in (*comparison.gains, *comparison.losses)
    while is_clear and decimals < _MOST_DECIMALS:
        if round(new.value, decimals) != round(old.value, decimals):
            break
        decimals += 1
    return value(metric, new.value, decimals), value(metric, old.value, decimals)


def _worth_saying(words: Wording, comparison: Comparison, said: tuple[str, ...]) -> list[str]:
    """The metrics to quote beside those `said`: one gain and one loss. Costs are told as money."""
    names = []
    for side in (comparison.gains, comparison.losses):
        weighty = [name for name in side if name not in comparison.slight] or side
        names += [] if set(weighty) & set(said) else weighty[:1]
    if not (said or names):
        names = [comparison.judged_on]
    names = [name for name in names if not words.registry[name].judges_costs]
    if not (said or names):
        names = [model_choice.measure_of_quality(words.result)]
    return list(
        dict.fromkeys([*names, *["automation_rate"] * bool(words.result.overall.hand_over)])
    )


def _figures(words: Wording, name: str, comparison: Comparison) -> str | None:
    result, say = words.result, words.say
    caught, wrong = (both_values(words, comparison, metric) for metric in _BOTH_MISTAKES)
    is_flagging = result.task.flags_or_passes and not result.knows_only_passed
    said = _BOTH_MISTAKES if is_flagging and caught and wrong else ()
    others = []
    for metric in _worth_saying(words, comparison, said):
        if pair := both_values(words, comparison, metric):
            subject = say.metric_words(metric, "phrase")
            others.append(say("versus.metric", subject=subject, new=pair[0], old=pair[1]))
    if rates := rates_against(words, comparison.in_use.metrics, todays_metrics(words, comparison)):
        text = say(
            "credit.versus_and" if others else "credit.versus", name=name, others=others, **rates
        )
    elif said and caught and wrong:
        slots = dict(zip(("new", "old", "new_wrong", "old_wrong"), (*caught, *wrong), strict=True))
        key = "versus.catches_and" if others else "versus.catches"
        text = say(key, name=name, others=others, **slots)
    elif others:
        text = say("versus.metrics", name=name, others=others)
    else:
        return None
    is_at_mix = (others or rates) and comparison.in_production
    return say("versus.in_real_use", figures=text) if is_at_mix else text


def more_cases(words: Wording, comparison: Comparison) -> int | None:
    """To two digits. None where the two are level, or nearly."""
    needed = comparison.more_cases_needed
    if not needed or needed > _OUT_OF_REACH * words.result.overall.cases:
        return None
    return int(float(f"{needed:.2g}"))


def _judgement(words: Wording, comparison: Comparison, option: Option, figures: str) -> str:
    say, batch, verdict = words.say, batch_of(words), comparison.verdict
    if option.why_not == "worse_lately":
        return say("versus.worse_lately", figures=figures)
    if option.why_not in _GIVES_UP_TOO_MUCH:
        return say("versus.trade_off", figures=figures)
    if verdict == "unproven":
        n = more_cases(words, comparison)
        return say("versus.unproven" if n else "versus.level", figures=figures, n=n)
    if verdict != "trade_off" and comparison.is_slight:
        return say(f"versus.slightly_{verdict}", figures=figures)
    if verdict == "better" and option.why_not in _OF_NO_USE:
        return say("versus.no_use", figures=figures)
    if option.saving and option.saving.value:
        amount = abs(batch.saving(option))
        return say(f"versus.cost_{verdict}", figures=figures, amount=amount, batch=batch.name)
    return say(f"versus.{verdict}", figures=figures)


def _about_targets(words: Wording, key: str, option: Option, targets: list[Target]) -> str | None:
    # A target against the challenger itself stays if it is why the switch is not urged.
    targets = [
        one for one in targets if one in (*option.worsens, *unless_against_itself(option, targets))
    ]
    subjects = targets_under(words, option, targets)
    return words.say(key, subjects=subjects, n=len(subjects)) if subjects else None


def breaks_sentence(words: Wording, name: str) -> str | None:
    """The targets that a challenger misses, and today's model meets or misses by less."""
    option = words.result.options[CHALLENGER + name]
    return _about_targets(words, "comparisons.breaks", option, option.worsens)


def cut_of(words: Wording, recut: Comparison) -> float | str | None:
    """Its threshold, or its hand-over in words."""
    if recut.cut_for != "hand_over":
        return recut.threshold
    return rule_text(words, [recut.threshold, *[recut.band_to] * (recut.band_to is not None)])


def poor_cut_sentence(words: Wording, name: str) -> str | None:
    """Where it is better at today's flag rate, and not as it decides now."""
    own, option = words.result.challengers[name], words.result.options[CHALLENGER + name]
    recut = own.at_flag_rate
    if recut is None or not (option.cuts or (recut.verdict == "better" and not recut.is_slight)):
        return None
    if own.verdict == "better" and not option.cuts:
        return None
    say, figures = words.say, _figures(words, name, recut)
    broken = [say.metric_words(metric, "phrase") for metric in recut.newly_broken]
    breaks = say("comparisons.breaks", subjects=broken, n=len(broken)) if broken else None
    key = f"versus.cut_for.{recut.cut_for}"
    return say.sentences([say(key, to=cut_of(words, recut), figures=figures), breaks])


def plain_sentence(words: Wording, name: str) -> list[str]:
    figures = _figures(words, name, words.result.challengers[name])
    return [words.say("versus.plain", figures=figures)] if figures else []


def versus_sentences(words: Wording, name: str) -> list[str]:
    """Its figures and, unless it is urged, its verdict and targets, which the action then has."""
    comparison, option = words.result.challengers[name], words.result.options[CHALLENGER + name]
    sentences: list[str | None] = [*plain_sentence(words, name), poor_cut_sentence(words, name)]
    if not (option.urged or option.cuts) and (figures := _figures(words, name, comparison)):
        sentences[0] = _judgement(words, comparison, option, figures)
    if not option.urged and option.why_not not in _OF_NO_USE:
        has_fallen = option.why_not == "worse_lately"
        met = [] if has_fallen else model_choice.targets_cured(words.result, option)
        sentences.append(_about_targets(words, "versus.meets", option, met))
        if met or comparison.verdict == "better":
            sentences.append(breaks_sentence(words, name))
        if met or has_fallen or option.more_fees or comparison.verdict != "worse":
            sentences += what_it_gives_up(words, option)
        spec = words.result.spec
        if option.fairness and clear_disparities(spec, words.result.fairness):
            is_even = not clear_disparities(spec, option.fairness)
            sentences.append(words.say("versus.no_gap", name=name) if is_even else None)
    return [sentence for sentence in sentences if sentence]
