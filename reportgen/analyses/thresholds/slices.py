"""How each threshold stands with the requirements on slices."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from reportgen.analyses.search import Search, Standing
from reportgen.groupings import Grouping
from reportgen.metrics.metric import Metric
from reportgen.spec.requirements import Requirement
from reportgen.stats.sweep import Sweep
from reportgen.tables.counts import Groups, ScoreTable

SliceTables = Mapping[Grouping, Sequence[ScoreTable]]


def slice_tables(groups: Groups) -> SliceTables:
    return {
        grouping: [counts.scores for counts in by_value.values() if counts.scores]
        for grouping, by_value in groups.items()
    }


def _can_be_judged(metric: Metric, rule: Requirement, table: ScoreTable) -> bool:
    has_positives, has_negatives = table.positive["weight"].any(), table.negative["weight"].any()
    if not (has_positives or metric.works_without_positives or rule.of_class is not None):
        return False
    return bool(has_positives and has_negatives) or metric.works_with_one_class


def standing_of_slices(
    search: Search, sweep: Sweep, rules: Sequence[Requirement], tables: SliceTables
) -> Standing | None:
    """None where no slice takes part. A slice's standing changes only at its own scores."""
    positions, changes, rising = [], [], sweep.table.lowest[::-1]
    for rule in rules:
        grouping, metric = search.context.grouping_of(rule), search.context.registry[rule.metric]
        if grouping is None or metric.compares_groups:
            continue
        for table in tables.get(grouping, ()):
            if _can_be_judged(metric, rule, table):
                holds, risk = search.standing(replace(sweep, table=table), rule)
                changes.append(np.diff([1.0 - holds, np.nan_to_num(risk)], prepend=0.0))
                above = len(rising) - np.searchsorted(rising, table.highest, side="right")
                positions.append(np.append(0, above + 1))
    if not changes:
        return None
    at, size = np.concatenate(positions), len(rising) + 1
    missed, risk = (np.bincount(at, one, size)[:size].cumsum() for one in np.hstack(changes))
    return Standing(missed < 0.5, risk)
