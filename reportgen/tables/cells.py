"""Cells: sums by integer keys, and the arithmetic on them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.tasks import LABELS_IN_WORD

# With clusters, cells have this further key. A bucket holds whole clusters.
CLUSTER_BUCKET = "bucket"
# In a labelled sample: the row's position in `Ledger.strata`.
STRATUM = "stratum"
# Beside it in cells, so that any part of them knows how many cases and labels the stratum has.
STRATUM_CASES, STRATUM_LABELS = "stratum_cases", "stratum_labels"
# 1 if the stratum took in cases of another decision, of which none has a label.
STRATUM_MIXED = "stratum_mixed"
# Where a decision is both logged and scored: 1 if it is not the one that the threshold gives.
MISMATCHED = "mismatched"
# The code of an answer that leaves the case to a person.
HANDED = -1


def word_keys(name: str, labels: int) -> list[str]:
    """The keys that hold one set of labels."""
    further = range(1, (labels - 1) // LABELS_IN_WORD + 1)
    return [name, *(f"{name}_word{index}" for index in further)]


def words_of(name: str, keys: Mapping[str, int]) -> list[int]:
    """What a cell has under `name`: one code, or the words of a set."""
    return [keys[key] for key in keys if key == name or key.startswith(f"{name}_word")]


class Moment(StrEnum):
    """The sums that a row-wise measure x adds to a table, as suffixes to its name."""

    SUM = ""  # Σwx
    CROSS = "_cross"  # Σw²x
    SQUARE = "_sq"  # Σw²x²
    LARGEST = "_max"  # The largest |wx|.

    @classmethod
    @cache
    def of(cls, name: str) -> "Moment":
        """Which moment the sum of this name is. `weight_sq` is the square of the measure 1."""
        suffixed = (moment for moment in cls if moment is not cls.SUM and name.endswith(moment))
        return next(suffixed, cls.SUM)


def _power_of_weight(name: str) -> int:
    if name == "cases" or name.startswith("sampled"):
        return 0
    return 2 if Moment.of(name) in (Moment.CROSS, Moment.SQUARE) else 1


def rescaled(sums: dict[str, Floats], factor: Floats | float) -> dict[str, Floats]:
    """The sums as they would be if each weight were multiplied by `factor`."""
    return {name: values * factor ** _power_of_weight(name) for name, values in sums.items()}


@dataclass(frozen=True)
class Cells:
    """A sparse table of sums by integer keys, such as `truth` and `predicted`.

    `sums` has `cases`, `weight` (Σw) and `weight_sq` (Σw²). A row-wise measure x, such as a cost,
    adds one sum for each `Moment`.
    """

    keys: dict[str, Ints]
    sums: dict[str, Floats]

    @classmethod
    def stacked(cls, *tables: "Cells") -> "Cells":
        """The cells of them all, unmerged, with the keys and the sums that the first has."""
        first = tables[0]
        return cls(
            {name: np.concatenate([one.keys[name] for one in tables]) for name in first.keys},
            {name: np.concatenate([one.sums[name] for one in tables]) for name in first.sums},
        )

    @property
    def truth(self) -> Ints:
        return self.keys["truth"]

    @property
    def predicted(self) -> Ints:
        return self.keys["predicted"]

    @property
    def weight(self) -> Floats:
        return self.sums["weight"]

    @property
    def is_handed(self) -> Mask:
        return np.asarray(self.predicted == HANDED)

    @property
    def decided(self) -> "Cells":
        """Without the cases that go to a person."""
        return self.take(~self.is_handed) if self.is_handed.any() else self

    @property
    def as_alternative(self) -> "Cells":
        """Two models' cells, with the alternative's answers as `predicted`."""
        return self.rekeyed(predicted=self.keys["alternative"])

    @property
    def one_case(self) -> float:
        """The share of the weight that one effective case has (Kish 1965)."""
        return self.total("weight_sq") / self.total("weight") ** 2

    @property
    def bucket_keys(self) -> list[str]:
        """The keys that intervals need beside the answers: the cluster bucket and the stratum."""
        names = CLUSTER_BUCKET, STRATUM, STRATUM_CASES, STRATUM_LABELS, STRATUM_MIXED
        return [name for name in names if name in self.keys]

    @property
    def further_words(self) -> list[str]:
        """With many labels, the keys that continue the sets in `truth` and `predicted`."""
        return [name for name in self.keys if "_word" in name]

    def total(self, name: str, where: Mask | None = None) -> float:
        return float((self.sums[name] if where is None else self.sums[name][where]).sum())

    def by_class(self, name: str, classes: int) -> Floats:
        return np.bincount(self.truth, self.sums[name], classes).astype(np.float64)

    def take(self, rows: Mask | Ints) -> "Cells":
        return Cells(
            {name: key[rows] for name, key in self.keys.items()},
            {name: values[rows] for name, values in self.sums.items()},
        )

    def rekeyed(self, **keys: Ints) -> "Cells":
        return replace(self, keys=self.keys | keys)

    def with_sums(self, sums: dict[str, Floats]) -> "Cells":
        return Cells(self.keys, self.sums | sums)

    def reweighted(self, by_class: Floats) -> "Cells":
        """With each true class's weight times its factor. `as_sampled` has the first weights."""
        factor = by_class[self.truth]
        before = {"sampled": self.weight, "sampled_sq": self.sums["weight_sq"]}
        return replace(self, sums=before | rescaled(self.sums, factor)).take(factor > 0)

    @property
    def as_sampled(self) -> "Cells | None":
        """The weights before they were `reweighted`, if they were."""
        if "sampled" not in self.sums:
            return None
        sums = {"weight": self.sums["sampled"], "weight_sq": self.sums["sampled_sq"]}
        return replace(self, sums=sums)

    def merged(self, *by: str) -> "Cells":
        """One cell for each combination of the keys `by`, in their order."""
        if not len(self.truth):
            return self
        keys = np.array([self.keys[name] for name in by])
        order = np.lexsort(keys[::-1])
        keys = keys[:, order]
        differs_from_previous = np.diff(keys).any(axis=0)
        starts = np.flatnonzero(np.append(True, differs_from_previous))
        sums = {name: values[order] for name, values in self.sums.items()}
        if len(starts) < len(order):
            for name, values in sums.items():
                combine = np.maximum if Moment.of(name) is Moment.LARGEST else np.add
                sums[name] = combine.reduceat(values, starts)
        return Cells(dict(zip(by, keys[:, starts], strict=True)), sums)

    def split(self, by: str) -> Iterator[tuple[int, "Cells"]]:
        order = np.argsort(self.keys[by], kind="stable")
        codes, starts = np.unique(self.keys[by][order], return_index=True)
        for code, rows in zip(codes, np.split(order, starts[1:]), strict=False):
            yield int(code), self.take(rows)


def constant_measure(cells: Cells, name: str, price: Floats) -> dict[str, Floats]:
    """The sums of a measure that has one value in each cell."""
    weight, weight_sq = cells.weight, cells.sums["weight_sq"]
    return {
        name + Moment.SUM: weight * price,
        name + Moment.CROSS: weight_sq * price,
        name + Moment.SQUARE: weight_sq * price**2,
        name + Moment.LARGEST: np.abs(price) * weight_sq / weight,
    }
