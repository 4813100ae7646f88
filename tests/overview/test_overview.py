import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

import reportgen
from tests.support import ROOT, audit_tables, counted

TARGET = {"metric": "recall", "min": 0.75}


@pytest.fixture
def store(tmp_path):
    """Audits 1,000 positive and 1,000 negative cases, with 100 false alarms."""

    def write(name, edition="2026-10", caught=900, ran="2026-11-02", formats="json", **keys):
        table = counted(caught, 100, 1000 - caught, 900) | {"day": [f"{edition[:7]}-15"] * 4}
        keys = {"requirements": [TARGET], "columns": {"time": "day"}, "positive_class": 1} | keys
        result = audit_tables(tmp_path, table, as_of=ran, name=name, edition=edition, **keys)
        folder = tmp_path / "reports" / name.replace("/", "-") / edition
        reportgen.write(result, folder, formats)
        return folder

    return write


@pytest.fixture
def overview(command):
    def run(*options, as_of="2026-11-05", formats="html,md"):
        done = command("overview", "reports", "--as-of", as_of, "--format", formats, *options)
        assert done.err == ""
        return json.loads(text("json")) | {"code": done.code}

    return run


def text(suffix):
    return Path(f"reports/overview.{suffix}").read_text(encoding="utf-8")


def concerns(page):
    return [(entry["kind"], entry["subject"]) for entry in page["attention"]]


def test_the_newly_failing_come_first_and_the_mended_are_not_listed(store, overview):
    for name, before, now in (("always", 500, 500), ("mended", 500, 900), ("new", 900, 500)):
        store(name, "2026-09", before, ran="2026-10-02")
        store(name, "2026-10", now)
    page = overview()
    assert concerns(page) == [("newly_failing", "new"), ("failing", "always")]
    assert "2 bad audits in a row, since September 2026" in page["attention"][1]["text"]
    assert [
        (one["edition"], one["conclusion"], one["headline"] is None)
        for one in page["models"]["new"]["editions"]
    ] == [("2026-09", "keep", False), ("2026-10", "falls_short", False)]
    assert (page["code"], overview("--fail-on", "never")["code"]) == (1, 0)


def test_rerunning_an_old_failing_month_does_not_set_the_exit_code(store, overview):
    store("a", "2026-10")
    store("a", "2026-09", caught=500, ran="2026-11-04")
    assert overview()["code"] == 0


def test_only_the_same_currency_and_period_are_added(store, overview):
    # 100 false alarms at 1, and 100 misses at 10.
    for name, edition, currency in (
        ("a", "2026-10", "USD"),
        ("b", "2026-10", "USD"),
        ("c", "2026-10", "EUR"),
        ("d", "2026-09", "USD"),
        ("e", "2026-10", None),
    ):
        store(name, edition, costs={"fp": 1, "fn": 10, "currency": currency})
    assert [(one["currency"], one["total"], one["models"]) for one in overview()["money"]] == [
        ("EUR", 1100, ["c"]),
        ("USD", 2200, ["a", "b"]),
        ("USD", 1100, ["d"]),
    ]
    assert "<b>$2,200</b> for a and b, Oct 15, 2026." in text("html")
    assert "<b>1,100 points</b><small>not money" in text("html")


@pytest.mark.parametrize(
    ("day", "kinds"),
    [
        ("2026-11-09", []),
        ("2026-11-10", ["waiver_expiring"]),
        ("2026-12-10", ["waiver_expiring"]),
        ("2026-12-11", ["waiver_expired"]),
        ("2026-12-18", ["overdue", "waiver_expired"]),
    ],
)
def test_deadlines_go_by_the_date(store, overview, day, kinds):
    waived = {"metric": "precision", "min": 0.99, "waive": {"reason": "x", "until": "2026-12-10"}}
    for edition in ("2026-09", "2026-10"):
        store("a", edition, requirements=[TARGET, waived])
    page = overview(as_of=day)
    assert [kind for kind, _ in concerns(page)] == kinds
    assert page["code"] == ("overdue" in kinds)


def test_a_lowered_target_is_listed_and_a_raised_one_is_not(store, overview):
    for name, rules in (
        ("down", [TARGET | {"min": 0.6}]),
        ("gone", []),
        ("up", [TARGET | {"min": 0.8}]),
    ):
        store(name, "2026-09")
        store(name, "2026-10", requirements=rules)
    page = overview()
    assert concerns(page) == [("loosened", "down"), ("loosened", "gone")]
    assert re.search("75%.*60%", page["attention"][0]["text"])
    assert "the target for recall is gone" in page["attention"][1]["text"]


def test_specs_name_the_missing_audits_and_a_policy_is_none(store, overview):
    store("fraud-north")
    Path("policy.yaml").write_text("version: 1")
    Path("loans.yaml").write_text("extends: policy.yaml\ndata: {test: x.csv}")
    Path("fraud.yaml").write_text("vars: {r: null}\nname: fraud-${r}\ndata: {test: x.csv}")
    Path("bad.yaml").write_text("a: [")
    page = overview("--specs", "*.yaml")
    assert concerns(page) == [("missing", "loans"), ("unreadable", "bad.yaml")]
    assert overview("--specs", "fraud.yaml")["code"] == 0
    for fail_on, code in (("fail", 1), ("never", 0)):
        assert overview("--specs", "loans.yaml", "--fail-on", fail_on)["code"] == code


