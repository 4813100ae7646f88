import pytest

from reportgen import write
from reportgen.outputs.rendering import render
from tests.support import counted


@pytest.fixture
def publish(audit, tmp_path):
    def edition(name=None, caught=90, as_of="2026-12-01", threshold=0.5, **keys):
        table = {"t": [1, 1, 0], "s": [0.9, 0.1, 0.1], "n": [caught, 100 - caught, 100]}
        history = str(tmp_path / "reports/*/report.json")
        keys |= {"positive_class": 1, "threshold": threshold, "history": history}
        result = audit(table, as_of=as_of, edition=name, **keys)
        write(result, tmp_path / "reports" / result.edition, "json")
        return result

    return edition


def recalls(result):
    return [(entry.edition, entry.metrics["recall"].value) for entry in result.history.editions]


def test_the_first_edition_has_only_itself(publish):
    assert recalls(publish("2026-09")) == [("2026-09", 0.9)]


def test_a_late_rerun_replaces_its_edition_and_sees_only_earlier_ones(publish):
    for name, caught in (("2026-09", 90), ("2026-10", 80), ("2026-11", 70)):
        publish(name, caught)
    assert recalls(publish("2026-10", 85, "2027-01-05")) == [("2026-09", 0.9), ("2026-10", 0.85)]
    assert [recall for _, recall in recalls(publish("2026-12", 60))] == [0.9, 0.85, 0.7, 0.6]


def test_editions_that_are_no_dates_go_by_their_reports_dates(publish):
    publish("spring", as_of="2026-04-01")
    publish("winter", as_of="2026-12-01")
    assert [name for name, _ in recalls(publish("autumn", as_of="2026-10-01"))] == [
        "spring",
        "autumn",
    ]


def test_another_models_results_are_left_out_and_counted(publish, audit, tmp_path):
    other = audit(counted(1, 1, 9, 9), positive_class=1, name="other", edition="2026-09")
    write(other, tmp_path / "reports/other", "json")
    result = publish("2026-10")
    assert recalls(result) == [("2026-10", 0.9)]
    assert b"1 result is left out" in render(result, ["html"])["report.html"]


def test_changes_of_spec_and_threshold_are_marked(publish):
    publish(as_of="2026-08-01")
    publish(as_of="2026-09-01", caught=80)
    publish(as_of="2026-10-01", title="New")
    editions = publish(as_of="2026-11-01", title="New", threshold=0.4).history.editions
    marks = [(entry.spec_changed, entry.threshold_changed) for entry in editions]
    assert marks == [(False, False), (False, False), (True, False), (True, True)]


@pytest.mark.parametrize(
    "content", [b"", b'{"name": "cut sho', b"\xff\xfe", b'{"schema_version": 2}']
)
def test_a_damaged_file_is_named_and_skipped(publish, tmp_path, content):
    publish("2026-09")
    (damaged := tmp_path / "reports/2026-10/report.json").parent.mkdir()
    damaged.write_bytes(content)
    result = publish("2026-11")
    assert [path[7:] for path in result.history.skipped] == ["/2026-10/report.json"]
    assert [name for name, _ in recalls(result)] == ["2026-09", "2026-11"]
    if not content:
        assert b"2026-10/report.json" in render(result, ["html"])["report.html"]
