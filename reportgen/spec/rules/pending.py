"""What `outcomes: pending` excludes."""

from reportgen.spec.models import Spec
from reportgen.spec.tree import Problems

_UNTIL = "and data.test.outcomes is pending. Remove it until the labels arrive."


def pending_problems(spec: Spec) -> Problems:
    for role, source in spec.data.by_role().items():
        if role != "test" and source.outcomes == "pending":
            cure = "Remove it. Earlier scores without labels can be data.reference."
            yield ("data", role, "outcomes"), f"pending applies only to test. {cure}"
    if not spec.is_pending:
        return
    if spec.task == "multilabel":
        yield (
            ("data", "test", "outcomes"),
            "pending does not fit task: multilabel. Audit one label.",
        )
    for key in ("labels", "matrix", "sampled_by"):
        if getattr(spec.data.test, key) is not None:
            yield ("data", "test", key), f"is for cases whose truth is known, {_UNTIL}"
    for key in ("challengers", "discover", "production_prevalence"):
        if getattr(spec, key):
            yield (key,), f"needs the truth, {_UNTIL}"
    for key in ("sample", "show"):
        if spec.review and getattr(spec.review, key):
            yield ("review", key), f"picks mistakes, which needs the truth, {_UNTIL}"
    for index, rule in enumerate(spec.requirements):
        if rule.metric == "flag_rate" and rule.each is not None and rule.of_class is not None:
            yield (
                ("requirements", index, "class"),
                "does not fit each while data.test.outcomes is pending. Name that class as "
                "positive_class, and remove this.",
            )
