"""The folder of a sample. No file in it is ever written twice."""

from collections.abc import Mapping
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple

from reportgen import limits
from reportgen.draw.drawing import Draw, draw
from reportgen.draw.earlier import label_columns
from reportgen.draw.specs import (
    DRAWN,
    EARLIER,
    SHEET,
    SPEC,
    extends,
    is_drawn,
    reading_back,
    spec_to_draw_from,
)
from reportgen.errors import InputError
from reportgen.outputs.review import as_given, as_text, csv_file
from reportgen.prepare.layout import review_key
from reportgen.sources.base import Resources
from reportgen.sources.engines import started
from reportgen.spec.models import Spec


class Written(NamedTuple):
    drawn: Draw
    # None where no more labels are needed.
    sheet: Path | None
    spec: Path
    truth: str


def _escaped(id_: str) -> str:
    """One apostrophe is taken off when it is read back."""
    return f"'{id_}" if id_.startswith("'") else as_text(id_)


def _shown(text: str | None) -> str:
    text = text or ""
    return as_given(text[: limits.CELL_TEXT] + "…" * (len(text) > limits.CELL_TEXT))


def _sheet(spec: Spec, drawn: Draw) -> bytes:
    columns, shown = label_columns(spec), spec.review.columns if spec.review else []
    rows = (
        [_escaped(row["id"]), *(_shown(row[review_key(at)]) for at in range(len(shown))), ""]
        for row in drawn.rows
    )
    return csv_file([str(columns.id), *map(as_text, shown), str(columns.truth)], rows)


def _refuse_taken(out: Path) -> None:
    for place in (out, *out.parents):
        if place.is_file():
            raise InputError(f"--out: {place} is a file. Give a folder.")
    for pattern in (SPEC, f"{SHEET}*.csv", f"{DRAWN}*.csv", EARLIER):
        for path in sorted(out.glob(pattern)):
            raise InputError(
                f"{path} exists already, and is of no sample that was drawn from this spec. "
                "Nothing is overwritten, so choose another folder with --out."
            )


def write_sample(
    path: Path,
    variables: Mapping[str, str],
    cases: int | None,
    out: Path | None,
    engine_name: str,
    as_of: date,
) -> Written:
    spec = spec_to_draw_from(path, variables)
    out = out or (path.parent if is_drawn(spec) else path.parent / "sample")
    own, adds = out / SPEC, False
    if own.resolve() == path.resolve():
        adds = is_drawn(spec)
    elif own.is_file() and extends(own, path):
        begun = spec_to_draw_from(own, {})
        if adds := is_drawn(begun) and begun.vars == spec.vars:
            spec = begun
    if not adds:
        _refuse_taken(out)
    with started(engine_name, Resources.from_environment()) as engine:
        drawn = draw(spec, cases, engine, as_of)
    columns = label_columns(spec)
    if not drawn.rows:
        return Written(drawn, None, own if adds else path, str(columns.truth))

    endings = (".csv" if number == 1 else f"-{number}.csv" for number in count(1))
    ending = next(
        one
        for one in endings
        if not any((out / f"{stem}{one}").exists() for stem in (SHEET, DRAWN))
    )
    files, ids = {SHEET + ending: _sheet(spec, drawn)}, [row["id"] for row in drawn.rows]
    if drawn.earlier and not is_drawn(spec):
        labelled = ([_escaped(id_), label] for id_, label in drawn.earlier.items())
        files[EARLIER] = csv_file([str(columns.id), str(columns.truth)], labelled)
        ids += drawn.earlier
    files[DRAWN + ending] = csv_file(["id"], ([id_] for id_ in sorted(ids)))
    if not adds:
        files[SPEC] = reading_back(spec, drawn, path, out).encode()
    out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        with (out / name).open("xb") as file:
            file.write(content)
    return Written(drawn, out / (SHEET + ending), own, str(columns.truth))
