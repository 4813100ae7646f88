import html
import os
import re
import shlex
import subprocess
import sys

import pytest
import yaml

from docs.generate import pages
from reportgen import Spec
from tests.support import COMMAND, ROOT, cli

DOCS = ROOT / "docs"
GUIDES = sorted(DOCS.glob("guides/*.md"))
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md")), *GUIDES]
# A YAML block that starts so quotes a file which the guide's commands have written.
EXCERPT = re.compile(r"# From (\S+)\n")


def blocks(page):
    return re.findall(
        r"(?ms)^```(\w+)(?: file=(\S+))?\n(.*?)^```", page.read_text(encoding="utf-8")
    )


@pytest.mark.parametrize("name", pages())
def test_generated_pages_are_fresh(name):
    assert (DOCS / name).read_text(encoding="utf-8") == pages()[name], "run: make docs"


def test_the_ten_minute_start_runs_as_written(tmp_path):
    for language, file, text in blocks(DOCS / "start.md"):
        if file:
            (tmp_path / file).write_text(text)
        elif language == "python":
            done = subprocess.run(
                [sys.executable, "-c", text], cwd=tmp_path, capture_output=True, text=True
            )
            assert done.stdout.startswith("do_not_rely fail 0.957"), done.stderr
        else:
            for line in text.splitlines():
                done = cli(*shlex.split(line, comments=True)[1:], cwd=tmp_path)
                assert done.returncode == line.endswith("# exits with 1"), (line, done.stderr)
    assert len(list(tmp_path.glob("reports/screening/*/report.pdf"))) == 1
    assert (tmp_path / "audit/report.md").exists()


def is_part(part, whole):
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(key in whole and is_part(value, whole[key]) for key, value in part.items())
    return part == whole


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.stem)
def test_a_guide_runs_as_written_and_quotes_its_reports(guide, tmp_path, tmp_path_factory):
    launcher = tmp_path_factory.mktemp("bin") / "reportgen"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    launcher.chmod(0o755)
    env = os.environ | {"PATH": f"{launcher.parent}{os.pathsep}{os.environ['PATH']}"}

    for language, file, text in blocks(guide):
        if file:
            (tmp_path / file).write_text(text, encoding="utf-8")
        elif excerpt := EXCERPT.match(text):
            whole = yaml.safe_load((tmp_path / excerpt[1]).read_text(encoding="utf-8"))
            assert is_part(yaml.safe_load(text), whole), excerpt[1]
        elif language == "sh":
            for line in text.splitlines():
                done = subprocess.run(
                    ["sh", "-c", line], cwd=tmp_path, env=env, capture_output=True, timeout=900
                )
                expected = 1 if line.endswith("# exits with 1") else 0
                assert done.returncode == expected, (line, done.stderr)

    page = guide.read_text(encoding="utf-8")
    opened = re.findall(r"Open `(\S+)`", page)
    assert opened
    assert [path for path in opened if not (tmp_path / path).exists()] == []

    markup = " ".join(path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.html"))
    reports = words(html.unescape(re.sub(r"<[^>]+>", " ", markup)))
    quotes = [words(re.sub(r"(?m)^>", "", quote)) for quote in re.findall(r"(?m)(?:^>.*\n)+", page)]
    assert quotes
    assert [quote for quote in quotes if quote not in reports] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    names = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [name for name in names if f"]({name})" not in readme] == []


def test_every_spec_fragment_is_valid():
    fragments = [
        yaml.safe_load(text)
        for page in PAGES
        for language, file, text in blocks(page)
        # These may be partial. The guide's own test compares or runs them.
        if language == "yaml" and not (page in GUIDES and (file or EXCERPT.match(text)))
    ]
    specs = [keys for keys in fragments if isinstance(keys, dict) and "jobs" not in keys]
    assert len(specs) > 8
    for keys in specs:
        assert Spec.model_validate({"version": 1} | keys).model_fields_set >= keys.keys()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.+)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_find_them(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    lost = [
        f"{target}#{anchor}"
        for target, anchor in links
        if anchor not in anchors(page.parent / target if target else page)
    ]
    assert lost == []
