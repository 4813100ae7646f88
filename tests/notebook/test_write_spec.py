import copy
import json
import pickle
from datetime import date
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest
import yaml

import reportgen
from reportgen import InputError, SetupError, from_predictions
from tests.support import cli

AS_OF, N = "2026-12-01", 120
RNG = np.random.default_rng(0)
RISK = RNG.random(N)
TRUTH = (RNG.random(N) < RISK).astype(int)
SCORED = {"positive_class": 1, "threshold": 0.4, "as_of": AS_OF}
PATHS = ("data", "history", "commentary", "report")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    (tmp_path / "work [1]").mkdir()
    monkeypatch.chdir(tmp_path / "work [1]")


def whole(result):
    """All but where its files are."""
    content = json.loads(result.model_dump_json(exclude={"provenance"}))
    return content | {"spec": {k: v for k, v in content["spec"].items() if k not in PATHS}}


def round_trip(result, folder="saved"):
    path = result.write_spec(folder)
    again = reportgen.audit(path, as_of=AS_OF)
    assert whole(again) == whole(result)
    assert again._review_rows == result._review_rows
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def test_the_spec_is_what_the_caller_wrote_and_the_command_runs_it():
    frame = pd.DataFrame({"churned": TRUTH, "risk": RISK, "区域": RNG.choice(["北", "南"], N)})
    rules = [{"metric": "recall", "min": np.float64(0.5)}]
    result = from_predictions(
        frame.churned,
        scores=frame.risk,
        features=frame,
        slices=["区域"],
        requirements=rules,
        **SCORED,
    )
    assert result.write_spec("saved").read_text(encoding="utf-8") == (
        "# To repeat the audit: reportgen run report.yaml --as-of 2026-12-01\n"
        "version: 1\n"
        "data: {test: predictions.parquet}\n"
        "columns: {truth: churned, score: risk}\n"
        "slices: [区域]\n"
        "requirements:\n"
        "- {metric: recall, min: 0.5}\n"
        "positive_class: 1\n"
        "threshold: 0.4\n"
    )
    pd.testing.assert_frame_equal(pd.read_parquet("saved/predictions.parquet"), frame)
    done = cli(
        "run", "report.yaml", "--as-of", AS_OF, "--out", "o", "--format", "json", cwd="saved"
    )
    assert done.returncode == 0, done.stderr
    [stored] = Path("saved/o").rglob("report.json")
    assert whole(reportgen.Result.model_validate_json(stored.read_bytes())) == whole(result)


LABELS = [
    [True, False],
    [1, 0],
    [1.0, 2.5],
    ["01", "1"],
    [True, 1, "01", "x"],
    ["=1+1", 'a,"b"\n', "欺诈"],
    ["yes", "no", "1e3"],
]
VALUES = [
    [True, 1, "01", "NA", "", None],
    [True, False, None],
    [0.1 + 0.2, 1e-7, 3, float("nan")],
    [2**63, 2**63 + 1, -1],
    [Decimal("1.10"), date(2026, 1, 2), b"\xff", " a "],
]
HOLDERS = [list, lambda values: np.array(values, dtype=object), pd.Series]


def random_call(seed):
    rng = np.random.default_rng(seed)

    def drawn(pool):
        return HOLDERS[rng.integers(3)]([pool[at] for at in rng.integers(len(pool), size=N)])

    def numbers():
        values = rng.random(N)
        forms = [values, values.astype(np.float32), values.tolist(), list(values.astype("f4"))]
        return forms[rng.integers(4)]

    labels = LABELS[seed % len(LABELS)]
    times = pd.date_range("2026-03-30 22:30", periods=N, freq="37min", tz="Asia/Shanghai")
    times = [pd.Series(times), pl.Series(times), times.tz_localize(None).to_numpy(), list(times)]
    features = {
        "group": drawn(VALUES[seed % len(VALUES)]),
        "w": [numbers(), drawn([True, 2, 0.5]), drawn(["1", "2.5"])][seed % 3],
        "when": times[seed % 4],
        "other": drawn(labels),
        "id": drawn([f"{n:03}" for n in range(999)] if seed % 2 else range(999)),
        "unused": drawn([object, {"a": [1]}, "\ud800", None]),
    }
    keys = {
        "y_true": drawn(labels),
        "y_pred": drawn([*labels * 9, None, ""]),
        "features": features,
        "columns": {"weight": "w", "time": "when", "id": "id"},
        "data": {"test": {"on_missing": "drop"}},
        "slices": ["group"],
        "period": "day",
        "challengers": {"old": {"prediction": "other"}},
        "review": {"sample": 5, "show": 3, "columns": ["group", "other"]},
        "positive_class": labels[0],
        "about": {1: "null", "no": "a\x85b: #c", "on": date(2026, 1, 2)},
    }
    if seed % 2:
        keys |= {"time_zone": "America/New_York", "discover": {"columns": ["group", "id"]}}
    if len(labels) == 2:
        return keys | {"scores": numbers()}
    return keys | {"scores": rng.dirichlet([1] * len(labels), N), "classes": labels}


