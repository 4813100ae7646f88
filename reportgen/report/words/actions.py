"""The conclusion's actions in words, each with the section that holds its evidence."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from reportgen.checks import regression
from reportgen.checks.checklist import counted
from reportgen.checks.low_support import thin_classes_that_matter
from reportgen.checks.registry import CHECKS
from reportgen.checks.shared.targets import targets
from reportgen.checks.slice_gap import material_gaps
from reportgen.checks.unknown_prediction import explained
from reportgen.decide.actions import AGAINST, MOST_ACTIONS
from reportgen.decide.options import SECOND_BEST
from reportgen.report.blocks import Step
from reportgen.report.words import against, labels, statements
from reportgen.report.words.advice import (
    advice_sentences,
    capacity_in_the_way,
    counts_against_today,
    effects_on_targets,
    exact_amount,
)
from reportgen.report.words.fairness import GroupWords
from reportgen.report.words.findings import owners_finding
from reportgen.report.words.group_slots import worst_group
from reportgen.report.words.hand_over import hand_over_sentences, rule_text
from reportgen.report.words.money import batch_of, saving_sentence
from reportgen.report.words.people import assumptions
from reportgen.report.words.recalibration import recalibration_sentences
from reportgen.report.words.requirements import cases_needed, in_doubt
from reportgen.report.words.review import interim_review
from reportgen.report.words.sampling import how_few
from reportgen.report.words.validation import lapse_span
from reportgen.report.words.wording import Wording
from reportgen.result import CheckResult, Option
from reportgen.result.judgements import Action

# Their worth is what the group loses beyond the rates of error of the rest.
_OF_A_GROUP = ("slice_gap", "weak_group")


def _for_requirement(words: Wording, action: Action) -> Step:
    result, say = words.result, words.say
    if action.requirement is None:
        return Step(say("actions.requirement.set"))
    rule, detail = result.requirements[action.requirement], action.detail
    rule = in_doubt(rule) if detail == "prove" else rule
    if detail == AGAINST:
        return Step(against.remedy(words, rule), "checklist")
    if detail == "capacity":
        text = say.sentences([say("actions.requirement.capacity"), capacity_in_the_way(words)])
        return Step(text, "threshold")
    if detail == "lapse":
        span = lapse_span(say, result.facts.lapses[action.requirement])
        return Step(say("actions.requirement.lapse", span=span), "comparisons")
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
    if detail in ("prove", "close"):
        text = say.sentences([text, cases_needed(words, rule)])
    why_none = result.thresholds.why_none if result.thresholds else None
    switches = any(one.challenger for one in result.conclusion.actions)
    if (
        (detail or "").startswith("improve")
        and not switches
        and why_none == "no_threshold_keeps_all"
    ):
        text = say.sentences([text, say("actions.requirement.no_threshold")])
    if say.registry[rule.metric].compares_groups:
        return Step(text, "fairness")
    return Step(text, "slices" if rule.each else "checklist")


def _for_challenger(words: Wording, name: str, option: Option) -> list[str]:
    result, say = words.result, words.say
    is_said = result.conclusion.challenger == name
    if option.cuts and result.spec.hand_over:
        sentences = [say("actions.switch_handing", name=name, to=rule_text(words, option.cuts))]
    elif option.cuts:
        sentences = [say("actions.switch_at", name=name, to=option.cuts[0])]
    elif option.saving is None and result.challengers[name].verdict == "better" and not is_said:
        subject = say.metric_words(option.objective or "", "phrase")
        sentences = [say("actions.challenger", name=name, subject=subject)]
    else:
        sentences = [say("actions.switch", name=name)]
    if result.task.flags_or_passes and not (result.overall.hand_over or result.knows_only_passed):
        counts = counts_against_today(words, option)
        saves = saving_sentence(words, option, "advice", counts=counts)
        sentences.append(saves or say("advice.gives", batch=batch_of(words).name, counts=counts))
    elif saves := saving_sentence(words, option):
        sentences.append(saves)
    return [*sentences, *effects_on_targets(words, option)]


def _for_no_model(words: Wording, action: Action) -> Step:
    no_model, batch = words.no_model, batch_of(words)
    assert no_model and no_model.saving
    text = words.say(
        f"actions.costlier_than_baseline.{action.detail or 'found'}",
        baseline=no_model.baseline,
        saving=batch.saving(no_model),
        batch=batch.name,
    )
    return Step(words.say.sentences([text, assumptions(words, no_model)]), "costs")


def _fallback(words: Wording, advised: Option) -> str | None:
    """The cut of today's scores that came second to a challenger, since a new model takes time."""
    option = words.adjustment
    if option is None or option.why_not != SECOND_BEST or not option.clear_saving:
        return None
    # It may save more than the advice, and would then read as the better choice.
    falls_short = option.misses or set(advised.meets) - set(option.meets)
    return words.say(
        "actions.failing_that_short" if falls_short else "actions.failing_that",
        way=words.say(f"options.ways.{words.way}"),
        saving=batch_of(words).saving(option),
    )


def _for_answers_by_cost(words: Wording, option: Option) -> list[str | None]:
    say, surcharge = words.say, option.surcharge
    return [
        say("by_cost.move"),
        say("by_cost.surcharge", amount=exact_amount(words, surcharge)) if surcharge else None,
        saving_sentence(words, option),
        *effects_on_targets(words, option),
        say("by_cost.optimistic"),
    ]


