"""What a list of annotators under `columns.truth` excludes."""

from reportgen.spec.models import Spec
from reportgen.spec.tree import Problems


def annotator_problems(spec: Spec) -> Problems:
    for role, source in spec.data.by_role().items():
        columns = spec.columns.overridden(source.columns)
        if source.labels is not None:
            columns = columns.overridden(source.labels.columns)
        if not isinstance(columns.truth, list):
            continue
        one_column = "Name one column of settled labels as truth."
        if spec.task == "multilabel":
            yield (
                ("task",),
                "multilabel does not fit a list of annotators under columns.truth. Name one "
                "column of sets, or map each label to its column.",
            )
            return
        if source.sampled_by is not None:
            yield (
                ("data", role, "sampled_by"),
                "does not fit a list of annotators under columns.truth, since a tied case would "
                f"stand for others that have no truth. {one_column}",
            )
        elif source.outcomes == "passed_only":
            yield (
                ("data", role, "outcomes"),
                f"passed_only does not fit a list of annotators under columns.truth. {one_column}",
            )
