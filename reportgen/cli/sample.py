"""`reportgen sample`."""

from pathlib import Path
from typing import Annotated

import typer

from reportgen.cli.options import Engine, EngineName, SpecPath, Vars, variables_of


def sample(
    spec: SpecPath,
    cases: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="How many to draw. Default: enough to settle the targets."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to write. Default: sample, beside the spec."),
    ] = None,
    var: Vars = None,
    as_of: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="The day from which a window counts. Default: today."),
    ] = None,
    engine: Engine = EngineName.local,
) -> None:
    """Draw the cases to label, and write a spec that reads their labels back."""
    from reportgen.draw.files import write_sample
    from reportgen.draw.wording import lines
    from reportgen.pipeline import report_date

    written = write_sample(spec, variables_of(var), cases, out, engine, report_date(as_of))
    print(*lines(written), sep="\n")
