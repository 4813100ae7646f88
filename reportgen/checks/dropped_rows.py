"""Many cases were dropped or have no prediction, or they came mostly from one class."""

from reportgen.checks.check import Bearing, Check, Finding, Rank, fired, silent
from reportgen.result import CheckResult, Measurements
from reportgen.result.judgements import CheckEvidence
from reportgen.spec.rules import columns_for
from reportgen.stats.significance import fisher_lower, is_significant

# Past this share of the judged cases, or of one class, what is left may say anything.
_MOST_TO_TELL = 0.2


class Evidence(CheckEvidence):
    unanswered: int | None = None
    of_class: str | None = None
    role: str | None = None
    count: int | None = None
    share: float | None = None


def _could_be_sampled(audit: Measurements) -> bool:
    """`sampled_by` is not written, and would not be refused."""
    is_excluded = audit.task.has_label_sets or audit.knows_only_passed
    return not (audit.sampling or is_excluded or columns_for(audit.spec, "test").weight)


def measure(audit: Measurements) -> Finding:
    settings = audit.spec.checks.dropped_rows
    data, kept = audit.data["test"], audit.overall.cases
    left_empty = Evidence(count=data.left_empty, share=data.left_empty / (data.drawn or 1))
    if data.left_empty > settings.max_share * data.drawn:
        return fired("left_empty", left_empty)
    labelled = sum(data.dropped_by_class.values())
    dropped = labelled + data.dropped_without_label
    if data.unanswered > settings.max_share * (data.unanswered + (data.matched_labels or 0)):
        dropped += data.unanswered
        share = dropped / (dropped + audit.overall.size)
        evidence = Evidence(unanswered=data.unanswered, count=dropped, share=share)
        return fired("no_prediction", evidence)
    share = dropped / (dropped + audit.overall.size)
    if share > settings.max_share:
        may_be_sample = data.dropped_without_label > labelled and _could_be_sampled(audit)
        return fired("no_label" if may_be_sample else "found", Evidence(count=dropped, share=share))
    # Each of a sample's labels stands for many cases.
    if audit.sampling and labelled > settings.max_share * (labelled + kept):
        return fired("of_sample", Evidence(count=labelled, share=labelled / (labelled + kept)))
    for name, gone in data.dropped_by_class.items():
        stayed = audit.overall.per_class[name].cases
        alone = fisher_lower(stayed, gone, kept - stayed, labelled - gone)
        is_real = is_significant(alone * len(audit.classes), settings.alpha)
        if is_real and gone > settings.max_share * (gone + stayed):
            evidence = Evidence(of_class=name, count=gone, share=gone / (gone + stayed))
            return fired("one_class", evidence)
    for role, source in audit.data.items():
        gone, offered = source.rows.dropped, source.rows.dropped + source.rows.used
        if role != "test" and gone > settings.max_share * offered:
            return fired("other_source", Evidence(role=role, count=gone, share=gone / offered))
    if data.left_empty and not dropped:
        return silent("few_left_empty", left_empty)
    return silent("pass", Evidence(count=dropped, share=share))


def _bearing(audit: Measurements, outcome: CheckResult) -> Bearing:
    share = Evidence.of(outcome).share or 0
    is_large = outcome.finding != "other_source" and share > _MOST_TO_TELL
    return Bearing.DOUBT if is_large else Bearing.ATTENTION


CHECK = Check("dropped_rows", measure, Rank.DATA, _bearing)
