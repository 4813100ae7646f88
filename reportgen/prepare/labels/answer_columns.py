"""The columns that hold a model's answers, each read in that model's own way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from reportgen import limits
from reportgen.errors import InputError
from reportgen.labels import canonical
from reportgen.prepare.labels import free_text
from reportgen.prepare.labels.classes import read_answers
from reportgen.prepare.labels.ranks import listed_answers
from reportgen.prepare.layout import Model
from reportgen.prepare.lookups import Lookup
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores.hand_over import handed_texts
from reportgen.prepare.selection import filters
from reportgen.spec.models import Spec
from reportgen.tables.cells import HANDED


def label_texts(rows: Rows, key: str, too_many: InputError) -> list[str]:
    raws = rows.distinct(key, filters.LABEL_SPELLINGS, too_many)
    if len({canonical(raw) for raw in raws} - {""}) > limits.CLASSES:
        raise too_many
    return list(raws)


@dataclass(frozen=True)
class AnswerColumn:
    model: Model
    # The key of the answer's code and that of its text, and its place if the text is a list.
    code: str
    text: str
    place: int | None

    def written(self, rows: Rows) -> dict[str, str]:
        """Each text of the column, and the answer in it."""
        if self.place is not None:
            return listed_answers(rows, self.text, self.place)
        too_many = filters.too_many_classes(rows, self.text)
        if self.model.free_text:
            too_many = free_text.too_many_labels(rows, self.text, self.model)
        return {raw: raw for raw in label_texts(rows, self.text, too_many)}


def answer_columns(rows: Rows, model: Model) -> Iterator[AnswerColumn]:
    yield AnswerColumn(model, model.name, model.prediction, 0 if model.predicts_from_list else None)
    for place, (code, text) in enumerate(model.top.items()):
        if rows.has(text):
            yield AnswerColumn(model, code, text, place if model.ranks_in_list else None)


@dataclass(frozen=True)
class ReadAnswers:
    """One column's answers, as its own model's are read."""

    column: AnswerColumn
    # Those that are no hand-over, as they are written.
    given: list[str]
    # By the column's text: the answer as it is read, or None for a hand-over.
    read: dict[str, str | None]

    @classmethod
    def of(
        cls,
        spec: Spec,
        rows: Rows,
        column: AnswerColumn,
        truth: Sequence[str],
        known: Sequence[str],
    ) -> "ReadAnswers":
        written = column.written(rows)
        handed = handed_texts(spec, column.model, written.values())
        given = [answer for answer in dict.fromkeys(written.values()) if answer not in handed]
        read = read_answers(spec, column.model, given, truth, known)
        return cls(column, given, {text: read.get(answer) for text, answer in written.items()})

    @property
    def labels(self) -> list[str]:
        return [label for label in dict.fromkeys(self.read.values()) if label is not None]

    def lookup(self, rows: Rows, codes: Mapping[str, int]) -> Lookup:
        own = {
            text: HANDED if label is None else codes[label]
            for text, label in self.read.items()
            if label is None or label in codes
        }
        return Lookup(rows.engine, self.column.text, self.column.code, own)
