"""A team's own formulas, against the built-in metrics and hand work."""

import numpy as np
import pytest

import reportgen
from reportgen.metrics.formulas import formula_metric
from reportgen.outputs.rendering import render
from reportgen.stored.reading import read_result
from tests.metrics.samples import BINARY, close, labelled
from tests.support import counted

WRITTEN_OUT = {
    "accuracy": "(tp + tn) / (tp + fp + fn + tn)",
    "balanced_accuracy": "(recall + specificity) / 2",
    "precision": "tp / (tp + fp)",
    "recall": "tp / (tp + fn)",
    "specificity": "1 - fpr",
    "npv": "tn / (tn + fn)",
    "fpr": "fp / (fp + tn)",
    "fnr": "1 - recall",
    "f1": "2 * precision * recall / (precision + recall)",
    "mcc": "(tp * tn - fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5",
    "kappa": "2 * (tp * tn - fn * fp) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))",
    "flag_rate": "(tp + fp) / (tp + fp + fn + tn)",
}
COPIES = {
    f"our_{name}": {
        "formula": text,
        "better": "lower" if name.endswith(("r", "rate")) else "higher",
    }
    for name, text in WRITTEN_OUT.items()
}
WORKLOAD = {"workload": {"formula": "(tp + fp) / tp", "title": "Alerts for each catch"}}


def assert_alike(own, built_in, share=0.25):
    assert own.value == close(built_in.value)
    slack = share * (built_in.high - built_in.low)
    assert (own.low, own.high) == pytest.approx((built_in.low, built_in.high), abs=slack)


@pytest.mark.parametrize("seed", range(8))
def test_built_in_metrics_written_out_give_the_same_figures(audit, seed):
    rng = np.random.default_rng(seed)
    rows = labelled(seed, rows=600, weighted=seed % 4 == 1)
    rows["q"] = np.where(rng.random(600) < 0.8, rows["p"], rows["t"])
    keys = {"challengers": {"other": {"prediction": "q"}}}
    if seed % 4 == 2:
        rows = {name: np.repeat(values, 3) for name, values in rows.items()}
        rows["c"], keys["columns"] = np.arange(1800) // 3, {"cluster": "c"}
    if seed % 4 == 3:
        keys["production_prevalence"] = 0.2
    result = audit(rows, own_metrics=COPIES, **BINARY, **keys)
    tables = [result.overall.metrics, result.overall.per_class["0"].metrics]
    tables += [result.challengers["other"].differences]
    tables += [result.production.metrics] if result.production else []
    for figures in tables:
        for name in WRITTEN_OUT.keys() & figures.keys():
            assert_alike(figures[f"our_{name}"], figures[name])


def test_their_intervals_cover_as_well(audit):
    """Each slice is a sample of its own from one known table."""
    rng, truth = np.random.default_rng(1), np.array([0.16, 0.08, 0.04, 0.72])
    tables = rng.multinomial(200, truth, 300)
    rows = {name: np.tile(values, 300) for name, values in counted(0, 0, 0, 0).items()}
    rows |= {"n": tables.ravel(), "sample": np.repeat(np.arange(300), 4)}
    result = audit(rows, own_metrics=COPIES, slices=["sample"], **BINARY)
    known = audit(counted(*(truth * 100).round().astype(int)), **BINARY).overall.metrics

    def coverage(prefix):
        return np.mean(
            [
                one.metrics[prefix + name].low
                <= known[name].value
                <= one.metrics[prefix + name].high
                for one in result.slices["sample"].values()
                for name in WRITTEN_OUT
            ]
        )

    assert 0.93 < coverage("our_") < 0.97
    assert coverage("our_") == pytest.approx(coverage(""), abs=0.015)


def test_with_more_classes_a_formula_joins_its_operands_intervals(audit):
    own = {
        "same": {"formula": "macro_f1"},
        "errors": {"formula": "100 * (1 - accuracy)"},
        "twice": {"formula": "(accuracy + micro_recall) / 2"},
        "mixed": {"formula": "tp / (tp + fn) + 0 * accuracy"},
    }
    found = audit(labelled(3, classes=4, rows=800), own_metrics=own, **BINARY).overall.metrics
    assert_alike(found["same"], found["macro_f1"], 1e-9)
    assert_alike(found["twice"], found["accuracy"], 1e-6)
    assert_alike(found["mixed"], found["recall"])
    assert found["errors"].low == close(100 * (1 - found["accuracy"].high))


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("(TP + FP) ÷ TP", 4),
        ("（tp＋fp）／tp", 4),
        ("= 100 × tp − 5 × fp", 8_500),
        ("2 * tp^2", 20_000),
        ("-tp ** 2", -10_000),
        ("sensitivity - 10% * fpr", 2 / 3 - 30 / 9_850),
        ("tp\n  / 1e2", 1),
    ],
)
def test_a_formula_is_read_as_people_type_it(audit, written, value):
    own = {"ours": {"formula": written, "better": "higher"}}
    result = audit(counted(100, 300, 50, 9_550), own_metrics=own, **BINARY)
    assert result.overall.metrics["ours"].value == close(value)


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("(tp + fp) / tp", "divides_by_zero"),
        ("1 / (1 / tp)", "divides_by_zero"),
        ("(fp / tp) ** 0", "divides_by_zero"),
        ("(tp - fn) ** 0.5", "no_real_value"),
        ("2 * precision", "nothing_flagged"),
    ],
)
def test_what_has_no_value_says_why_and_passes_nothing(audit, written, reason):
    own = {"ours": {"formula": written, "better": "lower"}}
    rules = [{"metric": "ours", "max": 3}]
    result = audit(counted(0, 0, 50, 950), own_metrics=own, requirements=rules, **BINARY)
    assert result.overall.metrics["ours"].value is None
    assert result.overall.metrics["ours"].undefined == reason
    assert result.requirements[0].status == "inconclusive"


