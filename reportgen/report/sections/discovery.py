"""The groups that the search found, and the columns that it left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reportgen.i18n import Locale
from reportgen.report.blocks import Block, Cell, Medium, Number, NumberKind, Paragraph, Row, Table
from reportgen.report.compose import (
    NO_FIGURE,
    count_cell,
    dotted,
    figure_head,
    heads,
    introduction,
    number_of,
    paragraph,
    small_print,
    strong,
)
from reportgen.report.words.group_names import rule_in_words
from reportgen.report.words.group_slots import GROUP_RATE, rates_of_group
from reportgen.report.words.rounding import rough, shown, supported
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, Result
from reportgen.result.discovery import DiscoveredGroup, Search


def _rate_cell(say: Locale, rate: Estimate) -> Cell:
    texts = shown(say, GROUP_RATE, rate)
    return Cell(texts["value"], "figure", number_of(say, GROUP_RATE, rate), note=texts["range"])


def _excess_cell(say: Locale, excess: Estimate, kind: NumberKind) -> Cell:
    assert excess.value is not None and excess.low is not None and excess.high is not None
    if excess.value <= 0:
        return NO_FIGURE
    low, high = rough(excess.low, excess.high)
    write = say.amount if kind == "money" else say.formats["whole"]
    return Cell(
        write(supported(excess.value, high - low)),
        "figure",
        Number(excess.value, kind, excess.low, excess.high),
        note=say("terms.range", low=write(low), high=write(high)),
    )


def _rest_cells(say: Locale, group: DiscoveredGroup) -> dict[str, Cell]:
    """By their column's title. One kind of mistake has the same rate at any class mix."""
    rest = _rate_cell(say, group.rest)
    if group.failing == "fnr" or (group.failing == "fpr" and group.of_class is None):
        return {"slices.elsewhere": rest}
    cells = {"slices.elsewhere_at_mix": rest}
    if group.plain and (plain := rates_of_group(say, group).get("plain_rest")):
        cells["slices.elsewhere"] = Cell(plain, "figure", Number(group.plain.rest, "share"))
    return cells


def _table(say: Locale, groups: Sequence[DiscoveredGroup], has_excess: bool = True) -> Table:
    rests = [_rest_cells(say, group) for group in groups]
    titles = sorted({title for rest in rests for title in rest})
    head = heads(say, "discovery.group", figures=["table.cases"])
    head.append(Cell(say("discovery.counted")))
    excess = "slices.excess_cost" if groups[0].excess_cost else "discovery.excess"
    head += [figure_head(say(key)) for key in ("slices.here", *titles, *[excess] * has_excess)]
    rows = []
    for group, rest in zip(groups, rests, strict=True):
        failing = group.failing if group.of_class is None else f"{group.failing}_of_class"
        cells = [
            Cell(rule_in_words(say, group.rule, group.banded), "prose"),
            count_cell(say, group.cases),
            Cell(say(f"discovery.failing.{failing}", name=group.of_class)),
            _rate_cell(say, group.rate),
            *(rest.get(title, NO_FIGURE) for title in titles),
        ]
        if has_excess and group.excess_cost:
            cells.append(_excess_cell(say, group.excess_cost, "money"))
        elif has_excess:
            cells.append(_excess_cell(say, group.excess_mistakes, "count"))
        rows.append(Row(cells))
    return Table(head, rows)


def _plainly(say: Locale, group: DiscoveredGroup) -> str | None:
    """Its plain rates: a group with no excess at the same class mix may still err far more."""
    plain = group.plain
    if plain is None:
        return None
    is_the_mix = plain.rate > plain.rest and (group.excess_mistakes.value or 0.0) <= 0
    where = rule_in_words(say, group.rule, group.banded)
    return say(f"discovery.plainly.{'mix' if is_the_mix else 'rates'}", where=where, **dict(plain))


def _columns(say: Locale, search: Search) -> Iterator[Paragraph]:
    if search.columns:
        yield small_print(strong(say("discovery.searched")), dotted(map(say.label, search.columns)))
    by_reason = defaultdict(list)
    for column, reason in search.skipped.items():
        key = f"discovery.why.{reason}"
        by_reason[say(key if key in say else "discovery.why.other")].append(column)
    if by_reason:
        reasons = dotted(
            say("discovery.because", names=names, reason=reason)
            for reason, names in by_reason.items()
        )
        yield small_print(strong(say("discovery.skipped")), reasons)


def _was_searched(result: Result, search: Search) -> bool:
    """It takes a group and a rest of `min_cases` each. Without those, no column is listed."""
    return result.overall.cases >= 2 * search.min_cases


def _found(words: Wording, search: Search, depth: int, how_to_read: str) -> Iterator[Block]:
    say, groups = words.say, words.result.discovered
    has_pairs = depth > 1 and len(search.columns) > 1
    scope = say("discovery.pairs" if has_pairs else "discovery.singles", n=len(search.columns))
    if not _was_searched(words.result, search):
        yield paragraph(say("discovery.too_few", cases=search.min_cases))
    elif not search.columns:
        yield paragraph(say("discovery.no_columns"))
    elif not groups:
        none = "discovery.none_overall" if search.trade_offs else "discovery.none"
        yield paragraph(scope, say(none, cases=search.min_cases))
    else:
        yield introduction(scope, say("discovery.found", n=len(groups)))
        yield _table(say, groups)
        overlap = say("discovery.overlap") if len(groups) > 1 else None
        yield small_print(say(how_to_read), overlap)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say = words.result, words.say
    search, asked = result.facts.search, result.spec.discover
    if search is None or asked is None:
        return
    yield from _found(words, search, asked.depth, "discovery.how_to_read")
    if not _was_searched(result, search):
        return
    if search.trade_offs:
        priced = "cost" if search.trade_offs[0].excess_cost else "mistakes"
        yield introduction(say(f"discovery.trade_offs.{priced}", n=len(search.trade_offs)))
        yield _table(say, search.trade_offs, has_excess=False)
        if plainly := [text for group in search.trade_offs if (text := _plainly(say, group))]:
            yield paragraph(*plainly)
    yield from _columns(say, search)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    search, asked = words.result.facts.search, words.result.spec.discover
    if search is not None and asked is not None:
        yield from _found(words, search, asked.depth, "discovery.in_brief")
