"""Each class against the rest, and the averages over them."""

from collections.abc import Iterator, Sequence

from reportgen.checks import weak_class
from reportgen.i18n import clipped
from reportgen.report.blocks import Block, Cell, Medium, Paragraph, Row, RowLimit, Table
from reportgen.report.compose import (
    BLANK,
    count_cell,
    estimate_cells,
    estimate_heads,
    heads,
    introduction,
    is_long,
    name_label,
    paragraph,
    small_print,
    strong,
    track_cell,
)
from reportgen.report.exhibits.mistakes import fix_first, taken_for
from reportgen.report.words.evidence import told_in
from reportgen.report.words.findings import worded_finding
from reportgen.report.words.wording import Wording
from reportgen.result import Evaluation, Result

_AVERAGES = ("macro", "weighted", "micro")
_LEADING = "recall"
_FOLLOWING = ("precision", "f1")
# Where the classes have scores, this takes the room of the leading metric's picture.
_OF_SCORES = "roc_auc"
_LIMIT = RowLimit(paper=50, screen=300)
_FIX_FIRST = RowLimit(paper=8, screen=20)
_FEWEST_TO_RANK = 4
_NAME_WIDTH = 30
_MOST_SPELT_OUT = 20
_MOST_IN_BRIEF, _MOST_METRICS_IN_BRIEF = 8, 3


def _weakest(overall: Evaluation, most: int) -> list[str]:
    classes = overall.per_class
    occurring = [name for name in classes if classes[name].cases]
    return sorted(occurring, key=lambda name: classes[name].metrics[_LEADING].value or 0.0)[:most]


def _class_row(words: Wording, name: str, scored: bool) -> Row:
    of_class = words.result.overall.per_class[name]
    cells = [name_label(name, _NAME_WIDTH), count_cell(words.say, of_class.cases)]
    cells += estimate_cells(words, _LEADING, of_class.metrics[_LEADING], name)
    if not scored:
        cells.append(track_cell(words.say, _LEADING, of_class.metrics[_LEADING]))
    for metric in _FOLLOWING:
        cells += estimate_cells(words, metric, of_class.metrics[metric], name)
    if scored:
        cells += estimate_cells(words, _OF_SCORES, of_class.metrics[_OF_SCORES], name)
    return Row(cells, strong=name == words.result.positive_class)


def _average_row(words: Wording, average: str, scored: bool) -> Row:
    def overall(metric: str) -> list[Cell]:
        return estimate_cells(words, metric, words.result.overall.metrics[metric])

    cells = [Cell(words.say(f"classes.{average}"), "label", columns=2)]
    cells += overall(f"{average}_{_LEADING}")
    if not scored:
        cells.append(BLANK)
    for metric in _FOLLOWING:
        cells += overall(f"{average}_{metric}")
    if scored:
        # The overall figure is the plain mean of the classes'.
        cells += overall(_OF_SCORES) if average == "macro" else [BLANK, BLANK]
    return Row(cells)


def _table(words: Wording, names: Sequence[str]) -> Table:
    say, classes = words.say, words.result.overall.per_class
    scored = all(_OF_SCORES in of_class.metrics for of_class in classes.values())
    head = heads(say, "table.class", figures=["table.cases"])
    head += estimate_heads(say, [_LEADING])
    if not scored:
        head.append(BLANK)
    head += estimate_heads(say.for_any_class(), _FOLLOWING)
    if scored:
        head += estimate_heads(say, [_OF_SCORES])
    return Table(
        head,
        rows=[_class_row(words, name, scored) for name in names],
        totals=[_average_row(words, average, scored) for average in _AVERAGES],
        may_split=is_long(len(names)),
    )


