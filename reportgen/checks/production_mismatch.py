"""The test data's positive share is not that of real use."""

from reportgen.checks.check import Check, Finding, fired_if, skipped
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence


class Evidence(CheckEvidence):
    test: float | None = None
    real: float | None = None
    precision: float | None = None
    real_precision: float | None = None


def measure(audit: Measurements) -> Finding:
    production, overall = audit.production, audit.overall
    if production is None or audit.positive_class is None:
        return skipped("no_production")
    test = overall.per_class[audit.positive_class].support / overall.weight
    real = production.prevalence
    # As odds, so that 90% against 99% counts like 10% against 1%.
    low, high = sorted((test * (1 - real), real * (1 - test)))
    evidence = Evidence(
        test=test,
        real=real,
        precision=overall.metrics["precision"].value,
        real_precision=production.metrics["precision"].value,
    )
    return fired_if(high >= audit.spec.checks.production_mismatch.max_ratio * low, evidence)


CHECK = Check("production_mismatch", measure)
