"""Page one is in an owner's words, names its metrics, and cites the targets that it calls met."""

import re
from dataclasses import fields, is_dataclass

import pytest

import reportgen
from reportgen.checks.checklist import counted as counted_checks
from reportgen.checks.registry import CHECKS
from reportgen.i18n import Locale
from reportgen.metrics.registry import METRICS
from reportgen.report.page_one.page import page_one
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.findings import owners_finding
from reportgen.report.words.standing import standing
from reportgen.report.words.wording import Wording, in_language
from tests.checks.cases import CASES, SILENT, bar, rows
from tests.support import AS_OF, CONFIGS, counted

_JARGON = re.compile(
    r"\bspecs?\b|配置|--[a-z]|[a-z]_[a-z]|[a-z]{2}\.[a-z]{2}|under (classes|rename)"
    r"|[(（][^)）]*[(（]"
)
# The names of a user's own columns and classes stand in quotes.
_QUOTED = re.compile("“[^”]*”")


def texts(part):
    if isinstance(part, str):
        yield part
    elif isinstance(part, list | tuple):
        for one in part:
            yield from texts(one)
    elif is_dataclass(part):
        for field in fields(part):
            if field.name not in ("section", "status", "kind", "tone", "metric", "moved"):
                yield from texts(getattr(part, field.name))


def jargon(*parts):
    found = list(texts(parts))
    assert found
    return [text for text in found if _JARGON.search(_QUOTED.sub("", text))]


def jargon_on_page_one(words):
    summary = summary_of(words)
    return jargon(page_one(words, summary), summary.dateline, summary.mistakes)


@pytest.mark.parametrize(
    "case",
    [case for case in CASES if case.finding not in SILENT],
    ids=lambda case: f"{case.check}-{case.finding}",
)
def test_no_finding_brings_the_spec_to_page_one(audit, case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    case.write_files(tmp_path)
    # As a failure, even a remark reaches page one.
    checks = case.keys.get("checks", {})
    checks = checks | {case.check: checks.get(case.check, {}) | {"severity": "fail"}}
    result = audit(case.test, **case.keys | {"checks": checks})
    for language in ("en", "zh"):
        words = in_language(result, language)
        assert not jargon_on_page_one(words)
        # Whichever of them comes to lead.
        for name in counted_checks(result.checks):
            step = CHECKS[name].action(result, result.checks[name])
            if step and f"actions.{name}.{step.detail or 'found'}" not in words.say:
                finding = owners_finding(words, name)
                assert not jargon(finding["cure"], finding["evidence"])


@pytest.mark.slow
@pytest.mark.parametrize("spec", sorted(CONFIGS.glob("*.yaml")), ids=lambda path: path.stem)
def test_no_example_brings_the_spec_to_page_one(spec):
    if spec.stem == "policy":
        spec = CONFIGS / "team/models/spam.yaml"
    result = reportgen.audit(spec, as_of=AS_OF)
    for language in ("en", "zh"):
        assert not jargon_on_page_one(in_language(result, language))


@pytest.mark.parametrize("variant", [None, "multilabel"])
def test_a_metric_in_a_sentence_has_its_usual_name(variant):
    say = Locale("en", positive="1", negative="0", variants=[variant], top_k="k")
    for name in METRICS:
        usual = say.metric(name).lower().removesuffix(" case")
        assert usual in say.metric_words(name, "phrase").lower().split(" (")[0]


def test_a_pass_cites_its_one_target_and_no_other_figure(audit):
    result = audit(counted(900, 300, 100, 8700), positive_class=1, requirements=bar("f1", 0.7))
    assert first_sentence(Wording(result)) == (
        "It meets its target: F1 (catches and false alarms in one score) is 0.82."
    )


def test_repeated_ids_are_told_in_the_users_nouns(audit):
    table = {"t": [0, 1] * 100, "p": [0, 1] * 100, "patient_id": [n // 5 for n in range(200)]}
    keys = {"columns": {"id": "patient_id"}, "wording": {"case": "scan", "cases": "scans"}}
    result = audit(table, positive_class=1, **keys)
    assert "the 200 scans come from 40 patients" in first_sentence(Wording(result))


def test_a_pass_on_the_ranking_cites_the_ranking(audit):
    table = rows("t s n", (1, 0.9, 900), (1, 0.1, 100), (0, 0.9, 100), (0, 0.1, 900))
    result = audit(table, positive_class=1, threshold=0.5, requirements=bar("roc_auc", 0.8))
    assert first_sentence(Wording(result)) == (
        "It meets its target: ROC AUC (how well it ranks) is 0.90."
    )


def test_a_sound_fraud_model_passes_and_its_saving_follows_its_target(audit):
    keys = {"scenario": "fraud", "costs": {"fp": 5, "fn": 200, "currency": "USD"}}
    table = counted(800, 500, 200, 48_500)
    result = audit(table, positive_class=1, requirements=bar("recall", 0.7), **keys)
    assert result.checks["class_imbalance"].finding == "judged_otherwise"
    assert first_sentence(Wording(result)).startswith("It meets its target: it catches 80% of")
    assert standing(Wording(result)).startswith("It saves about $")
