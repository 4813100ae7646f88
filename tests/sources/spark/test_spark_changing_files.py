"""Spark, too, refuses a file that changes under the run."""

import hashlib

import pytest

from reportgen import InputError, pipeline
from tests.sources.payments import save
from tests.sources.spark.support import run
from tests.sources.test_changing_files import after

KEYS = {"columns": {"truth": "t", "prediction": "p"}, "positive_class": "a"}
CONTENT = b"t,p\na,a\nb,a\nb,b\n"


def test_the_hash_is_of_the_bytes_that_were_judged(spark, tmp_path, monkeypatch):
    path = save(tmp_path / "a.csv", CONTENT)
    save(tmp_path / "review" / "review.csv", "id,note\n1,2\n")
    save(tmp_path / "review" / ".written", "")
    [source] = run(tmp_path.as_uri(), **KEYS).provenance.sources
    assert source.sha256 == hashlib.sha256(CONTENT).hexdigest()
    after(monkeypatch, pipeline, "load_datasets", lambda: save(path, CONTENT + b"a,b\n"))
    with pytest.raises(InputError, match="changed while"):
        run(str(path), **KEYS)
