"""Several audits at once, in processes that load their libraries once and take spec after spec."""

import io
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import (
    AbstractContextManager,
    ExitStack,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
    suppress,
)
from dataclasses import dataclass, field, replace
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

from reportgen.cli.failures import failure_of, received_signals
from reportgen.cli.schedule import Job, Schedule
from reportgen.errors import InputError, SetupError
from reportgen.escapes import printable
from reportgen.processes import start_process
from reportgen.sources.base import Resources
from reportgen.spec.models import Spec

Progress = Callable[[], AbstractContextManager[Callable[[str], None]]]
Audit = Callable[[Spec, Path, Resources, Progress], str]
Aside = Callable[[], AbstractContextManager[None]]

# For a worker to take back a half-written report, before it is killed.
_SECONDS_TO_STOP = 2


@dataclass
class _Outcome:
    # The name of the stream, and the text.
    printed: list[tuple[str, str]] = field(default_factory=list)
    verdict: str = ""
    failure: tuple[int, str] | None = None
    lacked_memory: bool = False


class _Recorder(io.StringIO):
    """Stands in for a stream, and is a terminal if that is one, so that colours are kept."""

    def __init__(self, stream: str, outcome: _Outcome) -> None:
        super().__init__()
        self._stream, self._outcome = stream, outcome
        self._is_terminal: bool = getattr(sys, stream).isatty()

    def isatty(self) -> bool:
        return self._is_terminal

    def write(self, text: str) -> int:
        self._outcome.printed.append((self._stream, text))
        return len(text)


def _lacks_memory(error: BaseException | None) -> bool:
    from duckdb import OutOfMemoryException

    return error is not None and (
        isinstance(error, MemoryError | OutOfMemoryException) or _lacks_memory(error.__context__)
    )


def _stop_once(number: int, frame: object) -> None:
    # A supervisor may signal the command and its workers, and the command then does so again.
    if not received_signals:
        received_signals.append(number)
        sys.exit(128 + number)


def _serve(audit: Audit, aside: Aside, parent: Connection) -> None:
    """Answers each job with its steps, as texts, and then its outcome."""
    signal.signal(signal.SIGTERM, _stop_once)

    def steps() -> AbstractContextManager[Callable[[str], None]]:
        return nullcontext(parent.send)

    with aside():
        while not received_signals:
            (spec, folder), resources = parent.recv()
            outcome = _Outcome()
            output, errors = _Recorder("stdout", outcome), _Recorder("stderr", outcome)
            with redirect_stdout(output), redirect_stderr(errors):
                try:
                    outcome.verdict = audit(spec, folder, resources, steps)
                except Exception as error:
                    if received_signals:
                        break
                    outcome.failure, outcome.lacked_memory = failure_of(error), _lacks_memory(error)
            parent.send(outcome)
    sys.exit(128 + received_signals[0])


def _death(code: int | None) -> str:
    if code == -9:
        return (
            "Its process was killed, as when the machine runs out of memory. "
            "Lower --memory-limit or --threads, and run it again."
        )
    how = f"signal {-code}" if code and code < 0 else f"exit code {code}"
    return f"Its process ended early, with {how}. This is no failed audit. Run it again."


class _Worker(NamedTuple):
    process: BaseProcess
    pipe: Connection
    cleanup: ExitStack
    spill: Path | None


class Pool(ExitStack):
    """Ask for each job's verdict in their order. Where no process can be had, it is run then."""

    def __init__(
        self,
        jobs: Mapping[Path, Job],
        resources: Resources,
        audit: Audit,
        aside: Aside,
        progress: Progress,
    ) -> None:
        super().__init__()
        self._jobs, self._resources = jobs, resources
        self._audit, self._progress = audit, progress
        self._schedule = Schedule(jobs, resources)
        # Only a lone worker leaves a core for one of its own.
        self._aside: Aside = aside if self._schedule.workers == 1 else nullcontext
        self._unfinished = list(jobs)
        self._idle: list[_Worker] = []
        self._running: dict[Path, _Worker] = {}
        self._outcomes: dict[Path, _Outcome] = {}

    def __exit__(self, *failure: object) -> None:
        workers = [*self._idle, *self._running.values()]
        try:
            for worker in workers:
                worker.process.terminate()
            deadline = time.monotonic() + _SECONDS_TO_STOP
            for worker in workers:
                worker.process.join(max(0, deadline - time.monotonic()))
        finally:
            super().__exit__(None, None, None)

    def verdict(self, key: Path) -> str:
        """Prints what the job printed, and raises its failure."""
        self._hand_out()
        while key not in self._outcomes:
            if not self._running:
                self._unfinished.remove(key)
                return self._audit(*self._jobs[key], self._resources, self._progress)
            self._await_one()
            self._hand_out()
        outcome = self._outcomes.pop(key)
        for stream, text in outcome.printed:
            print(text, end="", file=getattr(sys, stream), flush=True)
        if outcome.failure:
            code, complaint = outcome.failure
            raise (InputError if code == 2 else SetupError)(complaint)
        return outcome.verdict

    def _hand_out(self) -> None:
        for place, key in enumerate(self._unfinished):
            if len(self._running) == self._schedule.workers:
                return
            others = (*self._running, *self._unfinished[:place])
            may_start = all(self._schedule.may_overlap(key, other) for other in others)
            if key in self._running or not may_start:
                continue
            if (worker := self._free_worker()) is None:
                return
            self._running[key] = worker
            resources = replace(self._schedule.resources_of(key), spill=worker.spill)
            # If it has just died, waiting for it shows that.
            with suppress(OSError):
                worker.pipe.send((self._jobs[key], resources))

    def _free_worker(self) -> _Worker | None:
        while self._idle:
            if (worker := self._idle.pop()).process.is_alive():
                return worker
        cleanup, spill = self.enter_context(ExitStack()), self._resources.spill
        try:
            if spill:
                # A killed worker cannot clear what it spilled.
                own = tempfile.TemporaryDirectory(prefix="reportgen-", dir=spill)
                spill = Path(cleanup.enter_context(own))
            process, pipe = start_process(partial(_serve, self._audit, self._aside), cleanup)
        except OSError:
            cleanup.close()
            return None
        return _Worker(process, pipe, cleanup, spill)

    def _await_one(self) -> None:
        with self._progress() as show:
            key, outcome = self._next_outcome(show)
        worker = self._running.pop(key)
        if outcome is None:
            worker.process.join(_SECONDS_TO_STOP)
            worker.cleanup.close()
            outcome = _Outcome(failure=(3, _death(worker.process.exitcode)))
        else:
            self._idle.append(worker)
        if outcome.lacked_memory and key not in self._schedule.alone:
            # It may pass with the whole of the limit.
            self._schedule.alone.add(key)
        else:
            self._unfinished.remove(key)
            self._outcomes[key] = outcome

    def _next_outcome(self, show: Callable[[str], None]) -> tuple[Path, _Outcome | None]:
        """None from a worker that died."""
        while True:
            ready = wait([worker.pipe for worker in self._running.values()])
            key = next(key for key, worker in self._running.items() if worker.pipe in ready)
            try:
                message = self._running[key].pipe.recv()
            except (EOFError, OSError):
                return key, None
            if isinstance(message, _Outcome):
                return key, message
            show(printable(f"{key}: {message}"))
