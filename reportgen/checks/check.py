"""What a check is, and what it returns. The words are in the language files."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence


@dataclass(frozen=True)
class Finding:
    outcome: Literal["fired", "silent", "skipped"]
    # Its message is `checks.<check>.<key>`, or `skipped.<key>`.
    key: str
    evidence: CheckEvidence | None = None
    # It never fails the audit, whatever the check's severity.
    only_warns: bool = False


def fired(key: str, evidence: CheckEvidence | None = None) -> Finding:
    return Finding("fired", key, evidence)


def silent(key: str, evidence: CheckEvidence | None = None) -> Finding:
    return Finding("silent", key, evidence)


def fired_if(condition: bool, evidence: CheckEvidence) -> Finding:
    return fired("found", evidence) if condition else silent("pass", evidence)


def skipped(why: str) -> Finding:
    return Finding("skipped", why)


class Rank(Enum):
    """What a finding is about, which settles its place on page one."""

    # The numbers themselves are in doubt, so it comes first.
    DATA = "data"
    MODEL = "model"
    # It concerns the spec's author, so it reaches page one only where it bears on the outcome.
    REMARK = "remark"


class Bearing(Enum):
    """What a finding does to the conclusion."""

    # No number can be trusted.
    DOUBT = "doubt"
    # The numbers may be too good, so only bad news stands.
    FLATTERS = "flatters"
    ATTENTION = "attention"
    NONE = "none"


class Step(NamedTuple):
    """What a finding asks for: the message `actions.<check>.<detail>`, or else its cure."""

    detail: str | None = None
    worth: float | None = None
    # What it asks to work on. Page one has one step for each topic: the deepest.
    topic: tuple[str | None, ...] | None = None
    # How near it is to the cause: 0 is a missed target, 1 a weak spot, and 2 to 4 changes in time.
    depth: int = 1
    # It asks only for more cases.
    waits: bool = False


def always(bearing: Bearing) -> Callable[[Measurements, CheckResult], Bearing]:
    return lambda audit, outcome: bearing


def no_step(audit: Measurements, outcome: CheckResult) -> None:
    """For a finding that asks for nothing by itself."""


@dataclass(frozen=True)
class Check:
    name: str
    measure: Callable[[Measurements], Finding]
    rank: Rank = Rank.MODEL
    bearing: Callable[[Measurements, CheckResult], Bearing] = lambda audit, outcome: Bearing.NONE
    action: Callable[[Measurements, CheckResult], Step | None] = lambda audit, outcome: Step()
    # The section that holds its evidence.
    section: str = "checklist"
    # It judges the decisions, which takes the outcomes of the flagged cases too.
    needs_all_outcomes: bool = False

    def is_for_the_author(self, audit: Measurements, outcome: CheckResult) -> bool:
        """Whether its finding stays off page one."""
        is_remark = self.rank is Rank.REMARK and outcome.status != "fail"
        return is_remark and self.bearing(audit, outcome) is Bearing.NONE
