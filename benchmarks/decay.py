"""How often `decay` fires in a simulated year of monthly editions: python benchmarks/decay.py

docs/history.md states the figures. Exits 1 if a rate misses its target.
"""

import argparse
import sys
from datetime import date, timedelta
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from simulated import cells_of_rows, context, score_table

from reportgen.analyses.decay import PastAudit, Watched, trends_in
from reportgen.analyses.evaluation import evaluate
from reportgen.checks.decay import has_decayed
from reportgen.metrics.registry import METRICS
from reportgen.spec.check_settings import Regression
from reportgen.tables.counts import Counts

POSITIVES, NEGATIVES, RECALL, FALSE_ALARMS = 500, 4_500, 0.8, 0.05
WATCHED = ("recall", "fpr", "roc_auc")
CONTEXT, NORMAL, START = context(), NormalDist(), date(2026, 1, 1)


class Scenario(NamedTuple):
    monthly_fall: float
    editions: int
    # The months that one edition covers. It has 500 positives either way.
    window: int
    lowest: float
    highest: float


SCENARIOS = {
    "stable": Scenario(0, 12, 1, 0, 0.05),
    "stable, windows of three months": Scenario(0, 12, 3, 0, 0.05),
    "falling 2.4 points a month": Scenario(0.024, 6, 1, 0.95, 1),
}


def fires(rng: np.random.Generator, scenario: Scenario) -> bool:
    cut, window = NORMAL.inv_cdf(1 - FALSE_ALARMS), scenario.window
    truth = np.arange((POSITIVES + NEGATIVES) // window) < POSITIVES // window
    months = [
        rng.normal(size=len(truth))
        + truth * (cut + NORMAL.inv_cdf(RECALL - scenario.monthly_fall * month))
        for month in range(scenario.editions + window - 1)
    ]
    truth, audits = np.tile(truth, window), {}
    for edition in range(scenario.editions):
        score = np.concatenate(months[edition : edition + window])
        cells = cells_of_rows({"truth": truth, "predicted": score >= cut})
        counts = Counts(cells, score_table(truth, score))
        days = START + timedelta(30 * edition), START + timedelta(30 * (edition + window) - 1)
        audits[str(edition)] = PastAudit(
            as_of=days[1],
            verdict="pass",
            metrics=evaluate(CONTEXT, counts, every_class=False, only=WATCHED).metrics,
            confidence=0.95,
            spec_sha256="",
            rule=cut,
            answers=None,
            setting=None,
            days=days,
            files=frozenset(),
            cases=len(truth),
        )
        if any(
            has_decayed(METRICS[trend.metric], trend, Regression())
            for trend in trends_in(audits, [Watched(METRICS[name]) for name in WATCHED])
        ):
            return True
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=500)
    runs, missed = parser.parse_args().runs, False
    for seed, (name, scenario) in enumerate(SCENARIOS.items()):
        rng = np.random.default_rng(seed)
        share = sum(fires(rng, scenario) for _ in range(runs)) / runs
        missed |= not scenario.lowest <= share <= scenario.highest
        print(f"{name}: fires within {scenario.editions} editions in {share:.1%}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
