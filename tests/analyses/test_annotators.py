"""Several annotators' columns as the truth."""

from collections import Counter

import numpy as np
import pytest

import reportgen
from reportgen.errors import InputError
from reportgen.propose.proposal import propose
from reportgen.stats import agreement
from reportgen.stats.intervals import wilson_end
from reportgen.tables.cells import Cells
from reportgen.tables.votes import NO_VOTE, VoteCounts
from tests.support import audit_tables, csv_text

ABC = {"truth": ["a", "b", "c"]}


def table(names, *lines):
    return dict(zip(names.split(), map(list, zip(*lines, strict=True)), strict=True))


VOTES = table(
    "a b c p n",
    ("x", "x", "x", "x", 30),
    ("y", "y", "y", "y", 40),
    ("x", "x", "y", "x", 10),
    ("y", "x", "y", "x", 10),
    ("x", "y", "", "y", 5),
    ("y", "y", "", "x", 5),
)
ROWS = {key: np.repeat(VOTES[key], VOTES["n"]).tolist() for key in "abcp"}
IDS = [f"case{row}" for row in range(100)]


def audit(folder, test=VOTES, columns=(), **keys):
    keys = keys if "positive_class" in keys else {"task": "multiclass"} | keys
    return audit_tables(folder, test, columns=ABC | dict(columns), **keys)


def values(result):
    people = result.annotators
    figures = (people.alpha, people.between_people, people.model_with_people, people.difference)
    return [one.value for one in figures]


def assert_as_by_hand(result):
    # 290 votes, 125 of them x, and 25 coincidences of x with y.
    alpha = 1 - 289 * 25 / (125 * 165)
    between, model = (75 + 20 / 3) / 100, (70 + 20 / 3 + 10 / 3 + 2.5) / 100
    assert values(result) == pytest.approx([alpha, between, model, model - between])
    assert (result.annotators.ties, result.overall.cases) == (5, 95)
    assert result.overall.metrics["accuracy"].value == pytest.approx(80 / 95)


def test_counts_give_what_their_rows_give(tmp_path):
    counted, listed = audit(tmp_path), audit(tmp_path, ROWS)
    assert_as_by_hand(counted)
    assert counted.annotators == listed.annotators
    assert listed.data["test"].filtered_by == {"tied": 5}


@pytest.mark.parametrize(("task", "published"), [("multiclass", 0.743), ("ordinal", 0.815)])
def test_alpha_is_krippendorffs_own(tmp_path, task, published):
    """Example C of "Computing Krippendorff's Alpha-Reliability" (2011)."""
    coders = {"a": "123321412...", "b": "1233224125.3", "c": ".3332342251.", "d": "12332441251."}
    test = {name: [vote.strip(".") for vote in votes] for name, votes in coders.items()}
    keys = {"task": task, "classes": [1, 2, 3, 4, 5]}
    result = audit(tmp_path, test | {"p": [1] * 12}, {"truth": list(coders)}, **keys)
    assert result.annotators.alpha.value == pytest.approx(published, abs=5e-4)
    assert (result.annotators.ties, result.annotators.compared) == (1, 11)


def test_weights_move_the_agreement_and_their_scale_does_not(tmp_path):
    light, heavy = (audit(tmp_path, VOTES | {"w": [k, k, k, k, k, 21 * k]}) for k in (1, 50))
    assert light.annotators.between_people.value == pytest.approx((175 + 20 / 3) / 200)
    assert values(light) == pytest.approx(values(heavy))
    assert light.annotators.alpha.low == pytest.approx(heavy.annotators.alpha.low)


@pytest.mark.parametrize("role", ["cluster", "id"])
def test_copies_of_a_case_narrow_no_interval(tmp_path, role):
    once = audit(tmp_path).annotators
    copies = {key: column * 9 for key, column in (ROWS | {"g": IDS}).items()}
    again = audit(tmp_path, copies, {role: "g"}).annotators
    assert again.between_people.low == pytest.approx(once.between_people.low, abs=0.01)
    assert again.alpha.low == pytest.approx(once.alpha.low, abs=0.02)


@pytest.mark.parametrize("join", ["id", "position"])
def test_votes_from_a_label_file_are_renamed(tmp_path, join):
    votes = {key: ROWS[key] for key in "ab"} | {
        "c": [f"{vote} ".replace("y", "why") for vote in ROWS["c"]]
    }
    (path := tmp_path / "votes.csv").write_text(csv_text({"id": IDS} | votes))
    data = {"test": {"labels": {"path": str(path), "join": join}}}
    test = {"id": IDS, "p": ROWS["p"]}
    assert_as_by_hand(audit(tmp_path, test, {"id": "id"}, data=data, rename={"why": "y"}))


def test_other_roles_take_their_majority(tmp_path):
    scored = VOTES | {"s": [0.9, 0.1, 0.8, 0.6, 0.4, 0.7]}
    others = dict.fromkeys(["previous", "validation", "train"], scored)
    others["reference"] = {"s": scored["s"], "n": scored["n"]}
    result = audit(tmp_path, scored, others=others, positive_class="x", threshold=0.5)
    assert_as_by_hand(result)
    assert [result.data[role].rows.used for role in others] == [5, 5, 5, 6]


def test_people_are_measured_on_the_cases_that_the_model_decides(tmp_path):
    test = VOTES | {"p": ["x", "y", "ask", "ask", "y", "stray"]}
    result = audit(tmp_path, test, hand_over={"predictions": ["ask"]})
    assert result.annotators.compared == 80
    assert values(result)[:3] == pytest.approx([0.649697, 75 / 80, 72.5 / 80])


