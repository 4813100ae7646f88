"""The classes of rows that have no truth yet."""


def test_a_positive_class_that_no_answer_names_is_renamed_as_its_truth_will_be(audit):
    keys = {"positive_class": 1, "rename": {1: "fraud", 0: "fine"}}
    pending = audit({"p": [0], "n": [50]}, data={"test": {"outcomes": "pending"}}, **keys)
    labelled = audit({"t": [0, 1], "p": [0, 0], "n": [45, 5]}, **keys)
    assert pending.classes == labelled.classes == ["fraud", "fine"]
