"""The headline metrics cannot show the trouble that matters."""

from reportgen.checks.class_imbalance import is_imbalanced
from reportgen.checks.finding import Finding, fired, silent
from reportgen.result import Result
from reportgen.spec.scenarios import SCENARIOS, default_headline


def _follows_the_majority(metric: str) -> bool:
    return metric == "accuracy" or metric.startswith(("micro_", "weighted_"))


def check(result: Result) -> Finding:
    headline, scenario = result.headline, result.spec.scenario
    advised = default_headline(scenario, len(result.classes), result.positive_class is not None)
    evidence = {"headline": headline, "advised": advised}
    following = list(map(_follows_the_majority, headline))
    if is_imbalanced(result) and (following[0] or 2 * sum(following) >= len(headline)):
        return fired("accuracy", **evidence)
    if len(headline) == 1:
        return fired("single", **evidence)
    watched = {name.removeprefix("macro_") for name in headline}
    if scenario is not None and watched.isdisjoint(SCENARIOS[scenario].watched_by):
        return fired("scenario", needed=advised[0], **evidence)
    return silent(**evidence)
