"""Which other cut of today's scores leads, and what speaks against it."""

from reportgen.checks.shared.skill import skill
from reportgen.result import Estimate, Measurements, Option
from reportgen.result.options import ADJUSTMENTS, BY_COST, NEARLY_ALL, Decisions
from reportgen.spec.thresholds import ThresholdOnLoss
from reportgen.tasks.scenarios import SCENARIOS

# A smaller gain is never urged, even where `max_gain` lets the check report it. It is a share of
# today's cost, or on the scale of another objective.
_NEXT_TO_NOTHING = 0.01
# Thresholds that leave balanced accuracy under this gain by giving labels always or never.
_BARELY_ABOVE_CHANCE = 0.55


def _loss_beats_threshold(audit: Measurements, by_loss: Option, plain: Option) -> bool:
    """It is the harder rule to run, so it must clearly be better, unless it is already in use."""
    if (by_loss.worsens and not plain.worsens) or set(plain.meets) - set(by_loss.meets):
        return False
    if set(by_loss.narrowly) & set(plain.meets) - set(plain.narrowly) and not plain.worsens:
        return False
    if set(by_loss.meets) - set(plain.meets) and not by_loss.worsens:
        return True
    source = audit.production or audit.thresholds
    saving = source and source.expected_loss and source.expected_loss.saving_over_threshold
    if not saving or saving.low is None or saving.high is None or saving.value is None:
        return False
    if isinstance(audit.spec.threshold, ThresholdOnLoss):
        return saving.high >= 0
    return saving.low > 0 and saving.value >= _NEXT_TO_NOTHING * abs(plain.in_use.cost or 0.0)


def leading_adjustment(audit: Measurements) -> str | None:
    """Its id in `options`."""
    options = audit.options
    if {"threshold", "expected_loss"} <= options.keys():
        is_better = _loss_beats_threshold(audit, options["expected_loss"], options["threshold"])
        return "expected_loss" if is_better else "threshold"
    return next((way for way in ADJUSTMENTS if way in options), None)


def gain_of(audit: Measurements, option: Option) -> float:
    """A saving as a share of today's cost, and any other gain as it stands."""
    assert option.objective is not None
    gain = audit.registry[option.objective].gain(option.differences[option.objective].value or 0.0)
    today = abs((audit.production or audit.overall).metrics[option.objective].value or 0.0)
    return gain / today if option.saving and today else gain


def is_clear_gain(audit: Measurements, option: Option) -> bool:
    change = option.differences[option.objective or ""]
    return gain_of(audit, option) > 0 and change.is_clear(audit.spec.confidence)


def is_matched_without_model(audit: Measurements, option: Option) -> bool:
    """Whether using no model beats today's cost and this one's, with no target broken."""
    no_model = audit.options.get("no_model")
    if no_model is None or no_model.worsens or not no_model.is_cheaper:
        return False
    ours, theirs = ((one.saving and one.saving.value) or 0.0 for one in (option, no_model))
    return ours < theirs or (option.in_use.cost or 0.0) + (option.more_fees or 0.0) >= (
        no_model.in_use.cost or 0.0
    )


def gives_up_a_class(option: Option) -> bool:
    """Whether it harms a class or slice, with no costs to weigh that and no target to excuse it."""
    return bool(option.harms) and not (option.saving or option.meets)


def adds_to_overload(audit: Measurements, option: Option) -> bool:
    """Whether it gives the team more cases, while the latest periods already overload them."""
    name, sign = ("automation_rate", -1) if audit.spec.hand_over else ("flag_rate", 1)
    if audit.facts.late_overload is None:
        return False
    ours, theirs = (
        one.metrics[name].value or 0.0 for one in (audit.production or audit.overall, option.in_use)
    )
    return sign * (theirs - ours) > 0


def _adds_the_worse_error(audit: Measurements, option: Option) -> bool:
    """An F-score that nobody weighted would trade the scenario's feared mistake one for one."""
    spec = audit.spec
    feared = SCENARIOS[spec.scenario].worse_error if spec.scenario else None
    if feared not in ("fn", "fp") or option.objective != "fbeta" or spec.beta != 1:
        return False
    rate = option.differences["fnr" if feared == "fn" else "fpr"]
    return (rate.value or 0.0) > 0 and rate.is_clear(spec.confidence)


def why_hollow(audit: Measurements, way: str) -> str | None:
    """Why its gain in the objective is none in practice."""
    option = audit.options[way]
    if option.worsens:
        return "unsafe"
    if adds_to_overload(audit, option):
        return "overload"
    if way == "by_label":
        balanced = option.metrics["balanced_accuracy"].value or 0.0
        return "no_skill" if balanced < _BARELY_ABOVE_CHANCE else None
    if option.saving or option.meets:
        return None
    if way != "hand_over":
        return "worse_error" if _adds_the_worse_error(audit, option) else None
    if gives_up_a_class(option):
        return "harms_class"

    # Without costs, only the targets hold mistakes down, and they may cover one kind alone.
    def decided_rightly(metrics: dict[str, Estimate]) -> float:
        return (metrics["automation_rate"].value or 0.0) * (metrics["accuracy"].value or 0.0)

    errs_more = decided_rightly(option.metrics) < decided_rightly(audit.overall.metrics)
    return "more_mistakes" if errs_more else None


def _needs_no_model(way: str, decisions: Decisions) -> str | None:
    if way in ("by_label", BY_COST):
        return None
    if way == "hand_over":
        decided = decisions.metrics["automation_rate"].value or 0.0
        return "hands_over_everything" if decided < 1 - NEARLY_ALL else None
    flagged, edge = decisions.metrics["flag_rate"].value, decisions.metrics.get("balanced_accuracy")
    if not flagged:
        return "flags_nothing"
    if flagged >= NEARLY_ALL:
        return "flags_everything"
    return "no_skill" if edge and skill(edge, 2) in ("guessing", "worse") else None


def _is_todays_rule(audit: Measurements, way: str) -> bool:
    option, rule = audit.options[way], audit.spec.threshold
    if way == "expected_loss":
        rule = rule.at_least if isinstance(rule, ThresholdOnLoss) else None
    decides_alike = isinstance(rule, float) and option.outcomes == audit.overall.outcomes
    return way in ("threshold", "expected_loss") and (option.cuts == [rule] or decides_alike)


def objection(audit: Measurements, way: str) -> str | None:
    """Why a sensible person would not make that change, however well it scores."""
    option = audit.options[way]
    if reason := why_hollow(audit, way) or _needs_no_model(way, option.in_use):
        return reason
    if _is_todays_rule(audit, way):
        return "same"
    if is_matched_without_model(audit, option):
        return "no_skill"
    if option.meets:
        return None
    gain = gain_of(audit, option)
    if gain >= _NEXT_TO_NOTHING and not is_clear_gain(audit, option):
        return "unclear"
    least = max(_NEXT_TO_NOTHING, audit.spec.checks.threshold_suboptimal.max_gain)
    if gain < least:
        return "small" if gain >= 0 or option.saving is None else "unclear"
    return None
