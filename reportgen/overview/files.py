"""The overview's formats, and writing them."""

import json
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from reportgen.i18n import clipped
from reportgen.outputs import formats as output_formats
from reportgen.outputs.environment import environment_for
from reportgen.outputs.folder import Folder, Published
from reportgen.outputs.markdown import escaped
from reportgen.outputs.pdf import pdf_of
from reportgen.overview.grid import grids_of, legend_of, link_to, mark_of
from reportgen.overview.money import money_note, stake_words, sum_words, sums_of
from reportgen.overview.records import Model, Overview
from reportgen.overview.summary import dateline, opening, other_verdict, outcome_of, stamp
from reportgen.overview.trend import line_of
from reportgen.report import fonts
from reportgen.report.own_files import data_uri
from reportgen.stored.reading import Excerpt

_MOST_MONTHS = {"html": 24, "pdf": 12}
# On paper, a longer list would bury the grid.
_MOST_ITEMS_ON_PAPER = 30
_MOST_SUMS = 12
# A text block in Slack holds this many characters.
_LONGEST_MESSAGE = 3000
_LONGEST_TEXT = 400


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


def _page(overview: Overview, out: Path, medium: str) -> str:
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


def _html(overview: Overview, out: Path) -> bytes:
    html = _page(overview, out, "html")
    return html.replace("</style>", f"{fonts.embedded_faces(html)}</style>", 1).encode()


def _pdf(overview: Overview, out: Path) -> bytes:
    return pdf_of(_page(overview, out, "pdf"))


def _markdown_sections(overview: Overview) -> dict[str, list[str]]:
    say = overview.say
    attention = [
        f"- **{entry.label}** · {escaped(clipped(entry.subject, _LONGEST_TEXT))} · "
        f"{escaped(clipped(entry.text, _LONGEST_TEXT))}"
        for entry in overview.attention
    ]
    money = []
    for one in sums_of(overview.models):
        amount, covers = sum_words(say, one)
        money.append(f"- **{escaped(amount)}** {escaped(covers)}")
    latest = []
    for model in overview.models:
        outcome, edition = stamp(say, outcome_of(model.latest)), say.edition(model.latest.edition)
        line = say("overview.markdown.line", stamp=outcome, edition=edition)
        latest.append(f"- **{escaped(model.name.strip())}** · {escaped(line)}")
    return {
        say("overview.attention"): attention or [say("overview.all_clear")],
        say("overview.markdown.money"): money,
        say("overview.grid.latest"): latest,
    }


def _markdown(overview: Overview, out: Path) -> bytes:
    """It fits a chat message, where relative links would lead nowhere."""
    say = overview.say
    text = f"**{say('overview.title')}** · {dateline(overview)}\n\n{escaped(opening(overview))}\n"
    # A heading goes with its first line, so that none is left bare.
    lines = [
        f"{line}\n" if index else f"\n**{heading}**\n\n{line}\n"
        for heading, section in _markdown_sections(overview).items()
        for index, line in enumerate(section)
    ]
    if len(text) + sum(map(len, lines)) <= _LONGEST_MESSAGE:
        return (text + "".join(lines)).encode()
    for index, line in enumerate(lines):
        notice = f"\n{say('overview.markdown.cut', n=len(lines) - index)}\n"
        if len(text) + len(line) + len(notice) > _LONGEST_MESSAGE:
            break
        text += line
    return (text + notice).encode()


def _edition_json(model: Model, stored: Excerpt, out: Path) -> dict[str, Any]:
    estimate = stored.metrics.get(model.trend.metric) if model.trend else None
    return {
        "edition": stored.edition,
        "verdict": stored.verdict,
        "conclusion": stored.conclusion,
        "as_of": stored.as_of,
        "headline": estimate.value if estimate else None,
        "report": link_to(stored, out, "html"),
    }


def _model_json(model: Model, out: Path) -> dict[str, Any]:
    return {
        "editions": [_edition_json(model, stored, out) for stored in model.editions],
        "headline": model.trend.metric if model.trend else None,
        "cost": asdict(model.stake) if model.stake else None,
    }


def _json(overview: Overview, out: Path) -> bytes:
    document = {
        "schema_version": 1,
        "as_of": overview.as_of,
        "attention": [asdict(entry) for entry in overview.attention],
        "models": {model.name: _model_json(model, out) for model in overview.models},
        "money": [asdict(one) for one in sums_of(overview.models)],
        "missing": overview.missing,
        "damaged": overview.damaged,
    }
    text = json.dumps(document, indent=1, ensure_ascii=False, default=date.isoformat)
    return f"{text}\n".encode()


_RENDERERS = {"html": _html, "pdf": _pdf, "md": _markdown, "json": _json}


def known_formats(given: list[str] | None) -> list[str]:
    """`json` is always among them."""
    names = output_formats.known_formats(given or _RENDERERS, _RENDERERS, whose="overview's")
    return [name for name in _RENDERERS if name in names or name == "json"]


def write_overview(overview: Overview, out: Path, formats: list[str]) -> Published:
    files = {f"overview.{name}": _RENDERERS[name](overview, out) for name in formats}
    names = [f"overview.{name}" for name in _RENDERERS]
    folder = Folder(out, names, "overview.json", prefix=".overview")
    with folder.locked():
        return folder.replace(files)
