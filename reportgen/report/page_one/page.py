"""Page one: what the evidence means, what the model gets wrong, how sure we are, and what to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportgen.report.blocks import Block, Heading, Paragraph, Steps
from reportgen.report.compose import introduction, large_print, paragraph, small_print, strong
from reportgen.report.exhibits import matrices
from reportgen.report.exhibits.commentary import on_the_whole
from reportgen.report.exhibits.four_cells import four_cells
from reportgen.report.exhibits.mistakes import fix_first
from reportgen.report.exhibits.models import choice_sentences
from reportgen.report.exhibits.pending import commonest_answers
from reportgen.report.page_one import authors_text
from reportgen.report.page_one.gauges import expected_gauges, gauges
from reportgen.report.page_one.sentences import Summary, about_costs, errors
from reportgen.report.words import annotators, labels, pending
from reportgen.report.words.actions import actions, has_more_to_do
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.money import cost_bars, cost_title
from reportgen.report.words.rule_change import did_it_work
from reportgen.report.words.standing import standing
from reportgen.report.words.wording import Wording

_MOST_TO_FIX = 5


@dataclass(frozen=True)
class PageOne:
    title: str
    logo_alt: str
    acceptable: Sequence[Block]
    mistakes: Sequence[Block]
    certainty: Sequence[Block]
    actions: Sequence[Block]
    # The author's words that page one has no room for, and the sentence that points to them.
    moved: Sequence[Block]
    pointer: str | None


def opening(words: Wording) -> Iterator[Block]:
    yield Paragraph([strong(first_sentence(words))], size="headline")
    if second := standing(words):
        yield large_print(second)
    if change := did_it_work(words):
        yield paragraph(change)
    if choice := choice_sentences(words):
        yield large_print(words.say.sentences(choice))
    if outturn := pending.outturn(words):
        yield paragraph(outturn)
    if (measured := gauges(words)).rows:
        yield measured
    if words.result.spec.is_pending and not words.result.task.flags_or_passes:
        yield commonest_answers(words)


def _matrix(words: Wording) -> Block | None:
    if words.result.task.has_label_sets:
        return labels.worst_labels(words)
    if outcomes := four_cells(words):
        return outcomes
    if matrices.is_on_page_one(words):
        return matrices.full_matrix(words)
    return fix_first(words, _MOST_TO_FIX) if words.result.most_confused else None


def mistakes(words: Wording) -> Iterator[Block]:
    result = words.result
    if result.spec.is_pending:
        yield large_print(pending.expectation(words))
        if result.expected:
            yield expected_gauges(words)
        return
    if result.knows_only_passed:
        yield large_print(errors(words), about_costs(words))
        return
    # The four cells already say all that this sentence would.
    has_sentence = not (
        result.task.flags_or_passes and result.most_confused and result.overall.outcomes
    )
    if has_sentence:
        yield large_print(errors(words))
    if matrix := _matrix(words):
        # A sentence that counts mistakes says itself that they are weighted.
        needs_weights = words.is_weighted and not (has_sentence and result.most_confused)
        if result.production:
            key = "summary.on_test_by_weight" if needs_weights else "summary.on_test"
            yield introduction(strong(words.say(key)))
        elif needs_weights and not result.task.has_label_sets:
            yield introduction(strong(words.say("summary.counted_by_weight")))
        yield matrix
    if agreement := annotators.agreement(words):
        yield large_print(agreement)
    if bars := cost_bars(words):
        yield introduction(strong(cost_title(words)))
        yield bars
    if remark := about_costs(words):
        yield paragraph(remark)


def _to_do(words: Wording) -> Iterator[Block]:
    yield Heading(words.say("summary.to_do"), level=2)
    yield Steps(actions(words))
    if has_more_to_do(words):
        yield small_print(words.say("summary.more_to_do", place=words.checklist_place))


def _moved_text(words: Wording) -> Iterator[Block]:
    if entries := authors_text.moved(words):
        yield Heading(words.say("about.heading"), level=2)
    for name, text in entries:
        yield paragraph(strong(name), text)
    yield from on_the_whole(words)


def page_one(words: Wording, summary: Summary) -> PageOne:
    say = words.say
    wrong = "summary.wrong_and_cost" if words.result.overall.cost else "summary.wrong"
    wrong = "pending.heading" if words.result.spec.is_pending else wrong
    return PageOne(
        title=authors_text.title_on_page_one(words),
        logo_alt=say("summary.logo"),
        acceptable=list(opening(words)),
        mistakes=[Heading(say(wrong), level=2), *mistakes(words)],
        certainty=[Heading(say("summary.sure"), level=2), large_print(summary.certainty)],
        actions=list(_to_do(words)),
        moved=list(_moved_text(words)),
        pointer=authors_text.pointer(words),
    )
