"""What every evaluation of one audit shares: its classes, prices and headline."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from reportgen.analyses.key_classes import targeted
from reportgen.arrays import Ints
from reportgen.errors import did_you_mean, listing, quote
from reportgen.groupings import Grouping
from reportgen.metrics.model_counts import Basis, ModelCounts
from reportgen.result import Estimate, Evaluation
from reportgen.scales import ScoreScale
from reportgen.spec.answers import top_k_of, wanted_metrics
from reportgen.spec.costs import Costs
from reportgen.spec.groupings import grouping_of
from reportgen.spec.models import Spec, refusal
from reportgen.spec.renames import class_named
from reportgen.spec.requirements import Requirement
from reportgen.spec.rules import columns_for, has_score
from reportgen.spec.rules.validation import risk_threshold
from reportgen.spec.scores import audited_scale
from reportgen.spec.tree import KeyPath
from reportgen.stats.costs import MatrixPrices, OutcomePrices, Prices, Reviewer
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts
from reportgen.tasks import OUTCOMES, Classes, Task, task_of
from reportgen.tasks.scenarios import SCENARIOS

_OF_A_SCORE = ("score", "probability", "risk", "threshold", "baseline")
# The codes of `Context.against_rest`.
POSITIVE, REST = 0, 1
_MOST_IN_HEADLINE = 4
# Each end of this interval is a one-sided 80% bound.
_SAFETY_CONFIDENCE = 0.6


def _keys_that_need_a_score(spec: Spec) -> Iterator[KeyPath]:
    for name, alternative in spec.challengers.items():
        if alternative.confidence is not None and alternative.threshold is not None:
            yield "challengers", name, "threshold"
    if columns_for(spec, "test").confidence is None:
        return
    heirs = [
        alternative for alternative in spec.challengers.values() if alternative.confidence is None
    ]
    if spec.threshold is not None and not any(map(has_score, heirs)):
        yield ("threshold",)
    if spec.max_flag_rate is not None:
        yield ("max_flag_rate",)
    if spec.hand_over and spec.hand_over.between:
        yield "hand_over", "between"
    if spec.score_bands is not None:
        yield ("score_bands",)
    if spec.data.reference is not None:
        yield "data", "reference"
    if spec.data.test.outcomes == "passed_only":
        yield "data", "test", "outcomes"
    if spec.data.validation is not None and spec.hand_over is None:
        yield "data", "validation"
    for index, name in enumerate(spec.metrics or ()):
        if spec.registry[name].needs in _OF_A_SCORE:
            yield "metrics", index
    for index, rule in enumerate(spec.requirements):
        if spec.registry[rule.metric].needs in _OF_A_SCORE:
            yield "requirements", index, "metric"


def refuse_what_needs_a_score(spec: Spec, classes: Classes) -> None:
    is_binary = task_of(classes).flags_or_passes
    if not is_binary and spec.hand_over and spec.hand_over.between:
        raise refusal(
            spec,
            ("hand_over", "between"),
            f"lies between two classes, and there are {len(classes):,}. Use below, with a "
            "confidence or probabilities.",
        )
    if is_binary and not (spec.hand_over and spec.hand_over.predictions):
        return
    if path := next(_keys_that_need_a_score(spec), None):
        why = f"only with two classes; there are {len(classes):,}"
        if is_binary:
            why = "only where no hand-over is logged"
        elif len(classes) == 2:
            why = "only for task: binary"
        raise refusal(
            spec,
            path,
            f"needs a score, and a confidence gives one {why}. Name score or probabilities in its "
            "place, or remove this.",
        )


class Evaluator(NamedTuple):
    """How a task's counts are read. `evaluate` takes a `model`, and the metrics that are wanted."""

    model: type[ModelCounts]
    evaluate: Callable[["Context", Any, Collection[str]], Evaluation]
    # One cell for each confusion, with its `cost` where there are prices.
    wrong_cells: Callable[["Context", Counts], Cells]


