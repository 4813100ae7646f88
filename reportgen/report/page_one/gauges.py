"""Page one's picture: each headline number and each requirement, with its range and its target."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.checks.fairness_gap import clear_disparities, disparities
from reportgen.checks.regression import is_moved_on_purpose
from reportgen.checks.shared.targets import is_overall
from reportgen.metrics.fairness import GROUP_METRICS
from reportgen.metrics.metric import Metric
from reportgen.report.blocks import Cell, Gauge, Gauges, Marks
from reportgen.report.compose import dotted, number_of, rule_status_cell
from reportgen.report.words.fairness import GroupWords, judged_group
from reportgen.report.words.group_slots import figure_of, worst_group
from reportgen.report.words.rounding import bounds_of, decimals_of, other_model, shown
from reportgen.report.words.statements import class_of
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, RequirementResult

_MOST_HEADLINE = 4
_MOST = 9


def _marks(
    metric: Metric, estimate: Estimate, bounds: Sequence[float], is_gap: bool = False
) -> Marks | None:
    if estimate.value is None:
        return None
    low = estimate.value if estimate.low is None else estimate.low
    high = estimate.value if estimate.high is None else estimate.high
    start, end = min(0.0, low, *bounds), max(high, *bounds, 0.0)
    # A small rate would be lost on a scale up to 100%.
    fills_scale = metric.highest == 1 and (metric.higher_is_better or end > 0.4)
    if is_gap or metric.shown_as == "points":
        # No gap lies in the middle.
        end = min(math.inf if is_gap else 1.0, 1.25 * max(end, -start)) or 1.0
        start = -end
    else:
        end = 1.0 if fills_scale else end + (end - start) / 4 or 1.0

    def along(value: float) -> float:
        return (value - start) / (end - start)

    return Marks(along(estimate.value), along(low), along(high), [along(bound) for bound in bounds])


def _label(words: Wording, metric: str, rule: RequirementResult | None) -> Cell:
    """In plain words, with the usual name beside them."""
    say, name = words.say, words.say.metric(metric)
    text, scale = say.metric_label(metric)
    if rule and class_of(rule) not in (None, words.result.positive_class):
        key = f"gauges.of_class.{metric}"
        text = say(
            key if key in say else "gauges.of_class.other", subject=name, name=class_of(rule)
        )
    if rule and say.registry[metric].compares_groups:
        groups, worst = GroupWords.today(say, words.result, rule.each), judged_group(rule)
        scale = groups.title if worst is None else groups.both_rates(GROUP_METRICS[metric], worst)
    elif rule and rule.each is not None:
        scale = say(f"gauges.{figure_of(rule)}", **worst_group(say, words.result, rule))
    elif rule and rule.each_class:
        scale = say("gauges.worst_class")
    elif rule and rule.against is not None:
        text, scale = say("against.label", subject=text, other=other_model(say, rule)), ""
    if words.result.overall.hand_over and say.registry[metric].judges_labels:
        scale = dotted(filter(None, [scale, say("gauges.among_decided")]))
    usual = name if name.endswith((")", "）")) else say("gauges.usual_name", name=name)
    aside = None if name.casefold() in text.casefold() else usual
    return Cell(text, "label", aside=aside, note=scale or None)


def _change_since_previous(words: Wording, metric: str) -> str | None:
    """A clear change. The old figure is quoted as it was, or marked as being at today's mix."""
    result, say, previous = words.result, words.say, words.result.previous
    if previous is None or metric not in previous.differences:
        return None
    # Page one has then set today's figures against the ones that were in force.
    rule_change = result.facts.rule_change
    if (rule_change and rule_change.previous_anew) or is_moved_on_purpose(result, metric):
        return None
    change = previous.differences[metric]
    if change.value is None or change.p_value is None:
        return None
    if not change.is_clear(result.spec.confidence):
        return None
    decimals = decimals_of(say, metric, result.overall.metrics[metric])
    at_mix = say.value(metric, previous.at_mix.get(metric) or 0.0, decimals)
    as_it_was = say.value(metric, previous.evaluation.metrics[metric].value or 0.0, decimals)
    if previous.left_out:
        before = say("summary.shared_classes")
    elif at_mix == as_it_was:
        before = as_it_was
    else:
        before = say("summary.at_mix", value=at_mix)
    is_better = say.registry[metric].reading(previous.at_mix.get(metric), change.value) == "better"
    return say("summary.better" if is_better else "summary.worse", before=before)