@pytest.mark.parametrize("seed", range(10))
def test_any_call_gives_the_same_result_from_its_folder(seed):
    round_trip(from_predictions(**random_call(seed), as_of=AS_OF))


def test_the_table_has_every_value_as_it_was_given():
    floats = np.frombuffer(RNG.bytes(8 * N), dtype=np.float64)
    features = {
        "bits": floats,
        "listed": [*floats[3:].tolist(), -0.0, 5e-324, float("inf")],
        "text": ["01", "NA", "", None, "=A1", "a\0\r\nb"] * 20,
        "flag": [True, None] * 60,
        "whole": [2**62 + 1, None] * 60,
    }
    from_predictions(TRUTH, scores=RISK, features=features, **SCORED).write_spec(".")
    read = pq.read_table("predictions.parquet").to_pydict()
    given = {"y_true": TRUTH.tolist(), "scores": RISK.tolist(), **features, "bits": floats.tolist()}
    assert repr(read) == repr(given)


@pytest.mark.parametrize("form", ["frames", "lists", "sets"])
def test_sets_of_labels(form):
    names = ["a,b", "01", "c"]
    arrays = [pd.DataFrame(one, columns=names) for one in RNG.random((2, N, 3)) < 0.4]
    if form != "frames":
        kind = list if form == "lists" else set
        arrays = [[kind(one.columns[row]) for row in one.to_numpy()] for one in arrays]
    scores = pl.DataFrame(RNG.random((N, 3)), schema=["p.1", "p.2", "p.3"])
    result = from_predictions(*arrays, scores, names, task="multilabel", as_of=AS_OF)
    columns = round_trip(result)["columns"]
    assert columns["probabilities"] == {"a,b": "p.1", "01": "p.2", "c": "p.3"}
    if form == "frames":
        assert (columns["truth"]["c"], columns["prediction"]["c"]) == ("c", "y_pred_c")


@pytest.mark.parametrize("keys", [{}, {"discover": {"columns": ["meta.tags.0"]}}])
def test_a_path_into_objects(keys):
    meta = [{"zone": "ab"[n % 2], "tags": [n % 3], "p": [1 - p, p]} for n, p in enumerate(RISK)]
    keys = keys | {"slices": ["meta.zone"], "challengers": {"old": {"score": "meta.p.1"}}}
    round_trip(from_predictions(TRUTH, scores=RISK, features={"meta": meta}, **keys, **SCORED))


def test_a_search_of_all_columns_must_stay_the_same_search():
    features = {"meta": [{"zone": "ab"[n % 2]} for n in range(N)], "w": ["1,250"] * N}
    keys = {"features": features, "discover": {"columns": "all"}, **SCORED}
    with pytest.raises(InputError, match=r"^discover: the file has 'meta\.zone'"):
        from_predictions(TRUTH, scores=RISK, slices=["meta.zone"], **keys).write_spec("saved")
    keys |= {"columns": {"weight": "w"}, "data": {"test": {"decimal": ","}}}
    round_trip(from_predictions(TRUTH, scores=RISK, **keys))


def test_other_sources_as_frames_and_as_files():
    frame = pd.DataFrame({"t": TRUTH, "s": RISK})
    frame[:90].to_csv("train.csv")
    train = {"path": "train.csv", "columns": {"truth": "t"}}
    data = {"train": train, "validation": frame[:100], "previous": pl.from_pandas(frame[20:])}
    result = from_predictions(
        frame.t, scores=frame.s, data=data, costs={"fp": 1, "fn": 4}, **SCORED
    )
    assert result.data["validation"].rows.used == 100
    assert round_trip(result)["data"] == {
        "test": "predictions.parquet",
        "train": train | {"path": "../train.csv"},
        "validation": "validation.parquet",
        "previous": "previous.parquet",
    }


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ({}, ["t", "s"]),
        ({"features": {"T": RISK}}, ["y_true", "s"]),
        ({"challengers": {"strict": {"score": "scores", "threshold": 0.6}}}, ["t", "scores"]),
        ({"data": {"train": "old.csv"}}, ["y_true", "s"]),
        ({"data": {"previous": "old.csv"}}, ["y_true", "scores"]),
    ],
)
def test_an_arguments_name_stays_where_something_relies_on_it(keys, names):
    pd.DataFrame({"y_true": TRUTH, "scores": RISK}).to_csv("old.csv")
    result = from_predictions(pl.Series("t", TRUTH), scores=pl.Series("s", RISK), **keys, **SCORED)
    assert list(round_trip(result)["columns"].values()) == names


