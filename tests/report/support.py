"""Reading rendered reports back."""

import io
import logging
import re
from html import unescape

import pdfplumber

from reportgen.outputs.rendering import render

logging.getLogger("pdfminer").setLevel(logging.ERROR)


def rendered(result, kind):
    files = render(result, [kind])
    return next(content for name, content in files.items() if name != "report.json")


def in_full(result):
    """As under `report.detail: full`."""
    report = result.spec.report.model_copy(update={"detail": "full"})
    return result.model_copy(update={"spec": result.spec.model_copy(update={"report": report})})


def text_of(result):
    """The words of the HTML page, without its styles, scripts and tags."""
    html = re.sub(r"(?s)<(style|script).*?</\1>", "", rendered(result, "html").decode())
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def sound_pages(pdf):
    """Each page's text, once no glyph is missing or off the page and page one stands alone."""
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        for page in document.pages:
            for letter in page.chars:
                assert "cid:" not in letter["text"] and letter["text"] != "\0"
                assert letter["x0"] > 40 and letter["x1"] < page.width - 40, page.page_number
                assert letter["top"] > 10 and letter["bottom"] < page.height - 10
        pages = [" ".join(page.extract_text().split()) for page in document.pages]
    assert "What should we do?" in pages[0] or "下一步怎么做" in pages[0]
    return pages
