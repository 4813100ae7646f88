"""The PDF: tagged PDF/A-3b, from bundled fonts, with nothing fetched."""

import io
import logging
import re
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import yaml

from reportgen.errors import InputError, SetupError
from reportgen.outputs.formats import Job
from reportgen.outputs.html import Page, Respell
from reportgen.outputs.office import moment_of
from reportgen.report import fonts
from reportgen.result import Result
from reportgen.spec.stored import stored_spec

# Page one is set smaller, step by step, until it fits.
_SMALLER_SCALES, _SMALLEST_SCALE = (0.9, 0.8), 0.7
_AFTER_SUMMARY = re.compile(r'<nav |<p class="part">|<section id="(?!summary")')
_ARCHIVAL: dict[str, Any] = {"pdf_variant": "pdf/a-3b", "pdf_tags": True}
# PDF/A forbids an image to ask for it.
_NO_INTERPOLATION = "img,html{image-rendering:crisp-edges}"
_MISSING_GLYPH = re.compile(r"notdef.*\(U\+([0-9A-F]+)\)", re.DOTALL)
# WeasyPrint's logger and the warning filters belong to the whole process.
_ONE_AT_A_TIME = threading.Lock()


def _weasyprint() -> ModuleType:
    try:
        with warnings.catch_warnings():
            # The fonts come with us.
            warnings.filterwarnings("ignore", "No fonts configured")
            import weasyprint
    except OSError:
        raise SetupError(
            "The PDF needs the Pango library. Install it (Debian and Ubuntu: apt-get install "
            "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0; macOS: brew install pango), "
            "or run with --format html."
        ) from None
    module: ModuleType = weasyprint
    return module


@contextmanager
def _complaints() -> Iterator[list[logging.LogRecord]]:
    """WeasyPrint only logs a broken image or a missing glyph."""
    records: list[logging.LogRecord] = []
    our_thread = threading.get_ident()

    def keep(record: logging.LogRecord) -> bool:
        if threading.get_ident() != our_thread:
            return True
        records.append(record)
        return False

    logger = logging.getLogger("weasyprint")
    logger.addFilter(keep)
    try:
        yield records
    finally:
        logger.removeFilter(keep)


def _fetcher(font_files: dict[str, bytes]) -> Any:
    weasyprint = _weasyprint()
    fetcher = weasyprint.URLFetcher(allowed_protocols={"data"})
    fetch_data = fetcher.fetch

    def fetch(url: str, headers: Any = None) -> Any:
        if url in font_files:
            return weasyprint.urls.URLFetcherResponse(url, font_files[url])
        return fetch_data(url, headers)

    fetcher.fetch = fetch
    return fetcher


def _font_files(text: str) -> dict[tuple[str, bool], bytes]:
    needs = fonts.east_asian_needs(text)
    files = {}
    for family in (*fonts.WHOLE_FAMILIES, *needs):
        for bold in (False, True):
            if family in needs:
                files[family, bold] = fonts.subset(family, bold, needs[family])
            else:
                files[family, bold] = fonts.font_path(family, bold).read_bytes()
    return files


def _attachments(result: Result, stored: bytes) -> list[Any]:
    moment = moment_of(result)
    written = stored_spec(result.spec).model_dump(mode="json")
    spec = yaml.safe_dump(written, allow_unicode=True, sort_keys=False)
    return [
        _weasyprint().Attachment(
            file_obj=io.BytesIO(content),
            name=name,
            description=name,
            created=moment,
            modified=moment,
            relationship=relationship,
        )
        for name, content, relationship in (
            ("report.json", stored, "Data"),
            ("spec.yaml", spec.encode(), "Source"),
        )
    ]


def _embedded_fonts(text: str) -> tuple[str, Any]:
    """The style rules for the fonts that the text needs, and a fetcher that serves them."""
    files = _font_files(text)
    urls = {face: f"font:{index}" for index, face in enumerate(files)}
    faces = "".join(fonts.font_face(*face, url) for face, url in urls.items())
    fetcher = _fetcher({urls[face]: content for face, content in files.items()})
    return faces + _NO_INTERPOLATION, fetcher


def _laid_out(html: str, rules: str, fetcher: Any, options: dict[str, Any]) -> Any:
    from weasyprint.text.fonts import FontConfiguration

    styled = html.replace("</head>", f"<style>{rules}</style></head>", 1)
    source = _weasyprint().HTML(string=styled, url_fetcher=fetcher)
    return source.render(FontConfiguration(), **options)


def _overflows(document: Any) -> bool:
    return any("summary" in later.anchors for later in document.pages[1:])


def _typeset(page: Page, respell: Respell, stored: bytes) -> bytes:
    html = page.html("pdf", respell)
    faces, fetcher = _embedded_fonts(page.all_text(html))
    options = dict(_ARCHIVAL)
    if page.result.spec.report.attach:
        options["attachments"] = _attachments(page.result, stored)

    def at_scale(text: str, scale: float) -> Any:
        rules = f"{faces}#summary{{font-size:{scale * 10.8}pt}}"
        return _laid_out(text, rules, fetcher, options)

    # Most first pages fit, so the whole comes first. Smaller type is tried on page one alone.
    document = at_scale(html, 1.0)
    if _overflows(document):
        alone = _AFTER_SUMMARY.split(html, maxsplit=1)[0]
        fitting = (scale for scale in _SMALLER_SCALES if not _overflows(at_scale(alone, scale)))
        document = at_scale(html, next(fitting, _SMALLEST_SCALE))
    content: bytes = document.write_pdf(**options)
    return content


def _missing_code_points(records: list[logging.LogRecord]) -> set[int]:
    matches = (_MISSING_GLYPH.search(record.getMessage()) for record in records)
    return {int(match[1], 16) for match in matches if match}


def _complete(typeset: Callable[[Respell], bytes], has_own_content: bool) -> bytes:
    """What `typeset` gives, unless a glyph or an image is missing from it."""
    with _ONE_AT_A_TIME, _complaints() as records:
        # It loads while the charts are being drawn.
        _weasyprint()
        content = typeset(str)
        missing = _missing_code_points(records)
        if missing:
            # A character that no font has is spelt as its code point, never as an empty box.
            records.clear()
            spelt = {code: f"[U+{code:04X}]" for code in missing}
            content = typeset(lambda text: text.translate(spelt))
    for record in records:
        if record.levelno >= logging.ERROR or _MISSING_GLYPH.search(record.getMessage()):
            problem = f"The PDF would be incomplete: {record.getMessage()[:300]}"
            if has_own_content:
                raise InputError(
                    f"{problem}. The renderer fetches nothing: give images as data: URIs."
                )
            raise SetupError(problem)
    return content


def render_pdf(job: Job) -> bytes:
    page, stored = job.page, job.stored
    page.outline("pdf")
    return _complete(
        lambda respell: _typeset(page, respell, stored),
        has_own_content=page.templates is not None or bool(page.result.figures.logo),
    )


def pdf_of(html: str) -> bytes:
    """Another page of ours, typeset as a report is."""

    def typeset(respell: Respell) -> bytes:
        text = respell(html)
        faces, fetcher = _embedded_fonts(text)
        document = _laid_out(text, faces, fetcher, _ARCHIVAL)
        content: bytes = document.write_pdf(**_ARCHIVAL)
        return content

    return _complete(typeset, has_own_content=False)
