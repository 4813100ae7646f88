"""A proxy: what it alone would claim, how often it agrees with people, and the labels it saved."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.report.blocks import Block, Cell, Heading, Medium, Row, RowLimit, Table
from reportgen.report.compose import (
    BLANK,
    estimate_cells,
    figure_head,
    introduction,
    is_long,
    label,
    name_label,
    paragraph,
    share_cells,
    small_print,
)
from reportgen.report.words.proxy import proxy_misleads, proxy_name
from reportgen.report.words.quoted import rounded_like
from reportgen.report.words.rounding import shown
from reportgen.report.words.wording import Wording
from reportgen.result.proxy import Proxy
from reportgen.result.sampling import Sampling

_CLASSES = RowLimit(paper=10, screen=50)


def _claims(words: Wording, sampling: Sampling, proxy: Proxy) -> Table:
    say, result, rows = words.say, words.result, []
    for metric in dict.fromkeys(
        [proxy.misleads_on or proxy.metric, proxy.metric, *result.headline]
    ):
        if metric in sampling.by_proxy and metric in result.overall.metrics:
            claim = sampling.by_proxy[metric]
            claimed, interval = estimate_cells(words, metric, claim)
            if metric == proxy.misleads_on and claim.value is not None:
                # As page one quotes it.
                like = result.overall.metrics[metric]
                claimed = replace(claimed, text=rounded_like(words, metric, like, claim.value))
            cells = [
                label(say.metric(metric), one_line=True),
                claimed,
                interval,
                *estimate_cells(words, metric, result.overall.metrics[metric]),
            ]
            rows.append(Row(cells, strong=metric == proxy.misleads_on))
    alone, corrected = figure_head(say("proxy.alone")), figure_head(say("proxy.corrected"))
    return Table([Cell(say("table.metric")), alone, BLANK, corrected, BLANK], rows)


def _agrees(words: Wording, proxy: Proxy) -> str:
    overall = shown(words.say, "accuracy", proxy.agreement)
    return words.say("proxy.agrees" if overall["range"] else "proxy.agrees_bare", **overall)


def _agreement(words: Wording, proxy: Proxy, medium: Medium) -> Iterator[Block]:
    # No target bears on these figures, so they are rounded without the audit's bounds.
    say, rows = words.say, []
    known = {name: one for name, one in proxy.by_class.items() if one.value is not None}
    worst_first = sorted(known, key=lambda name: known[name].value or 0.0)
    for name in worst_first[: _CLASSES.most(medium)]:
        rows.append(Row([name_label(name), *share_cells(say, "recall", known[name])]))
    yield Heading(say("proxy.agreement"))
    yield introduction(_agrees(words, proxy))
    head = [Cell(say("proxy.class")), figure_head(say("proxy.same")), Cell(say("table.interval"))]
    yield Table(head, rows, may_split=is_long(len(rows)))
    if len(rows) < len(known):
        yield small_print(say("proxy.lowest", n=len(rows), count=len(known)))


def _saving(words: Wording, sampling: Sampling, proxy: Proxy) -> str:
    subject, saved = words.say.metric_words(proxy.metric, "phrase"), proxy.labels_saved
    if not saved:
        return words.say("proxy.saved_none", subject=subject)
    step = 10 ** max(len(str(saved)) - 2, 0)
    return words.say(
        "proxy.saved", subject=subject, n=saved // step * step, count=sampling.labelled
    )


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    say, sampling = words.say, words.result.sampling
    if sampling is None or sampling.proxy is None:
        return
    proxy, blank = sampling.proxy, sampling.cases - sampling.proxy.cases
    yield introduction(
        say("proxy.intro", column=proxy_name(words), n=proxy.cases, count=sampling.labelled),
        say("proxy.blank", n=blank) if blank else None,
        proxy_misleads(words),
    )
    yield _claims(words, sampling, proxy)
    yield from _agreement(words, proxy, medium)
    yield paragraph(_saving(words, sampling, proxy))


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    """The table only where the proxy alone would mislead."""
    sampling = words.result.sampling
    if sampling is None or sampling.proxy is None:
        return
    proxy, name = sampling.proxy, proxy_name(words)
    intro = words.say("proxy.intro", column=name, n=proxy.cases, count=sampling.labelled)
    yield (introduction if proxy.misleads_on else paragraph)(intro, _agrees(words, proxy))
    if proxy.misleads_on:
        yield _claims(words, sampling, proxy)
