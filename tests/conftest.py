from functools import partial

import pytest

from tests.support import audit_tables


@pytest.fixture
def audit(tmp_path):
    return partial(audit_tables, tmp_path)
