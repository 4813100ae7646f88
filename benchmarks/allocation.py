"""How wide the interval is from a drawn sample, against a random one: `reportgen sample`.

Every label is known here, so both variances are exact, and nothing depends on one draw's luck.
"""

import tempfile
from datetime import date
from pathlib import Path

import narwhals as nw
import numpy as np

from reportgen.analyses.plan import reading
from reportgen.draw.drawing import draw
from reportgen.draw.specs import spec_to_draw_from
from reportgen.prepare.loading import load_alone
from reportgen.sources.base import Resources
from reportgen.sources.engines import started
from reportgen.spec.sources import Data
from reportgen.tables.cells import HANDED, STRATUM

CONFIGS = Path(__file__).parent.parent / "configs"
EXAMPLES = ("screening", "fraud", "credit", "income", "router")
AS_OF = date(2026, 12, 1)
RARE = """\
version: 1
data: {test: rare.csv}
columns: {id: id, truth: truth, score: score}
positive_class: 1
threshold: 0.3
requirements: [{metric: recall, min: 0.6}]
"""


def rare_positives(folder: Path, separation: float, cases: int = 50_000) -> Path:
    """2% positives, whose normal scores lie that far above the rest's, as true probabilities."""
    rng = np.random.default_rng(0)
    truth = rng.random(cases) < 0.02
    logits = separation * (rng.normal(size=cases) + separation * (truth - 0.5)) + np.log(2 / 98)
    table = np.column_stack([np.arange(cases), truth, 1 / (1 + np.exp(-logits))])
    options = {"delimiter": ",", "header": "id,truth,score", "comments": ""}
    np.savetxt(folder / "rare.csv", table, ["%d", "%d", "%.6f"], **options)
    (folder / "rare.yaml").write_text(RARE)
    return folder / "rare.yaml"


def numbered_digits(folder: Path) -> Path:
    """That example has no ids."""
    header, *lines = (CONFIGS / "data/digits.csv").read_text().splitlines()
    numbered = [f"id,{header}", *(f"{at},{line}" for at, line in enumerate(lines))]
    (folder / "digits.csv").write_text("\n".join(numbered))
    keys = "data: {test: digits.csv}\ncolumns: {id: id}\n"
    (folder / "digits.yaml").write_text(f"extends: {CONFIGS.resolve() / 'digits.yaml'}\n{keys}")
    return folder / "digits.yaml"


def variance(influence: np.ndarray, labels: int) -> float:
    cases = len(influence)
    return cases * (cases - labels) * influence.var(ddof=1) / labels if labels < cases else 0.0


def widths(path: Path, labels: int, random_labels: int) -> dict[str, float]:
    """By metric: the drawn sample's width, as a share of the random one's."""
    spec = spec_to_draw_from(path, {})
    with started("local", Resources()) as engine:
        drawn = draw(spec, labels, engine, AS_OF)
        test = spec.data.test.model_copy(update={"sampled_by": drawn.sampled_by})
        known = spec.model_copy(update={"data": Data(test=test)})
        data = load_alone(known, reading(known), engine, "test", AS_OF)
        answer = nw.col(str(data.answers[0].decision))
        rows = engine.fetch(data.frame.select("id", "truth", STRATUM, answer=answer))
    is_drawn = np.isin(rows["id"].astype(str), [row["id"] for row in drawn.rows])
    truth, answers, positive = rows["truth"], rows["answer"], data.classes.positive
    among = {"accuracy": answers != HANDED}
    if positive is not None:
        among = {
            "recall": (truth == positive) & (answers != HANDED),
            "precision": answers == positive,
        }
    ratios = {}
    for metric, counts in among.items():
        is_right = truth == answers
        influence = counts * (is_right - is_right[counts].mean())
        strata = [rows[STRATUM] == code for code in np.unique(rows[STRATUM])]
        stratified = sum(variance(influence[own], is_drawn[own].sum()) for own in strata)
        ratios[metric] = float(np.sqrt(stratified / variance(influence, random_labels)))
    return ratios


def show(name: str, path: Path, labels: int, random_labels: int) -> None:
    ratios = ", ".join(f"{k} {v:.2f}" for k, v in widths(path, labels, random_labels).items())
    print(f"| {name} | {labels:,} | {random_labels:,} | {ratios} |", flush=True)


def main() -> None:
    print("| data | drawn | random | width of the drawn, to the random |\n|---|---:|---:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for separation, auc in ((1.8, 0.9), (2.5, 0.96), (3.3, 0.99)):
            show(f"2% positives, AUC {auc}", rare_positives(Path(scratch), separation), 1000, 2000)
        specs = [*(CONFIGS / f"{name}.yaml" for name in EXAMPLES), numbered_digits(Path(scratch))]
        for path in specs:
            for labels in (100,) if path.stem == "screening" else (200, 500):
                show(path.stem, path, labels, labels)


if __name__ == "__main__":
    main()
