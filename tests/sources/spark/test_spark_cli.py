"""`--engine spark` in a process of its own, which starts and stops its session."""

import json

import pytest

from tests.support import cli

SPEC = """\
version: 1
data: {test: a.csv}
columns: {truth: t, prediction: p}
positive_class: spam
"""
DEFAULTS = """\
spark.master local[1]
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
spark.ui.enabled false
spark.sql.shuffle.partitions 2
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    for name in ("THREADS", "MEMORY_LIMIT", "SPILL"):
        monkeypatch.delenv(f"REPORTGEN_{name}", raising=False)
    (tmp_path / "report.yaml").write_text(SPEC)
    (tmp_path / "a.csv").write_text("t,p\nspam,spam\nspam,ham\nham,ham\nham,ham\n")
    (tmp_path / "spark-defaults.conf").write_text(DEFAULTS)
    # With no pandas and no pyarrow to import, as after installing only the spark extra.
    (hidden := tmp_path / "hidden").mkdir()
    for name in ("pandas", "pyarrow"):
        (hidden / f"{name}.py").write_text(f"raise ModuleNotFoundError(name={name!r})")
    env = {
        "SPARK_CONF_DIR": str(tmp_path),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYTHONPATH": str(hidden),
    }
    command = ["run", "report.yaml", "--engine", "spark", "--format", "json", "--out", "out"]
    return lambda **more: cli(*command, "--fail-on", "never", cwd=tmp_path, env=env | more)


def test_run_writes_the_report_and_nothing_else(run, tmp_path):
    before = set(tmp_path.iterdir())
    done = run()
    assert done.returncode == 0, done.stderr
    result = json.loads((tmp_path / "out" / "report.json").read_text())
    assert result["provenance"]["engine"] == "spark"
    assert result["overall"]["outcomes"] == {"tp": 1, "fp": 0, "fn": 1, "tn": 2}
    assert set(tmp_path.iterdir()) - before == {tmp_path / "out"}
    assert "[Stage" not in done.stderr


def test_missing_java_is_a_failure_of_the_environment(run, tmp_path):
    done = run(JAVA_HOME=str(tmp_path / "no-java"))
    assert done.returncode == 3
    assert "Java 17" in done.stderr
    assert "Traceback" not in done.stderr
