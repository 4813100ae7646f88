import copy
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from reportgen.changes.keys import changes_between
from reportgen.changes.meanings import Message, SpecValue
from reportgen.diff.wording import change_text
from reportgen.i18n import Locale, messages
from reportgen.spec.check_settings import Checks, CheckSettings
from reportgen.spec.load import load_spec
from reportgen.spec.models import Spec
from tests.cli.english import english_in
from tests.support import ROOT, some

ENGLISH, CHINESE = Locale("en"), Locale("zh")
VECTOR = "columns: {probabilities: output}\n"
BARE_MATRIX = "data: {test: {path: m.txt, header: false, matrix: {rows: truth}}}\n"


def changes(old, new):
    trees = ({"version": 1} | (yaml.load(text, yaml.BaseLoader) or {}) for text in (old, new))
    return changes_between(*(load_spec(tree, to_run=False) for tree in trees))


def rule(keys):
    return f"requirements: [{{metric: recall, {keys}}}]"


def waive(until):
    return f"waive: {{reason: Pilot, until: {until}}}"


@pytest.mark.parametrize(
    ("strict", "loose", "words"),
    [
        (rule("min: 0.8"), rule("min: 0.7"), "minimum for recall is lowered from 0.8 to 0.7"),
        (rule("max: 0.8"), rule("max: 0.9"), "maximum for recall is raised from 0.8 to 0.9"),
        (rule("min: 0.8, max: 0.9"), rule("max: 0.9"), "0.8, is removed"),
        (
            rule("min: 0.8, each: area"),
            "",
            "no longer required: recall in each “area” at least 0.8",
        ),
        (rule("min: 0.8, evidence: interval"), rule("min: 0.8"), "the estimate alone"),
        (rule("min: 0.8"), rule(f"min: 0.8, {waive('2027-01-31')}"), "until 2027-01-31: “Pilot”"),
        ("", f"checks: {{slice_gap: {{{waive('2027-01-31')}}}}}", "A new waiver"),
        (
            rule(f"min: 0.8, {waive('2027-01-31')}"),
            rule(f"min: 0.8, {waive('2028-01-31')}"),
            "extended from 2027-01-31 to 2028-01-31",
        ),
        ("", "checks: {regression: {enabled: false}}", "disabled"),
        ("", "checks: {selective_labels: {severity: warn}}", "only warns"),
        (
            "data: {test: d.csv}",
            "data: {test: d.csv}\nchecks: {low_support: {min_cases: 5}}",
            "from 30 to 5",
        ),
        ("", "checks: {slice_gap: {max_gap: 0.5}}", "less readily"),
        ("", "checks: {slice_gap: {alpha: 0.001}}", "less readily"),
        ("", "confidence: 0.8", "Intervals narrow"),
        ("", "data: {test: {where: {channel: web}}}", "no longer are"),
        ("data: {test: {where: {c: [a, b]}}}", "data: {test: {where: {c: a}}}", "no longer are"),
        ("", "data: {test: {on_missing: drop}}", "are dropped"),
        ("", "data: {test: {window: {months: 1}}}", "no longer are"),
        ("data: {test: {window: {months: 3}}}", "data: {test: {window: {months: 1}}}", "3 to 1"),
        ("data: {previous: old.csv}", "", "ends the check for regression"),
        ("columns: {id: key}", "", "repeated and leaked"),
        ("slices: [a, b]", "slices: [a]", "No longer searched for gaps: “b”"),
        ("review: {every_days: 30}", "", "never due"),
        ("hand_over: {below: 0.7, accuracy: 0.9}", "hand_over: {below: 0.7}", "err less"),
        ("max_flag_rate: 0.1", "max_flag_rate: 0.2", "flag more"),
        ("", "report: {sections: [matrix]}", "left out"),
    ],
)
def test_a_change_loosens_and_its_reverse_tightens(strict, loose, words):
    (change,) = changes(strict, loose)
    (reverse,) = changes(loose, strict)
    assert (change.kind, reverse.kind) == ("loosened", "tightened")
    assert words in change_text(ENGLISH, change)
    assert english_in(change_text(CHINESE, change) + change_text(CHINESE, reverse)) == []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("positive_class: fraud", "positive_class: legit"),
        ("costs: {fp: 5, fn: 500}", "costs: {fp: 5, fn: 50}"),
        ("costs: {fp: 5, fn: 500}", "costs: {fp: 5, fn: {column: amount}}"),
        ("costs: {matrix: {a: {b: 1}}}", "costs: {matrix: {a: {b: 2}}}"),
        ("scenario: fraud", "scenario: spam"),
        ("rename: {x: a}", "rename: {x: b}"),
        ("task: multilabel\nlabel_separator: ','", "task: multilabel\nlabel_separator: ';'"),
        (f"{VECTOR}classes: [a, b, c]", f"{VECTOR}classes: [b, a, c]"),
        (f"{BARE_MATRIX}classes: [a, b, c]", f"{BARE_MATRIX}classes: [b, a, c]"),
        ("data: {test: {where: {c: a}}}", "data: {test: {where: {c: b}}}"),
    ],
)
def test_a_redefinition_counts_as_loosened_either_way(one, other):
    assert [c.kind for c in changes(one, other) + changes(other, one)] == ["loosened"] * 2


def test_a_source_that_disowns_a_column_is_loosened():
    specs = [
        {"columns": {"id": "key"}, "data": {"test": own}} for own in ({}, {"columns": {"id": None}})
    ]
    (change,) = changes_between(*(load_spec({"version": 1} | s, to_run=False) for s in specs))
    assert change[:2] == ("loosened", "data.test.columns.id")


def test_a_metric_swapped_under_one_id_is_a_removed_bar():
    old = rule("id: a, min: 0.8")
    assert [c.kind for c in changes(old, old.replace("recall", "npv"))] == ["loosened", "tightened"]


