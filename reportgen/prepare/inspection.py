"""Refusing bad values, and accounting for missing ones, in one pass over the rows."""

from dataclasses import dataclass
from datetime import date

import narwhals as nw

from reportgen import limits
from reportgen.errors import InputError, quote
from reportgen.prepare.expressions import SUM_TOLERANCE, balanced_sum, how_many
from reportgen.prepare.labels.sets import ReadSets
from reportgen.prepare.layout import AUDITED, CLUSTER, COUNT, TIED, WEIGHT, Layout, Model
from reportgen.prepare.rows import POSITION, Rows
from reportgen.prepare.scores.internal import (
    refuse_probabilities_as_percents,
    refuse_unsound_confidences,
)
from reportgen.prepare.scores.vectors import refuse_sorted_vectors
from reportgen.scales import PROBABILITY
from reportgen.sources.base import currency_key, raw_key
from reportgen.spec.sources import Source
from reportgen.tables.cells import HANDED
from reportgen.tables.counts import Ledger
from reportgen.tasks import Classes

_ROUNDING = SUM_TOLERANCE + 1e-9
_LARGEST_SCORE = 1e300
_SMALLEST_WEIGHTS = 1e-40
_SCORE_OUTSIDE = {
    "probability": "is outside 0 to 1, so it is no probability. Correct it, or set score_kind to "
    "percent (0 to 100), logit or rank.",
    "percent": "is outside 0 to 100, so it is no percentage. Correct it, or set score_kind to "
    "logit or rank.",
}
_AS_WRONG = """ To count an empty answer as wrong, add 'rename: {prediction: {"": empty}}'."""
_DIRECTION = " If a low score means positive, also set score_direction to lower."
_CONFIDENCE_OUTSIDE = {
    "probability": "is outside 0 to 1, so it is no probability. Correct it, or set score_kind to "
    "percent.",
    "percent": "is outside 0 to 100, so it is no percentage. Correct it.",
}


def refuse_mixed_currencies(rows: Rows, role: str) -> None:
    """Only the rows that are kept count, so `where` can choose one currency."""
    for key in rows.table.mixed_currencies:
        currency = nw.col(currency_key(key))
        named = rows.traced().filter(~currency.is_null())
        if len(rows.engine.records(named.select(currency).unique().head(2))) < 2:
            continue
        _, first = rows.first(~currency.is_null())
        raise rows.refusal(
            currency != nw.lit(first[currency_key(key)]),
            key,
            f"is in another currency than {quote(first[raw_key(key)])} before it. Convert the "
            f"amounts to one currency, or keep one with data.{role}.where.",
        )


@dataclass(frozen=True)
class _Range:
    low: float
    high: float
    complaint: str


def _ranges(rows: Rows, models: list[Model]) -> dict[str, _Range]:
    ranges = {
        WEIGHT: _Range(0, limits.LARGEST_NUMBER, "is negative. A weight is 0 or more."),
        COUNT: _Range(0, limits.LARGEST_COUNT, "is no count. A count is from 0 to 10^15."),
    }
    for model in models:
        ranges[model.price] = _Range(0, limits.LARGEST_NUMBER, "is negative. A price is 0 or more.")
        improbable = _Range(0, 1, "is outside 0 to 1, so it is no probability. Correct it.")
        if not model.gives_sets:
            ranges |= dict.fromkeys(model.probabilities.values(), improbable)
        if model.scale.is_share:
            top, kind = model.scale.certainty, model.scale.kind
            outside = _SCORE_OUTSIDE[kind]
            hint = _DIRECTION if kind == "probability" else ""
            ranges[model.score] = _Range(0, top, outside + hint)
            ranges[model.confidence] = _Range(0, top, _CONFIDENCE_OUTSIDE[kind])
            if model.gives_sets:
                ranges |= dict.fromkeys(model.probabilities.values(), _Range(0, top, outside))
    return {key: allowed for key, allowed in ranges.items() if rows.has(key)}


def _where_missing(
    rows: Rows, layout: Layout, positive: int | None, dated: bool, source: Source
) -> dict[str, nw.Expr]:
    """For each field, where its value is missing although the audit needs it."""
    missing = {} if source.sampled_by is not None else {"truth_text": nw.col("truth").is_null()}
    if layout.votes:
        missing["truth_text"] &= ~nw.col(TIED)
    for model in layout.models:
        if rows.has(model.prediction) and not model.gives_sets:
            missing[model.prediction] = nw.col(model.name).is_null()
    for key, field in rows.table.fields.items():
        # In a column that is cut into bands, the blanks are a group.
        if field.kind == "number" and key not in layout.slices.values():
            missing[key] = nw.col(key).is_null()
    for model in layout.models:
        if model.logs_hand_overs and model.confidence in missing:
            missing[model.confidence] &= (nw.col(model.name) != HANDED).fill_null(True)
    is_positive = nw.lit(False)
    if positive is not None:
        is_positive = (nw.col("truth") == positive).fill_null(False)
    # A legitimate payment needs no amount when only a miss is priced by it.
    for outcome, key in () if source.outcomes == "pending" else layout.costs.items():
        missing[key] &= is_positive if outcome in ("tp", "fn") else ~is_positive
        missing[key] &= ~nw.col("truth").is_null()
    if rows.has(CLUSTER) and rows.table.fields[CLUSTER].required:
        missing[CLUSTER] = nw.col(CLUSTER).is_null()
    if dated:
        missing["time"] = nw.col("day").is_null()
    return missing


