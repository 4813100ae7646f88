"""A cheap label on every case, such as an LLM judge's, as class codes."""

from collections.abc import Iterable

import narwhals as nw

from reportgen.errors import InputError, listing
from reportgen.labels import as_yaml, canonical, match
from reportgen.prepare.expressions import how_many
from reportgen.prepare.labels.free_text import respelt
from reportgen.prepare.layout import PROXY, PROXY_TEXT
from reportgen.prepare.rows import Rows
from reportgen.prepare.selection.filters import LABEL_SPELLINGS
from reportgen.spec.free_text import FreeText
from reportgen.spec.models import Spec
from reportgen.spec.renames import SIDES, renames_for
from reportgen.tasks import Classes

# A proxy only sorts cases into strata, so a generous reading cannot bias the corrected figures.
_LOOSELY = FreeText(ignore=["case", "punctuation"])
_MOST_SPELT_OUT = 10


def _labels(spec: Spec, raws: Iterable[str], classes: Classes) -> dict[str, str]:
    """Each text's label: as the truth is spelt, or else as the model's answers are."""
    of_truth, of_answers = (renames_for(spec.rename, side) for side in SIDES)
    labels = {}
    spelt = respelt(_LOOSELY, filter(canonical, raws), [[*of_truth, *classes.labels], of_answers])
    for raw, label in spelt.items():
        if label in of_truth or label not in classes.names:
            label = of_truth.get(label) or of_answers.get(label, label)
        labels[raw] = match(label, classes.names) or label
    return labels


def _no_class(label: str, classes: Classes, role: str) -> str:
    fault = f"is no class; the classes are {listing(classes.names)}."
    as_class = "list every class under classes"
    if label in classes.strays:
        fault = "is also an answer of a model, but no labelled case has it."
        if len(classes) < _MOST_SPELT_OUT:
            as_class = f"add 'classes: [{', '.join(map(as_yaml, [*classes.names, label]))}]'"
    return (
        f"{fault} If it is a class, {as_class}. If it is another spelling, map it under rename. "
        f"If it means that there is no verdict, list it under data.{role}.missing."
    )


def _refuse_useless(rows: Rows) -> None:
    """It must be on labelled cases and on unlabelled ones, to carry over from those to these."""
    has_proxy, is_open = ~nw.col(PROXY).is_null(), nw.col("truth").is_null()
    kinds = {"open": is_open, "judged": is_open & has_proxy, "both": ~is_open & has_proxy}
    seen = rows.summary(**{name: how_many(kind) for name, kind in kinds.items()})
    if seen["both"] and (seen["judged"] or not seen["open"]):
        return
    raise InputError(
        f"{rows.holder(PROXY_TEXT).table.name}: the column {rows.column(PROXY_TEXT)} has no value "
        f"for any case {'without' if seen['both'] else 'with'} a true label. A proxy is for every "
        "case, labelled or not. Fill it in, or remove columns.proxy."
    )


def add_proxy_codes(spec: Spec, rows: Rows, classes: Classes, role: str) -> None:
    """A blank stays one, and such cases are a stratum."""
    too_many = InputError(
        f"{rows.holder(PROXY_TEXT).table.name}: the column {rows.column(PROXY_TEXT)} has too many "
        "values to be classes. Name a column that holds the verdict alone as columns.proxy."
    )
    labels = _labels(spec, rows.distinct(PROXY_TEXT, LABEL_SPELLINGS, too_many), classes)
    code = {name: index for index, name in enumerate(classes.names)}
    for raw, label in labels.items():
        if label not in code:
            raise rows.text_refusal(PROXY_TEXT, raw, _no_class(label, classes, role))
    rows.look_up(PROXY_TEXT, PROXY, {raw: code[label] for raw, label in labels.items()})
    _refuse_useless(rows)
