import io
import json
import re
import subprocess
import sys

import numpy as np
import pytest
from pypdf import PdfReader

import reportgen
from reportgen.stored.reading import read_result
from tests.report.support import in_full, rendered, sound_pages
from tests.support import AS_OF, CONFIGS, cli, counted


@pytest.fixture(scope="module")
def showcase(tmp_path_factory):
    out = tmp_path_factory.mktemp("showcase")
    assert cli("run", CONFIGS / "fraud.yaml", "--out", out, "--as-of", AS_OF).returncode == 1
    return out


def test_the_showcase_is_short_and_page_one_answers_the_owner(showcase):
    pages = sound_pages((showcase / "report.pdf").read_bytes())
    assert len(pages) <= 3
    for answer in ("Falls short", "Simulated", "as it is about $", "everything through about $"):
        assert answer in pages[0]
    assert not re.search(r"n/a|Overall score|alert|interval", pages[0], re.IGNORECASE)
    assert "Card fraud model" in pages[1] and f"2 / {len(pages)}" in pages[1]
    assert (showcase / "report.html").stat().st_size < 400_000


def test_it_is_a_tagged_archive_that_carries_nothing_hidden(showcase):
    reader = PdfReader(showcase / "report.pdf")
    catalog = reader.trailer["/Root"]
    assert re.search(rb'pdfaid:part(="|>)3', catalog["/Metadata"].get_data())
    assert "The change to make" in [entry.title for entry in reader.outline[1]]
    assert not reader.attachments

    def figures(node):
        node = node.get_object()
        if isinstance(node, list):
            return [alt for child in node for alt in figures(child)]
        if not isinstance(node, dict):
            return []
        if node.get("/S") == "/Figure":
            return [node["/Alt"]]
        return figures(node["/K"]) if "/K" in node else []

    whole = PdfReader(io.BytesIO(rendered(in_full(read_result(showcase / "report.json")), "pdf")))
    alts = figures(whole.trailer["/Root"]["/StructTreeRoot"])
    assert len(alts) == 7 and all(len(alt) > 30 for alt in alts)
    assert b'"schema_version"' not in (showcase / "report.html").read_bytes()


def test_rendering_the_stored_result_gives_the_same_bytes(showcase, tmp_path):
    assert cli("render", showcase / "report.json", "--out", tmp_path).returncode == 0
    for name in ("report.pdf", "report.html"):
        assert (tmp_path / name).read_bytes() == (showcase / name).read_bytes()


def test_ten_mails_take_two_pages():
    assert len(sound_pages(rendered(reportgen.audit(CONFIGS / "spam.yaml"), "pdf"))) == 2


