"""Tables of groups, each given by its four counts."""

from tests.support import counted


def grouped(columns, groups):
    """`groups` maps a value, or a tuple with one for each column, to its tp, fp, fn and tn."""
    table = {name: [] for name in (*columns, "t", "p", "n")}
    for values, four in groups.items():
        for column, value in zip(columns, values if len(columns) > 1 else [values], strict=True):
            table[column] += [value] * 4
        for name, entries in counted(*four).items():
            table[name] += entries
    return table


def outcomes(evaluations):
    return {name: tuple(dict(one.outcomes).values()) for name, one in evaluations.items()}
