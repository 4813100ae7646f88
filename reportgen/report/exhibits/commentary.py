"""What people add to an audit: the author's Markdown, and the decisions of those who sign it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from reportgen import limits
from reportgen.i18n import NOTHING
from reportgen.report.blocks import Block, Cell, Heading, Prose, Row, Run, Table
from reportgen.report.compose import heads, introduction, is_long, label
from reportgen.report.words.wording import Wording

if TYPE_CHECKING:
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode as Node

    from reportgen.spec.models import Decision


def tokens_of(markdown: str) -> list[Token]:
    from markdown_it import MarkdownIt

    # Raw HTML stays text, and so does a link's definition, which would otherwise be left out.
    options = {"html": False, "maxNesting": limits.COMMENTARY_DEPTH + 2}
    return MarkdownIt("commonmark", options).enable("table").disable("reference").parse(markdown)


def _runs(node: Node, style: Run) -> Iterator[Run]:
    """A link or a picture gives its address as text, since a report fetches nothing."""
    if node.type in ("text", "code_inline"):
        yield replace(style, text=node.content, code=node.type == "code_inline")
    elif node.type in ("softbreak", "hardbreak"):
        yield replace(style, text=" " if node.type == "softbreak" else "\n")
    inner = replace(
        style,
        strong=style.strong or node.type == "strong",
        emphasis=style.emphasis or node.type == "em",
    )
    for child in node.children:
        yield from _runs(child, inner)
    if node.type in ("link", "image"):
        address = node.attrs["href" if node.type == "link" else "src"]
        if node.markup != "autolink":
            yield replace(style, text=f" ({address})")


def _text(node: Node) -> str:
    return "".join(run.text for run in _runs(node, Run("")))


def _table(node: Node) -> Table:
    head, *lines = (
        [Cell(_text(cell)) for cell in row.children]
        for part in node.children
        for row in part.children
    )
    return Table(head, [Row(cells) for cells in lines], may_split=True)


def _items(node: Node, place: Prose) -> Iterator[Block]:
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        marker = f"{number}." if node.type == "ordered_list" else "•"
        inner = replace(place, depth=place.depth + 1)
        blocks = list(_blocks(item.children, inner))
        if not (blocks and isinstance(blocks[0], Prose) and blocks[0].marker is None):
            blocks.insert(0, inner)
        assert isinstance(blocks[0], Prose)
        yield replace(blocks[0], marker=marker)
        yield from blocks[1:]


def _blocks(nodes: Sequence[Node], place: Prose) -> Iterator[Block]:
    for node in nodes:
        match node.type:
            case "heading":
                yield Heading(_text(node))
            case "table":
                yield _table(node)
            case "bullet_list" | "ordered_list":
                yield from _items(node, place)
            case "blockquote":
                yield from _blocks(node.children, replace(place, is_quoted=True))
            case "fence" | "code_block":
                yield replace(place, runs=[Run(node.content.rstrip("\n"), code=True)])
            case "paragraph":
                yield replace(place, runs=[run for run in _runs(node, Run("")) if run.text])


def commentary(words: Wording, section: str, title: Heading | None = None) -> Iterator[Block]:
    """It closes its section under a title of its own, so that nobody takes it for a finding."""
    if not (markdown := words.result.commentary.get(section)):
        return
    from markdown_it.tree import SyntaxTreeNode

    yield title or Heading(words.say("commentary.heading"))
    yield introduction(words.say("commentary.not_computed"))
    yield from _blocks(SyntaxTreeNode(tokens_of(markdown)).children, Prose(()))


def _decision(words: Wording, entry: Decision) -> str:
    """A spec outlives the edition that was signed, and its next run has other figures."""
    say = words.say
    if not entry.decision:
        return say("commentary.awaited")
    if entry.date is None:
        return say("commentary.undated", decision=entry.decision)
    if entry.date < words.result.as_of:
        return say("commentary.predates", decision=entry.decision)
    return entry.decision


def decisions(words: Wording) -> Iterator[Block]:
    say, entries = words.say, words.result.spec.sign_off
    if not entries:
        return
    titles = ("commentary.role", "commentary.name", "provenance.decision", "provenance.date")
    rows = [
        Row(
            [
                label(entry.role),
                Cell(entry.name or NOTHING),
                Cell(_decision(words, entry), "prose"),
                Cell(say.formats["date"](entry.date) if entry.date else NOTHING, one_line=True),
            ]
        )
        for entry in entries
    ]
    yield Heading(say("commentary.sign_off"), level=2)
    yield introduction(say("commentary.beside", stamp=words.stamp))
    yield Table(heads(say, *titles), rows, may_split=is_long(len(rows)))


def on_the_whole(words: Wording) -> Iterator[Block]:
    yield from commentary(words, "summary", Heading(words.say("commentary.heading"), level=2))
    yield from decisions(words)


def on_the_sections(words: Wording) -> Iterator[Block]:
    """For a format that does not have the sections."""
    for name in words.result.commentary:
        if f"sections.{name}" in words.say:
            title = words.say("commentary.on_section", section=words.say(f"sections.{name}"))
            yield from commentary(words, name, Heading(title, level=2))
