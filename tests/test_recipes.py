"""The commands in docs/scheduling.md, run by a shell on the page's own spec."""

import ast
import os
import re
import shlex
import shutil
import subprocess

import pytest
import yaml

from tests.support import COMMAND, ROOT, csv_text

PAGE = (ROOT / "docs/scheduling.md").read_text(encoding="utf-8")


def blocks(heading):
    return re.findall(r"^```\w+\n(.*?)^```", PAGE.split(f"# {heading}\n")[1], re.S | re.M)


@pytest.fixture
def models(tmp_path):
    audits = tmp_path / "models/audits"
    (audits / "scored").mkdir(parents=True)
    spec, policy, *_ = blocks("A policy, variables and waivers")
    (audits / "fraud.yaml").write_text(spec)
    (audits / "policy.yaml").write_text(policy)
    labels = ["fraud", "legit"] * 60
    table = {"payment_id": range(120), "label": labels, "decision": ["legit", *labels[1:]]}
    (audits / "scored/2026-11.csv").write_text(csv_text(table))
    return audits.parent


def shell(script, folder, **env):
    # It is always the 3rd of December here, also where `date` is not GNU's.
    prelude = f"""
        reportgen() {{ {shlex.join(COMMAND)} "$@"; }}
        date() {{ [ "$*" = "-d 15 days ago +%Y-%m" ] && echo 2026-11; }}
    """
    done = subprocess.run(
        ["sh", "-ec", prelude + script],
        cwd=folder,
        env=os.environ | env,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_cron_then_verify_and_render(models):
    command = blocks("cron")[0].splitlines()[-1].split(maxsplit=5)[5]
    assert not re.search(r"(?<!\\)%", command), "cron ends the command at a bare %"
    shell(
        command.replace("\\%", "%").replace("/srv/models", shlex.quote(str(models))), models.parent
    )
    assert (models / "reports/fraud/2026-11/report.pdf").exists()
    assert "Verified" in shell(blocks("Reproducing a result")[0], models)
    assert (models / "again/report.html").exists()


def test_github_actions(models):
    steps = yaml.safe_load(blocks("GitHub Actions")[0])["jobs"]["audit"]["steps"]
    commands = [step["run"] for step in steps if "install" not in step.get("run", "install")]
    shell("\n".join(commands), models, GITHUB_STEP_SUMMARY="summary.md")
    assert "Recall" in (models / "summary.md").read_text(encoding="utf-8")
    uploaded = {path.suffix for path in models.glob(steps[-1]["with"]["path"])}
    assert uploaded == {".pdf", ".md", ".xml", ".json"}


def test_airflow(models):
    nodes = ast.walk(ast.parse(blocks("Airflow")[0]))
    task = {node.arg: node.value for node in nodes if isinstance(node, ast.keyword)}
    env = {"MONTH": "2026-11", "DAY": "2026-12-03"}
    assert ast.literal_eval(task["env"]).keys() == env.keys()
    shell(ast.literal_eval(task["bash_command"]), models, **env)
    assert (models / "reports/fraud/2026-11/report.pdf").exists()


def test_the_diff_of_two_checkouts_shows_the_policy(models):
    shutil.copytree(models, models.parent / "base")
    policy = models / "audits/policy.yaml"
    policy.write_text(policy.read_text().replace("min_cases: 50", "min_cases: 5"))
    text = shell(blocks("Reviewing a change")[0].splitlines()[-1], models)
    assert "### Loosened\n\n- `checks.low_support.min_cases`" in text
