"""The test data's positive share is not that of real use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Check, Finding, fired_if, skipped
from reportgen.checks.settings import CheckSettings, MaxRatio

if TYPE_CHECKING:
    from reportgen.result import Measurements


class ProductionMismatch(CheckSettings):
    max_ratio: MaxRatio = 1.5


def measure(audit: Measurements, settings: ProductionMismatch) -> Finding:
    production, overall = audit.production, audit.overall
    if production is None or audit.positive_class is None:
        return skipped("no_production")
    test = overall.per_class[audit.positive_class].support / overall.weight
    real = production.prevalence
    # As odds, so that 90% against 99% counts like 10% against 1%.
    low, high = sorted((test * (1 - real), real * (1 - test)))
    return fired_if(
        high >= settings.max_ratio * low,
        test=test,
        real=real,
        precision=overall.metrics["precision"].value,
        real_precision=production.metrics["precision"].value,
    )


CHECK = Check("production_mismatch", measure, ProductionMismatch)
