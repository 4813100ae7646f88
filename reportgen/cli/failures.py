"""How a command ends early: its exit code and complaint, signals, and streams that fail."""

import io
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO, cast

from reportgen.errors import InputError, SetupError
from reportgen.escapes import printable

# Each signal so far, since DuckDB and SQLite replace what a handler raises.
received_signals: list[int] = []
# Windows has none.
_HANG_UP = getattr(signal, "SIGHUP", None)


def stop_on_signals() -> None:
    received_signals.clear()

    def stop(number: int, frame: object) -> None:
        received_signals.append(number)
        if number == _HANG_UP:
            # Both the shell and the terminal send it, and the second must not end the clearing.
            signal.signal(number, signal.SIG_IGN)
        # As an exception, so that the temporary folders are still cleared.
        sys.exit(128 + number)

    signal.signal(signal.SIGTERM, stop)
    # A shell starts a background job with Ctrl-C ignored, and nohup one with the hang-up ignored.
    for number in filter(None, (signal.SIGINT, _HANG_UP)):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def failure_of(error: Exception) -> tuple[int, str]:
    """The exit code and the complaint."""
    if isinstance(error, InputError):
        return 2, str(error)
    if isinstance(error, SetupError | OSError | MemoryError):
        return 3, str(error) or "Out of memory."
    # Python's own exit code, 1, would read as a failed audit.
    apology = "reportgen failed. This is a fault in the program, not a failed audit."
    return 3, "".join(traceback.format_exception(error)) + apology


def complain(text: str) -> None:
    # A message may hold any name from the spec, the data or the disk.
    for line in text.split("\n"):
        print(printable(line), file=sys.stderr)


class GuardedStream:
    """Keeps a write error instead of raising it, since Typer and Rich would exit with 1."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.error: OSError | None = None
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _keeping_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.error = error
            # Python flushes once more as it exits, and a failure then would change the exit code.
            with Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())

    def write(self, text: str) -> int:
        with self._keeping_errors():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._keeping_errors():
            self._stream.flush()


@contextmanager
def guarded_streams() -> Iterator[GuardedStream]:
    """Guards both, and yields standard output."""
    with ExitStack() as cleanup:

        def guarded(stream: TextIO | None) -> GuardedStream:
            # Python has None for a stream that was closed before it started.
            guard = GuardedStream(stream or cleanup.enter_context(Path(os.devnull).open("w")))
            cleanup.callback(guard.flush)
            return guard

        output, errors = guarded(sys.stdout), guarded(sys.stderr)
        with redirect_stdout(cast(TextIO, output)), redirect_stderr(cast(TextIO, errors)):
            yield output
