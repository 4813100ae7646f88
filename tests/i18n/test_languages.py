"""A language is one file. Here it is English words under Polish conventions."""

import json
import shutil

import babel
import pytest
import yaml

from reportgen.i18n import Locale
from reportgen.i18n.catalog import plural_form
from tests.support import ROOT, cli

SPEC = """\
version: 1
language: pl
data: {test: d.csv}
columns: {truth: t, prediction: p, count: n}
positive_class: 1
costs: {fp: 1, fn: 0}
"""


@pytest.mark.parametrize(
    ("number", "form"), [(1, "plik"), (22, "pliki"), (5, "plików"), (12, "plików"), (1.5, "pliku")]
)
def test_plurals_follow_the_cldr_categories(number, form):
    assert plural_form("plik|pliki|plików|pliku", number, babel.Locale("pl")) == form


def test_a_form_for_one_exact_number():
    assert [plural_form("1=|等", n, babel.Locale("zh")) for n in (1, 2)] == ["", "等"]


def test_numbers_round_as_python_does_and_zero_has_no_sign():
    say = Locale("en")
    assert [say.fixed(value, 2) for value in (2.675, -0.001, -1234.5)] == [
        "2.67",
        "0.00",
        "−1,234.50",
    ]


def test_a_third_language_needs_only_its_file(tmp_path):
    package = tmp_path / "site/reportgen"
    shutil.copytree(ROOT / "reportgen", package, ignore=shutil.ignore_patterns("configs"))
    polish = yaml.safe_load((package / "i18n/en.yaml").read_bytes())
    polish["conventions"] = {"locale": "pl_PL", "tag": "pl", "quotes": ["„", "”"]}
    polish["terms"]["points"] = "{amount} {n:plural:punkt|punkty|punktów|punktu}"
    (package / "i18n/pl.yaml").write_text(yaml.safe_dump(polish))
    (tmp_path / "spec.yaml").write_text(SPEC)
    (tmp_path / "d.csv").write_text("t,p,n\n1,1,97500\n1,0,2500\n0,1,22\n0,0,50000\n")

    def output(*arguments):
        done = cli(*arguments, cwd=tmp_path, env={"PYTHONPATH": str(package.parent)})
        assert done.returncode == 0, done.stderr
        return done.stdout

    output("run", "spec.yaml", "--out", "out", "--format", "html", "--fail-on", "never")
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    for text in ("97\u00a0500", "97,5%", "22 punkty", "„1”"):
        assert text in page
    assert "Recall" in output("explain", "recall", "--language", "pl")
    languages, _variable = json.loads(output("schema"))["properties"]["language"]["anyOf"]
    assert languages["enum"] == ["en", "pl", "zh"]


def test_a_latin_name_is_set_off_from_the_chinese_before_it():
    assert Locale("zh")("charts.no_value", metric="roc_auc") == "这批数据算不出 ROC AUC"
    assert Locale("zh")("charts.no_value", metric="recall") == "这批数据算不出召回率"
