"""The whole of `report.json`."""

from datetime import date
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, PrivateAttr, field_serializer

from reportgen.metrics.estimates import Estimate
from reportgen.metrics.registry import Registry
from reportgen.records import Record
from reportgen.result.annotators import Annotators
from reportgen.result.discovery import DiscoveredGroup
from reportgen.result.evaluation import Comparison, ConfusedPair, Evaluation
from reportgen.result.facts import DataFacts, Facts, Provenance, Rows
from reportgen.result.fairness import Treatment
from reportgen.result.figures import Figures
from reportgen.result.judgements import CheckResult, Conclusion, RequirementResult, Verdict
from reportgen.result.options import Option
from reportgen.result.pending import Expected
from reportgen.result.sampling import Sampling
from reportgen.result.thresholds import Production, Thresholds
from reportgen.result.validation import DecisionPoint, Early, ScoreBand
from reportgen.spec.answers import tested_columns
from reportgen.spec.models import Spec, home_of
from reportgen.spec.stored import stored_spec
from reportgen.tasks import Classes, Task, task_of


class ShownCase(Record):
    id: str | None
    columns: dict[str, str]
    """The `review.columns`, as text. One that ends in … may have been cut."""
    cost: float | None
    """Where it comes from a column."""
    score: float | None
    confidence: float | None
    """What the model gave to its wrong answer."""


class ShownConfusion(Record):
    truth: str
    predicted: str
    cases: int
    """All its cases, shown or not."""
    ranked_by: Literal["cost", "confidence"] | None
    shown: list[ShownCase] = Field(min_length=1)
    """The worst first."""


class Edition(Record):
    edition: str
    as_of: date
    verdict: Verdict
    metrics: dict[str, Estimate]
    spec_changed: bool
    threshold_changed: bool
    report: str | None = None
    """How the address of its report ends, for a link. Null for this edition, or without one."""


class History(Record):
    editions: list[Edition]
    """Oldest first, ending with this one."""
    skipped: list[str]
    of_other_models: int = 0
    """How many results the pattern matched that are not this model's."""


class Measurements(Record):
    """All that the checks judge."""

    name: str
    edition: str
    as_of: date
    vars: dict[str, str]
    classes: list[str]
    positive_class: str | None
    headline: list[str]
    rows: Rows
    overall: Evaluation
    majority_class: str
    """Empty under `outcomes: pending`."""
    majority_baseline: dict[str, float | None]
    """What always answering the majority class would score."""
    most_confused: list[ConfusedPair]
    requirements: list[RequirementResult]
    options: dict[str, Option] = {}
    """By id: `threshold`, `expected_loss`, `by_label`, `hand_over`, `by_cost`, `recalibration`,
    `challenger:<name>` and `no_model`."""
    discovered: list[DiscoveredGroup] = []
    """The groups that `discover` found, most excess cost or mistakes first."""
    baseline_breaks: dict[str, list[str]]
    """For each cost baseline, the metrics whose bound it would miss."""
    thresholds: Thresholds | None
    production: Production | None
    fairness: dict[str, Treatment] = {}
    """By grouping."""
    score_bands: list[ScoreBand] = []
    """The riskiest first."""
    decision_curve: list[DecisionPoint] = []
    early: Early | None = None
    answer_shares: dict[str, Estimate] = {}
    """Under `outcomes: pending`: how often the model answers each class."""
    expected: Expected | None = None
    """Under `outcomes: pending`, with scores and a labelled source. It judges nothing."""
    sampling: Sampling | None = None
    """Under `data.test.sampled_by`."""
    slices: dict[str, dict[str, Evaluation]]
    annotators: Annotators | None = None
    """Where `columns.truth` lists several."""
    periods: dict[str, Evaluation]
    previous: Comparison | None
    challengers: dict[str, Comparison]
    data: dict[str, DataFacts]
    facts: Facts
    provenance: Provenance
    spec: Spec
    figures: Figures

    @field_serializer("spec")
    def _stored_spec(self, spec: Spec) -> Spec:
        """One that was read from a result has no tree, and is written back as it was."""
        return spec if home_of(spec).tree is None else stored_spec(spec)

    @property
    def registry(self) -> Registry:
        return self.spec.registry

    @property
    def has_amounts(self) -> bool:
        """Whether cases have costs of their own, from a column."""
        return bool(self.spec.costs and self.spec.costs.from_columns)

    @property
    def is_sampled(self) -> bool:
        """Whether the counts of mistakes are estimates."""
        return self.overall.cases < self.overall.size

    @property
    def knows_only_passed(self) -> bool:
        return self.spec.data.test.outcomes == "passed_only"

    @property
    def cluster_column(self) -> str | None:
        """What `overall.clusters` counts: `columns.cluster`, or else the ids that repeat."""
        columns = tested_columns(self.spec)
        return None if self.overall.clusters is None else columns.cluster or columns.id

    @property
    def infers_clusters(self) -> bool:
        """Whether the ids became the clusters because they repeat, and not by the spec."""
        return self.cluster_column != tested_columns(self.spec).cluster

    @property
    def task(self) -> Task:
        positive = None if self.positive_class is None else self.classes.index(self.positive_class)
        return task_of(Classes(self.classes, positive, task=self.spec.task))


def _not_stored() -> Conclusion:
    """Stands in until `stored/migrations.py` has drawn the real one."""
    return Conclusion(kind="cannot_tell", because="requirement", actions=[])


class _Outcome(Record):
    """A base of its own, so that these fields open the file."""

    schema_version: Literal[1] = 1
    verdict: Verdict
    """What the exit code follows: the spec's rules and, by default, the conclusion."""
    conclusion: Conclusion = Field(default_factory=_not_stored)
    """What the evidence means. A result that was stored without one gets it when it is read."""


class Result(Measurements, _Outcome):
    """One audit."""

    checks: dict[str, CheckResult]
    history: History | None
    shown_mistakes: list[ShownConfusion] = Field(default_factory=list)
    """The rows that `review.show` asks for, by confusion. No other field holds rows."""
    commentary: dict[str, str] = {}
    """The author's Markdown, by section."""

    # These travel from `audit` to `write`, and are never stored.
    _review_rows: list[dict[str, Any]] | None = PrivateAttr(default=None)
    _templates: Path | None = PrivateAttr(default=None)
    # What a later release wrote, and this one could not read.
    _left_out: list[str] = PrivateAttr(default_factory=list)
