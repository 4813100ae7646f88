"""From the columns to a few candidate rules, and from those to the groups that are reported."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reportgen.analyses.context import Context
from reportgen.analyses.discovery.judging import confirmed_groups
from reportgen.analyses.discovery.scan import CandidateRule, Scanner
from reportgen.arrays import Floats
from reportgen.result.discovery import DiscoveredGroup, Failing, Search
from reportgen.spec.models import smallest_slice
from reportgen.tables.cells import Cells
from reportgen.tables.discovery import (
    ALARMS,
    KEY,
    SET_FORMS,
    Axis,
    ColumnProfile,
    Counter,
    Crossing,
    Rule,
    Unsearched,
)
from reportgen.tables.requests import RowCosts

_MOST_CANDIDATES = 6
# Chance alone gives a best merit of about 0.
_LEAST_MERIT = 0.0
# A copy of a known column leaves at most this share of what knowing nothing would leave.
_MOST_LEFT = 0.02
# Rounding lets neighbouring ranges overlap a little, and a few of them more.
_MOST_OVERLAP = 0.25
_LEAST_APART = 0.9
# A case that is alone in its band seems to give everything away, so few may be.
_MOST_ALONE = 0.01


def _exceptions_overall(whole: Cells) -> dict[Unsearched, float]:
    kinds: dict[Unsearched, NDArray[Any]] = {
        "truth": np.bincount(whole.truth, whole.sums["cases"]),
        "prediction": np.bincount(whole.predicted, whole.sums["cases"]),
        "mistakes": np.bincount(whole.truth != whole.predicted, whole.sums["cases"]),
    }
    return {kind: float(cases.sum() - cases.max()) for kind, cases in kinds.items()}


def _gives_away(axis: Axis, profile: ColumnProfile, kind: Unsearched, overall: float) -> bool:
    exceptions = profile.exceptions[kind]
    left = float(exceptions.sum())
    # The number that parts two kinds usually lies inside a band.
    in_one_band = float(exceptions[profile.codes < axis.bands()].max(initial=0.0))
    return left < overall / 2 and left - in_one_band <= _MOST_LEFT * overall


def _are_apart(lowest: Floats, highest: Floats) -> bool:
    """Whether each code has a range of the score to itself."""
    order = np.lexsort([highest, lowest])
    lowest, highest = lowest[order], highest[order]
    width = highest - lowest
    overlap = np.maximum.accumulate(highest)[:-1] - lowest[1:]
    is_apart = overlap <= _MOST_OVERLAP * np.minimum(width[:-1], width[1:])
    is_apart &= highest[1:] > lowest[:-1]
    return len(is_apart) > 0 and bool(is_apart.mean() >= _LEAST_APART)


def _what_it_restates(axis: Axis, profile: ColumnProfile, whole: Cells) -> Unsearched | None:
    """A rule on a column that only says again what the audit knows would explain nothing."""
    in_bands = profile.cases[profile.codes < axis.bands()]
    if np.count_nonzero(in_bands == 1) > _MOST_ALONE * profile.cases.sum():
        return None
    overall = _exceptions_overall(whole)
    # A copy of the score may be blank here and there, and one of a set has many rare values.
    coded = profile.codes < (axis.bands() or axis.size() - 1)
    ranges = {form: (low[coded], high[coded]) for form, (low, high) in profile.ranges.items()}
    if SET_FORMS.keys() <= ranges.keys():
        # The cells do not say which set was given, only whether it was right.
        del overall["prediction"]
        for form, kind in SET_FORMS.items():
            lowest, highest = ranges.pop(form)
            if np.array_equal(lowest, highest) and len(np.unique(lowest)) > 1:
                return kind
    restated = [kind for kind in overall if _gives_away(axis, profile, kind, overall[kind])]
    if restated and not axis.edges:
        return restated[0]
    if any(_are_apart(*ends) for ends in ranges.values()):
        return "score"
    return restated[0] if restated else None


def smallest_group(context: Context) -> int:
    return max(smallest_slice(context.spec), context.fewest_shown)


def _dearest_class(context: Context, cells: Cells) -> int | None:
    """The one whose mistakes cost most, which stands in where many classes have no positive one."""
    size = len(context.classes)
    if context.positive is not None or context.prices is None or size < 3:
        return None
    costs = context.prices.priced(cells.take(cells.truth != cells.predicted)).by_class("cost", size)
    return int(costs.argmax()) if costs.max() > 0 else None


def searched_classes(context: Context, cells: Cells) -> list[int | None]:
    """Each is the positive class of a search of its own."""
    first = _dearest_class(context, cells) if context.positive is None else context.positive
    keys: list[int | None] = [key for key in (first, *context.targeted) if key is not None]
    return list(dict.fromkeys(keys)) or [None]


def joined(
    found: Sequence[tuple[list[DiscoveredGroup], Search]],
) -> tuple[list[DiscoveredGroup], Search]:
    """The later searches add only their own class's misses, which say more than all mistakes."""
    (groups, search), *later = found
    added = [group for more, _ in later for group in more if group.failing == "fnr"]
    rules = [group.rule for group in added]
    kept = [one for one in groups if one.failing != "error_rate" or one.rule not in rules]
    tested = sum(one.tested for _, one in found)
    groups = sorted([*kept, *added], key=lambda group: -group.excess)
    return groups, search.model_copy(update={"tested": tested})


