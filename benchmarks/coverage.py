"""How often each 95% interval holds the true value: python benchmarks/coverage.py [FAMILY...]

docs/metrics.md states the grid and the figures. Exits 1 if a mean is under 93%, or over 98% outside
the sampling designs, whose intervals must also allow for cases that no sample shows, and
`paired_points`, where the top of each day is not paired.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import product
from statistics import NormalDist, fmean

import designs
import numpy as np
from operating_points import operating_points, paired_points
from simulated import binormal, cells_of_matrix, cells_of_rows, context, risk_of, score_table

from reportgen.analyses.comparisons import with_previous
from reportgen.analyses.context import Context, context_of
from reportgen.analyses.contrast import reweighted
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.groups.fairness import ComparedGroups
from reportgen.analyses.multilabel.evaluation import BY_LABEL
from reportgen.arrays import Floats, Ints
from reportgen.metrics import differences
from reportgen.metrics.fairness import DISPARITIES
from reportgen.metrics.model_counts import ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.result import Difference, Estimate
from reportgen.scales import PROBABILITY
from reportgen.spec.groupings import fairness_groupings
from reportgen.stats.comparisons import prevalence_factors
from reportgen.stats.risks import stability as stability_of
from reportgen.stats.sweep import Sweep, best_position
from reportgen.tables.cells import HANDED, Cells
from reportgen.tables.counts import Counts
from reportgen.tasks import Classes, task_of

Rng = np.random.Generator
Found = Mapping[str, Estimate | Difference]
# One sample's intervals, and the values that they should hold.
Trial = tuple[Found, Mapping[str, float | None]]
Point = tuple[str, Iterator[Trial]]

_MAY_BE_WIDE = (*designs.DESIGNS, "paired_points")
ACCURACIES = (0.7, 0.9, 0.97)
# Rows and prevalence, where at least 5 positives are expected.
SIZES = [(n, p) for n, p in product((30, 100, 1_000, 5_000), (0.02, 0.1, 0.5)) if n * p >= 5]
CLASS_SIZES = [(k, n) for k, n in product((3, 10, 30), (30, 100, 1_000)) if n >= 10 * k]
# Where no formula gives the true value, it is measured on this many rows.
POPULATION = 400_000
NORMAL = NormalDist()


def _values(found: Found, *names: str) -> dict[str, float | None]:
    return {name: found[name].value for name in names}


def _of_labels(of: Context, cells: Cells) -> Found:
    return evaluate(of, Counts(cells), every_class=False).metrics


def _two_class_shares(prevalence: float, accuracy: float) -> Floats:
    right = np.array([[accuracy, 1 - accuracy], [1 - accuracy, accuracy]])
    return np.asarray(right * [[1 - prevalence], [prevalence]])


def _matrices(rng: Rng, of: Context, shares: Floats, rows: int, *names: str) -> Iterator[Trial]:
    true = _values(_of_labels(of, cells_of_matrix(shares * 1e9)), *names)

    @cache
    def found(counts: tuple[int, ...]) -> Found:
        return _of_labels(of, cells_of_matrix(np.reshape(counts, shares.shape)))

    while True:
        yield found(tuple(rng.multinomial(rows, shares.ravel()))), true


_TWO_CLASS = ("accuracy", "recall", "precision", "f1", "mcc", "kappa", "macro_f1", "cost_per_case")


def two_classes(rng: Rng) -> Iterator[Point]:
    of = context(costs={"fp": 1, "fn": 10})
    for (rows, prevalence), accuracy in product(SIZES, ACCURACIES):
        shares = _two_class_shares(prevalence, accuracy)
        yield f"{rows=} {prevalence=} {accuracy=}", _matrices(rng, of, shares, rows, *_TWO_CLASS)


_FORMULAS = {
    "our_recall": "tp / (tp + fn)",
    "our_f1": "2 * tp / (2 * tp + fp + fn)",
    "our_mcc": "(tp * tn - fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5",
    "alerts_per_catch": "(tp + fp) / tp",
    "gain_per_case": "(10 * tp - fp) / (tp + fp + fn + tn)",
}


def formulas(rng: Rng) -> Iterator[Point]:
    of = context(own_metrics={name: {"formula": text} for name, text in _FORMULAS.items()})
    for (rows, prevalence), accuracy in product(SIZES, ACCURACIES):
        shares = _two_class_shares(prevalence, accuracy)
        yield f"{rows=} {prevalence=} {accuracy=}", _matrices(rng, of, shares, rows, *_FORMULAS)
    blend = {"blend": {"formula": "(macro_f1 + recall) / 2"}}
    for (classes, rows), accuracy in product(CLASS_SIZES, ACCURACIES):
        shares = np.where(np.eye(classes), accuracy, (1 - accuracy) / (classes - 1)) / classes
        of = context(classes, positive_class="0", own_metrics=blend)
        of = replace(of, task=task_of(Classes(of.classes.names, 0)))
        yield f"{classes=} {rows=} {accuracy=}", _matrices(rng, of, shares, rows, "blend")


def weighted(rng: Rng) -> Iterator[Point]:
    """Half the sampled rows are positive, and weights restore the prevalence, with noise."""
    of = context(costs={"fp": 1, "fn": 10})

    def trials(rows: int, prevalence: float, accuracy: float) -> Iterator[Trial]:
        population = cells_of_matrix(_two_class_shares(prevalence, accuracy) * 1e9)
        true = _values(_of_labels(of, population), "accuracy", "recall", "precision", "f1", "mcc")
        while True:
            truth = rng.random(rows) < 0.5
            keys = {"truth": truth, "predicted": truth ^ (rng.random(rows) > accuracy)}
            weight = np.where(truth, prevalence, 1 - prevalence) * rng.lognormal(0, 0.5, rows)
            cells = cells_of_rows(keys, weight)
            yield _of_labels(of.with_weighting_of(Counts(cells)), cells), true

    for rows, prevalence, accuracy in product((100, 1_000), (0.02, 0.3), ACCURACIES):
        yield f"{rows=} {prevalence=} {accuracy=}", trials(rows, prevalence, accuracy)


def several_classes(rng: Rng) -> Iterator[Point]:
    """`skew` is the ratio of the largest class to the smallest."""
    names = ("macro_precision", "macro_recall", "macro_f1", "weighted_f1", "mcc", "kappa")
    for (classes, rows), skew, accuracy in product(CLASS_SIZES, (1, 5), ACCURACIES):
        of = context(classes, costs={"matrix": {"0": {"1": 5}, "2": {"0": 10}}, "default": 1})
        wrong = rng.uniform(0.2, 1, (classes, classes)) * (1 - np.eye(classes))
        shares = accuracy * np.eye(classes) + (1 - accuracy) * wrong / wrong.sum(1, keepdims=True)
        shares *= np.geomspace(skew, 1, classes)[:, None]
        trials = _matrices(rng, of, shares / shares.sum(), rows, *names, "cost_per_case")
        yield f"{classes=} {rows=} {skew=} {accuracy=}", trials


_OF_SCORES = ("roc_auc", "average_precision", "log_loss", "brier", "ece")
_PLAIN = context()


def _distance(accuracy: float) -> float:
    return 2 * NORMAL.inv_cdf(accuracy)


def _of_scores(counts: Counts) -> Found:
    # Judging would merge the cells, which the losses do not need.
    model = ModelCounts(_PLAIN, counts, is_judged=True)
    return {name: found for name in _OF_SCORES if (found := METRICS[name].measure(model))}


def scores(rng: Rng) -> Iterator[Point]:
    """`shift` is added to the true logit: 0 is a calibrated model, whose true ECE is 0."""

    def found(truth: Ints, risk: Floats, weight: Floats | None = None) -> Found:
        missed = np.abs(truth - risk)
        losses = {"log_loss": -np.log1p(-np.minimum(missed, 1 - 1e-15)), "brier": missed**2}
        table = score_table(truth == 1, risk, weight)
        return _of_scores(Counts(cells_of_rows({"truth": truth}, weight, **losses), table))

    def trials(rows: int, prevalence: float, distance: float, shift: float) -> Iterator[Trial]:
        # The population is a fine grid of scores, weighted by their density.
        grid, truth = np.linspace(-6, 10, 40_000), np.arange(40_000) % 2
        density = np.exp(-((grid - distance * truth) ** 2) / 2) * np.where(
            truth, prevalence, 1 - prevalence
        )
        true = _values(
            found(truth, risk_of(grid, prevalence, distance, shift), density), *_OF_SCORES
        )
        true |= {} if shift else {"ece": 0.0}
        while True:
            positive, score = binormal(rng, rows, prevalence, distance)
            yield (
                found(positive.astype(np.int64), risk_of(score, prevalence, distance, shift)),
                true,
            )

    for (rows, prevalence), accuracy, shift in product(SIZES, ACCURACIES, (0, 1)):
        yield (
            f"{rows=} {prevalence=} {accuracy=} {shift=}",
            trials(rows, prevalence, _distance(accuracy), shift),
        )


def several_scores(rng: Rng) -> Iterator[Point]:
    """The true class's score is `distance` above the others. A `sharpness` of 1 is calibrated."""

    def found(classes: int, rows: int, distance: float, sharpness: float) -> Found:
        truth = rng.integers(0, classes, rows)
        own = np.eye(classes)[truth]
        odds = np.exp(sharpness * distance * (rng.normal(size=own.shape) + distance * own))
        risk = odds / odds.sum(axis=1, keepdims=True)
        losses = {"log_loss": -np.log(risk[own == 1]), "brier": ((risk - own) ** 2).sum(axis=1)}
        tables = {code: score_table(truth == code, risk[:, code]) for code in range(classes)}
        return _of_scores(Counts(cells_of_rows({"truth": truth}, None, **losses), None, tables))

    population = cache(found)

    def trials(classes: int, rows: int, distance: float, sharpness: float) -> Iterator[Trial]:
        true = _values(population(classes, POPULATION, distance, sharpness), *_OF_SCORES)
        true |= {"ece": 0.0} if sharpness == 1 else {}
        while True:
            yield found(classes, rows, distance, sharpness), true

    for (classes, rows), distance, sharpness in product(CLASS_SIZES[:5], (1.5, 3), (1, 2)):
        yield (
            f"{classes=} {rows=} {distance=} {sharpness=}",
            trials(classes, rows, distance, sharpness),
        )


