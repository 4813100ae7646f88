"""The short document's evidence for the actions that change how cases are decided."""

from itertools import combinations

import numpy as np
import pytest

from reportgen.report.charts.chart import Chart, Series
from reportgen.report.charts.drawing import drawn
from reportgen.report.outline import outline_of
from reportgen.report.words.wording import Wording
from tests.analyses.groups.support import grouped
from tests.report.support import rendered, sound_pages, text_of

COSTS = {"fp": 1, "fn": 10, "currency": "USD"}


def short(result):
    return outline_of(Wording(result), "paper").sections


def of_kind(blocks, kind):
    return [block for block in blocks if block.kind == kind]


def prose(blocks):
    return " ".join(span.text for block in of_kind(blocks, "paragraph") for span in block.spans)


def rows(table):
    return {row.cells[0].text: row.cells[1:] for row in table.rows}


def scored(audit, scores=(0.1, 0.3, 0.8), **keys):
    """At 0.5 it misses 110 and has 20 false alarms. Flagging the middle score gives 10 and 120."""
    table = {"t": [1] * 3 + [0] * 3, "s": [*scores] * 2, "n": [10, 100, 90, 1880, 100, 20]}
    return audit(table, **{"positive_class": 1, "threshold": 0.5, "costs": COSTS} | keys)


def test_a_new_threshold_gets_one_table_and_one_chart(audit):
    sections = short(scored(audit, requirements=[{"metric": "recall", "min": 0.8}]))
    blocks = [*sections["options"], *sections["threshold"], *sections["costs"]]
    (table,), (charts,) = of_kind(blocks, "table"), of_kind(blocks, "charts")
    cells = rows(table)
    assert [[cell.text for cell in cells[name]] for name in ("Missed", "False alarms")] == [
        ["110", "10"],
        ["20", "120"],
    ]
    assert [(cell.text, cell.status) for cell in cells["Recall"]] == [
        ("45%", "fail"),
        ("95%", "pass"),
    ]
    assert [figure.name for figure in charts.figures] == ["cost"]
    assert "Lower the threshold" not in prose(blocks)
    assert "a miss costs $10 and a false alarm costs $1." in prose(sections["costs"])


@pytest.mark.parametrize(
    ("scores", "direction", "side"),
    [((0.1, 0.3, 0.8), "higher", "more"), ((0.9, 0.7, 0.2), "lower", "less")],
)
def test_the_plain_rule_names_the_score_the_cut_and_the_direction(audit, scores, direction, side):
    result = scored(audit, scores, score_direction=direction)
    cut, text = result.options["threshold"].change["threshold"], prose(short(result)["options"])
    assert f"the score in the column “s” is {cut} or {side}, and no other" in text
    assert "chosen on the test data itself" in text


def test_a_challengers_threshold_stands_beside_todays(audit):
    table = {"t": [1, 1, 1, 0, 0], "s": [0.1, 0.1, 0.8, 0.1, 0.8], "n": [10, 100, 90, 1980, 20]}
    table["new"] = [0.1, 0.4, 0.4, 0.1, 0.4]
    challengers = {"new": {"score": "new", "threshold": 0.3}}
    result = audit(table, positive_class=1, threshold=0.5, costs=COSTS, challengers=challengers)
    (options,) = of_kind(short(result)["options"], "table")
    assert [cell.text for cell in rows(options)["Threshold"]] == ["0.5", "0.3"]


def test_a_target_met_with_no_margin_gets_no_tick(audit):
    result = scored(audit, requirements=[{"metric": "recall", "min": 0.945}])
    assert result.options["threshold"].narrowly == [0]
    (table,) = of_kind(short(result)["options"], "table")
    assert rows(table)["Recall"][1].status == "warn"
    assert "Only just, with no margin" in text_of(result)


def test_the_options_table_says_what_is_not_proven(audit):
    # 90 of 200 is 45%, with a range of 38% to 52%.
    result = scored(audit, requirements=[{"metric": "recall", "min": 0.42}])
    (table,) = of_kind(short(result)["options"], "table")
    assert [cell.aside for cell in rows(table)["Recall"]] == ["Met, not proven", "Met"]


def test_the_appendix_says_why_its_cost_differs(audit):
    assert "These costs are as counted" in text_of(scored(audit))


def test_an_inverted_score_gets_its_cure_and_one_chart(audit):
    blocks = short(scored(audit, (0.9, 0.7, 0.2)))["scores"]
    assert [block.id for block in of_kind(blocks, "finding")] == ["score_inverted"]
    assert [figure.name for figure in of_kind(blocks, "charts")[0].figures] == ["roc"]


def test_a_band_is_given_with_both_its_ends(audit):
    result = scored(audit, threshold=None, hand_over={"between": [0.5, 0.6], "cost": 0.2})
    low, high = result.options["hand_over"].change["hand_over"]["between"]
    sections = short(result)
    assert f"From {low:g} to under {high:g}, hand it to a person" in prose(sections["options"])
    assert "a review by a person costs $0.20" in prose(sections["costs"])


