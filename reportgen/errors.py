"""The two kinds of refusal, and the phrases that their messages share."""

from collections.abc import Iterable
from difflib import get_close_matches

IF_PENDING = (
    " If the outcomes are not in yet, set data.test.outcomes to pending. If people can label some"
    " cases, `reportgen sample` draws them."
)


class InputError(Exception):
    """The spec, the data or the usage is wrong (exit 2). The message has the place and the cure."""


class AbsentSource(InputError):
    """Nothing is there to read, which an `optional` source allows."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


class SetupError(Exception):
    """The environment is at fault: a missing library, a full disk, a database down (exit 3)."""


def quote(value: object, longest: int = 80) -> str:
    text = str(value)
    return repr(text if len(text) <= longest else text[:longest] + "…")


def listing(values: Iterable[object], most: int = 20) -> str:
    items = list(values)
    shown = ", ".join(quote(item) for item in items[:most]) or "nothing"
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def closest(word: str, known: Iterable[str]) -> str | None:
    by_lower_case = {name.casefold(): name for name in known}
    matches = get_close_matches(word[:200].casefold(), by_lower_case, n=1)
    return by_lower_case[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    match = closest(word, known)
    return f" Did you mean {quote(match)}?" if match else ""
