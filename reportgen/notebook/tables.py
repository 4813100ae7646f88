"""A result's numbers as rows, unrounded."""

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from reportgen.errors import InputError, SetupError, did_you_mean, listing, quote
from reportgen.metrics.estimates import Difference, Estimate
from reportgen.result import Evaluation, Result

Line = dict[str, Any]


def _flat(estimates: Mapping[str, Estimate | Difference], suffix: str = "") -> Line:
    ends = {"value": "", "low": "_low", "high": "_high"}
    return {
        f"{name}{suffix}{ending}": getattr(estimate, end)
        for name, estimate in estimates.items()
        for end, ending in ends.items()
    }


def _measured(evaluation: Evaluation) -> Line:
    sizes = {} if evaluation.all_cases is None else {"all_cases": evaluation.all_cases}
    line = {**sizes, "cases": evaluation.cases, **_flat(evaluation.metrics)}
    if cost := evaluation.cost:
        line |= {"cost": cost.total, "cost_low": cost.low, "cost_high": cost.high}
    return line


def flat_metrics(result: Result) -> dict[str, float]:
    """What is undefined is left out, since trackers take only numbers."""
    line = _measured(result.overall)
    return {name: float(value) for name, value in line.items() if value is not None}


def _classes(result: Result) -> Iterator[Line]:
    for name, own in result.overall.per_class.items():
        yield {"class": name, "cases": own.cases, **dict(own.outcomes), **_flat(own.metrics)}


def _confusion(result: Result) -> Iterator[Line]:
    for truth, answers in result.overall.confusion.items():
        for answer in dict.fromkeys([*result.classes, *answers]):
            yield {"truth": truth, "predicted": answer, "count": answers.get(answer, 0)}


def _requirements(result: Result) -> Iterator[Line]:
    fields = {"id", "metric", "status", "min", "max", "of_class", "each", "each_class", "evidence"}
    for rule in result.requirements:
        yield rule.model_dump(include={*fields, "against"}) | dict(rule.estimate)


def _slices(result: Result) -> Iterator[Line]:
    for column, slices in result.slices.items():
        for value, evaluation in slices.items():
            yield {"column": column, "value": value, **_measured(evaluation)}


def _challengers(result: Result) -> Iterator[Line]:
    for name, challenger in result.challengers.items():
        gaps = _flat(challenger.differences, "_difference")
        yield {
            "challenger": name,
            "verdict": challenger.verdict,
            **_measured(challenger.evaluation),
            **gaps,
        }


def _metrics(result: Result) -> Iterator[Line]:
    for name, estimate in result.overall.metrics.items():
        yield {"metric": name, **dict(estimate)}


def _checks(result: Result) -> Iterator[Line]:
    for name, check in result.checks.items():
        yield {"check": name, "status": check.status, "finding": check.finding}


def _periods(result: Result) -> Iterator[Line]:
    for name, evaluation in result.periods.items():
        yield {"period": name, **_measured(evaluation)}


def _score_bands(result: Result) -> Iterator[Line]:
    for band in result.score_bands:
        yield band.model_dump(exclude={"passed"}) | _flat({"passed": band.passed})


TABLES: dict[str, Callable[[Result], Iterator[Line]]] = {
    "metrics": _metrics,
    "classes": _classes,
    "confusion": _confusion,
    "requirements": _requirements,
    "checks": _checks,
    "slices": _slices,
    "periods": _periods,
    "challengers": _challengers,
    "score_bands": _score_bands,
    "decision_curve": lambda result: map(dict, result.decision_curve),
}


def dataframe(result: Result, name: str) -> Any:
    if name not in TABLES:
        raise InputError(
            f"no table {quote(name)}; the tables are {listing(TABLES)}.{did_you_mean(name, TABLES)}"
        )
    library = next(filter(find_spec, ("pandas", "polars")), None)
    if library is None:
        raise SetupError("A table needs pandas or Polars. Run: pip install pandas")
    lines = list(TABLES[name](result))
    titles = dict.fromkeys(title for line in lines for title in line)
    columns = {title: [line.get(title) for line in lines] for title in titles}
    # Polars would otherwise refuse a column that has both whole and other numbers.
    options = {"strict": False} if library == "polars" else {}
    return import_module(library).DataFrame(columns, **options)
