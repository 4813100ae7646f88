"""JUnit XML: one test case for each requirement and check."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from reportgen.decide.conclusion import least_verdict
from reportgen.escapes import printable
from reportgen.outputs.rendering import Job
from reportgen.report.compose import caveat_on_pass, dotted
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.findings import worded_findings
from reportgen.report.words.requirements import worded_requirements
from reportgen.report.words.wording import Wording
from reportgen.result import Status
from reportgen.result.judgements import failing_verdicts

# The attribute that counts each kind of element.
_TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


class _Case(NamedTuple):
    name: str
    status: Status
    detail: str


def _requirements(words: Wording) -> Iterator[_Case]:
    for rule in worded_requirements(words):
        name = rule.id or f"{rule.subject} {rule.bar}"
        # It warns in the verdict too.
        status = "warn" if rule.status == "skipped" else rule.status
        detail = f"{rule.value} {rule.range} {rule.note}"
        caveat = caveat_on_pass(words, rule.judged)
        yield _Case(name, status, dotted([caveat, detail]) if caveat else detail)


def _checks(words: Wording) -> Iterator[_Case]:
    for finding in worded_findings(words):
        detail = words.say.sentences([finding["evidence"], finding["cure"], finding["waiver"]])
        yield _Case(finding["id"], finding["status"], detail)


def _conclusion(words: Wording) -> Iterator[_Case]:
    yield _Case("conclusion", least_verdict(words.result.conclusion), first_sentence(words))


def _named_apart(cases: Iterable[_Case]) -> Iterator[_Case]:
    """CI shows one case for each name, so a pass could hide a failure."""
    taken: set[str] = set()
    for case in cases:
        first = printable(case.name)
        names = chain([first], (f"{first} ({number})" for number in count(2)))
        taken.add(name := next(name for name in names if name not in taken))
        yield case._replace(name=name)


def _element(case: _Case, suite_name: str, failing: Sequence[str]) -> Element:
    element = Element("testcase", classname=suite_name, name=case.name, time="0")
    text = printable(f"{case.status}: {case.detail}").strip()
    if case.status in failing:
        SubElement(element, "failure", type=case.status, message=text).text = text
    elif case.status in ("skipped", "waived", "pending"):
        SubElement(element, "skipped", message=text)
    else:
        SubElement(element, "system-out").text = text
    return element


def render_junit(job: Job) -> bytes:
    """A case fails exactly when it makes the run fail."""
    name, timestamp = printable(job.result.name), f"{job.result.as_of}T00:00:00"
    failing = failing_verdicts(job.fail_on)
    root = Element("testsuites", name=name)
    groups = {"requirements": _requirements, "checks": _checks}
    if job.result.spec.judge_by == "conclusion":
        groups["conclusion"] = _conclusion
    for group, cases in groups.items():
        suite_name = f"{name}.{group}"
        suite = SubElement(root, "testsuite", name=suite_name, timestamp=timestamp)
        for case in _named_apart(cases(job.words)):
            suite.append(_element(case, suite_name, failing))
    for element in (root, *root):
        for attribute, tag in _TOTALS.items():
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
    indent(root)
    content: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return content + b"\n"
