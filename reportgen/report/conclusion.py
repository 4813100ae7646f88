"""The conclusion in words: the one thing that matters most, and how the verdict stands to it."""

from reportgen.checks import evidence
from reportgen.checks.checklist import verdict_of
from reportgen.checks.costlier_than_baseline import baseline_to_beat, judged_cost
from reportgen.metrics.registry import METRICS
from reportgen.report import fairness_words, statements
from reportgen.report.money import advised_way, batch_of
from reportgen.report.rounding import apart
from reportgen.report.validation_words import override_text, trend_text
from reportgen.report.wording import Wording
from reportgen.result import RequirementResult

_MOST_OVERRIDES = 2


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
        return say("because.guessing.one_answer", name=answers.pop())
    return say("because.guessing.worse" if detail == "worse" else "because.guessing.found")


def _dearer(words: Wording) -> str:
    result, say = words.result, words.say
    cost, baseline = judged_cost(result), baseline_to_beat(result)
    assert cost and baseline
    if result.conclusion.kind != "do_not_rely":
        return say("because.may_not_pay", baseline=baseline.name)
    if cost.total <= 0 or baseline.total < 0:
        batch = batch_of(words)
        loss = batch.rounded(baseline.saving)
        return say("because.loses", amount=loss, batch=batch.name, baseline=baseline.name)
    ours, theirs = apart(cost.total / result.overall.weight, baseline.total / result.overall.weight)
    key = "because.dearer" if cost is result.overall.cost else "because.dearer_in_real_use"
    return say(key, ours=ours, theirs=theirs)


def _thin(words: Wording, name: str) -> str:
    of_class = words.result.overall.per_class[name]
    decided = words.result.overall.decided_cases(name)
    cases = words.of_class(decided, name)
    if not of_class.cases:
        return words.say("because.none_of_class", name=name)
    recall = words.shown("recall", of_class.metrics["recall"], name)
    if not decided:
        return words.say("because.all_of_class_handed_over", name=name)
    thin = words.say("because.thin", counted=cases, low=recall["low"], high=recall["high"])
    return words.say("statements.among_decided", clause=thin) if decided < of_class.cases else thin


def _measured(words: Wording, rule: RequirementResult) -> str | None:
    if METRICS[rule.metric].compares_groups:
        return fairness_words.rule_clause(words.say, words.result, rule)
    if rule.status == "inconclusive" and (rule.estimate.value is None or rule.each):
        return None
    return statements.of_requirement(words, rule)


def _requirement(words: Wording, position: int) -> str:
    result, say = words.result, words.say
    rule = result.requirements[position]
    bar = words.bar(rule)
    if result.conclusion.detail == "in_real_use":
        clause = statements.of_requirement(words, rule, evidence.in_real_use(result, rule))
        return say("because.missed_in_real_use", clause=clause, bar=bar)
    if (measured := _measured(words, rule)) is None:
        return say("because.unmeasured", subject=words.subject(rule), bar=bar)
    key = "because.unproven" if rule.status == "inconclusive" else "because.missed"
    return say(key, clause=measured, bar=bar)


def _finding(words: Wording, name: str) -> str:
    """A check's finding as a clause, if it has one, and else as its evidence."""
    check, say = words.result.checks[name], words.say
    values = statements.slots_of(words, check)
    for key in (f"clauses.{name}.{check.finding}", f"clauses.{name}"):
        if say.can_say(key, values):
            return say(key, **values)
    return words.finding(name)["evidence"].rstrip(".。")


def _cheaper_way(words: Wording) -> str:
    conclusion, batch = words.result.conclusion, batch_of(words)
    action = next(action for action in conclusion.actions if action.id == conclusion.because)
    if action.challenger is not None:
        return words.say("because.challenger", name=action.challenger)
    return words.say(
        f"because.{advised_way(words)}", amount=batch.rounded(action.worth or 0), batch=batch.name
    )


def _what_it_achieves(words: Wording) -> str:
    baseline, batch = baseline_to_beat(words.result), batch_of(words)
    if baseline is None or baseline.saving >= 0 or not words.say.currency:
        return statements.performance(words)
    saved = batch.gap(baseline.total, baseline.total + baseline.saving)
    return words.say("because.saves", amount=saved, batch=batch.name, baseline=baseline.name)


def _news(words: Wording) -> str:
    conclusion = words.result.conclusion
    match conclusion.because:
        case "guessing":
            return _guessing(words)
        case "requirement" if conclusion.requirement is not None:
            return _requirement(words, conclusion.requirement)
        case "low_support" if conclusion.of_class is not None:
            return _thin(words, conclusion.of_class)
        case "costlier_than_baseline" if conclusion.kind != "falls_short":
            return _dearer(words)
        case "threshold" | "challenger":
            return _cheaper_way(words)
        case name if name in words.result.checks:
            return _finding(words, name)
    return _what_it_achieves(words)


def first_sentence(words: Wording) -> str:
    result, conclusion = words.result, words.result.conclusion
    key: str = conclusion.kind
    if conclusion.kind == "cannot_tell" and conclusion.detail in ("doubt", "passed_only"):
        key = conclusion.detail
    elif conclusion.kind == "falls_short" and conclusion.because != "requirement":
        key = "fails_check"
    elif conclusion.kind in ("keep", "needs_attention"):
        statuses = {rule.status for rule in result.requirements}
        if statuses != {"pass"}:
            key += "_without_claim"
    return words.say(f"lead.{key}", news=_news(words), n=len(result.requirements))


