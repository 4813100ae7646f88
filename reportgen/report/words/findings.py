"""Each check's finding in words: its evidence, why it matters, and its cure."""

from collections.abc import Mapping
from typing import Any, TypedDict

from reportgen.checks.check import Rank
from reportgen.checks.registry import CHECKS
from reportgen.checks.threshold_suboptimal import OVERLOADS
from reportgen.i18n import Locale
from reportgen.report.words import fairness, validation
from reportgen.report.words.group_names import rule_in_words
from reportgen.report.words.group_slots import evidence_in_words
from reportgen.report.words.wording import URGENCY, Wording
from reportgen.result import CheckResult, Status


def group_slots(say: Locale, evidence: Mapping[str, Any]) -> dict[str, str]:
    """`where` and `fails`, for evidence that has a discovered group's rule."""
    key = f"discovery.fails.{evidence.get('failing')}"
    if not isinstance(evidence.get("rule"), dict) or not say.can_say(key, evidence):
        return {}
    return {
        "where": rule_in_words(say, evidence["rule"], evidence.get("banded", ())),
        "fails": say(key, **evidence),
    }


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


def worded_evidence(words: Wording, check: CheckResult) -> dict[str, Any]:
    """With the groups that it names in words."""
    return (
        evidence_in_words(words.say, words.result, check)
        | fairness.finding_slots(words.say, words.result, check)
        | validation.finding_slots(words.say, words.result, check)
        | group_slots(words.say, check.evidence)
    )


def _is_known(words: Wording, name: str) -> bool:
    """Whether this release has the words for that check's finding."""
    check = words.result.checks[name]
    group = "skipped" if check.status == "skipped" else f"checks.{name}"
    key = f"{group}.{check.finding}"
    return name in CHECKS and words.say.can_say(key, worded_evidence(words, check))


def _cure(words: Wording, name: str, check: CheckResult) -> str:
    """Never one that pulls against the conclusion's actions."""
    say, conclusion = words.say, words.result.conclusion
    if words.doubts_the_data and CHECKS[name].rank is not Rank.DATA:
        return say("checklist.settle_first")
    is_about_a_move = name == "threshold_suboptimal" and check.finding not in OVERLOADS
    if is_about_a_move and (hold := words.why_not_urged()):
        return say(hold)
    other_rule = "rule_cure" if words.by_loss or words.hand_over else "cure"
    if is_about_a_move:
        return say(f"checks.threshold_suboptimal.{other_rule}")
    is_asked_for = any(action.id == name for action in conclusion.actions)
    if name == "costlier_than_baseline" and not is_asked_for:
        if words.urges_threshold:
            return say(f"checks.threshold_suboptimal.{other_rule}")
        if conclusion.kind == "cannot_tell":
            return say("checklist.more_cases_first")
    own = f"checks.{name}.{check.finding}_cure"
    return say(own if own in say else f"checks.{name}.cure", **worded_evidence(words, check))


def _further_evidence(words: Wording, check: CheckResult) -> str | None:
    say = words.say
    if check.evidence.get("in_production"):
        return say("production.basis")
    if check.finding == "pass":
        return None
    if check.evidence.get("worst_promised") is not None:
        return say("calibration_gap", **check.evidence)
    tested, real = check.number("precision"), check.number("real_precision")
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
        evidence = say(f"{key}.{check.finding}", **worded_evidence(words, check)).rstrip()
    if fired and name == "threshold_suboptimal" and words.doubts_the_data:
        evidence = say(words.why_not_urged() or "threshold.hold.doubt")
    else:
        evidence = say.sentences([evidence, _further_evidence(words, check)])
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


def worded_findings(words: Wording) -> list[WordedFinding]:
    """Failures first."""
    worded = [worded_finding(words, name) for name in words.result.checks]
    return sorted(worded, key=lambda finding: URGENCY.index(finding["status"]))
