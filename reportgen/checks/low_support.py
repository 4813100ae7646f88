"""A class has too few cases to be measured well."""

from reportgen.checks.check import Check, Finding, fired, silent
from reportgen.checks.shared.targets import targets
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence

# Small classes that no one named matter once they hold this share of the cases together.
_SMALL_CLASSES_MATTER = 0.2


class Evidence(CheckEvidence):
    low: float | None = None
    high: float | None = None
    smallest: str | None = None
    cases: int | None = None
    needed: int | None = None
    thin: int | None = None


def thin_classes_that_matter(audit: Measurements, needed: int) -> list[str]:
    """Those that have fewer than `needed` cases, the smallest first."""
    cases = {name: audit.overall.decided_cases(name) for name in audit.overall.per_class}
    thin = [name for name in cases if audit.overall.effective_cases(name) < needed]
    rules = targets(audit).values()
    named = {audit.positive_class, *(rule.of_class for rule in rules)} - {None}
    if any(rule.each_class for rule in rules):
        named = set(cases)
    if named:
        thin = [name for name in thin if name in named]
    elif sum(cases[name] for name in thin) < _SMALL_CLASSES_MATTER * sum(cases.values()):
        thin = []
    return sorted(thin, key=cases.__getitem__)


def measure(audit: Measurements) -> Finding:
    classes, needed = audit.overall.per_class, audit.spec.checks.low_support.min_cases
    decided = {name: audit.overall.decided_cases(name) for name in classes}
    smallest = min(decided, key=decided.__getitem__)
    cases, recall = decided[smallest], classes[smallest].metrics["recall"]
    thin = [name for name in classes if decided[name] < needed]
    weakest = min(classes, key=audit.overall.effective_cases)
    if not thin and audit.overall.effective_cases(weakest) < needed:
        return fired("weighted", Evidence(smallest=weakest, cases=decided[weakest], needed=needed))
    if not thin:
        return silent("pass", Evidence(smallest=smallest, cases=cases))
    evidence = Evidence(smallest=smallest, cases=cases, needed=needed, thin=len(thin))
    if cases < classes[smallest].cases:
        return fired("handed_over", evidence)
    if not cases:
        return fired("empty", evidence)
    if recall.low is None:
        return fired("few", evidence)
    return fired("found", Evidence(low=recall.low, high=recall.high) | evidence)


CHECK = Check("low_support", measure)
