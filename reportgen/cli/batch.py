"""`run` with several specs: each stands alone, and the exit code is the worst."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from reportgen.cli.failures import complain, failure_of, received_signals
from reportgen.errors import InputError, did_you_mean, listing
from reportgen.escapes import printable
from reportgen.spec.load import declared_vars, load_spec
from reportgen.spec.models import Spec


class Batch:
    def __init__(self, paths: Sequence[Path]) -> None:
        # Two patterns of a shell may both match a file.
        first_names: dict[Path, Path] = {}
        for path in paths:
            first_names.setdefault(path.parent.resolve() / path.name, path)
        self._paths = list(first_names.values())
        self._outcomes: dict[Path, tuple[int, str]] = {}
        self._writers: dict[str, Path] = {}

    @contextmanager
    def apart(self, path: Path) -> Iterator[None]:
        """An error in this block ends that spec alone. A signal ends them all."""
        try:
            yield
        except Exception as error:
            if received_signals:
                raise
            code, complaint = failure_of(error)
            complain(f"{path} gave no report:\n{complaint}\n")
            self.record(path, code, "no report")
        if received_signals:
            sys.exit(128 + received_signals[0])

    def load(self, variables: Mapping[str, str]) -> dict[Path, Spec]:
        """Each spec gets the variables that it declares."""
        declared: dict[Path, set[str]] = {}
        for path in self._paths:
            with self.apart(path):
                declared[path] = set(declared_vars(path))
        known = sorted(set().union(*declared.values()))
        for name in variables:
            # A spec that could not be read may be the one that declares it.
            if name not in known and not self._outcomes:
                raise InputError(
                    f"--var {name}: none of the specs declares such a variable; they have "
                    f"{listing(known)}.{did_you_mean(name, known)}"
                )
        specs = {}
        for path, names in declared.items():
            own = {name: value for name, value in variables.items() if name in names}
            with self.apart(path):
                specs[path] = load_spec(path, own)
        return specs

    def claim(self, folders: Mapping[Path, Path]) -> list[Path]:
        """The specs that are the first to ask for their folder."""
        for path, folder in folders.items():
            # Some file systems ignore case.
            self._writers.setdefault(str(folder).casefold(), path)
        return list(self._writers.values())

    def refuse_taken(self, folder: Path, path: Path) -> None:
        writer = self._writers[str(folder).casefold()]
        if writer != path:
            raise InputError(
                f"It would overwrite the report of {writer} in {folder}. "
                "Give each spec a name of its own."
            )

    def record(self, path: Path, code: int, outcome: str) -> None:
        self._outcomes[path] = code, outcome

    def finish(self) -> int:
        """Prints a line for each spec, and returns the worst exit code."""
        for path in self._paths:
            code, outcome = self._outcomes[path]
            print(f"exit {code}  {outcome:<12}  {printable(str(path))}")
        return max(code for code, _ in self._outcomes.values())
