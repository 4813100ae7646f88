"""The sections after page one.

`SectionName`, in the spec, is their one list. Each name is a module here, whose
`blocks(words, medium)` yields the section, or nothing if it has nothing to say. Its title is the
message `sections.<name>`.

Its `brief(words, is_evidence)` yields what the short document has of it: only news, and nothing
that page one has. `is_evidence` says that the conclusion or an action rests on it.
"""

from collections.abc import Iterable
from importlib import import_module
from typing import Protocol, get_args

from reportgen.report.blocks import Block, Medium
from reportgen.report.exhibits import label_sets, pending
from reportgen.report.exhibits.commentary import commentary
from reportgen.report.words.wording import Wording
from reportgen.spec.models import SectionName

SECTIONS: tuple[str, ...] = get_args(SectionName)
# They would count mistakes, which takes the outcomes of the flagged cases.
_OF_DECISIONS = ("matrix", "classes", "appendix")
_WITHOUT_TRUTH = ("checklist", "fairness", "answers", "stability", "data", "provenance")


class _Section(Protocol):
    def blocks(self, words: Wording, medium: Medium) -> Iterable[Block]: ...

    def brief(self, words: Wording, is_evidence: bool) -> Iterable[Block]: ...


def _module(name: str) -> _Section:
    return import_module(f"{__name__}.{name}")


def _is_idle(name: str, words: Wording) -> bool:
    if words.result.spec.is_pending:
        return name not in _WITHOUT_TRUTH
    return words.result.knows_only_passed and name in _OF_DECISIONS


def _computed(name: str, words: Wording, medium: Medium) -> Iterable[Block]:
    if words.result.task.has_label_sets and name in label_sets.SECTIONS:
        return label_sets.SECTIONS[name](words, medium)
    if words.result.spec.is_pending and name == "comparisons":
        return pending.outturns(words, medium)
    return () if _is_idle(name, words) else _module(name).blocks(words, medium)


def _computed_briefly(name: str, words: Wording, is_evidence: bool) -> Iterable[Block]:
    if words.result.task.has_label_sets and name in label_sets.SECTIONS:
        return label_sets.brief(name, words, is_evidence)
    if words.result.spec.is_pending and name == "comparisons":
        return pending.brief_outturns(words)
    is_idle = _is_idle(name, words) and name != "options"
    return () if is_idle else _module(name).brief(words, is_evidence)


def blocks_of(name: str, words: Wording, medium: Medium) -> list[Block]:
    return [*_computed(name, words, medium), *commentary(words, name)]


def brief_of(name: str, words: Wording, is_evidence: bool) -> list[Block]:
    """The author's words on a section need the section that they are about."""
    if name in words.result.commentary:
        return blocks_of(name, words, "paper")
    return list(_computed_briefly(name, words, is_evidence))
