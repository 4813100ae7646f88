"""Trying the readings in turn. Where none holds, a key stays empty and a doubt says why."""

from dataclasses import dataclass, field, replace

from reportgen.errors import InputError, listing, quote
from reportgen.labels import as_yaml
from reportgen.propose import names
from reportgen.propose.names import Evidence, hint
from reportgen.propose.pairings import LabelColumns, Pairing
from reportgen.propose.profiles import Column, TableProfile
from reportgen.propose.roles import Roles
from reportgen.propose.scorings import FEW_ROWS, Scoring, score_columns, scorings
from reportgen.propose.trial import Trial, class_auc, possible_causes

_MOST_CANDIDATES = 5
_LABELS_ELSEWHERE = "True labels that are in another file go under data.test.labels."


@dataclass
class Reading:
    pairing: Pairing
    scoring: Scoring | None = None
    # What the trials of this reading gave.
    figures: list[str] = field(default_factory=list)
    # The keys of `columns` that stay empty, and why.
    doubts: dict[str, str] = field(default_factory=dict)
    # The trials that failed, of columns that the user named.
    warnings: list[str] = field(default_factory=list)

    @property
    def positive(self) -> str:
        return (self.scoring and self.scoring.positive) or self.pairing.positive

    @property
    def truths(self) -> list[Column]:
        return [self.pairing.truth] if self.pairing.truth else []

    def wanted(self, roles: Roles) -> str | None:
        """The flag that settles the first doubt."""
        key = next(iter(self.doubts), None)
        if key in (None, "truth", "prediction"):
            return key
        return "score" if roles.score is None else "positive"

    @property
    def used(self) -> list[Column]:
        labels = (self.pairing.truth, self.pairing.prediction, self.pairing.count)
        return [*filter(None, labels), *(self.scoring.columns if self.scoring else ())]


def _failure(tried: str, trial: Trial, pairing: Pairing) -> str:
    return f"Trying {tried} gave {trial.figures}. {possible_causes(trial, pairing.true_labels)}"


def _with_scoring(profile: TableProfile, pairing: Pairing) -> Reading:
    """The first scoring that holds. A model's output that fails leaves a doubt."""
    reading, insisted = Reading(pairing), None
    for scoring in scorings(profile, pairing):
        trial = scoring.trial(pairing)
        if trial.holds:
            # A confidence among many classes gives no AUC in an audit.
            has_auc = scoring.key != "confidence" or len(pairing.classes) == 2
            return Reading(pairing, scoring, [trial.figures] if has_auc else [])
        why = _failure(listing((c.name for c in scoring.columns), 3), trial, pairing)
        if profile.roles.score is not None:
            insisted = insisted or Reading(pairing, scoring, warnings=[why])
        is_output = scoring.key != "score" or names.is_model_output(scoring.columns[0].name)
        if not reading.doubts and (is_output or pairing.prediction is None):
            reading.doubts[scoring.key] = why
    if insisted is not None:
        return insisted
    if profile.roles.score is not None and pairing.prediction is not None:
        why = f"{quote(profile.roles.score)} cannot be tied to a class."
        if pairing.given_positive and pairing.truth is not None:
            raise InputError(f"--score: {why} Name another column, or remove it.")
        reading.doubts["score"] = why
    if pairing.prediction is None and not reading.doubts:
        numbers = score_columns(profile, pairing) + [c for c in profile.columns if c.vectors]
        if numbers:
            reading.doubts["prediction"] = (
                f"No column looks like the model's decision, and {quote(numbers[0].name)} cannot "
                "be tied to a class. If it is the confidence of the top answer, that answer is "
                "needed too."
            )
    return reading


def _truth_candidates(columns: LabelColumns, reading: Reading) -> list[str]:
    """Columns that could be the truth, with the one that follows the model best first."""
    prediction = reading.pairing.prediction
    scores = score_columns(columns.profile, reading.pairing)

    def agreement(column: Column) -> float:
        label = column.counts.most_common(1)[0][0]
        if prediction is None:
            signal = scores[0].numbers if scores else [0.0] * len(column.sample)
        else:
            signal = [float(decision == label) for decision in prediction.sample]
        return abs(class_auc(column.sample, label, signal) - 0.5)

    classes = max(len(reading.pairing.classes), 2)
    fitting = [c for c, labels in columns.labels.items() if len(labels) == classes]
    fitting = [column for column in fitting if column not in reading.used + scores]
    return [column.name for column in sorted(fitting, key=agreement, reverse=True)]


def _why_none_fits(columns: LabelColumns, reading: Reading) -> str:
    for column, labels in columns.labels.items():
        if len(labels) == 1 and names.truth_evidence(column.name, []):
            return f"{quote(column.name)} holds only {listing(labels)}."
    why = "No column has the name of a true class and also fits the model's answers."
    if candidates := _truth_candidates(columns, reading):
        why += f" It may be {listing(candidates, _MOST_CANDIDATES)}, or those may be features."
    return why


def _without_truth(columns: LabelColumns, why: str | None = None) -> Reading:
    profile = columns.profile
    prediction = next(iter(columns.predictions), None)
    pairing = columns.pairing(None, prediction)
    reading = Reading(pairing, _with_scoring(profile, pairing).scoring)
    if prediction is None:
        numbers = [c for c in profile.columns if c.vectors]
        numbers += [c for c in score_columns(profile, pairing) if c in columns.outputs]
        if not numbers and why is None:
            raise _nothing_like(profile)
        key = "score" if len(numbers) == 1 and numbers[0].numeric else "probabilities"
        reading.doubts[key if numbers else "prediction"] = (
            f"Without the true class, {quote(numbers[0].name)} cannot be tied to a class."
            if numbers
            else "No column is named as the model's decision."
        )
    why = why or _why_none_fits(columns, reading)
    reading.doubts = {"truth": f"{why} {_LABELS_ELSEWHERE}"} | reading.doubts
    return reading