def test_reordered_bars_on_one_metric_are_not_crossed():
    low, high = "{metric: recall, min: 0.5}", "{metric: recall, min: 0.9}"
    (change,) = changes(f"requirements: [{low}, {high}]", f"requirements: [{high}, {low}]")
    assert change[:2] == ("other", "requirements")
    assert change_text(ENGLISH, change) == "Only the order differs."


def test_every_limit_of_a_check_has_a_known_direction():
    limits = {name for _, settings in Checks() for name, _ in settings}
    for name in some(limits - CheckSettings.model_fields.keys()):
        assert name.startswith(("max_", "min_")) or name == "alpha"


def leaves(tree, path=()):
    if isinstance(tree, dict | list):
        for key, child in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from leaves(child, (*path, key))
    if path:
        yield path


def test_no_key_of_a_full_spec_goes_unmentioned():
    full = load_spec(ROOT / "tests/fixtures/v1/report.yaml", {"month": "2026-10"})
    written, tried = full.model_dump(mode="json", exclude_defaults=True), 0
    for *parents, last in leaves(written):
        place = edited = copy.deepcopy(written)
        for key in parents:
            place = place[key]
        del place[last]
        try:
            less = Spec.model_validate(edited)
        except ValueError:
            continue
        if less.model_dump() != full.model_dump():
            tried += 1
            for pair in ((full, less), (less, full)):
                found = changes_between(*pair)
                assert found, (*parents, last)
                for change in found:
                    assert change.key.startswith([*parents, last][0])
                    assert change_text(ENGLISH, change) != change_text(CHINESE, change)
    assert tried > 100


def test_a_change_to_the_policy_alone_shows_with_the_loosened_first(command):
    for side, title, bar, cases in (("old", "A", 0.8, 30), ("new", "<b>@all</b>", 0.7, 50)):
        Path(side).mkdir()
        Path(side, "policy.yaml").write_text(
            f"title: {title}\nchecks: {{low_support: {{min_cases: {cases}}}}}\n"
            + rule(f"min: {bar}")
        )
        Path(side, "report.yaml").write_text(
            "version: 1\nextends: policy.yaml\nvars: {month: null}\nedition: ${month}\n"
            "data: {test: d.csv}\n"
        )
    done = command("diff", "old/report.yaml", "new/report.yaml")
    assert done.code == 0
    order = ["1 of 3 changes", "Loosened", "0.8 to 0.7", "Tightened", "min_cases", "Other", "title"]
    assert sorted(order, key=done.out.index) == order
    assert "<b>" not in done.out
    assert "@all" not in done.out
    assert "No changes" in command("diff", "old/report.yaml", "old/report.yaml").out


def test_an_empty_default_is_not_a_required_variable(command):
    for name, default in {"a": "''", "b": "null"}.items():
        Path(f"{name}.yaml").write_text(f"version: 1\nvars: {{m: {default}}}\n")
    assert "`vars.m`: Changed from “” to " in command("diff", "a.yaml", "b.yaml").out


def test_a_changed_default_shows_even_where_var_overrides_it(command):
    for name in "ab":
        Path(f"{name}.yaml").write_text(f"version: 1\nvars: {{m: {name}}}\n")
    assert (
        "`vars.m`: Changed from “a” to “b”"
        in command("diff", "a.yaml", "b.yaml", "--var", "m=c").out
    )


def test_a_change_is_a_message_key_and_values():
    (change,) = changes("title: A", "title: B")
    values = {"old": SpecValue("A"), "new": SpecValue("B")}
    assert change == ("other", "title", (Message("changes.changed", values),))


def test_finding_changes_loads_neither_numpy_nor_babel():
    script = "import sys, reportgen.changes.keys; print({'numpy', 'babel'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("old", "new", "kind", "words"),
    [
        ({}, {"judge_by": "rules"}, "loosened", "Only the rules"),
        ({"judge_by": "rules"}, {}, "tightened", "conclusion now counts"),
        ({}, {"wording": {"case": "理赔"}}, "other", "words change"),
        ({"wording": {"case": "理赔"}}, {"wording": {"case": "贷款"}}, "other", "words change"),
    ],
)
def test_judge_by_has_a_direction_and_wording_has_none(old, new, kind, words):
    specs = [Spec.model_validate({"version": 1} | keys) for keys in (old, new)]
    (change,) = changes_between(*specs)
    assert change.kind == kind
    assert words in change_text(ENGLISH, change)


def test_no_chinese_message_holds_english():
    for key, text in messages("zh").items():
        if key.startswith(("diff.", "changes.", "verify.")):
            assert english_in(text) == [], key
    assert english_in(messages("en")["changes.reordered"])


def test_the_newer_spec_or_the_option_sets_the_language(command):
    Path("en.yaml").write_text("version: 1\n" + rule("min: 0.8"))
    Path("zh.yaml").write_text("version: 1\nlanguage: zh\ntitle: <b>{old}\n" + rule("min: 0.7"))
    text = command("diff", "en.yaml", "zh.yaml").out
    assert "**共 3 项变更，其中 1 项可能使审计更容易通过。**" in text
    assert "### 放宽\n\n- `requirements`：召回率的下限由 0.8 下调至 0.7。" in text
    assert "“&lt;b&gt;{old}”" in text
    assert english_in(text) == []
    assert "### Tightened" in command("diff", "zh.yaml", "en.yaml").out
    assert "### Loosened" in command("diff", "en.yaml", "zh.yaml", "--language", "en").out
    assert "### 收紧" in command("diff", "zh.yaml", "en.yaml", "--language", "zh").out
    assert command("diff", "en.yaml", "zh.yaml", "--language", "xx").code == 2
