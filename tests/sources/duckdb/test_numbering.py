import duckdb
import pytest

from reportgen.sources.duckdb import values
from reportgen.sources.duckdb.numbering import Numbering


def numbered(count, given):
    numbering = Numbering.of({"label": [f"it's {number}" for number in range(count)]})
    query = numbering.without_texts("select unnest(?::varchar[]) as label")
    return [number for (number,) in duckdb.connect().execute(query, [given]).fetchall()]


@pytest.mark.parametrize("count", [3, 40])
def test_a_text_gets_its_place_and_a_new_one_is_an_error(count):
    assert numbered(count, ["it's 2", None, "it's 0"]) == [2, None, 0]
    with pytest.raises((duckdb.InvalidInputException, duckdb.ConversionException)):
        numbered(count, ["it's 2", "It's 2"])


def test_an_id_loses_the_spaces_at_its_ends_and_no_others():
    given = ["7", " 7", "7 ", "7\t", "\t7", "7\u00a0", "\u30007", "a 7", "单7", "", " ", None]
    query = f"select {values.as_id('id', 'VARCHAR')} from (select unnest(?) as id)"
    read = [one for (one,) in duckdb.connect().execute(query, [given]).fetchall()]
    assert read == [*["7"] * 7, "a 7", "单7", None, None, None]
