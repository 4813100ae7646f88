import os
import subprocess
import sys

import pytest

from reportgen import tuning

PROGRAM = """
import os, sys
from pathlib import Path
from reportgen import tuning
tuning._PROCESSORS = Path(sys.argv[1])
tuning.tune_process()
import numpy
print(os.environ.get("NPY_DISABLE_CPU_FEATURES"), numpy.sort([2.0, 1.0]).tolist())
"""


def tuned(tmp_path, vendor, family, **variables):
    processors = tmp_path / "cpuinfo"
    if vendor:
        processors.write_text(f"processor\t: 0\nvendor_id\t: {vendor}\ncpu family\t: {family}\n")
    clean = {name: value for name, value in os.environ.items() if not name.startswith("NPY_")}
    command = [sys.executable, "-c", PROGRAM, str(processors)]
    return subprocess.check_output(command, env=clean | variables, text=True).strip()


@pytest.mark.skipif(not tuning._numpy_may_drop_features(), reason="needs NumPy's Linux wheel")
def test_zen_4_sorts_without_avx_512(tmp_path):
    assert tuned(tmp_path, "AuthenticAMD", 25) == "X86_V4 [1.0, 2.0]"


@pytest.mark.parametrize(
    ("vendor", "family"), [("GenuineIntel", 6), ("AuthenticAMD", 26), (None, None)]
)
def test_other_processors_are_left_alone(tmp_path, vendor, family):
    assert tuned(tmp_path, vendor, family) == "None [1.0, 2.0]"


def test_the_users_own_setting_stands(tmp_path):
    assert tuned(tmp_path, "AuthenticAMD", 25, NPY_DISABLE_CPU_FEATURES="") == "[1.0, 2.0]"
