"""Why labels match no case: ids that a spreadsheet or a program wrote in another way."""

import re

import narwhals as nw

from reportgen.prepare.rows import row_count
from reportgen.sources.base import Engine, Frame

# 1.23E+18, 1,23E+18 and Java's 1.23E18, but not a hexadecimal id such as 12e45.
_SCIENTIFIC = r"^-?\d([.,]\d+[eE]\+?|[eE]\+)\d{1,2}$"
# No program shortens a number of fewer digits.
_LONG_NUMBER = r"^-?\d{7,}(\.0+)?$"
_GROUPED = r"^-?\d{1,3}([,. \x{a0}\x{202f}]\d{3})+$"
_DIGITS_KEPT = 15
_PAST_THE_DIGITS_KEPT = rf"^\d{{{_DIGITS_KEPT + 1},}}$"
_CUT_OFF = rf"^\d{{{_DIGITS_KEPT}}}0+$"
# Sound ids meet by chance no more often across two tables than within them.
_BEYOND_CHANCE = 3

CAUSES = {
    "zeros": "leading zeros were lost",
    "case": "letter case differs",
    "scientific": "ids were shortened to a form such as 1.23E+18",
    "rounded": "long ids lost their last digits",
    "formatted": "ids gained a .0, thousands marks or quotes",
}


def _unformatted(key: nw.Expr) -> nw.Expr:
    """Without the quotes of `'007` and `="007"`, thousands marks, and a final `.0`."""
    bare = key.str.strip_chars("'\"=")
    digits = bare.str.replace_all(r"[^\d-]", "")
    whole = bare.str.replace_all(r"[.,]0+$", "")
    return nw.when(bare.str.contains(_GROUPED)).then(digits).otherwise(whole)


def _with_normal_form(ids: Frame) -> Frame:
    """Adds `normal`, which every spelling of an id shares. Most ids skip the dear steps."""
    key, normal = nw.col("key"), nw.col("normal")
    is_formatted = key.str.contains(r"[.,'\" \x{a0}\x{202f}]")
    unformatted = nw.when(is_formatted).then(_unformatted(key)).otherwise(key)
    is_padded = normal.str.starts_with("0")
    unpadded = nw.when(is_padded).then(normal.str.strip_chars_start("0")).otherwise(normal)
    length = normal.str.len_chars()
    start = nw.concat_str(normal.str.head(_DIGITS_KEPT), length.cast(nw.String), separator="/")
    if_long = nw.when(normal.str.contains(_PAST_THE_DIGITS_KEPT)).then(start).otherwise(normal)
    return (
        ids.with_columns(normal=unformatted.str.to_lowercase())
        .with_columns(normal=unpadded)
        .with_columns(normal=nw.when(length > _DIGITS_KEPT).then(if_long).otherwise(normal))
    )


def _cause(ours: nw.Expr, theirs: nw.Expr) -> nw.Expr:
    """For two ids of one normal form. Null where no known fault turns one into the other."""

    def unpadded(key: nw.Expr) -> nw.Expr:
        return key.str.strip_chars_start("0")

    def has_one_case(key: nw.Expr) -> nw.Expr:
        return (key == key.str.to_lowercase()) | (key == key.str.to_uppercase())

    def as_double(key: nw.Expr) -> nw.Expr:
        return nw.when(key.str.contains(_PAST_THE_DIGITS_KEPT)).then(key).cast(nw.Float64)

    same_letters = ours.str.to_lowercase() == theirs.str.to_lowercase()
    same_start = ours.str.contains(_PAST_THE_DIGITS_KEPT) & theirs.str.contains(r"^\d+$")
    is_cut_off = ours.str.contains(_CUT_OFF) | theirs.str.contains(_CUT_OFF)
    is_rounded = is_cut_off | (as_double(ours) == as_double(theirs))
    cause = nw.lit("formatted")
    # The last that applies wins.
    for applies, name in (
        (same_start, nw.when(is_rounded).then(nw.lit("rounded"))),
        (same_letters, nw.when(has_one_case(ours) | has_one_case(theirs)).then(nw.lit("case"))),
        (unpadded(ours) == unpadded(theirs), nw.lit("zeros")),
    ):
        cause = nw.when(applies).then(name).otherwise(cause)
    return cause


def _twins(engine: Engine, ids: Frame) -> int:
    """How many ids of one table differ from another of it by their spelling alone."""
    spellings = _with_normal_form(ids.select("key").drop_nulls().unique())
    return row_count(engine, spellings) - row_count(engine, spellings.select("normal").unique())


def _respelt(engine: Engine, cases: Frame, labels: Frame, unmatched: Frame) -> dict[str, int]:
    """The unmatched labels that would match a case without one, by cause."""
    theirs = engine.keep(_with_normal_form(unmatched).rename({"key": "their_key"}))
    unlabelled = cases.filter(nw.col("listed").is_null()).select("key")
    # One spelling stands for each normal form, so that no pair multiplies.
    ours = (
        _with_normal_form(unlabelled)
        .join(theirs.select("normal"), on="normal", how="semi")
        .group_by("normal")
        .agg(nw.col("key").min())
    )
    pairs = ours.join(theirs, on="normal").select(cause=_cause(nw.col("key"), nw.col("their_key")))
    records = engine.records(pairs.drop_nulls().group_by("cause").agg(labels=nw.len()))
    by_cause = {record["cause"]: int(record["labels"]) for record in records}
    if not by_cause:
        return {}
    by_chance = _BEYOND_CHANCE * (_twins(engine, cases) + _twins(engine, labels))
    # Only these two can arise between sound ids.
    return {
        cause: count
        for cause, count in by_cause.items()
        if cause not in ("case", "rounded") or count > by_chance
    }


def _shortened(engine: Engine, cases: Frame, unmatched: Frame) -> int:
    """The labels lost to ids such as 1.23E+18, where the other table has long unmatched ids.

    Their digits are gone, so they are counted by their shape and not paired.
    """
    unlabelled = cases.filter(nw.col("listed").is_null())
    for their_shape, our_shape in ((_SCIENTIFIC, _LONG_NUMBER), (_LONG_NUMBER, _SCIENTIFIC)):
        theirs = row_count(engine, unmatched.filter(nw.col("key").str.contains(their_shape)))
        if not theirs:
            continue
        if ours := row_count(engine, unlabelled.filter(nw.col("key").str.contains(our_shape))):
            return min(ours, theirs)
    return 0


def mangled_ids(engine: Engine, cases: Frame, labels: Frame, unmatched: Frame) -> dict[str, int]:
    """The labels lost to each of `CAUSES`, the commonest first.

    Each frame has `key`. `cases` also has `listed`, and `unmatched` a row for each line.
    """
    lost = _respelt(engine, cases, labels, unmatched.unique())
    if shortened := _shortened(engine, cases, unmatched):
        lost["scientific"] = shortened
    return dict(sorted(lost.items(), key=lambda entry: (-entry[1], entry[0])))


def is_shortened(key: nw.Expr) -> nw.Expr:
    return key.str.contains(_SCIENTIFIC)


def looks_shortened(key: str) -> bool:
    return re.search(_SCIENTIFIC, key) is not None
