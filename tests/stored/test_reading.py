"""A stored result from a later release opens. One that contradicts itself is refused."""

import json
from pathlib import Path

import pytest

from reportgen.stored.reading import Excerpt, Identity, read_part
from tests.support import ROOT

STORED = (ROOT / "tests/fixtures/v1/report.json").read_text("utf-8")
ESTIMATE = {"value": 0.41, "low": 0.3, "high": 0.5, "method": "new", "undefined": None}


def saved(name, document):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(json.dumps(document))
    return name


def from_a_later_release():
    result = json.loads(STORED)
    spec = result["spec"]
    result["novelty"] = {"kind": "new"}
    spec |= {"novelty": {"level": 3}, "scenario": "weather", "metrics": ["lift", "recall"]}
    spec["slices"].append({"column": "age", "edges": [25]})
    spec["columns"]["shoe_size"] = "size"
    spec["checks"] |= {"moon_phase": {"enabled": True, "max_tide": 3}}
    spec["checks"]["low_support"]["min_days"] = 3
    spec["requirements"].append({"metric": "lift", "min": 2})
    result["headline"].insert(0, "lift")
    result["overall"]["metrics"]["lift"] = ESTIMATE
    result["majority_baseline"]["lift"] = 1
    rule = result["requirements"][0] | {"metric": "lift", "status": "fail", "id": None}
    result["requirements"].append(rule | {"min": 2, "max": None, "estimate": ESTIMATE})
    result["checks"]["moon_phase"] = {"status": "fail", "finding": "found", "evidence": {"tide": 9}}
    result["checks"]["low_support"] = {"status": "warn", "finding": "novel", "evidence": {}}
    result["checks"]["duplicate_ids"] = {"status": "skipped", "finding": "no_moon", "evidence": {}}
    result["verdict"] = "fail"
    return result


@pytest.mark.parametrize("language", ["en", "zh"])
def test_it_renders_and_names_what_it_cannot_explain(command, language):
    result = from_a_later_release()
    result["spec"]["language"] = language
    done = command("render", saved("later/report.json", result), "--format", "html,md,junit")
    assert done.code == 0, done.err
    assert "later release" in done.err and "lift" in done.err and "spec.scenario" in done.err
    for name in ("report.html", "report.md", "report.xml"):
        text = Path("later", name).read_text("utf-8")
        assert "moon_phase" in text.replace("\\", "")
        assert "lift" in text


def test_diff_names_its_new_keys_and_checks(command):
    old, new = saved("a/r.json", json.loads(STORED)), saved("b/r.json", from_a_later_release())
    for pair in ((old, new), (new, old)):
        done = command("diff", *pair)
        assert done.code == 0, done.err
        for word in ("`novelty`", "`checks.moon_phase`", "min_days", "does not know"):
            assert word in done.out


def test_it_joins_the_history(command, project):
    saved("later/report.json", from_a_later_release() | {"name": "demo"})
    project("history: later/report.json\n")
    command("run", "report.yaml", "--out", "out", "--format", "html", "--as-of", "2027-06-01")
    history = json.loads(Path("out/report.json").read_bytes())["history"]
    assert history["skipped"] == []
    assert [edition["verdict"] for edition in history["editions"]] == ["fail", "pass"]


def test_a_signed_result_is_known_even_where_no_more_of_it_can_be_read(tmp_path):
    result = json.loads(STORED) | {"schema_version": 2, "verdict": "novel"}
    result["spec"]["sign_off"] = [{"role": "Owner", "decision": "Approved"}]
    path = saved(tmp_path / "report.json", result)
    assert read_part(path, Excerpt) is None
    assert read_part(path, Identity).is_signed


def without(*keys):
    def change(result):
        *parents, last = keys
        for key in parents:
            result = result[key]
        del result[last]

    return change


@pytest.mark.parametrize(
    ("change", "place"),
    [
        (lambda result: result.update(classes=[]), "classes"),
        (lambda result: result.update(headline=[]), "headline"),
        (lambda result: result.update(positive_class="other"), "classes"),
        (without("overall", "metrics", "recall"), "overall.metrics"),
        (without("overall", "per_class", "fraud"), "overall.per_class"),
        (without("majority_baseline", "recall"), "majority_baseline"),
        (without("data", "test"), "data"),
    ],
)
def test_an_inconsistent_result_is_refused(command, change, place):
    result = json.loads(STORED)
    change(result)
    path = saved("bad/report.json", result)
    for arguments in (("render", path, "--format", "md"), ("diff", path, path)):
        done = command(*arguments)
        assert done.code == 2
        assert f"({place}: " in done.err
