"""A cheap label on every case, such as an LLM judge's, as class codes."""

from reportgen import limits
from reportgen.errors import InputError
from reportgen.prepare.labels.classes import LabelTexts, encode, spell
from reportgen.prepare.layout import PROXY, PROXY_TEXT
from reportgen.prepare.rows import Rows
from reportgen.prepare.selection.filters import too_many_classes
from reportgen.spec.models import Spec
from reportgen.tasks import Classes


def add_proxy_codes(spec: Spec, rows: Rows, classes: Classes) -> None:
    """It is spelt as the truth is. A blank stays one, and such cases are a stratum."""

    def refuse(raw: str, complaint: str) -> InputError:
        return rows.text_refusal(PROXY_TEXT, raw, complaint)

    raws = rows.distinct(PROXY_TEXT, 4 * limits.CLASSES, too_many_classes(rows, PROXY_TEXT))
    written = LabelTexts(rows.table.name, list(raws), {}, refuse)
    codes = encode(written, spell(spec, written, classes.names), classes)
    rows.look_up(PROXY_TEXT, PROXY, codes["truth"])
