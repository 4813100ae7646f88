"""SQL that turns a raw value into a label, an id, a day or a number, as people write them."""

from dataclasses import dataclass

from reportgen.sources.duckdb.sql import literal
from reportgen.sources.values import dates
from reportgen.sources.values.spellings import NO_NUMBER, SHORT_DECIMALS, SPACES, WRAPPED_NUMBER
from reportgen.sources.values.zones import stored_in

_SAME_AS = {
    "$": ("US$", "USD", "＄"),
    "€": ("EUR",),
    "£": ("GBP", "￡"),
    "¥": ("￥", "元", "CN¥", "CNY", "RMB"),
}
NOT_A_NUMBER = "'inf'::double"
_FLOATS = ("FLOAT", "DOUBLE")
_SPACES = literal(SPACES)

_EXPONENT = r"([eE][+-]?\d+)?"
# A value that fits both of these, such as 1,250 or 1.250, needs the rest of the file to settle it.
_SHAPES = {
    ".": rf"[+-]?(\d+|[1-9]\d{{0,2}}(,\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}})?(\.\d*)?{_EXPONENT}",
    ",": rf"[+-]?(\d+|[1-9]\d{{0,2}}(\.\d{{3}})+)?(,\d*)?{_EXPONENT}",
}


def currency_of(text: str) -> str:
    """Its code or else its sign, in one spelling. Null for a bare number."""
    code = f"nullif(regexp_extract({text}, '\\b[A-Z]{{3}}\\b'), '')"
    sign = f"nullif(regexp_extract({text}, '[A-Z]{{0,3}}\\p{{Sc}}|元'), '')"
    written = f"coalesce({code}, {sign})"
    cases = " ".join(
        f"when {literal(spelling)} then {literal(usual)}"
        for usual, spellings in _SAME_AS.items()
        for spelling in spellings
    )
    usual_spelling = f"case {written} {cases} else {written} end"
    is_amount = f"regexp_matches({text}, '[^0-9.,+-]') and regexp_matches({text}, '\\p{{Nd}}')"
    return f"case when {is_amount} then {usual_spelling} end"


def as_text(raw: str, kind: str) -> str:
    if kind == "VARCHAR":
        return raw
    # Hive and Impala write text to Parquet as bare bytes.
    if kind == "BLOB":
        return f"coalesce(try(decode({raw})), hex({raw}))"
    # pandas stores an empty label as NaN, and whole ids as floats once one is missing.
    if kind in _FLOATS:
        return (
            f"case when isnan({raw}) then null when {raw} = trunc({raw}) and abs({raw}) < 1e18 "
            f"then {raw}::bigint::varchar else {raw}::varchar end"
        )
    return f"{raw}::varchar"


def is_instant(kind: str) -> bool:
    return kind.startswith(("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ"))


def with_zone(kind: str, zone: str) -> str:
    """DuckDB's type has no place for the zone that a column of instants was stored with."""
    return f"{kind}<{zone}"


def _one_spelling(text: str) -> str:
    """Each program writes a timestamp in its own way. One with a zone is given in UTC."""
    seconds, fraction, zone = (
        f"regexp_extract({text}, {literal(dates.TIMESTAMP)}, {group})" for group in (1, 2, 3)
    )
    instant = f"{seconds} || replace({zone}, 'UTC', 'Z')"
    spelt = (
        f"case when {zone} <> '' "
        f"then try_cast({instant} as timestamptz)::timestamp::varchar || {fraction} || '+00:00' "
        f"else regexp_replace(try_cast({seconds} as timestamp)::varchar || {fraction}, "
        "' 00:00:00$', '') end"
    )
    is_spelt = f"{text} like '____-__-__ __:__:__' and not ends_with({text}, '00:00:00')"
    return f"case when {is_spelt} then {text} else coalesce({spelt}, {text}) end"


