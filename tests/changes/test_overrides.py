from reportgen.changes.overrides import overrides_of
from reportgen.spec.load import load_spec

SPEC = "version: 1\nextends: team.yaml\nconfidence: 0.9\n"


def test_the_furthest_rule_is_named_and_a_spec_that_is_loaded_again_keeps_it(tmp_path):
    (tmp_path / "firm.yaml").write_text("version: 1\nconfidence: 0.99\n")
    (tmp_path / "team.yaml").write_text("version: 1\nextends: firm.yaml\nconfidence: 0.95\n")
    (tmp_path / "report.yaml").write_text(SPEC)
    spec = load_spec(tmp_path / "report.yaml", to_run=False)
    for loaded in (spec, load_spec(spec, to_run=False)):
        found = [(one.key, one.old, one.new) for one in overrides_of(loaded)]
        assert found == [("confidence", 0.99, 0.9)]
