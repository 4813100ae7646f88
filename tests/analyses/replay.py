"""An option's change is applied as a user would apply it, and must give what was promised."""

import tempfile
from pathlib import Path

import pytest
import yaml

import reportgen
from tests.support import AS_OF


def replayed(result, tables, way, change=None):
    change = change or result.options[way].change
    kept = {role: table for role, table in tables.items() if change.get("data", {}).get(role, True)}
    with tempfile.TemporaryDirectory() as folder:
        audited = Path(folder, "audited.yaml")
        audited.write_text(yaml.safe_dump(result.spec.model_dump(mode="json", exclude_unset=True)))
        return reportgen.audit({"version": 1, "extends": str(audited), **change}, kept, as_of=AS_OF)


def assert_promises_kept(result, tables):
    for way, option in result.options.items():
        if option.change is None:
            continue
        after = replayed(result, tables, way)
        if result.sampling:
            # The new decision splits the strata further, which moves the estimates a little.
            assert after.overall.weight == pytest.approx(result.overall.weight), way
            for name in {"flag_rate", "automation_rate"} & after.overall.metrics.keys():
                promised = option.metrics[name].value
                assert after.overall.metrics[name].value == pytest.approx(promised), way
            continue
        assert after.overall.confusion.keys() == option.confusion.keys(), way
        for truth, answers in option.confusion.items():
            assert after.overall.confusion[truth] == pytest.approx(answers), way
        assert (after.overall.cost and after.overall.cost.total) == pytest.approx(option.cost), way
        assert [rule.status for rule in after.requirements] == option.requirements, way
