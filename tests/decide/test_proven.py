"""When a `keep` is earned, and how many more cases would earn it."""

import json

import pytest

import reportgen
from reportgen.overview.summary import outcome_of
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.wording import Wording, in_language
from reportgen.stored.reading import Excerpt, read_part
from tests.checks.cases import bar, rows
from tests.report.support import rendered
from tests.support import AS_OF, counted

RECALL = {"positive_class": 1, "scenario": "fraud", "requirements": bar("recall", 0.8)}
BARELY, LIKELY, WELL = (counted(tp, 20, 50 - tp, 930) for tp in (41, 45, 48))
WAIVED = {"metric": "precision", "min": 0.99, "waive": {"reason": "Pilot", "until": AS_OF}}


def summary(result):
    assert "{" not in str(summary_of(in_language(result, "zh")).acceptable)
    return summary_of(Wording(result))


def steps(result):
    return [(action.id, action.detail) for action in result.conclusion.actions]


def sliced(**tables):
    return {key: [v for one in tables.values() for v in one[key]] for key in "tpn"} | {
        "g": [name for name in tables for _ in range(4)]
    }


def test_just_over_the_bar_is_kept_for_now(audit):
    result = audit(BARELY, **RECALL)
    assert (result.conclusion.kind, result.conclusion.proven) == ("keep", False)
    assert result.requirements[0].more_cases_needed is None
    assert steps(result) == [("requirement", "prove"), ("keep", None)]
    page = summary(result)
    assert page.conclusion == "Keep for now"
    assert page.acceptable.startswith("Keep for now: it catches 82%")
    assert "against a target of 80%, and with 50 " in page.acceptable
    assert "too close to promise" in page.actions[0]
    for kind in ("html", "md", "junit"):
        text = rendered(result, kind).decode()
        assert "Keep for now" in text and "Keep using it" not in text


def test_well_over_the_bar_is_proven(audit):
    result = audit(WELL, **RECALL)
    assert result.conclusion.proven and result.requirements[0].more_cases_needed is None
    assert (summary(result).conclusion, steps(result)) == ("Keep using it", [("keep", None)])


def test_the_cases_are_audited_ones_and_a_ceiling_mirrors_a_floor(audit):
    result = audit(LIKELY, **RECALL)
    more = result.requirements[0].more_cases_needed
    # One case in 20 is positive. By the beta-binomial, the chance passes 80% from 74 to 98.
    assert 20 * 74 <= more <= 20 * 98
    assert "about 1,700 more cases, with some 85 " in summary(result).actions[0]
    ceiling = audit(LIKELY, positive_class=1, requirements=[{"metric": "fnr", "max": 0.2}])
    assert ceiling.requirements[0].more_cases_needed == more
    heavier = audit(LIKELY | {"w": [7] * 4}, **RECALL)
    assert heavier.requirements[0].more_cases_needed == more


@pytest.mark.parametrize(
    "rule", [{"metric": "mcc", "min": 0.7}, {"metric": "cost_per_case", "max": 0.11}]
)
def test_other_metrics_go_by_their_width(audit, rule):
    keys = {"positive_class": 1, "costs": {"fp": 1, "fn": 10}, "requirements": [rule]}
    result = audit(LIKELY, **keys)
    assert not result.conclusion.proven
    # More than the plain estimate would ask for, so at the same rates it is proven.
    times = 2 + result.requirements[0].more_cases_needed // 1000
    assert audit(LIKELY | {"n": [times * n for n in LIKELY["n"]]}, **keys).conclusion.proven


def test_the_slice_in_doubt_is_named_though_another_is_worse(audit):
    table = sliced(large=counted(1700, 800, 300, 37_200), small=LIKELY)
    result = audit(table, positive_class=1, requirements=[bar("recall", 0.8)[0] | {"each": "g"}])
    assert result.requirements[0].parts[0].name == "large"
    page = summary(result)
    assert page.acceptable.startswith("Keep for now") and "90%" in page.acceptable
    assert "small" in page.acceptable and "small" in page.actions[0]


