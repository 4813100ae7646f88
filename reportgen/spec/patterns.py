"""A user's regular expression, rewritten so that DuckDB's RE2 and Spark's Java read it alike."""

import re
import warnings
from dataclasses import dataclass

from reportgen.errors import quote

_MOST_REPEATS = 1000
# Both engines would take these for ASCII alone.
_SHORTHANDS = {"w": r"\p{L}\p{M}\p{N}_", "d": r"\p{Nd}", "s": r"\t-\r\p{Z}"}
_CONTROLS = (r"\n", r"\r", r"\t", r"\f")
_ANCHORS = {r"\A": r"\A", r"\Z": r"\z"}
_ESCAPE = r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)"
_TOKEN = re.compile(
    rf"""(?P<escape>{_ESCAPE})
    | (?P<set>\[\^?\]?(?:\\.|[^\]\\])*\])
    | (?P<named_group>\(\?P<\w+>)
    | (?P<flags>\(\?(?:[ims]+\)|[ims]*:))
    | (?P<unsupported>\(\?<?.|(?:[*+?]|\{{[0-9,]+\}})\+)
    | (?P<repeat>\{{(?:[0-9]+|[0-9]*,[0-9]*)\}})
    | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_MEMBER = re.compile(rf"(?P<first>{_ESCAPE}|.)(?:-(?P<last>{_ESCAPE}|.))?", re.DOTALL)


@dataclass(frozen=True)
class Pattern:
    written: str
    ignores_case: bool = False
    spec_key: str = "answers.pattern"

    @property
    def group(self) -> int:
        """The group that holds the label: the only one, or else the whole match."""
        return re.compile(self.written).groups

    def portable(self, word_boundary: str = r"\b") -> str:
        """`word_boundary` is how the engine writes the edge of an ASCII word."""
        tokens = [_rewritten(token, word_boundary) for token in _TOKEN.finditer(self.written)]
        return ("(?i)" if self.ignores_case else "") + "".join(tokens)


def _unsupported(text: str) -> ValueError:
    return ValueError(
        f"{quote(text)} is not supported: a pattern has no look-around, back-reference, possessive "
        "repeat, or flag other than i, m and s. Match the text around the label, and put the "
        "label in ( )."
    )


def _character(text: str) -> str:
    """One literal character, escaped or not."""
    if text in _CONTROLS:
        return text
    if len(text) > 2:
        return rf"\x{{{text[2:]}}}"
    character = text[-1]
    if len(text) == 2 and character.isascii() and character.isalnum():
        raise _unsupported(text)
    return character if character.isalnum() else rf"\x{{{ord(character):x}}}"


def _shorthand(text: str) -> str | None:
    """The members of a set such as `\\w`, or of the set that `\\W` leaves out."""
    return _SHORTHANDS.get(text[1].lower()) if len(text) == 2 else None


def _set(text: str) -> str:
    is_negated = text.startswith("[^")
    members: list[str] = []
    left_out: list[str] = []
    for member in _MEMBER.finditer(text[1:-1].removeprefix("^")):
        first, last = member["first"], member["last"]
        if shorthand := _shorthand(first):
            (members if first.islower() else left_out).append(shorthand)
        elif last is None:
            members.append(_character(first))
        else:
            members.append(f"{_character(first)}-{_character(last)}")
    listed = "".join(members)
    if not left_out:
        return f"[^{listed}]" if is_negated else f"[{listed}]"
    if is_negated:
        raise ValueError(rf"{quote(text)} is not supported. Write it without \W, \D and \S.")
    if text in (r"[\s\S]", r"[\S\s]"):
        # Java repeats a choice by recursion, which a long answer would exhaust.
        return r"[\x{0}-\x{10ffff}]"
    choices = [f"[^{shorthand}]" for shorthand in left_out]
    if listed:
        choices.append(f"[{listed}]")
    return f"(?:{'|'.join(choices)})"


def _escape(text: str, word_boundary: str) -> str:
    if text == r"\b":
        return word_boundary
    if shorthand := _shorthand(text):
        return f"[{shorthand}]" if text.islower() else f"[^{shorthand}]"
    return _ANCHORS.get(text) or _character(text)


def _repeat(text: str) -> str:
    if any(int(count) > _MOST_REPEATS for count in re.findall(r"\d+", text)):
        raise ValueError(f"{quote(text)} repeats more than {_MOST_REPEATS:,} times. Use + or *.")
    return text.replace("{,", "{0,")


def _rewritten(token: re.Match[str], word_boundary: str) -> str:
    text = token[0]
    match token.lastgroup:
        case "escape":
            return _escape(text, word_boundary)
        case "set":
            return _set(text)
        case "named_group":
            return "("
        case "unsupported":
            raise _unsupported(text)
        case "repeat":
            return _repeat(text)
        case "flags":
            return text
    return text if text in ".^$*+?|()" else _character(text)


def checked_pattern(written: str) -> str:
    try:
        with warnings.catch_warnings():
            # Python only warns of sets such as [[:alpha:]], which it reads as no one means them.
            warnings.simplefilter("error", FutureWarning)
            groups = re.compile(written).groups
    except (re.error, FutureWarning, OverflowError, RecursionError) as error:
        raise ValueError(
            f"is no regular expression ({error}). Correct it, and write it in single quotes."
        ) from None
    if groups > 1:
        raise ValueError(
            f"has {groups} groups in ( ), and only the label may be in one. Write the others "
            "as (?: )."
        )
    Pattern(written).portable()
    return written
