"""The groups that a requirement or a check names, as words for the slots of its messages."""

from typing import Any

from reportgen.i18n import Locale, clipped
from reportgen.metrics.registry import METRICS
from reportgen.report.words.group_names import (
    group_in_words,
    group_label,
    grouping_judged,
    grouping_named,
    grouping_title,
)
from reportgen.result import CheckResult, RequirementResult, Result
from reportgen.result.judgements import UNNAMED


def part_name(say: Locale, result: Result, rule: RequirementResult, name: str) -> str:
    """Of a class or a group under the requirement."""
    return group_label(say, grouping_judged(result.spec, rule), name) if rule.each else name


def worst_group(say: Locale, result: Result, rule: RequirementResult) -> dict[str, str]:
    """For a requirement with `each`: `column`, the group's `name`, and `where` it is."""
    grouping, worst = grouping_judged(result.spec, rule), rule.parts[0].name
    column = clipped(grouping_title(grouping))
    if worst == UNNAMED:
        return {"column": column, "name": "", "where": say("groups.is_small", column=column)}
    name, where = group_label(say, grouping, worst), group_in_words(say, grouping, worst)
    return {"column": column, "name": name, "where": where}


def figure_of(rule: RequirementResult) -> str:
    """Whose figure a requirement with `each` shows, as a key of the messages `gauges`."""
    if rule.together:
        return "together"
    if rule.parts[0].name == UNNAMED:
        return "small_slice" if rule.parts[0].status == "fail" else "together"
    has_small = any(part.name == UNNAMED and part.status != "skipped" for part in rule.parts)
    return "worst_large_slice" if has_small else "worst_slice"


def _fall(say: Locale, check: CheckResult) -> dict[str, str]:
    """How the slice moved since the previous period, and the sentences on everything else."""
    metric, evidence = check.evidence.get("slice_metric"), check.evidence
    before, now = check.number("slice_before"), check.number("slice_now")
    if not isinstance(metric, str) or metric not in METRICS or before is None or now is None:
        return {}
    fall = say(
        "comparisons.moved",
        metric=metric,
        subject=say.metric_words(metric, "phrase"),
        moved=say("terms.rose" if now > before else "terms.fell"),
        before=before,
        now=now,
    )
    elsewhere = ""
    if others := check.number("other_slices"):
        elsewhere = say("comparisons.rest.others", n=others)
    elif (key := f"comparisons.rest.{evidence.get('rest')}") in say:
        rest_before, rest_now = check.number("rest_before"), check.number("rest_now")
        elsewhere = say(key, metric=metric, before=rest_before, now=rest_now)
    return {"fall": fall, "in_the_rest": elsewhere}


def evidence_in_words(say: Locale, result: Result, check: CheckResult) -> dict[str, Any]:
    """The check's evidence, and words for the slice that it names."""
    slots: dict[str, Any] = dict(check.evidence)
    column, value = slots.get("column"), slots.get("value")
    if not (isinstance(column, str) and isinstance(value, str) and column in result.slices):
        return slots
    grouping = grouping_named(result.spec, column)
    worded = {"grouping": grouping_title(grouping), "where": group_in_words(say, grouping, value)}
    if metric := METRICS.get(str(slots.get("metric"))):
        is_as_seen = metric.ignores_class_mix(result.task)
        worded["in_rest"] = say("groups.rest" if is_as_seen else "groups.rest_at_mix")
    for key in slots.keys() & {"misses_more", "alarms_more"}:
        worded[f"{key}_name"] = group_label(say, grouping, slots[key])
    return worded | _fall(say, check) | slots
