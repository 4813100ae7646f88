"""The table of what lies between today's model and another, or the previous period."""

from collections.abc import Mapping, Sequence

from reportgen.checks.regression import is_moved_on_purpose
from reportgen.report.blocks import Cell, Row, Table
from reportgen.report.compose import BLANK, change_cells, figure_head, label
from reportgen.report.exhibits.credit import rate_rows
from reportgen.report.words.challengers import todays_metrics
from reportgen.report.words.wording import Wording
from reportgen.result import Comparison

_ALWAYS_COMPARED = ("accuracy", "automation_rate", "roc_auc")


def compared_metrics(words: Wording, comparison: Comparison, *quoted: str) -> list[str]:
    wanted = [comparison.judged_on, *comparison.gains, *comparison.losses]
    wanted += [*comparison.newly_broken, *words.result.headline, *comparison.adjusted_p_values]
    wanted += [rule.metric for rule in words.result.requirements if rule.against is not None]
    names = dict.fromkeys([*wanted, *quoted, *_ALWAYS_COMPARED])
    measured = comparison.in_use
    return [
        m for m in names if m in measured.differences or (m in quoted and m in measured.metrics)
    ]


def is_held_back(words: Wording, metric: str, comparison: Comparison) -> bool:
    """Whether its range alone would be clear, but not among all the tests that were made."""
    found = [*comparison.gains, *comparison.losses]
    found += [comparison.judged_on] * (comparison.verdict != "unproven")
    change = comparison.in_use.differences.get(metric)
    is_clear = change is not None and change.is_clear(words.result.spec.confidence)
    return is_clear and metric in comparison.adjusted_p_values and metric not in found


def _reading(words: Wording, metric: str, comparison: Comparison) -> str:
    change = comparison.in_use.differences[metric]
    if change.value is None:
        return words.say("terms.undefined")
    if is_held_back(words, metric, comparison) or not change.is_clear(words.result.spec.confidence):
        return words.say("comparisons.unproven")
    if comparison is words.result.previous and is_moved_on_purpose(words.result, metric):
        return words.say("rule_change.with_change")
    before = comparison.at_mix.get(metric, todays_metrics(words, comparison)[metric].value)
    reading = words.registry[metric].reading(before, change.value)
    return words.say(f"comparisons.{'slightly_' * (metric in comparison.slight)}{reading}")


def differences_table(
    words: Wording,
    comparison: Comparison,
    titles: Sequence[str],
    values: Mapping[str, Sequence[Cell]],
) -> Table:
    """Each metric's two `values`, under the two `titles`, and then what lies between them."""
    say = words.say
    head = [
        Cell(say("table.metric")),
        *map(figure_head, titles),
        figure_head(say("comparisons.difference")),
        Cell(say("table.interval")),
        BLANK,
    ]
    rows: list[Row] = []
    for metric, pair in values.items():
        if (change := comparison.in_use.differences.get(metric)) is None:
            rows.append(Row([label(say.metric(metric)), *pair, BLANK, BLANK, BLANK]))
            continue
        reading = Cell(_reading(words, metric, comparison), one_line=True)
        cells = [label(say.metric(metric)), *pair, *change_cells(say, metric, change), reading]
        rows.append(Row(cells, strong=not rows))
    if comparison is not words.result.previous:
        rows[1:1] = rate_rows(words, comparison)
    return Table(head, rows)


def is_undefined(comparison: Comparison) -> bool:
    change = comparison.differences.get(comparison.judged_on)
    return change is not None and change.value is None
