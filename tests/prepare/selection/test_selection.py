"""Which rows are judged: where, on_missing, windows, late labels, and dates."""

from datetime import date

import pytest

from reportgen import InputError
from reportgen.sources.values.dates import parse_days, period_name, window_days
from tests.sources.payments import (
    HEADER,
    NUMBERS,
    ROWS,
    SPEC,
    changed,
    lacking,
    numbers,
    refusal,
    run,
    save,
    text,
)


@pytest.fixture
def path(tmp_path):
    return save(tmp_path / "a.csv", text())


def months(source, **keys):
    """The cases in each month, from an audit without scores and costs, which is quicker."""
    light = {"columns": SPEC["columns"] | {"score": None}, "costs": None, "slices": []}
    return {name: part["cases"] for name, part in run(source, **light, **keys)["periods"].items()}


def ledger(result):
    return tuple(result["rows"][key] for key in ("read", "filtered", "dropped", "used"))


def test_where(path):
    result = run({"path": path, "where": {"region": ["NORTH", "east"], "decision": "legit"}})
    assert ledger(result) == (8, 5, 0, 3)
    assert result["overall"]["outcomes"] == {"tp": 0, "fp": 0, "fn": 1, "tn": 2}
    message = refusal({"path": path, "where": {"region": "east"}})
    assert not lacking(message, "'east'", "'north', 'süd'", "data.test.where")


def test_a_bad_value_in_a_row_that_is_filtered_out_does_not_matter(path):
    save(path, text(changed("score", {2: "broken"})))
    assert ledger(run({"path": path, "where": {"region": "north"}})) == (8, 3, 0, 5)


def test_dropped_rows_are_counted(path):
    rows = changed("score", {0: "", 2: "NaN"})
    rows[3][3] = ""
    result = run({"path": save(path, text(rows)), "on_missing": "drop"})
    assert ledger(result) == (8, 0, 3, 5)
    assert result["overall"]["outcomes"] == {"tp": 1, "fp": 0, "fn": 2, "tn": 2}


@pytest.mark.parametrize(
    ("window", "as_of", "cases"),
    [
        ({"months": 1, "ending": "2026-10"}, "2026-12-01", {"2026-10": 3}),
        ({"months": 2}, "2026-12-01", {"2026-10": 3, "2026-11": 4}),
        ({"months": 2}, "2026-11-29", {"2026-09": 1, "2026-10": 3}),
    ],
)
def test_window(path, window, as_of, cases):
    assert months({"path": path, "window": window}, as_of=as_of) == cases


def test_a_window_after_the_data_asks_about_the_feed(path):
    message = refusal({"path": path, "window": {"months": 1}}, as_of="2027-06-01")
    assert not lacking(message, "2026-11-30", "2027-05-01", "feed")


def test_windows_and_weeks_cross_the_year():
    assert window_days(3, "2028-02", date.min) == (date(2027, 12, 1), date(2028, 2, 29))
    assert period_name(date(2027, 1, 1), "week") == "2026-W53"
    assert period_name(date(2026, 12, 31), "quarter") == "2026-Q4"


FRAUDS = "id,label,filed\n" + "".join(f"a{n},fraud,2026-11-1{n}\n" for n in (1, 2, 5, 6))


@pytest.fixture
def late(tmp_path):
    def source(labels=FRAUDS, rows=ROWS, **keys):
        unlabelled = [row[:3] + row[4:] for row in rows]
        scored = save(tmp_path / "scored.csv", text(unlabelled, HEADER[:3] + HEADER[4:]))
        return {"path": scored, "labels": {"path": save(tmp_path / "late.csv", labels), **keys}}

    return source


def test_a_label_listed_twice_multiplies_no_row(late):
    source = late(FRAUDS + " a1 ,fraud,\nunknown,fraud,\n", absent="legit")
    assert numbers(source) == NUMBERS


def test_ids_that_went_through_a_float_column_still_join(late):
    labels = "key,outcome\n1.0,fraud\n2.0,fraud\n5.0,fraud\n6.0,fraud\n"
    own = {"id": "key", "truth": "outcome"}
    source = late(labels, changed("id", lambda name: name[1:]), absent="legit", columns=own)
    assert numbers(source) == NUMBERS


