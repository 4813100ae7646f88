"""An option's rule in plain words, for an engineer whose system no spec drives."""

from reportgen.report.words import advice, hand_over
from reportgen.report.words.recalibration import formula, urged_beside
from reportgen.report.words.wording import Wording
from reportgen.result import Option
from reportgen.result.options import ADJUSTMENTS, BY_COST, challenger_of
from reportgen.spec.answers import has_logged_answer, tested_columns
from reportgen.spec.scores import scale_of


def todays_cut(words: Wording) -> str:
    hands_over = words.result.spec.hand_over
    return hand_over.todays_rule(words) if hands_over else advice.todays_rule(words)


def _cut_of_challenger(words: Wording, name: str, option: Option) -> float | None:
    """None unless one threshold on its score decides."""
    spec, challenger = words.result.spec, words.result.spec.challengers[name]
    if spec.hand_over or not words.result.task.flags_or_passes:
        return None
    written = None if has_logged_answer(challenger) else spec.threshold_of(challenger)
    cut = option.cuts[0] if option.cuts else written
    return cut if isinstance(cut, float) else None


def short_rule(words: Wording, way: str) -> str | None:
    """For a table. None for an option that is not one cut or one band."""
    option = words.result.options[way]
    if (name := challenger_of(way)) is not None:
        cut = _cut_of_challenger(words, name, option)
        return None if cut is None else words.say.formats["cut"](cut)
    if not option.cuts or way not in ("threshold", "expected_loss", "hand_over"):
        return None
    if way == "hand_over":
        return hand_over.advised_rule(words, option)
    if way == "expected_loss":
        return advice.loss_rule(words, option.cuts[0])
    return words.say.formats["cut"](option.cuts[0])


def _score(words: Wording, challenger: str | None) -> str:
    say, spec = words.say, words.result.spec
    columns = spec.challengers[challenger] if challenger else tested_columns(spec)
    if columns.score is not None:
        text = say("rules.score", column=columns.score)
    elif columns.confidence is not None and columns.probabilities is None:
        text = say("rules.from_confidence", column=columns.confidence)
    else:
        text = say("rules.probability")
    return say("rules.recalibrated", score=text) if spec.recalibrate and not challenger else text


def _is_lower(words: Wording, challenger: str | None) -> bool:
    spec = words.result.spec
    if challenger:
        return scale_of(spec, spec.challengers[challenger]).lower_is_positive
    return spec.score_direction == "lower"


def _flagging(words: Wording, cut: float, score: str, challenger: str | None = None) -> str:
    side = "at_most" if _is_lower(words, challenger) else "at_least"
    return words.say(f"rules.{side}", score=score, cut=cut)


def _handing_over(words: Wording, option: Option, challenger: str | None) -> str | None:
    say, spec, (first, *others) = words.say, words.result.spec, option.cuts
    if not others:
        column = (spec.challengers[challenger] if challenger else tested_columns(spec)).confidence
        named = say("rules.confidence", column=column) if column else say("rules.top_probability")
        return None if first is None else say("rules.unsure", confidence=named, cut=first)
    is_lower, score = _is_lower(words, challenger), _score(words, challenger)
    lenient, strict = option.cuts[::-1] if is_lower else option.cuts
    if lenient is None:
        return None
    if lenient == strict:
        return _flagging(words, lenient, score, challenger)
    key = ("band" if strict is not None else "open_band") + ("_lower" if is_lower else "")
    return say(f"rules.{key}", score=score, lenient=lenient, strict=strict)


def _of_challenger(words: Wording, name: str, option: Option) -> str | None:
    if words.result.spec.hand_over:
        return _handing_over(words, option, name) if option.cuts else None
    cut = _cut_of_challenger(words, name, option)
    return None if cut is None else _flagging(words, cut, _score(words, name), name)


def _recalibrating(words: Wording, option: Option) -> str:
    say, fit = words.say, option.recalibration
    assert fit is not None
    line = say("rules.recalibrate", formula=formula(say, words.result, fit.slope, fit.intercept))
    if urged_beside(words.result):
        return say.sentences([line, say("rules.cut_first")])
    has_cuts = (option.change or {}).keys() & {"threshold", "hand_over"}
    return say.sentences([line, say("rules.cuts_as_pasted") if has_cuts else None])


def _rule(words: Wording, way: str, option: Option) -> str | None:
    say, cut = words.say, option.cuts[0] if option.cuts else None
    if (name := challenger_of(way)) is not None:
        return say.sentences([say("rules.switch", name=name), _of_challenger(words, name, option)])
    if option.recalibration:
        return _recalibrating(words, option)
    if way == "threshold" and cut is not None:
        return _flagging(words, cut, _score(words, None))
    if way == "expected_loss" and cut is not None:
        column = advice.column_at_risk(words)
        return say("rules.by_loss", score=_score(words, None), column=column, cut=cut)
    if way == "hand_over" and option.cuts:
        return _handing_over(words, option, None)
    if way == BY_COST:
        extra = option.surcharge and advice.exact_amount(words, option.surcharge)
        return say("rules.by_cost_plus", amount=extra) if extra else say("rules.by_cost")
    return say("rules.by_label") if way == "by_label" else None


def in_plain_words(words: Wording, way: str) -> str | None:
    """Which score, which cut, which direction, and what it was chosen on."""
    say, thresholds = words.say, words.result.thresholds
    if (rule := _rule(words, way, words.result.options[way])) is None:
        return None
    if thresholds is None or way not in ADJUSTMENTS or way == BY_COST:
        return rule
    source = "test" if thresholds.chosen_on == "test" else "other"
    return say.sentences([rule, say(f"rules.chosen_on_{source}", source=thresholds.chosen_on)])
