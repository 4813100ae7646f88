"""No mix of features may crash, show a NaN, say what is false, or store what cannot be opened.

Set REPORTGEN_COMBINATIONS to try more of them.
"""

import io
import os
import re
import zipfile
from typing import get_args

import pytest

import reportgen
from reportgen.outputs.rendering import render
from reportgen.spec.sources import Data
from reportgen.stored.reading import read_result
from reportgen.tasks import TaskName
from tests.analyses.replay import assert_promises_kept
from tests.combinations import combined
from tests.metrics.samples import assert_sound
from tests.report.claims import assert_true_of_the_result
from tests.report.tabled import assert_quotes_are_tabled
from tests.support import AS_OF

# In 91 the model decides no positive case, and the figures for real use must not look certain.
SEEDS = sorted({*range(int(os.environ.get("REPORTGEN_COMBINATIONS", "28"))), 91})
# An unfilled slot, or Python's word for a missing number.
UNWORDED = re.compile(r"\{\w+(:\w+)?\}|\b(nan|inf)\b|\bNone\b")


def test_the_seeds_draw_every_task_language_and_kind_of_source():
    specs = [combined(seed)[0] for seed in SEEDS]
    assert {spec.get("task", "binary") for spec in specs} == set(get_args(TaskName))
    for has_sets in (False, True):
        own = [spec for spec in specs if (spec.get("task") == "multilabel") == has_sets]
        assert {spec["language"] for spec in own} == {"en", "zh"}
        assert any(source.get("optional") for spec in own for source in spec["data"].values())
    assert {tuple(spec["data"]["test"].get("sampled_by", "-")) for spec in specs} == {
        (),
        ("region",),
        ("-",),
    }
    assert {role for spec in specs for role in spec["data"]} == Data.model_fields.keys()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_combination_is_audited_stored_and_worded(seed, tmp_path):
    spec, tables = combined(seed)
    result = reportgen.audit(spec, tables, as_of=AS_OF)
    assert_sound(result)
    # The slower formats take turns.
    slower = ("docx", "xlsx", "docx", "xlsx", "pdf")[seed % 5]
    files = render(result, ["html", "md", "junit", slower])
    (path := tmp_path / "report.json").write_bytes(files["report.json"])
    assert render(read_result(path), ["md"])["report.md"] == files["report.md"]
    page = re.sub(r"(?s)<(style|script|svg).*?</\1>", "", files["report.html"].decode())
    if slower != "pdf":
        archive = zipfile.ZipFile(io.BytesIO(files[f"report.{slower}"]))
        part = "word/document.xml" if slower == "docx" else "xl/sharedStrings.xml"
        page += re.sub(r"<[^>]+>", " ", archive.read(part).decode())
    assert not UNWORDED.findall(page + files["report.md"].decode())
    assert_true_of_the_result(result, tables["test"])
    assert_quotes_are_tabled(result)
    assert_promises_kept(result, tables)
