"""`reportgen diff` of two specs."""

from collections.abc import Mapping
from pathlib import Path

from reportgen.changes.keys import changes_between
from reportgen.changes.meanings import Change
from reportgen.diff.wording import change_blocks, code
from reportgen.errors import InputError, did_you_mean
from reportgen.i18n import Locale
from reportgen.metrics.registry import Registry
from reportgen.spec.load import declared_vars, load_spec
from reportgen.spec.models import Spec
from reportgen.spec.tree import read_tree


def _as_written(say: Locale, spec: Spec, path: Path) -> Spec:
    """With what loading hides: the defaults that `--var` overrides, and `extends`."""
    link = read_tree(path, []).child("extends")
    required = say("diff.specs.required")
    defaults = {
        name: required if value is None else value for name, value in declared_vars(path).items()
    }
    return spec.model_copy(update={"vars": defaults, "extends": link and link.value})


def _refuse_undeclared(variables: Mapping[str, str], declared: Mapping[str, object]) -> None:
    undeclared = variables.keys() - declared.keys()
    if undeclared:
        name = min(undeclared)
        raise InputError(
            f"--var {name}: neither spec declares such a variable.{did_you_mean(name, declared)}"
        )


def _opening(say: Locale, changes: list[Change]) -> str:
    if not changes:
        return say("diff.specs.same")
    loosened = sum(change.kind == "loosened" for change in changes)
    if not loosened:
        return say("diff.specs.none_looser")
    key = "diff.specs.some_looser" if len(changes) > 1 else "diff.specs.one_looser"
    return f"**{say(key, loosened=loosened, changes=len(changes))}**"


def diff_specs(
    old_path: Path, new_path: Path, variables: Mapping[str, str], language: str | None = None
) -> str:
    old = load_spec(old_path, variables, to_run=False)
    new = load_spec(new_path, variables, to_run=False)
    say = Locale(language or new.language, registry=Registry(old.registry | new.registry))
    old = _as_written(say, old, old_path)
    new = _as_written(say, new, new_path)
    _refuse_undeclared(variables, old.vars | new.vars)

    changes = changes_between(old, new)
    title = say("diff.specs.title", old=code(str(old_path)), new=code(str(new_path)))
    return "\n\n".join([f"## {title}", _opening(say, changes), *change_blocks(say, changes)])
