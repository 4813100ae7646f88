"""Weka's way to write a class: `2:'not spam'` as the truth, and `2:not spam` as the answer."""

import re

_NUMBERED = re.compile(r"\d+:(.+)")
_QUOTED = re.compile(r"'(.+)'")


def _unquoted(label: str) -> str:
    quoted = _QUOTED.fullmatch(label)
    return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else label


def plain_names(labels: list[str], is_weka: bool) -> dict[str, str]:
    """Each of a column's labels to its class. Elsewhere, `1:1` may be a ratio or a score."""
    names = [_unquoted(label) for label in labels]
    found = [numbered[1] for name in names if (numbered := _NUMBERED.fullmatch(name))]
    if len(found) == len(names) and (is_weka or all(re.match(r"'|[^\W\d]", n) for n in found)):
        names = [_unquoted(name) for name in found]
    are_apart = len(set(names)) == len(labels)
    return dict(zip(labels, names if are_apart else labels, strict=True))
