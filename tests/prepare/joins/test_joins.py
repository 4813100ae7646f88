"""Label files: joined row by row, holding slice columns, and with mangled ids."""

import json
import random
import string

import openpyxl
import pandas as pd
import pytest

import reportgen
from reportgen.changes.keys import changes_between
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.words.findings import worded_finding
from reportgen.report.words.wording import Wording
from reportgen.result import Result
from reportgen.spec.load import load_spec
from tests.report.support import text_of
from tests.support import AS_OF, csv_text

PREDICTED, TRUE = "1110100000", "1111000000"
OUTCOMES = {"tp": 3, "fp": 1, "fn": 1, "tn": 5}
ROW_BY_ROW = {"path": "p.csv", "labels": {"path": "t.csv", "join": "position"}}
BY_ID = {"path": "p.csv", "labels": {"path": "t.csv", "absent": 0}}
WITH_ID = {"id": "id", "truth": "t", "prediction": "p"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def save(folder):
    def write(name, text=None, **columns):
        (folder / name).write_text(csv_text(columns) if text is None else text, encoding="utf-8")

    return write


def spec_of(source, others=None, **keys):
    usual = {"version": 1, "columns": {"truth": "t", "prediction": "p"}, "positive_class": 1}
    return usual | {"data": {"test": source, **(others or {})}} | keys


def run(source, given=None, **keys):
    return reportgen.audit(spec_of(source, **keys), given, as_of=AS_OF)


def outcomes(result):
    return result.model_dump()["overall"]["outcomes"]


def refusal(source, **keys):
    with pytest.raises(reportgen.InputError) as raised:
        run(source, **keys)
    return str(raised.value)


def with_labels(source, **keys):
    return source | {"labels": source["labels"] | keys}


def test_two_bare_files_row_by_row(save):
    save("p.csv", "\n".join(PREDICTED) + "\n\n\n")
    save("t.csv", "\n".join(TRUE))
    source = with_labels(ROW_BY_ROW, header=False) | {"header": False}
    result = run(source, columns={"truth": "1", "prediction": "1"})
    assert outcomes(result) == OUTCOMES
    assert result.checks["unmatched_labels"].status == "skipped"


def test_order_holds_across_large_files_of_other_sizes_and_formats(save):
    classes = random.Random(1).choices([0, 1], k=300_000)
    pd.DataFrame({"p": classes[:200_000]}).to_parquet("b.parquet", row_group_size=10_000)
    save("a.csv", p=classes[200_000:])
    save("t1.csv", t=classes[:7])
    save("t2.csv", t=classes[7:], padding=["x" * 60] * len(classes[7:]))
    result = run(with_labels(ROW_BY_ROW, path="t*.csv") | {"path": ["b.parquet", "a.csv"]})
    assert outcomes(result) == {"tp": sum(classes), "fp": 0, "fn": 0, "tn": classes.count(0)}


def test_rows_are_paired_before_they_are_filtered_in_any_role(save):
    save("p.csv", p=PREDICTED, g="abbbbbbbbb")
    save("t.csv", t=TRUE)
    source = ROW_BY_ROW | {"where": {"g": "b"}}
    frame = pd.read_csv("p.csv")
    result = run(source, {"test": frame}, others={"previous": source})
    assert outcomes(result) == OUTCOMES | {"tp": 2}
    assert result.data["previous"].rows.used == 9
    assert "need only their truth" in refusal(source, others={"train": ROW_BY_ROW})


def test_lengths_must_agree(save):
    save("p.csv", p=PREDICTED[:7])
    save("t.csv", t=TRUE)
    assert "has 10 rows" in refusal(ROW_BY_ROW)
    assert "p.csv has 7" in refusal(ROW_BY_ROW)


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("p.csv", "p\n1\n\n0\n", "line 3"),
        ("p.csv", "p\n\n1\n0\n", "line 2"),
        ("p.csv", 'p\n1\n""\n0\n', "line 3"),
        ("p.csv", 'Title\n\np;note\n1;"a\n\nb"\n;\n0;c\n', "line 7"),
        ("p.jsonl", '{"p": 1}\n\n{"p": 0}\n', "line 2"),
        ("p.json", json.dumps([{}, {"p": 1}, {"p": 0}]), "record 1"),
    ],
)
def test_a_blank_row_never_shifts_the_others(save, name, text, place):
    save(name, text)
    save("t.csv", t="10")
    assert f"{name}, {place}: is blank" in refusal(ROW_BY_ROW | {"path": name})


def test_a_placeholder_keeps_the_place_of_an_unknown_value(save):
    save("p.csv", p="1?00")
    save("t.csv", t="10?0")
    result = run(ROW_BY_ROW | {"missing": ["?"], "on_missing": "drop"})
    assert outcomes(result) == {"tp": 1, "fp": 0, "fn": 0, "tn": 1}


