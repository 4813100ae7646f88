"""A process that loads matplotlib while the command audits, and then draws its charts.

Loading takes as long as a small audit, and a thread would only take turns with it. Only the
command asks for a worker: a program that imports reportgen draws in its own process.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from importlib import import_module

from reportgen.report.charts.chart import Chart

_worker: ContextVar[Executor | None] = ContextVar("chart_worker", default=None)


def start_drawing(name: str, chart: Chart, accent: str, language: str) -> Callable[[], str]:
    """Call the answer for the SVG. `name` keeps its ids apart from those of other charts."""
    draw = cache(partial(_draw_here, name, chart, accent, language))
    if (worker := _worker.get()) is None:
        return draw
    try:
        drawing = worker.submit(_draw_here, name, chart, accent, language)
    except BrokenExecutor:
        return draw
    # If the worker failed, drawing here either works or shows why.
    return lambda: draw() if drawing.exception() else drawing.result()


def _draw_here(name: str, chart: Chart, accent: str, language: str) -> str:
    # matplotlib is slow to load, and many reports have no chart.
    from reportgen.report.charts import drawing

    return drawing.draw_svg(name, chart, accent, language)


def _load_matplotlib() -> None:
    import_module("reportgen.report.charts.drawing")


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _follow_parent() -> None:
    """The command answers Ctrl-C, and if it is killed its worker must not stay behind."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _one_process() -> ProcessPoolExecutor:
    # A fork server, the default from Python 3.14, would outlive the command's temporary folder.
    method = "fork" if multiprocessing.get_start_method() == "fork" else "spawn"
    return ProcessPoolExecutor(1, multiprocessing.get_context(method), _follow_parent)


@contextmanager
def chart_worker() -> Iterator[None]:
    """Inside this block, `start_drawing` draws in the worker."""
    with ExitStack() as cleanup:
        # Some sandboxes allow no process or semaphore. The charts are then drawn here.
        with suppress(OSError, NotImplementedError):
            worker = cleanup.enter_context(_one_process())
            worker.submit(_load_matplotlib)
            cleanup.callback(_worker.reset, _worker.set(worker))
        yield
