"""The result as pages may show it: without the figures of groups that are too small to judge."""

from reportgen.result import Evaluation, RequirementResult, Result
from reportgen.result.judgements import UNNAMED
from reportgen.spec.models import smallest_slice
from reportgen.stored.small_groups import WITHHELD, with_unnamed_parts


def _requirement(result: Result, rule: RequirementResult) -> RequirementResult:
    if rule.each is None or rule.metric not in result.overall.metrics:
        return rule
    small = {UNNAMED, *result.facts.too_small.get(rule.each, ())}
    return with_unnamed_parts(rule, small, result.overall)


def is_small(result: Result, group: Evaluation) -> bool:
    return group.cases < smallest_slice(result.spec)


def _period(result: Result, period: Evaluation) -> Evaluation:
    if not is_small(result, period):
        return period
    return period.model_copy(update={"metrics": dict.fromkeys(period.metrics, WITHHELD)})


def for_pages(result: Result) -> Result:
    if not (result.slices or result.periods):
        return result
    return result.model_copy(
        update={
            "requirements": [_requirement(result, rule) for rule in result.requirements],
            "periods": {name: _period(result, period) for name, period in result.periods.items()},
        }
    )
