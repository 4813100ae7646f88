"""An output folder and a checkout that belong to someone else."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

import reportgen
from reportgen.outputs.rendering import render
from tests.support import AS_OF, counted, csv_text

SPEC = "version: 1\ndata: {test: d.csv}\ncolumns: {truth: t, prediction: p}\npositive_class: 1\n"
TEAM, ANN, BOB = 60_000, 60_001, 60_002
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as two users")


@contextmanager
def acting_as(user):
    usual = os.umask(0o022)
    os.setresgid(TEAM, TEAM, 0)
    os.setresuid(user, user, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)
        os.setresgid(0, 0, 0)
        os.umask(usual)


@pytest.fixture
def result(audit):
    columns = {"i": [1, 2, 3, 4], "t": [1, 0, 1, 0], "p": [1, 1, 0, 0]}
    return audit(columns, columns={"id": "i"}, positive_class=1, review={"sample": 2})


@as_root
def test_two_users_share_an_output_folder(result, tmp_path):
    # Loads the modules, which the two users may not be able to read.
    reportgen.write(result, tmp_path / "out", "json")
    with tempfile.TemporaryDirectory() as out:
        os.chown(out, 0, TEAM)
        Path(out).chmod(0o2770)
        for user in (ANN, BOB):
            with acting_as(user):
                written = reportgen.write(result, out, "json")
            owners = {path.name: path.stat().st_uid for path in written}
            assert owners == {"report.json": user, "review.csv": user}


@pytest.mark.parametrize(("mode", "lock_mode"), [(0o775, 0o664), (0o700, 0o600)])
def test_what_is_inside_is_as_open_as_the_folder(result, tmp_path, mode, lock_mode):
    (out := tmp_path / "out").mkdir()
    out.chmod(mode)
    reportgen.write(result, out, "json")
    assert (out / "review").stat().st_mode & 0o777 == mode
    assert (out / ".lock").stat().st_mode & 0o777 == lock_mode


def git(folder, *arguments):
    command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments]
    return subprocess.check_output(command, cwd=folder, text=True).strip()


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    # The machine's own settings may trust every folder.
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    (folder := tmp_path / "checkout" / "audits").mkdir(parents=True)
    (folder / "a.yaml").write_text(SPEC)
    (folder / "d.csv").write_text(csv_text(counted(1, 1, 1, 1)))
    git(folder.parent, "init", "-q")
    return folder.parent


def recorded(checkout):
    result = reportgen.audit(checkout / "audits" / "a.yaml", as_of=AS_OF)
    [html] = (page for name, page in render(result, ["html"]).items() if name == "report.html")
    facts = result.provenance
    return (facts.git_commit, facts.git_dirty, facts.git_unreadable), html.decode()


def commit(checkout):
    git(checkout, "add", ".")
    git(checkout, "commit", "-qm", "Add the audit")
    return git(checkout, "rev-parse", "HEAD")


def test_ones_own_checkout(checkout):
    assert recorded(checkout)[0] == (None, None, False)
    head = commit(checkout)
    assert recorded(checkout)[0] == (head, False, False)
    (checkout / "audits" / "a.yaml").write_text(SPEC + "title: New\n")
    assert recorded(checkout)[0] == (head, True, False)


@as_root
def test_another_users_checkout_gives_its_commit_and_runs_nothing(checkout, tmp_path):
    (checkout / ".gitattributes").write_text("* filter=own\n")
    head = commit(checkout)
    git(checkout, "config", "filter.own.clean", f"touch {tmp_path}/ran; cat")
    os.utime(checkout / "audits" / "a.yaml", (0, 0))
    for path in (checkout, *checkout.rglob("*")):
        os.chown(path, ANN, TEAM)
    facts, html = recorded(checkout)
    assert facts == (head, None, False)
    assert f"{head[:12]}; uncommitted changes were not checked" in html
    assert not (tmp_path / "ran").exists()


def test_a_commit_that_cannot_be_read_is_said_to_be(checkout, monkeypatch):
    commit(checkout)
    monkeypatch.setenv("PATH", "")
    facts, html = recorded(checkout)
    assert facts == (None, None, True)
    assert "commit could not be read" in html
