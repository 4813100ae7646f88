"""Many rows were dropped, or they came mostly from one class."""

from reportgen.checks.finding import Finding, fired, silent
from reportgen.result import Result
from reportgen.stats.significance import fisher_lower


def check(result: Result) -> Finding:
    settings, data, kept = (
        result.spec.checks.dropped_rows,
        result.data["test"],
        result.overall.cases,
    )
    labelled = sum(data.dropped_by_class.values())
    dropped = labelled + data.dropped_without_label
    share = dropped / (dropped + kept)
    if share > settings.max_share:
        return fired(count=dropped, share=share)
    for name, gone in data.dropped_by_class.items():
        stayed = result.overall.per_class[name].cases
        p_value = fisher_lower(stayed, gone, kept - stayed, labelled - gone) * len(result.classes)
        if gone > settings.max_share * (gone + stayed) and p_value < settings.alpha:
            return fired("one_class", of_class=name, count=gone, share=gone / (gone + stayed))
    for role, other in result.data.items():
        rows = other.rows
        if role != "test" and rows.dropped > settings.max_share * (rows.dropped + rows.used):
            return fired(
                "other_source",
                role=role,
                count=rows.dropped,
                share=rows.dropped / (rows.dropped + rows.used),
            )
    return silent(count=dropped, share=share)
