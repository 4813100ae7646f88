"""What the sentences about a result share: its language, its terms and its leading advice."""

from reportgen.checks.check import Rank
from reportgen.checks.registry import CHECKS
from reportgen.checks.shared.adjustments import leading_adjustment
from reportgen.i18n import Locale
from reportgen.report.words import fairness
from reportgen.report.words.group_names import named_groups
from reportgen.report.words.group_slots import worst_group
from reportgen.report.words.nouns import nouns_of, scenario_fits
from reportgen.report.words.rounding import (
    Shown,
    bounds_of,
    other_model,
    shown,
    shown_bounds,
    shown_for,
)
from reportgen.result import (
    Estimate,
    Evaluation,
    Option,
    RequirementResult,
    Result,
    Status,
)
from reportgen.result.judgements import UNNAMED
from reportgen.result.options import CAPACITY, Target
from reportgen.spec.answers import top_k_of
from reportgen.spec.fields import Waiver
from reportgen.spec.models import Spec, smallest_slice
from reportgen.spec.rules import columns_for
from reportgen.stored.small_groups import WITHHELD, as_whole, with_unnamed_parts
from reportgen.tasks import Outcome
from reportgen.tasks.scenarios import SCENARIOS

# The order in which requirements and findings are listed.
URGENCY = ("fail", "inconclusive", "warn", "pending", "waived", "pass", "skipped")


def _with_small_slices_unnamed(
    result: Result, rules: list[RequirementResult], whole: Evaluation
) -> list[RequirementResult]:
    return [
        with_unnamed_parts(rule, {UNNAMED, *result.facts.too_small.get(rule.each, ())}, whole)
        if rule.each is not None and rule.metric in whole.metrics
        else rule
        for rule in rules
    ]


def _option(result: Result, option: Option) -> Option:
    judged = _with_small_slices_unnamed(result, option.judged, as_whole(result.overall, option))
    return option.model_copy(update={"judged": judged})


def is_small(result: Result, group: Evaluation) -> bool:
    return group.cases < smallest_slice(result.spec)


def _period(result: Result, period: Evaluation) -> Evaluation:
    if not is_small(result, period):
        return period
    return period.model_copy(update={"metrics": dict.fromkeys(period.metrics, WITHHELD)})


def _without_small_groups(result: Result) -> Result:
    """As pages show it: no requirement names a small slice, and no small period has figures."""
    if not (result.slices or result.periods):
        return result
    return result.model_copy(
        update={
            "requirements": _with_small_slices_unnamed(result, result.requirements, result.overall),
            "options": {way: _option(result, one) for way, one in result.options.items()},
            "periods": {name: _period(result, period) for name, period in result.periods.items()},
        }
    )


def _score_variant(spec: Spec) -> str | None:
    """The group under `variants` in the language files, unless the usual messages hold."""
    if spec.task == "multilabel":
        return "multilabel"
    if spec.score_direction == "lower":
        return "lower_score"
    if columns_for(spec, "test").confidence is not None:
        return "confidence"
    return None


def _variants(result: Result) -> list[str | None]:
    spec = result.spec
    # Either model may then be the one in use.
    is_gate = any(rule.against in spec.challengers for rule in spec.requirements)
    return [_score_variant(spec), "sampled" * result.is_sampled, "gate" * is_gate]


def _field(result: Result) -> str | None:
    """A field's names are for the flagged class, so they suit no audit that judges another."""
    others = any(
        rule.each_class or rule.of_class not in (None, result.positive_class)
        for rule in result.requirements
    )
    scenario = result.spec.scenario if result.task.flags_or_passes else None
    return scenario if scenario and (SCENARIOS[scenario].is_clinical or not others) else None


