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


def test_a_challenger_may_have_a_dot_in_its_name(tmp_path):
    gate = "requirements: [{metric: accuracy, against: v1.2, min: 0}]\n"
    challenger = "version: 1\nchallengers: {v1.2: {prediction: %s}}\n"
    (tmp_path / "policy.yaml").write_text(challenger % "strong" + gate)
    (tmp_path / "report.yaml").write_text(challenger % "weak" + "extends: policy.yaml\n")
    (found,) = overrides_of(load_spec(tmp_path / "report.yaml", to_run=False))
    assert (found.key, found.old, found.new) == ("challengers.v1.2.prediction", "strong", "weak")
