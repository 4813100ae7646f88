"""Whether page one's advice and stamps hold, in known worlds: python benchmarks/judgement.py

Each audit runs the whole pipeline on a count table. docs/metrics.md states the figures. Exits 1 if
a rate misses its target.
"""

import argparse
import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from statistics import fmean
from typing import Any

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]

import reportgen
from reportgen.arrays import Floats, Mask

Rng = np.random.Generator
# A claim's name, and whether it came true. An audit that does not make it is left out.
Claims = Iterator[tuple[str, bool]]

POSITIVES = (30, 100, 300, 1_000)
# The least and the most of each rate.
TARGETS = {
    "would meet holds": (0.78, 1.0),
    "saving is covered": (0.88, 1.0),
    "best cut is changed": (0.0, 0.02),
    "worse challenger is urged": (0.0, 0.02),
    "is stamped Keep using it": (0.0, 0.02),
    "gets worse than keep": (0.0, 0.10),
}
PREVALENCE, SEPARATION, REVIEW = 0.1, 2.0, 0.5
AMOUNTS = np.array([2.0, 5.0, 10.0, 20.0, 60.0])
SHARE_OF_AMOUNTS = np.array([0.3, 0.3, 0.2, 0.15, 0.05])
BINARY = {"version": 1, "positive_class": 1, "data": {"test": "given.csv"}}


@dataclass(frozen=True)
class World:
    """Calibrated binormal scores in 300 steps. A false alarm costs 1, and a miss an amount."""

    # Without one, it is drawn from `AMOUNTS`.
    miss: float | None

    @cached_property
    def cells(self) -> dict[str, Floats]:
        """Every kind of case, with its share `n`."""
        at = np.linspace(-3.5, SEPARATION + 3.5, 300)
        negative, positive = (np.exp(-((at - mean) ** 2) / 2) for mean in (0, SEPARATION))
        shares = np.array([1 - PREVALENCE, PREVALENCE])[:, None] * [negative, positive]
        score = (shares[1] / shares.sum(axis=0)).round(7)
        amounts = AMOUNTS if self.miss is None else np.array([self.miss])
        share = shares[..., None] * (SHARE_OF_AMOUNTS if self.miss is None else 1.0)
        t, s, amount = (one.ravel() for one in np.meshgrid([0, 1], score, amounts, indexing="ij"))
        return {"t": t, "s": s, "amount": amount, "n": share.ravel() / share.sum()}

    def audit(self, rng: Rng, positives: int, keys: dict[str, Any]) -> reportgen.Result:
        n = rng.multinomial(round(positives / PREVALENCE), self.cells["n"])
        table = pa.table({name: one[n > 0] for name, one in (self.cells | {"n": n}).items()})
        spec = BINARY | {
            "columns": {"truth": "t", "score": "s", "count": "n"},
            "costs": {"fp": 1, "fn": self.miss or {"column": "amount"}},
        }
        return reportgen.audit(spec | keys, {"test": table})

    def decisions(self, way: str, cuts: list[float | None]) -> tuple[Mask, Mask]:
        """Which cells are flagged, and which are handed over."""
        score, amount = self.cells["s"], self.cells["amount"]
        reading = (score * amount).round(9) if way == "expected_loss" else score
        reached = [reading >= (math.inf if cut is None else cut) for cut in cuts]
        return reached[-1], reached[0] & ~reached[-1]

    def truth(self, way: str, cuts: list[float | None]) -> dict[str, float]:
        flagged, handed = self.decisions(way, cuts)
        n, is_positive, passed = self.cells["n"], self.cells["t"] == 1, ~flagged & ~handed
        tp, fp = n @ (flagged & is_positive), n @ (flagged & ~is_positive)
        fn, tn = n @ (passed & is_positive), n @ (passed & ~is_positive)
        missed = (n * self.cells["amount"]) @ (passed & is_positive)
        with np.errstate(invalid="ignore"):
            return {
                "recall": tp / (tp + fn),
                "precision": tp / (tp + fp),
                "accuracy": (tp + tn) / (n @ ~handed),
                "flag_rate": tp + fp,
                "cost": fp + missed + REVIEW * (n @ handed),
            }


CHEAP_MISS, DEAR_MISS, BY_AMOUNT = World(2.0), World(10.0), World(None)


def _at_least(**bounds: float) -> dict[str, Any]:
    return {"requirements": [{"metric": name, "min": bound} for name, bound in bounds.items()]}


def _band(low: float, high: float) -> dict[str, Any]:
    return {"hand_over": {"between": [low, high], "cost": REVIEW}}


def advice(world: World, way: str, keys: dict[str, Any], rng: Rng, positives: int) -> Claims:
    """Today's cut is a poor one."""
    result = world.audit(rng, positives, keys)
    if (option := result.options.get(way)) is None:
        return
    truth, spec = world.truth(way, option.cuts), result.spec

    def holds(target: int | str) -> bool:
        if isinstance(target, str):
            return truth["flag_rate"] <= (spec.max_flag_rate or 1.0)
        return spec.requirements[target].holds(truth[spec.requirements[target].metric])

    if promised := [one for one in option.meets if one not in option.narrowly]:
        yield "would meet holds", all(map(holds, promised))
    today = world.truth(
        "threshold", keys["hand_over"]["between"] if way == "hand_over" else [keys["threshold"]]
    )
    saving = (today["cost"] - truth["cost"]) * result.overall.weight
    assert option.saving and option.saving.low is not None and option.saving.high is not None
    yield "saving is covered", option.saving.low <= saving <= option.saving.high


