"""A reading of label sets as the text of a spec, and as a remark for the terminal."""

from pathlib import Path

from reportgen.propose import names
from reportgen.propose.label_sets import Labelled, SetReading
from reportgen.propose.names import hint
from reportgen.propose.profiles import Column, TableProfile
from reportgen.propose.spec_lines import (
    column_line,
    file_lines,
    head_lines,
    joined,
    slice_lines,
    yaml_value,
)


def sets_trial_remark(profile: TableProfile, sets: SetReading) -> str:
    tried, labels = len(profile.columns[0].sample), len(sets.truth.values)
    figure = "AUC" if sets.probabilities else "balanced accuracy"
    return (
        f"A case can have several of {labels:,} labels. Tried on {tried:,} rows: mean {figure} "
        f"{sets.mean_auc:.2f}."
    )


def _labelled_lines(key: str, labelled: Labelled, comment: str) -> list[str]:
    if isinstance(labelled.columns, Column):
        return [column_line(key, labelled.columns, comment)]
    columns = labelled.columns.items()
    lines = [f"    {yaml_value(label)}: {yaml_value(column.name)}" for label, column in columns]
    return [f"  {key}:  # {comment}", *lines]


def sets_spec_text(
    profile: TableProfile, sets: SetReading, folder: Path, encoding: str | None
) -> str:
    data, columns = file_lines(profile, folder, encoding), ["columns:"]
    settings = ["task: multilabel  # CONFIRM: a case can have any number of labels"]
    used: list[Column] = []
    separators, has_gaps = [], False
    for key, labelled, comment in (
        ("truth", sets.truth, "CONFIRM: the true labels"),
        ("prediction", sets.prediction, "CONFIRM: the labels that the model gave"),
        ("probabilities", sets.probabilities, "CONFIRM: each label's probability"),
    ):
        if labelled is None:
            continue
        columns += _labelled_lines(key, labelled, comment)
        separators += [labelled.separator] if labelled.separator else []
        if isinstance(labelled.columns, Column):
            used.append(labelled.columns)
        else:
            used += labelled.columns.values()
            has_gaps |= any("" in column.sample for column in labelled.columns.values())
    if has_gaps:
        data.append("    on_missing: drop  # CONFIRM: some rows lack a value; they are counted")
    if separators:
        settings.append(f"label_separator: {yaml_value(separators[0])}")
    if sets.prediction is None:
        settings.append("threshold: 0.5  # CONFIRM: the one in use; by_label gives one for each")
    free = [column for column in profile.columns if column not in used]
    if ids := [column for column in free if hint(column.name, names.ID) and column.unique]:
        free.remove(ids[0])
        columns.append(column_line("id", ids[0], "finds repeated cases"))
    aims = [
        "# What must the model reach?",
        "# requirements:",
        "#   - {metric: macro_f1, min: 0.70}",
        "#   - {metric: recall, each_class: true, min: 0.60}",
    ]
    head = head_lines(profile, [sets_trial_remark(profile, sets)])
    return joined([head, data, columns, settings, slice_lines(profile, free), aims])
