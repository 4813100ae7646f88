"""The overview's formats, and writing them."""

from pathlib import Path

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.outputs.folder import Folder, Published
from reportgen.overview.document import render_json
from reportgen.overview.message import render_markdown
from reportgen.overview.page import render_html, render_pdf
from reportgen.overview.records import Overview

_RENDERERS = {"html": render_html, "pdf": render_pdf, "md": render_markdown, "json": render_json}


def known_formats(given: list[str] | None) -> list[str]:
    """`json` is always among them."""
    names = [name.strip().lower() for name in ",".join(given or _RENDERERS).split(",")]
    for name in names:
        if name not in _RENDERERS:
            raise InputError(
                f"unknown format {quote(name)}; the overview's are {listing(_RENDERERS)}."
                f"{did_you_mean(name, _RENDERERS)}"
            )
    return [name for name in _RENDERERS if name in names or name == "json"]


def write_overview(overview: Overview, out: Path, formats: list[str]) -> Published:
    files = {f"overview.{name}": _RENDERERS[name](overview, out) for name in formats}
    names = [f"overview.{name}" for name in _RENDERERS]
    folder = Folder(out, names, "overview.json", prefix=".overview")
    with folder.locked():
        return folder.replace(files)
