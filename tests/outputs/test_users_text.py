import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from reportgen.outputs.terminal import print_summary
from tests.report.support import rendered, sound_pages
from tests.support import audit_tables

TEXTS = ["<script>", "{{7*7}}", "$5_$10", "_x", "a|b", "[red]", "\x1b[2J\x07"]
SHOWN = [*TEXTS[:-1], r"\x1b[2J\x07"]


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    label = "_x$5_$10<b>\x01"
    rows = [
        (t, s, g)
        for g in TEXTS
        for t, s in ((label, 0.9), (label, 0.3), ("[red]|", 0.6), ("[red]|", 0.1))
    ]
    return audit_tables(
        tmp_path_factory.mktemp("text"),
        dict(zip("tsg", zip(*rows, strict=True), strict=True)),
        title=" ".join(TEXTS),
        positive_class=label,
        threshold=0.5,
        meanings={"fp": "</script><img src=x>"},
        requirements=[{"metric": "recall", "each": "g", "min": 0.9, "id": "<a>&\x02"}],
    )


class Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_html_and_its_charts(result):
    html = rendered(result, "html").decode()
    page = Reader(html)
    assert all(text in page.text for text in SHOWN)
    assert page.tags.count("script") == 3 and "img" not in page.tags
    charts = [ElementTree.fromstring(svg) for svg in re.findall(r"(?s)<svg.*?</svg>", html)]
    assert any(r"_x$5_$10<b>\x01" in "".join(chart.itertext()) for chart in charts)


def test_pdf(result):
    text = " ".join(sound_pages(rendered(result, "pdf")))
    assert all(shown in text for shown in SHOWN)


def test_markdown(result):
    page = Reader(MarkdownIt("commonmark").enable("table").render(rendered(result, "md").decode()))
    assert all(text in page.text for text in SHOWN) and "Really “[red]|”" in page.text
    assert not {"script", "b", "a", "em", "img"} & set(page.tags)


def test_junit(result):
    root = ElementTree.fromstring(rendered(result, "junit"))
    assert root.find(".//testcase").get("name") == r"<a>&\x02"
    assert (root.get("tests"), root.get("failures")) == (
        str(len(result.checks) + len(result.requirements) + 1),
        "2",
    )


def test_terminal(result, capsys):
    print_summary(result, [])
    printed = capsys.readouterr().out
    assert all(text in printed for text in SHOWN) and "\x1b" not in printed
