"""Ids of the test rows that the training rows have too."""

import narwhals as nw

from reportgen.prepare.dataset import Dataset
from reportgen.prepare.joins.joining import join_key


def ids_in_train(test: Dataset, train: Dataset) -> int:
    ours, theirs = (data.frame.select(key=join_key()).drop_nulls() for data in (test, train))
    shared = ours.join(theirs, on="key", how="semi").select(nw.len())
    return int(test.engine.records(shared)[0]["len"])
