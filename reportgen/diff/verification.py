"""Running a stored result's audit again, and comparing the two."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from reportgen.changes.keys import changes_between
from reportgen.diff.wording import change_text, hash_change, role_name, source_changes
from reportgen.errors import InputError
from reportgen.escapes import printable
from reportgen.i18n import Locale
from reportgen.pipeline import run_audit
from reportgen.result import Evaluation, Result
from reportgen.sources.base import Resources
from reportgen.spec.load import declared_vars, load_spec
from reportgen.spec.stored import SHORTENED, stored_path, stored_spec
from reportgen.stored.reading import read_result
from reportgen.stored.small_groups import without_small_groups
from reportgen.tasks import UNQUOTED

Key = tuple[str, ...]
_MOST_LINES = 25
# The name and edition may come from the spec's file name and the command line.
_NO_NUMBERS = {"name", "edition", "history", "figures", "provenance", "spec", "commentary"}
# Counts and estimates, which no release may change. The checks, the verdict and the conclusion
# are inferred from them, and are compared only under equal versions.
_STABLE = {"classes", "positive_class", "rows", "overall", "slices", "periods", "production"}
_STABLE |= {"previous", "challengers", "thresholds", "annotators", "sampling"}
# Fields of those that rest on an interval, or that a release may improve.
_INFERRED = {"low", "high", "method", "undefined", "p_value", "verdict", "more_cases_needed"}
_INFERRED |= {"judged_on", "recommended", "advice", "why_none", "shortest", "newly_broken"}
_INFERRED |= {
    "in_production",
    "expected_loss",
    "by_label",
    "why_none_by_label",
    "beyond_capacity",
    "adjusted_p_values",
    "gains",
    "losses",
    "slight",
    "at_flag_rate",
    "labels_saved",
    "misleads_on",
    "mistakes_rest_on",
    "rest",
    "fairness",
    "clusters",
}
# Mappings to which a later release may add a metric.
_GROWING = {"metrics", "differences", "at_mix"}
_LISTED_FIRST = {"conclusion", "verdict", "rows", "overall"}
_ABSENT = object()


class _Difference(NamedTuple):
    key: Key
    stored: Any
    fresh: Any


def _is_compared(stored: BaseModel, key: Key, field: str, same_versions: bool) -> bool:
    is_top_level = not key
    if is_top_level and field in _NO_NUMBERS:
        return False
    if same_versions:
        return True
    if field not in stored.model_fields_set:
        return False
    if key == ("thresholds",) and field == "hand_over":
        return False
    return field in _STABLE if is_top_level else field not in _INFERRED


def _with_strays_pooled(evaluation: Evaluation) -> Evaluation:
    """Releases differ in which answers they quote."""
    confusion: dict[str, dict[str, float]] = {}
    for truth, row in evaluation.confusion.items():
        known = {answer: count for answer, count in row.items() if answer in evaluation.per_class}
        confusion[truth] = known | {UNQUOTED: sum(row[answer] for answer in row.keys() - known)}
    return evaluation.model_copy(update={"confusion": confusion})


def _differences(old: Any, new: Any, key: Key, same_versions: bool) -> Iterator[_Difference]:
    if isinstance(old, Evaluation) and isinstance(new, Evaluation) and not same_versions:
        old, new = _with_strays_pooled(old), _with_strays_pooled(new)
    if isinstance(old, BaseModel) and type(old) is type(new):
        for field, value in old:
            if _is_compared(old, key, field, same_versions):
                yield from _differences(value, getattr(new, field), (*key, field), same_versions)
    elif isinstance(old, dict) and isinstance(new, dict):
        may_grow = not same_versions and key[-1] in _GROWING
        names = old if may_grow else old | new
        for name in names:
            before, after = old.get(name, _ABSENT), new.get(name, _ABSENT)
            yield from _differences(before, after, (*key, name), same_versions)
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from _differences(before, after, (*key, str(index)), same_versions)
    elif isinstance(old, float) and isinstance(new, float):
        # Another processor may round the last bits differently.
        if not math.isclose(old, new, rel_tol=1e-9, abs_tol=1e-12):
            yield _Difference(key, old, new)
    elif old != new:
        yield _Difference(key, old, new)


def _place_in_list(difference: _Difference) -> tuple[bool, int]:
    return difference.key[0] not in _LISTED_FIRST, len(difference.key)


def _brief(say: Locale, value: Any) -> str:
    if value is _ABSENT:
        return say("verify.absent")
    if isinstance(value, list | tuple):
        return say("verify.entries", n=len(value))
    if isinstance(value, dict | BaseModel):
        return say("verify.present")
    return "null" if value is None else str(value)


def _number_line(say: Locale, difference: _Difference) -> str:
    return say(
        "verify.number",
        key=".".join(difference.key),
        stored=_brief(say, difference.stored),
        fresh=_brief(say, difference.fresh),
    )


def _spec_lines(say: Locale, stored: Result, fresh: Result, same_versions: bool) -> Iterator[str]:
    old_hash, new_hash = stored.provenance.spec_sha256, fresh.provenance.spec_sha256
    spec, old, new = fresh.spec, stored.commentary, fresh.commentary
    if rewritten := [section for section in old | new if old.get(section) != new.get(section)]:
        yield say("commentary.changed", sections=rewritten)
    if old_hash != new_hash:
        yield say("verify.spec_changed", hashes=hash_change(say, old_hash, new_hash))
    elif same_versions:
        # The stored spec may have been edited. Its name may be only that of its file.
        spec = spec.model_copy(update={"name": stored.spec.name})
    else:
        return
    for change in changes_between(stored_spec(stored.spec), stored_spec(spec)):
        yield say("verify.spec_key", key=change.key, text=change_text(say, change))


def _listed(say: Locale, lines: list[str]) -> list[str]:
    shown = lines[:_MOST_LINES]
    if len(lines) > _MOST_LINES:
        shown.append(say("verify.more", n=len(lines) - _MOST_LINES))
    return [f"  {printable(line)}" for line in shown]


def _notes(say: Locale, stored: Result, fresh: Result) -> Iterator[str]:
    old, new = stored.provenance.versions, fresh.provenance.versions
    absent = say("verify.absent")
    versions = [
        say("verify.version", name=name, old=old.get(name, absent), new=new.get(name, absent))
        for name in old | new
        if old.get(name) != new.get(name)
    ]
    if versions:
        yield say("verify.other_versions", versions=say("changes.separator").join(versions))
    for source in fresh.provenance.sources:
        if source.sha256 is None:
            yield say("verify.no_hash", role=role_name(say, source.role))


def _outcome(differences: list[_Difference], inputs_changed: bool) -> str:
    """A key of the messages `verify.outcomes`."""
    if not inputs_changed:
        return "numbers_alone" if differences else "verified"
    # A label file that only grew moves facts about the data, and no figure that is judged.
    if all(difference.key[0] == "data" for difference in differences):
        return "file_alone"
    return "numbers"


def _variables(stored: Result, spec_path: Path, given: Mapping[str, str]) -> dict[str, str]:
    variables = dict(given)
    for name, default in declared_vars(spec_path).items():
        if name not in stored.vars or name in given:
            continue
        if not SHORTENED.match(stored.vars[name]):
            variables[name] = stored.vars[name]
        elif default is None or stored_path(default) != stored.vars[name]:
            raise InputError(
                f"vars.{name}: it was an absolute path, which a result does not store. "
                f"Pass --var {name}=PATH."
            )
    return variables


def verify_result(
    path: Path,
    spec_path: Path,
    given: Mapping[str, str],
    engine: str | None,
    language: str | None = None,
) -> int:
    # An earlier release stored every group.
    stored = without_small_groups(read_result(path))
    spec = load_spec(spec_path, _variables(stored, spec_path, given))
    fresh = run_audit(
        spec,
        {},
        stored.as_of,
        engine or stored.provenance.engine,
        Resources.from_environment(),
        stored=stored.facts,
    )

    say = Locale(language or spec.language, registry=spec.registry)
    same_versions = stored.provenance.versions == fresh.provenance.versions
    input_lines = [
        *_spec_lines(say, stored, fresh, same_versions),
        *source_changes(say, stored.provenance, fresh.provenance),
    ]
    differences = sorted(_differences(stored, fresh, (), same_versions), key=_place_in_list)
    number_lines = [_number_line(say, difference) for difference in differences]
    outcome = _outcome(differences, bool(input_lines))
    lines = [
        say(f"verify.outcomes.{outcome}", spec=spec_path, result=path),
        *_listed(say, input_lines),
        *_listed(say, number_lines),
        *_notes(say, stored, fresh),
    ]
    print("\n".join(lines))
    return 0 if outcome == "verified" else 1
