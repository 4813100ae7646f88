"""`reportgen overview`."""

from pathlib import Path
from typing import Annotated

import typer

from reportgen.cli.failures import complain
from reportgen.cli.options import Language
from reportgen.cli.run import FailOn, exit_code
from reportgen.escapes import printable
from reportgen.languages import DEFAULT_LANGUAGE

_UNAUDITED = ("missing", "unreadable", "overdue")


def overview(
    reports: Annotated[
        Path, typer.Argument(metavar="REPORTS_DIR", help="Every report.json below it is read.")
    ],
    specs: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="The specs that should each have a result. Quote it."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: REPORTS_DIR.")] = None,
    formats: Annotated[
        list[str] | None,
        typer.Option("--format", metavar="LIST", help="Of html, pdf, md, json. Default: all."),
    ] = None,
    as_of: Annotated[
        str | None,
        typer.Option(
            metavar="DATE",
            help="The day on which deadlines are judged. Default: SOURCE_DATE_EPOCH, else today.",
        ),
    ] = None,
    fail_on: Annotated[
        FailOn,
        typer.Option(
            help="The mildest verdict of a latest edition that exits with 1. A missing, "
            "overdue or damaged audit counts as fail."
        ),
    ] = FailOn.inconclusive,
    language: Annotated[Language | None, typer.Option(help=f"Default: {DEFAULT_LANGUAGE}.")] = None,
) -> None:
    """Sum up all the models on one page, from their stored results."""
    from reportgen.outputs.folder import refuse_unusable
    from reportgen.overview.files import known_formats, write_overview
    from reportgen.overview.gather import gather
    from reportgen.overview.summary import opening
    from reportgen.pipeline import report_date

    format_names, day, folder = known_formats(formats), report_date(as_of), out or reports
    refuse_unusable(folder)
    found = gather(reports, specs or [], day, str(language or DEFAULT_LANGUAGE))
    paths, notice = write_overview(found, folder, format_names)
    if notice:
        complain(notice)
    lines = [f"{item.label}: {item.subject}" for item in found.attention]
    for line in (opening(found), *lines, "", *map(str, paths)):
        print(printable(line))
    verdicts = [model.latest.verdict for model in found.models]
    # Nothing is known of such a model today, so it cannot pass.
    verdicts += ["fail" for item in found.attention if item.kind in _UNAUDITED]
    raise typer.Exit(max((exit_code(verdict, fail_on) for verdict in verdicts), default=0))
