"""The strata cross with the model's decision, so a change of it must write the old ones down."""

import math
from typing import Any

from reportgen import limits
from reportgen.spec.amendments import Change, with_key
from reportgen.spec.groups import GroupColumn, columns_of
from reportgen.spec.models import Spec
from reportgen.spec.rules import columns_for


def _edge(spec: Spec, cut: float) -> float:
    """In the column as it is read. An edge belongs to the band above it, and a cut flags."""
    return math.nextafter(cut, math.inf) if spec.score_direction == "lower" else cut


def _todays_decision(spec: Spec, role: str) -> list[GroupColumn] | None:
    """The groups that part the cases as today's rule does. None where no columns can."""
    columns, rule = columns_for(spec, role), spec.hand_over
    cuts = rule.between if rule and rule.between else None
    if cuts is None and isinstance(columns.prediction, str) and not spec.answers:
        logged = [GroupColumn(column=columns.prediction)]
        if not (rule and rule.below):
            return logged
        sure = columns.confidence
        return [*logged, GroupColumn(column=sure, edges=[rule.below])] if sure else None
    if cuts is None and columns.prediction is None and not (rule and rule.below):
        if spec.threshold == "never":
            return []
        cuts = [spec.threshold] if isinstance(spec.threshold, float) else None
    if cuts is None or columns.score is None or spec.recalibrate:
        return None
    return [GroupColumn(column=columns.score, edges=sorted({_edge(spec, cut) for cut in cuts}))]


def _crossed(written: list[GroupColumn], further: list[GroupColumn]) -> list[Any] | None:
    by_column = {one.column: one for one in written}
    for one in further:
        known = by_column.setdefault(one.column, one)
        if known.quantiles:
            return None
        if known.edges and one.edges:
            edges = sorted({*known.edges, *one.edges})
            by_column[one.column] = GroupColumn(column=one.column, edges=edges)
    entries = [one.model_dump(exclude_none=True) for one in by_column.values()]
    plain = [entry if len(entry) > 1 else entry["column"] for entry in entries]
    return plain if len(plain) <= limits.CROSSED_COLUMNS else None


def keeping_strata(spec: Spec, change: Change) -> Change | None:
    """The change, with today's decision among the groups of each sampled source that it keeps."""
    for role, source in spec.data.by_role().items():
        if source.sampled_by is None or change.get("data", {}).get(role, {}) is None:
            continue
        today = _todays_decision(spec, role)
        crossed = None if today is None else _crossed(columns_of(source.sampled_by), today)
        if crossed is None:
            return None
        change = with_key(change, ("data", role, "sampled_by"), crossed)
    return change
