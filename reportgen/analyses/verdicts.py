"""Whether a challenger is better: on what it clearly gains, and on what it clearly loses."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reportgen.analyses.comparisons import more_cases_needed, ranks_models
from reportgen.analyses.context import Context
from reportgen.metrics.metric import Metric
from reportgen.result import Difference, Estimate
from reportgen.result.evaluation import Weighing
from reportgen.stats.significance import holm

# Of 1 - confidence. At 95%, chance then favours a challenger that is no better in 1.5% of audits.
_SHARE_OF_ALPHA = 0.6
# A change matters from a point, or from that share of the way to a perfect value. In a cost, from
# a hundredth of it.
_POINT, _SHARE_OF_ERROR = 0.01, 0.05
# Two-sided, so that a one-sided 80% bound shows the change.
_LIKELY = 0.4

Differences = Mapping[str, Difference]


def kinds_of_mistake(context: Context) -> list[str]:
    """The metrics of what a model misses, and of what it wrongly names."""
    if context.knows_only_passed:
        return []
    if context.task.has_label_sets:
        return ["micro_recall", "micro_precision"]
    return ["macro_recall", "macro_precision"] if context.positive is None else ["recall", "fpr"]


def judged_metrics(context: Context, changes: Differences) -> list[str]:
    if context.prices:
        return ["cost_per_case"]
    named = [*context.headline, *(rule.metric for rule in context.spec.requirements)]
    # To flag more is no fault, if the further flags are right.
    names = [name for name in named if ranks_models(context.registry[name]) and name != "flag_rate"]
    if context.knows_only_passed:
        names = [*(name for name in names if context.registry[name].judges_scores), "roc_auc"]
    names += kinds_of_mistake(context)
    names += ["mean_distance"] * context.task.is_ordered + ["automation_rate"] * context.hands_over
    return [name for name in dict.fromkeys(names) if name in changes] or ["accuracy"]


def _matters(metric: Metric, today: Estimate, change: Difference) -> bool:
    before, size = today.value or 0.0, abs(change.value or 0.0)
    if math.isinf(metric.highest) and (metric.shown_as == "cost" or metric.changes_relatively):
        return size >= _POINT * abs(before)
    perfect = metric.highest if metric.higher_is_better else metric.lowest
    return size >= min(_POINT, _SHARE_OF_ERROR * abs(perfect - before))


class _Evidence(NamedTuple):
    context: Context
    today: Mapping[str, Estimate]
    # Of the judged metrics.
    changes: Differences
    adjusted: dict[str, float]
    # How many tests the audit makes in all.
    tests: int

    def gain(self, name: str) -> float:
        return self.context.registry[name].gain(self.changes[name].value or 0.0)

    def matters(self, name: str) -> bool:
        return _matters(self.context.registry[name], self.today[name], self.changes[name])

    def p_value(self, name: str) -> float:
        p_value = self.changes[name].p_value
        return 1.0 if p_value is None else p_value

    def likely_loss(self) -> str | None:
        """Few positive cases can hide a loss that outweighs the gain in the other mistake."""
        kinds = [name for name in kinds_of_mistake(self.context) if name in self.changes]
        if math.fsum(map(self.gain, kinds)) >= 0:
            return None
        worst = min(kinds, key=self.gain)
        return worst if self.matters(worst) and self.p_value(worst) < _LIKELY else None

    def weighed(self, cases: int) -> Weighing:
        confidence = self.context.confidence
        level = _SHARE_OF_ALPHA * (1 - confidence)
        proven = [name for name, p_value in self.adjusted.items() if p_value < level]
        gains = [name for name in proven if self.gain(name) > 0]
        # Beside a gain, a loss needs no allowance for many tests: that would favour the switch.
        clear = [name for name, change in self.changes.items() if change.is_clear(confidence)]
        losses = [name for name in (clear if gains else proven) if self.gain(name) < 0]
        slight = [name for name in (*gains, *losses) if not self.matters(name)]
        gains, losses = (sorted(names, key=slight.__contains__) for names in (gains, losses))
        deciding = [name for name in (*gains, *losses) if name not in slight] or slight
        wins, loses = (any(name in deciding for name in names) for names in (gains, losses))
        found = Weighing(
            verdict="trade_off" if wins and loses else "better" if wins else "worse",
            judged_on=deciding[0] if deciding else min(self.changes, key=self.p_value),
            gains=gains,
            losses=losses,
            slight=slight,
            adjusted_p_values=self.adjusted,
        )
        if found.verdict == "better" and (doubt := self.likely_loss()):
            found.judged_on, level = doubt, 1 - confidence
        elif deciding:
            return found
        else:
            level /= self.tests
        found.verdict = "unproven"
        found.more_cases_needed = more_cases_needed(
            self.changes[found.judged_on], cases, confidence, level
        )
        return found


def weigh(
    context: Context, today: Mapping[str, Estimate], compared: Sequence[Differences], cases: int
) -> list[Weighing]:
    """All together, since among many challengers and metrics one will look better by chance."""
    judged = [{name: one[name] for name in judged_metrics(context, one)} for one in compared]
    tested = [
        (place, name, change.p_value)
        for place, changes in enumerate(judged)
        for name, change in changes.items()
        if change.p_value is not None
    ]
    adjusted: list[dict[str, float]] = [{} for _ in judged]
    for (place, name, _), p_value in zip(tested, holm([p for *_, p in tested]), strict=True):
        adjusted[place][name] = p_value
    return [
        _Evidence(context, today, changes, own, max(len(tested), 1)).weighed(cases)
        for changes, own in zip(judged, adjusted, strict=True)
    ]
