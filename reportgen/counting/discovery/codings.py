"""From a column's summary to its codes, or to the reason why it is not searched."""

import itertools
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import narwhals as nw
import numpy as np

from reportgen.arrays import Floats
from reportgen.counting.discovery.summaries import ColumnSummary, Record, number_in
from reportgen.counting.sums import cases_in
from reportgen.groupings import BLANK, Grouping, Split, band_name, roundest
from reportgen.labels import canonical, natural_order
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.groups.privacy import Size, groups_to_merge
from reportgen.sources.base import Frame
from reportgen.sources.values.spellings import NO_NUMBER
from reportgen.tables.discovery import Axis, Unsearched

_MOST_EDGES = 100
_FINE_SHARES = [0, 0.001, 0.003, 0.01, *np.arange(1, 40) / 40, 0.99, 0.997, 0.999, 1]
_ROUGH_SHARES = np.array([0.03, *np.arange(1, 10) / 10, 0.97])
# A number that this share of the cases has, such as 0, gets a band of its own.
_COMMON = 0.05
_FEW_NUMBERS = 10
_MOST_VALUES = 100
# Numbers that fall into fewer runs than this are looked at again, in finer runs.
_FEW_RUNS = 30
_FINER_RUNS = 1_000
# Among numbers, more rare texts than this share may be numbers too, written in another way.
_MOST_UNREAD = 0.05
_ID_NAME = re.compile(r"(?:^|[\W_])(?i:id|uuid|guid)$|[a-z](?:Id|ID)$|编号$")
# Measured numbers would have had this many ties, so without any they were handed out.
_TIES_EXPECTED = 8


def fine_edges(lowest: Floats, highest: Floats, cases: Floats) -> tuple[float, ...]:
    """From rising runs of numbers, each with its ends and its cases."""
    if len(lowest) <= _MOST_EDGES:
        gaps = list(itertools.pairwise(range(len(lowest))))
    else:
        running = np.cumsum(cases) / cases.sum()
        marks = np.unique(np.minimum(np.searchsorted(running, _FINE_SHARES), len(cases) - 1))
        gaps = list(itertools.pairwise(marks.tolist()))
        for common in np.flatnonzero(cases >= _COMMON * cases.sum()).tolist():
            gaps += itertools.pairwise(range(max(common - 1, 0), min(common + 2, len(cases))))
    edges = {roundest(float(highest[below]), float(lowest[above])) for below, above in gaps}
    return tuple(sorted(edges))


def rough_edges(edges: tuple[float, ...], lowest: Floats, cases: Floats) -> tuple[float, ...]:
    """About every tenth of the cases, and near both ends."""
    band = np.searchsorted(edges, lowest, side="right")
    share_below = np.cumsum(np.bincount(band, cases, len(edges) + 1))[:-1] / cases.sum()
    nearest = np.abs(share_below[:, None] - _ROUGH_SHARES).argmin(axis=0)
    return tuple(edges[index] for index in np.unique(nearest))


class Runs(NamedTuple):
    lowest: Floats
    highest: Floats
    cases: Floats

    @classmethod
    def of(cls, records: list[Record]) -> "Runs":
        return cls(*(np.array([float(run[name]) for run in records]) for name in cls._fields))

    @property
    def are_exact(self) -> bool:
        return bool((self.lowest == self.highest).all())


class Coding(NamedTuple):
    axis: Axis
    # The codes of its values, from the texts as written and from the numbers.
    of_texts: dict[str, int]
    of_numbers: dict[float, int]
    # Whether any text is neither empty nor a number.
    has_words: bool


def _number_name(number: float) -> str:
    return band_name(number, None).removesuffix("..")


def _are_serial_numbers(runs: list[Record]) -> bool:
    if any(run["fractions"] or run["distinct"] < run["rows"] for run in runs):
        return False
    rows = sum(int(run["rows"]) for run in runs)
    span = runs[-1]["highest"] - runs[0]["lowest"] + 1
    return bool(rows * rows >= 2 * _TIES_EXPECTED * span)


def _kind_of_rare_texts(column: ColumnSummary) -> Unsearched:
    look = max(column.rare, key=lambda look: column.rare[look]["cases"])
    rare = column.rare[look]
    if look == "dates":
        return "dates"
    if look == "free_text":
        return "free_text"
    if column.runs:
        return "mixed"
    return "id" if rare["distinct"] >= 0.9 * float(rare["rows"]) else "many_values"


