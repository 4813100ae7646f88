"""Which option is urged. Of those that change the decisions it is one, so no two pull apart."""

from collections.abc import Mapping

from reportgen.checks.checklist import Outcomes
from reportgen.checks.fairness_gap import clear_disparities
from reportgen.checks.miscalibration import against_recalibration
from reportgen.checks.protected_threshold import protected_column_of
from reportgen.checks.shared.adjustments import (
    adds_to_overload,
    gives_up_a_class,
    is_clear_gain,
    is_matched_without_model,
    leading_adjustment,
    objection,
)
from reportgen.checks.shared.skill import skill_of
from reportgen.checks.shared.targets import cured_by
from reportgen.decide import model_choice
from reportgen.result import Comparison, Conclusion, Estimate, Measurements, Option
from reportgen.result.options import ADJUSTMENTS, challenger_of
from reportgen.result.recalibration import RECALIBRATION

Options = Mapping[str, Option]
# The `why_not` of an option against which nothing speaks but a better one.
SECOND_BEST = "second_best"
# A challenger with this false-alarm rate flags nearly everything.
_NEARLY_ALL = 0.9
# The gain in quality for which a new model is worth more than a new cut.
_WORTH_A_MODEL = 0.03


def _by_check(checks: Outcomes, name: str) -> str | None:
    if checks[name].counts:
        return None
    return "waived" if checks[name].status in ("waived", "skipped") else "unclear"


def _against_adjustment(audit: Measurements, checks: Outcomes, way: str) -> str | None:
    if way != leading_adjustment(audit):
        return objection(audit, way) or "other_rule"
    if reason := objection(audit, way) or _by_check(checks, "threshold_suboptimal"):
        return reason
    # To lift these cases just over a bar that they miss by chance is to fit the chance.
    option = audit.options[way]
    return None if cured_by(audit, option) or is_clear_gain(audit, option) else "few"


def _of_no_use(audit: Measurements, challenger: Comparison) -> str | None:
    evaluation = challenger.evaluation
    metrics, answers = evaluation.metrics, set().union(*evaluation.confusion.values())
    if audit.knows_only_passed:
        auc = metrics.get("roc_auc")
        return "no_skill" if auc and (auc.low or 0.0) <= 0.5 else None
    # A model that only ever clears cases shows its skill by which ones it hands over.
    if evaluation.hand_over and len(answers) == 1:
        return None
    if audit.task.flags_or_passes and (metrics["fpr"].value or 0.0) >= _NEARLY_ALL:
        return "flags_everything"
    skill = skill_of(audit.model_copy(update={"overall": evaluation}))
    return {"worse": "no_skill", "guessing": "no_skill", "maybe": "unclear"}.get(skill)


def _opens_a_gap(audit: Measurements, option: Option) -> bool:
    """Whether groups would be treated clearly unequally, where today none are or half as much."""
    spec = audit.spec
    theirs, ours = (clear_disparities(spec, one) for one in (option.fairness, audit.fairness))
    if not (spec.checks.fairness_gap.enabled and theirs):
        return False
    widest_today = max((one.effect_size for one in ours), default=0.0)
    return max(one.effect_size for one in theirs) > 2 * widest_today


def _against_challenger(audit: Measurements, name: str, option: Option) -> str | None:
    if protected_column_of(audit.spec, name):
        return "protected"
    if any(harm.since for harm in option.harms):
        return "worse_lately"
    challenger = model_choice.as_offered(audit, name)
    # The targets come first, as with thresholds.
    cures = model_choice.targets_cured(audit, option)
    pays = model_choice.pays_after_fees(audit, option)
    if not cures and not (challenger.verdict == "better" if pays is None else pays):
        return "fees" if challenger.verdict == "better" else challenger.verdict
    if option.worsens:
        return "unsafe"
    if adds_to_overload(audit, option):
        return "overload"
    if is_matched_without_model(audit, option):
        return "no_skill"
    if gives_up_a_class(option):
        return "harms_class"
    if _opens_a_gap(audit, option):
        return "unfair"
    return _of_no_use(audit, challenger) or (
        "small" if challenger.is_slight and not (cures or pays) else None
    )


