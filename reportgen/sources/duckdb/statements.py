"""Whether a query is one SELECT. Several drivers would run every statement that they are sent."""

import re
from itertools import pairwise

from sqlglot import Dialect, Token, Tokenizer, TokenType
from sqlglot.errors import TokenError

from reportgen.errors import InputError, quote

_FIRST_WORDS = ("select", "with", "values", "table", "from")
_RUN_BY_MYSQL = re.compile(r"/\*M?!")
_OPTIMIZER_HINT = re.compile(r"\s*/\*\+[\w\s(),.=@]*\*/\s*", re.ASCII)
# SQLAlchemy's names, where sqlglot has another.
_DIALECTS = {"postgresql": "postgres", "mariadb": "mysql", "mssql": "tsql", "awsathena": "athena"}


def tokenizer_for(database: str, **settings: object) -> Tokenizer:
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
    """The query, without its comments and its last semicolon."""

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