def _scanner(context: Context) -> Scanner:
    sides: dict[Failing, list[int]] = {"error_rate": [0, 1]}
    positive, negative = context.positive, context.task.negative
    if positive is not None and negative is not None:
        sides |= {"fnr": [positive], "fpr": [negative]}
    elif positive is not None and len(context.classes) > 2:
        sides |= {"fnr": [KEY], "fpr": [ALARMS]}
    return Scanner(sides, smallest_group(context) / 2, context.spec.checks.weak_group.matters)


def _set_aside(
    scanner: Scanner, earlier: Sequence[CandidateRule], failing: Failing
) -> Iterator[tuple[Floats, list[Rule]]]:
    """The earlier rules that took rows from the sides of `failing`, each list with its sides."""
    every = range(1 + max(map(max, scanner.sides.values())))

    def takes(kind: Failing, side: int) -> bool:
        """`ALARMS` and `OTHERS` are the same rows."""
        return side % ALARMS in [one % ALARMS for one in scanner.sides[kind]]

    alike: dict[tuple[Rule, ...], list[int]] = {}
    for side in (side for side in every if takes(failing, side)):
        taken = tuple(one.rule for one in earlier if takes(one.failing, side))
        alike.setdefault(taken, []).append(side)
    for taken, sides in alike.items():
        yield np.isin(every, sides).astype(np.float64)[:, None], list(taken)


def _candidate_rules(
    counter: Counter, scanner: Scanner, axes: Sequence[Axis], depth: int
) -> list[CandidateRule]:
    """Each candidate's rows are set aside, so that the next is no echo of it.

    One with more false alarms leaves its positives, among which the model may miss a group.
    """
    crossings: list[Crossing] = [
        crossing for size in range(1, depth + 1) for crossing in combinations(axes, size)
    ]
    tables = counter.rough_tables(crossings, (), [])
    candidates: list[CandidateRule] = []
    while True:
        candidate = scanner.best(tables)
        # The best is tested however slight it is, since that costs no other rule any power.
        if candidate.merit <= (_LEAST_MERIT if candidates else -np.inf):
            return candidates
        earlier = list(_set_aside(scanner, candidates, candidate.failing))
        if any(condition.is_band for condition in candidate.rule):
            crossing = tuple(condition.axis for condition in candidate.rule)
            fine = [sides * counter.fine_table(crossing, rules) for sides, rules in earlier]
            candidate = scanner.sharpened(candidate, np.sum(fine, axis=0))
        candidates.append(candidate)
        if len(candidates) == _MOST_CANDIDATES or candidate.merit <= _LEAST_MERIT:
            return candidates
        for sides, rules in earlier:
            inside = counter.rough_tables(crossings, candidate.rule, rules)
            tables = {one: tables[one] - sides * inside[one] for one in crossings}


def discover(
    context: Context, counter: Counter, whole: Cells, costs: RowCosts | None, searches: int = 1
) -> tuple[list[DiscoveredGroup], Search]:
    """`whole` has the cells of all the test rows. The `searches` share one alpha."""
    spec, unsearched = context.spec, dict(counter.unsearched)
    assert spec.discover is not None
    for axis, profile in counter.profiles().items():
        if restated := _what_it_restates(axis, profile, whole):
            unsearched[axis.column] = restated
    axes = [axis for axis in counter.axes if axis.column not in unsearched]
    candidates = (
        _candidate_rules(counter, _scanner(context), axes, spec.discover.depth) if axes else []
    )
    groups = []
    if candidates:
        cells = counter.cells([candidate.rule for candidate in candidates], costs)
        groups = confirmed_groups(context, candidates, cells, smallest_group(context), searches)
    search = Search(
        columns=[axis.column for axis in axes],
        skipped=dict(unsearched),
        tested=len(candidates),
        min_cases=smallest_group(context),
        trade_offs=[group for group in groups if not group.is_weak],
    )
    return [group for group in groups if group.is_weak], search
