"""Where templates are found, what they can use, and what is wrong with a user's own."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from types import CodeType
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.bccache import Bucket
from jinja2.sandbox import ImmutableSandboxedEnvironment

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.escapes import printable
from reportgen.i18n import NOTHING, Locale, clipped
from reportgen.report import palette
from reportgen.report.blocks import Cell
from reportgen.report.sections import SECTIONS
from reportgen.report.words.rounding import Shown
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate

TEMPLATES = Path(__file__).parent.parent / "templates"
_BUILTIN = "builtin/"
# By a cell's role, the letters that fit in its column when that is at its narrowest.
_LONGEST_WORD = {"label": 9, "prose": 16}
_SECTION_TEMPLATES = {f"sections/{name}.html.j2": name for name in SECTIONS}


class _Compiled(jinja2.BytecodeCache):
    """The built-in templates, compiled once for all the reports of a process.

    Never a user's own: Jinja compiles `{{ 5|money }}` to its text in one language and currency.
    """

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _Compiled()


def _generic_layout(template: str) -> str | None:
    """The template of a section that has no file of its own."""
    if template not in _SECTION_TEMPLATES:
        return None
    return (
        '{% import "macros.html.j2" as m with context %}'
        f'{{{{ m.lay_out(view.blocks("{_SECTION_TEMPLATES[template]}")) }}}}'
    )


def builtin_names() -> list[str]:
    """The templates that a user's folder can replace."""
    files = [path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*.j2")]
    return sorted({*files, *_SECTION_TEMPLATES})


def _loader(own_folder: Path | None) -> jinja2.BaseLoader:
    builtin = jinja2.ChoiceLoader(
        [jinja2.FileSystemLoader(TEMPLATES), jinja2.FunctionLoader(_generic_layout)]
    )
    loaders = [builtin, jinja2.PrefixLoader({"builtin": builtin})]
    if own_folder is not None:
        loaders.insert(0, jinja2.FileSystemLoader(own_folder, encoding="utf-8-sig"))
    return jinja2.ChoiceLoader(loaders)


def _finalized(value: Any) -> Any:
    return printable(value) if type(value) is str else value


def _or_dash(show: Callable[[Any], str]) -> Callable[[Any], str]:
    return lambda value: NOTHING if value is None else show(value)


def _is_of_short_words(cell: Cell) -> bool:
    words = f"{cell.text} {cell.aside or ''} {cell.note or ''}".split()
    return max(map(len, words), default=0) <= _LONGEST_WORD.get(cell.role, -1)


def _filters(say: Locale) -> dict[str, Callable[..., Any]]:
    return {
        **{name: _or_dash(say.formats[name]) for name in ("label", "pct", "num", "money", "date")},
        "figure": _or_dash(say.count),
        "metric": say.metric,
        "clip": clipped,
        # For the built-in layout.
        "edition": say.edition,
        "tint": palette.tint,
        "as_dict": asdict,
    }


def functions_for(words: Wording) -> dict[str, Callable[..., Any]]:
    """Plain functions, not methods: a template can call them, and reach nothing through them."""

    def t(key: str, /, **values: Any) -> str:
        return words.say(key, **values)

    def shown(metric: str, estimate: Mapping[str, Any], of_class: str | None = None) -> Shown:
        return words.shown(metric, Estimate(**estimate), of_class)

    return {"t": t, "shown": shown}


def environment_for(say: Locale, own_folder: Path | None) -> jinja2.Environment:
    environment = ImmutableSandboxedEnvironment(
        loader=_loader(own_folder),
        bytecode_cache=_COMPILED if own_folder is None else None,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_finalized,
        lstrip_blocks=True,
        # Each template runs once or twice, so optimising it costs more than it saves.
        optimized=False,
    )
    # Unescaped, so that the glyphs of words that only a script shows are embedded too.
    environment.policies["json.dumps_kwargs"] = {
        "sort_keys": True,
        "ensure_ascii": False,
        "separators": (",", ":"),
    }
    environment.filters |= _filters(say)
    environment.tests["of_short_words"] = _is_of_short_words
    return environment


def _refuse_idle_blocks(environment: jinja2.Environment, name: str, path: Path) -> None:
    tree = environment.parse(path.read_text("utf-8-sig"), name, str(path))
    extends = tree.find(nodes.Extends)
    if extends is None or not isinstance(extends.template, nodes.Const):
        return
    parent = extends.template.value
    if parent == name:
        raise InputError(f"{path}: extends itself. Write {quote(_BUILTIN + name)} there.")
    if parent != _BUILTIN + name:
        return
    known = list(environment.get_template(parent).blocks)
    for block in tree.body:
        if isinstance(block, nodes.Block) and block.name not in known:
            raise InputError(
                f"{path}, line {block.lineno}: no block {quote(block.name)}; there are "
                f"{listing(known)}.{did_you_mean(block.name, known)}"
            )


def refuse_idle_overrides(environment: jinja2.Environment, folder: Path) -> None:
    for name in builtin_names():
        path, misplaced = folder / name, folder / Path(name).name
        if misplaced != path and misplaced.is_file():
            raise InputError(f"{misplaced}: overrides nothing here. Move it to {path}.")
        if path.is_file():
            _refuse_idle_blocks(environment, name, path)


def place_of(error: Exception, folder: Path) -> str | None:
    """Where in the folder the error arose, unless it is none of the user's doing."""
    own = [
        f"{frame.filename}, line {frame.lineno}"
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).is_relative_to(folder)
    ]
    if own:
        return own[-1]
    if isinstance(error, jinja2.TemplateSyntaxError) and error.filename:
        return f"{error.filename}, line {error.lineno}"
    return str(folder) if isinstance(error, jinja2.TemplateError | UnicodeError) else None