def test_chinese_prints_without_system_fonts_and_repeats_to_the_byte(tmp_path):
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    (tmp_path / "d.csv").write_text(
        "t,s\n次品,0.9\n合格,0.7\n次品,0.4\n合格,0.1\n", encoding="utf-8"
    )
    (tmp_path / "spec.yaml").write_text(
        "version: 1\nlanguage: zh\ndata: {test: d.csv}\ncolumns: {truth: t, score: s}\n"
        "positive_class: 次品\nthreshold: 0.5\n"
        "report: {attach: true, page: Letter, detail: full}\n",
        encoding="utf-8",
    )
    for out, seed in (("a", "1"), ("b", "2")):
        bare = {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf"), "PYTHONHASHSEED": seed}
        done = cli("run", "spec.yaml", "--out", out, "--as-of", AS_OF, cwd=tmp_path, env=bare)
        assert (done.returncode, done.stderr) == (1, "")
    for name in ("report.pdf", "report.html", "report.json"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
    pdf = (tmp_path / "a/report.pdf").read_bytes()
    text = " ".join(sound_pages(pdf))
    assert "2026年12月1日" in text and "其他样本" in text and "[U+" not in text
    reader = PdfReader(io.BytesIO(pdf))
    assert (reader.pages[0].mediabox.width, reader.pages[0].mediabox.height) == (612, 792)
    assert json.loads(reader.attachments["report.json"][0])["positive_class"] == "次品"
    assert "positive_class: 次品" in reader.attachments["spec.yaml"][0].decode()


def test_a_character_that_no_font_has_is_spelt_out(audit):
    result = audit(
        counted(3, 1, 2, 4), positive_class=1, title="猫 \U0010fffd", report={"sections": []}
    )
    (page,) = sound_pages(rendered(result, "pdf"))
    assert "猫 [U+10FFFD]" in page


def classes(size, name="class {}".format, cases=20):
    truth = np.repeat(np.arange(size), 2)
    answers = (truth + np.tile([0, 1], size)) % size
    return {"t": map(name, truth), "p": map(name, answers), "n": np.tile([cases, 3], size)}


LONG = "a label that goes on and on " * 7 + "{:04}"
RANDOM = np.random.default_rng(0)
HARD_SHAPES = {
    "1,000 classes": (classes(1000), {}),
    "a heat map": (classes(50), {}),
    "20 long names and billions": (classes(20, LONG.format, 9_000_000_000), {}),
    "500 slices": (
        {
            "t": RANDOM.integers(2, size=30_000),
            "p": RANDOM.integers(2, size=30_000),
            "g": [LONG.format(i % 500) for i in range(30_000)],
        },
        {
            "positive_class": 1,
            "slices": ["g"],
            "requirements": [{"metric": "recall", "each": "g", "min": 0.9}],
        },
    ),
    "long everything": (
        counted(9_000_000_000, 1_000_000_000, 1_000_000_000, 90_000_000_000),
        {
            "rename": {1: "W" * 200, 0: "猫" * 200},
            "positive_class": "W" * 200,
            "title": LONG * 3,
            "about": {f"{LONG}{i}": LONG for i in range(8)},
            "meanings": dict.fromkeys(("tp", "fp", "fn", "tn"), LONG),
            "costs": {"fp": 5000, "fn": 900_000, "currency": "CHF"},
            "metrics": ["recall", "precision", "cost_per_case", "mcc", "f1"],
            "requirements": [{"metric": "recall", "min": 0.95}, {"metric": "fpr", "max": 0.001}],
            "report": {"page": "Letter"},
        },
    ),
}


@pytest.mark.parametrize("shape", HARD_SHAPES)
def test_hard_shapes_stay_on_their_pages(audit, tmp_path, shape):
    columns, keys = HARD_SHAPES[shape]
    pdf = rendered(audit(columns, **keys), "pdf")
    (tmp_path / "report.pdf").write_bytes(pdf)
    assert len(sound_pages(pdf)) <= 15


FOUR_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
import reportgen
result = reportgen.audit(sys.argv[1])
with ThreadPoolExecutor(4) as threads:
    list(threads.map(lambda out: reportgen.write(result, out, "pdf"), "abcd"))
print("still heard")
"""


def test_threads_that_write_pdfs_leave_print_working(tmp_path):
    command = [sys.executable, "-c", FOUR_THREADS, CONFIGS / "spam.yaml"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "still heard\n"
    assert len({(tmp_path / out / "report.pdf").read_bytes() for out in "abcd"}) == 1


def test_without_pango_the_page_still_works(tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError('no libpango')")
    options = {"cwd": tmp_path, "env": {"PYTHONPATH": str(tmp_path)}}
    refused = cli("run", CONFIGS / "spam.yaml", "--out", "out", **options)
    assert (refused.returncode, refused.stdout) == (3, "") and "Pango" in refused.stderr
    assert not (tmp_path / "out").exists()
    page = cli("run", CONFIGS / "spam.yaml", "--out", "out", "--format", "html", **options)
    # Ten mails are too few to judge.
    assert page.returncode == 1 and (tmp_path / "out/report.html").exists()