def _amounts(rng: Rng, rows: int, sigma: float) -> Floats:
    """Log-normal, with a mean of 20 false alarms."""
    return 20 * rng.lognormal(-(sigma**2) / 2, sigma, rows)


def column_costs(rng: Rng, gain: float = 0.0) -> Iterator[Point]:
    of = context(costs={"fp": 1, "fn": {"column": "amount"}, "tp": -gain})

    def trials(rows: int, prevalence: float, accuracy: float, sigma: float) -> Iterator[Trial]:
        cost = (1 - accuracy) * (20 * prevalence + 1 - prevalence) - gain * accuracy * prevalence
        while True:
            truth = rng.random(rows) < prevalence
            cells = cells_of_rows(
                {"truth": truth, "predicted": truth ^ (rng.random(rows) > accuracy)},
                if_flagged=np.where(truth, -gain, 1.0),
                if_passed=truth * _amounts(rng, rows, sigma),
            )
            found = evaluate(of, Counts(cells), only=("cost_per_case", "value_recall")).metrics
            yield found, {"cost_per_case": cost, "value_recall": accuracy}

    for (rows, prevalence), accuracy, sigma in product(SIZES, ACCURACIES, (0.5, 1.5)):
        yield (
            f"{rows=} {prevalence=} {accuracy=} {sigma=}",
            trials(rows, prevalence, accuracy, sigma),
        )


