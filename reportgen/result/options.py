"""Other ways to decide the audited cases."""

from collections.abc import Iterable
from typing import Final, Literal

from pydantic import JsonValue

from reportgen.metrics.estimates import Difference, Estimate
from reportgen.records import Amount, Record
from reportgen.result.evaluation import Outcomes
from reportgen.result.fairness import Treatment
from reportgen.result.judgements import RequirementResult, Status
from reportgen.result.recalibration import Recalibration
from reportgen.result.sampling import Handful
from reportgen.spec.models import Spec

# A rule that flags this share of the cases, or hands it over, needs no model.
NEARLY_ALL = 0.99
# A position in `requirements`, or else `max_flag_rate` or `hand_over.max_rate`.
Target = int | Literal["capacity"]
CAPACITY: Final = "capacity"
BY_COST = "by_cost"
# The options that decide otherwise with today's model. An audit has at most the first two at once.
ADJUSTMENTS = ("threshold", "expected_loss", "by_label", "hand_over", BY_COST)
CHALLENGER = "challenger:"
# Ends the `method` of a gain from which the optimism of its choice was taken.
CORRECTED = "_less_optimism"


def challenger_of(option: str | None) -> str | None:
    """The challenger's name in an option's id, if it has one."""
    return option.removeprefix(CHALLENGER) if option and option.startswith(CHALLENGER) else None


def metrics_of(spec: Spec, targets: Iterable[Target]) -> list[str]:
    workload = "automation_rate" if spec.hand_over else "flag_rate"
    names = (workload if one == CAPACITY else spec.requirements[one].metric for one in targets)
    return list(dict.fromkeys(names))


class Decisions(Record):
    cost: float | None
    by_outcome: dict[str, float] | None = None
    """The cost of each outcome."""
    outcomes: Outcomes | None
    metrics: dict[str, Estimate]


class Harm(Record):
    """The share of some cases that the model gets wrong, today and with an option."""

    of_class: str | None = None
    column: str | None = None
    value: str | None = None
    """The cases are those of that class, that slice, or both."""
    since: str | None = None
    """They are those from this period on, in which a challenger has got far worse."""
    lack_it: bool = False
    """With several labels: they are those without the label, and are wrongly given it."""
    today: float
    then: float


class Option(Decisions):
    """Another way to decide, counted and judged on the test data as today's model is."""

    change: dict[str, JsonValue] | None
    """The keys with which a spec decides so. Null where no spec can say it."""
    confusion: dict[str, dict[str, Amount]]
    requirements: list[Status]
    """In the spec's order."""
    saving: Estimate | None = None
    """At the mix of real use. Where a cut was chosen on test, less what that choice flatters."""
    urged: bool = False
    more_fees: float | None = None
    """With `price` and a currency: what its answers cost, less today's. Not in `saving`."""
    why_not: str | None = None
    cuts: list[float | None] = []
    """Its threshold, or the ends of its hand-over, as the shortest decimals that decide alike."""
    surcharge: float | None = None
    """Of `by_cost`: what its rule adds to the cost of every mistake. No figure includes it."""
    baseline: str | None = None
    """Of `no_model`: which of the cost's baselines it is."""
    recalibration: Recalibration | None = None
    """Of `recalibration`: its line, and how it goes with the other options."""
    in_production: Decisions | None = None
    objective: str | None = None
    """The metric by which it was chosen."""
    differences: dict[str, Difference] = {}
    more_alerts: float = 0.0
    """Both against today's decisions, at the mix of real use."""
    judged: list[RequirementResult] = []
    """The figures behind `requirements`."""
    meets: list[Target] = []
    """The targets that today's decisions miss, and it meets."""
    narrowly: list[Target] = []
    """Those of them that it meets with no safety margin, and any that it leaves only just met."""
    misses: list[Target] = []
    worsens: list[Target] = []
    """Those of them that today's decisions meet, or miss by less."""
    harms: list[Harm] = []
    """The classes, and a challenger's slices, on which it does far worse. The worst is first."""
    fairness: dict[str, Treatment] = {}
    rests_on: Handful | None = None
    """Under `sampled_by`: a few labelled cases that stand for much of what it decides otherwise."""

    @property
    def in_use(self) -> Decisions:
        """At the mix of real use, where the spec gives one."""
        return self.in_production or self

    @property
    def net_saving(self) -> Estimate | None:
        """After the fees for its answers."""
        saving, fees = self.saving, self.more_fees
        if not (fees and saving):
            return saving
        value, low, high = ((end or 0.0) - fees for end in (saving.value, saving.low, saving.high))
        return Estimate(value=value, low=low, high=high, method=saving.method)

    @property
    def is_cheaper(self) -> bool:
        """Than today's decisions, by more than rounding."""
        saving = (self.saving and self.saving.value) or 0.0
        return saving > 1e-12 * abs(self.in_use.cost or 0.0)

    @property
    def clear_saving(self) -> float | None:
        return self.saving.value if self.saving and (self.saving.low or 0.0) > 0 else None
