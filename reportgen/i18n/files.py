"""Reading a language's file: its `conventions` block, and its messages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import yaml

from reportgen.languages import FOLDER

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Conventions:
    locale: str
    """Babel's name for it, which settles numbers, dates, lists and plurals."""
    tag: str
    """The BCP 47 tag that a page or a document declares."""
    sentence_joiner: str = " "
    condition_joiner: str | None = None
    """Between conditions that all hold, where the word for a list would not do."""
    quotes: Sequence[str] = ("“", "”")
    """What opens and closes a label."""
    lowercase_metrics: bool = False
    """Whether a metric's name loses its capital inside a sentence."""
    proper_names: Sequence[str] = ()
    """First words that keep their capital all the same."""
    first_font: str | None = None
    """The family of `report/fonts.py` that draws whatever several of them could."""
    field_names: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By scenario, what its field calls a figure, in place of the name that the messages write."""


@cache
def _content(language: str) -> dict[str, Any]:
    content: dict[str, Any] = yaml.load((FOLDER / f"{language}.yaml").read_bytes(), _Loader)
    return content


def conventions(language: str) -> Conventions:
    return Conventions(**_content(language)["conventions"])


def _flattened(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def messages(language: str) -> dict[str, str]:
    """Each message under its dotted key, such as `terms.today`."""
    tree = {key: value for key, value in _content(language).items() if key != "conventions"}
    return dict(_flattened(tree))
