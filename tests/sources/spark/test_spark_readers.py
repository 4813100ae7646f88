"""Spark reads headers, markers, paths and wrapped numbers as DuckDB does."""

import gzip
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reportgen.errors import InputError
from reportgen.spec.sources import Origin
from tests.sources.logged_folders import LOGGED
from tests.sources.reading import NESTED, PATHS, WRAPPED, field, read, request, saved, values_from

pytest.importorskip("pyspark")


@pytest.fixture(scope="module")
def engine(spark):
    from reportgen.sources.spark.engine import SparkEngine

    engine = SparkEngine(spark)
    yield engine
    engine.close()


@pytest.mark.parametrize(
    ("text", "wanted", "keys", "expected"),
    [
        (
            "s\n" + "".join(f'"{text}"\n' for text in WRAPPED),
            field("s", "number"),
            {},
            [*WRAPPED.values()],
        ),
        (
            "s,x\n95%,a\n95,a\n?,a\n-1e2,a\n",
            field("s", "number", percent=True),
            {"missing": ["?", -100]},
            [95, 95, None, None],
        ),
        ('t,p\na,  "a"\na,-100.0\n', field("p"), {"missing": -100}, ["a", None]),
        ("\ufeff1\n1\n0\n", field("1"), {"header": False}, ["1", "1", "0"]),
        ('  1   "b c" \n1 2\n', field("2"), {"header": False, "separator": " "}, ["b c", "2"]),
        ("s,s\n1,1.0\n", field("s"), {}, ["1"]),
    ],
)
def test_text_files(engine, tmp_path, text, wanted, keys, expected):
    path = saved(tmp_path, text)
    assert values_from(engine, path, wanted, **keys) == read(path, wanted, **keys) == expected


def test_differing_repeats_are_refused(engine, tmp_path):
    path = saved(tmp_path, "s,s\n1,2\n")
    assert engine.columns(request(path, [])) == ["s", "s"]
    with pytest.raises(InputError, match=r"d\.csv: .* appears 2 times"):
        values_from(engine, path, field("s"))


def test_zeroed_text_is_refused(engine, tmp_path):
    path, start = tmp_path / "d.csv.gz", b"t,x\n" + b"a,b\n" * 9000 + b"c,d"
    path.write_bytes(gzip.compress(start + bytes(9) + b"\n"))
    assert len(values_from(engine, path, field("t"))) == 9001
    path = tmp_path / "zeroed.csv.gz"
    path.write_bytes(gzip.compress(start + bytes(512) + b"\n"))
    with pytest.raises(InputError, match=r"zeroed\.csv\.gz: a run of zero bytes"):
        values_from(engine, path, field("t"))


def test_spark_verifies_page_checksums(engine, spark, tmp_path):
    from reportgen.sources.spark.failures import SPARK_ERRORS, blames_the_data

    path = tmp_path / "d.parquet"
    plain = {"compression": None, "use_dictionary": False, "write_statistics": False}
    pq.write_table(pa.table({"t": ["cat"]}), path, write_page_checksum=True, **plain)
    path.write_bytes(path.read_bytes().replace(b"cat", b"bat"))
    spark.sql(f"create table damaged using parquet location '{tmp_path}'")
    for source, keys in ((path, {}), (None, {"table": "damaged"})):
        with pytest.raises(SPARK_ERRORS) as raised:
            values_from(engine, source, field("t"), **keys)
        assert blames_the_data(raised.value)


def under_url(spark, folder):
    from reportgen.sources.spark.locations import locate

    located = locate(spark, Origin(path=[f"file://{folder}"]), folder, "data.test")
    return [one.file.path for one in located]


def save_all(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@pytest.mark.parametrize("log", LOGGED)
def test_only_committed_files_are_read_under_a_url(spark, tmp_path, log):
    save_all(tmp_path, LOGGED[log])
    assert under_url(spark, tmp_path) == sorted(tmp_path.glob("*/*-good.csv"))
    save_all(tmp_path, {"m=1/_mine.csv": b"t\n1\n"})
    with pytest.raises(InputError, match=r"_mine\.csv: Spark reads no file"):
        under_url(spark, tmp_path)


def test_logs_are_seen_without_a_jvm_as_on_spark_connect(spark, tmp_path):
    class Client:
        read = property(lambda _: spark.read)

    save_all(tmp_path / "stream", LOGGED["stream"])
    save_all(tmp_path / "plain", {"part-0.csv": b"t\n1\n"})
    assert under_url(Client(), tmp_path / "plain") == [tmp_path / "plain/part-0.csv"]
    save_all(tmp_path / "delta", {"_delta_log/0.json": b"{}", "a.csv": b"t\n1\n"})
    save_all(tmp_path / "databricks", LOGGED["databricks"])
    save_all(tmp_path / "plain", {"_a.csv": b"t\n1\n"})
    messages = {"delta": "Delta", "databricks": "Connect", "stream": "Connect", "plain": "with _"}
    for name, message in messages.items():
        with pytest.raises(InputError, match=message):
            under_url(Client(), tmp_path / name)


def test_a_stream_that_spark_wrote_is_read_by_its_log(spark, tmp_path):
    save_all(tmp_path, {"in/a.csv": b"a\n", "in/b.csv": b"b\n"})
    rows = spark.readStream.option("maxFilesPerTrigger", 1).csv(str(tmp_path / "in"), "t string")
    writer = rows.writeStream.option("checkpointLocation", str(tmp_path / "state"))
    writer.trigger(availableNow=True).start(str(tmp_path / "out")).awaitTermination()
    pq.write_table(pa.table({"t": ["stale"]}), tmp_path / "out/part-00000-x.parquet")
    assert sorted(read(tmp_path / "out", field("t"))) == ["a", "b"]


def test_paths(engine, tmp_path):
    pq.write_table(pa.Table.from_pylist(NESTED), tmp_path / "d.parquet")
    for wanted, expected in PATHS:
        assert values_from(engine, tmp_path / "d.parquet", wanted) == expected


def test_bytes_are_text(engine, tmp_path):
    path = tmp_path / "d.parquet"
    pq.write_table(pa.table({"t": ["猫".encode(), b"\xff"]}), path)
    assert values_from(engine, path, field("t")) == read(path, field("t")) == ["猫", "FF"]


def test_ml_vectors_and_maps(engine, spark, tmp_path):
    from pyspark.ml.functions import array_to_vector

    frame = spark.sql("select array(0.25d, 0.75d) v, map('cat', 0.5d) m, array(0.7f) f")
    frame = frame.withColumn("v", array_to_vector("v"))
    frame.write.parquet(str(tmp_path / "saved"))
    vector = field("v", nested=True)
    for texts in (values_from(engine, frame, vector), read(tmp_path / "saved", vector)):
        assert [json.loads(text) for text in texts] == [[0.25, 0.75]]
    assert values_from(engine, frame, field("m.cat", "number")) == [0.5]
    assert values_from(engine, frame, field("f", nested=True)) == ["[0.7]"]
