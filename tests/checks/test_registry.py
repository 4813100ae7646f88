"""What must hold of every check. A new one is tested here by being in the registry."""

import pytest

from reportgen.changes.keys import changes_between
from reportgen.checks.registry import CHECKS
from reportgen.diff.wording import change_text
from reportgen.i18n import Locale, messages
from reportgen.spec.check_settings import Checks, CheckSettings, Loosens
from reportgen.spec.load import load_spec
from tests.checks.cases import CASES
from tests.support import counted

LIMITS = [
    (name, setting)
    for name, settings in Checks()
    for setting, _ in settings
    if setting not in CheckSettings.model_fields
]


@pytest.mark.parametrize("name", CHECKS)
def test_it_is_named_like_its_file_and_has_its_words(name):
    assert CHECKS[name].name == name
    for language in ("en", "zh"):
        for part in ("title", "rule", "why", "cure", "pass"):
            assert messages(language)[f"checks.{name}.{part}"]


@pytest.mark.parametrize(("name", "setting"), LIMITS)
def test_a_limit_moved_the_way_that_it_loosens_never_makes_the_check_fire(
    audit, name, setting, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    loosens = Checks.loosens(name, setting)
    assert loosens is not None
    for case in CASES:
        if case.check != name or case.finding != "pass":
            continue
        case.write_files(tmp_path)
        own = case.keys.get("checks", {}).get(name, {})
        value = own.get(setting, Checks().model_dump()[name][setting])
        value = 30 if value is None else value
        looser = value / 2 if loosens is Loosens.WHEN_LOWERED else 2 * value or 0.5
        if 0 < value < 1:
            looser = min(looser, 1)
        keys = case.keys | {"checks": {name: own | {setting: looser}}}
        assert audit(case.test, **keys).checks[name].status in ("pass", "skipped")


def with_a_small_bad_slice(audit, checks):
    """The slice has 100 cases and catches nothing. Each class has over 200 cases."""
    good, bad = counted(450, 50, 50, 450), counted(0, 5, 50, 45)
    table = {key: good[key] + bad[key] for key in good} | {"g": ["good"] * 4 + ["bad"] * 4}
    return audit(table, positive_class=1, slices=["g"], checks=checks)


@pytest.mark.parametrize(
    ("checks", "status"),
    [
        ({}, "warn"),
        ({"low_support": {"min_cases": 200}}, "pass"),
        ({"low_support": {"min_cases": 200}, "slice_gap": {"min_cases": 30}}, "warn"),
        ({"slice_gap": {"min_cases": 101}}, "pass"),
    ],
)
def test_slices_have_a_minimum_size_of_their_own(audit, checks, status):
    assert with_a_small_bad_slice(audit, checks).checks["slice_gap"].status == status


@pytest.mark.parametrize(
    ("slices", "checks", "kinds", "words"),
    [
        (["g"], {"low_support": {"min_cases": 200}}, ["loosened"], "no longer judged"),
        (["g"], {"low_support": {"min_cases": 5}}, ["loosened"], "fires less readily"),
        ([], {"low_support": {"min_cases": 200}}, ["tightened"], "fires more readily"),
        (["g"], {"slice_gap": {"min_cases": 200}}, ["loosened"], "no longer judged"),
        (["g"], {"slice_gap": {"min_cases": 10}}, ["tightened"], "now judged from 10"),
        (
            ["g"],
            {"low_support": {"min_cases": 200}, "slice_gap": {"min_cases": 30}},
            ["other", "tightened"],
            "still judged from 30",
        ),
    ],
)
def test_diff_says_what_a_minimum_size_does_to_slices(slices, checks, kinds, words):
    spec = {"version": 1, "data": {"test": "d.csv"}, "slices": slices}
    old, new = (load_spec(keys, to_run=False) for keys in (spec, spec | {"checks": checks}))
    changes = changes_between(old, new)
    assert [change.kind for change in changes] == kinds
    assert words in change_text(Locale("en"), changes[0])


def test_a_policy_may_be_extended_by_specs_with_slices():
    raised = {"checks": {"low_support": {"min_cases": 200}}}
    old, new = (load_spec({"version": 1} | keys, to_run=False) for keys in ({}, raised))
    assert [change.kind for change in changes_between(old, new)] == ["loosened"]
