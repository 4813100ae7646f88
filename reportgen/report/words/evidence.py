"""Where the evidence for page one's conclusion and actions stands."""

from reportgen.checks.checklist import counted
from reportgen.checks.registry import CHECKS
from reportgen.report.words.actions import actions
from reportgen.report.words.findings import owners_finding, worded_finding
from reportgen.report.words.wording import Wording
from reportgen.result import RequirementResult, Result
from reportgen.spec.answers import wanted_metrics

# An option that is asked for answers these.
_OF_OPTIONS = ("threshold_suboptimal", "costlier_than_baseline")
# These ask only for more cases, which is no change to make.
_TOO_FEW = ("low_support", "few_clusters")


def _section_of(words: Wording, rule: RequirementResult) -> str:
    if words.registry[rule.metric].compares_groups:
        return "fairness"
    if rule.against is not None:
        return "comparisons"
    if rule.each is not None:
        return "slices"
    is_of_classes = rule.each_class or rule.of_class not in (None, words.result.positive_class)
    return "classes" if is_of_classes else "checklist"


def evidence_sections(words: Wording) -> list[str]:
    """The section with the conclusion's evidence, and then those with the actions'."""
    result, conclusion = words.result, words.result.conclusion
    sections: list[str | None] = []
    if conclusion.because in CHECKS:
        sections.append(CHECKS[conclusion.because].section)
    elif conclusion.requirement is not None and conclusion.kind != "keep":
        sections.append(_section_of(words, result.requirements[conclusion.requirement]))
    sections += [step.section for step in actions(words)]
    sections += ["comparisons" for action in conclusion.actions if action.challenger is not None]
    return list(dict.fromkeys(filter(None, sections)))


def told_in(words: Wording) -> dict[str, str]:
    """The findings that page one acts on, each with the section that tells it in a short document.

    One without a section of its own stands under `options`, with its cure.
    """
    conclusion = words.result.conclusion
    acted_on = {conclusion.because, *(action.id for action in conclusion.actions)}
    if any(action.option for action in conclusion.actions):
        acted_on.update(_OF_OPTIONS)
    # The other sections tell all that their checks found.
    evidence = set(evidence_sections(words)) - {"checklist", "scores"}
    acted_on.update(name for name, check in CHECKS.items() if check.section in evidence)
    return {
        name: "options" if CHECKS[name].section == "checklist" else CHECKS[name].section
        for name in counted(words.result.checks)
        if name in acted_on and name not in _TOO_FEW
    }


def needs_its_cure(words: Wording) -> list[str]:
    """The findings of `told_in` whose cure neither an option nor page one spells out."""
    asked = [action for action in words.result.conclusion.actions if action.option]
    answered = {*(action.id for action in asked), *(_OF_OPTIONS if asked else ())}
    return [
        name
        for name, section in told_in(words).items()
        if name not in answered and section != "scores"
        if section == "options" or owners_finding(words, name) != worded_finding(words, name)
    ]


def asked_for(words: Wording) -> list[str]:
    """The ids of the options that page one's actions ask for."""
    actions = () if words.doubts_the_data else words.result.conclusion.actions
    return list(dict.fromkeys(action.option for action in actions if action.option))


def shown_with_benefit(result: Result) -> list[str]:
    """The metrics that the section `benefit` shows, in place of the table of metrics."""
    sections, wanted = result.spec.report.sections, wanted_metrics(result.spec)
    if not result.decision_curve or (sections is not None and "benefit" not in sections):
        return []
    of_risks = [
        name
        for name in result.overall.metrics
        if result.registry[name].needs in ("risk", "threshold")
    ]
    return [name for name in of_risks if name in wanted]
