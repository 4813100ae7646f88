"""Each requirement in words: what it measures, its bound, and the notes on how it was judged."""

import math
from dataclasses import dataclass

from reportgen.checks.shared.targets import in_real_use, is_met_as_measured, is_open
from reportgen.decide.more_cases import CHANCE_OF_PROOF
from reportgen.report.words import fairness
from reportgen.report.words.group_slots import figure_of, part_name
from reportgen.report.words.listing import first_few
from reportgen.report.words.wording import URGENCY, Wording
from reportgen.result import RequirementResult, Status
from reportgen.result.judgements import UNNAMED, straddles
from reportgen.spec.requirements import PREVIOUS
from reportgen.stored.small_groups import WITHHELD


@dataclass(frozen=True)
class WordedRequirement:
    id: str | None
    status: Status
    subject: str
    bar: str
    value: str
    range: str
    note: str
    # What all these were worded from.
    judged: RequirementResult


def _parts_notes(words: Wording, rule: RequirementResult) -> list[str]:
    say, notes = words.say, []
    for status in ("fail", "inconclusive", "warn", "skipped"):
        names = [part.name for part in rule.parts if part.status == status]
        if not names:
            continue
        named = [part_name(say, words.result, rule, name) for name in names if name != UNNAMED]
        listed = first_few(say, [say.label(name) for name in named])
        if small := len(names) - len(named):
            listed.append(say("groups.small", n=small))
        notes.append(say(f"requirement.parts.{status}", names=listed))
    if not rule.parts or rule.parts[0].status == "skipped":
        return notes
    if rule.parts[0].name != UNNAMED:
        is_of_large = rule.each and figure_of(rule) == "worst_large_slice"
        name = part_name(say, words.result, rule, rule.parts[0].name)
        notes.append(
            say("requirement.worst_large" if is_of_large else "requirement.worst", name=name)
        )
    elif rule.estimate != WITHHELD:
        notes.append(say("requirement.whole"))
    return notes


def in_doubt(rule: RequirementResult) -> RequirementResult:
    """With the class or slice first that chance could turn. The worst one may be safe."""
    for part in rule.parts:
        if part.status != "skipped" and straddles(rule, part.estimate):
            parts = [part, *(other for other in rule.parts if other is not part)]
            return rule.model_copy(update={"parts": parts, "estimate": part.estimate})
    return rule


def _rounded_up(count: float) -> int:
    """To two digits, since fewer cases would break the promise."""
    whole = math.ceil(count - 1e-9)
    step: int = 10 ** max(len(str(whole)) - 2, 0)
    return -(-whole // step) * step


def cases_needed(words: Wording, rule: RequirementResult) -> str | None:
    """How many more cases would settle it, where chance leaves it open."""
    result, say, overall = words.result, words.say, words.result.overall
    if not is_open(result, rule):
        return None
    if rule.against == PREVIOUS:
        return say("against.more_in_both")
    if rule.more_cases_needed is None:
        return say("requirement.more.too_close")
    sampling = result.sampling
    if sampling and rule.more_cases_needed > sampling.cases - sampling.labelled:
        return say("requirement.more.too_close")
    more = _rounded_up(rule.more_cases_needed)
    count = say("requirement.more.cases", n=more)
    if overall.clusters is not None:
        clusters = _rounded_up(more * overall.clusters / overall.cases)
        count = say("requirement.more.clustered", n=more, count=clusters)
    name = rule.of_class or result.positive_class
    # A sample's labels need not have the class mix of the cases that are left.
    if not sampling and name in overall.per_class and (of_class := overall.per_class[name].cases):
        among = words.of_class(_rounded_up(more * of_class / overall.cases), name)
        count = say("requirement.more.among", cases=count, among=among)
    return say("requirement.more.enough", cases=count, chance=CHANCE_OF_PROOF)


def _requirement(words: Wording, rule: RequirementResult) -> WordedRequirement:
    say, measured = words.say, words.measured(rule)
    notes: list[str | None] = []
    if rule.status == "skipped":
        notes.append(say("against.not_judged"))
    elif measured["reason"] and rule.estimate != WITHHELD and rule.status != "pending":
        notes.append(say("requirement.undefined", reason=measured["reason"]))
    if rule.status == "pass" and not is_met_as_measured(words.result, rule):
        live = words.measured(rule, in_real_use(words.result, rule))
        notes.append(say("requirement.in_real_use", **live))
    if rule.against is not None and rule.estimate.value is not None and words.shows_real_use:
        notes.append(say("against.at_real_mix"))
    if rule.together:
        pooled = words.measured(rule, rule.together)
        notes.append(say("requirement.together", **pooled))
    if say.registry[rule.metric].compares_groups and rule.status != "pending":
        notes += fairness.rule_notes(say, words.result, rule)
    else:
        notes += _parts_notes(words, rule)
    if rule.bar_inside_interval:
        key = "requirement.bar_inside_part" if rule.parts else "requirement.bar_inside"
        notes.append(say(key))
    if rule.more_cases_needed is not None or not rule.parts:
        notes.append(cases_needed(words, rule))
    if rule.evidence == "interval":
        notes.append(say("requirement.needs_interval"))
    if any(words.result.requirements[index] is rule for index in words.result.facts.lapses):
        notes.append(say("requirement.after_lapse"))
    notes.append(words.waiver(rule.waiver, rule.status))
    return WordedRequirement(
        id=rule.id,
        status=rule.status,
        subject=words.subject(rule),
        bar=words.bound(rule),
        value=say("pending.not_known") if rule.status == "pending" else measured["value"],
        range=measured["range"],
        note=say.sentences(notes),
        judged=rule,
    )


def worded_requirements(words: Wording) -> list[WordedRequirement]:
    """Failures first."""
    worded = [_requirement(words, rule) for rule in words.result.requirements]
    return sorted(worded, key=lambda rule: URGENCY.index(rule.status))
