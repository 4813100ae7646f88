"""The sections after page one.

`SectionName`, in the spec, is their one list. Each name is a module here, whose
`blocks(words, medium)` yields the section, or nothing if it has nothing to say. Its title is the
message `sections.<name>`.
"""

from importlib import import_module
from typing import get_args

from reportgen.report.blocks import Block, Medium
from reportgen.report.exhibits import label_sets, pending
from reportgen.report.exhibits.commentary import commentary
from reportgen.report.words.wording import Wording
from reportgen.spec.models import SectionName

SECTIONS: tuple[str, ...] = get_args(SectionName)
# They would count mistakes, which takes the outcomes of the flagged cases.
_OF_DECISIONS = ("matrix", "classes", "appendix")
_WITHOUT_TRUTH = ("checklist", "fairness", "answers", "stability", "data", "provenance")


def _computed(name: str, words: Wording, medium: Medium) -> list[Block]:
    if words.result.task.has_label_sets and name in label_sets.SECTIONS:
        return list(label_sets.SECTIONS[name](words, medium))
    if words.result.spec.is_pending and name not in _WITHOUT_TRUTH:
        return list(pending.outturns(words, medium)) if name == "comparisons" else []
    if words.result.knows_only_passed and name in _OF_DECISIONS:
        return []
    section = import_module(f"{__name__}.{name}")
    return list(section.blocks(words, medium))


def blocks_of(name: str, words: Wording, medium: Medium) -> list[Block]:
    return [*_computed(name, words, medium), *commentary(words, name)]


def sections_of(words: Wording, medium: Medium) -> dict[str, list[Block]]:
    """Those that the spec asks for and that have something to say, in order."""
    wanted = words.result.spec.report.sections
    names = SECTIONS if wanted is None else wanted
    sections = {name: blocks_of(name, words, medium) for name in names}
    return {name: blocks for name, blocks in sections.items() if blocks}
