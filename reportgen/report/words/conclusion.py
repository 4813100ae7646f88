"""The conclusion in words: the one thing that matters most, and how the verdict stands to it."""

from collections.abc import Iterable
from datetime import date

from reportgen.checks.costlier_than_baseline import judged_cost
from reportgen.checks.decay import fell_within, missed_since_fall
from reportgen.checks.little_gain import saves_little
from reportgen.checks.shared.targets import (
    in_real_use,
    is_clearly_missed,
    is_met_as_measured,
    is_overall,
    least_proven,
    targets,
)
from reportgen.metrics.registry import METRICS
from reportgen.report.words import fairness, pending, statements
from reportgen.report.words.advice import clear_extra_cost
from reportgen.report.words.findings import worded_finding
from reportgen.report.words.listing import first_few
from reportgen.report.words.money import batch_of
from reportgen.report.words.news import after_refusals, among_answered, stark_groups
from reportgen.report.words.people import assuming
from reportgen.report.words.rounding import apart
from reportgen.report.words.unproven import why_unproven
from reportgen.report.words.validation import (
    over_the_periods,
    override_text,
    trend_text,
    where_missed_lately,
)
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, RequirementResult, Result
from reportgen.result.options import ADJUSTMENTS, challenger_of

_MOST_OVERRIDES = 2
_MOST_MISSED = 2
_MOST_WAIVED = 3
# With a hand-over, each of the two means something only beside the other.
_OTHER_HALF = {"accuracy": "automation_rate", "automation_rate": "accuracy"}


def _guessing(words: Wording) -> str:
    result, say, overall = words.result, words.say, words.result.overall
    detail, outcomes = result.conclusion.detail, overall.outcomes
    if detail in ("maybe", "unknown", "all_handed_over"):
        return say(f"because.guessing.{detail}", n=overall.cases)
    if result.task.has_label_sets and overall.metrics["micro_precision"].value is None:
        return say("multilabel.statements.no_micro_precision")
    answers = {answer for row in overall.confusion.values() for answer in row}
    if outcomes and result.positive_class and result.task.flags_or_passes:
        positives = overall.per_class[result.positive_class].cases
        if overall.hand_over:
            return say("statements.among_decided", clause=say("because.guessing.found"))
        if not outcomes.tp:
            return say("because.guessing.missed_all", n=positives)
        if not outcomes.tn and not outcomes.fn:
            return say("because.guessing.flags_all")
        caught = words.shown("recall", overall.metrics["recall"])["value"]
        others = words.shown("fpr", overall.metrics["fpr"])["value"]
        key = "worse_flags" if detail == "worse" else "flags"
        return say(f"because.guessing.{key}", caught=caught, others=others)
    if len(answers) == 1:
        clause = say("because.guessing.one_answer", name=answers.pop())
        hands_some_over = overall.hand_over and overall.hand_over.cases
        return say("statements.among_decided", clause=clause) if hands_some_over else clause
    return say("because.guessing.worse" if detail == "worse" else "because.guessing.found")


def _dearer(words: Wording) -> str:
    result, say = words.result, words.say
    cost, no_model = judged_cost(result), words.no_model
    assert cost and no_model
    if result.conclusion.kind != "do_not_rely":
        return say("because.may_not_pay", baseline=no_model.baseline)
    total, weight = no_model.in_use.cost or 0.0, result.overall.weight
    if cost.total <= 0 or total < 0:
        batch = batch_of(words)
        loss = batch.rounded(cost.total - total)
        return say("because.loses", amount=loss, batch=batch.name, baseline=no_model.baseline)
    ours, theirs = apart(cost.total / weight, total / weight)
    key = "because.dearer" if cost is result.overall.cost else "because.dearer_in_real_use"
    return say(key, ours=ours, theirs=theirs)


def _thin(words: Wording, name: str) -> str:
    of_class = words.result.overall.per_class[name]
    decided = words.result.overall.decided_cases(name)
    cases = words.of_class(decided, name)
    if not of_class.cases:
        return words.say("because.none_of_class", name=name)
    recall = words.shown("recall", of_class.metrics["recall"], name)
    if words.result.knows_only_passed:
        return words.say("because.thin_among_passed", counted=cases)
    if not decided:
        return words.say("because.all_of_class_handed_over", name=name)
    if decided >= words.result.spec.checks.low_support.min_cases:
        return words.say(
            "because.thin_by_weight", name=name, low=recall["low"], high=recall["high"]
        )
    thin = words.say("because.thin", counted=cases, low=recall["low"], high=recall["high"])
    return words.say("statements.among_decided", clause=thin) if decided < of_class.cases else thin


