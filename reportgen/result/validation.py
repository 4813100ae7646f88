"""What a validator files: bands of the score, the decision curve, and change over time."""

from typing import Literal

from reportgen.metrics.estimates import Estimate
from reportgen.records import Amount, Record
from reportgen.spec.check_settings import ScoreShift
from reportgen.stats.significance import is_significant

Kept = Literal["as_promised", "better", "short"]
# In `RuleChange.keys`, it stands for another model.
MODEL = "model"


class ScoreBand(Record):
    name: str
    """A grade, or a band such as `0.1..0.2`, which holds its lower edge."""
    cases: int
    positives: int
    promised: float | None
    """The mean probability. Null for a score that is none."""
    observed: float
    low: float
    high: float
    """The ends of the interval of `observed`."""
    p_value: float | None
    """Of the Jeffreys test that the risk is understated."""
    lift: float | None
    cumulative_share: float
    cumulative_recall: float | None
    """Of all cases, and of the positive ones, in this band and the riskier ones."""
    passed: Estimate
    """The positive share of this band and the safer ones, which a cut-off above it would pass."""
    out_of_order: float | None = None
    """Where it has more positives than the riskier band before it: Fisher's p-value of that."""
    scores: str | None = None
    """Of a grade: a band with round edges that holds all its scores. Null for a few cases."""


class MovedBand(Record):
    name: str
    before: float
    now: float
    """Its shares of the cases."""
    psi: float


class Shift(Record):
    """The scores of some rows, against those of a baseline."""

    against: str
    """The baseline's role."""
    psi: Estimate
    p_value: float
    bands: list[MovedBand]
    """The riskiest first."""

    def exceeds(self, settings: ScoreShift) -> bool:
        is_real = is_significant(self.p_value, settings.alpha)
        return is_real and (self.psi.value or 0.0) > settings.max_psi


class Early(Record):
    """The immature rows, which have no label yet, against the mature ones. They judge nothing."""

    cases: Amount
    flag_rate: Estimate
    psi: Estimate
    flag_rate_p_value: float | None = None
    shift: Shift | None = None
    unusable_share: float = 0.0
    """Of those rows: the ones that lack an answer or a score in range, and are left out."""


class DecisionPoint(Record):
    """The net benefit of flagging at this risk. Flagging nothing has 0."""

    threshold: float
    model: float
    flag_all: float
    low: float
    high: float
    """The ends of the model's interval."""


class Trend(Record):
    """One metric's clearest change over the editions since the model last changed."""

    metric: str
    editions: list[str]
    values: list[float]
    p_value: float
    """That it has not worsened, allowing for every metric and for a year of looks."""
    step_at: int | None = None
    """Where one step fits better than a slope: the position of the first edition after it."""
    recovering: bool = False
    """The latest edition is clearly better than one of the two before it."""
    levels: tuple[float, float] | None = None
    """Only where `editions` are the periods of this audit: the mean before the change, and the
    mean of the latest periods."""
    of_class: str | None = None
    """Where it is the recall of a class that a requirement names."""

    @property
    def is_over_periods(self) -> bool:
        return self.levels is not None


class LateMiss(Record):
    """The latest periods, which together clearly miss a target that all the periods meet."""

    since: str
    value: float
    of_class: str | None = None
    group: str | None = None
    """Of a target with `each`: the slice or group that misses it."""


class Lapse(Record):
    """The past periods that a missed target comes from. Those since meet it, taken together."""

    first: str
    last: str
    periods_since: int


class ChangedFigure(Record):
    """One metric on both sides of a change, at the mix of real use where both editions have it."""

    metric: str
    before: Estimate
    """As the earlier edition reported it."""
    now: Estimate
    promised: float | None
    kept: Kept | None
    """Where today's interval lies against the promise."""
    p_value: float | None
    """Of today's figure against the promise, allowing for the chance in both."""


class RuleChange(Record):
    """How the way to decide differs from that of the edition before."""

    since: str
    """That edition."""
    keys: list[str]
    """`model`, and the spec's keys such as `threshold`, `hand_over` and `recalibrate`."""
    thresholds: tuple[float, float] | None
    """Then and now, where both are one number."""
    challenger: str | None
    """The one of that edition that is now the model."""
    option: str | None
    """The one of that edition that was adopted, and so makes the promises."""
    advised: bool
    same_cases: bool
    """The two editions share most of their cases, so this one does not test the promises."""
    previous_anew: bool
    """`previous` is decided today's way, so its figures were never the ones in force."""
    figures: list[ChangedFigure]
    """What the change was for comes first."""
