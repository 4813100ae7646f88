"""The sentences of page one, which the Markdown and users' templates quote too."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.checks.check import Rank
from reportgen.checks.checklist import counted
from reportgen.checks.costlier_than_baseline import judged_cost
from reportgen.checks.decay import has_fallen
from reportgen.checks.registry import CHECKS
from reportgen.checks.shared.targets import is_clearly_missed, is_open, is_proven, targets
from reportgen.report.compose import dotted
from reportgen.report.exhibits.mistakes import main_mistake
from reportgen.report.page_one.authors_text import about_on_page_one
from reportgen.report.words import annotators, labels, pending, people, statements
from reportgen.report.words.actions import actions
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.findings import owners_finding
from reportgen.report.words.money import batch_of
from reportgen.report.words.proxy import proxy_misleads
from reportgen.report.words.rounding import rough
from reportgen.report.words.sampling import how_few, how_many_checked
from reportgen.report.words.standing import standing
from reportgen.report.words.wording import Wording
from reportgen.result import Cost
from reportgen.result.judgements import straddles
from reportgen.result.options import CAPACITY


@dataclass(frozen=True)
class Summary:
    """The `summary` of the templates' context."""

    conclusion: str
    verdict: str
    dateline: str
    about: Sequence[tuple[str, str]]
    acceptable: str
    performance: str
    mistakes: str
    certainty: str
    actions: Sequence[str]


def no_errors(words: Wording) -> str:
    overall = words.result.overall
    if overall.decides_nothing:
        return words.say("summary.all_handed_over")
    return words.say("summary.no_errors_decided" if overall.hand_over else "summary.no_errors")


def errors(words: Wording) -> str:
    result, overall = words.result, words.result.overall
    if result.knows_only_passed:
        return words.say("summary.passed_only")
    if result.task.has_label_sets:
        return labels.errors(words)
    if not result.most_confused:
        return no_errors(words)
    if overall.outcomes is None or not result.task.flags_or_passes:
        by_weight = words.say("summary.by_weight") if words.is_weighted else None
        return words.say.sentences([main_mistake(words), by_weight])
    key = "summary.weighted_errors" if words.is_weighted else "summary.errors"
    return words.say(key, **overall.outcomes.model_dump())


def _dear_misses(words: Wording) -> str | None:
    """Where it catches clearly less of the money than of the cases."""
    metrics = words.result.overall.metrics
    by_case, by_value = metrics.get("recall"), metrics.get("value_recall")
    if not (by_case and by_case.value and by_value and by_value.high is not None):
        return None
    gap = by_case.value - (by_value.value or 0.0)
    if by_value.high >= by_case.value or gap < words.result.spec.checks.weak_class.max_gap:
        return None
    return words.say("summary.dear_misses", cases=by_case.value, money=by_value.value)


def about_costs(words: Wording) -> str:
    """What the matrix and the bars cannot show."""
    say, cost = words.say, words.result.overall.cost
    if words.result.knows_only_passed:
        return say("summary.narrowed")
    if cost is None:
        return say("summary.no_costs") if words.result.most_confused else ""
    sentences = []
    # Costs without a currency only say how much more one mistake weighs than the other.
    if not say.currency and (prices := cost.of_errors()):
        miss, alarm = prices
        if min(miss, alarm) > 0 and miss != alarm:
            key = "summary.miss_weighs" if miss > alarm else "summary.alarm_weighs"
            sentences.append(say(key, ratio=max(miss, alarm) / min(miss, alarm)))
    sentences += filter(
        None, [_dear_misses(words), people.their_mistakes(words), people.too_much_work(words)]
    )
    no_model = words.no_model
    if no_model and no_model.is_cheaper and no_model.worsens and CAPACITY not in no_model.misses:
        subjects = list(dict.fromkeys(map(words.target_name, no_model.worsens)))
        baseline = no_model.baseline
        sentences.append(
            say("summary.forbidden", baseline=baseline, subjects=subjects, n=len(subjects))
        )
    return say.sentences(sentences)


def _total_cost(words: Wording, cost: Cost) -> str:
    batch = batch_of(words)
    key = "summary.gain" if cost.total < 0 else "summary.cost"
    return words.say(key, total=abs(batch.rounded(cost.total)), batch=batch.name)


