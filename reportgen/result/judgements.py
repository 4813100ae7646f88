"""How the requirements and the checks came out, and what follows from that."""

from contextlib import suppress
from functools import cache
from typing import Any, Literal, Self, dataclass_transform

from pydantic import JsonValue, TypeAdapter, ValidationError

from reportgen.metrics.estimates import Estimate
from reportgen.records import Record
from reportgen.spec.fields import Waiver
from reportgen.spec.requirements import Requirement, is_within

Kind = Literal[
    "cannot_tell",
    "do_not_rely",
    "falls_short",
    "needs_attention",
    "keep",
    "no_target",
    "awaiting_outcomes",
]
Verdict = Literal["pass", "warn", "inconclusive", "fail"]
Status = Literal["pass", "warn", "inconclusive", "fail", "skipped", "waived", "pending"]
VERDICTS: tuple[Verdict, ...] = ("pass", "warn", "inconclusive", "fail")
# The name of a requirement's part that is too small to be named. No group has it.
UNNAMED = ""
# A challenger under a requirement that is against it: no difference, by chance or otherwise.
ITSELF = Estimate(value=0.0, low=0.0, high=0.0, method="same_model")


class Subject(Record):
    """What a reason or an action is about."""

    detail: str | None = None
    """Which of its variants applies, such as `in_real_use`."""
    requirement: int | None = None
    """A position in `requirements`."""
    option: str | None = None
    """An id in `options`."""
    challenger: str | None = None
    of_class: str | None = None


class Action(Subject):
    id: str
    """A check, or `guessing`, `requirement`, `threshold`, `challenger`, `outcomes` or `keep`."""
    worth: float | None = None
    """The cost at stake, on as many cases as were audited."""


class Conclusion(Subject):
    kind: Kind
    because: str
    """Named like an action's `id`."""
    actions: list[Action]
    """At most three, the most pressing first."""
    proven: bool = False
    """It has targets, and each that counts is met by its whole interval, in real use too."""

    @property
    def stamp(self) -> str:
        return stamp_of(self.kind, self.proven)

    @property
    def is_unsettled(self) -> bool:
        """Not where only the cut-off cannot be judged: there the figures that are shown stand."""
        return self.kind == "cannot_tell" and self.detail != "passed_only"


def stamp_of(kind: Kind, proven: bool) -> str:
    """The key of its words under `conclusions`."""
    return "keep_for_now" if kind == "keep" and not proven else kind


def failing_verdicts(fail_on: str) -> tuple[Verdict, ...]:
    """That verdict and the worse ones. Under `never` there is none."""
    return VERDICTS[VERDICTS.index(fail_on) :] if fail_on in VERDICTS else ()


class Judged(Record):
    """One class or slice under a requirement."""

    name: str
    status: Status
    estimate: Estimate
    p_value: float | None = None


class RequirementResult(Record):
    metric: str
    status: Status
    id: str | None
    min: float | None
    max: float | None
    of_class: str | None
    each: str | None
    each_class: bool
    evidence: str
    estimate: Estimate
    """Under `each` and `each_class`, that of the worst part. Under `against`, the difference."""
    bar_inside_interval: bool
    """With parts: inside that of every failing part, or, where none fails, of any part."""
    parts: list[Judged] = []
    waiver: Waiver | None = None
    together: Estimate | None = None
    """Under `each`, where no slice fails alone but they clearly miss together: the whole's."""
    more_cases_needed: int | None = None
    """Further cases like the audited ones that, with them, give an 80% chance of proving what
    the estimate says. Null where it is settled, or too close to promise."""

    against: str | None = None
    """The challenger, or `previous`, whose value is taken from this model's."""
    against_value: float | None = None
    """That value, at the class mix at which the two were compared."""

    def holds(self, value: float) -> bool:
        return is_within(value, self.min, self.max)


class CheckResult(Record):
    status: Status
    finding: str
    """Which of the check's findings this is, or why it was skipped."""
    evidence: dict[str, JsonValue] = {}
    waiver: Waiver | None = None

    @property
    def counts(self) -> bool:
        """It fired, and no waiver holds."""
        return self.status in ("warn", "fail")


_adapter = cache(TypeAdapter)


# No real dataclass, which would lose the order of the keys, and which of them were given.
@dataclass_transform(kw_only_default=True)
class CheckEvidence:
    """The figures behind a finding. Each check declares its own, all with the default None.

    Only those that were given are stored, in the order in which they were given.
    """

    def __init__(self, **given: Any) -> None:
        vars(self).update(given)

    def __or__(self, more: Self) -> Self:
        return type(self)(**vars(self) | vars(more))

    @classmethod
    def of(cls, outcome: CheckResult | None) -> Self:
        """As stored. A key that another release lacks, or gives another type, reads as None."""
        stored, known = outcome.evidence if outcome else {}, {}
        for key in stored.keys() & cls.__annotations__.keys():
            with suppress(ValidationError):
                adapter = _adapter(cls.__annotations__[key])
                known[key] = adapter.validate_python(stored[key], strict=True)
        return cls(**known)


def straddles(rule: Requirement | RequirementResult, estimate: Estimate | None) -> bool:
    """Whether the interval holds both values that pass and values that do not."""
    if estimate is None or estimate.low is None or estimate.high is None:
        return False
    low, high = estimate.low, estimate.high
    likeliest_to_pass = low if rule.min is None else min(max(rule.min, low), high)
    return rule.holds(likeliest_to_pass) and not (rule.holds(low) and rule.holds(high))


def missed_bound(rule: RequirementResult) -> tuple[Literal["min", "max"], float] | None:
    """The end that the estimate itself lies beyond, whatever its interval says."""
    value = rule.estimate.value
    if value is not None and rule.min is not None and value < rule.min:
        return "min", rule.min
    if value is not None and rule.max is not None and value > rule.max:
        return "max", rule.max
    return None
