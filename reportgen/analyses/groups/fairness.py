"""How one set of decisions treats the groups under `fairness`."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.population import every_case
from reportgen.errors import did_you_mean, listing, quote
from reportgen.groupings import OTHER, Grouping, band_ends
from reportgen.labels import as_yaml, canonical, match
from reportgen.metrics import clustered
from reportgen.metrics.estimates import complement
from reportgen.metrics.fairness import DISPARITIES, GAPS, IMPACT_RATIO, SELECTION_RATE, GroupMetric
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.result import Estimate, GroupTreatment, Treatment
from reportgen.spec.groupings import fairness_groupings
from reportgen.spec.groups import FairnessColumn, as_grouping, columns_of
from reportgen.spec.models import Spec, refusal, smallest_slice, smallest_stored
from reportgen.spec.tree import KeyPath
from reportgen.spec.unknown_groups import ambiguous_part, is_unknown
from reportgen.stats.significance import holm, is_significant
from reportgen.stats.two_groups import Rate, p_below_share
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts, Groups, Population
from reportgen.tables.population import unlabelled_beside


def _band_holding(written: str, bands: Iterable[str]) -> str | None:
    try:
        number = float(written)
    except ValueError:
        return None
    for band in bands:
        low, high = band_ends(band) or (None, None)
        if (low is None or low <= number) and (high is None or number < high):
            return band
    return None


def _value_named(spec: Spec, column: FairnessColumn, values: Collection[str], at: KeyPath) -> str:
    assert column.reference is not None
    written = column.reference
    value = match(canonical(written), values)
    if value is None and (column.edges or column.quantiles):
        value = _band_holding(written, values)
    if value is not None:
        return value
    choice = f"Choose from {listing(list(values))}, or remove" if values else "Remove"
    merged = " Groups that privacy merged cannot serve." if spec.merges_groups else ""
    raise refusal(
        spec,
        (*at, "reference"),
        f"{quote(written)} is no group of {quote(column.column)} that can be the reference."
        f"{did_you_mean(written, values)}{merged} {choice} this to compare with the most "
        "favoured group.",
    )


def eligible_references(
    spec: Spec, grouping: Grouping, groups: Iterable[str]
) -> tuple[list[str], bool]:
    """The known groups that fit each `reference`, and whether every column has one."""
    assert spec.fairness is not None
    index = [as_grouping(written) for written in spec.fairness.groups].index(grouping)
    written = spec.fairness.groups[index]
    known = [name for name in groups if name != OTHER and not is_unknown(spec, grouping, name)]
    parts = {name: grouping.parts_of(name) for name in known}
    named = 0
    for position, column in enumerate(columns_of(written)):
        if not isinstance(column, FairnessColumn) or column.reference is None:
            continue
        at: KeyPath = ("fairness", "groups", index)
        if isinstance(written, list):
            at = (*at, position)
        present = dict.fromkeys(values[position] for values in parts.values())
        value = _value_named(spec, column, present, at)
        parts = {name: values for name, values in parts.items() if values[position] == value}
        named += 1
    return list(parts), named == len(grouping.splits)


def refuse_ambiguous_references(spec: Spec, treatments: Mapping[str, Treatment]) -> None:
    """Either guess about such a value could hide a gap, or make one up."""
    for index, grouping in enumerate(fairness_groupings(spec)):
        reference = treatments[grouping.name].reference
        if reference is None or not (part := ambiguous_part(spec, grouping, reference)):
            continue
        column, value = part
        entry = f"column: {as_yaml(column)}, unknown:"
        raise refusal(
            spec,
            ("fairness", "groups", index),
            f"{quote(value)} in {quote(column)} would be the reference for all other groups, but "
            f"it may mark a missing value. If it does, write {{{entry} [{as_yaml(value)}]}}. If it "
            f"is a real group, write {{{entry} []}}, or name a reference.",
        )


@dataclass(frozen=True)
class _Group:
    cases: int
    too_small: bool
    estimates: dict[str, Estimate]
    # Those of the estimates that are defined.
    rates: dict[str, Rate]


def _error_class(context: Context) -> int:
    assert context.favourable is not None
    return context.favourable if context.positive is None else context.positive


def _as_given(context: Context, cells: Cells) -> Cells:
    """Neither a hand-over nor an answer that is no class favours anybody."""
    assert context.favourable is not None
    other = 1 if context.favourable == 0 else 0
    answers = np.where(cells.predicted == context.favourable, context.favourable, other)
    return cells.rekeyed(predicted=answers)


def _group(context: Context, cells: Cells | None, population: Population | None) -> _Group:
    """Of a labelled sample, the rates of error need enough labels, and the selection rate none."""
    assert context.favourable is not None
    if population is None:
        assert cells is not None
        given = ModelCounts(context, Counts(_as_given(context, cells)), [context.favourable])
    else:
        favoured = replace(population, cells=_as_given(context, population.cells))
        given = every_case(context, favoured, [context.favourable])
    cases = int(given.counts.cells.total("cases"))
    sources = {SELECTION_RATE.name: (METRICS["flag_rate"], given)}
    estimates, rates = dict.fromkeys(sources, Estimate()), {}
    if context.spec.is_pending:
        estimates |= {gap.rate: Estimate(undefined="pending") for gap in GAPS}
    elif cells is not None and cells.total("cases") >= min(cases, smallest_slice(context.spec)):
        judged = ModelCounts(context, Counts(cells), [_error_class(context)])
        sources |= {gap.rate: (context.registry[gap.rate], judged) for gap in GAPS}
    else:
        estimates |= {gap.rate: Estimate(undefined="too_small") for gap in GAPS}
    for name, (metric, model) in sources.items():
        (code,) = model.codes
        estimate = estimates[name] = clustered.measure_classes(metric, model)[code]
        value, low, high = estimate.value, estimate.low, estimate.high
        if value is not None and low is not None and high is not None:
            degrees = clustered.widening_of(metric, model, code).degrees
            rates[name] = Rate(value, low, high, context.confidence, degrees)
    return _Group(cases, cases < smallest_slice(context.spec), estimates, rates)


def _p_under(bound: float, group: _Group, reference: _Group) -> float:
    """The p-value for an impact ratio under the bound. The exact binomial test must agree."""
    own, other = (one.rates.get(SELECTION_RATE.name) for one in (group, reference))
    if own is None or other is None or own.value >= bound * other.value:
        return 1.0
    return max(IMPACT_RATIO.p_past(bound, own, other), p_below_share(own, bound * other.value))


class ComparedGroups:
    """The groups of one grouping, each against the reference."""

    def __init__(self, context: Context, grouping: Grouping, counts: Mapping[str, Counts]) -> None:
        self.groups = {
            name: _group(context, one.cells, one.population) for name, one in counts.items()
        }
        for name, population in unlabelled_beside(counts).items():
            self.groups[name] = _group(context, None, population)
        eligible, self.reference_is_named = eligible_references(context.spec, grouping, self.groups)
        large = [name for name, group in self.groups.items() if not group.too_small]
        choice = [name for name in eligible if self.reference_is_named or name in large]
        self.reference = max(choice, key=self._favour, default=None)
        # The data chose the reference, so each of the k(k - 1) / 2 pairs could have been compared.
        self._choices = 1.0 if self.reference_is_named else len(large) / 2
        # For the groups that are judged although they, or the reference, have few cases.
        self.exact_p_values: dict[str, float] = {}
        self._admit_clearly_worse(context, grouping, eligible)
        self.large = [name for name, group in self.groups.items() if not group.too_small]

    def _admit_clearly_worse(
        self, context: Context, grouping: Grouping, eligible: list[str]
    ) -> None:
        """A small group is judged after all if exact tests find its impact ratio under a bound.

        These tests are a family of their own, so that they cost the large groups no power.
        """
        spec, groups = context.spec, self.groups
        # A finding names its group.
        named = [name for name, group in groups.items() if group.cases >= smallest_stored(spec)]
        eligible = [name for name in eligible if name in named]
        reference = self.reference or max(eligible, key=self._favour, default=None)
        if reference not in named:
            return
        choices = max(self._choices if self.reference else len(eligible) / 2, 1.0)
        is_thin = groups[reference].too_small
        tested = [n for n in named if n != reference and (is_thin or groups[n].too_small)]
        tests = len(tested) * len(fairness_groupings(spec)) * choices
        settings = spec.checks.fairness_gap
        bounds = [(settings.min_ratio, settings.alpha)]
        bounds += [
            (rule.min, 1 - context.confidence)
            for rule in spec.requirements
            if rule.metric == IMPACT_RATIO.name
            and rule.min
            and context.grouping_of(rule) == grouping
        ]
        for name in tested:
            p_values = [
                tests * _p_under(bound, groups[name], groups[reference]) for bound, _ in bounds
            ]
            if any(map(is_significant, p_values, [alpha for _, alpha in bounds])):
                self.exact_p_values[name] = min(p_values[0], 1.0)
                self.reference, self._choices = reference, choices
                for one in (name, reference):
                    groups[one] = replace(groups[one], too_small=False)

    def _favour(self, name: str) -> tuple[float, int]:
        group = self.groups[name]
        return group.estimates[SELECTION_RATE.name].value or 0.0, group.cases

    def estimate(self, metric: GroupMetric, name: str) -> Estimate:
        own = self.groups[name]
        if metric.parity is None or metric.rate not in own.rates:
            return own.estimates[metric.rate]
        if self.reference not in self.large:
            return Estimate(undefined="no_reference")
        reference = self.groups[self.reference]
        if metric.rate not in reference.rates:
            return Estimate(undefined="reference_lacks_cases")
        if name == self.reference:
            return Estimate(value=metric.parity, undefined="is_reference")
        return metric.compare(own.rates[metric.rate], reference.rates[metric.rate])

    def judged(self, metric: GroupMetric) -> list[str]:
        """The large enough groups in which the metric has a value and an interval."""
        return [name for name in self.large if self.estimate(metric, name).low is not None]

    def p_past(self, metric: GroupMetric, name: str, bound: float) -> float:
        """For one of `judged`. It allows for how the reference was chosen, and for nothing else."""
        own = self.groups[name].rates[metric.rate]
        if metric.parity is None:
            return metric.p_past(bound, own, own)
        assert self.reference is not None
        p_value = metric.p_past(bound, own, self.groups[self.reference].rates[metric.rate])
        return min(1.0, p_value * self._choices)


def _p_values(context: Context, compared: ComparedGroups) -> dict[tuple[str, str], float]:
    """By group and metric, for `fairness_gap`."""
    min_ratio = context.spec.checks.fairness_gap.min_ratio
    p_values = {}
    for name in compared.judged(IMPACT_RATIO):
        if name in compared.exact_p_values:
            continue
        is_under = (compared.estimate(IMPACT_RATIO, name).value or 0.0) < min_ratio
        p_value = compared.p_past(IMPACT_RATIO, name, min_ratio) if is_under else 1.0
        p_values[name, IMPACT_RATIO.name] = p_value
    for gap in GAPS:
        for name in compared.judged(gap):
            p_values[name, gap.name] = compared.p_past(gap, name, 0.0)
    return p_values


def _share_handed_over(model: ModelCounts) -> Estimate:
    return complement(clustered.measure(METRICS["automation_rate"], model) or Estimate())


def _handed_over(context: Context, counts: Mapping[str, Counts]) -> dict[str, Estimate]:
    """By group. It needs no truth, so in a labelled sample it is of every case."""
    if not any((one.population or one).cells.is_handed.any() for one in counts.values()):
        return {}
    assert context.favourable is not None
    codes = [context.favourable]
    models = {
        name: every_case(context, one.population, codes)
        if one.population
        else ModelCounts(context, Counts(one.cells), codes)
        for name, one in counts.items()
    }
    for name, population in unlabelled_beside(counts).items():
        models[name] = every_case(context, population, codes)
    return {name: _share_handed_over(model) for name, model in models.items()}


def _treatment(
    context: Context, compared: ComparedGroups, handed_over: Mapping[str, Estimate]
) -> Treatment:
    assert context.favourable is not None
    groups = {}
    for name, group in compared.groups.items():
        disparities = {metric.name: compared.estimate(metric, name) for metric in DISPARITIES}
        groups[name] = GroupTreatment(
            cases=group.cases,
            too_small=group.too_small,
            metrics=group.estimates | disparities,
            handed_over=handed_over.get(name),
        )
    return Treatment(
        reference=compared.reference,
        reference_is_named=compared.reference_is_named,
        favourable=context.classes.names[context.favourable],
        of_class=context.classes.names[_error_class(context)],
        groups=groups,
    )


def treatments(context: Context, groups: Groups) -> dict[str, Treatment]:
    """By grouping. There are none where these decisions cannot tell who is favoured."""
    if context.favourable is None:
        return {}
    by_grouping, alone = {}, {}
    for grouping in fairness_groupings(context.spec):
        compared = ComparedGroups(context, grouping, groups[grouping])
        handed_over = _handed_over(context, groups[grouping])
        treatment = by_grouping[grouping.name] = _treatment(context, compared, handed_over)
        for group, p_value in compared.exact_p_values.items():
            treatment.groups[group].p_values[IMPACT_RATIO.name] = p_value
        for (group, metric), p_value in _p_values(context, compared).items():
            alone[grouping.name, group, metric] = p_value
    for (name, group, metric), p_value in zip(alone, holm(list(alone.values())), strict=True):
        by_grouping[name].groups[group].p_values[metric] = p_value
    return by_grouping


def todays_treatments(context: Context, groups: Groups) -> dict[str, Treatment]:
    """Other decisions that would favour a group such as `NA` most take it for a real one."""
    by_grouping = treatments(context, groups)
    refuse_ambiguous_references(context.spec, by_grouping)
    return by_grouping
