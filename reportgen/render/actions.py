"""At most three things to do: first doubts about the numbers, then by what each is worth."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportgen.render.precision import rough
from reportgen.render.wording import Wording
from reportgen.result import Comparison, Result

_MOST_ACTIONS = 3
_DOUBT, _DECISION, _REQUIREMENT, _CHECK = range(4)
# These are worded here, with their money, or concern the spec's author more than the model's owner.
_WORDED_HERE = ("threshold_suboptimal", "costlier_than_baseline")
_NOT_FOR_OWNERS = ("class_imbalance", "metric_choice", "miscalibration", "positive_is_majority")


class _Action(NamedTuple):
    rank: int
    worth: float
    text: str


def _advises(result: Result) -> bool:
    return result.checks["threshold_suboptimal"].status in ("warn", "fail")


def advice_sentences(words: Wording) -> list[str]:
    """The move, what it saves, and how many more alerts it takes."""
    result, say = words.result, words.say
    thresholds, today = result.thresholds, result.spec.threshold
    assert thresholds and thresholds.advice and thresholds.recommended
    advice, to = thresholds.advice, thresholds.recommended.shortest
    if to is None:
        move = say("advice.stop")
    elif isinstance(today, float) and not result.facts.mismatched_decisions:
        move = say("advice.lower" if to < today else "advice.raise", today=today, to=to)
    else:
        move = say("advice.set", to=to)
    assert result.overall.outcomes is not None
    alerts = say(
        "advice.more_alerts" if advice.more_alerts >= 0 else "advice.fewer_alerts",
        n=abs(advice.more_alerts),
        before=result.overall.outcomes.tp,
        after=thresholds.recommended.outcomes.tp,
    )
    if (
        (saving := advice.saving)
        and saving.value is not None
        and saving.low is not None
        and saving.high is not None
    ):
        low, high = rough(saving.low, saving.high)
        key = "saves" if low > 0 else "may_save" if saving.value > 0 else "costs"
        effect = say(f"advice.{key}", saving=abs(saving.value), low=low, high=high, alerts=alerts)
    else:
        name = advice.objective
        now, then = (
            words.shown(name, part.metrics[name])["value"]
            for part in (result.overall, thresholds.recommended)
        )
        effect = say(
            "advice.moves", subject=say(f"metrics.{name}.phrase"), now=now, then=then, alerts=alerts
        )
    meets = [say(f"metrics.{name}.phrase") for name in advice.meets_on_test]
    notes = [say("advice.meets", subjects=meets)] if meets else []
    return [
        move,
        effect,
        *notes,
        *([say("advice.optimistic")] if thresholds.chosen_on == "test" else []),
    ]


def _switch_to(words: Wording, name: str, rival: Comparison) -> _Action:
    ours, theirs = words.result.overall.cost, rival.evaluation.cost
    gap, weight = rival.differences.get("cost_per_case"), words.result.overall.weight
    if not (ours and theirs and gap) or gap.low is None or gap.high is None:
        subject = words.say(f"metrics.{rival.judged_on}.phrase")
        return _Action(_DECISION, 0.0, words.say("actions.challenger", name=name, subject=subject))
    saving, (low, high) = ours.total - theirs.total, rough(-gap.high * weight, -gap.low * weight)
    text = words.say("actions.challenger_saves", name=name, saving=saving, low=low, high=high)
    return _Action(_DECISION, saving, text)


def _about_decisions(words: Wording) -> Iterator[_Action]:
    result, say, cost = words.result, words.say, words.result.overall.cost
    advised = _advises(result)
    saving = 0.0
    if advised and result.thresholds and (advice := result.thresholds.advice):
        saving = max(0.0, advice.saving.value or 0.0) if advice.saving else 0.0
        yield _Action(_DECISION, saving, say.sentences(advice_sentences(words)))
    baseline = result.checks["costlier_than_baseline"]
    if baseline.status in ("warn", "fail") and not advised:
        worth = baseline.evidence.get("saving")
        unsure = (
            cost
            and cost.low is not None
            and isinstance(worth, float)
            and cost.total - worth >= cost.low
        )
        text = say(
            f"actions.baseline_{'unsure' if unsure else baseline.finding}", **baseline.evidence
        )
        yield _Action(
            _DECISION if worth else _CHECK, worth if isinstance(worth, float) else 0.0, text
        )
    better = []
    for name, rival in result.challengers.items():
        if rival.verdict == "better":
            better.append(_switch_to(words, name, rival))
    yield from sorted(better, key=lambda action: -action.worth)[:1]


def _about_requirements(words: Wording) -> Iterator[_Action]:
    result, say = words.result, words.say
    advised = _advises(result)
    cured = (
        result.thresholds.advice.meets_on_test
        if advised and result.thresholds and result.thresholds.advice
        else []
    )
    gap = result.checks["slice_gap"]
    named_slice = (
        (gap.evidence.get("column"), gap.evidence.get("value"))
        if gap.status in ("warn", "fail")
        else None
    )
    for rule in result.requirements:
        covered = (
            (rule.each, rule.parts[0].name) == named_slice if rule.each else rule.metric in cured
        )
        if rule.status in ("fail", "inconclusive") and not covered:
            key = (
                "improve"
                if rule.status == "fail"
                else "prove"
                if rule.estimate.value is not None
                else "measure"
            )
            measured = words.measured(rule)
            text = say(
                f"actions.{key}",
                subject=words.subject(rule, plain=True),
                bar=words.bar(rule),
                **measured,
            )
            yield _Action(_REQUIREMENT, rule.status == "fail", text)


def _about_checks(words: Wording, doubts: Sequence[str]) -> Iterator[_Action]:
    result, say = words.result, words.say
    for found in words.findings():
        name, failed = found["id"], found["status"] == "fail"
        if (
            found["status"] not in ("warn", "fail")
            or name in _WORDED_HERE
            or (name in _NOT_FOR_OWNERS and not failed)
        ):
            continue
        evidence = result.checks[name].evidence
        # The advised threshold is already the cure for a weak positive class.
        if (
            name == "weak_class"
            and evidence["of_class"] == result.positive_class
            and _advises(result)
        ):
            continue
        worth = evidence.get("excess_cost")
        if name == "regression" and result.previous and result.previous.cost_change:
            worth = result.previous.cost_change.model
        worth = worth if isinstance(worth, float) and worth > 0 else 0.0
        own = f"actions.{name}"
        plain = (
            {"subject": say(f"metrics.{evidence['metric']}.phrase")} if "metric" in evidence else {}
        )
        text = (
            say(own, **evidence, **plain)
            if own in say
            else say.sentences([found["cure"], found["evidence"]])
        )
        text = say.sentences([text, say("actions.worth", worth=worth) if worth else None])
        # A few dropped or repeated rows are worth a look, but not ahead of the money.
        slight = isinstance(share := evidence.get("share"), float) and share < 0.05
        if name in doubts and (failed or not slight):
            yield _Action(_DOUBT, failed, found["cure"])
        else:
            yield _Action(_DECISION if worth else _REQUIREMENT if failed else _CHECK, worth, text)


def actions(words: Wording, doubts: Sequence[str]) -> list[str]:
    found = [*_about_decisions(words), *_about_requirements(words), *_about_checks(words, doubts)]
    texts = [
        action.text for action in sorted(found, key=lambda action: (action.rank, -action.worth))
    ]
    if not words.result.requirements:
        texts.insert(min(len(texts), _MOST_ACTIONS - 1), words.say("actions.set_requirements"))
    return list(dict.fromkeys(texts))[:_MOST_ACTIONS] or [words.say("actions.nothing")]
