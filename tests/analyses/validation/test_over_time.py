"""Decay over the editions, rows without a label yet, months and inherited rules."""

import numpy as np
import pandas as pd
import pytest
import yaml

import reportgen
from reportgen.spec.load import load_spec
from tests.analyses.validation.loans import SPEC, loans
from tests.report.support import text_of
from tests.support import counted

SLIDE = (400, 388, 376, 364, 352, 340)


@pytest.fixture
def year(audit, tmp_path):
    """Publishes an edition for each count of the 500 positives that are caught."""

    def publish(catches, keys_of=lambda month: {}):
        history, results = str(tmp_path / "reports/*/report.json"), []
        for month, caught in enumerate(catches, 1):
            table = counted(caught, 200 + month, 500 - caught, 4300)
            keys = {"edition": f"2026-{month:02}", "history": history} | keys_of(month)
            results.append(audit(table, positive_class=1, **keys))
            reportgen.write(results[-1], tmp_path / "reports" / keys["edition"], "json")
        return results

    return publish


def test_a_slide_that_no_month_shows_leads_page_one(year):
    results = year(SLIDE)
    statuses = [result.checks["decay"].status for result in results]
    assert (statuses[:3], statuses[-1]) == (["skipped", "pass", "pass"], "warn")
    assert (results[-1].conclusion.kind, results[-1].conclusion.because) == (
        "needs_attention",
        "decay",
    )
    text = text_of(results[-1])
    assert "is down 12 points since January 2026, from 80% to 68%" in text
    assert "By edition: 80%, 78%, 75%, 73%, 70%, 68%" in text


def test_noise_and_gains_are_no_decay(year):
    for catches in ((400, 390, 407, 395, 404, 388), SLIDE[::-1]):
        assert "warn" not in {result.checks["decay"].status for result in year(catches)}


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"model_version": "2"}, "pass"),
        ({"rename": {"9": "0"}}, "pass"),
        ({"title": "Renamed", "costs": {"fp": 1, "fn": 3}}, "warn"),
    ],
)
def test_only_another_model_or_other_rows_start_the_trend_again(year, change, status):
    last = year(SLIDE, lambda month: change if month > 4 else {})[-1]
    assert last.checks["decay"].status == status


def late_audit(folder, young, **keys):
    mature = loans(0).assign(day="2026-08-01")
    table = pd.concat([mature, young.assign(day="2026-11-20")], ignore_index=True)
    table.drop(columns="t").to_csv(folder / "scored.csv", index_label="id")
    mature[mature.t == 1].t.to_csv(folder / "labels.csv", index_label="id")
    labels = {"path": str(folder / "labels.csv"), "absent": 0, "mature_after_days": 60}
    data = {"test": {"path": str(folder / "scored.csv"), "labels": labels}}
    columns = SPEC["columns"] | {"id": "id", "time": "day"}
    spec = SPEC | {"data": data, "columns": columns} | keys
    return reportgen.audit(spec, as_of="2026-12-01")


def test_young_rows_show_a_broken_model_and_judge_nothing(tmp_path):
    young = loans(1, 1000, shift=1.5)
    keys = {
        "requirements": [{"metric": "flag_rate", "max": 0.4}],
        "checks": {"score_shift": {"severity": "fail"}},
    }
    result = late_audit(tmp_path, young, **keys)
    assert (result.early.cases, result.overall.cases) == (1000, 3000)
    assert result.early.flag_rate.value == pytest.approx((young.s >= 0.2).mean())
    assert result.early.flag_rate.value > 0.4 and result.early.psi.low > 1
    assert (result.requirements[0].status, result.verdict) == ("pass", "warn")
    assert "of the newest 1,000 cases" in text_of(result)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("scores", "finding"),
    [
        (lambda s: s, "early_steady"),
        (lambda s: np.where(s < 0.2, 0.1, s), "early"),
        (lambda s: s.where(s < 0.1), "early_unusable"),
        (lambda s: s * np.nan, "early_unusable"),
    ],
)
def test_what_young_rows_can_show(tmp_path, scores, finding, language):
    young = loans(1, 1000)
    result = late_audit(tmp_path, young.assign(s=scores(young.s)), language=language)
    assert result.checks["score_shift"].finding == finding
    assert "1,000" in text_of(result)


@pytest.mark.parametrize(
    ("use", "values", "text"),
    [
        ("${m-1}", {"m": "2027-01"}, "2026-12"),
        ("${m-13}", {"m": "2027-01"}, "2025-12"),
        ("${m-1}", {"m": "2027-01", "m-1": "its own"}, "its own"),
    ],
)
def test_earlier_months(use, values, text):
    assert load_spec({"version": 1, "vars": values, "title": use}, to_run=False).title == text


def test_an_optional_source_may_be_missing_but_not_broken(audit, tmp_path):
    previous = {"path": str(tmp_path / "before.csv"), "optional": True}
    keys = {"others": {"previous": counted(1, 1, 1, 1)}, "data": {"previous": previous}}
    assert audit(counted(8, 2, 2, 8), positive_class=1, **keys).previous is None
    (tmp_path / "before.csv").write_text("t,other\n1,1\n")
    with pytest.raises(reportgen.InputError, match=r"before\.csv"):
        audit(counted(8, 2, 2, 8), positive_class=1, **keys)


POLICY = {
    "version": 1,
    "requirements": [{"id": "catch", "metric": "recall", "min": 0.68}],
    "checks": {"low_support": {"severity": "fail"}},
    "confidence": 0.95,
}
WAIVED = {"waive": {"reason": "Agreed", "until": "2027-01-01"}}


def catch(bar, **keys):
    return {"requirements": [{"id": "catch", "metric": "recall", "min": bar, **keys}]}


@pytest.mark.parametrize(
    ("keys", "status", "words"),
    [
        ({}, "pass", ""),
        (catch(0.7), "pass", ""),
        ({"checks": {"slice_gap": {"enabled": False}}}, "pass", ""),
        (catch(0.55), "warn", "from “at least 68%” to “at least 55%”"),
        (catch(0.68, **WAIVED), "warn", "to “at least 68%, waived”"),
        ({"confidence": 0.8}, "warn", "confidence was 0.95, and here is 0.8"),
        ({"checks": {"low_support": {"severity": "warn"}}}, "warn", "was fail, and here is warn"),
        (catch(0.55) | {"checks": {"policy_override": WAIVED}}, "waived", ""),
    ],
)
def test_a_loosened_policy_is_named_with_its_old_value(audit, tmp_path, keys, status, words):
    (tmp_path / "policy.yaml").write_text(yaml.safe_dump(POLICY))
    policy = str(tmp_path / "policy.yaml")
    result = audit(counted(80, 10, 20, 90), positive_class=1, extends=policy, **keys)
    assert result.checks["policy_override"].status == status
    text = text_of(result)
    assert words in text
    assert ("This audit is looser than the policy" in text) == (status == "warn")
