"""The figures that a finding quotes, written once for its sentences and for its section's table."""

from reportgen.checks import regression, score_shift, slice_gap, target_above_people
from reportgen.i18n import Written
from reportgen.metrics.estimates import moved_to
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Result, SliceGap


def rounded_like(
    words: Wording, metric: str, like: Estimate | None, value: float, of_class: str | None = None
) -> Written:
    """A value without an interval. That of `like`, moved along to it, settles its digits."""
    return Written(words.shown(metric, moved_to(value, like), of_class)["value"])


def here_and_elsewhere(words: Wording, gap: SliceGap) -> tuple[Written, Written]:
    """With the digits that the slice's value has in the table of all slices."""
    like = words.result.slices[gap.column][gap.value].estimate(gap.metric, gap.of_class)
    return (
        rounded_like(words, gap.metric, like, gap.here, gap.of_class),
        rounded_like(words, gap.metric, like, gap.elsewhere, gap.of_class),
    )


def quoted_gaps(result: Result) -> dict[tuple[str, str], SliceGap]:
    """Those that the finding of `slice_gap` names, by the slots of their two figures."""
    found = slice_gap.Evidence.of(result.checks.get("slice_gap"))
    named = {
        ("here", "elsewhere"): (found.value, found.metric, found.of_class),
        ("recall", "recall_elsewhere"): (found.misses_more, "recall", None),
        ("fpr", "fpr_elsewhere"): (found.alarms_more, "fpr", None),
    }
    return {
        slots: gap
        for slots, key in named.items()
        for gap in slice_gap.material_gaps(result)
        if (gap.column, gap.value, gap.metric, gap.of_class) == (found.column, *key)
    }


def follows_class_mix(result: Result, metric: str) -> bool:
    """Whether a figure at another class mix differs from the one that was seen."""
    return not slice_gap.is_as_seen(result, metric)


def _earlier(words: Wording, metric: str, figure: Written) -> Written:
    if follows_class_mix(words.result, metric):
        return Written(words.say("comparisons.at_todays_mix", figure=figure))
    return figure


def _fall_in_slice(words: Wording, found: regression.Evidence) -> dict[str, str]:
    """How the slice moved since the previous period, and the sentences on everything else."""
    say, metric, before, now = words.say, found.slice_metric, found.slice_before, found.slice_now
    if metric is None or metric not in say.registry or before is None or now is None:
        return {}
    in_slice = words.result.slices.get(found.column or "", {}).get(found.value or "")
    like = in_slice.metrics.get(metric) if in_slice else None
    fall = say(
        "comparisons.moved",
        metric=metric,
        subject=say.metric_words(metric, "phrase"),
        moved=say("terms.rose" if now > before else "terms.fell"),
        before=_earlier(words, metric, rounded_like(words, metric, like, before)),
        now=rounded_like(words, metric, like, now),
    )
    elsewhere, key = "", f"comparisons.rest.{found.rest}"
    if found.other_slices:
        elsewhere = say("comparisons.rest.others", n=found.other_slices)
    elif key in say and found.rest_before is not None and found.rest_now is not None:
        like = words.result.overall.metrics.get(metric)
        elsewhere = say(
            key,
            metric=metric,
            before=_earlier(words, metric, rounded_like(words, metric, like, found.rest_before)),
            now=rounded_like(words, metric, like, found.rest_now),
        )
    return {"fall": fall, "in_the_rest": elsewhere}


def _of_regression(words: Wording, found: regression.Evidence) -> dict[str, str]:
    slots, metric = _fall_in_slice(words, found), found.metric
    if metric is None or metric not in words.registry or found.before is None or found.now is None:
        return slots
    like = words.result.overall.metrics.get(metric)
    before, now = (rounded_like(words, metric, like, one) for one in (found.before, found.now))
    # The finding names the class mix itself, and page one's clause takes it with the figure.
    earlier = _earlier(words, metric, before)
    return slots | {"before": before, "now": now, "before_on_page_one": earlier}


def _of_shift(words: Wording, found: score_shift.Evidence, finding: str) -> dict[str, str]:
    result, estimates = words.result, {}
    early = result.early if finding.startswith("early") else None
    if (shift := early.shift if early else result.facts.shift) and found.psi is not None:
        estimates["psi"] = "psi", shift.psi
    if early and found.rate is not None:
        estimates["rate"] = "flag_rate", early.flag_rate
        estimates["mature_rate"] = "flag_rate", result.overall.metrics["flag_rate"]
    return {slot: Written(words.shown(*one)["value"]) for slot, one in estimates.items()}


def quoted_figures(words: Wording, name: str) -> dict[str, str]:
    """They replace the bare numbers of that check's evidence."""
    result, check = words.result, words.result.checks[name]
    match name:
        case "slice_gap":
            return {
                slot: figure
                for slots, gap in quoted_gaps(result).items()
                for slot, figure in zip(slots, here_and_elsewhere(words, gap), strict=True)
            }
        case "regression":
            return _of_regression(words, regression.Evidence.of(check))
        case "score_shift":
            return _of_shift(words, score_shift.Evidence.of(check), check.finding)
        case "target_above_people" if result.annotators:
            metric = target_above_people.Evidence.of(check).metric or ""
            if people := result.annotators.person_with_majority.get(metric):
                return {"people": Written(words.shown(metric, people)["value"])}
    return {}
