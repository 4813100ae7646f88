"""`reportgen diff` of two results."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from reportgen.changes.keys import changes_between
from reportgen.diff.fairness import fairness_blocks, fairness_moves, fairness_sentences
from reportgen.diff.noise import Measured, p_value_between
from reportgen.diff.wording import change_blocks, code, source_changes
from reportgen.i18n import NOTHING, Locale
from reportgen.metrics.registry import METRICS
from reportgen.outputs.markdown import escaped, table
from reportgen.report.compose import caveat_on_pass, dotted
from reportgen.report.words.wording import Wording, in_language
from reportgen.result import RequirementResult, Result
from reportgen.spec.stored import stored_spec
from reportgen.stats.significance import holm, is_significant, same_mix_p_value
from reportgen.stored.reading import read_result

_BEYOND_NOISE = {"better", "worse", "class_mix"}


def _metric_names(old: Result, new: Result) -> list[str]:
    required = [rule.metric for rule in new.requirements]
    usual = [name for name, metric in METRICS.items() if metric.is_usual]
    wanted = dict.fromkeys([*new.headline, *old.headline, *required, *usual])
    measured = old.overall.metrics | new.overall.metrics
    return [name for name in wanted if name in measured]


def _p_value(old: Result, new: Result, name: str) -> float | None:
    before, after = (Measured(one.overall.metrics[name], one.spec.confidence) for one in (old, new))
    return p_value_between(before, after)


def _class_shares(result: Result, classes: list[str]) -> list[float]:
    overall = result.overall
    return [
        overall.per_class[name].support / overall.weight if name in overall.per_class else 0.0
        for name in classes
    ]


def _mix_note(say: Locale, old: Result, new: Result) -> str | None:
    if old.spec.is_pending or new.spec.is_pending:
        return None
    classes = list(dict.fromkeys([*new.classes, *old.classes]))
    before = np.array(_class_shares(old, classes))
    after = np.array(_class_shares(new, classes))
    p_value = same_mix_p_value(before * old.overall.cases, after * new.overall.cases)
    if new.task.has_label_sets:
        # Their shares need not sum to 1, so each label is compared with its absence.
        then, now = np.array([before, 1 - before]).T, np.array([after, 1 - after]).T
        alone = map(same_mix_p_value, then * old.overall.cases, now * new.overall.cases)
        p_value = min(holm(list(alone)))
    if not is_significant(p_value, 1 - new.spec.confidence):
        return None
    if new.task.flags_or_passes and old.task.flags_or_passes and new.positive_class in classes:
        named = classes.index(new.positive_class)
    else:
        named = int(np.abs(after - before).argmax())
    return say("diff.results.mix", name=classes[named], old=before[named], new=after[named])


def _is_comparable(old: Result, new: Result, name: str) -> bool:
    if name not in old.overall.metrics or name not in new.overall.metrics:
        return False
    metric = new.registry[name]
    is_redefined = (
        (metric.needs != "matrix" and old.positive_class != new.positive_class)
        or (metric.judges_costs and old.spec.costs != new.spec.costs)
        or not new.spec.defines_like(old.spec, name)
        or (metric.is_total and old.overall.weight != new.overall.weight)
        or old.task.has_label_sets != new.task.has_label_sets
        or (metric.reads_beta and old.spec.beta != new.spec.beta)
    )
    return not is_redefined


def _readings(old: Result, new: Result, names: list[str], mix_differs: bool) -> dict[str, str]:
    """For each metric, a key of the messages `diff.readings`."""
    comparable = [name for name in names if _is_comparable(old, new, name)]
    p_values = {name: p for name in comparable if (p := _p_value(old, new, name)) is not None}
    adjusted = dict(zip(p_values, holm(list(p_values.values())), strict=True))
    alpha = 1 - new.spec.confidence
    readings = dict.fromkeys(names, "not_comparable")
    for name in comparable:
        before = old.overall.metrics[name].value
        after = new.overall.metrics[name].value
        if before == after:
            readings[name] = "unchanged"
        elif before is None or after is None or name not in adjusted:
            readings[name] = "too_few"
        elif not is_significant(adjusted[name], alpha):
            readings[name] = "borderline" if is_significant(p_values[name], alpha) else "noise"
        elif mix_differs and not new.registry[name].ignores_class_mix(new.task):
            readings[name] = "class_mix"
        else:
            readings[name] = new.registry[name].reading(before, after - before)
    return readings


def _value(words: Wording, name: str) -> str:
    say = words.say
    estimate, expected = words.result.overall.metrics.get(name), words.result.expected
    if estimate is None and expected and name in expected.metrics:
        return say("pending.as_expected", **words.shown(name, expected.metrics[name]))
    if estimate is None:
        return NOTHING
    if estimate.value is None:
        return say("terms.undefined")
    decimals = None if say.registry[name].shown_as == "cost" else 3
    value = say.value(name, estimate.value, decimals)
    if estimate.low is None or estimate.high is None:
        return value
    low = say.value(name, estimate.low, decimals)
    high = say.value(name, estimate.high, decimals)
    return say("diff.results.estimate", value=value, low=low, high=high)


def _total_cost(words: Wording) -> str:
    cost = words.result.overall.cost
    return words.say.amount(cost.total) if cost else NOTHING


def _metric_table(old: Wording, new: Wording, readings: Mapping[str, str]) -> str:
    say = new.say
    before, after = old.result.overall, new.result.overall
    rows = [
        [say.metric(name), _value(old, name), _value(new, name), say(f"diff.readings.{reading}")]
        for name, reading in readings.items()
    ]
    rows.append([say("table.all_cases"), say.count(before.size), say.count(after.size), ""])
    if old.result.is_sampled or new.result.is_sampled:
        rows.append([say("data.labelled"), say.count(before.cases), say.count(after.cases), ""])
    if before.cost or after.cost:
        rows.append([say("table.total_cost"), _total_cost(old), _total_cost(new), ""])
    head = ["table.metric", "diff.table.old", "diff.table.new", "diff.table.reading"]
    return table([say(key) for key in head], rows)


def _requirement_status(words: Wording, rule: RequirementResult) -> str:
    status = words.say(f"diff.statuses.{rule.status}")
    if (caveat := caveat_on_pass(words, rule)) is None:
        return status
    # In Chinese the caveat may open with the status itself.
    return caveat if caveat.startswith(status) else dotted([status, caveat])


def _requirement_statuses(words: Wording) -> dict[str, str]:
    statuses: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for rule in words.result.requirements:
        name = words.say("diff.results.rule", subject=words.subject(rule), bar=words.bound(rule))
        # Two rules may read alike, as when only their evidence differs, and each needs its row.
        seen[name] += 1
        if seen[name] > 1:
            name = f"{name} ({rule.id or seen[name]})"
        statuses[name] = _requirement_status(words, rule)
    return statuses


def _check_statuses(words: Wording) -> dict[str, str]:
    say = words.say
    statuses: dict[str, str] = {}
    for name, check in words.result.checks.items():
        # A check of a later release has no title.
        title = f"checks.{name}.title"
        label = say("diff.results.check", id=name, title=say(title)) if title in say else name
        statuses[label] = say(f"diff.statuses.{check.status}")
    return statuses


def _status_blocks(
    say: Locale, topic: str, old: Mapping[str, str], new: Mapping[str, str]
) -> Iterator[str]:
    changed = [name for name in {**new, **old} if old.get(name) != new.get(name)]
    if changed:
        head = [say(f"diff.table.{column}") for column in (topic, "old", "new")]
        rows = [[name, old.get(name, NOTHING), new.get(name, NOTHING)] for name in changed]
        yield "### " + say(f"diff.headings.{topic}")
        yield table(head, rows)


def _kept_or_moved(say: Locale, topic: str, old: str, new: str) -> str:
    state = "kept" if old == new else "moved"
    return say(f"diff.{topic}.{state}", old=f"**{escaped(old)}**", new=f"**{escaped(new)}**")


def _metric_sentences(say: Locale, readings: Mapping[str, str]) -> Iterator[str]:
    for notable in ("worse", "better", "borderline"):
        names = [say.metric(name) for name, reading in readings.items() if reading == notable]
        if names:
            yield escaped(say(f"diff.results.{notable}", names=names))
    present = set(readings.values())
    if present == {"unchanged"}:
        yield say("diff.results.unchanged")
    elif present.isdisjoint({*_BEYOND_NOISE, "borderline"}):
        yield say("diff.results.noise")


def _opening(say: Locale, old: Result, new: Result, readings: Mapping[str, str]) -> str:
    kinds = (say(f"conclusions.{result.conclusion.stamp}") for result in (old, new))
    verdicts = (say(f"diff.verdicts.{result.verdict}") for result in (old, new))
    moves = [_kept_or_moved(say, "conclusion", *kinds), _kept_or_moved(say, "verdict", *verdicts)]
    return say.sentences([*moves, *_metric_sentences(say, readings)])


def _edition(result: Result) -> str:
    return f"{escaped(result.name)} {code(result.edition)}"


def _spec_blocks(say: Locale, old: Result, new: Result) -> list[str]:
    changes = changes_between(stored_spec(old.spec), stored_spec(new.spec))
    if old.provenance.versions.get("reportgen", "").startswith(("0.1.", "0.2.")):
        # Those releases stored `outcomes: all` whether or not the spec stated it.
        unstated = [role for role, one in new.spec.data.by_role().items() if not one.outcomes]
        moot = {f"data.{role}.outcomes" for role in unstated}
        changes = [one for one in changes if one.key not in moot or old.knows_only_passed]
    return change_blocks(say, changes, "####") or [say("diff.results.same_spec")]


def _data_block(say: Locale, old: Result, new: Result) -> str:
    lines = [f"- {escaped(line)}" for line in source_changes(say, old.provenance, new.provenance)]
    if lines:
        return "\n".join(lines)
    if any(source.sha256 is None for source in new.provenance.sources):
        return say("diff.results.same_sources")
    return say("diff.results.same_files")


def diff_results(old_path: Path, new_path: Path, language: str | None = None) -> str:
    old, new = read_result(old_path), read_result(new_path)
    language = language or new.spec.language
    old_words, new_words = in_language(old, language), in_language(new, language)
    say = new_words.say
    mix_note = _mix_note(say, old, new)
    readings = _readings(old, new, _metric_names(old, new), mix_note is not None)

    title = say("diff.results.title", old=_edition(old), new=_edition(new))
    moves = fairness_moves(old, new)
    blocks = [f"## {title}", _opening(say, old, new, readings)]
    blocks += fairness_sentences(say, new, moves)
    if mix_note:
        blocks.append(escaped(mix_note))
    blocks.append(_metric_table(old_words, new_words, readings))
    if len(measured := old.overall.metrics | new.overall.metrics) > len(readings):
        blocks.append(say("slices.worst", shown=len(readings), n=len(measured)))
    blocks.append(say("diff.results.method"))
    blocks += fairness_blocks(say, old, new, moves)
    blocks += _status_blocks(
        say, "requirement", _requirement_statuses(old_words), _requirement_statuses(new_words)
    )
    blocks += _status_blocks(say, "check", _check_statuses(old_words), _check_statuses(new_words))
    blocks += ["### " + say("diff.headings.spec"), *_spec_blocks(say, old, new)]
    blocks += ["### " + say("diff.headings.data"), _data_block(say, old, new)]
    return "\n\n".join(blocks)
