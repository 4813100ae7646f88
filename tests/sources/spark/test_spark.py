"""Real PySpark in local mode must give what DuckDB gives."""

import gzip
import hashlib
import json
import re
from datetime import UTC, date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pyspark.sql import functions as F
from sklearn.metrics import roc_auc_score

from reportgen.errors import InputError, SetupError
from reportgen.sources.base import Field, Resources, SourceRequest
from reportgen.sources.spark.engine import SparkEngine
from reportgen.sources.spark.session import spark_engine
from reportgen.spec.sources import Origin
from tests.sources.spark.support import assert_same, run

SCORED = {"columns": {"truth": "t", "score": "s"}, "positive_class": "1", "threshold": 0.5}


@pytest.fixture(autouse=True)
def in_folder(spark, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def on_both(source, **keys):
    ours, theirs = (run(source, engine, **keys) for engine in ("spark", "local"))
    assert_same(json.loads(ours.model_dump_json()), json.loads(theirs.model_dump_json()))
    return ours, theirs


def payments(rows, seed, first_id=0):
    rng = np.random.default_rng(seed)
    fraud = rng.random(rows) < 0.2
    logit = rng.normal(2.0 * fraud - 1.5)
    when = pd.Timestamp("2026-08-01") + pd.to_timedelta(rng.integers(0, 90 * 24, rows), "h")
    return pd.DataFrame(
        {
            "id": np.arange(rows) + first_id,
            "t": np.where(fraud, "fraud", "legit"),
            "p.fraud": 1 / (1 + np.exp(-logit)),
            "v`2": (1 / (1 + np.exp(-logit - rng.normal(size=rows)))).round(2),
            "w": rng.uniform(0.5, 3, rows),
            "amount": rng.lognormal(4, 1, rows).round(2),
            "region": rng.choice(["north", 'south, "deep"', "华东", ""], rows),
            "when": when,
        }
    )


def read(source, folder, given=None, **kinds):
    fields = [Field(name, name, kind, f"columns.{name}") for name, kind in kinds.items()]
    with spark_engine(Resources()) as engine:
        table = engine.open(SourceRequest("test", Origin(**source), fields, folder, given))
        return [tuple(row.values()) for row in engine.records(table.frame)]


def test_a_full_audit_equals_duckdb_and_leaves_the_session_as_found(spark, tmp_path):
    test = payments(1500, 1)
    test.loc[:4, "id"] = 7
    test.loc[10:12, "p.fraud"] = np.nan
    test.drop(columns="t")[:700].to_csv("a.csv", index=False)
    test.drop(columns="t")[700:].iloc[:, ::-1].to_parquet("b.parquet")
    test.loc[test.t == "fraud", ["id", "t"]].to_csv("labels.csv", index=False)
    payments(300, 2, first_id=1400).to_parquet("train.parquet")
    payments(400, 3).to_parquet("validation.parquet")
    settings, files = spark.conf.getAll, set(tmp_path.iterdir())

    ours, theirs = on_both(
        {
            "path": ["a.csv", "*b.parquet"],
            "labels": {"path": "labels.csv", "absent": "legit"},
            "on_missing": "drop",
        },
        others={"train": "train.parquet", "validation": "validation.parquet"},
        columns={"truth": "t", "score": "p.fraud", "weight": "w", "id": "id", "time": "when"},
        positive_class="fraud",
        threshold=0.5,
        costs={"fp": 5, "fn": {"column": "amount"}},
        slices=["region"],
        period="month",
        challengers={"v2": {"score": "v`2"}},
        requirements=[{"metric": "recall", "each": "region", "min": 0.5}],
        review={"sample": 12},
    )

    assert (ours.provenance.engine, ours.provenance.versions["spark"]) == ("spark", spark.version)
    assert ours.thresholds.chosen_on == "validation"
    assert 0 < ours.challengers["v2"].differences["roc_auc"].p_value < 1
    assert (ours.rows.dropped, len(ours.periods), len(ours.slices["region"])) == (3, 3, 4)
    first = ours.provenance.sources[0]
    digest = hashlib.sha256((tmp_path / "a.csv").read_bytes()).hexdigest()
    assert (first.path, first.sha256, first.rows) == ("a.csv", digest, 700)

    # Each engine has its own hash, so only the random draws differ.
    def chosen(result):
        return [row for row in result._review_rows if row["picked_as"] == "costliest"][:1]

    assert len(ours._review_rows) == 12
    assert all(row["truth"] != row["prediction"] for row in ours._review_rows)
    assert chosen(ours) == chosen(theirs) != []
    assert spark.conf.getAll == settings
    assert spark._jsparkSession.sharedState().cacheManager().isEmpty()
    assert set(tmp_path.iterdir()) == files


def test_single_precision_another_class_mix_and_a_plain_review_sample_equal_duckdb():
    rng = np.random.default_rng(5)
    for role in ("test", "previous"):
        scores = (rng.integers(0, 11, 90) / 10).astype(np.float32)
        columns = {"id": range(90), "s": scores} | {key: rng.integers(0, 3, 90) for key in "tp"}
        pd.DataFrame(columns).to_parquet(f"{role}.parquet")
    columns = {"truth": "t", "prediction": "p", "id": "id"}
    keys = {"others": {"previous": "previous.parquet"}, "positive_class": "1", "threshold": 0.7}
    ours, _ = on_both("test.parquet", columns=columns | {"score": "s"}, **keys)
    assert ours.thresholds.youden.threshold in np.arange(11) / 10
    sampled = run("test.parquet", columns=columns, review={"sample": 6})._review_rows
    assert len({(row["truth"], row["prediction"]) for row in sampled}) == 6


def test_probabilities_in_hive_folders_equal_duckdb():
    rng = np.random.default_rng(4)
    names = ["cat", "dog", "bird"]
    frame = pd.DataFrame(rng.dirichlet([1, 1, 1], 300), columns=names)
    frame["t"], frame["site"] = rng.choice(names, 300), rng.choice(["a b", "c/d", "e"], 300)
    frame.to_parquet("scored [1]", partition_cols=["site"])
    ours, _ = on_both(
        {"path": "scored [1]", "where": {"site": ["a b", "c/d"]}},
        columns={"truth": "t", "probabilities": {name: name for name in names}},
        slices=["site"],
    )
    assert sorted(ours.slices["site"]) == ["a b", "c/d"]


def test_a_dataframe_picks_spark_and_keeps_its_own_cache(spark):
    frame = spark.range(100).select(
        (F.col("id") % 2).alias("t"), (F.col("id") % 4 == 1).cast("int").alias("p")
    )
    keys = {"columns": {"truth": "t", "prediction": "p"}, "positive_class": "1"}
    frame.cache()
    given = run(None, None, {"test": frame}, **keys)
    assert frame.storageLevel.useMemory
    frame.unpersist().write.saveAsTable("scored")
    listed = run({"table": "default.scored"}, **keys)
    for result, path in ((given, "(in memory)"), (listed, "default.scored")):
        assert result.overall.outcomes.model_dump() == {"tp": 25, "fp": 0, "fn": 25, "tn": 50}
        (source,) = result.provenance.sources
        assert (source.path, source.sha256, source.rows) == (path, None, 100)


def test_binned_curves(monkeypatch):
    monkeypatch.setattr(SparkEngine, "exact_scores", 500)
    rng = np.random.default_rng(5)
    truth = (rng.random(8000) < 0.1).astype(int)
    score = 0.5 + 1e-7 * rng.normal(truth)
    pd.DataFrame({"t": truth, "s": score}).to_parquet("a.parquet")
    overall = run("a.parquet", **SCORED).overall
    assert overall.binned
    assert overall.metrics["roc_auc"].value == pytest.approx(roc_auc_score(truth, score), abs=1e-4)
    assert overall.outcomes.tp == (truth & (score >= 0.5)).sum()


def test_a_lone_column_may_hold_its_own_name(tmp_path):
    (tmp_path / "a.csv").write_text("spam\nspam\nham\nspam\n")
    assert sorted(read({"path": ["a.csv"]}, tmp_path, spam="text")) == [("ham",), *[("spam",)] * 2]


def test_csv_as_programs_write_it_through_a_url(tmp_path):
    (folder := tmp_path / "two parts").mkdir()
    (folder / "_SUCCESS").touch()
    (folder / "a.csv").write_bytes('\ufeffT;s\r\n"a;""b""";0,5\r\n\r\n;\r\n5" disk;NA\r\n'.encode())
    (folder / "b.csv.gz").write_bytes(gzip.compress(b"s\tx\tt\n1e-3\t\t010\n1.250\t\t\n"))
    rows = read({"path": f"file://{folder}", "decimal": ","}, tmp_path, t="text", s="number")
    assert rows == [('a;"b"', 0.5), ('5" disk', None), ("010", 0.001), (None, np.inf)]


@pytest.mark.parametrize(
    ("kind", "cases"),
    [
        ("number", [(" .5 ", 0.5), ("", None), ("N/A", None), (np.nan, None), (True, 1.0)]),
        ("number", [("1d", np.inf), ("0x1p3", np.inf), ("1_0", np.inf), (Decimal("0.1"), 0.1)]),
        ("text", [(1.0, "1"), (1.5, "1.5"), (np.nan, None), (False, "false"), ("NA", "NA")]),
        ("id", [(" 007\u3000", "007"), (" ", None), (12345678901.0, "12345678901")]),
        (
            "day",
            [
                (datetime(2026, 11, 30, 23, tzinfo=UTC), "2026-11-30\x1fZ"),
                (date(2026, 11, 30), "2026-11-30"),
                ("2026-11-30T23:00:00-05:00", "2026-11-30\x1f-05:00"),
                ("30/11/2026 11:15 PM", "30/11/2026\x1f PM"),
                (1796083199.5, "2026-11-30\x1fZ"),
                (1796083199000, "2026-11-30\x1fZ"),
            ],
        ),
    ],
)
def test_values_are_delivered_by_kind(spark, tmp_path, kind, cases):
    frame = spark.range(1).select(*(F.lit(raw).alias(f"c{n}") for n, (raw, _) in enumerate(cases)))
    (row,) = read({}, tmp_path, frame, **dict.fromkeys(frame.columns, kind))
    assert list(row) == [value for _, value in cases]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"t,s,x\n1,0.9,a\n0,0.1\n", "the row '0,0.1' does not have the header's 3 fields"),
        (b"t,s,x\n1,0.9,a\n0,0.1,b,c\n", "the row '0,0.1,b,c' does not have"),
        (b't,s,x\n1,0.9,"a\n0,0.1,b\n', "does not end on its line"),
        (b"t,s\n1,0.9\ncaf\xe9,0.1\n", "not UTF-8"),
        (b"t,s\n1,0.9\n0,high\n", "a.csv: 'high' in the column 's' is not a finite number"),
        (b"t,s\n1,0.9\n0,\n", "an empty value in the column 's' is a missing value"),
        (b"t,s\n", "the table is empty"),
        (b"", "the first line is empty"),
        (b"t,score\n1,0.9\n", "no column 's'; found 't', 'score'"),
        (b"t;s\n1;1.250\n", "Set data.test.decimal"),
    ],
)
def test_bad_csv_is_refused(spark, tmp_path, content, message):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(InputError, match=re.escape(message)):
        run("a.csv", **SCORED)
    assert spark._jsparkSession.sharedState().cacheManager().isEmpty()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("a.xlsx", "reads Parquet and CSV"),
        ("a.jsonl", "reads Parquet and CSV"),
        ("a.parquet", "not a whole Parquet file"),
        ("_a.csv", "Rename it"),
        ("nothing*.csv", "no file matches"),
        ("file://{folder}/nothing", "no file matches"),
        ("file://{folder}", "the Delta table at"),
        ("file://me:secret@{folder}/a.csv", "holds a password"),
        ({"path": "a.csv", "skip": 1}, "data.test.skip: only the local engine"),
        ({"path": "a.csv", "encoding": "gb18030"}, "data.test.encoding: only the local engine"),
        ({"url_env": "URL", "query": "select 1"}, "data.test.query: only the local engine"),
        ({"table": "nowhere"}, "Spark cannot find 'nowhere'"),
    ],
)
def test_sources_that_spark_cannot_read_are_refused(tmp_path, source, message):
    if "Delta" in message:
        (tmp_path / "_delta_log").mkdir()
    for name in ("a.csv", "_a.csv", "a.xlsx", "a.jsonl", "a.parquet"):
        (tmp_path / name).write_text("t,s\n1,0.9\n0,0.1\n")
    with pytest.raises(InputError, match=re.escape(message)):
        run(source.format(folder=tmp_path) if isinstance(source, str) else source, **SCORED)


