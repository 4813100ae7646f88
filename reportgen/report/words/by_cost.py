"""The advice to answer by the expected cost, in words."""

from reportgen.report.words.advice import effects_on_targets, exact_amount
from reportgen.report.words.money import saving_sentence
from reportgen.report.words.wording import Wording
from reportgen.result import Option


def by_cost_sentences(words: Wording, option: Option) -> list[str | None]:
    say, surcharge = words.say, option.surcharge
    return [
        say("by_cost.move"),
        say("by_cost.surcharge", amount=exact_amount(words, surcharge)) if surcharge else None,
        saving_sentence(words, option.saving),
        *effects_on_targets(words, option),
        say("by_cost.optimistic"),
    ]
