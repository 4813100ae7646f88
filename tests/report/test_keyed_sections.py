"""What the short document has of the sections that a key asks for."""

from functools import partial
from pathlib import Path

import pytest
from scipy.stats import binomtest

import reportgen
from reportgen.report.blocks import Paragraph, Table
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.sections import blocks_of, brief_of
from reportgen.report.words.wording import Wording
from reportgen.result import GroupTreatment
from tests.report.tabled import assert_quotes_are_tabled

CONFIGS = Path(__file__).parents[2] / "configs"


@pytest.fixture
def audit(audit):
    return partial(audit, positive_class=1)


def grouped(**matrices):
    """Each group's tp, fp, fn and tn."""
    return {
        "g": [name for name in matrices for _ in range(4)],
        "t": [1, 0, 1, 0] * len(matrices),
        "p": [1, 1, 0, 0] * len(matrices),
        "n": [n for matrix in matrices.values() for n in matrix],
    }


def parts(blocks):
    """The prose, and each table as rows of texts under its head."""
    text = " ".join(s.text for one in blocks if isinstance(one, Paragraph) for s in one.spans)
    tables = [
        [[cell.text for cell in cells] for cells in (one.head, *(row.cells for row in one.rows))]
        for one in blocks
        if isinstance(one, Table)
    ]
    return text, tables


def brief(result, section):
    return parts(brief_of(section, Wording(result), False))


@pytest.mark.parametrize(
    ("name", "sections"),
    [
        ("fraud-monthly", {"slices", "comparisons"}),
        ("income", {"slices", "fairness", "discovery"}),
        ("votes", {"annotators"}),
    ],
)
def test_the_examples_quote_only_figures_that_their_tables_have(name, sections):
    result = reportgen.audit(CONFIGS / f"{name}.yaml", as_of="2026-12-01")
    assert assert_quotes_are_tabled(result) == sections


def test_even_slices_are_one_line(audit):
    result = audit(grouped(a=(80, 20, 20, 880), b=(81, 19, 19, 881)), slices=["g"])
    line = "By “g”, no group does clearly worse than the rest (2 judged)."
    assert brief(result, "slices") == (line, [])


def test_a_missed_target_brings_its_slices_though_none_stands_out(audit):
    rule = {"metric": "npv", "each": "g", "min": 0.999}
    data = grouped(a=(80, 20, 20, 880), b=(81, 19, 19, 881))
    result = audit(data, slices=["g"], requirements=[rule])
    _, (table,) = brief(result, "slices")
    assert {row[0]: row[2] for row in table[1:]} == {"a": "97.8%", "b": "97.9%"}


def test_a_fall_at_todays_class_mix_says_so_in_the_sentence_and_the_table(audit):
    now, before = grouped(a=(80, 120, 20, 780)), grouped(a=(160, 8, 40, 792))
    result = audit(now, others={"previous": before}, metrics=["precision"])
    # At today's mix, the previous period has 80 catches and 9 false alarms.
    assert "from 90% (at today's class mix) to 40%" in summary_of(Wording(result)).acceptable
    _, (table,) = brief(result, "comparisons")
    assert table[0][1] == "Before, at today's class mix"
    assert assert_quotes_are_tabled(result) == {"comparisons"}


def test_a_clean_fairness_audit_keeps_its_rates(audit):
    data = grouped(a=(80, 20, 20, 880), b=(80, 20, 20, 880))
    result = audit(data, fairness={"groups": ["g"], "favourable": 0})
    text, (table,) = brief(result, "fairness")
    assert "No gap is both large and beyond chance" in text
    assert [row[-3:] for row in table[1:]] == [["80%", "2.2%", "80%"]] * 2
    assert result.fairness["g"].groups["a"].handed_over is None


def test_fairness_gives_each_groups_share_of_hand_overs(audit):
    data = grouped(a=(80, 20, 20, 780), b=(60, 20, 20, 600))
    for group, n in (("a", 100), ("b", 300), ("tiny", 3)):
        for column, value in zip("gtpn", (group, 0, "refer", n), strict=True):
            data[column].append(value)
    fairness = {"groups": ["g"], "favourable": 0}
    result = audit(data, fairness=fairness, hand_over={"predictions": ["refer"]})
    groups = result.fairness["g"].groups
    assert groups.keys() == {"a", "b"}
    share = groups["b"].handed_over
    expected = binomtest(300, 1000).proportion_ci(method="wilson")
    assert (share.value, share.low, share.high) == pytest.approx((0.3, *expected), abs=1e-3)
    words = Wording(result)
    for blocks in (brief_of("fairness", words, False), blocks_of("fairness", words, "screen")):
        head, *rows = parts(blocks)[1][0]
        at = head.index("Handed to a person")
        assert {row[0]: row[at] for row in rows} == {"a": "10%", "b": "30%"}
    stored = groups["b"].model_dump(exclude={"handed_over"})
    assert GroupTreatment.model_validate(stored).handed_over is None


def thinly_labelled(audit, is_weak, **keys):
    west = (1, 1, 11, 7) if is_weak else (9, 1, 1, 9)
    labelled = grouped(east=(180, 20, 20, 180), west=west)
    rows = [row[:3] for row in zip(*labelled.values(), strict=True) for _ in range(row[3])]
    rows += [("east", "", p) for p in (0, 1) for _ in range(2000)]
    rows += [("west", "", 0)] * 180 + [("west", "", 1)] * (20 if is_weak else 180)
    columns = dict(zip("gtp", map(list, zip(*rows, strict=True)), strict=True))
    return audit(columns, slices=["g"], data={"test": {"sampled_by": ["g"]}}, **keys)


@pytest.mark.parametrize(("until", "is_said"), [("2026-11-30", True), ("2026-12-01", False)])
def test_a_weak_thin_slice_is_named_again_once_its_waiver_has_ended(audit, until, is_said):
    checks = {"slice_gap": {"waive": {"reason": "Known", "until": until}}}
    result = thinly_labelled(audit, True, checks=checks, as_of="2026-12-01")
    assert ("It looks weak where" in summary_of(Wording(result)).acceptable) == is_said


@pytest.mark.parametrize("is_weak", [True, False])
def test_a_slice_with_too_few_labels_is_named(audit, is_weak):
    result = thinly_labelled(audit, is_weak)
    text, tables = brief(result, "slices")
    assert "Not judged by “g”, with fewer than 30 checked in each: “west”." in text
    assert [row[0] for table in tables for row in table[1:]] == ["g: west"] * is_weak
    page = summary_of(Wording(result)).acceptable
    assert ("It looks weak where “g” is “west”" in page) == is_weak
