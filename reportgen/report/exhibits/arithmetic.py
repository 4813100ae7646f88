"""Each formula with this audit's own counts, to check by hand.

A metric that has no formula here is left out.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from reportgen.i18n import Locale, exact, fixed
from reportgen.report.blocks import Cell, Number, Row, Table
from reportgen.report.compose import heads, is_long, label
from reportgen.report.words.wording import Wording
from reportgen.result import ClassEvaluation, Cost, Estimate, Outcomes, Result

_OF_OUTCOMES = {
    "precision": "TP / (TP + FP)",
    "recall": "TP / (TP + FN)",
    "specificity": "TN / (TN + FP)",
    "npv": "TN / (TN + FN)",
    "fpr": "FP / (FP + TN)",
    "fnr": "FN / (TP + FN)",
    "f1": "2 × TP / (2 × TP + FP + FN)",
    "fbeta": "(1 + β²) × TP / ((1 + β²) × TP + FP + β² × FN)",
    "flag_rate": "(TP + FP) / N",
}
_OF_TWO_CLASSES = {
    "accuracy": "(TP + TN) / N",
    "balanced_accuracy": "(TP / (TP + FN) + TN / (TN + FP)) / 2",
    "mcc": "(TP × TN − FP × FN) / √((TP + FP) × (TP + FN) × (TN + FP) × (TN + FN))",
    "kappa": "2 × (TP × TN − FP × FN) / ((TP + FP) × (FP + TN) + (TP + FN) × (FN + TN))",
}
_OF_MATRIX = {
    "accuracy": "R / N",
    "mcc": "(R × N − Σtp) / √((N² − Σp²) × (N² − Σt²))",
    "kappa": "(R × N − Σtp) / (N² − Σtp)",
}
_OF_LABEL_SETS = {
    "micro_precision": "TP / (TP + FP)",
    "micro_recall": "TP / (TP + FN)",
    "micro_f1": "2 × TP / (2 × TP + FP + FN)",
    "hamming_loss": "(FP + FN) / (TP + FP + FN + TN)",
}
_AVERAGED = ("precision", "recall", "f1")
_MOST_TERMS = 10


@dataclass(frozen=True)
class WorkedLine:
    metric: str
    formula: str
    worked: str
    value: float | None


@dataclass(frozen=True)
class Arithmetic:
    # The class that TP, FP, FN and TN are counted for.
    subject: str
    outcomes: Outcomes
    lines: Sequence[WorkedLine]
    uses_sums: bool


def _decided(of_class: ClassEvaluation) -> float:
    """The class's weight, less what goes to a person."""
    return of_class.outcomes.tp + of_class.outcomes.fn


def _written(value: float) -> str:
    return fixed(value, 0 if value == int(value) else 3)


def _quotient(terms: Sequence[str], divisor: str) -> str:
    shown = list(terms[:_MOST_TERMS])
    if len(terms) > _MOST_TERMS:
        shown.append("…")
    return f"({' + '.join(shown)}) / {divisor}"


def _filled_in(
    formulas: Mapping[str, str], symbols: Mapping[str, str], metrics: Mapping[str, Estimate]
) -> Iterator[WorkedLine]:
    for metric, formula in formulas.items():
        if metric not in metrics:
            continue
        worked = formula
        for symbol, text in symbols.items():
            worked = worked.replace(symbol, text)
        yield WorkedLine(metric, formula, worked, metrics[metric].value)


def _stray_totals(result: Result) -> list[float]:
    """How often each answer that is no class was given."""
    if result.task.flags_or_passes:
        # There it counts as the wrong class.
        return []
    totals: dict[str, float] = defaultdict(int)
    for answers in result.overall.confusion.values():
        for answer in sorted(answers.keys() - result.overall.per_class.keys()):
            totals[answer] += answers[answer]
    return list(totals.values())


def _matrix_sums(result: Result) -> dict[str, str]:
    classes = result.overall.per_class.values()
    true = [_decided(of_class) for of_class in classes]
    predicted = [of_class.outcomes.tp + of_class.outcomes.fp for of_class in classes]
    sums = {
        "Σtp": sum(t * p for t, p in zip(true, predicted, strict=True)),
        "Σp²": sum(p * p for p in (*predicted, *_stray_totals(result))),
        "Σt²": sum(t * t for t in true),
        "R": sum(of_class.outcomes.tp for of_class in classes),
    }
    return {symbol: _written(value) for symbol, value in sums.items()}


