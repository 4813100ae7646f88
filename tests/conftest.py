from functools import partial

import pytest

from tests.commands import command, project  # noqa: F401
from tests.support import audit_tables

# `make check` leaves out the tests that these mark.
MARKER_OF_FIXTURE = {
    "spark": "spark",
    "browser": "browser",
    "postgresql": "server",
    "mariadb": "server",
    "s3_server": "server",
}
MARKER_OF_ID_PART = {
    "test_spark": "spark",
    "test_browser.py": "browser",
    "[postgresql": "server",
    "[mariadb": "server",
    "test_packaging.py": "slow",
    "test_recipes.py": "slow",
    "test_docs.py::test_the_ten_minute_start": "slow",
    "test_docs.py::test_a_guide_runs": "slow",
    "test_pdf.py": "slow",
    "as_a_pdf": "slow",
    "_pages": "slow",
    "test_publish.py": "slow",
    "test_python_recipes.py": "slow",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    seen = set()
    for item in items:
        # `make check` takes one set of each test's parameters.
        if (function := item.nodeid.partition("[")[0]) in seen:
            item.add_marker("slow")
        seen.add(function)
        for fixture, marker in MARKER_OF_FIXTURE.items():
            if fixture in item.fixturenames:
                item.add_marker(marker)
        for id_part, marker in MARKER_OF_ID_PART.items():
            if id_part in item.nodeid:
                item.add_marker(marker)


@pytest.fixture
def audit(tmp_path):
    return partial(audit_tables, tmp_path)
