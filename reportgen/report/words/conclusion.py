"""The conclusion in words: the one thing that matters most."""

from reportgen.checks.costlier_than_baseline import judged_cost
from reportgen.checks.decay import has_fallen
from reportgen.checks.little_gain import saves_little
from reportgen.checks.shared.targets import (
    in_real_use,
    is_met_as_measured,
    is_overall,
    least_proven,
)
from reportgen.report.words import against, fairness, pending, statements
from reportgen.report.words.findings import owners_finding
from reportgen.report.words.money import batch_of
from reportgen.report.words.news import after_refusals
from reportgen.report.words.people import assuming
from reportgen.report.words.recalibration import mispricing_lead
from reportgen.report.words.rounding import apart
from reportgen.report.words.unproven import why_unproven
from reportgen.report.words.wording import Wording
from reportgen.result import RequirementResult, Result
from reportgen.result.options import ADJUSTMENTS, challenger_of

_MOST_CITED = 2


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
        loss = batch.saving(no_model)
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
    if words.registry[rule.metric].compares_groups:
        return fairness.rule_clause(words.say, words.result, rule)
    if rule.status == "inconclusive" and (rule.estimate.value is None or rule.each):
        return None
    return statements.of_requirement(words, rule)


def _requirement(words: Wording, position: int) -> str:
    result, say = words.result, words.say
    rule = result.requirements[position]
    if rule.against is not None:
        return against.clause(words, rule)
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
    return owners_finding(words, name)["evidence"].rstrip(".。")


def _better_way(words: Wording, way: str) -> str:
    option, batch = words.result.options[way], batch_of(words)
    amount = batch.net_saving(option)
    if (name := challenger_of(way)) is None:
        doing = words.say(f"options.ways.{way}")
        return words.say("because.adjustment", way=doing, amount=amount, batch=batch.name)
    at = "_at" if option.cuts else ""
    if option.saving is None:
        subject = words.say.metric_words(option.objective or "", "phrase")
        return words.say(f"because.challenger_better{at}", name=name, subject=subject)
    return words.say(f"because.challenger{at}", name=name, amount=amount, batch=batch.name)


def what_it_saves(words: Wording) -> str | None:
    cost, no_model, batch = judged_cost(words.result), words.no_model, batch_of(words)
    total = (no_model and no_model.in_use.cost) or 0.0
    if not (cost and no_model and words.say.currency) or total <= cost.total:
        return None
    if saves_little(words.result, cost.total, total):
        return None
    amount = -batch.saving(no_model)
    return words.say("because.saves", baseline=no_model.baseline, amount=amount, batch=batch.name)


def _meets_every_target(result: Result) -> bool:
    are_met = {is_met_as_measured(result, rule) for rule in result.requirements} == {True}
    return are_met and not has_fallen(result)


def cited_targets(result: Result) -> list[RequirementResult]:
    """Those whose figures follow "It meets its targets". The picture has the rest."""
    if result.conclusion.stamp != "keep" or not _meets_every_target(result):
        return []
    # A comparison is long, so it is cited alone. Otherwise it has a sentence of its own.
    levels = [rule for rule in result.requirements if rule.against is None]
    levels.sort(key=lambda rule: not is_overall(result, rule))
    return levels[:_MOST_CITED] or result.requirements[:1]


def _targets_met(words: Wording, rules: list[RequirementResult]) -> str:
    if rules[0].against is not None:
        return against.clause(words, rules[0])
    overall = {rule.metric for rule in rules if is_overall(words.result, rule)}
    if words.result.overall.hand_over and overall == {"accuracy", "automation_rate"}:
        return statements.performance(words)
    clauses = (_measured(words, rule) or words.subject(rule, plain=True) for rule in rules)
    clause = statements.joined(words, list(dict.fromkeys(clauses)))
    return statements.as_tested(words, statements.among_passed(words, clause))


def main_news(words: Wording) -> str:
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
    if cited := cited_targets(words.result):
        return _targets_met(words, cited)
    return what_it_saves(words) or statements.performance(words)


def first_sentence(words: Wording) -> str:
    result, conclusion = words.result, words.result.conclusion
    if lead := mispricing_lead(words):
        return lead
    key = conclusion.stamp
    if conclusion.kind == "cannot_tell" and conclusion.detail in ("doubt", "passed_only"):
        key = conclusion.detail
    elif conclusion.kind == "falls_short" and conclusion.because != "requirement":
        key = "fails_check"
    elif key in ("keep", "needs_attention"):
        if not _meets_every_target(result):
            key += "_without_claim"
        elif not conclusion.proven:
            key += "_unproven"
    news = after_refusals(words, main_news(words))
    return words.say(f"lead.{key}", news=news, n=len(result.requirements))
