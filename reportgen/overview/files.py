"""The overview's formats, and writing them."""

from pathlib import Path

from reportgen.outputs import formats as output_formats
from reportgen.outputs.folder import Folder, Published
from reportgen.overview.document import render_json
from reportgen.overview.message import render_markdown
from reportgen.overview.page import render_html, render_pdf
from reportgen.overview.records import Overview

_RENDERERS = {"html": render_html, "pdf": render_pdf, "md": render_markdown, "json": render_json}


def known_formats(given: list[str] | None) -> list[str]:
    """`json` is always among them."""
    names = output_formats.known_formats(given or _RENDERERS, _RENDERERS, whose="overview's")
    return [name for name in _RENDERERS if name in names or name == "json"]


def write_overview(overview: Overview, out: Path, formats: list[str]) -> Published:
    files = {f"overview.{name}": _RENDERERS[name](overview, out) for name in formats}
    names = [f"overview.{name}" for name in _RENDERERS]
    folder = Folder(out, names, "overview.json", prefix=".overview")
    with folder.locked():
        return folder.replace(files)
