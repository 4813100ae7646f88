"""Which rows are audited, and how they hang together: the test rows of one model."""

from dataclasses import dataclass, field

from reportgen.errors import listing, quote
from reportgen.labels import as_yaml
from reportgen.propose.models import audited_model, models_in, possible_models
from reportgen.propose.profiles import Column, TableProfile
from reportgen.propose.repeats import (
    Repeated,
    first_repeat,
    folds_in,
    repeated_in,
    repeats_remark,
    unique_id,
)
from reportgen.propose.splits import Split, possible_splits, split_in

_NEARLY_UNIQUE = 0.9


@dataclass
class Selection:
    whole: TableProfile
    # The rows that are audited.
    profile: TableProfile
    split: Split | None = None
    # Why each column of `profile.where` is there.
    reasons: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    id: Column | None = None
    cluster: Column | None = None
    # Under resampling every case is trained on in some fold, so no rows are the training set.
    is_resampled: bool = False

    def keep(self, column: str, values: list[str], reason: str, remark: str) -> None:
        self.profile = self.profile.narrowed({column: values})
        self.reasons[column] = reason
        self.remarks.append(remark)

    def other_rows(self) -> dict[str, TableProfile]:
        """The training and validation rows of the same model."""
        if self.split is None or self.is_resampled:
            return {}
        others = {
            role: self.whole.narrowed(self.profile.where | {self.split.column: values})
            for role, values in self.split.parts.items()
            if role != "test"
        }
        return {role: rows for role, rows in others.items() if rows.rows}


def held_out(profile: TableProfile) -> Selection:
    selection = Selection(profile, profile, split := split_in(profile))
    if split is not None:
        selection.keep(split.column, split.parts["test"], "the test rows", split.remark)
    return selection


def _keep_one_model(selection: Selection, column: Column) -> None:
    model = audited_model(column)
    others = [value for value in column.counts if value and value != model]
    selection.keep(
        column.name,
        [model],
        f"the model to audit, or else {listing(others, 5)}",
        f"{quote(column.name)} tells several models apart, and only {quote(model)} is audited. "
        "Choose another under data.test.where. To compare them, give each model's answers a "
        "column, and list those under challengers.",
    )


def _if_it_is(column: Column, what: str, kept: str) -> str:
    return (
        f"CONFIRM: the rows of {quote(column.name)} ({listing(column.counts, 4)}) all count. If "
        f"it {what}, keep {kept} under data.test.where, as in {{{as_yaml(column.name)}: ...}}."
    )


def _group_rows(selection: Selection, repeated: Repeated, has_folds: bool) -> None:
    # Repeats that nothing explains may be a faulty join, which an audit reports of an id.
    is_unexplained = repeated.is_one_case and not (has_folds or repeated.is_row_index)
    are_few = repeated.ids > _NEARLY_UNIQUE * selection.profile.rows
    has_blanks = repeated.column.has_blanks
    if selection.id is None and (is_unexplained or are_few or has_blanks):
        selection.id = repeated.column
    elif not has_blanks:
        selection.cluster = repeated.column
    if not (are_few or has_blanks):
        selection.remarks.append(repeats_remark(selection.profile, repeated))


def settle_cases(selection: Selection, used: list[str], truth_names: list[str]) -> None:
    """Keep one model, and find what names a case. `used` are the labels and the scores."""
    if not truth_names:
        # Without a truth to try it against, `model` was only guessed to be the decision.
        used = [name for name in used if name.lower() != "model"]
    is_one_repeat = False
    while True:
        profile = selection.profile
        taken = {*used, *profile.where}
        free = [c for c in profile.columns if c.name not in taken and not c.vectors]
        truth = [column for column in profile.columns if column.name in truth_names]
        repeated, folds = repeated_in(profile, free, truth), folds_in(free)
        selection.is_resampled |= bool(folds)
        is_indexed = repeated is not None and repeated.is_one_case
        if models := models_in(profile, free, truth, repeated):
            _keep_one_model(selection, models)
        elif not is_indexed and (first := first_repeat(profile, free, truth)):
            remark = (
                f"{quote(first[0].name)} marks repeats, and no column names the cases that come "
                "again, so only the first repeat is audited."
            )
            selection.keep(first[0].name, first[1], "each case once", remark)
            is_one_repeat = True
        else:
            break
    selection.id = unique_id(profile, free)
    if repeated is not None:
        _group_rows(selection, repeated, bool(folds))
    elif folds and not is_one_repeat and selection.id is None:
        selection.remarks.append(
            f"CONFIRM: no column names the cases. If one is in several folds of "
            f"{quote(folds[0].name)}, give its index a name, and run init again."
        )
    for column in possible_models(profile, free, truth, repeated):
        selection.remarks.append(_if_it_is(column, "names the models to be judged", "one"))
    for column in possible_splits(free) if selection.split is None else ():
        selection.remarks.append(_if_it_is(column, "marks training rows", "the test rows"))
