"""Intervals and tests of a labelled sample."""

import math

import numpy as np
import pytest
from scipy.stats import beta

from reportgen.metrics import clustered
from reportgen.metrics.model_counts import Basis, ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.tables.cells import STRATUM, STRATUM_CASES, STRATUM_LABELS, STRATUM_MIXED, Cells
from reportgen.tables.counts import Counts
from reportgen.tasks import Classes, task_of
from tests.support import counted, some

BASIS = Basis(task_of(Classes(["0", "1"], 1)), None, 1.0, 0.95)
RECALL = METRICS["recall"]
SAMPLE = {"test": {"sampled_by": []}}
# A stratum's decision, its cases, and its positive and negative labels.
JUDGED = [(1, 3000, 45, 5), (1, 500, 2, 8), (0, 1500, 18, 2), (0, 15_000, 22, 198)]


def model_of(strata, mixed=0):
    rows = [
        (truth, decision, place, cases, sum(labels), mixed, count)
        for place, (decision, cases, *labels) in enumerate(strata)
        for truth, count in zip((1, 0), labels, strict=True)
        if count
    ]
    *columns, count = np.array(rows).T
    names = "truth", "predicted", STRATUM, STRATUM_CASES, STRATUM_LABELS, STRATUM_MIXED
    keys = dict(zip(names, columns, strict=True))
    weight = keys[STRATUM_CASES] / keys[STRATUM_LABELS]
    sums = {"cases": count * 1.0, "weight": count * weight, "weight_sq": count * weight**2}
    counts = Counts(Cells(keys, sums))
    return ModelCounts(BASIS.with_weighting_of(counts), counts)


def width(estimate):
    return estimate.high - estimate.low


def test_recall_agrees_with_a_survey_library():
    # samplics 0.6.1: TaylorEstimator(PopParam.ratio).estimate(y=t * p, x=t, samp_weight, stratum,
    # fpc). It leaves out the error of the 5,650 positive cases themselves, which is added here.
    value, error = 0.49557522123893805, 0.030759274686610365
    error = math.hypot(error, math.sqrt(value * (1 - value) / 5650))
    model = model_of(JUDGED)
    variance = model.strata.variance(RECALL.own_influence(model, None))
    assert math.sqrt(variance) / 5650 == pytest.approx(error, rel=1e-9)
    found = clustered.measure(RECALL, model)
    assert (found.value, found.method) == (pytest.approx(value), "dirichlet_by_stratum")
    ends = value - 1.96 * error, value + 1.96 * error
    assert (found.low, found.high) == pytest.approx(ends, abs=0.007)


def test_a_fully_labelled_stratum_has_the_interval_of_its_cases():
    found = clustered.measure(METRICS["precision"], model_of([(1, 100, 30, 70), (0, 9000, 2, 98)]))
    assert (found.low, found.high) == pytest.approx(beta.interval(0.95, 30.5, 70.5), abs=0.005)


def test_a_sample_with_no_miss_may_lack_heavy_ones():
    found = clustered.measure(RECALL, model_of([(1, 1000, 300, 700), (0, 99_000, 0, 150)]))
    missed = 99_000 * beta.ppf(0.975, 0.5, 150.5)
    assert (found.low, found.high) == pytest.approx((300 / (300 + missed), 1), abs=0.015)


def test_a_sample_with_no_positive_case_may_lack_some():
    found = clustered.measure(METRICS["npv"], model_of([(1, 50, 0, 50), (0, 9000, 0, 50)]))
    assert found.low == pytest.approx(beta.ppf(0.025, 50.5, 0.5), abs=0.007)


def test_a_merged_stratum_may_hide_the_other_decision():
    strata = [(1, 100, 90, 10), (0, 9000, 2, 48)]
    apart, merged = (clustered.measure(METRICS["precision"], model_of(strata, m)) for m in (0, 1))
    assert merged.low < 0.3 < 0.8 < apart.low


def test_strata_of_three_labels_keep_their_spread():
    found = clustered.measure(METRICS["precision"], model_of([(1, 30_000, 1, 2)] * 100))
    # Each stratum's variance is p(1 - p) / (n - 1).
    assert width(found) == pytest.approx(2 * 1.96 * math.sqrt(2 / 9 / 2 / 100), rel=0.05)


def test_without_the_proxy_as_many_labels_give_a_wider_interval():
    model, plain = model_of(JUDGED), model_of([(1, 3500, 48, 12), (0, 16_500, 41, 199)])
    found, own = clustered.measure(RECALL, plain), clustered.measure(RECALL, model)
    # By the delta method, from 60 flagged labels and 240 passed ones.
    spread = math.sqrt(0.2 / 0.8 / 59 + (13_650 / 2850) / 239)
    assert found.value == pytest.approx(own.value, abs=0.005)
    assert width(found) == pytest.approx(2 * 1.96 * 0.25 * spread, rel=0.06)
    assert width(found) > width(own)


