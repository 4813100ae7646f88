"""What sets of labels share with every task: label files, clusters, amounts and review."""

import csv

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

from reportgen.errors import InputError
from reportgen.outputs.rendering import render
from reportgen.outputs.review import files_for
from reportgen.stored.reading import read_result
from tests.report.support import text_of
from tests.support import csv_text
from tests.tasks.label_sets import Cases, audit_sets, simulated

SCORED = {"truth": "t", "probabilities": "s_*"}
AMOUNTS = {"fp": {"column": "added"}, "fn": {"column": "missed"}}


def with_labels(folder, table, truth, late=None, source=None, **keys):
    (path := folder / "labels.csv").write_text(csv_text(truth), encoding="utf-8")
    source = {"labels": {"path": str(path), **(late or {})}, **(source or {})}
    keys = {"columns": SCORED | {"id": "id"}} | keys
    return audit_sets(folder, table, data={"test": source}, **keys)


@pytest.mark.parametrize("join", ["id", "position"])
@pytest.mark.parametrize("has_columns", [False, True])
def test_a_label_file_gives_the_truth_and_a_slice(tmp_path, join, has_columns):
    cases = simulated(0)
    table = cases.columns() | {"id": np.arange(300), "g": np.arange(300) % 2}
    order = slice(None, None, -1 if join == "id" else 1)
    truth = {key: table.pop(key)[order] for key in list(table) if key[0] in "tyg"}
    late = {"join": join, "columns": {"truth": cases.mapped("y") if has_columns else "t"}}
    keys = {"slices": ["g"], "label_separator": None if has_columns else "|"}
    result = with_labels(tmp_path, table, truth | {"id": table["id"][order]}, late, **keys)
    for got, rows in ((result.overall, slice(None)), (result.slices["g"]["1"], slice(1, None, 2))):
        expected = sk.f1_score(cases.truth[rows], cases.given[rows], average="macro")
        assert got.metrics["macro_f1"].value == pytest.approx(expected)


FOUR = {"id": [1, 2, 3, 4], "s_a": [0.9, 0.8, 0.1, 0.7], "s_b": [0.1, 0.7, 0.2, 0.3]}


def test_cases_that_the_label_file_does_not_list(tmp_path):
    truth = {"id": [1, 2, 3], "t": ["a", "a|b", ""]}
    with pytest.raises(InputError, match=r"line 5.*has no label"):
        with_labels(tmp_path, FOUR, truth)
    dropped = with_labels(tmp_path, FOUR, truth, source={"on_missing": "drop"})
    assert (dropped.rows.dropped, dropped.overall.per_class["a"].outcomes.fp) == (1, 0)
    empty = with_labels(tmp_path, FOUR, truth, {"absent": "[]"})
    assert (empty.rows.used, empty.overall.per_class["a"].outcomes.fp) == (4, 1)


@pytest.mark.parametrize(
    ("truth", "keys"),
    [
        ({"t": ["a", ""]}, {}),
        (
            {"x": [1, 0], "y": [0, 0]},
            {
                "label_separator": None,
                "columns": SCORED | {"id": "id", "truth": {"a": "x", "b": "y"}},
            },
        ),
    ],
)
def test_unlisted_cases_may_have_any_set(tmp_path, truth, keys):
    truth = truth | {"id": [1, 2]}
    result = with_labels(tmp_path, FOUR, truth, {"absent": "[a, b]"}, **keys)
    assert [label.cases for label in result.overall.per_class.values()] == [3, 2]
    with pytest.raises(InputError, match=r"labels\.absent: 'z' is no label"):
        with_labels(tmp_path, FOUR, truth, {"absent": "z"}, **keys)


@pytest.mark.parametrize("labels", [3, 14])
def test_a_label_file_with_a_row_for_each_label(tmp_path, labels):
    cases = simulated(0, labels=labels)
    # Twice over, since a repeated row adds nothing.
    ids, codes = np.tile(np.nonzero(cases.truth), 2)
    truth = {"id": ids, "t": [cases.labels[code] for code in codes]}
    table = cases.columns() | {"id": np.arange(300)}
    result = with_labels(tmp_path, table, truth, {"absent": "[]"})
    assert result.overall.metrics == audit_sets(tmp_path, table).overall.metrics


def test_recent_cases_wait_for_their_labels(tmp_path):
    table = FOUR | {"day": ["2020-01-01"] * 3 + ["2020-03-01"]}
    late = {"absent": "[]", "complete_to": "2020-02-01"}
    columns = SCORED | {"id": "id", "time": "day"}
    result = with_labels(tmp_path, table, {"id": [1, 2], "t": ["a", "b"]}, late, columns=columns)
    assert result.data["test"].filtered_by == {"immature": 1} and text_of(result)