def _sound_probabilities(rows: Rows, models: list[Model]) -> set[str]:
    """Many columns are first checked as one. Only a fault needs a look at each of them."""
    sound = set(rows.in_memory)
    for model in models:
        keys = list(model.probabilities.values())
        are_many = model.has_many_classes and (model.scale == PROBABILITY or not model.gives_sets)
        if not are_many or not all(map(rows.has, keys)) or keys[0] in sound:
            continue
        in_range = (nw.min_horizontal(*keys) >= 0) & (nw.max_horizontal(*keys) <= 1)
        # A missing value makes the sum null, and such a row is not counted.
        if rows.summary(sound=how_many(in_range & ~_sum_is_off(model)))["sound"] == rows.count:
            sound.update(keys)
    return sound


def _sum_is_off(model: Model) -> nw.Expr:
    total = balanced_sum([nw.col(key) for key in model.probabilities.values()])
    # The labels' probabilities may have any sum. It is still null where one is missing.
    return total < 0 if model.gives_sets else (total - 1.0).abs() > _ROUNDING


def inspect(
    rows: Rows,
    layout: Layout,
    classes: Classes,
    role: str,
    source: Source,
    dated: bool,
    ledger: Ledger,
    sets: ReadSets | None = None,
) -> dict[str, float]:
    """Leave only sound rows, and give the largest magnitude in each number column it examined."""
    models = layout.models
    sound = _sound_probabilities(rows, models)
    fields = rows.table.fields.values()
    numbers = [field.key for field in fields if field.kind == "number" and field.key not in sound]
    needed = _where_missing(rows, layout, classes.positive, dated, source)
    needed |= sets.missing if sets else {}
    missing = {key: where for key, where in needed.items() if key not in sound}
    faults: dict[str, nw.Expr] = {}
    if rows.has(COUNT):
        faults[COUNT] = nw.col(COUNT) != nw.col(COUNT).round()
    for model in models:
        keys = model.probabilities.values()
        if keys and not sets and all(key in numbers for key in keys):
            faults[model.name] = _sum_is_off(model)
    seen = rows.summary(
        rows=nw.len(),  # So that the query is never empty.
        **{f"low_{key}": nw.col(key).min() for key in numbers},
        **{f"high_{key}": nw.col(key).max() for key in numbers},
        **{f"missing_{key}": how_many(where) for key, where in missing.items()},
        **{f"fault_{key}": how_many(where) for key, where in faults.items()},
    )
    largest = {key: max(-(seen[f"low_{key}"] or 0), seen[f"high_{key}"] or 0) for key in numbers}
    scores = {model.score for model in models}
    for key in numbers:
        limit = _LARGEST_SCORE if key in scores else limits.LARGEST_NUMBER
        if largest[key] > limit:
            raise rows.refusal(
                nw.col(key).abs() > limit,
                key,
                f"is not a finite number of a usable size. Correct it, or check "
                f"{rows.table.fields[key].spec_key} and data.{role}.decimal.",
            )
    for key, allowed in _ranges(rows, models).items():
        if key in sound:
            continue
        if (seen[f"low_{key}"] or 0) < allowed.low or (seen[f"high_{key}"] or 0) > allowed.high:
            outside = (nw.col(key) < allowed.low) | (nw.col(key) > allowed.high)
            raise rows.refusal(outside, key, allowed.complaint)
    if 0 < largest.get(WEIGHT, 1) < _SMALLEST_WEIGHTS:
        complaint = "is too small to compute with, as all the weights are. Scale them up."
        raise rows.refusal(nw.col(WEIGHT) > 0, WEIGHT, complaint)
    if seen.get(f"fault_{COUNT}"):
        complaint = "is no whole number. Correct it, or name the column as weight."
        raise rows.refusal(faults[COUNT], COUNT, complaint)
    for model in models:
        if seen.get(f"fault_{model.name}"):
            raise _bad_sum(rows, model, faults[model.name])

    absent = {key: where for key, where in missing.items() if seen[f"missing_{key}"]}
    if absent and source.on_missing != "drop":
        key = next(iter(absent))
        raise _missing(rows, models, key, absent[key], seen[f"missing_{key}"], role)
    if absent:
        _drop(rows, nw.any_horizontal(*absent.values(), ignore_nulls=True), role, classes, ledger)
        if source.outcomes == "pending":
            ledger.dropped, ledger.coverage = {None: sum(ledger.dropped.values())}, {}
    refuse_unsound_confidences(rows, models, classes)
    refuse_sorted_vectors(rows, models, sets.columns.truth.has[0] if sets else nw.col("truth") == 0)
    refuse_probabilities_as_percents(rows, models, classes, largest)
    if rows.has("time"):
        _note_dates(rows, ledger)
    return largest


