"""Why a model that misses no target is kept only for now."""

from reportgen.checks.shared.targets import in_real_use, is_open
from reportgen.report.words import against, fairness, statements
from reportgen.report.words.requirements import in_doubt
from reportgen.report.words.rounding import shown_bound
from reportgen.report.words.wording import Wording
from reportgen.result import RequirementResult
from reportgen.result.judgements import UNNAMED, straddles


def _counted(words: Wording, rule: RequirementResult) -> str:
    """The cases that the figure rests on."""
    overall, name = words.result.overall, statements.class_of(rule) or words.result.positive_class
    if name is not None and rule.metric in ("recall", "fnr"):
        return words.of_class(overall.decided_cases(name), name)
    return words.say("because.for_now.cases", n=overall.cases)


def why_unproven(words: Wording, target: RequirementResult) -> str:
    if target.against is not None:
        return against.clause(words, target)
    say, rule = words.say, in_doubt(target)
    is_floor = rule.min is not None and rule.max is None
    bar = shown_bound(say, rule.metric, rule.min or 0.0) if is_floor else words.bound(rule)
    if not is_open(words.result, rule):
        clause = statements.of_requirement(words, rule)
        return say("because.for_now.no_range", clause=clause, bar=bar)
    if straddles(rule, live := in_real_use(words.result, rule)):
        clause = statements.of_requirement(words, rule, live)
        return say("because.for_now.in_real_use", clause=clause, bar=bar)
    if not straddles(rule, rule.estimate) or (rule.parts and rule.parts[0].name == UNNAMED):
        return say("because.for_now.in_part", subject=words.subject(rule))
    if say.registry[rule.metric].compares_groups:
        clause = fairness.rule_clause(say, words.result, rule) or words.subject(rule, plain=True)
    else:
        clause = statements.as_tested(words, statements.of_requirement(words, rule))
    if rule.each is not None:
        return say("because.for_now.in_group", clause=clause, bar=bar)
    return say("because.for_now.chance", clause=clause, bar=bar, counted=_counted(words, rule))
