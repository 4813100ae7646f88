"""From the spec to count requests: the first pass, and those that depend on its counts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from reportgen.arrays import Floats
from reportgen.groupings import BY_PERIOD, Grouping
from reportgen.metrics.operating_points import OperatingPoint
from reportgen.metrics.own import OwnMetric
from reportgen.metrics.probability import LossMetric
from reportgen.metrics.registry import METRICS
from reportgen.spec.answers import wanted_metrics
from reportgen.spec.costs import Costs
from reportgen.spec.groupings import fairness_groupings, grouping_of, slice_groupings
from reportgen.spec.models import Spec
from reportgen.spec.renames import as_true_label, class_named, targets
from reportgen.spec.requirements import Requirement
from reportgen.spec.rules import columns_for, named_probabilities
from reportgen.spec.scores import audited_scale
from reportgen.stats.comparisons import mix_factors, prevalence_factors
from reportgen.tables.counts import Reduction
from reportgen.tables.requests import (
    BandRequest,
    CountRequest,
    CutRequest,
    CutVariable,
    FirstPass,
    ReadRequest,
    ReviewRequest,
    RowCosts,
    ScoreEdges,
)
from reportgen.tasks import OUTCOMES, Classes, task_of

_LOSSES = {name: metric.loss for name, metric in METRICS.items() if isinstance(metric, LossMetric)}


def reading(spec: Spec) -> ReadRequest:
    cost_columns = spec.costs.from_columns if spec.costs else {}
    queues = sorted({point.per for point in _operating_points(spec) if point.per})
    return ReadRequest(
        _groupings(spec), slice_groupings(spec), cost_columns, _named_classes(spec), queues=queues
    )


def first_pass(spec: Spec, classes: Classes) -> FirstPass:
    roles = spec.data.by_role()
    test = _counts_of(spec, "test")
    previous = replace(_counts_of(spec, "previous"), groupings=slice_groupings(spec))
    judged = list(dict.fromkeys([*judged_groupings(spec), *slice_groupings(spec)]))
    judged += [BY_PERIOD] * (spec.period is not None)
    return FirstPass(
        test=replace(test, groupings=list(_groupings(spec))),
        challengers={
            name: replace(test, model=model, groupings=judged)
            for model, name in enumerate(spec.challengers, start=1)
        },
        validation=_counts_of(spec, "validation") if "validation" in roles else None,
        previous=previous if "previous" in roles else None,
        review=_review(spec, classes),
    )


def bands(spec: Spec, cuts: Mapping[CutVariable, Sequence[float]]) -> BandRequest:
    return BandRequest(cuts, judged_groupings(spec), _row_costs(spec))


def losses(spec: Spec, counted: Reduction, role: str) -> CountRequest | None:
    """For a rule on the expected loss, which needs a probability and an amount for each miss."""
    has_amounts = spec.costs is not None and "fn" in spec.costs.from_columns
    if not has_amounts or spec.score_kind == "rank" or counted.test.scores is None:
        return None
    edges = replace(_score_edges(spec), thresholds=())
    groupings = dict.fromkeys(filter(None, (grouping_of(spec, rule) for rule in _on_slices(spec))))
    return CountRequest(role, groupings=list(groupings), costs=_row_costs(spec), edges=edges)


def cells_by_cut(spec: Spec, role: str, on: CutVariable) -> CutRequest:
    return CutRequest(role, on, _row_costs(spec))


def remixes(spec: Spec, counted: Reduction) -> list[CountRequest]:
    """A score table lumps the other classes together, so another mix of them needs the rows."""
    classes, test, previous = counted.classes, counted.test, counted.previous
    if task_of(classes).flags_or_passes:
        return []
    factors_by_role: dict[str, Floats | None] = {}
    prevalence = spec.production_prevalence
    if (
        (test.class_scores or test.top_probability)
        and prevalence is not None
        and classes.positive is not None
    ):
        factors_by_role["test"] = prevalence_factors(
            test.cells, len(classes), classes.positive, prevalence
        )
    if previous and (previous.scores or previous.class_scores or previous.top_probability):
        test_mix = test.cells.by_class("weight", len(classes))
        factors_by_role["previous"] = mix_factors(previous.cells, test_mix)
    return [
        replace(_counts_of(spec, role), class_factors=factors.tolist())
        for role, factors in factors_by_role.items()
        if factors is not None and factors.any()
    ]


def _counts_of(spec: Spec, role: str) -> CountRequest:
    return CountRequest(role, costs=_row_costs(spec), losses=_LOSSES, edges=_score_edges(spec))


def _groupings(spec: Spec) -> dict[Grouping, str]:
    """Each with the key that asks for it."""
    groupings = dict.fromkeys(slice_groupings(spec), "slices")
    for grouping in fairness_groupings(spec):
        groupings.setdefault(grouping, "fairness.groups")
    if spec.period is not None:
        groupings[BY_PERIOD] = "period"
    return groupings


def judged_groupings(spec: Spec) -> list[Grouping]:
    """Those by which other decisions are judged too: a challenger's, or another threshold's."""
    named = [grouping_of(spec, rule) for rule in spec.requirements]
    return list(dict.fromkeys(filter(None, [*named, *fairness_groupings(spec)])))


def _cost_matrix(spec: Spec) -> dict[str, dict[str, float]]:
    return (spec.costs and spec.costs.matrix) or {}


def _named_classes(spec: Spec) -> list[str]:
    if spec.classes is not None:
        return spec.classes
    named = [spec.positive_class, *named_probabilities(columns_for(spec, "test"))]
    named += [rule.of_class for rule in spec.requirements]
    named += [source.labels.absent for source in spec.data.by_role().values() if source.labels]
    for truth, prices in _cost_matrix(spec).items():
        named += [truth, *prices]
    renamed_to = [name for _, name in targets(spec.rename)]
    return [*renamed_to, *(as_true_label(spec.rename, name) for name in named if name)]


def _row_costs(spec: Spec) -> RowCosts | None:
    """Costs that are all constants need no rows: the count tables are priced afterwards."""
    if spec.costs is None or not spec.costs.from_columns:
        return None
    prices = {outcome: spec.costs.price(outcome) for outcome in OUTCOMES}
    return RowCosts({key: price for key, price in prices.items() if isinstance(price, float)})


def _operating_points(spec: Spec) -> list[OperatingPoint]:
    return [metric for metric in spec.registry.values() if isinstance(metric, OperatingPoint)]


def _score_edges(spec: Spec) -> ScoreEdges:
    thresholds = (
        [audited_scale(spec).internal(spec.threshold)] if isinstance(spec.threshold, float) else []
    )
    wanted = wanted_metrics(spec)
    if "net_benefit" in wanted:
        thresholds += audited_scale(spec).percents()
    is_fitted = spec.score_kind != "rank" and any(
        spec.registry[name].needs_every_score for name in wanted
    )
    bounds_favour_alarms = any(_may_favour_alarms(spec, rule) for rule in spec.requirements)
    costs_favour_alarms = spec.costs is not None and _may_reward_alarms(spec.costs)
    # A threshold may fall inside a slice's run of negative cases, which only recall ignores.
    in_groups = is_fitted or any(
        rule.metric != "recall" or rule.of_class is not None for rule in _on_slices(spec)
    )
    points = _operating_points(spec)
    in_groups |= any(point.cuts_among_negatives for point in points)
    at_every_score = in_groups or bounds_favour_alarms or costs_favour_alarms
    joint = [point.telling_scores for point in points if point.per is None]
    return ScoreEdges(thresholds, at_every_score, in_groups, joint)


def _on_slices(spec: Spec) -> list[Requirement]:
    """The requirements that a threshold must keep in each slice."""
    return [
        rule
        for rule in spec.requirements
        if rule.each is not None
        and not (
            spec.registry[rule.metric].judges_scores or spec.registry[rule.metric].compares_groups
        )
    ]


def _may_favour_alarms(spec: Spec, rule: Requirement) -> bool:
    """Whether it bounds the good side, or is a formula, of which nothing is known."""
    metric = spec.registry[rule.metric]
    bound = rule.max if metric.higher_is_better else rule.min
    return (bound is not None or isinstance(metric, OwnMetric)) and not metric.judges_scores


def _may_reward_alarms(costs: Costs) -> bool:
    """Whether a constant makes a false alarm the cheaper outcome. Counting looks at columns."""
    if costs.matrix is not None:
        return any(
            price < 0 or (predicted == truth and price != 0)
            for truth, prices in costs.matrix.items()
            for predicted, price in prices.items()
        )
    flagged, passed = costs.price("fp"), costs.price("tn")
    return isinstance(flagged, float) and isinstance(passed, float) and flagged < passed


def _review(spec: Spec, classes: Classes) -> ReviewRequest | None:
    if not (spec.review and spec.review.sample):
        return None
    labels = classes.labels

    def code_of(name: str) -> int | None:
        label = class_named(spec.rename, name, labels)
        return None if label is None else labels.index(label)

    listed = {}
    for truth, prices in _cost_matrix(spec).items():
        for predicted, price in prices.items():
            truth_code, predicted_code = code_of(truth), code_of(predicted)
            if truth_code is not None and predicted_code is not None:
                listed[truth_code, predicted_code] = price
    unlisted = (spec.costs and spec.costs.default) or 0.0
    return ReviewRequest(
        spec.review.sample, _row_costs(spec), listed, unlisted, len(spec.review.columns)
    )
