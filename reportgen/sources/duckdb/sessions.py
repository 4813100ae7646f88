"""Each database's way to make a connection read-only and to limit a query's time."""

import math
import time
from contextlib import AbstractContextManager, suppress
from typing import Any

from sqlalchemy import Connection, CursorResult
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlglot import Tokenizer

from reportgen.sources.duckdb.statements import tokenizer_for

_MOST_MILLISECONDS = 2**31 - 1
_MYSQL_BIT = 16
_MYSQL_ALL_ROWS = 2**64 - 1
# The warnings for a result that was cut: by group_concat_max_len, by max_allowed_packet, and by
# max_recursive_iterations or LIMIT ROWS EXAMINED.
_MYSQL_CUT_SHORT = (1260, 1301, 1931)


class Session(AbstractContextManager["Session"]):
    """On a database that we do not know, nothing but its account keeps a query from writing."""

    def __init__(self, connection: Connection, seconds: float) -> None:
        self.connection = connection
        self.milliseconds = math.ceil(min(seconds * 1000, _MOST_MILLISECONDS))
        self.deadline = time.monotonic() + seconds

    def __exit__(self, *failure: object) -> None:
        pass

    def is_overdue(self) -> bool:
        return time.monotonic() >= self.deadline

    def _execute(self, statement: str, **options: bool) -> CursorResult[Any]:
        return self.connection.exec_driver_sql(
            statement, execution_options={"no_parameters": True, **options}
        )

    def restrict(self) -> None:
        pass

    def tokenizer(self) -> Tokenizer:
        return tokenizer_for(self.connection.dialect.name)

    def rows(self, query: str) -> CursorResult[Any]:
        return self._execute(query, stream_results=True)

    def columns_only(self, query: str) -> CursorResult[Any]:
        return self.rows(query)

    def _limited_to_no_rows(self, query: str) -> CursorResult[Any]:
        return self._execute(f"SELECT * FROM ({query}) AS audited LIMIT 0")

    def bit_columns(self, result: CursorResult[Any]) -> set[int]:
        """The positions of the columns whose bytes stand for a number."""
        return set()

    def why_cut_short(self) -> str | None:
        """The server's warning, if it gave only a part of the result that was just read."""
        return None


class _Oracle(Session):
    def restrict(self) -> None:
        self._execute("SET TRANSACTION READ ONLY")


class _SQLite(Session):
    columns_only = Session._limited_to_no_rows

    def restrict(self) -> None:
        self._execute("PRAGMA query_only = ON")
        driver = self.connection.connection.driver_connection
        assert driver is not None
        driver.set_progress_handler(self.is_overdue, 10_000)


class _PostgreSQL(Session):
    """A pooler lends an idle connection to others, so ours is never idle while it is read-only."""

    columns_only = Session._limited_to_no_rows

    def restrict(self) -> None:
        self._execute(
            "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY; COMMIT; BEGIN READ ONLY"
        )
        self._execute(f"SET LOCAL statement_timeout = {self.milliseconds}")

    def __exit__(self, *failure: object) -> None:
        with suppress(SQLAlchemyError):
            self._execute("ROLLBACK; RESET default_transaction_read_only")

    def tokenizer(self) -> Tokenizer:
        setting = self._execute("SHOW standard_conforming_strings").scalar_one()
        return tokenizer_for(
            "postgresql", STRING_ESCAPES=["'", "\\"] if setting == "off" else ["'"]
        )


class _MySQL(Session):
    def restrict(self) -> None:
        self._execute(f"SET SESSION sql_select_limit = {_MYSQL_ALL_ROWS}")
        # DROP and TRUNCATE commit first, and so leave a transaction that alone is read-only.
        self._execute("SET SESSION TRANSACTION READ ONLY")
        if getattr(self.connection.dialect, "is_mariadb", False):
            self._execute(f"SET SESSION max_statement_time = {self.milliseconds / 1000}")
        else:
            self._execute(f"SET SESSION max_execution_time = {self.milliseconds}")
        self._execute("START TRANSACTION READ ONLY")

    def tokenizer(self) -> Tokenizer:
        modes = self._execute("SELECT @@SESSION.sql_mode").scalar_one().split(",")
        quotes = ["'"] if "ANSI_QUOTES" in modes else ["'", '"']
        names = ["`"] if '"' in quotes else ["`", '"']
        return tokenizer_for(
            "mysql",
            QUOTES=quotes,
            IDENTIFIERS=[*names, ("[", "]")] if "MSSQL" in modes else names,
            STRING_ESCAPES=quotes if "NO_BACKSLASH_ESCAPES" in modes else [*quotes, "\\"],
        )

    def columns_only(self, query: str) -> CursorResult[Any]:
        try:
            return self._limited_to_no_rows(query)
        except DBAPIError:
            # A subquery may not repeat a column's name, as a join often does.
            self._execute("SET SESSION sql_select_limit = 0")
            return self.rows(query)

    def bit_columns(self, result: CursorResult[Any]) -> set[int]:
        types = [type_code for _, type_code, *_ in result.cursor.description]
        return {index for index, type_code in enumerate(types) if type_code == _MYSQL_BIT}

    def why_cut_short(self) -> str | None:
        warnings = self._execute("SHOW WARNINGS").all()
        return next((one.Message for one in warnings if one.Code in _MYSQL_CUT_SHORT), None)


READ_ONLY_SESSIONS: dict[str, type[Session]] = {
    "sqlite": _SQLite,
    "postgresql": _PostgreSQL,
    "mysql": _MySQL,
    "mariadb": _MySQL,
    "oracle": _Oracle,
}


def session_on(connection: Connection, seconds: float) -> Session:
    return READ_ONLY_SESSIONS.get(connection.dialect.name, Session)(connection, seconds)