def _gauge(words: Wording, metric: str, rule: RequirementResult | None) -> Gauge:
    result, say = words.result, words.say
    is_of_all = rule is None or is_overall(result, rule)
    tested = (rule.together or rule.estimate) if rule else result.overall.metrics[metric]
    live = result.production.metrics.get(metric) if result.production and is_of_all else None
    if live is not None and live.value is None:
        live = None
    estimate, bounds = live or tested, bounds_of(rule) if rule else []
    text = words.measured(rule, estimate) if rule else shown(say, metric, estimate)
    on_test = shown(say, metric, tested, bounds)["value"]
    remarks = [say("gauges.on_test", value=on_test)] if live and on_test != text["value"] else []
    if rule and rule.against_value is not None and estimate.value is not None:
        theirs = say.value(metric, rule.against_value, decimals_of(say, metric, estimate, bounds))
        remarks.append(say("against.theirs", other=other_model(say, rule), value=theirs))
    if is_of_all and not live and (change := _change_since_previous(words, metric)):
        remarks.append(change)
    reason = text["reason"]
    if rule and rule.each and estimate.value is None and not reason:
        reason = say("undefined.too_few_in_slices")
    return Gauge(
        label=_label(words, metric, rule),
        value=Cell(text["value"], "figure", number_of(say, metric, estimate)),
        range=text["range"] or reason,
        marks=_marks(words.registry[metric], estimate, bounds, is_gap=bool(rule and rule.against)),
        target=words.bound(rule) if rule else None,
        status=rule_status_cell(words, rule) if rule else None,
        remark=say.sentences(remarks) or None,
    )


def _disparity_gauge(words: Wording) -> Gauge | None:
    """The gap that `fairness_gap` names, or else the lowest impact ratio.

    Where a rule shows that one, the widest clear gap of another grouping.
    """
    result = words.result
    clear = clear_disparities(result.spec, result.fairness)
    ranked = clear or disparities(result.fairness)[:1]
    required = {(rule.metric, rule.each) for rule in result.requirements}
    while ranked and (ranked[0].metric.name, ranked[0].grouping) in required:
        ranked = [one for one in ranked if one.grouping != ranked[0].grouping]
    if not ranked:
        return None
    grouping, group, metric, *_ = ranked[0]
    groups = GroupWords.today(words.say, result, grouping)
    estimate = groups.treatment.groups[group].metrics[metric.name]
    text = groups.shown(metric.name, group)
    return Gauge(
        label=replace(_label(words, metric.name, None), note=groups.both_rates(metric, group)),
        value=Cell(text["value"], "figure", number_of(words.say, metric.name, estimate)),
        range=text["range"] or text["reason"],
        marks=_marks(metric, estimate, []),
        target=None,
        status=None,
        remark=None,
    )


def _judged(words: Wording) -> list[RequirementResult]:
    return [rule for rule in words.result.requirements if rule.status != "pending"]


def _subjects(words: Wording) -> Iterator[tuple[str, RequirementResult | None]]:
    """The requirements that did not pass, those that did, and then the rest of the headline."""
    result = words.result
    rules = sorted(_judged(words), key=lambda rule: rule.status in ("pass", "waived"))
    yield from ((rule.metric, rule) for rule in rules)
    required = {rule.metric for rule in rules if is_overall(result, rule)}
    others = [name for name in result.headline[:_MOST_HEADLINE] if name not in required]
    # An undefined number that no one required tells an owner nothing.
    defined = [name for name in others if result.overall.metrics[name].value is not None]
    yield from ((name, None) for name in (defined if defined or rules else others))


def metrics_on_page_one(words: Wording) -> set[str]:
    return {metric for metric, _ in list(_subjects(words))[: _MOST - 1]}


def _repeats(row: Gauge, above: Sequence[Gauge]) -> bool:
    """As a headline number does where a requirement's worst class is the positive one."""
    return not row.remark and any(
        (other.label.text, other.value) == (row.label.text, row.value) for other in above
    )


def gauges(words: Wording) -> Gauges:
    judged, say = _judged(words), words.say
    subjects = list(_subjects(words))
    of_groups = list(filter(None, [_disparity_gauge(words)]))
    room = _MOST - len(of_groups)
    rows = [_gauge(words, metric, rule) for metric, rule in subjects[:room]]
    of_rules = rows[: len(judged)]
    rows = [*of_rules, *(row for row in rows[len(of_rules) :] if not _repeats(row, of_rules))]
    left_out = len(judged) - len(of_rules)
    return Gauges(
        rows=[*rows, *of_groups],
        value_title=say("production.real" if words.shows_real_use else "gauges.result"),
        range_title=say("gauges.range"),
        target_title=say("gauges.target"),
        more=say("gauges.more", n=left_out, place=words.checklist_place) if left_out else None,
    )


def expected_gauges(words: Wording) -> Gauges:
    """The targets that wait, and then the leading figures. None is set against its target."""
    result, say = words.result, words.say
    figures = result.expected.metrics if result.expected else {}
    waiting = [rule for rule in result.requirements if rule.status == "pending"]
    rules = {rule.metric: rule for rule in waiting if is_overall(result, rule)}
    rows = []
    for metric in [name for name in {**rules, **figures} if name in figures][:_MOST_HEADLINE]:
        rule, text = rules.get(metric), words.shown(metric, figures[metric])
        rows.append(
            Gauge(
                label=_label(words, metric, None),
                value=Cell(text["value"], "figure", number_of(say, metric, figures[metric])),
                range=text["range"] or text["reason"],
                marks=_marks(words.registry[metric], figures[metric], []),
                target=words.bound(rule) if rule else None,
                status=rule_status_cell(words, rule) if rule else None,
                remark=None,
            )
        )
    return Gauges(rows, say("pending.expected"), say("gauges.range"), say("gauges.target"), None)
