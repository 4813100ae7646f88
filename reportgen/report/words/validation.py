"""The findings on decay, bands of the score and inherited rules, in words."""

import yaml
from pydantic import JsonValue, ValidationError

from reportgen.checks import decay
from reportgen.groupings import Grouping, Split
from reportgen.i18n import Locale, clipped
from reportgen.i18n.locale import points_shown
from reportgen.report.words.group_names import group_in_words, group_label, grouping_judged
from reportgen.report.words.group_slots import measure_name
from reportgen.report.words.rounding import other_model, shown_bounds
from reportgen.result import Result
from reportgen.result.validation import Lapse
from reportgen.spec.groups import as_grouping
from reportgen.spec.models import Override
from reportgen.spec.requirements import Requirement

_LONGEST_VALUE = 120
_MOST_IN_TREND = 12


def band_label(say: Locale, result: Result, name: str) -> str:
    """A range of scores in words. A grade from the spec's own column keeps its name."""
    is_grade = result.spec.score_bands is not None and result.spec.score_bands.column is not None
    is_band = not is_grade or all(band.name != name for band in result.score_bands)
    # `group_label` reads a name as a range only if its split has bands, however many.
    split = Split("", quantiles=2 if is_band else None)
    return group_label(say, Grouping((split,)), name)


def _bound(say: Locale, rule: Requirement) -> str:
    text = shown_bounds(say, rule)
    if rule.evidence == "interval":
        text = say("overrides.interval", rule=text)
    return say("overrides.waived", rule=text) if rule.waive else text


def _subject(say: Locale, rule: Requirement) -> str:
    subject = say.formats["metric"](rule.metric)
    if rule.against is not None:
        return say("against.subject", subject=subject, other=other_model(say, rule))
    if rule.of_class is not None:
        subject = say("requirement.of_class", subject=subject, name=rule.of_class)
    if rule.each is not None:
        return say("overrides.each", subject=subject, column=as_grouping(rule.each).name)
    return say("requirement.each_class", subject=subject) if rule.each_class else subject


def _as_written(say: Locale, value: JsonValue) -> str:
    if value is None:
        return say("terms.not_set")
    text = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, width=10_000)
    return clipped(text.strip()[1:-1], _LONGEST_VALUE)


def override_text(say: Locale, override: Override) -> str:
    try:
        old, new = (Requirement.model_validate(rule) for rule in (override.old, override.new))
    except ValidationError:
        before, after = (_as_written(say, value) for value in (override.old, override.new))
        return say("overrides.key", key=override.key, old=before, new=after)
    if _subject(say, old) == _subject(say, new):
        return say(
            "overrides.bar", subject=_subject(say, old), old=_bound(say, old), new=_bound(say, new)
        )
    before, after = (
        say("overrides.rule", subject=_subject(say, rule), bar=_bound(say, rule))
        for rule in (old, new)
    )
    return say("overrides.replaced", old=before, new=after)


def _move(say: Locale, metric: str, before: float, now: float) -> str:
    """As in "down 5 points": the difference of the two values as they are shown."""
    if say.registry[metric].shown_as == "percent":
        points = abs(points_shown(now) - points_shown(before))
        amount = say("terms.share_points", n=round(points, 6))
    else:
        amount = say.value(metric, abs(round(now, 2) - round(before, 2)))
    return say("decay.up" if now > before else "decay.down", amount=amount)


def trend_text(say: Locale, result: Result) -> str | None:
    """The values behind the finding of `decay`."""
    found = decay.Evidence.of(result.checks["decay"])
    for trend in result.facts.trends:
        is_found = (trend.metric, trend.of_class) == (found.metric, found.of_class)
        if is_found and 2 < len(trend.values) <= _MOST_IN_TREND:
            values = [say.value(trend.metric, value) for value in trend.values]
            key = "standing.trend_over_periods" if trend.is_over_periods else "standing.trend"
            return say(key, values=say("decay.separator").join(values))
    return None


def lapse_span(say: Locale, lapse: Lapse) -> str:
    first, last = say.edition(lapse.first), say.edition(lapse.last)
    return first if first == last else say("decay.span", first=first, last=last)


def over_the_periods(say: Locale, result: Result) -> list[str]:
    """Where the totals mix periods that differ, and so do not describe today."""
    conclusion, sentences = result.conclusion, []
    lapses = result.facts.lapses if conclusion.kind == "falls_short" else {}
    if conclusion.requirement is not None and (lapse := lapses.get(conclusion.requirement)):
        sentences.append(say("standing.lapse", span=lapse_span(say, lapse), n=lapse.periods_since))
    if lapses or decay.fell_within(result, result.checks.get("decay")):
        sentences.append(say(f"standing.pooled{'_challengers' if result.challengers else ''}"))
    return sentences


def band_slots(say: Locale, result: Result, band: str | None) -> dict[str, str]:
    return {} if band is None else {"band": band_label(say, result, band)}


def where_missed_lately(say: Locale, result: Result, index: int | None) -> str | None:
    miss = None if index is None else result.facts.late_misses.get(index)
    if index is None or miss is None or miss.group is None:
        return None
    return group_in_words(say, grouping_judged(result.spec, result.requirements[index]), miss.group)


def decay_slots(say: Locale, evidence: decay.Evidence) -> dict[str, str]:
    metric, before, now = evidence.metric or "", evidence.before, evidence.now
    if metric not in say.registry or evidence.since is None or now is None:
        return {}
    if before is None:
        return {
            "since": say.edition(evidence.since),
            "measure": measure_name(say, metric, evidence.of_class),
        }
    slots = {"since": say.edition(evidence.since), "move": _move(say, metric, before, now)}
    slots["moved"] = say("terms.rose" if now > before else "terms.fell")
    slots["measure"] = measure_name(say, metric, evidence.of_class)
    return slots | ({"at": say.edition(evidence.at)} if evidence.at else {})


def level_slots(say: Locale, result: Result, ratio: float | None) -> dict[str, str]:
    """How far the real risk lies from the stated one, as a clause."""
    if ratio is None:
        return {}
    group = "credit" if result.spec.scenario == "credit" else "recalibration"
    key = f"{group}.understated" if ratio > 1 else f"{group}.overstated"
    decimals = 0 if ratio > 10 or round(ratio, 1).is_integer() else 1
    clause = say(key, times=say.fixed(ratio, decimals), share=ratio)
    return {
        "level": say("recalibration.in_real_use", clause=clause) if result.production else clause
    }
