"""When two pieces of text are the same label."""

import re
import unicodedata
from collections.abc import Iterable

_WHOLE_NUMBER = re.compile(r"([+-]?\d+)\.0+")
_YAML_WORDS = ("null", "true", "false", "yes", "no", "on", "off")
# Fixed-width exports pad with NUL.
_PADDING = r"[\s\u200b\ufeff\x00]"
_SPACES = re.compile(rf"^{_PADDING}+|(?<!{_PADDING}){_PADDING}+$")
_TOTAL = re.compile(
    r"(grand |row |col |column )?(all|totals?|sum|overall|margins?)|gesamt|summe|totale|totaal"
    r"|σ|合计|总计|總計|合計|总数|总和|汇总|全部"
)


def canonical(raw: str) -> str:
    """The label as typed, less what saving a file adds: spaces, `.0`, the case of `TRUE`."""
    text = unicodedata.normalize("NFC", _SPACES.sub("", raw))
    if whole := _WHOLE_NUMBER.fullmatch(text):
        return whole[1]
    return text.lower() if text.lower() in ("true", "false") else text


def normalize(text: str) -> str:
    """Equal for texts that differ only by letter case, character width or kind of space."""
    return " ".join(canonical(unicodedata.normalize("NFKC", text)).casefold().split())


def match(value: str, known: Iterable[str]) -> str | None:
    """The one of `known` that `value` spells: exactly, or else alone but for case and width."""
    names = list(known)
    if value in names:
        return value
    alike = [name for name in names if normalize(name) == normalize(value)]
    return alike[0] if len(alike) == 1 else None


def names_a_total(label: str) -> bool:
    return _TOTAL.fullmatch(normalize(label).rstrip(": ")) is not None


def as_yaml(value: object) -> str:
    """The value as a spec must write it, on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_yaml(k)}: {as_yaml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_yaml, value)) + "]"
    if not isinstance(value, str):
        return "null" if value is None else repr(value)
    if re.fullmatch(r"[^\W\d][\w./-]*", value) and value.lower() not in _YAML_WORDS:
        return value
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'


def natural_order(label: str) -> list[tuple[int, str]]:
    """A sort key under which `2` comes before `10`."""
    return [
        (len(part.lstrip("0")), part) if part.isdigit() else (1_000_000, part)
        for part in re.findall(r"\d+|\D+", label)
    ]
