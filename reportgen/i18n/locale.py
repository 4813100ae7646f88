"""How a language shows a value: a label, a figure, a date, or a metric's name."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import date
from typing import Any

from babel.dates import format_date, format_skeleton
from babel.lists import format_list

from reportgen.escapes import printable
from reportgen.i18n import numbers
from reportgen.i18n.catalog import Catalog, plural_form
from reportgen.i18n.numbers import decimals_for
from reportgen.metrics.own import OwnMetric
from reportgen.metrics.registry import BUILT_IN, Registry
from reportgen.tasks.scenarios import SCENARIOS


def _width(character: str) -> int:
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def clipped(text: str, width: int = 40) -> str:
    """Shortened in the middle, where long labels tend to be alike. Chinese counts double."""
    text = printable(text)
    full_width = sum(map(_width, text))
    if full_width <= width:
        return text
    kept = max(2, (width - 1) * len(text) // full_width)
    tail = kept // 3
    head = kept - tail
    return text[:head] + "…" + text[len(text) - tail :]


def month_of(edition: str) -> date | None:
    """The first day of an edition such as 2026-10."""
    is_month = re.fullmatch(r"[12][0-9]{3}-(0[1-9]|1[0-2])", edition)
    return date.fromisoformat(f"{edition}-01") if is_month else None


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _short_of_the_ends(value: float, decimals: int, top: float) -> tuple[str, float]:
    """A sign such as "<", and the number to show: never 0% or 100% unless it is."""
    step = 10.0**-decimals
    noise = 1e-14 * top
    if noise < value < step / 2:
        return "<", step
    if noise < top - value < step / 2:
        return ">", top - step
    return "", value


def _as_percentage(share: float) -> tuple[str, float, int]:
    """Any sign, the points and their decimals: none, but within 10 points of 0% or 100%."""
    to_nearest_end = min(share, 1 - share) * 100
    decimals = 0
    if 0 < to_nearest_end < 10:
        decimals = decimals_for(to_nearest_end, 2 if to_nearest_end >= 1 else 1, most=3)
    sign, points = _short_of_the_ends(share * 100, decimals, 100)
    if decimals == 1 and round(points, 1) == round(points):
        decimals = 0
    return sign, points, decimals


def points_shown(share: float) -> float:
    """The number that `Locale.percent` prints."""
    _, points, decimals = _as_percentage(share)
    return round(points, decimals)


class Locale(Catalog):
    """The word after a slot's colon names one of `formats`, or is `plural` or `value`."""

    def __init__(
        self,
        language: str,
        currency: str | None = None,
        vocabulary: str | None = None,
        variants: Iterable[str | None] = (),
        registry: Registry = BUILT_IN,
        field: str | None = None,
        named_groups: Collection[str] = (),
        **always: Any,
    ) -> None:
        super().__init__(language, vocabulary, variants, field, named_groups, always)
        self.currency = currency
        self.registry = registry
        self._is_clinical = vocabulary in SCENARIOS and SCENARIOS[vocabulary or ""].is_clinical
        self.formats: dict[str, Callable[[Any], str]] = {
            "label": self.label,
            "labels": lambda names: self.listed(map(self.label, names)),
            "list": self.listed,
            "clauses": lambda parts: self("terms.clause_joiner").join(parts),
            "pct": self.percent,
            "exact_pct": lambda share: self.exact(round(share * 100, 12)) + "%",
            "points": lambda gap: self("terms.share_points", n=100 * gap),
            "count": self.count,
            "cases": lambda n: self._counted(n, "noun", "nouns"),
            "positives": lambda n: self._counted(n, "positive_noun", "positive_nouns"),
            "noun": lambda n: self.word(plural_form("noun|nouns", n, self._babel)),
            "Term": lambda key: _capitalised(self(f"terms.{key}")),
            "num": self.number,
            "exact": self.exact,
            "money": self.money,
            "date": self.date,
            "Metric": self.metric,
            "metric": self._metric_in_sentence,
            "metrics": lambda names: self.listed(map(self._metric_in_sentence, names)),
            "term": lambda key: self(f"terms.{key}"),
            "lower_term": lambda key: self(f"terms.{key}").lower(),
            "cap": _capitalised,
            "whole": lambda value: self.count(round(value)),
            "roughly": lambda value: self.money(float(f"{value:.2g}")),
            "signed": lambda value: ("+" if value > 0 else "") + self.money(value),
            "cut": lambda cut: self("terms.never") if cut in (None, "never") else self.exact(cut),
        }

    def _styled(self, style: str, value: Any, values: Mapping[str, Any]) -> str:
        if style == "value":
            return self.value(values["metric"], value)
        return self.formats[style](value)

    def _counted(self, n: float, singular: str, plural: str) -> str:
        form = plural_form(f"{singular}|{plural}", n, self._babel)
        return self("terms.counted", n=n, what=self.word(form))

    def quoted(self, text: str) -> str:
        opening, closing = self.conventions.quotes
        return f"{opening}{text}{closing}"

    def label(self, name: str) -> str:
        return self.quoted(clipped(name))

    def listed(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self._babel)

    def sentences(self, parts: Iterable[str | None]) -> str:
        return self.conventions.sentence_joiner.join(filter(None, parts))

    def metric(self, name: str) -> str:
        return self.metric_words(name, "name")

    def metric_words(self, name: str, form: str) -> str:
        """A metric of a later release goes by its key."""
        if isinstance(metric := self.registry[name], OwnMetric):
            return self._own_words(metric, form)
        if self._is_clinical and form == "name" and f"clinical_names.{name}" in self:
            return self(f"clinical_names.{name}")
        return self(f"metrics.{name}.{form}") if name in self.registry else printable(name)

    def metric_label(self, name: str) -> tuple[str, str]:
        """Its plain words, and how to read its scale where that needs saying."""
        if isinstance(metric := self.registry[name], OwnMetric):
            return self.metric(name), self._own_words(metric, "scale")
        text, _, scale = self.metric_words(name, "plain").partition(" | ")
        return text, scale

    def _own_words(self, metric: OwnMetric, form: str) -> str:
        kind, values = metric.definition
        title = metric.title or _capitalised(self(f"own_metrics.{kind}.name", **values))
        if form == "name":
            return printable(title)
        if form == "phrase" and metric.title:
            return self.quoted(printable(title))
        if form == "phrase":
            return self(f"own_metrics.{kind}.name", **values)
        if form == "scale":
            return self(f"own_metrics.{'higher' if metric.higher_is_better else 'lower'}")
        own = f"own_metrics.{kind}.{form}"
        return self(own if own in self else f"own_metrics.at.{form}", **values)

    def _metric_in_sentence(self, name: str) -> str:
        text = self.metric(name)
        if isinstance(metric := self.registry[name], OwnMetric) and metric.title:
            return self._own_words(metric, "phrase")
        is_abbreviation = not text[1:2].islower()
        is_proper_name = text.startswith(tuple(self.conventions.proper_names))
        if is_abbreviation or is_proper_name or not self.conventions.lowercase_metrics:
            return text
        return text[0].lower() + text[1:]

    def date(self, day: date | str) -> str:
        if isinstance(day, str):
            day = date.fromisoformat(day)
        return format_date(day, "long", self._babel)

    def edition(self, name: str) -> str:
        """One that is a month, such as 2026-01, in words."""
        month = month_of(name)
        return format_skeleton("yMMMM", month, locale=self._babel) if month else self.label(name)

    def fixed(self, value: float, decimals: int) -> str:
        return numbers.fixed(value, decimals, self._babel)

    def exact(self, value: float) -> str:
        return numbers.exact(value, self._babel)

    def count(self, value: float) -> str:
        is_whole = value == int(value) or "sampled" in self._variants
        return self.fixed(value, 0 if is_whole else decimals_for(value, 3))

    def number(self, value: float) -> str:
        """Two significant digits, and no zero at the end of the decimals."""
        decimals = decimals_for(value, 2)
        while decimals and round(value, decimals) == round(value, decimals - 1):
            decimals -= 1
        return self.fixed(value, decimals)

    def percent(self, share: float) -> str:
        sign, points, decimals = _as_percentage(share)
        return sign + numbers.percentage(points, decimals, self._babel)

    def points(self, gap: float, decimals: int) -> str:
        """A gap between two shares, with its sign. `decimals` are those of the gap itself."""
        text = self.fixed(gap * 100, max(0, decimals - 2))
        return f"+{text}" if round(gap, max(2, decimals)) > 0 else text

    def amount(self, value: float, decimals: int | None = None) -> str:
        """A cost for a table: with its currency's sign, or bare where it is only a weight."""
        if decimals is None:
            is_whole = abs(value) >= 100 or value == int(value)
            decimals = 0 if is_whole else max(2, decimals_for(value, 2))
        if self.currency is None:
            return self.fixed(value, decimals)
        return numbers.in_currency(value, decimals, self.currency, self._babel)

    def money(self, value: float) -> str:
        """A cost for a sentence. Without a currency it is never worded as money."""
        text = self.amount(value)
        return text if self.currency else self("terms.points", amount=text, n=value)

    def value(self, metric: str, value: float, decimals: int | None = None) -> str:
        """A metric's value. `decimals` are those of the value itself, not of its percentage."""
        traits = self.registry[metric]
        style = traits.shown_as
        if style == "cost":
            return self.amount(value, decimals)
        if style == "number":
            decimals = 2 if decimals is None else decimals
            if traits.compares_groups or traits.ideal == 1 or isinstance(traits, OwnMetric):
                # 1 is no end of a ratio's scale.
                return self.fixed(value, decimals)
            sign, number = _short_of_the_ends(value, decimals, 1)
            return sign + self.fixed(number, decimals)
        if style == "points":
            return self("terms.percentage_points", amount=self.points(value, decimals or 2))
        if decimals is None:
            return self.percent(value)
        decimals = max(0, decimals - 2)
        sign, points = _short_of_the_ends(value * 100, decimals, 100)
        return sign + numbers.percentage(points, decimals, self._babel)
