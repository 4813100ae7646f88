"""The totals of several periods must not hide what the latest one shows."""

from tests.checks.cases import rows
from tests.report.support import text_of

MONTHS = [f"2026-0{month}-15" for month in range(1, 7)]
BY_MONTH = {"period": "month", "positive_class": 1}
COLUMNS = {"truth": "t", "count": "n", "time": "d"}


def test_a_challenger_that_collapsed_is_not_urged(audit):
    lines = []
    for day in MONTHS:
        new = 20 if day == MONTHS[-1] else 95
        lines += [(day, 1, 1, 1, 7 * new), (day, 1, 1, 0, 7 * (100 - new))]
        lines += [(day, 1, 0, 1, 3 * new), (day, 1, 0, 0, 3 * (100 - new)), (day, 0, 0, 0, 5000)]
    result = audit(
        rows("d t p q n", *lines),
        columns=COLUMNS | {"prediction": "p"},
        challengers={"new": {"prediction": "q"}},
        costs={"fp": 1, "fn": 5},
        **BY_MONTH,
    )
    option = result.options["challenger:new"]
    assert (result.challengers["new"].verdict, option.why_not) == ("better", "worse_lately")
    harm = option.harms[0]
    assert (harm.since, round(harm.today, 6), round(harm.then, 6)) == ("2026-06", 0.3, 0.8)
    assert "since June 2026, it would get 80%" in text_of(result)


def test_no_cut_adds_work_to_a_team_that_is_overloaded_lately(audit):
    lines = []
    for day in MONTHS:
        lines += [(day, 1, 0.9, 2000 if day == MONTHS[-1] else 300), (day, 1, 0.3, 100)]
        lines += [(day, 0, 0.1, 9000)]
    result = audit(
        rows("d t s n", *lines),
        columns=COLUMNS | {"score": "s"},
        threshold=0.5,
        max_flag_rate=0.1,
        costs={"fp": 1, "fn": 5},
        **BY_MONTH,
    )
    assert result.options["threshold"].why_not == "overload"
    assert "since June 2026 it has sent the team 18%" in text_of(result)


def test_a_class_without_a_target_is_named_when_it_collapses(audit):
    lines = []
    for day in MONTHS:
        right = 20 if day == MONTHS[-1] else 180
        lines += [(day, name, name, 3000) for name in "ab"]
        lines += [(day, "c", "c", right), (day, "c", "a", 200 - right)]
    columns = COLUMNS | {"prediction": "p"}
    evidence = (
        audit(rows("d t p n", *lines), columns=columns, period="month").checks["decay"].evidence
    )
    assert (evidence["of_class"], evidence["now"]) == ("c", 0.1)


def test_an_overload_is_found_at_the_mix_of_real_use(audit):
    lines = []
    for day in MONTHS:
        alarms = 100 if day == MONTHS[-1] else 20
        lines += [(day, 1, 0.9, 900), (day, 1, 0.1, 100)]
        lines += [(day, 0, 0.9, alarms), (day, 0, 0.1, 1000 - alarms)]
    result = audit(
        rows("d t s n", *lines),
        columns=COLUMNS | {"score": "s"},
        threshold=0.5,
        max_flag_rate=0.07,
        production_prevalence=0.02,
        **BY_MONTH,
    )
    late = result.facts.late_overload
    assert (late.since, round(late.value, 6)) == ("2026-06", 0.116)  # 2% × 90% + 98% × 10%
