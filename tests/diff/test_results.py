import pytest

from tests.cli.english import english_in

BAR = "requirements: [{metric: recall, min: 0.8}]\n"
BEFORE = (900, 100, 100, 900)


@pytest.fixture
def diff(command, project):
    def of(old, new, *options):
        for name, (lines, matrix) in {"old": old, "new": new}.items():
            project(lines, matrix)
            command("run", "report.yaml", "--format", "json", "--out", name)
        done = command("diff", "old/report.json", "new/report.json", *options)
        assert done.code == 0, done.err
        return done.out

    return of


def row(text, name):
    line = next(line for line in text.splitlines() if line.startswith(f"| {name} |"))
    return line.strip("| ").split(" | ")[1:]


def test_a_real_fall(diff):
    text = diff((BAR, BEFORE), (BAR, (700, 100, 300, 900)))
    assert "from **pass** to **fail**. Clearly worse: Recall" in text
    # Wilson's intervals, as statsmodels gives them.
    intervals = ["90.0% (88.0% to 91.7%)", "70.0% (67.1% to 72.8%)"]
    assert row(text, "Recall") == [*intervals, "worse, more than noise"]
    assert row(text, "False-alarm rate")[-1] == "unchanged"
    assert row(text, "Recall at least 80%") == ["pass", "fail"]
    assert "d.csv (test) changed" in text
    assert "class mix" not in text


@pytest.mark.parametrize(("caught", "reading"), [(890, "within noise"), (870, "borderline")])
def test_a_small_fall(diff, caught, reading):
    # For two proportions, p is 0.47 and 0.035.
    text = diff(("", BEFORE), ("", (caught, 100, 1000 - caught, 900)))
    assert row(text, "Recall")[-1] == reading
    assert "Clearly" not in text


def test_another_class_mix_is_not_called_a_worse_model(diff):
    text = diff(("", BEFORE), ("", (900, 900, 100, 8100)))
    assert "The class mix differs: “1” went from 50% to 10%" in text
    assert "may be the class mix" in row(text, "Precision")[-1]
    assert row(text, "class\\_imbalance") == ["pass", "warn"]
    assert "Clearly worse" not in text


def test_new_prices_are_not_called_a_better_model(diff):
    prices = "costs: {fp: 1, fn: %d, currency: USD}\nlanguage: zh\n"
    text = diff((prices % 8, BEFORE), (prices % 2, BEFORE), "--language", "en")
    assert row(text, "Cost per case")[-1] == "not comparable"
    assert row(text, "Total cost")[:2] == ["\\$900", "\\$300"]
    assert "#### Loosened\n\n- `costs.fn`: Changed from 8 to 2." in text
    assert "The same files." in text


def test_an_undefined_metric_and_one_that_only_one_side_has(diff):
    text = diff(("", (0, 0, 10, 10)), ("costs: {fp: 1, fn: 2}\n", (5, 5, 5, 5)))
    assert row(text, "Precision")[::2] == ["undefined", "too few cases to tell"]
    assert row(text, "Cost per case")[::2] == ["–", "not comparable"]


def test_the_newer_result_sets_the_language(diff):
    text = diff((BAR, BEFORE), (BAR + "language: zh\n", (700, 900, 300, 8100)))
    assert "验收结果由 **通过** 变为 **不通过**。显著变差：检出率" in text
    assert row(text, "检出率") == ["90.0%（88.0% 至 91.7%）", "70.0%（67.1% 至 72.8%）", "显著变差"]
    assert row(text, "检出率：不低于 80%") == ["达标", "未达标"]
    assert row(text, "类别不平衡（class\\_imbalance）") == ["达标", "警告"]
    assert "“1”的占比由 50% 变为 10%" in text
    assert "d.csv（测试数据）有变动" in text
    assert english_in(text) == []


@pytest.mark.parametrize(
    ("matrix", "sentence"),
    [
        (BEFORE, "The conclusion is still **No target set**."),
        (
            (0, 0, 1000, 1000),
            "The conclusion went from **No target set** to **Do not rely on it**.",
        ),
    ],
)
def test_the_conclusion_leads(diff, matrix, sentence):
    assert f"\n\n{sentence} The verdict" in diff(("", BEFORE), ("", matrix))


def test_a_pass_that_is_no_longer_proven(diff):
    # Wilson's interval of 85 in 100 is 77% to 91%, which holds the 80%.
    editions = (BAR, BEFORE), (BAR, (85, 10, 15, 90))
    assert row(diff(*editions), "Recall at least 80%") == ["pass", "pass · Met, not proven"]
    in_chinese = diff(*editions, "--language", "zh")
    assert row(in_chinese, "检出率：不低于 80%") == ["达标", "达标，待证实"]


def test_an_unproven_pass_that_is_missed_in_real_use_does_not_look_proven(diff):
    # Where 1 in 100 is positive, precision is 0.87 / (0.87 + 99 * 0.13), or 6%.
    bar, matrix = "requirements: [{metric: precision, min: 0.85}]\n", (87, 13, 13, 87)
    text = diff((bar, matrix), (bar + "production_prevalence: 0.01\n", matrix))
    statuses = ["pass · Met, not proven", "pass · Not met in real use"]
    assert row(text, "Precision at least 85%") == statuses
