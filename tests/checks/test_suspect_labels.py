"""`suspect_labels` fires on the whole kind, and never on odd but real labels."""

import pytest

from reportgen.checks.suspect_labels import odd_answers, odd_classes
from reportgen.errors import InputError
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.wording import Wording
from tests.checks.cases import CASES, rows


def confusion_of(classes, never_predicted=None):
    """A model that is right on 40 cases of each class, and gives each other answer 3 times."""
    answers = [name for name in classes if name != never_predicted]
    return {t: {p: 40 if p == t else 3 for p in answers} for t in classes}


def suspicions(confusion):
    classes = list(confusion)
    return [
        odd_classes.total_among(confusion),
        odd_classes.sentinels_among(confusion),
        odd_classes.sets_among(confusion),
        odd_answers.scores_among(classes, confusion),
        odd_answers.other_coding(classes, confusion),
        odd_answers.shift_of(classes, confusion),
    ]


@pytest.mark.parametrize(
    "names",
    [
        "ALL/AML/CML",
        "total/partial/none",
        "-1/0/1",
        "-1/1",
        "-2/-1/0/1/2",
        "-100/0/100",
        "253/254/255",
        "110/112/999",
        "NA/EU/None",
        "?/./,",
        "0.5/1/1.5/2.5",
        "1/1,5/2/5",
        "[0, 10]/[10, 20]/(20, 30]",
        "0|0/0|1/1|1",
        "Food, drink/Toys, games/Food",
        "good/very good/bad/very bad",
        "New York/York/New Jersey/Jersey",
        "C/C#/F/F#/C++",
        "food/price/food#quality/price#level",
    ],
)
def test_real_labels_even_where_one_is_never_predicted(names):
    classes = names.split("/")
    for never_predicted in (None, *classes):
        assert not any(suspicions(confusion_of(classes, never_predicted)))


@pytest.mark.parametrize("names", ["-100/0/1", "nan/eng/deu", "cat/dog/cat|dog", "0/1/255"])
def test_a_class_that_the_model_predicts_is_real(names):
    assert not any(suspicions(confusion_of(names.split("/"))))


@pytest.mark.parametrize("stray", ["-1", "2", "0.5", "error"])
def test_a_few_stray_answers_are_no_other_coding(stray):
    assert not any(suspicions({"0": {"0": 50, "1": 5, stray: 3}, "1": {"1": 40, "0": 4}}))


@pytest.mark.parametrize("names", ["-100/a/b", "255/0/1/2", "-1/0/1/2", "?/a/b", "NaN/0/1"])
def test_sentinels(names):
    classes = names.split("/")
    assert odd_classes.sentinels_among(confusion_of(classes, classes[0])) == classes[:1]


@pytest.mark.parametrize("mark", ["#", " ", " + "])
def test_sets_under_a_mark_that_a_label_may_hold(mark):
    sets = [f"food{mark}price", f"price{mark}staff"]
    assert odd_classes.sets_among(confusion_of(["food", "price", "staff", *sets])) == sets


@pytest.mark.parametrize(
    ("common", "rare", "are_slips"),
    [
        ("ham/spam", {"ham spam": 1, "class": 1}, True),
        ("ham/spam", {"unsure": 2}, True),
        ("ham/spam", {"unsure": 3}, False),
        ("ham/spam", dict.fromkeys("abcdef", 1), False),
        ("billing/refund/login", {"biling": 1, "refnud": 2}, True),
        ("billing/refund/login", {"biling": 1, "fax": 1}, False),
        ("billing/refund/login", {"fax": 1}, False),
        ("stage I/stage II/other", {"stage III": 1}, False),
        ("class_1001/class_1002/class_1003", {"class_1010": 1}, False),
        ("typical/absent/mild", {"atypical": 1}, False),
        ("Iran/Peru/Chad", {"Iraq": 1}, False),
    ],
)
def test_slips(common, rare, are_slips):
    confusion = confusion_of(common.split("/"))
    confusion |= {label: {common.split("/")[0]: cases} for label, cases in rare.items()}
    cases = {label: sum(row.values()) for label, row in confusion.items()}
    assert odd_classes.slips_among(confusion, cases) == (list(rare) if are_slips else [])


def test_a_rare_class_that_the_spec_or_the_model_knows_is_no_slip(audit):
    table = rows("t p n", ("a", "a", 60), ("b", "b", 50), ("c", "a", 1))
    assert audit(table).checks["suspect_labels"].finding == "slips"
    assert audit(table, classes=list("abc")).checks["suspect_labels"].status == "pass"
    table = rows("t p n", ("a", "a", 60), ("b", "b", 50), ("c", "a", 1), ("b", "c", 1))
    assert audit(table).checks["suspect_labels"].status == "pass"


@pytest.mark.parametrize(
    ("label", "answers", "keys"),
    [
        ("Total", {"s": [0.9, 0.6, 0.2, 0.1, 1.8]}, {"threshold": 0.5}),
        ("Total", {"s": [0.9, 0.6, 0.2, 0.1, 1.8]}, {"threshold": 0.5, "classes": [0, 1]}),
        ("2", {"s": [0.9, 0.6, 0.2, 0.1, 1.8]}, {"threshold": 0.5}),
        ("合计：", {"p": [1, 1, 1, 0, 3]}, {}),
        ("Total", {"p": [1, 1, 1, 0, ""]}, {"data": {"test": {"on_missing": "drop"}}}),
    ],
)
def test_a_row_of_totals_is_named_with_its_line(audit, label, answers, keys):
    with pytest.raises(InputError, match=f"line 6: '{label}'.*totals"):
        audit({"t": [1, 1, 0, 0, label], **answers}, positive_class=1, **keys)


def test_one_case_of_a_class_that_is_named_like_a_total(audit):
    table = {"t": ["AML", "CML", "ALL"], "p": ["AML", "CML", "AML"]}
    assert audit(table).classes == ["ALL", "AML", "CML"]


def test_a_column_of_totals_without_their_row():
    confusion = {"a": {"a": 40, "b": 10, "合计": 50}, "b": {"b": 45, "合计": 45}}
    assert odd_classes.total_among(confusion) == "合计"


def test_a_sentinel_that_classes_lists_stays_a_class(audit):
    table = rows("t p n", (1, 1, 40), (0, 0, 50), (-100, 0, 10))
    assert audit(table, classes=[-100, 0, 1]).checks["suspect_labels"].status == "pass"


@pytest.mark.parametrize(
    "case", [case for case in CASES if case.check == "suspect_labels"], ids=lambda c: c.finding
)
def test_page_one_leads_with_the_doubt(audit, case):
    result = audit(case.test, **case.keys)
    if case.finding in ("pass", "challenger", "previous"):
        assert result.conclusion.kind != "cannot_tell"
        return
    words = Wording(result)
    evidence = result.checks["suspect_labels"].evidence
    assert result.conclusion.kind == "cannot_tell"
    assert words.say(f"clauses.suspect_labels.{case.finding}", **evidence) in first_sentence(words)
