"""Running one spec on Spark and on DuckDB."""

import re

import pytest

import reportgen
from tests.support import AS_OF


def run(source, engine="spark", data=None, **keys):
    sources = {"test": source, **keys.pop("others", {})}
    spec = {"version": 1, **keys, **({"data": sources} if source else {})}
    return reportgen.audit(spec, data, as_of=AS_OF, engine=engine)


def assert_same(ours, theirs, at="result"):
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys(), at
        for key in theirs.keys() - {"engine", "versions"}:
            assert_same(ours[key], theirs[key], f"{at}.{key}")
    elif isinstance(theirs, list):
        assert len(ours) == len(theirs), at
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_same(*pair, f"{at}[{index}]")
    elif isinstance(theirs, float) and not re.search(r"\.(confusion|outcomes)\.", at):
        assert ours == pytest.approx(theirs, rel=1e-12, abs=1e-9), at
    else:
        assert ours == theirs, at
