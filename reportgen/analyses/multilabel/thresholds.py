"""A threshold for each label, chosen as for two classes, and all of them measured together."""

from dataclasses import dataclass
from datetime import date

from reportgen.analyses import shortfalls
from reportgen.analyses.advice import advice_of, candidate_of, saving_of
from reportgen.analyses.context import Context
from reportgen.analyses.evaluation import evaluate
from reportgen.analyses.multilabel.context import label_context, label_counts
from reportgen.analyses.thresholds.choice import Choice, Cut, choose
from reportgen.metrics import differences
from reportgen.metrics.set_counts import SetCounts
from reportgen.result import Advice, Evaluation, Thresholds
from reportgen.tables.counts import LabelCuts, Reduction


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
            validation=label_counts(validation, code) if validation else None,
            previous=label_counts(previous, code) if previous else None,
        )
        choice = choose(binary, of_label, as_of)
        assert choice is not None
        choices.append(choice)
    return LabelChoices(choices)


def _labels_given(evaluation: Evaluation) -> float:
    return sum(one.outcomes.tp + one.outcomes.fp for one in evaluation.per_class.values())


def _advice(
    context: Context, counted: Reduction, today: Evaluation, measured: LabelCuts, as_of: date
) -> Advice:
    alternative = measured.alternative
    advised = evaluate(context, alternative.counts)
    changes = differences.paired(context, alternative.pairs, today.metrics, advised.metrics)
    saving = saving_of(today, advised, changes)
    rules = shortfalls.decision_rules(context, as_of)
    before = shortfalls.missed_bounds(context, rules, today, counted.groups)
    after = shortfalls.missed_bounds(context, rules, advised, alternative.groups)
    objective = "cost_per_case" if saving else "macro_f1"
    more_labels = _labels_given(advised) - _labels_given(today)
    return advice_of(objective, changes, saving, more_labels, before, after)


def thresholds_by_label(
    context: Context,
    counted: Reduction,
    today: Evaluation,
    chosen: LabelChoices,
    measured: LabelCuts,
    as_of: date,
) -> Thresholds:
    names, advised = context.classes.names, SetCounts(context, measured.alternative.counts)
    by_label = {
        names[code]: candidate_of(
            evaluate(label_context(context, code), label_counts(advised, code)),
            cut.threshold,
            cut.shortest(measured.next_below.get(code)),
        )
        for code, cut in chosen.cuts.items()
    }
    return Thresholds(
        chosen_on=chosen.choices[0].chosen_on,
        by_label=by_label,
        why_none_by_label={
            name: choice.why_none
            for name, choice in zip(names, chosen.choices, strict=True)
            if choice.why_none
        },
        advice=_advice(context, counted, today, measured, as_of) if by_label else None,
    )
