"""Each challenger's answers are read in its own way."""

import json

import pandas as pd
import pytest
import yaml

import reportgen
from reportgen import InputError
from reportgen.changes.keys import changes_between
from reportgen.spec.load import load_spec
from tests.analyses.replay import assert_promises_kept
from tests.support import AS_OF, cli, csv_text

SHARED = {"pattern": r"Answer: (\w+)", "ignore": ["case"]}
BRACKETS = r"\[(.+)\]"
TABLE = {
    "t": ["a", "a", "b", "b"],
    "p": ["Answer: a", "answer: A", "Answer: a", "Answer: b"],
    "same": ["Answer: b", "ANSWER: B", "Answer: B", "Hm"],
    "boxed": ["[A]", "[a!]", "[b]", "Answer: b"],
    "word": ["A", "a!", "B", "b"],
    "plain": ["a", "a!", "b", "a"],
    "n": [40, 30, 20, 10],
}
CHALLENGERS = {
    "same": {"prediction": "same"},
    "boxed": {"prediction": "boxed", "answers": {"pattern": BRACKETS}},
    "loose": {
        "prediction": "boxed",
        "answers": {"pattern": BRACKETS, "ignore": ["case", "punctuation"]},
    },
    "strict": {"prediction": "same", "answers": {"pattern": r"Answer: (b)", "ignore": []}},
    "word": {"prediction": "word", "answers": {"pattern": None}},
    "plain": {"prediction": "plain", "answers": None},
}
CONFUSIONS = {
    "same": {"a": {"b": 70}, "b": {"b": 20, "(unread)": 10}},
    "boxed": {"a": {"a": 40, "a!": 30}, "b": {"b": 20, "(unread)": 10}},
    "loose": {"a": {"a": 70}, "b": {"b": 20, "(unread)": 10}},
    "strict": {"a": {"b": 40, "(unread)": 30}, "b": {"(unread)": 30}},
    "word": {"a": {"a": 40, "a!": 30}, "b": {"b": 30}},
    "plain": {"a": {"a": 40, "a!": 30}, "b": {"b": 20, "a": 10}},
}
COLUMNS = {"truth": "t", "prediction": "p", "count": "n"}
KEYS = {"columns": COLUMNS, "task": "multiclass", "answers": SHARED, "challengers": CHALLENGERS}


def audited(table, **keys):
    """Pasting each option's change must give what it promised."""
    tables = {"test": pd.DataFrame(table)}
    result = reportgen.audit({"version": 1, **keys}, tables, as_of=AS_OF)
    assert all(result.options[f"challenger:{name}"].change for name in keys["challengers"])
    assert_promises_kept(result, tables)
    return result


def confusions(result):
    return {name: one.evaluation.confusion for name, one in result.challengers.items()}


def test_each_key_replaces_that_of_the_spec():
    result = audited(TABLE, **KEYS)
    assert result.overall.confusion == {"a": {"a": 70}, "b": {"a": 20, "b": 10}}
    assert confusions(result) == CONFUSIONS
    changes = {name: result.options[f"challenger:{name}"].change for name in CHALLENGERS}
    assert {name: change.get("answers", "kept") for name, change in changes.items()} == {
        "same": "kept",
        "boxed": {"pattern": BRACKETS},
        "loose": {"pattern": BRACKETS, "ignore": ["case", "punctuation"]},
        "strict": {"pattern": "Answer: (b)", "ignore": []},
        "word": {"pattern": None},
        "plain": None,
    }


@pytest.mark.parametrize(
    "task",
    [
        {"positive_class": "a", "costs": {"fp": 1, "fn": 5}},
        {"task": "ordinal", "classes": [*"abc"]},
    ],
)
def test_only_the_challenger_answers_in_free_text(task):
    own = {"loose": CHALLENGERS["loose"]}
    result = audited(TABLE, columns=COLUMNS | {"prediction": "plain"}, challengers=own, **task)
    assert result.overall.confusion["a"] == {"a": 40, "a!": 30}
    assert confusions(result)["loose"]["a"] == {"a": 70}


def test_one_text_is_a_hand_over_of_one_model_and_a_stray_of_another():
    table = {"t": [*"abb"], "p": ["a", "b", "Unsure!"], "n": [20, 20, 10]}
    own = {"new": {"prediction": "p", "answers": {"ignore": "punctuation"}}}
    keys = {"task": "multiclass", "hand_over": {"predictions": ["unsure"]}}
    result = audited(table, columns=COLUMNS, challengers=own, **keys)
    assert result.overall.confusion["b"] == {"b": 20, "Unsure!": 10}
    assert result.challengers["new"].evaluation.metrics["automation_rate"].value == 0.8


