"""From the text of one cell to the labels in it, or to a yes or a no."""

import json
import re
from collections.abc import Collection

from reportgen.labels import canonical, normalize

# What commonly parts the labels of a set.
SEPARATORS = "|;,，、"
# These may also be part of one label.
_LOOSE_SEPARATORS = "#+&/ "
_YES = ("1", "true", "yes", "y", "t")
_NO = ("0", "false", "no", "n", "f")
_BRACKETS = ("[]", "{}", "()")
_QUOTED = r"'((?:[^'\\]|\\.)*)'" + r'|"((?:[^"\\]|\\.)*)"'
# NumPy prints no commas between quoted items, and wraps each in its type inside a list.
_QUOTED_ITEM = re.compile(rf"\s*(?:np\.str_\()?(?:{_QUOTED})\)?\s*,?\s*")
_SPACED_NUMBERS = re.compile(r"\d+(\s+\d+)+")


class NoSet(ValueError):
    """Its text says what is wrong with the value."""


def yes_or_no(raw: str) -> bool | None:
    text = normalize(raw)
    return text in _YES if text in (*_YES, *_NO) else None


def is_list(raw: str) -> bool:
    text = raw.strip()
    return text == "set()" or text[:1] + text[-1:] in _BRACKETS


def _json_items(text: str) -> list[str] | None:
    try:
        items = json.loads(text, parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        return None
    if items and not (isinstance(items, list) and all(isinstance(one, str) for one in items)):
        raise NoSet(
            'is no plain list of labels. Write it as ["a", "b"], or give each label a column.'
        )
    return list(items)


def _printed_items(inside: str) -> list[str]:
    """As Python, NumPy or a database prints a list."""
    if not re.match(r"""['"]|np\.str_""", inside):
        if _SPACED_NUMBERS.fullmatch(inside):
            return inside.split()
        return [item.strip().strip('"') for item in inside.split(",")]
    items, position = [], 0
    while position < len(inside):
        if item := _QUOTED_ITEM.match(inside, position):
            items.append(re.sub(r"\\(.)", r"\1", item[1] or item[2] or ""))
            position = item.end()
        else:
            raise NoSet('is a list that cannot be read. Write it as ["a", "b"].')
    return items


def members_of(raw: str, separator: str | None) -> list[str]:
    """Without a separator, text that is no list is a single label."""
    text = raw.strip()
    if text == "set()":
        return []
    # "(a)|(b)" begins and ends as a list does.
    is_split = separator is not None and f"{text[-1:]}{separator}{text[:1]}" in text
    if is_list(text) and not is_split:
        items = _json_items(text)
        if items is None:
            items = _printed_items(text[1:-1].strip())
    elif text.startswith(("['", '["')):
        raise NoSet("is a list that is cut off. Write it in full.")
    else:
        items = text.split(separator) if separator else [text]
    return [label for label in map(canonical, items) if label]


def _parts(label: str, mark: str) -> list[str]:
    return [part.strip() for part in label.split(mark)]


def joined_labels(labels: Collection[str]) -> tuple[str, list[str]] | None:
    """A mark, and the labels that are other labels joined by it, such as a+b. It takes two."""
    known = set(labels)
    for mark in _LOOSE_SEPARATORS:
        # 1/2 is a fraction, and "very very" lists nothing.
        parted = {one: _parts(one, mark) for one in labels if not re.fullmatch(r"\d+/\d+", one)}
        joined = [
            label
            for label, parts in parted.items()
            if 1 < len(parts) == len({*parts}) and known.issuperset(parts)
        ]
        if len(joined) > 1:
            return mark, joined
    return None


def unnamed_separator(labels: Collection[str]) -> str | None:
    """The mark that seems to separate several labels in texts that were each read as one."""
    if joined := joined_labels(labels):
        return joined[0]
    # Labels that seldom come alone: a few parts recur, in more combinations of several lengths.
    for mark in _LOOSE_SEPARATORS:
        parted = [_parts(label, mark) for label in labels]
        sizes = set(map(len, parted))
        if len(sizes) > 2 and len({part for parts in parted for part in parts}) < len(labels):
            return mark
    return None


def is_list_of_names(raw: str) -> bool:
    """Labels, say, and not the numbers of an embedding."""
    try:
        return is_list(raw) and any("." not in label for label in members_of(raw, None))
    except NoSet:
        return False
