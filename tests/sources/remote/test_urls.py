"""Sources under a URL, against an S3 server that these tests start."""

import bz2
import gzip
import hashlib
import io
import itertools
import json
import logging
import lzma
import os
import sys
import threading

import pandas as pd
import pytest

import reportgen
from reportgen.errors import InputError, SetupError
from reportgen.spec.stored import stored_path
from tests.sources.logged_folders import LOGGED
from tests.support import AS_OF, cli

KEY, SECRET = "dummy-key-id", "dummy-secret-value"
TABLE = pd.DataFrame({"id": range(8), "t": list("aabbabab"), "p": list("abbbaaab")})
CSV = TABLE.to_csv(index=False).encode()
COLUMNS = {"truth": "t", "prediction": "p"}
SPEC = {"version": 1, "columns": COLUMNS, "positive_class": "a"}
NUMBERS = itertools.count()


@pytest.fixture(scope="module")
def s3_server():
    from moto.server import DomainDispatcherApplication, create_backend_app
    from werkzeug.serving import make_server

    moto = DomainDispatcherApplication(create_backend_app)

    def application(request, respond):
        """Like a real store, it refuses an unknown key, and a prefix that is not granted."""
        is_known = f"Credential={KEY}/" in request.get("HTTP_AUTHORIZATION", "")
        asked = request["PATH_INFO"] + request["QUERY_STRING"]
        if is_known and ("private" not in asked or request["REQUEST_METHOD"] == "PUT"):
            return moto(request, respond)
        respond("403 Forbidden", [("Content-Type", "application/xml")])
        # A body after HEAD breaks the protocol, and the client fails if it arrives in time.
        if request["REQUEST_METHOD"] == "HEAD":
            return []
        echo = request.get("HTTP_AUTHORIZATION")
        return [f"<Error><Code>AccessDenied</Code><Message>{echo}</Message></Error>".encode()]

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, application, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


@pytest.fixture(autouse=True)
def environment(s3_server, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("AWS_", "FSSPEC_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    settings = {
        "AWS_ENDPOINT_URL": s3_server,
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)


class Bucket:
    """Holds the same files as a local folder."""

    def __init__(self, endpoint, folder):
        import boto3

        self.client = boto3.client("s3", endpoint_url=endpoint)
        self.name, self.folder = f"bucket-{next(NUMBERS)}", folder
        self.url = f"s3://{self.name}"
        self.client.create_bucket(Bucket=self.name)

    def put(self, files):
        for name, content in files.items():
            self.client.put_object(Bucket=self.name, Key=name, Body=content)
            if not name.endswith("/"):
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).write_bytes(content)


@pytest.fixture
def bucket(s3_server, environment, tmp_path):
    return Bucket(s3_server, tmp_path / "local")


def run(test, others=None, **keys):
    data = {"test": test, **(others or {})}
    return reportgen.audit({**SPEC, "data": data, **keys}, as_of=AS_OF)


def same_as_local(bucket, source, **keys):
    """`source` makes the source from a root."""
    remote, local = run(source(bucket.url), **keys), run(source(bucket.folder), **keys)
    assert (remote.overall, remote.slices, remote.rows) == (local.overall, local.slices, local.rows)
    for ours, theirs in zip(remote.provenance.sources, local.provenance.sources, strict=True):
        assert ours.path.startswith(bucket.url)
        on_disk = stored_path(ours.path.replace(bucket.url, str(bucket.folder)))
        assert (on_disk, ours.sha256, ours.rows) == (theirs.path, theirs.sha256, theirs.rows)
    return remote


def refusal(test, kind=InputError, **keys):
    with pytest.raises(kind) as caught:
        run(test, **keys)
    return str(caught.value)


def workbook():
    TABLE.to_excel(content := io.BytesIO(), index=False)
    return content.getvalue()


def test_every_format_and_compression(bucket):
    import pyarrow as pa

    files = {
        "a [1] 中.csv": CSV,
        "b.csv.gz": gzip.compress(CSV),
        "c.csv.bz2": bz2.compress(CSV),
        "d.csv.xz": lzma.compress(CSV),
        "e.csv.zst": pa.compress(CSV, "zstd", asbytes=True),
        "f.parquet": TABLE.to_parquet(),
        "g.json": TABLE.to_json(orient="records").encode(),
        "h.jsonl": TABLE.to_json(orient="records", lines=True).encode(),
        "i.xlsx": workbook(),
    }
    bucket.put(files)
    result = same_as_local(bucket, str)
    hashes = [hashlib.sha256(content).hexdigest() for content in files.values()]
    assert [one.sha256 for one in result.provenance.sources] == hashes
    assert same_as_local(bucket, lambda root: f"{root}/a [1] 中.csv").rows.used == 8


