"""An audit without outcomes in words, and how its expected figures turned out."""

from reportgen.report.words.rounding import rough
from reportgen.report.words.wording import Wording
from reportgen.result.pending import Compared

_MOST_FIGURES = 2


def activity(words: Wording) -> str:
    """What the model did, as a clause."""
    overall = words.result.overall
    rate = overall.metrics.get("flag_rate")
    if rate is None or rate.value is None:
        return words.say("pending.answered", n=overall.cases)
    key = "pending.flagged_of_decided" if words.result.spec.hand_over else "pending.flagged"
    return words.say(key, n=overall.cases, value=words.shown("flag_rate", rate)["value"])


def waiting(words: Wording) -> list[str]:
    """What cannot be known yet."""
    result, say = words.result, words.say
    sentences = [] if result.conclusion.kind == "awaiting_outcomes" else [say("pending.unknown")]
    if count := sum(rule.status == "pending" for rule in result.requirements):
        sentences.append(say("pending.targets", n=count))
    return sentences


def expectation(words: Wording) -> str:
    say, expected = words.say, words.result.expected
    if expected is None:
        return say("pending.no_estimate")
    sentences = [say("pending.estimated", n=expected.labelled, role=expected.calibrated_on)]
    if (cost := expected.cost) and cost.low is not None and cost.high is not None:
        low, high = rough(cost.low, cost.high)
        sentences.append(say("pending.cost", low=low, high=high))
        for baseline, total in expected.without_model.items():
            is_feasible = baseline == "flag_none" or words.result.spec.max_flag_rate is None
            if total < cost.low and is_feasible:
                about, _ = rough(total, cost.high)
                sentences.append(say("pending.no_model", baseline=baseline, total=about))
    return say.sentences(sentences)


def caution(words: Wording) -> list[str]:
    result, say = words.result, words.say
    if result.expected is None:
        return []
    shift = result.facts.shift
    has_moved = shift is not None and shift.exceeds(result.spec.checks.score_shift)
    sentences = [say("pending.assumes"), *[say("pending.moved")] * has_moved]
    metric = next(iter(result.expected.metrics), "")
    past = [one.metrics[metric] for one in result.facts.outturns if metric in one.metrics]
    if past:
        held = sum(one.is_within_range for one in past)
        subject = say.metric_words(metric, "phrase")
        sentences.append(say("pending.record", subject=subject, held=held, n=len(past)))
    return sentences


def _turned_out(words: Wording, metric: str, figure: Compared) -> str:
    return words.say(
        "pending.within" if figure.is_within_range else "pending.outside",
        subject=words.say.metric_words(metric, "phrase"),
        expected=words.shown(metric, figure.expected)["value"],
        actual=words.shown(metric, words.result.overall.metrics[metric])["value"],
    )


def outturn(words: Wording) -> str | None:
    """In the edition that has the labels: the first figure, or one that the estimate missed."""
    result = words.result
    own = next((one for one in result.facts.outturns if one.labelled == result.edition), None)
    if own is None or not own.metrics or result.spec.is_pending or words.doubts_the_data:
        return None
    leading = list(own.metrics.items())[:_MOST_FIGURES]
    return _turned_out(words, *min(leading, key=lambda entry: entry[1].is_within_range))
