"""`reportgen sample`, from the draw to the report on its labels."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml

from reportgen.stats.allocation import apportioned, calibrated, neyman, stratified_variance
from tests.commands import command  # noqa: F401
from tests.support import csv_text

CASES = 4000
RNG = np.random.default_rng(1)
SCORES = np.round(1 / (1 + np.exp(4 - 2 * RNG.normal(size=CASES))), 4)
TRUTH = np.where(RNG.random(CASES) < SCORES, "bad", "good")
ANSWERS = np.where(SCORES >= 0.3, "bad", "good")
JUDGED = np.where(RNG.random(CASES) < 0.9, TRUTH, "bad")
# A spreadsheet would change each of the first four.
IDS = ["007", "=1+1", "'quoted", "1234567890123456", *(f"c{at}" for at in range(4, CASES))]
KNOWN = dict(zip(IDS, TRUTH, strict=True))
SHEET = Path("sample/to-label.csv")


def write(table=None, **keys):
    table = table or {"id": IDS, "s": SCORES, "p": ANSWERS, "judge": JUDGED, "text": ["=x"] * CASES}
    Path("d.csv").write_text(csv_text(table), encoding="utf-8")
    spec = {
        "version": 1,
        "data": {"test": "d.csv"},
        "columns": {"id": "id", "score": "s"},
        "positive_class": "bad",
        "threshold": 0.3,
        "requirements": [{"metric": "recall", "min": 0.3}],
    }
    spec = {key: value for key, value in (spec | keys).items() if value is not None}
    Path("audit.yaml").write_text(yaml.safe_dump(spec))


def read(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def fill(path=SHEET, known=KNOWN, empty=0, more=()):
    ids = [row["id"] for row in read(path)]
    rows = [(id_, known[id_.removeprefix("'")] * (at >= empty)) for at, id_ in enumerate(ids)]
    with Path(path).open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([("id", "truth"), *rows, *more])
    return {id_.removeprefix("'") for id_ in ids}


@pytest.fixture
def sample(command):  # noqa: F811
    def run(*arguments, spec="audit.yaml", code=0):
        done = command("sample", spec, *arguments)
        assert done.code == code, done.err
        return done.err if code else done.out

    write()
    return run


@pytest.fixture
def report(command):  # noqa: F811
    def run(spec="sample/report.yaml", *more, code=0):
        done = command(
            "run", spec, "--out", "out", "--format", "html,json", "--fail-on", "never", *more
        )
        assert done.code == code, done.err
        return done.err if code else json.loads(next(Path("out").rglob("report.json")).read_text())

    return run


def bands():
    return yaml.safe_load(Path("sample/report.yaml").read_text())["data"]["test"]["sampled_by"]


def assert_sampled(result, labelled, cases=CASES):
    sampling = result["sampling"]
    assert (sampling["cases"], sampling["labelled"]) == (cases, labelled)
    assert min(one["labelled"] - min(one["cases"], 2) for one in sampling["strata"]) >= 0


def test_neymans_shares_and_their_floor():
    cases, deviations = np.array([900.0, 100.0]), np.array([0.1, 0.3])
    assert neyman(cases, deviations, 0) == pytest.approx([0.75, 0.25])
    assert neyman(cases, deviations, 0.5) == pytest.approx([0.825, 0.175])
    variance = stratified_variance(cases, deviations**2, np.array([90.0, 50.0]))
    assert variance == pytest.approx(81 + 9)


def test_labels_keep_their_bounds_and_their_sum():
    shares, most = np.array([0.6, 0.29, 0.1, 0.01]), np.array([10.0, 99, 99, 99])
    assert apportioned(51, shares, np.full(4, 2.0), most).tolist() == [10, 29, 10, 2]


def test_many_labels_overrule_the_scores():
    hits, labelled = np.array([3000.0, 500.0]), np.full(2, 10_000.0)
    rates = calibrated(np.array([0.001, 0.9]), np.eye(2), hits, labelled)
    assert rates == pytest.approx([0.3, 0.05], abs=0.001)


@pytest.mark.parametrize("engine", ["local", pytest.param("spark", marks=pytest.mark.spark)])
def test_the_labels_are_read_back_with_no_edit(sample, report, engine):
    sample("--cases", 400, "--engine", engine)
    assert len(fill()) == 400
    result = report("sample/report.yaml", "--engine", engine)
    assert_sampled(result, 400)
    assert 0.3 in bands()[0]["edges"]
    recall = result["overall"]["metrics"]["recall"]
    assert recall["low"] < (ANSWERS[TRUTH == "bad"] == "bad").mean() < recall["high"]


def test_the_sheet_is_blind_shuffled_and_seeded(sample):
    write(
        columns={"id": "id", "score": "s", "prediction": "p"},
        review={"columns": ["text", "s", "p"]},
    )
    sample("--cases", 400)
    sample("--cases", 400, "--out", "again")
    assert SHEET.read_bytes() == Path("again/to-label.csv").read_bytes()
    rows = read(SHEET)
    assert {tuple(row.items())[1:] for row in rows} == {(("text", "'=x"), ("truth", ""))}
    scores = [SCORES[IDS.index(row["id"].removeprefix("'"))] for row in rows]
    assert abs(np.corrcoef(scores, np.arange(400))[0, 1]) < 0.15
    assert np.mean(scores) > 1.5 * SCORES.mean()


def test_ids_that_a_spreadsheet_would_change_find_their_cases(sample, report):
    write({"id": IDS[:200], "s": SCORES[:200]})
    sample("--cases", 200)
    assert {"'007", "'=1+1", "''quoted", "'1234567890123456"} < {row["id"] for row in read(SHEET)}
    fill()
    assert_sampled(report(), 200, cases=200)


def test_without_a_size_a_nearer_target_takes_more(sample):
    sizes = []
    for bound in (0.2, 0.38):
        write(requirements=[{"metric": "recall", "min": bound}])
        said = sample("--out", bound)
        sizes.append(len(read(f"{bound}/to-label.csv")))
        assert (
            f"About {sizes[-1]:,} labels would:\n  probably settle recall against {bound}" in said
        )
    assert 100 <= sizes[0] < sizes[1] < CASES


def test_labelled_data_corrects_scores_that_point_the_wrong_way(sample):
    table = {"id": IDS, "s": SCORES}
    Path("v.csv").write_text(
        csv_text({"s": SCORES, "truth": np.where(SCORES < 0.002, "bad", "good")})
    )
    write(table, data={"test": "d.csv", "validation": "v.csv"})
    said = sample("--cases", 300)
    assert "No labels have tested" not in said
    assert float(said.split("expected at about ")[1].split()[0]) < 0.01


@pytest.mark.parametrize(
    ("spec", "out", "sheet"),
    [
        ("audit.yaml", (), "sample/to-label-2.csv"),
        ("sample/report.yaml", (), "sample/to-label-2.csv"),
        ("sample/report.yaml", ("--out", "more"), "more/to-label.csv"),
    ],
)
def test_a_second_draw_adds_to_the_first(sample, report, spec, out, sheet):
    sample("--cases", 200)
    first, strata = fill(), report()["sampling"]["strata"]
    shutil.rmtree("out")
    before = {path: path.read_bytes() for path in Path("sample").iterdir()}
    sample("--cases", 150, *out, spec=spec)
    assert {path: path.read_bytes() for path in before} == before
    assert first.isdisjoint(fill(sheet))
    result = report(Path(sheet).with_name("report.yaml"))
    assert_sampled(result, 350)
    assert [one["cases"] for one in result["sampling"]["strata"]] == [
        one["cases"] for one in strata
    ]


def test_a_draw_adds_to_labels_that_were_sampled_by_hand(sample, report):
    given = [label * (at < 150) for at, label in enumerate(TRUTH)]
    columns = {"id": "id", "score": "s", "truth": "truth"}
    test = {"path": "d.csv", "sampled_by": []}
    write({"id": IDS, "s": SCORES, "truth": given}, columns=columns, data={"test": test})
    sample("--cases", 100)
    assert fill().isdisjoint(IDS[:150])
    assert_sampled(report(), 250)


@pytest.mark.parametrize(
    "keys",
    [
        {"columns": {"id": "id", "prediction": "p"}, "threshold": None},
        {"columns": {"id": "id", "score": "s", "proxy": "judge"}},
        {"score_kind": "rank"},
        {"score_direction": "lower", "threshold": 0.01},
        {"recalibrate": {"slope": 1, "intercept": 1}},
        {"hand_over": {"between": [0.1, 0.3]}, "threshold": None},
        {"data": {"test": {"path": "d.csv", "sampled_by": ["judge"], "labels": "none-yet.csv"}}},
        {"vars": {"file": "d"}, "data": {"test": "${file}.csv"}, "requirements": None},
    ],
    ids=str,
)
def test_other_kinds_of_data(sample, report, keys):
    write(**keys)
    sample()
    labelled = len(fill())
    assert_sampled(report(), labelled)


def test_many_classes(sample, report):
    rng = np.random.default_rng(2)
    truth, sure = rng.integers(30, size=CASES), rng.uniform(0.4, 1, CASES).round(3)
    answers = np.where(rng.random(CASES) < sure, truth, rng.integers(30, size=CASES))
    write(
        {"id": IDS, "p": answers, "c": sure},
        columns={"id": "id", "prediction": "p", "confidence": "c"},
        positive_class=None,
        threshold=None,
        requirements=[{"metric": "macro_f1", "min": 0.6}],
    )
    assert "30 strata, and each needs two labels. Give 60 or more" in sample("--cases", 59, code=2)
    sample("--cases", 700)
    fill(known=dict(zip(IDS, map(str, truth), strict=True)))
    assert_sampled(report(), 700)


@pytest.mark.parametrize(
    ("empty", "finding", "in_doubt"),
    [(4, "few_left_empty", False), (40, "left_empty", False), (120, "left_empty", True)],
)
def test_cases_left_empty_are_counted(sample, report, empty, finding, in_doubt):
    sample("--cases", 400)
    fill(empty=empty)
    result = report()
    assert (result["data"]["test"]["drawn"], result["data"]["test"]["left_empty"]) == (400, empty)
    assert result["checks"]["dropped_rows"]["finding"] == finding
    conclusion = result["conclusion"]["kind"], result["conclusion"]["because"]
    assert (conclusion == ("cannot_tell", "dropped_rows")) == in_doubt


def test_a_sheet_without_labels_or_with_a_stray_one_is_refused(sample, report):
    sample("--cases", 100)
    assert "none of the 100 cases that were drawn has a label yet" in report(code=2)
    stray = min(set(IDS[4:]) - fill())
    fill(more=[(stray, "bad")])
    assert f"line 102: '{stray}' in the column 'id' was never drawn" in report(code=2)


@pytest.mark.parametrize(
    ("table", "keys", "complaint"),
    [
        ({"id": ["a", "b", "c"]}, {}, "d.csv has only 3 cases. Give 3 or fewer."),
        ({"id": ["a", "", "c"]}, {}, "line 3: an empty value in the column 'id'"),
        ({"id": ["a", "b", "b"]}, {}, "line 3: 'b' in the column 'id' is on 2 rows"),
        ({}, {"columns": {"score": "s"}}, "columns.id: is required"),
        ({}, {"columns": {"score": "s", "count": "n"}}, "columns.count: a row that stands for"),
        ({}, {"columns": {"id": "n", "score": "s", "weight": "n"}}, "columns.weight gives them"),
        (
            {"id": ["a", "b", "c"], "j": ["bad", "good", "unsure"]},
            {"columns": {"id": "id", "score": "s", "proxy": "j"}},
            "'unsure'",
        ),
    ],
)
def test_bad_input(sample, table, keys, complaint):
    write({"s": [0.1, 0.2, 0.9], "n": [1, 2, 3]} | table, **keys)
    assert complaint in sample("--cases", 4, code=2)
    assert not Path("sample").exists()


def test_nothing_is_overwritten(sample):
    SHEET.parent.mkdir()
    SHEET.write_text("someone's work")
    assert "to-label.csv exists already" in sample(code=2)
    assert SHEET.read_text() == "someone's work"


def test_cases_are_drawn_from_a_spec_whose_outcomes_are_pending(sample, report):
    write(data={"test": {"path": "d.csv", "outcomes": "pending"}})
    sample("--cases", "400")
    fill()
    assert report()["sampling"]["labelled"] == 400
