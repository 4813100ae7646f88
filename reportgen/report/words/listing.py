"""Lists in a sentence, which own up to what they leave out."""

from collections.abc import Sequence

from reportgen.i18n import Locale


def first_few(say: Locale, items: Sequence[str], most: int = 5) -> list[str]:
    """Where there are more, a last item counts them."""
    if len(items) <= most:
        return list(items)
    return [*items[:most], say("terms.more", n=len(items) - most)]
