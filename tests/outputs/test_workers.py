"""Reports are the same whichever process makes them, and whatever that process made before."""

import multiprocessing
from multiprocessing.process import BaseProcess

import jinja2
import pytest

import reportgen
from reportgen.i18n import Locale
from reportgen.outputs import typesetting
from reportgen.outputs.environment import environment_for
from reportgen.outputs.rendering import render
from reportgen.outputs.workers import workers_for
from reportgen.report.charts import drawing
from tests.support import AS_OF, CONFIGS

FORMATS = ["html", "pdf"]


@pytest.fixture(scope="module")
def result():
    return reportgen.audit(CONFIGS / "screening.yaml", as_of=AS_OF)


@pytest.fixture(scope="module")
def alone(result):
    return render(result, FORMATS)


def refuse(*arguments, **options):
    raise OSError("not here")


def test_the_workers_make_the_same_files(result, alone, monkeypatch):
    with workers_for([result.spec], FORMATS):
        monkeypatch.setattr(drawing, "draw_svg", refuse)
        monkeypatch.setattr(typesetting, "_written", refuse)
        assert list(render(result, FORMATS).items()) == list(alone.items())
    assert b"<svg" in alone["report.html"]


def test_the_work_of_killed_workers_is_done_here(result, alone):
    others = set(multiprocessing.active_children())
    with workers_for([result.spec], FORMATS):
        charts, pdf = set(multiprocessing.active_children()) - others
        charts.kill()
        pdf.kill()
        assert render(result, FORMATS) == alone


def test_the_work_is_done_here_where_no_process_may_start(result, alone, monkeypatch):
    monkeypatch.setattr(BaseProcess, "start", refuse)
    with workers_for([result.spec], FORMATS):
        assert render(result, ["pdf"])["report.pdf"] == alone["report.pdf"]


@pytest.mark.parametrize(("formats", "count"), [(FORMATS, 2), (["html"], 1), (["docx"], 0)])
def test_only_needed_workers_start_and_none_outlives_an_error(result, formats, count):
    others = set(multiprocessing.active_children())
    with pytest.raises(KeyError), workers_for([result.spec], formats):
        assert len(set(multiprocessing.active_children()) - others) == count
        raise KeyError
    assert set(multiprocessing.active_children()) == others


def test_a_built_in_template_is_compiled_once(monkeypatch):
    environment_for(Locale("en"), None).get_template("macros.html.j2")
    monkeypatch.setattr(jinja2.Environment, "compile", refuse)
    assert environment_for(Locale("zh"), None).get_template("macros.html.j2").name


def test_a_users_template_keeps_nothing_of_an_earlier_language(tmp_path):
    (tmp_path / "own.j2").write_text('{{ "recall"|metric }}')
    texts = [
        environment_for(Locale(language), tmp_path).get_template("own.j2").render()
        for language in ("en", "zh")
    ]
    assert texts == ["Recall", "召回率"]
