"""Answering the search's questions. The source is read twice, and all else comes from its codes."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, chain, groupby

import narwhals as nw
import numpy as np

from reportgen.arrays import Floats
from reportgen.batches import batches
from reportgen.counting.cell_queries import CellQuery
from reportgen.counting.discovery.codings import Coder, Coding
from reportgen.counting.discovery.halves import carried_keys, dealt
from reportgen.counting.discovery.summaries import summarize
from reportgen.counting.sums import Term, coarse, weighted
from reportgen.prepare.dataset import Amount, Dataset
from reportgen.prepare.groups.bands import band_of
from reportgen.prepare.layout import searched_key
from reportgen.prepare.lookups import Lookup, looked_up
from reportgen.sources.base import Arrays, Engine, Frame
from reportgen.spec.models import Spec, smallest_slice
from reportgen.tables import discovery
from reportgen.tables.cells import Cells
from reportgen.tables.discovery import Axis, ColumnProfile, Crossing, Rule, Unsearched
from reportgen.tables.requests import ReadRequest, RowCosts

_KINDS: tuple[Unsearched, ...] = ("truth", "prediction", "mistakes")
# A query crosses this many axes with all later ones. More would count more pairs twice.
_AXES_AT_ONCE = 5


def score_forms(data: Dataset) -> dict[str, nw.Expr]:
    """A copy of the score rises or falls with one of these: a decile, a margin or a loss, say."""
    answers = data.answers[0]
    forms = [nw.col(key) for key in (answers.score, answers.confidence, answers.of_truth) if key]
    if answers.probabilities:
        forms.append(nw.max_horizontal(*answers.probabilities.values()))
    elif answers.of_truth:
        forms.append((nw.col(answers.of_truth) - 0.5).abs())
    return {f"form{index}": form for index, form in enumerate(forms)}


def _by_group(engine: Engine, frame: Frame, **aggregates: nw.Expr) -> Arrays:
    return engine.fetch(frame.group_by("group").agg(**aggregates).sort("group"))


def profiles(
    engine: Engine, rows: Frame, axes: Sequence[Axis], forms: Collection[str]
) -> dict[Axis, ColumnProfile]:
    stride = max(axis.size() for axis in axes)
    groups = {axis.key: nw.col(axis.key) + index * stride for index, axis in enumerate(axes)}
    ends = {f"{form}_lowest": nw.col(f"{form}_lowest").min() for form in forms}
    ends |= {f"{form}_highest": nw.col(f"{form}_highest").max() for form in forms}
    kept, cases = ["truth", "predicted", "cases", *ends], nw.col("cases")
    stacked = rows.select(*kept, **groups).unpivot(list(groups), index=kept, value_name="group")
    counted = stacked.group_by("group", "truth", "predicted").agg(cases.sum(), **ends)
    is_wrong = nw.col("truth") != nw.col("predicted")
    cells = engine.keep(counted.with_columns(prediction=nw.col("predicted"), mistakes=is_wrong))

    whole = _by_group(engine, cells, cases=cases.sum(), **ends)
    exceptions = {}
    for kind in _KINDS:
        by_kind = cells.group_by("group", kind).agg(cases.sum())
        exceptions[kind] = whole["cases"] - _by_group(engine, by_kind, most=cases.max())["most"]
    position, codes = np.divmod(whole["group"].astype(np.int64), stride)

    def profile(index: int) -> ColumnProfile:
        own = position == index
        return ColumnProfile(
            codes[own],
            whole["cases"][own],
            {kind: counts[own] for kind, counts in exceptions.items()},
            {one: (whole[f"{one}_lowest"][own], whole[f"{one}_highest"][own]) for one in forms},
        )

    return {axis: profile(index) for index, axis in enumerate(axes)}


def _fits(rule: Rule) -> nw.Expr:
    fits = nw.lit(True)
    for axis, start, stop in rule:
        fits &= (nw.col(axis.key) >= start) & (nw.col(axis.key) < stop)
    return fits


def _rough_code(axis: Axis) -> nw.Expr:
    code, bands = nw.col(axis.key), axis.bands()
    if not bands:
        return code
    band = band_of(code, axis.rough_starts[1 : axis.bands(rough=True)])
    return nw.when(code < bands).then(band).otherwise(code - (bands - axis.bands(rough=True)))


def _shape(crossing: Crossing, rough: bool) -> list[int]:
    return [axis.size(rough) for axis in crossing]


def _end_to_end(crossings: Iterable[Crossing], rough: bool) -> dict[Crossing, slice]:
    """The cells of each, when their tables are flattened and follow one another."""
    sizes = {crossing: math.prod(_shape(crossing, rough)) for crossing in crossings}
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return {crossing: slice(end - size, end) for (crossing, size), end in ends}


def _places(spans: Mapping[Crossing, slice], rough: bool, step: int) -> Iterator[nw.Expr]:
    """A row's cell in each of those tables, times `step`."""
    for crossing, span in spans.items():
        place, stride = nw.lit(span.start * step, nw.Int32), step
        for axis in reversed(crossing):
            place += nw.col(f"{axis.key}_rough" if rough else axis.key).cast(nw.Int32) * stride
            stride *= axis.size(rough)
        yield place


