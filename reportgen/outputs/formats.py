"""The one list of output formats, and their files' contents. Nothing is written here."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.result import Result

if TYPE_CHECKING:
    from reportgen.outputs.html import Page
    from reportgen.report.words.wording import Wording


@dataclass
class Job:
    """One rendering of a result. What several formats need is loaded and made once, on demand."""

    result: Result
    fail_on: str

    @cached_property
    def stored(self) -> bytes:
        """The content of `report.json`."""
        return self.result.model_dump_json(indent=1).encode() + b"\n"

    @cached_property
    def words(self) -> "Wording":
        from reportgen.report.words.wording import Wording

        return Wording(self.result)

    @cached_property
    def page(self) -> "Page":
        from reportgen.outputs.html import Page

        return Page(self.words, self.result._templates)


def render_html(job: Job) -> bytes:
    return job.page.as_file()


def render_json(job: Job) -> bytes:
    return job.stored


@dataclass(frozen=True)
class Format:
    file_name: str
    # A function from a `Job` to bytes, or to a function that waits for them. It is named, so that
    # only the formats in use are loaded.
    renderer: str


FORMATS = {
    "pdf": Format("report.pdf", "reportgen.outputs.pdf:start_pdf"),
    "html": Format("report.html", "reportgen.outputs.formats:render_html"),
    "docx": Format("report.docx", "reportgen.outputs.word.document:render_docx"),
    "xlsx": Format("report.xlsx", "reportgen.outputs.excel.workbook:render_xlsx"),
    "md": Format("report.md", "reportgen.outputs.markdown:render_markdown"),
    "junit": Format("report.xml", "reportgen.outputs.junit:render_junit"),
    "json": Format("report.json", "reportgen.outputs.formats:render_json"),
}
FILE_NAMES = {name: output.file_name for name, output in FORMATS.items()}


def known_formats(
    formats: Iterable[str] | str, known: Collection[str] = FORMATS, whose: str = "formats"
) -> list[str]:
    """The names in them. Each text may list several, with commas."""
    listed = [formats] if isinstance(formats, str) else formats
    names = [name.strip().lower() for text in listed for name in text.split(",")]
    for name in names:
        if name not in known:
            raise InputError(
                f"unknown format {quote(name)}; the {whose} are {listing(known)}."
                f"{did_you_mean(name, known)}"
            )
    return names


def render(
    result: Result, formats: Sequence[str], fail_on: str = "inconclusive"
) -> dict[str, bytes]:
    """File name to content. `report.json` is always among them."""
    job = Job(result, fail_on)
    if "pdf" in formats and "html" in formats:
        # All the charts start to be drawn, the PDF's first, before the PDF is filled in.
        job.page.outline("pdf")
        job.page.outline("html")
    files = {}
    for name, output in FORMATS.items():
        if name in formats or name == "json":
            renderer = resolve_name(output.renderer)
            files[output.file_name] = renderer(job)
    return {name: file() if callable(file) else file for name, file in files.items()}
