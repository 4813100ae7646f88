"""Tables in memory, as far as they need no dataframe library."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True)
class ArrayTable:
    """Each array holds numbers or Python objects, and all have one length."""

    arrays: dict[str, NDArray[Any]]


def is_pandas(table: Any) -> bool:
    """Without importing it."""
    return hasattr(table, "iloc") and hasattr(table, "columns")
