"""What a check returns: a key and its evidence. The words are in the locales."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Finding:
    outcome: Literal["fired", "silent", "skipped"]
    key: str
    evidence: dict[str, Any]


def fired(key: str = "found", /, **evidence: Any) -> Finding:
    return Finding("fired", key, evidence)


def silent(**evidence: Any) -> Finding:
    return Finding("silent", "pass", evidence)


def fired_if(condition: bool, /, **evidence: Any) -> Finding:
    return fired(**evidence) if condition else silent(**evidence)


def skipped(why: str) -> Finding:
    return Finding("skipped", why, {})
