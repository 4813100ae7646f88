"""Taking groups of a few cases out of a result, since their figures describe single people."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel

from reportgen.metrics.estimates import Estimate
from reportgen.result.document import Measurements
from reportgen.result.evaluation import Comparison, Evaluation
from reportgen.result.facts import SliceGap
from reportgen.result.fairness import Treatment
from reportgen.result.judgements import UNNAMED, Judged, RequirementResult
from reportgen.result.options import Option
from reportgen.result.sampling import Sampling
from reportgen.spec.models import smallest_stored

WITHHELD = Estimate(undefined="too_small")
_MONEY_DIGITS = 2
_MONEY_METRICS = {"cost_per_case", "value_recall"}
_MONEY_FIELDS = {"cost", "cost_change", "excess_cost"}
_BY_METRIC = {"metrics", "differences", "at_mix"}

_Audit = TypeVar("_Audit", bound=Measurements)


def with_unnamed_parts(
    rule: RequirementResult, small: Collection[str], overall: Evaluation
) -> RequirementResult:
    """The rule without the names and figures of its `small` groups.

    Its status stands. Its figure is the worst large group's, unless that would mislead.
    """
    large = [part for part in rule.parts if part.name not in small]
    unnamed = [
        Judged(name=UNNAMED, status=part.status, estimate=WITHHELD)
        for part in rule.parts
        if part.name in small
    ]
    if not unnamed:
        return rule
    if rule.metric not in overall.metrics:
        # Under `fairness` a small group is never judged, so it is never the worst.
        parts, estimate = [*large, *unnamed], rule.estimate
    elif rule.parts[0].status == "fail" and all(part.status != "fail" for part in large):
        parts, estimate = [*unnamed, *large], WITHHELD
    elif large and large[0].status != "skipped":
        parts, estimate = [*large, *unnamed], large[0].estimate
    else:
        whole = overall.per_class[rule.of_class] if rule.of_class else overall
        estimate = Estimate() if rule.status == "inconclusive" else whole.metrics[rule.metric]
        parts = [*unnamed, *large]
    return rule.model_copy(update={"parts": parts, "estimate": estimate})


def as_whole(overall: Evaluation, option: Option) -> Evaluation:
    """For `with_unnamed_parts`: an option has the metrics of the whole, and none by class."""
    metrics = dict.fromkeys(overall.metrics, WITHHELD) | option.metrics
    withheld = {"metrics": dict.fromkeys(overall.metrics, WITHHELD)}
    per_class = {name: one.model_copy(update=withheld) for name, one in overall.per_class.items()}
    return overall.model_copy(update={"metrics": metrics, "per_class": per_class})


def _rounded(value: Any, digits: int = _MONEY_DIGITS) -> Any:
    if isinstance(value, BaseModel):
        fields = {name: _rounded(part, digits) for name, part in value if name != "p_value"}
        return value.model_copy(update=fields)
    if isinstance(value, dict):
        return {key: _rounded(part, digits) for key, part in value.items()}
    if isinstance(value, tuple):
        return tuple(_rounded(part, digits) for part in value)
    return float(f"{value:.{digits}g}") if isinstance(value, float) else value


def _money_rounded(value: Any) -> Any:
    """So that the whole, less the groups that are kept, gives no hidden case's amount."""
    if isinstance(value, dict):
        return {key: _money_rounded(part) for key, part in value.items()}
    if not isinstance(value, BaseModel):
        return value
    fields = {}
    for name, part in value:
        is_gap_in_money = isinstance(value, SliceGap) and value.metric in _MONEY_METRICS
        if name in _MONEY_FIELDS or (is_gap_in_money and name in ("here", "elsewhere")):
            fields[name] = _rounded(part)
        elif name in _BY_METRIC:
            fields[name] = part | {key: _rounded(part[key]) for key in _MONEY_METRICS & part.keys()}
        elif name in value.model_fields_set:
            fields[name] = _money_rounded(part)
    return value.model_copy(update=fields)


def _rule_rounded(rule: RequirementResult) -> RequirementResult:
    def rounded(estimate: Estimate) -> Estimate:
        """With more digits where it would otherwise cross the bound."""
        for digits in range(_MONEY_DIGITS, 17):
            short: Estimate = _rounded(estimate, digits)
            if rule.holds(short.value or 0.0) == rule.holds(estimate.value or 0.0):
                return short
        return estimate

    parts = [part.model_copy(update={"estimate": rounded(part.estimate)}) for part in rule.parts]
    return rule.model_copy(update={"parts": parts, "estimate": rounded(rule.estimate)})


def _kept(groups: Mapping[str, Evaluation], fewest: int) -> dict[str, Evaluation]:
    return {name: group for name, group in groups.items() if group.cases >= fewest}


def _without_small_strata(sampling: Sampling, fewest: int) -> Sampling:
    kept = [one for one in sampling.strata if one.cases >= fewest]
    hidden = sampling.hidden_strata + len(sampling.strata) - len(kept)
    return sampling.model_copy(update={"strata": kept, "hidden_strata": hidden})


