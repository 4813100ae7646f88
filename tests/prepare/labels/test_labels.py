"""Labels are text as typed; spellings that may be one class are never merged by a guess."""

import re

import pandas as pd
import pytest
import yaml

import reportgen
from reportgen import InputError
from reportgen.labels import as_yaml, canonical


@pytest.mark.parametrize(
    ("raw", "label"),
    [(" 1.0 ", "1"), ("010", "010"), ("1.10", "1.10"), ("TRUE", "true"), ("e\u0301", "é")],
)
def test_canonical(raw, label):
    assert canonical(raw) == label


@pytest.mark.parametrize(
    "text", ["no", "null", "010", "a: b #c", '"\\', "a\n\x85\u2028\0", "猫 😀"]
)
def test_text_survives_yaml(text):
    assert yaml.safe_load(f"[{as_yaml(text)}]") == [text]


def test_words_for_nothing_are_classes(audit):
    labels = ["NA", "None", "null", "010", "10"]
    assert sorted(audit({"t": labels, "p": labels}).classes) == sorted(labels)


def test_typed_labels_meet_written_ones():
    spec = {"version": 1, "columns": {"truth": "t", "prediction": "p"}, "positive_class": 1}
    spec["data"] = {"test": {"on_missing": "drop"}}
    frame = pd.DataFrame({"t": [1.0, 0.0, 1.0, None], "p": ["1", "0", "0", "1"]})
    result = reportgen.audit(spec, {"test": frame})
    assert result.overall.outcomes.model_dump() == {"tp": 1, "fp": 0, "fn": 1, "tn": 1}


@pytest.mark.parametrize("other", ["Legit", "LEGIT", "legit.", "ｌｅｇｉｔ"])
def test_the_suggested_rename_is_the_cure(audit, other):
    table = {"t": ["fraud", "legit", other], "p": ["fraud", "legit", "legit"]}
    with pytest.raises(InputError, match="differ only by") as caught:
        audit(table, positive_class="fraud")
    cure = yaml.safe_load(re.search(r"'(rename: .*})'", str(caught.value))[1])
    assert audit(table, positive_class="fraud", **cure).classes == ["fraud", "legit"]


def test_classes_may_differ_by_case_when_listed(audit):
    result = audit({"t": [*"aAb"], "p": [*"aab"]}, classes=[*"aAb"])
    assert result.overall.confusion["A"]["a"] == 1


@pytest.mark.parametrize(
    ("predicted", "keys", "message"),
    [
        ("ab", {}, "never guessed"),
        ("ab", {"positive_class": "c"}, "'c' is no class.*found 'a', 'b'"),
        ("01", {"positive_class": "a"}, "no predicted label is a class"),
    ],
)
def test_refusals(audit, predicted, keys, message):
    with pytest.raises(InputError, match=message):
        audit({"t": [*"ab"], "p": [*predicted]}, **keys)


@pytest.mark.parametrize(
    ("names", "last", "message"),
    [
        ("abc", 0.5, r"line 4: the probabilities sum to 0\.5"),
        ("abc", 1.5, r"line 4: '1\.5'.*outside 0 to 1"),
        ("abd", 1, "no column for the class 'c'"),
    ],
)
def test_bad_probabilities(audit, names, last, message):
    table = {"t": [*"abc"], "x": [1, 0, 0], "y": [0, 1, 0], "z": [0, 0, last]}
    with pytest.raises(InputError, match=message):
        audit(table, columns={"probabilities": dict(zip(names, "xyz", strict=True))})
