"""How the targets stand, in the sentences that follow the conclusion."""

from collections.abc import Iterable
from datetime import date

from reportgen.checks.decay import missed_since_fall
from reportgen.checks.shared.targets import (
    in_real_use,
    is_clearly_missed,
    is_overall,
    targets,
)
from reportgen.report.words import against, pending, statements
from reportgen.report.words.advice import clearly_costs_more
from reportgen.report.words.conclusion import cited_targets, main_news, what_it_saves
from reportgen.report.words.listing import first_few
from reportgen.report.words.money import batch_of
from reportgen.report.words.news import among_answered, stark_groups
from reportgen.report.words.thin_slices import weak_thin_sentence
from reportgen.report.words.validation import (
    over_the_periods,
    override_text,
    trend_text,
    where_missed_lately,
)
from reportgen.report.words.wording import URGENCY, Wording
from reportgen.result import Estimate, RequirementResult, Result
from reportgen.result.options import CHALLENGER, challenger_of
from reportgen.spec.models import Override

_MOST_OVERRIDES = 2
_MOST_MISSED = 2
_MOST_COMPARED = 2
_MOST_WAIVED = 3
# With a hand-over, each of the two means something only beside the other.
_OTHER_HALF = {"accuracy": "automation_rate", "automation_rate": "accuracy"}


def _is_missed_in_real_use(result: Result, rule: RequirementResult) -> bool:
    live = in_real_use(result, rule)
    return live is not None and live.value is not None and not rule.holds(live.value)


def _met_in_vain(words: Wording) -> str:
    """Why meeting the targets does not settle it."""
    result, say = words.result, words.say
    rules = list(targets(result).values())
    is_the_mix = result.conclusion.because != "guessing" and any(
        _is_missed_in_real_use(result, rule) for rule in rules
    )
    if is_the_mix and result.production and result.positive_class:
        on_test = words.share_of(result.positive_class)
        real = result.production.prevalence
        return say("standing.met_on_test", n=len(rules), test=on_test, real=real)
    only_accuracy = all(say.registry[rule.metric].averaged_by == "case" for rule in rules)
    share = words.share_of(result.majority_class)
    is_met_by_share = not result.overall.hand_over and all(
        rule.against is None and rule.holds(share) for rule in rules
    )
    if result.conclusion.because == "guessing" and only_accuracy and is_met_by_share:
        key = "standing.met_by_majority"
        return say(key, n=len(rules), share=share, name=result.majority_class)
    return say("standing.met_in_vain", n=len(rules))


def _naming(words: Wording, key: str, subjects: Iterable[str], most: int, **slots: date) -> str:
    """A sentence that names the first few targets, and says where the rest are."""
    say, distinct = words.say, list(dict.fromkeys(subjects))
    sentence = say(key, subjects=first_few(say, distinct, most), n=len(distinct), **slots)
    if len(distinct) <= most:
        return sentence
    return say.sentences([sentence, say("standing.all_listed", place=words.checklist_place)])


def _exceptions(words: Wording) -> list[str]:
    rules, say = words.result.requirements, words.say
    sentences = []
    if waived := [rule for rule in rules if rule.status == "waived"]:
        ends = {rule.waiver.until for rule in waived if rule.waiver}
        subjects = [words.subject(rule, plain=True) for rule in waived]
        key = "standing.waived" if len(ends) == 1 else "standing.waived_variously"
        sentences.append(_naming(words, key, subjects, _MOST_WAIVED, until=min(ends)))
    if any(rule.status == "warn" for rule in rules) and not missed_since_fall(words.result):
        sentences.append(say("standing.borderline"))
    return sentences


def _missed_subject(words: Wording, rule: RequirementResult) -> str:
    result, say = words.result, words.say
    failed = sum(part.status == "fail" for part in rule.parts)
    if rule.each_class and failed > 1:
        subject = words.phrase_of_class(rule.metric)
        return say("standing.in_parts", subject=subject, failed=failed, n=len(rule.parts))
    subject = words.subject(rule, plain=True)
    has_twin = any(other.parts and other.metric == rule.metric for other in result.requirements)
    has_twin = has_twin and rule.against is None
    return say("standing.overall", subject=subject) if has_twin and not rule.parts else subject


