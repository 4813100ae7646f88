"""The spec's `rename`: flat entries, and those for the truth or the predictions alone."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, Discriminator, Tag

from reportgen.errors import quote
from reportgen.labels import canonical, match
from reportgen.spec.fields import Label, Text, mapping_or_value

Side = Literal["truth", "prediction"]
SIDES: tuple[Side, ...] = ("truth", "prediction")
Entries = dict[str, str | dict[str, str]]


def _nested_by_side(rename: Entries) -> Entries:
    for key, entry in rename.items():
        if isinstance(entry, dict) and key not in SIDES:
            raise ValueError(
                f"{quote(key)} holds a mapping, which only truth and prediction may. Give it one "
                "class, or correct the key."
            )
    if "" in nested(rename, "truth"):
        raise ValueError(
            "an empty true label is a missing value, and cannot be renamed. Remove it from "
            "rename.truth; on_missing says what happens to such rows."
        )
    return rename


_RawLabel = Annotated[Text, AfterValidator(canonical)]
_Entry = Annotated[
    Annotated[Label, Tag("<value>")] | Annotated[dict[_RawLabel, Label], Tag("<mapping>")],
    Discriminator(mapping_or_value),
]
Rename = Annotated[dict[_RawLabel, _Entry], AfterValidator(_nested_by_side)]


def flat(rename: Entries) -> dict[str, str]:
    """A raw label may itself be called `truth`. Only a mapping makes that key a side."""
    return {raw: entry for raw, entry in rename.items() if isinstance(entry, str)}


def nested(rename: Entries, side: Side) -> dict[str, str]:
    entry = rename.get(side)
    return entry if isinstance(entry, dict) else {}


def renames_for(rename: Entries, side: Side) -> dict[str, str]:
    """Raw label to class, for one side."""
    renames = flat(rename) | nested(rename, side)
    if side == "truth":
        renames.pop("", None)
    return renames


def targets(rename: Entries) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each entry's keys under `rename`, and the name that it gives."""
    for raw, name in flat(rename).items():
        yield (raw,), name
    for side in SIDES:
        for raw, name in nested(rename, side).items():
            yield (side, raw), name


def name_of_empty(rename: Entries) -> str | None:
    """What an empty prediction is called. Without a name it is a missing value."""
    return renames_for(rename, "prediction").get("")


def as_true_label(rename: Entries, name: str) -> str:
    """What a true label of that name would become."""
    for entry in (nested(rename, "truth").get(name), rename.get(name)):
        if isinstance(entry, str):
            return entry
    return name


def class_named(rename: Entries, name: str, classes: Iterable[str]) -> str | None:
    """The class that a name in the spec stands for: by its own name, or else by a raw label."""
    names = list(classes)
    if name in names:
        return name
    if name in renames_for(rename, "truth").values():
        # It is a class, though perhaps none of these, even where it is a raw label too.
        return match(name, names)
    as_truth = match(as_true_label(rename, name), names)
    as_prediction = nested(rename, "prediction").get(name)
    if as_truth is None and as_prediction is not None:
        return match(as_prediction, names)
    return as_truth