def test_a_person_is_judged_by_the_majority_of_the_others(tmp_path):
    people = audit(tmp_path, positive_class="x").annotators.person_with_majority
    # In a split case only the lone voter has others who agree.
    expected = {"accuracy": 21 / 23, "recall": 0.9, "precision": 0.9, "specificity": 12 / 13}
    expected |= {"f1": 0.9, "npv": 12 / 13, "fnr": 0.1, "fpr": 1 / 13}
    assert {name: one.value for name, one in people.items()} == pytest.approx(expected)


@pytest.mark.parametrize(("target", "status"), [(0.92, "pass"), (0.99, "warn")])
def test_a_target_is_not_held_against_the_agreement_of_two(tmp_path, target, status):
    result = audit(tmp_path, requirements=[{"metric": "accuracy", "min": target}])
    assert result.annotators.between_people.high < 0.92
    assert result.checks["target_above_people"].status == status


@pytest.mark.parametrize(("most", "status"), [(0.1, "pass"), (0.005, "warn")])
def test_a_limit_on_an_error_rate_is_compared_too(tmp_path, most, status):
    result = audit(tmp_path, positive_class="x", requirements=[{"metric": "fpr", "max": most}])
    assert result.checks["target_above_people"].status == status


def test_a_few_cases_with_two_votes_give_no_figure(tmp_path):
    test = table(
        "a b c p n", ("x", "", "", "x", 50), ("", "y", "", "y", 50), ("x", "y", "", "x", 4)
    )
    result = audit(tmp_path, test)
    assert values(result) == [None] * 4
    assert result.overall.cases == 100


def test_a_dropped_row_has_no_vote_and_a_tie_is_not_dropped(tmp_path):
    more = dict(zip(VOTES, ("", "", "", "x", 2), strict=True))
    test = {key: [*column, more[key]] for key, column in VOTES.items()}
    result = audit(tmp_path, test, data={"test": {"on_missing": "drop"}})
    assert_as_by_hand(result)
    assert sum(one.unlabelled for one in result.data["test"].label_coverage.values()) == 2


_SLIP = {"c": ["x", "y", "unsure", "y", "", ""]}
_NONE = [""] * 6


@pytest.mark.parametrize(
    ("changed", "keys", "message"),
    [
        ({}, {"columns": {"truth": ["a"]}}, "columns.truth.*two annotators or more"),
        ({}, {"columns": {"truth": ["a", "b", "A"]}}, "columns.truth.*listed twice"),
        ({}, {"task": "multilabel"}, "multilabel does not fit a list"),
        ({}, {"data": {"test": {"sampled_by": []}}}, "sampled_by.*does not fit a list"),
        (_SLIP, {}, "4.*unsure.*column .c. is no class.*missing"),
        (_SLIP, {"classes": ["x", "y"]}, "4.*unsure.*column .c. is no class"),
        ({"a": ["x"] * 6, "b": ["y"] * 6, "c": _NONE}, {}, "tied in every case"),
        ({"b": _NONE, "c": _NONE}, {}, "no case has two votes"),
        ({key: [*VOTES[key][:5], ""] for key in "abc"}, {}, "7.*No other annotator"),
    ],
)
def test_refusals(tmp_path, changed, keys, message):
    with pytest.raises(InputError, match=message):
        audit(tmp_path, VOTES | changed, **keys)


def test_page_one_compares_the_model_with_people(tmp_path):
    test = VOTES | {"p": ["x", "y", "x", "y", "y", "x"]}
    reportgen.write(audit(tmp_path, test), tmp_path / "out", "html")
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "It agrees with a person 86% of the time; two people agree 82%." in page
    assert "votes were tied on 5 more" in page


def test_init_names_the_columns_of_votes(tmp_path):
    votes = {f"rater_{key}": ROWS[key] for key in "abc"}
    (path := tmp_path / "d.csv").write_text(csv_text(votes | {"prediction": ROWS["p"]}))
    assert "truth: [rater_a, rater_b, rater_c]" in " ".join(propose(path, tmp_path).remarks)


def test_the_majority_of_the_others_is_that_of_a_plain_count():
    votes = np.random.default_rng(0).integers(NO_VOTE, 3, (300, 5))

    def counted(others):
        (first, most), (_, next_most) = [
            *Counter(others[others >= 0]).most_common(2),
            (0, 0),
            (0, 0),
        ][:2]
        return first if most > next_most else NO_VOTE

    expected = [[counted(np.delete(row, place)) for place in range(5)] for row in votes]
    assert agreement.majority_of_others(votes).tolist() == expected


@pytest.mark.parametrize("is_ordinal", [False, True])
@pytest.mark.parametrize(("cases", "right"), [(60, 0.9), (300, 0.6)])
def test_the_interval_of_alpha_covers(is_ordinal, cases, right):
    rng = np.random.default_rng(1)

    def drawn(size):
        truth = rng.choice(3, (size, 1), p=[0.6, 0.3, 0.1])
        votes = np.where(rng.random((size, 3)) < right, truth, rng.integers(0, 3, (size, 3)))
        sums = dict.fromkeys(["cases", "weight", "weight_sq"], np.ones(size))
        cells = Cells(dict(zip("abc", votes.T, strict=True)), sums)
        return agreement.alpha(VoteCounts(cells, list("abc")), is_ordinal, 0.95)

    true = drawn(200_000).value
    shares = [drawn(cases) for _ in range(600)]
    covered = np.mean([wilson_end(*one, -1.96) <= true <= wilson_end(*one, 1.96) for one in shares])
    assert 0.92 <= covered <= 0.99