@pytest.mark.parametrize(
    ("pattern", "files"),
    [
        ("d", 3),
        ("d/", 3),
        ("d/*", 3),
        ("d/**/*.csv", 3),
        ("d/*/?.csv", 3),
        ("d/region=n*/1.csv", 1),
    ],
)
def test_folders_globs_and_partitions(bucket, pattern, files):
    data = ["region=north/1.csv", "region=north/2.csv", "region=south%20east/1.csv"]
    others = ["_temporary/1.csv", ".old/1.csv", "README.md", "region=north/review.csv"]
    empty = ["", "region=north/", "_SUCCESS", "region=north/.written"]
    bucket.put({f"d/{name}": CSV for name in data + others} | {f"d/{name}": b"" for name in empty})
    result = same_as_local(bucket, lambda root: f"{root}/{pattern}", slices=["region"])
    assert result.rows.used == 8 * files


@pytest.mark.parametrize("log", LOGGED)
def test_only_committed_objects_are_read(bucket, log):
    bucket.put({f"d/{name}": content for name, content in LOGGED[log].items()})
    for pattern in ("d", "d/m=1/*.csv"):
        result = run(f"{bucket.url}/{pattern}", positive_class="1")
        assert [one.path[-9:] for one in result.provenance.sources] == ["-good.csv"] * 3


@pytest.mark.parametrize("odd", ["d//", "d/x=1//", "d/./", "/"])
def test_keys_that_are_no_paths_are_not_lost(bucket, odd):
    for key in ("d/a.csv", f"{odd}b.csv"):
        bucket.client.put_object(Bucket=bucket.name, Key=key, Body=CSV)
    for pattern in ("", "**/*.csv"):
        assert f"{bucket.url}/{odd}: some keys" in refusal(f"{bucket.url}/{pattern}")
    assert run(f"{bucket.url}/d/a.csv").rows.used == 8


def test_a_listing_of_several_pages(bucket, monkeypatch):
    monkeypatch.setenv("MOTO_S3_DEFAULT_MAX_KEYS", "3")
    bucket.put({f"d/{number}.csv": CSV for number in range(10)})
    assert bucket.client.list_objects_v2(Bucket=bucket.name)["IsTruncated"]
    assert run(f"{bucket.url}/d").rows.used == 80


@pytest.mark.parametrize("join", ["id", "position"])
def test_labels(bucket, join):
    parts = {"p.csv": ["id", "p"], "t.csv": ["id", "t"]}
    bucket.put({name: TABLE[names].to_csv(index=False).encode() for name, names in parts.items()})
    result = same_as_local(
        bucket,
        lambda root: {"path": f"{root}/p.csv", "labels": {"path": f"{root}/t.csv", "join": join}},
        columns=COLUMNS | {"id": "id"},
    )
    assert result.overall.metrics["accuracy"].value == 0.75


def test_a_matrix(bucket):
    bucket.put({"m.csv": b",a,b\na,5,1\nb,2,7\n"})
    result = same_as_local(
        bucket, lambda root: {"path": f"{root}/m.csv", "matrix": {"rows": "truth"}}, columns={}
    )
    assert result.overall.cases == 15


@pytest.mark.parametrize(
    ("files", "pattern"),
    [
        ({"d/_delta_log/0.json": b"{}", "d/x=1/a.csv": CSV}, "d"),
        ({"d/_delta_log/0.json": b"{}", "d/x=1/a.csv": CSV}, "d/x=1/a.csv"),
        ({"d/metadata/v1.metadata.json": b"{}", "d/data/a.csv": CSV}, "d/data/*.csv"),
        ({"d/.hoodie/hoodie.properties": b"", "d/a.csv": CSV}, "d"),
        ({"d/_a.csv": CSV, "d/b.csv": CSV}, "d"),
        ({"d/a.zip": CSV, "d/b.csv": CSV}, "d"),
        ({"d/000000_0": CSV}, "d"),
        ({"a.csv": b""}, "a.csv"),
        ({"a.csv": b"t,p\na,a\nb,\n"}, "a.csv"),
        ({"a.csv": b"t,p\na,a\nb,b,b\n"}, "a.csv"),
        ({"a.csv": b"x,y\na,a\n"}, "a.csv"),
        ({"a.csv.gz": gzip.compress(CSV)[:-12]}, "a.csv.gz"),
        ({"a.csv.xz": lzma.compress(CSV)[:-12]}, "a.csv.xz"),
        ({"a.csv": b"t,p,x\n" + b"a,a,a\n" * 9000 + b"a,a," + bytes(512)}, "a.csv"),
        ({"a.parquet": CSV}, "a.parquet"),
        ({"a.xlsx": CSV}, "a.xlsx"),
        ({"a.json": b"[{"}, "a.json"),
    ],
)
def test_a_refusal_is_the_local_one_with_the_url(bucket, files, pattern):
    bucket.put(files)
    local = refusal(f"{bucket.folder}/{pattern}")
    assert refusal(f"{bucket.url}/{pattern}") == local.replace(str(bucket.folder), bucket.url)


