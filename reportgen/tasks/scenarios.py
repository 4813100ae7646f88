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
    # The mistake that should cost more. With `either`, any costs fit the scenario.
    worse_error: Literal["fn", "fp", "either"] | None
    headline: tuple[str, ...]
    # The headline must hold one of these.
    watched_by: tuple[str, ...]
    # Metrics that the report shows unasked. The first `scores_lead` of them lead the headline.
    also_shown: tuple[str, ...] = ()
    scores_lead: int = 0
    # Its word for a case suits any number of classes.
    names_any_case: bool = False
    # Its words for the positive class hold only for a class of one of these names.
    positive_names: tuple[str, ...] = ()
    # Those words are broad enough for any class that is only called 1, True or yes.
    names_any_positive: bool = False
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


def _about(scenario: Scenario, names: str, any_positive: bool = True) -> Scenario:
    return replace(scenario, positive_names=tuple(names.split()), names_any_positive=any_positive)


_CLINICAL = ("observed_expected", "calibration_slope", "calibration_intercept", "net_benefit")

SCENARIOS: dict[str, Scenario] = {
    "fraud": _about(_FEARS_MISS, "fraud fraudulent 欺诈 诈骗 盗刷", any_positive=False),
    "screening": replace(
        _FEARS_MISS, also_shown=_CLINICAL, is_clinical=True, harms_people="either_way"
    ),
    "churn": _about(_FEARS_MISS, "churn churned churner leaves left exited 流失"),
    "spam": _about(_FEARS_ALARM, "spam junk 垃圾"),
    "diagnosis": replace(
        _FEARS_ALARM, also_shown=_CLINICAL, is_clinical=True, harms_people="either_way"
    ),
    "recommendation": _about(_FEARS_ALARM, "wanted relevant liked 喜欢 相关"),
    "credit": Scenario(
        "fn",
        ("recall", "precision", "mcc"),
        (*_FEARS_MISS.watched_by, "gini", "ks", "roc_auc"),
        also_shown=("gini", "ks", "observed_expected", "psi"),
        scores_lead=2,
        harms_people="by_flags",
        names_any_case=True,
        positive_names=("bad", "default", "defaulted", "违约", "坏"),
        names_any_positive=True,
    ),
    "quality": _about(
        replace(_FEARS_MISS, names_any_case=True), "faulty defect defective 次品 不良 不合格"
    ),
    "moderation": _about(
        replace(_EITHER, headline=("recall", "precision", "mcc"), harms_people="either_way"),
        "harmful 违规 有害",
    ),
    "routing": _EITHER,
    "balanced": Scenario(None, ("f1", "mcc"), ("f1", "mcc", "kappa", "balanced_accuracy")),
}
