"""The spec's `checks`: what it may set on each check, and which way each setting loosens it.

These are here, and not beside the checks, because a `Spec` is whole once it is parsed: its schema,
a stored result and the analyses all read them, and none of those knows the checks.
"""

from datetime import date
from enum import Enum
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, model_validator

from reportgen.spec.fields import Days, Keyword, Number, OpenShare, Section, Share, Waiver


class Loosens(Enum):
    """Every limit of a check is annotated with one, which `diff` reads."""

    WHEN_RAISED = "raised"
    WHEN_LOWERED = "lowered"


Severity = Annotated[Literal["warn", "fail"], Keyword]
# Limits that the check tolerates up to.
MaxShare = Annotated[Share, Loosens.WHEN_RAISED]
MaxRatio = Annotated[Number, Field(gt=1), Loosens.WHEN_RAISED]
MaxAmount = Annotated[Number, Field(ge=0), Loosens.WHEN_RAISED]


class CheckSettings(Section):
    # The language files describe these.
    model_config = ConfigDict(use_attribute_docstrings=False)

    enabled: bool = True
    severity: Severity = "warn"
    waive: Waiver | None = None

    def waived_on(self, day: date) -> bool:
        return self.waive is not None and day <= self.waive.until

    def applies_on(self, day: date) -> bool:
        return self.enabled and not self.waived_on(day)


class Tested(CheckSettings):
    """For a check that fires only on what is significant."""

    alpha: Annotated[OpenShare, Loosens.WHEN_LOWERED] = 0.05


class ToleratesShare(CheckSettings):
    max_share: MaxShare = 0


class UnmatchedLabels(CheckSettings):
    max_share: MaxShare = 0.001


class SelectiveLabels(Tested):
    severity: Severity = "fail"
    max_gap: MaxShare = 0.1


class StaleData(CheckSettings):
    max_age_days: Annotated[Days, Loosens.WHEN_RAISED] = 45
    max_gap_days: Annotated[Days, Loosens.WHEN_RAISED] = 14


class FewClusters(CheckSettings):
    min_clusters: Annotated[int, Field(ge=1, le=60), Loosens.WHEN_LOWERED] = 30


class TooGood(CheckSettings):
    min_cases: Annotated[int, Field(ge=1), Loosens.WHEN_RAISED] = 1000
    max_auc: MaxShare = 0.9995


class DroppedRows(Tested):
    max_share: MaxShare = 0.05


class ProtectedThreshold(CheckSettings):
    severity: Severity = "fail"


class FairnessGap(Tested):
    min_ratio: Annotated[Share, Loosens.WHEN_LOWERED] = 0.8
    max_gap: MaxShare = 0.05
    max_ratio: MaxRatio = 2


class ThresholdSuboptimal(CheckSettings):
    max_gain: MaxShare = 0.05


class Regression(Tested):
    max_drop: MaxShare = 0.02
    max_relative_rise: MaxAmount = 0.1


class WeakGroupSettings(Tested):
    max_gap: MaxShare = 0.05
    max_ratio: MaxRatio = 2

    def matters(self, rate: Any, rest: Any) -> Any:
        """For two rates of error, or two arrays of them."""
        return (rate - rest >= self.max_gap) | (rate >= self.max_ratio * rest)


class SliceGapSettings(Tested):
    max_gap: MaxShare = 0.05
    max_ratio: MaxRatio = 2
    # Smaller slices are not judged. Without it, `low_support.min_cases` serves.
    min_cases: Annotated[int | None, Field(ge=1), Loosens.WHEN_RAISED] = None


class ScoreShift(Tested):
    max_psi: MaxAmount = 0.1
    max_flag_ratio: MaxRatio = 1.5
    max_unusable: MaxShare = 0.2


class AccuracyTrap(CheckSettings):
    min_gain: Annotated[Share, Loosens.WHEN_LOWERED] = 0


class WeakClass(CheckSettings):
    max_gap: MaxShare = 0.15


class LittleGain(CheckSettings):
    min_saving: Annotated[Share, Loosens.WHEN_LOWERED] = 0.05
    min_decided: Annotated[Share, Loosens.WHEN_LOWERED] = 0.2