def _met_in_vain(words: Wording) -> str:
    """Why meeting the targets does not settle it."""
    result, say = words.result, words.say
    rules = list(evidence.targets(result).values())
    if result.production and result.conclusion.because != "guessing" and result.positive_class:
        on_test = words.share_of(result.positive_class)
        real = result.production.prevalence
        return say("standing.met_on_test", n=len(rules), test=on_test, real=real)
    only_accuracy = all(METRICS[rule.metric].averaged_by == "case" for rule in rules)
    share = words.share_of(result.majority_class)
    is_met_by_share = not result.overall.hand_over and all(
        evidence.holds(rule, share) for rule in rules
    )
    if result.conclusion.because == "guessing" and only_accuracy and is_met_by_share:
        key = "standing.met_by_majority"
        return say(key, n=len(rules), share=share, name=result.majority_class)
    return say("standing.met_in_vain", n=len(rules))


def _exceptions(words: Wording) -> list[str]:
    rules, say = words.result.requirements, words.say
    sentences = []
    if waived := [rule for rule in rules if rule.status == "waived" and rule.waiver]:
        until = min(rule.waiver.until for rule in waived if rule.waiver)
        subjects = [words.subject(rule, plain=True) for rule in waived[:3]]
        sentences.append(say("standing.waived", subjects=dict.fromkeys(subjects), until=until))
    if any(rule.status == "warn" for rule in rules):
        sentences.append(say("standing.borderline"))
    return sentences


def _missed_subject(words: Wording, rule: RequirementResult) -> str:
    result, say = words.result, words.say
    failed = sum(part.status == "fail" for part in rule.parts)
    if rule.each_class and failed > 1:
        subject = say.formats["metric"](rule.metric)
        return say("standing.in_parts", subject=subject, failed=failed, n=len(rule.parts))
    subject = words.subject(rule, plain=True)
    has_twin = any(other.parts and other.metric == rule.metric for other in result.requirements)
    return say("standing.overall", subject=subject) if has_twin and not rule.parts else subject


def _threshold_cures_it(words: Wording) -> bool:
    conclusion = words.result.conclusion
    if conclusion.requirement is None or conclusion.detail or not words.urges_threshold:
        return False
    metric = words.result.requirements[conclusion.requirement].metric
    return words.advice is not None and metric in words.advice.meets_on_test


def _split_unless_said(words: Wording) -> list[str]:
    """With a hand-over or approvals, the two numbers that only mean something together."""
    result = words.result
    is_split = result.overall.hand_over and not result.overall.decides_nothing
    is_credit = statements.approvals(words, result.overall.metrics) and not words.doubts_the_data
    if not (is_split or is_credit) or _news(words) == statements.performance(words):
        return []
    return [words.say("summary.performance", clause=statements.performance(words))]


def _overrides(words: Wording) -> str | None:
    """A pass must not be read as one by the policy."""
    say, check = words.say, words.result.checks.get("policy_override")
    if check is None or not check.counts:
        return None
    overrides = words.result.facts.overrides
    changes = [override_text(say, override) for override in overrides[:_MOST_OVERRIDES]]
    if more := len(overrides[_MOST_OVERRIDES:]):
        changes.append(say("standing.overrides_more", n=more))
    return say("standing.overrides", changes=changes)


def standing(words: Wording) -> str:
    """Where the spec's rules say something else than the conclusion, both are said."""
    result, say, conclusion = words.result, words.say, words.result.conclusion
    by_rules, rules = verdict_of(result, result.checks), evidence.targets(result).values()
    is_met = bool(rules) and all(rule.status in ("pass", "warn") for rule in rules)
    missed = [rule for rule in rules if rule.status == "fail"]
    sentences = [say(f"standing.{advised_way(words)}_cures")] if _threshold_cures_it(words) else []
    if conclusion.kind == "no_target":
        sentences.append(say("standing.no_target"))
    elif conclusion.detail == "passed_only":
        sentences.append(say("summary.performance", clause=statements.performance(words)))
        if missed or is_met:
            subjects = dict.fromkeys(_missed_subject(words, rule) for rule in missed[:2])
            key = "standing.missed_on_passed" if missed else "standing.met_on_passed"
            sentences.append(say(key, subjects=subjects, n=len(rules)))
    elif conclusion.kind == "cannot_tell":
        if is_met or missed:
            key = "met_unproven" if is_met else "missed_unproven"
            why = "doubt" if words.doubts_the_data else "few"
            sentences.append(say(f"standing.{key}.{why}", n=len(rules)))
        if by_rules == "fail":
            sentences.append(say("standing.fails_anyway"))
    elif is_met and (conclusion.kind == "do_not_rely" or conclusion.detail == "in_real_use"):
        sentences.append(_met_in_vain(words))
    elif others := [
        rule
        for index, rule in evidence.targets(result).items()
        if rule.status == "fail" and index != conclusion.requirement
    ]:
        subjects = dict.fromkeys(_missed_subject(words, rule) for rule in others[:2])
        key = "standing.also_missed_more" if len(others) > 2 else "standing.also_missed"
        sentences.append(say(key, subjects=subjects))
    elif conclusion.kind == "falls_short" and is_met:
        sentences.append(say("standing.met_but_check", n=len(rules)))
    if conclusion.kind in ("keep", "needs_attention"):
        sentences += _exceptions(words)
    if by_rules != result.verdict:
        sentences.append(say(f"standing.judged_{result.verdict}"))
    trend = trend_text(say, result) if conclusion.because == "decay" else None
    return say.sentences([trend, *_split_unless_said(words), *sentences, _overrides(words)])
