"""A hand-over in words: its rule, and the advice to change it."""

from collections.abc import Sequence

from reportgen.report.words.advice import change_from_today, effects_on_targets, picked_on_test
from reportgen.report.words.money import saving_sentence
from reportgen.report.words.people import assumptions
from reportgen.report.words.wording import Wording
from reportgen.result import Option

Ends = Sequence[float | None]


def _lenient_and_strict(words: Wording, band: Ends) -> Ends:
    """Where handing over begins, and where flagging does."""
    return band[::-1] if words.result.spec.score_direction == "lower" else band


def _by_direction(words: Wording, rule: str) -> str:
    return f"hand_over.rule.{rule}" + (
        "_lower" if words.result.spec.score_direction == "lower" else ""
    )


def rule_text(words: Wording, ends: Ends) -> str:
    """Of a cut on the confidence, or of a band."""
    say = words.say
    if len(ends) == 1:
        return (
            say("hand_over.rule.all")
            if ends[0] is None
            else say("hand_over.rule.below", below=ends[0])
        )
    lenient, strict = _lenient_and_strict(words, ends)
    if lenient == strict:
        return say("hand_over.rule.none")
    if strict is None:
        return say(_by_direction(words, "from"), cut=lenient)
    return say(_by_direction(words, "between"), low=ends[0], high=ends[1])


def todays_rule(words: Wording) -> str:
    rule = words.result.spec.hand_over
    assert rule is not None
    if rule.below is None and rule.between is None:
        return words.say("hand_over.rule.logged")
    return rule_text(words, rule.between or [rule.below])


def _decides_all(advised: Option) -> bool:
    return advised.metrics["automation_rate"].value == 1


def advised_rule(words: Wording, advised: Option) -> str:
    if len(advised.cuts) == 1 and _decides_all(advised):
        return words.say("hand_over.rule.none")
    return rule_text(words, advised.cuts)


def alternative_sentence(words: Wording, advised: Option) -> str:
    say, rule = words.say, advised_rule(words, advised)
    if rule in (say("hand_over.rule.none"), say("hand_over.rule.all")):
        return say("hand_over.alternative_whole", rule=rule)
    return say("hand_over.alternative", rule=rule)


def _move(words: Wording, advised: Option) -> str:
    say, rule = words.say, rule_text(words, advised.cuts)
    if len(advised.cuts) == 1:
        if advised.cuts == [None]:
            return say("hand_over.move.all")
        return say(
            "hand_over.move.none" if _decides_all(advised) else "hand_over.move.rule",
            rule=rule,
        )
    lenient, strict = _lenient_and_strict(words, advised.cuts)
    if lenient == strict:
        return say("hand_over.move.threshold", rule=say(_by_direction(words, "from"), cut=strict))
    return say("hand_over.move.clears" if strict is None else "hand_over.move.rule", rule=rule)


def _effect(words: Wording, advised: Option) -> str | None:
    today, metrics = (
        (words.result.production or words.result.overall).metrics,
        advised.in_use.metrics,
    )
    if metrics["accuracy"].value is None:
        return None
    slots = {}
    for slot, metric in (("share", "automation_rate"), ("accuracy", "accuracy")):
        before = words.shown(metric, today[metric])["value"]
        slots[slot] = words.shown(metric, metrics[metric])["value"]
        slots[f"{slot}_change"] = change_from_today(words.say, before, slots[slot])
    key = "effect_from_none" if today["accuracy"].value is None else "effect"
    return words.say(f"hand_over.{key}", **slots)


def hand_over_sentences(words: Wording) -> list[str]:
    """The change, and then what it does to the two shares, the cost and the bounds."""
    advised, thresholds = words.hand_over, words.result.thresholds
    assert advised and thresholds
    effects = [_effect(words, advised), saving_sentence(words, advised)]
    sentences = [_move(words, advised), *filter(None, [*effects, assumptions(words, advised)])]
    sentences += effects_on_targets(words, advised)
    if thresholds.chosen_on == "test":
        sentences.append(picked_on_test(words, advised, "hand_over"))
    return sentences
