"""From HTML to tagged PDF/A-3b, with bundled fonts and nothing fetched.

It takes and gives plain data, and imports little, since a worker runs it.
"""

import io
import logging
import re
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from types import ModuleType
from typing import Any, NamedTuple

from reportgen.errors import SetupError
from reportgen.report import fonts

# Page one is set smaller, step by step, until it fits.
_SMALLER_SCALES, _SMALLEST_SCALE = (0.9, 0.8), 0.7
_AFTER_SUMMARY = re.compile(r'<nav |<p class="part">|<section id="(?!summary")')
_ARCHIVAL: dict[str, Any] = {"pdf_variant": "pdf/a-3b", "pdf_tags": True}
# PDF/A forbids an image to ask for it.
_NO_INTERPOLATION = "img,html{image-rendering:crisp-edges}"
_MISSING_GLYPH = re.compile(r"notdef.*\(U\+([0-9A-F]+)\)", re.DOTALL)
# WeasyPrint's logger and the warning filters belong to the whole process.
_ONE_AT_A_TIME = threading.Lock()


class Attachment(NamedTuple):
    name: str
    content: bytes
    relationship: str
    moment: datetime


class Typeset(NamedTuple):
    content: bytes
    # The code points that no font has.
    missing: set[int]
    # What WeasyPrint said of each glyph or image that it left out.
    problems: list[str]


def load_weasyprint() -> ModuleType:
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
    weasyprint = load_weasyprint()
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


def _attached(file: Attachment) -> Any:
    return load_weasyprint().Attachment(
        file_obj=io.BytesIO(file.content),
        name=file.name,
        description=file.name,
        created=file.moment,
        modified=file.moment,
        relationship=file.relationship,
    )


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
    source = load_weasyprint().HTML(string=styled, url_fetcher=fetcher)
    return source.render(FontConfiguration(), **options)


def _overflows(document: Any) -> bool:
    return any("summary" in later.anchors for later in document.pages[1:])


def _summary_length(document: Any) -> float:
    """The summary's height in pages, taking its tallest part as a full one."""
    boxes = [page.anchors["summary"] for page in document.pages if "summary" in page.anchors]
    heights: list[float] = [bottom - top for _, top, _, bottom in boxes]
    return sum(heights) / max(*heights, 1.0)


def _written(html: str, charts: str, attachments: Sequence[Attachment]) -> bytes:
    faces, fetcher = _embedded_fonts(html + charts)
    options = dict(_ARCHIVAL)
    if attachments:
        options["attachments"] = [_attached(file) for file in attachments]

    def at_scale(text: str, scale: float) -> Any:
        rules = f"{faces}#summary{{font-size:{scale * 10.8}pt}}"
        return _laid_out(text, rules, fetcher, options)

    # Most first pages fit, so the whole comes first.
    document = at_scale(html, 1.0)
    if _overflows(document):
        alone, length = _AFTER_SUMMARY.split(html, maxsplit=1)[0], _summary_length(document)
        for scale in _SMALLER_SCALES:
            # Smaller type that may not be enough is tried on page one alone.
            if length * scale <= 1 or not _overflows(at_scale(alone, scale)):
                document = at_scale(html, scale)
                if not _overflows(document):
                    break
        else:
            document = at_scale(html, _SMALLEST_SCALE)
    content: bytes = document.write_pdf(**options)
    return content


def typeset(html: str, charts: str = "", attachments: Sequence[Attachment] = ()) -> Typeset:
    """`charts` is the text of the page's images, which needs its glyphs too."""
    with _ONE_AT_A_TIME, _complaints() as records:
        content = _written(html, charts, attachments)
    missing, problems = set(), []
    for record in records:
        message = record.getMessage()
        if glyph := _MISSING_GLYPH.search(message):
            missing.add(int(glyph[1], 16))
        if glyph or record.levelno >= logging.ERROR:
            problems.append(message)
    return Typeset(content, missing, problems)