def test_a_stray_may_be_spelt_otherwise_than_free_text_spells_it():
    table = {"t": [*"abb"], "p": ["a", "b", "Maybe"], "q": ["A", "B", "MAYBE"], "n": [9, 9, 9]}
    own = {"new": {"prediction": "q", "answers": {"ignore": "case"}}}
    result = audited(table, columns=COLUMNS, task="multiclass", challengers=own)
    assert result.overall.confusion["b"] == {"b": 9, "Maybe": 9}
    assert confusions(result)["new"]["b"] == {"b": 9, "maybe": 9}


def test_several_labels(audit):
    table = {
        "t": ["a,b", "a", "b", "[]"],
        "p": ["a", "a", "b", "b"],
        "q": ["Tags: A, B.", "Tags: a", "Tags: a", "Tags: []"],
        "n": [40, 30, 20, 10],
    }
    answers = {"pattern": "Tags: (.+)", "ignore": ["case", "punctuation"]}
    keys = {"task": "multilabel", "label_separator": ","}
    keys["challengers"] = {"new": {"prediction": "q", "answers": answers}}
    result = audited(table, columns=COLUMNS, **keys)
    assert result.overall.metrics["subset_accuracy"].value == 0.5
    assert result.challengers["new"].evaluation.metrics["subset_accuracy"].value == 0.8
    table["q"][3] = "None of them"
    with pytest.raises(
        InputError, match=r"line 5: .*must match challengers\.new\.answers\.pattern"
    ):
        audit(table, **keys)


@pytest.mark.parametrize(
    ("challenger", "message"),
    [
        ("{prediction: plain}", r": answers\.pattern reads none.*Set challengers\.new\.answers\."),
        (
            "{prediction: plain, answers: {pattern: x}}",
            r"new\.answers\.pattern reads none.*Correct",
        ),
        (
            "{prediction: boxed, answers: null}",
            r"no predicted label.*set challengers\.new\.answers\.",
        ),
        ("{prediction: same, answers: {ignore: []}}", r"set challengers\.new\.answers\.ignore"),
        ("{prediction: p, answers: {pattern: '(a)(b)'}}", r"line 7: .*answers\.pattern: has 2 g"),
        (
            "{prediction: p, answers: {pattern: '(a{999}){9}'}}",
            r"new\.answers\.pattern: is too lar",
        ),
        ("{prediction: p, answers: {patern: a}}", r"line 7: .*Did you mean .pattern"),
        ("{prediction: p, answers: plain}", r"line 7: challengers\.new\.answers: expected a map"),
        ("{score: n, threshold: 1, answers: {ignore: case}}", r"line 7: .*answers: has no effect"),
    ],
)
def test_a_refusal_names_the_challengers_key(tmp_path, challenger, message):
    (tmp_path / "d.csv").write_text(csv_text(TABLE))
    (spec := tmp_path / "report.yaml").write_text(
        f"version: 1\ndata: {{test: d.csv}}\ncolumns: {json.dumps(COLUMNS)}\npositive_class: a\n"
        f"answers: {json.dumps(SHARED)}\nchallengers:\n  new: {challenger}\n"
    )
    with pytest.raises(InputError, match=message):
        reportgen.audit(spec, as_of=AS_OF)


def test_extends_merges_its_keys_and_diff_tells_null_from_absent(tmp_path):
    (base := tmp_path / "base.yaml").write_text(yaml.safe_dump({"version": 1, **KEYS}))
    own = {"boxed": {"answers": {"ignore": []}}, "same": {"answers": {"pattern": None}}}
    old = load_spec(base, to_run=False)
    new = load_spec({"version": 1, "extends": str(base), "challengers": own}, to_run=False)
    assert dict(new.challengers["boxed"].answers.over(new.answers)) == {
        "pattern": BRACKETS,
        "ignore": [],
    }
    assert old.challengers["same"] != new.challengers["same"]
    assert [change.key for change in changes_between(old, new)] == [
        "challengers.boxed.answers",
        "challengers.same.answers",
    ]


def test_the_report_accounts_for_unread_answers_and_verifies(tmp_path):
    table = {key: [*values, values[0]] for key, values in TABLE.items()}
    table["boxed"][4], table["n"][4] = "Ask Ann Lee, who wrote it", 4
    (tmp_path / "d.csv").write_text(csv_text(table))
    spec = {"version": 1, "data": {"test": "d.csv"}, **KEYS}
    (tmp_path / "report.yaml").write_text(yaml.safe_dump(spec))
    cli("run", "report.yaml", "--format", "json,html", "--out", "out", cwd=tmp_path)
    stored, page = ((tmp_path / "out" / f"report.{kind}").read_text() for kind in ("json", "html"))
    assert json.loads(stored)["data"]["test"]["unread_by_challenger"]["boxed"] == ["Answer: b"]
    # 14 of 104.
    assert "13% of the cases count as mistakes of “boxed”" in page
    assert "Ann Lee" not in stored + page
    assert cli("verify", "out/report.json", "--spec", "report.yaml", cwd=tmp_path).returncode == 0
