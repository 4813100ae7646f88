"""The classes of rows that have no truth yet: pending cases, and those drawn for labelling."""

from reportgen.prepare.labels.classes import LabelTexts, Spelt, decide_classes
from reportgen.prepare.layout import AUDITED
from reportgen.spec.free_text import UNREAD
from reportgen.spec.models import Spec
from reportgen.spec.renames import as_true_label, class_named
from reportgen.spec.rules import columns_for
from reportgen.tasks import Classes


def presumed_classes(spec: Spec, written: LabelTexts, spelt: Spelt, is_audited: bool) -> Classes:
    """`written.truth` stands in for the truth: it is the other sources' labels, or the proxy's.

    An audit reports on these classes, so it takes the model's answers only where nothing stands
    in. A draw only sorts the cases, and takes whatever may prove to be a class.
    """
    labels = set(spelt["truth"].values())
    if not (is_audited and labels):
        answers = (spelt["prediction"].get(one) for one in written.predictions.get(AUDITED, ()))
        labels |= {name for name in answers if name and name != UNREAD}
        wanted, scored = spec.positive_class, columns_for(spec, "test").probabilities or ()
        is_complete = is_audited and (len(labels) > 1 or scored)
        if wanted and not is_complete and not class_named(spec.rename, wanted, [*labels, *scored]):
            labels.add(as_true_label(spec.rename, wanted))
    if spec.task == "binary" and not is_audited:
        # Only the truth can tell a stray answer from a third class.
        spec = spec.model_copy(update={"task": None})
    return decide_classes(spec, written, spelt, labels)
