"""A model's answer on each row: its class, its score, and what it gave the true class."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import narwhals as nw

from reportgen.prepare.expressions import balanced_sum
from reportgen.prepare.labels import ranks
from reportgen.prepare.layout import Model
from reportgen.prepare.lookups import Lookup
from reportgen.prepare.rows import Rows
from reportgen.prepare.scores import forecasts
from reportgen.prepare.scores.flags import flagged_or_passed, flags_of
from reportgen.prepare.scores.hand_over import final_decision, top_scale
from reportgen.prepare.scores.in_memory import InMemoryModel
from reportgen.prepare.scores.internal import add_scores
from reportgen.prepare.scores.recalibration import Numbers, recalibrated
from reportgen.scales import PROBABILITY, ScoreScale
from reportgen.sources.base import Frame
from reportgen.spec.answers import named_metrics, top_k_of
from reportgen.spec.models import Spec
from reportgen.tables.counts import Ledger
from reportgen.tables.requests import Forecast
from reportgen.tasks import Classes, task_of


@dataclass(frozen=True)
class Answers:
    """The keys of one model's columns, once the classes are known."""

    decision: str | None
    # The internal score, which is higher for the positive class.
    score: str | None
    scale: ScoreScale
    # Class code to key, for three or more classes.
    probabilities: dict[int, str]
    # Where a logged decision and a threshold both exist: whether the threshold flags the row.
    by_score: str | None
    # The probability given to the true class, where the model decides and has one.
    of_truth: str | None
    confidence: str | None = None
    # The model's own answer, which `decision` repeats unless a number hands the row over.
    own: str | None = None
    # The probability of that answer, where the audit has a use for it, and its units.
    top_probability: str | None = None
    top_scale: ScoreScale = PROBABILITY
    # 1 where the truth is among the first `top_k` answers.
    in_top: str | None = None
    # Where the probabilities are in memory, outside the frame: the sum of their squared errors.
    squared_error: str | None = None
    # `score` before `recalibrate`.
    given_score: str | None = None

    def score_for(self, positive: int | None) -> str | None:
        """The key of the score, or else of that class's probability."""
        return self.score or (None if positive is None else self.probabilities.get(positive))

    def forecast(self) -> Forecast[nw.Expr] | None:
        if self.of_truth is None:
            return None
        of_truth = nw.col(self.of_truth)
        if self.squared_error is not None:
            return Forecast(of_truth, nw.col(self.squared_error))
        errors = [nw.col(key) - _happened(code) for code, key in self.probabilities.items()]
        squares = [error * error for error in errors or [1.0 - of_truth]]
        return Forecast(of_truth, balanced_sum(squares))


@dataclass
class _NewColumns:
    """The columns of all models, added together: each step deepens every later query."""

    lookups: list[Lookup] = field(default_factory=list)
    first: dict[str, nw.Expr] = field(default_factory=dict)
    # Each of these may use those before it.
    second: dict[str, nw.Expr] = field(default_factory=dict)
    third: dict[str, nw.Expr] = field(default_factory=dict)


def _happened(code: int) -> nw.Expr:
    return (nw.col("truth") == code).cast(nw.Float64)


def _needs_top_probability(spec: Spec, classes: Classes, score: str | None) -> bool:
    """With two classes the score says the same, unless the spec asks for the confidence itself."""
    is_cut = spec.hand_over is not None and spec.hand_over.below is not None
    if is_cut or "confidence_ece" in named_metrics(spec):
        return True
    return score is None or not task_of(classes).flags_or_passes


