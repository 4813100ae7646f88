"""DuckDB as an engine: no network, no extensions, bounded memory, and a spill folder of its own."""

import itertools
import json
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import narwhals as nw
import numpy as np

from reportgen.batches import batches
from reportgen.errors import InputError, SetupError
from reportgen.sources.base import (
    DEFAULT_MEMORY_LIMIT,
    PLACE,
    Arrays,
    Frame,
    Resources,
    SourceRequest,
    Table,
)
from reportgen.sources.columns import folder_values, shared_fields
from reportgen.sources.duckdb.delimited import read_delimited
from reportgen.sources.duckdb.frames import frame_columns, read_frame
from reportgen.sources.duckdb.json_files import read_json
from reportgen.sources.duckdb.raw_table import RawTable, Spool, with_partitions
from reportgen.sources.duckdb.row_order import refuse_unsure_order
from reportgen.sources.duckdb.sql import literal, with_sql
from reportgen.sources.duckdb.staging import Staging
from reportgen.sources.duckdb.typed_tables import (
    Connection,
    first_line,
    read_parquet,
    refusing_damage,
)
from reportgen.sources.duckdb.vectors import LocalVectors
from reportgen.sources.fingerprints import Fingerprints, source_files
from reportgen.sources.formats.kinds import DataFile, refuse_idle_options, refuse_unless_utf8
from reportgen.sources.paths.local import find_files
from reportgen.sources.remote.downloads import Downloads
from reportgen.sources.values.spellings import Markers
from reportgen.spec.patterns import Pattern

# Windows has none.
_HANG_UP = [signal.SIGHUP] if hasattr(signal, "SIGHUP") else []
# Each step of a query binds every file again, so many small files are cheaper staged.
_MOST_UNSTAGED_FILES = 16
# DuckDB holds several copies of what it fetches.
_COLUMNS_AT_ONCE = 100
_SQL_TYPES = {str: "VARCHAR", int: "BIGINT", float: "DOUBLE"}


