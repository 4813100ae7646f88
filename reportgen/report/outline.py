"""What follows page one, and in which order: every section, or the short document's few."""

from collections.abc import Mapping
from typing import NamedTuple

from reportgen.report.blocks import Block, Medium
from reportgen.report.sections import SECTIONS, blocks_of, brief_of
from reportgen.report.words.evidence import evidence_sections
from reportgen.report.words.wording import Wording
from reportgen.result import Result

_ANNEX = ("checklist", "matrix", "metrics", "costs", "data", "provenance")
# A reader finds the way through fewer sections without a list of them.
_FEWEST_LISTED, _FEWEST_LISTED_IN_BRIEF = 3, 10


class Outline(NamedTuple):
    sections: dict[str, list[Block]]
    # The sections that only an auditor reads. They come last.
    annex: list[str]
    has_contents: bool


def _is_brief(result: Result) -> bool:
    """A user's template may name any section or chart, so it gets them all."""
    report = result.spec.report
    is_own = report.sections is not None or result._templates is not None
    return report.detail == "brief" or (report.detail is None and not is_own)


def _without_empty(sections: Mapping[str, list[Block]]) -> dict[str, list[Block]]:
    return {name: blocks for name, blocks in sections.items() if blocks}


def _brief(words: Wording) -> Outline:
    """The change to make, the evidence in page one's order, what else was asked for, the annex."""
    evidence = evidence_sections(words)
    # What the costs assume is for the auditor, unless page one rests on it.
    last = [name for name in _ANNEX if name != "costs" or name not in evidence]
    body = [name for name in dict.fromkeys(["options", *evidence, *SECTIONS]) if name not in last]
    sections = _without_empty(
        {name: brief_of(name, words, name in evidence) for name in (*body, *last)}
    )
    annex = [name for name in last if name in sections]
    return Outline(sections, annex, len(sections) >= _FEWEST_LISTED_IN_BRIEF)


def outline_of(words: Wording, medium: Medium) -> Outline:
    spec = words.result.spec
    if medium == "paper" and _is_brief(words.result):
        return _brief(words)
    names = SECTIONS if spec.report.sections is None else spec.report.sections
    sections = _without_empty({name: blocks_of(name, words, medium) for name in names})
    return Outline(sections, [], len(sections) >= _FEWEST_LISTED)