def _for_option(words: Wording, action: Action, option: Option) -> Step:
    say = words.say
    if action.detail == "cheaper":
        return Step(say("actions.challenger_cheaper", name=action.challenger), "comparisons")
    if action.challenger is not None:
        sentences = _for_challenger(words, action.challenger, option)
        return Step(say.sentences([*sentences, _fallback(words, option)]), "options")
    match action.option:
        case "threshold" | "expected_loss" if words.cut:
            return Step(say.sentences(advice_sentences(words)), "threshold")
        case "hand_over" if words.hand_over:
            return Step(say.sentences(hand_over_sentences(words)), "hand_over")
        case "by_cost":
            return Step(say.sentences(_for_answers_by_cost(words, option)), "options")
        case "by_label":
            return Step(labels.advice_on_page_one(words), "threshold")
        case "recalibration" if option.recalibration:
            return Step(say.sentences(recalibration_sentences(words, option)), "options")
        case "no_model":
            return _for_no_model(words, action)
    return Step(say("later.cure"))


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


def _other_thin_classes(words: Wording) -> str | None:
    needed = words.result.spec.checks.low_support.min_cases
    others = thin_classes_that_matter(words.result, needed)[1:]
    return words.say("actions.low_support.others", n=len(others)) if others else None


def _worth_of_fallen_slice(words: Wording) -> str | None:
    """The slice's excess cost as the table of gaps has it, or else the rise in its cost."""
    result = words.result
    found = regression.Evidence.of(result.checks["regression"])
    for gap in material_gaps(result):
        if (gap.column, gap.value) == (found.column, found.value) and (gap.excess_cost or 0) > 0:
            return words.say("actions.worth_in_group", worth=gap.excess_cost)
    slices = result.previous.slices.get(found.column or "", {}) if result.previous else {}
    change = slices[found.value].cost_change if found.value in slices else None
    if change is None or change.model <= 0:
        return None
    return words.say("actions.worth_since", worth=change.model)


def _worth(words: Wording, action: Action) -> str | None:
    # Its `worth` may be the rise in the cost of all cases, which would be read as the slice's.
    if (action.id, action.detail) == ("regression", "in_slice"):
        return _worth_of_fallen_slice(words)
    key = "actions.worth_in_group" if action.id in _OF_A_GROUP else "actions.worth"
    return words.say(key, worth=action.worth)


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
    finding = owners_finding(words, action.id)
    if say.can_say(key, values):
        text = say(key, **values)
    elif action.id == words.result.conclusion.because:
        text = finding["cure"]
    else:
        text = say.sentences([finding["cure"], finding["evidence"]])
    if action.of_class is not None:
        text = say.sentences([text, _other_thin_classes(words)])
    if why := _why(words, action, values):
        text = say.sentences([text, why])
    if action.detail == "over_capacity" and words.result.requirements:
        text = say.sentences([text, capacity_in_the_way(words)])
    if action.worth:
        text = say.sentences([text, _worth(words, action)])
    return Step(text, CHECKS[action.id].section if action.id in CHECKS else "checklist")


def _step(words: Wording, action: Action) -> Step:
    say = words.say
    if action.option is not None:
        return _for_option(words, action, words.result.options[action.option])
    match action.id:
        case "keep":
            return Step(say("actions.keep"))
        case "outcomes":
            return Step(say("actions.outcomes"))
        case "guessing":
            return Step(say(f"actions.guessing.{action.detail or 'found'}"), "matrix")
        case "requirement":
            return _for_requirement(words, action)
        case "costlier_than_baseline":
            return _for_no_model(words, action)
        case name if name in words.result.checks:
            return _for_check(words, action)
    return Step(say("later.cure"))


def _glossed_once(words: Wording, said: str, text: str) -> str:
    """A metric's gloss follows its name only where the steps first mention it."""
    for metric in words.result.overall.metrics:
        phrase = words.say.metric_words(metric, "phrase")
        name, has_gloss, _ = phrase.partition(" (")
        # Figures may follow the gloss in its brackets.
        opening = phrase.removesuffix(")")
        if has_gloss and opening in said + text:
            kept = 0 if opening in said else text.index(opening) + len(opening)
            rest = text[kept:].replace(phrase, name).replace(f"{opening}: ", f"{name} (")
            text = text[:kept] + rest
    return text


def actions(words: Wording) -> list[Step]:
    steps = {_step(words, action): action for action in words.result.conclusion.actions}
    worded, reviews = list[Step](), set[str | None]()
    for step, action in steps.items():
        review = interim_review(words, action)
        option = words.result.options.get(action.option or "")
        few = how_few(words, "sampled.option_rests_on", option.rests_on if option else None)
        text = words.say.sentences([step.text, few, None if review in reviews else review])
        said = "".join(one.text for one in worded)
        worded.append(replace(step, text=_glossed_once(words, said, text)))
        reviews.add(review)
    return worded


def has_more_to_do(words: Wording) -> bool:
    """Whether the steps are full, and a finding or a missed target has none among them."""
    result, chosen = words.result, words.result.conclusion.actions
    if len(chosen) < MOST_ACTIONS:
        return False
    named = {action.id for action in chosen}
    for name in counted(result.checks):
        check, outcome = CHECKS[name], result.checks[name]
        is_for_the_author = check.is_for_the_author(result, outcome)
        if name not in named and not is_for_the_author and check.action(result, outcome):
            return True
    answered: set[object] = {action.requirement for action in chosen}
    answered.update(
        one for option in result.options.values() if option.urged for one in option.meets
    )
    answered.update(i for i, one in explained(result, result.checks).items() if one.meets)
    unmet = ("fail", "inconclusive")
    return any(i not in answered and rule.status in unmet for i, rule in targets(result).items())
