"""Changes to the requirements."""

from collections.abc import Iterable, Iterator

from reportgen.changes.meanings import (
    REORDERED,
    Change,
    Key,
    Meaning,
    Message,
    SpecValue,
    either,
    meaning,
    message,
    waiver_change,
)
from reportgen.spec.models import Spec
from reportgen.spec.requirements import PREVIOUS, Requirement


def _subject(rule: Requirement) -> Message:
    subject = message("subject.metric", metric=rule.metric)
    if rule.of_class is not None:
        subject = message("subject.of_class", subject=subject, name=SpecValue(rule.of_class))
    if rule.each_class:
        subject = message("subject.each_class", subject=subject)
    if rule.each is not None:
        subject = message("subject.each", subject=subject, column=SpecValue(rule.each))
    if rule.against is not None:
        subject = message("subject.against", subject=subject, name=SpecValue(rule.against))
    return subject


def _demand(rule: Requirement) -> Message:
    if rule.max is None:
        bounds = "min"
    elif rule.min is None:
        bounds = "max"
    else:
        bounds = "min_max"
    demand = message(
        f"demand.{bounds}", subject=_subject(rule), min=SpecValue(rule.min), max=SpecValue(rule.max)
    )
    if rule.evidence == "interval":
        demand = message("demand.interval", demand=demand)
    if rule.waive:
        reason = SpecValue(rule.waive.reason)
        demand = message("demand.waived", demand=demand, until=rule.waive.until, reason=reason)
    return demand


def _bound_change(end: str, subject: Message, old: float | None, new: float | None) -> Meaning:
    bound = message(f"bar.{end}", subject=subject)
    if old is None:
        return meaning("tightened", "bar.new", bar=bound, new=SpecValue(new))
    if new is None:
        return meaning("loosened", "bar.removed", bar=bound, old=SpecValue(old))
    is_looser = new < old if end == "min" else new > old
    return meaning(
        "loosened" if is_looser else "tightened",
        "bar.raised" if new > old else "bar.lowered",
        bar=bound,
        old=SpecValue(old),
        new=SpecValue(new),
    )


def _edits(old: Requirement, new: Requirement) -> Iterator[Meaning]:
    subject = _subject(new)
    if old.min != new.min:
        yield _bound_change("min", subject, old.min, new.min)
    if old.max != new.max:
        yield _bound_change("max", subject, old.max, new.max)
    if old.evidence != new.evidence:
        yield either(new.evidence == "estimate", "evidence", subject=subject)
    if old.waive != new.waive:
        kind, messages = waiver_change(old.waive, new.waive)
        yield Meaning(kind, (*messages, message("waiver.concerns", subject=subject)))
    if old.id != new.id:
        old_id, new_id = SpecValue(old.id), SpecValue(new.id)
        yield meaning("other", "requirement.id", subject=subject, old=old_id, new=new_id)


def key_of(rule: Requirement) -> str:
    return "requirements" if rule.id is None else f"requirements[{rule.id}]"


def _change(rule: Requirement, effect: Meaning) -> Change:
    return Change(effect.kind, key_of(rule), effect.messages)


def _alike(one: Requirement, other: Requirement, fields: Iterable[str]) -> bool:
    same_fields = all(getattr(one, name) == getattr(other, name) for name in fields)
    return same_fields and _subject(one) == _subject(other)


def requirement_changes(old: list[Requirement], new: list[Requirement]) -> Iterator[Change]:
    if old != new and sorted(map(repr, old)) == sorted(map(repr, new)):
        yield Change(REORDERED.kind, "requirements", REORDERED.messages)
    removed, added = list(old), list(new)
    # The closest matches pair first, so that two bounds on one metric are not crossed.
    for fields in (Requirement.model_fields, ("min", "max"), ("id",), ()):
        for rule in list(removed):
            successor = next((other for other in added if _alike(rule, other, fields)), None)
            if successor is None:
                continue
            removed.remove(rule)
            added.remove(successor)
            for edit in _edits(rule, successor):
                yield _change(successor, edit)
    for rule in removed:
        yield _change(rule, meaning("loosened", "requirement.removed", demand=_demand(rule)))
    for rule in added:
        yield _change(rule, meaning("tightened", "requirement.added", demand=_demand(rule)))


def standard_changes(old: Spec, new: Spec) -> Iterator[tuple[Key, Meaning]]:
    """A gate is as strict as the model that it is against."""
    both = {rule.against for rule in old.requirements} & {rule.against for rule in new.requirements}
    for name, before in old.challengers.items():
        after = new.challengers.get(name, before) if name in both else before
        for key in (key for key, value in before if getattr(after, key) != value):
            effect = meaning("loosened", "requirement.standard", name=SpecValue(name))
            yield ("challengers", name, key), effect
    then, now = old.data.previous, new.data.previous
    if PREVIOUS in both and then and now and now.optional and not then.optional:
        yield ("data", "previous", "optional"), meaning("loosened", "requirement.optional")
