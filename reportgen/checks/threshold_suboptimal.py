"""Another threshold would do clearly better than today's decisions."""

from reportgen.catalog import METRICS
from reportgen.checks.finding import Finding, fired, silent, skipped
from reportgen.result import Result


def check(result: Result) -> Finding:
    thresholds = result.thresholds
    if thresholds is None:
        return skipped("no_score")
    advice, advised = thresholds.advice, thresholds.recommended
    if advice is None or advised is None:
        return skipped("no_advice")
    change = advice.differences[advice.objective]
    today, then = (
        result.overall.metrics[advice.objective].value,
        advised.metrics[advice.objective].value,
    )
    evidence = {
        "threshold": advised.shortest,
        "metric": advice.objective,
        "today": today,
        "advised": then,
    }
    # Advice never breaks a requirement that today's decisions keep.
    if advice.newly_broken:
        return silent(**evidence)
    gain = METRICS[advice.objective].gain(change.value or 0.0)
    material = result.spec.checks.threshold_suboptimal.max_gain * (
        abs(today or 0.0) if advice.saving else 1.0
    )
    significant = change.p_value is not None and change.p_value < 1 - result.spec.confidence
    if gain > 0 and gain >= material and significant:
        return (
            fired("saving", saving=advice.saving.value, **evidence)
            if advice.saving
            else fired(**evidence)
        )
    if advice.meets_on_test:
        return fired("requirement", meets=advice.meets_on_test, **evidence)
    return silent(**evidence)
