import re

import numpy as np
import pyarrow
import pytest

import reportgen
from reportgen.i18n import Locale, messages
from reportgen.metrics.registry import METRICS
from reportgen.report.exhibits.arithmetic import worked_formulas
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.words.rounding import shown, shown_change
from reportgen.report.words.wording import Wording
from reportgen.result import Difference, Estimate
from tests.report.support import rendered, text_of
from tests.support import AS_OF, CONFIGS, counted


def test_both_languages_have_the_same_keys_and_known_formats():
    english, chinese = messages("en"), messages("zh")
    # A scenario has only the words in which it differs from the general vocabulary.
    own_words = re.compile(r"vocabulary\.(?!any)")
    assert not [key for key in english.keys() ^ chinese.keys() if not own_words.match(key)]
    styles = {
        style
        for text in (*english.values(), *chinese.values())
        for style in re.findall(r"\{\w+:(\w+)", text)
    }
    assert styles <= {*Locale("en").formats, "plural", "value"}
    assert all(
        f"metrics.{name}.{part}" in english
        for name in METRICS
        for part in ("name", "plain", "phrase", "means")
    )


@pytest.mark.parametrize(
    ("value", "low", "high", "bars", "expected"),
    [
        (0.6, 0.2307, 0.8824, [], ("60%", "23–88%")),
        (0.8123, 0.8101, 0.8146, [], ("81.2%", "81.0–81.5%")),
        (0.7996, 0.75, 0.84, [0.8], ("79.96%", "75.00–84.00%")),
        (0.8, 0.75, 0.84, [0.8], ("80%", "75–84%")),
        (0.85, 0.7996, 0.89, [0.8], ("85%", "79–89%")),
        (0.9996, 0.95, 0.99999, [], ("99.96%", "95.00–100.00%")),
    ],
)
def test_digits_follow_the_evidence_and_never_cross_a_bar(value, low, high, bars, expected):
    text = shown(Locale("en"), "recall", Estimate(value=value, low=low, high=high), bars)
    assert (text["value"], text["range"]) == expected


def test_a_bar_missed_by_a_hair_does_not_read_as_met(audit):
    result = audit(
        counted(7996, 10, 2004, 9000),
        positive_class=1,
        requirements=[{"metric": "recall", "min": 0.8}],
    )
    summary = summary_of(Wording(result))
    assert "79.96%" in summary.acceptable and "catches 79.96" in summary.performance


def test_costs_are_money_only_with_a_currency(audit):
    def mistakes(**currency):
        result = audit(
            counted(3, 1, 2, 4), positive_class=1, costs={"fp": 1000, "fn": 100, **currency}
        )
        return summary_of(Wording(result)).mistakes

    assert "cost about 1,200 points" in mistakes()
    assert "cost about $1,200" in mistakes(currency="USD")


def test_actions_are_ranked_by_what_they_are_worth():
    actions = summary_of(Wording(reportgen.audit(CONFIGS / "fraud.yaml", as_of=AS_OF))).actions
    worth = [int(re.search(r"\$(\d+,\d+)", action)[1].replace(",", "")) for action in actions[:2]]
    assert len(actions) <= 3 and worth[0] > worth[1] and "South" in actions[1]


def test_doubt_about_the_data_comes_before_everything(audit):
    table = {"t": [1, 0, 0, ""], "p": [1, 1, 0, 0], "n": [30, 70, 5, 900]}
    summary = summary_of(
        Wording(audit(table, positive_class=1, data={"test": {"on_missing": "drop"}}))
    )
    assert summary.acceptable.startswith("Do not act") and "unchecked cases" in summary.actions[0]


@pytest.mark.parametrize("example", ["spam", "animals"])
def test_the_appendix_can_be_worked_by_hand(example):
    lines = worked_formulas(Wording(reportgen.audit(CONFIGS / f"{example}.yaml"))).lines
    as_python = str.maketrans({"×": "*", "−": "-", "²": "**2", ",": "", "√": "sqrt"})
    assert len(lines) > 12
    for line in lines:
        worked = eval(line.worked.translate(as_python), {"sqrt": np.sqrt})
        assert worked == pytest.approx(line.value, abs=1e-3), line


