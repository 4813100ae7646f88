"""Whether a case gets a label depends on what the model said."""

from reportgen.checks.finding import Finding, fired, silent
from reportgen.result import Result
from reportgen.stats.significance import fisher_lower


def check(result: Result) -> Finding:
    settings, coverage = result.spec.checks.selective_labels, result.data["test"].label_coverage
    labelled = sum(part.labelled for part in coverage.values())
    unlabelled = sum(part.unlabelled for part in coverage.values())
    gaps = []
    for name, part in coverage.items() if unlabelled and len(coverage) > 1 else ():
        own, rest = (
            (part.labelled, part.unlabelled),
            (labelled - part.labelled, unlabelled - part.unlabelled),
        )
        here, elsewhere = own[0] / sum(own), rest[0] / sum(rest)
        p_value = min(fisher_lower(*own, *rest), fisher_lower(*rest, *own)) * (
            2 if len(coverage) == 2 else 2 * len(coverage)
        )
        # Also as a ratio: labels for 9% of alerts and 1% of the rest bias recall as 90% and 10% do.
        if (
            abs(here - elsewhere) >= settings.max_gap * max(here, elsewhere)
            and p_value < settings.alpha
        ):
            gaps.append((here - elsewhere, name, here, elsewhere))
    if not gaps:
        return silent(share=labelled / (labelled + unlabelled) if unlabelled else 1.0)
    _, name, here, elsewhere = min(gaps)
    return fired(answer=name, here=here, elsewhere=elsewhere)
