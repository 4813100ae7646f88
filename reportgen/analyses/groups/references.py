"""Which group the others are compared with."""

from collections.abc import Collection, Iterable, Mapping

from reportgen.errors import did_you_mean, listing, quote
from reportgen.groupings import OTHER, Grouping, band_ends
from reportgen.labels import as_yaml, canonical, match
from reportgen.result import Treatment
from reportgen.spec.groupings import fairness_groupings
from reportgen.spec.groups import FairnessColumn, as_grouping, columns_of
from reportgen.spec.models import Spec, refusal
from reportgen.spec.tree import KeyPath
from reportgen.spec.unknown_groups import ambiguous_part, is_unknown


def _band_holding(written: str, bands: Iterable[str]) -> str | None:
    try:
        number = float(written)
    except ValueError:
        return None
    for band in bands:
        low, high = band_ends(band) or (None, None)
        if (low is None or low <= number) and (high is None or number < high):
            return band
    return None


def _value_named(spec: Spec, column: FairnessColumn, values: Collection[str], at: KeyPath) -> str:
    assert column.reference is not None
    written = column.reference
    value = match(canonical(written), values)
    if value is None and (column.edges or column.quantiles):
        value = _band_holding(written, values)
    if value is not None:
        return value
    choice = f"Choose from {listing(list(values))}, or remove" if values else "Remove"
    merged = " Groups that privacy merged cannot serve." if spec.merges_groups else ""
    raise refusal(
        spec,
        (*at, "reference"),
        f"{quote(written)} is no group of {quote(column.column)} that can be the reference."
        f"{did_you_mean(written, values)}{merged} {choice} this to compare with the most "
        "favoured group.",
    )


def eligible_references(
    spec: Spec, grouping: Grouping, groups: Iterable[str]
) -> tuple[list[str], bool]:
    """The known groups that fit each `reference`, and whether every column has one."""
    assert spec.fairness is not None
    index = [as_grouping(written) for written in spec.fairness.groups].index(grouping)
    written = spec.fairness.groups[index]
    known = [name for name in groups if name != OTHER and not is_unknown(spec, grouping, name)]
    parts = {name: grouping.parts_of(name) for name in known}
    named = 0
    for position, column in enumerate(columns_of(written)):
        if not isinstance(column, FairnessColumn) or column.reference is None:
            continue
        at: KeyPath = ("fairness", "groups", index)
        if isinstance(written, list):
            at = (*at, position)
        present = dict.fromkeys(values[position] for values in parts.values())
        value = _value_named(spec, column, present, at)
        parts = {name: values for name, values in parts.items() if values[position] == value}
        named += 1
    return list(parts), named == len(grouping.splits)


def refuse_ambiguous_references(spec: Spec, treatments: Mapping[str, Treatment]) -> None:
    """Either guess about such a value could hide a gap, or make one up."""
    for index, grouping in enumerate(fairness_groupings(spec)):
        reference = treatments[grouping.name].reference
        if reference is None or not (part := ambiguous_part(spec, grouping, reference)):
            continue
        column, value = part
        entry = f"column: {as_yaml(column)}, unknown:"
        raise refusal(
            spec,
            ("fairness", "groups", index),
            f"{quote(value)} in {quote(column)} would be the reference for all other groups, but "
            f"it may mark a missing value. If it does, write {{{entry} [{as_yaml(value)}]}}. If it "
            f"is a real group, write {{{entry} []}}, or name a reference.",
        )
