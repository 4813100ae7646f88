import json
import signal
from multiprocessing.process import BaseProcess
from pathlib import Path

import pytest

from reportgen import pipeline
from reportgen.cli.failures import received_signals
from tests.support import AS_OF, counted, csv_text

OPTIONS = ("--format", "json", "--as-of", AS_OF)


@pytest.fixture
def spec(tmp_path):
    """The model catches 90%."""
    (tmp_path / "d.csv").write_text(csv_text(counted(900, 100, 100, 900)))

    def write(stem, bar=0.5, data="d.csv", more=""):
        (tmp_path / f"{stem}.yaml").write_text(
            f"version: 1\ndata: {{test: {data}}}\ncolumns: {{truth: t, prediction: p, count: n}}\n"
            f"positive_class: 1\nrequirements: [{{metric: recall, min: {bar}}}]\n{more}"
        )
        return f"{stem}.yaml"

    return write


def written(folder="reports"):
    return sorted(
        path.parent.relative_to(folder).as_posix() for path in Path(folder).rglob("*.json")
    )


def test_each_gets_a_folder_and_the_worst_verdict_is_the_exit_code(command, spec):
    done = command("run", spec("a", bar=0.99), spec("b"), "b.yaml", "--out", "out", *OPTIONS)
    assert (done.code, done.err) == (1, "")
    assert written("out") == [f"a/{AS_OF}", f"b/{AS_OF}"]


def test_a_wrong_spec_or_missing_data_is_named_and_stops_no_other(command, spec):
    specs = spec("typo", more="titel: x"), "absent.yaml", spec("lost", data="no.csv"), spec("good")
    done = command("run", *specs, *OPTIONS)
    assert done.code == 2
    assert all(f"{name} gave no report" in done.err for name in specs[:3])
    assert written() == [f"good/{AS_OF}"]


def test_a_folder_that_cannot_be_written_stops_no_other(command, spec):
    Path("reports/a", AS_OF, "report.json").mkdir(parents=True)
    done = command("run", spec("a"), spec("b", bar=0.99), *OPTIONS)
    assert done.code == 3
    assert "a.yaml gave no report" in done.err
    assert Path("reports/b", AS_OF, "report.json").is_file()


def test_the_second_spec_for_a_folder_does_not_overwrite_the_first(command, spec):
    done = command("run", spec("a", more="name: x/y"), spec("b", 0.99, more="name: x-y"), *OPTIONS)
    assert done.code == 2
    assert "would overwrite the report of a.yaml" in done.err
    assert json.loads(Path("reports/x-y", AS_OF, "report.json").read_text())["name"] == "x/y"


def test_a_variable_must_be_used_by_some_spec(command, spec):
    specs = spec("a", more="vars: {month: null}\nedition: ${month}"), spec("b")
    typo = command("run", *specs, "--var", "moth=2026-10", *OPTIONS)
    assert (typo.code, written()) == (2, [])
    assert "Did you mean 'month'" in typo.err
    assert command("run", *specs, "--var", "month=2026-10", *OPTIONS).code == 0
    assert written() == ["a/2026-10", f"b/{AS_OF}"]


@pytest.fixture
def no_processes(monkeypatch):
    def refuse(process):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(BaseProcess, "start", refuse)


def test_without_processes_they_run_in_turn(command, spec, no_processes):
    done = command("run", spec("a", bar=0.99), spec("lost", data="no.csv"), spec("b"), *OPTIONS)
    assert (done.code, written()) == (2, [f"a/{AS_OF}", f"b/{AS_OF}"])
    assert done.err.startswith("lost.yaml gave no report")


def test_a_signal_stops_all_even_if_a_library_replaces_its_exception(
    command, spec, monkeypatch, no_processes
):
    started = []

    def interrupted(spec, *arguments):
        started.append(spec.name)
        received_signals.append(signal.SIGTERM)
        raise RuntimeError("Query interrupted")

    monkeypatch.setattr(pipeline, "run_audit", interrupted)
    done = command("run", spec("a"), spec("b"), *OPTIONS)
    assert (done.code, done.err, started) == (143, "", ["a"])
