"""The forms that scores, answers, costs and true sets may take, each against a plainer one."""

import json

import numpy as np
import pytest
from sklearn import metrics as sk

from reportgen.errors import InputError
from reportgen.outputs.formats import render
from tests.report.support import text_of
from tests.support import csv_text
from tests.tasks.label_sets import audit_sets, simulated

NOW, THEN = simulated(0, count=200, labels=3), simulated(1, count=200, labels=3)
SCORED = {"truth": "t", "probabilities": "s_*"}
PARTS = ("overall", "slices", "previous", "challengers", "facts")


def whole_audit(folder, more=lambda cases: {}, **keys):
    """With slices, an earlier period and a challenger. `more` gives further columns."""
    now, then = (
        cases.columns() | {"g": np.arange(200) % 2} | more(cases) for cases in (NOW, THEN)
    )
    challengers = {"eager": {"probabilities": "s_*", "threshold": 0.3, "score_kind": "probability"}}
    keys = {"slices": ["g"], "challengers": challengers, "costs": {"fp": 1, "fn": 3}} | keys
    return audit_sets(folder, now, others={"previous": then}, **keys)


def leaves(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, one in items for at, leaf in leaves(one, f"{path}.{key}").items()}


def assert_alike(got, expected, parts=PARTS):
    ours, theirs = (leaves(one.model_dump(include=set(parts))) for one in (got, expected))
    assert ours and ours == pytest.approx(theirs)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return whole_audit(tmp_path_factory.mktemp("plain"))


def by_position(labels, row):
    return row


def by_rank(labels, row):
    return [{"label": one, "score": p} for p, one in sorted(zip(row, labels, strict=True))]


@pytest.mark.parametrize(("form", "classes"), [(by_position, NOW.labels), (by_rank, None)])
def test_a_column_of_vectors(tmp_path, plain, form, classes):
    def vectors(cases):
        return {"v": [json.dumps(form(cases.labels, row)) for row in cases.scores.tolist()]}

    keys = {"columns": SCORED | {"probabilities": "v"}, "classes": classes}
    keys["challengers"] = {"eager": {"probabilities": "v", "threshold": 0.3}}
    assert_alike(whole_audit(tmp_path, vectors, **keys), plain, (*PARTS, "thresholds"))


@pytest.mark.parametrize(
    ("scores", "classes", "message"),
    [
        (NOW.scores, None, "line 2.*List classes in the order"),
        (NOW.scores[:, :2], NOW.labels, "line 2.*length of 2"),
        (NOW.scores * 2, NOW.labels, "line .*no probability"),
        (-np.sort(-NOW.scores), NOW.labels, "is sorted"),
    ],
)
def test_bad_vectors(tmp_path, scores, classes, message):
    table = NOW.columns() | {"v": list(map(str, scores.tolist()))}
    with pytest.raises(InputError, match=message):
        audit_sets(tmp_path, table, columns=SCORED | {"probabilities": "v"}, classes=classes)
