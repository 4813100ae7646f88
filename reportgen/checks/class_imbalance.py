"""The largest class is several times the smallest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Check, Finding, Rank, fired, fired_if
from reportgen.checks.settings import CheckSettings, MaxRatio

if TYPE_CHECKING:
    from reportgen.result import Measurements


class ClassImbalance(CheckSettings):
    max_ratio: MaxRatio = 4


def is_imbalanced(audit: Measurements) -> bool:
    supports = [one.support for one in audit.overall.per_class.values()]
    return max(supports) >= CHECK.settings_in(audit.spec).max_ratio * min(supports)


def measure(audit: Measurements, settings: ClassImbalance) -> Finding:
    support = {name: one.support for name, one in audit.overall.per_class.items()}
    largest, smallest = audit.majority_class, min(support, key=support.__getitem__)
    if not support[smallest]:
        return fired("empty", smallest=smallest)
    return fired_if(
        is_imbalanced(audit),
        largest=largest,
        smallest=smallest,
        ratio=support[largest] / support[smallest],
        share=support[largest] / audit.overall.weight,
    )


CHECK: Check[ClassImbalance] = Check("class_imbalance", measure, ClassImbalance, Rank.REMARK)