def _against_no_model(checks: Outcomes, option: Option) -> str | None:
    if not option.is_cheaper:
        return "dearer"
    if option.worsens:
        return "unsafe"
    return _by_check(checks, "costlier_than_baseline") or (
        None if option.clear_saving else "unclear"
    )


def _why_not(audit: Measurements, checks: Outcomes, way: str) -> str | None:
    if way == RECALIBRATION:
        return against_recalibration(audit, checks["miscalibration"], audit.options[way])
    if way in ADJUSTMENTS:
        return _against_adjustment(audit, checks, way)
    if (name := challenger_of(way)) is not None:
        return _against_challenger(audit, name, audit.options[way])
    return _against_no_model(checks, audit.options[way])


def _beats(audit: Measurements, first: Option, second: Option) -> bool:
    """By enough to matter, on a metric that both kinds of mistake move."""
    metric = audit.registry[model_choice.measure_of_quality(audit)]
    ours, theirs = (
        one.in_use.metrics.get(metric.name, Estimate()).value for one in (first, second)
    )
    if metric.judges_scores and theirs is None:
        theirs = (audit.production or audit.overall).metrics[metric.name].value
    return ours is not None and theirs is not None and metric.gain(ours - theirs) >= _WORTH_A_MODEL


def _best(audit: Measurements, ways: list[str]) -> str | None:
    """The one that misses the fewest targets, then newly meets the most, then saves most."""
    by_quality = model_choice.ranking(audit) if audit.challengers else []

    challengers = [audit.options[way] for way in ways if challenger_of(way)]

    def rank(way: str) -> tuple[int, int, float, int]:
        option, challenger = audit.options[way], challenger_of(way)
        place = by_quality.index(challenger) if challenger else len(by_quality)
        # Without costs, a cut that meets a target spares a new model, unless one beats it.
        if (
            not challenger
            and option.meets
            and not any(_beats(audit, c, option) for c in challengers)
        ):
            place = -1
        saving = (option.net_saving and option.net_saving.value) or 0.0
        return len(option.misses), -len(option.meets), -saving, place

    # Any other that is allowed beats using no model.
    return min([way for way in ways if way != "no_model"] or ways, key=rank, default=None)


def weighed(audit: Measurements, checks: Outcomes) -> dict[str, Option]:
    """Each option with what speaks against it, and the best of the rest urged."""
    against = {way: _why_not(audit, checks, way) for way in audit.options}
    allowed = [way for way, reason in against.items() if reason is None]
    best = _best(audit, [way for way in allowed if way != RECALIBRATION])
    urged = {best}
    # It corrects today's model, so it goes with any other cut of that, and with nothing else.
    if RECALIBRATION in allowed and best in (None, *ADJUSTMENTS):
        urged.add(RECALIBRATION)
    elif RECALIBRATION in allowed:
        against[RECALIBRATION] = "replaced"
    return {
        way: option.model_copy(
            update={
                "urged": way in urged,
                "why_not": None if way in urged else against[way] or SECOND_BEST,
            }
        )
        for way, option in audit.options.items()
    }


def as_concluded(options: Options, conclusion: Conclusion) -> dict[str, Option]:
    """An option is urged only where an action does so. Evidence in doubt leaves room for none."""
    named = {action.option for action in conclusion.actions if action.option}
    is_unsettled = not any(options[way].urged for way in named - {RECALIBRATION})
    held = "doubt" if conclusion.detail == "doubt" else "few"

    def concluded(way: str, option: Option) -> Option:
        if option.why_not in (None, SECOND_BEST) and way in named:
            return option.model_copy(update={"urged": True, "why_not": None})
        if option.why_not in (None, SECOND_BEST) and (is_unsettled or way == RECALIBRATION):
            return option.model_copy(update={"urged": False, "why_not": held})
        return option

    return {way: concluded(way, option) for way, option in options.items()}