def _averages(words: Wording) -> Iterator[WorkedLine]:
    overall = words.result.overall
    classes = [of_class for of_class in overall.per_class.values() if _decided(of_class)]
    for averaged in _AVERAGED:
        values = [fixed(of_class.metrics[averaged].value or 0.0, 4) for of_class in classes]
        products = [
            f"{_written(_decided(of_class))} × {value}"
            for of_class, value in zip(classes, values, strict=True)
        ]
        quotients = {
            "macro": _quotient(values, str(len(classes))),
            "weighted": _quotient(products, _written(sum(map(_decided, classes)))),
        }
        for average, worked in quotients.items():
            metric = f"{average}_{averaged}"
            # Two terms need one worked average to show the method, unless the headline has more.
            if len(classes) > 2 or averaged == "f1" or metric in words.result.headline:
                formula = words.say(f"appendix.{average}")
                yield WorkedLine(metric, formula, worked, overall.metrics[metric].value)


def _cost_per_case(words: Wording, cost: Cost) -> WorkedLine:
    overall = words.result.overall
    if cost.by_outcome:
        reviews = overall.hand_over.cost if overall.hand_over else None
        amounts = [*cost.by_outcome.values(), reviews or 0.0]
    else:
        amounts = [of_class.cost or 0.0 for of_class in overall.per_class.values()]
    terms = [_written(amount) for amount in amounts if amount] or ["0"]
    return WorkedLine(
        "cost_per_case",
        words.say("metrics.cost_per_case.formula"),
        _quotient(terms, _written(overall.weight)),
        overall.metrics["cost_per_case"].value,
    )


def worked_formulas(words: Wording) -> Arithmetic:
    result, overall = words.result, words.result.overall
    subject = result.positive_class or result.majority_class
    of_subject = overall.per_class[subject]
    symbols = {outcome.upper(): _written(count) for outcome, count in of_subject.outcomes}
    symbols |= {
        "N": _written(sum(map(_decided, overall.per_class.values()))),
        "β": exact(result.spec.beta),
    }

    of_outcomes = dict(_OF_OUTCOMES)
    if result.spec.beta == 1:
        del of_outcomes["fbeta"]
    lines = list(_filled_in(of_outcomes, symbols, of_subject.metrics))

    every_class_occurs = all(_decided(of_class) for of_class in overall.per_class.values())
    uses_sums = not (result.task.flags_or_passes and every_class_occurs)
    if uses_sums:
        lines += _filled_in(_OF_MATRIX, _matrix_sums(result) | symbols, overall.metrics)
    else:
        lines += _filled_in(_OF_TWO_CLASSES, symbols, overall.metrics)
    lines += _averages(words)
    if overall.cost is not None:
        lines.append(_cost_per_case(words, overall.cost))
    return Arithmetic(subject, of_subject.outcomes, lines, uses_sums)


def worked_for_labels(result: Result, totals: Mapping[str, float]) -> list[WorkedLine]:
    """`totals` are the four outcomes, summed over all labels."""
    symbols = {outcome.upper(): exact(round(total, 3)) for outcome, total in totals.items()}
    return list(_filled_in(_OF_LABEL_SETS, symbols, result.overall.metrics))


def _worked_row(say: Locale, line: WorkedLine) -> Row:
    if line.value is None:
        value = Cell(say("terms.undefined"), "figure")
    else:
        value = Cell(fixed(line.value, 4), "figure", Number(line.value, "plain"))
    name = label(say.metric(line.metric), one_line=True)
    return Row([name, Cell(line.formula, muted=True), Cell(line.worked), value])


def worked_table(say: Locale, lines: Sequence[WorkedLine]) -> Table:
    head = heads(
        say, "table.metric", "appendix.formula", "appendix.worked", figures=["table.value"]
    )
    rows = [_worked_row(say, line) for line in lines]
    return Table(head, rows, small=True, may_split=is_long(len(rows)))
