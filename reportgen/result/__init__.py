"""`report.json`: the only thing that checks and renderers see. No credentials, no NaN.

It holds no rows, unless `review.show` asks for some.

A released field keeps its name and meaning, and a new one has a default, so old results open.
"""

# Every import here is a re-export.
# ruff: noqa: F401
# mypy: implicit-reexport

from reportgen.metrics.estimates import Difference, Estimate
from reportgen.result.document import (
    Edition,
    History,
    Measurements,
    Result,
    ShownCase,
    ShownConfusion,
)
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
    Conclusion,
    Judged,
    RequirementResult,
    Status,
    Verdict,
)
from reportgen.result.options import Option
from reportgen.result.thresholds import (
    Advice,
    Candidate,
    CostRatios,
    ExpectedLoss,
    HandOverAdvice,
    Production,
    Thresholds,
)
