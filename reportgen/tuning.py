"""Speed settings for the command's own process. They take effect only before NumPy loads."""

import atexit
import gc
import os
import re
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

_PROCESSORS = Path("/proc/cpuinfo")
_ZEN_4 = re.compile(r"AuthenticAMD\ncpu family\s*: 25\n")


def tune_process() -> None:
    # Imports and page layout make millions of objects that live to the end; sweeping them is waste.
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)
    # No matrix here is large enough to share out, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # On AMD's Zen 4, NumPy sorts five times as fast without AVX-512.
    if _is_zen_4() and _numpy_may_drop_features():
        os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4")


def _is_zen_4() -> bool:
    """Zen 3 shares the family, and has no AVX-512 to lose."""
    try:
        with _PROCESSORS.open() as lines:
            return bool(_ZEN_4.search("".join(islice(lines, 3))))
    except OSError:
        return False


def _numpy_may_drop_features() -> bool:
    """Its wheels may. A build for this very processor would refuse to load."""
    numpy = find_spec("numpy")
    is_wheel = numpy and numpy.origin and (Path(numpy.origin).parents[1] / "numpy.libs").is_dir()
    return bool(is_wheel) and "NPY_ENABLE_CPU_FEATURES" not in os.environ