class LocalEngine:
    name = "local"
    exact_scores = 20_000_000
    shares_memory = True
    vectors = LocalVectors()

    def __init__(
        self, connection: Connection, folder: Path, fingerprints: Fingerprints, downloads: Downloads
    ) -> None:
        self.connection, self.folder, self.fingerprints = connection, folder, fingerprints
        self.downloads = downloads
        self._names = (f"t{number}" for number in itertools.count())
        self.parquet: list[RawTable] = []

    def _frame(self, query: str) -> Frame:
        return nw.from_native(self.connection.sql(query))

    def local_files(self, request: SourceRequest) -> list[DataFile]:
        return find_files(request.origin, request.folder, request.key, self.downloads.files)

    def _read_file(self, file: DataFile, request: SourceRequest, spool: Spool) -> RawTable:
        constants = folder_values(file, request.fields)
        fields = [field for field in request.fields if field.key not in constants]
        arguments = (file, replace(request, fields=fields), spool)
        if file.format == "parquet":
            raw = read_parquet(self.connection, file, fields)
            self.parquet.append(raw)
        elif file.format == "excel":
            from reportgen.sources.duckdb.workbooks import read_workbook

            raw = read_workbook(*arguments)
        elif file.format == "csv":
            raw = read_delimited(*arguments)
        else:
            raw = read_json(*arguments)
        return with_partitions(raw, constants)

    def _raw_tables(self, request: SourceRequest) -> tuple[list[RawTable], list[DataFile]]:
        origin, key = request.origin, request.key
        numbers = frozenset(field.key for field in request.fields if field.kind == "number")
        spool = Spool(self.folder, numbers, request.peek)
        if request.given is not None:
            return [read_frame(self.connection, request.given, request.role, request.fields)], []
        if origin.table is not None:
            raise InputError(f"{key}.table: names a Spark table. Run with --engine spark.")
        if origin.query is not None:
            from reportgen.sources.duckdb.databases import read_query

            refuse_idle_options(origin, (), key)
            return [read_query(origin, request.fields, key, spool)], []
        files = self.local_files(request)
        self.fingerprints.watch(files)
        with self.downloads.naming_urls():
            raw_tables = [self._read_file(file, request, spool) for file in files]
        if request.by_position:
            refuse_unsure_order(self.connection, files, raw_tables, request, self.downloads.files)
        return raw_tables, files

    def columns(self, request: SourceRequest) -> list[str]:
        if request.given is not None:
            return frame_columns(self.connection, request.given, request.role)
        request = replace(request, peek=True)
        if not request.origin.path:
            raw_tables, _ = self._raw_tables(request)
            return raw_tables[0].names
        file = self.local_files(request)[0]
        with self.downloads.naming_urls():
            names = self._read_file(file, request, Spool(self.folder, frozenset(), peek=True)).names
        return file.with_partitions(names)

    def _count(self, raw: RawTable) -> int:
        [(rows,)] = self.connection.execute(f"select count(*) from {raw.source}").fetchall()
        return int(rows)

    def open(self, request: SourceRequest) -> Table:
        raw_tables, files = self._raw_tables(request)
        hashes = [] if request.peek else [self.fingerprints.sha256(file) for file in files]
        fields = shared_fields([(raw.name, raw.columns) for raw in raw_tables], request.fields)
        staging = Staging(
            self.connection,
            raw_tables,
            fields,
            request.key,
            request.origin.decimal,
            sum(file.path.stat().st_size for file in files),
            Markers(request.origin.missing),
        )
        if not request.peek:
            staging.refuse_differing_twins()
        typed = all(raw.types for raw in raw_tables) and not staging.text_numbers
        table = None
        if request.peek:
            query, counts = f"{staging.select(0)} limit 0", [0] * len(raw_tables)
        elif typed and files and len(raw_tables) <= _MOST_UNSTAGED_FILES:
            query, counts = staging.united(), [self._count(raw) for raw in raw_tables]
        else:
            table = next(self._names)
            counts = staging.stage(table)
            query = staging.numbering.with_texts(table)
        frame = self._frame(query)

        def only(keys: Sequence[str]) -> str:
            """A query that plans no other column."""
            if table is None:
                return replace(staging, fields=[f for f in fields if f.key in keys]).united()
            return f"select {', '.join(keys)} from ({query})"

        def traced() -> Frame:
            self.connection.execute("set preserve_insertion_order = true")
            table = next(self._names)
            staging.into(table, traced=True)
            return self._frame(staging.numbering.with_numbers(f"from {table}"))

        unfiled = "(in memory)" if request.given is not None else f"${request.origin.url_env}"
        names = [file.name for file in files] or [unfiled]
        return Table(
            name=", ".join(request.origin.path or ()) if len(files) > 1 else raw_tables[0].name,
            frame=frame,
            fields={field.key: field for field in fields},
            rows=sum(counts),
            traced=traced,
            place=lambda index, row: staging.raw_tables[index].place(row),
            files=partial(source_files, request.role, names, hashes, counts),
            texts=staging.texts,
            mixed_currencies=staging.mixed_currencies,
            taken_out=partial(self._taken_out, frame, only),
            numbered=staging.numbering.texts,
        )

    def _taken_out(
        self, frame: Frame, only: Callable[[Sequence[str]], str], keys: Sequence[str]
    ) -> tuple[Frame, Arrays]:
        table, execute = next(self._names), self.connection.execute
        # All these queries must meet the rows in one order.
        execute("set preserve_insertion_order = true")
        values = {}
        for batch in batches(keys, _COLUMNS_AT_ONCE):
            for key, column in execute(only(batch)).fetchnumpy().items():
                values[key] = np.ma.filled(column, np.nan)
        others = only([key for key in frame.columns if key not in values])
        place = f"row_number() over () - 1 as {PLACE}"
        execute(f"create table {table} as select *, {place} from ({others})").fetchall()
        execute("set preserve_insertion_order = false")
        return self._frame(f"from {table}"), values

    def fetch(self, frame: Frame) -> Arrays:
        return {name: np.asarray(column) for name, column in frame.to_native().fetchnumpy().items()}

    def records(self, frame: Frame) -> list[dict[str, Any]]:
        return list(frame.to_native().to_dicts())

    def small(self, columns: Mapping[str, Sequence[Any]]) -> Frame:
        table = next(self._names)
        lists = ", ".join(
            f"unnest(from_json(?, '[\"{_SQL_TYPES[type(column[0])]}\"]')) as {name}"
            for name, column in columns.items()
        )
        # As JSON, because binding a long list value by value is slow.
        arguments = [json.dumps(list(column)) for column in columns.values()]
        self.connection.execute(f"create table {table} as select {lists}", arguments).fetchall()
        return self._frame(f"from {table}")

    def keep(self, frame: Frame) -> Frame:
        table = next(self._names)
        frame.to_native().create(table)
        return self._frame(f"from {table}")

    def hashed(self, frame: Frame, column: str, alias: str) -> Frame:
        return with_sql(frame, {alias: f"hash({column})"})

    def last_match(self, frame: Frame, column: str, pattern: Pattern, alias: str) -> Frame:
        regex = literal(pattern.portable())
        try:
            self.connection.execute(f"select regexp_matches('', {regex})").fetchall()
        except duckdb.InvalidInputException:
            raise InputError(
                f"{pattern.spec_key}: is too large to run. Use + or * in place of counted repeats."
            ) from None
        captures = f"regexp_extract_all({column}, {regex}, {pattern.group})"
        last = f"list_last(list_filter({captures}, lambda capture: capture <> ''))"
        return with_sql(frame, {alias: last})

    def count_distinct(self, frame: Frame, column: str) -> int:
        # DuckDB's own estimate can be a quarter off. One distinct value in 64, by hash, is not.
        sample = frame.to_native().filter(f"hash({column}) % 64 = 0")
        return 64 * int(sample.aggregate(f"count(distinct {column})").fetchall()[0][0])

    def versions(self) -> dict[str, str]:
        return {"duckdb": duckdb.__version__}


