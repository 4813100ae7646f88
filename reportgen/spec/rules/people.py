"""The rules on the keys about people: `fairness`, and the single cases of `review`."""

from reportgen.errors import did_you_mean, listing, quote
from reportgen.spec.answers import tested_columns
from reportgen.spec.groupings import fairness_groupings, grouping_of
from reportgen.spec.models import Spec
from reportgen.spec.requirements import Requirement
from reportgen.spec.tree import KeyPath, Problems


def review_problems(spec: Spec) -> Problems:
    review = spec.review
    if review is None:
        return
    is_sampled = spec.data.test.sampled_by is not None
    if review.columns and not (review.sample or review.show or is_sampled):
        yield (
            ("review", "columns"),
            "has no effect without review.sample or review.show. Set one, or remove this.",
        )
    if not review.show:
        return
    at = ("review", "show")
    if spec.merges_groups:
        yield (
            at,
            "puts single cases into the report, which privacy forbids. Remove one of the two; "
            "review.sample gives a reviewer the cases in a file of their own.",
        )
    if not review.columns and tested_columns(spec).id is None:
        yield at, "has nothing to show of a case. Set review.columns or columns.id."
    if spec.report.sections is not None and "matrix" not in spec.report.sections:
        yield at, "its cases stand in the section matrix. Add that to report.sections."


def _requirement(spec: Spec, rule: Requirement, at: KeyPath) -> Problems:
    listed, grouping = fairness_groupings(spec), grouping_of(spec, rule)
    names = [one.name for one in listed]
    if not listed:
        yield (
            (*at, "metric"),
            f"{rule.metric} needs fairness. Add it, as in fairness: "
            "{favourable: approve, groups: [sex]}.",
        )
    elif grouping is None:
        example = ", ".join(listed[0].columns)
        each = example if len(listed[0].columns) == 1 else f"[{example}]"
        yield at, f"{rule.metric} has a value for each group only. Add each: {each}."
    elif grouping.name not in names:
        yield (
            (*at, "each"),
            f"{quote(grouping.name)} is not under fairness.groups, which has {listing(names)}."
            f"{did_you_mean(grouping.name, names)} Correct it, or add it there.",
        )
    elif grouping not in listed:
        yield (
            (*at, "each"),
            f"{quote(grouping.name)} is grouped in another way under fairness.groups. Give its "
            "bands there, and only its name here.",
        )


def fairness_metrics(spec: Spec) -> Problems:
    for index, name in enumerate(spec.metrics or ()):
        if spec.registry[name].compares_groups:
            yield (
                ("metrics", index),
                f"{name} has a value for each group only, so it cannot be a headline. Remove it: "
                "the fairness section shows it, and a requirement with each can gate on it.",
            )
    for index, rule in enumerate(spec.requirements):
        if spec.registry[rule.metric].compares_groups:
            yield from _requirement(spec, rule, ("requirements", index))
