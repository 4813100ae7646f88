"""The examples in docs/python.md, run by the tools that they are for."""

import os
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support import ROOT

PAGE = (ROOT / "docs/python.md").read_text(encoding="utf-8")
FIRST, METHODS, GATE, TRACKING = re.findall(r"^```python\n(.*?)^```", PAGE, re.S | re.M)


def python(*arguments, folder, **env):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | env,
        capture_output=True,
        text=True,
    )


def test_a_real_kernel_shows_page_one(tmp_path):
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, (FIRST, METHODS)))
    )
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    (shown,), (printed,) = (cell.outputs for cell in notebook.cells)
    assert "What should we do?" in shown.data["text/html"]
    assert len(shown.data["text/plain"]) < 500
    assert "data: {test: predictions.parquet}" in printed.text
    assert "positive_class: 1\n" in printed.text


@pytest.mark.parametrize(
    ("bar", "code", "words"), [("0.7", 0, "1 passed"), ("0.99", 1, "under 99%")]
)
def test_the_gate(tmp_path, bar, code, words):
    (tmp_path / "test_model.py").write_text(FIRST + GATE.replace("0.7", bar))
    done = python("-m", "pytest", "-q", folder=tmp_path)
    assert done.returncode == code
    assert words in done.stdout


def test_mlflow_stores_the_metrics_and_the_files(tmp_path):
    read_back = """
run = mlflow.get_run(mlflow.last_active_run().info.run_id)
assert abs(run.data.metrics["recall"] - (risk[y_true == 1] >= 0.2).mean()) < 1e-9
print(sorted(file.path for file in mlflow.MlflowClient().list_artifacts(run.info.run_id)))
"""
    done = python(
        "-c",
        FIRST + TRACKING + read_back,
        folder=tmp_path,
        MLFLOW_TRACKING_URI=(tmp_path / "mlruns").as_uri(),
        MLFLOW_ALLOW_FILE_STORE="true",
        MLFLOW_DISABLE_TELEMETRY="true",
    )
    assert done.stdout.splitlines()[-1:] == ["['report.html', 'report.json']"], done.stderr
