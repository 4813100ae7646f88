"""The limits and severity of each check, as the spec sets them."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, model_validator

from reportgen.spec.fields import Days, Keyword, Number, OpenShare, Section, Share, Waiver

Severity = Annotated[Literal["warn", "fail"], Keyword]
NonNegative = Annotated[Number, Field(ge=0)]


class CheckSettings(Section):
    # The locales describe these, and looking for docstrings would slow every start.
    model_config = ConfigDict(use_attribute_docstrings=False)

    enabled: bool = True
    severity: Severity = "warn"
    waive: Waiver | None = None


class Tested(CheckSettings):
    """For a check that fires only on what is significant."""

    alpha: OpenShare = 0.05


class ClassImbalance(CheckSettings):
    max_ratio: Annotated[Number, Field(gt=1)] = 4


class LowSupport(CheckSettings):
    min_cases: Annotated[int, Field(ge=1)] = 30


class AccuracyTrap(CheckSettings):
    min_gain: Share = 0


class PositiveIsMajority(CheckSettings):
    max_share: Share = 0.6


class DistributionShift(Tested):
    max_distance: Share = 0.05
    max_ratio: Annotated[Number, Field(gt=1)] = 2


class WeakClass(CheckSettings):
    max_gap: Share = 0.15


class ToleratesShare(CheckSettings):
    max_share: Share = 0


class ThresholdSuboptimal(CheckSettings):
    max_gain: Share = 0.05


class Miscalibration(Tested):
    max_ece: Share = 0.05
    max_relative_error: NonNegative = 0.25


class ProductionMismatch(CheckSettings):
    max_ratio: Annotated[Number, Field(gt=1)] = 1.5


class DroppedRows(Tested):
    max_share: Share = 0.05


class SelectiveLabels(Tested):
    severity: Severity = "fail"
    max_gap: Share = 0.1


class StaleData(CheckSettings):
    max_age_days: Days = 45
    max_gap_days: Days = 14


class SliceGap(Tested):
    max_gap: Share = 0.05
    max_ratio: Annotated[Number, Field(gt=1)] = 2


class Regression(Tested):
    max_drop: Share = 0.02
    max_relative_rise: NonNegative = 0.1


class Checks(Section):
    class_imbalance: ClassImbalance = Field(default_factory=ClassImbalance)
    low_support: LowSupport = Field(default_factory=LowSupport)
    accuracy_trap: AccuracyTrap = Field(default_factory=AccuracyTrap)
    metric_choice: CheckSettings = Field(default_factory=CheckSettings)
    error_priority: CheckSettings = Field(default_factory=CheckSettings)
    positive_is_majority: PositiveIsMajority = Field(default_factory=PositiveIsMajority)
    distribution_shift: DistributionShift = Field(default_factory=DistributionShift)
    weak_class: WeakClass = Field(default_factory=WeakClass)
    unknown_prediction: ToleratesShare = Field(default_factory=ToleratesShare)
    costlier_than_baseline: CheckSettings = Field(default_factory=CheckSettings)
    manual_review: CheckSettings = Field(default_factory=CheckSettings)
    score_inverted: CheckSettings = Field(default_factory=CheckSettings)
    decision_mismatch: ToleratesShare = Field(default_factory=ToleratesShare)
    threshold_suboptimal: ThresholdSuboptimal = Field(default_factory=ThresholdSuboptimal)
    miscalibration: Miscalibration = Field(default_factory=Miscalibration)
    production_mismatch: ProductionMismatch = Field(default_factory=ProductionMismatch)
    dropped_rows: DroppedRows = Field(default_factory=DroppedRows)
    selective_labels: SelectiveLabels = Field(default_factory=SelectiveLabels)
    stale_data: StaleData = Field(default_factory=StaleData)
    slice_gap: SliceGap = Field(default_factory=SliceGap)
    regression: Regression = Field(default_factory=Regression)
    duplicate_ids: ToleratesShare = Field(default_factory=ToleratesShare)
    train_test_overlap: ToleratesShare = Field(default_factory=ToleratesShare)

    @model_validator(mode="before")
    @classmethod
    def _empty_is_default(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return {name: {} if settings is None else settings for name, settings in given.items()}
        return given
