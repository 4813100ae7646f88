"""The author's own files: commentary, a logo and templates."""

import base64
import io
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree

from reportgen import limits
from reportgen.errors import quote
from reportgen.report.exhibits.commentary import tokens_of
from reportgen.result import Result
from reportgen.spec.models import Spec, home_of, refusal

if TYPE_CHECKING:
    from PIL.Image import Image


_IMAGE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".svg": "svg+xml"}
_JPEG_START = b"\xff\xd8"


class OwnFiles(NamedTuple):
    logo: str | None
    templates: Path | None
    commentary: dict[str, str]

    def added_to(self, result: Result) -> Result:
        result.figures.logo, result._templates, result.commentary = self
        return result


def own_files_of(spec: Spec) -> OwnFiles:
    return OwnFiles(_logo_of(spec), _templates_of(spec), _commentary_of(spec))


def _text_of(spec: Spec, section: str, name: str) -> str:
    key = ("commentary", section)
    path = home_of(spec).folder / name
    sections = spec.report.sections
    if sections is not None and section not in ("summary", *sections):
        raise refusal(spec, key, "report.sections leaves this section out. Add it there.")
    try:
        if path.stat().st_size > limits.COMMENTARY_BYTES:
            raise refusal(spec, key, "a commentary is limited to 200 KB. Is this the right file?")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        problem = f"cannot read {quote(name)}: {error.strerror}."
        raise refusal(spec, key, f"{problem} Give a Markdown file, relative to the spec.") from None
    except UnicodeDecodeError:
        raise refusal(spec, key, f"{quote(name)} is not UTF-8 text. Save it as that.") from None
    if any(token.level > limits.COMMENTARY_DEPTH for token in tokens_of(text)):
        raise refusal(spec, key, f"{quote(name)} nests its lists or quotes too deeply.")
    return text


def _commentary_of(spec: Spec) -> dict[str, str]:
    """By section. The result stores the texts, so that `render` needs none of the files."""
    texts = {section: _text_of(spec, section, name) for section, name in spec.commentary.items()}
    return {section: text for section, text in texts.items() if text.strip()}


def _logo_of(spec: Spec) -> str | None:
    """As a data URI, which the result stores so that `render` needs no other file."""
    if spec.report.logo is None:
        return None
    path = home_of(spec).folder / spec.report.logo
    key = ("report", "logo")
    kind = _IMAGE_TYPES.get(path.suffix.lower())
    if not path.is_file():
        raise refusal(
            spec, key, f"no file {quote(spec.report.logo)}. Paths are relative to the spec."
        )
    if path.stat().st_size > limits.LOGO_BYTES:
        raise refusal(spec, key, "a logo is limited to 200 KB. Scale it down to about 600 pixels.")
    if kind is None or not _is_image(path, kind):
        raise refusal(
            spec, key, f"{quote(spec.report.logo)} is no PNG, JPEG or SVG image. Save it as one."
        )
    from PIL.Image import DecompressionBombError

    try:
        return data_uri(f"image/{kind}", _archival(path.read_bytes()))
    except (OSError, ValueError, DecompressionBombError):
        problem = f"a picture inside {quote(spec.report.logo)} is damaged. Save the logo again."
        raise refusal(spec, key, problem) from None


def data_uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _archival(picture: bytes) -> bytes:
    """As PDF/A allows it. Its bytes tell its kind, since a data URI may misname that."""
    if picture.startswith(_JPEG_START):
        return _without_cmyk(picture)
    try:
        root = ElementTree.fromstring(picture)
    except ElementTree.ParseError:
        return picture
    from urllib.request import urlopen

    inner = root.findall(".//{*}image")
    for element in inner:
        # The PDF's style does not reach in here. WeasyPrint interpolates only on `auto`, which
        # PDF/A forbids, and a browser still smooths this one.
        element.set("image-rendering", "optimizeQuality")
        for name, address in element.items():
            if name.endswith("href") and address.strip().startswith("data:"):
                with urlopen(address.strip()) as data:
                    element.set(
                        name, data_uri(data.headers.get_content_type(), _archival(data.read()))
                    )
    return bytes(ElementTree.tostring(root)) if inner else picture


def _without_cmyk(content: bytes) -> bytes:
    """PDF/A allows no CMYK image in an sRGB document."""
    from PIL import Image, ImageOps

    with Image.open(io.BytesIO(content)) as image:
        if image.mode != "CMYK":
            return content
        upright = ImageOps.exif_transpose(image)
    converted = io.BytesIO()
    _in_srgb(upright).save(converted, "JPEG", quality=95, subsampling=0)
    return converted.getvalue()


def _in_srgb(image: "Image") -> "Image":
    from PIL import ImageCms

    # The printer's profile, where there is a sound one, says what colours the inks make.
    with suppress(ImageCms.PyCMSError):
        inks = io.BytesIO(image.info.get("icc_profile") or b"")
        screen = ImageCms.createProfile("sRGB")
        if converted := ImageCms.profileToProfile(image, inks, screen, outputMode="RGB"):
            return converted
    return image.convert("RGB")


def _is_image(path: Path, kind: str) -> bool:
    from PIL import Image

    try:
        if kind == "svg+xml":
            return ElementTree.parse(path).getroot().tag.endswith("svg")
        with Image.open(path, formats=("PNG", "JPEG")) as image:
            image.load()
    except (OSError, ElementTree.ParseError, Image.DecompressionBombError):
        return False
    return True


def _templates_of(spec: Spec) -> Path | None:
    if spec.report.templates is None:
        return None
    folder = home_of(spec).folder / spec.report.templates
    if not folder.is_dir():
        raise refusal(
            spec,
            ("report", "templates"),
            f"no folder {quote(spec.report.templates)}. Paths are relative to the spec.",
        )
    return folder.absolute()
