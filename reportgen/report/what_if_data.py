"""What the what-if's script computes from. Outcomes are in the order tp, fp, fn, tn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reportgen.tasks import Outcome


@dataclass(frozen=True)
class WhatIfPrice:
    value: float | None
    # A cost from a column is scaled, not set.
    scaled: bool


class Stop(NamedTuple):
    """A position of the slider."""

    label: str
    counts: Sequence[float]
    # What each outcome's price multiplies: its count, or its cost from a column.
    priced: Sequence[float] | None
    # The same on the data that thresholds are chosen on, where that is not the test data.
    priced_for_choice: Sequence[float] | None = None


@dataclass(frozen=True)
class WhatIfData:
    stops: Sequence[Stop]
    # Positions among the stops.
    today: int
    advice: int | None
    # Logged decisions, and a threshold for each group, cannot be "the cheapest threshold".
    today_is_threshold: bool
    # Nor can the rule on the expected loss.
    by_loss: int | None
    prices: dict[Outcome, WhatIfPrice] | None
    metrics: Sequence[str]
    currency: str | None
    language: str
    words: dict[str, str]
