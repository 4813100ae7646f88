"""From a folder of reports to the overview: its models, and the audits that are missing."""

import glob
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import count
from pathlib import Path

from reportgen.errors import InputError, quote
from reportgen.i18n import Locale
from reportgen.labels import natural_order
from reportgen.overview.attention import concerns_of
from reportgen.overview.money import stake_of
from reportgen.overview.records import CONCERNS, Item, Model, Overview, item, path_text
from reportgen.overview.summary import outcome_of, stamp
from reportgen.overview.trend import trend_of
from reportgen.report.words.wording import in_language
from reportgen.result import VERDICTS, Result
from reportgen.spec.inherit import extended, with_vars
from reportgen.spec.tree import read_tree
from reportgen.stored.history import in_order
from reportgen.stored.ownership import is_same_spec, other_spec, spec_behind
from reportgen.stored.reading import Excerpt, read_part, read_result
from reportgen.stored.written import is_kept


def _spec_paths(patterns: Iterable[str]) -> list[Path]:
    paths: set[Path] = set()
    for pattern in patterns:
        matches = [Path(name) for name in glob.glob(pattern, recursive=True)]  # noqa: PTH207
        if not (files := [path for path in matches if path.is_file()]):
            raise InputError(
                f"--specs: {quote(pattern)} matches no file. Give one such as 'models/*.yaml'."
            )
        paths.update(files)
    return sorted(paths)


def _expected_name(path: Path) -> str | None:
    """None for a policy, which has no data. The spec need not be able to run from here."""
    problems: list[str] = []
    tree = extended(read_tree(path, problems), path.parent, problems, (path.resolve(),))
    content = with_vars(tree, {}, problems, required=False).plain()
    if problems:
        raise InputError(problems[0])
    if not content.get("data"):
        return None
    return str(content.get("name") or path_text(Path(path.stem)))


def _has_result(spec: Path, name: str, results: Iterable[Excerpt]) -> bool:
    """One of that name, which no other spec wrote. A variable with no default is any text."""
    pattern = re.compile(".+".join(map(re.escape, re.split(r"\$\{[^}]*\}", name))))
    file = spec.parent.resolve() / spec.name
    return any(
        pattern.fullmatch(stored.name)
        and not other_spec(stored.path.parent, stored.spec_path, file)
        for stored in results
    )


def _by_spec(results: list[Excerpt]) -> dict[Path | None, list[Excerpt]]:
    """By the spec's file, or where that is not found by its relative path in the checkout."""
    groups: dict[Path | None, list[Excerpt]] = defaultdict(list)
    for stored in results:
        spec = None
        if stored.named_after_file:
            spec = spec_behind(stored.path.parent, stored.spec_path, Path.cwd())
            if spec:
                found = (other for other in groups if other and other.is_absolute())
                spec = next((other for other in found if is_same_spec(other, spec)), spec)
            elif stored.spec_path:
                spec = Path(stored.spec_path)
        groups[spec].append(stored)
    return groups


def _has_moved(spec: Path, groups: dict[Path | None, list[Excerpt]]) -> bool:
    """It is gone, and another's editions begin where its own end."""
    end = max((stored.as_of, stored.edition) for stored in groups[spec])
    return not spec.is_absolute() and any(
        other and all((stored.as_of, stored.edition) > end for stored in results)
        for other, results in groups.items()
    )


def _told_apart(name: str, results: list[Excerpt]) -> Iterator[tuple[str, list[Excerpt]]]:
    """The models among the results of one name, each with the name to show.

    Two specs that write no `name` and share a file name are two models.
    """
    groups = _by_spec(results)
    specs = [spec for spec in groups if spec and not _has_moved(spec, groups)]
    latest = max(results, key=lambda stored: stored.as_of)
    if len(specs) < 2 or not latest.named_after_file:
        yield name, results
        return
    # As many of the paths' last parts as tell them apart.
    depth = next(n for n in count(2) if len({spec.parts[-n:] for spec in specs}) == len(specs))
    for spec in specs:
        yield f"{name} ({path_text(Path(*spec.parts[-depth:]))})", groups.pop(spec)
    if rest := [stored for own in groups.values() for stored in own]:
        yield name, rest


