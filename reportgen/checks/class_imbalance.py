"""The largest class is several times the smallest."""

from reportgen.checks.finding import Finding, fired, fired_if
from reportgen.result import Result


def is_imbalanced(result: Result) -> bool:
    supports = [part.support for part in result.overall.per_class.values()]
    return max(supports) >= result.spec.checks.class_imbalance.max_ratio * min(supports)


def check(result: Result) -> Finding:
    support = {name: part.support for name, part in result.overall.per_class.items()}
    largest, smallest = result.majority_class, min(support, key=support.__getitem__)
    if not support[smallest]:
        return fired("empty", smallest=smallest)
    return fired_if(
        is_imbalanced(result),
        largest=largest,
        smallest=smallest,
        ratio=support[largest] / support[smallest],
        share=support[largest] / result.overall.weight,
    )
