"""The scores are spread otherwise than before: since a baseline, or in the newest rows."""

from dataclasses import replace

from reportgen.checks.check import Bearing, Check, Finding, Step, fired, silent, skipped
from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.result.validation import Early, Shift
from reportgen.spec.check_settings import ScoreShift
from reportgen.stats.significance import is_significant


class Evidence(CheckEvidence):
    cases: float | None = None
    share: float | None = None
    rate: float | None = None
    mature_rate: float | None = None
    psi: float | None = None
    role: str | None = None
    band: str | None = None
    share_before: float | None = None
    share_now: float | None = None


def _evidence(shift: Shift) -> Evidence:
    band = max(shift.bands, key=lambda band: band.psi)
    return Evidence(
        psi=shift.psi.value,
        role=shift.against,
        band=band.name,
        share_before=band.before,
        share_now=band.now,
    )


def _of_immature_rows(audit: Measurements, early: Early, settings: ScoreShift) -> Finding | None:
    if early.unusable_share > settings.max_unusable:
        return fired("early_unusable", Evidence(cases=early.cases, share=early.unusable_share))
    mature = audit.overall.metrics.get("flag_rate")
    rates = [early.flag_rate.value, mature.value if mature else None]
    if is_significant(early.flag_rate_p_value, settings.alpha) and None not in rates:
        low, high = sorted(rate or 0.0 for rate in rates)
        if high > settings.max_flag_ratio * low:
            evidence = Evidence(cases=early.cases, rate=rates[0], mature_rate=rates[1])
            return fired("early_flags", evidence)
    if early.shift and early.shift.exceeds(settings):
        return fired("early", Evidence(cases=early.cases) | _evidence(early.shift))
    return None


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.score_shift
    shift, early = audit.facts.shift, audit.early
    of_immature = _of_immature_rows(audit, early, settings) if early else None
    if shift and shift.exceeds(settings) and (settings.severity == "fail" or not of_immature):
        return fired("found", _evidence(shift))
    if of_immature:
        # Rows without a label never fail an audit.
        return replace(of_immature, only_warns=True)
    if shift:
        return silent("pass", _evidence(shift))
    return silent("early_steady", Evidence(cases=early.cases)) if early else skipped("no_baseline")


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    """Test data with a class mix of its own is not expected to score like other data."""
    is_by_design = outcome.finding == "found" and audit.spec.production_prevalence is not None
    return Bearing.NONE if is_by_design else Bearing.ATTENTION


def _action(audit: Measurements, outcome: CheckResult) -> Step:
    return Step(None if outcome.finding == "found" else "early")


CHECK = Check("score_shift", measure, bearing=_bearing, action=_action, section="stability")
