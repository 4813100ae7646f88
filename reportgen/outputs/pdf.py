"""The PDF: what goes into it, and that nothing is missing from it."""

from collections.abc import Callable

import yaml

from reportgen.errors import InputError, SetupError
from reportgen.outputs.html import Respell
from reportgen.outputs.office import moment_of
from reportgen.outputs.rendering import Job
from reportgen.outputs.typesetting import Attachment, Typeset, typeset
from reportgen.outputs.workers import start_typesetting
from reportgen.spec.stored import stored_spec


def _attachments(job: Job) -> list[Attachment]:
    moment = moment_of(job.result)
    written = stored_spec(job.result.spec).model_dump(mode="json")
    spec = yaml.safe_dump(written, allow_unicode=True, sort_keys=False)
    return [
        Attachment("report.json", job.stored, "Data", moment),
        Attachment("spec.yaml", spec.encode(), "Source", moment),
    ]


def _complete(pdf: Typeset, again: Callable[[Respell], Typeset], has_own_content: bool) -> bytes:
    """Its content, unless a glyph or an image is missing from it."""
    if pdf.missing:
        # A character that no font has is spelt as its code point, never as an empty box.
        spelt = {code: f"[U+{code:04X}]" for code in pdf.missing}
        pdf = again(lambda text: text.translate(spelt))
    if pdf.problems:
        problem = f"The PDF would be incomplete: {pdf.problems[0][:300]}"
        if has_own_content:
            raise InputError(f"{problem}. The renderer fetches nothing: give images as data: URIs.")
        raise SetupError(problem)
    return pdf.content


def start_pdf(job: Job) -> Callable[[], bytes]:
    """Returns a function that waits for the file, which a worker lays out in the meantime."""
    page = job.page
    attachments = _attachments(job) if job.result.spec.report.attach else []
    has_own_content = page.templates is not None or bool(job.result.figures.logo)

    def start(respell: Respell) -> Callable[[], Typeset]:
        html = page.html("pdf", respell)
        return start_typesetting(html, page.text_of_charts("pdf"), attachments)

    first = start(str)
    return lambda: _complete(first(), lambda respell: start(respell)(), has_own_content)


def pdf_of(html: str) -> bytes:
    """Another page of ours, typeset as a report is."""
    return _complete(typeset(html), lambda respell: typeset(respell(html)), has_own_content=False)
