"""From a folder of reports to the overview."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from reportgen.errors import InputError
from reportgen.i18n import Locale
from reportgen.labels import natural_order
from reportgen.overview.attention import concerns_of
from reportgen.overview.expected import expected_name, has_result, spec_paths
from reportgen.overview.money import stake_of
from reportgen.overview.namesakes import told_apart
from reportgen.overview.records import CONCERNS, Item, Model, Overview, item, path_text
from reportgen.overview.stored import Stored, read_stored
from reportgen.overview.summary import outcome_of, stamp
from reportgen.overview.trend import trend_of
from reportgen.report.words.wording import in_language
from reportgen.result import VERDICTS, Result
from reportgen.stored.history import in_order
from reportgen.stored.reading import read_result
from reportgen.stored.written import is_kept


def _one_for_each_edition(copies: list[Stored]) -> list[Stored]:
    """Of two results for one edition the later counts, and of the same day the worse."""
    ranked = sorted(copies, key=lambda stored: (stored.as_of, VERDICTS.index(stored.verdict)))
    counted = {stored.edition: stored for stored in ranked}
    order = in_order({edition: stored.as_of for edition, stored in counted.items()})
    return [counted[edition] for edition in order]


def _latest_sound(copies: list[Stored], damaged: list[Path]) -> Result | None:
    """Reads the latest edition whole. One that proves damaged moves from `copies` to `damaged`."""
    while copies:
        latest = _one_for_each_edition(copies)[-1]
        try:
            return read_result(latest.path)
        except InputError:
            copies.remove(latest)
            damaged.append(latest.path)
    return None


def _duplicates(say: Locale, folder: Path, model: Model, copies: list[Stored]) -> Iterator[Item]:
    counted = {stored.edition: stored.path for stored in model.editions}
    for stored in copies:
        if stored.path != counted[stored.edition]:
            text = say(
                "overview.duplicate",
                path=path_text(stored.path.relative_to(folder)),
                kept=path_text(counted[stored.edition].relative_to(folder)),
                edition=say.edition(stored.edition),
                stamp=stamp(say, outcome_of(stored)),
            )
            yield item(say, "duplicate", model.name, text)


def _unmet(say: Locale, specs: list[Path], sound: list[Stored]) -> Iterator[Item]:
    for path in specs:
        try:
            name = expected_name(path)
        except InputError:
            yield item(say, "unreadable", path_text(path), say("overview.bad_spec"))
            continue
        if name is not None and not has_result(path, name, sound):
            yield item(say, "missing", name, say("overview.missing", path=path_text(path)))


def _result_paths(folder: Path, may_be_empty: bool) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is no folder. Give the one that holds the reports.")
    paths = sorted(path for path in folder.rglob("report.json") if not is_kept(path))
    if not paths and not may_be_empty:
        raise InputError(f"{folder} holds no report.json. Give the folder that holds the reports.")
    return paths


def gather(folder: Path, patterns: Sequence[str], as_of: date, language: str) -> Overview:
    say, specs = Locale(language), spec_paths(patterns)
    by_name: dict[str, list[Stored]] = defaultdict(list)
    damaged: list[Path] = []
    for path in _result_paths(folder, may_be_empty=bool(specs)):
        if stored := read_stored(path):
            by_name[stored.name].append(stored)
        else:
            damaged.append(path)

    models: list[Model] = []
    attention: list[Item] = []
    by_model = dict(model for name, own in by_name.items() for model in told_apart(name, own))
    for name in sorted(by_model, key=natural_order):
        copies = by_model[name]
        if (result := _latest_sound(copies, damaged)) is None:
            continue
        words, editions = in_language(result, language), _one_for_each_edition(copies)
        model = Model(name, editions, trend_of(words, editions), stake_of(words))
        models.append(model)
        attention += concerns_of(words, model, as_of)
        attention += _duplicates(say, folder, model, copies)

    attention += _unmet(say, specs, [stored for own in by_model.values() for stored in own])
    unreadable = sorted(path_text(path.relative_to(folder)) for path in damaged)
    attention += [item(say, "unreadable", path, say("overview.damaged")) for path in unreadable]
    attention.sort(key=lambda entry: CONCERNS.index(entry.kind))
    missing = sorted({entry.subject for entry in attention if entry.kind == "missing"})
    return Overview(say, as_of, models, attention, missing, unreadable)
