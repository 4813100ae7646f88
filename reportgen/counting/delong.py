"""The variance of a difference in AUC between two scores on the same rows (paired DeLong).

A joint table of both scores would be as large as the data. So the engine gives each row its
placement under each score, and only sums of the differences come back.
"""

import narwhals as nw

from reportgen.counting.score_tables import Scores
from reportgen.counting.sums import Term, coarse, grouped_sums, weighted
from reportgen.sources.base import Frame


def _with_placement(scores: Scores, frame: Frame, alias: str, sizes: list[float]) -> Frame:
    """Adds the share of the other class that each row is rightly ranked against."""
    data, key = scores.data, scores.key
    if scores.is_binned():
        frame, key = scores.bins.added_to(frame), scores.bins.name
    negative_weight, positive_weight = sizes
    weight = weighted(data)
    amount = nw.lit(1.0) if weight is None else coarse(data, weight)
    side = nw.col("side").cast(nw.Float64)
    by_score = frame.group_by(key).agg(up=(amount * side).sum(), down=(amount * (1.0 - side)).sum())

    def share_below(name: str, size: float) -> nw.Expr:
        return (nw.col(name).cum_sum().over(order_by=key) - nw.col(name) / 2.0) / size

    placements = by_score.select(
        key,
        if_positive=share_below("down", negative_weight),
        if_negative=1.0 - share_below("up", positive_weight),
    )
    own = nw.when(nw.col("side") == 1).then(nw.col("if_positive")).otherwise(nw.col("if_negative"))
    joined = frame.join(placements, on=key, how="inner")
    return joined.with_columns(own.alias(alias)).drop("if_positive", "if_negative")


def paired_auc_variance(current: Scores, alternative: Scores) -> float | None:
    data = current.data
    side = data.is_positive.cast(nw.Int32)
    frame = data.narrowed(data.frame, [current.key, alternative.key], computed={"side": side})
    totals = grouped_sums(
        data, frame, ["side"], {"w": weighted(data), "w2": weighted(data, power=2)}
    )
    effective = totals["w"] ** 2 / totals["w2"]
    if len(effective) < 2 or effective.min() <= 1:
        return None
    for scores, alias in ((current, "ours"), (alternative, "theirs")):
        frame = _with_placement(scores, frame, alias, totals["w"].tolist())
    gap = Term(nw.col("theirs") - nw.col("ours"), 1.1)
    terms = {
        "gap": weighted(data, gap),
        "cross": weighted(data, gap, 2),
        "square": weighted(data, gap * gap, 2),
    }
    sums = grouped_sums(data, frame, ["side"], terms)
    mean = sums["gap"] / totals["w"]
    spread = sums["square"] - 2 * mean * sums["cross"] + mean**2 * totals["w2"]
    return max(0.0, float((spread / totals["w"] ** 2 * effective / (effective - 1)).sum()))
