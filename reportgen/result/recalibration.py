"""What the option `recalibration` holds beyond any other."""

from pydantic import JsonValue

from reportgen.records import Record

RECALIBRATION = "recalibration"


class Recalibration(Record):
    slope: float
    intercept: float
    """Both on the logit that the model writes, so they replace any `recalibrate` of the spec."""
    fitted_on: str
    """The role of the source."""
    keeps_decisions: bool
    """Whether every test case is decided as it is today."""
    joint_changes: dict[str, dict[str, JsonValue]] = {}
    """By the id of another option: the keys that recalibrate, and decide as that one does."""
