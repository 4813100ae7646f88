"""`rename` for one column, for both, and for an empty prediction."""

import pytest

from reportgen import InputError
from reportgen.changes.keys import changes_between
from reportgen.spec.load import load_spec
from tests.checks.cases import rows

OUTLIERS = rows("t p n", (1, -1, 45), (1, 1, 5), (0, -1, 10), (0, 1, 140))


def outcomes(evaluation):
    return tuple(evaluation.outcomes.model_dump().values())


def test_predictions_alone_are_renamed_for_every_model_and_period(audit):
    rename = {"prediction": {"-1": "1", "1": "0"}}
    result = audit(
        OUTLIERS | {"q": [-1, -1, 1, 1]},
        others={"previous": OUTLIERS, "train": OUTLIERS},
        positive_class=1,
        rename=rename,
        challengers={"perfect": {"prediction": "q"}},
    )
    assert outcomes(result.overall) == outcomes(result.previous.evaluation) == (45, 10, 5, 140)
    assert outcomes(result.challengers["perfect"].evaluation) == (50, 0, 0, 150)
    assert result.spec.model_dump()["rename"] == rename


def test_a_nested_entry_wins_over_a_flat_one(audit):
    rename = {"1": "good", "0": "good", "-1": "bad", "truth": {"1": "bad"}}
    result = audit(OUTLIERS, positive_class="bad", rename=rename)
    assert outcomes(result.overall) == (45, 10, 5, 140)


def test_a_raw_label_may_be_called_truth(audit):
    table = {"t": ["truth", "lie"], "p": ["truth", "truth"]}
    result = audit(table, positive_class="lie", rename={"truth": "honest"})
    assert result.overall.confusion == {"lie": {"honest": 1}, "honest": {"honest": 1}}


@pytest.mark.parametrize(
    ("truth", "predicted", "rename", "key"),
    [
        ([1, 0], [-1, 1], {-1: 1, 1: 0}, "prediction"),
        ([0, 1, 2], [1, 2, 3], {1: 0, 2: 1, 3: 2}, "prediction"),
        ([1, 2, 3], [0, 1, 1], {0: 1, 1: 2, 2: 3}, "prediction"),
        ([1, 2, 5], [0, 0, 1], {1: 0, 2: 0, 5: 1}, "truth"),
    ],
)
def test_overlapping_codes_are_refused_and_the_named_key_cures_it(
    audit, truth, predicted, rename, key
):
    table = {"t": truth, "p": predicted}
    with pytest.raises(InputError, match=rf"put its entries under rename\.{key}"):
        audit(table, positive_class=1, rename=rename)
    assert audit(table, positive_class=1, rename={key: rename}).overall.outcomes.tp == 1


@pytest.mark.parametrize(
    ("truth", "predicted"), [([0, 1, 2], [0, 1, 2]), ([0, 1, 2], [1, 1, 2]), ([0, 1, 1], [0, 0, 2])]
)
def test_a_deliberate_merge_is_allowed(audit, truth, predicted):
    result = audit({"t": truth, "p": predicted}, positive_class=1, rename={1: 0, 2: 1})
    assert result.classes == ["1", "0"]


@pytest.mark.parametrize("rename", [{"": "silent"}, {"prediction": {"": "silent"}}])
def test_a_renamed_empty_prediction_is_wrong(audit, rename):
    table = {"t": ["a", "a", "b", "b", ""], "p": ["a", "", " ", "b", "a"]}
    keys = {"classes": ["a", "b"], "data": {"test": {"on_missing": "drop"}}}
    result = audit(table, positive_class="a", rename=rename, **keys)
    assert outcomes(result.overall) == (1, 1, 1, 1)
    assert result.checks["unknown_prediction"].evidence["labels"] == ["silent"]


@pytest.mark.parametrize(
    ("rename", "message"),
    [
        ({"predictions": {"x": "a"}}, "only truth and prediction"),
        ({"truth": {"": "a"}}, "empty true label"),
        ({"prediction": {"x": "c"}}, r"rename\.prediction\.x: 'c' is no class"),
    ],
)
def test_bad_entries(audit, rename, message):
    with pytest.raises(InputError, match=message):
        audit({"t": [*"ab"], "p": [*"ab"]}, classes=[*"ab"], positive_class="a", rename=rename)


@pytest.mark.parametrize(
    "keys", [{"rename": {"prediction": {"x": "a"}}}, {"answers": {"ignore": "case"}}]
)
def test_diff_calls_it_a_loosening(keys):
    old, new = (load_spec({"version": 1} | own, to_run=False) for own in ({}, keys))
    assert [change.kind for change in changes_between(old, new)] == ["loosened"]