def test_a_blank_row_between_files_or_in_a_sheet(save):
    save("p1.csv", "p\n1\n\n")
    save("p2.csv", "p\n0\n")
    save("t.csv", t="10")
    assert "p1.csv, line 3: is blank" in refusal(ROW_BY_ROW | {"path": "p?.csv"})
    book = openpyxl.Workbook()
    book.active["A3"], book.active["A4"], book.active["A5"] = "p", 1, 0
    book.save("p.xlsx")
    assert outcomes(run(ROW_BY_ROW | {"path": "p.xlsx"})) == {"tp": 1, "fp": 0, "fn": 0, "tn": 1}
    book.active.insert_rows(4)
    book.save("p.xlsx")
    assert "row 4: is blank" in refusal(ROW_BY_ROW | {"path": "p.xlsx"})


def test_bad_values_keep_their_own_lines(save):
    save("p.csv", p="101", s=[0.9, 0.1, 7])
    save("t.csv", "Title\nt,note\n1,a\n,b\n0,c\n")
    assert "t.csv, line 4: an empty value" in refusal(ROW_BY_ROW)
    dropping = ROW_BY_ROW | {"on_missing": "drop"}
    assert outcomes(run(dropping)) == {"tp": 1, "fp": 1, "fn": 0, "tn": 0}
    scored = {"truth": "t", "prediction": "p", "score": "s"}
    assert "p.csv, line 4: '7'" in refusal(dropping, columns=scored)


def test_an_order_that_is_not_defined_is_refused(save):
    save("p2.csv", p="1")
    save("p10.csv", p="0")
    save("t.csv", t="10")
    assert "'p10.csv' or 'p2.csv'" in refusal(ROW_BY_ROW | {"path": "p*.csv"})
    assert outcomes(run(ROW_BY_ROW | {"path": ["p2.csv", "p10.csv"]}))["tp"] == 1
    queried = {"url_env": "URL", "query": "select 1", "labels": ROW_BY_ROW["labels"]}
    assert "no order of rows" in refusal(queried)
    assert "no order of rows" in refusal(with_labels(ROW_BY_ROW, path=None, table="gold"))
    assert "absent: has no effect" in refusal(with_labels(ROW_BY_ROW, absent=0))


def test_another_join_loosens_the_audit():
    sources = with_labels(ROW_BY_ROW, join="id"), ROW_BY_ROW
    old, new = (load_spec(spec_of(source, columns=WITH_ID), to_run=False) for source in sources)
    assert [change.kind for change in changes_between(old, new)] == ["loosened"]


def slice_sizes(result, column):
    return {value: part["cases"] for value, part in result.model_dump()["slices"][column].items()}


@pytest.mark.parametrize("source", [ROW_BY_ROW, BY_ID])
def test_slices_and_each_on_a_column_of_the_label_file(save, source):
    save("p.csv", id=range(10), p=PREDICTED, both="xxxxxxxxxy")
    save("t.csv", id=range(10), t=TRUE, topic="aabbaaabbb", both="zzzzzzzzzz")
    rule = {"metric": "recall", "min": 0.9, "each": "topic"}
    small = {"slice_gap": {"min_cases": 1}, "low_support": {"min_cases": 1}}
    result = run(
        source,
        columns=WITH_ID,
        slices=["both"],
        requirements=[rule],
        checks=small,
        privacy={"min_cases": 1},
    )
    assert slice_sizes(result, "both") == {"x": 9, "y": 1}
    topics = result.slices["topic"]
    assert [topics[topic].metrics["recall"].value for topic in "ab"] == [1, 0.5]
    assert result.requirements[0].parts[0].name == "b"


def test_a_slice_of_unlisted_and_repeated_ids(save):
    save("p.csv", id=range(10), p=PREDICTED)
    save("t.csv", id=[0, 0, 0, 1, 3], t="11111", why=["lost", " lost", "", "lost", "fake"])
    result = run(BY_ID, columns=WITH_ID, slices=["why"], privacy={"min_cases": 1})
    assert slice_sizes(result, "why") == {"(blank)": 7, "fake": 1, "lost": 2}
    assert "Did you mean 'why'" in refusal(BY_ID, columns=WITH_ID, slices=["whyy"])
    save("t.csv", id=[0, 0], t="11", why=["fake", "lost"])
    message = refusal(BY_ID, columns=WITH_ID, slices=["why"])
    assert "line 3" in message
    assert "both 'fake' and 'lost'" in message