def as_id(raw: str, kind: str) -> str:
    text = as_text(raw, kind)
    if kind.startswith("TIMESTAMP"):
        return _one_spelling(text)
    if kind != "VARCHAR" and not kind.startswith("ENUM"):
        return text
    trimmed = f"nullif(trim({text}, {_SPACES}), '')"
    # Tests of length and suffix spare most ids the slower `trim` and `like`.
    is_ascii = f"strlen({text}) = length({text})"
    tidy = f"{text} >= '!' and {is_ascii} and not (suffix({text}, ' ') or suffix({text}, '\t'))"
    is_time = f"strlen({text}) >= {len(dates.ISO_TIME)} and {text} like '{dates.ISO_TIME}%'"
    return (
        f"case when {is_time} then {_one_spelling(f'rtrim({text})')} "
        f"when {tidy} then {text} else {trimmed} end"
    )


def _day_of_instant(utc: str, timed: bool, zone: str = "") -> str:
    after = stored_in(zone)
    if not timed and after == "Z":
        return f"{utc}::date::varchar || '{dates.CLOCK_MARK}Z'"
    quarter = f"time_bucket(interval 15 minutes, {utc})"
    return f"strftime({quarter}, '%Y-%m-%d{dates.CLOCK_MARK}%H:%M') || {literal(after)}"


def _day_of_text(day: str, hour: str, minute: str, rest: str, timed: bool) -> str:
    if timed:
        quarter = f"[':00', ':15', ':30', ':45'][try_cast({minute} as int) // 15 + 1]"
        rest = f"coalesce({hour} || {quarter}, '') || {rest}"
    return f"{day} || '{dates.CLOCK_MARK}' || {rest}"


def as_day(raw: str, kind: str, timed: bool = False) -> str:
    """As `dates.py` takes it. With `timed`, it can be moved to another zone."""
    if is_instant(kind):
        return _day_of_instant(f"{raw}::timestamp", timed, kind.partition("<")[2])
    if kind.startswith(("DATE", "TIMESTAMP")):
        return f"{raw}::date::varchar"
    text = as_text(raw, kind)

    def epoch(microseconds: str) -> str:
        return _day_of_instant(f"make_timestamp(({text}::double * {microseconds})::bigint)", timed)

    # The commonest endings are found without a pattern, which takes several times as long.
    zone = (
        f"case when ends_with({text}, 'Z') then 'Z' "
        f"when {text} like '{dates.ISO_TIME}:_____:__' then right({text}, 6) "
        f"else regexp_extract(substr({text}, 17), {literal(dates.AFTER_SECONDS)}) end"
    )
    iso = _day_of_text(
        f"left({text}, 10)", f"substr({text}, 12, 2)", f"substr({text}, 15, 2)", zone, timed
    )
    hour, minute, rest = (f"regexp_extract({text}, {literal(dates.CLOCK)}, {n})" for n in (1, 2, 3))
    if timed:
        rest = f"regexp_extract({text}, {literal(dates.HALF_OF_DAY)}) || {rest}"
    day = f"regexp_replace({text}, {literal(dates.CLOCK)}, '')"
    ends_with_clock = f"{text} like '%:__' and ({text})[-6] not in ('+', '-')"
    return (
        f"case when {text} like '____-__-__' or {text} like '{dates.ISO_TIME}:__' "
        f"then left({text}, 10) when {text} like '{dates.ISO_TIME}%' then {iso} "
        f"when regexp_matches({text}, {literal(dates.EPOCH_SECONDS)}) then {epoch('1e6')} "
        f"when regexp_matches({text}, {literal(dates.EPOCH_MILLISECONDS)}) then {epoch('1e3')} "
        f"when {ends_with_clock} or not contains({text}, ':') then {day} "
        f"else {_day_of_text(day, hour, minute, rest, timed)} end"
    )


def is_text(kind: str) -> bool:
    return not kind.endswith(("INT", "INTEGER")) and not kind.startswith(
        (*_FLOATS, "DECIMAL", "BOOL")
    )


def _unwrapped(text: str) -> str:
    number = f"regexp_replace({text}, {literal(WRAPPED_NUMBER)}, '\\1\\2')"
    is_wrapped = f"regexp_matches({text}, {literal(WRAPPED_NUMBER)})"
    return f"case when {is_wrapped} then try_cast({number} as double) end"


