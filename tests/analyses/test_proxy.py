"""A proxy on every case, and people's labels on a few."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, log_loss, recall_score, roc_auc_score, top_k_accuracy_score

import reportgen
from reportgen.errors import InputError
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.sections import blocks_of
from reportgen.report.words.wording import Wording, in_language
from reportgen.stats.proxy import labels_saved
from tests.support import AS_OF, CONFIGS, csv_text

# The model's answer, the judge's, the person's and the count.
LENIENT = [
    *[(1, 1, 1, 45), (1, 1, 0, 5), (1, 1, "", 2950), (1, 0, 1, 2), (1, 0, 0, 8), (1, 0, "", 490)],
    *[(0, 1, 1, 18), (0, 1, 0, 2), (0, 1, "", 1480)],
    *[(0, 0, 1, 22), (0, 0, 0, 198), (0, 0, "", 14780)],
]
SAMPLED = {"test": {"sampled_by": []}}


def table(rows):
    return dict(zip("pjtn", map(list, zip(*rows, strict=True)), strict=True))


def respelt(rows, verdicts):
    return [(p, verdicts.get(j, j), t, n) for p, j, t, n in rows]


@pytest.fixture
def judged(audit):
    def run(rows, **keys):
        usual = {"data": SAMPLED, "columns": {"proxy": "j"}, "positive_class": 1}
        return audit(rows if isinstance(rows, dict) else table(rows), **usual | keys)

    return run


def said(words):
    blocks = blocks_of("proxy", words, "paper")
    return " ".join(span.text for block in blocks for span in getattr(block, "spans", ()))


def test_a_lenient_judge_by_hand(judged):
    result = judged(LENIENT, costs={"fp": 1, "fn": 10}, metrics=["recall", "precision"])
    by_proxy, proxy = result.sampling.by_proxy, result.sampling.proxy
    assert by_proxy["recall"].value == pytest.approx(3000 / 4500)
    assert by_proxy["cost_per_case"].value == pytest.approx((500 + 15_000) / 20_000)
    assert proxy.cases == 20_000
    assert proxy.agreement.value == pytest.approx((2700 + 400 + 1350 + 13_500) / 20_000)
    assert proxy.agreement.low < proxy.agreement.value < proxy.agreement.high
    assert proxy.by_class["1"].value == pytest.approx(4050 / 5650)
    assert proxy.by_class["0"].value == pytest.approx(13_900 / 14_350)
    assert (proxy.metric, proxy.misleads_on) == ("recall", "recall")
    words = Wording(result)
    assert "would be 67%; people's labels put it at 50%." in summary_of(words).certainty
    assert "67%；经人工标注校正后为 50%" in summary_of(in_language(result, "zh")).certainty
    assert "agrees with people an estimated 90%" in said(words)
    assert f"It saved about {proxy.labels_saved // 10 * 10} labels" in said(words)


def test_a_proxy_cannot_mislead_on_a_metric_that_reads_no_label(judged):
    cases = table(LENIENT)
    cases["fee"] = [0.02 if truth == "" else 0.01 for truth in cases["t"]]
    columns = {"proxy": "j", "price": "fee"}
    result = judged(cases, columns=columns, metrics=["price_per_1000", "recall"])
    # Recall is 3,000 of 4,500 by the judge, and about a half by people.
    assert result.sampling.proxy.misleads_on == "recall"


def test_the_saving_by_hand():
    # Two strata of a million, each with 200 labels that are 90% of one kind.
    stratum, labels = np.array([0, 0, 1, 1]), np.array([180.0, 20, 20, 180])
    influence, cases = np.array([1.0, 0, 1, 0]), np.array([1e6, 1e6])
    with_proxy = (200 * 0.09 + 0.5) / 199 / 400
    needed = (0.25 + 0.5 / 400) / with_proxy
    saved = labels_saved(stratum, labels, influence, cases, np.array([0, 0]), np.ones(1))
    assert saved == pytest.approx(needed - 400, abs=2)


@pytest.mark.parametrize(("labels", "rate"), [(40, 0.5), (100, 0.05), (400, 0.3)])
def test_a_useless_proxy_saves_nothing(labels, rate):
    random, claims = np.random.default_rng(0), 0
    stratum, influence = np.array([0, 0, 1, 1]), np.array([1.0, 0, 1, 0])
    for _ in range(400):
        counts = random.multinomial(labels, np.outer([0.3, 0.7], [rate, 1 - rate]).ravel())
        cases, group = np.array([6e3, 14e3]), np.array([0, 0])
        claims += labels_saved(stratum, 1.0 * counts, influence, cases, group, np.ones(1)) > 0
    assert claims <= 10


def test_a_judge_that_only_repeats_the_model_saves_nothing(judged):
    result = judged([(p, p, t, n) for p, _, t, n in LENIENT])
    assert result.sampling.proxy.labels_saved == 0
    assert "cannot be shown to have saved" in said(Wording(result))


def test_a_good_judge_is_not_said_to_mislead(judged):
    rows = [(p, j, t, 50 if t == j else 950) for p in (0, 1) for j in (0, 1) for t in (j, "")]
    result = judged(rows)
    assert result.sampling.proxy.misleads_on is None
    assert "alone" not in summary_of(Wording(result)).certainty


def test_blank_proxies_count_only_in_the_corrected_figures(judged):
    blanks = [(0, "n.v.", 1, 10), (0, "", 0, 10), (0, "", "", 980)]
    result = judged([*LENIENT, *blanks], data={"test": {"sampled_by": [], "missing": ["n.v."]}})
    assert result.overall.outcomes.fn == pytest.approx(2850 + 500)
    assert result.sampling.by_proxy["recall"].value == pytest.approx(2 / 3)
    assert result.sampling.proxy.agreement.value == pytest.approx(0.8975)
    assert "It is blank for 1,000 more" in said(Wording(result))


@pytest.mark.parametrize(
    ("verdicts", "rename"),
    [
        ({1: "Yes.", 0: "**NO**"}, {"yes": 1, "no": 0}),
        ({1: "1.0", 0: " 0."}, {}),
        ({1: "bad", 0: "Fine"}, {"prediction": {"bad": 1, "fine": 0}}),
    ],
)
def test_a_proxy_may_be_spelt_otherwise(judged, verdicts, rename):
    result = judged(respelt(LENIENT, verdicts), rename=rename)
    assert result.sampling.by_proxy["recall"].value == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("rows", "keys", "message"),
    [
        ([*LENIENT, (0, "unsure", "", 3)], {}, r"14.*unsure.*is no class.*rename.*test.missing"),
        ([*LENIENT, (2, 2, "", 3)], {}, r"14.*no labelled case has it.*classes: \[.*2"),
        ([(p, j if t != "" else "", t, n) for p, j, t, n in LENIENT], {}, "case without a true"),
        ([(p, j if t == "" else "", t, n) for p, j, t, n in LENIENT], {}, "case with a true"),
        (LENIENT, {"columns": {"proxy": "T"}}, "columns.proxy.*same column as truth"),
        (LENIENT, {"columns": {"proxy": "p"}}, "columns.proxy.*same column as prediction"),
        (LENIENT, {"columns": {}, "data": {}}, "sampled_by.*columns.proxy"),
    ],
)
def test_bad_input_is_refused_with_its_cure(judged, rows, keys, message):
    with pytest.raises(InputError, match=message):
        judged(rows, **keys)


def test_a_listed_class_may_lack_labels(judged):
    result = judged([*LENIENT, (2, 2, "", 3)], classes=[0, 1, 2])
    assert result.sampling.by_proxy["accuracy"].value == pytest.approx(18_003 / 20_003)
    assert result.sampling.proxy.by_class["2"].value is None
    assert "agrees with people" in said(Wording(result))


@pytest.fixture
def cases():
    random, size = np.random.default_rng(1), 2000
    truth = (random.random(size) < 0.3).astype(int)
    return pd.DataFrame(
        {
            "id": range(size),
            "user": random.integers(0, 100, size),
            "s": np.clip(random.normal(0.35 + 0.3 * truth, 0.2), 0.01, 0.99).round(2),
            "j": np.where(random.random(size) < 0.95, truth, 1 - truth),
            "t": np.where(random.random(size) < 0.2, truth.astype(str), ""),
        }
    )


def test_scores_clusters_and_costs_known_only_with_a_label(judged, cases):
    cases["loss"] = cases.t.map({"1": "30", "0": "", "": ""})
    keys = {"threshold": 0.5, "costs": {"fp": 1, "fn": {"column": "loss"}}}
    result = judged(cases.to_dict("list"), columns={"proxy": "j", "cluster": "user"}, **keys)
    by_proxy = result.sampling.by_proxy
    assert by_proxy["roc_auc"].value == pytest.approx(roc_auc_score(cases.j, cases.s))
    assert by_proxy["f1"].value == pytest.approx(f1_score(cases.j, cases.s >= 0.5))
    assert by_proxy["log_loss"].value == pytest.approx(log_loss(cases.j, cases.s))
    assert "cluster" in by_proxy["recall"].method
    assert "cost_per_case" not in by_proxy


@pytest.mark.parametrize("classes", [4, 25])
def test_probabilities_are_judged_against_the_proxy(audit, classes):
    random, size = np.random.default_rng(2), 3000
    truth = random.integers(0, classes, size)
    odds = random.random((size, classes)) + 0.9 * np.eye(classes)[truth]
    odds /= odds.sum(axis=1, keepdims=True)
    proxy = np.where(random.random(size) < 0.9, truth, random.integers(0, classes, size))
    test = {"t": np.where(random.random(size) < 0.4, truth.astype(str), ""), "j": proxy}
    test |= {f"p_{code}": column for code, column in enumerate(odds.T)}
    columns = {"proxy": "j", "probabilities": "p_*"}
    by_proxy = audit(test, data=SAMPLED, columns=columns, top_k=2).sampling.by_proxy
    assert by_proxy["log_loss"].value == pytest.approx(log_loss(proxy, odds))
    assert by_proxy["top_k_accuracy"].value == pytest.approx(top_k_accuracy_score(proxy, odds))


def test_recalibration_is_applied_once(judged, cases):
    result = judged(cases.to_dict("list"), threshold=0.5, recalibrate={"slope": 2, "intercept": 0})
    risk = cases.s**2 / (cases.s**2 + (1 - cases.s) ** 2)
    assert result.sampling.by_proxy["log_loss"].value == pytest.approx(log_loss(cases.j, risk))


def test_the_model_may_hand_cases_over(judged, cases):
    result = judged(cases.to_dict("list"), hand_over={"between": [0.4, 0.6]}, metrics=["recall"])
    decided = cases[(cases.s < 0.4) | (cases.s >= 0.6)]
    expected = recall_score(decided.j, decided.s > 0.5)
    assert result.sampling.by_proxy["recall"].value == pytest.approx(expected)
    assert result.sampling.proxy.labels_saved > 0


def test_the_label_file_may_hold_the_proxy(judged, cases, tmp_path):
    whole = judged(cases.to_dict("list"), threshold=0.5)
    (path := tmp_path / "labels.csv").write_text(csv_text(cases[["id", "j", "t"]].to_dict("list")))
    keys = {"threshold": 0.5, "data": {"test": {"sampled_by": [], "labels": {"path": str(path)}}}}
    own, columns = cases[["id", "s"]].to_dict("list"), {"id": "id", "truth": "t", "proxy": "j"}
    assert judged(own, columns=columns, **keys).sampling == whole.sampling
    with pytest.raises(InputError, match=r"no column .*verdict.*labels.csv"):
        judged(own, columns=columns | {"proxy": "verdict"}, **keys)
    path.write_text("id,j,t\n0,1,1\n1,maybe,0\n")
    with pytest.raises(InputError, match=r"labels.csv.*3.*maybe.*is no class"):
        judged(own, columns=columns, **keys)


def test_the_example_holds_the_answer_of_all_its_labels():
    result = reportgen.audit(CONFIGS / "judge.yaml", as_of=AS_OF)
    every = pd.read_csv(CONFIGS / "data/prompts.csv.gz")
    recall = result.overall.metrics["recall"]
    known = recall_score(every.truth, every.small_examples, pos_label="negative")
    assert (result.sampling.cases, result.sampling.labelled) == (500, 150)
    assert recall.low < known < recall.high
    agreement = result.sampling.proxy.agreement
    assert agreement.low < (every.truth == every.base_choice).mean() < agreement.high
