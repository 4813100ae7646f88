"""The classes that an option gives up, which no target and no average may show."""

import numpy as np

from reportgen.analyses.context import Context
from reportgen.arrays import Floats
from reportgen.result import Evaluation
from reportgen.result.options import Harm
from reportgen.stats.intervals import wilson
from reportgen.stats.outcomes import divide


def _wrong_shares(evaluation: Evaluation, names: list[str]) -> Floats:
    """A case that goes to a person is no mistake."""
    classes = [evaluation.per_class[name] for name in names]
    return divide([one.outcomes.fn for one in classes], [one.support for one in classes], 0.0)


def harms(context: Context, today: Evaluation, other: Evaluation) -> list[Harm]:
    """The worst first. With two classes, the trade is what every sentence is about."""
    settings, names = context.spec.checks.weak_class, list(today.per_class)
    if context.task.flags_or_passes or other.per_class.keys() != today.per_class.keys():
        return []
    before, after = _wrong_shares(today, names), _wrong_shares(other, names)
    sizes = [min(one.cases, one.effective_cases or one.cases) for one in today.per_class.values()]
    cases, confidence = np.array(sizes) / context.cluster_size, context.confidence
    # Intervals that part make a strict test, so the root of the classes allows for their number.
    confidence = 1 - (1 - confidence) / len(names) ** 0.5
    (_, most_before), (least_after, _) = (
        wilson(share * cases, (1 - share) * cases, confidence) for share in (before, after)
    )
    is_harmed = (after - before >= settings.max_gap) & (least_after > most_before)
    return [
        Harm(of_class=names[code], today=before[code], then=after[code])
        for code in np.argsort(before - after, kind="stable")
        if is_harmed[code]
    ]