def _no_number(text: str) -> str:
    missing = ", ".join(map(literal, NO_NUMBER))
    return f"case when lower(trim({text}, {_SPACES})) not in ({missing}) then {NOT_A_NUMBER} end"


def as_bare_number(text: str) -> str:
    return f"(case when contains({text}, '_') then 'no number' else {text} end)::double"


def as_plain_number(raw: str, kind: str) -> str:
    """The quick reading, for numbers as programs write them. DuckDB would read `1_0` as 10."""
    if kind == "FLOAT":
        # A single-precision 0.7 lies just under 0.7, and would miss that threshold.
        short = f"round({raw}::double * {SHORT_DECIMALS}) / {SHORT_DECIMALS}"
        return f"case when ({short})::float = {raw} then {short} else {raw}::double end"
    if not is_text(kind):
        # Through text, since DuckDB's own cast of a wide decimal can miss the nearest double.
        return f"{raw}::varchar::double" if kind.startswith("DECIMAL") else f"{raw}::double"
    text = as_text(raw, kind)
    return (
        f"case when contains({text}, '_') then coalesce({_unwrapped(text)}, {NOT_A_NUMBER}) "
        f"else coalesce(try_cast({text} as double), {_unwrapped(text)}, {_no_number(text)}) end"
    )


@dataclass(frozen=True)
class Written:
    """A number as a person or a spreadsheet writes it: `1.234,50 €`, `85%`, `(12)`."""

    text: str
    # SQL for whether the source stored the value as a number, so that its point is decimal.
    typed: str = "false"

    @property
    def bare(self) -> str:
        """Without currency signs, spaces between thousands, and the percent sign."""
        wide, narrow = literal("０１２３４５６７８９．，％−–"), literal("0123456789.,%--")
        text = f"trim(translate({self.text}, {wide}, {narrow}), {_SPACES})"
        for pattern, replacement in (
            (r"^\((.*)\)$", r"-\1"),
            (r"^([+-]?)(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}\pZ)\pZ*", r"\1"),
            (r"\pZ*(\p{Sc}|%|元|\pZ[A-Z]{3})$", ""),
            (r"^'", ""),
        ):
            text = f"regexp_replace({text}, {literal(pattern)}, {literal(replacement)})"
        thousands = literal(r"[\pZ'’](\d{3})")
        return f"regexp_replace({text}, {thousands}, '\\1', 'g')"

    def fits(self, mark: str) -> str:
        return f"regexp_full_match({self.bare}, {literal(_SHAPES[mark])})"

    def shows(self, mark: str) -> str:
        """Whether the value can only have `mark` as its decimal mark."""
        other = "," if mark == "." else "."
        return f"({self.fits(mark)} and not {self.fits(other)} and not {self.typed})"

    def is_open(self, mark: str) -> str:
        """Whether the value has `mark`, which could be a decimal or a thousands mark."""
        three_digits_follow = literal(rf"[+-]?[1-9]\d{{0,2}}[{mark}]\d{{3}}")
        return f"(regexp_full_match({self.bare}, {three_digits_follow}) and not {self.typed})"

    def number(self, marks: str, percent: bool = False) -> str:
        """The value under the first of the decimal `marks` that fits. `percent` keeps 95% as 95."""
        hundredths = f"case when regexp_matches({self.text}, '[%％]') then 'e-2' else '' end"
        exponent = "''" if percent else hundredths
        plain = {
            ".": f"replace({self.bare}, ',', '')",
            ",": f"replace(replace({self.bare}, '.', ''), ',', '.')",
        }
        cases = "".join(
            f" when {self.fits(mark)} then try_cast({plain[mark]} || {exponent} as double)"
            for mark in marks
        )
        parsed = f"case when {self.typed} then try_cast({self.text} as double){cases} end"
        return f"coalesce({parsed}, {_unwrapped(self.text)}, {_no_number(self.text)})"
