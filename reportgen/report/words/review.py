"""A person's review in the meantime, where a model that fails a group decides about people."""

from reportgen.checks import slice_gap, weak_group
from reportgen.checks.shared.targets import is_clearly_missed
from reportgen.report.words.wording import Wording
from reportgen.result import Result
from reportgen.result.judgements import Action
from reportgen.tasks.scenarios import SCENARIOS

_CHECKS = ("fairness_gap", "slice_gap", "weak_group", "weak_class")
_REMEDIES = ("fairness", "slice", "every_slice", "class")


def _is_about_a_failed_group(result: Result, action: Action) -> bool:
    if action.id != "requirement" or action.requirement is None:
        return action.id in _CHECKS
    return action.detail in _REMEDIES and is_clearly_missed(result.requirements[action.requirement])


def _mistake_in_group(result: Result, action: Action) -> str | None:
    """`fn` or `fp`, where the action names one group and one kind of mistake."""
    metric = None
    if action.id == "weak_group":
        metric = weak_group.Evidence.of(result.checks[action.id]).failing
    elif action.id == "slice_gap" and action.detail != "differently":
        gap = slice_gap.Evidence.of(result.checks[action.id])
        metric = gap.metric if gap.of_class is None else None
    elif action.detail == "slice" and action.requirement is not None:
        rule = result.requirements[action.requirement]
        metric = rule.metric if rule.of_class in (None, result.positive_class) else None
    return result.registry[metric].only_error if metric and metric in result.registry else None


def interim_review(words: Wording, action: Action) -> str | None:
    """Where a group may be a protected one, the review is the same for everyone."""
    result, say = words.result, words.say
    if not _is_about_a_failed_group(result, action):
        return None
    if treatment := next(iter(result.fairness.values()), None):
        return say("actions.review.unfavourable", favourable=treatment.favourable)
    harm = SCENARIOS[result.spec.scenario].harms_people if result.spec.scenario else None
    if harm is None:
        return None
    if not result.task.flags_or_passes:
        return say("actions.review.any")
    if harm == "by_flags":
        # Those whom it wrongly let through are not among the flagged.
        return None if _mistake_in_group(result, action) == "fn" else say("actions.review.flagged")
    return say(f"actions.review.{_mistake_in_group(result, action) or 'any'}")
