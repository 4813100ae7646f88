"""Groups in words: "age: 25 to under 62" for the result's `25..62`."""

from collections import Counter
from collections.abc import Container, Mapping

from reportgen.groupings import BLANK, OTHER, Grouping, Split, band_ends
from reportgen.i18n import Locale, chinese
from reportgen.result import RequirementResult, Result
from reportgen.spec.groupings import fairness_groupings, grouping_of, slice_groupings
from reportgen.spec.models import Spec


def grouping_named(spec: Spec, name: str, for_fairness: bool = False) -> Grouping:
    """A name that only a later release understands is taken for one column."""
    listed = fairness_groupings(spec) if for_fairness else slice_groupings(spec)
    unknown = Grouping((Split(name),))
    return next((grouping for grouping in listed if grouping.name == name), unknown)


def grouping_judged(spec: Spec, rule: RequirementResult) -> Grouping:
    """What the requirement's `each` stands for."""
    assert rule.each is not None
    for written in spec.requirements:
        if written.metric == rule.metric and written.metric in spec.registry:
            grouping = grouping_of(spec, written)
            if grouping and grouping.name == rule.each:
                return grouping
    return grouping_named(spec, rule.each)


def grouping_title(grouping: Grouping) -> str:
    return " × ".join(grouping.columns)


def _band(say: Locale, value: str) -> str | None:
    ends = band_ends(value)
    if ends is None:
        return None
    low, high = ends
    if low is None:
        return say("groups.band.any" if high is None else "groups.band.below", high=high)
    return say("groups.band.from" if high is None else "groups.band.between", low=low, high=high)


def _part(say: Locale, value: str, is_band: bool) -> str:
    if value == BLANK:
        return say("groups.blank")
    return (is_band and _band(say, value)) or value


def group_label(say: Locale, grouping: Grouping, value: str) -> str:
    """For a row of a table, under the grouping's title."""
    if value == OTHER:
        return say("groups.other")
    parts = zip(grouping.splits, grouping.parts_of(value), strict=False)
    return " · ".join(_part(say, part, split.has_bands) for split, part in parts)


def _condition(say: Locale, column: str, value: str, is_band: bool) -> str:
    if value == BLANK:
        return say("groups.is_blank", column=column)
    if is_band and (band := _band(say, value)):
        return say("groups.is_in_band", column=column, band=band)
    return say("groups.is", column=column, value=value)


def rule_in_words(say: Locale, rule: Mapping[str, str], banded: Container[str]) -> str:
    """As in: “region” is “South” and “age” is under 25."""
    parts = [_condition(say, column, value, column in banded) for column, value in rule.items()]
    joiner = say.conventions.condition_joiner
    return joiner.join(parts) if joiner else say.listed(parts)


def named_groups(result: Result) -> set[str]:
    """The values that say which group they are with no column, as 三线 does and 较高 does not."""
    if result.spec.language != "zh":
        return set()
    groups = {(name, value) for name, values in result.slices.items() for value in values}
    groups |= {(name, value) for name, one in result.fairness.items() for value in one.groups}
    columns = Counter(value for _, value in groups)
    return {
        value
        for value, n in columns.items()
        if n == 1 and value not in result.overall.per_class and chinese.names_a_group(value)
    }


def group_in_words(say: Locale, grouping: Grouping, value: str) -> str:
    """For a sentence, after "where"."""
    if value == OTHER:
        return say("groups.is_other", column=grouping_title(grouping))
    if value in say.named_groups:
        return value
    rule = dict(zip(grouping.columns, grouping.parts_of(value), strict=False))
    return rule_in_words(say, rule, [split.column for split in grouping.splits if split.has_bands])
