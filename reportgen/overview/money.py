"""The money at stake. Amounts are added only within one currency and one period."""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from babel.dates import format_interval

from reportgen.i18n import Locale, clipped
from reportgen.overview.records import Model, Overview, Stake
from reportgen.report.words.wording import Wording

_MOST_NAMED = 3


@dataclass(frozen=True)
class Sum:
    currency: str
    total: float
    days: tuple[date, date] | None
    models: list[str]


def stake_of(words: Wording) -> Stake | None:
    result, test = words.result, words.result.data["test"]
    if result.overall.cost is None:
        return None
    return Stake(
        total=result.overall.cost.total,
        currency=words.say.currency,
        days=(test.first_day, test.last_day) if test.first_day and test.last_day else None,
        window=test.window,
        in_doubt=words.doubts_the_data or result.knows_only_passed,
        weighted=result.overall.weight != result.overall.cases,
        test_mix=result.production is not None,
    )


def sums_of(models: list[Model]) -> list[Sum]:
    """The latest period first."""
    groups: dict[tuple[str, object], dict[str, Stake]] = defaultdict(dict)
    for model in models:
        stake = model.stake
        if stake and stake.currency and not stake.in_doubt:
            # Cases with no dates could be those of a day or of a year, so they stand alone.
            groups[stake.currency, stake.window or stake.days or model.name][model.name] = stake
    sums = []
    for (currency, _), stakes in groups.items():
        days = [day for stake in stakes.values() for day in stake.days or ()]
        total = math.fsum(stake.total for stake in stakes.values())
        sums.append(Sum(currency, total, (min(days), max(days)) if days else None, list(stakes)))
    sums.sort(key=lambda one: one.currency)
    return sorted(sums, key=lambda one: one.days[1] if one.days else date.min, reverse=True)


def _amount(say: Locale, total: float, currency: str | None) -> str:
    key = "overview.money.gain" if total < 0 else "overview.money.cost"
    return Locale(say.language, currency)(key, amount=abs(total))


def _period(say: Locale, days: tuple[date, date] | None) -> str:
    if days is None:
        return say("overview.money.undated")
    return format_interval(*days, "yMMMd", locale=say.conventions.locale)


def stake_words(say: Locale, stake: Stake | None) -> tuple[str, str]:
    """The amount, and what to know about it."""
    if stake is None:
        return "", say("overview.money.not_set")
    caveats = {
        "in_doubt": stake.in_doubt,
        "points": stake.currency is None,
        "weighted": stake.weighted,
        "test_mix": stake.test_mix,
    }
    notes = [say(f"overview.money.{key}") for key, applies in caveats.items() if applies]
    notes.append(_period(say, stake.days))
    return _amount(say, stake.total, stake.currency), say("overview.separator").join(notes)


def sum_words(say: Locale, one: Sum) -> tuple[str, str]:
    """The amount, and whose it is for which days."""
    names = [clipped(name) for name in one.models]
    if len(names) > _MOST_NAMED:
        names = [say("overview.money.models", n=len(names))]
    covers = say("overview.money.sum", names=names, period=_period(say, one.days))
    return _amount(say, one.total, one.currency), covers


def money_note(overview: Overview, sums: list[Sum]) -> str:
    say = overview.say
    left_out = len(overview.models) - sum(len(one.models) for one in sums)
    return say.sentences(
        [say("overview.money.note"), say("overview.money.left_out", n=left_out) if left_out else ""]
    )
