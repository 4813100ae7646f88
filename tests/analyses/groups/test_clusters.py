"""Rows that share a cluster count for less, and the report says so."""

import numpy as np
import pytest
from scipy import stats

import reportgen
from tests.report.support import text_of
from tests.support import some

BY_PATIENT = {"positive_class": 1, "columns": {"cluster": "patient"}}


def visits(patients, each, seed=0):
    """Every visit of a patient repeats the first."""
    rng = np.random.default_rng(seed)
    truth = rng.random(patients) < 0.4
    score = (1.5 * truth + rng.normal(size=patients)).round(3)
    columns = {
        "patient": [f"p{number}" for number in range(patients)],
        "t": truth.astype(int),
        "p": (score >= 0.7).astype(int),
        "s": (1 / (1 + np.exp(-score))).round(4),
    }
    return {name: np.repeat(values, each).tolist() for name, values in columns.items()}


def width(result, metric):
    estimate = result.overall.metrics[metric]
    return estimate.high - estimate.low


def test_clusters_of_one_case_change_no_interval(audit):
    clustered = audit(visits(300, 1), **BY_PATIENT)
    assert clustered.overall.clusters == 300
    plain = audit(visits(300, 1), positive_class=1)
    for name, estimate in some(plain.overall.metrics.items()):
        assert clustered.overall.metrics[name].model_dump() == pytest.approx(estimate.model_dump())


@pytest.mark.parametrize("metric", ["accuracy", "recall", "precision", "mcc", "roc_auc", "brier"])
def test_ten_copies_of_a_case_are_worth_about_one(audit, metric):
    once = audit(visits(120, 1), positive_class=1)
    copied = audit(visits(120, 10), **BY_PATIENT)
    assert copied.overall.metrics[metric].method.endswith("_by_cluster")
    assert width(copied, metric) == pytest.approx(width(once, metric), rel=0.2)


def test_accuracy_agrees_with_a_t_interval_over_the_patients(audit):
    rng = np.random.default_rng(1)
    is_right = rng.random((100, 8)) < rng.beta(4, 2, (100, 1))
    truth = rng.integers(2, size=800)
    columns = {
        "patient": np.repeat(np.arange(100), 8).tolist(),
        "t": truth.tolist(),
        "p": np.where(is_right.ravel(), truth, 1 - truth).tolist(),
    }
    accuracy = audit(columns, **BY_PATIENT).overall.metrics["accuracy"]
    expected = stats.ttest_1samp(is_right.mean(axis=1), 0).confidence_interval()
    assert (accuracy.low, accuracy.high) == pytest.approx(tuple(expected), abs=0.005)


def test_a_bound_that_copies_would_prove_stays_open(audit):
    rule = {"metric": "accuracy", "min": 0.68, "evidence": "interval"}
    columns = visits(60, 20)
    assert audit(columns, positive_class=1, requirements=[rule]).requirements[0].status == "pass"
    assert audit(columns, requirements=[rule], **BY_PATIENT).verdict == "inconclusive"


def test_a_missing_cluster_is_refused_at_its_line(audit):
    columns = visits(40, 2)
    columns["patient"][5] = ""
    with pytest.raises(reportgen.InputError, match=r"(?s)test\.csv.*7.*patient"):
        audit(columns, **BY_PATIENT)


def test_page_one_counts_the_patients(audit):
    nouns = {"case": "visit", "cases": "visits", "clusters": "patients"}
    result = audit(visits(290, 5), wording=nouns, **BY_PATIENT)
    assert "1,450 visits from 290 patients" in text_of(result)


def test_a_handful_of_clusters_settles_nothing(audit):
    result = audit(visits(8, 200), **BY_PATIENT)
    assert result.checks["few_clusters"].status == "warn"
    assert result.conclusion.kind == "cannot_tell"


BY_ID = {"positive_class": 1, "columns": {"id": "patient"}}


def test_rows_with_one_id_are_one_cluster(audit):
    keys = {"others": {"previous": visits(50, 8, seed=1), "train": visits(20, 1)}}
    named, by_id = (audit(visits(60, 5), **how, **keys) for how in (BY_PATIENT, BY_ID))
    assert (by_id.overall, by_id.previous) == (named.overall, named.previous)
    assert by_id.checks["duplicate_ids"].status == "warn"
    assert by_id.checks["train_test_overlap"].status == "warn"
    assert "300 cases from 60 patients" in text_of(by_id)
    assert "surer" not in text_of(by_id)


def test_unique_ids_are_no_clusters_and_a_named_cluster_wins(audit):
    assert audit(visits(60, 1), **BY_ID).cluster_column is None
    table = visits(60, 2) | {"ward": [row // 4 for row in range(120)]}
    result = audit(table, positive_class=1, columns={"id": "patient", "cluster": "ward"})
    assert (result.cluster_column, result.overall.clusters) == ("ward", 30)


def test_an_earlier_period_may_lack_the_ids(audit):
    earlier = visits(200, 1, seed=1)
    del earlier["patient"]
    result = audit(visits(60, 5), others={"previous": earlier}, **BY_ID)
    assert result.previous.evaluation.clusters is None
    assert result.previous.differences["recall"].low is not None


def test_a_row_without_an_id_is_a_cluster_of_its_own(audit):
    table = visits(100, 2)
    table["patient"][:80] = [""] * 80
    result = audit(table, **BY_ID)
    assert (result.overall.cases, result.overall.clusters) == (200, 80 + 60)
    assert audit({key: table[key][::-1] for key in table}, **BY_ID).overall == result.overall


def test_with_several_labels_copies_are_worth_one_case(audit):
    rng = np.random.default_rng(0)
    has = rng.random((2, 60)) < 0.5
    chances = (0.3 * has + 0.7 * rng.random((2, 60))).round(3)
    once = {"id": range(60), "a": has[0] * 1, "b": has[1] * 1, "pa": chances[0], "pb": chances[1]}
    columns = {"id": "id", "truth": {"a": "a", "b": "b"}, "probabilities": {"a": "pa", "b": "pb"}}
    plain, copied = (
        audit(
            {name: np.repeat(values, times).tolist() for name, values in once.items()},
            task="multilabel",
            columns=columns,
            threshold=0.5,
        )
        for times in (1, 10)
    )
    assert copied.checks["duplicate_ids"].finding == "clustered"
    for metric in ("micro_f1", "macro_f1", "hamming_loss", "roc_auc"):
        assert width(copied, metric) == pytest.approx(width(plain, metric), rel=0.1), metric