def test_a_hidden_slice_gives_no_number(audit):
    table = sliced(large=WELL, tiny=counted(3, 0, 0, 1))
    result = audit(table, positive_class=1, requirements=[bar("recall", 0.8)[0] | {"each": "g"}])
    assert not result.conclusion.proven and result.requirements[0].more_cases_needed is None
    assert "tiny" not in str(summary(result))


def test_real_use_must_be_proven_too(audit):
    keys = {"positive_class": 1, "requirements": bar("precision", 0.45)}
    table = counted(900, 100, 100, 900)
    assert audit(table, **keys).conclusion.proven
    result = audit(table, production_prevalence=0.095, **keys)
    assert result.requirements[0].more_cases_needed > 0
    assert summary(result).acceptable.startswith("Keep for now: at the mix of real use")


def test_a_waived_target_does_not_count_but_waiving_all_proves_nothing(audit):
    assert audit(
        WELL, positive_class=1, requirements=[*bar("recall", 0.8), WAIVED]
    ).conclusion.proven
    result = audit(WELL, positive_class=1, requirements=[WAIVED])
    assert summary(result).conclusion == "Keep for now"


def test_a_concern_leads_and_claims_no_more_than_is_shown(audit):
    result = audit(BARELY, others={"previous": counted(500, 200, 0, 9300)}, **RECALL)
    assert [action.id for action in result.conclusion.actions] == ["regression"]
    assert summary(result).acceptable.startswith("It seems to meet its target, but")


@pytest.mark.parametrize(("lifted", "first"), [(2, "requirement"), (10, "threshold")])
def test_a_miss_within_chance_gets_a_cut_only_with_a_safety_margin(audit, lifted, first):
    cells = (1, 0.9, 39), (1, 0.4, lifted), (1, 0.1, 11 - lifted), (0, 0.4, 9), (0, 0.1, 900)
    result = audit(rows("t s n", *cells), threshold=0.5, costs={"fp": 1, "fn": 1}, **RECALL)
    assert [action.id for action in result.conclusion.actions] == [first]
    assert result.options["threshold"].urged == (first == "threshold")


@pytest.mark.parametrize(("table", "stamp"), [(LIKELY, "keep_for_now"), (WELL, "keep")])
def test_a_result_stored_without_them_gets_both_fields(audit, tmp_path, table, stamp):
    result = audit(table, **RECALL)
    stored = json.loads(result.model_dump_json())
    del stored["conclusion"]["proven"], stored["requirements"][0]["more_cases_needed"]
    del stored["checks"]["little_gain"], stored["checks"]["too_good"]
    stored["conclusion"]["requirement"] = None
    read = reportgen.Result.model_validate(stored)
    assert read.conclusion == result.conclusion.model_copy(update={"requirement": None})
    assert read.requirements == result.requirements
    assert first_sentence(Wording(read)) == first_sentence(Wording(result))
    (path := tmp_path / "report.json").write_text(json.dumps(stored))
    assert outcome_of(read_part(path, Excerpt)) == stamp


@pytest.mark.parametrize(("spared", "because"), [(0, "little_gain"), (5000, "threshold")])
def test_an_option_that_cures_a_little_gain_leads(audit, spared, because):
    cells = (1, 0.9, 2000), (0, 0.9, 9700 - spared), (0, 0.6, spared), (0, 0.1, 300)
    result = audit(rows("t s n", *cells), threshold=0.5, costs={"fp": 2, "fn": 95}, **RECALL)
    assert result.checks["little_gain"].counts
    assert (result.conclusion.kind, result.conclusion.because) == ("needs_attention", because)
    assert [action.id for action in result.conclusion.actions] == [because]


def test_a_perfect_model_is_kept_once_the_doubt_is_waived(audit):
    perfect = counted(900, 0, 0, 8100)
    assert "may have leaked" in summary(audit(perfect, **RECALL)).acceptable
    result = audit(perfect, checks={"too_good": {"waive": WAIVED["waive"]}}, **RECALL)
    assert result.conclusion.stamp == "keep"
