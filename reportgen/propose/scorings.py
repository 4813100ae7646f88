"""Readings of the model's numbers: probabilities, a vector, a score, or a confidence."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from reportgen.labels import match, normalize
from reportgen.prepare.expressions import SUM_TOLERANCE
from reportgen.propose import names
from reportgen.propose.names import hint
from reportgen.propose.pairings import Pairing, numbered_labels
from reportgen.propose.profiles import Column, TableProfile
from reportgen.propose.trial import Trial, best_matches, class_auc, try_scores

_ROUNDING_ERROR = 1e-4
# A score's AUC against the decisions that were cut from it. Rounding can tie a few rows.
_SEPARATES = 0.999
# With fewer rows, numbers may separate the labels by chance.
FEW_ROWS = 30
# From this share neither class is rare, and the one that the score rises with is the likelier aim.
_BALANCED = 0.4


@dataclass(frozen=True)
class Scoring:
    key: str  # Under `columns`: probabilities, score or confidence.
    columns: list[Column]
    # On the sampled rows, numbers that rise with each class.
    by_class: dict[str, list[float]]
    # The class of each of `columns`, or of each position of a vector.
    order: list[str] = field(default_factory=list)
    # A vector's own labels, to classes.
    codes: dict[str, str] = field(default_factory=dict)
    kind: str = "probability"
    # For a score: the class to look for, and whether the score falls with it.
    positive: str | None = None
    lower: bool = False

    def trial(self, pairing: Pairing) -> Trial:
        return try_scores(pairing.true_labels, self.by_class)

    def reproduces(self, labels: list[str]) -> bool:
        """Whether the labels are these numbers' own verdict: a cut, or the largest of each row."""
        if self.key == "confidence":
            return False
        if len(self.by_class) <= 2:
            return all(class_auc(labels, c, own) >= _SEPARATES for c, own in self.by_class.items())
        rows = zip(*self.by_class.values(), strict=True)
        by_row = (dict(zip(self.by_class, row, strict=True)) for row in rows)
        return not any(
            label in row and row[label] < max(row.values())
            for label, row in zip(labels, by_row, strict=True)
        )


def sampled_range(column: Column) -> tuple[float, float]:
    numbers = [number for number in column.numbers if not math.isnan(number)]
    return min(numbers, default=math.inf), max(numbers, default=math.inf)


def whole_range(profile: TableProfile, column: Column) -> tuple[float, float]:
    (span,) = profile.spans([column])
    is_read = span.high is not None and math.isfinite(span.high)
    return (span.low, span.high) if is_read else sampled_range(column)


def _within(bounds: tuple[float, float], most: float) -> bool:
    low, high = bounds
    return low >= -_ROUNDING_ERROR and high <= most + _ROUNDING_ERROR


def _as_column_name(text: str) -> str:
    """R and SQL put a dot or an underscore in place of a space or a sign."""
    return re.sub(r"\W", "_", normalize(text))


def _add_up(columns: list[Column]) -> bool:
    sums = map(sum, zip(*(column.numbers for column in columns), strict=True))
    return not any(abs(total - 1) > SUM_TOLERANCE for total in sums)


def _families(numbers: list[Column], labels: list[str]) -> Iterator[dict[str, Column]]:
    """Columns such as p_cat and p_dog: one prefix and suffix around every label."""
    for spelt in (str, normalize, _as_column_name):
        # Without their signs, A+ and A- are one name.
        if len(set(map(spelt, labels))) == len(labels):
            yield from _spelt_families(numbers, labels, spelt)


def _spelt_families(
    numbers: list[Column], labels: list[str], spelt: Callable[[str], str]
) -> Iterator[dict[str, Column]]:
    by_name = {spelt(column.name): column for column in numbers}
    for name in by_name:
        before, first_label, after = name.rpartition(spelt(labels[0]))
        wanted = {label: before + spelt(label) + after for label in labels}
        if not first_label or len(by_name.keys() & wanted.values()) < len(labels):
            continue
        family = {label: by_name[own] for label, own in wanted.items()}
        if not any(column.fractional for column in family.values()):
            continue
        # The model may know classes of which the file has no case.
        unseen = {
            column.name[len(before) :].removesuffix(column.name[len(own) - len(after) :]): column
            for own, column in by_name.items()
            if before and own.startswith(before) and own.endswith(after)
            if own not in wanted.values()
        }
        is_whole = _add_up([*family.values()]) or not _add_up([*family.values(), *unseen.values()])
        yield family if is_whole else family | unseen


