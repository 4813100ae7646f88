"""Folders whose writers keep a log. Each has three good files among its stale ones."""

import json

ROWS = b"t,p\n1,1\n0,0\n"


def _batch(*names):
    entries = ({"path": f"s3://elsewhere/m=1/{name}", "action": "add"} for name in names)
    return "\n".join(["v1", *map(json.dumps, entries)]).encode()


def _commit(added, removed=()):
    return json.dumps({"added": added, "removed": removed}).encode()


def _files(*names):
    return {f"m=1/part-{name}.csv": ROWS for name in names}


LOGGED = {
    "stream": {
        "_spark_metadata/8": _batch("part-expired-stale.csv"),
        "_spark_metadata/9.compact": _batch("part-0-good.csv", "part-1-good.csv"),
        "_spark_metadata/10": _batch("part-2-good.csv"),
        **_files("0-good", "1-good", "2-good", "2-stale", "expired-stale"),
    },
    "databricks": {
        # The first write's markers are gone, the third replaced the second, and the last failed.
        "m=1/_committed_2": _commit(["part-0-tid-2-stale.csv"]),
        "m=1/_started_3": b"",
        "m=1/_committed_3": _commit(
            ["part-0-tid-3-good.csv", "part-1-tid-3-good.csv"], ["part-0-tid-2-stale.csv"]
        ),
        "m=1/_started_4": b"",
        "m=1/_committed_vacuum5": _commit([]),
        **_files("0-tid-1-good", "0-tid-2-stale", "0-tid-4-stale"),
        **_files("0-tid-3-good", "1-tid-3-good", "1-tid-3-stale"),
    },
}
