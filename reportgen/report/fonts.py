"""The fonts that ship with the package, so that a report prints on a machine that has none."""

import io
import re
from base64 import b64encode
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reportgen.i18n import conventions

LATIN = "Report Sans"
# In the order of fallback. matplotlib's DejaVu adds symbols, Arabic and Hebrew.
_FILES = {
    LATIN: ("rendercv_fonts", "Noto Sans/NotoSans-Regular.ttf", "Noto Sans/NotoSans-Bold.ttf"),
    "Report Symbols": (
        "matplotlib",
        "mpl-data/fonts/ttf/DejaVuSans.ttf",
        "mpl-data/fonts/ttf/DejaVuSans-Bold.ttf",
    ),
    **{
        f"Report {region}": (
            "rendercv_fonts",
            f"Noto Sans/NotoSans{region}-Regular.ttf",
            f"Noto Sans/NotoSans{region}-Bold.ttf",
        )
        for region in ("SC", "JP", "KR")
    },
}
FAMILIES = tuple(_FILES)
# These are small enough to embed whole. The others are cut down to the characters in use.
WHOLE_FAMILIES = (LATIN, "Report Symbols")
_EAST_ASIAN_FAMILIES = tuple(family for family in FAMILIES if family not in WHOLE_FAMILIES)
EAST_ASIAN = re.compile(
    "[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]"
)
# Latin fonts draw these narrow; Chinese text wants them full width.
CHINESE_PUNCTUATION = "“”‘’…"


def families_for(language: str) -> list[str]:
    """A subset holds no Latin letters, so putting it first only gives it the punctuation."""
    first = conventions(language).first_font
    return sorted(FAMILIES, key=lambda family: family != first)


def font_path(family: str, bold: bool = False) -> Path:
    package, regular_file, bold_file = _FILES[family]
    module = find_spec(package)
    assert module is not None and module.origin is not None
    return Path(module.origin).parent / (bold_file if bold else regular_file)


@cache
def _covered(family: str) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    with TTFont(font_path(family), lazy=True) as font:
        return frozenset(font.getBestCmap())


def east_asian_needs(text: str) -> dict[str, str]:
    """Family to the characters of `text` that it must supply."""
    missing = set(EAST_ASIAN.findall(text))
    needs = {}
    for family in _EAST_ASIAN_FAMILIES:
        supplied = {character for character in missing if ord(character) in _covered(family)}
        if supplied:
            needs[family] = "".join(sorted(supplied)) + CHINESE_PUNCTUATION
            missing -= supplied
    return needs


def subset(family: str, bold: bool, characters: str, flavor: str | None = None) -> bytes:
    """A whole Chinese font is 10 MB. The timestamp stays, so that the bytes repeat."""
    from fontTools import subset as subsetting
    from fontTools.ttLib import TTFont

    options = subsetting.Options(layout_features=[], hinting=False, notdef_outline=True)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "BASE", "vhea", "vmtx", "STAT"]
    subsetter = subsetting.Subsetter(options)
    saved = io.BytesIO()
    subsetter.populate(text=characters + " ")
    with TTFont(
        font_path(family, bold), recalcTimestamp=False, recalcBBoxes=False, lazy=True
    ) as font:
        subsetter.subset(font)
        font.flavor = flavor
        font.save(saved)
    return saved.getvalue()


def font_face(family: str, bold: bool, url: str) -> str:
    return (
        f'@font-face{{font-family:"{family}";font-weight:{700 if bold else 400};src:url("{url}")}}'
    )


def embedded_faces(html: str) -> str:
    """CSS that brings along the glyphs of the page's Chinese, Japanese and Korean characters."""
    faces = ""
    for family, characters in east_asian_needs(html).items():
        glyphs = b64encode(subset(family, False, characters, "woff")).decode()
        faces += font_face(family, False, f"data:font/woff;base64,{glyphs}")
    return faces