@dataclass(frozen=True)
class Coder:
    data: Dataset
    decimal: str
    # A value with fewer cases is not searched.
    fewest: int
    # `privacy.min_cases`.
    hidden_below: int | None

    def _numbers(self, key: str) -> Frame:
        number = number_in(nw.col(key), self.decimal)
        numbers = self.data.frame.select(number=number, cases=cases_in(self.data))
        return numbers.filter(~nw.col("number").is_null())

    def _runs(self, key: str, column: ColumnSummary) -> Runs:
        """Postcodes and latitudes, say, share their first digits, so they need a second look."""
        runs = Runs.of(column.runs)
        if runs.are_exact or len(runs.cases) >= _FEW_RUNS:
            return runs
        engine, number = self.data.engine, nw.col("number")
        numbers = self._numbers(key)
        ends = {"lowest": number.min(), "highest": number.max(), "cases": nw.col("cases").sum()}
        distinct = numbers.with_columns(run=number).group_by("run").agg(**ends)
        records = engine.records(distinct.head(_FINER_RUNS + 1))
        if len(records) > _FINER_RUNS:
            start, span = float(runs.lowest[0]), float(runs.highest[-1] - runs.lowest[0])
            run = ((number - start) * (_FINER_RUNS / span)).floor()
            records = engine.records(numbers.with_columns(run=run).group_by("run").agg(**ends))
        return Runs.of(sorted(records, key=lambda run: run["lowest"]))

    def _values(self, cases: Mapping[str, float], rare_cases: float) -> tuple[str, ...]:
        """The commonest. One that `privacy` would merge in a slice is not named here either."""
        hidden: frozenset[str] = frozenset()
        if self.hidden_below is not None:
            alone = Grouping((Split("searched"),))
            unnamed = {"": rare_cases} if rare_cases else {}
            sizes = {name: Size(count) for name, count in {**cases, **unnamed}.items()}
            hidden = groups_to_merge(alone, sizes, [], self.hidden_below)
        large = [name for name in cases if cases[name] >= self.fewest and name not in hidden]
        large.sort(key=lambda name: (-cases[name], name))
        return tuple(sorted(large[:_MOST_VALUES], key=natural_order))

    def coding(self, name: str, key: str, column: ColumnSummary) -> Coding | Unsearched:
        runs = self._runs(key, column)
        has_bands = len(runs.cases) > _FEW_NUMBERS or not runs.are_exact
        names = {raw: canonical(raw) or BLANK for raw in column.texts}
        cases: defaultdict[str, float] = defaultdict(float)
        for raw, count in column.texts.items():
            if has_bands and names[raw].lower() in NO_NUMBER:
                names[raw] = BLANK
            cases[names[raw]] += count
        rare_cases = sum(rare["cases"] for rare in column.rare.values())
        filled = sum(cases.values()) - cases.get(BLANK, 0.0) + rare_cases + runs.cases.sum()
        if column.nested_cases > filled / 2:
            return "nested"

        numbers: dict[float, str] = {}
        edges: tuple[float, ...] = ()
        if has_bands:
            if _ID_NAME.search(name) or _are_serial_numbers(column.runs):
                return "id"
            if rare_cases > _MOST_UNREAD * filled:
                return _kind_of_rare_texts(column)
            edges = fine_edges(*runs)
        else:
            for number, count in zip(runs.lowest.tolist(), runs.cases.tolist(), strict=True):
                numbers[number] = _number_name(number)
                cases[numbers[number]] += count
        values = self._values(cases, rare_cases)
        if not edges and len(cases) <= 1 and not rare_cases:
            return "one_value"
        if not edges and set(values) <= {BLANK} and rare_cases > filled / 2:
            return _kind_of_rare_texts(column)
        if not edges and not values:
            return "many_values"
        rough = rough_edges(edges, runs.lowest, runs.cases) if edges else ()
        axis = Axis(name, key, edges, rough, values)
        codes = {value: code for code, value in enumerate(values, axis.bands())}
        return Coding(
            axis,
            {raw: codes[value] for raw, value in names.items() if value in codes},
            {number: codes[value] for number, value in numbers.items() if value in codes},
            has_words=bool(column.rare) or any(column.texts),
        )
