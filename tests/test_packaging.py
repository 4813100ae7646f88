import os
import subprocess
import sys

from tests.support import ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_wheel_writes_a_pdf_outside_the_checkout(tmp_path):
    site, work = tmp_path / "site", tmp_path / "work"
    # With neither --wheel nor --sdist, the wheel is built from the sdist.
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    run(
        sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", site, wheel
    )
    work.mkdir()
    there = {"cwd": work, "env": os.environ | {"PYTHONPATH": str(site)}}
    imported = run(sys.executable, "-c", "import reportgen; print(reportgen.__file__)", **there)
    assert imported.strip() == str(site / "reportgen/__init__.py")
    run(site / "bin/reportgen", "init", "demo", **there)
    run(site / "bin/reportgen", "run", "demo/report.yaml", **there)
    (pdf,) = work.glob("reports/*/*/report.pdf")
    assert pdf.read_bytes().startswith(b"%PDF-")
