"""Groups against their reference in words. Each sentence gives the rates of both."""

from collections.abc import Mapping
from dataclasses import dataclass

from reportgen.checks import fairness_gap
from reportgen.checks.fairness_gap import Disparity, clear_disparities, disparities
from reportgen.groupings import Grouping
from reportgen.i18n import Locale, clipped
from reportgen.metrics.fairness import GROUP_METRICS, IMPACT_RATIO, SELECTION_RATE, GroupMetric
from reportgen.report.words.group_names import (
    group_in_words,
    group_label,
    grouping_named,
    grouping_title,
)
from reportgen.report.words.listing import first_few
from reportgen.report.words.rounding import Shown, bounds_of, shown
from reportgen.result import RequirementResult, Result, Treatment

_NOTABLY_WIDER = 1.05


@dataclass(frozen=True)
class GroupWords:
    """For one grouping, under one set of decisions."""

    say: Locale
    result: Result
    name: str
    treatment: Treatment

    @classmethod
    def today(cls, say: Locale, result: Result, name: str | None) -> "GroupWords":
        assert name is not None
        return cls(say, result, name, result.fairness[name])

    @property
    def grouping(self) -> Grouping:
        return grouping_named(self.result.spec, self.name, for_fairness=True)

    @property
    def title(self) -> str:
        return grouping_title(self.grouping)

    def label(self, group: str) -> str:
        return group_label(self.say, self.grouping, group)

    def where(self, group: str) -> str:
        return group_in_words(self.say, self.grouping, group)

    def shown(self, metric: str, group: str) -> Shown:
        """Rounded so that it crosses no bound that a reader could compare it with."""
        rules = [r for r in self.result.requirements if (r.metric, r.each) == (metric, self.name)]
        bounds = [bound for rule in rules for bound in bounds_of(rule)]
        if metric == IMPACT_RATIO.name:
            bounds.append(self.result.spec.checks.fairness_gap.min_ratio)
        return shown(self.say, metric, self.treatment.groups[group].metrics[metric], bounds)

    def _rates(self, metric: GroupMetric, group: str) -> list[str]:
        """The group's and, if the metric reads one, the reference's, as the tables have them."""
        reference = self.treatment.reference
        if metric.parity is None or reference is None:
            return [self.shown(metric.rate, group)["value"]]
        rates = [self.treatment.groups[name].metrics[metric.rate] for name in (group, reference)]
        if any(rate.value is None for rate in rates):
            return [self.say("terms.undefined")]
        return [self.shown(metric.rate, name)["value"] for name in (group, reference)]

    def _statement(self, rate: str, value: str) -> str:
        say, treatment = self.say, self.treatment
        if rate == SELECTION_RATE.name:
            return say("fairness.favours", value=value, favourable=treatment.favourable)
        if not self.result.task.flags_or_passes:
            return say(f"statements.of_class.{rate}", value=value, name=treatment.of_class)
        # With no sentence before it, "the other cases" would leave open which are meant.
        return say("fairness.false_alarms" if rate == "fpr" else f"statements.{rate}", value=value)

    def clause(self, metric: GroupMetric, group: str) -> str:
        """As in: where “sex” is “f”, it catches 60% of fraud, against 84% where “sex” is “m”."""
        here, *there = self._rates(metric, group)
        slots = {"group": self.where(group), "clause": self._statement(metric.rate, here)}
        if not there:
            return self.say("fairness.alone", **slots)
        reference = self.where(str(self.treatment.reference))
        return self.say("fairness.against", **slots, reference=reference, there=there[0])

    def measured_clause(self, metric: GroupMetric, group: str) -> str:
        """With the ratio or the gap itself, which a target is about."""
        clause = self.clause(metric, group)
        if metric.parity is None:
            return clause
        key = "fairness.as_ratio" if metric is IMPACT_RATIO else "fairness.as_gap"
        return self.say(key, clause=clause, value=self.shown(metric.name, group)["value"])

    def both_rates(self, metric: GroupMetric, group: str) -> str:
        """Short enough for the line under a gauge."""
        here, *there = self._rates(metric, group)
        if not there:
            return self.say(
                "gauges.worst_slice", column=clipped(self.title), name=self.label(group)
            )
        return self.say(
            "gauges.both_groups",
            column=self.title,
            group=self.label(group),
            here=here,
            reference=self.label(str(self.treatment.reference)),
            there=there[0],
        )


def judged_group(rule: RequirementResult) -> str | None:
    """The worst group of a fairness requirement, unless none could be judged."""
    return None if rule.parts[0].status == "skipped" else rule.parts[0].name


def rule_clause(say: Locale, result: Result, rule: RequirementResult) -> str | None:
    if (group := judged_group(rule)) is None:
        return None
    words = GroupWords.today(say, result, rule.each)
    return words.measured_clause(GROUP_METRICS[rule.metric], group)


def rule_subject(say: Locale, result: Result, rule: RequirementResult, plain: bool) -> str:
    column = clipped(GroupWords.today(say, result, rule.each).title)
    if plain:
        subject = say.metric_words(rule.metric, "phrase")
        return say("fairness.subject", subject=subject, column=column)
    return say("requirement.each", subject=say.metric(rule.metric), column=column)


def rule_notes(say: Locale, result: Result, rule: RequirementResult) -> list[str]:
    """Groups that were not judged are counted, not named."""
    words, notes = GroupWords.today(say, result, rule.each), []
    for status in ("fail", "inconclusive", "warn"):
        names = [say.label(words.label(part.name)) for part in rule.parts if part.status == status]
        if names:
            notes.append(say(f"requirement.parts.{status}", names=first_few(say, names)))
    if (group := judged_group(rule)) is not None:
        notes.append(say("fairness.worst", clause=words.clause(GROUP_METRICS[rule.metric], group)))
        if skipped := sum(part.status == "skipped" for part in rule.parts):
            notes.append(say("fairness.not_judged", n=skipped))
    return notes


def finding_slots(say: Locale, result: Result, evidence: fairness_gap.Evidence) -> dict[str, str]:
    """What the messages of `fairness_gap` need beside its evidence."""
    metric = GROUP_METRICS.get(evidence.metric or "")
    if metric is None or evidence.grouping is None or evidence.group is None:
        return {}
    words = GroupWords.today(say, result, evidence.grouping)
    return {"comparison": words.clause(metric, evidence.group)}


def widened(result: Result, other: Mapping[str, Treatment]) -> Disparity | None:
    """The worst clear gap under other decisions that is wider than it is today."""
    widths_today = {one.key: one.width for one in disparities(result.fairness)}
    for one in clear_disparities(result.spec, other):
        if one.width > _NOTABLY_WIDER * widths_today.get(one.key, 0.0):
            return one
    return None


def widened_gap(say: Locale, result: Result, other: Mapping[str, Treatment]) -> str | None:
    """That of `widened`, as a clause."""
    if (one := widened(result, other)) is None:
        return None
    return GroupWords(say, result, one.grouping, other[one.grouping]).clause(one.metric, one.group)


def caution(say: Locale, result: Result, other: Mapping[str, Treatment]) -> str | None:
    """A warning to follow an option's advice, if its decisions would widen a gap."""
    clause = widened_gap(say, result, other)
    return clause and say("fairness.caution", clause=clause)
