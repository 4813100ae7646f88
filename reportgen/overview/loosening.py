"""Rules that are looser than the inherited policy, or than in the edition before."""

from collections.abc import Iterator

from reportgen.changes.keys import changes_between
from reportgen.changes.requirements import requirement_changes
from reportgen.errors import InputError
from reportgen.i18n import Locale
from reportgen.overview.records import Model
from reportgen.report.words.validation import override_text
from reportgen.report.words.wording import Wording
from reportgen.spec.models import Override, Spec
from reportgen.spec.requirements import Requirement
from reportgen.stored.reading import RULE_KEYS, read_result

_MOST_CHANGES = 3


def _few(say: Locale, changes: list[str]) -> list[str]:
    if more := len(changes[_MOST_CHANGES:]):
        return [*changes[:_MOST_CHANGES], say("terms.more", n=more)]
    return changes


def _is_eased(old: Requirement, new: Requirement) -> bool:
    return any(change.kind == "loosened" for change in requirement_changes([old], [new]))


def _eased_targets(say: Locale, before: Spec, now: Spec) -> Iterator[str]:
    for old in before.requirements:
        heirs = [new for new in now.requirements if new.metric == old.metric]
        if not heirs:
            yield say("overview.dropped", metric=old.metric)
        elif all(_is_eased(old, new) for new in heirs):
            heir = next((new for new in heirs if new.id == old.id), heirs[0])
            was, became = (
                one.model_dump(mode="json", exclude_defaults=True) for one in (old, heir)
            )
            yield override_text(say, Override(key="requirements", old=was, new=became))


def _since_previous(words: Wording, model: Model) -> list[str]:
    if len(model.editions) < 2 or model.editions[-2].rules == model.latest.rules:
        return []
    try:
        before, now = read_result(model.editions[-2].path).spec, words.result.spec
    except InputError:
        return []
    keys = [
        change.key
        for change in changes_between(before, now)
        if change.kind == "loosened" and change.key.startswith(RULE_KEYS)
    ]
    settings = [key for key in keys if not key.startswith("requirements")]
    targets = list(_eased_targets(words.say, before, now)) if settings != keys else []
    # A target that cannot be put into words goes by its key.
    named = [words.say("overview.setting", key=key) for key in (settings if targets else keys)]
    return list(dict.fromkeys(targets + named))


def loosening(words: Wording, model: Model) -> str:
    """Empty if nothing is looser."""
    say, result = words.say, words.result
    sentences = []
    if changes := [override_text(say, override) for override in result.facts.overrides]:
        sentences.append(say("overview.overrides", changes=_few(say, changes)))
        check = result.checks.get("policy_override")
        if check and check.status == "waived":
            sentences.append(say("overview.overrides_waived"))
    if changes := _since_previous(words, model):
        edition = say.edition(model.editions[-2].edition)
        sentences.append(say("overview.loosened", edition=edition, changes=_few(say, changes)))
    return say.sentences(sentences)
