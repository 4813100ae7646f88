"""Two processes beside the command: one draws the charts while the other lays out the PDF.

Each loads its library while the command audits. Loading takes as long as a small audit, and a
thread would only take turns with it. Only the command asks for workers: a program that imports
reportgen does all in its own process.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from reportgen.outputs.formats import FORMATS
from reportgen.outputs.typesetting import Attachment, Typeset, load_weasyprint, typeset
from reportgen.processes import start_process
from reportgen.report.charts.chart import Chart
from reportgen.spec.models import Spec

_T = TypeVar("_T")


def _serve(parent: Connection) -> None:
    while True:
        work, result = parent.recv(), None
        with suppress(Exception):
            result = work()
        parent.send(result)


class _Worker:
    def __init__(self, cleanup: ExitStack) -> None:
        process, self._pipe = start_process(_serve, cleanup)
        # A thread waits on the pipe, so that work queues up while the command goes on.
        self._queue = cleanup.enter_context(ThreadPoolExecutor(1))
        # After an error or Ctrl-C, that thread must not wait for work that nobody needs.
        cleanup.callback(process.kill)

    def submit(self, work: Callable[[], _T], after: Future[Any] | None = None) -> Future[_T | None]:
        """The result is None if the work failed, or the process is gone."""

        def ask() -> _T | None:
            if after:
                after.result()
            with suppress(EOFError, OSError):
                self._pipe.send(work)
                result: _T | None = self._pipe.recv()
                return result
            return None

        return self._queue.submit(ask)


def _load_matplotlib() -> None:
    import_module("reportgen.report.charts.drawing")


def _load_weasyprint() -> None:
    # It returns the module, which cannot be sent through a pipe.
    load_weasyprint()


_LOADERS = {"charts": _load_matplotlib, "pdf": _load_weasyprint}
_workers: ContextVar[Mapping[str, _Worker]] = ContextVar("workers")


def _start(job: str, work: Callable[[], _T]) -> Callable[[], _T]:
    here = cache(work)
    if (worker := _workers.get({}).get(job)) is None:
        return here
    aside = worker.submit(work)
    # If the worker failed, the same work here either succeeds or shows why.
    return lambda: aside.result() or here()


def _draw(name: str, chart: Chart, accent: str, language: str) -> str:
    # matplotlib is slow to load, and many reports have no chart.
    from reportgen.report.charts import drawing

    return drawing.draw_svg(name, chart, accent, language)


def start_drawing(name: str, chart: Chart, accent: str, language: str) -> Callable[[], str]:
    """Returns a function that waits for the SVG. `name` keeps its ids apart from other charts'."""
    return _start("charts", partial(_draw, name, chart, accent, language))


def start_typesetting(
    html: str, charts: str, attachments: Sequence[Attachment]
) -> Callable[[], Typeset]:
    """Returns a function that waits for what `typeset` gives."""
    return _start("pdf", partial(typeset, html, charts, attachments))


def _has_charts(spec: Spec) -> bool:
    has_scores = spec.columns.score or spec.columns.probabilities or spec.columns.confidence
    return bool(has_scores or spec.period or spec.history)


def _jobs(specs: Iterable[Spec], formats: Sequence[str]) -> Iterator[str]:
    if any(FORMATS[name].target for name in formats) and any(map(_has_charts, specs)):
        yield "charts"
    if "pdf" in formats:
        yield "pdf"


@contextmanager
def workers_for(specs: Iterable[Spec], formats: Sequence[str]) -> Iterator[None]:
    """Inside this block, the charts and the PDFs of these reports are made in workers."""
    # The audit and matplotlib both need it, and a fork inherits it.
    import_module("numpy")
    with ExitStack() as cleanup:
        workers = {}
        # Some sandboxes allow no other process. The work is then done here.
        with suppress(OSError):
            for job in _jobs(specs, formats):
                workers[job] = _Worker(cleanup)
        # Threads start only after the last fork. One loads at a time, to leave the audit a core.
        loading = None
        for job, worker in workers.items():
            loading = worker.submit(_LOADERS[job], after=loading)
        cleanup.callback(_workers.reset, _workers.set(workers))
        yield
