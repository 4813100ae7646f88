"""A fall or a lapse within one audit reaches page one."""

from datetime import date, timedelta
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from reportgen.report.charts.catalogue import charts_of
from reportgen.report.words.actions import actions
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.standing import standing
from reportgen.report.words.wording import in_language

MONTHS = [date(2025, month, 15) for month in range(1, 13)]
DAYS = [date(2025, 1, 1) + timedelta(day) for day in range(120)]


@pytest.fixture
def over(audit):
    """Audits periods of two equal classes, with so many of each class right."""

    def run(right, days=MONTHS, period="month", sizes=None, **keys):
        rows = []
        for day, good, size in zip(days, right, sizes or [1000] * len(days), strict=True):
            for truth in (0, 1):
                # The challenger gets 92% right throughout.
                cuts = sorted({0, good, size * 92 // 100, size})
                for start, end in pairwise(cuts):
                    own, other = (truth ^ (end > n) for n in (good, size * 92 // 100))
                    rows.append((day.isoformat(), truth, own, other, end - start))
        table = pd.DataFrame(rows, columns=["day", "y", "p", "alt", "n"]).to_dict("list")
        columns = {"truth": "y", "prediction": "p", "time": "day", "count": "n"}
        rules = [{"metric": "accuracy", "min": 0.9}]
        return audit(
            table, columns=columns, positive_class=1, period=period, requirements=rules, **keys
        )

    return run


def words_of(result, language="en"):
    return in_language(result, language)


def test_a_late_fall_is_the_news(over):
    result = over([950] * 10 + [790] * 2, challengers={"alt": {"prediction": "alt"}})
    words = words_of(result)
    assert (result.conclusion.kind, result.conclusion.because) == ("needs_attention", "decay")
    assert "November 2025, and has stayed so: 95% before, 79% now" in first_sentence(words)
    assert "comparisons with challengers" in standing(words)
    assert "edition" not in standing(words)
    assert any("at once in November" in chart.title for chart in charts_of(words).values())
    assert "各时段" in standing(words_of(result, "zh"))


def test_a_last_period_of_a_few_cases_neither_hides_a_fall_nor_makes_one(over):
    sizes = [1000] * 11 + [20]
    assert over([950] * 9 + [790, 790, 17], sizes=sizes).checks["decay"].finding == "earlier_fall"
    assert over([950] * 11 + [16], sizes=sizes).checks["decay"].status == "pass"


def test_a_fall_that_is_over_is_no_decay(over):
    assert over([950] * 7 + [800] * 2 + [950, 950, 945]).checks["decay"].status == "pass"


@pytest.mark.parametrize(("fall", "status"), [(0, "pass"), (120, "warn")])
def test_a_fall_is_told_from_the_scatter_of_days(over, fall, status):
    right = np.random.default_rng(1).integers(920, 980, 120) - fall * (np.arange(120) >= 90)
    assert over(right.tolist(), DAYS, "day").checks["decay"].status == status


@pytest.mark.parametrize(("period", "status"), [("month", "warn"), ("day", "pass")])
def test_only_a_large_fall_counts_among_days(over, period, status):
    assert over([800] * 90 + [770] * 30, DAYS, period).checks["decay"].status == status


def test_a_past_lapse_is_named_and_urges_no_option(over):
    result = over([940] * 2 + [600] * 2 + [940] * 8, challengers={"alt": {"prediction": "alt"}})
    words = words_of(result)
    assert (result.conclusion.kind, result.verdict) == ("falls_short", "fail")
    assert "comes from March 2025 to April 2025: the 8 periods since" in standing(words)
    assert [step.text[:45] for step in actions(words)] == [
        "Find out what went wrong in March 2025 to Apr"
    ]
    assert result.options["challenger:alt"].why_not == "lapse"
    assert "2025年3月至 2025年4月" in standing(words_of(result, "zh"))


@pytest.mark.parametrize(
    "right", [[880] * 12, [940] * 9 + [400, 940, 940], [940, 600, 600] + [895] * 9]
)
def test_no_lapse_unless_several_periods_since_meet_the_target(over, right):
    result = over(right)
    assert (result.conclusion.kind, result.facts.lapses) == ("falls_short", {})


@pytest.mark.parametrize(("hard_right", "finding"), [(80, "slice_mix"), (65, "in_slice")])
def test_a_harder_slice_that_grew_is_no_reason_to_roll_back(audit, hard_right, finding):
    def table(easy, hard, right):
        rows = [
            (channel, truth, truth ^ wrong, size * (100 - good if wrong else good))
            for channel, size, good in (("chat", easy, 96), ("voice", hard, right))
            for truth in (0, 1)
            for wrong in (0, 1)
        ]
        return pd.DataFrame(rows, columns=["ch", "y", "p", "n"]).to_dict("list")

    result = audit(
        table(20, 20, hard_right),
        others={"previous": table(36, 4, 80)},
        columns={"truth": "y", "prediction": "p", "count": "n"},
        positive_class=1,
        slices=["ch"],
        requirements=[{"metric": "accuracy", "min": 0.7}],
    )
    words, is_mix = words_of(result), finding == "slice_mix"
    assert result.checks["regression"].finding == finding
    assert ("from 10% to 50%" in first_sentence(words)) is is_mix
    assert any("roll back" in step.text for step in actions(words)) is not is_mix
    assert ("从 10% 升至 50%" in first_sentence(words_of(result, "zh"))) is is_mix
