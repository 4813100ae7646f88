"""A reading as the text of a spec, and as remarks for the terminal."""

import re
from pathlib import Path

from reportgen.errors import listing, quote
from reportgen.labels import as_yaml
from reportgen.propose import names
from reportgen.propose.choice import Reading
from reportgen.propose.names import Evidence, hint
from reportgen.propose.pairings import Pairing, real_labels
from reportgen.propose.profiles import Column, TableProfile
from reportgen.propose.scorings import Scoring, whole_range
from reportgen.propose.selection import Selection
from reportgen.propose.spec_lines import (
    case_lines,
    column_line,
    comment_lines,
    data_lines,
    head_lines,
    joined,
    mapping_lines,
    slice_lines,
    yaml_value,
)

_DATE = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}")
_MOST_SHOWN = 20
_LIKELY = f"{names.TRUTH} {names.TARGET} {names.OUTCOME} {names.PREDICTION} distribution"
_OPEN_SCORE_SETTINGS = [
    "# A score also needs positive_class, and the cut that is in use today:",
    "# threshold: 0.5",
    "# score_kind: percent  # if it runs from 0 to 100; rank if it is no probability",
]
_SCORING_COMMENTS = {
    "probabilities": "each class's probability",
    "confidence": "the probability of the predicted class, whichever that is",
}


def _trial_remarks(profile: TableProfile, reading: Reading) -> list[str]:
    warnings = [f"Kept as you named it. {why}" for why in reading.warnings]
    if not reading.figures:
        return warnings
    tried = len(profile.columns[0].sample)
    rows = f"all {tried:,} rows" if tried == profile.rows else f"a sample of {tried:,} rows"
    return [f"Tried on {rows}: {', '.join(reading.figures)}.", *warnings]


def _left_out_remarks(profile: TableProfile, reading: Reading) -> list[str]:
    free = [column for column in profile.columns if column not in reading.used]
    likely = [
        column.name
        for column in free
        if hint(column.name, _LIKELY)
        or column.vectors
        or (column.numeric and hint(column.name, names.SCORE))
    ]
    weights = [c.name for c in free if c.numeric and hint(c.name, names.WEIGHT)]
    remarks = []
    if likely:
        remarks.append(f"Left out, though they may be labels or model outputs: {listing(likely)}.")
    if weights:
        remarks.append(
            f"Left out: {listing(weights)}. A sampling weight goes under columns.weight."
        )
    return remarks


def _unnamed_remarks(profile: TableProfile, reading: Reading) -> list[str]:
    pairing, scoring = reading.pairing, reading.scoring
    guessed = {}
    if pairing.truth is not None and pairing.evidence is Evidence.ONLY_FIT:
        guessed["truth"] = "the true class", pairing.truth
    if pairing.prediction is not None:
        if not hint(pairing.prediction.name, f"{names.PREDICTION} {names.ANSWER} label response"):
            guessed["prediction"] = "the model's decision", pairing.prediction
    elif scoring and scoring.key == "score" and not names.is_model_output(scoring.columns[0].name):
        guessed["score"] = "the model's score", scoring.columns[0]
    return [
        f"No name marks {role}. Check that it is {quote(column.name)}, or add --{flag}."
        for flag, (role, column) in guessed.items()
        if not profile.is_named(column)
    ]


def remarks_on(profile: TableProfile, reading: Reading) -> list[str]:
    doubts = [f"Could not tell columns.{key}. {why}" for key, why in reading.doubts.items()]
    if wanted := reading.wanted(profile.roles):
        doubts[0] += f" Add --{wanted} {'CLASS' if wanted == 'positive' else 'COLUMN'}."
    doubts += _unnamed_remarks(profile, reading)
    return _trial_remarks(profile, reading) + doubts + _left_out_remarks(profile, reading)


def _data_lines(selection: Selection, reading: Reading, folder: Path) -> list[str]:
    unlabelled = []
    if truth := reading.pairing.truth:
        real = real_labels(truth)
        unlabelled = [label for label in truth.counts if label and label not in real]
    scores = reading.scoring.columns if reading.scoring else []
    return data_lines(selection, folder, reading.truths, reading.used, scores, unlabelled)


def _label_lines(pairing: Pairing) -> list[str]:
    lines = []
    if pairing.truth is not None:
        comment = "CONFIRM: the true class"
        if pairing.evidence is Evidence.ONLY_FIT:
            comment += ". Its name does not say so; its labels fit"
        lines.append(column_line("truth", pairing.truth, comment))
    if pairing.prediction is not None:
        lines.append(column_line("prediction", pairing.prediction, "CONFIRM: the model's decision"))
    if pairing.count is not None:
        lines.append(
            column_line("count", pairing.count, "CONFIRM: a row stands for this many cases")
        )
    return lines


def _scoring_lines(scoring: Scoring) -> list[str]:
    if len(scoring.columns) > 1:
        pairs = zip(scoring.order, scoring.columns, strict=True)
        return [
            "  probabilities:  # CONFIRM: each class, and its probability",
            *mapping_lines({label: column.name for label, column in pairs}, "    "),
        ]
    direction = f"{'lower' if scoring.lower else 'higher'} means more likely positive_class"
    comment = _SCORING_COMMENTS.get(scoring.key, direction)
    return [column_line(scoring.key, scoring.columns[0], f"CONFIRM: {comment}")]


def _doubt_lines(reading: Reading) -> list[str]:
    lines = []
    for key, why in reading.doubts.items():
        lines += comment_lines(f"Could not tell. {why}", indent="  ")
        # Beside another answer null means "no such column", and the audit would go on without it.
        is_optional = key != "truth" and (reading.pairing.prediction or reading.scoring)
        lines.append(f'  {key}: ""  # FILL IN' if is_optional else f"  {key}:  # FILL IN")
    return lines


