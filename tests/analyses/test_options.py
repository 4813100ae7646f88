"""Options are judged as today's model is, and their changes give what they promise."""

import json

import pytest
import yaml

import reportgen
from reportgen.outputs.rendering import render
from reportgen.report.page_one.sentences import summary_of
from reportgen.report.words.wording import Wording
from reportgen.stored.reading import read_result
from tests.analyses.replay import assert_promises_kept
from tests.support import AS_OF, ROOT, csv_text

COLUMNS = {"truth": "t", "score": "s", "count": "n"}
COSTS = {"fp": 1, "fn": 10, "currency": "USD"}


def table(names, *rows):
    return dict(zip(names.split(), map(list, zip(*rows, strict=True)), strict=True))


@pytest.fixture
def audited(tmp_path):
    """Every option's change is replayed."""

    def run(test, **keys):
        (path := tmp_path / "test.csv").write_text(csv_text(test))
        spec = {"version": 1, "data": {"test": str(path)}, "positive_class": 1, "columns": COLUMNS}
        result = reportgen.audit(spec | keys, as_of=AS_OF)
        assert_promises_kept(result, {})
        return result

    return run


def regions(south_at_low_score, south_unseen):
    return table(
        "g t s q n",
        ("north", 1, 0.9, 1, 200),
        ("north", 1, 0.4, 1, 180),
        ("north", 1, 0.01, 0, 20),
        ("north", 0, 0.9, 1, 10),
        ("north", 0, 0.4, 1, 40),
        ("north", 0, 0.01, 0, 4000),
        ("south", 1, 0.9, 1, 20),
        ("south", 1, 0.4, 1, south_at_low_score),
        ("south", 1, 0.01, 1, south_unseen),
        ("south", 0, 0.9, 1, 10),
        ("south", 0, 0.4, 1, 40),
        ("south", 0, 0.01, 0, 4000),
    )


BY_REGION = {"threshold": 0.5, "costs": COSTS, "max_flag_rate": 0.2}
BY_REGION |= {
    "requirements": [
        {"metric": "recall", "each": "g", "min": 0.6},
        {"metric": "recall", "min": 0.75},
    ]
}


def test_a_target_is_named_by_its_place_and_not_by_its_metric(audited):
    result = audited(regions(20, 60), **BY_REGION)
    option = result.options["threshold"]
    assert option.change == {"threshold": 0.4}
    assert (option.requirements, option.meets, option.misses) == (["fail", "pass"], [1], [0])
    assert option.cost == 100 + 80 * 10
    summary = summary_of(Wording(result))
    assert "would meet that target" not in summary.acceptable
    assert "is “south” (40%; the target is at least 60%)" in summary.actions[1].split("still")[1]


def test_a_slice_that_is_left_under_its_bar_by_little_is_not_said_to_meet_it(audited):
    result = audited(regions(35, 45), **BY_REGION)
    assert result.options["threshold"].requirements == ["warn", "pass"]
    assert "borderline" in " ".join(summary_of(Wording(result)).actions)


def test_the_option_that_misses_fewest_targets_is_the_only_one_urged(audited):
    result = audited(regions(20, 60), challengers={"new": {"prediction": "q"}}, **BY_REGION)
    stances = {way: option.why_not for way, option in result.options.items()}
    assert stances == {"threshold": "second_best", "challenger:new": None, "no_model": "dearer"}
    assert result.options["challenger:new"].cost == 100 + 20 * 10
    summary = summary_of(Wording(result))
    assert "The challenger “new” meets that target." in summary.acceptable
    assert "Failing that, moving its threshold would save" in summary.actions[0]
    assert "but not meet every target" in summary.actions[0]


def test_a_second_best_cut_that_meets_every_target_is_not_said_to_miss_one(audited):
    overall = BY_REGION | {"requirements": BY_REGION["requirements"][1:]}
    result = audited(regions(20, 60), challengers={"new": {"prediction": "q"}}, **overall)
    # The cut catches 420 of 500, and the target is 75%.
    assert result.options["threshold"].requirements == ["pass"]
    first = summary_of(Wording(result)).actions[0]
    assert "Failing that" in first
    assert "every target" not in first


def test_the_markdown_has_the_change_ready_to_paste(audited):
    columns = COLUMNS | {"prediction": "p"}
    test = regions(20, 60)
    test["p"] = [int(score > 0.5) for score in test["s"]]
    result = audited(test, columns=columns, costs=COSTS)
    page = render(result, ["md"])["report.md"].decode()
    pasted = yaml.safe_load(page.split("```yaml\n")[1].split("```")[0])
    assert pasted == {"threshold": 0.4, "columns": {"prediction": None}}


def test_a_name_in_a_change_stays_text(audited):
    name = "q: ```\n<b>"
    test = regions(20, 60)
    test[name] = test.pop("q")
    result = audited(test, challengers={"new": {"prediction": name}}, **BY_REGION)
    files = render(result, ["md", "html"])
    block = files["report.md"].decode().split("```yaml\n")[1].split("\n```\n")[0]
    assert yaml.safe_load(block)["columns"]["prediction"] == name
    assert "0a&lt;b&gt;" in files["report.html"].decode()


def test_a_new_threshold_leaves_the_challengers_theirs(audited):
    result = audited(regions(20, 60), challengers={"new": {"score": "q"}}, **BY_REGION)
    assert result.options["threshold"].change["challengers"] == {"new": {"threshold": 0.5}}


def test_a_challenger_by_tier_takes_none_of_todays_tiers(audited):
    today = {"by": "g", "values": {"north": 0.3, "south": 0.95}}
    new = {"score": "s", "threshold": {"by": "g", "values": {"north": 0.3}, "default": 0.3}}
    result = audited(regions(20, 60), threshold=today, challengers={"new": new})
    assert result.options["challenger:new"].outcomes.tp == 420


def test_no_spec_can_cut_one_of_three_classes(audited):
    test = table("t p s n", (1, 1, 0.9, 50), (1, 2, 0.4, 50), (2, 2, 0.1, 99), (3, 3, 0.1, 99))
    result = audited(test, columns=COLUMNS | {"prediction": "p"}, costs=COSTS)
    assert (result.options["threshold"].change, result.options["threshold"].cost) == (None, 0)


def test_a_clear_saving_that_is_too_small_is_called_that(audited):
    test = table("t s n", (1, 0.9, 9000), (1, 0.4, 200), (1, 0.01, 9000), (0, 0.01, 900_000))
    result = audited(test, threshold=0.5, costs=COSTS)
    assert result.options["threshold"].clear_saving == pytest.approx(2000, rel=0.01)
    assert result.options["threshold"].why_not == "small"
    page = render(result, ["html"])["report.html"].decode()
    assert "too small to be worth it" in page and "is clearly better" not in page


def test_an_earlier_result_gets_options_that_agree_with_its_actions():
    stored = ROOT / "tests/fixtures/v1/report.json"
    advice = json.loads(stored.read_bytes())["thresholds"]["recommended"]
    result = read_result(stored)
    source = result.production or result.thresholds
    assert result.thresholds.recommended.shortest == advice["shortest"]
    assert result.options["threshold"].cuts == [source.recommended.shortest]
    asked = {action.option for action in result.conclusion.actions} - {None}
    assert {way for way, option in result.options.items() if option.urged} == asked
