"""A threshold for each label, chosen as for two classes, and all of them measured together."""

import math
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from reportgen.analyses.context import POSITIVE, REST, Context
from reportgen.analyses.evaluation import BY_CLASS, evaluate
from reportgen.analyses.facts import mismatched_decisions
from reportgen.analyses.options import changes
from reportgen.analyses.options.cuts import Advised, advice_of, candidate_of, correct_for_optimism
from reportgen.analyses.options.today import Decided, Today
from reportgen.analyses.thresholds.choice import Choice, Cut, choose
from reportgen.metrics.set_counts import SetCounts
from reportgen.result import Thresholds
from reportgen.stats.optimism import Optimism
from reportgen.stats.outcomes import FN, FP, TN, TP
from reportgen.tables.cells import CLUSTER_BUCKET, Cells, constant_measure
from reportgen.tables.counts import Counts, Groups, LabelCuts, Reduction
from reportgen.tasks import Classes, task_of


def label_context(context: Context, code: int) -> Context:
    """The label is its positive class, and it has only that label's requirements."""
    name = context.classes.names[code]
    rules = [
        rule.model_copy(update={"of_class": None, "each_class": False})
        for rule in context.spec.requirements
        if rule.each_class or context.class_of(rule) == code
    ]
    return replace(
        context,
        task=task_of(Classes([name, f"not {name}"], POSITIVE)),
        evaluator=BY_CLASS,
        spec=context.spec.model_copy(update={"requirements": rules}),
        weighting=context.weighting and context.weighting.against_rest(code),
        required_classes={},
    )


def label_counts(model: SetCounts, code: int) -> Counts:
    """Under the codes of `label_context`."""
    sums = {name: four[:, code].ravel() for name, four in model.sets.by_bucket.items()}
    outcome, bucket = np.divmod(np.arange(len(sums["cases"])), len(sums["cases"]) // 4)
    has, is_given = np.isin(outcome, [TP, FN]), np.isin(outcome, [TP, FP])
    keys = {"truth": np.where(has, POSITIVE, REST), "predicted": np.where(is_given, POSITIVE, REST)}
    if model.cells.bucket_keys:
        keys[CLUSTER_BUCKET] = bucket
    cells, prices = Cells(keys, sums).take(sums["weight"] > 0), model.basis.outcome_prices
    if prices and prices.from_columns:
        # The engine priced every decision as a mistake.
        has = cells.truth == POSITIVE
        for name, is_right, right in (("if_flagged", has, TP), ("if_passed", ~has, TN)):
            for key, one in constant_measure(cells, name, prices.four[right]).items():
                cells.sums[key] = np.where(is_right, one, cells.sums[key])
    return Counts(cells, model.counts.class_scores.get(code))


@dataclass(frozen=True)
class LabelChoices:
    # In the order of the labels.
    choices: list[Choice]

    @property
    def cuts(self) -> dict[int, Cut]:
        """By code, for the labels that get advice."""
        return {
            code: choice.cuts["recommended"]
            for code, choice in enumerate(self.choices)
            if "recommended" in choice.cuts
        }

    @property
    def thresholds(self) -> dict[int, float | None]:
        return {code: cut.threshold for code, cut in self.cuts.items()}

    def optimism(self, is_mean: bool) -> Optimism | None:
        """Of the labels' objectives added up, or of their mean."""
        known = [cut.optimism for cut in self.cuts.values() if cut.optimism is not None]
        if not known:
            return None
        labels, (means, spreads) = len(self.choices) if is_mean else 1, zip(*known, strict=True)
        return Optimism(sum(means) / labels, math.hypot(*spreads) / labels)


def _label_slices(groups: Groups, binary: Context, code: int) -> Groups:
    """Of the groupings that its requirements name. Only their score tables are the label's own."""
    named = {binary.grouping_of(rule) for rule in binary.spec.requirements}
    return {
        grouping: {
            value: replace(counts, scores=counts.class_scores.get(code))
            for value, counts in by_value.items()
        }
        for grouping, by_value in groups.items()
        if grouping in named
    }


def choose_by_label(context: Context, counted: Reduction, as_of: date) -> LabelChoices | None:
    if not counted.test.class_scores:
        return None
    test = SetCounts(context, counted.test)
    validation, previous = (
        SetCounts(context, counts) if counts else None
        for counts in (counted.validation, counted.previous)
    )
    choices = []
    for code in range(len(context.classes)):
        binary = label_context(context, code)
        of_label = Reduction(
            binary.classes,
            label_counts(test, code),
            counted.ledgers,
            groups=_label_slices(counted.groups, binary, code),
            validation=label_counts(validation, code) if validation else None,
            previous=label_counts(previous, code) if previous else None,
            previous_groups=_label_slices(counted.previous_groups, binary, code),
        )
        choice = choose(binary, of_label, as_of)
        assert choice is not None
        choices.append(choice)
    return LabelChoices(choices)


def advise_by_label(
    counted: Reduction, chosen: LabelChoices, measured: LabelCuts, today: Today
) -> Advised:
    context, other = today.context, measured.alternative
    names, advised = context.classes.names, SetCounts(context, other.counts)
    by_label = {
        names[code]: candidate_of(
            evaluate(label_context(context, code), label_counts(advised, code)),
            cut.threshold,
            cut.shortest(measured.next_below.get(code)),
        )
        for code, cut in chosen.cuts.items()
    }
    thresholds = Thresholds(
        chosen_on=chosen.choices[0].chosen_on,
        by_label=by_label,
        why_none_by_label={
            name: choice.why_none
            for name, choice in zip(names, chosen.choices, strict=True)
            if choice.why_none
        },
    )
    if not by_label:
        return Advised(thresholds)
    spec, cuts = context.spec, {name: one.shortest for name, one in by_label.items()}
    is_cut = spec.threshold is not None and not mismatched_decisions(counted.test)
    change = changes.to_thresholds_by_label(context, cuts, follows_threshold=is_cut)
    decided = Decided(context, other.counts, other.groups, other.pairs)
    option = today.option(decided, change, "cost_per_case" if context.prices else "macro_f1")
    correct_for_optimism(option, chosen.optimism(is_mean=not context.prices), today)
    thresholds.advice = advice_of(spec, option)
    return Advised(thresholds, {"by_label": option})
