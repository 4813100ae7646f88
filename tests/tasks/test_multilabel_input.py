"""What a multi-label audit refuses, with the place and the cure."""

import re

import pytest

import reportgen
from reportgen.errors import InputError
from reportgen.outputs.rendering import render
from reportgen.prepare.labels.set_texts import members_of
from tests.report.support import text_of
from tests.tasks.label_sets import audit_sets, simulated

TABLE = {
    "t": ["a", "a|b", "", "b"],
    "p": ["a", "b", "c", ""],
    "y_a": [1, 1, 0, 0],
    "y_b": [0, 1, 2, 1],
    "s_a": [0.9, 0.4, 0.1, 0.2],
    "s_b": [0.1, 0.7, 0.2, 0.3],
}
SCORED = {"truth": "t", "probabilities": "s_*"}
LOGGED = {"columns": {"truth": "t", "prediction": "p"}, "threshold": None}
PRICED = {"costs": {"fp": 1, "fn": {"column": "c"}}}
MAPPED = {"columns": SCORED | {"truth": {"a": "y_a", "b": "y_b"}}, "label_separator": None}


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("a | b", ["a", "b"]),
        ('["a|b", "c"]', ["a|b", "c"]),
        ("[1, 2.0]", ["1", "2"]),
        ("[1 2]", ["1", "2"]),
        ("('a',)", ["a"]),
        ("{a,b}", ["a", "b"]),
        ("[\"it's\", 'b']", ["it's", "b"]),
        ("[np.str_('a'), np.str_('b')]", ["a", "b"]),
        ("(a)|(b)", ["(a)", "(b)"]),
        ("set()", []),
    ],
)
def test_the_labels_in_a_text(text, labels):
    assert members_of(text, "|") == labels


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"positive_class": "a"}, "positive_class"),
        ({"hand_over": {"below": 0.5}}, "hand_over"),
        ({"top_k": 2}, "top_k"),
        ({"score_direction": "lower"}, "score_direction"),
        ({"max_flag_rate": 0}, "max_flag_rate"),
        ({"production_prevalence": 0.1}, "production_prevalence"),
        ({"fairness": {"favourable": "a", "groups": ["p"]}}, "fairness"),
        ({"costs": {"fp": 1, "fn": 1, "tp": {"column": "y_a"}}}, "costs.tp"),
        ({"costs": {"matrix": {"a": {"b": 1}}}}, "costs.matrix"),
        ({"columns": SCORED | {"top": "p"}}, "columns.top"),
    ],
)
def test_a_key_that_does_not_fit_is_refused_by_name(tmp_path, keys, place):
    with pytest.raises(
        InputError, match=rf"{re.escape(place)}: does not fit task: multilabel\. \w"
    ):
        audit_sets(tmp_path, TABLE, **keys)


@pytest.mark.parametrize(
    ("changes", "keys", "message"),
    [
        ({}, LOGGED | {"classes": ["a", "b"]}, "line 4.*unknown label.*under classes"),
        ({"t": ["a", "a|z", "", "b"]}, {}, "line 3.*unknown label"),
        ({"t": ["a", "['a', 'b", "", "b"]}, {}, "line 3.*cut off"),
        ({"t": ["a", "A|b", "", "b"]}, LOGGED, "differ only by case"),
        ({"t": ["[1, 0, 1]"] * 4}, LOGGED, "line 2.*give each label a column"),
        ({"t": ["[]", '["a"]', "", "[]"]}, {}, "line 4.*missing value"),
        ({"t": [""] * 4}, {}, "no case has a true label"),
        ({}, LOGGED | {"label_separator": None}, "line 3.*Set label_separator"),
        ({}, MAPPED, "line 4.*neither 0 nor 1"),
        ({"y_b": [0, "", 1, 1]}, MAPPED, "line 3.*on_missing"),
        ({"s_b": [0.1, 1.7, 0.2, 0.3]}, {}, "line 3.*no probability"),
        ({"w": [0] * 4}, {"columns": SCORED | {"weight": "w"}}, "every weight or count is 0"),
        ({"c": [1, "", 0, 1]}, PRICED, "line 3.*missing value"),
        ({}, {"classes": ["a", "b", "c"]}, "has no column for"),
        ({}, {"answers": {"ignore": "case"}}, "answers: has no effect"),
        ({}, {"threshold": None}, "need a threshold"),
        ({}, {"threshold": {"by_label": {"a": 0.3}}}, "no threshold for.*set default"),
        ({}, {"threshold": {"by_label": {"z": 0.3}, "default": 0.5}}, "by_label.z: .* no label"),
        ({}, {"threshold": {"by_label": {"a": 3}, "default": 0.5}}, "outside 0 to 1"),
        ({}, {"metrics": ["accuracy"]}, "subset_accuracy"),
        ({}, {"requirements": [{"metric": "recall", "min": 0.5}]}, "macro_recall"),
    ],
)
def test_bad_input(tmp_path, changes, keys, message):
    with pytest.raises(InputError, match=message):
        audit_sets(tmp_path, TABLE | changes, **keys)