def column_costs_with_gains(rng: Rng) -> Iterator[Point]:
    for gain in (0.1, 10):
        yield from ((f"{point} {gain=}", trials) for point, trials in column_costs(rng, gain))


def saving(rng: Rng) -> Iterator[Point]:
    """From a threshold of 0.5 to the cheapest on a validation set of the same size."""
    of = context(costs={"fp": 1, "fn": {"column": "amount"}})

    def trials(rows: int, prevalence: float, distance: float, sigma: float) -> Iterator[Trial]:
        today = distance / 2 - float(np.log(prevalence / (1 - prevalence))) / distance

        def true_cost(cut: float) -> float:
            return 20 * prevalence * NORMAL.cdf(cut - distance) + (1 - prevalence) * NORMAL.cdf(
                -cut
            )

        while True:
            truth, score = binormal(rng, rows, prevalence, distance)
            sweep = Sweep(
                score_table(truth, score, if_passed=_amounts(rng, rows, sigma)),
                of.outcome_prices,
                1,
            )
            cut = (
                sweep.threshold(best_position(-METRICS["cost_per_case"].at_thresholds(sweep)) or 0)
                or np.inf
            )
            truth, score = binormal(rng, rows, prevalence, distance)
            flagged, passed = (~truth).astype(np.float64), truth * _amounts(rng, rows, sigma)
            pairs = cells_of_rows(
                {"truth": truth, "predicted": score >= today, "alternative": score >= cut},
                if_flagged=flagged,
                if_passed=passed,
                swing=flagged - passed,
            )
            before, after = (
                {"cost_per_case": Estimate(value=np.where(score >= at, flagged, passed).mean())}
                for at in (today, cut)
            )
            yield (
                differences.paired(of, pairs, before, after),
                {"cost_per_case": true_cost(cut) - true_cost(today)},
            )

    for (rows, prevalence), accuracy, sigma in product(SIZES, ACCURACIES, (0.5, 1.5)):
        yield (
            f"{rows=} {prevalence=} {accuracy=} {sigma=}",
            trials(rows, prevalence, _distance(accuracy), sigma),
        )


