"""Finding the spec's columns among a table's headers."""

import itertools
from collections.abc import Container, Iterator, Sequence

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.labels import normalize
from reportgen.sources.base import Field
from reportgen.sources.formats.kinds import DataFile

_MOST_PROBLEMS = 20
# Two copies of a column agree where one has 1 and the other 1.0.
ZERO_FRACTION = r"^([+-]?\d+)\.0+$"


def folder_values(file: DataFile, fields: Sequence[Field]) -> dict[str, str]:
    """By key, the fields that the file's Hive folders stand for."""
    folders = {normalize(name): value for name, value in file.partitions.items()}
    return {f.key: folders[normalize(f.column)] for f in fields if normalize(f.column) in folders}


def shared_fields(
    keys_by_file: Sequence[tuple[str, Container[str]]], fields: Sequence[Field]
) -> list[Field]:
    """An optional column is used if the files have it, and then all of them must."""
    present = []
    for field in fields:
        in_each_file = [field.key in keys for _, keys in keys_by_file]
        if all(in_each_file) or (any(in_each_file) and not field.incidental):
            present.append(field)
    for field in present:
        for name, keys in keys_by_file:
            if field.key not in keys:
                raise InputError(
                    f"{name}: no column {quote(field.column)} ({field.spec_key}), which the other "
                    "files of this source have. Add it, or leave this file out."
                )
    return present


def matching(names: Sequence[str], wanted: str) -> list[int]:
    """By the exact name, else regardless of spaces and letter case."""
    exact = [index for index, name in enumerate(names) if name.strip() == wanted.strip()]
    return exact or [
        index for index, name in enumerate(names) if normalize(name) == normalize(wanted)
    ]


def _twin_key(key: str, number: int) -> str:
    return f"{key}_twin{number}"


def twin_keys(key: str, keys: Container[str]) -> list[str]:
    """The keys of the further columns that have this field's name."""
    candidates = (_twin_key(key, number) for number in itertools.count(1))
    return list(itertools.takewhile(keys.__contains__, candidates))


def keyed_fields(fields: Sequence[Field], keys: Container[str]) -> Iterator[tuple[str, Field]]:
    """Each of the keys, twins included, with its field."""
    for field in fields:
        if field.key in keys:
            for key in (field.key, *twin_keys(field.key, keys)):
                yield key, field


def twins_differ(place: str, field: Field, times: int, one: object, other: object) -> InputError:
    return InputError(
        f"{place}: the column {quote(field.column)} ({field.spec_key}) appears {times} times, "
        f"with the differing values {quote(one)} and {quote(other)}. Rename all but the one that "
        "is meant."
    )


def positions(
    header: Sequence[str], fields: Sequence[Field], place: str, hint: str = ""
) -> dict[str, int]:
    """Each field's column: by its exact name, else regardless of spaces and letter case.

    A join may repeat a column. The repeats get `twin_keys`, and the engine compares their values.
    """
    exact: dict[str, list[int]] = {}
    normalized: dict[str, list[int]] = {}
    for index, name in enumerate(header):
        exact.setdefault(name.strip(), []).append(index)
        normalized.setdefault(normalize(name), []).append(index)
    column_of, lacking = {}, []
    for field in fields:
        matches = exact.get(field.column.strip()) or normalized.get(normalize(field.column), [])
        for number, index in enumerate(matches):
            column_of[_twin_key(field.key, number) if number else field.key] = index
        if field.required and not matches:
            lacking.append(field)
    if lacking:
        raise no_columns(header, lacking, place, hint)
    return column_of


def no_columns(
    header: Sequence[str], lacking: Sequence[Field], place: str, hint: str
) -> InputError:
    first, *others = lacking[:_MOST_PROBLEMS]
    problems = [
        f"{place}: no column {quote(first.column)}; found {listing(filter(None, header), 40)}."
        f"{did_you_mean(first.column, header)} Correct {first.spec_key}.{hint}"
        f"{first.if_lacking}"
    ]
    problems += [
        f"{place}: no column {quote(field.column)}.{did_you_mean(field.column, header)} "
        f"Correct {field.spec_key}."
        for field in others
    ]
    return InputError("\n".join(problems))
