"""Bins that follow the data, for more distinct scores than can be kept.

Binning changes AUC only through positive and negative cases that share a bin, by at most half
their share of all pairs. Bins are split until that bound is met, so it holds for any scores.
"""

import narwhals as nw
import numpy as np

from reportgen.counts import CALIBRATION_EDGES
from reportgen.engines.base import Frame
from reportgen.engines.dataset import Dataset
from reportgen.engines.sums import grouped_sums, weighted

_AUC_ERROR = 4e-5
_LARGEST_SHARE = 1e-3
_BINS = 40_000
_MOST_PASSES = 24


def _by_magnitude(score: nw.Expr, is_logit: bool) -> nw.Expr:
    """First bins: 64 for each power of two, never across an edge of the ECE bins."""
    magnitude = ((score.abs().clip(1e-300, None).log(2) + 1100.0) * 64.0).floor().cast(nw.Int64)
    edges = np.log(CALIBRATION_EDGES / (1 - CALIBRATION_EDGES)) if is_logit else CALIBRATION_EDGES
    signed = nw.when(score < 0.0).then(magnitude * -1).otherwise(magnitude)
    return sum(((score >= float(edge)).cast(nw.Int64) for edge in edges), signed)


def with_bins(data: Dataset, frame: Frame, key: str, positive: int, is_logit: bool) -> Frame:
    """The frame with `<key>_bin`, which never falls as the score rises."""
    score, name = nw.col(key), f"{key}_bin"
    frame = frame.with_columns(_by_magnitude(score, is_logit).alias(name))
    for _ in range(_MOST_PASSES):
        found = grouped_sums(
            data,
            frame.with_columns(side=(nw.col("truth") == positive).cast(nw.Int32)),
            [name, "side"],
            {"weight": weighted(data)},
            {"lowest": score.min(), "highest": score.max()},
        )
        bins, starts, which = np.unique(found[name], return_index=True, return_inverse=True)
        lowest = np.minimum.reduceat(found["lowest"], starts)
        width = np.maximum.reduceat(found["highest"], starts) - lowest
        shares = np.zeros((2, len(bins)))
        shares[found["side"], which] = found["weight"]
        shares = shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-300) * (width > 0)
        if (shares[0] * shares[1]).sum() / 2 <= _AUC_ERROR and shares.max() <= _LARGEST_SHARE:
            break
        parts = np.maximum(np.ceil(shares.mean(axis=0) * _BINS), 1)
        splits = data.engine.small(
            {
                name: bins.tolist(),
                "bin_first": (np.cumsum(parts) - parts).tolist(),
                "bin_parts": parts.tolist(),
                "bin_lowest": lowest.tolist(),
                "bin_width": np.where(width > 0, width, 1.0).tolist(),
            }
        )
        part = ((score - nw.col("bin_lowest")) / nw.col("bin_width") * nw.col("bin_parts")).floor()
        finer = nw.col("bin_first") + nw.min_horizontal(part, nw.col("bin_parts") - 1.0)
        frame = (
            frame.join(splits, on=name, how="inner")
            .with_columns(finer.cast(nw.Int64).alias(name))
            .drop("bin_first", "bin_parts", "bin_lowest", "bin_width")
        )
    return frame
