"""What a spec cannot ask of a confusion matrix, which has counts and no rows."""

from collections.abc import Iterator

from reportgen.spec.answers import metric_uses
from reportgen.spec.models import Spec
from reportgen.spec.sources import Columns, Source
from reportgen.spec.tree import KeyPath, Problems

# A matrix is read as a table with one row for each of its cells.
MATRIX_COLUMNS = {"truth": "truth", "prediction": "prediction", "count": "count"}
_SETTINGS_FOR_ROWS = ("where", "window", "labels", "missing")


def _asked_of_test(spec: Spec) -> Iterator[KeyPath]:
    for key in ("slices", "discover", "fairness", "period", "challengers", "score_bands"):
        if getattr(spec, key):
            yield (key,)
    for key in ("threshold", "max_flag_rate", "top_k"):
        if getattr(spec, key) is not None:
            yield (key,)
    if spec.hand_over and (spec.hand_over.below is not None or spec.hand_over.between):
        yield ("hand_over",)
    if spec.score_kind != "probability":
        yield ("score_kind",)
    if spec.score_direction != "higher":
        yield ("score_direction",)
    if spec.data.validation is not None:
        yield "data", "validation"
    for key in ("sample", "columns", "show"):
        if spec.review and getattr(spec.review, key):
            yield "review", key
    for at, name, _ in metric_uses(spec):
        if spec.registry[name].judges_scores:
            yield at
    for index, rule in enumerate(spec.requirements):
        if rule.each is not None:
            yield "requirements", index, "each"


def _needing_rows(spec: Spec, role: str, source: Source) -> Iterator[KeyPath]:
    for key in _SETTINGS_FOR_ROWS:
        if getattr(source, key, None):
            yield "data", role, key
    if source.on_missing == "drop":
        yield "data", role, "on_missing"
    if source.columns != Columns():
        yield "data", role, "columns"
    if role != "train" and spec.costs is not None:
        for outcome in spec.costs.from_columns:
            yield "costs", outcome
    if role == "test":
        yield from _asked_of_test(spec)


def matrix_problems(spec: Spec) -> Problems:
    sources = spec.data.by_role()
    matrices = {role: source for role, source in sources.items() if source.matrix is not None}
    for role, source in matrices.items():
        at = ("data", role, "matrix")
        if role == "validation":
            yield at, "thresholds are chosen from scores, which a matrix lacks. Give the rows."
        if source.query or source.table:
            yield (
                at,
                "is read from a file or a table in memory. From a query or a catalogue table, "
                "give one row for each cell, and name columns.count.",
            )
        if not source.header and spec.classes is None:
            yield at, "without a header, it needs classes. List them in the order of its rows."
        for path in _needing_rows(spec, role, source):
            yield (
                path,
                f"needs the rows of the cases, and data.{role}.matrix holds only their counts. "
                "Remove this, or give the rows in place of the matrix.",
            )
    if len(matrices) == len(sources) and spec.columns != Columns():
        yield ("columns",), "has no effect, since data.test.matrix has no such columns. Remove it."
