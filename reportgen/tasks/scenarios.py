"""What a scenario supplies. Its plain meanings of the four cells are in the locales."""

from dataclasses import dataclass, replace
from typing import Literal

ScenarioName = Literal[
    "fraud",
    "spam",
    "screening",
    "diagnosis",
    "recommendation",
    "churn",
    "credit",
    "quality",
    "moderation",
    "routing",
    "balanced",
]


@dataclass(frozen=True)
class Scenario:
    # With `either`, any costs fit it.
    worse_error: Literal["fn", "fp", "either"] | None
    headline: tuple[str, ...]
    # The headline must hold one of these.
    watched_by: tuple[str, ...]
    # Metrics that the report shows unasked. The first `scores_lead` of them lead the headline.
    also_shown: tuple[str, ...] = ()
    scores_lead: int = 0
    # Its noun suits any number of classes.
    names_any_case: bool = False
    is_clinical: bool = False
    # Which of its wrong decisions harm people, so that a person should review them.
    harms_people: Literal["by_flags", "either_way"] | None = None

    @property
    def headline_without_positive(self) -> tuple[str, ...]:
        return tuple(name if name == "mcc" else f"macro_{name}" for name in self.headline)


_FEARS_MISS = Scenario(
    "fn", ("recall", "precision", "mcc"), ("recall", "fnr", "value_recall", "balanced_accuracy")
)
_FEARS_ALARM = Scenario("fp", ("precision", "recall", "mcc"), ("precision", "fpr", "specificity"))

_EITHER = Scenario(
    "either",
    ("f1", "recall", "mcc"),
    ("f1", "mcc", "kappa", "recall", "precision", "balanced_accuracy"),
    names_any_case=True,
)
_CLINICAL = ("observed_expected", "calibration_slope", "calibration_intercept", "net_benefit")

SCENARIOS: dict[str, Scenario] = {
    "fraud": _FEARS_MISS,
    "screening": replace(
        _FEARS_MISS, also_shown=_CLINICAL, is_clinical=True, harms_people="either_way"
    ),
    "churn": _FEARS_MISS,
    "spam": _FEARS_ALARM,
    "diagnosis": replace(
        _FEARS_ALARM, also_shown=_CLINICAL, is_clinical=True, harms_people="either_way"
    ),
    "recommendation": _FEARS_ALARM,
    "credit": Scenario(
        "fn",
        ("recall", "precision", "mcc"),
        (*_FEARS_MISS.watched_by, "gini", "ks", "roc_auc"),
        also_shown=("gini", "ks", "observed_expected", "psi"),
        scores_lead=2,
        harms_people="by_flags",
        names_any_case=True,
    ),
    "quality": replace(_FEARS_MISS, names_any_case=True),
    "moderation": replace(
        _EITHER, headline=("recall", "precision", "mcc"), harms_people="either_way"
    ),
    "routing": _EITHER,
    "balanced": Scenario(None, ("f1", "mcc"), ("f1", "mcc", "kappa", "balanced_accuracy")),
}
