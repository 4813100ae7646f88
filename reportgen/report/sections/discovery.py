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
    introduction,
    number_of,
    paragraph,
    small_print,
    strong,
)
from reportgen.report.words.group_names import rule_in_words
from reportgen.report.words.rounding import rough, shown, supported
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate
from reportgen.result.discovery import DiscoveredGroup, Search

# Every rate here is a share of mistakes, and is rounded as this one is.
_RATE = "fnr"


def _rate_cell(say: Locale, rate: Estimate) -> Cell:
    texts = shown(say, _RATE, rate)
    return Cell(texts["value"], "figure", number_of(say, _RATE, rate), note=texts["range"])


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


def _head(say: Locale) -> list[Cell]:
    return [
        Cell(say("discovery.group")),
        figure_head(say("table.cases")),
        Cell(say("discovery.counted")),
        figure_head(say("slices.here")),
        figure_head(say("slices.elsewhere")),
    ]


def _cells(say: Locale, group: DiscoveredGroup) -> list[Cell]:
    failing = group.failing if group.of_class is None else f"{group.failing}_of_class"
    return [
        Cell(rule_in_words(say, group.rule, group.banded), "prose"),
        count_cell(say, group.cases),
        Cell(say(f"discovery.failing.{failing}", name=group.of_class)),
        _rate_cell(say, group.rate),
        _rate_cell(say, group.rest),
    ]


def _row(say: Locale, group: DiscoveredGroup) -> Row:
    if group.excess_cost:
        return Row([*_cells(say, group), _excess_cell(say, group.excess_cost, "money")])
    return Row([*_cells(say, group), _excess_cell(say, group.excess_mistakes, "count")])


def _table(say: Locale, groups: Sequence[DiscoveredGroup]) -> Table:
    excess = "slices.excess_cost" if groups[0].excess_cost else "discovery.excess"
    return Table([*_head(say), figure_head(say(excess))], [_row(say, group) for group in groups])


def _plainly(say: Locale, group: DiscoveredGroup) -> str | None:
    """No excess at the same class mix can still be most of the mistakes."""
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


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result, say = words.result, words.say
    search, groups, asked = result.facts.search, result.discovered, result.spec.discover
    if search is None or asked is None:
        return
    if result.overall.cases < 2 * search.min_cases:
        # So few cases cannot show what kind a column is, either.
        yield paragraph(say("discovery.too_few", cases=search.min_cases))
        return
    has_pairs = asked.depth > 1 and len(search.columns) > 1
    scope = say("discovery.pairs" if has_pairs else "discovery.singles", n=len(search.columns))
    if not search.columns:
        yield paragraph(say("discovery.no_columns"))
    elif not groups:
        none = "discovery.none_overall" if search.trade_offs else "discovery.none"
        yield paragraph(scope, say(none, cases=search.min_cases))
    else:
        yield introduction(scope, say("discovery.found", n=len(groups)))
        yield _table(say, groups)
        overlap = say("discovery.overlap") if len(groups) > 1 else None
        yield small_print(say("discovery.how_to_read"), overlap)
    if search.trade_offs:
        priced = "cost" if search.trade_offs[0].excess_cost else "mistakes"
        yield introduction(say(f"discovery.trade_offs.{priced}", n=len(search.trade_offs)))
        yield Table(_head(say), [Row(_cells(say, group)) for group in search.trade_offs])
        if plainly := [text for group in search.trade_offs if (text := _plainly(say, group))]:
            yield paragraph(*plainly)
    yield from _columns(say, search)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    return blocks(words, "paper")
