"""Count tables built straight from NumPy rows, for simulations too many to go through an engine."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from reportgen.analyses.context import Context, context_of
from reportgen.analyses.evaluation import BY_CLASS
from reportgen.arrays import Floats, Ints, Mask
from reportgen.spec.load import load_spec
from reportgen.tables.cells import Cells
from reportgen.tables.counts import ScoreTable
from reportgen.tasks import Classes


def context(classes: int = 2, /, **keys: Any) -> Context:
    """Classes are named by their codes. Of two, 1 is the positive one."""
    spec = {
        "version": 1,
        "data": {"test": "unread.csv"},
        "columns": {"truth": "t", "prediction": "p"},
        **({"positive_class": "1"} if classes == 2 else {}),
    }
    names = [str(code) for code in range(classes)]
    loaded = load_spec(spec | keys)
    return context_of(
        loaded, Classes(names, 1 if classes == 2 else None, task=loaded.task), BY_CLASS
    )


def cells_of_matrix(matrix: Floats | Ints) -> Cells:
    truth, predicted = np.nonzero(matrix)
    counts = matrix[truth, predicted].astype(np.float64)
    sums = dict.fromkeys(("cases", "weight", "weight_sq"), counts)
    return Cells({"truth": truth, "predicted": predicted}, sums)


def cells_of_rows(
    keys: Mapping[str, Ints | Mask], weight: Floats | None = None, **measures: Floats
) -> Cells:
    ones = np.ones(len(keys["truth"]))
    w = ones if weight is None else weight
    sums = {"cases": ones, "weight": w, "weight_sq": w * w}
    for name, x in measures.items():
        sums |= {name: w * x, f"{name}_cross": w * w * x}
        sums |= {f"{name}_sq": (w * x) ** 2, f"{name}_max": np.abs(w * x)}
    return Cells({name: key.astype(np.int64) for name, key in keys.items()}, sums).merged(*keys)


def score_table(
    truth: Mask, risk: Floats, weight: Floats | None = None, **measures: Floats
) -> ScoreTable:
    """One entry for each row, so the scores must be distinct."""
    order = np.argsort(-risk)
    w = np.ones(len(risk)) if weight is None else weight
    columns = {name: w * x for name, x in (measures | {"risk": risk, "weight_sq": w}).items()}
    positive, negative = (
        {name: values[order] * side for name, values in (columns | {"weight": w}).items()}
        for side in (truth[order], ~truth[order])
    )
    return ScoreTable(risk[order], risk[order], positive, negative)


def binormal(
    rng: np.random.Generator, rows: int, prevalence: float, distance: float
) -> tuple[Mask, Floats]:
    """Truth, and a score that is N(distance, 1) for positives and N(0, 1) for negatives."""
    truth = rng.random(rows) < prevalence
    return truth, rng.normal(size=rows) + distance * truth


def risk_of(score: Floats, prevalence: float, distance: float, shift: float = 0.0) -> Floats:
    """The true probability behind a binormal score, with `shift` added to its logit."""
    logit = np.log(prevalence / (1 - prevalence)) + distance * (score - distance / 2) + shift
    return np.asarray(1 / (1 + np.exp(-logit)))