def _mistakes(words: Wording) -> str:
    if words.result.spec.is_pending:
        return pending.expectation(words)
    cost = judged_cost(words.result)
    total = _total_cost(words, cost) if cost else None
    return words.say.sentences([errors(words), total, about_costs(words)])


def _basis(words: Wording) -> list[str]:
    result, say, overall = words.result, words.say, words.result.overall
    key = "summary.basis" if overall.clusters is None else "summary.clustered"
    if checked := how_many_checked(words):
        few = result.sampling.mistakes_rest_on if result.sampling else None
        sentences = [checked, *filter(None, [how_few(words, "sampled.mistakes_rest_on", few)])]
    elif result.positive_class is None or result.spec.is_pending:
        sentences = [say(key, n=overall.cases, count=overall.clusters)]
    else:
        positives = overall.per_class[result.positive_class].cases
        sentences = [
            say(f"{key}_positive", n=overall.cases, count=overall.clusters, positives=positives)
        ]
    sentences += filter(None, [annotators.ties(words)])
    if result.spec.recalibrate:
        sentences.append(say("recalibration.applied"))
    if immature := result.data["test"].filtered_by.get("immature"):
        sentences.append(say("summary.immature", n=immature))
    # Where the check counts, page one quotes it.
    if "dropped_rows" not in counted(result.checks):
        test = result.data["test"]
        if dropped := sum(test.dropped_by_class.values()) + test.dropped_without_label:
            sentences.append(say("summary.dropped", n=dropped))
    return sentences


def _cost_range(words: Wording) -> str | None:
    cost, batch = judged_cost(words.result), batch_of(words)
    if cost is None or cost.low is None or cost.high is None or cost.low < 0:
        return None
    low, high = rough(cost.low * batch.scale, cost.high * batch.scale)
    return words.say("summary.cost_range", batch=batch.name, low=low, high=high)


def _firmness(words: Wording) -> str | None:
    """Whether chance could turn a target."""
    result, say, conclusion = words.result, words.say, words.result.conclusion
    rules = [rule for rule in targets(result).values() if rule.estimate.low is not None]
    if conclusion.kind in ("cannot_tell", "do_not_rely") or conclusion.detail or not rules:
        return None
    if clear := next(filter(is_clearly_missed, rules), None):
        return say("summary.shortfall", subject=words.subject(clear, plain=True))
    if has_fallen(result):
        return None
    if close := [rule for rule in rules if is_open(result, rule)]:
        # The class or group that is shown may be safe, and another the one in doubt.
        is_out_of_sight = all(rule.parts and not straddles(rule, rule.estimate) for rule in close)
        return say("summary.close_in_part" if is_out_of_sight else "summary.close")
    is_firm = all(
        is_proven(result, rule) and rule.estimate.low is not None for rule in result.requirements
    )
    return say("summary.firm") if is_firm else None


def _certainty(words: Wording) -> str:
    result, say = words.result, words.say
    if words.doubts_the_data:
        return say.sentences([*_basis(words), say("summary.doubt")])
    caveats = [
        owners_finding(words, name)["evidence"]
        for name in counted(result.checks)
        if CHECKS[name].rank is Rank.DATA
        and name != result.conclusion.because
        and all(action.id != name for action in result.conclusion.actions)
    ]
    if result.spec.is_pending:
        return say.sentences([*_basis(words), *pending.caution(words), *caveats[:1]])
    sure = [proxy_misleads(words), _firmness(words), _cost_range(words)]
    return say.sentences([*_basis(words), *sure, *caveats[:1]])


def _dateline(words: Wording) -> str:
    test = words.result.data["test"]
    dates = [words.say("summary.audited", day=words.result.as_of)]
    if test.first_day:
        dates.append(words.say("summary.dates", first=test.first_day, last=test.last_day))
    return dotted(dates)


def summary_of(words: Wording) -> Summary:
    clause = pending.activity if words.result.spec.is_pending else statements.performance
    return Summary(
        conclusion=words.stamp,
        verdict=words.verdict,
        dateline=_dateline(words),
        about=about_on_page_one(words),
        acceptable=words.say.sentences([first_sentence(words), standing(words)]),
        performance=words.say("summary.performance", clause=clause(words)),
        mistakes=_mistakes(words),
        certainty=_certainty(words),
        actions=[step.text for step in actions(words)],
    )
