"""The strata of a labelled sample: how many cases each has, and how many were checked."""

from collections.abc import Iterator

from reportgen.report.blocks import Block, Cell, Heading, Medium, Row, RowLimit, Table
from reportgen.report.compose import count_cell, figure_head, name_label, paragraph, small_print
from reportgen.report.words.group_names import group_label, grouping_title
from reportgen.report.words.wording import Wording
from reportgen.result.sampling import SampledStratum
from reportgen.spec.groups import as_grouping

_STRATA = RowLimit(paper=12, screen=100)


def _parts(words: Wording, stratum: SampledStratum) -> list[str]:
    say, by = words.say, as_grouping(words.result.spec.data.test.sampled_by or [])

    def listed(names: list[str | None], none: str) -> str:
        return " / ".join(say(none) if name is None else name for name in names)

    parts = [] if stratum.group is None else [group_label(say, by, stratum.group)]
    parts.append(listed(stratum.answers, "sampled.handed"))
    return parts + [listed(stratum.proxies, "sampled.no_proxy")] * bool(stratum.proxies)


def strata(words: Wording, medium: Medium) -> Iterator[Block]:
    say, spec, sampling = words.say, words.result.spec, words.result.sampling
    if sampling is None or not sampling.strata:
        return
    yield Heading(say("data.coverage"))
    yield paragraph(say("sampled.intro"))
    titles = [grouping_title(as_grouping(by))] if (by := spec.data.test.sampled_by) else []
    titles += [say("matrix.said"), *[say("sampled.proxy")] * bool(sampling.strata[0].proxies)]
    figures = ("table.all_cases", "data.labelled", "sampled.stands_for")
    head = [*map(Cell, titles), *(figure_head(say(key)) for key in figures)]
    largest = sorted(sampling.strata, key=lambda one: one.cases, reverse=True)
    shown = largest[: _STRATA.most(medium)]
    rows = []
    for one in shown:
        counts = one.cases, one.labelled, round(one.cases / one.labelled, 1)
        cells = [*map(name_label, _parts(words, one)), *(count_cell(say, n) for n in counts)]
        rows.append(Row(cells))
    yield Table(head, rows)
    if more := len(largest) - len(shown) + sampling.hidden_strata:
        yield small_print(say("sampled.more", n=more), muted=True)
