"""A class has too few cases to be measured well."""

from reportgen.checks.finding import Finding, fired, silent
from reportgen.result import Result


def check(result: Result) -> Finding:
    classes, needed = result.overall.per_class, result.spec.checks.low_support.min_cases
    smallest = min(classes, key=lambda name: classes[name].cases)
    cases, recall = classes[smallest].cases, classes[smallest].metrics["recall"]
    thin = [name for name, part in classes.items() if part.cases < needed]
    if not thin:
        return silent(smallest=smallest, cases=cases)
    evidence = {"smallest": smallest, "cases": cases, "needed": needed, "thin": len(thin)}
    return (
        fired(low=recall.low, high=recall.high, **evidence) if cases else fired("empty", **evidence)
    )
