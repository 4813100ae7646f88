"""What the costs assume of the people who review, and how much those can take on."""

from reportgen.checks.costlier_than_baseline import beyond_capacity
from reportgen.report.words.wording import Wording
from reportgen.result import Option


def _unstated(words: Wording, option: Option | None) -> str | None:
    """What an option that gives people more cases takes for granted, for want of a limit."""
    result, rule = words.result, words.result.spec.hand_over
    if rule is None or option is None or option.cost is None:
        return None
    if option.baseline is not None:
        gives_more = option.baseline == "hand_over_all"
    else:
        then, now = (one.metrics["automation_rate"].value or 0 for one in (option, result.overall))
        gives_more = then < now
    assumed = {"never_err": rule.accuracy == 1, "have_time": rule.max_rate is None}
    key = "_and_".join(name for name, holds in assumed.items() if holds)
    return words.say(f"people.{key}") if key and gives_more else None


def assumptions(words: Wording, option: Option | None) -> str | None:
    unstated = _unstated(words, option)
    return words.say("people.assumes", assumptions=unstated) if unstated else None


def assuming(words: Wording, option: Option | None, clause: str) -> str:
    unstated = _unstated(words, option)
    return words.say("people.assuming", clause=clause, assumptions=unstated) if unstated else clause


def their_mistakes(words: Wording) -> str | None:
    """How often the reviewers are right. Their mistakes are in the costs, but in no matrix."""
    rule = words.result.spec.hand_over
    if rule is None or rule.accuracy == 1:
        return None
    return words.say("people.accuracy", accuracy=rule.accuracy)


def too_much_work(words: Wording) -> str | None:
    if (way := beyond_capacity(words.result)) is None:
        return None
    return words.say("people.too_much", baseline=way.baseline, capacity=way.capacity)