def _missed(words: Wording, key: str, rules: Iterable[RequirementResult]) -> str:
    return _naming(words, key, (_missed_subject(words, rule) for rule in rules), _MOST_MISSED)


def _missed_more_widely(words: Wording) -> str | None:
    """How many classes miss the target, since the first sentence names only the worst."""
    conclusion = words.result.conclusion
    if conclusion.requirement is None or conclusion.detail:
        return None
    rule = words.result.requirements[conclusion.requirement]
    failed = sum(part.status == "fail" for part in rule.parts)
    if not rule.each_class or failed < 2:
        return None
    return words.say("standing.missed_in_parts", failed=failed, n=len(rule.parts))


def _cure(words: Wording) -> list[str]:
    """That the urged option would meet the missed target, and at what price."""
    say, missed = words.say, words.result.conclusion.requirement
    for way, option in words.result.options.items():
        if not option.urged or missed not in option.meets or way == "no_model":
            continue
        if missed is not None and way == f"{CHALLENGER}{words.result.requirements[missed].against}":
            # That a model is no worse than itself is no news.
            return []
        key = "nearly_cures" if missed in option.narrowly else "cures"
        key = "may_cure" if option.rests_on else key
        if (name := challenger_of(way)) is not None:
            sentences = [say(f"standing.challenger_{key}", name=name)]
        else:
            sentences = [say(f"standing.{key}", way=say(f"options.ways.{way}"))]
        if clearly_costs_more(option):
            batch = batch_of(words)
            amount = -batch.saving(option)
            sentences.append(say("standing.cure_costs", amount=amount, batch=batch.name))
        return sentences
    return []


def _overall_metric_in_the_news(words: Wording) -> str | None:
    result, conclusion = words.result, words.result.conclusion
    if conclusion.because == "little_gain" and result.overall.cost is None:
        return "automation_rate"
    for rule in cited_targets(result):
        if rule.metric in _OTHER_HALF and is_overall(result, rule):
            return rule.metric
    if conclusion.requirement is None or conclusion.detail == "in_real_use":
        return None
    rule = result.requirements[conclusion.requirement]
    return rule.metric if is_overall(result, rule) else None


def _split_unless_said(words: Wording) -> str | None:
    """With a hand-over or approvals, the two numbers that only mean something together."""
    result, clause = words.result, statements.performance(words)
    is_split = result.overall.hand_over and not result.overall.decides_nothing
    is_credit = statements.approvals(words) and not words.doubts_the_data
    if not (is_split or is_credit) or main_news(words) == clause:
        return None
    if is_split and (unsaid := _OTHER_HALF.get(_overall_metric_in_the_news(words) or "")):
        clause = statements.as_tested(words, statements.overall_statement(words, unsaid))
    return words.say("summary.performance", clause=clause)


def _override(words: Wording, override: Override) -> str | None:
    """An eased target or check in words. None for any other rule, which has only its key."""
    if all(isinstance(rule, dict) and "metric" in rule for rule in (override.old, override.new)):
        return override_text(words.say, override)
    title = ".".join([*override.key.split(".")[:2], "title"])
    if title.startswith("checks.") and title in words.say:
        return words.say("standing.eased_check", title=words.say(title))
    return None


def _overrides(words: Wording) -> str | None:
    """What this spec eases of the rules it inherits, so that a pass is not read as one by those."""
    say, check = words.say, words.result.checks.get("policy_override")
    if check is None or not check.counts:
        return None
    worded = [_override(words, override) for override in words.result.facts.overrides]
    changes = list(dict.fromkeys(filter(None, worded)))[:_MOST_OVERRIDES]
    if more := sum(text not in changes for text in worded):
        key = "standing.overrides_more" if changes else "standing.eased_rules"
        changes.append(say(key, n=more, place=words.checklist_place))
    return say("standing.overrides", changes=changes)


