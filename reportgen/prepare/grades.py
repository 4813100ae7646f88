"""The column of grades under `score_bands`."""

from reportgen import limits
from reportgen.errors import InputError
from reportgen.groupings import BLANK
from reportgen.labels import canonical, match
from reportgen.prepare.layout import GRADE, GRADE_TEXT
from reportgen.prepare.rows import Rows


def add_grades(rows: Rows, known: list[str]) -> list[str]:
    """Add their codes, and give their names. `known` are the test data's spellings."""
    if not rows.has(GRADE_TEXT):
        return []
    too_many = InputError(
        f"{rows.table.name}: score_bands.column: the column {rows.column(GRADE_TEXT)} has more "
        f"than the limit of {limits.BANDS} values. Name a column of grades, or give quantiles or "
        "edges."
    )
    raws = rows.distinct(GRADE_TEXT, 4 * limits.BANDS, too_many)
    written = {raw: canonical(raw) or BLANK for raw in raws}
    spelt = {raw: match(name, known) or name for raw, name in written.items()}
    names = sorted(set(spelt.values()))
    if len(names) > limits.BANDS:
        raise too_many
    rows.look_up(GRADE_TEXT, GRADE, {raw: names.index(name) for raw, name in spelt.items()})
    return names
