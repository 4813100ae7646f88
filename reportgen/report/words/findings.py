"""Each check's finding in words: its evidence, why it matters, and its cure."""

from collections.abc import Mapping
from typing import Any, TypedDict

from reportgen.checks import (
    costlier_than_baseline,
    decay,
    fairness_gap,
    little_gain,
    miscalibration,
    production_mismatch,
    regression,
    score_shift,
    slice_gap,
    threshold_suboptimal,
    weak_class,
    weak_group,
)
from reportgen.checks.check import Rank
from reportgen.checks.registry import CHECKS
from reportgen.checks.threshold_suboptimal import OVERLOADS
from reportgen.i18n import Locale
from reportgen.report.words import fairness, validation
from reportgen.report.words.group_slots import group_failure, slice_slots
from reportgen.report.words.nouns import nouns_of
from reportgen.report.words.quoted import quoted_figures
from reportgen.report.words.wording import URGENCY, Wording
from reportgen.result import CheckResult, Result, Status


class WordedFinding(TypedDict):
    id: str
    status: Status
    fired: bool
    title: str
    evidence: str
    why: str
    cure: str
    waiver: str | None


def _finding_of_later_release(words: Wording, name: str, check: CheckResult) -> WordedFinding:
    say, title = words.say, f"checks.{name}.title"
    evidence = {"pass": "later.silent", "skipped": "later.skipped"}.get(check.status)
    return WordedFinding(
        id=name,
        status=check.status,
        fired=evidence is None,
        title=say(title) if title in say else name,
        evidence=say(evidence or "later.fired", finding=check.finding),
        why="",
        cure="" if evidence else say("later.cure"),
        waiver=words.waiver(check.waiver, check.status),
    )


def _named_in_words(say: Locale, result: Result, name: str) -> Mapping[str, Any]:
    """The groups, bands and rules that a check's evidence names."""
    check = result.checks[name]
    match name:
        case "slice_gap":
            return slice_slots(say, result, slice_gap.Evidence.of(check))
        case "regression":
            return slice_slots(say, result, regression.Evidence.of(check))
        case "weak_group":
            return group_failure(say, result, weak_group.Evidence.of(check))
        case "fairness_gap":
            return fairness.finding_slots(say, result, fairness_gap.Evidence.of(check))
        case "miscalibration":
            gap = miscalibration.Evidence.of(check)
            level = validation.level_slots(say, result, gap.observed_expected)
            return {**validation.band_slots(say, result, gap.band), **level}
        case "score_shift":
            return validation.band_slots(say, result, score_shift.Evidence.of(check).band)
        case "decay":
            found = decay.Evidence.of(check)
            where = validation.where_missed_lately(say, result, found.requirement)
            return validation.decay_slots(say, found) | ({"where": where} if where else {})
        case "threshold_suboptimal" if late := result.facts.late_overload:
            return {"since": say.edition(late.since)}
        case "duplicate_ids":
            known = nouns_of(result).get("clusters")
            return {"sources": known or say("terms.sources")}
        case "policy_override":
            overrides = result.facts.overrides
            return {"changes": [validation.override_text(say, one) for one in overrides]}
    return {}


def worded_evidence(words: Wording, name: str) -> dict[str, Any]:
    """The slots of a check's messages: its evidence as stored, and words for what that names."""
    slots = {**words.result.checks[name].evidence, **_named_in_words(words.say, words.result, name)}
    slots |= quoted_figures(words, name)
    if name == "threshold_suboptimal" and isinstance(metrics := slots.get("meets"), list):
        meets = words.adjustment.meets if words.adjustment else []
        named = [words.target_name(target) for target in meets]
        slots["targets"] = named or [words.say.metric(str(metric)) for metric in metrics]
    return slots


def _cure_key(say: Locale, name: str, check: CheckResult) -> str:
    own = f"checks.{name}.{check.finding}_cure"
    return own if own in say else f"checks.{name}.cure"


def _is_known(words: Wording, name: str) -> bool:
    """Whether this release has the words for that check's finding, and the evidence fills them."""
    say, check, slots = words.say, words.result.checks[name], worded_evidence(words, name)
    group = "skipped" if check.status == "skipped" else f"checks.{name}"
    has_cure = check.status in ("pass", "skipped") or say.can_say(
        _cure_key(say, name, check), slots
    )
    return name in CHECKS and has_cure and say.can_say(f"{group}.{check.finding}", slots)


