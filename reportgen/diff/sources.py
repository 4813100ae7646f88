"""How the sources of two audits differ."""

from collections.abc import Iterator

from reportgen.i18n import Locale
from reportgen.result import Provenance
from reportgen.spec.stored import stored_path


def role_name(say: Locale, role: str) -> str:
    """A role of a later release goes by its key."""
    key = f"terms.{role}"
    return say("diff.sources.role", role=role, name=say(key)) if key in say else role


def hash_change(say: Locale, old: str | None, new: str | None) -> str:
    no_hash = say("changes.none")
    return say("diff.sources.hash", old=(old or no_hash)[:12], new=(new or no_hash)[:12])


def source_changes(say: Locale, old: Provenance, new: Provenance) -> Iterator[str]:
    old_sources = {(source.role, stored_path(source.path)): source for source in old.sources}
    new_sources = {(source.role, stored_path(source.path)): source for source in new.sources}
    for role, path in old_sources | new_sources:
        before = old_sources.get((role, path))
        after = new_sources.get((role, path))
        name = say("diff.sources.name", path=str(path), role=role_name(say, role))
        if before is None:
            yield say("diff.sources.added", source=name)
        elif after is None:
            yield say("diff.sources.removed", source=name)
        elif (before.sha256, before.rows) != (after.sha256, after.rows):
            details = []
            if before.sha256 != after.sha256:
                details.append(hash_change(say, before.sha256, after.sha256))
            if before.rows != after.rows:
                details.append(say("diff.sources.rows", old=before.rows, new=after.rows))
            separator = say("diff.sources.separator")
            yield say("diff.sources.changed", source=name, details=separator.join(details))
