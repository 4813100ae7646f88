"""Choosing a language's message, and filling its slots, such as `{share:pct}`."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from functools import partial
from typing import Any, Self

import babel

from reportgen.escapes import printable
from reportgen.i18n import chinese
from reportgen.i18n.files import conventions, messages

NOTHING = "–"
_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
# An average over the classes is no figure of the flagged class, so it keeps the general name.
_AVERAGES = ("metrics.macro_", "metrics.micro_", "metrics.weighted_")
_SLOT = re.compile(
    r"(?P<after_han>(?<=[\u4e00-\u9fff]))?"
    r"\{(?P<name>\w+)(?::(?P<style>\w+)(?::(?P<forms>[^}]*))?)?\}"
    r"(?P<gap_before_han> ?(?=[\u4e00-\u9fff]))?"
)


def plural_form(forms: str, number: float | None, locale: babel.Locale) -> str:
    """The forms follow the language's CLDR categories in order; the last serves any left over.

    A form written as `1=text` is for exactly that number, and takes no category's place.
    """
    by_category = []
    for form in forms.split("|"):
        exactly, equals, text = form.partition("=")
        if not (equals and exactly.isdecimal()):
            by_category.append(form)
        elif int(exactly) == number:
            return text
    rule = locale.plural_form
    categories = [name for name in _CATEGORIES if name in rule.tags or name == "other"]
    category = "other" if number is None else rule(number)
    return dict(zip(categories, by_category, strict=False)).get(category, by_category[-1])


def _spaced(text: str, slot: re.Match[str]) -> str:
    """A Chinese word is set off by a space from a figure or a Latin name, and only then."""
    if slot["after_han"] is not None and text[:1].isascii() and text[:1].isalnum():
        text = f" {text}"
    gap_before_han: str | None = slot["gap_before_han"]
    if gap_before_han is None or not text:
        return text
    if unicodedata.east_asian_width(text[-1]) == "W":
        return text
    return text + (" " if text[-1].isalnum() else gap_before_han)


class Written(str):
    """A figure that has its digits already, and keeps them in any slot."""


class Catalog(ABC):
    """Call it with a message's key and values. `always` holds values that every message may use.

    A slot that has no value, such as `{nouns}`, is a word of `vocabulary`: a scenario's, else the
    general one. Each of `variants` names a group of messages that replace the usual ones.
    `field` picks the `field_names`, and `named_groups` are values that need no column beside them.
    """

    def __init__(
        self,
        language: str,
        vocabulary: str | None,
        variants: Iterable[str | None],
        field: str | None,
        named_groups: Collection[str],
        always: Mapping[str, Any],
    ) -> None:
        self.language = language
        self.conventions = conventions(language)
        self.named_groups = named_groups
        self._field_names = self.conventions.field_names.get(field or "", {})
        self._always = dict(always)
        self._vocabularies = [f"vocabulary.{name}." for name in (vocabulary, "any") if name]
        self._messages = messages(language)
        self._variants = list(filter(None, variants))
        self._babel = babel.Locale.parse(self.conventions.locale)

    def __contains__(self, key: str) -> bool:
        return key in self._messages

    def __call__(self, key: str, /, **given: Any) -> str:
        values = self._always | given
        for variant in self._variants:
            if (reworded := f"variants.{variant}.{key}") in self._messages:
                key = reworded
        message = self._messages[key]
        if not key.startswith(_AVERAGES):
            for general, own in self._field_names.items():
                message = message.replace(general, own)

        def filled(slot: re.Match[str]) -> str:
            return _spaced(chinese.unbracketed(self._filled(slot, values), slot), slot)

        fill = partial(_SLOT.sub, filled)
        if self.named_groups:
            return chinese.with_named_groups(message, values, self.named_groups, fill)
        return fill(message)

    def for_any_class(self) -> Self:
        """Without the field's names, which are those of the flagged class."""
        general = copy(self)
        general._field_names = {}
        return general

    def _filled(self, slot: re.Match[str], values: Mapping[str, Any]) -> str:
        name = slot["name"]
        value: Any = values[name] if name in values else self.word(name)
        style = slot["style"]
        if style == "plural":
            return plural_form(slot["forms"], value, self._babel)
        if value is None and style != "cut":
            return NOTHING
        if isinstance(value, Written):
            return value
        return self._styled(style, value, values) if style else printable(str(value))

    @abstractmethod
    def _styled(self, style: str, value: Any, values: Mapping[str, Any]) -> str:
        """The value as the word after the slot's colon asks. `values` are all of the message's."""

    def word(self, name: str) -> str:
        if name in self._always:
            return printable(self._always[name])
        keys = [prefix + name for prefix in self._vocabularies]
        return self(next((key for key in keys if key in self), keys[-1]))

    def can_say(self, key: str, values: Collection[str]) -> bool:
        """Whether the message exists, and these values fill its slots."""
        if key not in self._messages:
            return False
        slots = {slot["name"] for slot in _SLOT.finditer(self._messages[key])}
        unfilled = slots - {*values, *self._always}
        return all(f"vocabulary.any.{name}" in self for name in unfilled)
