"""Three monthly editions, with a change before the third."""

import json

import pytest
import yaml

import reportgen
from reportgen.diff.verification import verify_result
from reportgen.outputs.rendering import render
from reportgen.overview.gather import gather
from tests.report.support import rendered, sound_pages, text_of
from tests.support import csv_text

SPEC = {
    "version": 1,
    "name": "fraud",
    "vars": {"month": None},
    "edition": "${month}",
    "data": {"test": "${month}.csv"},
    "columns": {"truth": "t", "score": "s", "count": "n"},
    "positive_class": 1,
    "threshold": 0.8,
    "scenario": "fraud",
    "costs": {"fp": 5, "fn": 20, "currency": "USD"},
    "requirements": [{"metric": "recall", "min": 0.5}],
    "history": "reports/*/report.json",
}
PREVIOUS = {"data": SPEC["data"] | {"previous": {"path": "${month-1}.csv", "optional": True}}}
LOGGED = PREVIOUS | {"columns": SPEC["columns"] | {"prediction": "p"}}
CHALLENGED = {"challengers": {"new": {"score": "q"}}, "max_flag_rate": 0.5}


@pytest.fixture
def month(tmp_path):
    """Of 400 positives, `top` score 0.8, `middle` 0.4 and the rest 0.1. `q` ranks the first two."""

    def publish(number, middle=184, top=100, **keys):
        spec, name = SPEC | keys, f"2026-{number:02}"
        scores = [0.8, 0.4, 0.1] * 2
        table = {
            "t": [1, 1, 1, 0, 0, 0],
            "s": scores,
            "q": [0.9, 0.9, 0.1, 0.1, 0.1, 0.1],
            "p": [int(score >= (spec["threshold"] or 1)) for score in scores],
            "n": [top, middle, 400 - top - middle, 20, 200, 4_000 + number],
        }
        (tmp_path / f"{name}.csv").write_text(csv_text(table))
        (tmp_path / "spec.yaml").write_text(yaml.safe_dump(spec))
        result = reportgen.audit(tmp_path / "spec.yaml", vars={"month": name}, as_of=f"{name}-28")
        reportgen.write(result, tmp_path / "reports" / name, "json")
        return result

    return publish


def advised(month, middle=184, **keys):
    month(9, **keys)
    option = month(10, **keys).options["threshold"]
    assert (option.urged, option.change["threshold"]) == (True, 0.4)
    return month(11, middle, **keys, threshold=0.4)


@pytest.mark.parametrize("keys", [{}, PREVIOUS, LOGGED])
@pytest.mark.parametrize(
    ("middle", "kept", "words"),
    [
        (180, "as_promised", "25% to 70% (likely 65–74%), in line with the 71% promised"),
        (240, "better", "25% to 85% (likely 81–88%), better than the 71% promised"),
        (128, "short", "25% to 57% (likely 52–62%), clearly worse than the 71% promised"),
    ],
)
def test_the_promise_is_set_against_what_happened(month, keys, middle, kept, words):
    result = advised(month, middle, **keys)
    change, text = result.facts.rule_change, text_of(result)
    assert (change.since, change.option, change.advised) == ("2026-10", "threshold", True)
    recall = change.figures[0]
    assert (recall.before.value, recall.promised, recall.kept) == (0.25, 0.71, kept)
    assert "the threshold moved from 0.8 to 0.4, as advised" in text and words in text
    assert result.checks["regression"].counts == (kept == "short")
    assert "roll back" not in text and "from 71%" not in text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_recut_period_says_so_and_a_first_pass_is_not_getting_worse(month, tmp_path, language):
    result = advised(month, 128, **PREVIOUS, language=language)
    assert result.checks["regression"].finding == "decided_anew"
    basis = "last period's cases, decided today's way" if language == "en" else "按现行方式重算"
    assert basis in sound_pages(rendered(result, "pdf"))[0].replace("’", "'")
    assert "25%" in rendered(result, "md").decode()
    [concern] = gather(tmp_path / "reports", [], result.as_of, "en").attention
    assert concern.kind == "concern" and "said “Falls short”" in concern.text


