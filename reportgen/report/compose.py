"""Short ways to make the paragraphs and cells that many sections share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from reportgen.checks.shared.targets import in_real_use
from reportgen.i18n import NOTHING, Locale, clipped
from reportgen.report.blocks import Bar, Cell, Number, NumberKind, Paragraph, Row, Span, Table
from reportgen.report.words.rounding import shown, shown_change
from reportgen.report.words.wording import Wording
from reportgen.result import Difference, Estimate, Option, RequirementResult, Status
from reportgen.result.judgements import straddles

_KINDS: dict[str, NumberKind] = {
    "percent": "share",
    "points": "share",
    "number": "plain",
    "cost": "money",
}
_LONGEST_UNBROKEN_RANGE = 12
_MOST_ROWS_KEPT_TOGETHER = 6

BLANK = Cell()
NO_FIGURE = Cell(NOTHING, "figure")


def strong(text: str) -> Span:
    return Span(text, strong=True)


def _spans(parts: Iterable[Span | str | None]) -> tuple[Span, ...]:
    return tuple(Span(part) if isinstance(part, str) else part for part in parts if part)


def paragraph(*parts: Span | str | None) -> Paragraph:
    """Parts that are None or empty are left out."""
    return Paragraph(_spans(parts))


def large_print(*parts: Span | str | None) -> Paragraph:
    return Paragraph(_spans(parts), size="lead")


def introduction(*parts: Span | str | None) -> Paragraph:
    """A paragraph that belongs to the block after it."""
    return Paragraph(_spans(parts), keep_with_next=True)


def small_print(*parts: Span | str | None, muted: bool = False) -> Paragraph:
    return Paragraph(_spans(parts), size="small", muted=muted)


def weighted_note(words: Wording) -> Iterator[Paragraph]:
    """To follow a table whose counts are sums of weights."""
    if words.is_weighted:
        yield small_print(words.say("matrix.weighted"), muted=True)


def dotted(texts: Iterable[str]) -> str:
    return " · ".join(texts)


def is_long(rows: int) -> bool:
    """Whether a table of so many rows may be split between pages."""
    return rows > _MOST_ROWS_KEPT_TOGETHER


def figure_head(title: str) -> Cell:
    return Cell(title, "figure")


def heads(say: Locale, *texts: str, figures: Iterable[str] = ()) -> list[Cell]:
    """From the keys of their titles: the columns of text, and then those of figures."""
    return [*(Cell(say(key)) for key in texts), *(figure_head(say(key)) for key in figures)]


def value_heads(say: Locale) -> list[Cell]:
    """Over a value and its interval, where each row is of another metric."""
    return [figure_head(say("table.value")), Cell(say("table.interval"))]


def estimate_heads(say: Locale, metrics: Iterable[str]) -> list[Cell]:
    """Two columns for each metric, as `estimate_cells` fills them."""
    return [cell for metric in metrics for cell in (figure_head(say.metric(metric)), BLANK)]


def label(text: str, one_line: bool = False) -> Cell:
    return Cell(text, "label", one_line=one_line)


def name_label(name: str, width: int = 40) -> Cell:
    """A name from the data, which can be of any length."""
    return Cell(clipped(name, width), "label", unclipped=name)


def doubted_status_cell(words: Wording, status: Status) -> Cell:
    """No tick stands beside a number that is in doubt."""
    if status == "pass" and words.doubts_a_pass:
        return Cell(words.say("statuses.in_doubt"), status="inconclusive")
    return Cell(words.say(f"statuses.{status}"), status=status)


def rule_status_cell(words: Wording, rule: RequirementResult, option: Option | None = None) -> Cell:
    """The one status that every page gives it: today's, or that under an option."""
    say, status, live = words.say, rule.status, in_real_use(words.result, rule, option)
    if live is not None and live.value is not None:
        if status == "pass" and not rule.holds(live.value):
            if live.low is None or straddles(rule, live):
                return Cell(say("statuses.close_in_real_use"), status="inconclusive")
            return Cell(say("statuses.missed_in_real_use"), status="fail")
        if status == "fail" and rule.holds(live.value):
            return Cell(say("statuses.missed_on_test"), status="fail")
    cell = doubted_status_cell(words, status)
    if cell.status == "pass" and (rule.bar_inside_interval or straddles(rule, live)):
        return Cell(say("statuses.met_unproven"), status="pass")
    value = rule.estimate.value
    if status == "warn" and rule.each is not None and value is not None and not rule.holds(value):
        return Cell(say("statuses.by_chance"), status="warn")
    return cell


