"""A measurement as a clause that an owner would say: "it catches 54% of fraudulent payments"."""

from typing import Any

from reportgen.checks import decay, regression, weak_class
from reportgen.report.words.credit import rates_of
from reportgen.report.words.findings import worded_evidence
from reportgen.report.words.group_slots import figure_of, worst_group
from reportgen.report.words.wording import Wording
from reportgen.result import Estimate, RequirementResult, Result
from reportgen.spec.answers import top_k_of


def _group(words: Wording) -> str:
    return "multilabel.statements" if words.result.task.has_label_sets else "statements"


def statement(words: Wording, metric: str, value: str, of_class: str | None = None) -> str:
    has_hand_over = words.result.overall.hand_over is not None
    if has_hand_over and metric == "accuracy":
        return words.say("statements.decided_accuracy", value=value)
    clause = _bare_statement(words, metric, value, of_class)
    if has_hand_over and words.registry[metric].judges_labels:
        return words.say("statements.among_decided", clause=clause)
    return clause


def _bare_statement(words: Wording, metric: str, value: str, of_class: str | None) -> str:
    say = words.say
    if of_class not in (None, words.result.positive_class):
        key = f"statements.of_class.{metric}"
        subject = say.metric(metric)
        return say(
            key if key in say else "statements.of_class.other",
            subject=subject,
            value=value,
            name=of_class,
        )
    key = f"{_group(words)}.{metric}"
    subject = say.metric_words(metric, "phrase")
    return say(key if key in say else "statements.other", subject=subject, value=value)


def class_of(rule: RequirementResult) -> str | None:
    return rule.parts[0].name if rule.each_class else rule.of_class


def of_requirement(
    words: Wording, rule: RequirementResult, estimate: Estimate | None = None
) -> str:
    """Of its worst class or slice, or of `estimate` where that is given."""
    value = words.measured(rule, estimate or rule.together)["value"]
    clause = statement(words, rule.metric, value, class_of(rule))
    if rule.each is None:
        return clause
    group = worst_group(words.say, words.result, rule)
    match figure_of(rule):
        case "together":
            return words.say("statements.together", clause=clause, **group)
        case "small_slice":
            return words.say("statements.in_small_slice", subject=words.subject(rule, plain=True))
    return words.say("statements.in_slice", clause=clause, **group)


def slots_of(words: Wording, name: str) -> dict[str, Any]:
    """A check's evidence, with plain words for the metric that it names."""
    say, check, slots = words.say, words.result.checks[name], worded_evidence(words, name)
    weak = weak_class.Evidence.of(check if name == "weak_class" else None)
    if weak.of_class is not None and weak.recall is not None:
        key = "statements.recognised.some" if weak.recall else "statements.recognised.none"
        slots["clause"] = say(key, **slots)
    if not isinstance(metric := slots.get("metric"), str):
        return slots
    slots["subject"], of_class = say.metric_words(metric, "phrase"), None
    if name in ("decay", "slice_gap") and (of_class := slots.get("of_class")) is not None:
        phrase = words.phrase_of_class(metric)
        slots["subject"] = say("requirement.of_class", subject=phrase, name=of_class)
    if name == "slice_gap" and isinstance(here := slots.get("here"), str):
        slots["clause"] = statement(words, metric, here, of_class)
    if "before_on_page_one" in slots:
        slots["before"] = slots["before_on_page_one"]
    if name in ("decay", "regression"):
        change = (decay.Evidence if name == "decay" else regression.Evidence).of(check)
        if change.before is not None and change.now is not None:
            slots["moved"] = say("terms.rose" if change.now > change.before else "terms.fell")
    return slots


def _split(words: Wording) -> str:
    """Both numbers together, so that handing over the hard cases cannot flatter."""
    metrics = words.result.overall.metrics
    if metrics["accuracy"].value is None:
        return words.say("statements.decides_none")
    share, accuracy = (words.shown(name, metrics[name]) for name in ("automation_rate", "accuracy"))
    return words.say("statements.split", share=share["value"], accuracy=accuracy["value"])


def overall_statement(words: Wording, metric: str) -> str:
    estimate = words.result.overall.metrics[metric]
    if estimate.value is None:
        return words.say(f"{_group(words)}.no_{metric}")
    return statement(words, metric, words.shown(metric, estimate)["value"])


def as_tested(words: Wording, clause: str) -> str:
    """Beside figures for real use, one from the test data says that it is."""
    return words.say("statements.on_test", clause=clause) if words.shows_real_use else clause


def approvals(words: Wording) -> dict[str, str] | None:
    """Under `credit`: the share that is approved, and the share of those that goes bad."""
    if words.result.spec.scenario != "credit" or not words.result.task.flags_or_passes:
        return None
    approved, bad = rates_of(words.result.overall.metrics).values()
    if approved.value is None or bad.value is None:
        return None
    return {"approved": words.say.percent(approved.value), "bad": words.say.percent(bad.value)}


def among_passed(words: Wording, clause: str) -> str:
    is_partial = words.result.knows_only_passed
    return words.say("statements.among_passed", clause=clause) if is_partial else clause


def _of_passed_cases(words: Wording) -> str:
    result, say = words.result, words.say
    share = words.share_of(result.positive_class or "")
    return say(
        "statements.passed_only",
        share=say.percent(share),
        subject=say.metric_words("gini", "phrase"),
        value=words.shown("gini", result.overall.metrics["gini"])["value"],
    )


def _telling_metrics(result: Result) -> list[str]:
    """One or two that together say what the model does."""
    metrics, classes = result.overall.metrics, len(result.classes)
    if result.task.has_label_sets:
        return ["micro_recall", "micro_precision"]
    # With too few classes, any model is within one step, or has the truth among its first answers.
    if result.task.is_ordered:
        return ["accuracy", "within_one"] if classes > 2 else ["accuracy"]
    if result.positive_class is None:
        has_top_k = "top_k_accuracy" in metrics and classes > (top_k_of(result.spec) or 0)
        return ["accuracy", "top_k_accuracy"] if has_top_k else ["accuracy"]
    if result.positive_class == result.majority_class and metrics["fpr"].value is not None:
        # Precision flatters a common class, and hides what happens to the rest.
        return ["recall", "fpr"]
    return ["recall", "precision"]


def joined(words: Wording, clauses: list[str]) -> str:
    """One clause, or two."""
    first, *second = clauses
    return words.say("statements.both", first=first, second=second[0]) if second else first


def _performance(words: Wording) -> str:
    result, say = words.result, words.say
    if result.overall.hand_over:
        return _split(words)
    if result.knows_only_passed:
        return among_passed(words, _of_passed_cases(words))
    if rates := approvals(words):
        return say("statements.credit", **rates)
    return joined(words, [overall_statement(words, name) for name in _telling_metrics(result)])


def performance(words: Wording) -> str:
    """What the model does, without any judgement."""
    return as_tested(words, _performance(words))
