"""What must hold of every metric. A new one is tested here by being in the registry."""

import numpy as np
import pytest

from reportgen.i18n import messages
from reportgen.metrics.registry import METRICS
from reportgen.outputs.rendering import render
from reportgen.stats.costs import OutcomePrices
from reportgen.stats.sweep import Sweep
from reportgen.tables.counts import ScoreTable
from tests.metrics.samples import assert_sound, close, scored
from tests.support import audit_tables, some

SPEC = {
    "positive_class": "1",
    "threshold": 0.5,
    "beta": 2,
    "costs": {"fp": 2, "fn": {"column": "amount"}},
}
# Those that need more than two classes and a score have test_fairness.py and tests/tasks.
OF_THE_WHOLE = {
    name: metric
    for name, metric in METRICS.items()
    if metric.needs in ("matrix", "positive", "costs", "cost_column", "score", "probability")
}
every_metric = pytest.mark.parametrize("metric", OF_THE_WHOLE.values(), ids=OF_THE_WHOLE)


def rows(seed=0, count=400):
    amounts = np.random.default_rng(seed).integers(5, 50, count)
    return scored(seed, count) | {"amount": amounts}


def repeated(columns, times):
    return {name: np.repeat(values, times) for name, values in columns.items()}


@pytest.fixture(scope="module")
def audits(tmp_path_factory):
    """The same model's rows, in the ways that the tests below compare."""
    plain = rows()
    times = np.random.default_rng(1).integers(1, 4, 400)
    order = np.random.default_rng(2).permutation(400)
    tables = {
        "plain": plain,
        "shuffled": {name: values[order] for name, values in plain.items()},
        "repeated": repeated(plain, times),
        "counted": plain | {"n": times},
        "weighted": plain | {"w": times / 7},
        "tenfold": plain | {"n": np.full(400, 10)},
        "more_positives": plain | {"n": 1 + 4 * plain["t"]},
        "perfect": plain | {"s": plain["t"]},
        "no_positives": plain | {"t": 0 * plain["t"]},
    }
    folder = tmp_path_factory.mktemp("metrics")
    spec = SPEC | {"classes": ["0", "1"]}
    results = {name: audit_tables(folder, table, **spec) for name, table in tables.items()}
    # A constant answer, with the share of positives as its score.
    constant = {"s": np.full(400, plain["t"].mean()), "p": np.zeros(400, int)}
    return results | {"guessing": audit_tables(folder, plain | constant, **spec)}


@pytest.fixture
def of(audits, metric):
    return lambda name: audits[name].overall.metrics[metric.name]


def test_every_interval_holds_its_value_and_every_null_says_why(audits):
    for result in some(audits.values()):
        assert_sound(result)


@every_metric
def test_the_order_of_the_rows_changes_no_digit(of):
    assert of("shuffled") == of("plain")


@every_metric
def test_counts_and_weights_stand_for_repeated_rows(of):
    assert of("counted").value == close(of("repeated").value)
    assert of("counted").low == close(of("repeated").low)
    assert of("weighted").value == close(of("repeated").value)


@every_metric
def test_more_of_the_same_cases_narrow_the_interval(of):
    few, many = of("plain"), of("tenfold")
    assert many.value == close(few.value)
    assert many.high - many.low < (few.high - few.low) / 1.5


@every_metric
def test_a_perfect_model_is_better_in_the_stated_direction(metric, of):
    if metric.name == "flag_rate":
        # It measures workload: a perfect model flags exactly the positive cases.
        assert of("perfect").value == close(rows()["t"].mean())
    else:
        assert metric.gain(of("perfect").value - of("plain").value) > 0


@every_metric
def test_the_baseline_is_what_a_model_that_knows_nothing_scores(metric, of, audits):
    baseline, measured = audits["plain"].majority_baseline[metric.name], of("guessing").value
    assert baseline == (None if measured is None else close(measured))


@every_metric
def test_its_traits_are_true(metric, of, audits):
    if metric.within is not None:
        assert of("more_positives").value == close(of("plain").value)
    if metric.works_without_positives:
        assert of("no_positives").value is not None
    if metric.is_accuracy:
        assert of("plain") == audits["plain"].overall.metrics["accuracy"]


@pytest.mark.parametrize(
    "metric", [m for m in OF_THE_WHOLE.values() if not m.judges_scores], ids=lambda m: m.name
)
def test_its_sweep_agrees_with_the_audit_at_todays_threshold(metric, of):
    table = rows()
    scores = np.unique(table["s"])[::-1]

    def side(truth):
        at_score = (table["s"] == scores[:, None]) & (table["t"] == truth)
        cases = at_score.sum(axis=1).astype(float)
        return {"weight": cases, "weight_sq": cases, "if_passed": at_score @ table["amount"]}

    prices = OutcomePrices(0, np.array([0, 2, np.nan, 0]))
    sweep = Sweep(ScoreTable(scores, scores, side(1), side(0)), prices, beta=2)
    assert metric.at_thresholds(sweep)[sweep.position_of(0.5)] == close(of("plain").value)


@pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)
def test_it_has_its_words(metric):
    for language in ("en", "zh"):
        for part in ("name", "plain", "phrase", "means", "formula", "misleads", "cure"):
            assert messages(language)[f"metrics.{metric.name}.{part}"]


@every_metric
def test_it_can_lead_a_report_and_be_required_of_slices_and_rivals(metric, tmp_path):
    table = rows() | {"g": np.arange(400) % 2, "other": rows(3)["s"]}
    bound = {"min" if metric.higher_is_better else "max": 0.5, "metric": metric.name}
    result = audit_tables(
        tmp_path,
        table,
        others={"previous": rows(4)},
        metrics=[metric.name],
        requirements=[bound | {"evidence": "interval"}, bound | {"each": "g"}],
        challengers={"other": {"score": "other"}},
        **SPEC,
    )
    assert_sound(result)
    ours = result.overall.metrics[metric.name].value
    challenger = result.challengers["other"]
    theirs = challenger.evaluation.metrics[metric.name].value
    assert challenger.differences[metric.name].value == close(theirs - ours)
    assert result.previous.differences[metric.name].p_value is not None
    name = messages("en")[f"metrics.{metric.name}.name"]
    assert name.encode() in render(result, ["md"])["report.md"]
