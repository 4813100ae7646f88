import pytest
from scipy.stats import fisher_exact, norm

from reportgen.stored.reading import read_result
from tests.analyses.groups.support import grouped
from tests.report.support import text_of

SOUND, FALLEN = (166, 40, 34, 1760), (84, 40, 116, 1760)


def times(factor, four):
    return tuple(factor * count for count in four)


@pytest.fixture
def compared(audit):
    def run(now, then, **keys):
        keys = {"positive_class": 1, "slices": ["region"], "scenario": "fraud"} | keys
        previous = grouped(["region"], then)
        return audit(grouped(["region"], now), others={"previous": previous}, **keys)

    return run


def test_it_says_where_the_model_got_worse(compared, tmp_path):
    result = compared({"N": SOUND, "S": FALLEN}, {"N": SOUND, "S": SOUND})
    north, south = (result.previous.slices["region"][name] for name in "NS")
    assert (north.verdict, south.verdict, south.judged_on) == ("unproven", "worse", "recall")
    change = south.differences["recall"]
    error = ((0.42 * 0.58 + 0.83 * 0.17) / 200) ** 0.5
    assert change.value == pytest.approx(-0.41)
    assert change.low == pytest.approx(-0.41 - norm.ppf(0.975) * error, abs=0.005)
    assert [action.id for action in result.conclusion.actions] == ["regression", "requirement"]
    (path := tmp_path / "report.json").write_text(result.model_dump_json(), encoding="utf-8")
    page = text_of(read_result(path))
    assert (
        "where “region” is “S”, as recall (the share of “t = 1” cases caught) fell "
        "from 83% to 42%" in page
    )
    assert "Find out what changed since last period where “region” is “S”" in page
    assert "Clearly worse than before: “S”." in page


@pytest.mark.parametrize(
    ("north_now", "north_then", "words"),
    [
        # The same rate on 200 positives leaves room for a fall of 7 points.
        (SOUND, SOUND, "The rest shows no clear change (83% then, 83% now)"),
        (times(30, SOUND), times(30, SOUND), "The rest held (83.0% then, 83.0% now)"),
        (times(5, (146, 40, 54, 1760)), times(5, SOUND), "1 other group got worse too"),
    ],
)
def test_the_rest_held_only_if_the_evidence_shows_it(compared, north_now, north_then, words):
    now = {"N": north_now, "S": times(3, FALLEN)}
    page = text_of(compared(now, {"N": north_then, "S": times(3, SOUND)}))
    assert words in page
    assert ("rest held" in page) == ("held" in words)


@pytest.mark.parametrize(
    ("north", "sentence"),
    [
        # The south misses 116 of 200, the north 24: 92 × $100. The whole rose by (82 − 10) × $100.
        ((176, 40, 24, 1760), "the rest, that group would cost about $9,200 less."),
        # It is now no worse than the north, and misses 82 more than its own 34.
        (FALLEN, "that group cost about $8,200 more than last period"),
    ],
)
def test_the_money_beside_a_group_is_that_groups(compared, north, sentence):
    then = {"N": FALLEN if north == FALLEN else SOUND, "S": SOUND}
    costs = {"fp": 20, "fn": 100, "currency": "USD"}
    page = text_of(compared({"N": north, "S": FALLEN}, then, costs=costs))
    assert sentence in page and "is at stake" not in page


def test_a_fall_everywhere_is_not_blamed_on_the_largest_slice(compared):
    result = compared({"N": times(9, FALLEN), "S": FALLEN}, {"N": times(9, SOUND), "S": SOUND})
    assert result.checks["regression"].finding == "found"
    assert "column" not in result.checks["regression"].evidence


def test_a_fall_in_one_slice_alone_never_fails_the_audit(compared):
    large = times(50, SOUND)
    checks = {"regression": {"severity": "fail"}}
    result = compared({"N": large, "S": FALLEN}, {"N": large, "S": SOUND}, checks=checks)
    check = result.checks["regression"]
    assert (check.finding, check.status, result.verdict) == ("slice_only", "warn", "warn")


def test_verdicts_are_corrected_for_the_number_of_slices(compared):
    then = dict.fromkeys("ABCDEFGHIJ", SOUND)
    result = compared(then | {"A": (148, 40, 52, 1760)}, then, metrics=["recall"])
    doubtful = result.previous.slices["region"]["A"]
    alone = doubtful.differences["recall"].p_value
    assert alone < 0.05
    assert doubtful.adjusted_p_values == {"recall": pytest.approx(10 * alone)}
    assert doubtful.verdict == "unproven"


def test_new_gone_and_small_slices_are_not_compared(compared):
    result = compared(
        {"N": SOUND, "East": SOUND, "Isle": SOUND, "Rock": (1, 0, 0, 0)},
        {"N": SOUND, "West": SOUND, "Isle": (0, 0, 2, 0), "Reef": (1, 0, 0, 0)},
    )
    previous, page = result.previous, text_of(result)
    assert list(previous.slices["region"]) == ["N"]
    assert (previous.new_slices, previous.gone_slices) == (
        {"region": ["East"]},
        {"region": ["West"]},
    )
    assert "New in this period: “East”. No longer in the data: “West”. 2 groups are not" in page


def test_the_earlier_period_is_cut_at_todays_quantiles(compared):
    slices = [{"column": "region", "quantiles": 2}]
    result = compared({1: SOUND, 5: SOUND}, {4: SOUND, 6: SOUND, 9: SOUND}, slices=slices)
    then = {name: one.evaluation.cases for name, one in result.previous.slices["region"].items()}
    assert then == {"..5": 2000, "5..": 4000}


def test_an_earlier_period_without_the_column_stops_nothing(audit):
    now, then = grouped(["region"], {"N": SOUND}), grouped(["area"], {"N": SOUND})
    result = audit(now, positive_class=1, slices=["region"], others={"previous": then})
    assert result.previous.slices == {}


def test_several_classes(audit):
    def table(wrong):
        counts = [100, 100, 100, 5, 100 - wrong, 100, 100, 5 + wrong]
        return {"t": list("abca" * 2), "p": list("abcb" * 2), "n": counts, "g": list("xxxxyyyy")}

    result = audit(table(60), slices=["g"], others={"previous": table(0)})
    verdicts = {name: one.verdict for name, one in result.previous.slices["g"].items()}
    assert verdicts == {"x": "unproven", "y": "worse"}
    assert "Clearly worse than before: “y”." in text_of(result)


def test_a_thin_slice_is_no_worse_than_an_exact_test_allows(compared):
    """5 of 5 against 3 of 5 has p = 0.44 by Fisher's test, and 0 of 45 against 4 of 45 has 0.12."""
    result = compared({"N": SOUND, "S": (3, 4, 2, 41)}, {"N": SOUND, "S": (5, 0, 0, 45)})
    south = result.previous.slices["region"]["S"]
    assert south.verdict == "unproven"
    assert south.adjusted_p_values["precision"] >= fisher_exact([[45, 0], [41, 4]]).pvalue
