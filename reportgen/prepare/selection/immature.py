"""The test data's rows that are too recent for a label.

They judge nothing, so nothing in them refuses the audit. What cannot be used is counted.
"""

from dataclasses import replace

import narwhals as nw

from reportgen import limits
from reportgen.errors import InputError
from reportgen.prepare.dataset import Amount, Dataset, Immature
from reportgen.prepare.fields import layout_of
from reportgen.prepare.groups.bands import add_grades
from reportgen.prepare.labels.class_codes import add_class_codes
from reportgen.prepare.layout import COUNT, WEIGHT, Model
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores.decisions import Answers, add_answers
from reportgen.prepare.scores.vectors import with_vectors_spread
from reportgen.spec.models import Spec
from reportgen.tables.counts import Ledger
from reportgen.tables.requests import ReadRequest


def _is_usable(rows: Rows, model: Model, answers: Answers) -> nw.Expr:
    assert answers.decision is not None
    usable = ~nw.col(answers.decision).is_null()
    if answers.score is not None:
        widest = (-limits.LARGEST_NUMBER, limits.LARGEST_NUMBER)
        usable &= nw.col(answers.score).is_between(
            *(model.scale.ends if model.scale.is_share else widest)
        )
    for key in filter(rows.has, (WEIGHT, COUNT)):
        usable &= nw.col(key).is_between(0, limits.LARGEST_NUMBER)
    return usable.fill_null(False)


def immature_of(spec: Spec, reading: ReadRequest, rows: Rows, test: Dataset) -> Immature:
    """`spec` is as the test data's was before its vectors were spread."""
    spec, every_row = spec.model_copy(update={"challengers": {}}), rows.count
    classes = replace(test.classes, strays=list(test.classes.strays))
    try:
        spec = with_vectors_spread(spec, rows, layout_of(spec, reading, "test"), "test")
        layout = layout_of(spec, reading, "test")
        add_class_codes(spec, reading, rows, None, layout, "early", classes)
        (answers,) = add_answers(spec, rows, layout.models, classes, Ledger({}, {}, {}), True)
        grades = add_grades(rows, test.grades)
    except InputError:
        return Immature(every_row, every_row, None)
    unusable = rows.keep_only(_is_usable(rows, layout.models[0], answers))
    amounts = list(filter(rows.has, (WEIGHT, COUNT)))
    for key in amounts:
        rows.keep_only(nw.col(key) > 0)
    if not rows.count:
        return Immature(every_row, unusable, None)
    largest = {key: Amount(key, rows.summary(top=nw.col(key).max())["top"]) for key in amounts}
    data = Dataset(
        engine=rows.engine,
        frame=rows.frame,
        rows=rows.count,
        tables=test.tables,
        classes=classes,
        answers=[answers],
        dimensions={},
        weight=largest.get(WEIGHT),
        count=largest.get(COUNT),
        costs={},
        ledger=test.ledger,
        grades=grades,
    )
    return Immature(every_row, unusable, data)