def _bad_sum(rows: Rows, model: Model, offends: nw.Expr) -> InputError:
    place, row = rows.first(offends)
    total = sum(row[key] for key in model.probabilities.values())
    at = rows.table.fields[next(iter(model.probabilities.values()))].spec_key
    return InputError(
        f"{place}: the probabilities sum to {total:.4g}; rounding explains at most 0.02. "
        f"Check that {at} names every class once."
    )


def _missing(
    rows: Rows, models: list[Model], key: str, where: nw.Expr, count: int, role: str
) -> InputError:
    cure = (
        f"or set data.{role}.on_missing to drop ({count:,} such {'row' if count == 1 else 'rows'})."
    )
    if key == "truth_text" and TIED in rows.frame.columns:
        cure += " No other annotator has a vote in that row."
    elif key == "truth_text" and role != "train":
        cure += f" If only a random sample was labelled, set data.{role}.sampled_by to []."
        cure += " Name a cheap label on every case, such as an LLM judge's, as columns.proxy."
    if rows.has(key) and rows.table.fields[key].spec_key.endswith(".prediction"):
        if "truth_text" in rows.frame.columns:
            cure += _AS_WRONG
        elif rows.table.fields[key].holds_sets:
            model = next(model for model in models if model.prediction == key)
            pattern = model.pattern.spec_key if model.pattern else f"{model.answers_key}.pattern"
            cure += f" An answer of no labels is []. One in free text must match {pattern}."
    if not rows.has(key) and rows.labels is not None and POSITION in rows.frame.columns:
        _, row = rows.first(where)
        rows, where = rows.labels, nw.col(POSITION) == row[POSITION]
    if rows.has(key):
        return rows.refusal(where, key, f"is a missing value. Fill it in, {cure}")
    return rows.refusal(
        where,
        "id",
        f"has no label. Set data.{role}.labels.absent if unlisted rows have a class, {cure}",
    )


def _drop(rows: Rows, missing: nw.Expr, role: str, classes: Classes, ledger: Ledger) -> None:
    decided = role in ("test", "previous")
    cases = nw.col(COUNT).fill_null(1.0) if rows.has(COUNT) else nw.lit(1.0)
    # A tie is no case without a label.
    judged = (
        rows.frame.filter(missing | ~nw.col(TIED)) if TIED in rows.frame.columns else rows.frame
    )
    marked = judged.select(
        "truth",
        predicted=nw.col(AUDITED) if decided else nw.lit(None, nw.Int32),
        missing=missing,
        cases=cases,
    )
    labels = classes.labels
    counted = marked.group_by("truth", "predicted", "missing").agg(nw.col("cases").sum())
    for cell in rows.engine.records(counted.sort("truth", "predicted", "missing")):
        truth = None if cell["truth"] is None else labels[cell["truth"]]
        if cell["missing"] and role != "reference":
            ledger.dropped[truth] = ledger.dropped.get(truth, 0) + cell["cases"]
        if cell["predicted"] not in (None, HANDED):
            predicted = labels[cell["predicted"]]
            labelled, unlabelled = ledger.coverage.get(predicted, (0, 0))
            if truth is None:
                unlabelled += cell["cases"]
            else:
                labelled += cell["cases"]
            ledger.coverage[predicted] = (labelled, unlabelled)
    ledger.rows["dropped"] = rows.keep_only(~missing)
    if not rows.count:
        raise InputError(
            f"{rows.table.name}: every row lacks a value that the audit needs, so none is left. "
            "Check that columns names the right ones."
        )


def _note_dates(rows: Rows, ledger: Ledger) -> None:
    day, joined = nw.col("day"), "listed" in rows.frame.columns
    wanted = {"first": day.min(), "last": day.max()}
    if joined:
        wanted |= {"listed": nw.col("listed").sum(), "last_listed": (day * nw.col("listed")).max()}
    seen = rows.summary(**wanted)
    if seen["first"] is not None:
        ledger.first_day, ledger.last_day = (
            date.fromordinal(seen["first"]),
            date.fromordinal(seen["last"]),
        )
    if joined:
        ledger.listed = int(seen["listed"] or 0)
    if joined and seen["last_listed"]:
        ledger.last_listed_day = date.fromordinal(seen["last_listed"])
        ledger.rows_after_last_listed = int(
            rows.summary(n=how_many(day > seen["last_listed"]))["n"]
        )
