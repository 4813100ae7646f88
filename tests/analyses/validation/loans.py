"""Simulated loans, whose scores are too extreme and too low."""

import numpy as np
import pandas as pd

import reportgen
from tests.support import AS_OF

SPEC = {
    "version": 1,
    "columns": {"truth": "t", "score": "s"},
    "positive_class": 1,
    "threshold": 0.2,
}


def loans(seed=0, rows=3000, shift=0.0):
    rng = np.random.default_rng(seed)
    logit = rng.normal(-1.8 + shift, 1.2, rows)
    score = 1 / (1 + np.exp(-(1.3 * logit + 0.2)))
    return pd.DataFrame(
        {
            "t": (rng.random(rows) < 1 / (1 + np.exp(-logit))).astype(int),
            "s": score.round(6),
            "points": (600 - 30 * logit).round(),
            "grade": np.array(list("ABCD"))[np.digitize(score, [0.05, 0.15, 0.4])],
            "w": rng.choice([1, 2, 5], rows),
        }
    )


def audited(test, others=None, **keys):
    return reportgen.audit(SPEC | keys, {"test": test, **(others or {})}, as_of=AS_OF)
