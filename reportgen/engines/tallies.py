"""The reduction to cells, pairs and bands. DuckDB and Spark both run it, through Narwhals."""

import narwhals as nw
import numpy as np

from reportgen.counts import Bands, Cells
from reportgen.engines.dataset import Dataset
from reportgen.engines.decisions import LOSS_BOUNDS, Answers
from reportgen.engines.sums import Term, column_term, count_cells
from reportgen.spec.models import Outcome, Spec


def cost_terms(spec: Spec, data: Dataset) -> dict[str, Term]:
    """Each row's cost if flagged and if passed. Costs that are constants need no rows."""
    costs = spec.costs
    if costs is None or not costs.from_columns:
        return {}

    def price(outcome: Outcome) -> Term:
        given = costs.price(outcome)
        term = Term(nw.lit(given), abs(given)) if isinstance(given, float) else None
        term = term or column_term(data, f"cost_{outcome}")
        assert term is not None
        return term

    def either(if_positive: Term, otherwise: Term) -> Term:
        is_positive = nw.col("truth") == data.classes.positive
        return Term(
            nw.when(is_positive).then(if_positive.expr).otherwise(otherwise.expr),
            max(if_positive.bound, otherwise.bound),
        )

    return {
        "if_flagged": either(price("tp"), price("fp")),
        "if_passed": either(price("fn"), price("tn")),
    }


def _paired_cost_terms(spec: Spec, data: Dataset) -> dict[str, Term]:
    terms = cost_terms(spec, data)
    return terms and terms | {"swing": terms["if_flagged"] - terms["if_passed"]}


def _loss_terms(data: Dataset, answers: Answers) -> dict[str, Term]:
    losses = answers.losses(data.classes.positive)
    return {name: Term(expr, LOSS_BOUNDS[name]) for name, expr in losses.items()}


def cells_by_dimension(spec: Spec, data: Dataset, answers: Answers, sliced: bool) -> list[Cells]:
    """One table for each slice column and the period (key `group`), or else one for the whole."""
    keys = {"truth": "truth"}
    if answers.decision is not None:
        keys["predicted"] = answers.decision
    if answers.by_score is not None:
        keys["by_score"] = answers.by_score
    measures = cost_terms(spec, data) | _loss_terms(data, answers)
    dimensions = [dimension.key for dimension in data.dimensions] if sliced else []
    if len(dimensions) < 2:
        keys |= {"group": dimensions[0]} if dimensions else {}
        return [count_cells(data, data.frame, keys, measures)]
    # One scan serves them all: each row is repeated for each dimension, under codes that don't clash.
    width = max(len(dimension.values) for dimension in data.dimensions)
    weights = [key for key in ("weight_given", "count_given") if key in data.largest]
    kept = [*keys.values(), *weights]
    narrow = data.frame.select(
        *kept,
        *(
            (nw.col(key).cast(nw.Int32) + index * width).alias(key)
            for index, key in enumerate(dimensions)
        ),
        **{name: term.expr for name, term in measures.items()},
    )
    stacked = narrow.unpivot(dimensions, index=[*kept, *measures], value_name="code")
    as_columns = {name: Term(nw.col(name), term.bound) for name, term in measures.items()}
    cells = count_cells(data, stacked, keys | {"group": "code"}, as_columns)
    which, group = np.divmod(cells.keys["group"], width)
    return [cells.rekeyed(group=group).take(which == index) for index in range(len(dimensions))]


def count_pairs(spec: Spec, data: Dataset, rival: Answers) -> Cells:
    current = data.answers[0]
    assert current.decision is not None and rival.decision is not None
    ours, theirs = _loss_terms(data, current), _loss_terms(data, rival)
    gaps = {f"{name}_gap": theirs[name] - ours[name] for name in ours if name in theirs}
    keys = {"truth": "truth", "predicted": current.decision, "rival": rival.decision}
    return count_cells(data, data.frame, keys, _paired_cost_terms(spec, data) | gaps)


def count_bands(spec: Spec, data: Dataset, cuts: list[float]) -> Bands:
    """Measure thresholds on the rows themselves, so they are exact even where curves are binned."""
    current = data.answers[0]
    assert current.decision is not None and current.score is not None
    score, cuts = nw.col(current.score), sorted(set(cuts))
    band = sum(((score >= cut).cast(nw.Int32) for cut in cuts), nw.lit(0))
    cells = count_cells(
        data,
        data.frame.with_columns(band=band),
        {"truth": "truth", "predicted": current.decision, "band": "band"},
        _paired_cost_terms(spec, data),
        {"score_max": score.max()},
    )
    highest = cells.sums.pop("score_max")
    below = [highest[cells.keys["band"] <= index] for index in range(len(cuts))]
    return Bands(cuts, cells, [float(scores.max()) if len(scores) else None for scores in below])
