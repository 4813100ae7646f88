"""What a format is made from."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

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


def render_json(job: Job) -> bytes:
    return job.stored