def _treatments(treatments: Mapping[str, Treatment], fewest: int) -> dict[str, Treatment]:
    def without_small(treatment: Treatment) -> Treatment:
        kept = {name: one for name, one in treatment.groups.items() if one.cases >= fewest}
        return treatment.model_copy(
            update={
                "groups": kept,
                "hidden": treatment.hidden + len(treatment.groups) - len(kept),
                "reference": treatment.reference if treatment.reference in kept else None,
            }
        )

    return {grouping: without_small(treatment) for grouping, treatment in treatments.items()}


def _with_treatments(record: Any, fewest: int) -> Any:
    """Every rule that is advised, and every challenger, says how it treats the groups."""
    if not isinstance(record, BaseModel):
        return record
    fields = {
        name: _treatments(part, fewest) if name == "fairness" else _with_treatments(part, fewest)
        for name, part in record
        if part and name in ("fairness", "advice", "expected_loss", "hand_over")
    }
    return record.model_copy(update=fields)


def _previous_rounded(previous: Comparison, rounded: Collection[str], fewest: int) -> Comparison:
    """The earlier period may have hidden cases of its own."""
    slices = dict(previous.slices)
    for grouping, compared in previous.slices.items():
        left = previous.evaluation.cases - sum(one.evaluation.cases for one in compared.values())
        if grouping in rounded or 0 < left < fewest:
            slices[grouping] = _money_rounded(compared)
    return previous.model_copy(update={"slices": slices})


def _with_money_rounded(audit: _Audit, fewest: int) -> _Audit:
    facts = audit.facts

    def rounded(rules: list[RequirementResult]) -> list[RequirementResult]:
        return [
            _rule_rounded(rule)
            if rule.each in facts.hidden_slices and rule.metric in _MONEY_METRICS
            else rule
            for rule in rules
        ]

    gaps = [
        _money_rounded(gap) if gap.column in facts.hidden_slices else gap
        for gap in facts.slice_gaps
    ]
    return audit.model_copy(
        update={
            "slices": audit.slices
            | {name: _money_rounded(audit.slices[name]) for name in facts.hidden_slices},
            "periods": _money_rounded(audit.periods) if facts.hidden_periods else audit.periods,
            "requirements": rounded(audit.requirements),
            "options": {
                way: option.model_copy(update={"judged": rounded(option.judged)})
                for way, option in audit.options.items()
            },
            "previous": audit.previous
            and _previous_rounded(audit.previous, facts.hidden_slices, fewest),
            "facts": facts.model_copy(update={"slice_gaps": gaps}),
        }
    )


def without_small_groups(audit: _Audit) -> _Audit:
    """The groups are still counted, and their requirements keep their status."""
    fewest, facts = smallest_stored(audit.spec), audit.facts
    slices = {name: _kept(groups, fewest) for name, groups in audit.slices.items()}
    periods, fairness = _kept(audit.periods, fewest), _treatments(audit.fairness, fewest)
    hidden = {name: audit.slices[name].keys() - slices[name].keys() for name in slices}
    hidden_slices = {
        name: len(values) + facts.hidden_slices.get(name, 0)
        for name, values in hidden.items()
        if values
    }
    # In a labelled sample a group may have too few labels to be a slice, and yet many cases.
    untreated = {
        name: audit.fairness[name].groups.keys() - treatment.groups.keys()
        for name, treatment in fairness.items()
    }
    counted = {
        "too_small": {
            name: [value for value in values if value in slices[name]]
            for name, values in facts.too_small.items()
        },
        "hidden_slices": facts.hidden_slices | hidden_slices,
        "hidden_periods": facts.hidden_periods + len(audit.periods) - len(periods),
    }

    def unnamed(rules: list[RequirementResult], whole: Evaluation) -> list[RequirementResult]:
        def small(rule: RequirementResult) -> Collection[str]:
            is_of_slices = rule.metric in whole.metrics
            return (hidden if is_of_slices else hidden | untreated).get(rule.each or "", ())

        return [with_unnamed_parts(rule, small(rule), whole) for rule in rules]

    def shown(option: Option) -> Option:
        judged = unnamed(option.judged, as_whole(audit.overall, option))
        treated = _treatments(option.fairness, fewest)
        return option.model_copy(update={"judged": judged, "fairness": treated})

    audit = audit.model_copy(
        update={
            "slices": slices,
            "periods": periods,
            "fairness": fairness,
            "sampling": audit.sampling and _without_small_strata(audit.sampling, fewest),
            "requirements": unnamed(audit.requirements, audit.overall),
            "options": {way: shown(option) for way, option in audit.options.items()},
            "thresholds": _with_treatments(audit.thresholds, fewest),
            "production": _with_treatments(audit.production, fewest),
            "challengers": {
                name: _with_treatments(one, fewest) for name, one in audit.challengers.items()
            },
            "facts": facts.model_copy(update=counted),
        }
    )
    return _with_money_rounded(audit, fewest) if audit.has_amounts else audit
