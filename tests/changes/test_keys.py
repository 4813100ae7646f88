from tests.diff.test_specs import changes


def test_another_truth_for_one_label_loosens_as_another_truth_column_does():
    old = "task: multilabel\ncolumns: {truth: {cat: is_cat, dog: is_dog}}"
    (change,) = changes(old, old.replace("is_cat", "said_cat"))
    assert (change.kind, change.key) == ("loosened", "columns.truth.cat")