@pytest.mark.parametrize("folder", [".", "a/b", "../elsewhere"])
def test_paths_lead_to_the_same_files_from_the_new_folder(folder, tmp_path, monkeypatch):
    here = Path.cwd()
    for name in ("policy", "looks", "old"):
        Path(name).mkdir()
    pd.DataFrame({"y_true": TRUTH, "scores": RISK}).to_csv("old/1.csv")
    Path("logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    Path("policy/note.md").write_text("A note.")
    Path("policy/base.yaml").write_text(
        "version: 1\nvars: {dir: old}\ncommentary: {summary: note.md}\n"
        "data: {test: {path: x.csv, separator: ';', skip: 2}, previous: '${dir}/*.csv'}\n"
        "requirements: [{metric: recall, min: 0.5}]"
    )
    earlier = from_predictions(TRUTH, scores=RISK, **SCORED | {"as_of": "2026-11-01"})
    reportgen.write(earlier, "out/1", "json")
    result = from_predictions(
        TRUTH,
        scores=RISK,
        extends=Path("policy/base.yaml"),
        history="out/*/report.json",
        report={"logo": here / "logo.svg", "templates": "looks"},
        data={"train": ["${dir}/1.csv"]},
        **SCORED,
    )
    assert len(result.history.editions) == 2 and result.commentary and result.figures.logo
    monkeypatch.chdir(tmp_path)
    keys = round_trip(result, here / folder)
    assert str(tmp_path) not in str(keys) and "requirements" not in keys
    assert keys["data"]["train"][0].endswith("${dir}/1.csv")


def test_later_changes_to_the_callers_objects_do_not_reach_the_folder():
    truth, scores = pd.Series([["a"], ["b"], ["a", "b"]] * 40), RNG.random((N, 2))
    answers, slices, group = [["a"], ["a"], []] * 40, ["group"], np.arange(N) % 2
    keys = {"task": "multilabel", "slices": slices, "as_of": AS_OF}
    result = from_predictions(truth, answers, scores, ["a", "b"], {"group": group}, **keys)
    for changed in (truth[0], answers[0], slices):
        changed.clear()
    scores[:], group[:] = 0, 0
    round_trip(result)


def test_only_the_result_itself_holds_the_rows():
    result = from_predictions(TRUTH, scores=RISK, features={"who": ["Quillon"] * N}, **SCORED)
    pickled, stored = pickle.dumps(result), result.model_dump_json()
    assert b"Quillon" not in pickled and "Quillon" not in stored
    spec = {"version": 1, "columns": {"truth": "t", "prediction": "t"}, "positive_class": 1}
    for other in (
        pickle.loads(pickled),
        copy.deepcopy(result),
        reportgen.Result.model_validate_json(stored),
        reportgen.audit(spec, {"test": pd.DataFrame({"t": TRUTH})}),
    ):
        with pytest.raises(InputError, match="has no rows to write"):
            other.write_spec("saved")
    assert not Path("saved").exists()


def test_nothing_is_overwritten_and_a_cell_can_be_run_again():
    result = from_predictions(TRUTH, scores=RISK, **SCORED)
    assert result.write_spec("saved") == result.write_spec("saved") == Path("saved/report.yaml")
    Path("report.yaml").write_text("mine")
    with pytest.raises(InputError, match=r"report\.yaml exists already"):
        result.write_spec(".")
    with pytest.raises(InputError, match="is a file"):
        result.write_spec("report.yaml/inner")
    assert sorted(path.name for path in Path().iterdir()) == ["report.yaml", "saved"]
    assert Path("report.yaml").read_text() == "mine"


def test_a_failure_leaves_nothing(monkeypatch):
    twins = from_predictions(TRUTH, scores=RISK, features={"a": RISK, "A": TRUTH}, **SCORED)
    with pytest.raises(InputError, match="'a' and 'A' differ only by letter case"):
        twins.write_spec("a/b")
    replace = Path.replace

    def full_at_the_spec(path, target):
        if path.suffix == ".yaml":
            raise OSError(28, "No space left on device")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", full_at_the_spec)
    with pytest.raises(SetupError, match="Cannot write to a/b: No space left"):
        from_predictions(TRUTH, scores=RISK, **SCORED).write_spec("a/b")
    assert not list(Path().iterdir())
