"""Ways to split cases into groups, and the names that the groups have in a result."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count, pairwise

BLANK = "(blank)"
OTHER = "(other)"


@dataclass(frozen=True)
class Split:
    """One column: by its values or, with `edges` or `quantiles`, into bands."""

    column: str
    edges: tuple[float, ...] = ()
    quantiles: int | None = None

    @property
    def has_bands(self) -> bool:
        return bool(self.edges or self.quantiles)


@dataclass(frozen=True)
class Grouping:
    """Several splits cross each other."""

    splits: tuple[Split, ...]

    @property
    def columns(self) -> list[str]:
        return [split.column for split in self.splits]

    @property
    def name(self) -> str:
        return crossed_name(self.columns)

    def parts_of(self, value: str) -> list[str]:
        """A group's value under each split. `OTHER` has no parts, and stays whole."""
        if len(self.splits) == 1:
            return [value]
        parts = re.findall(r"(?:\\.|[^+\\])+", value, flags=re.DOTALL)
        return [re.sub(r"\\(.)", r"\1", part, flags=re.DOTALL) for part in parts]


BY_PERIOD = Grouping(())
# The longest run of latest periods that is judged by itself. A longer one shows in the totals.
LATEST_PERIODS = 6


def crossed_name(parts: Sequence[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    return "+".join(re.sub(r"[+\\]", r"\\\g<0>", part) for part in parts)


def roundest(above: float, up_to: float) -> float:
    """The number with the fewest digits in that range, where a last 5 beats other digits."""
    low, high = Decimal(repr(above)), Decimal(repr(up_to))
    for power in count(max(abs(low), abs(high)).adjusted() + 1, -1):
        for step in (Decimal(10).scaleb(power), Decimal(5).scaleb(power)):
            if (edge := math.floor(high / step) * step) > low:
                return float(edge)
    raise AssertionError


def _edge_text(edge: float | None) -> str:
    # Adding 0 turns -0.0 into 0.0.
    return "" if edge is None else format(Decimal(repr(edge + 0.0)).normalize(), "f")


def band_name(low: float | None, high: float | None) -> str:
    """The lower edge is inside the band. None is an open end."""
    return f"{_edge_text(low)}..{_edge_text(high)}"


def band_names(edges: Iterable[float]) -> list[str]:
    return [band_name(low, high) for low, high in pairwise([None, *edges, None])]


def band_ends(name: str) -> tuple[float | None, float | None] | None:
    """None for a name that is no band, such as `BLANK`."""
    ends = re.fullmatch(r"(-?\d+(?:\.\d+)?)?\.\.(-?\d+(?:\.\d+)?)?", name)
    if ends is None:
        return None
    low, high = (None if end is None else float(end) for end in ends.groups())
    return low, high