def test_a_missing_object(bucket):
    bucket.put({"scored.csv": CSV})
    assert refusal(f"{bucket.url}/scores.csv") == (
        f"data.test: no file matches '{bucket.url}/scores.csv'. Correct the URL. "
        "Did you mean 'scored.csv'?"
    )
    for absent in (f"{bucket.url}/old.csv", f"{bucket.url}/old/*.csv", "s3://no-bucket/a.csv"):
        result = run(f"{bucket.url}/scored.csv", {"previous": {"path": absent, "optional": True}})
        assert [one.role for one in result.provenance.sources] == ["test"]


@pytest.mark.parametrize("pattern", ["d", "d/*/*.csv", "d/private/a.csv"])
def test_what_may_not_be_read_is_not_taken_for_absent(bucket, pattern):
    bucket.put({"a.csv": CSV, "d/open/a.csv": CSV, "d/private/a.csv": CSV})
    previous = {"previous": {"path": f"{bucket.url}/{pattern}", "optional": True}}
    assert "was refused" in refusal(f"{bucket.url}/a.csv", SetupError, others=previous)


def test_an_object_that_is_replaced_during_the_download(bucket, monkeypatch):
    from reportgen.sources.remote.store import Store

    def download(*arguments, real=Store.download):
        real(*arguments)
        bucket.put({"a.csv": CSV.replace(b"a", b"c")})

    bucket.put({"a.csv": CSV})
    monkeypatch.setattr(Store, "download", download)
    assert "changed while it was being read" in refusal(f"{bucket.url}/a.csv")


def test_the_commands(bucket, tmp_path):
    def command(*arguments, **env):
        return cli(*arguments, cwd=tmp_path, env={"TMPDIR": str(scratch), **env})

    (scratch := tmp_path / "scratch").mkdir()
    bucket.put({"a.csv": CSV})
    spec = {**SPEC, "data": {"test": f"{bucket.url}/a.csv"}}
    (tmp_path / "s.yaml").write_text(json.dumps(spec))
    assert command("validate", "s.yaml").returncode == 0
    done = command("run", "s.yaml", "--format", "html,md,junit", "--out", "out")
    written = done.stdout + done.stderr
    written += "".join(path.read_text("utf-8") for path in tmp_path.glob("out/report.*"))
    assert f"{bucket.url}/a.csv" in written
    assert not any(text in written for text in (KEY, SECRET, str(scratch)))
    assert not list(scratch.iterdir())

    verify = ("verify", "out/report.json", "--spec", "s.yaml")
    assert command(*verify).returncode == 0
    bucket.put({"a.csv": CSV + b"8,a,b\n"})
    assert command(*verify).returncode == 1

    refused = command("run", "s.yaml", AWS_ACCESS_KEY_ID="unknown-key-id")
    assert refused.returncode == 3
    assert f"access to {bucket.url}/a.csv was refused" in refused.stderr
    assert "unknown-key-id" not in refused.stdout + refused.stderr


@pytest.mark.parametrize(
    "url",
    [
        "s3://me:hunter2@bucket/a.csv",
        "s3://me:hunter2/x@bucket/a.csv",
        "s3://bucket/a.csv?X-Amz-Signature=hunter2",
        "s3://bucket/a.csv?sv=2024&sig=hunter2",
    ],
)
def test_a_secret_in_the_url_is_refused_and_not_repeated(url):
    for source in (url, {"path": "a.csv", "labels": url}):
        message = refusal(source)
        assert "holds a password or a signature" in message
        assert "hunter2" not in message


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "fsspec", None)
    assert "Install reportgen's cloud extra" in refusal("s3://bucket/a.csv", SetupError)


def test_an_unknown_scheme():
    assert "names no known store" in refusal("s4://bucket/a.csv")