def _learnt_order(pairing: Pairing, positions: list[list[float]]) -> list[str] | None:
    """The class at each position: a number is its own position, and a name is found by trial."""
    numbers = [str(position) for position in range(len(positions))]
    if pairing.classes.keys() <= set(numbers):
        return numbers
    signals = dict(zip(numbers, positions, strict=True))
    matches = best_matches(pairing.decisions, signals) if pairing.prediction else None
    matches = matches or best_matches(pairing.true_labels, signals)
    return list(matches.values()) if matches else None


def _probability_columns(pairing: Pairing, free: list[Column]) -> Iterator[Scoring]:
    numbers = [c for c in free if c.numeric and _within(sampled_range(c), 1)]
    for family in _families(numbers, list(pairing.classes)):
        by_class = {label: column.numbers for label, column in family.items()}
        yield Scoring("probabilities", list(family.values()), by_class, list(family))
    positions = [str(position) for position in range(len(pairing.classes))]
    if set(positions) == pairing.classes.keys():
        return
    unlabelled = [list(family.values()) for family in _families(numbers, positions)]
    # R writes A+ and A- as `A.` and `A..1`, so only a trial tells them apart.
    if len(stems := set(map(_as_column_name, pairing.classes))) < len(positions):
        alike = [c for c in numbers if any(stem in _as_column_name(c.name) for stem in stems)]
        unlabelled += [alike] if len(alike) == len(positions) else []
    for columns in unlabelled:
        order = _learnt_order(pairing, [column.numbers for column in columns])
        if order and _add_up(columns):
            by_class = {label: c.numbers for label, c in zip(order, columns, strict=True)}
            yield Scoring("probabilities", columns, by_class, order)


def _vector(pairing: Pairing, column: Column) -> Iterator[Scoring]:
    rows = [{str(key): p for key, p in (vector or {}).items()} for vector in column.vectors]
    keys = list(dict.fromkeys(key for vector in column.vectors for key in vector or ()))
    is_positional = isinstance(keys[0], int)
    labels = [str(key) for key in (range(max(map(int, keys)) + 1) if is_positional else keys)]
    numbers = {k: [row.get(k, 0.0) if row else math.nan for row in rows] for k in labels}
    if is_positional:
        if order := _learnt_order(pairing, list(numbers.values())):
            by_class = dict(zip(order, numbers.values(), strict=True))
            yield Scoring("probabilities", [column], by_class, order)
        return
    codes = {label: match(label, pairing.classes) or label for label in labels}
    if not pairing.classes.keys() <= set(codes.values()):
        codes = numbered_labels(labels)
    if not pairing.classes.keys() <= set(codes.values()):
        codes = best_matches(pairing.true_labels, numbers) or {}
    if codes:
        by_class = {codes[label]: numbers[label] for label in labels}
        renamed = {label: name for label, name in codes.items() if label != name}
        yield Scoring("probabilities", [column], by_class, codes=renamed)


def _kind(profile: TableProfile, column: Column) -> str:
    if any(text.endswith("%") for text in column.sample):
        return "percent"
    bounds = whole_range(profile, column)
    if _within(bounds, 1):
        return "probability"
    is_percent = _within(bounds, 100) and hint(column.name, names.PROBABILITY)
    return "percent" if is_percent else "rank"


def _named_class(column: Column, pairing: Pairing) -> str | None:
    """The class in a name such as `prob_legit`. Of `fraud` and `not fraud`, the longer."""
    name = names.phrase(column.name)
    named = [label for label in pairing.classes if names.phrase(label) in name]
    # In `model_1_score` the number is no class.
    named = [t for t in named if not t.lstrip("-").isdecimal() or column.name.endswith(t)]
    if len({tuple(names.words(label)) for label in named}) < len(named):
        # Only a sign tells them apart, as in A+ and A-.
        named = [label for label in named if normalize(label) in normalize(column.name)]
    return max(named, key=len, default=None)


def _as_score(pairing: Pairing, column: Column, kind: str, lower: bool) -> Scoring:
    positive = pairing.positive
    is_balanced = pairing.classes[positive] >= _BALANCED * pairing.classes.total()
    if lower and is_balanced and pairing.given_positive is None:
        (positive,) = pairing.classes.keys() - {positive}
        lower = False
    rising = [-number if lower else number for number in column.numbers]
    return Scoring("score", [column], {positive: rising}, kind=kind, positive=positive, lower=lower)


