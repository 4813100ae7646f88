"""Today's decisions against the advised threshold."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.i18n import Locale
from reportgen.report.blocks import Block, Cell, Charts, Figure, Medium, Paragraph, Table
from reportgen.report.charts.figures import figures
from reportgen.report.compose import paragraph, small_print, strong, threshold_cell
from reportgen.report.exhibits.advice import (
    TRADED_METRICS,
    AdvisedRule,
    reasons_for,
    today_and_advised,
)
from reportgen.report.exhibits.what_if import what_if
from reportgen.report.words.advice import (
    advice_sentences,
    column_at_risk,
    loss_rule,
    no_advice_sentences,
    todays_rule,
    todays_threshold,
)
from reportgen.report.words.rounding import rough, supported
from reportgen.report.words.wording import Wording
from reportgen.result import CostRatios, ExpectedLoss, Option, Thresholds
from reportgen.spec.thresholds import ThresholdByRisk

_CHARTS = ("trade_off", "cost")
_MOST_RISK_GROUPS = 12


def _advice(words: Wording, option: Option) -> Paragraph:
    say = words.say
    move, *effects = advice_sentences(words)
    if words.urges_adjustment:
        return paragraph(strong(move), say.sentences(effects))
    alternative = say("threshold.alternative", to=option.cuts[0])
    if words.by_loss:
        rule = loss_rule(words, option.cuts[0])
        alternative = say("threshold.by_loss.alternative", rule=rule)
    return paragraph(
        strong(say(words.why_not_urged() or "threshold.hold.unclear")),
        alternative,
        say.sentences(effects),
    )


def _robustness(say: Locale, ratios: CostRatios) -> str:
    # A threshold that is advised for a target's sake may cost more at the spec's own ratio.
    if ratios.low is not None:
        key = "ratio_above" if ratios.today >= ratios.low else "ratio_only_above"
        return say(f"threshold.{key}", **ratios.model_dump())
    if ratios.high is not None:
        key = "ratio_below" if ratios.today <= ratios.high else "ratio_only_below"
        return say(f"threshold.{key}", **ratios.model_dump())
    return say("threshold.ratio_any", **ratios.model_dump())


def _reasons(words: Wording, option: Option, thresholds: Thresholds) -> list[str]:
    result, spec, say = words.result, words.result.spec, words.say
    why = "threshold.by_loss.why" if words.by_loss else f"threshold.why.{option.objective}"
    sentences = [say(why, source=thresholds.chosen_on)]
    if result.requirements:
        is_kept = (result.production or thresholds).recommended or not option.misses
        sentences.append(say("threshold.keeps" if is_kept else "threshold.no_worse"))
    if spec.max_flag_rate is not None:
        sentences.append(say("threshold.capacity", rate=spec.max_flag_rate))
    if isinstance(spec.threshold, ThresholdByRisk) and not words.by_loss:
        sentences.append(say("threshold.replaces", column=spec.threshold.by))
    source = result.production or thresholds
    advice = (
        source.expected_loss.advice if words.by_loss and source.expected_loss else source.advice
    )
    if advice and advice.cost_ratios:
        sentences.append(_robustness(say, advice.cost_ratios))
    return sentences


def _table(words: Wording) -> Table:
    say, threshold, advised = words.say, todays_threshold(words.result), []
    todays = Cell(todays_rule(words)) if threshold is None else threshold_cell(say, threshold)
    if plain := words.threshold:
        name, cut = words.threshold_name, threshold_cell(say, plain.cuts[0])
        advised.append(AdvisedRule(name, cut, plain, strong=name == words.advised))
    if by_loss := words.loss_rule:
        name = words.advised if words.by_loss else say("threshold.by_loss.name")
        rule = Cell(loss_rule(words, by_loss.cuts[0]))
        advised.append(AdvisedRule(name, rule, by_loss, strong=name == words.advised))
    return today_and_advised(words, say("table.threshold"), todays, advised, TRADED_METRICS)


def _about_the_loss(words: Wording, rule: ExpectedLoss) -> Paragraph:
    say, saving, column = words.say, rule.saving_over_threshold, column_at_risk(words)
    if not words.by_loss:
        return paragraph(say("threshold.by_loss.not_advised"))
    saves = None
    if saving and saving.low is not None and saving.high is not None and saving.low > 0:
        low, high = rough(saving.low, saving.high)
        amount = supported(saving.value or 0.0, high - low)
        saves = say("threshold.by_loss.saves", saving=amount, low=low, high=high)
    return paragraph(saves, say("threshold.by_loss.known", column=column))


def _by_risk(say: Locale, rule: ThresholdByRisk) -> Paragraph:
    groups = list(rule.values.items())[:_MOST_RISK_GROUPS]
    cuts = [f"{say.label(value)} {say.formats['cut'](cut)} ·" for value, cut in groups]
    otherwise = None if rule.default is None else say("threshold.otherwise", cut=rule.default)
    return small_print(say("threshold.by_risk", column=rule.by), *cuts, otherwise)


def blocks(words: Wording, medium: Medium) -> Iterator[Block]:
    result = words.result
    if result.thresholds is None or result.spec.hand_over:
        return
    if words.cut:
        yield _advice(words, words.cut)
        yield reasons_for(words, _reasons(words, words.cut, result.thresholds))
        yield _table(words)
        if rule := (result.production or result.thresholds).expected_loss:
            yield _about_the_loss(words, rule)
    else:
        yield paragraph(words.say.sentences(no_advice_sentences(words)))
    if isinstance(result.spec.threshold, ThresholdByRisk):
        yield _by_risk(words.say, result.spec.threshold)
    if charts := figures(words, _CHARTS):
        yield Charts(charts)
    if medium == "screen" and (form := what_if(words)):
        yield form


def _telling_chart(words: Wording) -> list[Figure]:
    """The cost's curve if the cut is chosen by cost, unless real use has another class mix."""
    is_by_cost = words.cut and words.cut.objective == "cost_per_case"
    priced = figures(words, ["cost"]) if is_by_cost and not words.result.production else []
    return priced or figures(words, ["trade_off"])


def brief(words: Wording, is_evidence: bool) -> Iterator[Block]:
    """Page one has the advice, and `options` its figures. This is why that cut."""
    result = words.result
    if not is_evidence or result.thresholds is None or result.spec.hand_over:
        return
    if words.cut and words.urges_adjustment:
        yield paragraph(*_reasons(words, words.cut, result.thresholds))
        if words.by_loss and (rule := (result.production or result.thresholds).expected_loss):
            yield _about_the_loss(words, rule)
    elif words.cut:
        yield _advice(words, words.cut)
    else:
        yield paragraph(*no_advice_sentences(words)[:1])
    # A rule on the expected loss lies on no curve of single thresholds.
    if not words.by_loss and (chart := _telling_chart(words)):
        guide = words.say("threshold.chart_on_test") if result.production else None
        yield Charts([replace(one, guide=guide) for one in chart])