def test_a_sample_of_every_case_is_a_plain_audit(audit):
    keys = {"positive_class": 1, "costs": {"fp": 1, "fn": 5}}
    table = counted(30, 70, 12, 400)
    plain = audit(table, **keys).overall
    as_sample = plain.model_copy(update={"all_cases": plain.cases})
    assert audit(table, data=SAMPLE, **keys).overall == as_sample


def simulated(classes=2, labels=600, cases=6000):
    rng = np.random.default_rng(0)
    truth = rng.integers(classes, size=cases)

    def right(share):
        return np.where(rng.random(cases) < share, truth, rng.integers(classes, size=cases))

    table = {"t": [*truth[:labels], *[""] * (cases - labels)], "good": right(0.95)}
    table |= {"useless": right(0), "other": right(0.7), "g": rng.choice(["a", "b"], cases)}
    table |= {"amount": rng.uniform(4, 6, cases), "home": np.arange(cases) // 4}
    if classes > 2:
        return table | {"p": right(0.6)}
    return table | {"s": 1 / (1 + np.exp(0.5 - truth - rng.normal(size=cases)))}


BINARY = {"positive_class": 1, "threshold": 0.5, "costs": {"fp": 5, "fn": {"column": "amount"}}}


@pytest.mark.parametrize(
    ("classes", "keys", "names"),
    [
        (2, BINARY, ["recall", "accuracy", "cost_per_case", "roc_auc", "brier"]),
        (3, {"task": "multiclass"}, ["accuracy", "macro_f1", "kappa"]),
    ],
)
def test_a_good_proxy_narrows_and_a_useless_one_does_no_harm(audit, classes, keys, names):
    keys = keys | {"data": SAMPLE, "challengers": {"new": {"prediction": "other"}}}

    def widths(**columns):
        result = audit(simulated(classes), columns=columns, **keys)
        found = [result.overall.metrics[name] for name in names]
        found.append(result.overall.per_class["0"].metrics["recall"])
        return np.array([*map(width, found)]), result.challengers["new"].differences["accuracy"]

    (plain, _), (good, gap), (useless, same) = (
        widths(),
        widths(proxy="good"),
        widths(proxy="useless"),
    )
    assert (good < 0.8 * plain).all()
    assert useless == pytest.approx(plain, rel=0.08)
    assert gap.method == "paired_by_stratum"
    assert width(gap) < 0.8 * width(same)


def test_slices_that_share_strata_keep_the_intervals_of_their_weights(audit):
    fairness = {"groups": ["g"], "favourable": 0}
    keys = {"columns": {"proxy": "good"}, "slices": ["g"], "fairness": fairness}
    result = audit(simulated(), data=SAMPLE, **keys, **BINARY)
    for one in some(result.slices["g"].values()):
        assert one.metrics["recall"].method == "wilson"


def test_a_slice_that_is_whole_strata_is_narrowed(audit):
    keys = {"columns": {"proxy": "good"}, "slices": ["g"]}
    result = audit(simulated(), data={"test": {"sampled_by": ["g"]}}, **keys, **BINARY)
    for one in some(result.slices["g"].values()):
        assert one.metrics["recall"].method == "dirichlet_by_stratum"


def test_clusters_widen_the_interval_of_the_weights(audit):
    result = audit(simulated(), data=SAMPLE, columns={"proxy": "good", "cluster": "home"}, **BINARY)
    assert result.overall.metrics["recall"].method == "wilson_by_cluster"


def test_a_change_between_two_samples_is_narrowed_by_their_proxies(audit):
    table, data = simulated(), SAMPLE | {"previous": {"sampled_by": []}}
    plain, good = (
        audit(table, others={"previous": table}, data=data, columns=columns, **BINARY)
        for columns in ({}, {"proxy": "good"})
    )
    changes = [one.previous.differences["recall"] for one in (good, plain)]
    assert width(changes[0]) < 0.8 * width(changes[1])


def test_the_search_keeps_a_cut_that_only_its_strata_prove(audit):
    keys = {"data": SAMPLE, "columns": {"proxy": "good"}, **BINARY}
    today = audit(simulated(), **keys).overall
    rules = [
        {"metric": name, "min": today.metrics[name].low - 0.01, "evidence": "interval"}
        for name in ("recall", "specificity")
    ]
    result = audit(simulated(), requirements=rules, **keys)
    found = result.options["threshold"].confusion
    assert found == {truth: pytest.approx(row) for truth, row in today.confusion.items()}