def test_a_result_without_a_conclusion_appears_by_its_verdict(overview):
    verdicts = {}
    for folder in (ROOT / "tests/fixtures").glob("v1*"):
        stored = json.loads((folder / "report.json").read_bytes())
        kind = "needs_attention" if folder.name == "v1-conclusion" else None
        verdicts[stored["name"]] = [(stored["verdict"], kind)]
        shutil.copytree(folder, Path("reports", folder.name))
    assert len(verdicts) > 1
    assert {
        name: [(one["verdict"], one["conclusion"]) for one in model["editions"]]
        for name, model in overview()["models"].items()
    } == verdicts


def test_damaged_results_are_named_and_the_last_sound_one_counts(store, overview):
    (store("a", "2026-08") / "report.json").write_text("[")
    store("a", "2026-09")
    path = store("a", "2026-10") / "report.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"checks": 3}))
    page = overview()
    assert page["damaged"] == ["a/2026-08/report.json", "a/2026-10/report.json"]
    assert [one["edition"] for one in page["models"]["a"]["editions"]] == ["2026-09"]
    assert "a/2026-10/report.json" in text("html")
    assert page["code"] == 1


def test_a_large_result_is_read_in_any_layout_unless_it_is_cut_off(store, overview):
    about = {f"note {number}": "x" * 500 for number in range(250)}
    months = ("2026-07", "2026-08", "2026-09", "2026-10")
    cut, reordered, *_ = (store("a", month, about=about) / "report.json" for month in months)
    assert cut.stat().st_size > 100_000
    cut.write_bytes(cut.read_bytes()[:-50])
    document = json.loads(reordered.read_bytes())
    reordered.write_text(json.dumps(document, indent=1, sort_keys=True) + "\n")
    page = overview()
    assert page["damaged"] == ["a/2026-07/report.json"]
    assert [one["headline"] for one in page["models"]["a"]["editions"]] == [0.9] * 3


def test_of_two_results_for_an_edition_the_worse_counts_and_both_are_named(store, overview):
    shutil.copytree(store("a", caught=500), "reports/0")
    store("a")
    assert concerns(overview()) == [("failing", "a"), ("duplicate", "a")]


def test_names_stay_text_and_links_are_quoted(store, overview, command):
    store("<i>a #1 *模*", formats="html")
    overview()
    assert "<i>" not in text("html") + text("md")
    assert r"&lt;i&gt;a \#1 \*模\*" in text("md")
    command("overview", "reports", "--out", "site", "--format", "html")
    link = "../reports/%3Ci%3Ea%20%231%20%2A%E6%A8%A1%2A/2026-10/report.html"
    assert f'href="{link}"' in Path("site/overview.html").read_text(encoding="utf-8")


def test_long_markdown_says_how_much_it_leaves_out(store, overview):
    stored = json.loads((store("m", caught=500) / "report.json").read_bytes())
    overview()
    assert "Cut short" not in text("md")
    for number in range(49):
        Path(f"reports/{number}").mkdir()
        Path(f"reports/{number}/report.json").write_text(
            json.dumps(stored | {"name": f"m{number}"})
        )
    overview()
    assert len(text("md")) <= 3000
    # Each of the 50 has a line for attention, and one for its latest audit.
    left_out = 100 - text("md").count("\n- ")
    assert f"Cut short: {left_out} more lines" in text("md")


@pytest.mark.parametrize(("language", "stamp"), [("en", "Falls short"), ("zh", "未达要求")])
def test_it_renders_as_a_pdf_with_links_and_the_same_bytes_twice(store, overview, language, stamp):
    store("a b", "2026-09")
    store("a b", caught=500)
    runs = []
    for _ in range(2):
        overview("--language", language, formats="html,pdf,md")
        runs.append({path: path.read_bytes() for path in Path("reports").glob("overview.*")})
    assert len(runs[0]) == 4
    assert runs[0] == runs[1]
    (page,) = PdfReader("reports/overview.pdf").pages
    assert stamp in page.extract_text()
    assert "a%20b/2026-09/report.json" in {link["/A"]["/URI"] for link in page["/Annots"]}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["nowhere"], "is no folder"),
        (["."], "holds no report.json"),
        ([".", "--specs", "*.yml"], "matches no file"),
        ([".", "--format", "junit"], "unknown format"),
    ],
)
def test_wrong_usage_is_refused(command, arguments, complaint):
    done = command("overview", *arguments)
    assert done.code == 2
    assert complaint in done.err


@pytest.mark.slow
def test_the_team_example_shows_what_its_specs_promise(command, overview):
    assert command("init", "--example", "team").code == 0
    for line in Path("run.sh").read_text().splitlines():
        if line.startswith("audit 2026"):
            _, month, day, *patterns = shlex.split(line)
            specs = [path for pattern in patterns for path in Path().glob(pattern)]
            options = "--var", f"month={month}", "--as-of", day, "--format", "json"
            assert command("run", *specs, *options).err == ""
    assert set(concerns(overview("--specs", "models/*.yaml"))) >= {
        ("newly_failing", "card-fraud"),
        ("decaying", "transfer-fraud"),
        ("overdue", "defects"),
        ("waiver_expiring", "spam"),
        ("loosened", "churn"),
    }
