"""The classes of rows that have no truth yet."""

from dataclasses import replace

from reportgen.prepare.labels.classes import LabelTexts, Spelt, decide_classes
from reportgen.prepare.layout import AUDITED
from reportgen.spec.free_text import UNREAD
from reportgen.spec.models import Spec
from reportgen.spec.renames import as_true_label, class_named
from reportgen.spec.rules import columns_for
from reportgen.tasks import Classes


def presumed_classes(spec: Spec, written: LabelTexts, spelt: Spelt) -> Classes:
    """Those that the spec, the model or the proxy names. `written.truth` is the proxy's."""
    answers = [spelt["prediction"].get(raw) for raw in written.predictions.get(AUDITED, ())]
    seen = [name for name in (*spelt["truth"].values(), *answers) if name and name != UNREAD]
    named = [*seen, *(columns_for(spec, "test").probabilities or ())]
    if spec.positive_class and not class_named(spec.rename, spec.positive_class, named):
        seen.append(as_true_label(spec.rename, spec.positive_class))
    # Only the truth can tell a stray answer from a third class.
    lenient = spec.model_copy(update={"task": None}) if spec.task == "binary" else spec
    as_truth: Spelt = {**spelt, "truth": {name: name for name in seen}}
    return decide_classes(lenient, replace(written, truth=seen), as_truth)
