"""What a labelled sample and a proxy need, and what they exclude."""

from reportgen.spec.models import Spec
from reportgen.spec.tree import Problems


def sampling_problems(spec: Spec) -> Problems:
    for role, source in spec.data.by_role().items():
        columns, at = spec.columns.overridden(source.columns), ("data", role, "sampled_by")
        late = source.labels
        if late and late.drawn and (source.sampled_by is None or late.join == "position"):
            yield ("data", role, "labels", "drawn"), "needs sampled_by and a join by id. Add them."
        if source.sampled_by is None:
            if role == "test" and columns.proxy is not None:
                yield (
                    ("columns", "proxy"),
                    "is corrected by people's labels on a random sample. Name their column as "
                    "truth, and set data.test.sampled_by to [].",
                )
        elif role in ("train", "reference"):
            yield at, "applies only to test, validation and previous. Remove it."
        elif spec.task == "multilabel":
            yield at, "does not fit task: multilabel. Audit one label, or give columns.weight."
        elif columns.weight is not None:
            yield at, "derives the weights, and columns.weight gives them. Remove one of the two."
        elif source.matrix is not None:
            yield at, "needs the unlabelled cases too, which a matrix lacks. Give the rows."
        elif source.labels is not None and source.labels.absent is not None:
            yield at, "leaves unlisted cases without a label, so remove it or labels.absent."
        elif source.outcomes == "passed_only":
            yield at, "does not fit outcomes: passed_only. Leave the flagged cases out with where."
