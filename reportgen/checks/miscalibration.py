"""The probabilities do not mean what they say."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reportgen import stats
from reportgen.checks.check import Check, Finding, Rank, fired, silent, skipped
from reportgen.checks.settings import MaxAmount, MaxRatio, MaxShare, Tested

if TYPE_CHECKING:
    from reportgen.result import Measurements
    from reportgen.result.validation import ScoreBand


class Miscalibration(Tested):
    max_ece: MaxShare = 0.05
    max_relative_error: MaxAmount = 0.25
    max_band_ratio: MaxRatio = 2


def _understated_band(audit: Measurements, settings: Miscalibration) -> ScoreBand | None:
    """Of those that clearly have several times their promise, the one that has most."""
    bands = [band for band in audit.score_bands if band.p_value is not None]
    adjusted = stats.significance.holm([band.p_value or 0.0 for band in bands])
    understated = [
        band
        for band, p_value in zip(bands, adjusted, strict=True)
        if stats.significance.is_significant(p_value, settings.alpha)
        and band.observed >= settings.max_band_ratio * (band.promised or 0.0)
        and band.positives > 0
    ]
    return min(understated, key=lambda band: (band.promised or 0.0) / band.observed, default=None)


def measure(audit: Measurements, settings: Miscalibration) -> Finding:
    if band := _understated_band(audit, settings):
        return fired(
            "band", band=band.name, cases=band.cases, promised=band.promised, observed=band.observed
        )
    # One class's error shrinks as the classes grow in number, so the top answer's comes first.
    if top := audit.facts.confidence:
        is_real = stats.significance.is_significant(top.p_value, settings.alpha)
        if is_real and top.ece >= settings.max_ece:
            return fired("confidence", **top.model_dump())
        if not audit.facts.calibration:
            return silent(
                "confidence_tolerated" if is_real else "confidence_kept", **top.model_dump()
            )
    if not audit.facts.calibration:
        return skipped("no_probabilities")
    real = [
        entry
        for entry in audit.facts.calibration
        if stats.significance.is_significant(entry.p_value, settings.alpha)
    ]
    off = [
        entry
        for entry in real
        if entry.ece >= settings.max_ece or entry.relative_error >= settings.max_relative_error
    ]
    worst = max(off or real or audit.facts.calibration, key=lambda entry: entry.relative_error)
    if off:
        return fired(**worst.model_dump())
    return silent("tolerated" if real else "pass", **worst.model_dump())


CHECK = Check("miscalibration", measure, Miscalibration, Rank.REMARK)