def _about_the_targets(words: Wording, follows_cure: bool = False) -> list[str]:
    result, say, conclusion = words.result, words.say, words.result.conclusion
    rules = targets(result)
    is_met = bool(rules) and all(rule.status in ("pass", "warn") for rule in rules.values())
    is_met = is_met and not missed_since_fall(result)
    missed = {index: rule for index, rule in rules.items() if rule.status == "fail"}
    seemingly = "" if conclusion.proven else "_unproven"
    if conclusion.kind == "no_target":
        return [say("standing.no_target")]
    if conclusion.detail == "passed_only":
        sentences = [say("summary.performance", clause=statements.performance(words))]
        if missed:
            sentences.append(_missed(words, "standing.missed_on_passed", missed.values()))
        elif is_met:
            sentences.append(say(f"standing.met_on_passed{seemingly}", n=len(rules)))
        return sentences
    if conclusion.kind == "cannot_tell":
        why = "doubt" if words.doubts_the_data else "few"
        clear = list(filter(is_clearly_missed, missed.values()))
        if clear and not words.doubts_the_data:
            return [_missed(words, "standing.also_missed", clear)]
        if missed:
            return [say(f"standing.missed_unproven.{why}")]
        return [say(f"standing.met_unproven.{why}", n=len(rules))] if is_met else []
    if is_met and (conclusion.kind == "do_not_rely" or conclusion.detail == "in_real_use"):
        return [_met_in_vain(words)]
    if others := [rule for index, rule in missed.items() if index != conclusion.requirement]:
        # After a sentence about the cure, “it” would be the cure.
        return [_missed(words, f"standing.also_missed{'_today' * follows_cure}", others)]
    if conclusion.kind == "falls_short" and is_met:
        return [say(f"standing.met_but_check{seemingly}", n=len(rules))]
    return []


def _against_others(words: Wording, follows_cure: bool) -> list[str]:
    """How it compares under the targets that the first sentence is not about, the worst first."""
    conclusion = words.result.conclusion
    if words.doubts_the_data or conclusion.kind == "do_not_rely":
        return []
    cited = cited_targets(words.result)
    rules = [
        rule
        for index, rule in targets(words.result).items()
        if rule.against is not None and index != conclusion.requirement and rule not in cited
    ]
    rules.sort(key=lambda rule: (rule.status == "pass", URGENCY.index(rule.status)))
    clauses = [against.clause(words, rule) for rule in rules[:_MOST_COMPARED]]
    key = "against.as_it_is" if follows_cure else "against.sentence"
    return [words.say(key, clause=clause) for clause in clauses]


def _missed_lately(words: Wording) -> str | None:
    say, misses = words.say, missed_since_fall(words.result)
    if not misses or words.doubts_the_data:
        return None
    index, miss = next(iter(misses.items()))
    rule = words.result.requirements[index]
    value = words.shown(rule.metric, Estimate(value=miss.value), miss.of_class)["value"]
    clause = statements.statement(words, rule.metric, value, miss.of_class)
    if where := where_missed_lately(say, words.result, index):
        clause = say("statements.in_slice", where=where, clause=clause)
    since, bar = say.edition(miss.since), words.bound(rule)
    sentence = say("standing.missed_lately", since=since, clause=clause, bar=bar)
    others = len(misses) - 1
    return say.sentences(
        [sentence, say("standing.more_missed_lately", n=others) if others else None]
    )


def standing(words: Wording) -> str:
    """All that follows page one's first sentence: the targets, their cure, and weak spots."""
    result, say, conclusion = words.result, words.say, words.result.conclusion
    if result.spec.is_pending:
        known = [*_about_the_targets(words), *_exceptions(words)]
        return say.sentences([*known, *pending.waiting(words), _overrides(words)])
    trend = trend_text(say, result) if conclusion.because == "decay" else None
    sentences = [
        among_answered(words),
        trend,
        _missed_lately(words),
        *over_the_periods(say, result),
        _missed_more_widely(words),
    ]
    cure = _cure(words)
    sentences += [_split_unless_said(words), *cure, *_about_the_targets(words, bool(cure))]
    sentences += _against_others(words, bool(cure))
    if cited_targets(result) and (saves := what_it_saves(words)):
        sentences.append(say("summary.performance", clause=saves))
    if result.knows_only_passed and conclusion.detail != "passed_only":
        sentences.append(say("standing.cut_off_unjudged"))
    if conclusion.is_unsettled and result.spec.judge_by == "rules" and result.verdict == "fail":
        sentences.append(say("standing.fails_anyway"))
    if conclusion.kind in ("keep", "needs_attention"):
        sentences += _exceptions(words)
    weak_spots = [*stark_groups(words), weak_thin_sentence(words)]
    return say.sentences([*sentences, *weak_spots, _overrides(words)])
