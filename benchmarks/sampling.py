"""How often the 95% intervals of a labelled sample hold the truth.

Each run draws 100,000 cases, labels some of them by stratum, and measures the count tables.
"""

import argparse
from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np

from reportgen.metrics import clustered
from reportgen.metrics.model_counts import Basis, ModelCounts
from reportgen.metrics.registry import METRICS
from reportgen.stats.costs import OutcomePrices
from reportgen.tables.cells import STRATUM, STRATUM_CASES, STRATUM_LABELS, STRATUM_MIXED, Cells
from reportgen.tables.counts import Counts, ScoreTable
from reportgen.tables.requests import RANK
from reportgen.tasks import Classes, task_of

CASES, SCORES, REGIONS, FLAGGED_FROM = 100_000, 40, 8, 24
MEASURED = ("recall", "precision", "f1", "accuracy", "mcc", "cost_per_case", "roc_auc")
BASIS = Basis(
    task_of(Classes(["no", "yes"], 1)), OutcomePrices(1, np.array([0, 1.0, 20, 0])), 1.0, 0.95
)
# A kind of case for each combination.
SCORE, REGION, PROXY, TRUTH = np.indices((SCORES, REGIONS, 2, 2)).reshape(4, -1)
FLAGGED = 1 * (SCORE >= FLAGGED_FROM)


class Design(NamedTuple):
    # The labels are split evenly among these groups.
    groups: np.ndarray
    # How often the proxy says yes of a negative case, and of a positive one.
    proxy: tuple[float, float] = (0.0, 0.0)


DESIGNS = {
    "by decision": Design(FLAGGED),
    "by score band": Design(np.digitize(SCORE, [14, 19, FLAGGED_FROM, 28])),
    "by region": Design(REGION),
    "at random": Design(0 * SCORE),
    "good proxy": Design(0 * SCORE, (0.05, 0.95)),
    "useless proxy": Design(0 * SCORE, (0.3, 0.3)),
    "lenient proxy": Design(0 * SCORE, (0.4, 0.99)),
    "by a good proxy": Design(PROXY, (0.05, 0.95)),
}


def shares_of(design: Design, prevalence: float) -> np.ndarray:
    bell = np.exp(-(((SCORE - 15 - 10 * TRUTH) / 4.5) ** 2) / 2)
    positive, says_yes = prevalence * (0.6 + REGION / 5), np.array(design.proxy)[TRUTH]
    shares = bell * 0.7**REGION * np.where(TRUTH, positive, 1 - positive)
    shares *= np.where(PROXY, says_yes, 1 - says_yes)
    return np.asarray(shares / shares.sum())


def model_of(cases: np.ndarray, weight: np.ndarray, keys: dict[str, np.ndarray]) -> ModelCounts:
    sums = {"cases": cases * 1.0, "weight": cases * weight, "weight_sq": cases * weight**2}
    positive, negative = (
        {
            name: np.bincount(SCORE, sums[name] * side).astype(np.float64)[::-1]
            for name in ("weight", "weight_sq")
        }
        for side in (TRUTH, 1 - TRUTH)
    )
    above, below = (
        (one.cumsum() - one / 2) / max(one.sum(), 1e-9)
        for one in (positive["weight"], negative["weight"][::-1])
    )
    rank = np.where(TRUTH, below[SCORE], above[::-1][SCORE])
    sums[RANK] = sums["weight"] * rank
    sums |= {f"{RANK}_cross": sums["weight_sq"] * rank, f"{RANK}_sq": sums["weight_sq"] * rank**2}
    cells = Cells({"truth": TRUTH, "predicted": FLAGGED, **keys}, sums).take(cases > 0)
    scores = np.arange(SCORES, dtype=np.float64)[::-1]
    counts = Counts(cells, ScoreTable(scores, scores, positive, negative))
    return ModelCounts(BASIS.with_weighting_of(counts), counts)


def sample(
    rng: np.random.Generator, design: Design, shares: np.ndarray, labels: int
) -> ModelCounts:
    cases, picked = rng.multinomial(CASES, shares), np.zeros(len(shares), np.int64)
    groups = np.unique(design.groups)
    for group in groups:
        own = design.groups == group
        size = min(labels // len(groups), cases[own].sum())
        picked[own] = rng.multivariate_hypergeometric(cases[own], size)
    stratum = design.groups * 4 + FLAGGED * 2 + PROXY
    # A stratum without a label joins the other proxy's, or else the other decision's.
    for other in (1, 2, 1):
        stratum = np.where(np.bincount(stratum, picked)[stratum] > 0, stratum, stratum ^ other)
    size, labelled = (
        np.bincount(stratum, one).astype(np.int64)[stratum] for one in (cases, picked)
    )
    mixed = np.bincount(stratum, cases * (stratum // 2 % 2 != FLAGGED))[stratum] > 0
    keys = {
        STRATUM_MIXED: 1 * mixed,
        STRATUM: stratum,
        STRATUM_CASES: size,
        STRATUM_LABELS: labelled,
    }
    return model_of(picked, size / np.maximum(labelled, 1), keys)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=150, help="for each size and prevalence")
    runs, rng = parser.parse_args().runs, np.random.default_rng(0)
    print(f"{'':16}", *(f"{name[:9]:>9}" for name in (*MEASURED, "worst")), " recall's width")
    with_no_miss = []
    for name, design in DESIGNS.items():
        held: dict[str, dict[object, list[bool]]] = defaultdict(lambda: defaultdict(list))
        widths = []
        for labels, prevalence in product((100, 300, 1000), (0.02, 0.2)):
            shares = shares_of(design, prevalence)
            whole = model_of(shares * CASES, np.ones(len(shares)), {})
            truths = {metric: METRICS[metric].point(whole) for metric in MEASURED}
            for _ in range(runs):
                model = sample(rng, design, shares, labels)
                for metric, truth in truths.items():
                    found = clustered.measure(METRICS[metric], model)
                    if found is None or found.low is None or found.high is None:
                        continue
                    holds = found.low <= truth <= found.high
                    held[metric][labels, prevalence].append(holds)
                    if metric == "recall" and found.value == 1:
                        with_no_miss.append(holds)
                    if metric == "recall" and (labels, prevalence) == (300, 0.2):
                        widths.append(found.high - found.low)
        rates = [[np.mean(one) for one in held[metric].values()] for metric in MEASURED]
        shown = [*map(np.mean, rates), min(map(min, rates))]
        print(f"{name:16}", *(f"{rate:9.1%}" for rate in shown), f"{np.mean(widths):9.2f}")
    print(f"Recall, in the {len(with_no_miss):,} samples with no miss: {np.mean(with_no_miss):.1%}")


if __name__ == "__main__":
    main()
