"""The words for how an edition came out, and the overview's first lines."""

from collections import Counter

from reportgen.i18n import Locale
from reportgen.overview.records import Overview
from reportgen.result.judgements import stamp_of
from reportgen.stored.reading import Excerpt

# Conclusions, and the verdicts of results that have none. The worst first.
# Each has a shape of its own, so that the grid reads without colour. Verdicts are hollow.
MARKS = {
    "do_not_rely": "⊘",
    "falls_short": "✖",
    "fail": "☒",
    "cannot_tell": "?",
    "inconclusive": "◇",
    "needs_attention": "!",
    "warn": "△",
    "awaiting_outcomes": "…",
    "no_target": "○",
    "aimless_warn": "▽",
    "aimless_pass": "☐",
    "keep_for_now": "≈",
    "keep": "✔",
    "pass": "☑",
}
OUTCOMES = tuple(MARKS)


def outcome_of(stored: Excerpt) -> str:
    if stored.conclusion:
        return stamp_of(stored.conclusion, stored.conclusion == "keep" and stored.is_proven)
    # "Passes" would read as approval where there was nothing to pass.
    is_aimless = not stored.rules["requirements"] and stored.verdict in ("pass", "warn")
    return f"aimless_{stored.verdict}" if is_aimless else stored.verdict


def stamp(say: Locale, outcome: str) -> str:
    key = f"conclusions.{outcome}"
    return say(key if key in say else f"verdicts.{outcome}")


def other_verdict(say: Locale, stored: Excerpt) -> str | None:
    """The verdict sets the exit code, so it is said where the conclusion suggests another."""
    if stored.conclusion is None or stored.is_concluded_bad == (stored.verdict == "fail"):
        return None
    if not stored.rules["requirements"] and stored.verdict != "fail":
        return None
    return say("overview.by_rules", verdict=say(f"verdicts.{stored.verdict}"))


def dateline(overview: Overview) -> str:
    audits = sum(len(model.editions) for model in overview.models)
    return overview.say("overview.dateline", day=overview.as_of, n=audits)


def opening(overview: Overview) -> str:
    say = overview.say
    if not overview.models:
        return say("overview.no_models")
    models = [model for model in overview.models if not model.has_other_row]
    counts = Counter(outcome_of(model.latest) for model in models)
    tally = say("overview.separator").join(
        say("overview.tally", stamp=stamp(say, outcome), n=counts[outcome])
        for outcome in OUTCOMES
        if outcome in counts
    )
    listed = say("overview.listed", n=len(overview.attention)) if overview.attention else None
    return say.sentences([say("overview.opening", n=len(models), tally=tally), listed])