def _measured(words: Wording, rule: RequirementResult) -> str | None:
    if METRICS[rule.metric].compares_groups:
        return fairness.rule_clause(words.say, words.result, rule)
    if rule.status == "inconclusive" and (rule.estimate.value is None or rule.each):
        return None
    return statements.of_requirement(words, rule)


def _requirement(words: Wording, position: int) -> str:
    result, say = words.result, words.say
    rule = result.requirements[position]
    bound = words.bound(rule)
    if result.conclusion.detail == "in_real_use":
        clause = statements.of_requirement(words, rule, in_real_use(result, rule))
        return say("because.missed_in_real_use", clause=clause, bar=bound)
    if (measured := _measured(words, rule)) is None:
        return say("because.unmeasured", subject=words.subject(rule), bar=bound)
    live = in_real_use(result, rule)
    if live and words.measured(rule, live)["value"] != words.measured(rule)["value"]:
        measured = statements.as_tested(words, measured)
    key = "because.unproven" if rule.status == "inconclusive" else "because.missed"
    return say(key, clause=measured, bar=bound)


def _finding(words: Wording, name: str) -> str:
    """A check's finding as a clause, if it has one, and else as its evidence."""
    check, say = words.result.checks[name], words.say
    values = statements.slots_of(words, name)
    for key in (f"clauses.{name}.{check.finding}", f"clauses.{name}"):
        if say.can_say(key, values):
            return say(key, **values)
    return worded_finding(words, name)["evidence"].rstrip(".。")


def _better_way(words: Wording, way: str) -> str:
    option, batch = words.result.options[way], batch_of(words)
    amount = batch.rounded((option.net_saving and option.net_saving.value) or 0.0)
    if (name := challenger_of(way)) is None:
        doing = words.say(f"options.ways.{way}")
        return words.say("because.adjustment", way=doing, amount=amount, batch=batch.name)
    at = "_at" if option.cuts else ""
    if option.saving is None:
        subject = words.say.metric_words(option.objective or "", "phrase")
        return words.say(f"because.challenger_better{at}", name=name, subject=subject)
    return words.say(f"because.challenger{at}", name=name, amount=amount, batch=batch.name)


def _what_it_achieves(words: Wording) -> str:
    cost, no_model, batch = judged_cost(words.result), words.no_model, batch_of(words)
    total = (no_model and no_model.in_use.cost) or 0.0
    if not (cost and no_model and words.say.currency) or total <= cost.total:
        return statements.performance(words)
    if saves_little(words.result, cost.total, total):
        return statements.performance(words)
    amount = batch.gap(total, cost.total)
    return words.say("because.saves", baseline=no_model.baseline, amount=amount, batch=batch.name)


def _news(words: Wording) -> str:
    conclusion = words.result.conclusion
    match conclusion.because:
        case "outcomes":
            return pending.activity(words)
        case "guessing":
            return _guessing(words)
        case "requirement" if conclusion.requirement is not None:
            return statements.among_passed(words, _requirement(words, conclusion.requirement))
        case "keep" if (unproven := least_proven(words.result)) is not None:
            rule = words.result.requirements[unproven]
            return statements.among_passed(words, why_unproven(words, rule))
        case "low_support" if conclusion.of_class is not None:
            return _thin(words, conclusion.of_class)
        case "costlier_than_baseline" if conclusion.kind != "falls_short":
            return assuming(words, words.no_model, _dearer(words))
        case _ if conclusion.option in ADJUSTMENTS or conclusion.challenger is not None:
            return _better_way(words, conclusion.option or "")
        case name if name in words.result.checks:
            return _finding(words, name)
    return _what_it_achieves(words)


def first_sentence(words: Wording) -> str:
    result, conclusion = words.result, words.result.conclusion
    key = conclusion.stamp
    if conclusion.kind == "cannot_tell" and conclusion.detail in ("doubt", "passed_only"):
        key = conclusion.detail
    elif conclusion.kind == "falls_short" and conclusion.because != "requirement":
        key = "fails_check"
    elif key in ("keep", "needs_attention"):
        are_met = {is_met_as_measured(result, rule) for rule in result.requirements} == {True}
        has_fallen = fell_within(result, result.checks.get("decay")) or missed_since_fall(result)
        if not are_met or has_fallen:
            key += "_without_claim"
        elif not conclusion.proven:
            key += "_unproven"
    news = after_refusals(words, _news(words))
    return words.say(f"lead.{key}", news=news, n=len(result.requirements))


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
    only_accuracy = all(METRICS[rule.metric].averaged_by == "case" for rule in rules)
    share = words.share_of(result.majority_class)
    is_met_by_share = not result.overall.hand_over and all(rule.holds(share) for rule in rules)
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
    return say("standing.overall", subject=subject) if has_twin and not rule.parts else subject


