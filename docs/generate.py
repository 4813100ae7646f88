"""Write the parts of the manual that come from the code: `make docs`."""

import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import get_args

from pydantic import BaseModel
from pydantic_core import PydanticUndefined

import reportgen
from reportgen import limits
from reportgen.cli.explanations import settings_of
from reportgen.cli.init import examples
from reportgen.cli.schema import json_schema
from reportgen.i18n import Locale
from reportgen.metrics.metric import Metric
from reportgen.metrics.registry import METRICS
from reportgen.records import descriptions_of
from reportgen.spec.check_settings import Checks
from reportgen.spec.costs import Costs
from reportgen.spec.free_text import FreeText
from reportgen.spec.models import Challenger, Nouns, Report, Review, SectionName, Spec
from reportgen.spec.own_metrics import At, Definition
from reportgen.spec.requirements import Requirement
from reportgen.spec.sources import Columns, Data, LateLabels, Matrix, Origin, Source, Window
from reportgen.spec.thresholds import ThresholdByRisk
from reportgen.tasks.scenarios import SCENARIOS

DOCS = Path(__file__).parent
CONFIGS = DOCS.parent / "configs"
GENERATED = "<!-- Written by docs/generate.py. -->"
SAY = Locale("en", beta=2)
SECTIONS: dict[str, type[BaseModel]] = {
    "Top level": Spec,
    "`data`": Data,
    "Any table (a source, or its `labels`)": Origin,
    "A source": Source,
    "`labels`": LateLabels,
    "`window`": Window,
    "`matrix`": Matrix,
    "`columns`": Columns,
    "`answers`": FreeText,
    "`threshold` by risk": ThresholdByRisk,
    "`costs`": Costs,
    "An own metric": Definition,
    "`at`": At,
    "A requirement": Requirement,
    "A challenger": Challenger,
    "`wording`": Nouns,
    "`review`": Review,
    "`report`": Report,
}
WORSE_ERRORS = {"fn": "a miss", "fp": "a false alarm", "either": "either", None: "neither"}
LIMITS = {
    "Classes": limits.CLASSES,
    "Labels, with `task: multilabel`": limits.LABELS,
    "Values in a slice column": limits.SLICE_VALUES,
    "Periods": limits.PERIODS,
    "Values in a `where` or `threshold.by` column": limits.KEY_VALUES,
    "Lines above the header, after `skip`": limits.LINES_ABOVE_HEADER,
    "Bytes in a CSV line, or in the used values of a JSON row": limits.LINE_BYTES,
    "Bytes in a JSON document, other than JSON Lines": limits.JSON_BYTES,
    "Bytes in an unpacked workbook": limits.WORKBOOK_BYTES,
    "Cells that a workbook spans": limits.WORKBOOK_CELLS,
    "The same, if under 1% hold a value": limits.SPARSE_WORKBOOK_CELLS,
    "Bytes in a spec": limits.SPEC_BYTES,
    "Values in a spec, with its aliases expanded": limits.SPEC_NODES,
    "Levels of nesting in a spec": limits.SPEC_DEPTH,
    "Levels of `extends`": limits.EXTENDS_DEPTH,
    "Bytes in a logo": limits.LOGO_BYTES,
    "Bytes in a commentary": limits.COMMENTARY_BYTES,
}
CHECKS_INTRO = """\
Every check is on by default. One that fires has its `severity`, `warn` or `fail`; one that lacks
its input is `skipped`, and says why. The [verdict](conclusion.md#the-verdict) is at least
the worst of their statuses: `pass` < `warn` < `inconclusive` < `fail`.
`alpha` is a test's significance level.

```yaml
checks:
  low_support: {min_cases: 50, severity: fail}
  too_good: {waive: {reason: Barcodes are that easy to read, until: 2027-06-30}}
  manual_review: {enabled: false}
```

A waiver holds through its last day, and the report prints it. `reportgen explain CHECK` prints one
row of this table."""


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines
    )


