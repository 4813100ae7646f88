"""SQL sources: read-only, time-limited, streamed, and silent about credentials."""

import os
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote as url_quote
from urllib.parse import unquote

from reportgen.errors import InputError, SetupError
from reportgen.sources.base import Field
from reportgen.sources.duckdb.raw_table import RawTable
from reportgen.sources.duckdb.spool import Record, Spool
from reportgen.sources.duckdb.statements import one_select
from reportgen.sources.headers import positions
from reportgen.spec.sources import Origin

if TYPE_CHECKING:
    from sqlalchemy import URL, Connection

_BATCH = 10_000
_CONNECT_SECONDS = 30
_SERVERS = ("postgresql", "mysql", "mariadb")


def _scrubbed(error: Exception, raw_url: str, url: "URL") -> str:
    """The driver's first line, without any part of the URL that could be a secret."""
    text = str(getattr(error, "orig", None) or error)
    values = [value for given in url.normalized_query.values() for value in given]
    # A password with a bare @ or / spills into what the parser takes for the host.
    user_info = raw_url.partition("://")[2].rpartition("@")[0]
    secrets = {url.password or "", url.username or "", *values, *re.split(r"[:@/]", user_info)}
    secrets |= {form(secret) for secret in secrets for form in (url_quote, unquote)} | {raw_url}
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        text = text.replace(secret, "***")
    return text.strip().partition("\n")[0]


def _connect(origin: Origin, key: str) -> tuple["Connection", str]:
    """The connection, and its URL as the user wrote it."""
    try:
        import sqlalchemy
    except ImportError:
        raise SetupError(
            f"{key}: a SQL source needs SQLAlchemy. Install reportgen's sql extra."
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
    # These need SQLAlchemy, which is optional.
    from sqlalchemy.exc import SQLAlchemyError

    from reportgen.sources.duckdb.sessions import session_on

    assert origin.query is not None
    name = f"{key}.query"
    too_slow = InputError(
        f"{name}: passed its time limit of {origin.timeout_seconds:g} s. "
        f"Narrow the query, or raise {key}.timeout_seconds."
    )
    session = session_on(connection, origin.timeout_seconds)
    try:
        with connection, session:
            session.restrict()
            query = one_select(origin.query, session.syntax(), name)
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

                return spool.write(name, used, records(), "row", list(result.keys()))
    except SQLAlchemyError as error:
        if session.is_overdue():
            raise too_slow from None
        # SQLite drops what a signal raises inside a query, and only says that it was stopped.
        if getattr(getattr(error, "orig", None), "sqlite_errorname", "") == "SQLITE_INTERRUPT":
            raise KeyboardInterrupt from None
        problem = _scrubbed(error, raw_url, connection.engine.url)
        if getattr(error, "connection_invalidated", False):
            raise SetupError(f"{key}: the connection was lost: {problem}") from None
        raise InputError(
            f"{name}: the database refused it: {problem}. It must be one SELECT."
        ) from None


def _bit_value(value: object) -> object:
    return int.from_bytes(value) if isinstance(value, bytes | bytearray) else value


def _value(value: object) -> object:
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(UTC)
    return bytes(value) if isinstance(value, bytearray) else value
