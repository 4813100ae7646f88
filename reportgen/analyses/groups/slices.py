"""Slices and periods: their evaluations, and their counts taken together."""

import math
from collections.abc import Iterable, Mapping

from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.groupings import BY_PERIOD, OTHER
from reportgen.result import Evaluation
from reportgen.spec.models import smallest_slice
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts, Groups, Population

# Past this many classes times groups, a group keeps only the classes that the spec names.
_MOST_CLASS_ENTRIES = 20_000


def _merged(tables: Iterable[Cells]) -> Cells:
    cells = Cells.stacked(*tables)
    return cells.merged("truth", "predicted", *cells.bucket_keys, *cells.further_words)


def pooled(slices: Iterable[Counts]) -> Counts:
    parts = list(slices)
    every = [counts.population for counts in parts if counts.population]
    population = None
    if len(every) == len(parts):
        population = Population(_merged(one.cells for one in every), every[0].cluster_size)
    return Counts(_merged(counts.cells for counts in parts), population=population)


def evaluate_groups(context: Context, groups: Mapping[str, Counts]) -> dict[str, Evaluation]:
    every_class = len(groups) * len(context.classes) <= _MOST_CLASS_ENTRIES
    return {
        name: evaluate(context, counts, every_class=every_class) for name, counts in groups.items()
    }


def periods_in(groups: Groups) -> dict[str, Counts]:
    """Without those that `privacy` merged, which have no place on a time axis."""
    return {name: one for name, one in groups.get(BY_PERIOD, {}).items() if name != OTHER}


def is_too_small(context: Context, evaluation: Evaluation) -> bool:
    return evaluation.cases < smallest_slice(context.spec)


def too_small_slices(
    context: Context, slices: Mapping[str, Mapping[str, Evaluation]]
) -> dict[str, list[str]]:
    return {
        column: [value for value in by_value if is_too_small(context, by_value[value])]
        for column, by_value in slices.items()
    }


def worst_first(context: Context, evaluations: Mapping[str, Evaluation]) -> dict[str, Evaluation]:
    primary = context.registry[context.headline[0]]

    def rank(name: str) -> tuple[bool, float]:
        value = evaluations[name].metrics[primary.name].value
        goodness = math.inf if value is None or primary.is_total else primary.goodness(value)
        return is_too_small(context, evaluations[name]), goodness

    return {name: evaluations[name] for name in sorted(evaluations, key=rank)}