class LowSupport(CheckSettings):
    min_cases: Annotated[int, Field(ge=1), Loosens.WHEN_LOWERED] = 30


class ProductionMismatch(CheckSettings):
    max_ratio: MaxRatio = 1.5


class Miscalibration(Tested):
    max_ece: MaxShare = 0.05
    max_relative_error: MaxAmount = 0.25
    max_band_ratio: MaxRatio = 2

    def tolerates(self, ece: float, relative_error: float) -> bool:
        return ece < self.max_ece and relative_error < self.max_relative_error


class DistributionShift(Tested):
    max_distance: MaxShare = 0.05
    max_ratio: MaxRatio = 2


class PositiveIsMajority(CheckSettings):
    max_share: MaxShare = 0.6


class ClassImbalance(CheckSettings):
    max_ratio: MaxRatio = 4


# Each key names a module of `reportgen.checks`. Findings deserve attention in this order.
class Checks(Section):
    unmatched_labels: UnmatchedLabels = Field(default_factory=UnmatchedLabels)
    suspect_labels: CheckSettings = Field(default_factory=CheckSettings)
    selective_labels: SelectiveLabels = Field(default_factory=SelectiveLabels)
    stale_data: StaleData = Field(default_factory=StaleData)
    score_inverted: CheckSettings = Field(default_factory=CheckSettings)
    train_test_overlap: ToleratesShare = Field(default_factory=ToleratesShare)
    duplicate_ids: ToleratesShare = Field(default_factory=ToleratesShare)
    too_good: TooGood = Field(default_factory=TooGood)
    few_clusters: FewClusters = Field(default_factory=FewClusters)
    dropped_rows: DroppedRows = Field(default_factory=DroppedRows)
    decision_mismatch: ToleratesShare = Field(default_factory=ToleratesShare)
    unknown_prediction: ToleratesShare = Field(default_factory=ToleratesShare)
    protected_threshold: ProtectedThreshold = Field(default_factory=ProtectedThreshold)
    fairness_gap: FairnessGap = Field(default_factory=FairnessGap)
    costlier_than_baseline: CheckSettings = Field(default_factory=CheckSettings)
    threshold_suboptimal: ThresholdSuboptimal = Field(default_factory=ThresholdSuboptimal)
    decay: Regression = Field(default_factory=Regression)
    regression: Regression = Field(default_factory=Regression)
    weak_group: WeakGroupSettings = Field(default_factory=WeakGroupSettings)
    slice_gap: SliceGapSettings = Field(default_factory=SliceGapSettings)
    score_shift: ScoreShift = Field(default_factory=ScoreShift)
    accuracy_trap: AccuracyTrap = Field(default_factory=AccuracyTrap)
    weak_class: WeakClass = Field(default_factory=WeakClass)
    little_gain: LittleGain = Field(default_factory=LittleGain)
    target_above_people: CheckSettings = Field(default_factory=CheckSettings)
    low_support: LowSupport = Field(default_factory=LowSupport)
    production_mismatch: ProductionMismatch = Field(default_factory=ProductionMismatch)
    miscalibration: Miscalibration = Field(default_factory=Miscalibration)
    distribution_shift: DistributionShift = Field(default_factory=DistributionShift)
    shared_clusters: ToleratesShare = Field(default_factory=ToleratesShare)
    policy_override: CheckSettings = Field(default_factory=CheckSettings)
    manual_review: CheckSettings = Field(default_factory=CheckSettings)
    positive_is_majority: PositiveIsMajority = Field(default_factory=PositiveIsMajority)
    error_priority: CheckSettings = Field(default_factory=CheckSettings)
    metric_choice: CheckSettings = Field(default_factory=CheckSettings)
    class_imbalance: ClassImbalance = Field(default_factory=ClassImbalance)

    @classmethod
    def loosens(cls, check: str, setting: str) -> Loosens | None:
        """None unless that is a limit of a check."""
        fields = cls.__annotations__[check].model_fields if check in cls.model_fields else {}
        marks = fields[setting].metadata if setting in fields else []
        return next((mark for mark in marks if isinstance(mark, Loosens)), None)

    @model_validator(mode="before")
    @classmethod
    def _empty_is_default(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return {name: {} if settings is None else settings for name, settings in given.items()}
        return given
