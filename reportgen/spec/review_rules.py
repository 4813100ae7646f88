"""The rules on the keys that take single cases out of the data."""

from reportgen.spec.answers import tested_columns
from reportgen.spec.models import Spec
from reportgen.spec.tree import Problems


def review_problems(spec: Spec) -> Problems:
    review = spec.review
    if review is None:
        return
    if review.columns and not (review.sample or review.show):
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