def test_a_parquet_file_without_a_column_is_not_filled_with_nulls():
    pd.DataFrame({"t": [0, 1], "s": [0.1, 0.9]}).to_parquet("a.parquet")
    pd.DataFrame({"t": [0, 1]}).to_parquet("b.parquet")
    with pytest.raises(InputError, match=r"b\.parquet: no column 's'"):
        run({"path": "*.parquet", "on_missing": "drop"}, **SCORED)


def test_bad_frames_are_refused(spark):
    frame = spark.range(4).select((F.col("id") % 2).alias("t"), (F.col("id") / 2).alias("s"))
    for given, message in (
        (frame, r"data\['test'\]: '1.5' in the column 's' is outside 0 to 1"),
        (frame.withColumn("s", F.array("s", "s")), "holds lists"),
        (pd.DataFrame({"t": [1], "s": [0.5]}), "needs a Spark DataFrame"),
    ):
        with pytest.raises(InputError, match=message):
            run(None, data={"test": given}, **SCORED)


def test_a_failed_job_is_a_setup_error(spark):
    frame = spark.range(1).select(F.raise_error("disk on fire").cast("int").alias("t"), "id")
    with pytest.raises(SetupError, match=r"Spark failed .*disk on fire"):
        run(None, data={"test": frame.withColumnRenamed("id", "s")}, **SCORED)


def test_local_resources_are_refused():
    with pytest.raises(InputError, match=r"--threads.*local engine only"):
        spark_engine(Resources(threads=2)).__enter__()