def ordered_classes(rng: Rng) -> Iterator[Point]:
    """A mistake is `decay` times as likely as one that is a step nearer."""
    names = ("quadratic_kappa", "within_one", "mean_distance")
    for classes, rows, decay in product((4, 10), (50, 200, 1_000), (0.1, 0.3, 0.7)):
        of = context(classes, task="ordinal", classes=list(range(classes)))
        steps = np.arange(classes)
        shares = decay ** np.abs(steps[:, None] - steps) * (steps[:, None] + 1)
        yield (
            f"{classes=} {rows=} {decay=}",
            _matrices(rng, of, shares / shares.sum(), rows, *names),
        )


def hand_over(rng: Rng) -> Iterator[Point]:
    """The model is `sharpness` times as sure as it should be, and hands over what is under 0.7."""
    rule = {"predictions": ["refer"], "cost": 1}
    of = context(3, hand_over=rule, costs={"matrix": {}, "default": 8})
    names = (
        "automation_rate",
        "cost_per_case",
        "top_k_accuracy",
        "confidence_ece",
        "price_per_1000",
    )

    def found(rows: int, skill: float, sharpness: float) -> Found:
        truth, chance = rng.integers(0, 3, rows), rng.beta(skill, 1, rows)
        is_right, confidence = rng.random(rows) < chance, chance ** (1 / sharpness)
        answer = np.where(is_right, truth, (truth + 1) % 3)
        cells = cells_of_rows(
            {"truth": truth, "predicted": np.where(confidence < 0.7, HANDED, answer)},
            in_top=np.where(is_right | (rng.random(rows) < 0.6), 1.0, 0.0),
            price=rng.lognormal(-6, 0.7, rows),
        )
        counts = Counts(
            cells, top_probability=score_table(is_right, confidence), top_scale=PROBABILITY
        )
        return evaluate(of, counts, every_class=False, only=names).metrics

    def trials(rows: int, skill: float, sharpness: float) -> Iterator[Trial]:
        true = _values(found(POPULATION, skill, sharpness), *names)
        true |= {"confidence_ece": 0.0} if sharpness == 1 else {}
        while True:
            yield found(rows, skill, sharpness), true

    for rows, skill, sharpness in product((50, 200, 2_000), (2, 8), (1, 3)):
        yield f"{rows=} {skill=} {sharpness=}", trials(rows, skill, sharpness)


def validation(rng: Rng) -> Iterator[Point]:
    """The model's logit is `sharpness` times the true one."""
    names = ("gini", "ks", "observed_expected", "calibration_slope", "calibration_intercept")
    columns = {"truth": "t", "score": "s"}
    of = context(columns=columns, threshold=0.2, metrics=[*names, "net_benefit"])

    def found(rows: int, prevalence: float, distance: float, sharpness: float) -> Found:
        truth, score = binormal(rng, rows, prevalence, distance)
        true_risk = risk_of(score, prevalence, distance)
        risk = true_risk**sharpness / (true_risk**sharpness + (1 - true_risk) ** sharpness)
        cells = cells_of_rows({"truth": truth, "predicted": risk >= 0.2})
        counts = Counts(cells, score_table(truth, risk))
        return evaluate(of, counts, every_class=False, only=(*names, "net_benefit")).metrics

    population = cache(found)

    def trials(rows: int, *model: float) -> Iterator[Trial]:
        true = _values(population(5 * POPULATION, *model), *names, "net_benefit")
        while True:
            yield found(rows, *model), true

    for (rows, prevalence), distance, sharpness in product(SIZES, (1, 2.5), (1, 1.5)):
        yield (
            f"{rows=} {prevalence=} {distance=} {sharpness=}",
            trials(rows, prevalence, distance, sharpness),
        )