class Standard(NamedTuple):
    """One metric of the model that a requirement is `against`."""

    level: Estimate
    # Today's model's value, less `level`.
    difference: Estimate
    # The spec's cut decides for it too, so another cut would move both.
    follows_cut: bool
    # Its counts, if it is a challenger.
    counts: Counts | None = None


@dataclass(frozen=True)
class Context(Basis):
    spec: Spec
    evaluator: Evaluator
    headline: list[str]
    # Each class that a requirement names, as written, to its code.
    required_classes: dict[str, int]
    # The code of the decision that people want, under `fairness`.
    favourable: int | None = None
    # No band, group or step of the what-if may describe fewer cases.
    fewest_shown: int = 1
    # By `against` and metric. A first edition has none for `previous`.
    standards: Mapping[str, Mapping[str, Standard]] = field(default_factory=dict)

    @property
    def knows_only_passed(self) -> bool:
        return self.spec.data.test.outcomes == "passed_only"

    @property
    def scale(self) -> ScoreScale:
        return audited_scale(self.spec)

    @property
    def targeted(self) -> list[int]:
        return targeted(self.task, self.positive, self.required_classes.values())

    def class_of(self, rule: Requirement) -> int | None:
        return None if rule.of_class is None else self.required_classes[rule.of_class]

    def standard_of(self, rule: Requirement) -> Standard | None:
        return self.standards.get(rule.against or "", {}).get(rule.metric)

    def grouping_of(self, rule: Requirement) -> Grouping | None:
        return grouping_of(self.spec, rule)

    def with_safety_margin(self) -> "Context":
        """Its intervals are those that advice must keep within a target, to promise it."""
        return replace(self, confidence=min(self.confidence, _SAFETY_CONFIDENCE))

    def against_rest(self) -> "Context":
        """The same audit with two classes: `POSITIVE`, and everything else as `REST`."""
        assert self.positive is not None
        name = self.classes.names[self.positive]
        rest = self.task.negative_name or f"not {name}"
        codes = {self.positive: POSITIVE, self.task.negative: REST}
        required = {
            written: codes[code] for written, code in self.required_classes.items() if code in codes
        }
        return replace(
            self,
            task=task_of(Classes([name, rest], POSITIVE)),
            prices=self.outcome_prices and replace(self.outcome_prices, positive=POSITIVE),
            weighting=self.weighting and self.weighting.against_rest(self.positive),
            required_classes=required,
            favourable=codes.get(self.favourable) if self.favourable is not None else None,
        )

    def collapsed(self, cells: Cells) -> Cells:
        """The cells under the codes of `against_rest`."""
        return cells.rekeyed(
            truth=self.side_of(cells.truth), predicted=self.side_of(self.answer(cells))
        )

    def side_of(self, codes: Ints) -> Ints:
        return np.where(codes == self.positive, POSITIVE, REST)


def _code(spec: Spec, classes: Classes, name: str, at: KeyPath, strays: bool = False) -> int:
    known = classes.labels if strays else classes.names
    label = class_named(spec.rename, name, known)
    if label is None:
        raise refusal(
            spec,
            at,
            f"{quote(name)} is no class; the classes are {listing(classes.names)}."
            f"{did_you_mean(name, classes.names)} Correct it, or list it under classes.",
        )
    return known.index(label)


def _matrix_prices(spec: Spec, costs: Costs, classes: Classes) -> MatrixPrices:
    assert costs.matrix is not None
    listed = {}
    for truth, row in costs.matrix.items():
        at = ("costs", "matrix", truth)
        true_code = _code(spec, classes, truth, at)
        for answer, price in row.items():
            listed[true_code, _code(spec, classes, answer, (*at, answer), strays=True)] = price
    if costs.default is not None:
        return MatrixPrices(listed, np.full(len(classes), costs.default))
    # An answer that is no class costs as much as that class's worst error.
    worst_error = np.full(len(classes), -np.inf if len(classes) > 1 else 0.0)
    for true_code, answer_code in permutations(range(len(classes)), 2):
        if (true_code, answer_code) not in listed:
            truth, answer = classes.names[true_code], classes.names[answer_code]
            raise refusal(
                spec,
                ("costs", "matrix"),
                f"has no cost for {quote(truth)} taken for {quote(answer)}. "
                "List it, or set costs.default.",
            )
        worst_error[true_code] = max(worst_error[true_code], listed[true_code, answer_code])
    return MatrixPrices(listed, worst_error)