def _missed(words: Wording, key: str, rules: Iterable[RequirementResult]) -> str:
    return _naming(words, key, (_missed_subject(words, rule) for rule in rules), _MOST_MISSED)


def _missed_more_widely(words: Wording) -> str | None:
    """The first sentence names only the worst class."""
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
        key = "nearly_cures" if missed in option.narrowly else "cures"
        if (name := challenger_of(way)) is not None:
            sentences = [say(f"standing.challenger_{key}", name=name)]
        else:
            sentences = [say(f"standing.{key}", way=say(f"options.ways.{way}"))]
        if extra := clear_extra_cost(option):
            batch = batch_of(words)
            amount = batch.rounded(extra)
            sentences.append(say("standing.cure_costs", amount=amount, batch=batch.name))
        return sentences
    return []


def _overall_metric_in_the_news(words: Wording) -> str | None:
    result, conclusion = words.result, words.result.conclusion
    if conclusion.because == "little_gain" and result.overall.cost is None:
        return "automation_rate"
    if conclusion.requirement is None or conclusion.detail == "in_real_use":
        return None
    rule = result.requirements[conclusion.requirement]
    return rule.metric if is_overall(result, rule) else None


def _split_unless_said(words: Wording) -> str | None:
    """With a hand-over or approvals, the two numbers that only mean something together."""
    result, clause = words.result, statements.performance(words)
    is_split = result.overall.hand_over and not result.overall.decides_nothing
    is_credit = statements.approvals(words, result.overall.metrics) and not words.doubts_the_data
    if not (is_split or is_credit) or _news(words) == clause:
        return None
    if is_split and (unsaid := _OTHER_HALF.get(_overall_metric_in_the_news(words) or "")):
        clause = statements.as_tested(words, statements.overall_statement(words, unsaid))
    return words.say("summary.performance", clause=clause)


def _overrides(words: Wording) -> str | None:
    """A pass must not be read as one by the policy."""
    say, check = words.say, words.result.checks.get("policy_override")
    if check is None or not check.counts:
        return None
    overrides = words.result.facts.overrides
    changes = [override_text(say, override) for override in overrides[:_MOST_OVERRIDES]]
    if more := len(overrides[_MOST_OVERRIDES:]):
        changes.append(say("standing.overrides_more", n=more, place=words.checklist_place))
    return say("standing.overrides", changes=changes)


def _about_the_targets(words: Wording) -> list[str]:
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
        return [_missed(words, f"standing.also_missed{'_today' * bool(_cure(words))}", others)]
    if conclusion.kind == "falls_short" and is_met:
        return [say(f"standing.met_but_check{seemingly}", n=len(rules))]
    return []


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
    """How the targets stand. Only a spec that is judged by its rules gets a second outcome."""
    result, say, conclusion = words.result, words.say, words.result.conclusion
    if result.spec.is_pending:
        known = [*_about_the_targets(words), *_exceptions(words)]
        return say.sentences([*known, *pending.waiting(words), _overrides(words)])
    trend = trend_text(say, result) if conclusion.because == "decay" else None
    sentences = [
        trend,
        _missed_lately(words),
        *over_the_periods(say, result),
        _missed_more_widely(words),
    ]
    sentences += [_split_unless_said(words), *_cure(words)]
    sentences = [among_answered(words), *sentences, *_about_the_targets(words)]
    if result.knows_only_passed and conclusion.detail != "passed_only":
        sentences.append(say("standing.cut_off_unjudged"))
    is_unsettled = conclusion.kind == "cannot_tell" and conclusion.detail != "passed_only"
    if is_unsettled and result.spec.judge_by == "rules" and result.verdict == "fail":
        sentences.append(say("standing.fails_anyway"))
    if conclusion.kind in ("keep", "needs_attention"):
        sentences += _exceptions(words)
    return say.sentences([*sentences, *stark_groups(words), _overrides(words)])