@pytest.mark.parametrize(
    ("keys", "used"),
    [
        ({"mature_after_days": 30}, 5),
        ({"mature_after_days": 30, "complete_to": "2026-11-30"}, 4),
        ({"mature_after_days": 30, "complete_to": {"column": "filed"}}, 3),
    ],
)
def test_young_rows_are_left_out(late, keys, used):
    assert ledger(run(late(absent="legit", **keys))) == (8, 8 - used, 0, used)


def test_a_window_ends_with_the_last_mature_month(late):
    source = late(absent="legit", mature_after_days=20) | {"window": {"months": 1}}
    assert months(source) == {"2026-10": 3}


def test_unlisted_rows_are_missing_without_absent(late):
    source = late(FRAUDS + "a3,legit,\n")
    assert not lacking(refusal(source), "scored.csv, line 5", "'a4'", "labels.absent")
    assert ledger(run(source | {"on_missing": "drop"})) == (8, 0, 3, 5)


def test_label_files_that_would_mislead(late):
    assert not lacking(refusal(late() | {"on_missing": "drop"}), "one class", "labels.absent")
    clash = refusal(late(FRAUDS + "a2,legit,\n"))
    assert not lacking(clash, "late.csv, line 6", "'a2'", "'fraud' and 'legit'")
    assert "none of its ids" in refusal(late("id,label\nb1,fraud\n", absent="legit"))
    assert "late.csv, line 6" in refusal(late(FRAUDS + ",fraud,\n", absent="legit"))


def test_each_source_has_its_own_columns(path, tmp_path):
    train = save(tmp_path / "train.csv", "target\nfraud\nlegit\nlegit\nlegit\n")
    previous = save(tmp_path / "old.csv", text(header=[*HEADER[:4], "said", *HEADER[5:]]))
    result = run(
        data={
            "test": path,
            "train": {"path": train, "columns": {"truth": "target"}},
            "previous": {"path": previous, "columns": {"prediction": "said", "score": None}},
        }
    )
    assert [source["rows"] for source in result["provenance"]["sources"]] == [8, 4, 8]
    assert result["previous"]["evaluation"]["outcomes"] == NUMBERS["outcomes"]


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%dT23:30:00-05:00",
        "%Y/%m/%d 9:05",
        "%Y%m%d",
        "%Y%m%dT101500Z",
        "%m/%d/%Y 11:59 PM",
        "%d.%m.%Y",
        "%a, %d %b %Y 10:00:00 GMT",
        "%a %b %d 10:00:00 UTC %Y",
        "%d%b%Y:10:00:00",
        "%B %d, %Y",
        "%Y年%m月%d日 下午3:00",
    ],
)
def test_dates_as_people_spell_them(path, spelling):
    assert (
        months(save(path, text(changed("day", lambda day: day.strftime(spelling)))))
        == NUMBERS["months"]
    )


@pytest.mark.parametrize(
    ("zero", "unit"),
    [(date(1899, 12, 30), 1), *((date(1970, 1, 1), 86_400 * n) for n in (1, 1000))],
)
def test_dates_as_numbers(path, zero, unit):
    assert (
        months(save(path, text(changed("day", lambda d: (d - zero).days * unit))))
        == NUMBERS["months"]
    )


def test_an_ambiguous_date_needs_time_format(path):
    save(path, text(changed("day", lambda day: "01/02/2026 10:30")))
    assert not lacking(refusal(path), "line 2", "01/02/2026", 'time_format: "%d/%m/%Y"')
    assert months(path, time_format="%d/%m/%Y %H:%M") == {"2026-02": 8}
    assert months({"path": path, "time_format": "%m/%d/%Y"}) == {"2026-01": 8}


@pytest.mark.parametrize(
    ("value", "time_format"),
    [("03.02.2026 10.30", "%d.%m.%Y %H.%M"), ("2026-03-02 10:30", "%Y-%d-%m %H:%M")],
)
def test_time_format_decides(path, value, time_format):
    save(path, text(changed("day", lambda day: value)))
    assert months(path, time_format=time_format) == {"2026-02": 8}


def test_both_orders_in_one_column_are_refused():
    with pytest.raises(InputError, match="unlike other rows"):
        parse_days(["13/01/2026", "01/13/2026"], None, lambda value, why: InputError(why))


def test_only_a_year_of_two_digits_gains_a_century():
    days = parse_days(["0001-01-01", "12/31/26"], None, lambda value, why: InputError(why))
    assert days == {"0001-01-01": date(1, 1, 1), "12/31/26": date(2026, 12, 31)}
