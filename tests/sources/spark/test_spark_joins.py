"""Label files and folders on Spark."""

import pytest

from reportgen import InputError
from tests.sources.paths.test_finding_files import PACKERS, TABLE_LOGS, TEXT, save
from tests.sources.spark.support import assert_same, run

KEYS = {"columns": {"truth": "t", "prediction": "p"}, "positive_class": 1}


def test_mangled_ids_and_a_slice_of_the_label_file(spark, tmp_path):
    cases = "id,p\n1,1\n2,0\n007,1\nab,0\n1234567890123456789,0\n-1000,1\n9876543210987654321,0\n"
    labels = 'id,t,g\n1,1,a\n2,1,b\n7,1,a\nAB,1,a\n1234567890123450000,1,a\n"-1,000",1,a\n'
    source = {
        "path": str(save(tmp_path / "p.csv", cases.encode())),
        "labels": {"path": str(save(tmp_path / "t.csv", f"{labels}9.9E+18,1,a\n".encode()))},
    }
    source["labels"]["absent"] = 0
    keys = KEYS | {"columns": KEYS["columns"] | {"id": "id"}, "slices": ["g"]}
    ours, local = (run(source, engine, **keys).model_dump() for engine in ("spark", "local"))
    causes = ("zeros", "case", "rounded", "formatted", "scientific")
    assert ours["data"]["test"]["mangled_ids"] == dict.fromkeys(causes, 1)
    for part in ("data", "overall", "slices", "checks"):
        assert_same(ours[part], local[part])


def test_a_join_by_position_is_refused(spark, tmp_path):
    path = str(save(tmp_path / "a.csv"))
    with pytest.raises(InputError, match=r"data\.test\.labels\.join: Spark keeps no order"):
        run({"path": path, "labels": {"path": path, "join": "position"}}, **KEYS)


@pytest.mark.parametrize("kind", TABLE_LOGS)
@pytest.mark.parametrize("scheme", ["", "file://"])
def test_one_partition_of_a_table_is_refused(spark, tmp_path, kind, scheme):
    save(tmp_path / TABLE_LOGS[kind], b"{}")
    partition = save(tmp_path / "data/m=11/a.csv").parent
    with pytest.raises(InputError, match=f"{kind} table"):
        run(f"{scheme}{partition}", **KEYS)


def test_every_data_file_under_a_url_is_read_or_named(spark, tmp_path):
    for name in ("_SUCCESS", "README.md"):
        save(tmp_path / name)
    for suffix in ("bz2", "zst"):
        save(tmp_path / f"a.csv.{suffix}", PACKERS[suffix](TEXT))
    assert run(f"file://{tmp_path}", **KEYS).rows.used == 4
    save(tmp_path / "000000_0")
    with pytest.raises(InputError, match="000000_0: cannot tell the format"):
        run(f"file://{tmp_path}", **KEYS)


@pytest.mark.parametrize("suffix", ["bz2", "zst"])
def test_a_cut_off_file_is_refused(spark, tmp_path, suffix):
    packed = PACKERS[suffix](TEXT + b"1,0\n" * 100_000) + PACKERS[suffix](b"0,1\n" * 500)[:-12]
    with pytest.raises(InputError, match="damaged or cut-off"):
        run(str(save(tmp_path / f"a.csv.{suffix}", packed)), **KEYS)
