"""The test data's positive share is not that of real use."""

from reportgen.checks.finding import Finding, fired_if, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    production, overall = result.production, result.overall
    if production is None or result.positive_class is None:
        return skipped("no_production")
    test, real = (
        overall.per_class[result.positive_class].support / overall.weight,
        production.prevalence,
    )
    # As odds, so that 90% against 99% counts like 10% against 1%.
    low, high = sorted((test * (1 - real), real * (1 - test)))
    return fired_if(
        high >= result.spec.checks.production_mismatch.max_ratio * low,
        test=test,
        real=real,
        precision=overall.metrics["precision"].value,
        real_precision=production.metrics["precision"].value,
    )
