"""The strata of a labelled sample, and the weight that each gives its labelled cases."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields

import narwhals as nw

from reportgen import limits
from reportgen.errors import InputError, listing
from reportgen.prepare.groups.dimensions import Dimension, cases_of, with_codes
from reportgen.prepare.layout import PROXY, WEIGHT
from reportgen.prepare.lookups import Lookup, looked_up
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores.decisions import Answers
from reportgen.sources.base import Frame
from reportgen.tables.cells import HANDED, STRATUM
from reportgen.tables.counts import ScoreSums, Stratum
from reportgen.tasks import Classes

# A cell without a label was left out on purpose if, at its neighbours' rate of labelling, the
# chance of getting none is under this.
_BY_CHANCE = 0.001
_CELL = "stratum_cell"


@dataclass(frozen=True)
class _Cell:
    """The cases that share a declared group, a decision and a proxy's label."""

    code: int
    group: int
    decision: int | None
    proxy: int | None
    cases: float
    labelled: float
    scores: ScoreSums


def _coded(rows: Rows, by: Dimension | None, decision: str | None, labels: int) -> Frame:
    """Adds `_CELL`: the group, the decision and the proxy as the digits of one number.

    The digit 0 stands for no decision or no proxy.
    """
    frame = with_codes(rows.that_count(), [by] if by else [])
    code = nw.col(by.key).cast(nw.Int64) if by else nw.lit(0, nw.Int64)
    for key in (decision, PROXY):
        is_there = key is not None and key in frame.columns
        digit = (nw.col(key) - HANDED + 1).fill_null(0) if key and is_there else nw.lit(0)
        code = code * (labels + 2) + digit
    return frame.with_columns(code.alias(_CELL))


def _cells(rows: Rows, coded: Frame, score: str | None, labels: int, role: str) -> list[_Cell]:
    cases = cases_of(rows)
    labelled = nw.when(~nw.col("truth").is_null()).then(cases).otherwise(0.0)
    x = nw.col(score).fill_null(0.0) if score else nw.lit(0.0)
    sums = {"cases": cases, "labelled": labelled, "drawn": labelled * x}
    sums |= {"total": cases * x, "squares": cases * x * x}
    counted = coded.select(_CELL, **sums, low=x, high=x).group_by(_CELL)
    summed = counted.agg(nw.sum(*sums), nw.min("low"), nw.max("high"))
    records = rows.engine.records(summed.head(limits.STRATA + 1))
    if len(records) > limits.STRATA:
        raise InputError(
            f"data.{role}.sampled_by: its groups, the model's answers and the proxy cross into "
            f"more than the limit of {limits.STRATA:,} strata. Name fewer columns or bands."
        )
    cells = []
    for record in sorted(records, key=lambda one: one[_CELL]):
        rest, proxy = divmod(record[_CELL], labels + 2)
        group, decision = divmod(rest, labels + 2)
        decided, judged = (digit + HANDED - 1 if digit else None for digit in (decision, proxy))
        sizes = float(record["cases"]), float(record["labelled"])
        scores = ScoreSums(**{key.name: float(record[key.name]) for key in fields(ScoreSums)})
        cells.append(_Cell(record[_CELL], group, decided, judged, *sizes, scores))
    return cells


def _hosts(cells: list[_Cell], refuse: Callable[[_Cell], InputError]) -> dict[_Cell, _Cell]:
    """For each cell, the one whose stratum it is in: its own, unless it has no label."""
    labelled: dict[int, list[_Cell]] = defaultdict(list)
    for cell in cells:
        if cell.labelled:
            labelled[cell.group].append(cell)
    hosts = {}
    for cell in cells:
        if cell.labelled:
            hosts[cell] = cell
            continue
        near = labelled[cell.group]
        near = [one for one in near if one.decision == cell.decision] or near
        if not near:
            raise refuse(cell)
        rate = min(one.labelled / one.cases for one in near)
        if math.exp(-rate * cell.cases) < _BY_CHANCE:
            raise refuse(cell)
        hosts[cell] = max(near, key=lambda one: (one.proxy == cell.proxy, one.labelled))
    return hosts


def _unjudged(
    rows: Rows, by: Dimension | None, classes: Classes, role: str, cell: _Cell
) -> InputError:
    where = [f"{listing(by.grouping.columns)} is {listing([by.values[cell.group]])}"] if by else []
    for who, code in (("the model", cell.decision), ("the proxy", cell.proxy)):
        if code is not None:
            says = "hands over" if code == HANDED else f"says {listing([classes.labels[code]])}"
            where.append(f"{who} {says}")
    return InputError(
        f"{rows.table.name}: no label for any of the {cell.cases:,.0f} cases where "
        f"{' and '.join(where)}, so nothing can stand for them. Label some of them at random, or "
        f"leave them out with data.{role}.where."
    )


def _stratum(host: _Cell, members: Iterable[_Cell], by: Dimension | None) -> Stratum:
    cells = [host, *(cell for cell in members if cell != host)]
    return Stratum(
        group=by.values[host.group] if by else None,
        decisions=tuple(dict.fromkeys(cell.decision for cell in cells)),
        proxies=tuple(dict.fromkeys(cell.proxy for cell in cells)),
        cases=sum(cell.cases for cell in cells),
        labelled=host.labelled,
        scores=host.scores,
    )


def labelled_sample(
    rows: Rows, by: Dimension | None, answers: Answers, classes: Classes, role: str
) -> tuple[Frame, list[Stratum]]:
    """The labelled rows, with `STRATUM`, a position in the list, and their `WEIGHT`."""
    engine, labels = rows.engine, len(classes.labels)
    coded = _coded(rows, by, answers.decision, labels)
    score = answers.score or answers.top_probability
    cells = _cells(rows, coded, score if score in coded.columns else None, labels, role)
    hosts = _hosts(cells, lambda cell: _unjudged(rows, by, classes, role, cell))
    members: dict[_Cell, list[_Cell]] = defaultdict(list)
    for cell, host in hosts.items():
        members[host].append(cell)
    strata = {host.code: _stratum(host, own, by) for host, own in members.items()}
    places = {code: place for place, code in enumerate(strata)}
    weights = {code: stratum.weight for code, stratum in strata.items()}
    lookups = [
        Lookup(engine, _CELL, STRATUM, places),
        Lookup(engine, _CELL, WEIGHT, weights, nw.Float64),
    ]
    sample = looked_up(engine.keep(coded.filter(~nw.col("truth").is_null())), lookups)
    return engine.keep(sample.select(*rows.frame.columns, STRATUM, WEIGHT)), list(strata.values())
