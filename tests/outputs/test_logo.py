"""The two rules of PDF/A that a logo can break."""

import base64
import io

import pytest
from PIL import Image
from pypdf import PdfReader

import reportgen
from tests.support import counted


def picture(mode, colour, kind):
    content = io.BytesIO()
    Image.new(mode, (40, 20), colour).save(content, kind)
    return content.getvalue()


def inside_svg(kind, content):
    return (
        b'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        b'width="40" height="20"><image width="40" height="20" '
        b'xlink:href="data:image/%s;base64,%s"/></svg>' % (kind, base64.encodebytes(content))
    )


PNG, CMYK = picture("RGBA", (255, 0, 0, 128), "PNG"), picture("CMYK", (0, 255, 255, 0), "JPEG")
LOGOS = {
    "a.png": PNG,
    "a.jpg": CMYK,
    "a.svg": inside_svg(b"png", PNG),
    "cmyk.svg": inside_svg(b"jpeg", CMYK),
    "nested.svg": inside_svg(b"svg+xml", inside_svg(b"jpg", CMYK)),
}


@pytest.mark.parametrize("name", LOGOS)
def test_a_red_logo_renders_as_a_pdf_a(audit, tmp_path, name):
    (logo := tmp_path / name).write_bytes(LOGOS[name])
    result = audit(counted(9, 1, 1, 9), positive_class=1, report={"logo": str(logo)})
    reportgen.write(result, tmp_path / "out", "pdf")
    image = PdfReader(tmp_path / "out" / "report.pdf").pages[0].images[0]
    entries = image.indirect_reference.get_object()
    assert entries["/ColorSpace"] == "/DeviceRGB"
    assert entries["/Interpolate"].value is False
    assert entries.get("/SMask", entries).get_object()["/Interpolate"].value is False
    assert image.image.getpixel((5, 5))[:3] == pytest.approx((255, 0, 0), abs=3)


def test_a_damaged_picture_inside_a_logo_is_refused(audit, tmp_path):
    (logo := tmp_path / "a.svg").write_bytes(inside_svg(b"jpeg", CMYK[:30]))
    with pytest.raises(reportgen.InputError, match=r"report\.logo: a picture inside"):
        audit(counted(9, 1, 1, 9), positive_class=1, report={"logo": str(logo)})
