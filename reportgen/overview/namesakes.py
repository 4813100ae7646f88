"""Two specs that write no `name` and share a file name are two models."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from reportgen.overview.records import path_text
from reportgen.stored.ownership import is_same_spec, spec_behind
from reportgen.stored.reading import Excerpt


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


def told_apart(name: str, results: list[Excerpt]) -> Iterator[tuple[str, list[Excerpt]]]:
    """The models among the results of one name, each with the name to show."""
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
