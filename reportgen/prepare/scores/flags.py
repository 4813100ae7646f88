"""Where a model's score flags a row, under each kind of threshold."""

import sys
from collections.abc import Sequence

import narwhals as nw

from reportgen.errors import InputError, listing
from reportgen.prepare.expressions import expected_loss
from reportgen.prepare.layout import Model
from reportgen.prepare.lookups import Lookup
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores.hand_over import handed_band
from reportgen.prepare.selection.filters import spellings, values_of
from reportgen.spec.thresholds import ThresholdByRisk, ThresholdOnLoss
from reportgen.tables.counts import Ledger
from reportgen.tasks import Classes, task_of


def _cut(rows: Rows, model: Model, ledger: Ledger, lookups: list[Lookup]) -> nw.Expr:
    def number(cut: object) -> float:
        return model.scale.internal(cut) if isinstance(cut, float) else sys.float_info.max

    rule = model.threshold
    if not isinstance(rule, ThresholdByRisk):
        return nw.lit(number(rule))
    tiers = values_of(rows, model.tier)
    listed = spellings(tiers, rule.values)
    if unseen := [value for value in rule.values if value not in listed.values()]:
        ledger.unseen[rule.by] = unseen
    unlisted = [raw for raw in tiers if raw not in listed]
    if unlisted and rule.default is None:
        raise rows.text_refusal(
            model.tier,
            unlisted[0],
            f"has no threshold; there is one for {listing(rule.values)}. Add it to "
            "threshold.values, or set threshold.default.",
        )
    cuts = {raw: number(rule.values[name]) for raw, name in listed.items()}
    lookups.append(Lookup(rows.engine, model.tier, model.cut, cuts, nw.Float64))
    return nw.col(model.cut).fill_null(number(rule.default))


def flags_of(
    rows: Rows, model: Model, scores: Sequence[str], ledger: Ledger, lookups: list[Lookup]
) -> list[nw.Expr]:
    """For each score, or none without a rule or its column. What it looks up joins `lookups`."""
    rule, columns = model.threshold, [nw.col(score) for score in scores]
    if band := handed_band(model):
        return [score >= band[1] for score in columns]
    if isinstance(rule, ThresholdOnLoss):
        if not rows.has(model.stake):
            return []
        stake = nw.col(model.stake)
        return [expected_loss(score, model.scale, stake) >= rule.at_least for score in columns]
    if rule is None or (isinstance(rule, ThresholdByRisk) and not rows.has(model.tier)):
        return []
    cut = _cut(rows, model, ledger, lookups)
    return [score >= cut for score in columns]


def flagged_or_passed(rows: Rows, flags: nw.Expr, classes: Classes) -> nw.Expr:
    negative = task_of(classes).negative
    if negative is None:
        raise InputError(
            f"{rows.table.name}: a score and a threshold decide between two classes, but there "
            f"are {len(classes):,}: {listing(classes.names)}. Name the model's decision as "
            "prediction, or merge the other classes into one under rename."
        )
    return nw.when(flags).then(nw.lit(classes.positive)).when(~flags).then(nw.lit(negative))
