"""JSON Lines as a program writes them, with the same keys on every line, read by DuckDB alone.

DuckDB's JSON reader would rewrite numbers and overlook a key in other letter case. So each line is
matched against the first one's shape, and values are cut out as text. Any other line is an error,
which leaves the file to Python.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from reportgen import limits
from reportgen.sources.base import Field
from reportgen.sources.duckdb.raw_table import RawTable
from reportgen.sources.duckdb.sql import literal, path_literal
from reportgen.sources.formats.kinds import DataFile
from reportgen.sources.values.nesting import NumberText, values_at
from reportgen.sources.values.spellings import literally

_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
_SCALAR = rf"{_STRING}|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false|null|NaN"
_KEY_OR_SCALAR = re.compile(rf"(?P<key>{_STRING}[ \t]*:[ \t]*)|{_SCALAR}")
# A longer pattern is slow to match.
_MOST_VALUES = 100


def _parts(line: str) -> tuple[list[str], list[str]]:
    """The text around the line's single values, and its keys as they are written."""
    around, keys, end = [], [], 0
    for token in _KEY_OR_SCALAR.finditer(line):
        if token["key"]:
            keys.append(token["key"])
        else:
            around.append(line[end : token.start()])
            end = token.end()
    return [*around, line[end:]], keys


def _value(rest: str, closing: str) -> str:
    """As the Python reader gives it. `rest` is the line from the value on."""
    escaped = f"json_extract_string(regexp_extract({rest}, {literal('^' + _STRING)}), '$')"
    text = f"case when contains(line, '\\') then {escaped} else split_part({rest}, '\"', 2) end"
    # By the first character, in turn: a quote, and those of true, false, null and NaN.
    return (
        f"case ascii({rest}) when 34 then nullif({text}, '') "
        "when 116 then 'True' when 102 then 'False' when 110 then null when 78 then null "
        f"else split_part({rest}, {literal(closing)}, 1) end"
    )


def direct_table(
    file: DataFile,
    first_line: str,
    fields: Sequence[Field],
    decode: Callable[[str], Any],
    place: Callable[[int], str],
) -> RawTable | None:
    """None unless each field is a single value under a key that the line has only once."""
    around, keys = _parts(first_line)
    if len(around) > _MOST_VALUES or not fields or any("\\" in key for key in keys):
        return None
    # With its position in place of each value, the line shows where a path leads.
    numbered = "".join(f"{text}{at}" for at, text in enumerate(around[:-1])) + around[-1]
    if "Infinity" in "".join(around):
        return None
    positions, rests, columns = decode(numbered), {}, {}
    for field in fields:
        leaves = values_at(positions, field.column)
        if len(leaves) != 1 or type(leaves[0]) is not NumberText:
            return None
        before, after = around[int(leaves[0])], around[int(leaves[0]) + 1]
        own = next(filter(before.endswith, keys), None)
        if own is None or sum(own in key for key in keys) > 1 or not own[1].isalnum():
            return None
        rests[f"rest_{field.key}"] = f"split_part(line, {literal(own)}, 2)"
        columns[field.key] = _value(f"rest_{field.key}", after[0])
    shape = f"(?:{_SCALAR})".join(map(literally, around))
    lines = (
        f"read_csv({path_literal(file.path)}, auto_detect = false, header = false, "
        "strict_mode = true, delim = '\x01', quote = '', escape = '', hive_partitioning = false, "
        f"compression = 'none', max_line_size = {limits.LINE_BYTES}, columns = {{line: 'VARCHAR'}})"
    )
    is_row = (
        f"case when regexp_full_match(line, {literal(shape)}) then true "
        "when line is null then false else error('another shape') end"
    )
    selected = ", ".join(f"{sql} as {name}" for name, sql in rests.items())
    return RawTable(
        file.place,
        f"(select line, {selected} from {lines} where {is_row})",
        columns,
        place,
        stored_as_number={key: f"(ascii(rest_{key}) <> 34)" for key in columns},
        names=list(dict.fromkeys(name for name, _ in positions)),
    )
