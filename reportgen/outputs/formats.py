"""The one list of output formats. It loads nothing, so the command can ask it first."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from reportgen.errors import InputError, did_you_mean, listing, quote

Target = Literal["html", "pdf"]


@dataclass(frozen=True)
class Format:
    file_name: str
    # A function from a `Job` to bytes, or to a function that waits for them. It is named, so that
    # only the formats in use are loaded.
    renderer: str
    # Where it is made from the templates, with SVG charts: the page that it is.
    target: Target | None = None


FORMATS = {
    "pdf": Format("report.pdf", "reportgen.outputs.pdf:start_pdf", "pdf"),
    "html": Format("report.html", "reportgen.outputs.rendering:render_html", "html"),
    "docx": Format("report.docx", "reportgen.outputs.word.document:render_docx"),
    "xlsx": Format("report.xlsx", "reportgen.outputs.excel.workbook:render_xlsx"),
    "md": Format("report.md", "reportgen.outputs.markdown:render_markdown"),
    "junit": Format("report.xml", "reportgen.outputs.junit:render_junit"),
    "json": Format("report.json", "reportgen.outputs.rendering:render_json"),
}
FILE_NAMES = {name: output.file_name for name, output in FORMATS.items()}


def known_formats(
    formats: Iterable[str] | str, known: Collection[str] = FORMATS, whose: str = "formats"
) -> list[str]:
    """The formats' names, or a refusal of an unknown one. A text may list several, with commas."""
    listed = [formats] if isinstance(formats, str) else formats
    names = [name.strip().lower() for text in listed for name in text.split(",")]
    for name in names:
        if name not in known:
            raise InputError(
                f"unknown format {quote(name)}; the {whose} are {listing(known)}."
                f"{did_you_mean(name, known)}"
            )
    return names
