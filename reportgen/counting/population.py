"""Beside a labelled sample's counts: the answers to every case, which need no truth."""

from dataclasses import replace

from reportgen.counting.cell_queries import answers_query
from reportgen.prepare.dataset import Dataset
from reportgen.tables.counts import Counts, Groups
from reportgen.tables.population import with_population
from reportgen.tables.requests import CountRequest


def with_every_case(
    data: Dataset, request: CountRequest, sample: Counts, groups: Groups
) -> tuple[Counts, Groups]:
    """The counts of `data`, each with its `population` if they are of a sample."""
    every, keys = data.population, data.answers[request.model]
    if every is None or keys.decision is None:
        return sample, groups
    query = replace(answers_query(every, request, None), measures={}, costs=None)
    whole, by_grouping = query.whole_and_groups(request)
    named = {
        grouping: {data.dimensions[grouping].values[code]: cells for code, cells in by_code.items()}
        for grouping, by_code in by_grouping.items()
    }
    return with_population(sample, groups, whole, named, every.cluster_size)