class Wording:
    """A result with its language. `say(key, **slots)` fills a message of that language."""

    def __init__(self, result: Result) -> None:
        self.result, spec = _without_small_groups(result), result.spec
        self.say = Locale(
            spec.language,
            spec.costs.currency if spec.costs else None,
            # A scenario's verbs are those of two decisions.
            spec.scenario if result.task.flags_or_passes else None,
            **nouns_of(result),
            field=_field(result),
            named_groups=named_groups(result),
            positive=result.positive_class,
            negative=result.task.negative_name,
            confidence=spec.confidence,
            variants=_variants(result),
            registry=spec.registry,
            beta=spec.beta,
            top_k=top_k_of(spec) or "k",
        )
        self.registry = spec.registry
        self.title = spec.title or result.name
        # "Passes" would read as approval where there was nothing to pass.
        if spec.is_pending and result.verdict in ("pass", "warn"):
            self.verdict = self.say(f"verdicts.pending_{result.verdict}")
        elif result.requirements or result.verdict in ("fail", "inconclusive"):
            self.verdict = self.say(f"verdicts.{result.verdict}")
        else:
            self.verdict = self.say(f"verdicts.aimless_{result.verdict}")
        conclusion = result.conclusion
        self.stamp = self.say(f"conclusions.{conclusion.stamp}")
        # Whether the trouble is the data itself, and not how little there is of it.
        self.doubts_the_data = conclusion.is_unsettled and (
            conclusion.detail == "doubt"
            or (conclusion.because in CHECKS and CHECKS[conclusion.because].rank is Rank.DATA)
        )
        # An unproven requirement casts no doubt on the others.
        self.doubts_a_pass = conclusion.is_unsettled and conclusion.because != "requirement"
        options = {} if self.doubts_the_data else self.result.options
        # The other cut of today's scores that the report puts first, and its id.
        self.way = leading_adjustment(result) if options else None
        self.adjustment = options.get(self.way or "")
        self.urges_adjustment = self.adjustment is not None and self.adjustment.urged
        self.advised = self.say("terms.advised" if self.urges_adjustment else "terms.alternative")
        self.threshold, self.loss_rule = options.get("threshold"), options.get("expected_loss")
        self.hand_over, self.no_model = options.get("hand_over"), result.options.get("no_model")
        self.by_loss = self.way == "expected_loss"
        # Of the threshold and the rule on the expected loss, the one that leads.
        self.cut = self.loss_rule if self.by_loss else self.threshold
        self.threshold_name = self.say("terms.best_threshold") if self.by_loss else self.advised

    def bounds(self, metric: str, of_class: str | None = None) -> list[float]:
        """The bounds that a shown value of this metric could be read against."""
        positive = self.result.positive_class
        bounds = []
        for rule in self.result.requirements:
            covers_class = rule.each_class or (rule.of_class or positive) == (of_class or positive)
            if rule.metric == metric and covers_class and rule.against is None:
                bounds += bounds_of(rule)
        capacity = self.result.spec.max_flag_rate
        if metric == "flag_rate" and capacity is not None:
            bounds.append(capacity)
        return bounds

    def shown(self, metric: str, estimate: Estimate, of_class: str | None = None) -> Shown:
        return shown(self.say, metric, estimate, self.bounds(metric, of_class))

    def share_of(self, name: str) -> float:
        """That class's share of the audited cases."""
        overall = self.result.overall
        return overall.per_class[name].support / overall.weight

    def meaning(self, outcome: Outcome) -> str:
        spec = self.result.spec
        scenario = spec.scenario if spec.scenario and scenario_fits(self.result) else "balanced"
        return spec.meanings.get(outcome) or self.say(f"scenarios.{scenario}.{outcome}")

    def bound(self, rule: RequirementResult) -> str:
        return shown_bounds(self.say, rule)

    def subject(self, rule: RequirementResult, plain: bool = False) -> str:
        """What is measured: the metric, of which class, where. `plain` avoids the metric's name."""
        say = self.say
        if rule.status == "pending" and rule.each is not None:
            return say("pending.each", subject=say.metric(rule.metric), column=rule.each)
        if say.registry[rule.metric].compares_groups:
            return fairness.rule_subject(say, self.result, rule, plain)
        names_a_class = rule.of_class not in (None, self.result.positive_class)
        if not plain:
            text = say.metric(rule.metric)
        elif rule.each_class or names_a_class:
            text = self.phrase_of_class(rule.metric)
        else:
            text = say.metric_words(rule.metric, "phrase")
        if names_a_class:
            text = say("requirement.of_class", subject=text, name=rule.of_class)
        if rule.against is not None:
            return say("against.subject", subject=text, other=other_model(say, rule))
        if rule.each is not None:
            key = "requirement.in_slice" if plain else "requirement.each"
            return say(key, subject=text, **worst_group(say, self.result, rule))
        if plain and rule.parts:
            return say("requirement.of_class", subject=text, name=rule.parts[0].name)
        if rule.each_class:
            return say("requirement.each_class", subject=text)
        return text

    def phrase_of_class(self, metric: str) -> str:
        """The metric in plain words, for a class that the sentence names."""
        key = f"metrics.{metric}.of_class"
        return self.say(key) if key in self.say else self.say.metric(metric)

    def target_name(self, target: Target) -> str:
        if target == CAPACITY:
            return self.say("terms.workload")
        return self.subject(self.result.requirements[target], plain=True)

    def measured(self, rule: RequirementResult, estimate: Estimate | None = None) -> Shown:
        return shown_for(self.say, rule, estimate or rule.estimate)

    def of_class(self, cases: float, name: str) -> str:
        """So many cases of that class, as in "8 fraudulent payments"."""
        key = "terms.positives" if name == self.result.positive_class else "terms.of_class"
        return self.say(key, n=cases, name=name)

    def why_not_urged(self) -> str | None:
        """The message that stands in for the advice, where a threshold is not urged."""
        holds = "hand_over.hold" if self.result.spec.hand_over else "threshold.hold"
        if self.doubts_the_data:
            return f"{holds}.doubt"
        if self.adjustment is None or self.adjustment.urged:
            return None
        holds = "by_cost.hold" if self.way == "by_cost" else holds
        key = f"{holds}.{self.adjustment.why_not}"
        return key if key in self.say else f"{holds}.unclear"

    @property
    def is_weighted(self) -> bool:
        """Whether the counts are sums of weights, and so not numbers of cases."""
        overall = self.result.overall
        differs = any(one.support != one.cases for one in overall.per_class.values())
        return differs or overall.weight != overall.cases

    @property
    def shows_real_use(self) -> bool:
        """Whether anything could be measured at the class mix of real use."""
        production = self.result.production
        return production is not None and any(
            estimate.value is not None for estimate in production.metrics.values()
        )

    @property
    def checklist_place(self) -> str:
        """Where to find every requirement and finding."""
        sections = self.result.spec.report.sections
        has_checklist = sections is None or "checklist" in sections
        return self.say("terms.in_checklist" if has_checklist else "terms.in_json")

    def waiver(self, waiver: Waiver | None, status: Status) -> str | None:
        if waiver is None or status == "skipped":
            return None
        if waiver.until < self.result.as_of:
            state = "expired"
        elif status == "waived":
            state = "held"
        else:
            state = "unused"
        return self.say(f"waiver.{state}", reason=waiver.reason, until=waiver.until)


def in_language(result: Result, language: str) -> Wording:
    if result.spec.language == language:
        return Wording(result)
    # The author's word for a case belongs to the other language.
    spec = result.spec.model_copy(update={"language": language, "wording": None})
    return Wording(result.model_copy(update={"spec": spec}))
