"""The class mix of the training and test data differs."""

from reportgen.checks.finding import Finding, fired_if, skipped
from reportgen.result import Result

# A rare class that doubles matters, though it moves the whole mix very little.
_RARE = 0.001


def check(result: Result) -> Finding:
    mix, settings = result.facts.class_mix, result.spec.checks.distribution_shift
    if mix is None:
        return skipped("no_train")
    gaps = {name: abs(mix.train[name] - mix.test[name]) for name in mix.test}
    name = max(gaps, key=gaps.__getitem__)
    material = sum(gaps.values()) / 2 >= settings.max_distance
    if result.positive_class is not None:
        low, high = sorted((mix.train[result.positive_class], mix.test[result.positive_class]))
        doubled = high >= max(settings.max_ratio * low, _RARE)
        material |= doubled
        name = result.positive_class if doubled or len(gaps) == 2 else name
    return fired_if(
        material and mix.p_value < settings.alpha,
        of_class=name,
        train=mix.train[name],
        test=mix.test[name],
        p_value=mix.p_value,
    )
