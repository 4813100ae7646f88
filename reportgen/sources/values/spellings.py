"""How numbers and missing values are spelt, in patterns that DuckDB and Spark read alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.sources.base import Field

# In a number column these mean "no value", in any letter case. In a label they are class names.
NO_NUMBER = ("", "nan", "na", "n/a", "#n/a", "null", "none", "-", "\\n")
# What both engines trim from an id or a number.
SPACES = " \t\u00a0\u202f\u2009\u3000"
# A single-precision number that stands for a decimal of up to six places is read as that decimal.
SHORT_DECIMALS = 1e6
PLAIN_NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
# One number as PyTorch, NumPy or a list prints it, in one of two groups.
_BRACKETED = rf"[\[ ]*({PLAIN_NUMBER}|nan|NaN)[\] ]*"
WRAPPED_NUMBER = (
    rf"^ *(?:(?:tensor|array|(?:np|numpy)\.(?:float|u?int)[0-9]+)\({_BRACKETED}"
    rf"(?:, *[a-z_]+=[^()]*)?\)|\[{_BRACKETED}\]) *\z"
)
# Looser than what an audit reads: for telling numbers from names, where no spec says.
FRACTION = re.compile(r"[+-]?(\d*[.,]\d+([eE][+-]?\d+)?|\d+[eE]-\d+|[\d.,]+ ?%)")
_WHOLE = re.compile(r"[+-]?\d+")
_PADDING = r"[\s\pZ\x{200b}\x{feff}\x{0}]*"


def is_number(text: str) -> bool:
    return bool(FRACTION.fullmatch(text) or _WHOLE.fullmatch(text))


def literally(text: str) -> str:
    """A pattern that matches a user's text as it is."""
    return "".join(f"\\x{{{ord(character):x}}}" for character in text)


def _spellings(marker: str) -> str:
    """As `canonical` has it, `-100.0` is `-100` and `TRUE` is `true`."""
    escaped = literally(marker)
    if re.fullmatch(r"[+-]?\d+", marker):
        return escaped + r"(?:\.0+)?"
    return f"(?i:{marker})" if marker in ("true", "false") else escaped


@dataclass(frozen=True)
class Markers:
    """The values that a source's `missing` key adds to the empty ones."""

    texts: Sequence[str] = ()

    def apply_to(self, field: Field) -> bool:
        """A marker such as 255 is also a sound id, and a sound count of cases."""
        is_count = field.spec_key.endswith("columns.count")
        return bool(self.texts) and field.kind != "id" and not is_count

    @property
    def pattern(self) -> str:
        return rf"^{_PADDING}(?:{'|'.join(map(_spellings, self.texts))}){_PADDING}\z"

    @property
    def numbers(self) -> list[float]:
        return [float(text) for text in self.texts if re.fullmatch(PLAIN_NUMBER, text)]
