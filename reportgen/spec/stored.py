"""The spec as a result stores it: without a query's text, or the folders of the machine."""

import re
from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from typing import TypeVar

from reportgen.spec.models import Spec, home_of
from reportgen.spec.sources import LateLabels, Origin, Source

# Every edition's file has one name, so its folder is kept too.
_ABSOLUTE = re.compile(
    r"(?P<folder>(file:|[A-Za-z]:)?[/\\](.*?[/\\])??)(?P<name>[^/\\]+([/\\]report\.json|[/\\]*))"
)
_HASHED = "sha256:"
SHORTENED = re.compile(r"…[0-9a-f]{6}/")

_Origin = TypeVar("_Origin", bound=Origin)


def stored_path(path: str) -> str:
    """An absolute one keeps its last part. A hash still tells two folders apart."""
    if not (parts := _ABSOLUTE.fullmatch(path)):
        return path
    folder = sha256(parts["folder"].encode(errors="replace")).hexdigest()
    return f"…{folder[:6]}/{parts['name']}"


def origins_of(spec: Spec) -> Iterator[Origin]:
    for source in spec.data.by_role().values():
        yield from filter(None, (source, source.labels))


def paths_of(spec: Spec) -> list[str]:
    """The paths and patterns that an audit reads."""
    paths: list[str] = []
    for origin in origins_of(spec):
        paths += origin.path or ()
        if isinstance(origin, LateLabels):
            paths += origin.drawn or ()
    paths += [*(spec.history or ()), *spec.commentary.values()]
    paths += filter(None, (spec.report.logo, spec.report.templates))
    return paths


def _stored_value(spec: Spec, value: str) -> str:
    """A variable's value is shortened like a path if one of the spec's paths starts with it."""
    return stored_path(value) if any(path.startswith(value) for path in paths_of(spec)) else value


def edition_of(spec: Spec, as_of: date) -> str:
    passed = (_stored_value(spec, value) for value in home_of(spec).passed)
    return spec.edition or "_".join([as_of.isoformat(), *passed])


def _stored_origin(origin: _Origin) -> _Origin:
    changed: dict[str, object] = {}
    if origin.path:
        changed["path"] = list(map(stored_path, origin.path))
    if isinstance(origin, LateLabels) and origin.drawn:
        changed["drawn"] = list(map(stored_path, origin.drawn))
    if origin.query and not origin.query.startswith(_HASHED):
        changed["query"] = _HASHED + sha256(origin.query.encode(errors="replace")).hexdigest()
    if isinstance(origin, Source) and origin.labels:
        changed["labels"] = _stored_origin(origin.labels)
    return origin.model_copy(update=changed)


def stored_spec(spec: Spec) -> Spec:
    sources = {role: _stored_origin(source) for role, source in spec.data.by_role().items()}
    files = {key: getattr(spec.report, key) for key in ("logo", "templates")}
    return spec.model_copy(
        update={
            "vars": {name: text and _stored_value(spec, text) for name, text in spec.vars.items()},
            "data": spec.data.model_copy(update=sources),
            "history": spec.history and list(map(stored_path, spec.history)),
            "commentary": {name: stored_path(path) for name, path in spec.commentary.items()},
            "report": spec.report.model_copy(
                update={key: stored_path(path) for key, path in files.items() if path}
            ),
        }
    )