def _about_averages(words: Wording) -> Paragraph:
    say, overall = words.say, words.result.overall
    supports = [of_class.support for of_class in overall.per_class.values() if of_class.support]
    is_uneven = max(supports) >= 2 * min(supports)
    sentences = [say("classes.uneven" if is_uneven else "classes.even")]
    if never := overall.never_predicted:
        sentences.append(say("classes.never_predicted", n=len(never), names=never[:5]))
    answers = dict.fromkeys(answer for row in overall.confusion.values() for answer in row)
    never_true = [answer for answer in answers if answer not in overall.confusion]
    if overall.hand_over:
        sentences.append(say("classes.among_decided"))
        never_true = [name for name in never_true if name not in overall.hand_over.by_class]
    # With two classes, an answer that is neither counts as the wrong one.
    if never_true and not words.result.task.flags_or_passes:
        sentences.append(say("classes.never_true", n=len(never_true), names=never_true[:5]))
    return paragraph(*sentences)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    classes = words.result.overall.per_class
    is_ranked = len(classes) >= _FEWEST_TO_RANK and not words.result.task.has_label_sets
    if is_ranked and words.result.most_confused:
        order = "by_cost" if words.result.facts.mistake_costs else "by_count"
        yield introduction(strong(words.say("mistakes.title")), words.say(f"mistakes.{order}"))
        yield fix_first(words, _FIX_FIRST.rows(len(classes), medium))
    names = list(classes)
    room = _LIMIT.rows(len(classes), medium)
    if room < len(classes):
        names = _weakest(words.result.overall, room)
        yield introduction(words.say("classes.weakest", shown=len(names), n=len(classes)))
    yield _table(words, names)
    if len(classes) <= _MOST_SPELT_OUT:
        for name in names:
            short = clipped(name, _NAME_WIDTH)
            if short != name:
                yield small_print(strong(short), clipped(name, 400), muted=True)
    yield _about_averages(words)


def _short_of_target(result: Result) -> list[tuple[str, str]]:
    """Each class that does not plainly meet a target of its own, with that target's metric."""
    found = []
    for rule in result.requirements:
        if rule.status in ("pass", "waived") or rule.each is not None or rule.against is not None:
            continue
        names = [part.name for part in rule.parts if part.status not in ("pass", "skipped")]
        found += [(name, rule.metric) for name in names or filter(None, [rule.of_class])]
    return [(name, metric) for name, metric in found if name in result.overall.per_class]


def _weak(result: Result) -> list[str]:
    """The class that the finding names, and then those that are as far behind."""
    outcome, classes = result.checks["weak_class"], result.overall.per_class
    evidence = weak_class.Evidence.of(outcome)
    if not (outcome.counts and evidence.of_class):
        return []
    most = (evidence.accuracy or 0.0) - result.spec.checks.weak_class.max_gap
    behind = [
        name
        for name in _weakest(result.overall, len(classes))
        if classes[name].cases >= weak_class.FEWEST_CASES
        and (recall := classes[name].metrics[_LEADING].value) is not None
        and recall <= most
    ]
    return [evidence.of_class, *behind]


def _short_table(words: Wording, names: Sequence[str], required: Sequence[str]) -> Table:
    say, classes = words.say, words.result.overall.per_class
    known = [metric for metric in required if all(metric in classes[n].metrics for n in names)]
    metrics = list(dict.fromkeys([*known, _LEADING, "precision"]))[:_MOST_METRICS_IN_BRIEF]
    task = words.result.task
    answers = {} if task.has_label_sets or task.flags_or_passes else taken_for(words)
    head = heads(say, "table.class", figures=["table.cases"])
    head += estimate_heads(say, metrics)
    rows = []
    for name in names:
        cells = [name_label(name, _NAME_WIDTH), count_cell(say, classes[name].cases)]
        for metric in metrics:
            cells += estimate_cells(words, metric, classes[name].metrics[metric], name)
        rows.append(Row([*cells, answers.get(name, BLANK)] if answers else cells))
    return Table([*head, Cell(say("mistakes.taken_for"))] if answers else head, rows)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    result, short = words.result, _short_of_target(words.result)
    if not is_evidence:
        return
    weak = _weak(result)
    names = list(dict.fromkeys([*weak[:1], *(name for name, _ in short), *weak]))
    shown = names[:_MOST_IN_BRIEF] or _weakest(result.overall, _MOST_IN_BRIEF)
    is_told = "weak_class" in told_in(words)
    n = len(result.overall.per_class)
    yield introduction(
        worded_finding(words, "weak_class")["evidence"] if is_told else None,
        words.say("classes.that_matter", shown=len(shown), n=n) if len(shown) < n else None,
        words.say("classes.among_decided" if result.overall.hand_over else "classes.how_to_read"),
    )
    yield _short_table(words, shown, [metric for _, metric in short])
