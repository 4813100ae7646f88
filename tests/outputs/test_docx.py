"""The Word document, read back with python-docx and from its XML."""

import io
import re
import sys
import zipfile
from subprocess import run

import docx
import pytest
from docx.oxml.ns import qn
from PIL import Image

from reportgen.report.charts.png import font_for
from tests.report.support import in_full, rendered, text_of
from tests.support import AS_OF, cli


@pytest.fixture(scope="module")
def content(mail_filter):
    return rendered(in_full(mail_filter), "docx")


def opened(content):
    return docx.Document(io.BytesIO(content))


def part(content, name):
    return zipfile.ZipFile(io.BytesIO(content)).read(name).decode()


def lines_of(document):
    paragraphs = document.element.body.iter(qn("w:p"))
    return ["".join(text.text or "" for text in line.iter(qn("w:t"))) for line in paragraphs]


def rows_of(document):
    return [[cell.text for cell in row.cells] for table in document.tables for row in table.rows]


def test_it_has_the_sections_of_the_page_as_headings(mail_filter, content):
    html = rendered(mail_filter, "html").decode()
    titles = re.findall(r"<h2>(.*?)</h2>", html)
    document = opened(content)
    headings = [line.text for line in document.paragraphs if line.style.name == "Heading 1"]
    assert [text for text in headings if text != "Contents"] == titles
    assert "Provenance and sign-off" in headings
    assert ["Reviewed by", "Decision", "Date", "Signature"] in rows_of(document)


def test_by_default_it_is_short_and_ends_in_an_annex(mail_filter):
    lines = opened(rendered(mail_filter, "docx")).paragraphs
    headings = [(line.style.name[-1], line.text) for line in lines if "Heading" in line.style.name]
    assert headings[-5:] == [
        ("1", "Annex, for the auditor"),
        ("2", "Requirements and checks"),
        ("2", "Costs"),
        ("2", "The data"),
        ("2", "Provenance and sign-off"),
    ]
    assert ("1", "Metrics") not in headings


def test_its_sentences_are_those_of_the_page(mail_filter, content):
    page = text_of(mail_filter)
    sentences = [p.text for p in opened(content).paragraphs if p.style.name in ("Lead", "Headline")]
    assert sentences and all(sentence in page for sentence in sentences)


def test_tables_hold_the_counts_and_repeat_their_heads(content):
    document = opened(content)
    assert ["spam", "30", "20", "10", "1,140", "60%", "75%", "0.67"] in rows_of(document)
    metrics = next(t for t in document.tables if t.cell(0, 0).text == "Metric")
    repeated = [bool(row._tr.xpath("w:trPr/w:tblHeader")) for row in metrics.rows]
    assert repeated[0] and not any(repeated[1:])


def test_actions_are_a_numbered_list_and_every_link_has_its_place(content):
    document = opened(content)
    steps = [line for line in document.paragraphs if line.style.name == "List Number"]
    assert steps and all(line._p.xpath("w:pPr/w:numPr") for line in steps)
    links = set(document.element.xpath("//w:hyperlink/@w:anchor"))
    assert links and links <= set(document.element.xpath("//w:bookmarkStart/@w:name"))


def test_every_style_in_use_is_defined(content):
    used = re.findall(r'<w:(?:p|r|tbl)Style w:val="(.*?)"', part(content, "word/document.xml"))
    assert set(used) <= set(re.findall(r'w:styleId="(.*?)"', part(content, "word/styles.xml")))


def test_header_and_footer(content):
    page = opened(content).sections[0]
    assert page.header.paragraphs[0].text == "Mail filter\tFalls short"
    fields = [code.text for code in page.footer._element.iter(qn("w:instrText"))]
    assert fields == ["PAGE", "NUMPAGES"]
    assert "single cases" not in page.footer.paragraphs[0].text


def test_every_picture_has_alt_text(content):
    pictures = opened(content).element.xpath("//wp:docPr")
    assert all(picture.get("descr") for picture in pictures)
    assert any("False-alarm rate" in picture.get("descr") for picture in pictures)


def test_a_stored_result_gives_the_same_bytes_in_another_process(mail_filter, content, tmp_path):
    (tmp_path / "report.json").write_text(mail_filter.model_dump_json(), encoding="utf-8")
    done = cli(
        "render", tmp_path / "report.json", "--format", "docx", "--full", "--out", tmp_path / "out"
    )
    assert done.returncode == 0 and "findfont" not in done.stderr
    assert (tmp_path / "out/report.docx").read_bytes() == content
    entries = zipfile.ZipFile(io.BytesIO(content)).infolist()
    assert {entry.date_time for entry in entries} == {(1980, 1, 1, 0, 0, 0)}
    assert opened(content).core_properties.modified.date().isoformat() == str(AS_OF)


def test_users_text_stays_text(audit):
    names = ["<w:br/>&", "\x1b[2J\x07", "http://example.org"]
    content = rendered(audit({"t": names, "p": names[::-1]}, title="a\x01b"), "docx")
    lines = lines_of(opened(content))
    assert {"<w:br/>&", r"\x1b[2J\x07", "http://example.org", r"a\x01b"} <= set(lines)
    assert "External" not in part(content, "word/_rels/document.xml.rels")


def test_chinese(audit):
    result = audit({"t": ["猫", "狗", "鸟"], "p": ["猫", "狗", "狗"]}, language="zh")
    content = rendered(result, "docx")
    assert {"猫", "下一步怎么做？"} <= set(lines_of(opened(content)))
    styles = part(content, "word/styles.xml")
    assert 'w:eastAsia="Microsoft YaHei"' in styles and 'w:eastAsia="zh-CN"' in styles
    assert "eastAsiaTheme" not in styles


@pytest.mark.parametrize(
    ("text", "file"),
    [("Recall", "NotoSans-"), ("召回率 5%", "NotoSansSC-"), ("고양이", "NotoSansKR-")],
)
def test_a_charts_text_gets_a_font_that_has_it(text, file):
    assert font_for(text, "en").name.startswith(file)


def test_every_page_says_that_it_holds_rows(audit):
    table = {"id": "abc", "t": "xyz", "p": "xyy"}
    result = audit(table, columns={"id": "id"}, review={"show": 1})
    page = opened(rendered(result, "docx")).sections[0]
    for footer in (page.first_page_footer, page.footer):
        assert "holds single cases from the data" in footer.paragraphs[0].text


@pytest.mark.parametrize("name", ["logo.png", "logo.jpg", "logo.svg"])
def test_the_logo_keeps_its_shape(audit, tmp_path, name):
    path = tmp_path / name
    if name.endswith("svg"):
        path.write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"/>')
    else:
        Image.new("RGB", (90, 30), "red").save(path)
    content = rendered(audit({"t": "abc", "p": "abb"}, report={"logo": str(path)}), "docx")
    logo = opened(content).inline_shapes[0]
    assert logo.width == 3 * logo.height and logo._inline.docPr.get("descr")
    if name.endswith("svg"):
        assert part(content, "word/media/logo.svg") == path.read_text()


def test_the_office_libraries_load_only_when_asked_for():
    code = "import sys, reportgen.outputs.publish; print({'docx', 'xlsxwriter'} & set(sys.modules))"
    assert run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
