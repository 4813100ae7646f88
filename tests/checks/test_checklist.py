from importlib import import_module

import pytest

from reportgen.checks import dropped_rows
from reportgen.checks.registry import CHECKS
from reportgen.i18n import messages
from reportgen.report.words.findings import worded_finding, worded_findings
from reportgen.report.words.statements import slots_of
from reportgen.report.words.wording import Wording
from reportgen.result import CheckResult, Result
from tests.checks.cases import CASES, RARE, SILENT, SOUND
from tests.support import AS_OF


def findings(result, language):
    stored = Result.model_validate_json(result.model_dump_json())
    stored.spec = stored.spec.model_copy(update={"language": language})
    return {entry["id"]: entry for entry in worded_findings(Wording(stored))}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.check}-{case.finding}")
def test_finding(audit, case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    case.write_files(tmp_path)
    result = audit(case.test, **case.keys)
    found = result.checks[case.check]
    fails = case.check in ("selective_labels", "protected_threshold")
    fires_as = "fail" if fails and case.finding != "passed_only" else "warn"
    assert found.finding == case.finding
    assert found.status == ("pass" if case.finding in SILENT else fires_as)
    for name, value in case.evidence.items():
        assert found.evidence[name] == (pytest.approx(value) if type(value) is float else value)
    english, chinese = findings(result, "en"), findings(result, "zh")
    for name in CHECKS:
        assert english[name]["evidence"] != chinese[name]["evidence"]
        for entry in (english[name], chinese[name]):
            assert bool(entry["cure"]) == entry["fired"]
            assert "{" not in entry["evidence"] + entry["cure"] + entry["why"]
    declared = import_module(f"reportgen.checks.{case.check}").Evidence
    assert vars(declared.of(found)) == found.evidence

    # Another release may lack any of the keys.
    whole = found.evidence
    for lacking in whole:
        found.evidence = {key: value for key, value in whole.items() if key != lacking}
        words = Wording(result)
        assert worded_finding(words, case.check)["evidence"]
        assert slots_of(words, case.check).keys() >= found.evidence.keys()


def test_evidence_holds_the_keys_that_were_given_in_their_order():
    evidence = dropped_rows.Evidence(share=0.5, role=None) | dropped_rows.Evidence(count=3)
    assert list(vars(evidence).items()) == [("share", 0.5), ("role", None), ("count", 3)]


def test_evidence_of_another_release_is_read_as_far_as_it_fits():
    stored = {"count": 3, "share": "a half", "new": 1}
    read = dropped_rows.Evidence.of(CheckResult(status="warn", finding="found", evidence=stored))
    assert vars(read) == {"count": 3}
    assert (read.share, read.role) == (None, None)
    assert dropped_rows.Evidence.of(None).count is None


def test_every_check_has_settings_a_silent_case_and_a_case_for_each_finding():
    keys = [key.split(".")[1:] for key in messages("en") if key.startswith("checks.")]
    worded = {
        (check, finding)
        for check, finding in keys
        if finding not in ("title", "rule", "why") and not finding.endswith("cure")
    }
    assert {(case.check, case.finding) for case in CASES} == worded
    assert {(check, "pass") for check in CHECKS} < worded


def test_a_sound_audit_passes_and_says_why_checks_were_skipped(audit):
    result = audit(SOUND, positive_class=1, scenario="balanced")
    assert result.verdict == "pass"
    skipped = {name: c.finding for name, c in result.checks.items() if c.status == "skipped"}
    assert skipped.items() >= {"regression": "no_previous", "duplicate_ids": "no_id"}.items()


@pytest.mark.parametrize(
    ("settings", "status", "verdict"),
    [
        ({}, "warn", "warn"),
        ({"severity": "fail"}, "fail", "fail"),
        ({"enabled": False}, "skipped", "pass"),
        ({"max_ratio": 10}, "pass", "pass"),
        ({"severity": "fail", "waive": {"reason": "Rare", "until": AS_OF}}, "waived", "pass"),
        ({"severity": "fail", "waive": {"reason": "Rare", "until": "2026-11-30"}}, "fail", "fail"),
    ],
)
def test_settings_decide_the_status_and_the_verdict(audit, settings, status, verdict):
    result = audit(RARE, positive_class=1, scenario="fraud", checks={"class_imbalance": settings})
    assert (result.checks["class_imbalance"].status, result.verdict) == (status, verdict)
    for language in ("en", "zh"):
        waiver = findings(result, language)["class_imbalance"]["waiver"]
        assert ("Rare" in (waiver or "")) == ("waive" in settings)


@pytest.mark.parametrize(("until", "status"), [(AS_OF, "waived"), ("2026-11-30", "fail")])
def test_a_requirements_waiver_holds_through_its_last_day(audit, until, status):
    rule = {"metric": "recall", "min": 0.95, "waive": {"reason": "Pilot", "until": until}}
    result = audit(SOUND, positive_class=1, scenario="fraud", requirements=[rule])
    assert result.requirements[0].status == status
    assert result.verdict == ("pass" if status == "waived" else "fail")
