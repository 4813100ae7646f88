"""The positive class is the clear majority."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen.checks.check import Check, Finding, Rank, fired_if, skipped
from reportgen.checks.settings import CheckSettings, MaxShare

if TYPE_CHECKING:
    from reportgen.result import Measurements


class PositiveIsMajority(CheckSettings):
    max_share: MaxShare = 0.6


def measure(audit: Measurements, settings: PositiveIsMajority) -> Finding:
    if audit.positive_class is None:
        return skipped("no_positive_class")
    share = audit.overall.per_class[audit.positive_class].support / audit.overall.weight
    return fired_if(share > settings.max_share, share=share)


CHECK = Check("positive_is_majority", measure, PositiveIsMajority, Rank.REMARK)
