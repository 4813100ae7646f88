"""Opening a stored `report.json` of any release: whole, or only the few fields that are needed."""

from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import AliasPath, Field, ValidationError, field_validator
from pydantic_core import from_json

from reportgen.errors import InputError
from reportgen.records import Record
from reportgen.result import Estimate, Result, Verdict
from reportgen.result.judgements import Kind
from reportgen.result.pending import Outturn
from reportgen.spec.models import Spec
from reportgen.stored.consistency import inconsistencies
from reportgen.stored.migrations import drop_unknown, upgraded
from reportgen.stored.written import content_of

# The keys of a spec that say how a model is judged, as opposed to those that find the data.
RULE_KEYS = (
    "own_metrics",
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


class Identity(Record):
    """Whose result a file holds. It asks so little that any later release's is still known."""

    # The file that it was read from.
    path: Path = Path()
    name: str
    edition: str
    spec_path: str | None = Field(None, validation_alias=AliasPath("provenance", "spec_path"))
    sign_off: list[dict[str, Any]] = Field([], validation_alias=AliasPath("spec", "sign_off"))

    @property
    def is_signed(self) -> bool:
        return any(entry.get("decision") for entry in self.sign_off)


class Excerpt(Identity):
    """How an edition came out. It is read about ten times as fast as the whole result."""

    schema_version: Literal[1] = 1
    as_of: date
    verdict: Verdict
    # None in a result of the first release, whose report states only its verdict.
    conclusion: Kind | None = Field(None, validation_alias=AliasPath("conclusion", "kind"))
    proven: bool | None = Field(None, validation_alias=AliasPath("conclusion", "proven"))
    positive_class: str | None
    metrics: dict[str, Estimate] = Field(validation_alias=AliasPath("overall", "metrics"))
    outcomes: str | None = Field(
        None, validation_alias=AliasPath("spec", "data", "test", "outcomes")
    )
    outturns: list[Outturn] = Field([], validation_alias=AliasPath("facts", "outturns"))
    rules: dict[str, Any] = Field(validation_alias="spec")
    named_after_file: bool = Field(
        False, validation_alias=AliasPath("provenance", "named_after_file")
    )

    @field_validator("rules")
    @classmethod
    def _only_rules(cls, spec: dict[str, Any]) -> dict[str, Any]:
        return {key: spec.get(key) for key in RULE_KEYS}

    @cached_property
    def is_proven(self) -> bool:
        """A result that was stored without saying so is read whole to find out."""
        try:
            return read_result(self.path).conclusion.proven if self.proven is None else self.proven
        except InputError:
            return False

    @property
    def is_concluded_bad(self) -> bool:
        return self.conclusion in ("do_not_rely", "falls_short")

    @property
    def is_failing(self) -> bool:
        return self.verdict == "fail" or self.is_concluded_bad


_Part = TypeVar("_Part", bound=Identity)


def read_part(path: Path, part: type[_Part]) -> _Part | None:
    """Only the fields of `part` are checked. None if the file is missing or damaged."""
    try:
        return part.model_validate_json(content_of(path)).model_copy(update={"path": path})
    except ValidationError:
        return None


def _refusal(path: Path, where: str, fault: str) -> InputError:
    return InputError(
        f"{path}: not a report.json that this release can read ({where}: {fault}). "
        "It may be damaged, or from a later release."
    )


def _validated(document: Any) -> Result:
    if isinstance(document, dict) and isinstance(document.get("spec"), dict):
        # Keys of a later release are kept, so that `diff` can name them.
        document["spec"] = Spec.model_validate(document["spec"], extra="allow")
    return Result.model_validate(document)


def read_result(path: Path) -> Result:
    """The whole result, migrated. Raises `InputError` if it is damaged or contradicts itself."""
    try:
        document = from_json(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}. Check the path.") from None
    except ValueError as error:
        raise _refusal(path, "the file", f"Invalid JSON: {error}") from None
    left_out = drop_unknown(document) if isinstance(document, dict) else []
    try:
        result = upgraded(document, _validated)
    except ValidationError as failure:
        first = failure.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise _refusal(path, where, first["msg"]) from None
    if problem := next(inconsistencies(result), None):
        raise _refusal(path, *problem)
    result._left_out = left_out
    return result
