"""Which specs of one command may run at the same time, and with what share of the machine."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import combinations
from pathlib import Path, PurePath
from typing import NamedTuple

from reportgen.errors import InputError
from reportgen.processes import usable_cores
from reportgen.sources.base import DEFAULT_MEMORY_LIMIT, Resources
from reportgen.sources.paths.local import find_files
from reportgen.spec.models import Spec, home_of
from reportgen.spec.stored import origins_of, paths_of
from reportgen.stored.ownership import git

# About what a process takes once its libraries are loaded.
_LEAST_SHARE = 250_000_000
# An audit's peak memory is up to a few times the size of its files.
_MEMORY_PER_BYTE = 4
_SIZE = re.compile(r"\s*(\d+\.?\d*)\s*([kmgt])(ib|b|[a-z]{3}bytes?|)\s*")


class Job(NamedTuple):
    spec: Spec
    folder: Path


def _bytes_in(size: str) -> int:
    """0 for what only DuckDB can read or refuse."""
    if not (parts := _SIZE.fullmatch(size.lower())):
        return 0
    unit = (1024 if parts[3] == "ib" else 1000) ** ("kmgt".index(parts[2]) + 1)
    return int(float(parts[1]) * unit)


def _data_bytes(spec: Spec) -> int:
    size = 0
    for origin in origins_of(spec):
        # The audit itself says what is wrong with a source, and fetches those at a URL.
        with suppress(InputError, OSError, ValueError, RuntimeError):
            files = find_files(origin, home_of(spec).folder, "data")
            size += sum(file.path.stat().st_size for file in files)
    return size


def _runs_alone(job: Job, share: int) -> bool:
    # A large audit keeps every core busy by itself.
    if _data_bytes(job.spec) * _MEMORY_PER_BYTE > share:
        return True
    # Replacing a committed report changes the checkout, whose state the other results record.
    return os.path.isdir(job.folder) and bool(git(job.folder, "ls-files"))  # noqa: PTH112


def _real(path: Path) -> PurePath:
    # Some file systems ignore case.
    return PurePath(os.path.realpath(path).casefold())


def _subfolders_and_links(folder: Path) -> set[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        return {entry.name for entry in entries if entry.is_symlink() or entry.is_dir()}
    return set()


def _reached(home: Path, pattern: str, coming: Mapping[PurePath, set[str]]) -> Iterator[PurePath]:
    """Where a search for `pattern` may go, once the `coming` subfolders are there too."""
    seen = set()
    # A folder stands for all that is below it.
    ahead = [(home, (*PurePath(pattern.removeprefix("file://")).parts, "**"))]
    while ahead:
        place, parts = ahead.pop()
        if (state := (os.path.realpath(place), parts)) in seen:
            continue
        seen.add(state)
        yield (real := _real(place))
        if not parts:
            continue
        step, rest = parts[0], parts[1:]
        names = (
            _subfolders_and_links(place) | coming.get(real, set())
            if glob.has_magic(step)
            else set()
        )
        if step == "**":
            ahead += [(place, rest), *((place / name, parts) for name in names)]
        else:
            names = {name for name in names if fnmatchcase(name.casefold(), step.casefold())}
            ahead += [(place / name, rest) for name in {step, *names}]


def _conflicts(jobs: Mapping[Path, Job]) -> set[frozenset[Path]]:
    """The pairs of which one may read or write where the other writes."""
    writers, coming = defaultdict(list), defaultdict(set)
    for key, job in jobs.items():
        writers[_real(job.folder)].append(key)
        folder = Path(os.path.realpath(job.folder))
        for level in (folder, *folder.parents[:-1]):
            coming[_real(level.parent)].add(level.name)
    pairs: set[frozenset[Path]] = set()
    for key, job in jobs.items():
        places = {_real(job.folder)}
        for pattern in paths_of(job.spec):
            # The audit refuses what is no path.
            with suppress(ValueError):
                places.update(_reached(home_of(job.spec).folder, pattern, coming))
        for place in places.union(*(place.parents for place in places)):
            pairs.update(frozenset((key, other)) for other in writers.get(place, ()))
    return pairs


class Schedule:
    def __init__(self, jobs: Mapping[Path, Job], resources: Resources) -> None:
        cores = usable_cores()
        threads = min(resources.threads or cores, cores)
        memory = _bytes_in(resources.memory_limit or DEFAULT_MEMORY_LIMIT)
        self.workers = max(1, min(len(jobs), threads, memory // _LEAST_SHARE))
        share = memory // self.workers
        self._whole = resources
        self._share = replace(resources, threads=threads // self.workers, memory_limit=f"{share}B")
        self._conflicts = _conflicts(jobs) if self.workers > 1 else set()
        self.alone = {key for key in jobs if self.workers == 1 or _runs_alone(jobs[key], share)}
        if not any(self.may_overlap(*pair) for pair in combinations(jobs, 2)):
            self.workers, self.alone = 1, set(jobs)

    def may_overlap(self, one: Path, other: Path) -> bool:
        pair = frozenset((one, other))
        return self.alone.isdisjoint(pair) and pair not in self._conflicts

    def resources_of(self, key: Path) -> Resources:
        return self._whole if key in self.alone else self._share
