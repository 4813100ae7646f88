"""What the result says of a labelled sample."""

import numpy as np

from reportgen.analyses.context import Context
from reportgen.groupings import BLANK, crossed_name
from reportgen.result.sampling import Handful, SampledStratum, Sampling
from reportgen.stats.random_samples import p_of_sum
from reportgen.tables.cells import HANDED, Cells
from reportgen.tables.counts import Ledger, Reduction, Stratum

# Fewer effective cases than this are a handful, if each stands for several.
_HANDFUL = 10
_HEAVY = 2
# A handful matters from this share of its class, among the cases in question.
_MATERIAL = 0.2


def handful_among(context: Context, cells: Cells, other: str) -> Handful | None:
    """Of the cases whose answer differs from the key `other`: the fewest that stand for many."""
    if context.spec.data.test.sampled_by is None:
        return None
    differing = cells.take(cells.predicted != cells.keys[other]).merged("truth", "predicted")
    cases, weight = differing.sums["cases"], differing.weight
    effective = weight**2 / differing.sums["weight_sq"]
    of_class = differing.by_class("weight", len(context.classes))[differing.truth]
    is_few = (effective < _HANDFUL) & (weight >= _HEAVY * cases) & (weight >= _MATERIAL * of_class)
    if not is_few.any():
        return None
    few = np.flatnonzero(is_few)
    at = few[np.argmax((weight / effective)[few])]
    name = context.classes.names[differing.truth[at]]
    return Handful(of_class=name, labelled=int(cases[at]), cases=weight[at])


def p_random(context: Context, ledger: Ledger) -> float | None:
    """The p-value that every stratum was sampled at random, judged by the sample's scores."""
    if not ledger.strata:
        return None
    # A cluster that was drawn whole tells no more than one case.
    chances = (p_of_sum(one.scores, one.labelled) if one.scores else 1.0 for one in ledger.strata)
    alone = min(chances) ** (1 / context.cluster_size)
    # Rounded, since its sums depend on the order of the rows.
    return float(f"{min(1.0, alone * len(ledger.strata)):.2g}")


def _listed(stratum: Stratum, labels: list[str], has_proxy: bool) -> SampledStratum:
    def names(codes: tuple[int | None, ...]) -> list[str | None]:
        named = (None if code is None or code == HANDED else labels[code] for code in codes)
        return list(dict.fromkeys(named))

    answers, proxies = names(stratum.decisions), names(stratum.proxies) if has_proxy else []
    parts = [
        stratum.group,
        "|".join(name or "(handed over)" for name in answers),
        "|".join(name or BLANK for name in proxies),
    ]
    return SampledStratum(
        name=crossed_name(list(filter(None, parts))),
        cases=round(stratum.cases),
        labelled=round(stratum.labelled),
        group=stratum.group,
        answers=answers,
        proxies=proxies,
    )


def sampling_of(context: Context, counted: Reduction) -> Sampling | None:
    strata = counted.ledgers["test"].strata
    if not strata:
        return None
    has_proxy = any(code is not None for one in strata for code in one.proxies)
    listed = [_listed(one, counted.classes.quoted, has_proxy) for one in strata]
    return Sampling(
        cases=sum(one.cases for one in listed),
        labelled=sum(one.labelled for one in listed),
        strata=listed,
        mistakes_rest_on=handful_among(context, counted.test.cells.decided, "truth"),
    )
