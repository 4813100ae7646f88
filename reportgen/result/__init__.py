"""`report.json`: the only thing that checks and renderers see. No credentials, no NaN.

It holds no rows, unless `review.show` asks for some.

A released field keeps its name and meaning, and a new one has a default, so old results open.
"""

from reportgen.metrics.estimates import Difference, Estimate
from reportgen.result.conclusion import Conclusion
from reportgen.result.document import Edition, History, Measurements, Result
from reportgen.result.evaluation import (
    Baselines,
    ClassEvaluation,
    Comparison,
    ConfusedPair,
    Cost,
    CostChange,
    Evaluation,
    HandedOver,
    Outcomes,
)
from reportgen.result.facts import (
    Calibration,
    ClassMix,
    ClusterFacts,
    ConfidenceCalibration,
    Coverage,
    DataFacts,
    Facts,
    Provenance,
    Rows,
    SliceGap,
    SourceRecord,
)
from reportgen.result.fairness import GroupTreatment, Treatment
from reportgen.result.figures import Figures, WhatIfPoint
from reportgen.result.judgements import (
    VERDICTS,
    CheckResult,
    Judged,
    RequirementResult,
    Status,
    Verdict,
)
from reportgen.result.shown import ShownCase, ShownConfusion
from reportgen.result.thresholds import (
    Advice,
    Candidate,
    CostRatios,
    ExpectedLoss,
    HandOverAdvice,
    Production,
    Thresholds,
)

__all__ = [
    "VERDICTS",
    "Advice",
    "Baselines",
    "Calibration",
    "Candidate",
    "CheckResult",
    "ClassEvaluation",
    "ClassMix",
    "ClusterFacts",
    "Comparison",
    "Conclusion",
    "ConfidenceCalibration",
    "ConfusedPair",
    "Cost",
    "CostChange",
    "CostRatios",
    "Coverage",
    "DataFacts",
    "Difference",
    "Edition",
    "Estimate",
    "Evaluation",
    "ExpectedLoss",
    "Facts",
    "Figures",
    "GroupTreatment",
    "HandOverAdvice",
    "HandedOver",
    "History",
    "Judged",
    "Measurements",
    "Outcomes",
    "Production",
    "Provenance",
    "RequirementResult",
    "Result",
    "Rows",
    "ShownCase",
    "ShownConfusion",
    "SliceGap",
    "SourceRecord",
    "Status",
    "Thresholds",
    "Treatment",
    "Verdict",
    "WhatIfPoint",
]
