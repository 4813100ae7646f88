"""The sections after page one.

`SectionName`, in the spec, is their one list. Each name is a module here, whose
`blocks(words, medium)` yields the section, or nothing if it has nothing to say. Its title is the
message `sections.<name>`.

Its `brief(words, is_evidence)` yields what the short document has of it: only news, and nothing
that page one has. `is_evidence` says that the conclusion or an action rests on it.
"""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from typing import NamedTuple, get_args

from reportgen.report.blocks import Block, Medium
from reportgen.report.exhibits import label_sets, pending
from reportgen.report.exhibits.commentary import commentary
from reportgen.report.words.wording import Wording
from reportgen.spec.models import SectionName

SECTIONS: tuple[str, ...] = get_args(SectionName)
# They would count mistakes, which takes the outcomes of the flagged cases.
_OF_DECISIONS = ("matrix", "classes", "appendix")
_WITHOUT_TRUTH = ("checklist", "fairness", "answers", "stability", "data", "provenance")


class _Section(NamedTuple):
    blocks: Callable[[Wording, Medium], Iterable[Block]] = lambda *_: ()
    brief: Callable[[Wording, bool], Iterable[Block]] = lambda *_: ()


def _is_idle(name: str, words: Wording) -> bool:
    if words.result.spec.is_pending:
        return name not in _WITHOUT_TRUTH
    return words.result.knows_only_passed and name in _OF_DECISIONS


def _section(name: str, words: Wording) -> _Section:
    """The form that it takes in this kind of audit."""
    if words.result.task.has_label_sets and name in label_sets.SECTIONS:
        return _Section(label_sets.SECTIONS[name], partial(label_sets.brief, name))
    if words.result.spec.is_pending and name == "comparisons":
        return _Section(pending.outturns, lambda words, _: pending.brief_outturns(words))
    if (is_idle := _is_idle(name, words)) and name != "options":
        return _Section()
    module = import_module(f"{__name__}.{name}")
    # In brief, `options` also has the cures that page one asks for.
    return _Section(brief=module.brief) if is_idle else _Section(module.blocks, module.brief)


def blocks_of(name: str, words: Wording, medium: Medium) -> list[Block]:
    return [*_section(name, words).blocks(words, medium), *commentary(words, name)]


def brief_of(name: str, words: Wording, is_evidence: bool) -> list[Block]:
    """The author's words on a section need the section that they are about."""
    if name in words.result.commentary:
        return blocks_of(name, words, "paper")
    return list(_section(name, words).brief(words, is_evidence))
