"""A result as text: in brief, as its first page, as a failed assertion, and as its spec."""

from collections.abc import Iterator
from html import escape

import yaml

from reportgen.errors import InputError, listing, quote
from reportgen.escapes import printable
from reportgen.outputs.formats import FILE_NAMES
from reportgen.outputs.rendering import render
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.findings import worded_findings
from reportgen.report.words.rounding import shown_bound
from reportgen.report.words.wording import Wording, in_language
from reportgen.result import VERDICTS, RequirementResult, Result
from reportgen.result.judgements import failing_verdicts, missed_bound

_MOST_METRICS = 6


def brief(result: Result) -> str:
    words = Wording(result)
    lines = [
        f"<Result {quote(result.name)}: {result.conclusion.kind}, verdict {result.verdict}, "
        f"{result.overall.size:,} cases>",
        first_sentence(words),
    ]
    for metric in list(dict.fromkeys(result.headline))[:_MOST_METRICS]:
        shown = words.shown(metric, result.overall.metrics[metric])
        lines.append(f"  {metric} {shown['value']} ({shown['range'] or shown['reason']})")
    if fired := [name for name, check in result.checks.items() if check.counts]:
        lines.append(f"  findings: {', '.join(fired)}")
    return "\n".join(map(printable, lines))


def first_page(result: Result) -> str:
    """In a frame of its own, so that no style reaches the notebook, and none comes in."""
    report = result.spec.report.model_copy(update={"sections": []})
    spec = result.spec.model_copy(update={"report": report})
    alone = result.model_copy(update={"spec": spec, "shown_mistakes": []})
    page = render(alone, ["html"])[FILE_NAMES["html"]].decode()
    return (
        f'<iframe sandbox title="{escape(Wording(result).title)}" srcdoc="{escape(page)}" '
        'style="width:100%;height:1050px;border:0"></iframe>'
    )


def _miss(words: Wording, rule: RequirementResult) -> str:
    """In English, as every error is."""
    say, value = words.say, rule.estimate.value
    shown, subject = words.measured(rule), rule.metric
    if rule.of_class is not None:
        subject += f" of {quote(rule.of_class)}"
    if rule.each or rule.each_class:
        subject += f" of the worst {quote(rule.each) if rule.each else 'class'}"
    if rule.against is not None:
        subject += f" against {quote(rule.against)}"
    if value is None:
        return f"{subject} is undefined: {shown['reason']}"
    if (missed := missed_bound(rule)) and rule.against is not None:
        return f"{subject} is {shown['value']}, and must be {words.bound(rule)}"
    if missed:
        end, bound = missed
        side = "under" if end == "min" else "over"
        return f"{subject} {shown['value']} is {side} {shown_bound(say, rule.metric, bound)}"
    return f"{subject} {shown['value']} (likely {shown['range']}) does not clearly meet its bar"


def _reasons(words: Wording, statuses: tuple[str, ...]) -> Iterator[str]:
    yield from (_miss(words, rule) for rule in words.result.requirements if rule.status in statuses)
    for finding in worded_findings(words):
        if finding["status"] in statuses:
            yield f"{finding['id']}: {finding['evidence']}"


def failure(result: Result, fail_on: str) -> str | None:
    if fail_on not in VERDICTS[1:]:
        raise InputError(f"fail_on: {quote(fail_on)} is none of {listing(VERDICTS[1:])}.")
    failing = failing_verdicts(fail_on)
    if result.verdict not in failing:
        return None
    words = in_language(result, "en")
    return "\n".join(_reasons(words, failing)) or first_sentence(words)


def spec_yaml(result: Result, test: str) -> str:
    content = result.spec.model_dump(mode="json", exclude_unset=True)
    for role, source in result.spec.data.by_role().items():
        if not (source.path or source.query or source.table or source.matrix):
            own = content.setdefault("data", {}).setdefault(role, {})
            own["path"] = test if role == "test" else f"{role}.csv"
    return yaml.safe_dump(content, allow_unicode=True, sort_keys=False, default_flow_style=None)
