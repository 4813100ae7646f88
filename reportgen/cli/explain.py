"""`reportgen explain`."""

from pathlib import Path
from typing import Annotated

import typer

from reportgen.cli.options import Language
from reportgen.languages import DEFAULT_LANGUAGE

_DEFAULT = Language(DEFAULT_LANGUAGE)


def explain(
    name: Annotated[str | None, typer.Argument(metavar="[METRIC|CHECK]")] = None,
    language: Annotated[Language, typer.Option()] = _DEFAULT,
    spec: Annotated[Path | None, typer.Option(help="A spec whose own metrics to know.")] = None,
) -> None:
    """A metric's formula or a check's rule, when it misleads, and what to do."""
    from reportgen.cli.explanations import explanation

    print(explanation(name, language, spec))