@pytest.mark.parametrize(
    ("truth", "message"),
    [
        ({"id": [1, 2, 3, 4], "t": ["a", "z", "", "b"]}, r"labels\.csv.*line 3.*unknown label"),
        ({"id": [1, 1, 3, 4], "t": ["a", "a|b", "", "b"]}, r"labels\.csv.*one row for each id"),
        ({"id": [2, 1, 1, 4], "t": ["a", "z", "a", "b"]}, r"labels\.csv.*line 3.*unknown label"),
        ({"id": [1, 1, 3, 4], "t": ["a", "", "", "b"]}, r"labels\.csv.*one row for each id"),
    ],
)
def test_a_fault_in_the_label_file_is_found_there(tmp_path, truth, message):
    with pytest.raises(InputError, match=message):
        with_labels(tmp_path, FOUR, truth)


def width(estimate):
    return estimate.high - estimate.low


def test_a_clustered_interval_is_that_of_the_clusters_means(tmp_path):
    rng, site = np.random.default_rng(0), np.repeat(np.arange(100), 20)
    truth = rng.random((2000, 3)) < 0.4
    is_wrong = rng.random((2000, 3)) < rng.uniform(0.05, 0.45, 100)[site, None]
    table = Cases(list("abc"), truth, 0.2 + 0.6 * (truth ^ is_wrong)).columns() | {"site": site}
    result = audit_sets(tmp_path, table, columns=SCORED | {"cluster": "site"})
    expected = 2 * stats.t.ppf(0.975, 99) * stats.sem(is_wrong.reshape(100, -1).mean(axis=1))
    assert result.overall.clusters == 100
    assert width(result.overall.metrics["hamming_loss"]) == pytest.approx(expected, rel=0.03)

    columns = {"truth": "y_a", "score": "s_a", "cluster": "site"}
    keys = {"task": None, "label_separator": None, "positive_class": 1, "columns": columns}
    alone = audit_sets(tmp_path, table, **keys).overall.metrics
    for name in ("recall", "precision", "roc_auc"):
        got = result.overall.per_class["a"].metrics[name]
        assert (got.low, got.high) == pytest.approx((alone[name].low, alone[name].high)), name


def everything(folder, times=1, **keys):
    """Each case `times` over, with slices, an earlier period, training rows and a challenger."""
    tables = []
    for seed in (0, 1):
        cases, rng = simulated(seed, count=120, labels=3), np.random.default_rng(seed)
        table = cases.columns() | {"id": np.arange(120), "g": np.arange(120) % 2}
        table |= {"added": rng.integers(0, 5, 120), "missed": rng.integers(1, 30, 120)}
        tables.append({key: np.repeat(values, times) for key, values in table.items()})
    keys = {
        "columns": SCORED | {"id": "id", "cluster": "id"},
        "costs": AMOUNTS,
        "slices": ["g"],
        "challengers": {"low": {"probabilities": "s_*", "threshold": 0.3}},
    } | keys
    others = {"previous": tables[1], "train": tables[1]}
    return tables, audit_sets(folder, tables[0], others=others, **keys)


def test_copies_in_a_cluster_prove_no_more_than_one_case(tmp_path):
    once, copied = (everything(tmp_path, times)[1] for times in (1, 6))
    parts = (
        lambda result: result.overall.metrics,
        lambda result: result.slices["g"]["0"].metrics,
        lambda result: result.previous.differences,
        lambda result: result.challengers["low"].differences,
    )
    for index, part in enumerate(parts):
        for name in ("micro_f1", "macro_recall", "subset_accuracy", "cost_per_case", "roc_auc"):
            assert 0.8 < width(part(copied)[name]) / width(part(once)[name]) < 1.2, (index, name)
    assert copied.facts.class_mix.p_value == pytest.approx(once.facts.class_mix.p_value, rel=0.5)
    counts = simulated(0, count=120, labels=3).truth.sum(axis=0)
    thin = {f"l{code}": n for code, n in enumerate(counts) if n < 60}
    assert thin and copied.facts.clusters.of_thin_classes == thin


def costs_of(table, truth, given):
    added, missed = given & ~truth, truth & ~given
    return added * table["added"][:, None] + missed * table["missed"][:, None]


