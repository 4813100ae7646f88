"""`own_metrics`: what a team measures beside the built-in metrics."""

import re
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from reportgen import limits
from reportgen.errors import did_you_mean, listing, quote
from reportgen.metrics.label import RatioMetric
from reportgen.metrics.metric import Metric
from reportgen.metrics.operating_points import Condition, OperatingPoint
from reportgen.metrics.registry import BUILT_IN, METRICS, OTHER_NAMES, Registry, usual_name
from reportgen.spec.fields import Keyword, Name, Number, Period, Section, Text, distinct

_CONDITIONS: tuple[Condition, ...] = ("fpr", "precision", "recall", "flag_rate", "top")
_RATIOS = {name: metric for name, metric in METRICS.items() if isinstance(metric, RatioMetric)}
_Level = Annotated[Number, Field(gt=0, le=1)]


class At(Section):
    fpr: Annotated[Number, Field(ge=0, lt=1)] | None = None
    """The loosest cut with at most this false-alarm rate."""
    precision: _Level | None = None
    """The loosest cut with at least this precision."""
    recall: _Level | None = None
    """The strictest cut with at least this recall."""
    flag_rate: _Level | None = None
    """The loosest cut that flags at most this share."""
    top: Annotated[int, Field(ge=1, le=10**12)] | None = None
    """So many of the highest scores. Ties at the last count in proportion."""
    per: Annotated[Period, Keyword] | None = None
    """With `top`: so many in each such period of `columns.time`."""

    @model_validator(mode="after")
    def _sets_one_cut(self) -> Self:
        if sum(getattr(self, key) is not None for key in _CONDITIONS) != 1:
            raise ValueError(f"give exactly one of {listing(_CONDITIONS)}.")
        if self.per is not None and self.top is None:
            raise ValueError("per goes with top, as in {top: 100, per: day}. Remove it.")
        return self

    @property
    def condition(self) -> Condition:
        return next(key for key in _CONDITIONS if getattr(self, key) is not None)


def _formula(written: str) -> str:
    if len(written) > limits.FORMULA:
        raise ValueError(
            f"has {len(written):,} characters. Shorten the formula to {limits.FORMULA}."
        )
    # It loads NumPy, which a spec without formulas does not wait for.
    from reportgen.metrics.formulas import checked

    # `diff` reads specs whose variables have no value yet.
    if "${" not in written:
        checked(written)
    return written


def _ratio(written: str) -> str:
    if (name := usual_name(written)) not in _RATIOS:
        raise ValueError(f"{quote(written)} has no value at a cut. Use one of {listing(_RATIOS)}.")
    return name


class Definition(Section):
    formula: Annotated[Name, AfterValidator(_formula)] | None = None
    """Arithmetic on `tp`, `fp`, `fn`, `tn`, numbers and the metrics of the labels."""
    better: Annotated[Literal["higher", "lower"], Keyword] | None = None
    """For a formula. Default: the way that fewer mistakes move it, where that is one way."""
    shown_as: Annotated[Literal["number", "percent"], Keyword] | None = None
    """For a formula. Default: `number`."""
    metric: Annotated[Text, AfterValidator(_ratio)] | None = None
    """In place of a formula: a metric such as `recall`, taken `at` another cut of the score."""
    at: At | None = None
    """That cut."""
    title: Annotated[Name, Field(max_length=80)] | None = None
    """What the report calls it. Default: a formula's name, or the cut in words."""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.formula is not None and (self.metric or self.at):
            raise ValueError("give a formula, or else metric and at. Remove one.")
        if self.formula is None and not (self.metric and self.at):
            raise ValueError("give a formula, or both metric and at, as in at: {fpr: 1%}.")
        return self

    @model_validator(mode="after")
    def _has_a_direction(self) -> Self:
        if self.metric is not None:
            own = "higher" if METRICS[self.metric].higher_is_better else "lower"
            if self.better not in (None, own) or self.shown_as is not None:
                raise ValueError(f"better and shown_as are those of {self.metric}. Remove them.")
        elif self.formula and self.better is None and "${" not in self.formula:
            from reportgen.metrics.formulas import checked, direction_of

            if direction_of(checked(self.formula)) is None:
                raise ValueError("say which way is good. Add better: higher, or better: lower.")
        return self


def is_alike(one: Definition | None, other: Definition | None) -> bool:
    """Whether both give the same figure and read it the same way, however they are written."""
    if one is None or other is None:
        return one is other
    if "${" in f"{one.formula}{other.formula}":
        return (one.formula, one.better) == (other.formula, other.better)
    bare = {"title": None, "shown_as": None}
    return _metric_of("", one.model_copy(update=bare)) == _metric_of(
        "", other.model_copy(update=bare)
    )


def _metric_of(name: str, defined: Definition) -> Metric:
    if defined.metric and defined.at:
        of, at = _RATIOS[defined.metric], defined.at
        return OperatingPoint(
            name,
            title=defined.title,
            of=of,
            condition=at.condition,
            level=getattr(at, at.condition),
            per=at.per,
            higher_is_better=of.higher_is_better,
            shown_as=of.shown_as,
        )
    if defined.formula is None or "${" in defined.formula:
        return BUILT_IN[name]
    from reportgen.metrics.formulas import formula_metric

    shown_as = defined.shown_as or "number"
    return formula_metric(name, defined.formula, defined.better, defined.title, shown_as)


@lru_cache(maxsize=256)
def _registry(definitions: tuple[tuple[str, Definition], ...]) -> Registry:
    return Registry(METRICS | {name: _metric_of(name, defined) for name, defined in definitions})


def registry_of(own_metrics: dict[str, Definition]) -> Registry:
    return _registry(tuple(own_metrics.items())) if own_metrics else BUILT_IN


def _own_name(written: str) -> str:
    if not re.fullmatch(r"[^\W\d_][\w-]{0,59}", name := written.strip().lower()):
        raise ValueError(
            f"{quote(written)} cannot name a metric. Use up to 60 letters, digits and _, "
            "and give your own words as its title."
        )
    return name


def _named_once(given: Any) -> Any:
    if isinstance(given, dict):
        distinct([str(name).strip().lower() for name in given])
    return given


OwnMetrics = Annotated[
    dict[Annotated[Text, AfterValidator(_own_name)], Definition],
    Field(max_length=limits.OWN_METRICS),
    BeforeValidator(_named_once),
]


def registry_so_far(info: ValidationInfo) -> Registry | None:
    """While a spec is validated. None if its `own_metrics` are broken."""
    own = (info.data or {}).get("own_metrics")
    return None if own is None else registry_of(own)


def known_metric(name: str, info: ValidationInfo) -> str:
    registry = registry_so_far(info)
    if registry is None or name in registry:
        return name
    hint = did_you_mean(name, [*registry, *OTHER_NAMES]) or (
        f" The metrics are {listing(registry, len(registry))}. Define others under own_metrics."
    )
    raise ValueError(f"unknown metric {quote(name)}.{hint}")
