"""From fetched scores to each period's own ranking, for the top of each period."""

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.counting.score_entries import Sides
from reportgen.tables.counts import PeriodScores


def period_scores(sides: Sides, period: str, group: str | None) -> dict[int, PeriodScores]:
    """By the code under the key `group`, or all under 0. Many periods make no more tables."""
    keys = [period, *filter(None, [group])]
    score, *codes = (np.concatenate([side[key] for side in sides]) for key in ("score", *keys))
    order = np.argsort(-score, kind="stable" if "weight" in sides.positive else None)
    for code in codes:
        order = order[np.argsort(code.astype(np.int16)[order], kind="stable")]

    def changes(values: Floats | Ints) -> Mask:
        ordered = values[order]
        return np.append(True, ordered[1:] != ordered[:-1])

    of_group = codes[1] if group else np.zeros(len(score), np.int64)
    starts_group = changes(of_group)
    starts_period = starts_group | changes(codes[0])
    entries = np.flatnonzero(starts_period | changes(score))
    is_positive = order < len(sides.positive["score"])
    positive: dict[str, Floats] = {}
    negative: dict[str, Floats] = {}
    for name in ("weight", "weight_sq"):
        if name in sides.positive:
            values = np.concatenate([side[name] for side in sides])[order].astype(np.float64)
        elif name == "weight":
            values = np.ones(len(order))
        else:
            positive[name], negative[name] = positive["weight"], negative["weight"]
            continue
        positive[name] = np.add.reduceat(values * is_positive, entries)
        negative[name] = np.add.reduceat(values * ~is_positive, entries)
    firsts = np.flatnonzero(starts_group[entries]).tolist()
    return {
        int(of_group[order[entries[first]]]): PeriodScores(
            np.flatnonzero(starts_period[entries[first:end]]),
            {name: values[first:end] for name, values in positive.items()},
            {name: values[first:end] for name, values in negative.items()},
            sides.binned,
        )
        for first, end in zip(firsts, [*firsts[1:], len(entries)], strict=True)
    }
