"""The spec that a draw starts from, and the one that reads its labels back."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import yaml

from reportgen.draw.drawing import Draw
from reportgen.draw.earlier import label_columns
from reportgen.errors import InputError
from reportgen.labels import normalize
from reportgen.spec.inherit import with_vars
from reportgen.spec.load import load_spec
from reportgen.spec.models import Spec, home_of, refusal
from reportgen.spec.rules import broken_rules, columns_for
from reportgen.spec.sources import LateLabels, Origin
from reportgen.spec.tree import Problems, read_tree

SPEC, SHEET, DRAWN, EARLIER = "report.yaml", "to-label", "drawn", "earlier-labels.csv"
_HEADING = """\
# Reads back the labels in to-label.csv. Targets and costs may change, here or in the spec that this
# extends. Keep sampled_by and drawn.csv as they are: every weight follows from them.
"""


def is_drawn(spec: Spec) -> bool:
    return bool(spec.data.test.labels and spec.data.test.labels.drawn)


def extends(child: Path, parent: Path) -> bool:
    with suppress(InputError):
        link = read_tree(child, []).plain().get("extends")
        return isinstance(link, str) and (child.parent / link).resolve() == parent.resolve()
    return False


def _problems(spec: Spec) -> Problems:
    columns, labels = columns_for(spec, "test"), spec.data.test.labels
    if columns.count is not None:
        yield (
            ("columns", "count"),
            "a row that stands for several cases cannot be given one label. Draw from a table with "
            "a row and an id for each case.",
        )
    elif columns.id is None:
        yield ("columns", "id"), "is required, so that a label finds its case. Name the column."
    if labels is not None and (labels.mature_after_days or labels.join == "position"):
        yield (
            ("data", "test", "labels"),
            "a draw cannot add to labels that mature or are joined by position. Remove the key, "
            "and choose the cases with where or window.",
        )


def _blinded(spec: Spec) -> Spec:
    """With only those `review.columns` that give no answer away."""
    if spec.review is None:
        return spec

    def names(given: Any) -> Iterator[str]:
        if isinstance(given, dict | list):
            for one in given.values() if isinstance(given, dict) else given:
                yield from names(one)
        elif given is not None:
            yield normalize(given).replace("[", "[[]")

    telling = {"id", "truth", "proxy", "prediction", "score", "confidence", "probabilities", "top"}
    models = [columns_for(spec, "test"), label_columns(spec), *spec.challengers.values()]
    hidden = list(names([model.model_dump(include=telling) for model in models]))
    hidden += names(spec.score_bands.column if spec.score_bands else None)
    shown = [
        column
        for column in spec.review.columns
        if not any(fnmatchcase(normalize(column), pattern) for pattern in hidden)
    ]
    return spec.model_copy(update={"review": spec.review.model_copy(update={"columns": shown})})


def spec_to_draw_from(path: Path, variables: Mapping[str, str]) -> Spec:
    """It is judged as it will be read back, so it may still lack a truth and `sampled_by`."""
    spec = load_spec(path, variables, to_run=False)
    problems: list[str] = []
    if tree := home_of(spec).tree:
        with_vars(tree, variables, problems, required=True)
    changed: dict[str, Any] = {"name": spec.name or path.stem}
    if spec.columns.truth is None:
        changed["columns"] = spec.columns.model_copy(update={"truth": "truth"})
    spec = spec.model_copy(update=changed)
    source = spec.data.test
    outcomes = None if spec.is_pending else source.outcomes
    test = source.model_copy(update={"sampled_by": source.sampled_by or [], "outcomes": outcomes})
    sampled = spec.model_copy(update={"data": spec.data.model_copy(update={"test": test})})
    found = [*_problems(spec), *broken_rules(sampled, set())]
    problems += [str(refusal(spec, *problem)) for problem in found]
    if problems:
        raise InputError("\n".join(dict.fromkeys(problems)))
    return _blinded(spec)


def _relative(path: Path, out: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), out.resolve())).as_posix()
    except ValueError:
        # On another drive.
        return path.resolve().as_posix()


def _paths_after_variables(spec: Spec, out: Path) -> dict[str, Any]:
    """`extends` leaves a path that starts with a variable relative to the extending spec."""

    def moved(origin: Origin) -> dict[str, Any]:
        paths = [
            one if "://" in one else _relative(home_of(spec).folder / one, out)
            for one in origin.path or ()
        ]
        return {"path": paths} if paths else {}

    return {
        role: moved(source) | ({"labels": moved(source.labels)} if source.labels else {})
        for role, source in spec.data.by_role().items()
    }


def _labels(spec: Spec, drawn: Draw, out: Path) -> dict[str, Any]:
    before, folder = spec.data.test.labels, home_of(spec).folder
    sheets, records = [f"{SHEET}*.csv"], [f"{DRAWN}*.csv"]
    if before is not None and before.drawn:
        sheets += [_relative(folder / path, out) for path in before.path or ()]
        records += [_relative(folder / path, out) for path in before.drawn]
        return {"path": sheets, "drawn": records}
    # Mappings merge, so whatever described another label file is set back.
    given = before.model_fields_set if before else set()
    columns = label_columns(spec)
    labels = LateLabels().model_dump(mode="json", include=given)
    if "columns" in given:
        labels["columns"] = {"id": columns.id, "truth": columns.truth}
    return labels | {"path": sheets + [EARLIER] * bool(drawn.earlier), "drawn": records}


def reading_back(spec: Spec, drawn: Draw, path: Path, out: Path) -> str:
    test: dict[str, Any] = {
        "labels": _labels(spec, drawn, out),
        "sampled_by": [
            group.model_dump(exclude_none=True) if group.edges or group.quantiles else group.column
            for group in drawn.sampled_by
        ],
    }
    if spec.data.test.outcomes not in (None, "all"):
        test["outcomes"] = "all"
    if drawn.window:
        # Left open, it would have moved on by the time that the labels are in.
        test["window"] = {"ending": f"{drawn.window[1]:%Y-%m}"}
    keys: dict[str, Any] = {"version": 1, "extends": _relative(path, out), "name": spec.name}
    if spec.vars:
        keys["vars"] = spec.vars
    data = _paths_after_variables(spec, out) if spec.vars else {}
    data["test"] = data.get("test", {}) | test
    keys |= {"columns": {"truth": spec.columns.truth}, "data": data}
    text = yaml.safe_dump(keys, sort_keys=False, allow_unicode=True, default_flow_style=None)
    return _HEADING + text
