"""A short Markdown report, for a pull request's comment."""

import re
from collections.abc import Iterable, Sequence

from reportgen.escapes import printable
from reportgen.i18n import Locale
from reportgen.outputs.rendering import Job
from reportgen.report.blocks import (
    Block,
    Cell,
    Code,
    Finding,
    FourCells,
    Gauges,
    Heading,
    Matrix,
    Paragraph,
    Prose,
    Run,
    Span,
    Steps,
    Table,
)
from reportgen.report.exhibits.commentary import on_the_sections, on_the_whole
from reportgen.report.short_forms import for_comment

_MARKUP = re.compile(r"[\\`*_\[\]|~$#!]|(?<=\w):(?=//)|(?<=www)\.")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@&#8203;"})


def escaped(text: object) -> str:
    """Text stays text: no markup, no link, no mention."""
    return _MARKUP.sub(r"\\\g<0>", printable(str(text))).translate(_ENTITIES)


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [map(escaped, head), ["---"] * len(head), *(map(escaped, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _span(span: Span) -> str:
    return f"**{escaped(span.text.strip())}**" if span.strong else escaped(span.text)


def _run(run: Run) -> str:
    """In tags, since asterisks do not work beside punctuation or inside Chinese."""
    text = "<br>".join(map(escaped, run.text.expandtabs(4).split("\n")))
    for tag, is_on in (("code", run.code), ("em", run.emphasis), ("b", run.strong)):
        text = f"<{tag}>{text}</{tag}>" if is_on else text
    return text


def _prose(block: Prose) -> str:
    marker = {None: "", "•": "- "}.get(block.marker, f"{block.marker} ")
    indent = "    " * (block.depth - bool(marker))
    return f"{'> ' * block.is_quoted}{indent}{marker}{''.join(map(_run, block.runs))}"


def _texts(cells: Iterable[Cell]) -> list[str]:
    return [cell.text for cell in cells if cell.role not in ("bar", "track")]


def _table(block: Table) -> str:
    head = _texts(block.head) or [""] * len(_texts(block.rows[0].cells))
    if block.notes_title:
        head.append(block.notes_title)
    lines = []
    for row in (*block.rows, *block.totals):
        texts = _texts(row.cells)
        if block.notes_title:
            texts.append(" ".join(cell.note for cell in row.cells if cell.note))
        lines.append(texts)
    return table(head, lines)


def _laid_out(block: Block, say: Locale) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {escaped(block.text)}"
        case Paragraph():
            return " ".join(map(_span, block.spans))
        case Prose():
            return _prose(block)
        case Code():
            # No line of it starts with a backtick, so none can end the fence.
            return "\n".join(["```yaml", *map(printable, block.text.split("\n")), "```"])
        case Steps():
            return "\n".join(f"{n}. {escaped(step.text)}" for n, step in enumerate(block.items, 1))
        case Table():
            return _table(block)
        case FourCells() | Matrix():
            return _table(block.as_table())
        case Gauges():
            more = f"\n\n{escaped(block.more)}" if block.more else ""
            return _table(block.as_table()) + more
        case Finding():
            text = say.sentences([block.evidence, block.cure, block.waiver])
            return f"- **{block.status_name}** `{block.id}` {escaped(text)}"
    raise TypeError(f"Markdown has no layout for a {block.kind} block.")


def render_markdown(job: Job) -> bytes:
    lines: list[str] = []
    previous = None
    words = job.words
    for block in (*for_comment(words), *on_the_whole(words), *on_the_sections(words)):
        continues_list = isinstance(block, Finding) and isinstance(previous, Finding)
        if lines and not continues_list:
            lines.append("")
        lines.append(_laid_out(block, job.words.say))
        previous = block
    return ("\n".join(lines) + "\n").encode()
