"""`reportgen run`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reportgen.cli.failures import complain
from reportgen.cli.options import DEFAULT_FORMATS, Engine, EngineName, Formats, Vars, variables_of
from reportgen.outputs.formats import known_formats

if TYPE_CHECKING:
    from reportgen.cli.pool import Progress
    from reportgen.sources.base import Resources
    from reportgen.spec.models import Spec

FailOn = StrEnum("FailOn", "warn inconclusive fail never")
_REPORTS = Path("reports")


@dataclass(frozen=True)
class _Options:
    """What every spec of one command shares."""

    out: Path | None
    formats: Sequence[str]
    as_of: str | None
    fail_on: str
    engine: str
    threads: int | None
    memory_limit: str | None
    spill: Path | None


def run(
    specs: Annotated[list[Path], typer.Argument(metavar="SPEC...", help="The YAML specs.")],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Default: reports/<name>/<edition>/. With several specs, it replaces reports/.",
        ),
    ] = None,
    formats: Formats = None,
    var: Vars = None,
    as_of: Annotated[
        str | None,
        typer.Option(
            metavar="DATE", help="The report's date. Default: SOURCE_DATE_EPOCH, else today."
        ),
    ] = None,
    fail_on: Annotated[
        FailOn, typer.Option(help="The mildest verdict that exits with 1.")
    ] = FailOn.inconclusive,
    engine: Engine = EngineName.local,
    threads: Annotated[
        int | None, typer.Option(min=1, envvar="REPORTGEN_THREADS", help="Default: every core.")
    ] = None,
    memory_limit: Annotated[
        str | None,
        typer.Option(
            metavar="SIZE",
            envvar="REPORTGEN_MEMORY_LIMIT",
            help="DuckDB spills to disk beyond it, as in 4GB.",
        ),
    ] = None,
    spill: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            envvar="REPORTGEN_SPILL",
            help="Where it spills. Default: the temporary folder.",
        ),
    ] = None,
) -> None:
    """Run an audit and write its report. Of several, one that fails does not stop the rest."""
    names = known_formats(formats or DEFAULT_FORMATS)
    options = _Options(out, names, as_of, fail_on, engine, threads, memory_limit, spill)
    variables = variables_of(var)
    if len(specs) == 1:
        raise typer.Exit(_run_one(specs[0], variables, options))
    raise typer.Exit(_run_several(specs, variables, options))


def _run_one(path: Path, variables: dict[str, str], options: _Options) -> int:
    from reportgen.spec.load import load_spec

    spec = load_spec(path, variables)
    with _rendered_aside([spec], options):
        auditor = _Auditor(options)
        folder = options.out or _REPORTS / auditor.folder_of(spec)
        verdict = auditor.run(spec, folder, auditor.resources, _progress)
    return exit_code(verdict, options.fail_on)


def _run_several(paths: list[Path], variables: dict[str, str], options: _Options) -> int:
    from reportgen.cli.batch import Batch
    from reportgen.cli.pool import Pool
    from reportgen.cli.schedule import Job

    batch = Batch(paths)
    specs = batch.load(variables)
    auditor, root = _Auditor(options), options.out or _REPORTS
    folders = {path: root / auditor.folder_of(spec) for path, spec in specs.items()}
    jobs = {path: Job(specs[path], folders[path]) for path in batch.claim(folders)}
    aside = partial(_rendered_aside, list(specs.values()), options)
    # Spark has one session, which spreads each audit by itself.
    is_local = options.engine == EngineName.local
    pool = Pool(jobs, auditor.resources, auditor.run, aside, _progress) if is_local else None
    with pool or aside():
        for path, folder in folders.items():
            with batch.apart(path):
                batch.refuse_taken(folder, path)
                if pool:
                    verdict = pool.verdict(path)
                else:
                    verdict = auditor.run(specs[path], folder, auditor.resources, _progress)
                batch.record(path, exit_code(verdict, options.fail_on), verdict)
                print(flush=True)
    return batch.finish()


def _rendered_aside(specs: Iterable["Spec"], options: _Options) -> AbstractContextManager[None]:
    """The workers start first, so that they load their libraries while this one loads its own."""
    from reportgen.outputs.workers import workers_for

    return workers_for(specs, options.formats) if options.threads != 1 else nullcontext()


class _Auditor:
    """Checks the options once, for any number of specs."""

    def __init__(self, options: _Options) -> None:
        from reportgen.outputs.folder import refuse_unusable
        from reportgen.pipeline import report_date
        from reportgen.sources.base import Resources

        self._options = options
        self._day = report_date(options.as_of)
        self.resources = Resources(options.threads, options.memory_limit, options.spill)
        refuse_unusable(options.out or _REPORTS)

    def folder_of(self, spec: "Spec") -> Path:
        from reportgen.outputs.publish import edition_folder
        from reportgen.spec.stored import edition_of

        return edition_folder(str(spec.name), edition_of(spec, self._day))

    def run(self, spec: "Spec", folder: Path, resources: "Resources", steps: "Progress") -> str:
        """Writes the report, prints its summary, and returns its verdict."""
        from reportgen.outputs.publish import publish, refuse_clashes
        from reportgen.outputs.rendering import render
        from reportgen.outputs.terminal import print_summary
        from reportgen.pipeline import run_audit
        from reportgen.spec.stored import edition_of

        options = self._options
        refuse_clashes(spec, edition_of(spec, self._day), folder, options.formats)
        with steps() as progress:
            result = run_audit(spec, {}, self._day, options.engine, resources, progress)
            progress("Rendering")
            files = render(result, options.formats, options.fail_on)
        paths, notice = publish(result, folder, files)
        if notice:
            complain(notice)
        print_summary(result, paths)
        return result.verdict


def exit_code(verdict: str, fail_on: str) -> int:
    from reportgen.result.judgements import failing_verdicts

    return 1 if verdict in failing_verdicts(fail_on) else 0


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """The current step and the time so far, on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda step: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
    with Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda step: bar.update(task, description=step)
