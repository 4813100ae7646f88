"""The values that a source's `missing` key adds to the empty ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.sources.base import PLAIN_NUMBER, Field
from reportgen.sources.regexes import literally

_PADDING = r"[\s\pZ\x{200b}\x{feff}\x{0}]*"


def _spellings(marker: str) -> str:
    """As `canonical` has it, `-100.0` is `-100` and `TRUE` is `true`."""
    escaped = literally(marker)
    if re.fullmatch(r"[+-]?\d+", marker):
        return escaped + r"(?:\.0+)?"
    return f"(?i:{marker})" if marker in ("true", "false") else escaped


@dataclass(frozen=True)
class Markers:
    texts: Sequence[str] = ()

    def apply_to(self, field: Field) -> bool:
        """A marker such as 255 is also a sound id, and a sound count of cases."""
        is_count = field.spec_key.endswith("columns.count")
        return bool(self.texts) and field.kind != "id" and not is_count

    @property
    def pattern(self) -> str:
        """A regular expression that DuckDB and Spark read alike."""
        return rf"^{_PADDING}(?:{'|'.join(map(_spellings, self.texts))}){_PADDING}\z"

    @property
    def numbers(self) -> list[float]:
        return [float(text) for text in self.texts if re.fullmatch(PLAIN_NUMBER, text)]
