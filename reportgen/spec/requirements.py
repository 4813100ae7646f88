"""One entry of `requirements`."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, ValidationInfo, model_validator
from pydantic_core import InitErrorDetails

from reportgen.errors import listing
from reportgen.metrics.metric import Metric
from reportgen.spec.fields import Keyword, Label, MetricName, Name, Number, Section, Waiver
from reportgen.spec.groups import AnyGrouping
from reportgen.spec.own_metrics import known_metric, registry_so_far

PREVIOUS = "previous"


def is_within(value: float, low: float | None, high: float | None) -> bool:
    # 4/5 must meet a bound of 0.8 even where its last bit was lost in a sum.
    slack = 1e-12 * max(1.0, abs(value))
    return (low is None or value >= low - slack) and (high is None or value <= high + slack)


class Requirement(Section):
    metric: MetricName
    against: Name | None = None
    """A challenger, or `previous`. `min` and `max` then bound today's value less its value."""
    min: Number | None = None
    """The lowest value that passes."""
    max: Number | None = None
    """The highest value that passes."""
    id: Name | None = None
    """A requirement with the same id replaces an inherited one."""
    evidence: Annotated[Literal["estimate", "interval"], Keyword] = "estimate"
    """With `interval`, the whole interval must clear the bar."""
    of_class: Label | None = Field(default=None, alias="class")
    """Judge this class against the rest."""
    each_class: bool = False
    """Judge every class against the rest."""
    each: AnyGrouping | None = None
    """Judge every group. A bare name takes its bands from `slices` or `fairness`."""
    waive: Waiver | None = None
    """Accept a miss, with a `reason`, `until` a date."""

    @model_validator(mode="after")
    def _can_be_judged(self) -> Self:
        if self.min is None and self.max is None:
            raise ValueError("give min, max or both.")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError(f"min {self.min:g} is above max {self.max:g}. Swap them.")
        if self.each_class and (self.of_class is not None or self.each is not None):
            raise ValueError("each_class cannot be combined with class or each.")
        return self

    def check_difference(self, metric: Metric) -> None:
        if self.of_class is not None or self.each_class or self.each is not None:
            raise ValueError(
                "against compares the whole, so it cannot be combined with class, each_class or "
                "each. Remove one, or name the class as positive_class."
            )
        if metric.compares_groups or metric.needs == "baseline" or metric.ideal is not None:
            raise ValueError(
                f"a difference in {self.metric} does not say which model is better. Remove "
                "against, and bound the value itself."
            )
        if metric.is_total and self.against == PREVIOUS:
            raise ValueError(
                f"{self.metric} depends on the number of cases, so two periods cannot be compared "
                "on it. Make it a rate: divide a formula by the cases, or use flag_rate for top."
            )
        span = metric.highest - metric.lowest
        for bound in (self.min, self.max):
            if bound is not None and abs(bound) >= span:
                raise ValueError(
                    f"a difference in {self.metric} lies between {-span:g} and {span:g}, so "
                    f"{bound:g} cannot be its bar. Write one point as 0.01 or 1%."
                )
        needed = "min" if metric.higher_is_better else "max"
        if getattr(self, needed) is None and self.metric != "flag_rate":
            way, sign = ("higher", "-") if metric.higher_is_better else ("lower", "")
            raise ValueError(
                f"{way} is better for {self.metric}, so without {needed} any worse model would "
                f"pass. To allow 0.01 worse, write {needed}: {sign}0.01."
            )

    def holds(self, value: float) -> bool:
        return is_within(value, self.min, self.max)

    def waived_on(self, day: date) -> bool:
        return self.waive is not None and day <= self.waive.until


def fitting(rule: Requirement, info: ValidationInfo) -> Requirement:
    """The rule, once the spec's metrics show that it can be judged."""
    if (registry := registry_so_far(info)) is None:
        return rule
    try:
        metric = registry[known_metric(rule.metric, info)]
    except ValueError as unknown:
        at_key = InitErrorDetails(
            type="value_error", loc=("metric",), input=rule.metric, ctx={"error": unknown}
        )
        raise ValidationError.from_exception_data("Requirement", [at_key]) from None
    if rule.against is not None:
        rule.check_difference(metric)
        return rule
    for bound in (rule.min, rule.max):
        if bound is not None and not metric.lowest <= bound <= metric.highest:
            raise ValueError(
                f"{rule.metric} lies between {metric.lowest:g} and {metric.highest:g}, so "
                f"{bound:g} cannot be its bar. Write a percentage as 0.8 or 80%."
            )
    if (rule.each_class or rule.of_class is not None) and not metric.has_class_values:
        per_class = [name for name, other in registry.items() if other.has_class_values]
        raise ValueError(
            f"{rule.metric} has no value for one class. Use one of {listing(per_class)}."
        )
    return rule