def _cure(words: Wording, name: str, check: CheckResult, for_owner: bool = False) -> str:
    """The check's cure, or what replaces it where it would work against page one's actions."""
    say, conclusion = words.say, words.result.conclusion
    if words.doubts_the_data and CHECKS[name].rank is not Rank.DATA:
        return say("checklist.settle_first")
    is_about_a_move = name == "threshold_suboptimal" and (
        check.finding not in OVERLOADS or words.urges_adjustment
    )
    if is_about_a_move and (hold := words.why_not_urged()):
        return say(hold)
    other_rule = "rule_cure" if words.way in ("expected_loss", "hand_over", "by_cost") else "cure"
    if is_about_a_move:
        return say(f"checks.threshold_suboptimal.{other_rule}")
    is_asked_for = any(action.id == name for action in conclusion.actions)
    if name == "costlier_than_baseline" and not is_asked_for:
        if words.urges_adjustment:
            return say(f"checks.threshold_suboptimal.{other_rule}")
        if any(option.urged for option in words.result.options.values()):
            return say("checklist.follow_the_advice")
        if conclusion.kind == "cannot_tell":
            return say("checklist.more_cases_first")
    key = _cure_key(say, name, check)
    plain = f"{key.removesuffix('cure')}owner_cure"
    return say(plain if for_owner and plain in say else key, **worded_evidence(words, name))


def _is_of_real_use(name: str, check: CheckResult) -> bool | None:
    if name == "costlier_than_baseline":
        return costlier_than_baseline.Evidence.of(check).in_production
    if name == "little_gain":
        return little_gain.Evidence.of(check).in_production
    return name == "threshold_suboptimal" and threshold_suboptimal.Evidence.of(check).in_production


def _further_evidence(words: Wording, name: str, check: CheckResult) -> str | None:
    say = words.say
    if _is_of_real_use(name, check):
        return say("production.basis")
    if check.finding == "pass":
        return None
    if name == "weak_class" and (weak := weak_class.Evidence.of(check).weak or 0) > 1:
        order = "by_cost" if words.result.facts.mistake_costs else "by_count"
        return say(f"classes.leads.{order}", n=weak)
    if name == "miscalibration":
        gap = miscalibration.Evidence.of(check)
        is_measured = gap.worst_promised is not None and gap.worst_observed is not None
        return say("calibration_gap", **check.evidence) if is_measured else None
    if name != "production_mismatch":
        return None
    evidence = production_mismatch.Evidence.of(check)
    tested, real = evidence.precision, evidence.real_precision
    if tested is None or real is None or say.percent(tested) == say.percent(real):
        return None
    return say("production.precision", tested=tested, real=real)


def worded_finding(words: Wording, name: str) -> WordedFinding:
    check = words.result.checks[name]
    if not _is_known(words, name):
        return _finding_of_later_release(words, name, check)
    say, key = words.say, f"checks.{name}"
    fired = check.status not in ("pass", "skipped")
    if check.status == "skipped":
        evidence = say(f"skipped.{check.finding}")
    else:
        evidence = say(f"{key}.{check.finding}", **worded_evidence(words, name)).rstrip()
    if fired and name == "threshold_suboptimal" and words.doubts_the_data:
        evidence = say(words.why_not_urged() or "threshold.hold.doubt")
    else:
        evidence = say.sentences([evidence, _further_evidence(words, name, check)])
    return WordedFinding(
        id=name,
        status=check.status,
        fired=fired,
        title=say(f"{key}.title"),
        evidence=evidence,
        why=say(f"{key}.why"),
        cure=_cure(words, name, check) if fired else "",
        waiver=words.waiver(check.waiver, check.status),
    )


def owners_finding(words: Wording, name: str) -> WordedFinding:
    """For page one: a cure that names keys of the spec gives way to its `owner_cure`."""
    finding = worded_finding(words, name)
    if not _is_known(words, name):
        finding["evidence"] = words.say("later.found")
    elif finding["fired"]:
        finding["cure"] = _cure(words, name, words.result.checks[name], for_owner=True)
    return finding


def worded_findings(words: Wording) -> list[WordedFinding]:
    """Failures first."""
    worded = [worded_finding(words, name) for name in words.result.checks]
    return sorted(worded, key=lambda finding: URGENCY.index(finding["status"]))