@dataclass(frozen=True)
class _Decider:
    """Works out one model's columns, and leaves their expressions in `new`."""

    spec: Spec
    rows: Rows
    classes: Classes
    ledger: Ledger
    new: _NewColumns
    model: Model
    # The key of each class's probability, by code.
    by_class: dict[int, str]
    confidence: str | None

    def undecided(self, score: str | None) -> Answers:
        """With two classes, the positive one's probability serves as the score."""
        probabilities, positive = self.by_class, self.classes.positive
        if task_of(self.classes).flags_or_passes:
            probabilities = {}
            if score is None and self.by_class and positive is not None:
                score = self.by_class[positive]
        return Answers(None, score, self.model.scale, probabilities, by_score=None, of_truth=None)

    def decided(self, score: str | None) -> Answers:
        model, rows = self.model, self.rows
        answers = replace(
            self.undecided(score),
            own=model.name,
            confidence=self.confidence,
            top_scale=top_scale(model.scale, self.confidence is not None),
        )
        if self.by_class and all(key in rows.in_memory for key in self.by_class.values()):
            answers = self._from_memory(answers)
        else:
            answers = self._from_frame(answers)
        return replace(answers, decision=self._after_hand_over(answers))

    def _from_memory(self, answers: Answers) -> Answers:
        """Probabilities in memory have no positive class, and so no score."""
        rows, name = self.rows, self.model.name
        is_logged = rows.has(self.model.prediction)
        in_top = self._among_listed()
        top_k = None if in_top else top_k_of(self.spec)
        columns = {code: rows.in_memory[key] for code, key in self.by_class.items()}
        InMemoryModel(rows, name, columns).join(is_logged, top_k)
        self.new.first[f"{name}_of_truth"] = forecasts.inside_0_and_1(nw.col(f"{name}_given"))
        return replace(
            answers,
            score=None,
            of_truth=f"{name}_of_truth",
            top_probability=answers.confidence
            if answers.confidence and is_logged
            else f"{name}_top_probability",
            in_top=in_top if top_k is None else f"{name}_in_top",
            squared_error=f"{name}_squared_error",
        )

    def _from_frame(self, answers: Answers) -> Answers:
        model, new = self.model, self.new
        flags = None
        if answers.score is not None:
            flagged = flags_of(self.rows, model, [answers.score], self.ledger, new.lookups)
            flags = next(iter(flagged), None)
        by_score = largest = None
        if self.rows.has(model.prediction):
            if flags is not None:
                by_score = f"{model.name}_flags"
                new.first[by_score] = flags.cast(nw.Int32)
        elif flags is not None:
            new.first[model.name] = flagged_or_passed(self.rows, flags, self.classes)
        else:
            largest = f"{model.name}_top"
            new.first[largest] = nw.max_horizontal(*self.by_class.values())
            new.second[model.name] = forecasts.likeliest(self.by_class, nw.col(largest))
        top_probability = None
        if _needs_top_probability(self.spec, self.classes, answers.score):
            top_probability = largest or answers.confidence or self._of_own_answer()
        return replace(
            answers,
            by_score=by_score,
            of_truth=self._of_truth(answers),
            top_probability=top_probability,
            in_top=self._among_listed() or self._among_likeliest(),
        )

    def _of_truth(self, answers: Answers) -> str | None:
        probability = forecasts.probability_of_truth(
            answers.score, answers.scale, answers.probabilities, self.classes.positive
        )
        if probability is None:
            return None
        # In columns of its own, since clipping and a logarithm each repeat their argument.
        key = f"{self.model.name}_of_truth"
        self.new.first[key] = probability
        self.new.second[key] = forecasts.inside_0_and_1(nw.col(key))
        return key

    def _of_own_answer(self) -> str | None:
        if not self.by_class:
            return None
        key = f"{self.model.name}_top_probability"
        self.new.second[key] = forecasts.probability_of_class(self.by_class, self.model.name)
        return key

    def _among_listed(self) -> str | None:
        if (listed := ranks.among_listed(self.rows, self.model)) is None:
            return None
        key = f"{self.model.name}_in_top"
        self.new.first[key] = listed
        return key

    def _among_likeliest(self) -> str | None:
        name, by_class, top_k = self.model.name, self.by_class, top_k_of(self.spec)
        if top_k is None or not by_class:
            return None
        key, given, place = f"{name}_in_top", f"{name}_given", f"{name}_place"
        self.new.first[given] = forecasts.probability_of_class(by_class, "truth")
        self.new.first[place] = ranks.place_of_truth(by_class)
        self.new.second[key] = ranks.among_likeliest(by_class, nw.col(given), nw.col(place), top_k)
        return key

    def _after_hand_over(self, answers: Answers) -> str:
        final = final_decision(
            self.spec, self.model, answers.score, answers.top_probability, answers.top_scale
        )
        if final is None:
            return self.model.name
        key = f"{self.model.name}_final"
        self.new.third[key] = final
        return key


def add_answers(
    spec: Spec, rows: Rows, models: Sequence[Model], classes: Classes, ledger: Ledger, decides: bool
) -> list[Answers]:
    """Add each model's decision as a class code, unless the data logged one."""
    new = _NewColumns()
    scores = add_scores(rows, models, classes)
    answers = []
    for model in models:
        by_class = forecasts.probability_keys(spec, rows, model, classes)
        confidence = model.confidence if rows.has(model.confidence) else None
        given = Numbers(scores.get(model.name), by_class, confidence)
        score, by_class, confidence = recalibrated(spec, rows, model, classes, given)
        decider = _Decider(spec, rows, classes, ledger, new, model, by_class, confidence)
        own = decider.decided(score) if decides else decider.undecided(score)
        unchanged = replace(decider, by_class=given.by_class).undecided(given.score)
        answers.append(replace(own, given_score=own.score and unchanged.score))
    rows.look_up_all(new.lookups)
    rows.add(**new.first)
    rows.add(**new.second)
    rows.add(**new.third)
    return answers


def answer_again(
    spec: Spec, rows: Rows, model: Model, classes: Classes, changed: Spec, frame: Frame
) -> tuple[Frame, Answers]:
    """The frame's rows under the `recalibrate` and the cuts of the `changed` spec."""
    rows = rows.fork()
    rows.frame = frame.select(*(key for key in frame.columns if key != model.cut))
    spec = spec.model_copy(update={"recalibrate": changed.recalibrate})
    model = replace(model, threshold=changed.threshold, hand_over=changed.hand_over)
    (answers,) = add_answers(spec, rows, [model], classes, Ledger({}, {}, {}), decides=True)
    return rows.frame, answers
