"""No mix of features may crash, show a NaN, say what is false, or store what cannot be opened.

Set REPORTGEN_COMBINATIONS to try more of them.
"""

import io
import os
import re
import zipfile

import pytest

import reportgen
from reportgen.outputs.formats import render
from reportgen.stored.reading import read_result
from tests.combinations import combined
from tests.metrics.samples import assert_sound
from tests.report.claims import assert_true_of_the_result
from tests.support import AS_OF

# In 91 the model decides no positive case, and the figures for real use must not look certain.
SEEDS = sorted({*range(int(os.environ.get("REPORTGEN_COMBINATIONS", "24"))), 91})
# An unfilled slot, or Python's word for a missing number.
UNWORDED = re.compile(r"\{\w+(:\w+)?\}|\b(nan|inf)\b|\bNone\b")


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
