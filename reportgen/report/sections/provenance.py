"""What the audit was made from, and who signs it."""

from collections.abc import Iterator, Sequence

from reportgen.i18n import NOTHING, clipped
from reportgen.report.blocks import Block, Cell, Medium, Paragraph, Row, RowLimit, SignOff, Table
from reportgen.report.compose import dotted, is_long, label, small_print
from reportgen.report.words.wording import Wording
from reportgen.result import SourceRecord
from reportgen.spec.stored import stored_path

_SOURCES = RowLimit(paper=12, screen=12)
# By whether the checkout had uncommitted changes.
_COMMIT_MESSAGES = {
    False: "provenance.commit",
    True: "provenance.dirty",
    None: "provenance.unchecked",
}
_SIGN_OFF_FIELDS = ("reviewer", "decision", "date", "signature")


def _row(role: str, description: str, sha256: str | None) -> Row:
    return Row([label(role), Cell(description), Cell(sha256 or NOTHING, "digest")])


def _inputs(words: Wording, sources: Sequence[SourceRecord]) -> Table:
    result, say = words.result, words.say
    edition = dotted([result.name, result.edition])
    rows = [_row(say("provenance.spec"), edition, result.provenance.spec_sha256)]
    for source in sources:
        role = say("terms." + source.role.replace(".", "_"))
        description = dotted(
            [clipped(stored_path(source.path), 48), say("provenance.rows", n=source.rows)]
        )
        rows.append(_row(role, description, source.sha256))
    return Table(head=(), rows=rows, small=True, may_split=is_long(len(sources)))


def _versions(words: Wording, unlisted_sources: int, more: str | None) -> Paragraph:
    say, provenance = words.say, words.result.provenance
    sentences = [say("provenance.hashes")]
    if unlisted_sources:
        sentences.append(say("provenance.more", n=unlisted_sources))
    if provenance.git_commit:
        key = _COMMIT_MESSAGES[provenance.git_dirty]
        sentences.append(say(key, commit=provenance.git_commit[:12]))
    elif provenance.git_unreadable:
        sentences.append(say("provenance.no_commit"))
    versions = dotted(f"{name} {version}" for name, version in provenance.versions.items())
    return small_print(more, *sentences, versions, muted=True)


def blocks(words: Wording, medium: Medium, more: str | None = None) -> Iterator[Block]:
    say, sources, review = words.say, words.result.provenance.sources, words.result.spec.review
    shown = _SOURCES.rows(len(sources), medium)
    yield _inputs(words, sources[:shown])
    yield _versions(words, unlisted_sources=len(sources) - shown, more=more)
    if review and review.last:
        yield small_print(say("provenance.last_review", day=review.last), review.by)
    if medium == "paper" and not words.result.spec.sign_off:
        yield SignOff([say(f"provenance.{field}") for field in _SIGN_OFF_FIELDS])


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    return blocks(words, "paper", words.say("provenance.in_full"))
