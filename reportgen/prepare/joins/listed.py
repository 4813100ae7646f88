"""How many cases a label file lists: by decision, and by day."""

import narwhals as nw
import numpy as np

from reportgen.labels import match
from reportgen.prepare.dataset import Dataset
from reportgen.sources.base import Frame
from reportgen.tables.cells import HANDED
from reportgen.tables.counts import ListedByDay

# The cases that are listed, and those that are not.
_Counts = tuple[float, float]
# Its square is still finite.
_LARGEST_SCORE = 1e100


def _counts(data: Dataset, rows: Frame) -> _Counts:
    cases = nw.col(data.count.key) if data.count else nw.lit(1.0)
    marked = rows.select(listed=nw.col("listed").fill_null(0), cases=cases)
    sums = data.engine.records(marked.group_by("listed").agg(nw.col("cases").sum()))
    by_side = {record["listed"]: float(record["cases"]) for record in sums}
    return by_side.get(1, 0.0), by_side.get(0, 0.0)


def _ends(data: Dataset, rows: Frame, key: str, size: int, highest: bool) -> list[float]:
    """The `size` highest or lowest scores, rising."""
    ends = rows.select(key).sort(key, descending=highest).head(size)
    return sorted(record[key] for record in data.engine.records(ends))


def _beside_cut(
    data: Dataset, flagged: Frame, passed: Frame, key: str, size: int
) -> dict[str, _Counts]:
    if not (below := _ends(data, passed, key, size, highest=True)):
        return {}
    # Rules and tiers flag some low scores, which are rarely listed for that reason alone.
    flagged = flagged.filter(nw.col(key) >= below[len(below) // 2])
    if not (above := _ends(data, flagged, key, size, highest=False)):
        return {}
    return {
        "above_cut": _counts(data, flagged.filter(nw.col(key) <= above[-1])),
        "below_cut": _counts(data, passed.filter(nw.col(key) >= below[0])),
    }


def count_listed(data: Dataset, absent: str) -> dict[str, _Counts]:
    """Of the `flagged` cases and, with a score, of those just `above_cut` and `below_cut`."""
    answers, classes = data.answers[0], data.classes
    assert answers.decision is not None
    decision = nw.col(answers.decision)
    if classes.positive is not None:
        is_flagged = decision == classes.positive
    elif (unlisted := match(absent, classes.names)) is not None:
        is_flagged = decision != classes.names.index(unlisted)
    else:
        return {}
    decided = data.frame.filter(decision != HANDED)
    flagged, passed = decided.filter(is_flagged), decided.filter(~is_flagged)
    counts = {"flagged": _counts(data, flagged)}
    if answers.score is None or not any(counts["flagged"]):
        return counts
    # As for any estimate at an edge, the window grows more slowly than the cases do.
    size = round(2 * min(sum(counts["flagged"]), data.rows) ** (2 / 3))
    return counts | _beside_cut(data, flagged, passed, answers.score, size)


def count_listed_by_day(data: Dataset, absent: str) -> ListedByDay | None:
    answers, names = data.answers[0], data.classes.names
    if (unlisted := match(absent, names)) is None or answers.decision is None:
        return None
    cases = nw.col(data.count.key).cast(nw.Float64) if data.count else nw.lit(1.0)
    listed, flagged = (
        (nw.col(key) != names.index(unlisted)).cast(nw.Float64)
        for key in ("truth", answers.decision)
    )
    signals = {"flag": flagged}
    if answers.score is not None:
        signals["score"] = nw.col(answers.score).clip(-_LARGEST_SCORE, _LARGEST_SCORE)
    terms = {"cases": cases, "listed": cases * listed}
    for name, value in signals.items():
        terms[name] = cases * value
        terms[f"{name}_listed"] = cases * value * listed
        terms[f"{name}_sq"] = cases * value * value
    dated = data.frame.filter(~nw.col("day").is_null()).select("day", **terms)
    by_day = dated.group_by("day").agg(*(nw.col(name).sum() for name in terms))
    records = data.engine.records(by_day.sort("day"))
    sums = {name: np.array([float(day[name] or 0) for day in records]) for name in terms}
    return ListedByDay(
        days=[int(record["day"]) for record in records],
        cases=sums["cases"],
        listed=sums["listed"],
        signals=[(sums[name], sums[f"{name}_listed"], sums[f"{name}_sq"]) for name in signals],
    )