def joined(save, case_ids, label_ids, **keys):
    """Two further ids always match."""
    save("p.csv", id=["x", "y", *case_ids], p=[1, 0] + [0] * len(case_ids))
    save("t.csv", id=["x", "y", *label_ids], t=[1, 0] + [1] * len(label_ids))
    return run(BY_ID, columns=WITH_ID, **keys)


@pytest.mark.parametrize(
    ("one", "other", "cause"),
    [
        ("0007", "7", "zeros"),
        ("0007", "7.0", "zeros"),
        ("3f2a-BC", "3f2a-bc", "case"),
        ("1234567890123456789", "1.23E+18", "scientific"),
        ("1234567890123456789", "1,23457E+18", "scientific"),
        ("12345678", "1.2345678E7", "scientific"),
        ("1234567890123456789", "1234567890123450000", "rounded"),
        ("123456789012345678", "123456789012345680", "rounded"),
        ("-17", "-17.0", "formatted"),
        ("1234567", "1,234,567", "formatted"),
        ("1000", "1,000", "formatted"),
        ("007", '="007"', "formatted"),
    ],
)
def test_a_mangled_id_in_either_table_puts_the_audit_in_doubt(save, one, other, cause):
    for case_id, label_id in ((one, other), (other, one)):
        result = joined(save, [case_id], [label_id, "of another month"])
        check = result.checks["unmatched_labels"]
        assert (check.status, check.finding, check.evidence["count"]) == ("warn", cause, 1)
        assert (result.conclusion.kind, result.conclusion.because) == (
            "cannot_tell",
            "unmatched_labels",
        )


def _random_ids(alphabet, length):
    generator = random.Random(2)
    draws = ("".join(generator.choices(alphabet, k=length)) for _ in range(4000))
    ids = list(dict.fromkeys(draws))
    return ids[:300], ids[300:]


@pytest.mark.parametrize(
    ("case_ids", "label_ids"),
    [
        (range(500, 520), range(10, 480, 12)),
        ([f"{n:04}" for n in range(50)], [f"{n:04}" for n in range(40, 2000)]),
        (["7", "007"], ["007", "9"]),
        (["1-23", "1.10", "10", "aB3"], ["12-3", "1.1", "100", "Ab3"]),
        (["12345678", "2.5E10"], ["12e45678", "1e10", "2.5E10"]),
        (range(10**15 + 5, 10**15 + 50), range(10**15 - 50, 10**15 + 5)),
        _random_ids(string.ascii_letters + string.digits, 3),
        _random_ids("0123456789e", 8),
    ],
)
def test_other_months_and_odd_ids_are_sound(save, case_ids, label_ids):
    assert joined(save, case_ids, label_ids).checks["unmatched_labels"].status == "pass"


def test_mangled_labels_of_another_source_name_it(save):
    save("old.csv", id=["x", "y", "007"], p="100")
    result = joined(save, ["7"], ["7"], others={"previous": BY_ID | {"path": "old.csv"}})
    assert result.checks["unmatched_labels"].evidence["role"] == "previous"
    assert result.conclusion.because != "unmatched_labels"


def test_refusals_name_the_cause(save):
    save("p.csv", id=["007", "008"], p="10")
    save("t.csv", id="78", t="10")
    assert "leading zeros were lost" in refusal(BY_ID, columns=WITH_ID)
    save("t.csv", id=["1.23E+18"] * 2, t="10")
    assert "a spreadsheet shortened" in refusal(BY_ID, columns=WITH_ID)


GOLD = {"path": "p.csv", "labels": {"path": "t.csv"}}
PUBLIC = {"where": {"usage": "public"}}


@pytest.mark.parametrize("source", [GOLD, ROW_BY_ROW], ids=["by id", "by position"])
def test_where_on_a_column_of_the_label_file(save, source):
    save("p.csv", id=range(12), p="11" + PREDICTED)
    save("t.csv", id=range(12), t=[-1, -1, *TRUE], usage=["ignored"] * 2 + [" Public"] * 10)
    result = run(source | PUBLIC, columns=WITH_ID)
    assert outcomes(result) == OUTCOMES
    assert result.data["test"].filtered_by == {"where": 2}
    assert result.data["test"].unmatched_labels == 0
    message = refusal(source | {"where": {"usage": "private"}}, columns=WITH_ID)
    assert message.startswith("t.csv: no row has")
    assert "here or in t.csv" in refusal(source | {"where": {"usag": "x"}}, columns=WITH_ID)


def test_where_picks_one_of_an_ids_labels_and_hides_no_missing_one(save):
    save("t.csv", id=[0, *range(10)], t="0" + TRUE, usage=["draft"] + ["public"] * 10)
    save("p.csv", id=range(10), p=PREDICTED)
    assert outcomes(run(GOLD | PUBLIC, columns=WITH_ID)) == OUTCOMES
    assert "absent labels have no value" in refusal(BY_ID | PUBLIC, columns=WITH_ID)
    save("p.csv", id=range(11), p=PREDICTED + "1")
    assert "p.csv, line 12" in refusal(GOLD | PUBLIC, columns=WITH_ID)