def stability(rng: Rng) -> Iterator[Point]:
    """Deciles of a normal score, whose mean then moves by `shift`."""

    def trials(rows: int, shift: float) -> Iterator[Trial]:
        edges = [NORMAL.cdf(NORMAL.inv_cdf(decile / 10) - shift) for decile in range(1, 10)]
        now, before = np.diff([0, *edges, 1]), np.full(10, 0.1)
        true = float((now - before) @ np.log(now / before)) if shift else 0.0
        while True:
            counts = (rng.multinomial(rows, shares).astype(np.float64) for shares in (now, before))
            parts, interval, _ = stability_of(next(counts), next(counts), 0.95, 1.0)
            yield {"psi": METRICS["psi"].estimate(float(parts.sum()), interval)}, {"psi": true}

    for rows, shift in product((100, 1_000, 20_000), (0, 0.1, 0.3, 0.8)):
        yield f"{rows=} {shift=}", trials(rows, shift)


def _named(prefix: str, found: Found, *names: str) -> Found:
    return {f"{prefix} {name}": found[name] for name in names}


def _paired(of: Context, rows: designs.Rows, today: Mapping[str, Estimate], *names: str) -> Found:
    ours, theirs = rows.answers(), replace(rows, predicted=rows.alternative).answers()
    if of.outcome_prices and of.outcome_prices.from_columns:
        theirs = Counts(replace(rows, predicted=rows.alternative).cells())
    of_alternative = replace(of, weighting=of.weighting and of.weighting.of_other_models())
    alternative = evaluate(of_alternative, theirs, every_class=False, only=names).metrics
    models = ModelCounts(of, ours), ModelCounts(of_alternative, theirs)
    changes = differences.paired(of, rows.cells("alternative"), today, alternative, models=models)
    return {**_named("challenger", alternative, *names), **_named("paired", changes, *names)}


_OF_RISKS = ("ks", "observed_expected", "calibration_slope", "calibration_intercept")
_COMPARED = ("accuracy", "recall", "precision", "f1", "cost_per_case", "value_recall")


@cache
def _two_class_contexts() -> tuple[Context, Context]:
    keys = {"columns": {"truth": "t", "score": "s"}, "threshold": 0.2, "metrics": list(_OF_RISKS)}
    fairness = {"groups": ["g"], "favourable": "0"}
    return (
        context(costs={"fp": 1, "fn": {"column": "amount"}}, **keys),
        context(costs={"fp": 1, "fn": 10}, fairness=fairness),
    )


def _of_two_classes(rows: designs.Rows, earlier: designs.Rows) -> Found:
    counts, answers = rows.counts(), rows.answers()
    of, fixed = (one.with_weighting_of(answers) for one in _two_class_contexts())
    names = (*_COMPARED, "mcc", *_OF_SCORES, *_OF_RISKS)
    whole = evaluate(of, counts, every_class=False, only=names)
    found: dict[str, Estimate | Difference] = dict(whole.metrics)
    found["fixed costs"] = evaluate(fixed, answers, only=["cost_per_case"]).metrics["cost_per_case"]
    in_slice = evaluate(of, rows.take(rows.in_slice).counts(), only=(*_COMPARED, "roc_auc"))
    found |= _named("slice", in_slice.metrics, *_COMPARED, "roc_auc")
    factors = prevalence_factors(counts.cells, 2, 1, 0.2)
    assert factors is not None
    shown = ("recall", "precision", "cost_per_case", "roc_auc", "average_precision")
    live = evaluate(of, reweighted(of, counts, factors), fixed_mix=True, only=shown)
    found |= _named("production", live.metrics, *shown)
    groups = {str(side): rows.take(rows.in_slice == side).answers() for side in (True, False)}
    compared = ComparedGroups(fixed, fairness_groupings(fixed.spec)[0], groups)
    compared.reference = "False"
    found |= {metric.name: compared.estimate(metric, "True") for metric in DISPARITIES}
    before = with_previous(of, whole, counts, Counts(earlier.cells()), None, False, _COMPARED)
    found |= _named("previous", before.differences, *_COMPARED)
    return {**found, **_paired(of, rows, whole.metrics, *_COMPARED)}


def _of_averages(of: Context, rows: designs.Rows, earlier: designs.Rows) -> Found:
    counts = rows.answers()
    of = of.with_weighting_of(counts)
    names = ("macro_recall", "macro_precision", "macro_f1", "micro_f1", "cost_per_case")
    others = ("subset_accuracy", "hamming_loss") if of.task.has_label_sets else ("mcc", "kappa")
    whole = evaluate(of, counts, only=(*names, *others, "recall", "precision"))
    before = with_previous(of, whole, counts, earlier.answers(), None, False, names)
    return {
        **whole.metrics,
        **_named("class", whole.per_class["1"].metrics, "recall", "precision"),
        **_named("previous", before.differences, "macro_f1", "cost_per_case"),
        **_paired(of, rows, whole.metrics, "macro_f1", "cost_per_case"),
    }


