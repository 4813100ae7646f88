"""Which specs may run at the same time."""

import subprocess
from pathlib import Path

import pytest

from reportgen.cli import schedule
from reportgen.cli.schedule import Job, Schedule
from reportgen.sources.base import Resources
from reportgen.spec.load import load_spec

A, B, C = NAMES = [Path(name) for name in "abc"]


@pytest.fixture
def planned(tmp_path, monkeypatch):
    """Three specs on eight cores, of which `b` has the given keys."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(schedule, "usable_cores", lambda: 8)

    def plan(data="d.csv", more="", **resources):
        jobs = {}
        for name in NAMES:
            own = f"data: {{test: {data}}}\n{more}" if name == B else "data: {test: d.csv}"
            path = name.with_suffix(".yaml")
            path.write_text(f"version: 1\ncolumns: {{truth: t, prediction: p, id: i}}\n{own}")
            jobs[name] = Job(load_spec(path, {}), "reports" / name / "2026")
        return Schedule(jobs, Resources(**resources))

    return plan


@pytest.mark.parametrize(
    ("keys", "apart_from"),
    [
        ({}, []),
        ({"data": "'*.csv'"}, []),
        ({"more": "history: reports/b/*/report.json"}, []),
        ({"more": "history: reports/*/2025/report.json"}, []),
        ({"more": "history: reports/a/*/report.json"}, [A]),
        ({"more": "history: Reports/C/2026/report.json"}, [C]),
        ({"more": "history: reports/*/*/report.json"}, [A, C]),
        ({"more": "history: '**/report.json'"}, [A, C]),
        ({"more": "history: links/../reports/[a]/*/report.json"}, [A]),
        ({"more": "history: links/*/report.json"}, [C]),
        ({"more": "commentary: {summary: reports/a/2026/report.md}"}, [A]),
        ({"data": "reports/a"}, [A]),
        ({"data": "{path: d.csv, labels: reports/a/2026/review/review.csv}"}, [A]),
    ],
)
def test_a_spec_does_not_run_beside_one_whose_files_it_reads(planned, keys, apart_from):
    Path("links").mkdir()
    Path("links/latest").symlink_to("../reports/c/2026")
    Path("links/loop").symlink_to(".")
    plan = planned(**keys)
    assert [other for other in (A, C) if not plan.may_overlap(B, other)] == apart_from
    assert plan.may_overlap(A, C)


@pytest.mark.parametrize(
    ("given", "workers", "each"),
    [
        ({}, 3, Resources(2, "333333333B")),
        ({"threads": 2, "memory_limit": "1 GiB"}, 2, Resources(1, "536870912B")),
        ({"memory_limit": "0.5gb"}, 2, Resources(4, "250000000B")),
        ({"memory_limit": "400MB"}, 1, Resources(None, "400MB")),
        ({"memory_limit": "plenty"}, 1, Resources(None, "plenty")),
        ({"threads": 1}, 1, Resources(1)),
    ],
)
def test_the_workers_share_the_threads_and_the_memory(planned, given, workers, each):
    plan = planned(**given)
    assert (plan.workers, plan.resources_of(A)) == (workers, each)


def test_a_large_audit_has_the_machine_to_itself(planned):
    with Path("large.csv").open("wb") as large:
        large.truncate(100_000_000)
    plan = planned("large.csv")
    assert (plan.alone, plan.resources_of(B)) == ({B}, Resources())


def test_so_has_one_that_replaces_a_committed_report(planned):
    for name in "ab":
        Path("reports", name, "2026").mkdir(parents=True)
        Path("reports", name, "2026/report.json").touch()
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "add", "reports/a"], check=True)
    assert planned().alone == {A}
