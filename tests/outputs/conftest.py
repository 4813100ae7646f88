import pytest

from tests.support import audit_tables


@pytest.fixture(scope="session")
def mail_filter(tmp_path_factory):
    """30 caught, 10 missed, 20 false alarms and 1,140 rightly passed."""
    mails = {
        "t": ["spam", "spam", "ham", "ham"],
        "s": [0.9, 0.3, 0.6, 0.1],
        "n": [30, 10, 20, 1140],
    }
    return audit_tables(
        tmp_path_factory.mktemp("mails"),
        mails,
        title="Mail filter",
        positive_class="spam",
        threshold=0.5,
        costs={"fp": 2, "fn": 7, "currency": "USD"},
        requirements=[{"metric": "recall", "min": 0.95}],
    )
