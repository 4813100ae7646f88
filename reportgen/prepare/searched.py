"""Which columns `discover` reads."""

from collections import Counter
from dataclasses import replace
from typing import Any

from reportgen import limits
from reportgen.labels import match, normalize
from reportgen.prepare.fields import layout_of
from reportgen.prepare.scores.probabilities import with_patterns_resolved
from reportgen.sources.base import Engine, SourceRequest
from reportgen.spec.models import Spec, home_of, refusal
from reportgen.tables.requests import ReadRequest

# A column that only groups or filters the cases is still searched.
_ROLES = ("columns.", "challengers.", "costs.")


def _columns_without_role(
    spec: Spec, reading: ReadRequest, engine: Engine, given: Any
) -> list[str]:
    resolved = with_patterns_resolved(spec, reading, engine, "test", given)
    fields = layout_of(resolved, reading, "test").fields
    request = SourceRequest("test", spec.data.test, fields, home_of(spec).folder, given, peek=True)
    header = [name for name in engine.columns(request) if name.strip()]
    with_role = [field.column for field in fields if field.spec_key.startswith(_ROLES)]
    taken = {normalize(match(column, header) or column) for column in with_role}
    return [name.strip() for name in header if normalize(name) not in taken]


def with_searched_columns(
    spec: Spec, reading: ReadRequest, engine: Engine, given: Any = None
) -> ReadRequest:
    """`given` is the table that stands in for the test data's files."""
    if spec.discover is None or (given is None and not spec.data.test.located):
        return reading
    columns = spec.discover.columns
    if columns == "all":
        columns = _columns_without_role(spec, reading, engine, given)
    times = Counter(columns)
    if len(times) > limits.SEARCHED_COLUMNS:
        raise refusal(
            spec,
            ("discover",),
            f"would search {len(times):,} columns, and the limit is {limits.SEARCHED_COLUMNS}. "
            "List those that matter most under discover.columns.",
        )
    return replace(
        reading,
        searched=[name for name in times if times[name] == 1],
        ambiguous=[name for name in times if times[name] > 1],
    )
