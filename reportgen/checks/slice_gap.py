"""The model does clearly worse in one slice than in the rest."""

from reportgen.checks.finding import Finding, fired, silent, skipped
from reportgen.result import Result, SliceGap


def material_gaps(result: Result) -> list[SliceGap]:
    """The costliest first, then the widest."""
    settings = result.spec.checks.slice_gap

    def matters(gap: SliceGap) -> bool:
        width = abs(gap.here - gap.elsewhere)
        if gap.metric == "cost_per_case":
            return width >= (settings.max_ratio - 1) * abs(gap.elsewhere)
        return width >= settings.max_gap or (
            gap.metric == "fpr" and gap.here >= settings.max_ratio * gap.elsewhere
        )

    gaps = [gap for gap in result.facts.slice_gaps if gap.p_value < settings.alpha and matters(gap)]
    return sorted(
        gaps,
        key=lambda gap: (
            -(gap.excess_cost or 0),
            gap.metric != "recall",
            -abs(gap.here - gap.elsewhere),
        ),
    )


def check(result: Result) -> Finding:
    if not result.slices:
        return skipped("no_slices")
    judged = sum(
        len(parts) - len(result.facts.too_small[column]) for column, parts in result.slices.items()
    )
    if not judged:
        return skipped("too_few_cases")
    if not (gaps := material_gaps(result)):
        return silent(judged=judged)
    return fired(slices=len({(gap.column, gap.value) for gap in gaps}), **gaps[0].model_dump())
