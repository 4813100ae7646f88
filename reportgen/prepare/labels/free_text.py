"""From answers in free text to labels. The engine reads the texts, and Python only the labels."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

import narwhals as nw

from reportgen import limits
from reportgen.errors import InputError, listing
from reportgen.labels import canonical, normalize
from reportgen.prepare.expressions import how_many
from reportgen.prepare.labels.quoting import is_harmless, sizes_by
from reportgen.prepare.layout import Model
from reportgen.prepare.rows import Rows
from reportgen.sources.base import Frame
from reportgen.spec.free_text import UNREAD, FreeText
from reportgen.spec.models import Spec, smallest_stored
from reportgen.spec.patterns import Pattern

_BLANKS = " \t\r\n\u00a0\u200b\u3000\ufeff"
_SHOWN_CHARACTERS = 39
_MOST_SHOWN = 5
# A number's sign and decimal point are no punctuation: -1 is not 1.
_NUMBER_OR_SYMBOL = re.compile(r"(?P<number>(?<!\w)-?\.?\d+(?:\.\d+)?)|[\W_]")


def _unread_key(model_name: str) -> str:
    return f"{model_name}_unread"


def _with_label(rows: Rows, frame: Frame, model: Model, pattern: Pattern) -> Frame:
    text, match_key = nw.col(model.prediction), f"{model.name}_match"
    frame = frame.with_columns(text.str.strip_chars(_BLANKS))
    frame = rows.engine.last_match(frame, model.prediction, pattern, match_key)
    label = nw.col(match_key).fill_null("").str.strip_chars(_BLANKS)
    is_unread = (label == "") & (text.fill_null("") != "")
    # One character more than is shown tells whether the answer goes on.
    opening = nw.when(is_unread).then(text.str.slice(0, _SHOWN_CHARACTERS + 1))
    return frame.with_columns(
        nw.when(is_unread).then(nw.lit(UNREAD)).otherwise(label).alias(model.prediction),
        opening.alias(_unread_key(model.name)),
    ).drop(match_key)


def extract_labels(spec: Spec, rows: Rows, models: Sequence[Model]) -> None:
    """Put the label that the pattern finds in place of each answer. An empty one stays empty."""
    patterns = [(model, model.pattern) for model in models if model.pattern]
    if not patterns:
        return

    def with_labels(frame: Frame) -> Frame:
        for model, pattern in patterns:
            frame = _with_label(rows, frame, model, pattern)
        return frame

    rows.rewrite(with_labels)
    for model, pattern in patterns:
        label = nw.col(model.prediction)
        is_read = (label != UNREAD) & (label != "")
        if rows.summary(read=how_many(is_read))["read"]:
            continue
        if unread := _commonest_unread(spec, rows, model.name):
            cure, own_key = "Correct the pattern.", f"{model.answers_key}.pattern"
            if pattern.spec_key != own_key:
                cure = f"Set {own_key} to a pattern for them, or to null if they are plain labels."
            raise InputError(
                f"{rows.table.name}: {pattern.spec_key} reads none of the answers in the column "
                f"{rows.column(model.prediction)}, such as {listing(map(_shortened, unread))}. "
                f"{cure}"
            )


def _commonest_unread(spec: Spec, rows: Rows, model_name: str) -> dict[str, float]:
    """How the answers that the pattern cannot read begin, and how many do so."""
    key = _unread_key(model_name)
    if key not in rows.frame.collect_schema():
        return {}
    sizes = sizes_by(spec, rows, rows.frame.filter(~nw.col(key).is_null()), key)
    commonest = sizes.filter(nw.col("size") > 0).sort("size", key, descending=[True, False])
    return {one[key]: one["size"] for one in rows.engine.records(commonest.head(_MOST_SHOWN))}


def quotable_unread(spec: Spec, rows: Rows, model: Model) -> list[str]:
    if model.pattern is None:
        return []
    return [
        _shortened(text)
        for text, size in _commonest_unread(spec, rows, model.name).items()
        if size >= smallest_stored(spec) or is_harmless(spec, text)
    ]


def _shortened(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"


def too_many_labels(rows: Rows, key: str, model: Model) -> InputError:
    return InputError(
        f"{rows.table.name}: the answers in the column {rows.column(key)} give more than the limit "
        f"of {limits.CLASSES:,} labels. Set {model.answers_key}.pattern so that its ( ) holds the "
        "label alone."
    )


def _space_for_punctuation(symbol: re.Match[str]) -> str:
    text = symbol[0]
    if symbol["number"]:
        return text
    # Markdown's backtick is no punctuation to Unicode.
    return " " if text == "`" or unicodedata.category(text).startswith("P") else text


def _plain(label: str, ignore: Collection[str]) -> str:
    if "punctuation" in ignore:
        words = _NUMBER_OR_SYMBOL.sub(_space_for_punctuation, label).split()
        label = canonical(" ".join(words)) or label
    return normalize(label) if "case" in ignore else label


def respelt(
    answers: FreeText | None, raws: Iterable[str], vocabularies: Sequence[Iterable[str]]
) -> dict[str, str]:
    """Each answer's label, as spelt by the first vocabulary that has one like it."""
    labels = {raw: canonical(raw) for raw in raws}
    if answers is None or not answers.ignore:
        return labels
    ignore = answers.ignore
    indexes = []
    for vocabulary in vocabularies:
        by_plain: dict[str, set[str]] = {}
        for name in vocabulary:
            by_plain.setdefault(_plain(name, ignore), set()).add(name)
        indexes.append(by_plain)

    def respell(label: str) -> str:
        plain = _plain(label, ignore)
        for by_plain in indexes:
            alike = by_plain.get(plain, set())
            if label in alike:
                return label
            if len(alike) == 1:
                return next(iter(alike))
            if alike:
                # "C#." could be C# or C. Brackets keep it from passing for either.
                return f"({label})"
        return plain

    return {raw: label if label == UNREAD else respell(label) for raw, label in labels.items()}
