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
    names = [f"rival{number}" for number in range(width)]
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


CASES: dict[str, tuple[Simulation, int]] = {
    "challengers": (challengers, 4),
    "slices": (slices, 15),
    "probabilities": (classes, 100),
}


def write_case(folder: Path, name: str, width: int, rows: int) -> Path:
    simulate, _ = CASES[name]
    columns, keys = simulate(np.random.default_rng(0), width, rows)
    data = folder / f"{name}-{width}.csv"
    values = np.column_stack(list(columns.values()))
    np.savetxt(data, values, "%.6g", ",", header=",".join(columns), comments="")
    spec = data.with_suffix(".yaml")
    spec.write_text(json.dumps({"version": 1, "data": {"test": data.name}} | keys))
    return spec


def cpu_seconds(spec: Path) -> float:
    command = [sys.executable, "-m", "reportgen", "run", str(spec), "--format", "json"]
    command += ["--out", str(spec.parent / "out"), "--fail-on", "never"]
    return measured(command).cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=f"of {', '.join(CASES)}")
    parser.add_argument("--rows", type=int, default=5_000)
    parser.add_argument("--folder", type=Path, help="keep the data and the results here")
    options = parser.parse_args()
    too_steep = []
    print("| columns | widths | CPU seconds | growth |\n|---|---|---|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.folder or Path(scratch)
        for name in options.cases:
            _, width = CASES[name]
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
