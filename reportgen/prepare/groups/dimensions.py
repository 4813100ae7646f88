"""The groups that rows fall into: by values, bands and their crossings, and by period."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

import narwhals as nw

from reportgen import limits
from reportgen.errors import InputError, listing, quote
from reportgen.groupings import BLANK, BY_PERIOD, OTHER, Grouping, Split, band_names, crossed_name
from reportgen.labels import as_yaml, canonical, natural_order
from reportgen.prepare.groups.bands import band_of, quantile_edges
from reportgen.prepare.groups.privacy import Size, groups_to_merge
from reportgen.prepare.layout import CLUSTER, COUNT, WEIGHT, Layout
from reportgen.prepare.lookups import Lookup, looked_up
from reportgen.prepare.rows import Rows
from reportgen.sources.base import Frame
from reportgen.sources.values.dates import period_name
from reportgen.spec.groupings import fairness_groupings, slice_groupings
from reportgen.spec.groups import as_grouping
from reportgen.spec.models import Spec, refusal, smallest_stored
from reportgen.spec.tree import KeyPath
from reportgen.tables.counts import Ledger

_SLICE_SPELLINGS = 4 * limits.SLICE_VALUES


class _TooManyGroups(InputError):
    pass


@dataclass(frozen=True)
class _Axis:
    """One column of a grouping. `code` is a position in `names`, once `texts` is looked up."""

    key: str
    names: list[str]
    code: nw.Expr
    texts: Lookup | None = None
    edges: tuple[float, ...] = ()


@dataclass(frozen=True)
class Dimension:
    """A grouping as the data has it. Only the queries that group by it look its codes up."""

    grouping: Grouping
    values: list[str]
    # The column of codes into `values`.
    key: str
    axes: Sequence[_Axis]
    # From the axes' combined code. Without it, the texts of the one axis give the codes.
    combinations: Lookup | None = None

    @property
    def source_keys(self) -> list[str]:
        return [axis.key for axis in self.axes]


def _combined(axes: Sequence[_Axis]) -> nw.Expr:
    combined = axes[0].code.cast(nw.Int64)
    for axis in axes[1:]:
        combined = combined * len(axis.names) + axis.code
    return combined


def _name_of(axes: Sequence[_Axis], combined: int) -> str:
    parts = []
    for axis in reversed(axes):
        combined, code = divmod(combined, len(axis.names))
        parts.append(axis.names[code])
    return crossed_name(parts[::-1])


def _texts_looked_up(frame: Frame, axes: Sequence[_Axis]) -> Frame:
    return looked_up(frame, [axis.texts for axis in axes if axis.texts])


def with_codes(frame: Frame, dimensions: Sequence[Dimension]) -> Frame:
    """The frame with the column `key` of each dimension."""
    frame = _texts_looked_up(frame, [axis for one in dimensions for axis in one.axes])
    combined = {one.combinations.key: _combined(one.axes) for one in dimensions if one.combinations}
    if not combined:
        return frame
    lookups = [one.combinations for one in dimensions if one.combinations]
    return looked_up(frame.with_columns(**combined), lookups)


def cases_of(rows: Rows) -> nw.Expr:
    """How many cases each row stands for. One without weight stands for none."""
    cases = nw.col(COUNT) if rows.has(COUNT) else nw.lit(1.0)
    return nw.when(nw.col(WEIGHT) > 0).then(cases).otherwise(0.0) if rows.has(WEIGHT) else cases


def _text_axis(rows: Rows, key: str, alias: str, names: Mapping[str, str]) -> _Axis:
    """`names` gives the group of each raw text in the column `key`."""
    values = sorted(set(names.values()), key=natural_order)
    code_of = {value: code for code, value in enumerate(values)}
    codes = {raw: code_of[name] for raw, name in names.items()}
    lookup = rows.quickest(Lookup(rows.engine, key, alias, codes, nw.Int16))
    return _Axis(lookup.key, values, nw.col(alias), lookup)


def _values_axis(rows: Rows, split: Split, key: str, alias: str) -> _Axis:
    too_many = _TooManyGroups(
        f"{rows.table.name}: the slice column {quote(split.column)} has more than the limit of "
        f"{limits.SLICE_VALUES:,} values. Is it an id or an amount? Cut numbers into bands, as in "
        f"{{column: {as_yaml(split.column)}, quantiles: 5}} or with edges: [100, 1000], or group "
        "its values first."
    )
    names = {raw: canonical(raw) or BLANK for raw in rows.distinct(key, _SLICE_SPELLINGS, too_many)}
    if len(set(names.values())) > limits.SLICE_VALUES:
        raise too_many
    return _text_axis(rows, key, alias, names)


def _bands_axis(key: str, edges: tuple[float, ...]) -> _Axis:
    names, number = [*band_names(edges), BLANK], nw.col(key)
    code = nw.when(number.is_null()).then(len(names) - 1).otherwise(band_of(number, edges))
    return _Axis(key, names, code, edges=edges)


def _cases_by_combination(
    rows: Rows, grouping: Grouping, axes: Sequence[_Axis]
) -> dict[int, float]:
    keys = dict.fromkeys(axis.key for axis in axes)
    coded = _texts_looked_up(rows.frame.select(*keys, cases=cases_of(rows)), axes)
    combined = coded.select("cases", combined=_combined(axes)).filter(nw.col("cases") > 0)
    counted = combined.group_by("combined").agg(nw.col("cases").sum())
    most = limits.PERIODS if grouping == BY_PERIOD else limits.SLICE_VALUES
    records = rows.engine.records(counted.head(most + 1))
    if len(records) > most:
        raise _TooManyGroups(
            f"{rows.table.name}: crossing {listing(grouping.columns)} gives more than the limit of "
            f"{most:,} groups. Cross fewer columns, use fewer bands, or let discover search pairs."
        )
    return dict(sorted((record["combined"], float(record["cases"])) for record in records))


def _people_by_combination(rows: Rows, axes: Sequence[_Axis], fewest: int) -> dict[int, Size]:
    coded = _texts_looked_up(rows.that_count(), axes)
    members = rows.engine.keep(coded.select(CLUSTER, combined=_combined(axes)).unique())
    counted = members.group_by("combined").agg(people=nw.len())
    sizes = {record["combined"]: Size(record["people"]) for record in rows.engine.records(counted)}
    few = members.join(counted.filter(nw.col("people") < fewest), on="combined", how="semi")
    people = defaultdict(set)
    for record in rows.engine.records(few):
        people[record["combined"]].add(record[CLUSTER])
    return sizes | {combined: Size(people=frozenset(own)) for combined, own in people.items()}


def _dimension(
    spec: Spec,
    rows: Rows,
    grouping: Grouping,
    key: str,
    axes: Sequence[_Axis],
) -> Dimension:
    first = axes[0]
    if len(axes) == 1 and first.texts and not spec.merges_groups:
        return Dimension(grouping, first.names, first.texts.alias, axes)
    cases = _cases_by_combination(rows, grouping, axes)
    names = {combined: _name_of(axes, combined) for combined in cases}
    merged: frozenset[str] = frozenset()
    if spec.merges_groups:
        if rows.is_clustered:
            by_code = _people_by_combination(rows, axes, smallest_stored(spec))
        else:
            by_code = {combined: Size(count) for combined, count in cases.items()}
        sizes = {name: by_code[combined] for combined, name in names.items()}
        beside = [*slice_groupings(spec), *fairness_groupings(spec)]
        merged = groups_to_merge(grouping, sizes, beside, smallest_stored(spec))
    names = {combined: OTHER if name in merged else name for combined, name in names.items()}
    values = sorted(dict.fromkeys(names.values()), key=lambda name: name == OTHER)
    code_of = {value: code for code, value in enumerate(values)}
    codes = {combined: code_of[name] for combined, name in names.items()}
    combinations = Lookup(rows.engine, f"{key}_combined", key, codes, nw.Int16)
    return Dimension(grouping, values, key, axes, combinations)


def _axis(rows: Rows, split: Split, key: str, alias: str, like: _Axis | None) -> _Axis:
    if not split.has_bands:
        return _values_axis(rows, split, key, alias)
    if like is not None:
        return _bands_axis(key, like.edges)
    if split.quantiles is None:
        return _bands_axis(key, split.edges)
    edges = quantile_edges(rows.engine, rows.frame, key, cases_of(rows), split.quantiles)
    return _bands_axis(key, edges)


def _slice_dimension(
    spec: Spec,
    rows: Rows,
    layout: Layout,
    grouping: Grouping,
    key: str,
    like: Dimension | None = None,
) -> Dimension:
    """With `like`, the bands are those of other rows."""
    axes = [
        _axis(
            rows, split, layout.slices[split], f"{key}_{index}", like.axes[index] if like else None
        )
        for index, split in enumerate(grouping.splits)
    ]
    return _dimension(spec, rows, grouping, key, axes)


def slice_dimensions(
    spec: Spec, rows: Rows, layout: Layout, groupings: Iterable[Grouping]
) -> list[Dimension]:
    texts = [key for split, key in layout.slices.items() if not split.has_bands]
    rows.count_texts(texts, _SLICE_SPELLINGS)
    return [
        _slice_dimension(spec, rows, layout, grouping, f"group{index}")
        for index, grouping in enumerate(groupings)
        if grouping != BY_PERIOD
    ]


def sampled_dimension(spec: Spec, rows: Rows, layout: Layout, role: str) -> Dimension | None:
    """The groups of `sampled_by`. Merging the small ones would change their weights."""
    if not (by := spec.data.by_role()[role].sampled_by):
        return None
    unmerged = spec.model_copy(update={"privacy": None})
    return _slice_dimension(unmerged, rows, layout, as_grouping(by), "sampled")


def matching_dimensions(
    spec: Spec, rows: Rows, layout: Layout, of_test: Iterable[Dimension]
) -> list[Dimension]:
    """An earlier period's. One that it cannot give goes uncompared, and stops no audit."""
    dimensions = []
    for like in of_test:
        keys = [layout.slices.get(split) for split in like.grouping.splits]
        if all(key in rows.frame.columns for key in keys):
            with suppress(_TooManyGroups):
                dimensions.append(
                    _slice_dimension(spec, rows, layout, like.grouping, like.key, like)
                )
    return dimensions


