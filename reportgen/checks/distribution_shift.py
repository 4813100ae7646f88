"""The class mix of the training and test data differs."""

from reportgen.checks.check import Check, Finding, fired_if, skipped
from reportgen.result import Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.stats.significance import is_significant

# A rare class that doubles matters, though it moves the whole mix very little.
_RARE = 0.001


class Evidence(CheckEvidence):
    of_class: str | None = None
    train: float | None = None
    test: float | None = None
    p_value: float | None = None


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.distribution_shift
    mix, positive = audit.facts.class_mix, audit.positive_class
    if mix is None:
        return skipped("no_train")
    gaps = {name: abs(mix.train[name] - mix.test[name]) for name in mix.test}
    shown = max(gaps, key=gaps.__getitem__)
    material = sum(gaps.values()) / 2 >= settings.max_distance
    if positive is not None:
        low, high = sorted((mix.train[positive], mix.test[positive]))
        doubled = high >= max(settings.max_ratio * low, _RARE)
        material |= doubled
        # Of two shares, each moves as far as the other.
        if doubled or len(gaps) == 2:
            shown = positive
    evidence = Evidence(
        of_class=shown, train=mix.train[shown], test=mix.test[shown], p_value=mix.p_value
    )
    return fired_if(material and is_significant(mix.p_value, settings.alpha), evidence)


CHECK = Check("distribution_shift", measure)
