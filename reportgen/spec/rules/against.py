"""What a requirement's `against` needs of the rest of the spec."""

from reportgen.errors import did_you_mean, listing, quote
from reportgen.spec.models import Spec
from reportgen.spec.requirements import PREVIOUS, Requirement
from reportgen.spec.tree import Problems


def _problem(spec: Spec, rule: Requirement, name: str) -> str | None:
    if name == PREVIOUS and name in spec.challengers:
        return "previous means data.previous, and a challenger has that name too. Rename it."
    if name == PREVIOUS:
        if spec.data.previous is not None:
            return None
        return (
            "previous needs data.previous, the cases of the earlier period; history does not hold "
            "them. Add it, with optional: true if the first edition has none."
        )
    if (other := spec.challengers.get(name)) is None:
        if not spec.challengers:
            return f"{quote(name)} is no challenger. Add it under challengers, or write previous."
        names = [*spec.challengers, *[PREVIOUS] * (spec.data.previous is not None)]
        return (
            f"{quote(name)} is no model here; the names are {listing(names)}."
            f"{did_you_mean(name, names)} Correct it, or add it under challengers."
        )
    has_scores = other.score or other.probabilities or other.confidence
    if spec.registry[rule.metric].judges_scores and not has_scores:
        return f"{rule.metric} needs scores, and {quote(name)} has none. Give it a score."
    return None


def against_problems(spec: Spec) -> Problems:
    for index, rule in enumerate(spec.requirements):
        if rule.against is not None and (problem := _problem(spec, rule, rule.against)):
            yield ("requirements", index, "against"), problem