def _with_alarms(table: Floats) -> None:
    """In place, where the false alarms were counted apart from the other classes' cases."""
    others, alarms = table[:, discovery.OTHERS], table[:, discovery.ALARMS]
    others += alarms
    for name in (discovery.CASES, discovery.WEIGHT, discovery.WEIGHT_SQ):
        alarms[:, name] = others[:, name]
    alarms[:, discovery.EXPECTED] = others[:, discovery.WEIGHT]


class SearchCounter:
    """The `Counter` of an engine. `whole` has the cells of all the test rows."""

    def __init__(self, spec: Spec, reading: ReadRequest, data: Dataset, whole: Cells) -> None:
        self._data, self._whole = data, whole
        self._key = data.classes.positive if len(data.classes) > 2 else None
        self._sides = 2 if self._key is None else 3
        self._decimal = spec.data.test.decimal or "."
        of_sets = [key for key in discovery.SET_FORMS if key in data.frame.columns]
        self._forms = score_forms(data) | {key: nw.col(key) for key in of_sets}
        self._codings: list[Coding] = []
        self.unsearched: dict[str, Unsearched] = dict.fromkeys(reading.ambiguous, "ambiguous")

        keys = {column: searched_key(index) for index, column in enumerate(reading.searched)}
        present = [key for key in keys.values() if key in data.tables[0].fields]
        summaries = summarize(data, present, self._decimal, whole.total("cases")) if present else {}
        hidden_below = data.fewest_shown if spec.merges_groups else None
        coder = Coder(data, self._decimal, smallest_slice(spec), hidden_below)
        for column, key in keys.items():
            if key not in summaries:
                self.unsearched[column] = "not_in_every_file"
            elif isinstance(coding := coder.coding(column, key, summaries[key]), Coding):
                self._codings.append(coding)
            else:
                self.unsearched[column] = coding
        self.axes = [coding.axis for coding in self._codings]

    @cached_property
    def _rows(self) -> Frame:
        return self._data.engine.keep(dealt(self._data, self._codings, self._decimal, self._forms))

    def _as_dataset(self, frame: Frame, cases: str) -> Dataset:
        """Merged rows as a dataset, with the column `cases` as its count.

        That may exceed the largest count, but exact sums need only a bound on the total.
        """
        data = self._data
        count = Amount(cases, data.count.largest if data.count else 1.0)
        sources = [replace(table, fields={}) for table in data.tables]
        return replace(
            data, frame=frame, rows=2 * data.rows, count=count, tables=sources, dimensions={}
        )

    def _error_rates(self) -> Lookup:
        whole, classes = self._whole, len(self._data.classes)
        wrong = whole.take(whole.truth != whole.predicted).by_class("weight", classes)
        weight = whole.by_class("weight", classes)
        rates = {int(code): float(wrong[code] / weight[code]) for code in np.flatnonzero(weight)}
        return Lookup(self._data.engine, "truth", "error_rate", rates, nw.Float64)

    @cached_property
    def _terms(self) -> dict[str, nw.Expr]:
        """What a search table sums. Those that would only repeat another are left out."""
        half = self._as_dataset(self._rows, "searched")
        terms: dict[str, Term | None] = {}
        if half.weight:
            terms |= {"weight": weighted(half), "weight_sq": weighted(half, power=2)}
        if len(half.classes) > 2:
            terms["expected"] = weighted(half, Term(nw.col("error_rate"), 1.0))
        exact = {name: coarse(half, term) for name, term in terms.items() if term}
        return {"cases": nw.col("searched"), **exact}

    @cached_property
    def _searched(self) -> Frame:
        rows, truth = self._rows.filter(nw.col("searched") > 0), nw.col("truth")
        outcome = (truth != nw.col("predicted")).cast(nw.Int32)
        if "expected" in self._terms:
            rows = looked_up(rows, [self._error_rates()])
        else:
            outcome += truth.cast(nw.Int32) * 2
        if self._key is not None:
            is_alarm = (nw.col("predicted") == self._key).cast(nw.Int32)
            side = nw.when(truth == self._key).then(discovery.KEY)
            outcome += side.otherwise(is_alarm * discovery.ALARMS).cast(nw.Int32) * 2
        rough = {f"{axis.key}_rough": _rough_code(axis).cast(nw.Int16) for axis in self.axes}
        keys = [axis.key for axis in self.axes]
        return self._data.engine.keep(rows.select(*keys, outcome=outcome, **rough, **self._terms))

    def _outside(self, rules: Sequence[Rule]) -> Frame:
        return self._searched.filter(*(~_fits(rule) for rule in rules)) if rules else self._searched

    def _tables(
        self, rows: Frame, crossings: Sequence[Crossing], rough: bool
    ) -> dict[Crossing, Floats]:
        """Each crossing is a head and a last axis. The engine pairs them, by stacking both.

        An expression for each pair would take far longer to plan than to run.
        """
        heads = _end_to_end((crossing[:-1] for crossing in crossings), rough)
        lasts = _end_to_end((crossing[-1:] for crossing in crossings), rough)
        shape = [max(cells.stop for cells in spans.values()) for spans in (heads, lasts)]
        # A side, and whether the answer was wrong.
        outcomes = 2 * self._sides
        of_heads = _places(heads, rough, shape[1] * outcomes)
        head = {f"head{index}": one + nw.col("outcome") for index, one in enumerate(of_heads)}
        last = {f"last{index}": one for index, one in enumerate(_places(lasts, rough, outcomes))}
        names = list(self._terms)
        stacked = rows.select(*names, **head, **last)
        stacked = stacked.unpivot(list(head), index=[*names, *last], value_name="head")
        stacked = stacked.unpivot(list(last), index=[*names, "head"], value_name="last")
        cells = stacked.select(*names, cell=nw.col("head") + nw.col("last"))
        fetched = self._data.engine.fetch(cells.group_by("cell").agg(nw.col(*names).sum()))
        size = math.prod(shape) * outcomes
        sums = {
            name: np.bincount(fetched["cell"], fetched[name], size).reshape(-1, 2) for name in names
        }
        weight = sums.get("weight", sums["cases"])
        table = np.empty((len(weight), len(discovery.SUMS)))
        table[:, discovery.CASES] = sums["cases"].sum(axis=1)
        table[:, discovery.WEIGHT] = weight.sum(axis=1)
        table[:, discovery.WEIGHT_SQ] = sums.get("weight_sq", weight).sum(axis=1)
        table[:, discovery.WRONG] = weight[:, 1]
        # Only its proportions matter, and within one class those are the weight's.
        table[:, discovery.EXPECTED] = sums.get("expected", weight).sum(axis=1)
        if self._key is not None:
            _with_alarms(table.reshape(-1, self._sides, len(discovery.SUMS)))
        table = table.reshape(*shape, -1)
        return {
            crossing: table[heads[crossing[:-1]], lasts[crossing[-1:]]].reshape(
                *_shape(crossing, rough), self._sides, len(discovery.SUMS)
            )
            for crossing in crossings
        }

    def profiles(self) -> dict[Axis, ColumnProfile]:
        return profiles(self._data.engine, self._rows, self.axes, self._forms) if self.axes else {}

    def rough_tables(
        self, crossings: Sequence[Crossing], inside: Rule, outside: Sequence[Rule]
    ) -> dict[Crossing, Floats]:
        rows = self._outside(outside)
        if inside:
            rows = rows.filter(_fits(inside))
        counted: dict[Crossing, Floats] = {}
        by_head = [list(alike) for _, alike in groupby(crossings, lambda crossing: crossing[:-1])]
        for batch in batches(by_head, _AXES_AT_ONCE):
            counted |= self._tables(rows, list(chain(*batch)), rough=True)
        return counted

    def fine_table(self, crossing: Crossing, outside: Sequence[Rule]) -> Floats:
        return self._tables(self._outside(outside), [crossing], rough=False)[crossing]

    def cells(self, rules: Sequence[Rule], costs: RowCosts | None) -> Cells:
        bits = [_fits(rule).cast(nw.Int32) * 2**index for index, rule in enumerate(rules)]
        kept = [*carried_keys(self._data), "predicted"]
        marked = self._rows.with_columns(rules=sum(bits[1:], bits[0]))
        searched = nw.col("searched")
        halves = [
            marked.select(*kept, "rules", held_out=nw.lit(held_out), in_half=cases)
            for held_out, cases in enumerate((searched, nw.col("cases") - searched))
        ]
        data = self._as_dataset(nw.concat(halves).filter(nw.col("in_half") > 0), "in_half")
        keys = {key: nw.col(key) for key in ("predicted", "rules", "held_out")}
        return CellQuery(data, keys, costs=costs, with_swing=True).whole()
