"""The report's HTML, for a browser or for the PDF. Templates run in a sandbox, on plain data."""

import re
from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from markupsafe import Markup

from reportgen.errors import InputError
from reportgen.outputs.environment import (
    environment_for,
    functions_for,
    place_of,
    refuse_idle_overrides,
)
from reportgen.outputs.formats import Target
from reportgen.outputs.workers import start_drawing
from reportgen.report import fonts, palette
from reportgen.report.blocks import Block, Charts, Figure, Medium
from reportgen.report.outline import Outline, outline_of
from reportgen.report.own_files import data_uri
from reportgen.report.page_one.page import page_one
from reportgen.report.page_one.sentences import Summary, summary_of
from reportgen.report.sections import blocks_of
from reportgen.report.words.findings import worded_findings
from reportgen.report.words.requirements import worded_requirements
from reportgen.report.words.wording import Wording

Respell = Callable[[str], str]

_MEDIA: dict[Target, Medium] = {"html": "screen", "pdf": "paper"}
_REQUIREMENT_KEYS = ("id", "status", "subject", "bar", "value", "range", "note")
# Blank lines, the space that a template leaves between two Chinese sentences, and space at the end
# of a paragraph, which makes WeasyPrint break a line that just fits after its first word.
_NEEDLESS_SPACE = re.compile(r"[ \n]+(?=</p>)|([。：](?:</b>)?|\n)[ \n]+")


def _in_page_colours(svg: str, accent: str) -> str:
    """An inline chart follows the page's light or dark scheme."""
    properties = {
        palette.INK: "ink",
        palette.MUTED: "muted",
        palette.RULE: "rule",
        palette.ERROR: "error",
        "#ffffff": "paper",
        accent: "accent",
    }

    def themed(tag: re.Match[str]) -> str:
        text = tag[0]
        for colour, name in properties.items():
            text = text.replace(f": {colour}", f": var(--{name},{colour})")
        return text

    return re.sub(r"<[^>]+>", themed, svg)


def _figures_in(sections: Mapping[str, list[Block]]) -> list[Figure]:
    blocks = chain.from_iterable(sections.values())
    return [figure for block in blocks if isinstance(block, Charts) for figure in block.figures]


class Page:
    def __init__(self, words: Wording, templates: Path | None) -> None:
        self.words, self.result, self.templates = words, words.result, templates
        self.accent = palette.readable(self.result.spec.report.accent)
        self._environment = environment_for(words.say, templates)
        self._outlines: dict[Target, Outline] = {}
        self._drawings: dict[str, Callable[[], str]] = {}

    @cached_property
    def _summary(self) -> Summary:
        return summary_of(self.words)

    def outline(self, target: Target) -> Outline:
        """Its charts start to be drawn, so ask for it before other slow work."""
        if target not in self._outlines:
            self._outlines[target] = outline_of(self.words, _MEDIA[target])
        language = self.result.spec.language
        for figure in _figures_in(self._outlines[target].sections):
            if figure.name not in self._drawings:
                drawing = start_drawing(figure.name, figure.chart, self.accent, language)
                self._drawings[figure.name] = drawing
        return self._outlines[target]

    def _chart(self, figure: Figure, target: Target, respell: Respell) -> dict[str, str | None]:
        svg = self._drawings[figure.name]()
        uri = data_uri("image/svg+xml", respell(svg).encode()) if target == "pdf" else None
        # A heat map's shades run from white, so it keeps its own colours.
        if target == "html" and not figure.chart.grid:
            svg = _in_page_colours(svg, self.accent)
        return {"title": figure.title, "alt": figure.alt, "svg": Markup(svg), "uri": uri}

    @cached_property
    def _shared_context(self) -> dict[str, Any]:
        """The part of the documented context that is the same on screen and on paper."""
        return {
            "result": self.result.model_dump(mode="json", exclude={"figures"}),
            "title": self.words.title,
            "logo": self.result.figures.logo,
            "accent": self.accent,
            "summary": asdict(self._summary),
            "requirements": [
                {key: getattr(rule, key) for key in _REQUIREMENT_KEYS}
                for rule in worded_requirements(self.words)
            ],
            "findings": worded_findings(self.words),
            **functions_for(self.words),
        }

    def _context(self, target: Target, respell: Respell) -> dict[str, Any]:
        medium = _MEDIA[target]
        sections, annex, has_contents = self.outline(target)
        figures = _figures_in(sections)
        if self.templates is None:
            # Compiled while the charts are being drawn.
            for name in ("macros", "report", "sections/summary"):
                self._environment.get_template(f"{name}.html.j2")

        def blocks(name: str) -> list[Block]:
            # A user's template may include a section that the spec does not list.
            return sections.get(name) or blocks_of(name, self.words, medium)

        return self._shared_context | {
            "medium": target,
            "sections": list(sections),
            "charts": {figure.name: self._chart(figure, target, respell) for figure in figures},
            # Not part of the documented context.
            "view": {
                "page_one": page_one(self.words, self._summary),
                "blocks": blocks,
                "annex": annex,
                "has_contents": has_contents,
                "language_tag": self.words.say.conventions.tag,
                "accent_on_dark": palette.readable_on_dark(self.accent),
                "error_colour": palette.ERROR,
                "families": fonts.families_for(self.result.spec.language),
            },
        }

    def text_of_charts(self, target: Target) -> str:
        figures = _figures_in(self.outline(target).sections)
        return "".join(self._drawings[figure.name]() for figure in figures)

    def html(self, target: Target, respell: Respell = str) -> str:
        context = self._context(target, respell)
        try:
            if self.templates is not None:
                refuse_idle_overrides(self._environment, self.templates)
            html = self._environment.get_template("report.html.j2").render(context)
        except Exception as error:
            place = self.templates and place_of(error, self.templates)
            if not place:
                raise
            raise InputError(
                f"{place}: {type(error).__name__}: {error}. Correct the template."
            ) from None
        return respell(_NEEDLESS_SPACE.sub(r"\1", html))

    def as_file(self) -> bytes:
        html = self.html("html")
        if faces := fonts.embedded_faces(html):
            html = html.replace("</head>", f"<style>{faces}</style></head>", 1)
        return html.encode()