def _after_failure(columns: LabelColumns, reading: Reading, trial: Trial) -> Reading:
    """Keep the column that has the better name, and leave the other's key empty."""
    pairing, scoring = reading.pairing, reading.scoring
    assert pairing.truth is not None and pairing.prediction is not None
    tried = f"{quote(pairing.prediction.name)} against {quote(pairing.truth.name)}"
    why = _failure(tried, trial, pairing)
    is_named = pairing.prediction in columns.predictions
    if pairing.evidence < (Evidence.TRUTH_NAME if is_named else Evidence.OUTCOME_NAME):
        return _without_truth(columns, why)
    if columns.given_prediction is not None:
        return replace(reading, warnings=[why, *reading.warnings])
    alone = replace(pairing, prediction=None, codes={})
    if scoring is not None and scoring.key == "confidence":
        scoring = None
    return Reading(alone, scoring, doubts={"prediction": why})


def _why_a_decision(profile: TableProfile, reading: Reading) -> str | None:
    """A "truth" that the model's numbers give exactly is likelier the model's decision."""
    pairing, scoring = reading.pairing, reading.scoring
    trusted = Evidence.TRUTH_NAME if pairing.prediction is None else Evidence.OUTCOME_NAME
    if pairing.truth is None or scoring is None or pairing.evidence >= trusted:
        return None
    if profile.rows < FEW_ROWS or not scoring.reproduces(pairing.true_labels):
        return None
    return (
        f"{quote(pairing.truth.name)} follows from {listing((c.name for c in scoring.columns), 3)} "
        "without a mistake. Either it is the model's decision, or the model made none."
    )


def _among_several_models(columns: LabelColumns, pairing: Pairing) -> dict[str, str]:
    """The doubt, where several columns could each be a model's answers."""
    if pairing.truth is None or pairing.evidence < Evidence.TARGET_NAME:
        return {}
    answers = [column.name for column in columns.unnamed_answers(pairing.truth)]
    if len(answers) < 2:
        return {}
    return {
        "prediction": (
            f"{listing(answers, _MOST_CANDIDATES)} each hold the labels of "
            f"{quote(pairing.truth.name)}. Name the model that is in use, and any others as in "
            f"challengers: {{other: {{prediction: {as_yaml(answers[1])}}}}}."
        )
    }


def _without_answer(columns: LabelColumns, truth: Column) -> dict[str, str]:
    why = "No column is named as the model's decision."
    if alike := [c.name for c in columns.labels if columns.overlap(truth, c)]:
        why += f" It may be {listing(alike, _MOST_CANDIDATES)}, or those may be features."
    return {"prediction": f"{why} If the model gave only a score, name that with --score."}


def _why_annotators(columns: LabelColumns) -> str | None:
    """Where several columns are named as people's votes, and none as the settled truth."""
    votes = [c for c in columns.labels if hint(c.name, names.ANNOTATOR) and not hint(c.name, "id")]
    others = [column for column in columns.labels if column not in votes]
    if len(votes) < 2 or any(columns.evidence(c) >= Evidence.TARGET_NAME for c in others):
        return None
    listed = ", ".join(as_yaml(column.name) for column in votes)
    return f"If these columns are annotators' votes, list them all: truth: [{listed}]."


def _nothing_like(profile: TableProfile) -> InputError:
    return InputError(
        f"{profile.source}: no column looks like the model's decision or score; found "
        f"{listing(column.name for column in profile.columns)}. Name it with --prediction or "
        f"--score, and the true class with --truth. {_LABELS_ELSEWHERE}"
    )


def choose(profile: TableProfile) -> Reading:
    columns = LabelColumns(profile)
    if columns.given_truth is None and (why := _why_annotators(columns)):
        return _without_truth(columns, why)
    doubtful: list[Reading] = []
    # A weak model must not lead on from its well-named truth to a feature that it follows better.
    least_evidence = Evidence.NONE
    for pairing in columns.pairings():
        if pairing.evidence < least_evidence:
            continue
        reading = _with_scoring(profile, pairing)
        if why := _why_a_decision(profile, reading):
            doubtful.append(_without_truth(columns, why))
            continue
        if pairing.prediction is None:
            if reading.scoring is not None and least_evidence is Evidence.NONE:
                return reading
            reading.doubts = _among_several_models(columns, pairing) or reading.doubts
            if columns.given_truth is not None and not reading.doubts:
                reading.doubts = _without_answer(columns, columns.given_truth)
            if reading.doubts:
                if pairing.evidence < Evidence.TARGET_NAME:
                    reading = _without_truth(columns)
                doubtful.append(reading)
            continue
        trial = pairing.trial()
        # A badly placed cut spoils the MCC, though its score shows that the columns are right.
        is_cut = reading.scoring is not None and reading.scoring.reproduces(pairing.decisions)
        if trial.holds or (is_cut and not trial.identical):
            reading.figures.insert(0, trial.figures)
            return reading
        doubtful.append(_after_failure(columns, reading, trial))
        least_evidence = Evidence.OUTCOME_NAME if trial.identical else pairing.evidence
    return doubtful[0] if doubtful else _without_truth(columns)
