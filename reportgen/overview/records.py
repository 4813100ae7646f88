"""What the overview knows. Every format lays out these same records."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from reportgen.i18n import Locale
from reportgen.stored.reading import Excerpt

# The most pressing first.
CONCERNS = (
    "newly_failing",
    "failing",
    "decaying",
    "missing",
    "unreadable",
    "overdue",
    "unproven",
    "waiver_expired",
    "waiver_expiring",
    "loosened",
    "concern",
    "review_overdue",
    "duplicate",
)


@dataclass(frozen=True)
class Item:
    """One thing that needs attention."""

    kind: str
    label: str
    # A model's name, or the path of a file that cannot be read.
    subject: str
    text: str


@dataclass(frozen=True)
class Trend:
    metric: str
    label: str
    text: str
    editions: list[Excerpt]


@dataclass(frozen=True)
class Stake:
    """What a model's decisions cost on the cases of its latest audit."""

    total: float
    # None where costs are only points.
    currency: str | None
    days: tuple[date, date] | None
    # The spec's window, which is the same for two models even if one had no case on its last day.
    window: tuple[date, date] | None
    in_doubt: bool
    weighted: bool
    # The spec says that real use has another share of positive cases.
    test_mix: bool


@dataclass(frozen=True)
class Model:
    name: str
    # Oldest first.
    editions: list[Excerpt]
    trend: Trend | None
    stake: Stake | None
    # This row holds the pending editions of a model, whose labelled ones have another row.
    has_other_row: bool = False

    @property
    def latest(self) -> Excerpt:
        return self.editions[-1]


@dataclass(frozen=True)
class Overview:
    say: Locale
    as_of: date
    models: list[Model]
    attention: list[Item]
    missing: list[str]
    damaged: list[str]


def item(say: Locale, kind: str, subject: str, text: str) -> Item:
    return Item(kind, say(f"overview.labels.{kind}"), subject, text)


def path_text(path: Path) -> str:
    """A file's name need not be UTF-8."""
    return path.as_posix().encode(errors="replace").decode()