def _as_confidence(pairing: Pairing, column: Column, kind: str) -> Scoring:
    whole = 100 if kind == "percent" else 1
    rows = list(zip(pairing.decisions, column.numbers, strict=True))
    by_class = {
        label: [number if decision == label else whole - number for decision, number in rows]
        for label in pairing.classes
    }
    return Scoring("confidence", [column], by_class, kind=kind)


def _is_top_probability(column: Column, kind: str, classes: int) -> bool:
    """The largest of several probabilities never falls below an equal share."""
    whole = 100 if kind == "percent" else 1
    return kind != "rank" and sampled_range(column)[0] >= whole / classes - _ROUNDING_ERROR


def _single_column(profile: TableProfile, pairing: Pairing, column: Column) -> Iterator[Scoring]:
    kind, positive = _kind(profile, column), pairing.positive
    is_given = column.name == profile.roles.score
    is_output = is_given or names.is_model_output(column.name) or not profile.shape.has_header
    is_top = _is_top_probability(column, kind, len(pairing.classes))
    named_confidence = bool(hint(column.name, names.CONFIDENCE))
    if len(pairing.classes) > 2:
        if pairing.prediction and is_output and kind != "rank" and (is_top or named_confidence):
            yield _as_confidence(pairing, column, kind)
        elif pairing.prediction and is_given and pairing.given_positive:
            yield _as_score(pairing, column, kind, lower=False)
        return
    named_class = _named_class(column, pairing)
    if named_class is not None:
        directions = [named_class != positive]
    elif pairing.prediction is None:
        # Without the decision, a confidence cannot be turned into a score.
        directions = [] if is_top and (named_confidence or not is_given) else [False, True]
    else:
        agreement = class_auc(pairing.decisions, positive, column.numbers)
        separates = max(agreement, 1 - agreement) >= _SEPARATES
        directions = [agreement < 0.5]
        if is_output and kind != "rank":
            confidence = _as_confidence(pairing, column, kind)
            implied = class_auc(pairing.decisions, positive, confidence.by_class[positive])
            fits = is_top or implied >= _SEPARATES
            if fits and (not separates or (is_top and len(column.sample) < FEW_ROWS)):
                yield confidence
                return
        if not (separates or is_given) and (named_confidence or not is_output):
            return
    for lower in directions:
        yield _as_score(pairing, column, kind, lower)


def _own_first(profile: TableProfile, columns: list[Column]) -> list[Column]:
    """Of several models' numbers, first those that are named like the decision."""
    return sorted(columns, key=lambda c: -names.shared_words(c.name, profile.roles.prediction))


def score_columns(profile: TableProfile, pairing: Pairing) -> list[Column]:
    """Columns that may hold one number from the model, the likeliest first."""
    if given := profile.column(profile.roles.score):
        return [given] if given.numeric else []
    taken = (pairing.truth, pairing.prediction, pairing.count)
    numbers = [c for c in profile.columns if c.numeric and c not in taken]
    vocabulary = f"{names.SCORE} {names.PREDICTION} output"
    named = [c for c in numbers if hint(c.name, vocabulary if c.fractional else names.SCORE)]
    if outputs := [column for column in named if names.is_model_output(column.name)]:
        named = outputs
    if named:
        return _own_first(profile, sorted(named, key=lambda c: -hint(c.name, vocabulary)))
    shares = [c for c in numbers if c.fractional and _within(sampled_range(c), 1)]
    return shares if len(shares) == 1 else []


def scorings(profile: TableProfile, pairing: Pairing) -> Iterator[Scoring]:
    """The likeliest first."""
    if len(pairing.classes) < 2:
        return
    free = [c for c in profile.columns if c not in (pairing.truth, pairing.prediction)]
    given = profile.column(profile.roles.score)
    of_a_class: set[Column] = set()
    for scoring in _probability_columns(pairing, _own_first(profile, free)):
        if given is None or given in scoring.columns:
            of_a_class.update(scoring.columns)
            yield scoring
    vectors = [column for column in free if column.vectors and given in (None, column)]
    for column in sorted(vectors, key=lambda column: -hint(column.name, names.PROBABILITY)):
        yield from _vector(pairing, column)
    for column in score_columns(profile, pairing):
        if column not in of_a_class:
            yield from _single_column(profile, pairing, column)
