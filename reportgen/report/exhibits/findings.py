"""A check's finding as a block, for the checklist and for the section that tells it."""

from reportgen.checks.shared.accuracy import JUDGED_OTHERWISE
from reportgen.report.blocks import Finding
from reportgen.report.words.findings import WordedFinding
from reportgen.report.words.wording import Wording


def asks_nothing(words: Wording, finding: WordedFinding) -> bool:
    return words.result.checks[finding["id"]].finding == JUDGED_OTHERWISE


def finding_block(words: Wording, finding: WordedFinding) -> Finding:
    is_note = finding["status"] == "warn" and asks_nothing(words, finding)
    return Finding(
        id=finding["id"],
        status="skipped" if is_note else finding["status"],
        status_name=words.say("checklist.note" if is_note else f"statuses.{finding['status']}"),
        title=finding["title"],
        evidence=finding["evidence"],
        why=finding["why"],
        cure_title=words.say("checklist.cure"),
        cure=finding["cure"],
        waiver=finding["waiver"],
    )
