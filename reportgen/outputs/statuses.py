"""What a format adds to a requirement's status, where it shows that as scripts read it."""

from reportgen.report.compose import rule_status_cell
from reportgen.report.words.wording import Wording
from reportgen.result import RequirementResult


def met_unproven(words: Wording, rule: RequirementResult) -> str | None:
    """“Met, not proven” in the report's language, exactly where the page says so."""
    text = rule_status_cell(words, rule).text
    return text if text == words.say("statuses.met_unproven") else None
