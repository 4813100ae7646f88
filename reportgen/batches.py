"""Wide data is counted a few columns at a time.

An engine plans each step of a query over all the columns that it is given. So both a query for
every column and one query for them all take time that grows faster than the width.
"""

from collections.abc import Sequence
from typing import TypeVar

GROUPINGS_AT_ONCE = 16
# The truth of a batch of labels is one word, so this is at most `LABELS_IN_WORD`.
SCORES_AT_ONCE = 48

Item = TypeVar("Item")


def batches(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
