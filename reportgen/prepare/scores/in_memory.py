"""The probabilities of many classes, kept in NumPy beside rows that lack them.

An engine plans each query over every column, and with hundreds of them that takes far longer than
the sums. So sound probabilities leave the frame, and a few numbers for each row come back. Those
are computed in the engine's order, so that they have the same digits. Anything unsound stays in
the frame, where the inspection mends it or names its line.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import narwhals as nw
import numpy as np

from reportgen.arrays import Floats
from reportgen.prepare.expressions import SUM_TOLERANCE
from reportgen.prepare.layout import Layout
from reportgen.prepare.rows import Rows
from reportgen.sources.base import PLACE
from reportgen.spec.models import Spec

# 400 MB.
_MOST_VALUES = 50_000_000
# What comes back goes through `Engine.small`.
_MOST_ROWS = 500_000


def _is_sound(columns: Iterable[Floats], rows: int) -> bool:
    sums = np.zeros(rows)
    for column in columns:
        if not (column.min() >= 0 and column.max() <= 1):
            return False
        sums += column
    return bool(np.abs(sums - 1).max() < SUM_TOLERANCE)


def take_probabilities_out(spec: Spec, rows: Rows, layout: Layout) -> None:
    """Call it before any other step."""
    models = [model for model in layout.models if model.has_many_classes]
    keys = [key for model in models for key in model.probabilities.values()]
    fits = rows.count <= _MOST_ROWS and len(keys) * rows.count <= _MOST_VALUES
    # These read the columns themselves, or the source again.
    has_labels = any(source.labels for source in spec.data.by_role().values())
    needs_columns = spec.review or spec.discover or spec.score_bands or spec.positive_class
    needs_columns = needs_columns or spec.columns.proxy or spec.data.test.columns.proxy
    if needs_columns or has_labels or layout.true_sets or rows.table.taken_out is None:
        return
    if not (keys and fits and all(map(rows.has, keys))):
        return
    frame, values = rows.table.taken_out(keys)
    for model in models:
        if not _is_sound((values[key] for key in model.probabilities.values()), rows.count):
            return
    traced = rows.table.traced
    rows.table = replace(
        rows.table, traced=lambda: traced().with_columns(nw.lit(None, nw.Int64).alias(PLACE))
    )
    rows.frame, rows.in_memory = frame, values


@dataclass(frozen=True)
class InMemoryModel:
    """One model's probabilities. Its columns are by class code, in the order of the spec."""

    rows: Rows
    name: str
    columns: dict[int, Floats]

    def _codes(self, key: str) -> Floats:
        """By place. A row without a class has none of the codes."""
        known = self.rows.frame.select(PLACE, code=nw.col(key).fill_null(np.iinfo(np.int16).min))
        fetched = self.rows.engine.fetch(known)
        codes = np.full(self.rows.table.rows, np.nan)
        codes[fetched[PLACE]] = fetched["code"]
        return codes

    def _given_to(self, codes: Floats) -> Floats:
        given = np.zeros(len(codes))
        for code, column in self.columns.items():
            np.copyto(given, column, where=codes == code)
        return given

    def _in_top(self, truth: Floats, given: Floats, top_k: int) -> Floats:
        """Of equal probabilities the first listed ranks higher, as in the prediction."""
        ahead, is_before = np.zeros(len(truth)), np.ones(len(truth), dtype=np.bool_)
        for code, column in self.columns.items():
            is_before &= truth != code
            ahead += (column > given) | ((column == given) & is_before)
        return (ahead < top_k).astype(np.float64)

    def _likeliest(self) -> Floats:
        largest, likeliest = np.full(self.rows.table.rows, -1.0), np.zeros(self.rows.table.rows)
        for code, column in self.columns.items():
            likeliest[column > largest] = code
            np.maximum(largest, column, out=largest)
        return likeliest

    def _squared_error(self, truth: Floats, codes: list[int]) -> Floats:
        """Halved as `balanced_sum` is, without holding every term at once."""
        if len(codes) == 1:
            return np.asarray((self.columns[codes[0]] - (truth == codes[0])) ** 2)
        half = len(codes) // 2
        return self._squared_error(truth, codes[:half]) + self._squared_error(truth, codes[half:])

    def join(self, is_logged: bool, top_k: int | None) -> None:
        """Add `<name>_given`, `_squared_error`, `_top_probability`, `_in_top` and the decision."""
        truth = self._codes("truth")
        answer = self._codes(self.name) if is_logged else self._likeliest()
        given = self._given_to(truth)
        numbers = {
            "given": given,
            "top_probability": self._given_to(answer),
            "squared_error": self._squared_error(truth, list(self.columns)),
        }
        if top_k is not None:
            numbers["in_top"] = self._in_top(truth, given, top_k)
        columns = {f"{self.name}_{key}": values.tolist() for key, values in numbers.items()}
        if not is_logged:
            columns[self.name] = answer.astype(int).tolist()
        table = self.rows.engine.small({PLACE: list(range(len(truth))), **columns})
        if not is_logged:
            table = table.with_columns(nw.col(self.name).cast(nw.Int32))
        self.rows.apply(lambda frame: frame.join(table, on=PLACE, how="left"))
