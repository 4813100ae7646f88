"""The figures that a reading gives on the sampled rows, and whether they are believable."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

# Under these, a reading does no better than one of unrelated columns might.
_LEAST_MCC = 0.1
_LEAST_AUC = 0.55
# A class with fewer cases can have any AUC by chance.
_FEW_CASES = 10


@dataclass(frozen=True)
class Trial:
    figures: str
    holds: bool
    # The two columns agree on every row, so one may be a copy of the other.
    identical: bool = False


def possible_causes(trial: Trial, truth: Sequence[str]) -> str:
    causes = "that is a misreading, or the model is little better than chance"
    if trial.identical:
        causes = "one is a copy of the other, or the model made no mistake"
    cases = Counter(filter(None, truth))
    if sum(count >= _FEW_CASES for count in cases.values()) < 2:
        causes += ", or the rows tried hold too few cases of a class"
    return f"Either {causes}."


def auc(is_case: Sequence[bool | None], scores: Sequence[float]) -> float:
    """NaN without both kinds of row. Rows that lack either value are passed over."""
    known = [(case, s) for case, s in zip(is_case, scores, strict=True) if not math.isnan(s)]
    cases = [score for case, score in known if case is True]
    others = sorted(score for case, score in known if case is False)
    if not cases or not others:
        return math.nan
    below = np.searchsorted(others, cases, side="left").sum()
    below_or_tied = np.searchsorted(others, cases, side="right").sum()
    return float(below + below_or_tied) / (2 * len(cases) * len(others))


def class_auc(labels: Sequence[str], label: str, scores: Sequence[float]) -> float:
    return auc([own == label if own else None for own in labels], scores)


def try_decisions(truth: Sequence[str], decided: Sequence[str], cases: Sequence[int]) -> Trial:
    true_cases: Counter[str] = Counter()
    decided_cases: Counter[str] = Counter()
    right = 0
    for true_label, decision, count in zip(truth, decided, cases, strict=True):
        if true_label and decision:
            true_cases[true_label] += count
            decided_cases[decision] += count
            right += count * (true_label == decision)
    total = true_cases.total()
    if not total:
        return Trial("no row with both values", holds=False)
    chance = sum(count * decided_cases[label] for label, count in true_cases.items())
    true_spread = total**2 - sum(count**2 for count in true_cases.values())
    decided_spread = total**2 - sum(count**2 for count in decided_cases.values())
    spread = math.sqrt(true_spread * decided_spread)
    mcc = (right * total - chance) / spread if spread else 0.0
    identical = right == total
    accuracy = 100 if identical else min(round(100 * right / total, 1), 99.9)
    return Trial(
        f"accuracy {accuracy:g}%, MCC {mcc:.2f}", mcc >= _LEAST_MCC and not identical, identical
    )


def try_scores(truth: Sequence[str], scores: Mapping[str, Sequence[float]]) -> Trial:
    """`scores` rise with the class under which they are listed."""
    aucs = {label: class_auc(truth, label, own) for label, own in scores.items()}
    aucs = {label: value for label, value in aucs.items() if not math.isnan(value)}
    if not aucs:
        return Trial("no AUC, for want of cases of each class", holds=False)
    mean = sum(aucs.values()) / len(aucs)
    figures = f"AUC {mean:.2f}"
    cases = Counter(truth)
    worst = min((value for label, value in aucs.items() if cases[label] >= _FEW_CASES), default=1)
    if len(aucs) > 2 and worst < 0.5:
        return Trial(f"{figures}, but {worst:.2f} for one class", holds=False)
    return Trial(figures, mean >= _LEAST_AUC)


def best_matches(
    labels: Sequence[str], signals: Mapping[str, Sequence[float]]
) -> dict[str, str] | None:
    """For each signal, the label on whose rows it is highest. None unless they pair off."""
    rows = np.array(labels)
    rows_of = {label: rows == label for label in sorted(set(labels) - {""})}
    if len(rows_of) != len(signals):
        return None
    matches = {}
    for name, signal in signals.items():
        values = np.nan_to_num(signal)
        means = {label: values[own].mean() for label, own in rows_of.items()}
        matches[name] = max(means, key=means.__getitem__)
    return matches if len(set(matches.values())) == len(matches) else None
