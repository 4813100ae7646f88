"""From a result to its files' contents. Nothing is written here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from reportgen.outputs.formats import FORMATS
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


def render(
    result: Result, formats: Sequence[str], fail_on: str = "inconclusive"
) -> dict[str, bytes]:
    """File name to content. `report.json` is always among them."""
    job = Job(result, fail_on)
    outputs = [one for name, one in FORMATS.items() if name in formats or name == "json"]
    # All the charts start to be drawn before any page is filled in.
    for output in outputs:
        if output.target:
            job.page.outline(output.target)
    files = {output.file_name: resolve_name(output.renderer)(job) for output in outputs}
    return {name: file() if callable(file) else file for name, file in files.items()}