def _sampled(
    rng: Rng,
    design: str,
    populations: Mapping[str, designs.Rows],
    measure: Callable[[designs.Rows, designs.Rows], Found],
) -> Iterator[Point]:
    def trials(population: designs.Rows, heavy: int) -> Iterator[Trial]:
        true = {name: one.value for name, one in measure(population, population).items()}
        true |= {"ece": 0.0} if "ece" in true else {}
        picked = designs.Design(population, design, heavy)
        while True:
            yield measure(picked.sample(rng), picked.sample(rng)), true

    for (point, population), heavy in product(populations.items(), (150, 1_000)):
        yield f"{point} {heavy=}", trials(population, heavy)


def _by_design(design: str, rng: Rng) -> Iterator[Point]:
    populations = {
        f"{prevalence=} {distance=}": designs.two_classes(prevalence, distance)
        for prevalence, distance in ((0.01, 1.5), (0.01, 3), (0.1, 2.5))
    }
    return _sampled(rng, design, populations, _of_two_classes)


def _classes_by_design(design: str, as_sets: bool, rng: Rng) -> Iterator[Point]:
    for classes, accuracy in ((3, 0.9), (10, 0.7)):
        of = context(classes, costs={"matrix": {"1": {"0": 10}}, "default": 1})
        if as_sets:
            spec = context(task="multilabel", positive_class=None, costs={"fp": 1, "fn": 10}).spec
            labels = Classes(of.classes.names[1:], None, task="multilabel")
            of = context_of(spec, labels, BY_LABEL)
        populations = {f"{classes=} {accuracy=}": designs.more_classes(classes, accuracy, as_sets)}
        yield from _sampled(rng, design, populations, partial(_of_averages, of))


FAMILIES: dict[str, Callable[[Rng], Iterator[Point]]] = {
    family.__name__: family
    for family in (
        two_classes,
        formulas,
        weighted,
        several_classes,
        scores,
        several_scores,
        operating_points,
        paired_points,
        column_costs,
        column_costs_with_gains,
        saving,
        ordered_classes,
        hand_over,
        validation,
        stability,
    )
}
for _design in designs.DESIGNS:
    FAMILIES[f"by_{_design}"] = partial(_by_design, _design)
    FAMILIES[f"classes_by_{_design}"] = partial(_classes_by_design, _design, False)
    FAMILIES[f"labels_by_{_design}"] = partial(_classes_by_design, _design, True)


def coverage(trials: Iterator[Trial], runs: int) -> dict[str, float]:
    """Among the samples in which the metric has an interval."""
    covered = defaultdict(list)
    for _, (found, true) in zip(range(runs), trials, strict=False):
        for name, value in true.items():
            low, high = found[name].low, found[name].high
            if low is not None and high is not None and value is not None:
                covered[name].append(low <= value <= high)
    return {name: fmean(hits) for name, hits in covered.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", help=f"of {', '.join(FAMILIES)}; default: all")
    parser.add_argument("--runs", type=int, default=200, help="samples at each point of the grid")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--points", action="store_true", help="also print every point")
    arguments = parser.parse_args()
    if unknown := set(arguments.families) - FAMILIES.keys():
        parser.error(f"no family {min(unknown)}")
    is_off = False
    for family in arguments.families or FAMILIES:
        by_metric = defaultdict(list)
        for point, trials in FAMILIES[family](np.random.default_rng(arguments.seed)):
            shares = coverage(trials, arguments.runs)
            if arguments.points:
                print(f"  {point:52}", *(f"{share:4.0%}" for share in shares.values()))
            for name, share in shares.items():
                by_metric[name].append((share, point))
        for name, points in by_metric.items():
            mean = fmean(share for share, _ in points)
            is_off |= mean < 0.93 or (mean > 0.98 and not family.endswith(_MAY_BE_WIDE))
            worst, where = min(points)
            print(
                f"{family:24}{name:30} mean {mean:.1%}  worst {worst:.1%} at {where}",
                flush=True,
            )
    return int(is_off)


if __name__ == "__main__":
    sys.exit(main())
