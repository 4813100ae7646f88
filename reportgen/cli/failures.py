"""How a command ends early: the exit code and complaint for each error, and the signals."""

import signal
import sys
import traceback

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
