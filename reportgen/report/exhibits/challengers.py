"""Each challenger against today's model."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.decide import model_choice
from reportgen.i18n import clipped
from reportgen.report.blocks import Block, Cell, Heading
from reportgen.report.compose import (
    introduction,
    paragraph,
    small_print,
    strong,
    value_cell,
)
from reportgen.report.exhibits.differences import (
    compared_metrics,
    differences_table,
    is_held_back,
    is_undefined,
)
from reportgen.report.exhibits.models import can_be_ranked, named_on_page_one, ranking_table
from reportgen.report.words.challengers import (
    both_values,
    breaks_sentence,
    cut_of,
    more_cases,
    poor_cut_sentence,
    todays_metrics,
)
from reportgen.report.words.wording import Wording
from reportgen.result import Comparison
from reportgen.result.evaluation import Swaps


def _what_would_settle_it(words: Wording, challenger: Comparison) -> str:
    n = more_cases(words, challenger)
    return words.say("comparisons.more_cases", n=n) if n else words.say("comparisons.level")


def _swap_set(words: Wording, swaps: Swaps) -> Iterator[Block]:
    say, sentences = words.say, []
    for way, swap in (("flagged", swaps.newly_flagged), ("passed", swaps.newly_passed)):
        if swap.cases:
            share = swap.positives / swap.cases
            sentences.append(say(f"comparisons.newly_{way}", share=share, **swap.model_dump()))
    if not sentences:
        return
    if words.is_weighted:
        sentences.append(say("summary.by_weight"))
    if words.result.overall.hand_over:
        sentences.append(say("comparisons.both_decide"))
    yield paragraph(strong(say("comparisons.swap_title")), *sentences)


def _grounds(words: Wording, challenger: Comparison) -> str | None:
    """What it gains and what it loses, if it does both."""
    say = words.say
    if not (challenger.gains and challenger.losses):
        return say("comparisons.trades") if challenger.verdict == "trade_off" else None
    gains, losses = ([*map(say.metric, side)] for side in (challenger.gains, challenger.losses))
    return say("comparisons.both_sides", gains=gains, losses=losses)


def _verdict(words: Wording, name: str, challenger: Comparison) -> tuple[str, str]:
    """Its key, and its sentence."""
    outcome: str = "undefined" if is_undefined(challenger) else challenger.verdict
    if challenger.is_slight and outcome in ("better", "worse"):
        outcome = f"slightly_{outcome}"
    key = f"comparisons.challenger_{outcome}"
    return outcome, words.say(key, name=name, metric=challenger.judged_on)


def _cells(words: Wording, challenger: Comparison, metric: str) -> list[Cell]:
    """Today's and the challenger's, with the digits that page one gives them."""
    sides = todays_metrics(words, challenger), challenger.in_use.metrics
    cells = [value_cell(words, metric, side[metric]) for side in sides]
    if texts := both_values(words, challenger, metric):
        return [replace(cell, text=text) for cell, text in zip(cells, texts[::-1], strict=True)]
    return cells


def _table(words: Wording, name: str, challenger: Comparison) -> Iterator[Block]:
    result, say = words.result, words.say
    quoted = [model_choice.measure_of_quality(result)]
    quoted += ["recall", "fpr"] * (result.task.flags_or_passes and not result.knows_only_passed)
    today = todays_metrics(words, challenger)
    metrics = compared_metrics(words, challenger, *(one for one in quoted if one in today))
    values = {metric: _cells(words, challenger, metric) for metric in metrics}
    titles = [say("comparisons.current"), clipped(name, 20)]
    yield differences_table(words, challenger, titles, values)
    if any(is_held_back(words, metric, challenger) for metric in values):
        yield small_print(say("comparisons.held_back"))


def _mix(words: Wording, challenger: Comparison) -> str | None:
    return words.say("comparisons.in_real_use") if challenger.in_production else None


def _against_today(
    words: Wording, name: str, challenger: Comparison, *remarks: str | None
) -> Iterator[Block]:
    outcome, verdict = _verdict(words, name, challenger)
    yield introduction(
        strong(verdict),
        _grounds(words, challenger),
        _what_would_settle_it(words, challenger) if outcome == "unproven" else None,
        *remarks,
        _mix(words, challenger),
    )
    yield from _table(words, name, challenger)


def _challenger(words: Wording, name: str, challenger: Comparison) -> Iterator[Block]:
    say = words.say
    yield Heading(say("comparisons.challenger", name=name))
    yield from _against_today(words, name, challenger, breaks_sentence(words, name))
    if challenger.swaps and words.result.task.flags_or_passes:
        yield from _swap_set(words, challenger.swaps)
    if recut := challenger.at_flag_rate:
        yield Heading(say(f"comparisons.cut_for.{recut.cut_for}", name=name))
        kind = "hand_over" if recut.cut_for == "hand_over" else "threshold"
        setting = say(f"comparisons.at_{kind}", to=cut_of(words, recut))
        yield from _against_today(words, name, recut, poor_cut_sentence(words, name) or setting)


def _ranking(words: Wording) -> Iterator[Block]:
    result = words.result
    if not can_be_ranked(result):
        return
    metric, challengers = model_choice.ranked_on(result), len(result.challengers)
    yield Heading(words.say("models.title"))
    is_live = all(one.in_production for one in result.challengers.values())
    in_real_use = words.say("comparisons.in_real_use") if is_live else None
    yield introduction(words.say("models.intro", metric=metric, n=challengers), in_real_use)
    yield ranking_table(words)


def against_challengers(words: Wording) -> Iterator[Block]:
    yield from _ranking(words)
    for name, challenger in words.result.challengers.items():
        yield from _challenger(words, name, challenger)


def _spoken_of(words: Wording) -> Iterator[Block]:
    result, say = words.result, words.say
    if not result.challengers:
        return
    yield from (block for block in _ranking(words) if not isinstance(block, Heading))
    spoken_of = {*named_on_page_one(words), *(rule.against for rule in result.requirements)}
    for name, challenger in result.challengers.items():
        if name not in spoken_of:
            if not can_be_ranked(result):
                yield paragraph(_verdict(words, name, challenger)[1])
            continue
        yield introduction(say("comparisons.side_by_side", name=name), _mix(words, challenger))
        yield from _table(words, name, challenger)
        if (recut := challenger.at_flag_rate) and poor_cut_sentence(words, name):
            yield Heading(say(f"comparisons.cut_for.{recut.cut_for}", name=name))
            yield from _table(words, name, recut)


def challengers_in_brief(words: Wording) -> Iterator[Block]:
    """The figures of those that page one speaks of, and a rank or a line for each of the others."""
    blocks, note = list(_spoken_of(words)), small_print(words.say("comparisons.held_back"))
    yield from (block for block in blocks if block != note)
    # The ranking's introduction says the same.
    if note in blocks and not can_be_ranked(words.result):
        yield note