SCORED = {"t": [1, 1, 0, 0, 1, 0], "s": [0.9, 0.4, 0.6, 0.1, 0.8, 0.2], "a": [10, 500, 7, 8, 30, 9]}
BINARY = {"positive_class": 1, "classes": [1, 0]}
EVERY_BAR = [{"metric": name, "min": 0.5} for name in ("precision", "recall", "mcc")]
ODD_AUDITS = {
    "perfect": (
        {"t": [1, 1, 0, 0], "s": [1, 1, 0, 0]},
        {**BINARY, "threshold": 0.5, "costs": {"fp": 1, "fn": 1}},
    ),
    "nothing defined": (
        {"t": [0], "s": [0.1]},
        {**BINARY, "threshold": 0.5, "requirements": EVERY_BAR, "production_prevalence": 0.1},
    ),
    "one class": ({"t": ["a", "a"], "p": ["a", "a"]}, {}),
    "all tied": (
        {"t": [1, 0, 0], "s": [7, 7, 7]},
        {**BINARY, "threshold": "never", "score_kind": "rank"},
    ),
    "gains": (
        SCORED,
        {
            **BINARY,
            "threshold": 0.5,
            "costs": {"fp": 1, "fn": {"column": "a"}, "tn": -900, "currency": "CNY"},
            "production_prevalence": 0.01,
            "max_flag_rate": 0.2,
        },
    ),
    "no threshold fits": (
        SCORED,
        {**BINARY, "threshold": 0.5, "max_flag_rate": 0, "requirements": EVERY_BAR},
    ),
    "flag nothing": (
        {"t": [1, 0, 0], "s": [0.1, 0.8, 0.9], "n": [5, 900, 900]},
        {**BINARY, "threshold": 0.5, "costs": {"fp": 9, "fn": 1}},
    ),
    "strays": (
        {"t": [1, 0, 0], "p": [1, "x", 0], "w": [0.5, 1.5, 2.25]},
        {**BINARY, "costs": {"matrix": {1: {0: 2}}, "default": 1}},
    ),
    "key class": (
        {"t": list("aabbcc"), "p": list("abbbcx"), "s": SCORED["s"]},
        {"positive_class": "a", "costs": {"fp": 1, "fn": 2}},
    ),
    "slices and rivals": (
        {**SCORED, "g": list("xxyyzz"), "d": ["2026-11-01"] * 3 + ["2026-11-09"] * 3},
        {
            **BINARY,
            "threshold": 0.5,
            "columns": {"time": "d"},
            "period": "week",
            "challengers": {"same": {"score": "s"}, "low": {"score": "s", "threshold": 0.3}},
            "requirements": [{"metric": "recall", "each": "g", "min": 0.6}],
            "others": {"previous": {"t": [0, 0], "s": [0.1, 0.7]}, "train": {"t": [1, 0]}},
        },
    ),
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ODD_AUDITS)
def test_odd_audits_read_as_sentences(audit, name, language):
    columns, keys = ODD_AUDITS[name]
    result = audit(columns, language=language, **keys)
    text = text_of(result) + rendered(result, "md").decode() + rendered(result, "junit").decode()
    assert not re.search(r"\bNone\b|\bnan\b|\binf\b|\{\w+[:}]|[a-z]\.[A-Z][a-z]", text)
    if language == "zh":
        assert not re.search(r" (the|and|of) ", text)


def test_a_million_distinct_scores_leave_a_small_result_and_page():
    random = np.random.default_rng(1)
    truth = random.random(1_000_000) < 0.02
    table = pyarrow.table({"t": truth, "s": random.random(len(truth)) ** np.where(truth, 0.5, 6)})
    spec = {
        "version": 1,
        "columns": {"truth": "t", "score": "s"},
        "positive_class": True,
        "threshold": 0.5,
        "costs": {"fp": 1, "fn": 30},
    }
    result = reportgen.audit(spec, {"test": table})
    assert len(result.model_dump_json(indent=1)) < 300_000
    assert len(rendered(result, "html")) < 400_000


def test_chinese_keeps_a_space_after_a_figure_but_not_after_its_unit():
    assert Locale("zh")("charts.rose", metric="f1", first=1, last=2).startswith("F1 分数从")
    assert Locale("zh")("charts.rose", metric="roc_auc", first=1, last=2).startswith("ROC AUC 从")
    assert "2 分至 38 分之间" in Locale("zh")("summary.cost_range", batch="", low=2, high=38)
    assert "¥2 至 ¥38 之间" in Locale("zh", "CNY")("summary.cost_range", batch="", low=2, high=38)


def test_rounding_hides_no_verdict():
    say = Locale("en", None)
    fall = Difference(value=-0.03, low=-0.058, high=-0.003)
    assert shown_change(say, "recall", fall)["range"] == "−6 to −0.3"
    doubt = Difference(value=-0.03, low=-0.058, high=0.003)
    assert shown_change(say, "recall", doubt)["range"] == "−6 to +1"
    missed = Estimate(value=0.75, low=0.7, high=0.798)
    assert shown(say, "recall", missed, [0.8])["range"] == "70–79.8%"
