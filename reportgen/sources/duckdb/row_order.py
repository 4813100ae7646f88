"""For a join by position: refusing files whose rows could shift without a sign."""

from collections.abc import Sequence
from itertools import islice

from reportgen.errors import InputError, quote
from reportgen.labels import natural_order
from reportgen.sources.base import SourceRequest
from reportgen.sources.duckdb.raw_table import RawTable
from reportgen.sources.duckdb.typed_tables import Connection
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.formats.text import CsvError, csv_rows, open_text
from reportgen.sources.paths.local import Fetch, find_files
from reportgen.spec.sources import Origin


def refuse_unsure_order(
    connection: Connection,
    files: Sequence[DataFile],
    raw_tables: Sequence[RawTable],
    request: SourceRequest,
    fetch: Fetch,
) -> None:
    key = request.key
    _refuse_two_orders(request, fetch)
    if request.peek:
        return
    for file, raw in zip(files, raw_tables, strict=True):
        if file.format == "csv":
            line = _empty_line(file, raw, request.origin, key, is_last=file is files[-1])
            place = f"{file.place}, line {line}" if line else None
        else:
            row = None if file.format == "parquet" else _row_passed_over(connection, raw)
            place = raw.place(row) if row else None
        if place is not None:
            raise InputError(
                f"{place}: is blank, and with join: position it may or may not stand for a case. "
                "Remove it, or write the value that belongs there. If that is unknown, write ? "
                f"and list it under {key}.missing."
            )


def _refuse_two_orders(request: SourceRequest, fetch: Fetch) -> None:
    """`part-10` comes before `part-2` by its letters, and after it by its number."""
    key = request.key
    for pattern in request.origin.path or ():
        alone = Origin(path=[pattern], format=request.origin.format)
        names = [file.name for file in find_files(alone, request.folder, key, fetch)]
        for by_letters, by_numbers in zip(names, sorted(names, key=natural_order), strict=True):
            if by_letters != by_numbers:
                raise InputError(
                    f"{key}.path: join: position needs the order of the files, and either "
                    f"{quote(by_letters, 300)} or {quote(by_numbers, 300)} could come first. "
                    "List the files in their order, or pad their numbers with zeros."
                )


def _empty_line(
    file: DataFile, raw: RawTable, origin: Origin, key: str, is_last: bool
) -> int | None:
    """The first below the header. Those at the very end of a source can shift nothing."""
    first_empty = None
    with open_text(file, origin.encoding, key) as stream:
        reader = csv_rows(islice(stream, raw.rows_above, None), raw.separator or ",")
        try:
            for row in reader:
                if not "".join(row).strip():
                    first_empty = first_empty or raw.rows_above + reader.line_num
                elif first_empty:
                    return first_empty
        except CsvError:
            # Reading the rows refuses the file, with the line.
            return None
    return None if is_last else first_empty


def _row_passed_over(connection: Connection, raw: RawTable) -> int | None:
    """The first number that the rows of a sheet or of a JSON file leave out."""
    expected = f"{raw.rows_above} + row_number() over (order by {raw.row})"
    [(row,)] = connection.execute(
        f"select min(expected) from (select {raw.row} as actual, {expected} as expected "
        f"from {raw.source}) where actual <> expected"
    ).fetchall()
    return None if row is None else int(row)
