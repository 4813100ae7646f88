"""The model answers with labels that are no class."""

from collections import defaultdict

from reportgen.checks.finding import Finding, fired_if
from reportgen.result import Result


def check(result: Result) -> Finding:
    classes = set(result.classes)
    strays: dict[str, float] = defaultdict(float)
    for row in result.overall.confusion.values():
        for label in row.keys() - classes:
            strays[label] += row[label]
    count = sum(strays.values())
    share = count / result.overall.weight
    return fired_if(
        share > result.spec.checks.unknown_prediction.max_share,
        count=count,
        share=share,
        labels=sorted(strays, key=lambda label: (-strays[label], label))[:5],
    )
