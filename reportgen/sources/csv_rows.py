"""Python's CSV reader, able to read fields as long as a line may be."""

import importlib.util
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from reportgen import limits
from reportgen.errors import InputError
from reportgen.spec.sources import Origin

if TYPE_CHECKING:
    from _csv import Reader


def _own_csv_module() -> Any:
    """The field limit belongs to an instance of the module, and `csv`'s is the host program's."""
    spec = importlib.util.find_spec("_csv")
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(limits.LINE_BYTES)
    return module


_csv = _own_csv_module()
CsvError: type[Exception] = _csv.Error


def csv_rows(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    """Where the separator is a space, each space ends a field: see `without_padding`."""
    reader: Reader = _csv.reader(
        lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict
    )
    return reader


def without_padding(row: list[str], separator: str, width: int | None = None) -> list[str]:
    """Runs of spaces line a table up, unless the row has just the fields that are expected."""
    if separator != " " or len(row) == width:
        return row
    return [cell for cell in row if cell]


def line_too_long(place: str) -> InputError:
    return InputError(
        f"{place}: passes the limit of {limits.LINE_BYTES // 1_000_000} MB for a line. If a quote "
        "was left open there, close it. Otherwise leave the long column out, or use Parquet."
    )


def row_too_long(place: str) -> InputError:
    return InputError(
        f"{place}: a row's values pass the limit of {limits.LINE_BYTES // 1_000_000} MB. Shorten "
        "them, or use Parquet."
    )


def bare_shape(head: Sequence[str], origin: Origin) -> tuple[str, int]:
    """The separator and the width of a file without a header, from its first lines."""

    def widths(separator: str) -> list[int]:
        counts = []
        with suppress(CsvError):
            for row in csv_rows(head, separator):
                if "".join(row).strip():
                    counts.append(len(without_padding(row, separator)))
        return counts or [1]

    def evenness(separator: str) -> tuple[bool, int]:
        counts = widths(separator)
        return counts[0] > 1, counts.count(counts[0])

    # A comma comes last, since it may be a decimal mark or part of a vector.
    candidates = origin.separator or ("\t;|" if origin.decimal == "," else "\t;|,")
    separator = max(candidates, key=evenness)
    if not origin.separator and origin.decimal != "," and widths(separator)[0] == 1:
        separator = ","
    return separator, widths(separator)[0]
