"""The time and memory that a whole process takes."""

import os
import subprocess
import sys
import time
from typing import NamedTuple


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    # The peak of the largest process.
    megabytes: float


def measured(command: list[str], variables: dict[str, str] | None = None) -> Usage:
    start = time.perf_counter()
    environment = os.environ | (variables or {})
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return Usage(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
