"""The overview as HTML, for a browser or for the PDF."""

from pathlib import Path
from typing import Any

from reportgen.outputs.environment import environment_for
from reportgen.outputs.pdf import pdf_of
from reportgen.overview.grid import grids_of, legend_of, mark_of
from reportgen.overview.money import money_note, stake_words, sum_words, sums_of
from reportgen.overview.records import Model, Overview
from reportgen.overview.summary import dateline, opening, other_verdict
from reportgen.overview.trend import line_of
from reportgen.report import fonts
from reportgen.report.own_files import data_uri

_MOST_MONTHS = {"html": 24, "pdf": 12}
# On paper, a longer list would bury the grid.
_MOST_ITEMS_ON_PAPER = 30
_MOST_SUMS = 12


def _details(overview: Overview, model: Model, out: Path, medium: str) -> dict[str, Any]:
    say = overview.say
    line = line_of(model.trend) if model.trend else None
    return {
        "latest": mark_of(say, model.latest, out, medium),
        "edition": say.edition(model.latest.edition),
        "verdict": other_verdict(say, model.latest),
        "line": data_uri("image/svg+xml", line.encode()) if line else None,
        "stake": stake_words(say, model.stake),
    }


def _html(overview: Overview, out: Path, medium: str) -> str:
    say, sums = overview.say, sums_of(overview.models)
    grids = grids_of(overview, out, medium, _MOST_MONTHS[medium])
    attention = overview.attention[: _MOST_ITEMS_ON_PAPER if medium == "pdf" else None]
    template = environment_for(say, None).get_template("overview.html.j2")
    return template.render(
        t=lambda key, **values: say(f"overview.{key}", **values),
        medium=medium,
        language_tag=say.conventions.tag,
        families=fonts.families_for(say.language),
        as_of=overview.as_of.isoformat(),
        dateline=dateline(overview),
        opening=opening(overview),
        attention=attention,
        more_attention=len(overview.attention) - len(attention),
        grids=grids,
        legend=legend_of(overview, grids),
        has_gaps=any(None in marks for grid in grids if grid.months for _, marks in grid.rows),
        details={model.name: _details(overview, model, out, medium) for model in overview.models},
        sums=[sum_words(say, one) for one in sums[:_MOST_SUMS]],
        more_sums=len(sums[_MOST_SUMS:]),
        money_note=money_note(overview, sums),
    )


def render_html(overview: Overview, out: Path) -> bytes:
    """One file. Chinese, Japanese and Korean characters bring their glyphs along."""
    html = _html(overview, out, "html")
    faces = ""
    for family, characters in fonts.east_asian_needs(html).items():
        glyphs = fonts.subset(family, False, characters, "woff")
        faces += fonts.font_face(family, False, data_uri("font/woff", glyphs))
    return html.replace("</style>", f"{faces}</style>", 1).encode()


def render_pdf(overview: Overview, out: Path) -> bytes:
    return pdf_of(_html(overview, out, "pdf"))
