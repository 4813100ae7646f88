"""Time zones, timestamps as ids and two-digit years, in every format and on both engines."""

import json
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import reportgen
from reportgen.changes.keys import changes_between
from reportgen.errors import InputError
from reportgen.sources.values.dates import parse_days
from reportgen.spec.load import load_spec
from tests.sources.payments import save, text, workbook
from tests.support import AS_OF, some

SPEC = {
    "version": 1,
    "columns": {"truth": "t", "prediction": "p", "time": "at"},
    "positive_class": "a",
    "period": "month",
}
# In UTC the first is in October and the second in November.
TIMES = pd.to_datetime(["2026-11-01 03:00", "2026-12-01 07:59"] * 5).tz_localize("Asia/Shanghai")
FRAME = pd.DataFrame({"t": ["a", "b"] * 5, "p": "a", "at": TIMES})
OWN_DAYS, UTC_DAYS = ("2026-11-01", "2026-12-01"), ("2026-10-31", "2026-11-30")
ENGINES = ["local", pytest.param("spark", marks=pytest.mark.spark)]


@pytest.fixture(params=ENGINES)
def engine(request):
    if request.param == "spark":
        request.getfixturevalue("spark")
    return request.param


def audit(source, engine="local", **keys):
    if isinstance(source, str | dict):
        return reportgen.audit(SPEC | {"data": {"test": source}} | keys, as_of=AS_OF, engine=engine)
    return reportgen.audit(SPEC | keys, {"test": source}, as_of=AS_OF)


def days(source, engine="local", **keys):
    facts = audit(source, engine, **keys).data["test"]
    return (str(facts.first_day), str(facts.last_day)), facts.time_zones


def files(folder):
    """Each with the name that it gives the zone."""
    FRAME.to_csv(folder / "pandas.csv", index=False)
    FRAME.to_parquet(folder / "pandas.parquet")
    pl.from_pandas(FRAME).write_parquet(folder / "polars.parquet")
    FRAME.assign(at=TIMES.tz_convert("+08:00")).to_parquet(folder / "offset.parquet")
    zones = dict.fromkeys(["pandas.csv", "offset.parquet"], "UTC+08:00")
    zones |= dict.fromkeys(["pandas.parquet", "polars.parquet"], "Asia/Shanghai")
    return {str(folder / name): zone for name, zone in zones.items()}


def test_a_time_keeps_the_day_of_its_own_zone_in_every_file(tmp_path, engine):
    for path, zone in some(files(tmp_path).items()):
        assert days(path, engine) == (OWN_DAYS, [zone])


def test_time_zone_moves_it_in_every_file(tmp_path):
    for path in some(files(tmp_path)):
        assert days(path, time_zone="Europe/Paris") == (
            ("2026-10-31", "2026-12-01"),
            ["Europe/Paris"],
        )


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME.set_index("at"),
        FRAME.astype({"at": "category"}),
        FRAME.astype({"at": object}),
        FRAME.convert_dtypes(dtype_backend="pyarrow"),
        pa.table(FRAME),
        pl.from_pandas(FRAME).lazy(),
    ],
)
def test_tables_in_memory_give_the_same_days(frame):
    assert days(frame)[0] == OWN_DAYS
    assert days(frame, time_zone="UTC") == (UTC_DAYS, ["UTC"])


def test_a_zone_inside_a_struct_or_in_the_notes_of_pandas(tmp_path):
    table, path = pa.table(FRAME), str(tmp_path / "d.parquet")
    with pq.ParquetWriter(path, table.schema, store_schema=False) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({"pandas": json.dumps(table.schema.pandas_metadata)})
    assert days(path)[0] == OWN_DAYS
    pl.from_pandas(FRAME).with_columns(event=pl.struct("at")).drop("at").write_parquet(path)
    assert days(path, columns=SPEC["columns"] | {"time": "event.at"})[0] == OWN_DAYS


def test_a_stored_zone_that_is_unknown(tmp_path, engine):
    table, path = pa.table(FRAME), str(tmp_path / "d.parquet")
    on_mars = table["at"].cast(pa.timestamp("us", "Mars/Olympus"))
    pq.write_table(table.set_column(2, "at", on_mars), path)
    with pytest.raises(InputError, match="Set time_zone"):
        days(path, engine)


