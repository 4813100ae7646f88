"""A step, a drift and a recovery are told apart, on page one, in the chart and in the overview."""

import pytest

import reportgen
from reportgen.overview.gather import gather
from reportgen.report.charts.catalogue import charts_of
from reportgen.report.words.actions import actions
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.wording import Wording, in_language
from tests.support import counted


@pytest.fixture
def latest(audit, tmp_path):
    """Publishes an edition for each count of the 500 positives that are caught."""

    def publish(catches, with_previous=False):
        keys = {"history": str(tmp_path / "reports/*/report.json"), "metrics": ["recall"]}
        for month, caught in enumerate(catches, 1):
            table = counted(caught, 200 + month, 500 - caught, 4300)
            result = audit(table, positive_class=1, edition=f"2026-{month:02}", **keys)
            reportgen.write(result, tmp_path / "reports" / result.edition, "json")
            keys["others"] = {"previous": table} if with_previous else None
        return result

    return publish


@pytest.mark.parametrize(
    ("catches", "news", "action", "kind"),
    [
        (
            (400, 395, 404, 330),
            "81% to 66% in April 2026 alone",
            "changed in April",
            "decaying",
        ),
        ((400, 405, 330, 325, 330), "at once in March 2026", "changed in March", "concern"),
        ((400, 375, 350, 325), "from 80% to 65%", "drifted since January", "decaying"),
        ((450, 280, 270, 350), "90% in January 2026", "what helped lately", "concern"),
    ],
)
def test_every_place_tells_the_same_shape(latest, tmp_path, catches, news, action, kind):
    result = latest(catches)
    words = Wording(result)
    assert news in first_sentence(words) and news in charts_of(words)["history0"].title
    assert action in actions(words)[0].text
    assert "2026年" in first_sentence(in_language(result, "zh")).replace(" ", "")
    overview = gather(tmp_path / "reports", [], result.as_of, "en")
    assert [one.kind for one in overview.attention] == [kind]


@pytest.mark.parametrize(
    ("catches", "deepest"), [((400, 404, 330), "regression"), ((440, 400, 360, 320), "decay")]
)
def test_one_action_answers_both_checks(latest, catches, deepest):
    result = latest(catches, with_previous=True)
    assert result.checks["decay"].counts and result.checks["regression"].counts
    assert {one.id for one in result.conclusion.actions} & {"decay", "regression"} == {deepest}


def test_a_slide_that_is_made_good_is_over(latest):
    assert latest((440, 440, 440, 300, 250, 250, 425)).checks["decay"].status == "pass"


def test_no_chart_falls_over_a_passed_check(audit, latest, tmp_path):
    latest((400,))
    lenient = {"decay": {"max_drop": 0.3}}
    keys = {"history": str(tmp_path / "reports/*/report.json"), "metrics": ["recall"]}
    table = counted(330, 200, 170, 4300)
    result = audit(table, positive_class=1, edition="2026-02", checks=lenient, **keys)
    assert result.checks["decay"].status == "pass"
    assert charts_of(Wording(result))["history0"].title == "Recall went from 80% to 66%"
