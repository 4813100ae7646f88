"""The classes whose misses are watched one by one: over time, in slices and by `discover`."""

from collections.abc import Iterable
from typing import TypeVar

from reportgen.tasks import Task

_Class = TypeVar("_Class", int, str)
# Each costs every other test some power.
_MOST_TARGETED = 3


def targeted(task: Task, positive: _Class | None, named: Iterable[_Class | None]) -> list[_Class]:
    """The key classes beside the positive one: the first few that requirements name.

    Where the model flags or passes, the false alarms are the other class's misses.
    """
    if task.flags_or_passes:
        return []
    others = [one for one in dict.fromkeys(named) if one is not None and one != positive]
    return others[:_MOST_TARGETED]