def _pending_apart(say: Locale, by_model: dict[str, list[Excerpt]]) -> dict[str, list[Excerpt]]:
    """Takes them out of `by_model`, so that they hide no verdict and break no trend."""
    apart = {}
    for name, results in by_model.items():
        labelled = [stored for stored in results if stored.outcomes != "pending"]
        if 0 < len(labelled) < len(results):
            settled = {one.pending for stored in labelled for one in stored.outturns}
            pending = [stored for stored in results if stored.outcomes == "pending"]
            by_model[name] = labelled
            if any(stored.edition not in settled for stored in pending):
                apart[say("overview.pending", name=name)] = pending
    return apart


def _one_for_each_edition(copies: list[Excerpt]) -> list[Excerpt]:
    """Of two results for one edition the later counts, and of the same day the worse."""
    ranked = sorted(copies, key=lambda stored: (stored.as_of, VERDICTS.index(stored.verdict)))
    counted = {stored.edition: stored for stored in ranked}
    order = in_order({edition: stored.as_of for edition, stored in counted.items()})
    return [counted[edition] for edition in order]


def _latest_sound(copies: list[Excerpt], damaged: list[Path]) -> Result | None:
    """Reads the latest edition whole. One that proves damaged moves from `copies` to `damaged`."""
    while copies:
        latest = _one_for_each_edition(copies)[-1]
        try:
            return read_result(latest.path)
        except InputError:
            copies.remove(latest)
            damaged.append(latest.path)
    return None


def _duplicates(say: Locale, folder: Path, model: Model, copies: list[Excerpt]) -> Iterator[Item]:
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


def _unmet(say: Locale, specs: list[Path], sound: list[Excerpt]) -> Iterator[Item]:
    for path in specs:
        try:
            name = _expected_name(path)
        except InputError:
            yield item(say, "unreadable", path_text(path), say("overview.bad_spec"))
            continue
        if name is not None and not _has_result(path, name, sound):
            yield item(say, "missing", name, say("overview.missing", path=path_text(path)))


def _result_paths(folder: Path, may_be_empty: bool) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is no folder. Give the one that holds the reports.")
    paths = sorted(path for path in folder.rglob("report.json") if not is_kept(path))
    if not paths and not may_be_empty:
        raise InputError(f"{folder} holds no report.json. Give the folder that holds the reports.")
    return paths


def gather(folder: Path, patterns: Sequence[str], as_of: date, language: str) -> Overview:
    say, specs = Locale(language), _spec_paths(patterns)
    by_name: dict[str, list[Excerpt]] = defaultdict(list)
    damaged: list[Path] = []
    for path in _result_paths(folder, may_be_empty=bool(specs)):
        if stored := read_part(path, Excerpt):
            by_name[stored.name].append(stored)
        else:
            damaged.append(path)

    models: list[Model] = []
    attention: list[Item] = []
    by_model = dict(model for name, own in by_name.items() for model in _told_apart(name, own))
    pending = _pending_apart(say, by_model)
    by_model |= pending
    for name in sorted(by_model, key=natural_order):
        copies = by_model[name]
        if (result := _latest_sound(copies, damaged)) is None:
            continue
        words, editions = in_language(result, language), _one_for_each_edition(copies)
        model = Model(name, editions, trend_of(words, editions), stake_of(words), name in pending)
        models.append(model)
        attention += concerns_of(words, model, as_of)
        attention += _duplicates(say, folder, model, copies)

    attention += _unmet(say, specs, [stored for own in by_model.values() for stored in own])
    unreadable = sorted(path_text(path.relative_to(folder)) for path in damaged)
    attention += [item(say, "unreadable", path, say("overview.damaged")) for path in unreadable]
    attention.sort(key=lambda entry: CONCERNS.index(entry.kind))
    missing = sorted({entry.subject for entry in attention if entry.kind == "missing"})
    return Overview(say, as_of, models, attention, missing, unreadable)