@pytest.mark.parametrize(
    "keys",
    [
        {"label_separator": "|"},
        {"threshold": {"by_label": {"a": 0.5}}},
        {"columns": {"truth": {"a": "y_a", "b": "y_b"}}},
        {"metrics": ["hamming_loss"]},
    ],
)
def test_other_tasks_refuse_its_keys(audit, keys):
    with pytest.raises(InputError, match="needs task: multilabel"):
        audit(TABLE, **keys)


def test_sets_that_are_read_as_classes_point_to_the_task(audit):
    table = simulated(0).columns()
    result = audit({name: [text or "none" for text in table[name]] for name in ("t", "p")})
    assert result.checks["suspect_labels"].finding == "label_sets"
    assert b"multilabel" in render(result, ["md"])["report.md"]


@pytest.mark.parametrize("mark", ["#", " "])
@pytest.mark.parametrize("named", [None, "|"])
@pytest.mark.parametrize("sets", ["a,b,c,a_b,b_c", "a,a_b,a_c,a_b_c"])
def test_sets_that_no_named_separator_parts_are_refused(audit, sets, mark, named):
    texts = sets.replace("_", mark).split(",")
    table = {"t": texts, "p": texts[::-1]}
    with pytest.raises(InputError, match=f"line .*label_separator to '{mark}'"):
        audit(table, task="multilabel", label_separator=named)
    assert audit(table, task="multilabel", label_separator=mark).classes == list("abc")


@pytest.mark.parametrize(
    "texts",
    [
        ["good", "very good", "bad", "very bad", ""],
        ["deep|learning", "deep", "deep learning", "machine", "machine learning"],
    ],
)
def test_labels_of_several_words_stay_whole(audit, texts):
    result = audit({"t": texts, "p": texts[::-1]}, task="multilabel", label_separator="|")
    assert texts[1] in result.classes and texts[2] in result.classes


@pytest.mark.parametrize("role", ["previous", "validation", "train"])
def test_an_optional_source_may_be_absent(tmp_path, role):
    (path := tmp_path / "d.csv").write_text("t,p_a,p_b\na|b,0.9,0.2\nb,0.1,0.8\na,0.7,0.6\n")
    data = {"test": str(path), role: {"path": str(tmp_path / "none.csv"), "optional": True}}
    columns = {"truth": "t", "probabilities": "p_*"}
    keys = {"task": "multilabel", "label_separator": "|", "threshold": 0.5}
    result = reportgen.audit({"version": 1, "data": data, "columns": columns, **keys})
    assert result.overall.metrics["micro_f1"].value == 0.75
    assert result.thresholds.chosen_on == "test"


@pytest.mark.parametrize(("language", "shown"), [("en", "typing slip"), ("zh", "笔误")])
def test_a_misspelt_label_is_suspect(audit, language, shown):
    given = ["food|price", "price", "food"] * 10
    table = {"t": ["food|pirce", *given[1:]], "p": given}
    result = audit(table, task="multilabel", label_separator="|", language=language)
    assert result.checks["suspect_labels"].evidence["labels"] == ["pirce"]
    assert result.conclusion.kind == "cannot_tell"
    assert shown in text_of(result)
