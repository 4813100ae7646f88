"""False alarms of `fairness_gap`, and the intervals' coverage: python benchmarks/fairness.py

docs/fairness.md states the figures. Exits 1 if one misses its target.
"""

import argparse
import sys
from collections import defaultdict
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from simulated import cells_of_rows, context

from reportgen.analyses.groups.fairness import treatments
from reportgen.checks.fairness_gap import clear_disparities
from reportgen.groupings import Grouping, Split
from reportgen.result import Treatment
from reportgen.tables.cells import CLUSTER_BUCKET
from reportgen.tables.counts import Counts

Rng = np.random.Generator

GROUPING = Grouping((Split("g"),))
DEFAULT_REFERENCE = context(fairness={"favourable": "0", "groups": ["g"]})
NAMED_REFERENCE = context(fairness={"favourable": "0", "groups": {"column": "g", "reference": "0"}})
CLUSTER_BUCKETS = 64


class Model(NamedTuple):
    prevalence: float
    recall: float
    fpr: float

    @property
    def rates(self) -> dict[str, float]:
        caught, alarms = self.prevalence * self.recall, (1 - self.prevalence) * self.fpr
        return {
            "selection_rate": 1 - caught - alarms,
            "recall": self.recall,
            "fpr": self.fpr,
            "precision": caught / (caught + alarms),
        }


class Design(NamedTuple):
    name: str
    sizes: tuple[int, ...]
    # The rows of a cluster share their truth, and half of them their answer too.
    cluster: int = 1
    weighted: bool = False


USUAL, RARE, HARSH = Model(0.3, 0.75, 0.15), Model(0.05, 0.95, 0.01), Model(0.3, 0.85, 0.45)
SMALL = (5, 6, 8, 10, 12, 15, 18, 21, 25, 29)
FAIR = [
    (Design("2 groups of 100", (100, 100)), USUAL),
    (Design("2 groups of 1,000", (1000, 1000)), USUAL),
    (Design("5 groups of 40 to 3,000", (3000, 600, 300, 100, 40)), USUAL),
    (Design("the same, with rare mistakes", (3000, 600, 300, 100, 40)), RARE),
    (Design("20 groups of 200", (200,) * 20), USUAL),
    (Design("2 groups of 1,000, weighted", (1000, 1000), weighted=True), USUAL),
    (Design("2 groups of 40 clusters of 10", (400, 400), cluster=10), USUAL),
]
FAIR_AND_SMALL = [
    (Design("2 groups of 300, 10 of 5 to 29", (300, 300, *SMALL)), USUAL),
    (Design("10 groups of 5 to 29", SMALL), USUAL),
]
UNFAIR = [
    Design("2 groups of 50", (50, 50)),
    Design("2 groups of 300", (300, 300)),
    Design("groups of 3,000 and 100", (3000, 100)),
    Design("2 groups of 1,000, weighted", (1000, 1000), weighted=True),
    Design("2 groups of 40 clusters of 10", (400, 400), cluster=10),
]


def _counts(rng: Rng, design: Design, size: int, model: Model) -> Counts:
    cluster = np.arange(size) // design.cluster
    truth = rng.random(size)[cluster] < model.prevalence
    luck = np.where(rng.random(size) < 0.5, rng.random(size)[cluster], rng.random(size))
    keys: dict[str, Any] = {
        "truth": truth,
        "predicted": luck < np.where(truth, model.recall, model.fpr),
    }
    if design.cluster > 1:
        keys[CLUSTER_BUCKET] = cluster % CLUSTER_BUCKETS
    weight = rng.lognormal(0, 0.7, size) if design.weighted else None
    return Counts(cells_of_rows(keys, weight))


def _audit(rng: Rng, design: Design, models: list[Model], named: bool) -> tuple[Treatment, bool]:
    of = replace(NAMED_REFERENCE if named else DEFAULT_REFERENCE, cluster_size=design.cluster)
    groups = {
        str(index): _counts(rng, design, size, model)
        for index, (size, model) in enumerate(zip(design.sizes, models, strict=True))
    }
    measured = treatments(of, {GROUPING: groups})
    return measured["g"], bool(clear_disparities(of.spec, measured))


def false_alarms(rng: Rng, runs: int, designs: list[tuple[Design, Model]]) -> bool:
    print("fair models: fairness_gap fires, with the default and with a named reference")
    shares = []
    for design, model in designs:
        models = [model] * len(design.sizes)
        default, named = (
            fmean(_audit(rng, design, models, named)[1] for _ in range(runs))
            for named in (False, True)
        )
        print(f"  {design.name:34}{default:7.1%}{named:7.1%}")
        shares += [default, named]
    return max(shares) <= 0.05


def coverage(rng: Rng, runs: int) -> bool:
    own, reference = HARSH.rates, USUAL.rates
    truths = {
        "selection_rate": own["selection_rate"],
        "impact_ratio": own["selection_rate"] / reference["selection_rate"],
        **{f"{rate}_gap": own[rate] - reference[rate] for rate in ("recall", "fpr", "precision")},
    }
    print(f"unfair models, at a ratio of {truths['impact_ratio']:.2f}: fires, then coverage of")
    print("  " + ", ".join(truths))
    means = []
    for design in UNFAIR:
        covered, fired = defaultdict(list), []
        for _ in range(runs):
            treatment, fires = _audit(rng, design, [USUAL, HARSH], named=True)
            fired.append(fires)
            for name, truth in truths.items():
                estimate = treatment.groups["1"].metrics[name]
                if estimate.low is not None and estimate.high is not None:
                    covered[name].append(estimate.low <= truth <= estimate.high)
        shares = [fmean(covered[name]) for name in truths]
        print(f"  {design.name:34}{fmean(fired):7.1%} |", *(f"{share:6.1%}" for share in shares))
        means.append(fmean(shares))
    return all(0.92 <= mean <= 0.98 for mean in means)


def small_groups(rng: Rng, runs: int) -> None:
    print("a small group beside two of 300: fires, at an impact ratio of")
    ratios = (0.8, 0.5, 0.25, 0.0)
    print(f"  {'':34}", *(f"{ratio:6}" for ratio in ratios))
    for size in (10, 25):
        design, shares = Design(f"a group of {size}", (300, 300, size)), []
        for ratio in ratios:
            flagged = 1 - ratio * USUAL.rates["selection_rate"]
            models = [USUAL, USUAL, Model(USUAL.prevalence, flagged, flagged)]
            shares.append(fmean(_audit(rng, design, models, named=False)[1] for _ in range(runs)))
        print(f"  {design.name:34}", *(f"{share:6.1%}" for share in shares))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=500)
    runs, rng = parser.parse_args().runs, np.random.default_rng(0)
    on_target = [false_alarms(rng, runs, FAIR), coverage(rng, runs)]
    on_target.append(false_alarms(np.random.default_rng(0), runs, FAIR_AND_SMALL))
    small_groups(np.random.default_rng(0), runs)
    return int(not all(on_target))


if __name__ == "__main__":
    sys.exit(main())
