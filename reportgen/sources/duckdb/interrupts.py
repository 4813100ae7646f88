"""Stopping a query on a signal. DuckDB would wait for its other threads to finish their tasks."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from duckdb import DuckDBPyConnection

# Windows has none.
_HANG_UP = [signal.SIGHUP] if hasattr(signal, "SIGHUP") else []


@contextmanager
def interruptible(connection: DuckDBPyConnection) -> Iterator[None]:
    """Inside this block, a handler of a stop signal that raises also ends the query."""

    def handle(usual: Callable[..., Any], *arguments: object) -> None:
        try:
            usual(*arguments)
        except BaseException:
            connection.interrupt()
            raise

    on_main_thread = threading.current_thread() is threading.main_thread()
    with ExitStack() as cleanup:
        for number in (signal.SIGINT, signal.SIGTERM, *_HANG_UP):
            usual = signal.getsignal(number)
            if on_main_thread and callable(usual):
                signal.signal(number, partial(handle, usual))
                cleanup.callback(signal.signal, number, usual)
        yield
