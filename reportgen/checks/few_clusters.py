"""The cases, or those of one class, come from too few clusters."""

from reportgen.checks.check import Bearing, Check, Finding, Rank, fired, silent, skipped
from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence

# With fewer, not even the width of a range can be measured.
_FEWEST_TO_TELL = 10


class Evidence(CheckEvidence):
    of_class: str | None = None
    count: int | None = None
    needed: int | None = None


def _thinnest_class(audit: Measurements, clusters: dict[str, int]) -> str | None:
    """Of those that look well covered by their cases. `low_support` reports the others."""
    enough = audit.spec.checks.low_support.min_cases
    large = [name for name in clusters if audit.overall.per_class[name].cases >= enough]
    return min(large, key=clusters.__getitem__, default=None)


def measure(audit: Measurements) -> Finding:
    needed = audit.spec.checks.few_clusters.min_clusters
    count, facts = audit.overall.clusters, audit.facts.clusters
    if count is None or facts is None:
        return skipped("no_clusters")
    if count < needed:
        return fired("found", Evidence(count=count, needed=needed))
    name = _thinnest_class(audit, facts.of_thin_classes)
    if name is not None and facts.of_thin_classes[name] < needed:
        evidence = Evidence(of_class=name, count=facts.of_thin_classes[name], needed=needed)
        return fired("one_class", evidence)
    return silent("pass", Evidence(count=count))


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    evidence = Evidence.of(outcome)
    matters = evidence.of_class in (None, audit.positive_class)
    too_few = (evidence.count or 0) < _FEWEST_TO_TELL
    return Bearing.FLATTERS if matters and too_few else Bearing.NONE


CHECK = Check("few_clusters", measure, Rank.DATA, _bearing)
