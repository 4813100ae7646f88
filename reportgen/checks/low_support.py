"""A class has too few cases to be measured well."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from reportgen.checks.check import Check, Finding, fired, silent
from reportgen.checks.settings import CheckSettings, Loosens

if TYPE_CHECKING:
    from reportgen.result import Measurements


class LowSupport(CheckSettings):
    min_cases: Annotated[int, Field(ge=1), Loosens.WHEN_LOWERED] = 30


def measure(audit: Measurements, settings: LowSupport) -> Finding:
    classes, needed = audit.overall.per_class, settings.min_cases
    decided = {name: audit.overall.decided_cases(name) for name in classes}
    smallest = min(decided, key=decided.__getitem__)
    cases, recall = decided[smallest], classes[smallest].metrics["recall"]
    thin = [name for name in classes if decided[name] < needed]
    weakest = min(classes, key=audit.overall.effective_cases)
    if not thin and audit.overall.effective_cases(weakest) < needed:
        return fired("weighted", smallest=weakest, cases=decided[weakest], needed=needed)
    if not thin:
        return silent(smallest=smallest, cases=cases)
    evidence = {"smallest": smallest, "cases": cases, "needed": needed, "thin": len(thin)}
    if cases < classes[smallest].cases:
        return fired("handed_over", **evidence)
    if not cases:
        return fired("empty", **evidence)
    if recall.low is None:
        return fired("few", **evidence)
    return fired(low=recall.low, high=recall.high, **evidence)


CHECK = Check("low_support", measure, LowSupport)
