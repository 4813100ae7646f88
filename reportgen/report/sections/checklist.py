"""The requirements, the checks that fired, and those that passed or were skipped."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.i18n import Locale, clipped
from reportgen.report.blocks import Block, Cell, Heading, Medium, Paragraph, Row, StatusLine, Table
from reportgen.report.compose import (
    dotted,
    heads,
    is_long,
    number_of,
    paragraph,
    range_cell,
    rule_status_cell,
    small_print,
    strong,
    value_heads,
)
from reportgen.report.exhibits.findings import asks_nothing, finding_block
from reportgen.report.words.evidence import told_in
from reportgen.report.words.findings import WordedFinding, worded_findings
from reportgen.report.words.requirements import WordedRequirement, worded_requirements
from reportgen.report.words.unchecked import unchecked
from reportgen.report.words.wording import Wording


def _requirement_row(words: Wording, rule: WordedRequirement) -> Row:
    rule_id = clipped(rule.id) if rule.id else None
    return Row(
        [
            rule_status_cell(words, rule.judged),
            Cell(rule.subject, "prose", aside=rule_id, note=rule.note),
            Cell(rule.bar, one_line=True),
            Cell(
                rule.value, "figure", number_of(words.say, rule.judged.metric, rule.judged.estimate)
            ),
            range_cell(rule.range),
        ]
    )


def requirements(words: Wording) -> Iterator[Block]:
    say = words.say
    rows = [_requirement_row(words, rule) for rule in worded_requirements(words)]
    if not rows:
        return
    head = [*heads(say, "table.status", "table.metric", "table.required"), *value_heads(say)]
    yield Heading(say("checklist.requirements"))
    yield Table(head, rows, may_split=is_long(len(rows)), notes_title=say("table.note"))


def fired_checks(words: Wording) -> Iterator[Block]:
    fired = [finding for finding in worded_findings(words) if finding["fired"]]
    if fired:
        yield Heading(words.say("checklist.findings"))
    yield from (finding_block(words, finding) for finding in fired)


def _unused_waivers(passed: Sequence[WordedFinding]) -> Iterator[Paragraph]:
    for finding in passed:
        if waiver := finding["waiver"]:
            yield small_print(dotted([finding["title"], waiver]))


def _passed(say: Locale, passed: Sequence[WordedFinding]) -> Iterator[Paragraph]:
    titles = dotted(finding["title"] for finding in passed)
    yield small_print(strong(say("checklist.passed", n=len(passed))), titles)
    yield from _unused_waivers(passed)


def _skipped(say: Locale, skipped: Sequence[WordedFinding]) -> Paragraph:
    titles_by_reason = defaultdict(list)
    for finding in skipped:
        titles_by_reason[finding["evidence"]].append(finding["title"])
    reasons = dotted(
        say("checklist.because", names=titles_by_reason[reason], reason=reason)
        for reason in sorted(titles_by_reason, key=str.lower)
    )
    return small_print(strong(say("checklist.skipped", n=len(skipped))), reasons, muted=True)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    yield from requirements(words)
    yield from fired_checks(words)
    findings = worded_findings(words)
    if passed := [finding for finding in findings if finding["status"] == "pass"]:
        yield from _passed(words.say, passed)
    if skipped := [finding for finding in findings if finding["status"] == "skipped"]:
        yield _skipped(words.say, skipped)


def _short_findings(words: Wording, findings: Sequence[WordedFinding]) -> Iterator[Block]:
    """One that is told above, or waived, is a line."""
    say, told = words.say, told_in(words)
    for finding in findings:
        if finding["id"] in told:
            text = say("checklist.told_above")
        elif finding["status"] == "waived":
            text = say.sentences([finding["evidence"], finding["waiver"]])
        else:
            yield replace(finding_block(words, finding), why="")
            continue
        status = finding["status"]
        line = say("checklist.line", title=finding["title"], id=finding["id"], text=text)
        yield StatusLine(status, say(f"statuses.{status}"), line)


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    say, findings = words.say, worded_findings(words)
    yield from (block for block in requirements(words) if not isinstance(block, Heading))
    fired = [one for one in findings if one["fired"] and not asks_nothing(words, one)]
    yield from _short_findings(words, fired)
    passed = [finding for finding in findings if finding["status"] == "pass"]
    off = [one["title"] for one in findings if words.result.checks[one["id"]].finding == "disabled"]
    yield paragraph(
        say("checklist.others_passed" if fired else "checklist.all_passed", n=len(passed)),
        say("checklist.switched_off", names=off) if off else None,
        unchecked(words),
    )
    yield from _unused_waivers(passed)
