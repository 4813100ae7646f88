"""How often the tested checks fire, with and without cause: python benchmarks/false_alarms.py

docs/metrics.md states the figures. Exits 1 if a rate misses its target.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache, partial
from statistics import fmean
from typing import Any

import numpy as np
from simulated import binormal, cells_of_matrix, context, risk_of, score_table

from reportgen.analyses import comparisons, facts, requirements
from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.groups import gaps
from reportgen.analyses.groups.changes import with_slices
from reportgen.analyses.groups.gaps import are_score_bands
from reportgen.analyses.groups.slices import evaluate_groups
from reportgen.arrays import Floats, Ints
from reportgen.checks import regression
from reportgen.checks.costlier_than_baseline import is_clearly_dearer
from reportgen.checks.registry import CHECKS
from reportgen.checks.shared.skill import skill_of
from reportgen.groupings import Grouping, Split
from reportgen.metrics.model_counts import ModelCounts
from reportgen.result import Evaluation, Facts, Measurements, RequirementResult
from reportgen.tables.counts import Counts, Reduction, ScoreTable

Rng = np.random.Generator
Fired = dict[str, bool]

AS_OF = date(2026, 1, 1)
RECALL, FALSE_ALARM_RATE, SLICES = 0.8, 0.05, 20
REGION = Grouping((Split("region"),))
PLAIN = context()
BY_ACCURACY = context(metrics=["accuracy", "mcc"])
PRICED = context(scenario="fraud", costs={"fp": 1, "fn": 10})


def _audit_of(of: Context, **parts: Any) -> Measurements:
    """With only the parts that one question reads."""
    return Measurements.model_construct(spec=of.spec, headline=of.headline, **parts)


def _fires(name: str, of: Context, **parts: Any) -> bool:
    audit = _audit_of(of, **parts)
    check = CHECKS[name]
    return check.measure(audit).outcome == "fired"


@cache
def _binned_risks(prevalence: float) -> tuple[Floats, Floats]:
    """2,000 distinct risks, highest first, each as common as the others."""
    score = binormal(np.random.default_rng(0), 2_000, prevalence, 2)[1]
    return np.sort(risk_of(score, prevalence, 2))[::-1], np.full(2_000, 1 / 2_000)


def calibration(rows: int, prevalence: float, understated: float, rng: Rng) -> Fired:
    """The true risk is `understated` times the score."""
    if rows <= 1_000:
        truth, score = binormal(rng, rows, prevalence, 2)
        table = score_table(truth, risk_of(score, prevalence, 2) / understated)
    else:
        risk, shares = _binned_risks(prevalence)
        cases = rng.multinomial(rows, shares)
        hits, score = rng.binomial(cases, risk), risk / understated
        sides = [side.astype(np.float64) for side in (hits, cases - hits)]
        positive, negative = ({"weight": n, "weight_sq": n, "risk": n * score} for n in sides)
        table = ScoreTable(score, score, positive, negative)
    model = ModelCounts(PLAIN, Counts(cells_of_matrix(np.eye(2)), table))
    found = facts.calibration_of(model, lambda metric: 1.0)
    return {"miscalibration": _fires("miscalibration", PLAIN, facts=Facts(calibration=found))}


def _matrix(rng: Rng, positives: int, negatives: int, recall: float = RECALL) -> Ints:
    tp, fp = rng.binomial(positives, recall), rng.binomial(negatives, FALSE_ALARM_RATE)
    return np.array([[negatives - fp, fp], [positives - tp, tp]])


def _counts(matrix: Ints) -> Counts:
    return Counts(cells_of_matrix(matrix))


@cache
def _sliced(*bounds: tuple[str, float]) -> Context:
    rules = [{"metric": metric, "min": bound, "each": "region"} for metric, bound in bounds]
    return context(scenario="fraud", slices=["region"], requirements=rules)


@cache
def _evaluated(*four: int) -> Evaluation:
    return evaluate(PLAIN, _counts(np.reshape(four, (2, 2))), every_class=False)


Sliced = tuple[Counts, dict[str, dict[str, Counts]], dict[str, dict[str, Evaluation]]]


def _by_region(matrices: list[Ints]) -> Sliced:
    counts = {str(index): _counts(matrix) for index, matrix in enumerate(matrices)}
    parts = {str(index): _evaluated(*matrix.ravel()) for index, matrix in enumerate(matrices)}
    return _counts(np.sum(matrices, axis=0)), {"region": counts}, {"region": parts}


def _has_gap(of: Context, matrices: list[Ints]) -> bool:
    whole, counts, by_slice = _by_region(matrices)
    found = Facts(slice_gaps=gaps.slice_gaps(of, whole, counts, by_slice), too_small={"region": []})
    return _fires("slice_gap", of, slices=by_slice, facts=found)


def _judged(of: Context, matrices: list[Ints]) -> list[RequirementResult]:
    whole, counts, by_slice = _by_region(matrices)
    groups = {REGION: counts["region"]}
    return requirements.judge(of, evaluate(of, whole), by_slice, groups, AS_OF)


def _each_fails(matrices: list[Ints]) -> Fired:
    """At nine negatives to a positive, each bound is the sound model's true value."""
    tp, fn = RECALL, 1 - RECALL
    fp, tn = 9 * FALSE_ALARM_RATE, 9 * (1 - FALSE_ALARM_RATE)
    mcc = (tp * tn - fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5
    judged = _judged(_sliced(("recall", RECALL), ("mcc", mcc)), matrices)
    return {f"each {rule.metric}": rule.status == "fail" for rule in judged}


def sound_slices(positives: int, rng: Rng) -> Fired:
    matrices = [_matrix(rng, positives, 9 * positives) for _ in range(SLICES)]
    return {"slice_gap": _has_gap(_sliced(), matrices)} | _each_fails(matrices)


def tiny_slices(recall: float, rng: Rng) -> Fired:
    return _each_fails([_matrix(rng, 2, 18, recall) for _ in range(100)])


def _even_matrix(rng: Rng, cases: int, accuracy: float) -> Ints:
    """Half of the cases are positive, and both classes have this accuracy."""
    half = cases // 2
    tp, tn = rng.binomial(half, accuracy, 2)
    return np.array([[tn, half - tn], [half - tp, tp]])


def one_hard_slice(cases: int, accuracy: float, rng: Rng) -> Fired:
    """Beside four slices of two thirds its size, at 82%."""
    others = [_even_matrix(rng, cases * 2 // 3, 0.82) for _ in range(4)]
    return {"slice_gap": _has_gap(BY_ACCURACY, [_even_matrix(rng, cases, accuracy), *others])}


def differing_mixes(of: Context, rng: Rng) -> Fired:
    """The same rates of error in ten slices of 300 cases, from 2% to 70% positive."""
    positives = np.geomspace(6, 210, 10).round().astype(int)
    return {"slice_gap": _has_gap(of, [_matrix(rng, count, 300 - count) for count in positives])}


def score_bands(rng: Rng) -> Fired:
    """The fifths of a calibrated score, cut at 0.2."""
    truth, score = binormal(rng, 2_000, 0.1, 2)
    risk = risk_of(score, 0.1, 2)
    matrices, bands = [], {}
    for index, rows in enumerate(np.array_split(np.argsort(risk), 5)):
        matrix = np.bincount(2 * truth[rows] + (risk[rows] >= 0.2), minlength=4).reshape(2, 2)
        matrices.append(matrix)
        bands[str(index)] = Counts(cells_of_matrix(matrix), score_table(truth[rows], risk[rows]))
    return {"slice_gap": not are_score_bands(PLAIN, bands) and _has_gap(PLAIN, matrices)}


@cache
def _of_classes(classes: int) -> Context:
    return context(classes)


def sound_classes(classes: int, rows: int, rng: Rng) -> Fired:
    """Every class has the same recall. Their sizes fall as 1, 1/2, 1/3 and so on."""
    shares = 1 / np.arange(1, classes + 1)
    answers = np.full((classes, classes), (1 - RECALL) / (classes - 1))
    np.fill_diagonal(answers, RECALL)
    matrix = rng.multinomial(rng.multinomial(rows, shares / shares.sum()), answers)
    of = _of_classes(classes)
    overall = evaluate(of, _counts(matrix), only=("micro_recall", "recall"))
    parts = {"overall": overall, "classes": of.classes.names, "facts": Facts()}
    return {"weak_class": _fires("weak_class", of, **parts)}


def slice_without_positives(rng: Rng) -> Fired:
    """Bounds that the other slices clear with room to spare."""
    of = _sliced(*((metric, 0.3) for metric in ("recall", "precision", "f1", "mcc", "macro_f1")))
    matrices = [_matrix(rng, 100, 900), _matrix(rng, 0, int(rng.choice([1, 30, 1_000])))]
    judged = _judged(of, matrices)
    return {"exit code changes": any(r.status in ("fail", "inconclusive") for r in judged)}


def periods(of: Context, then: int, now: int, recall: float, rng: Rng) -> Fired:
    """`then` and `now` are positives, each among nine times as many cases as `now`."""
    before, after = (
        _counts(_matrix(rng, then, 9 * now)),
        _counts(_matrix(rng, now, 9 * now, recall)),
    )
    overall = evaluate(of, after)
    previous = comparisons.with_previous(of, overall, after, before)
    return {"regression": _fires("regression", of, overall=overall, previous=previous)}


def sliced_periods(of: Context, slices: int, positives: int, recall: float, rng: Rng) -> Fired:
    """Only the first slice has this recall now. The others are as they were."""
    recalls = [recall, *[RECALL] * (slices - 1)]
    now, counts, _ = _by_region([_matrix(rng, positives, 9 * positives, r) for r in recalls])
    then, old_counts, _ = _by_region([_matrix(rng, positives, 9 * positives) for _ in recalls])
    overall = evaluate(of, now)
    by_slice = {"region": evaluate_groups(of, counts["region"])}
    counted = Reduction(of.classes, now, {}, groups={REGION: counts["region"]})
    counted.previous_groups = {REGION: old_counts["region"]}
    whole = comparisons.with_previous(of, overall, now, then)
    audit = _audit_of(of, overall=overall, previous=with_slices(of, whole, counted, by_slice))
    check = CHECKS["regression"]
    finding = check.measure(audit)
    if recall == RECALL:
        return {"regression": finding.outcome == "fired"}
    evidence = finding.evidence
    return {"names the slice": isinstance(evidence, regression.Evidence) and evidence.value == "0"}


def concluded(positives: int, recall: float, false_alarms: float, price: float, rng: Rng) -> Fired:
    """Among ten times as many cases. A miss costs `price` false alarms."""
    of = _priced_at(price)
    tp, fp = rng.binomial(positives, recall), rng.binomial(9 * positives, false_alarms)
    counts = _counts(np.array([[9 * positives - fp, fp], [positives - tp, tp]]))
    overall = evaluate(of, counts)
    parts = {"overall": overall, "positive_class": "1", "classes": of.classes.names}
    audit = _audit_of(of, production=None, requirements=[], baseline_breaks={}, **parts)
    return {"do_not_rely": skill_of(audit) in ("guessing", "worse") or is_clearly_dearer(audit)}


@cache
def _priced_at(price: float) -> Context:
    return context(costs={"fp": 1, "fn": price})


def cases() -> Iterator[tuple[str, Callable[[Rng], Fired], int, tuple[float, float]]]:
    """A description, one audit, how many to run, and the range that the rate must be in."""
    rare, sure = (0.0, 0.05), (0.95, 1.0)
    for rows in (100, 1_000_000):
        for prevalence in (0.02, 0.3):
            yield (
                f"calibrated, {rows=} {prevalence=}",
                partial(calibration, rows, prevalence, 1),
                1_000,
                rare,
            )
    yield "risk twice the score, rows=100000", partial(calibration, 100_000, 0.02, 2), 1_000, sure
    for positives in (30, 100):
        yield f"20 sound slices, {positives=}", partial(sound_slices, positives), 400, rare
    yield "100 tiny slices at the bound", partial(tiny_slices, RECALL), 400, rare
    yield "100 tiny slices, recall 0.65 against 0.80", partial(tiny_slices, 0.65), 200, (0.8, 1.0)
    for size in (60, 150):
        yield f"accuracy alike, cases={size}", partial(one_hard_slice, size, 0.82), 500, rare
    yield "accuracy 67% against 82%, cases=150", partial(one_hard_slice, 150, 0.67), 500, (0.6, 1.0)
    yield "accuracy 67% against 82%, cases=300", partial(one_hard_slice, 300, 0.67), 500, sure
    for name, of in (("accuracy", BY_ACCURACY), ("precision", PLAIN)):
        yield f"differing class mixes, {name}", partial(differing_mixes, of), 400, rare
    yield "bands of the score", score_bands, 200, (0.0, 0.0)
    for classes, rows in ((5, 200), (30, 1_000), (30, 20_000)):
        yield f"sound classes, {classes=} {rows=}", partial(sound_classes, classes, rows), 500, rare
    for positives in (10, 30, 100, 1_000):
        # The modest model saves a fifth; the last one costs exactly what flagging nothing does.
        for name, rates in (
            ("good", (0.8, 0.05, 10)),
            ("modest", (0.5, 0.3, 9)),
            ("break-even", (0.6, 0.2, 3)),
        ):
            yield f"a {name} model, {positives=}", partial(concluded, positives, *rates), 400, rare
    yield "a coin-toss model, positives=500", partial(concluded, 500, 0.5, 0.5, 9), 400, sure
    yield "a slice without positives", slice_without_positives, 200, (0.0, 0.0)
    for slices, positives in ((10, 5), (4, 100)):
        alike = partial(sliced_periods, _sliced(), slices, positives, RECALL)
        yield f"sliced periods alike, {slices=} {positives=}", alike, 200, rare
    fallen = partial(sliced_periods, _sliced(), 4, 100, 0.45)
    yield "sliced periods, one falls to recall 0.45", fallen, 100, (0.9, 1.0)
    for name, of in (("no costs", PLAIN), ("costs", PRICED)):
        for then, now in ((30, 30), (600, 600), (30, 600)):
            yield (
                f"periods alike, {name}, positives {then} then {now}",
                partial(periods, of, then, now, RECALL),
                500,
                rare,
            )
        yield (
            f"periods of recall 0.80 then 0.70, {name}",
            partial(periods, of, 1_000, 1_000, 0.7),
            500,
            sure,
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="run the cases that have this text")
    parser.add_argument("--seed", type=int, default=0)
    arguments, missed = parser.parse_args(), False
    for name, audit, runs, (lowest, highest) in cases():
        if arguments.only not in name:
            continue
        rng, fired = np.random.default_rng(arguments.seed), defaultdict(list)
        for _ in range(runs):
            for what, did in audit(rng).items():
                fired[what].append(did)
        for what, outcomes in fired.items():
            kept = lowest <= (rate := fmean(outcomes)) <= highest
            missed |= not kept
            print(f"{name:48}{what:20}{rate:6.1%} of {runs}", "" if kept else "MISSED", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
