"""The probabilities do not mean what they say."""

from reportgen.checks.check import Check, Finding, Rank, fired, silent, skipped
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.result.validation import ScoreBand
from reportgen.spec.check_settings import Miscalibration
from reportgen.stats.significance import holm, is_significant


class Evidence(CheckEvidence):
    band: str | None = None
    cases: float | None = None
    of_class: str | None = None
    ece: float | None = None
    relative_error: float | None = None
    promised: float | None = None
    observed: float | None = None
    promised_share: float | None = None
    right_share: float | None = None
    p_value: float | None = None
    worst_promised: float | None = None
    worst_observed: float | None = None


def _understated_band(audit: Measurements, settings: Miscalibration) -> ScoreBand | None:
    """Of those that clearly have several times their promise, the one that has most."""
    bands = [band for band in audit.score_bands if band.p_value is not None]
    adjusted = holm([band.p_value or 0.0 for band in bands])
    understated = [
        band
        for band, p_value in zip(bands, adjusted, strict=True)
        if is_significant(p_value, settings.alpha)
        and band.observed >= settings.max_band_ratio * (band.promised or 0.0)
        and band.positives > 0
    ]
    return min(understated, key=lambda band: (band.promised or 0.0) / band.observed, default=None)


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.miscalibration
    if band := _understated_band(audit, settings):
        evidence = Evidence(
            band=band.name, cases=band.cases, promised=band.promised, observed=band.observed
        )
        return fired("band", evidence)
    # One class's error shrinks as the classes grow in number, so the top answer's comes first.
    if top := audit.facts.confidence:
        is_real = is_significant(top.p_value, settings.alpha)
        evidence = Evidence(
            ece=top.ece,
            promised_share=top.promised_share,
            right_share=top.right_share,
            p_value=top.p_value,
        )
        if is_real and top.ece >= settings.max_ece:
            return fired("confidence", evidence)
        if not audit.facts.calibration:
            return silent("confidence_tolerated" if is_real else "confidence_kept", evidence)
    if not audit.facts.calibration:
        return skipped("no_probabilities")
    real = [
        entry for entry in audit.facts.calibration if is_significant(entry.p_value, settings.alpha)
    ]
    off = [
        entry
        for entry in real
        if entry.ece >= settings.max_ece or entry.relative_error >= settings.max_relative_error
    ]
    worst = max(off or real or audit.facts.calibration, key=lambda entry: entry.relative_error)
    evidence = Evidence(
        of_class=worst.of_class,
        ece=worst.ece,
        relative_error=worst.relative_error,
        promised=worst.promised,
        observed=worst.observed,
        p_value=worst.p_value,
        worst_promised=worst.worst_promised,
        worst_observed=worst.worst_observed,
    )
    if off:
        return fired("found", evidence)
    return silent("tolerated" if real else "pass", evidence)


CHECK = Check("miscalibration", measure, Rank.REMARK)
