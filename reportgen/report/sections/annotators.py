"""How far the annotators agree, and how the model compares with one of them."""

from collections.abc import Iterator

from reportgen.report.blocks import Block, Cell, Medium, Row, Table
from reportgen.report.compose import estimate_cells, introduction, label, paragraph, value_heads
from reportgen.report.words.wording import Wording
from reportgen.result.annotators import Annotators


def _comparison(words: Wording, people: Annotators) -> str:
    say, gap = words.say, people.difference
    if gap.value is None:
        return say("annotators.too_few")
    side = "better" if gap.value > 0 else "worse"
    key = side if gap.is_clear(words.result.spec.confidence) else "unclear"
    basis = "compared_decided" if words.result.overall.hand_over else "compared"
    return say.sentences([say(f"annotators.{basis}", n=people.compared), say(f"annotators.{key}")])


def _figures(words: Wording, people: Annotators) -> Table:
    say, result = words.say, words.result
    # Each with a metric that is written the same way.
    figures = [
        (say("annotators.model_with_people"), "accuracy", people.model_with_people),
        (say("annotators.between_people"), "accuracy", people.between_people),
        (say("annotators.alpha"), "mcc", people.alpha),
    ]
    wanted = {"accuracy", *(rule.metric for rule in result.requirements)}
    figures += [
        (say("annotators.person_with_majority", metric=metric), metric, estimate)
        for metric, estimate in people.person_with_majority.items()
        if metric in wanted
    ]
    rows = [Row([label(name), *estimate_cells(words, like, one)]) for name, like, one in figures]
    return Table([Cell(say("table.metric")), *value_heads(say)], rows)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    say, people = words.say, words.result.annotators
    if people is None:
        return
    truth = say("annotators.truth", n=people.count)
    ties = say("annotators.section_ties", n=people.ties) if people.ties else None
    yield introduction(say.sentences([truth, ties, _comparison(words, people)]))
    if people.alpha.value is not None or people.between_people.value is not None:
        yield _figures(words, people)
        yield paragraph(say("annotators.read"))


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    say, people = words.say, words.result.annotators
    if people is None:
        return
    sentences = say("annotators.truth", n=people.count), _comparison(words, people)
    if people.between_people.value is None:
        yield paragraph(*sentences)
        return
    yield introduction(*sentences)
    yield _figures(words, people)
