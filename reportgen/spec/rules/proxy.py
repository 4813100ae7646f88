"""A proxy is a third opinion, beside the truth and the model's answer."""

from reportgen.labels import normalize
from reportgen.spec.models import Spec
from reportgen.spec.tree import Problems


def proxy_problems(spec: Spec) -> Problems:
    for role, source in spec.data.by_role().items():
        columns = spec.columns.overridden(source.columns)
        if source.labels and source.labels.columns.proxy is not None:
            yield (
                ("data", role, "labels", "columns", "proxy"),
                "has no effect here. Set columns.proxy, which either table may hold.",
            )
        if columns.proxy is None or source.sampled_by is None:
            continue
        at = ("data", role, "columns", "proxy") if source.columns.proxy else ("columns", "proxy")
        # A label file's truth is another column, whatever its name.
        others = {
            "truth": None if source.labels else columns.truth,
            "prediction": columns.prediction,
        }
        for key, column in others.items():
            if isinstance(column, str) and normalize(column) == normalize(columns.proxy):
                yield (
                    at,
                    f"names the same column as {key}. Name people's labels as truth, the audited "
                    "model's answers as prediction and the judge's as proxy, or remove proxy.",
                )
