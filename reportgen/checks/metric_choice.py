"""The headline metrics cannot show the trouble that matters."""

from reportgen.checks.check import Check, Finding, Rank, fired, silent
from reportgen.checks.class_imbalance import is_imbalanced
from reportgen.metrics.registry import METRICS
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.tasks.scenarios import SCENARIOS


class Evidence(CheckEvidence):
    classes: int | None = None
    needed: str | None = None
    headline: list[str] | None = None
    advised: list[str] | None = None


def _watches(name: str) -> str:
    """A macro average sees every class's trouble, so it stands for the metric that it averages."""
    metric = METRICS[name]
    return (metric.averaged_by == "class" and metric.average_of) or name


def _has_bound_on_macro_ece(audit: Measurements) -> bool:
    overall = {rule.metric for rule in audit.requirements if not (rule.of_class or rule.each_class)}
    if len(audit.classes) < 3 or audit.facts.confidence is None or "confidence_ece" in overall:
        return False
    return "ece" in overall


def measure(audit: Measurements) -> Finding:
    headline, scenario = audit.headline, audit.spec.scenario
    advised = audit.task.default_headline(scenario)
    evidence = Evidence(headline=headline, advised=advised)
    if _has_bound_on_macro_ece(audit):
        return fired("ece", Evidence(classes=len(audit.classes)) | evidence)
    follows_majority = [METRICS[name].averaged_by == "case" for name in headline]
    leans_on_majority = follows_majority[0] or 2 * sum(follows_majority) >= len(headline)
    if is_imbalanced(audit) and leans_on_majority:
        return fired("accuracy", evidence)
    if len(headline) == 1:
        return fired("single", evidence)
    watched = set(map(_watches, headline))
    if (
        scenario is not None
        and not audit.knows_only_passed
        and watched.isdisjoint(SCENARIOS[scenario].watched_by)
    ):
        return fired("scenario", Evidence(needed=advised[0]) | evidence)
    return silent("pass", evidence)


CHECK = Check("metric_choice", measure, Rank.REMARK)
