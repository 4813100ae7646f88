"""What a model must beat: always giving one answer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from reportgen.analyses.context import REST, Context
from reportgen.analyses.options import changes
from reportgen.analyses.options.today import Decided, Today
from reportgen.analyses.plan import judged_groupings
from reportgen.metrics.fairness import GROUP_METRICS
from reportgen.metrics.metric import Guess
from reportgen.metrics.model_counts import ModelCounts
from reportgen.result import Evaluation
from reportgen.result.options import CAPACITY, Option, Target, metrics_of
from reportgen.spec.amendments import Change
from reportgen.stats.costs import MatrixPrices
from reportgen.stats.label_sets import with_constant_answer
from reportgen.tables.cells import HANDED, Cells
from reportgen.tables.counts import Counts, Reduction


def _always(cells: Cells, answer: int) -> Cells:
    return cells.rekeyed(predicted=np.full_like(cells.truth, answer))


def majority_baseline(
    context: Context, test: Counts, overall: Evaluation
) -> tuple[str, dict[str, float | None]]:
    """The majority class, and the score of always answering it, with the class mix as the odds."""
    support, positive = test.cells.by_class("weight", len(context.classes)), context.positive
    # On a tie, doing without a model means flagging nothing.
    majority = max(range(len(support)), key=lambda code: (support[code], code != positive))
    shares = support / support.sum()
    if not test.class_scores and positive is not None:
        shares = np.array([shares[positive], 1 - shares[positive]])
    answers = ModelCounts(context, Counts(_always(test.cells, majority)))
    guess = Guess(answers, shares, scores_each_class=bool(test.class_scores))
    # The metrics of the labels are those of the cases that the model decides, and so is this.
    decided = Counts(_always(test.cells.decided, majority))
    on_decided = guess._replace(answers=ModelCounts(context, decided))
    values = {
        name: context.registry[name].baseline(
            on_decided if context.registry[name].judges_labels else guess
        )
        for name in overall.metrics
    }
    return context.classes.names[majority], values


def _constant(context: Context, counted: Reduction, answered: Callable[[Cells], Cells]) -> Decided:
    groups = {
        grouping: {value: Counts(answered(one.cells)) for value, one in by_value.items()}
        for grouping, by_value in counted.groups.items()
        if grouping in judged_groupings(context.spec)
    }
    return Decided(context, Counts(answered(counted.test.cells)), groups)


def _single_answers(
    context: Context, prices: MatrixPrices, in_use: Evaluation
) -> Iterator[tuple[str, int]]:
    """The cheapest, and the next where that would flag more cases than the team can review."""
    support = np.array([in_use.per_class[name].support for name in context.classes.names])
    cheapest, *others = np.argsort(prices.of_constant_answers(support), kind="stable").tolist()
    yield "one_answer", cheapest
    if others and cheapest == context.positive and context.spec.max_flag_rate not in (None, 1):
        yield "other_answer", others[0]


def _without_model(
    context: Context, counted: Reduction, in_use: Evaluation
) -> Iterator[tuple[str, Decided, Change | None]]:
    def always(answer: int) -> Decided:
        return _constant(context, counted, partial(_always, answer=answer))

    if context.task.has_label_sets:
        for name, is_given in (("flag_all", True), ("flag_none", False)):
            answered = partial(with_constant_answer, given=np.full(len(context.classes), is_given))
            yield name, _constant(context, counted, answered), None
        return
    if context.hands_over:
        yield "hand_over_all", always(HANDED), None
    if isinstance(context.prices, MatrixPrices):
        for name, answer in _single_answers(context, context.prices, in_use):
            yield name, always(answer), None
    if (prices := context.outcome_prices) is None:
        return
    scores = None if context.hands_over else counted.test.scores
    change = changes.to_flag_all(context, float(scores.lowest[-1])) if scores else None
    yield "flag_all", always(prices.positive), change
    if context.task.negative is not None:
        decided = always(context.task.negative)
    else:
        decided = _constant(
            context.against_rest(), counted, lambda c: _always(context.collapsed(c), REST)
        )
    yield "flag_none", decided, changes.to_threshold(context, None) if scores else None


def _binds(today: Today, baseline: str, target: Target) -> bool:
    """Whether the target applies to that baseline.

    One answer for all treats every group alike, and a hand-over of all decides nothing.
    """
    if target == CAPACITY:
        return True
    rule = today.context.spec.requirements[target]
    metric = today.context.registry[rule.metric]
    if metric.compares_groups and GROUP_METRICS[rule.metric].parity is not None:
        return False
    is_undecided = baseline == "hand_over_all" and (metric.judges_labels or metric.compares_groups)
    return not (is_undecided or metric.judges_scores or rule.waived_on(today.as_of))


def _forbids(today: Today, option: Option, target: Target) -> bool:
    """Whether missing the target rules the baseline out.

    Not if today's model misses it too, unless it limits the workload and is missed by more.
    """
    if target == CAPACITY or today.keeps(target):
        return True
    spec = today.context.spec
    return target in option.worsens and metrics_of(spec, [target]) == metrics_of(spec, [CAPACITY])


def _option(today: Today, baseline: str, decided: Decided, change: Change | None) -> Option:
    option, cost = today.option(decided, change), today.in_use.cost
    assert cost is not None and option.in_use.cost is not None
    total = cost.without_model().get(baseline, option.in_use.cost)
    # What the other classes would be called is unknown, so their targets cannot be promised.
    unknown = [i for i, status in enumerate(option.requirements) if status == "inconclusive"]
    missed = [t for t in dict.fromkeys([*option.misses, *unknown]) if _binds(today, baseline, t)]
    return option.model_copy(
        update={
            "baseline": baseline,
            "saving": cost.saved_at(total),
            "misses": missed,
            "worsens": [target for target in missed if _forbids(today, option, target)],
        }
    )


def baselines(today: Today, counted: Reduction) -> list[Option]:
    """Each way to decide without a model: those within the team's capacity first, then by cost."""
    if today.in_use.cost is None:
        return []
    options = [_option(today, *way) for way in _without_model(today.context, counted, today.in_use)]

    def rank(option: Option) -> tuple[bool, float]:
        return CAPACITY in option.misses, -((option.saving and option.saving.value) or 0.0)

    return sorted(options, key=rank)


def to_beat(options: Sequence[Option]) -> Option | None:
    """The first that beats the model and breaks nothing, or else the first of all."""
    allowed = (one for one in options if one.is_cheaper and not one.worsens)
    return next(allowed, options[0] if options else None)
