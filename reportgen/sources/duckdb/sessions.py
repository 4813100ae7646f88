"""Keeping a query from writing: it is one SELECT, on a read-only connection, with a time limit."""

import math
import re
import time
from contextlib import AbstractContextManager, suppress
from itertools import pairwise
from typing import Any

from sqlalchemy import Connection, CursorResult
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlglot import Dialect, Token, Tokenizer, TokenType
from sqlglot.errors import TokenError

from reportgen.errors import InputError, quote

_FIRST_WORDS = ("select", "with", "values", "table", "from")
_RUN_BY_MYSQL = re.compile(r"/\*M?!")
_OPTIMIZER_HINT = re.compile(r"\s*/\*\+[\w\s(),.=@]*\*/\s*", re.ASCII)
# SQLAlchemy's names, where sqlglot has another.
_DIALECTS = {"postgresql": "postgres", "mariadb": "mysql", "mssql": "tsql", "awsathena": "athena"}
_MOST_MILLISECONDS = 2**31 - 1
_MYSQL_BIT = 16
_MYSQL_ALL_ROWS = 2**64 - 1
# The warnings for a result that was cut: by group_concat_max_len, by max_allowed_packet, and by
# max_recursive_iterations or LIMIT ROWS EXAMINED.
_MYSQL_CUT_SHORT = (1260, 1301, 1931)


def _tokenizer_for(database: str, **settings: object) -> Tokenizer:
    """`settings` replace those of the dialect, for a server that is set to quote in another way."""
    dialect = Dialect.get(_DIALECTS.get(database, database)) or Dialect
    # Without keywords, no token spans several words.
    kind: type[Tokenizer] = type("Words", (dialect.tokenizer_class,), {"KEYWORDS": {}, **settings})
    return kind(dialect)


def _separator(gap: str, after: Token) -> str:
    """Comments are not sent, so that the server cannot see one end elsewhere than we did."""
    if not gap or _OPTIMIZER_HINT.fullmatch(gap):
        return gap
    # PostgreSQL's E'...' would go on in the next line, with escapes that sqlglot does not expect.
    return " " if after.token_type == TokenType.BYTE_STRING else "\n" * gap.count("\n") or " "


def _writes_into(words: list[str]) -> bool:
    """A read-only MySQL session still writes a file, and needs no space in `1e0into outfile`."""
    return "into" in words or any(
        word.endswith("into") and following in ("outfile", "dumpfile", "@")
        for word, following in pairwise(words)
    )


def one_select(query: str, tokenizer: Tokenizer, name: str) -> str:
    """The query, without comments or a last semicolon. Some drivers run every statement sent."""

    def refusal(cause: str, cure: str = "It must be one SELECT.") -> InputError:
        return InputError(f"{name}: was not run, since it {cause}. {cure}")

    try:
        tokens = tokenizer.tokenize(query)
    except TokenError:
        raise refusal("has a quote or a comment that is broken", "Correct it.") from None
    ends = [0, *(token.end + 1 for token in tokens)]
    starts = [*(token.start for token in tokens), len(query)]
    gaps = [query[end:start] for end, start in zip(ends, starts, strict=True)]
    if tokenizer.dialect == "mysql" and any(map(_RUN_BY_MYSQL.search, gaps)):
        raise refusal("has a /*! comment, which is code to the server", "Remove the comment.")
    while tokens and tokens[-1].token_type == TokenType.SEMICOLON:
        tokens.pop()
    texts = [query[token.start : token.end + 1] for token in tokens]
    words = [text.lower() for text in texts]
    if ";" in words:
        raise refusal("holds a second statement")
    first_word = next((word for word in words if word != "("), None)
    if first_word is None:
        raise refusal("holds no statement")
    if first_word not in _FIRST_WORDS:
        raise refusal(f"starts with {quote(first_word)}")
    if _writes_into(words):
        raise refusal("would write INTO something")
    separators = map(_separator, gaps[1:], tokens)
    return "".join(text + gap for text, gap in zip(texts, separators, strict=True))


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
        return _tokenizer_for(self.connection.dialect.name)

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
        return _tokenizer_for(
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
        return _tokenizer_for(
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
