"""Starting a process that works for the command, and never outlives it."""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def usable_cores() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    # A container sees all of its host's cores, and may have a quota of their time.
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    return cores


@contextmanager
def _signals_held(is_forked: bool) -> Iterator[None]:
    """A new process inherits this, so Ctrl-C cannot interrupt it while Python starts."""
    with ExitStack() as cleanup:
        if sys.platform != "win32":
            if not is_forked:
                # Its start would let the signals through again.
                resource_tracker.ensure_running()
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
            cleanup.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
        yield


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _follow(
    serve: Callable[[Connection], None], parent: Connection, scratch: str, gc_threshold: int
) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # The command answers Ctrl-C and a hang-up.
    for number in _STOPS:
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
    # matplotlib locks its font cache, and a killed process would leave it locked for the others.
    tempfile.tempdir = os.environ["MPLCONFIGDIR"] = scratch
    gc.set_threshold(gc_threshold)
    with suppress(EOFError, ConnectionError):
        serve(parent)


def start_process(
    serve: Callable[[Connection], None], cleanup: ExitStack
) -> tuple[BaseProcess, Connection]:
    """`serve` must pickle, and gets the pipe's other end. `cleanup` kills it, and clears its files.

    Raises OSError where a sandbox allows no further process.
    """
    # A fork server, the default from Python 3.14, would outlive the command's temporary folder.
    is_forked = multiprocessing.get_start_method() == "fork"
    context = multiprocessing.get_context("fork" if is_forked else "spawn")
    scratch = cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    ours, theirs = context.Pipe()
    cleanup.enter_context(ours)
    with theirs, _signals_held(is_forked):
        arguments = serve, theirs, scratch, gc.get_threshold()[0]
        process: BaseProcess = context.Process(target=_follow, args=arguments)  # type: ignore[attr-defined]
        process.start()
        cleanup.callback(process.join)
        cleanup.callback(process.kill)
    return process, ours
