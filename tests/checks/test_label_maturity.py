"""Labels that have not arrived, against falls that are real."""

from datetime import date

import numpy as np
import pytest

from tests.support import audit_tables

AGE = np.random.default_rng(0).integers(1, 181, 20_000)


def audit(folder, *, delay=0, shift=0.0, top=False, wait=0, **keys):
    """Half a year up to the audit's day. `shift` moves the true risk of the last 40 days."""
    rng = np.random.default_rng(1)
    risk = 1 / (1 + np.exp(5 - shift * (AGE < 40) - 2.6 * rng.normal(size=len(AGE))))
    listed = (rng.random(len(AGE)) < risk) & (rng.gamma(3, delay / 3, len(AGE)) <= AGE)
    (folder / "labels.csv").write_text("id,t\n" + "".join(f"{i},1\n" for i in listed.nonzero()[0]))
    days = np.datetime64("2026-12-01") - AGE
    table = {"id": range(len(AGE)), "s": risk.tolist(), "d": days.astype(str).tolist()}
    if top:
        cut = np.where(AGE < 40, *(np.quantile(risk[part], 0.9) for part in (AGE < 40, AGE >= 40)))
        table["p"] = (risk > cut).astype(int).tolist()
    else:
        keys["threshold"] = 0.1
    labels = {"path": str(folder / "labels.csv"), "absent": 0, "mature_after_days": wait}
    return audit_tables(
        folder,
        table,
        positive_class=1,
        columns={"id": "id", "truth": "t", "time": "d"},
        data={"test": {"labels": labels, "outcomes": "all"}},
        **keys,
    )


@pytest.mark.parametrize("wait", [0, 7])
def test_late_labels_withhold_the_conclusion_until_the_proposed_wait_is_set(tmp_path, wait):
    result = audit(tmp_path, delay=36, wait=wait)
    assert (result.conclusion.kind, result.conclusion.because) == ("cannot_tell", "stale_data")
    proposed = result.checks["stale_data"].evidence["wait"]
    # Of these labels, 80% take up to 51 days, and 99% up to 101.
    assert 51 <= proposed <= 101
    assert audit(tmp_path, delay=36, wait=proposed).checks["stale_data"].status == "pass"


@pytest.mark.parametrize("keys", [{}, {"shift": -1.5}, {"shift": -1.5, "top": True}])
def test_complete_labels_pass_though_the_positive_share_falls(tmp_path, keys):
    assert audit(tmp_path, **keys).checks["stale_data"].status == "pass"


def test_it_can_be_waived(tmp_path):
    waive = {"reason": "The labels are complete.", "until": date(2027, 1, 1)}
    result = audit(tmp_path, delay=36, checks={"stale_data": {"waive": waive}})
    assert result.checks["stale_data"].status == "waived"
    assert result.conclusion.because != "stale_data"
