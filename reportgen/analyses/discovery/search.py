"""From the columns to a few leads, and from those to the groups that are reported."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from reportgen.analyses.context import Context
from reportgen.analyses.discovery.judging import confirmed_groups, with_stakes
from reportgen.analyses.discovery.restating import what_it_restates
from reportgen.analyses.discovery.scan import CandidateRule, Scanner
from reportgen.result.discovery import DiscoveredGroup, Failing, Search
from reportgen.spec.models import smallest_slice
from reportgen.stats.outcomes import divide
from reportgen.tables.cells import Cells
from reportgen.tables.discovery import Axis, Counter, Crossing
from reportgen.tables.requests import RowCosts

_MOST_CANDIDATES = 6
# Chance alone gives a best merit of about 0.
_LEAST_MERIT = 0.0


def smallest_group(context: Context) -> int:
    return max(smallest_slice(context.spec), context.fewest_shown)


def _scanner(context: Context, whole: Cells) -> Scanner:
    sides: dict[Failing, list[int]] = {"error_rate": [0, 1]}
    positive, negative = context.positive, context.task.negative
    prices = np.ones(2)
    if positive is not None and negative is not None:
        sides |= {"fnr": [positive], "fpr": [negative]}
        if context.prices is not None:
            cells = with_stakes(context, whole)
            stakes = np.abs(cells.by_class("if_flagged", 2) - cells.by_class("if_passed", 2))
            prices = divide(stakes, cells.by_class("weight", 2), 0.0)
    settings = context.spec.checks.weak_group
    return Scanner(sides, prices, smallest_group(context) / 2, settings)


def _candidate_rules(
    counter: Counter, scanner: Scanner, axes: Sequence[Axis], depth: int
) -> list[CandidateRule]:
    """Each lead's rows are set aside, so that the next is no echo of it."""
    crossings: list[Crossing] = [
        crossing for size in range(1, depth + 1) for crossing in combinations(axes, size)
    ]
    tables = counter.rough_tables(crossings, (), [])
    candidates: list[CandidateRule] = []
    while True:
        candidate, earlier = scanner.best(tables), [one.rule for one in candidates]
        # The best is tested however slight it is, since that costs no other lead any power.
        if candidate.merit <= (_LEAST_MERIT if candidates else -np.inf):
            return candidates
        if any(condition.is_band for condition in candidate.rule):
            crossing = tuple(condition.axis for condition in candidate.rule)
            candidate = scanner.sharpened(candidate, counter.fine_table(crossing, earlier))
        candidates.append(candidate)
        if len(candidates) == _MOST_CANDIDATES or candidate.merit <= _LEAST_MERIT:
            return candidates
        set_aside = counter.rough_tables(crossings, candidate.rule, earlier)
        tables = {crossing: tables[crossing] - set_aside[crossing] for crossing in crossings}


def discover(
    context: Context, counter: Counter, whole: Cells, costs: RowCosts | None
) -> tuple[list[DiscoveredGroup], Search]:
    """`whole` has the cells of all the test rows."""
    spec, unsearched = context.spec, dict(counter.unsearched)
    assert spec.discover is not None
    for axis, profile in counter.profiles().items():
        if restated := what_it_restates(axis, profile, whole):
            unsearched[axis.column] = restated
    axes = [axis for axis in counter.axes if axis.column not in unsearched]
    candidates = (
        _candidate_rules(counter, _scanner(context, whole), axes, spec.discover.depth)
        if axes
        else []
    )
    groups = []
    if candidates:
        cells = counter.cells([candidate.rule for candidate in candidates], costs)
        groups = confirmed_groups(context, candidates, cells, smallest_group(context))
    search = Search(
        columns=[axis.column for axis in axes],
        skipped=dict(unsearched),
        tested=len(candidates),
        min_cases=smallest_group(context),
        trade_offs=[group for group in groups if group.excess <= 0],
    )
    return [group for group in groups if group.excess > 0], search
