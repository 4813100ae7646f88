"""The document's look, kept in styles so that a reader can change it in one place."""

from dataclasses import dataclass
from typing import Any

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt

from reportgen.i18n import conventions
from reportgen.outputs.word.markup import border, element, rgb
from reportgen.report import palette

TABLE = "Report Table"
# On each side of a cell's text, in points.
CELL_PADDING = 4
TWIPS_PER_POINT = 20
_LINE_HEIGHT = 1.3
_MAY_HOLD_PICTURES = ("Normal", "Table Text", "Table Small", "Table Dense")
_LATIN_FONT = "Calibri"
# By the bundled font that a language puts first: the font that comes with Word, and the language.
_EAST_ASIAN = {
    "Report SC": ("Microsoft YaHei", "zh-CN"),
    "Report JP": ("Yu Gothic", "ja-JP"),
    "Report KR": ("Malgun Gothic", "ko-KR"),
}


@dataclass(frozen=True)
class _Look:
    """Sizes are in points."""

    size: float
    before: float = 0
    after: float = 0
    colour: str = palette.INK
    bold: bool = False
    keep_with_next: bool = False


def _looks(accent: str) -> dict[str, _Look]:
    return {
        "Normal": _Look(10, after=5),
        "Body Text": _Look(10, after=5),
        "Title": _Look(18, after=2, bold=True),
        "Subtitle": _Look(9, after=4, colour=palette.MUTED),
        "Heading 1": _Look(13, 10, 4, accent, bold=True, keep_with_next=True),
        "Heading 2": _Look(10.5, 9, 3, bold=True, keep_with_next=True),
        "Caption": _Look(9.5, 6, 2, bold=True),
        "List Number": _Look(10, after=3),
        "Header": _Look(8, colour=palette.MUTED),
        "Footer": _Look(8, colour=palette.MUTED),
        "Conclusion": _Look(12, 5, 5, bold=True),
        "Headline": _Look(13, 6, 4, bold=True),
        "Lead": _Look(10.5, after=4),
        "Small Print": _Look(8.5, after=4),
        "Finding": _Look(9.5, after=2),
        "Table Text": _Look(9, 1.5, 1.5),
        "Table Small": _Look(8, 1, 1),
        "Table Dense": _Look(6.5, 1, 1),
        "Table Note": _Look(8, 0, 1.5, palette.MUTED),
        "Table Gap": _Look(4),
    }


def _remove(parent: Any, *tags: str) -> None:
    for tag in tags:
        for found in parent.findall(f".//{qn(f'w:{tag}')}"):
            found.getparent().remove(found)


def _set_fonts_and_language(document: Document, language: str) -> None:
    """Chinese names can stand in an English report, so an East Asian font is always set."""
    written = conventions(language)
    font, east_asian = _EAST_ASIAN.get(written.first_font or "", _EAST_ASIAN["Report SC"])
    tag = written.locale.replace("_", "-")
    styles = document.styles.element
    # The template's styles name theme fonts, which would win over ours.
    _remove(styles, "rFonts", "lang")
    defaults = styles.find(f".//{qn('w:rPrDefault')}/{qn('w:rPr')}")
    latin = dict.fromkeys(("ascii", "hAnsi", "cs"), _LATIN_FONT)
    defaults.insert(0, element("rFonts", eastAsia=font, **latin))
    defaults.append(element("lang", val="en-US" if tag == east_asian else tag, eastAsia=east_asian))
    for theme in document.settings.element.iter(qn("w:themeFontLang")):
        theme.set(qn("w:eastAsia"), east_asian)


def _define_paragraph_style(document: Document, name: str, look: _Look, rule: Any) -> None:
    if name not in document.styles:
        added = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        added.base_style = document.styles["Normal"]
    style = document.styles[name]
    _remove(style.element, "rPr", "pBdr", "contextualSpacing", "tabs")
    style.font.size, style.font.bold = Pt(look.size), look.bold
    style.font.color.rgb = rgb(look.colour)
    layout = style.paragraph_format
    layout.space_before, layout.space_after = Pt(look.before), Pt(look.after)
    # East Asian fonts ask for very tall lines, but a fixed height would crop a picture.
    layout.line_spacing = 1.0 if name in _MAY_HOLD_PICTURES else Pt(look.size * _LINE_HEIGHT)
    layout.keep_with_next = look.keep_with_next
    if rule is not None:
        style.element.pPr.spacing.addprevious(element("pBdr", rule))


def _define_table_style(document: Document) -> None:
    style = document.styles.add_style(TABLE, WD_STYLE_TYPE.TABLE)
    rules = [border(side, palette.RULE, 4) for side in ("bottom", "insideH")]
    padding = [
        element(side, w=CELL_PADDING * TWIPS_PER_POINT, type="dxa") for side in ("left", "right")
    ]
    style.element.append(
        element("tblPr", element("tblBorders", *rules), element("tblCellMar", *padding))
    )
    under_head = element("tcBorders", border("bottom", palette.MUTED, 8))
    style.element.append(element("tblStylePr", element("tcPr", under_head), type="firstRow"))


def _leave_compatibility_mode(document: Document) -> None:
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")


def define_styles(document: Document, accent: str, language: str) -> None:
    _set_fonts_and_language(document, language)
    rules = {"Heading 1": border("bottom", accent, 6, space=1)}
    for name, look in _looks(accent).items():
        _define_paragraph_style(document, name, look, rules.get(name))
    link = document.styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True)
    link.font.color.rgb = rgb(accent)
    _define_table_style(document)
    _leave_compatibility_mode(document)
