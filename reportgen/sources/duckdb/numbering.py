"""Columns of a few texts, such as labels, staged as one byte a row: the number of the text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from reportgen.labels import natural_order
from reportgen.sources.base import number_key
from reportgen.sources.duckdb.sql import literal

_FEW_TEXTS = 100
_FEW_COMBINATIONS = 1_000
# Up to this many, comparing each is faster than the hash table of an enum.
_COMPARED_TEXTS = 12


def _number_of(key: str, texts: Sequence[str]) -> str:
    quoted = list(map(literal, texts))
    if len(texts) > _COMPARED_TEXTS:
        return f"enum_code({key}::enum({', '.join(quoted)}))"
    cases = (f"when {key} = {text} then {number}::utinyint" for number, text in enumerate(quoted))
    return f"case {' '.join(cases)} when {key} is not null then error('new text') end"


@dataclass(frozen=True)
class Numbering:
    # By field, its texts in the order of their numbers.
    texts: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, seen: Mapping[str, Sequence[str]]) -> "Numbering":
        """For the fields in which few texts were seen."""
        return cls(
            {
                key: sorted(texts, key=natural_order)
                for key, texts in seen.items()
                if 0 < len(texts) <= _FEW_TEXTS and "\0" not in "".join(texts)
            }
        )

    def countable_together(self) -> list[list[str]]:
        """The fields in batches, each with few combinations of texts."""
        batches: list[list[str]] = []
        room = 0
        for key, texts in self.texts.items():
            if room <= len(texts):
                batches.append([])
                room = _FEW_COMBINATIONS
            batches[-1].append(key)
            room //= len(texts) + 1
        return batches

    def with_numbers(self, query: str) -> str:
        """A text that was not seen is an error."""
        numbers = [
            f"{_number_of(key, texts)} as {number_key(key)}" for key, texts in self.texts.items()
        ]
        return f"select {', '.join(['*', *numbers])} from ({query})"

    def without_texts(self, query: str) -> str:
        return f"select * exclude ({', '.join(self.texts)}) from ({self.with_numbers(query)})"

    def with_texts(self, table: str) -> str:
        looked_up = [
            f"[{', '.join(map(literal, texts))}][{number_key(key)} + 1] as {key}"
            for key, texts in self.texts.items()
        ]
        return f"select {', '.join(['*', *looked_up])} from {table}"
