"""What `from_predictions` was given, as a folder for `reportgen run`."""

import filecmp
import os
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from reportgen.analyses import plan
from reportgen.errors import InputError, SetupError, listing
from reportgen.notebook.keys import Call, as_file, reading_from, relocated
from reportgen.notebook.parquet import write_parquet
from reportgen.outputs.folder import refuse_unusable
from reportgen.prepare.fields import layout_of
from reportgen.prepare.scores.probabilities import with_patterns_resolved
from reportgen.prepare.searched import with_searched_columns
from reportgen.result import Result
from reportgen.sources.base import ArrayTable, Field, Resources
from reportgen.sources.engines import started
from reportgen.sources.formats.kinds import refuse_unless_utf8
from reportgen.sources.values.nesting import starting_columns
from reportgen.spec.models import Spec, home_of

# A spec without a `name` is called after its file, and one from a mapping is called `report`.
_SPEC = "report.yaml"


def _fields(spec: Spec, tables: Mapping[str, ArrayTable]) -> dict[str, list[Field]]:
    fields = {}
    with started("local", Resources.from_environment()) as engine:
        reading = with_searched_columns(spec, plan.reading(spec), engine, tables["test"])
        for role, table in tables.items():
            resolved = with_patterns_resolved(spec, reading, engine, role, table)
            fields[role] = layout_of(resolved, reading, role).fields
    return fields


def _refuse_wider_search(spec: Spec, table: ArrayTable, fields: list[Field]) -> None:
    _, paths = starting_columns(list(table.arrays), fields, "the predictions")
    if paths and spec.discover and spec.discover.columns == "all":
        columns = dict.fromkeys(field.column for field in fields if field.key in paths)
        raise InputError(
            f"discover: the file has {listing(columns)} beside the features, so a search of all "
            "columns would differ. List those to search under discover.columns."
        )


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _move_in(staged: Iterable[Path], folder: Path) -> None:
    """All or none. A file that is there already must be the same, as when a cell is run again."""
    with ExitStack() as undo:
        for path in staged:
            target = folder / path.name
            if target.is_file() and filecmp.cmp(path, target, shallow=False):
                continue
            try:
                target.touch(exist_ok=False)
            except FileExistsError:
                raise InputError(
                    f"{target} exists already, with other content. Nothing is overwritten, so "
                    "choose another folder, or move that file away."
                ) from None
            undo.callback(target.unlink)
            path.replace(target)
        undo.pop_all()


def _spec_text(result: Result, call: Call, files: Mapping[str, str], folder: Path) -> str:
    home = home_of(result.spec)
    assert home.tree is not None
    inherited = home.ancestors[-1].plain().get("data") if home.ancestors else None
    keys = relocated(call, home.tree, folder)
    heading = f"# To repeat the audit: reportgen run {_SPEC} --as-of {result.as_of}\n"
    return heading + as_file(reading_from(keys, files, inherited or {}))


def write_spec(result: Result, call: Call | None, out: str | os.PathLike[str]) -> Path:
    if call is None:
        raise InputError(
            "write_spec: this result has no rows to write. Only the one that from_predictions "
            "returns has them, and not a copy, a stored result or one from audit. Call "
            "from_predictions again, or save the table yourself and take the spec from spec_yaml()."
        )
    refuse_unusable(Path(out))
    folder = Path(out).resolve()
    refuse_unless_utf8(folder)
    files = {role: f"{'predictions' if role == 'test' else role}.parquet" for role in call.tables}
    text, fields = _spec_text(result, call, files, folder), _fields(result.spec, call.tables)
    _refuse_wider_search(result.spec, call.tables["test"], fields["test"])
    try:
        with ExitStack() as cleanup:
            for parent in reversed((folder, *folder.parents)):
                if not parent.exists():
                    parent.mkdir()
                    cleanup.callback(_remove_if_empty, parent)
            hidden = tempfile.TemporaryDirectory(prefix=".reportgen-", dir=folder)
            staging = Path(cleanup.enter_context(hidden))
            for role, table in call.tables.items():
                write_parquet(table, fields[role], staging / files[role])
            (staging / _SPEC).write_bytes(text.encode())
            # The spec is last, so that whoever sees it finds its tables.
            _move_in([staging / name for name in (*files.values(), _SPEC)], folder)
    except OSError as error:
        raise SetupError(f"Cannot write to {out}: {error.strerror or error}.") from None
    return Path(out) / _SPEC
