from xml.etree import ElementTree

from reportgen.outputs.rendering import render
from tests.support import counted


def test_requirements_that_read_alike_have_names_of_their_own(audit):
    rule = {"metric": "recall", "min": 0.78}
    rules = [
        rule,
        rule | {"evidence": "interval"},
        rule | {"waive": {"reason": "x", "until": "2027-01-01"}},
    ]
    result = audit(counted(80, 10, 20, 890), positive_class=1, requirements=rules)
    suite = ElementTree.fromstring(render(result, ["junit"])["report.xml"])[0]
    assert len({case.get("name") for case in suite}) == 3
