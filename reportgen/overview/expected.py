"""The audits that should exist, by the specs that `--specs` names."""

import glob
import re
from collections.abc import Iterable
from pathlib import Path

from reportgen.errors import InputError, quote
from reportgen.overview.records import path_text
from reportgen.spec.inherit import extended, with_vars
from reportgen.spec.tree import read_tree
from reportgen.stored.ownership import other_spec
from reportgen.stored.reading import Excerpt


def spec_paths(patterns: Iterable[str]) -> list[Path]:
    paths: set[Path] = set()
    for pattern in patterns:
        matches = [Path(name) for name in glob.glob(pattern, recursive=True)]  # noqa: PTH207
        if not (files := [path for path in matches if path.is_file()]):
            raise InputError(
                f"--specs: {quote(pattern)} matches no file. Give one such as 'models/*.yaml'."
            )
        paths.update(files)
    return sorted(paths)


def expected_name(path: Path) -> str | None:
    """None for a policy, which has no data. The spec need not be able to run from here."""
    problems: list[str] = []
    tree = extended(read_tree(path, problems), path.parent, problems, (path.resolve(),))
    content = with_vars(tree, {}, problems, required=False).plain()
    if problems:
        raise InputError(problems[0])
    if not content.get("data"):
        return None
    return str(content.get("name") or path_text(Path(path.stem)))


def has_result(spec: Path, name: str, results: Iterable[Excerpt]) -> bool:
    """One of that name, which no other spec wrote. A variable with no default is any text."""
    pattern = re.compile(".+".join(map(re.escape, re.split(r"\$\{[^}]*\}", name))))
    file = spec.parent.resolve() / spec.name
    return any(
        pattern.fullmatch(stored.name)
        and not other_spec(stored.path.parent, stored.spec_path, file)
        for stored in results
    )
