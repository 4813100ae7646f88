"""How the model compares with the people who labelled the cases."""

from reportgen.report.words.wording import Wording


def agreement(words: Wording) -> str | None:
    people = words.result.annotators
    if people is None or people.between_people.value is None:
        return None
    key = "agreement_decided" if words.result.overall.hand_over else "agreement"
    estimates = people.model_with_people, people.between_people
    model, between = (words.shown("accuracy", one)["value"] for one in estimates)
    return words.say(f"annotators.{key}", model=model, people=between)


def ties(words: Wording) -> str | None:
    people = words.result.annotators
    return words.say("annotators.ties", n=people.ties) if people and people.ties else None