def caveat_on_pass(words: Wording, rule: RequirementResult) -> str | None:
    """What the pages say in place of a plain "Met", for the formats that print the raw status."""
    text = rule_status_cell(words, rule).text
    return text if rule.status == "pass" and text != words.say("statuses.pass") else None


def count_cell(say: Locale, count: float) -> Cell:
    return Cell(say.count(count), "figure", Number(count, "count"))


def share_cell(say: Locale, share: float) -> Cell:
    return Cell(say.percent(share), "figure", Number(share, "share"))


def money_cell(say: Locale, amount: float | None) -> Cell:
    if amount is None:
        return NO_FIGURE
    return Cell(say.amount(amount), "figure", Number(amount, "money"))


def threshold_cell(say: Locale, threshold: float | str | None) -> Cell:
    number = Number(threshold, "plain") if isinstance(threshold, float) else None
    return Cell(say.formats["cut"](threshold), number=number)


def range_cell(text: str, columns: int = 1) -> Cell:
    return Cell(text, "range", one_line=True, columns=columns)


def number_of(say: Locale, metric: str, estimate: Estimate | Difference) -> Number | None:
    if estimate.value is None:
        return None
    kind = _KINDS[say.registry[metric].shown_as]
    return Number(estimate.value, kind, estimate.low, estimate.high)


def figure_cell(say: Locale, metric: str, value: float | None, text: str) -> Cell:
    """A value that has no interval, and is already written."""
    return Cell(text, "figure", number_of(say, metric, Estimate(value=value)))


def share_cells(say: Locale, like: str, share: Estimate) -> list[Cell]:
    """A share that no target bears on, rounded as the metric `like` is, and its interval."""
    texts = shown(say, like, share)
    return [Cell(texts["value"], "figure", number_of(say, like, share)), range_cell(texts["range"])]


def change_cells(say: Locale, metric: str, change: Estimate | Difference) -> list[Cell]:
    texts = shown_change(say, metric, change)
    value = Cell(texts["value"], "figure", number_of(say, metric, change))
    return [value, range_cell(texts["range"])]


def value_cell(
    words: Wording, metric: str, estimate: Estimate, of_class: str | None = None
) -> Cell:
    text = words.shown(metric, estimate, of_class)["value"]
    return Cell(text, "figure", number_of(words.say, metric, estimate))


def estimate_cells(
    words: Wording, metric: str, estimate: Estimate, of_class: str | None = None
) -> list[Cell]:
    """A value and its interval."""
    texts = words.shown(metric, estimate, of_class)
    if estimate.value is None:
        return [replace(NO_FIGURE, muted=True), range_cell(texts["value"])]
    is_short = len(texts["range"]) <= _LONGEST_UNBROKEN_RANGE
    return [
        Cell(texts["value"], "figure", number_of(words.say, metric, estimate)),
        Cell(texts["range"], "range", one_line=is_short),
    ]


def explained_cells(words: Wording, metric: str) -> list[Cell]:
    """The metric's name, its meaning, and its value and interval for the whole."""
    say, estimate = words.say, words.result.overall.metrics[metric]
    note = None
    if reason := words.shown(metric, estimate)["reason"]:
        lack = "undefined" if estimate.value is None else "no_interval"
        note = say(f"metrics_section.{lack}", reason=reason)
    return [
        label(say.metric(metric), one_line=True),
        Cell(say.metric_words(metric, "means"), "prose", note=note),
        *estimate_cells(words, metric, estimate),
    ]


def track_cell(say: Locale, metric: str, estimate: Estimate) -> Cell:
    """The interval as a picture, if it lies between 0 and 1."""
    low, high = estimate.low, estimate.high
    if low is None or high is None or low < 0 or high > 1:
        return Cell(role="track")
    return Cell(role="track", track=number_of(say, metric, estimate))


def bar_table(costs: Sequence[tuple[Cell, Cell, float]]) -> Table:
    """Each way's name, its cost as written, and as a bar. Today's comes first."""
    longest = max(abs(total) for _, _, total in costs) or 1
    rows: list[Row] = []
    for name, amount, total in costs:
        bar = Bar(abs(total) / longest, not rows, is_gain=total < 0)
        rows.append(Row([name, amount, Cell(role="bar", bar=bar)], strong=not rows))
    return Table(head=(), rows=rows, ruled=False)
