"""How far the annotators agree, where `columns.truth` lists several."""

from reportgen.metrics.estimates import Difference, Estimate
from reportgen.records import Record


class Annotators(Record):
    count: int
    """How many columns of votes there are."""
    ties: int
    """The cases without a majority. They are in these figures, and in no other."""
    compared: int
    """The cases with two votes or more that the model decides. The agreements are of these."""
    alpha: Estimate
    """Krippendorff's, ordinal for that task, of all the cases with two votes or more."""
    between_people: Estimate
    """The mean share of a case's pairs of votes that agree."""
    model_with_people: Estimate
    """The mean share of a case's votes that equal the model's answer."""
    difference: Difference
    """`model_with_people` less `between_people`, paired."""
    person_with_majority: dict[str, Estimate] = {}
    """By metric: one vote, judged by the majority of the others, in cases with three or more."""
