"""The rules for the score's recalibration, bands and baselines, and for `passed_only`."""

from reportgen.spec.answers import metric_uses, tested_columns
from reportgen.spec.models import Spec
from reportgen.spec.scores import audited_scale, first_outside
from reportgen.spec.thresholds import ThresholdOnLoss
from reportgen.spec.tree import Problems

_READ_AS_RISKS = ("credit", "screening", "diagnosis")
BASELINES = ("reference", "validation", "previous")
_NEEDS_SCORE = "needs a score for positive_class. Set that and columns.score, or remove this."
ONE_RISK = (
    "corrects one probability, that of positive_class against the rest, and these columns give "
    "none by itself. Name it as columns.score in their place, or remove this."
)


def _scores_positive_class(spec: Spec) -> bool:
    tested = tested_columns(spec)
    is_scored = tested.score or tested.confidence or tested.probabilities
    return bool(is_scored and spec.positive_class)


def reads_risks(spec: Spec) -> bool:
    """Whether the probabilities are used as such, and not only to rank the cases."""
    is_on_loss = isinstance(spec.threshold, ThresholdOnLoss)
    return spec.scenario in _READ_AS_RISKS or spec.score_bands is not None or is_on_loss


def risk_threshold(spec: Spec) -> float | None:
    """The probability at which cases are flagged, where one number says it."""
    if not isinstance(spec.threshold, float) or spec.score_kind == "rank":
        return None
    scale = audited_scale(spec)
    risk = scale.risk(scale.internal(spec.threshold))
    return risk if 0 < risk < 1 else None


def _metric_problems(spec: Spec) -> Problems:
    has_baseline = any(role in spec.data.by_role() for role in BASELINES)
    for at, name, _ in metric_uses(spec):
        needs = spec.registry[name].needs
        if needs in ("risk", "threshold", "baseline") and not _scores_positive_class(spec):
            yield at, f"{name} {_NEEDS_SCORE}"
        elif needs in ("risk", "threshold") and spec.score_kind == "rank":
            yield at, f"{name} needs probabilities, and score_kind is rank. Name those as score."
        elif needs == "threshold" and risk_threshold(spec) is None:
            yield at, f"{name} needs one threshold, at a risk between 0 and 1. Set threshold."
        elif needs == "baseline" and not has_baseline:
            yield at, f"{name} has nothing to compare with. Add data.reference."
    for index, rule in enumerate(spec.requirements):
        if spec.registry[rule.metric].needs == "baseline" and rule.each is not None:
            yield ("requirements", index, "each"), f"{rule.metric} is of the whole. Remove this."


def _source_problems(spec: Spec) -> Problems:
    if spec.data.test.optional:
        yield ("data", "test", "optional"), "there is no audit without the test data. Remove this."
    if reference := spec.data.reference:
        if not (
            _scores_positive_class(spec) or (spec.is_pending and tested_columns(spec).probabilities)
        ):
            many = " With three or more classes, name columns.probabilities."
            yield ("data", "reference"), _NEEDS_SCORE + many * spec.is_pending
        for key in ("labels", "matrix"):
            if getattr(reference, key):
                yield ("data", "reference", key), "a reference gives only scores. Remove this."
    for role, source in spec.data.by_role().items():
        if source.optional and len(source.path or ()) > 1:
            yield ("data", role, "optional"), "needs a single path. Give a folder or a glob."
        if source.outcomes == "passed_only" and role not in ("test", "previous"):
            yield ("data", role, "outcomes"), "applies only to test and previous. Remove it."


def _passed_only_problems(spec: Spec) -> Problems:
    if spec.data.test.outcomes != "passed_only":
        return
    if not _scores_positive_class(spec):
        yield ("data", "test", "outcomes"), f"only the score can be judged, so it {_NEEDS_SCORE}"
    for key in ("fairness", "discover", "hand_over", "production_prevalence"):
        if getattr(spec, key) is not None:
            yield (
                (key,),
                "needs the outcomes of the flagged cases too, and data.test.outcomes is "
                "passed_only. Remove this, or audit cases that were let through regardless.",
            )


def _band_problems(spec: Spec) -> Problems:
    if spec.score_bands is None:
        return
    if not _scores_positive_class(spec):
        yield ("score_bands",), _NEEDS_SCORE
    scale = audited_scale(spec)
    if (edge := first_outside(scale, spec.score_bands.edges or ())) is not None:
        yield (
            ("score_bands", "edges"),
            f"{edge:g} is outside 0 to {scale.certainty:g}. Write them in the score's units.",
        )


def _recalibration_problems(spec: Spec) -> Problems:
    if spec.recalibrate is None:
        return
    at, probabilities = ("recalibrate",), tested_columns(spec).probabilities
    if spec.task == "multilabel":
        yield at, "each label would need a line of its own. Recalibrate the columns; remove this."
    elif isinstance(probabilities, dict) and len(probabilities) > 2:
        yield at, ONE_RISK
    elif not _scores_positive_class(spec):
        yield at, _NEEDS_SCORE
    elif spec.score_kind == "rank":
        kinds = "probability, percent or logit"
        yield at, f"a rank has no logit. Set score_kind to {kinds} if it is one, or remove this."


def validation_problems(spec: Spec) -> Problems:
    yield from _recalibration_problems(spec)
    yield from _band_problems(spec)
    yield from _metric_problems(spec)
    yield from _source_problems(spec)
    yield from _passed_only_problems(spec)