def test_ids_that_both_tables_shortened_share_no_label(save):
    save("p.csv", id=["1.23E+18", "1.23E+18", "1.24E+18"], p="100")
    save("t.csv", id=["1.23E+18"], t="1")
    assert "is on 2 rows" in refusal(BY_ID, columns=WITH_ID)


def answered(save, cases, source=GOLD, **keys):
    """Of 100 labelled cases."""
    save("t.csv", id=range(100), t=[0, 1] * 50, usage=["public"] * 100)
    save("p.csv", id=range(cases), p=[0, 1] * (cases // 2), site=["a"] * cases)
    rules = [{"metric": "accuracy", "min": 0.85}]
    return run(source, columns=WITH_ID, requirements=rules, **keys)


@pytest.mark.parametrize(
    ("cases", "source", "kind"),
    [(70, GOLD, "cannot_tell"), (70, GOLD | PUBLIC, "cannot_tell"), (90, GOLD, "needs_attention")],
)
def test_page_one_counts_labelled_cases_without_a_prediction(save, cases, source, kind):
    result = answered(save, cases, source)
    assert (result.conclusion.kind, result.conclusion.because) == (kind, "dropped_rows")
    assert result.checks["dropped_rows"].evidence["share"] == pytest.approx(1 - cases / 100)
    assert f"no answer for {100 - cases} cases" in summary_of(Wording(result)).acceptable


@pytest.mark.parametrize(
    ("cases", "source", "others"),
    [
        (96, GOLD, None),
        (50, GOLD, None),
        (70, BY_ID, None),
        (70, GOLD | {"where": {"site": "a"}}, None),
        (70, GOLD, {"previous": GOLD}),
    ],
    ids=["few", "other cases", "absent", "filtered", "shared with another source"],
)
def test_labels_that_may_be_of_other_cases_are_no_finding(save, cases, source, others):
    assert answered(save, cases, source, others=others).checks["dropped_rows"].status == "pass"


def payments(save, gets_through, cases=4000):
    """The scores are true chances of fraud. A flagged one charges back if it `gets_through`."""
    rng = random.Random(0)
    scores = [round(rng.random() ** 2, 4) for _ in range(cases)]
    reach = [score * (gets_through if score >= 0.5 else 1) for score in scores]
    listed = [number for number, chance in enumerate(reach) if rng.random() < chance]
    save("p.csv", id=range(cases), s=scores)
    save("t.csv", id=listed, t=[1] * len(listed))
    return {"columns": {"id": "id", "truth": "t", "score": "s"}, "threshold": 0.5}


@pytest.mark.parametrize(("gets_through", "finding"), [(0, "few_listed"), (0.4, "drops_at_cut")])
def test_outcomes_are_asked_for_where_flagging_prevents_them(save, gets_through, finding):
    keys = payments(save, gets_through)
    result = run(BY_ID, **keys)
    assert result.checks["selective_labels"].finding == finding
    assert (result.conclusion.kind, result.conclusion.because) == (
        "cannot_tell",
        "selective_labels",
    )
    assert "can still get their outcome" in summary_of(Wording(result)).actions[0]
    assert "outcomes: passed_only" in worded_finding(Wording(result), "selective_labels")["cure"]
    assert text_of(Result.model_validate_json(result.model_dump_json())) == text_of(result)
    assert run(BY_ID | {"outcomes": "all"}, **keys).checks["selective_labels"].status == "pass"


def test_outcomes_are_not_asked_for_where_flagged_cases_get_them(save):
    assert run(BY_ID, **payments(save, 1)).checks["selective_labels"].status == "pass"
    # Reviewers cleared nine of the ten alerts.
    save("p.csv", id=range(20), p=[1] * 10 + [0] * 10)
    save("t.csv", id=range(10), t=[1] + [0] * 9)
    assert run(BY_ID, columns=WITH_ID).checks["selective_labels"].status == "pass"


def test_stating_that_all_have_outcomes_loosens_a_spec():
    unstated, stated = (
        load_spec(spec_of(BY_ID | keys, columns=WITH_ID)) for keys in ({}, {"outcomes": "all"})
    )
    stored = type(unstated).model_validate_json(unstated.model_dump_json())
    assert changes_between(stored, unstated) == []
    assert [change.kind for change in changes_between(stored, stated)] == ["loosened"]
    assert [change.kind for change in changes_between(stated, stored)] == ["tightened"]
