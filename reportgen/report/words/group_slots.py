"""The groups that a requirement or a check names, as words for the slots of its messages."""

from reportgen.checks import regression, slice_gap, weak_group
from reportgen.i18n import Locale, Written, clipped
from reportgen.metrics.estimates import moved_to
from reportgen.report.words.group_names import (
    group_in_words,
    group_label,
    grouping_judged,
    grouping_named,
    grouping_title,
    rule_in_words,
)
from reportgen.report.words.rounding import shown
from reportgen.result import RequirementResult, Result
from reportgen.result.discovery import DiscoveredGroup
from reportgen.result.judgements import UNNAMED

# Every rate of a discovered group is a share of mistakes, and is rounded as this one is.
GROUP_RATE = "fnr"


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
        return slots
    if evidence.metric is not None:
        slots["measure"] = measure_in_sentence(say, evidence.metric, evidence.of_class)
    if evidence.misses_more is not None and evidence.alarms_more is not None:
        slots["misses_more_name"] = group_label(say, grouping, evidence.misses_more)
        slots["alarms_more_name"] = group_label(say, grouping, evidence.alarms_more)
    return slots


def rates_of_group(say: Locale, group: DiscoveredGroup) -> dict[str, Written]:
    """Its rate and the rest's, each with the digits that its interval supports."""
    rates = {"rate": group.rate, "rest": group.rest}
    if group.plain and group.failing == "error_rate":
        rates["plain_rest"] = moved_to(group.plain.rest, group.rest)
    return {slot: Written(shown(say, GROUP_RATE, one)["value"]) for slot, one in rates.items()}


def group_failure(say: Locale, result: Result, evidence: weak_group.Evidence) -> dict[str, str]:
    """`where` and `fails`, for a group that `discover` found."""
    key, rest, plain = f"discovery.fails.{evidence.failing}", evidence.rest, evidence.plain_rest
    if evidence.rule is None or evidence.rate is None or rest is None or key not in say:
        return {}
    rates: dict[str, object] = {"rate": evidence.rate, "rest": rest, "plain_rest": plain}
    for group in result.discovered:
        if (group.rule, group.rate.value) == (evidence.rule, evidence.rate):
            rates |= rates_of_group(say, group)
    if evidence.of_class is not None:
        key += "_of_class"
    elif plain is not None:
        key += "_plain" if rates["plain_rest"] == rates["rest"] else "_both"
    return {
        "where": rule_in_words(say, evidence.rule, evidence.banded or ()),
        "fails": say(key, name=evidence.of_class, **rates),
    }
