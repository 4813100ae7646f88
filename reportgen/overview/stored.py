"""The little that the overview needs of each stored result.

Checking a whole result takes many times as long as this, so only a model's latest one gets that.
"""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from reportgen.result import Estimate, Verdict
from reportgen.result.conclusion import Kind

# The keys of a spec that set the bar, as opposed to those that find the data.
RULE_KEYS = (
    "requirements",
    "checks",
    "judge_by",
    "confidence",
    "max_flag_rate",
    "hand_over",
    "review",
    "fairness",
    "slices",
    "discover",
    "privacy",
    "costs",
    "positive_class",
    "production_prevalence",
)
# In bytes. Parsing thousands of results beyond this size would take most of the time.
_LARGE = 100_000


class _Conclusion(BaseModel):
    kind: Kind


class _Overall(BaseModel):
    metrics: dict[str, Estimate]


class _Provenance(BaseModel):
    spec_path: str | None = None
    named_after_file: bool = False


class _Excerpt(BaseModel):
    schema_version: Literal[1] = 1
    name: str
    edition: str
    as_of: date
    verdict: Verdict
    conclusion: _Conclusion | None = None
    positive_class: str | None
    overall: _Overall
    spec: dict[str, Any]
    provenance: _Provenance


@dataclass(frozen=True)
class Stored:
    path: Path
    name: str
    edition: str
    as_of: date
    verdict: Verdict
    # None in a result of the first release, whose report states only its verdict.
    conclusion: Kind | None
    positive_class: str | None
    metrics: dict[str, Estimate]
    rules: dict[str, Any]
    spec_path: str | None
    named_after_file: bool

    @property
    def is_concluded_bad(self) -> bool:
        return self.conclusion in ("do_not_rely", "falls_short")

    @property
    def is_failing(self) -> bool:
        return self.verdict == "fail" or self.is_concluded_bad


def _without_bulk(content: bytes) -> bytes:
    """A large result as we write it, less its slices and curves. Any other is left whole.

    JSON text holds no raw line break, so a line with one space before its key is at the top level.
    """
    if len(content) < _LARGE or not content.endswith(b"\n}\n") or b"\0" in content:
        return content
    head_end = content.find(b'\n "majority_class":')
    tail_start, spec_start = (content.rfind(b'\n "%s":' % key) for key in (b"provenance", b"spec"))
    spec_end = content.find(b"\n }", spec_start)
    if not 0 < head_end < tail_start < spec_start < spec_end:
        return content
    return content[:head_end] + content[tail_start:spec_end] + b"}}"


def _excerpt(content: bytes) -> _Excerpt:
    try:
        return _Excerpt.model_validate_json(_without_bulk(content))
    except ValueError:
        # Its keys may be in another order.
        return _Excerpt.model_validate_json(content)


def read_stored(path: Path) -> Stored | None:
    """None if it is damaged."""
    try:
        excerpt = _excerpt(path.read_bytes())
    except (OSError, ValueError):
        return None
    return Stored(
        path,
        excerpt.name,
        excerpt.edition,
        excerpt.as_of,
        excerpt.verdict,
        excerpt.conclusion.kind if excerpt.conclusion else None,
        excerpt.positive_class,
        excerpt.overall.metrics,
        rules={key: excerpt.spec.get(key) for key in RULE_KEYS},
        spec_path=excerpt.provenance.spec_path,
        named_after_file=excerpt.provenance.named_after_file,
    )


def month_of(edition: str) -> date | None:
    """The first day of an edition such as 2026-10."""
    is_month = re.fullmatch(r"[12][0-9]{3}-(0[1-9]|1[0-2])", edition)
    return date.fromisoformat(f"{edition}-01") if is_month else None