def test_instants_as_spark_saves_them(tmp_path, engine):
    path = str(tmp_path / "d.parquet")
    pq.write_table(pa.table(FRAME), path, use_deprecated_int96_timestamps=True, store_schema=False)
    assert days(path) == (UTC_DAYS, ["UTC"])
    assert days(path, engine, time_zone="Asia/Shanghai")[0] == OWN_DAYS


# Kathmandu is 5:45 ahead, so its 30 November ends at 18:15 in UTC.
LAST_SECOND = datetime(2026, 11, 30, 18, 14, 59, tzinfo=UTC)
SPELLINGS = [
    lambda at: f"{at:%Y-%m-%dT%H:%M:%S.%f}Z",
    lambda at: at.astimezone(ZoneInfo("America/St_Johns")).isoformat(" "),
    lambda at: f"{at.astimezone(ZoneInfo('Asia/Tokyo')):%Y-%m-%d %H:%M:%S}+09",
    lambda at: f"{at.astimezone(ZoneInfo('Asia/Tokyo')):%Y-%m-%d %H:%M} Asia/Tokyo",
    lambda at: f"{at:%m/%d/%Y %I:%M %p} UTC",
    lambda at: f"{at:%m/%d/%Y %H:%M}+00:00",
    lambda at: f"{at:%a, %d %b %Y %H:%M:%S %z}",
    lambda at: f"{at:%Y}年{at:%m}月{at:%d}日 下午{at:%I:%M} +0000",
    lambda at: f"{at:%Y%m%dT%H%M%S}Z",
    lambda at: f"{at.timestamp():.0f}",
    lambda at: f"{at.timestamp():.0f}999",
]


def csv_of(folder, *times):
    return str(save(folder / "d.csv", text([[t, "a", at] for t, at in times], ["t", "p", "at"])))


def test_every_spelling_of_an_instant_is_cut_at_the_same_second(tmp_path, engine):
    sides = {"a": LAST_SECOND, "b": LAST_SECOND + timedelta(seconds=1)}
    path = csv_of(tmp_path, *((t, spelt(at)) for t, at in sides.items() for spelt in SPELLINGS))
    periods = audit(path, engine, time_zone="Asia/Kathmandu").periods
    outcomes = {name: (part.outcomes.tp, part.outcomes.fp) for name, part in periods.items()}
    assert outcomes == {"2026-11": (len(SPELLINGS), 0), "2026-12": (0, len(SPELLINGS))}


def test_a_time_without_a_zone_is_not_moved(tmp_path):
    path = csv_of(tmp_path, ("a", "2026-10-31 23:59:00"), ("b", "11/30/2026 11:59 PM"))
    assert days(path, time_zone="Asia/Tokyo") == (UTC_DAYS, [])


def test_an_abbreviation_is_no_offset(tmp_path):
    path = csv_of(tmp_path, ("a", "2026-10-31 23:00 CDT"), ("b", "2026-11-30 23:00 CST"))
    assert days(path) == (UTC_DAYS, ["CDT", "CST"])
    assert days(path, time_zone="America/Chicago")[0] == UTC_DAYS
    with pytest.raises(InputError, match=r"line 2: .* is in CDT.* Write the offset"):
        days(path, time_zone="UTC")


def test_an_unknown_zone_is_refused():
    with pytest.raises(InputError, match=r"time_zone: unknown time zone .*'Asia/Shanghai'"):
        audit(FRAME, time_zone="Asia/Shangai")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_report_names_the_zone(tmp_path, language):
    reportgen.write(audit(FRAME, language=language), tmp_path, formats=["html"])
    assert {"en": "time zone “Asia/Shanghai”", "zh": "时区“Asia/Shanghai”"}[language] in (
        tmp_path / "report.html"
    ).read_text("utf-8")


def test_diff_knows_the_zone_and_the_account():
    query = {"url_env": "DB", "query": "select 1"}
    old = load_spec(SPEC | {"data": {"test": query}})
    keys = {"data": {"test": query | {"read_only_account": True}}, "time_zone": "UTC"}
    assert {change.key: change.kind for change in changes_between(old, load_spec(SPEC | keys))} == {
        "data.test.read_only_account": "loosened",
        "time_zone": "loosened",
    }


STAMPS = pd.date_range("2026-11-29 23:59:59.5", periods=6, freq="250ms")