def test_each_mistake_costs_its_cases_amount(tmp_path):
    (table, earlier), result = everything(tmp_path)
    cases, before = (simulated(seed, count=120, labels=3) for seed in (0, 1))
    costs, cost = costs_of(table, cases.truth, cases.given), result.overall.cost
    assert cost.total == pytest.approx(costs.sum())
    assert cost.baselines.flag_none == pytest.approx(cases.truth.sum(axis=1) @ table["missed"])
    assert cost.baselines.flag_all == pytest.approx((~cases.truth).sum(axis=1) @ table["added"])
    assert [one.cost for one in result.overall.per_class.values()] == pytest.approx(costs.sum(0))
    assert result.slices["g"]["1"].cost.total == pytest.approx(costs[1::2].sum())

    gaps = (costs_of(table, cases.truth, cases.scores >= 0.3) - costs).sum(axis=1)
    change = result.challengers["low"].differences["cost_per_case"]
    assert change.value == pytest.approx(gaps.mean())
    assert width(change) == pytest.approx(2 * 1.96 * stats.sem(gaps), rel=0.06)

    has, had = cases.truth.mean(axis=0), before.truth.mean(axis=0)
    to_todays_mix = np.where(before.truth, has / had, (1 - has) / (1 - had))
    at_mix = (costs_of(earlier, before.truth, before.given) * to_todays_mix).sum() / 120
    assert result.previous.at_mix["cost_per_case"] == pytest.approx(at_mix)

    advised = audit_sets(tmp_path, table, costs=AMOUNTS).thresholds.by_label
    cuts = [*np.unique(cases.scores), 2]
    cheapest = np.min([costs_of(table, cases.truth, cases.scores >= cut).sum(0) for cut in cuts], 0)
    assert [one.cost for one in advised.values()] == pytest.approx(cheapest)


def test_a_column_of_one_amount_is_that_constant(tmp_path):
    table = simulated(0).columns() | {"g": np.arange(300) % 2, "five": [5] * 300}
    # One slice misses every case of a label.
    table["s_l0"] = table["s_l0"] * table["g"]
    constant, column = (
        audit_sets(tmp_path, table, costs={"fp": 2, "fn": fn}, slices=["g"])
        for fn in (5, {"column": "five"})
    )
    assert (column.overall.cost.low, column.overall.cost.high) == pytest.approx(
        (constant.overall.cost.low, constant.overall.cost.high)
    )
    excess = [gap.excess_cost for gap in constant.facts.slice_gaps]
    assert excess and [gap.excess_cost for gap in column.facts.slice_gaps] == pytest.approx(excess)


MISTAKES = {
    "id": ["x1", "x2", "x3", "x4"],
    "t": ["a|b", "a|b", "", "b"],
    "s_a": [0.9, 0.8, 0.7, 0.1],
    "s_b": [0.4, 0.1, 0.2, 0.9],
    "amount": [30, 10, 5, 5],
    "text": ["one", "two", "three", "four"],
}


@pytest.mark.parametrize(("language", "no_label"), [("en", "no label"), ("zh", "无标签")])
def test_review(tmp_path, language, no_label):
    result = audit_sets(
        tmp_path,
        MISTAKES,
        columns=SCORED | {"id": "id"},
        costs={"fp": 2, "fn": {"column": "amount"}},
        review={"sample": 5, "show": 3, "columns": ["text"]},
        language=language,
    )
    shown = [
        (one.truth, one.predicted, case.columns["text"], case.cost, round(case.confidence, 9))
        for one in result.shown_mistakes
        for case in one.shown
    ]
    assert shown == [
        ("a | b", "a", "one", 30, 0.6),
        ("a | b", "a", "two", 10, 0.9),
        ("", "a", "three", 2, 0.7),
    ]
    assert no_label in text_of(result) and "three" in text_of(result)
    sheet = files_for(result, result._review_rows, tmp_path)["review/review.csv"]
    rows = list(csv.reader(sheet.decode("utf-8-sig").splitlines()))[1:]
    assert [row[:3] for row in rows] == [
        ["x3", "", "a"],
        ["x1", "a | b", "a"],
        ["x2", "a | b", "a"],
    ]


def test_review_names_the_labels_of_every_word(tmp_path):
    labels = [f"l{code}" for code in range(60)]
    table = {"id": [1, 2], "t": ["l47|l59", "l1"], "p": ["l47|l48", "l1"]}
    keys = {"columns": {"id": "id", "truth": "t", "prediction": "p"}, "threshold": None}
    result = audit_sets(tmp_path, table, classes=labels, review={"sample": 2, "show": 2}, **keys)
    (shown,), (row,) = result.shown_mistakes, result._review_rows
    assert (shown.truth, shown.predicted) == (row["truth"], row["prediction"])
    assert (shown.truth, shown.predicted) == ("l47 | l59", "l47 | l48")


def test_privacy_counts_people(tmp_path):
    table = simulated(0).columns() | {"who": np.arange(300) // 10}
    table["g"] = ["few"] * 20 + ["some"] * 100 + ["many"] * 180
    keys = {"columns": SCORED | {"cluster": "who"}, "slices": ["g"], "privacy": {"min_cases": 5}}
    assert "few" not in audit_sets(tmp_path, table, **keys).slices["g"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_all_of_it_in_every_format(tmp_path, language):
    _, result = everything(tmp_path, 2, review={"show": 3}, language=language)
    files = render(result, ["json", "html", "md", "xlsx", "docx", "pdf"])
    assert all(files.values()) and b"nan" not in files["report.md"].lower().split()
    (path := tmp_path / "report.json").write_bytes(files["report.json"])
    assert read_result(path).shown_mistakes == result.shown_mistakes != []
