"""The short document: what it keeps, in which order, and what it leaves to the full one."""

import json
from typing import get_args

import numpy as np
import pytest

import reportgen
from reportgen.report.outline import outline_of
from reportgen.report.words.unchecked import unchecked
from reportgen.report.words.wording import Wording
from reportgen.spec.models import SectionName
from tests.report.support import in_full, rendered, sound_pages
from tests.support import counted

SOUND = {"positive_class": 1, "requirements": [{"metric": "recall", "min": 0.8}]}
MATRIX = counted(900, 150, 100, 2_850)
ANNEX = ["checklist", "data", "provenance"]


def brief(result):
    return outline_of(Wording(result), "paper")


def kinds(blocks):
    return [block.kind for block in blocks]


def test_a_sound_model_without_scores_takes_two_pages_as_a_pdf(audit):
    result = audit(MATRIX, scenario="churn", **SOUND)
    assert list(brief(result).sections) == brief(result).annex == ANNEX
    _, second = sound_pages(rendered(result, "pdf"))
    assert "did not run" not in second and "Specificity" not in second
    assert "Reviewed by" in second


@pytest.mark.parametrize("classes", [2, 12, 300])
def test_a_failing_model_with_no_further_key_takes_at_most_four_pages(audit, classes):
    rng = np.random.default_rng(classes)
    truth = rng.integers(0, classes, 9_000)
    right = rng.random(9_000) < np.where(truth % 3 == 1, 0.4, 0.9)
    rows = {"t": truth, "p": np.where(right, truth, rng.integers(0, classes, 9_000))}
    keys = {"requirements": [{"metric": "recall", "min": 0.8, "each_class": True}]}
    if classes == 2:
        rows = {"t": truth, "s": 1 / (1 + np.exp(-rng.normal(2 * truth - 1)))}
        keys |= {"positive_class": 1, "threshold": 0.8, "costs": {"fp": 1, "fn": 5}}
    result = audit(rows, **keys)
    assert result.verdict == "fail"
    assert len(sound_pages(rendered(result, "pdf"))) <= 4


def test_the_evidence_comes_before_what_a_key_only_asks_for(audit):
    weak, strong = counted(100, 50, 150, 700), counted(800, 100, 50, 2_050)
    rows = {name: [*weak[name], *strong[name]] for name in weak} | {"shop": [*"aaaabbbb"]}
    result = audit(
        rows | {"sex": [*"fmfmmfmf"]},
        slices=["shop"],
        fairness={"favourable": 0, "groups": ["sex"]},
        checks={"fairness_gap": {"enabled": False}},
        requirements=[{"metric": "recall", "min": 0.7, "each": "shop"}],
        positive_class=1,
    )
    names = list(brief(result).sections)
    assert names.index("slices") < names.index("fairness") < names.index("checklist")


def test_the_annex_has_only_the_metrics_that_are_asked_for_and_not_on_page_one(audit):
    asked = ["recall", "precision", "f1", "mcc", "npv", "kappa"]
    (table,) = (
        b
        for b in brief(audit(MATRIX, metrics=asked, **SOUND)).sections["metrics"]
        if b.kind == "table"
    )
    assert [row.cells[0].text for row in table.rows] == ["NPV", "Kappa"]


def test_the_matrix_is_in_the_annex_only_where_page_one_cannot_hold_it(audit):
    def sections(classes):
        truth = np.arange(100 * classes) % classes
        return brief(
            audit({"t": truth, "p": np.where(np.arange(len(truth)) % 7, truth, 0)})
        ).sections

    assert "matrix" not in sections(3)
    assert "matrix" in kinds(sections(15)["matrix"])


def test_a_finding_that_page_one_acts_on_has_its_cure_first_and_is_not_told_again(audit):
    rows = {"t": [1, 1, 0, 0] * 50, "p": [1, 1, 0, 1] * 50, "id": range(200)}
    result = audit(rows, others={"train": rows}, columns={"id": "id"}, **SOUND)
    sections = brief(result).sections
    (finding,) = sections["options"]
    assert (finding.id, next(iter(sections))) == ("train_test_overlap", "options")
    assert all(getattr(block, "id", None) != finding.id for block in sections["checklist"])


@pytest.mark.parametrize(
    ("bar", "keys", "said", "unsaid"),
    [
        (0.8, {}, ["slices", "data.train"], ["columns.score"]),
        (0.8, {"slices": ["t"]}, ["data.train"], ["slices"]),
        (0.99, {}, ["columns.score"], ["slices", "data.train"]),
    ],
)
def test_only_what_could_change_the_conclusion_is_said_to_be_unchecked(
    audit, bar, keys, said, unsaid
):
    rules = [{"metric": "recall", "min": bar}]
    sentence = unchecked(Wording(audit(MATRIX, positive_class=1, requirements=rules, **keys)))
    assert [key for key in (*said, *unsaid) if key in sentence] == said


def test_a_filled_sign_off_has_no_empty_block_beside_it(audit):
    signed = audit(MATRIX, sign_off=[{"role": "Validator", "decision": "Approved"}], **SOUND)
    for result in (signed, in_full(signed)):
        assert "sign_off" not in kinds(brief(result).sections["provenance"])


def test_full_detail_has_every_section_of_the_page(audit):
    result = audit(MATRIX, report={"detail": "full"}, **SOUND)
    on_screen = outline_of(Wording(result), "screen").sections
    assert list(brief(result).sections) == list(on_screen)
    assert (
        {"matrix", "metrics", "classes", "appendix"} <= on_screen.keys() <= {*get_args(SectionName)}
    )


def test_named_sections_and_own_templates_are_given_in_full(audit, tmp_path):
    named = audit(MATRIX, report={"sections": ["appendix", "matrix"]}, **SOUND)
    assert list(brief(named).sections) == ["appendix", "matrix"]
    assert "appendix" in brief(audit(MATRIX, report={"templates": str(tmp_path)}, **SOUND)).sections
    with pytest.raises(reportgen.InputError, match="chooses the sections itself"):
        audit(MATRIX, report={"sections": ["matrix"], "detail": "brief"}, **SOUND)


def test_a_stored_result_can_be_rendered_in_full(command, project, tmp_path):
    command("run", "report.yaml", "--format", "docx", "--out", "out")
    short = (tmp_path / "out/report.docx").stat().st_size
    assert command("render", "out/report.json", "--format", "docx", "--full").code == 0
    assert (tmp_path / "out/report.docx").stat().st_size > short
    assert (
        json.loads((tmp_path / "out/report.json").read_text())["spec"]["report"]["detail"] is None
    )
