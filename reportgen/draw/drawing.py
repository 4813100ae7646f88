"""One draw, from a spec to the cases that are to be labelled."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np

from reportgen import limits
from reportgen.analyses import plan
from reportgen.arrays import Floats
from reportgen.counting import draws
from reportgen.counting.draws import Cell, Population
from reportgen.draw.earlier import drawn_so_far, labelled_elsewhere
from reportgen.draw.rates import Expected, Hits, promised
from reportgen.draw.strata import Strata, bandings
from reportgen.draw.targets import Target, targets_of
from reportgen.errors import InputError
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.layout import AUDITED
from reportgen.prepare.loading import load_alone
from reportgen.sources.base import Engine
from reportgen.spec.groups import GroupColumn, as_grouping, columns_of
from reportgen.spec.models import Spec
from reportgen.spec.renames import as_true_label, class_named
from reportgen.spec.thresholds import ThresholdByRisk
from reportgen.tables.requests import ReadRequest
from reportgen.tasks import task_of


@dataclass(frozen=True)
class Draw:
    # Each has the `id`, and the texts of `review.columns`.
    rows: list[dict[str, Any]]
    # Id to label, for the cases that were drawn before.
    earlier: dict[str, str]
    sampled_by: list[GroupColumn]
    cases: int
    strata: int
    # The labels that would meet the targets' aims, the earlier ones among them.
    enough: int
    targets: list[Target]
    unsized: list[str]
    is_calibrated: bool
    window: tuple[date, date] | None


def _unlabelled(spec: Spec) -> tuple[Spec, ReadRequest]:
    """How to read every case, with no truth and no group but those of `sampled_by`."""
    source = spec.data.test
    test = source.model_copy(update={"labels": None, "sampled_by": None, "outcomes": None})
    data = spec.data.model_copy(update={"test": test})
    bare = spec.model_copy(update={"data": data, "privacy": None, "period": None})
    groups = {as_grouping(source.sampled_by): "data.test.sampled_by"} if source.sampled_by else {}
    named = plan.reading(spec).named_classes
    return bare, ReadRequest(groups, [], {}, named, without_truth=True)


def _roundest(above: float, at_most: float) -> float:
    """Their midpoint, in the fewest digits that keep it between them."""
    candidates = (float(f"{(above + at_most) / 2:.{digits}g}") for digits in range(1, 18))
    return next((one for one in candidates if above < one <= at_most), at_most)


def _deciding_edges(spec: Spec, data: Dataset, key: str) -> set[float]:
    """Where today's decisions change, in the column's own units."""
    written = [spec.threshold]
    if isinstance(spec.threshold, ThresholdByRisk):
        written = [*spec.threshold.values.values(), spec.threshold.default]
    is_as_written = spec.recalibrate is None and key == data.answers[0].score
    edges = {float(one) for one in written if is_as_written and isinstance(one, int | float)}
    for last, first in draws.gaps_between_decisions(data, key):
        if not any(last < edge <= first for edge in edges):
            edges.add(_roundest(last, first))
    return edges


def _own_hits(spec: Spec, expected: Expected, labelled: list[tuple[Cell, str]]) -> Hits:
    names = expected.classes.names
    found: dict[Cell, tuple[float, float]] = {}
    for (cell, raw), count in Counter(labelled).items():
        label = class_named(spec.rename, as_true_label(spec.rename, raw), names)
        hit = cell.decision if expected.positive is None else expected.positive
        hits, cases = found.get(cell, (0.0, 0.0))
        found[cell] = hits + count * (label in names and names.index(label) == hit), cases + count
    return found


def _hits_elsewhere(other: Dataset, population: Population) -> Hits:
    """The other data's hits, by the test data's cells. Empty if its answers take another form."""
    own, is_decided = population.data.classes, other.answers[0].decision is not None
    has_sides = task_of(own).flags_or_passes
    key = draws.banded_key(other) if population.key else None
    if key != population.key or has_sides != task_of(other.classes).flags_or_passes:
        return {}
    if not (is_decided or (has_sides and key)):
        return {}
    codes = {
        code: own.labels.index(name)
        for code, name in enumerate(other.classes.labels)
        if name in own.labels
    }
    if has_sides and own.positive is not None and other.classes.positive is not None:
        codes = {other.classes.positive: own.positive, 1 - other.classes.positive: 1 - own.positive}
    return {
        cell._replace(decision=codes.get(cell.decision, cell.decision)): counts
        for cell, counts in Population(other, key, population.edges).hits().items()
        if cell.decision in codes or cell.decision < 0
    }


def _refuse_size(wanted: int, strata: Strata, name: str) -> None:
    before = int(strata.earlier.sum())
    left, fewest = int(strata.cases.sum()) - before, int(strata.fewest.sum()) - before
    if wanted > left:
        cure = f"Give {left:,} or fewer." if left else "None is left to draw."
        raise InputError(
            f"--cases {wanted}: {name} has only {left:,} cases{' left' * bool(before)}. {cure}"
        )
    if wanted < fewest:
        raise InputError(
            f"--cases {wanted}: the model's answers, the proxy and data.test.sampled_by part the "
            f"cases into {len(strata.cases):,} strata, and each needs two labels. Give {fewest:,} "
            "or more."
        )


def _picked(
    population: Population, strata: Strata, labels: Floats, earlier: Mapping[str, str], texts: int
) -> list[dict[str, Any]]:
    """The rows with each stratum's lowest tickets, so a later draw goes on where this ends."""
    # So many more than are needed that no stratum falls short.
    shares = (labels + 8 * np.sqrt(labels) + 30) / strata.cases
    stratum_of = dict(zip(strata.expected.cells, strata.of_cell.tolist(), strict=True))
    wanted, rows = labels - strata.summed(strata.earlier), []
    near = population.lowest_tickets({cell: shares[at] for cell, at in stratum_of.items()}, texts)
    for row in near:
        stratum = stratum_of[draws.cell_of(row)]
        if wanted[stratum] > 0 and row["key"] not in earlier:
            wanted[stratum] -= 1
            rows.append(row)
    # By ticket, the strata that were drawn most densely would come last.
    return [rows[at] for at in np.random.default_rng(0).permutation(len(rows))]


