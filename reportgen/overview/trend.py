"""A model's first headline metric over its editions, in words and as a small line."""

from itertools import takewhile

from reportgen.metrics.metric import Metric
from reportgen.overview.records import Trend
from reportgen.report import palette
from reportgen.report.words.wording import Wording
from reportgen.stored.reading import Excerpt

_WIDTH, _HEIGHT, _MARGIN = 80, 26, 3


def _untitled(definition: object) -> object:
    return definition | {"title": None} if isinstance(definition, dict) else definition


def _is_comparable(metric: Metric, stored: Excerpt, latest: Excerpt) -> bool:
    estimate = stored.metrics.get(metric.name)
    if estimate is None or estimate.value is None:
        return False
    if metric.judges_costs and stored.rules["costs"] != latest.rules["costs"]:
        return False
    then, now = ((one.rules["own_metrics"] or {}).get(metric.name) for one in (stored, latest))
    if _untitled(then) != _untitled(now) or (metric.is_total and stored is not latest):
        return False
    return stored.positive_class == latest.positive_class


def trend_of(words: Wording, editions: list[Excerpt]) -> Trend | None:
    """Over the unbroken run of editions, up to the latest, that measure the same thing."""
    say, latest = words.say, editions[-1]
    headline = (words.registry[name] for name in words.result.headline)
    traits = next((one for one in headline if _is_comparable(one, latest, latest)), None)
    if traits is None:
        return None
    metric = traits.name
    run = list(takewhile(lambda stored: _is_comparable(traits, stored, latest), editions[::-1]))
    run.reverse()
    label, scale = say.metric_label(metric)
    if scale:
        label = say("overview.trend.scaled", label=label, scale=scale)
    elif not traits.higher_is_better and traits.ideal is None:
        label = say("overview.trend.lower_is_better", label=label)
    before, now = (words.shown(metric, one.metrics[metric])["value"] for one in (run[0], latest))
    key = "overview.trend.change" if len(run) > 1 else "overview.trend.single"
    text = say(key, now=now, before=before, edition=say.edition(run[0].edition))
    return Trend(metric, label, text, run)


def line_of(trend: Trend) -> str | None:
    """An SVG. It spans the intervals too, so that noise does not look like a slide."""
    if len(trend.editions) < 2:
        return None
    estimates = [stored.metrics[trend.metric] for stored in trend.editions]
    values = [estimate.value or 0.0 for estimate in estimates]
    lows = [v if e.low is None else e.low for e, v in zip(estimates, values, strict=True)]
    highs = [v if e.high is None else e.high for e, v in zip(estimates, values, strict=True)]
    bottom, span = min(lows), max(highs) - min(lows)

    def points(heights: list[float]) -> list[str]:
        step = (_WIDTH - 2 * _MARGIN) / (len(heights) - 1)
        shares = [(height - bottom) / span if span else 0.5 for height in heights]
        return [
            f"{_MARGIN + index * step:.1f},{_MARGIN + (1 - share) * (_HEIGHT - 2 * _MARGIN):.1f}"
            for index, share in enumerate(shares)
        ]

    band = " ".join(points(highs) + points(lows)[::-1])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}"><polygon points="{band}" fill="{palette.RULE}"/>'
        f'<polyline points="{" ".join(points(values))}" fill="none" stroke="{palette.INK}" '
        'stroke-width="1.4"/></svg>'
    )
