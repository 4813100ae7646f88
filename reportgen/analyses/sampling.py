"""What the result says of a labelled sample."""

from collections.abc import Sequence

from reportgen.groupings import BLANK, crossed_name
from reportgen.result.sampling import SampledStratum, Sampling
from reportgen.tables.cells import HANDED
from reportgen.tables.counts import Reduction, Stratum


def _name(stratum: Stratum, labels: Sequence[str], has_proxy: bool) -> str:
    def names(codes: Sequence[int | None]) -> str:
        known = {HANDED: "(handed over)", **dict(enumerate(labels))}
        return "|".join(BLANK if code is None else known[code] for code in codes)

    parts = [stratum.group, names(stratum.decisions), names(stratum.proxies) if has_proxy else None]
    return crossed_name([part for part in parts if part is not None])


def sampling_of(counted: Reduction) -> Sampling | None:
    strata, labels = counted.ledgers["test"].strata, counted.classes.labels
    if not strata:
        return None
    has_proxy = any(code is not None for one in strata for code in one.proxies)
    listed = [
        SampledStratum(
            name=_name(one, labels, has_proxy), cases=round(one.cases), labelled=round(one.labelled)
        )
        for one in strata
    ]
    return Sampling(
        cases=sum(one.cases for one in listed),
        labelled=sum(one.labelled for one in listed),
        strata=listed,
    )