def accuracy(folder, cases, labels, engine="local"):
    """Each is a suffix, its ids and a way to save them. The labels come in the opposite order."""
    answers = ["a", "b", "b", "a", "b", "a"]
    paths = [str(folder / f"{n}.{suffix}") for n, (suffix, *_) in enumerate((cases, labels))]
    for path, (_, ids, write), column, step in zip(
        paths, (cases, labels), "pt", (1, -1), strict=True
    ):
        write(pd.DataFrame({"id": ids, column: answers})[::step], path)
    keys = {"columns": {"id": "id", "truth": "t", "prediction": "p"}, "period": None}
    result = audit({"path": paths[0], "labels": paths[1]}, engine, **keys)
    return result.overall.metrics["accuracy"].value


def by_pandas(frame, path):
    frame.to_csv(path, index=False)


def by_polars(frame, path):
    pl.from_pandas(frame).write_csv(path)


def as_parquet(frame, path):
    frame.to_parquet(path, index=False, coerce_timestamps="us")


def as_sheet(frame, path):
    workbook(path, labels=[list(frame), *frame.astype(object).to_numpy().tolist()])


def test_timestamps_as_ids_match_across_formats(tmp_path, engine):
    typed = ("parquet", STAMPS, as_parquet)
    assert accuracy(tmp_path, typed, ("csv", STAMPS, by_polars), engine) == 1


def test_and_from_a_workbook(tmp_path):
    hours = pd.date_range("2026-11-29 22:00", periods=6, freq="h")
    assert accuracy(tmp_path, ("csv", hours, by_pandas), ("xlsx", hours, as_sheet)) == 1


def test_ids_with_a_zone_match_as_instants(tmp_path, engine):
    local = STAMPS.tz_localize("Asia/Shanghai")
    typed, in_utc = ("parquet", local, as_parquet), local.tz_convert("UTC")
    assert accuracy(tmp_path, typed, ("csv", local, by_polars), engine) == 1
    with pytest.raises(InputError, match="none of its ids"):
        accuracy(tmp_path, typed, ("csv", in_utc.tz_localize(None), by_pandas))


def read_days(*texts, time_format=None, as_of=date(2026, 12, 1)):
    read = parse_days(texts, time_format, lambda text, why: InputError(f"{text} {why}"), as_of)
    return [str(read[text]) for text in texts]


def test_two_digit_years():
    assert read_days("31/12/99", "01/01/00") == ["1999-12-31", "2000-01-01"]
    assert read_days("15-Mar-65", "15-Mar-27") == ["1965-03-15", "2027-03-15"]
    assert read_days("01.02.65", time_format="%d.%m.%y") == ["1965-02-01"]
    assert read_days("15-Mar-70", as_of=date(2070, 6, 1)) == ["2070-03-15"]


def test_the_future_settles_which_number_is_the_year():
    assert read_days("01/11/26", "30/11/26") == ["2026-11-01", "2026-11-30"]
    assert read_days("26/11/01", "26/11/30") == ["2026-11-01", "2026-11-30"]


@pytest.mark.parametrize(
    ("texts", "complaint"),
    [
        (["15-Mar-40"], "1940 or 2040"),
        (["13/11/26", "14/11/26"], "Add the time_format"),
        (["13/11/29", "14/11/29"], "Add the time_format"),
    ],
)
def test_two_digit_years_that_stay_ambiguous(texts, complaint):
    with pytest.raises(InputError, match=complaint):
        read_days(*texts)


@pytest.mark.parametrize("zone", [None, "UTC"])
@pytest.mark.parametrize(
    "days",
    [
        pa.array([20261130] * 6),
        pa.array([1796040000] * 6),
        pa.array([1796040000.5] * 6),
        pa.array(["2026-11-30"] * 6).dictionary_encode(),
    ],
)
def test_a_typed_column_of_any_kind_gives_its_days(days, zone):
    table = pa.table({"t": [0, 1] * 3, "p": [0, 1] * 3, "at": days})
    columns = {"truth": "t", "prediction": "p", "time": "at"}
    spec = {"version": 1, "columns": columns, "positive_class": 1, "period": "day"}
    result = reportgen.audit(spec | {"time_zone": zone}, {"test": table})
    assert list(result.periods) == ["2026-11-30"]
