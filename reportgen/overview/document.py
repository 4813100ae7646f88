"""`overview.json`."""

import json
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from reportgen.overview.grid import link_to
from reportgen.overview.money import sums_of
from reportgen.overview.records import Model, Overview
from reportgen.stored.reading import Excerpt


def _edition(model: Model, stored: Excerpt, out: Path) -> dict[str, Any]:
    estimate = stored.metrics.get(model.trend.metric) if model.trend else None
    return {
        "edition": stored.edition,
        "verdict": stored.verdict,
        "conclusion": stored.conclusion,
        "as_of": stored.as_of,
        "headline": estimate.value if estimate else None,
        "report": link_to(stored, out, "html"),
    }


def _model(model: Model, out: Path) -> dict[str, Any]:
    return {
        "editions": [_edition(model, stored, out) for stored in model.editions],
        "headline": model.trend.metric if model.trend else None,
        "cost": asdict(model.stake) if model.stake else None,
    }


def render_json(overview: Overview, out: Path) -> bytes:
    document = {
        "schema_version": 1,
        "as_of": overview.as_of,
        "attention": [asdict(entry) for entry in overview.attention],
        "models": {model.name: _model(model, out) for model in overview.models},
        "money": [asdict(one) for one in sums_of(overview.models)],
        "missing": overview.missing,
        "damaged": overview.damaged,
    }
    text = json.dumps(document, indent=1, ensure_ascii=False, default=date.isoformat)
    return f"{text}\n".encode()
