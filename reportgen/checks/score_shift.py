"""The scores are spread otherwise than before: since a baseline, or in the newest rows."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from reportgen import stats
from reportgen.checks.check import Bearing, Check, Finding, Step, fired, silent, skipped
from reportgen.checks.settings import MaxAmount, MaxRatio, MaxShare, Tested

if TYPE_CHECKING:
    from reportgen.result import CheckResult, Measurements
    from reportgen.result.validation import Early, Shift


class ScoreShift(Tested):
    max_psi: MaxAmount = 0.1
    max_flag_ratio: MaxRatio = 1.5
    max_unusable: MaxShare = 0.2


def _has_moved(shift: Shift, settings: ScoreShift) -> bool:
    is_real = stats.significance.is_significant(shift.p_value, settings.alpha)
    return is_real and (shift.psi.value or 0.0) > settings.max_psi


def _evidence(shift: Shift) -> dict[str, Any]:
    band = max(shift.bands, key=lambda band: band.psi)
    moved = {"band": band.name, "share_before": band.before, "share_now": band.now}
    return {"psi": shift.psi.value, "role": shift.against, **moved}


def _of_immature_rows(audit: Measurements, early: Early, settings: ScoreShift) -> Finding | None:
    if early.unusable_share > settings.max_unusable:
        return fired("early_unusable", cases=early.cases, share=early.unusable_share)
    mature = audit.overall.metrics.get("flag_rate")
    rates = [early.flag_rate.value, mature.value if mature else None]
    if (
        stats.significance.is_significant(early.flag_rate_p_value, settings.alpha)
        and None not in rates
    ):
        low, high = sorted(rate or 0.0 for rate in rates)
        if high > settings.max_flag_ratio * low:
            return fired("early_flags", cases=early.cases, rate=rates[0], mature_rate=rates[1])
    if early.shift and _has_moved(early.shift, settings):
        return fired("early", cases=early.cases, **_evidence(early.shift))
    return None


def measure(audit: Measurements, settings: ScoreShift) -> Finding:
    shift, early = audit.facts.shift, audit.early
    of_immature = _of_immature_rows(audit, early, settings) if early else None
    if shift and _has_moved(shift, settings) and (settings.severity == "fail" or not of_immature):
        return fired(**_evidence(shift))
    if of_immature:
        # Rows without a label never fail an audit.
        return replace(of_immature, only_warns=True)
    if shift:
        return silent(**_evidence(shift))
    return silent("early_steady", cases=early.cases) if early else skipped("no_baseline")


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """Test data with a class mix of its own is not expected to score like other data."""
    is_by_design = outcome.finding == "found" and audit.spec.production_prevalence is not None
    return Bearing.NONE if is_by_design else Bearing.ATTENTION


def _action(audit: Measurements, outcome: CheckResult) -> Step:
    return Step(None if outcome.finding == "found" else "early")


CHECK: Check[ScoreShift] = Check(
    "score_shift", measure, ScoreShift, bearing=_bearing, action=_action, section="stability"
)
