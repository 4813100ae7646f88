"""The models by their editions. Months share columns; other editions carry their own names."""

import os
from dataclasses import dataclass
from pathlib import Path

from babel.dates import format_date

from reportgen.i18n import Locale, month_of
from reportgen.overview.records import Model, Overview
from reportgen.overview.summary import MARKS, OUTCOMES, outcome_of, stamp
from reportgen.stored.pages import report_beside, url_of
from reportgen.stored.reading import Excerpt

_MOST_NAMED_EDITIONS = 4


@dataclass(frozen=True)
class Mark:
    outcome: str
    sign: str
    stamp: str
    edition: str
    link: str


@dataclass(frozen=True)
class Grid:
    # The month, and the year where it changes. Empty where editions are not months.
    months: list[tuple[str, str]]
    rows: list[tuple[Model, list[Mark | None]]]
    columns: int
    is_cut: bool


def link_to(stored: Excerpt, out: Path, medium: str) -> str:
    """Relative, so that the folders can be moved or served together."""
    target = report_beside(stored.path, medium) or stored.path
    return url_of(Path(os.path.relpath(target, out)))


def mark_of(say: Locale, stored: Excerpt, out: Path, medium: str) -> Mark:
    outcome = outcome_of(stored)
    link = link_to(stored, out, medium)
    return Mark(outcome, MARKS[outcome], stamp(say, outcome), stored.edition, link)


def _month_heads(say: Locale, editions: list[str]) -> list[tuple[str, str]]:
    heads, year = [], ""
    for edition in editions:
        name = format_date(month_of(edition), "LLL", say.conventions.locale)
        heads.append((name, "" if edition[:4] == year else edition[:4]))
        year = edition[:4]
    return heads


def grids_of(overview: Overview, out: Path, medium: str, most_months: int) -> list[Grid]:
    """In each, the model that stands worst comes first."""
    say = overview.say
    models = sorted(overview.models, key=lambda model: OUTCOMES.index(outcome_of(model.latest)))
    monthly = {m.name for m in models if all(month_of(one.edition) for one in m.editions)}

    def marks(editions: list[Excerpt | None]) -> list[Mark | None]:
        return [mark_of(say, stored, out, medium) if stored else None for stored in editions]

    grids = []
    if by_month := [model for model in models if model.name in monthly]:
        months = sorted({stored.edition for model in by_month for stored in model.editions})
        shown, rows = months[-most_months:], []
        for model in by_month:
            editions = {stored.edition: stored for stored in model.editions}
            rows.append((model, marks([editions.get(month) for month in shown])))
        grids.append(Grid(_month_heads(say, shown), rows, len(shown), shown != months))
    if others := [model for model in models if model.name not in monthly]:
        longest = max(len(model.editions) for model in others)
        columns, rows = min(longest, _MOST_NAMED_EDITIONS), []
        for model in others:
            padded: list[Excerpt | None] = [*[None] * columns, *model.editions]
            rows.append((model, marks(padded[-columns:])))
        grids.append(Grid([], rows, columns, longest > columns))
    return grids


def legend_of(overview: Overview, grids: list[Grid]) -> list[tuple[str, str, str]]:
    """The outcome, sign and meaning of each mark in use."""
    say = overview.say
    used = {mark.outcome for grid in grids for _, marks in grid.rows for mark in marks if mark}
    legend = []
    for outcome in sorted(used, key=OUTCOMES.index):
        meaning = stamp(say, outcome)
        if f"conclusions.{outcome}" not in say:
            meaning = say("overview.grid.by_verdict", verdict=meaning)
        legend.append((outcome, MARKS[outcome], meaning))
    return legend