@pytest.mark.parametrize(
    ("written", "traits"),
    [
        ("(tp + fp) / tp", (False, False, None, None)),
        ("recall - fpr", (True, False, "sides", None)),
        ("fp", (False, True, None, "fp")),
        ("1000 * fn / (tp + fn)", (False, False, "sides", "fn")),
    ],
)
def test_the_traits_are_read_off_the_formula(written, traits):
    metric = formula_metric("ours", written, None)
    assert (metric.higher_is_better, metric.is_total, metric.within, metric.only_error) == traits


def test_a_total_is_not_compared_between_sets_of_other_sizes(audit):
    """One model at a tenth of the volume is no worse, in a slice or since the last period."""
    large, small = counted(900, 100, 100, 8_900), counted(90, 10, 10, 890)
    rows = {name: [*large[name], *small[name]] for name in large} | {"shop": [*"aaaabbbb"]}
    result = audit(
        rows,
        others={"previous": counted(9_000, 1_000, 1_000, 89_000)},
        own_metrics={"profit": {"formula": "9 * tp - 2 * fp"}},
        metrics=["profit", "recall"],
        slices=["shop"],
        **BINARY,
    )
    assert result.slices["shop"]["b"].metrics["profit"].value == 790
    assert result.previous.differences["profit"].value is None
    assert [result.checks[name].status for name in ("slice_gap", "regression")] == ["pass"] * 2


def test_the_advised_threshold_keeps_a_formula(audit):
    rows = {
        "t": [1, 0] * 3,
        "s": [0.9, 0.9, 0.5, 0.5, 0.1, 0.1],
        "n": [600, 100, 300, 2000, 9, 9000],
    }
    keys = {"own_metrics": WORKLOAD, "costs": {"fp": 1, "fn": 50}, "threshold": 0.5, **BINARY}
    result = audit(rows, requirements=[{"metric": "workload", "max": 2}], **keys)
    assert result.requirements[0].estimate.value == close(3_000 / 900)
    option = result.options["threshold"]
    assert 0.5 < option.change["threshold"] <= 0.9
    assert option.requirements == ["pass"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_stored_result_shows_the_title_as_text_without_its_spec(audit, tmp_path, language):
    title = "Cost {value} | <b>a</b> case"
    own = {"ours": {"formula": "fp / tp", "title": title}}
    rules = [{"metric": "ours", "max": 1}]
    result = audit(
        counted(100, 300, 50, 950), own_metrics=own, requirements=rules, language=language, **BINARY
    )
    (path := tmp_path / "stored.json").write_bytes(render(result, ["md"])["report.json"])
    page = render(read_result(path), ["html"])["report.html"].decode()
    assert page.count("Cost {value} | &lt;b&gt;a&lt;/b&gt; case") >= 3
    assert "<b>a</b>" not in page


def test_two_audits_keep_their_own_meaning_of_one_name(audit):
    first, second = (
        audit(counted(100, 300, 50, 950), own_metrics={"x": one}, metrics=["x", "f1"], **BINARY)
        for one in (
            {"formula": "fp / tp", "title": "Waste"},
            {"formula": "tp / fn", "title": "Odds"},
        )
    )
    pages = [render(result, ["md"])["report.md"].decode() for result in (first, second)]
    assert "Waste · lower is better | 3.00" in pages[0]
    assert "Odds · higher is better | 2.00" in pages[1]


def test_history_leaves_out_the_figures_of_another_definition(audit, tmp_path):
    def edition(name, formula):
        result = audit(
            counted(100, 300, 50, 950),
            own_metrics={"x": {"formula": formula}},
            metrics=["x", "f1"],
            edition=name,
            history=str(tmp_path / "*" / "report.json"),
            **BINARY,
        )
        reportgen.write(result, tmp_path / name, formats=["json"])
        return result

    edition("2026-01", "fn / tp")
    edition("2026-02", "FP/TP")
    editions = edition("2026-03", "fp / tp").history.editions
    assert [one.metrics.get("x") and one.metrics["x"].value for one in editions] == [None, 3, 3]


def test_a_formula_of_the_answers_alone_is_judged_before_the_outcomes(audit):
    own = {"alerts": {"formula": "tp + fp", "better": "lower"}, **WORKLOAD}
    result = audit(
        {"p": [1, 0], "n": [230, 770]},
        data={"test": {"outcomes": "pending"}},
        own_metrics=own,
        requirements=[{"metric": name, "max": 50} for name in own],
        **BINARY,
    )
    assert [rule.status for rule in result.requirements] == ["fail", "pending"]
    assert result.requirements[0].estimate.value == 230
