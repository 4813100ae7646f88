"""Another threshold would do clearly better than today's decisions, or they flag too many."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from reportgen.checks import other_hand_over
from reportgen.checks.advised_gain import NEXT_TO_NOTHING, gain_finding, gains_at_least
from reportgen.checks.check import Bearing, Check, Finding, fired, no_step, skipped
from reportgen.checks.costlier_than_baseline import is_no_cheaper_than_baseline
from reportgen.checks.evidence import skill
from reportgen.checks.settings import CheckSettings, MaxShare
from reportgen.spec.thresholds import ThresholdOnLoss

if TYPE_CHECKING:
    from reportgen.result import Advice, Candidate, CheckResult, ExpectedLoss, Measurements


# The findings that people have too much to review.
OVERLOADS = ("over_capacity", "over_max_rate")
_NEARLY_ALL = 0.99


class ThresholdSuboptimal(CheckSettings):
    max_gain: MaxShare = 0.05


class PrimaryAdvice(NamedTuple):
    """The advice that the report leads with: at the class mix of real use, if the spec has one."""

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


def _move(
    audit: Measurements, settings: ThresholdSuboptimal, primary_advice: PrimaryAdvice
) -> Finding:
    advice, advised = primary_advice.advice, primary_advice.advised
    today = (audit.production or audit.overall).metrics[advice.objective].value
    evidence = {
        "threshold": advised.shortest,
        "metric": advice.objective,
        "today": today,
        "advised": advised.metrics[advice.objective].value,
        "in_production": audit.production is not None,
    }
    return gain_finding(audit, advice, today or 0.0, settings.max_gain, evidence)


def measure(audit: Measurements, settings: ThresholdSuboptimal) -> Finding:
    if audit.spec.hand_over is not None:
        return other_hand_over.measure(audit, settings.max_gain)
    if audit.thresholds is None:
        return skipped("no_score")
    primary_advice = leading_advice(audit)
    finding = _move(audit, settings, primary_advice) if primary_advice else skipped("no_advice")
    rate = (audit.production or audit.overall).metrics["flag_rate"]
    capacity = audit.spec.max_flag_rate
    if primary_advice and primary_advice.by_loss and finding.outcome == "fired":
        key = "loss_saving" if finding.key == "saving" else "loss_requirement"
        return fired(key, **finding.evidence)
    if finding.outcome != "fired" and capacity is not None and (rate.low or 0) > capacity:
        return fired(
            "over_capacity",
            rate=rate.value,
            capacity=capacity,
            in_production=audit.production is not None,
        )
    return finding


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """A saving bears on the conclusion through its action, in `actions.py`."""
    return Bearing.ATTENTION if outcome.finding in OVERLOADS else Bearing.NONE


CHECK: Check[ThresholdSuboptimal] = Check(
    "threshold_suboptimal",
    measure,
    ThresholdSuboptimal,
    bearing=_bearing,
    action=no_step,
    needs_all_outcomes=True,
)
