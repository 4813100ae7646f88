"""The table under a chart."""

from reportgen.i18n import Locale
from reportgen.report.charts.chart import Chart, Series
from reportgen.report.charts.values import values_of


def rows_of(series, **options):
    table = values_of(Locale("en"), Chart("", "x", "", series, "number", "number", **options))
    rows = [[*(cell.text for cell in row.cells), row.cells[0].aside] for row in table.rows]
    return [cell.text for cell in table.head], rows


def test_a_long_curve_keeps_its_bend_its_lowest_point_and_its_marks():
    xs = list(range(200))
    ys = [500 - 50 * x if x <= 7 else 157 - x if x <= 131 else x - 105 for x in xs]
    _, rows = rows_of([Series("main", xs, ys)], rules=[("advised", 53, "Advised")])
    assert rows == [
        ["0", "500", None],
        ["7", "150", None],
        ["53", "104", "Advised"],
        ["131", "26", None],
        ["199", "94", None],
    ]


def test_each_series_and_each_level_has_a_column():
    series = [
        Series("main", [1, 2], [5, 6], "Model"),
        Series("second", [1, 2], [7, float("nan")], "All"),
        Series("guide", [1, 2], [3, 3], "Required"),
    ]
    assert rows_of(series) == (
        ["x", "Model", "All", "Required"],
        [["1", "5", "7", "3", None], ["2", "6", "–", "3", None]],
    )


def test_a_line_marks_its_bin_and_one_of_several_is_not_called_today():
    rules = [("today", 0.5, "Today"), ("today", 0.7, None), ("advised", 2, "Advised")]
    _, rows = rows_of([Series("steps", [0, 1, 2], [4, 6])], rules=rules)
    assert rows == [["0 to 1", "4", "One of today's thresholds"], ["1 to 2", "6", "Advised"]]
