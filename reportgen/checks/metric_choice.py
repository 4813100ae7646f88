"""The headline metrics cannot show the trouble that matters."""

from reportgen.checks.check import Check, Finding, Rank, fired, silent
from reportgen.checks.class_imbalance import is_imbalanced
from reportgen.checks.shared.accuracy import headline_leans_on_accuracy
from reportgen.metrics.metric import Metric
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.tasks.scenarios import SCENARIOS


class Evidence(CheckEvidence):
    classes: int | None = None
    needed: str | None = None
    headline: list[str] | None = None
    advised: list[str] | None = None


def _watches(metric: Metric) -> str:
    """A macro average sees every class's trouble, so it stands for the metric that it averages."""
    return (metric.averaged_by == "class" and metric.average_of) or metric.name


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
    if is_imbalanced(audit) and headline_leans_on_accuracy(audit):
        return fired("accuracy", evidence)
    if any(name in audit.spec.own_metrics for name in headline):
        # The team has said what matters to it.
        return silent("pass", evidence)
    if len(headline) == 1:
        return fired("single", evidence)
    watched = {_watches(audit.registry[name]) for name in headline}
    if (
        scenario is not None
        and not audit.knows_only_passed
        and watched.isdisjoint(SCENARIOS[scenario].watched_by)
    ):
        return fired("scenario", Evidence(needed=advised[0]) | evidence)
    return silent("pass", evidence)


CHECK = Check("metric_choice", measure, Rank.REMARK)