@contextmanager
def _interruptible(connection: Connection) -> Iterator[None]:
    """A signal's handler that raises also ends the query. DuckDB would wait for its threads."""

    def handle(usual: Callable[..., Any], *arguments: object) -> None:
        try:
            usual(*arguments)
        except BaseException:
            connection.interrupt()
            raise

    on_main_thread = threading.current_thread() is threading.main_thread()
    with ExitStack() as cleanup:
        for number in (signal.SIGINT, signal.SIGTERM, *_HANG_UP):
            usual = signal.getsignal(number)
            if on_main_thread and callable(usual):
                signal.signal(number, partial(handle, usual))
                cleanup.callback(signal.signal, number, usual)
        yield


@contextmanager
def local_engine(resources: Resources) -> Iterator[LocalEngine]:
    if resources.spill is not None and not resources.spill.is_dir():
        raise InputError(f"--spill: {resources.spill} is no folder. Create it first.")
    with (
        tempfile.TemporaryDirectory(prefix="reportgen-", dir=resources.spill) as folder,
        (downloads := Downloads(Path(folder))).naming_urls(),
    ):
        refuse_unless_utf8(folder)
        config: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "preserve_insertion_order": False,
            "enable_external_file_cache": False,
            "memory_limit": resources.memory_limit or DEFAULT_MEMORY_LIMIT,
            "temp_directory": str(Path(folder) / "spill"),
        }
        if resources.threads is not None:
            config["threads"] = resources.threads
        try:
            connection = duckdb.connect(config=config)
        except duckdb.Error as error:
            raise InputError(
                f"--memory-limit: give a size such as 2GB ({first_line(error)})."
            ) from None
        try:
            connection.execute("set TimeZone = 'UTC'")
            # In a notebook without ipywidgets the bar is off, and setting it is an error.
            setting = connection.execute("select current_setting('enable_progress_bar')")
            if setting.fetchall() == [(True,)]:
                connection.execute("set enable_progress_bar = false")
            with _interruptible(connection), Fingerprints() as fingerprints:
                engine = LocalEngine(connection, Path(folder), fingerprints, downloads)
                with refusing_damage(connection, engine.parquet):
                    yield engine
        except duckdb.OutOfMemoryException as error:
            raise SetupError(
                f"Out of memory ({first_line(error)}). Raise --memory-limit."
            ) from None
        except duckdb.IOException as error:
            raise SetupError(
                f"Could not read or spill ({first_line(error)}). Check the disk, and --spill."
            ) from None
        finally:
            connection.close()
