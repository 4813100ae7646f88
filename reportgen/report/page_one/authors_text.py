"""The spec's own words are never cut. What is too long for page one moves, whole, to the next."""

from reportgen.escapes import printable
from reportgen.i18n import clipped
from reportgen.report.words.wording import Wording
from reportgen.tasks import OUTCOMES, Outcome

_MOST_ABOUT = 6
# Widths, in characters.
_TITLE, _KEY, _VALUE, _MEANING = 110, 30, 140, 110


def _fits(text: str, width: int) -> bool:
    return clipped(text, width) == printable(text)


def title_on_page_one(words: Wording) -> str:
    return words.title if _fits(words.title, _TITLE) else words.say("about.untitled")


def about_on_page_one(words: Wording) -> list[tuple[str, str]]:
    entries = list(words.result.spec.about.items())[:_MOST_ABOUT]
    return [(key, value) for key, value in entries if _fits(key, _KEY) and _fits(value, _VALUE)]


def meaning_on_page_one(words: Wording, outcome: Outcome) -> str:
    meaning = words.meaning(outcome)
    return meaning if _fits(meaning, _MEANING) else words.say("about.see")


def moved(words: Wording) -> list[tuple[str, str]]:
    say, entries = words.say, []
    if not _fits(words.title, _TITLE):
        entries.append((say("about.title"), words.title))
    shown = about_on_page_one(words)
    entries += [entry for entry in words.result.spec.about.items() if entry not in shown]
    for outcome in OUTCOMES:
        if not _fits(words.meaning(outcome), _MEANING):
            entries.append((say(f"cells.{outcome}_name"), words.meaning(outcome)))
    return entries


def _pointer_to_moved(words: Wording) -> str | None:
    names = [key for key, _ in moved(words)]
    if not names:
        return None
    if len(names) <= 3 and all(_fits(name, _KEY) for name in names):
        return words.say("about.pointer_named", names=names)
    return words.say("about.pointer")


def pointer(words: Wording) -> str | None:
    say, result = words.say, words.result
    sentences = [
        _pointer_to_moved(words),
        say("commentary.pointer") if "summary" in result.commentary else None,
        say("commentary.sign_off_pointer") if result.spec.sign_off else None,
    ]
    return say.sentences(sentences) or None
