"""The probabilities do not mean what they say."""

from dataclasses import replace

from reportgen.checks.check import Bearing, Check, Finding, Rank, Step, fired, silent, skipped
from reportgen.result import CheckResult, Measurements, Option
from reportgen.result.judgements import CheckEvidence
from reportgen.result.recalibration import RECALIBRATION
from reportgen.result.validation import ScoreBand
from reportgen.spec.check_settings import Miscalibration
from reportgen.spec.rules.validation import reads_risks
from reportgen.stats.risks import is_far_off
from reportgen.stats.significance import holm, is_significant

# The reasons against a recalibration that have an action of their own.
_EXPLAINED = ("still_off", "replaced")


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
    # O:E at the mix of real use, only where it misleads someone who reads the scores as risks.
    observed_expected: float | None = None


def understated_bands(bands: list[ScoreBand], alpha: float) -> list[ScoreBand]:
    """Those with clearly more risk than they promise, after Holm's correction for their number."""
    tested = [band for band in bands if band.p_value is not None]
    adjusted = holm([band.p_value or 0.0 for band in tested])
    return [
        band
        for band, p_value in zip(tested, adjusted, strict=True)
        if is_significant(p_value, alpha) and band.positives > 0
    ]


def _understated_band(audit: Measurements, settings: Miscalibration) -> ScoreBand | None:
    """Of those that clearly have several times their promise, the one that has most."""
    understated = [
        band
        for band in understated_bands(audit.score_bands, settings.alpha)
        if band.observed >= settings.max_band_ratio * (band.promised or 0.0)
    ]
    return min(understated, key=lambda band: (band.promised or 0.0) / band.observed, default=None)


def _gap(audit: Measurements) -> Finding:
    settings = audit.spec.checks.miscalibration
    # The bands are those of the test data, whose mix may not be that of real use.
    if not audit.production and (band := _understated_band(audit, settings)):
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
    off = [entry for entry in real if not settings.tolerates(entry.ece, entry.relative_error)]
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


def measure(audit: Measurements) -> Finding:
    gap, level = _gap(audit), (audit.production or audit.overall).metrics.get("observed_expected")
    if not (level and reads_risks(audit.spec) and is_far_off(level.low, level.high)):
        return gap
    if gap.outcome != "fired" or gap.key == "confidence" or gap.evidence is None:
        return fired("level", Evidence(observed_expected=level.value))
    return replace(gap, evidence=gap.evidence | Evidence(observed_expected=level.value))


def misleads(outcome: CheckResult) -> bool:
    """A band that has several times its promise does so, though the whole may come out even."""
    is_off = outcome.finding == "band" or Evidence.of(outcome).observed_expected is not None
    return outcome.counts and is_off


def misprices(audit: Measurements, outcome: CheckResult | None) -> bool:
    """A lender prices and provisions on the scores, so a level that is far off comes first."""
    if audit.spec.scenario != "credit" or outcome is None or not outcome.counts:
        return False
    return Evidence.of(outcome).observed_expected is not None


def against_recalibration(audit: Measurements, outcome: CheckResult, option: Option) -> str | None:
    """It is urged for a target that it meets, or where the gap matters and it closes that."""
    if not option.meets and not (misleads(outcome) or outcome.status == "fail"):
        return "waived" if outcome.status == "waived" else "not_needed"
    today, after = (audit.production or audit.overall).metrics, option.in_use.metrics
    level, errors = after["observed_expected"], (after["ece"].value, today["ece"].value)
    if is_far_off(level.low, level.high) or (errors[0] or 0.0) >= (errors[1] or 0.0):
        return "still_off"
    if option.worsens:
        return "unsafe"
    return "dearer" if option.saving and (option.saving.high or 0.0) < 0 else None


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    return Bearing.ATTENTION if misleads(outcome) else Bearing.NONE


def _action(audit: Measurements, outcome: CheckResult) -> Step | None:
    option = audit.options.get(RECALIBRATION)
    if option and option.urged:
        return None
    if not misleads(outcome):
        return Step()
    return Step(option.why_not if option and option.why_not in _EXPLAINED else "level")


CHECK = Check("miscalibration", measure, Rank.REMARK, _bearing, _action, section="scores")
