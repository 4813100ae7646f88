"""Only what reportgen wrote, and nobody has changed, is ever replaced or removed."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest

import reportgen
from reportgen import pipeline
from reportgen.sources.paths.rules import is_audit_output
from tests.support import AS_OF

pytestmark = pytest.mark.usefixtures("project")
SIGNED = f"sign_off: [{{role: Validator, decision: Approved, date: {AS_OF}}}]\n"
WORSE = (70, 10, 30, 90)


@pytest.fixture
def run(command):
    def into(out="out", formats="md,junit", as_of=AS_OF):
        return command("run", "report.yaml", "--out", out, "--format", formats, "--as-of", as_of)

    return into


def files(folder="out"):
    paths = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def edit(name):
    Path(name).write_bytes(content := Path(name).read_bytes() + b"\nMy remark")
    return content


def test_a_users_files_in_formats_not_written_stay_where_they_are(run):
    own = [Path(f"report.{suffix}") for suffix in ("md", "docx", "xlsx", "pdf")]
    for path in own:
        path.write_text("mine")
    for _ in range(2):
        assert run(".", "json").err == ""
    assert {path.read_text() for path in own} == {"mine"}


def test_a_users_files_in_the_way_are_moved_aside_once(run):
    Path("report.md").write_text("mine")
    Path("report.json").write_text("[1]")
    assert "'report.md', 'report.json' to kept-1" in run(".").err
    assert run(".").err == ""
    assert files("kept-1") == {"report.md": b"mine", "report.json": b"[1]"}


@pytest.mark.parametrize("formats", ["md", "json"])
def test_an_edited_report_is_kept_and_the_schedule_goes_on(run, project, formats):
    edits = {}
    for number in (1, 2):
        project()
        run()
        edits[f"kept-{number}/report.md"] = edit("out/report.md")
        project(matrix=WORSE)
        done = run(formats=formats)
        assert done.code == 0 and f"kept-{number}" in done.err
    run("fresh", formats)
    assert files() == files("fresh") | edits


@pytest.mark.usefixtures("command")
def test_write_warns_of_what_it_moves():
    result = reportgen.audit("report.yaml")
    reportgen.write(result, "out", "md")
    edited = edit("out/report.md")
    with pytest.warns(UserWarning, match="kept-1"):
        reportgen.write(result, "out", "md")
    assert files()["kept-1/report.md"] == edited


def test_a_folder_with_no_record_is_kept_whole(run, project):
    run()
    Path("out/.written").unlink()
    before = files()
    project(matrix=WORSE)
    assert run(formats="json").code == 0
    assert files("out/kept-1") == before
    assert [path.name for path in Path("out").glob("report.*")] == ["report.json"]


@pytest.mark.parametrize(
    ("name", "source", "more", "formats"),
    [
        ("report.xlsx", "{path: report.xlsx, format: csv}", "", "xlsx"),
        ("report.xml", "{path: 'rep*.xml', format: csv}", "", "junit"),
        ("report.md", "d.csv", "commentary: {summary: report.md}", "md"),
    ],
)
def test_an_input_under_a_reports_name_stays(run, monkeypatch, name, source, more, formats):
    shutil.copy("d.csv", name)
    spec = Path("report.yaml")
    spec.write_text(spec.read_text().replace("d.csv", source) + more)
    assert run(".", "json").code == 0
    # With no record, any file of that name would be taken for an earlier report.
    Path(".written").unlink()
    assert run(".", "json", as_of="2026-12-02").code == 0
    monkeypatch.setattr(pipeline, "run_audit", None)
    done = run(".", formats)
    assert done.code == 2 and "is an input of this audit" in done.err
    assert Path(name).read_bytes() == Path("d.csv").read_bytes()


def test_a_rerun_that_changes_a_signed_edition_keeps_it_out_of_the_way(run, project, command):
    more = SIGNED + "history: out/**/*.json\n"
    project(more)
    run()
    run(formats="json")
    signed = files()
    assert set(signed) == {"report.md", "report.xml", "report.json"}
    project(more, WORSE)
    assert "signed" in run(formats="md").err
    assert files("out/kept-1") == signed

    run(as_of="2026-12-02")
    run("later", as_of="2026-12-03")
    editions = json.loads(files("later")["report.json"])["history"]["editions"]
    assert [one["edition"] for one in editions] == ["2026-12-02", "2026-12-03"]
    command("overview", "out", "--format", "json", "--as-of", "2026-12-03")
    page = json.loads(files()["overview.json"])
    assert [one["edition"] for one in page["models"]["demo"]["editions"]] == ["2026-12-02"]
    assert is_audit_output(Path("out/kept-1/report.json"))


def test_overview_keeps_what_is_not_its_own_and_shares_a_folder(run, project, command):
    run()
    for suffix in ("md", "pdf"):
        Path(f"out/overview.{suffix}").write_text("mine")
    assert "kept-1" in command("overview", "out", "--format", "md").err
    project(matrix=WORSE)
    assert run().err == ""
    assert command("overview", "out", "--format", "json").err == ""
    assert files()["overview.pdf"] == files()["kept-1/overview.md"] == b"mine"
    assert "overview.md" not in files()


def test_render_puts_no_report_beside_another_result(run, project, command):
    run("old")
    project(matrix=WORSE)
    run()
    shutil.copy("old/report.json", "out/old.json")
    before = files()
    done = command("render", "out/old.json", "--format", "md")
    assert done.code == 2 and "--out" in done.err
    assert files() == before

    assert "kept-1" in command("render", "old/report.json", "--format", "md", "--out", "out").err
    assert files("out/kept-1") | {"old.json": before["old.json"]} == before
    assert not Path("out/report.xml").exists()


def test_render_takes_away_the_reports_of_a_result_that_was_replaced(run, project, command):
    run()
    project(matrix=WORSE)
    run("pulled", "md")
    shutil.copy("pulled/report.json", "out")
    command("render", "out/report.json", "--format", "md")
    assert files() == files("pulled")


def test_render_in_a_folder_with_no_record_leaves_no_report_for_the_next_run_to_miss(
    run, project, command
):
    run()
    Path("out/.written").unlink()
    assert command("render", "out/report.json", "--format", "md").err == ""
    assert Path("out/report.xml").exists()
    project(matrix=WORSE)
    run(formats="md")
    assert set(files()) == {"report.md", "report.json", "kept-1/report.xml"}


@pytest.mark.parametrize("more", ["", SIGNED])
@pytest.mark.parametrize("name", ["report.md", "report.xml", "report.json"])
def test_a_file_that_is_open_on_windows_leaves_the_folder_as_it_was(
    run, project, monkeypatch, name, more
):
    project(more)
    run()
    edit("out/report.md")
    before, replace = files(), os.replace

    def unless_open(source, target):
        if Path("out", name) in (Path(source), Path(target)):
            raise PermissionError(13, "Access is denied", str(source), None, str(target))
        replace(source, target)

    project(more, WORSE)
    with monkeypatch.context() as windows:
        windows.setattr(os, "replace", unless_open)
        done = run()
    assert done.code == 3 and f"If out/{name} is open in a program" in done.err
    assert files() == before
    assert run().code == 0
    assert files()["kept-1/report.md"] == before["report.md"]


def test_a_result_is_no_data_where_the_lock_is_deleted_as_on_windows(run):
    run()
    Path("out/.lock").unlink()
    assert is_audit_output(Path("out/report.json"))


def test_fonts_held_open_as_on_windows_fail_no_pdf(run, tmp_path, monkeypatch):
    unlink, held = os.unlink, []

    def unless_font(path, **options):
        # WeasyPrint names a font by a hash.
        if len(Path(path).name) == 32:
            held.append(path)
            raise PermissionError(13, "The file is being used by another process", path)
        unlink(path, **options)

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "unlink", unless_font)
    done = run(formats="pdf")
    assert held and (done.code, done.err) == (0, "")
