"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from reportgen.errors import InputError, quote
from reportgen.languages import LANGUAGES
from reportgen.outputs.formats import FORMATS

DEFAULT_FORMATS = ("html", "pdf")
EngineName = StrEnum("EngineName", "local spark")
Language = StrEnum("Language", LANGUAGES)  # type: ignore[misc]

SpecPath = Annotated[Path, typer.Argument(metavar="SPEC", help="The YAML spec.")]
ResultPath = Annotated[Path, typer.Argument(metavar="RESULT.json", help="A stored report.json.")]
Vars = Annotated[
    list[str] | None,
    typer.Option("--var", metavar="NAME=VALUE", help="Set a variable of the spec."),
]
Formats = Annotated[
    list[str] | None,
    typer.Option(
        "--format",
        metavar="LIST",
        help=f"Of {', '.join(FORMATS)}. Default: {','.join(DEFAULT_FORMATS)}.",
    ),
]
Engine = Annotated[EngineName, typer.Option(help="What reads and counts the rows.")]


def variables_of(pairs: list[str] | None) -> dict[str, str]:
    variables = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--var {quote(pair)}: write it as NAME=VALUE.")
        try:
            pair.encode()
        except UnicodeEncodeError:
            raise InputError(f"--var {quote(pair)}: is not UTF-8. Pass it as UTF-8.") from None
        variables[name] = value
    return variables
