"""The other ways to decide side by side, and the change that the report urges."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import JsonValue

from reportgen.labels import as_yaml
from reportgen.report.blocks import Block, Code, Heading, Medium
from reportgen.report.compose import introduction, paragraph, small_print, strong
from reportgen.report.exhibits.findings import finding_block
from reportgen.report.exhibits.options import by_column, side_by_side, standing_under
from reportgen.report.words.advice import is_corrected
from reportgen.report.words.evidence import asked_for, needs_its_cure
from reportgen.report.words.findings import worded_finding
from reportgen.report.words.money import batch_of, option_name
from reportgen.report.words.recalibration import urged_beside
from reportgen.report.words.rules import in_plain_words
from reportgen.report.words.wording import Wording
from reportgen.result.options import ADJUSTMENTS
from reportgen.result.recalibration import RECALIBRATION

_MOST_IN_BRIEF = 3
# An option with one of these reasons is no choice that an owner has.
_NO_CHOICE = ("same", "flags_nothing", "flags_everything", "hands_over_everything", "no_skill")
# About a third of a page.
_LONGEST_IN_BRIEF = 1800


def _as_yaml(change: Mapping[str, JsonValue]) -> str:
    """Each key on one line, which needs no indent and so survives being copied from any format."""
    return "\n".join(f"{key}: {as_yaml(value)}" for key, value in change.items())


def _removes_a_key(change: Mapping[str, JsonValue]) -> bool:
    return any(
        value is None or (isinstance(value, dict) and _removes_a_key(value))
        for value in change.values()
    )


def changes(words: Wording) -> Iterator[Block]:
    """For each option that an action asks for, the keys to paste."""
    say, options = words.say, words.result.options
    beside = urged_beside(words.result)
    for way in filter(None, (action.option for action in words.result.conclusion.actions)):
        name, change = option_name(words, way), options[way].change
        # Two blocks would each set the cut, on scales of their own.
        if beside and way == RECALIBRATION:
            continue
        fit = options[RECALIBRATION].recalibration if way == beside else None
        if fit and way in fit.joint_changes:
            name, change = say("recalibration.with", name=name), fit.joint_changes[way]
        if change is None:
            continue
        removes = say("options.removes") if _removes_a_key(change) else None
        yield introduction(say("options.paste", name=name, n=len(change)), removes)
        yield Code(_as_yaml(change))


def _for_the_engineer(words: Wording, asked: Sequence[str]) -> Iterator[Block]:
    say = words.say
    in_order = sorted(asked, key=lambda way: way == RECALIBRATION)
    if rules := list(filter(None, (in_plain_words(words, way) for way in in_order))):
        yield paragraph(strong(say("rules.title")), say.sentences(rules))
    yield from changes(words)
    if all(words.result.options[way].change is None for way in asked):
        yield introduction(say("options.no_change"))


def _about_costs(words: Wording) -> Iterator[Block]:
    if words.result.overall.cost:
        has_corrected = any(map(is_corrected, words.result.options.values()))
        key = "options.costs_for" if has_corrected else "options.costs_as_counted"
        yield small_print(words.say(key, batch=batch_of(words).name), muted=True)


def _about_the_fit(words: Wording, way: str) -> Iterator[Block]:
    say = words.say
    if fit := words.result.options[way].recalibration:
        source = "test" if fit.fitted_on == "test" else "other"
        fitted = say(f"recalibration.fitted_on_{source}", role=fit.fitted_on)
        at_mix = say("recalibration.at_mix") if words.result.production else None
        yield small_print(say.sentences([fitted, at_mix]), muted=True)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result = words.result
    if not (asked := asked_for(words)):
        return
    yield from _for_the_engineer(words, asked)
    yield side_by_side(words, list(result.options))
    yield from _about_costs(words)
    for way in asked:
        if (standing := standing_under(words, way, result.options[way])).rows:
            yield Heading(option_name(words, way))
            yield standing
        yield from _about_the_fit(words, way)


def _that_matter(words: Wording, asked: Sequence[str]) -> list[str]:
    """Those asked for, then other cuts. Page one prices no model; challengers have a section."""
    others = [
        way
        for way, option in words.result.options.items()
        if way in ADJUSTMENTS and way not in asked and option.why_not not in _NO_CHOICE
    ]
    return [*asked, *others][:_MOST_IN_BRIEF]


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    if asked := asked_for(words):
        for block in _for_the_engineer(words, asked):
            is_too_long = isinstance(block, Code) and len(block.text) > _LONGEST_IN_BRIEF
            yield paragraph(words.say("options.too_long")) if is_too_long else block
        yield by_column(words, _that_matter(words, asked))
        yield from _about_costs(words)
        for way in asked:
            yield from _about_the_fit(words, way)
    for name in needs_its_cure(words):
        yield finding_block(words, worded_finding(words, name))
