"""The groups that a requirement or a check names, as words for the slots of its messages."""

from reportgen.checks import regression, slice_gap, weak_group
from reportgen.i18n import Locale, clipped
from reportgen.report.words.group_names import (
    group_in_words,
    group_label,
    grouping_judged,
    grouping_named,
    grouping_title,
    rule_in_words,
)
from reportgen.result import RequirementResult, Result
from reportgen.result.judgements import UNNAMED


def measure_name(say: Locale, metric: str, of_class: str | None) -> str:
    name = say.metric(metric)
    return name if of_class is None else say("requirement.of_class", subject=name, name=of_class)


def measure_in_sentence(say: Locale, metric: str, of_class: str | None) -> str:
    key = "slices.measure" if of_class is None else "slices.measure_of_class"
    return say(key, metric=metric, name=of_class)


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


def _fall(say: Locale, evidence: regression.Evidence) -> dict[str, str]:
    """How the slice moved since the previous period, and the sentences on everything else."""
    metric, before, now = evidence.slice_metric, evidence.slice_before, evidence.slice_now
    if metric is None or metric not in say.registry or before is None or now is None:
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
    if evidence.other_slices:
        elsewhere = say("comparisons.rest.others", n=evidence.other_slices)
    elif (key := f"comparisons.rest.{evidence.rest}") in say:
        elsewhere = say(key, metric=metric, before=evidence.rest_before, now=evidence.rest_now)
    return {"fall": fall, "in_the_rest": elsewhere}


def slice_slots(
    say: Locale, result: Result, evidence: slice_gap.Evidence | regression.Evidence
) -> dict[str, str]:
    """Words for the slice that a finding names."""
    column, value = evidence.column, evidence.value
    if column is None or value is None or column not in result.slices:
        return {}
    grouping = grouping_named(result.spec, column)
    slots = {"grouping": grouping_title(grouping), "where": group_in_words(say, grouping, value)}
    if evidence.metric is not None and evidence.metric in say.registry:
        is_as_seen = slice_gap.is_as_seen(result, evidence.metric)
        slots["in_rest"] = say("groups.rest" if is_as_seen else "groups.rest_at_mix")
    if isinstance(evidence, regression.Evidence):
        return slots | _fall(say, evidence)
    if evidence.metric is not None:
        slots["measure"] = measure_in_sentence(say, evidence.metric, evidence.of_class)
    if evidence.misses_more is not None and evidence.alarms_more is not None:
        slots["misses_more_name"] = group_label(say, grouping, evidence.misses_more)
        slots["alarms_more_name"] = group_label(say, grouping, evidence.alarms_more)
    return slots


def group_failure(say: Locale, evidence: weak_group.Evidence) -> dict[str, str]:
    """`where` and `fails`, for a group that `discover` found."""
    key, rest, plain = f"discovery.fails.{evidence.failing}", evidence.rest, evidence.plain_rest
    if evidence.rule is None or evidence.rate is None or rest is None or key not in say:
        return {}
    if evidence.of_class is not None:
        key += "_of_class"
    elif plain is not None:
        key += "_plain" if say.percent(plain) == say.percent(rest) else "_both"
    return {
        "where": rule_in_words(say, evidence.rule, evidence.banded or ()),
        "fails": say(key, rate=evidence.rate, rest=rest, plain_rest=plain, name=evidence.of_class),
    }
