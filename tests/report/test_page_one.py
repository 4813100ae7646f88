"""Page one leads with the conclusion, and nothing after it takes that back."""

import re
from xml.etree import ElementTree

import pytest

import reportgen
from reportgen.outputs.terminal import print_summary
from reportgen.report.exhibits.options import _target_cell, side_by_side
from reportgen.report.page_one.gauges import gauges
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.sections import checklist
from reportgen.report.words.money import cost_bars
from reportgen.report.words.wording import Wording
from tests.checks.cases import bar
from tests.decide.test_conclusion import CASES, SOUND
from tests.report.support import rendered, text_of
from tests.support import counted

BRIEF = {"report": {"sections": ["checklist", "costs"]}}


@pytest.fixture
def case(audit):
    def run(name, **more):
        table, keys, *_ = CASES[name]
        return audit(table, **{"positive_class": 1} | keys | more)

    return run


@pytest.mark.parametrize("name", CASES)
def test_every_conclusion_reads_as_sentences_in_both_languages(case, name):
    result = case(name)
    for language in ("en", "zh"):
        result.spec = result.spec.model_copy(update={"language": language})
        text = rendered(result, "md").decode()
        assert not re.search(r"\bNone\b|\{\w|n/a|alert|告警| – |Overall score|warnings? need", text)
        assert text.index(Wording(result).stamp) < text.index("\n")


def test_the_useless_model_is_called_that_everywhere(case, capsys):
    result = case("catches nothing", wording={"case": "pump", "cases": "pumps"}, **BRIEF)
    sentence = "Do not rely on it: it missed all 146 “1” pumps."
    print_summary(result, [])
    for text in (text_of(result), rendered(result, "md").decode(), capsys.readouterr().out):
        assert sentence in text[:400]
        assert "meets its target only because 98% of pumps are “0”" in text


def test_junit_fails_where_the_conclusion_fails_the_run(case):
    for judge_by, failures in (("rules", "0"), ("conclusion", "1")):
        report = rendered(case("catches nothing", judge_by=judge_by), "junit")
        assert ElementTree.fromstring(report).get("failures") == failures


def test_doubt_leaves_no_tick_and_no_advice(case):
    text = text_of(case("reversed", requirements=bar("recall", 0.05)))
    assert "Met, but in doubt" in text and "✓" not in text
    assert "No threshold is advised while the data is in doubt" in text
    assert not re.search("Lower the threshold|Move the threshold|Advised", text)


def test_the_picture_has_every_requirement_with_its_target(audit):
    rules = [*bar("recall", 0.7), {"metric": "fpr", "max": 0.02}]
    rules.append({"metric": "recall", "class": 0, "min": 0.999})
    rows = gauges(Wording(audit(SOUND, positive_class=1, requirements=rules))).rows
    assert [(row.target, row.status and row.status.status) for row in rows] == [
        ("at least 99.9%", "fail"),
        ("at least 70%", "pass"),
        ("at most 2%", "pass"),
        (None, None),
        (None, None),
    ]
    recall = rows[1]
    assert (recall.label.aside, recall.marks.value, recall.marks.targets) == (
        "(Recall)",
        0.8,
        [0.7],
    )


def test_real_use_leads_with_its_own_figures(audit):
    # Of 100,000 claims, 500 are fraud: 65 misses at $900, and 12,935 false alarms at $50.
    result = audit(
        counted(870, 130, 130, 870),
        positive_class=1,
        scenario="fraud",
        wording={"case": "claim", "cases": "claims"},
        production_prevalence=0.005,
        costs={"fp": 50, "fn": 900, "currency": "USD"},
        requirements=bar("precision", 0.8),
    )
    words = Wording(result)
    assert "$7.10 for each claim against $4.50" in summary_of(words).acceptable
    assert [row.cells[1].text for row in cost_bars(words).rows] == ["about $710,000", "$450,000"]
    precision = gauges(words).rows[0]
    assert precision.value.number.value == pytest.approx(435 / 13_370)
    assert (precision.status.text, precision.remark) == ("Not met in real use", "On the test: 87%")


@pytest.mark.parametrize(
    ("rules", "prevalence", "status"),
    [
        # 87 of 100 are caught, with a range of 79% to 92%.
        (bar("recall", 0.7), None, "Met"),
        (bar("recall", 0.85), None, "Met, not proven"),
        # Precision is 87% on the test, 43% where 1 in 10 is positive, and 98% where 9 are.
        (bar("precision", 0.7), 0.1, "Not met in real use"),
        (bar("precision", 0.45), 0.1, "Borderline in real use"),
        (bar("precision", 0.95), 0.9, "Not met on the test"),
    ],
)
def test_a_requirement_has_one_status_on_every_page(audit, rules, prevalence, status):
    keys = {"requirements": rules, "production_prevalence": prevalence}
    words = Wording(audit(counted(87, 13, 13, 87), positive_class=1, **keys))
    _, annex = checklist.requirements(words)
    assert gauges(words).rows[0].status == annex.rows[0].cells[0]
    assert annex.rows[0].cells[0].text == status
    counts = [cell.text for cell in side_by_side(words, []).rows[0].cells]
    assert ("1 of 1" if status.startswith("Met") else "0 of 1") in counts


@pytest.mark.parametrize(("doubted", "status"), [(False, "Met"), (True, "Met, but in doubt")])
def test_an_older_option_has_no_tick_beside_a_doubt(audit, doubted, status):
    keys = {"requirements": bar("recall", 0.7), "costs": {"fp": 1, "fn": 1}}
    words = Wording(audit(counted(87, 13, 13, 87), positive_class=1, **keys))
    words.doubts_a_pass = doubted
    older = words.no_model.model_copy(update={"judged": [], "requirements": ["pass"]})
    assert _target_cell(words, 0, older).text == status


def test_a_label_in_the_header_is_tied_to_its_value(audit):
    result = audit(SOUND, positive_class=1, about={"Costs": "Assumed"}, report={"sections": []})
    assert "<b>Costs</b>&nbsp;Assumed" in rendered(result, "html").decode()


def test_the_authors_text_is_moved_whole(audit):
    long = "It must NOT be used for automatic declines. " * 5 + "That is all."
    keys = {"title": "T" + long, "about": {"Opinion": "O" + long}, "meanings": {"fp": "M" + long}}
    text = text_of(audit(SOUND, positive_class=1, report={"sections": []}, **keys))
    assert "…" not in text and "see “About this audit”" in text
    assert all(first + long in text for first in "TOM")


def test_a_noun_needs_its_plural_unless_it_has_none(audit):
    with pytest.raises(reportgen.InputError, match="give the plural too"):
        audit(SOUND, positive_class=1, wording={"case": "policy"})
    result = audit(SOUND, positive_class=1, language="zh", wording={"case": "保单", "unit": "份"})
    assert "50,000 份保单" in summary_of(Wording(result)).certainty


def test_an_action_links_to_its_section(case):
    page = rendered(case("wastes money"), "html").decode()
    assert 'href="#threshold"' in re.search(r'(?s)<ol class="actions">.*?</ol>', page)[0]
