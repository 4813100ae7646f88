"""SQL sources: read-only, time-limited, streamed, and silent about credentials."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote as url_quote
from urllib.parse import unquote

from reportgen.errors import InputError, SetupError
from reportgen.sources.base import Field
from reportgen.sources.columns import positions
from reportgen.sources.duckdb.raw_table import RawTable, Record, Spool
from reportgen.spec.sources import Origin

if TYPE_CHECKING:
    from sqlalchemy import URL, Connection

_BATCH = 10_000
_CONNECT_SECONDS = 30
_SERVERS = ("postgresql", "mysql", "mariadb")
_SECRET_OPTION = re.compile("pas+w|pwd|secret|token|key|credential|odbc_connect", re.IGNORECASE)


def _scrubbed(error: Exception, raw_url: str, url: "URL", query: str = "") -> str:
    """The driver's first line, without any part of the URL that could be a secret."""
    text = str(getattr(error, "orig", None) or error)
    options = [(name, value) for name, given in url.normalized_query.items() for value in given]
    # A password with a bare @ or / spills into what the parser takes for the host.
    user, _, password = raw_url.partition("://")[2].rpartition("@")[0].partition(":")
    secrets = {raw_url, url.password or "", *re.split(r"[:@/]", password)}
    secrets |= {value for name, value in options if _SECRET_OPTION.search(name)}
    patterns = {}
    for part in filter(None, {user, *(value for _, value in options), *secrets}):
        for form in (part, url_quote(part), unquote(part)):
            word = rf"(?<!\w){re.escape(form)}(?!\w)"
            if part in secrets:
                patterns[form] = re.escape(form)
            # The user `audit` is not what the column `audit_id` or the query's table `audit` means.
            elif not re.search(word, query):
                patterns.setdefault(form, word)
    longest_first = "|".join(patterns[form] for form in sorted(patterns, key=len, reverse=True))
    return re.sub(longest_first, "***", text).strip().partition("\n")[0]


def _not_read_only(key: str, cause: str) -> InputError:
    return InputError(
        f"{key}.query: was not run, since the connection cannot be made read-only: {cause}. "
        f"Connect with an account that can only read, and set {key}.read_only_account: true."
    )


def _connect(origin: Origin, key: str) -> tuple["Connection", str]:
    """The connection, and its URL as the user wrote it."""
    try:
        import sqlalchemy

        from reportgen.sources.duckdb.sessions import READ_ONLY_SESSIONS
    except ImportError:
        raise SetupError(
            f"{key}: a SQL source needs SQLAlchemy and sqlglot. Install reportgen's sql extra."
        ) from None
    assert origin.url_env is not None
    variable = origin.url_env
    if not (raw_url := os.environ.get(variable, "").strip()):
        raise InputError(
            f"{key}.url_env: the environment variable {variable} is not set. "
            "Export the database's URL in it."
        )
    try:
        url = sqlalchemy.make_url(raw_url)
        backend = url.get_backend_name()
        waits = {"connect_timeout": _CONNECT_SECONDS} if backend in _SERVERS else {}
        takes_timeout = url.get_driver_name() != "pg8000"
        engine = sqlalchemy.create_engine(
            url, poolclass=sqlalchemy.NullPool, connect_args=waits if takes_timeout else {}
        )
    except ImportError as error:
        raise SetupError(
            f"{key}: the database's driver is missing. Install {error.name}."
        ) from None
    except (sqlalchemy.exc.ArgumentError, ValueError):
        raise InputError(
            f"{key}.url_env: {variable} holds no SQLAlchemy URL of a known database. "
            "The form is dialect://user:password@host/database."
        ) from None
    if engine.dialect.name not in READ_ONLY_SESSIONS and not origin.read_only_account:
        raise _not_read_only(key, f"reportgen knows no way to do that on {backend}")
    # SQLite would create a missing file.
    if (
        backend == "sqlite"
        and url.database
        and "uri" not in url.query
        and not Path(url.database).is_file()
    ):
        raise InputError(f"{key}.url_env: the SQLite file that {variable} names does not exist.")
    try:
        return engine.connect(), raw_url
    except Exception as error:
        problem = _scrubbed(error, raw_url, url)
        raise SetupError(
            f"{key}: cannot connect to the database in {variable}: {problem}"
        ) from None


def read_query(origin: Origin, fields: Sequence[Field], key: str, spool: Spool) -> RawTable:
    connection, raw_url = _connect(origin, key)
    # These need the sql extra.
    from sqlalchemy.exc import DBAPIError, SQLAlchemyError

    from reportgen.sources.duckdb.sessions import one_select, session_on

    assert origin.query is not None
    name = f"{key}.query"
    too_slow = InputError(
        f"{name}: passed its time limit of {origin.timeout_seconds:g} s. "
        f"Narrow the query, or raise {key}.timeout_seconds."
    )
    session = session_on(connection, origin.timeout_seconds)
    try:
        with connection, session:
            try:
                session.restrict()
            except DBAPIError as error:
                if error.connection_invalidated:
                    raise
                # Some servers speak another's protocol, and lack its settings.
                if not origin.read_only_account:
                    problem = _scrubbed(error, raw_url, connection.engine.url)
                    raise _not_read_only(key, problem) from None
                connection.rollback()
            query = one_select(origin.query, session.tokenizer(), name)
            with session.columns_only(query) if spool.peek else session.rows(query) as result:
                used = positions(list(result.keys()), fields, name)
                bits = session.bit_columns(result)
                readers = [
                    (index, _bit_value if index in bits else _value) for index in used.values()
                ]

                def records() -> Iterator[Record]:
                    number = 0
                    for batch in result.partitions(_BATCH):
                        if session.is_overdue():
                            raise too_slow
                        for row in batch:
                            number += 1
                            yield number, [read(row[index]) for index, read in readers]

                table = spool.write(name, used, records(), "row", list(result.keys()))
            if warning := session.why_cut_short():
                raise InputError(
                    f"{name}: the database gave only a part of the result: {warning.rstrip('.')}. "
                    "Raise that limit on the server, or change the query."
                )
            return table
    except SQLAlchemyError as error:
        if session.is_overdue():
            raise too_slow from None
        # SQLite drops what a signal raises inside a query, and only says that it was stopped.
        if getattr(getattr(error, "orig", None), "sqlite_errorname", "") == "SQLITE_INTERRUPT":
            raise KeyboardInterrupt from None
        problem = _scrubbed(error, raw_url, connection.engine.url, origin.query)
        if getattr(error, "connection_invalidated", False):
            raise SetupError(f"{key}: the connection was lost: {problem}") from None
        raise InputError(
            f"{name}: the database refused it: {problem}. It must be one SELECT."
        ) from None


def _bit_value(value: object) -> object:
    return int.from_bytes(value) if isinstance(value, bytes | bytearray) else value


def _value(value: object) -> object:
    return bytes(value) if isinstance(value, bytearray) else value
