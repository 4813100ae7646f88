"""`reportgen diff`."""

from pathlib import Path
from typing import Annotated

import typer

from reportgen.cli.options import Language, Vars, variables_of
from reportgen.errors import InputError


def _is_result(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD")],
    new: Annotated[Path, typer.Argument(metavar="NEW")],
    var: Vars = None,
    language: Annotated[Language | None, typer.Option(help="Default: that of NEW.")] = None,
) -> None:
    """Compare two specs, or two results, as Markdown for a review."""
    if _is_result(old) != _is_result(new):
        raise InputError("diff: give two specs or two report.json files, not one of each.")
    if _is_result(old):
        from reportgen.diff.results import diff_results

        print(diff_results(old, new, language))
    else:
        from reportgen.diff.specs import diff_specs

        print(diff_specs(old, new, variables_of(var), language))
