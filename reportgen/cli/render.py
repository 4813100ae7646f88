"""`reportgen render`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from reportgen.cli.failures import complain
from reportgen.cli.options import DEFAULT_FORMATS, Formats, ResultPath
from reportgen.errors import listing
from reportgen.outputs.formats import FILE_NAMES, known_formats


def render(
    path: ResultPath,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Default: the result's own folder.")
    ] = None,
    formats: Formats = None,
    templates: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            exists=True,
            file_okay=False,
            help="Templates that override the built-in ones.",
        ),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Every section in the PDF and the Word file.")
    ] = False,
) -> None:
    """Render a stored result again, without the data."""
    from reportgen.outputs import rendering
    from reportgen.outputs.publish import publish
    from reportgen.stored.reading import read_result

    result = read_result(path)
    result._templates = templates and templates.absolute()
    if full:
        report = result.spec.report.model_copy(update={"detail": "full"})
        result.spec = result.spec.model_copy(update={"report": report})
    if result.spec.report.templates and templates is None:
        print(
            "The spec named its own templates. Pass --templates to use them again.", file=sys.stderr
        )
    if result._left_out:
        print(
            f"A later release wrote {listing(result._left_out)}, which this report leaves out.",
            file=sys.stderr,
        )
    files = rendering.render(result, known_formats(formats or DEFAULT_FORMATS))
    # The stored result is a record: it is copied as it is, and never rewritten.
    files[FILE_NAMES["json"]] = path.read_bytes()
    paths, notice = publish(result, out or path.parent, files, source=path)
    if notice:
        complain(notice)
    for written in paths:
        print(written)
