"""The decision curve."""

from itertools import groupby

from reportgen.report.charts.chart import Chart, Series, Style
from reportgen.report.words.wording import Wording
from reportgen.result.validation import DecisionPoint
from reportgen.spec.rules.validation import risk_threshold


def _is_best(point: DecisionPoint) -> bool:
    return point.low > max(0.0, point.flag_all)


def decision_chart(words: Wording) -> Chart | None:
    say, curve = words.say, words.result.decision_curve
    if not curve:
        return None
    stretches = [list(points) for is_best, points in groupby(curve, _is_best) if is_best]
    title = say("benefit.never")
    if stretches:
        longest = max(stretches, key=len)
        title = say("benefit.best", low=longest[0].threshold, high=longest[-1].threshold)
    # Treating all falls steeply, and would flatten the rest.
    floor = -0.1 * max(abs(curve[0].flag_all), *(point.model for point in curve))
    model = [point for point in curve if point.model >= floor]
    everyone = [point for point in curve if point.flag_all >= floor]
    series = [
        Series("guide", [0, 1], [0, 0], say("benefit.none")),
        Series(
            "second",
            [p.threshold for p in everyone],
            [p.flag_all for p in everyone],
            say("benefit.all"),
        ),
        Series(
            "main", [p.threshold for p in model], [p.model for p in model], say("benefit.model")
        ),
    ]
    today = risk_threshold(words.result.spec)
    rules: list[tuple[Style, float, str | None]] = (
        [("today", today, say("terms.today"))] if today else []
    )
    return Chart(
        title,
        say("benefit.risk"),
        say.metric("net_benefit"),
        [one for one in series if one.x],
        y_unit="number",
        rules=rules,
        from_zero=False,
    )
