"""The command line. Heavy modules load inside each command, so --help and spec errors are quick."""

import gc
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from reportgen.cli import (
    diff,
    explain,
    init,
    overview,
    render,
    run,
    sample,
    schema,
    validate,
    verify,
)
from reportgen.cli.failures import (
    complain,
    failure_of,
    guarded_streams,
    received_signals,
    stop_on_signals,
)
from reportgen.version import __version__

app = typer.Typer(
    help="Audit a classifier from a YAML spec. Exit codes: 0 passed, 1 did not pass, "
    "2 wrong spec, data or usage, 3 the environment or the program failed.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(run.run)
app.command()(init.init)
app.command()(validate.validate)
app.command()(sample.sample)
app.command()(render.render)
app.command()(overview.overview)
app.command()(diff.diff)
app.command()(verify.verify)
app.command()(explain.explain)
app.command()(schema.schema)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"reportgen {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


@contextmanager
def _scratch_folder() -> Iterator[None]:
    """Libraries would put font caches in the home folder, and leave temporary folders behind."""
    usual = tempfile.gettempdir()
    # Pango holds the PDF's fonts open to the end, and Windows removes no open file.
    with tempfile.TemporaryDirectory(prefix="reportgen-", ignore_cleanup_errors=True) as scratch:
        os.environ.update(MPLCONFIGDIR=scratch, XDG_CACHE_HOME=scratch, MPL_IGNORE_SYSTEM_FONTS="1")
        tempfile.tempdir = scratch
        try:
            yield
        finally:
            tempfile.tempdir = usual


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """Imports and page layout make millions of objects that live to the end of the command."""
    usual = gc.get_threshold()
    gc.set_threshold(600_000)
    try:
        yield
    finally:
        # Python would otherwise sweep them all once more as it exits.
        gc.freeze()
        gc.set_threshold(*usual)


def _run_command() -> tuple[int, str | None]:
    """The exit code, and the complaint if there is one."""
    try:
        with _scratch_folder(), _rare_garbage_collection():
            app(prog_name="reportgen")
    except SystemExit as stop:
        return int(stop.code or 0), None
    except Exception as error:
        return failure_of(error)
    return 0, None


def main() -> None:
    stop_on_signals()
    # Each thread of NumPy's and SciPy's BLAS would spin for a while as soon as it is loaded.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    with guarded_streams() as output:
        code, complaint = _run_command()
        output.flush()
        if received_signals:
            code = 128 + received_signals[0]
        elif complaint:
            complain(complaint)
        elif output.error:
            complain(f"Cannot write to standard output: {output.error.strerror}.")
            code = code or 3
    sys.exit(code)