def draw(spec: Spec, wanted: int | None, engine: Engine, as_of: date) -> Draw:
    bare, reading = _unlabelled(spec)
    data = load_alone(bare, reading, engine, "test", as_of)
    draws.refuse_unusable_ids(data)
    earlier, key = drawn_so_far(spec, engine), draws.banded_key(data)
    needed = _deciding_edges(spec, data, key) if key else set()
    edges = sorted({*needed, *draws.fine_edges(data, key)}) if key else []
    population = Population(data, key, edges)

    expected = promised(population.counts(), data.classes)
    for other in labelled_elsewhere(bare, reading, engine, as_of):
        expected = expected.after_other_data(_hits_elsewhere(other, population))
    cell_of = population.cells_of(list(earlier))
    labelled = [(cell, earlier[id_]) for id_, cell in sorted(cell_of.items()) if earlier[id_]]
    expected = expected.after_proxy().after_own_labels(_own_hits(spec, expected, labelled))
    targets, unsized = targets_of(spec, expected)

    groups, before = columns_of(spec.data.test.sampled_by or []), Counter(cell_of.values())
    column = data.tables[0].fields[key].column if key else None
    is_logged = f"{AUDITED}_text" in data.tables[0].fields
    by_cell = np.array([before[cell] for cell in expected.cells], dtype=np.float64)
    choices = [Strata(expected, targets, [], by_cell, not is_logged)]
    is_free = not earlier and column not in [group.column for group in groups]
    if column and is_free and len(groups) < limits.CROSSED_COLUMNS:
        cuts = bandings(expected, [edges.index(edge) for edge in needed])
        choices = [replace(choices[0], cuts=one) for one in cuts]
    # With half as many again, chance seldom leaves a class too thin.
    positives = math.ceil(1.5 * spec.checks.low_support.min_cases)
    strata = next(
        (one for one in choices if one.is_affordable(wanted or one.enough(positives))), choices[-1]
    )
    enough = strata.enough(positives)
    if wanted is not None:
        _refuse_size(wanted, strata, data.tables[0].name)
    labels = strata.labels(enough if wanted is None else wanted + len(cell_of))
    texts = len(spec.review.columns) if spec.review else 0
    if column and strata.cuts:
        groups.append(GroupColumn(column=column, edges=[edges[at] for at in strata.cuts]))
    return Draw(
        rows=_picked(population, strata, labels, earlier, texts),
        earlier={id_: earlier[id_] for id_ in sorted(cell_of)},
        sampled_by=groups,
        cases=data.rows,
        strata=len(labels),
        enough=enough,
        targets=targets,
        unsized=unsized,
        is_calibrated=expected.is_calibrated,
        window=data.ledger.window,
    )
