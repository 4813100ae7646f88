"""`reportgen verify`."""

from pathlib import Path
from typing import Annotated

import typer

from reportgen.cli.options import EngineName, Language, ResultPath, Vars, variables_of


def verify(
    result: ResultPath,
    spec: Annotated[Path, typer.Option(metavar="SPEC", help="The spec that should give it.")],
    var: Vars = None,
    engine: Annotated[
        EngineName | None, typer.Option(help="Default: the one that made the result.")
    ] = None,
    language: Annotated[Language | None, typer.Option(help="Default: the spec's.")] = None,
) -> None:
    """Do this spec and its data still give this result?"""
    from reportgen.diff.verification import verify_result

    raise typer.Exit(verify_result(result, spec, variables_of(var), engine, language))