def best_cut(world: World, keys: dict[str, Any], rng: Rng, positives: int) -> Claims:
    """Today's cut is the cheapest in truth."""
    options = world.audit(rng, positives, keys).options
    yield "best cut is changed", any(option.urged for option in options.values())


def _labels(rng: Rng, positives: int, shares: Floats, keys: dict[str, Any]) -> reportgen.Result:
    """`shares` are by truth, today's answer and the challenger's."""
    # Exactly that many, since one fewer than 30 is too few to judge.
    sizes = round(positives / PREVALENCE) - positives, positives
    drawn = (
        rng.multinomial(size, one.ravel() / one.sum())
        for size, one in zip(sizes, shares, strict=True)
    )
    n = np.concatenate(list(drawn))
    t, p, q = np.indices(shares.shape).reshape(3, -1)[:, n > 0]
    spec = BINARY | {"columns": {"truth": "t", "prediction": "p", "count": "n"}} | keys
    return reportgen.audit(spec, {"test": pa.table({"t": t, "p": p, "q": q, "n": n[n > 0]})})


def _two_models(today: tuple[float, float], other: tuple[float, float]) -> Floats:
    """From each one's false-alarm rate and recall. They err independently."""
    ours, theirs = (np.array([[1 - rate, rate] for rate in model]) for model in (today, other))
    mix = np.array([1 - PREVALENCE, PREVALENCE])
    return np.asarray(mix[:, None, None] * ours[:, :, None] * theirs[:, None, :])


def challenger(
    other: tuple[float, float], keys: dict[str, Any], rng: Rng, positives: int
) -> Claims:
    keys = keys | {"challengers": {"x": {"prediction": "q"}}}
    result = _labels(rng, positives, _two_models((0.05, 0.8), other), keys)
    yield "worse challenger is urged", result.options["challenger:x"].urged


def stamp(recall: float, rng: Rng, positives: int) -> Claims:
    """The bar is a recall of 80%."""
    shares = _two_models((0.02, recall), (0.0, 0.0))
    conclusion = _labels(rng, positives, shares, _at_least(recall=0.8)).conclusion
    is_kept = conclusion.kind == "keep"
    if recall < 0.8:
        yield "is stamped Keep using it", is_kept and conclusion.proven
    else:
        yield "gets worse than keep", not is_kept


STRICT, PRICED = {"threshold": 0.7}, {"costs": {"fp": 1, "fn": 10}}
PARTS: dict[str, dict[str, Callable[[Rng, int], Claims]]] = {
    "thresholds": {
        "no target": partial(advice, DEAR_MISS, "threshold", {"threshold": 0.25}),
        "recall": partial(advice, CHEAP_MISS, "threshold", STRICT | _at_least(recall=0.8)),
        "precision": partial(
            advice, DEAR_MISS, "threshold", {"threshold": 0.03} | _at_least(precision=0.6)
        ),
        "recall and capacity": partial(
            advice,
            CHEAP_MISS,
            "threshold",
            STRICT | _at_least(recall=0.75) | {"max_flag_rate": 0.25},
        ),
        "capacity": partial(
            advice, DEAR_MISS, "threshold", {"threshold": 0.03, "max_flag_rate": 0.12}
        ),
    },
    "expected_loss": {
        "no target": partial(advice, BY_AMOUNT, "expected_loss", {"threshold": 0.25}),
        "recall": partial(advice, BY_AMOUNT, "expected_loss", STRICT | _at_least(recall=0.85)),
    },
    "hand_overs": {
        "no target": partial(advice, DEAR_MISS, "hand_over", _band(0.3, 0.4)),
        "accuracy": partial(
            advice, CHEAP_MISS, "hand_over", _band(0.3, 0.4) | _at_least(accuracy=0.97)
        ),
        "recall and precision": partial(
            advice, CHEAP_MISS, "hand_over", _band(0.3, 0.4) | _at_least(recall=0.8, precision=0.8)
        ),
    },
    "best_cut": {
        "threshold": partial(best_cut, DEAR_MISS, {"threshold": 1 / 11}),
        "hand-over": partial(best_cut, DEAR_MISS, _band(REVIEW / 10, 1 - REVIEW)),
    },
    "challengers": {
        "a little worse": partial(challenger, (0.055, 0.78), {}),
        "a little dearer": partial(challenger, (0.055, 0.78), PRICED),
        "noise that flags more": partial(challenger, (0.9, 0.9), {"scenario": "fraud"}),
    },
    "stamps": {"3 points under": partial(stamp, 0.77), "10 points over": partial(stamp, 0.9)},
}


def _reported(part: str, world: str, claim: str, by_size: dict[int, list[bool]]) -> bool:
    """Prints the rates, and says whether that of all sizes together meets its target."""
    every = [held for outcomes in by_size.values() for held in outcomes]
    least, most = TARGETS[claim]
    is_met = least <= fmean(every) <= most
    sizes = "  ".join(f"{size}: {fmean(one):4.0%}" for size, one in by_size.items())
    rate = f"{fmean(every):6.1%} of {len(every):<5}"
    print(f"{part:14}{world:23}{claim:26}{rate} {sizes}{'' if is_met else '  MISSED'}", flush=True)
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--repeats", type=int, default=100, help="audits for each world and size")
    arguments, are_met = parser.parse_args(), []
    for part in arguments.parts:
        for world, simulate in PARTS[part].items():
            claims: dict[str, dict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
            for positives in POSITIVES:
                for repeat in range(arguments.repeats):
                    rng = np.random.default_rng([positives, repeat])
                    for claim, held in simulate(rng, positives):
                        claims[claim][positives].append(bool(held))
            are_met += [_reported(part, world, *claim) for claim in claims.items()]
    return 0 if all(are_met) else 1


if __name__ == "__main__":
    sys.exit(main())
