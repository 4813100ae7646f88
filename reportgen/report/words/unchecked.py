"""What was not checked, where it could change the conclusion."""

from collections.abc import Iterator

from reportgen.report.words.wording import Wording
from reportgen.result import Result

# A check, and why it did not run. Each has the message `unchecked.<why>`.
_COULD_SINK_IT: tuple[tuple[str, str], ...] = (
    ("slice_gap", "no_slices"),
    ("train_test_overlap", "no_train"),
    ("train_test_overlap", "no_id"),
    ("costlier_than_baseline", "no_costs"),
)
_COULD_SAVE_IT = (("threshold_suboptimal", "no_score"),)


def _lacking(result: Result) -> Iterator[str]:
    kind = result.conclusion.kind
    if kind in ("keep", "no_target", "needs_attention"):
        # A search for weak groups, or for unfair ones, has looked at groups too.
        has_groups = result.spec.discover or result.spec.fairness
        wanted = _COULD_SINK_IT[1:] if has_groups else _COULD_SINK_IT
    elif kind == "falls_short" and result.task.flags_or_passes:
        wanted = _COULD_SAVE_IT
    else:
        return
    for name, why in wanted:
        check = result.checks.get(name)
        if check and (check.status, check.finding) == ("skipped", why):
            yield why


def unchecked(words: Wording) -> str | None:
    """One sentence, with what to supply."""
    asks_for_costs = any(one.id == "error_priority" for one in words.result.conclusion.actions)
    lacking = [why for why in _lacking(words.result) if not (asks_for_costs and why == "no_costs")]
    doubts = [words.say(f"unchecked.{why}") for why in lacking]
    return words.say("unchecked.sentence", doubts=doubts) if doubts else None
