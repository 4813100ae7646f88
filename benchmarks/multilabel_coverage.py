"""How often intervals over sets of labels hold the truth: python benchmarks/multilabel_coverage.py

docs/multilabel.md states the grid and the figures. Exits 1 if a mean is under 92%.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from reportgen.analyses.context import Context, context_of
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.multilabel.contrast import SetContrast
from reportgen.analyses.multilabel.evaluation import BY_LABEL
from reportgen.arrays import Floats, Mask
from reportgen.metrics import differences
from reportgen.result import Difference, Estimate
from reportgen.spec.models import Spec
from reportgen.tables.cells import Cells
from reportgen.tables.counts import Counts, ScoreTable
from reportgen.tasks import Classes

CASES = (100, 1_000)
LABELS = (3, 12)
# The share of the noise, in the truth and in the scores, that a case's labels have in common.
CORRELATIONS = (0.0, 0.7)
# The true values are measured on this many cases.
POPULATION = 300_000
METRICS = (
    "macro_f1",
    "macro_precision",
    "macro_recall",
    "micro_f1",
    "weighted_f1",
    "balanced_accuracy",
    "subset_accuracy",
    "hamming_loss",
    "cost_per_case",
)
OF_SCORES = ("roc_auc", "average_precision")


class Simulated(NamedTuple):
    counts: Counts
    pairs: Cells


def score_table(truth: Mask, scores: Floats) -> ScoreTable:
    order = np.argsort(-scores)
    positive = truth[order].astype(np.float64)
    sides = [{"weight": weight, "weight_sq": weight} for weight in (positive, 1.0 - positive)]
    return ScoreTable(scores[order], scores[order], sides[0], sides[1])


def simulated(rng: np.random.Generator, cases: int, labels: int, correlation: float) -> Simulated:
    """The labels' shares fall from 40% to 5%."""

    def noise() -> Floats:
        shared, own = rng.normal(size=(cases, 1)), rng.normal(size=(cases, labels))
        return np.asarray(correlation**0.5 * shared + (1 - correlation) ** 0.5 * own)

    truth = noise() < [NormalDist().inv_cdf(share) for share in np.geomspace(0.4, 0.05, labels)]
    scores = 2 * truth + noise()
    sets = {"truth": truth, "predicted": scores > 1.3, "alternative": scores + noise() / 2 > 1.1}
    keys = {name: has @ (1 << np.arange(labels)) for name, has in sets.items()}
    rows = Cells(keys, dict.fromkeys(("cases", "weight", "weight_sq"), np.ones(cases)))
    tables = {code: score_table(truth[:, code], scores[:, code]) for code in range(labels)}
    counts = Counts(rows.merged("truth", "predicted"), class_scores=tables)
    return Simulated(counts, rows.merged(*keys))


def intervals(context: Context, sample: Simulated) -> Iterator[tuple[str, Estimate | Difference]]:
    ours = evaluate(context, sample.counts, only=METRICS + OF_SCORES).metrics
    as_alternative = Counts(sample.pairs.rekeyed(predicted=sample.pairs.keys["alternative"]))
    theirs = evaluate(context, as_alternative, only=METRICS).metrics
    yield from ours.items()
    for name, change in differences.paired(context, sample.pairs, ours, theirs).items():
        yield f"{name}, against a challenger", change


def coverage(cases: int, labels: int, correlation: float, samples: int) -> dict[str, float]:
    spec = Spec.model_validate({"version": 1, "task": "multilabel", "costs": {"fp": 1, "fn": 4}})
    names = [str(code) for code in range(labels)]
    context = context_of(spec, Classes(names, None, task="multilabel"), BY_LABEL)
    rng = np.random.default_rng([cases, labels, round(10 * correlation)])
    population = simulated(rng, POPULATION, labels, correlation)
    truths = {name: one.value for name, one in intervals(context, population)}
    covered = defaultdict(list)
    for _ in range(samples):
        now, then = (simulated(rng, cases, labels, correlation) for _ in range(2))
        measured = dict(intervals(context, now))
        current = evaluate(context, now.counts, only=())
        changes = (
            SetContrast(context, now.counts, then.counts).changes(current, METRICS).differences
        )
        measured |= {f"{name}, against the previous period": one for name, one in changes.items()}
        for name, one in measured.items():
            if one.low is not None and one.high is not None:
                covered[name].append(one.low <= (truths.get(name) or 0.0) <= one.high)
    return {name: fmean(outcomes) for name, outcomes in covered.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=300)
    samples = parser.parse_args().samples
    grid = [coverage(*point, samples) for point in product(CASES, LABELS, CORRELATIONS)]
    print(f"{'':48}  mean lowest")
    means = []
    for name in grid[0]:
        shares = [point[name] for point in grid]
        means.append(fmean(shares))
        print(f"{name:48}{means[-1]:6.1%} {min(shares):6.1%}")
    sys.exit(min(means) < 0.92)


if __name__ == "__main__":
    main()