def keys_of(model: type[BaseModel]) -> Iterator[list[str]]:
    descriptions = descriptions_of(model)
    inherited = Origin.model_fields if model in (Source, LateLabels) else {}
    for name, field in model.model_fields.items():
        if name not in inherited:
            default = field.default
            shown = (
                ""
                if default in (None, PydanticUndefined)
                else f"`{str(default).lower() if isinstance(default, bool) else default}`"
            )
            meaning = " ".join(descriptions.get(name, "").split())
            yield [
                f"`{field.alias or name}`",
                "required" if field.is_required() else shown,
                meaning,
            ]


def better(metric: Metric) -> str:
    if metric.compares_groups:
        return "equal between groups"
    if metric.ideal is not None:
        return f"nearest to {metric.ideal:g}"
    return "higher" if metric.higher_is_better else "lower"


def example_rows() -> Iterator[list[str]]:
    """Each example's name, and the first sentence of its opening comment."""
    files = {name: CONFIGS / f"{name}.yaml" for name in examples()}
    for name, file in (files | {"team": CONFIGS / "team/run.sh"}).items():
        comment = re.findall(r"(?m)^# (.+)", file.read_text(encoding="utf-8"))[0]
        yield [f"`{name}`", re.split(r"(?<=\.) |(?<=。)", comment)[0]]


def scenario_rows() -> Iterator[list[str]]:
    for name, scenario in SCENARIOS.items():
        headline = (*scenario.also_shown[: scenario.scores_lead], *scenario.headline)
        metrics = ", ".join(f"`{metric}`" for metric in headline)
        yield [f"`{name}`", WORSE_ERRORS[scenario.worse_error], metrics]


def reference() -> str:
    metrics = (
        [
            f"`{name}`",
            better(metric),
            *(SAY(f"metrics.{name}.{part}") for part in ("formula", "misleads")),
        ]
        for name, metric in METRICS.items()
    )
    parts = ["# Reference", GENERATED, "## Spec keys"]
    for title, model in SECTIONS.items():
        parts += [f"### {title}", table(["key", "default", "meaning"], keys_of(model))]
    names = ([f"`{name}`", SAY(f"sections.{name}")] for name in get_args(SectionName))
    parts += ["## Sections", table(["name", "title"], names)]
    parts += [
        "## Scenarios",
        "Without a positive class, the headline uses macro averages. Gini and KS need a score.",
        table(["scenario", "worse error", "headline"], scenario_rows()),
    ]
    parts += ["## Examples", table(["`init --example`", "what it is"], example_rows())]
    bounds = ([what, f"{limit:,}"] for what, limit in LIMITS.items())
    parts += ["## Limits", table(["what", "at most"], bounds)]
    return "\n\n".join(
        [*parts, "## Metrics", table(["metric", "better", "formula", "when it misleads"], metrics)]
    )


def checks() -> str:
    rows = (
        [
            f"`{name}`",
            SAY(f"checks.{name}.rule"),
            settings_of(name),
            SAY(f"checks.{name}.why"),
            SAY(f"checks.{name}.cure"),
        ]
        for name in Checks.model_fields
    )
    head = ["check", "fires when", "defaults", "why it matters", "what to do"]
    return "\n\n".join(["# Checks", GENERATED, CHECKS_INTRO, table(head, rows)])


def pages() -> dict[str, str]:
    texts = {"reference.md": reference(), "checks.md": checks()}
    texts |= {f"{name}.schema.json": json_schema(name) for name in ("spec", "result")}
    return {name: text + "\n" for name, text in texts.items()}


def picture() -> None:
    result = reportgen.audit(CONFIGS / "fraud.yaml", as_of="2026-12-01")
    with tempfile.TemporaryDirectory() as folder:
        pdf = reportgen.write(result, folder, ["pdf"])[0]
        subprocess.run(
            ["pdftoppm", "-png", "-r", "90", "-singlefile", pdf, DOCS / "page-one"], check=True
        )


if __name__ == "__main__":
    for file, content in pages().items():
        (DOCS / file).write_text(content, encoding="utf-8")
    picture()
