"""Messages and numbers in the report's language. A language is one YAML file in this folder."""

from reportgen.i18n.catalog import NOTHING, Written
from reportgen.i18n.files import conventions, messages
from reportgen.i18n.locale import Locale, clipped, month_of
from reportgen.i18n.numbers import decimals_for, exact, fixed

__all__ = [
    "NOTHING",
    "Locale",
    "Written",
    "clipped",
    "conventions",
    "decimals_for",
    "exact",
    "fixed",
    "messages",
    "month_of",
]