def _period_axis(
    spec: Spec, rows: Rows, days: Mapping[str, date], ledger: Ledger, period: str, at: KeyPath
) -> _Axis:
    first, last = ledger.first_day or date.min, ledger.last_day or date.max
    names = {text: period_name(day, period) for text, day in days.items() if first <= day <= last}
    if len(set(names.values())) > limits.PERIODS:
        raise refusal(
            spec, at, f"gives more than the limit of {limits.PERIODS:,} periods. Use a longer one."
        )
    return _text_axis(rows, "time", f"{at[0]}_{period}", names)


def period_dimension(
    spec: Spec, rows: Rows, days: Mapping[str, date], ledger: Ledger
) -> Dimension | None:
    if spec.period is None or ledger.first_day is None or ledger.last_day is None:
        return None
    axis = _period_axis(spec, rows, days, ledger, spec.period, ("period",))
    return _dimension(spec, rows, BY_PERIOD, "period", [axis])


def queue_dimension(
    spec: Spec, rows: Rows, days: Mapping[str, date], ledger: Ledger, per: str
) -> Dimension:
    """Small periods stay apart, since only their sum is shown."""
    name = next(name for name, own in spec.own_metrics.items() if own.at and own.at.per == per)
    axis = _period_axis(spec, rows, days, ledger, per, ("own_metrics", name, "at", "per"))
    assert axis.texts
    return Dimension(BY_PERIOD, axis.names, axis.texts.alias, [axis])
