"""Joining a labelled sample's counts to those of all the cases."""

from collections.abc import Mapping
from dataclasses import replace

from reportgen.groupings import Grouping
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts, Groups, Population


def with_population(
    sample: Counts,
    groups: Groups,
    whole: Cells,
    parts: Mapping[Grouping, Mapping[str, Cells]],
    cluster_size: float,
) -> tuple[Counts, Groups]:
    """The sample's counts, each with its `population`. `whole` and `parts` count every case."""
    joined: Groups = {}
    for grouping, by_value in groups.items():
        every = {name: Population(cells, cluster_size) for name, cells in parts[grouping].items()}
        unlabelled = {name: one for name, one in every.items() if name not in by_value}
        joined[grouping] = {
            name: replace(counts, population=replace(every[name], unlabelled=unlabelled))
            for name, counts in by_value.items()
        }
    return replace(sample, population=Population(whole, cluster_size)), joined


def unlabelled_beside(groups: Mapping[str, Counts]) -> Mapping[str, Population]:
    """The further groups of that grouping, in which no case has a label."""
    population = next((counts.population for counts in groups.values()), None)
    return population.unlabelled if population else {}
