"""Another threshold would do clearly better than today's decisions, or they flag too many."""

from typing import NamedTuple

from reportgen.checks.check import Bearing, Check, Finding, fired, no_step, silent, skipped
from reportgen.checks.costlier_than_baseline import is_no_cheaper_than_baseline
from reportgen.checks.shared.skill import skill
from reportgen.checks.threshold_suboptimal import hand_over
from reportgen.checks.threshold_suboptimal.gain import NEXT_TO_NOTHING, gain_finding, gains_at_least
from reportgen.checks.threshold_suboptimal.gain import Evidence as Evidence
from reportgen.result import Advice, Candidate, CheckResult, ExpectedLoss, Measurements
from reportgen.spec.thresholds import ThresholdOnLoss

# The findings that people have too much to review.
OVERLOADS = ("over_capacity", "over_max_rate")
_NEARLY_ALL = 0.99
# Thresholds that leave balanced accuracy under this gain by giving labels always or never.
_BARELY_ABOVE_CHANCE = 0.55


class PrimaryAdvice(NamedTuple):
    """The advice that the report puts first: at the class mix of real use, if the spec has one."""

    advice: Advice
    advised: Candidate
    on_test: Candidate
    # Where the advice is a rule on the expected loss.
    by_loss: ExpectedLoss | None = None


def threshold_advice(audit: Measurements) -> PrimaryAdvice | None:
    thresholds, source = audit.thresholds, audit.production or audit.thresholds
    if thresholds is None or source is None:
        return None
    on_test = thresholds.in_production if audit.production else thresholds.recommended
    if not (source.advice and source.recommended and on_test):
        return None
    # Flagging nothing fits any capacity. It is advice only where the costs call for it.
    pays = thresholds.min_cost is None or thresholds.min_cost.threshold is not None
    saves = source.advice.saving is not None and (source.advice.saving.value or 0) > 0
    if on_test.threshold is None and pays and not saves:
        return None
    return PrimaryAdvice(source.advice, source.recommended, on_test)


def _beats_one_threshold(audit: Measurements, rule: ExpectedLoss, plain: PrimaryAdvice) -> bool:
    """It is the harder rule to run, so it must clearly be better, unless it is already in use."""
    saving = rule.saving_over_threshold
    if saving is None or saving.low is None or saving.high is None or saving.value is None:
        return False
    if rule.advice.newly_broken and not plain.advice.newly_broken:
        return False
    if set(plain.advice.meets_on_test) - set(rule.advice.meets_on_test):
        return False
    if isinstance(audit.spec.threshold, ThresholdOnLoss):
        return saving.high >= 0
    return saving.low > 0 and saving.value >= NEXT_TO_NOTHING * abs(plain.advised.cost or 0.0)


def leading_advice(audit: Measurements) -> PrimaryAdvice | None:
    plain, source = threshold_advice(audit), audit.production or audit.thresholds
    rule = source.expected_loss if source else None
    if rule is None or (plain and not _beats_one_threshold(audit, rule, plain)):
        return plain
    return PrimaryAdvice(rule.advice, rule, rule, by_loss=rule)


def objection(audit: Measurements, primary_advice: PrimaryAdvice) -> str | None:
    """Why a sensible person would not move to that threshold, however well it scores."""
    advice, advised = primary_advice.advice, primary_advice.advised
    flagged = advised.metrics["flag_rate"].value or 0.0
    if flagged == 0:
        return "flags_nothing"
    if flagged >= _NEARLY_ALL:
        return "flags_everything"
    today_rule = audit.spec.threshold
    if primary_advice.by_loss:
        today_rule = today_rule.at_least if isinstance(today_rule, ThresholdOnLoss) else None
    if today_rule in (advised.shortest, advised.threshold):
        return "same"
    edge = advised.metrics.get("balanced_accuracy")
    if edge is not None and skill(edge, 2) in ("guessing", "worse"):
        return "no_skill"
    if is_no_cheaper_than_baseline(audit, advised.cost):
        return "no_skill"
    today = (audit.production or audit.overall).metrics[advice.objective].value or 0.0
    if not advice.meets_on_test and not gains_at_least(advice, today, NEXT_TO_NOTHING):
        return "small"
    return None


def _move(audit: Measurements, primary_advice: PrimaryAdvice) -> Finding:
    advice, advised = primary_advice.advice, primary_advice.advised
    today = (audit.production or audit.overall).metrics[advice.objective].value
    evidence = Evidence(
        threshold=advised.shortest,
        metric=advice.objective,
        today=today,
        advised=advised.metrics[advice.objective].value,
        in_production=audit.production is not None,
    )
    return gain_finding(audit, advice, today or 0.0, evidence)


def _move_by_label(audit: Measurements, advice: Advice) -> Finding:
    """Of all the labels' advised thresholds together."""
    today = audit.overall.metrics[advice.objective].value or 0.0
    advised = today + (advice.differences[advice.objective].value or 0.0)
    evidence = Evidence(threshold=None, metric=advice.objective, today=today, advised=advised)
    balanced = audit.overall.metrics["balanced_accuracy"].value or 0.0
    balanced += advice.differences["balanced_accuracy"].value or 0.0
    if balanced < _BARELY_ABOVE_CHANCE:
        return silent("pass", evidence)
    return gain_finding(audit, advice, today, evidence)


def measure(audit: Measurements) -> Finding:
    if audit.spec.hand_over is not None:
        return hand_over.measure(audit)
    if audit.thresholds is None:
        return skipped("no_score")
    if audit.task.has_label_sets:
        advice = audit.thresholds.advice
        return _move_by_label(audit, advice) if advice else skipped("no_advice")
    primary_advice = leading_advice(audit)
    finding = _move(audit, primary_advice) if primary_advice else skipped("no_advice")
    rate = (audit.production or audit.overall).metrics["flag_rate"]
    capacity = audit.spec.max_flag_rate
    if primary_advice and primary_advice.by_loss and finding.outcome == "fired":
        key = "loss_saving" if finding.key == "saving" else "loss_requirement"
        return fired(key, finding.evidence)
    if finding.outcome != "fired" and capacity is not None and (rate.low or 0) > capacity:
        evidence = Evidence(
            rate=rate.value, capacity=capacity, in_production=audit.production is not None
        )
        return fired("over_capacity", evidence)
    return finding


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """A saving bears on the conclusion through its action, in `decide/actions.py`."""
    return Bearing.ATTENTION if outcome.finding in OVERLOADS else Bearing.NONE


CHECK = Check(
    "threshold_suboptimal", measure, bearing=_bearing, action=no_step, needs_all_outcomes=True
)