@pytest.mark.parametrize("keys", [{}, PREVIOUS, LOGGED])
@pytest.mark.parametrize(("middle", "has_fallen"), [(184, False), (60, True)])
def test_a_change_on_purpose_is_no_fall_and_hides_none(month, keys, middle, has_fallen):
    month(10, **keys, threshold=0.4, requirements=[])
    result = month(11, middle, **keys, requirements=[])
    text = text_of(result)
    assert (result.facts.rule_change.option, result.facts.rule_change.advised) == (None, False)
    assert "0.8. Recall (the share of “t = 1” cases caught) went from 71% to 25%" in text
    assert result.checks["decay"].evidence.get("metric") == ("roc_auc" if has_fallen else None)
    assert result.checks["regression"].counts == (has_fallen and keys is LOGGED)
    assert "roll back" not in text and "Recall fell" not in text


def test_a_switch_to_the_challenger_is_held_to_its_figures(month):
    assert month(10, **CHALLENGED).options["challenger:new"].urged
    result = month(11, 180, columns=SPEC["columns"] | {"score": "q"})
    change = result.facts.rule_change
    assert (change.keys, change.option) == (["model"], "challenger:new")
    assert (change.figures[0].promised, change.figures[0].kept) == (0.71, "as_promised")
    assert "the model was replaced by “new”, as advised" in text_of(result)


def test_a_new_version_that_is_worse_is_still_a_fall(month):
    month(10, **PREVIOUS, threshold=0.4, model_version="1")
    result = month(11, 128, **PREVIOUS, threshold=0.4, model_version="2")
    assert (result.facts.rule_change.keys, result.checks["regression"].finding) == (
        ["model"],
        "found",
    )


def test_a_result_that_was_stored_without_options_still_promised(month, tmp_path):
    month(10)
    path = tmp_path / "reports/2026-10/report.json"
    stored = json.loads(path.read_bytes())
    del stored["options"], stored["conclusion"]
    path.write_text(json.dumps(stored))
    assert month(11, threshold=0.4).facts.rule_change.figures[0].promised == 0.71


def test_the_same_cases_test_no_promise(month):
    month(10)
    result = month(11, threshold=0.4, data={"test": "2026-10.csv"})
    assert "new ones have yet to test the change" in text_of(result)
    assert "promised." not in rendered(result, "md").decode()


def test_other_keys_are_no_change(month):
    month(10)
    assert month(11, title="New", costs={"fp": 1, "fn": 2}).facts.rule_change is None


def test_a_rerun_is_the_same_and_verify_needs_no_history(month, tmp_path):
    first = advised(month, 128)
    assert render(month(11, 128, threshold=0.4), ["json"]) == render(first, ["json"])
    (tmp_path / "reports/2026-10/report.json").unlink()
    path = tmp_path / "reports/2026-11/report.json"
    assert verify_result(path, tmp_path / "spec.yaml", {}, None) == 0


def test_a_hand_over_is_held_to_its_promise(month):
    keys = {"threshold": None, "requirements": [], "costs": {"fp": 20, "fn": 20}}
    rule = {"between": [0.8, 0.8], "cost": 1}
    option = month(10, **keys, hand_over=rule).options["hand_over"]
    change = month(11, **keys, hand_over=rule | option.change["hand_over"]).facts.rule_change
    assert (change.keys, change.option) == (["hand_over"], "hand_over")
    assert {figure.kept for figure in change.figures} == {"as_promised"}


def test_each_label_s_threshold_is_held_to_its_promise(audit, tmp_path):
    keys = {
        "task": "multilabel",
        "columns": {"probabilities": {"a": "pa", "b": "pb"}},
        "history": str(tmp_path / "reports/*/report.json"),
    }
    table = {"t": ["a", "b", "a", "b"], "pa": [0.9, 0.1, 0.3, 0.1], "pb": [0.1, 0.9, 0.1, 0.3]}
    first = audit(table | {"n": [200] * 4}, edition="2026-10", threshold=0.5, **keys)
    reportgen.write(first, tmp_path / "reports/first", "json")
    threshold = first.options["by_label"].change["threshold"]
    second = audit(table | {"n": [201] * 4}, edition="2026-11", threshold=threshold, **keys)
    assert second.facts.rule_change.option == "by_label"
    assert "went from 50% to 100.0%" in text_of(second)
