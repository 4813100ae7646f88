"""What a lender and a clinician read: rates, cut-offs, the limits of bands, and their promises."""

import numpy as np
import pandas as pd
import pytest

from reportgen.groupings import band_ends
from reportgen.report.blocks import Charts, Table
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.sections import blocks_of, brief_of
from reportgen.report.words.wording import Wording
from tests.analyses.validation.loans import audited, loans
from tests.report.support import text_of

LOANS = loans()
CREDIT = {"scenario": "credit", "score_bands": {"column": "grade"}}
POINTS = {"columns": {"truth": "t", "score": "points"}, "score_kind": "rank"}
POINTS |= {"score_direction": "lower"}


def tables(blocks):
    return [block for block in blocks if isinstance(block, Table)]


def texts(row):
    return [cell.text for cell in row.cells]


def rates(approved, of=LOANS):
    return [f"{len(approved) / len(of):.1%}", f"{approved.t.mean():.1%}"]


def graded(bads, risks=(0.4, 0.2, 0.1, 0.05), **keys):
    """Four grades of 1,000 loans."""
    rows = [
        (truth, risk, grade, n)
        for grade, risk, bad in zip("DCBA", risks, bads, strict=True)
        for truth, n in ((1, bad), (0, 1000 - bad))
    ]
    columns = {"truth": "t", "score": "s", "count": "n"}
    table = pd.DataFrame(rows, columns=["t", "s", "grade", "n"])
    return audited(table, columns=columns, **CREDIT, **keys)


def test_ways_to_decide_are_compared_by_approval_and_bad_rates():
    table = LOANS.assign(new=LOANS.s * 0.6)
    keys = {"costs": {"fp": 1, "fn": 2}, "challengers": {"new": {"score": "new"}}}
    result = audited(table, scenario="credit", threshold=0.1, **keys)
    words, today = Wording(result), rates(table[table.s < 0.1])
    advised = rates(table[table.s < result.options["threshold"].cuts[0]])
    options, threshold = (
        tables(blocks_of(n, words, "screen"))[0] for n in ("options", "threshold")
    )
    assert [texts(row)[1:3] for row in options.rows[:2]] == [today, advised]
    assert [texts(row)[2:4] for row in threshold.rows] == [today, advised]
    theirs, text = table[table.new < 0.1], text_of(result)
    assert f"Approval rate {today[0]} {rates(theirs)[0]} +" in text
    assert f"“new” approves {len(theirs) / len(table):.0%} to today's" in text
    assert f"instead of {(table.s < 0.1).mean():.0%}, and a bad rate of" in text
    assert blocks_of("threshold", words, "screen")[-1].result_labels["bad_rate"] == "Bad rate"
    assert "Bad rate" not in text_of(audited(table, threshold=0.1, **keys))


@pytest.mark.parametrize(
    ("keys", "position", "name", "approved"),
    [
        ({"threshold": 0.15}, 2, "“B” and safer", LOANS.s < 0.15),
        ({"threshold": 0.2}, 2, "under 0.2", LOANS.s < 0.2),
        (POINTS | {"threshold": 619}, 1, "at 620 or more", LOANS.points > 619),
        (POINTS | {"threshold": 640}, 2, "above 640", LOANS.points > 640),
    ],
)
def test_todays_cut_off_is_marked(keys, position, name, approved):
    bands = {"score_bands": {"edges": [620, 660]}} if "columns" in keys else {}
    words = Wording(audited(LOANS, **CREDIT | bands | keys))
    _, cut_offs = tables(blocks_of("bands", words, "screen"))
    (short,) = tables(brief_of("bands", words, False))
    for table in (cut_offs, short):
        assert [index for index, row in enumerate(table.rows) if row.strong] == [position]
    expected = rates(LOANS[approved])
    assert texts(cut_offs.rows[position])[:3] == [f"Today's cut-off: {name}", *expected]
    assert texts(short.rows[position])[-2:] == expected


def test_the_limits_of_grades_are_those_of_the_master_scale():
    bands = audited(LOANS, **CREDIT).score_bands
    assert [band.scores for band in bands] == ["0.4..", "0.15..0.4", "0.05..0.15", "..0.05"]


@pytest.mark.parametrize("keys", [{}, POINTS | {"threshold": 620}])
def test_overlapping_grades_have_limits_that_hold_their_scores(keys):
    table = LOANS.assign(grade=np.where(LOANS.index % 50, LOANS.grade, "B"))
    table.loc[:1, "grade"] = "rare"
    bands = {band.name: band.scores for band in audited(table, **CREDIT, **keys).score_bands}
    assert bands.pop("rare") is None
    for grade in "ACD":
        scores = table[table.grade == grade]["points" if keys else "s"]
        low, high = band_ends(bands[grade])
        assert (low or 0) <= scores.min() and scores.max() < (high or np.inf)
        assert keys or not {low, high} & set(scores)


def test_no_quantile_band_is_one_cases_score():
    bands = audited(LOANS[:24], score_bands={"quantiles": 20}).score_bands
    assert min(band.cases for band in bands) >= 5


@pytest.mark.parametrize(
    ("bads", "sentence"),
    [
        ((400, 200, 100, 50), "No band clearly understates its risk."),
        # Alone, 63 for 50 has a p of 0.03.
        ((400, 200, 100, 63), "No band clearly understates its risk."),
        ((400, 200, 100, 75), "“A” clearly understates its risk."),
        ((400, 250, 100, 75), "“C” and “A” clearly understate their risk."),
        ((500, 250, 150, 75), "Every band clearly understates its risk."),
    ],
)
def test_a_sentence_names_the_bands_that_understate_their_risk(bads, sentence):
    assert brief_of("bands", Wording(graded(bads)), False)[0].spans[0].text.startswith(sentence)


@pytest.mark.parametrize(
    "rule", [{"metric": "gini", "min": 0.2}, {"metric": "observed_expected", "max": 1.1}]
)
def test_four_times_the_stated_risk_leads(rule):
    keys = {"threshold": 0.04, "language": "zh", "requirements": [rule]}
    result = graded((400, 200, 100, 40), (0.1, 0.05, 0.025, 0.01), **keys)
    lead = summary_of(Wording(result)).acceptable
    assert lead.startswith("实际违约约为预测的 4 倍，校准前勿用于定价或拨备。")


def test_a_clinicians_short_section_has_the_figures_and_one_chart():
    words = Wording(audited(LOANS, scenario="screening"))
    text, chart = brief_of("benefit", words, False)
    assert isinstance(chart, Charts)
    assert f"O:E ratio: {LOANS.t.sum() / LOANS.s.sum():.2f}" in text.spans[-1].text
