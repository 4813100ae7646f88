"""What the charts and the what-if draw."""

from typing import Literal

from pydantic import Field

from reportgen.records import Record


class WhatIfPoint(Record):
    threshold: float | None
    outcomes: tuple[float, float, float, float]
    costs: tuple[float, float, float, float] | None
    """Both in the order tp, fp, fn, tn. Null also where it would give a case's amount away."""
    choice_outcomes: tuple[float, float, float, float] | None = None
    choice_costs: tuple[float, float, float, float] | None = None
    """With costs: the same on the data that thresholds are chosen on, unless that is the test."""


class LogitHistogram(Record):
    """Its bins are equally wide in log((score + floor) / (1 - score + headroom))."""

    floor: float = Field(gt=0, le=0.01)
    headroom: float = Field(gt=0)
    bins: list[tuple[float, float, float]] = Field(min_length=1)
    """The lower edge, and the weight of positive and of other cases. The last bin ends at 1."""


class HandOverCurve(Record):
    on: Literal["confidence", "score"]
    metric: str
    points: list[tuple[float, float]]
    """The share automated, and the metric's value there."""


class Figures(Record):
    """What charts need. For `render`, not for scripts."""

    points: list[WhatIfPoint] = []
    reliability: list[tuple[float, float, float, float]] = []
    """Promised, observed, low and high, for each group."""
    reliability_in_use: bool = False
    """Whether those, and `facts.calibration`, are at the mix of real use."""
    confidence_reliability: list[tuple[float, float, float, float]] = []
    """The same for the confidence in the model's own answer."""
    hand_over: HandOverCurve | None = None
    histogram_edges: list[float] = []
    histogram: dict[str, list[float]] = {}
    logit_histogram: LogitHistogram | None = None
    """Only where most scores crowd near 0."""
    class_curves: dict[str, list[tuple[float, float, float]]] = {}
    """False-alarm rate, recall and precision."""
    logo: str | None = None