def _time_line(profile: TableProfile, free: list[Column]) -> tuple[str, Column] | None:
    dated = [column for column in free if any(map(_DATE.match, column.sample))]
    if dated:
        column = max(dated, key=lambda column: hint(column.name, names.TIME))
        if problem := profile.date_problem(column):
            return column_line("# time", column, " ".join(problem.split())), column
        return column_line("time", column, "the date of a case"), column
    named = [c for c in free if hint(c.name, names.TIME) and not c.fractional]
    for column in named[:3]:
        if profile.date_problem(column) is None:
            return column_line("time", column, "the date of a case"), column
    return None


def _rename_lines(reading: Reading) -> list[str]:
    pairing = reading.pairing
    codes = reading.scoring.codes if reading.scoring else {}
    own_codes = {}
    # A flat entry would rename a true class of the same spelling too.
    if pairing.codes.keys().isdisjoint(pairing.classes):
        codes = codes | pairing.codes
    else:
        own_codes = pairing.codes
    if not codes and not own_codes and not pairing.spellings:
        return []
    comment = "each spelling, and the class that it seems to mean"
    if codes or own_codes:
        comment = "the model's labels, each with the class that it fits best"
    lines = [f"rename:  # CONFIRM: {comment}", *mapping_lines(pairing.spellings | codes, "  ")]
    if own_codes:
        lines += ["  prediction:", *mapping_lines(own_codes, "    ")]
    return lines


def _class_lines(reading: Reading) -> list[str]:
    pairing, scoring = reading.pairing, reading.scoring
    classes = pairing.classes
    if not classes and pairing.sought is not None:
        return [f"positive_class: {yaml_value(pairing.sought)}"]
    if not classes:
        return ["# positive_class:  # with two classes, the one that the model looks for"]
    lines = [f"# The {'true' if pairing.truth else 'predicted'} classes, and their cases:"]
    lines += [f"#   {as_yaml(c)}: {n:,}" for c, n in classes.most_common(_MOST_SHOWN)]
    if len(classes) > _MOST_SHOWN:
        lines.append(f"#   and {len(classes) - _MOST_SHOWN:,} more")
    if scoring and scoring.order and len(scoring.columns) == 1:
        order = ", ".join(map(yaml_value, scoring.order))
        lines.append(f"classes: [{order}]  # CONFIRM: in the order of the probabilities")
    positive = f"positive_class: {yaml_value(reading.positive)}"
    if pairing.sought is not None:
        sought = yaml_value(pairing.given_positive or pairing.sought)
        return [*lines, f"positive_class: {sought}", *_rename_lines(reading)]
    if len(classes) > 2:
        lines.append(f"# {positive}  # optional: a key class, judged against the rest")
        return lines + _rename_lines(reading)
    why = "the rarer class" if reading.positive == pairing.rarest else "the score rises with it"
    lines.append(f"{positive}  # CONFIRM: {why}. Is it the one to look for?")
    if scoring and scoring.key == "score":
        change = "remove score_direction" if scoring.lower else "add score_direction: lower"
        lines.append(f"# If you name the other class, {change}.")
    return lines + _rename_lines(reading)


def _score_settings(profile: TableProfile, reading: Reading, scoring: Scoring) -> list[str]:
    lines, cut = [], 0.5
    if scoring.kind == "percent":
        cut = 50
        lines.append("score_kind: percent  # CONFIRM: probabilities from 0 to 100")
    elif scoring.kind == "rank":
        low, high = whole_range(profile, scoring.columns[0])
        cut = 0 if low < 0 < high else (low + high) / 2
        lines.append(
            f"score_kind: rank  # CONFIRM: scores run from {low:g} to {high:g}; "
            "write logit if they are log-odds"
        )
    if scoring.lower:
        lines.append("score_direction: lower  # CONFIRM: the score rises with the other class")
    is_decided = reading.pairing.prediction is not None or "prediction" in reading.doubts
    if scoring.key == "score" and not is_decided:
        lines.append(f"threshold: {cut:g}  # CONFIRM: the cut that is in use today")
    return lines


def spec_text(selection: Selection, reading: Reading, folder: Path) -> str:
    profile = selection.profile
    columns = ["columns:", *_doubt_lines(reading), *_label_lines(reading.pairing)]
    settings = []
    if reading.scoring is not None:
        columns += _scoring_lines(reading.scoring)
        settings += _score_settings(profile, reading, reading.scoring)
    elif "score" in reading.doubts and reading.pairing.prediction is None:
        settings += _OPEN_SCORE_SETTINGS
    free = [c for c in profile.columns if c not in reading.used and not c.vectors]
    columns += case_lines(selection, free)
    if time := _time_line(profile, free):
        line, column = time
        free.remove(column)
        columns.append(line)
        settings.append("# period: month  # with columns.time: by day, week, month or quarter")
    for remark in _left_out_remarks(profile, reading):
        columns += comment_lines(remark, indent="  ")

    head = head_lines(profile, _trial_remarks(profile, reading))
    metric = "macro_recall" if len(reading.pairing.classes) > 2 else "recall"
    blocks = [
        head,
        _data_lines(selection, reading, folder),
        columns,
        _class_lines(reading),
        settings,
        # While a label column is open, it is among the free ones.
        [] if reading.doubts.keys() & {"truth", "prediction"} else slice_lines(profile, free),
        [
            "# Which mistake is worse, and what must the model reach?",
            "# scenario: fraud  # or spam, screening, diagnosis, recommendation, churn, balanced",
            "# requirements:",
            f"#   - {{metric: {metric}, min: 0.80}}",
        ],
    ]
    return joined(blocks)
