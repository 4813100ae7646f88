"""A result's words in another language than the one that it was made in."""

from reportgen.report.words.wording import Wording
from reportgen.result import Result


def in_language(result: Result, language: str) -> Wording:
    if result.spec.language == language:
        return Wording(result)
    # The author's word for a case belongs to the other language.
    spec = result.spec.model_copy(update={"language": language, "wording": None})
    return Wording(result.model_copy(update={"spec": spec}))