def test_a_recalibration_gets_its_formula_and_one_chart(audit):
    sections = short(scored(audit, (0.001, 0.1, 0.4), scenario="credit", threshold=0.05))
    assert "logit(q) =" in prose(sections["options"])
    (charts,) = of_kind(sections["scores"], "charts")
    assert [figure.name for figure in charts.figures] == ["reliability"]
    assert "O:E ratio" in rows(*of_kind(sections["options"], "table"))


def test_a_challenger_is_set_beside_today_by_its_decisions(audit):
    table = {"t": [1, 1, 1, 0, 0], "s": [0.8, 0.2, 0.2, 0.8, 0.2], "new": [0.9, 0.9, 0.1, 0.9, 0.1]}
    table["n"] = [90, 100, 10, 20, 1980]
    keys = {"threshold": 0.5, "costs": COSTS, "challengers": {"new": {"score": "new"}}}
    sections = short(audit(table, positive_class=1, **keys))
    cells = rows(*of_kind(sections["options"], "table"))
    assert [cell.text for cell in cells["Missed"][:2]] == ["110", "10"]
    assert not {"ROC AUC", "O:E ratio", "Calibration error"} & set(cells)


@pytest.mark.parametrize(
    ("costs", "title", "extra"),
    [(COSTS, "Extra cost", "about $540"), (None, "Extra mistakes", "3")],
)
def test_a_group_has_one_extra_figure(audit, costs, title, extra):
    # S has 60 more misses and 57 fewer false alarms: 3 mistakes, and 60 × $10 − 57 × $1 = $543.
    table = grouped(["region"], {"N": (160, 100, 40, 1700), "S": (100, 43, 100, 1757)})
    sections = short(audit(table, positive_class=1, slices=["region"], costs=costs))
    (gaps,) = of_kind(sections["slices"], "table")
    assert [cell.text for cell in gaps.head if cell.text.startswith("Extra")] == [title]
    assert rows(gaps)["S"][-1].text == extra


def of_classes(audit, classes, wrong):
    """100 cases a class, of which `wrong(index)` get the next class."""
    names = [f"class {index}" for index in range(classes)]
    mistakes = [wrong(index) for index in range(classes)]
    table = {"t": names * 2, "p": names + names[1:] + names[:1]}
    table["n"] = [100 - count for count in mistakes] + mistakes
    return audit(table, requirements=[{"metric": "accuracy", "min": 0.7}])


def test_only_the_weak_classes_are_listed(audit):
    result = of_classes(audit, 30, lambda index: {4: 60, 9: 50}.get(index, 3))
    (table,) = of_kind(short(result)["classes"], "table")
    assert [(name, cells[1].text) for name, cells in rows(table).items()] == [
        ("class 4", "40%"),
        ("class 9", "50%"),
    ]


@pytest.mark.parametrize(
    ("classes", "is_sound", "most"), [(3, True, 2), (40, True, 2), (300, True, 2), (300, False, 4)]
)
def test_pages_do_not_grow_with_the_classes(audit, classes, is_sound, most):
    result = of_classes(audit, classes, lambda index: 3 if is_sound or index % 9 else 60)
    assert (result.conclusion.kind == "keep") == is_sound
    assert len(sound_pages(rendered(result, "pdf"))) <= most


@pytest.mark.parametrize("labels", [3, 300])
def test_pages_do_not_grow_with_the_labels(audit, labels):
    random = np.random.default_rng(0)
    truth = random.random((200, labels)) < 0.3
    scores = (0.25 * truth + 0.3 * random.random(truth.shape)).round(3)
    table = {"tags": ["|".join(f"l{i}" for i in np.flatnonzero(row)) for row in truth]}
    table |= {f"p_l{i}": scores[:, i].tolist() for i in range(labels)}
    columns = {"truth": "tags", "probabilities": "p_*"}
    result = audit(table, task="multilabel", columns=columns, label_separator="|", threshold=0.5)
    assert result.options["by_label"].urged
    assert len(sound_pages(rendered(result, "pdf"))) <= 4


def test_markers_of_close_cuts_stand_apart():
    rules = [("today", 0.5, "Today"), ("today", 0.505, None), ("advised", 0.5, "Advised")]
    chart = Chart("", "", "", [Series("main", [0, 1], [0, 1])], rules=rules)
    with drawn(chart, "#000000", "en", {}) as figure:
        (axes,) = figure.axes
        lines = [line for line in axes.lines if line.get_markevery()]
        ends = [line.get_xydata()[1] for line in lines]
        places = axes.transData.transform(ends) * 72 / figure.dpi
    assert len(places) == 3
    for one, other in combinations(places, 2):
        assert np.hypot(*(one - other)) > lines[0].get_markersize()
