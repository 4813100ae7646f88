"""What the command says of a draw."""

from collections.abc import Iterator

from reportgen.draw.drawing import Draw
from reportgen.draw.files import Written
from reportgen.draw.targets import Target, sized_for
from reportgen.errors import quote
from reportgen.escapes import printable

_MOST_LISTED = 8


def _aim(target: Target) -> str:
    name, within = printable(target.name), f"to within about {target.margin:.2g}"
    if target.bound is None:
        return f"measure {name} {within}"
    if target.aim == "measure":
        return f"measure {name} {within}; nothing says yet how near {target.bound:g} it is"
    expected = f"it is expected at about {target.figure.value:.2g}"
    if target.aim == "too_close":
        return f"measure {name} {within}; {expected}, too close to {target.bound:g} to promise more"
    return f"probably settle {name} against {target.bound:g}; {expected}"


def _need(drawn: Draw) -> Iterator[str]:
    judged = sized_for(drawn.targets)
    if judged:
        yield f"About {drawn.enough:,} labels{' in all' * bool(drawn.earlier)} would:"
    yield from (f"  {_aim(target)}" for target in judged[:_MOST_LISTED])
    if len(judged) > _MOST_LISTED:
        yield f"  and do the like for {len(judged) - _MOST_LISTED:,} more"
    if not drawn.is_calibrated:
        yield "No labels have tested that guess. A second draw will use those of the first."
    if drawn.unsized:
        yield f"The number does not allow for: {', '.join(drawn.unsized)}."


def lines(written: Written) -> Iterator[str]:
    drawn = written.drawn
    yield from _need(drawn)
    if drawn.earlier:
        empty = sum(not label for label in drawn.earlier.values())
        yield (
            f"Drawn before: {len(drawn.earlier):,}" + f", {empty:,} still empty" * bool(empty) + "."
        )
    if written.sheet is None:
        yield "So no more were drawn. To draw some anyway, give --cases. For the report, run:"
    else:
        yield f"Drew {len(drawn.rows):,} of {drawn.cases:,} cases, in {drawn.strata:,} strata."
        yield f"Fill in the column {quote(written.truth)} of {written.sheet}, then run:"
    yield f"  reportgen run {written.spec}"
