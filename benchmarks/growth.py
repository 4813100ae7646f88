"""How the cost of an audit grows with the width of its data, which is simulated.

Each case is run at one width and at ten times that, as a whole process that writes JSON.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from processes import measured

MOST_GROWTH = 10

Columns = dict[str, NDArray[Any]]
# From a width and a number of rows to the data and the spec's keys.
Simulation = Callable[[np.random.Generator, int, int], tuple[Columns, dict[str, Any]]]


def scores_for(rng: np.random.Generator, truth: NDArray[Any]) -> NDArray[Any]:
    logits = rng.normal(size=len(truth)) + 2 * truth - 1.5
    return np.asarray(1 / (1 + np.exp(-logits)))


def binary_model(rng: np.random.Generator, rows: int) -> tuple[Columns, dict[str, Any]]:
    truth = (rng.random(rows) < 0.2).astype(int)
    keys = {"columns": {"truth": "truth", "score": "score"}, "positive_class": 1, "threshold": 0.5}
    return {"truth": truth, "score": scores_for(rng, truth)}, keys


def challengers(rng: np.random.Generator, width: int, rows: int) -> tuple[Columns, dict[str, Any]]:
    columns, keys = binary_model(rng, rows)
    names = [f"challenger{number}" for number in range(width)]
    columns |= {name: scores_for(rng, columns["truth"]) for name in names}
    return columns, keys | {"challengers": {name: {"score": name} for name in names}}


def slices(rng: np.random.Generator, width: int, rows: int) -> tuple[Columns, dict[str, Any]]:
    columns, keys = binary_model(rng, rows)
    names = [f"feature{number}" for number in range(width)]
    columns |= {name: rng.integers(5, size=rows) for name in names}
    return columns, keys | {"slices": names}


def classes(rng: np.random.Generator, width: int, rows: int) -> tuple[Columns, dict[str, Any]]:
    truth = rng.integers(width, size=rows)
    logits = rng.normal(size=(rows, width))
    logits[np.arange(rows), truth] += 4
    odds = np.exp(logits)
    probabilities = odds / odds.sum(axis=1, keepdims=True)
    names = {str(code): f"p{code}" for code in range(width)}
    columns = {"truth": truth} | dict(zip(names.values(), probabilities.T, strict=True))
    return columns, {"columns": {"truth": "truth", "probabilities": names}}


def label_columns(
    rng: np.random.Generator, width: int, rows: int
) -> tuple[Columns, dict[str, Any]]:
    """Three labels a case, with threshold advice, a challenger and a slice column."""
    columns: Columns = {"region": rng.integers(5, size=rows)}
    for code in range(width):
        truth = columns[f"y{code}"] = (rng.random(rows) < 3 / width).astype(int)
        columns |= {f"{model}{code}": scores_for(rng, truth) ** 4 for model in "pq"}
    truth_columns, ours, theirs = (
        {f"label{code}": f"{prefix}{code}" for code in range(width)} for prefix in "ypq"
    )
    return columns, {
        "task": "multilabel",
        "columns": {"truth": truth_columns, "probabilities": ours},
        "threshold": 0.5,
        "costs": {"fp": 1, "fn": 5},
        "challengers": {"new": {"probabilities": theirs}},
        "slices": ["region"],
    }


def label_sets(rng: np.random.Generator, width: int, rows: int) -> tuple[Columns, dict[str, Any]]:
    """The same, with the true labels and the logged answers each in one column."""
    columns, keys = label_columns(rng, width, rows)
    names = np.array(list(keys["columns"]["truth"]))
    truth = np.column_stack([columns.pop(f"y{code}") == 1 for code in range(width)])
    answers = np.column_stack([columns[f"p{code}"] >= 0.5 for code in range(width)])
    for name, flags in {"truth": truth, "prediction": answers}.items():
        columns[name] = np.array(["|".join(names[row]) for row in flags])
        keys["columns"][name] = name
    return columns, keys | {"label_separator": "|"}


def searched(rng: np.random.Generator, width: int, rows: int) -> tuple[Columns, dict[str, Any]]:
    """Codes and numbers in turn. The model is blind in one group, which the search finds."""
    columns, keys = binary_model(rng, rows)
    for number in range(width):
        values = rng.normal(size=rows) if number % 2 else rng.integers(5, size=rows)
        columns[f"feature{number}"] = values
    is_blind = (columns["feature0"] == 0) & (columns["feature1"] > 0)
    columns["score"] = np.where(is_blind, rng.random(rows), columns["score"])
    return columns, keys | {"discover": {}}


CASES: dict[str, tuple[Simulation, int]] = {
    "challengers": (challengers, 4),
    "slices": (slices, 15),
    "probabilities": (classes, 100),
    "label-columns": (label_columns, 50),
    "label-sets": (label_sets, 50),
    "discovery": (searched, 5),
}


def write_case(folder: Path, name: str, width: int, rows: int) -> Path:
    simulate, _ = CASES[name]
    columns, keys = simulate(np.random.default_rng(0), width, rows)
    data = folder / f"{name}-{width}.csv"
    pd.DataFrame(columns).to_csv(data, index=False, float_format="%.6g")
    spec = data.with_suffix(".yaml")
    spec.write_text(json.dumps({"version": 1, "data": {"test": data.name}} | keys))
    return spec


def cpu_seconds(spec: Path) -> float:
    command = [sys.executable, "-m", "reportgen", "run", str(spec), "--format", "json"]
    command += ["--out", str(spec.with_suffix("")), "--fail-on", "never"]
    return measured(command).cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=f"of {', '.join(CASES)}")
    parser.add_argument("--rows", type=int, default=5_000)
    parser.add_argument("--width", type=int, help="the smaller width, in place of the case's own")
    parser.add_argument("--folder", type=Path, help="keep the data and the results here")
    options = parser.parse_args()
    too_steep = []
    print("| columns | widths | CPU seconds | growth |\n|---|---|---|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.folder or Path(scratch)
        for name in options.cases:
            width = options.width or CASES[name][1]
            narrow = cpu_seconds(write_case(folder, name, width, options.rows))
            wide = cpu_seconds(write_case(folder, name, 10 * width, options.rows))
            widths, seconds = f"{width} to {10 * width:,}", f"{narrow:.1f} to {wide:.1f}"
            print(f"| {name} | {widths} | {seconds} | {wide / narrow:.1f} |", flush=True)
            if wide / narrow > MOST_GROWTH:
                too_steep.append(name)
    if too_steep:
        sys.exit(f"grew more than {MOST_GROWTH} times: {', '.join(too_steep)}")


if __name__ == "__main__":
    main()