def _prices_of_answers(spec: Spec, task: Task) -> Prices | None:
    costs, positive, negative = spec.costs, task.classes.positive, task.negative
    if costs is None:
        return None
    if costs.matrix is None:
        given = [costs.price(outcome) for outcome in OUTCOMES]
        four = [price if isinstance(price, float) else np.nan for price in given]
        # With sets, each label in turn is the positive class.
        return OutcomePrices(POSITIVE if positive is None else positive, np.array(four))
    prices = _matrix_prices(spec, costs, task.classes)
    if positive is None or negative is None:
        return prices
    # Of tp, fp, fn and tn.
    truths = np.array([positive, negative, positive, negative])
    answers = np.array([positive, positive, negative, negative])
    return OutcomePrices(positive, prices.price(truths, answers), from_matrix=True)


def _prices(spec: Spec, task: Task) -> Prices | None:
    # What the flagged cases would have cost is unknown.
    prices = None if spec.data.test.outcomes == "passed_only" else _prices_of_answers(spec, task)
    if prices is None or spec.hand_over is None:
        return prices
    wrong_answers = max(len(task.classes) - 1, 1)
    reviewer = Reviewer(spec.hand_over.cost or 0.0, spec.hand_over.accuracy, wrong_answers)
    return replace(prices, reviewer=reviewer)


def _headline(spec: Spec, task: Task) -> list[str]:
    if spec.metrics:
        return list(spec.metrics)
    columns, scenario = columns_for(spec, "test"), spec.scenario and SCENARIOS[spec.scenario]
    if spec.data.test.outcomes == "passed_only":
        return ["gini", "ks", *(["observed_expected"] if spec.score_kind != "rank" else [])]
    usual = task.default_headline(spec.scenario)
    if scenario and task.flags_or_passes and (columns.score or columns.probabilities):
        usual = [*scenario.also_shown[: scenario.scores_lead], *usual]
    asked_for = {"top_k_accuracy": top_k_of(spec), "automation_rate": spec.hand_over}
    added = [name for name, key in asked_for.items() if key]
    return [*usual[: _MOST_IN_HEADLINE - len(added)], *added]


def context_of(
    spec: Spec,
    classes: Classes,
    evaluator: Evaluator,
    cluster_size: float = 1.0,
    fewest_shown: int = 1,
) -> Context:
    refuse_what_needs_a_score(spec, classes)
    task = task_of(classes)
    required = {
        rule.of_class: _code(spec, classes, rule.of_class, ("requirements", index, "class"))
        for index, rule in enumerate(spec.requirements)
        if rule.of_class is not None
    }
    favourable = None
    if spec.fairness:
        favourable = _code(spec, classes, spec.fairness.favourable, ("fairness", "favourable"))
    return Context(
        task=task,
        prices=_prices(spec, task),
        beta=spec.beta,
        confidence=spec.confidence,
        cluster_size=cluster_size,
        hands_over=spec.hand_over is not None,
        top_k=top_k_of(spec),
        risk_threshold=risk_threshold(spec),
        wanted=wanted_metrics(spec),
        gated={rule.metric for rule in spec.requirements if rule.against},
        registry=spec.registry,
        spec=spec,
        evaluator=evaluator,
        headline=_headline(spec, task),
        required_classes=required,
        favourable=favourable,
        fewest_shown=fewest_shown,
    )
