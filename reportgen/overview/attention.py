"""What needs attention in one model, by its latest audit."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise, takewhile
from statistics import median_low

from reportgen.changes.keys import changes_between
from reportgen.changes.requirements import requirement_changes
from reportgen.checks.decay import fell_within
from reportgen.errors import InputError
from reportgen.i18n import Locale, month_of
from reportgen.overview.records import Item, Model, item
from reportgen.overview.summary import other_verdict, outcome_of, stamp
from reportgen.report.words.conclusion import first_sentence
from reportgen.report.words.findings import worded_finding
from reportgen.report.words.listing import first_few
from reportgen.report.words.rounding import shown_bound
from reportgen.report.words.statements import slots_of
from reportgen.report.words.validation import override_text
from reportgen.report.words.wording import Wording
from reportgen.result import RequirementResult
from reportgen.result.judgements import missed_bound
from reportgen.spec.models import Override, Spec
from reportgen.spec.requirements import Requirement
from reportgen.stored.reading import RULE_KEYS, Excerpt, read_result

_MOST_CHANGES = 3
_WAIVER_NOTICE_DAYS = 30
# So that a daily audit is not overdue after a weekend.
_LEAST_GRACE_DAYS = 3
_WORSENING = ("decay", "regression")
# In these findings the model did no worse in the latest edition than in the one before.
_NO_NEW_FALL = ("earlier_fall", "recovering", "amounts", "slice_mix")

# A kind of concern, and its text.
Concern = tuple[str, str]


def _is_eased(old: Requirement, new: Requirement) -> bool:
    return any(change.kind == "loosened" for change in requirement_changes([old], [new]))


def _eased_targets(say: Locale, before: Spec, now: Spec) -> Iterator[str]:
    for old in before.requirements:
        heirs = [new for new in now.requirements if new.metric == old.metric]
        if not heirs:
            yield say("overview.dropped", metric=old.metric)
        elif all(_is_eased(old, new) for new in heirs):
            heir = next((new for new in heirs if new.id == old.id), heirs[0])
            was, became = (
                one.model_dump(mode="json", exclude_defaults=True) for one in (old, heir)
            )
            yield override_text(say, Override(key="requirements", old=was, new=became))


def _since_previous(words: Wording, model: Model) -> list[str]:
    if len(model.editions) < 2 or model.editions[-2].rules == model.latest.rules:
        return []
    try:
        before, now = read_result(model.editions[-2].path).spec, words.result.spec
    except InputError:
        return []
    keys = [
        change.key
        for change in changes_between(before, now)
        if change.kind == "loosened" and change.key.startswith(RULE_KEYS)
    ]
    settings = [key for key in keys if not key.startswith("requirements")]
    targets = list(_eased_targets(words.say, before, now)) if settings != keys else []
    # A target that cannot be put into words goes by its key.
    named = [words.say("overview.setting", key=key) for key in (settings if targets else keys)]
    return list(dict.fromkeys(targets + named))


def _loosening(words: Wording, model: Model) -> str:
    """The rules that are looser than the policy's or the last edition's, or else nothing."""
    say, result = words.say, words.result
    sentences = []
    if changes := [override_text(say, override) for override in result.facts.overrides]:
        few = first_few(say, changes, _MOST_CHANGES)
        sentences.append(say("overview.overrides", changes=few))
        check = result.checks.get("policy_override")
        if check and check.status == "waived":
            sentences.append(say("overview.overrides_waived"))
    if changes := _since_previous(words, model):
        edition = say.edition(model.editions[-2].edition)
        few = first_few(say, changes, _MOST_CHANGES)
        sentences.append(say("overview.loosened", edition=edition, changes=few))
    return say.sentences(sentences)


def _has_improved(words: Wording, model: Model) -> bool:
    """It no longer fails, or the metric that the last change of its rule aimed at is better."""
    if len(model.editions) > 1 and model.editions[-2].is_failing and not model.latest.is_failing:
        return True
    change = words.result.facts.rule_change
    if change is None or not change.figures or change.figures[0].metric not in words.registry:
        return False
    aim = change.figures[0]
    goodness = words.registry[aim.metric].goodness
    return goodness(aim.now.value or 0.0) > goodness(aim.before.value or 0.0)


def _kind_of_fall(words: Wording, model: Model, name: str) -> str:
    """“Getting worse” only where the latest editions agree."""
    is_old_news = words.result.checks[name].finding in _NO_NEW_FALL
    if name == "decay" and fell_within(words.result, words.result.checks[name]):
        # No earlier edition has told of it.
        is_old_news = words.result.checks[name].finding == "recovering"
    return "concern" if is_old_news or _has_improved(words, model) else "decaying"


def _before(say: Locale, model: Model) -> str:
    previous = model.editions[-2]
    was = stamp(say, outcome_of(previous))
    return say("overview.before", edition=say.edition(previous.edition), stamp=was)


def _standing(words: Wording, model: Model) -> Iterator[Concern]:
    say, latest = words.say, model.latest
    if latest.conclusion is None:
        edition = say.edition(latest.edition)
        news = say("overview.by_verdict", edition=edition, verdict=words.verdict)
    else:
        news = say.sentences([first_sentence(words), other_verdict(say, latest)])
    streak = list(takewhile(lambda stored: stored.is_failing, reversed(model.editions)))
    if len(streak) > 1:
        since = say("overview.streak", n=len(streak), edition=say.edition(streak[-1].edition))
        yield "failing", say.sentences([news, since])
    elif streak and len(model.editions) > 1:
        yield "newly_failing", say.sentences([news, _before(say, model)])
    elif streak:
        yield "failing", news
    elif latest.conclusion == "cannot_tell" or latest.verdict == "inconclusive":
        yield "unproven", news
    elif latest.conclusion == "needs_attention":
        because = words.result.conclusion.because
        if len(model.editions) > 1 and model.editions[-2].is_failing:
            news = say.sentences([news, _before(say, model)])
        yield _kind_of_fall(words, model, because) if because in _WORSENING else "concern", news


def _decay(words: Wording, model: Model) -> Iterator[Concern]:
    result, say = words.result, words.say
    is_said = model.latest.conclusion is not None and result.conclusion.because in _WORSENING
    if is_said or words.doubts_the_data:
        return
    for name in _WORSENING:
        check = result.checks.get(name)
        if check is None or not check.counts:
            continue
        slots, kind = slots_of(words, name), _kind_of_fall(words, model, name)
        keys = (f"clauses.{name}.{check.finding}", f"clauses.{name}")
        if key := next((key for key in keys if say.can_say(key, slots)), None):
            yield kind, say("overview.clause", clause=say(key, **slots))
        else:
            yield kind, worded_finding(words, name)["evidence"]
        return


def _usual_gap(editions: list[Excerpt]) -> int | None:
    """In days. Months go by their names, since several may have been run on one day."""
    months = [month for stored in editions if (month := month_of(stored.edition))]
    days = months if len(months) == len(editions) else [stored.as_of for stored in editions]
    gaps = [(later - earlier).days for earlier, later in pairwise(sorted(set(days)))]
    return median_low(gaps) if gaps else None


def _deadlines(words: Wording, model: Model, as_of: date) -> Iterator[Concern]:
    say, ran = words.say, model.latest.as_of
    gap, age = _usual_gap(model.editions), (as_of - ran).days
    if gap is not None and age > gap + max(gap / 2, _LEAST_GRACE_DAYS):
        yield "overdue", say("overview.overdue", day=ran, n=age, gap=gap)
    review = words.result.spec.review
    if review and review.last and review.every_days:
        due = review.last.toordinal() + review.every_days
        if due < as_of.toordinal():
            day = date.fromordinal(due)
            yield "review_overdue", say("overview.review_overdue", day=day, last=review.last)


def _miss(words: Wording, rule: RequirementResult) -> str | None:
    """The value against its bound. None where the waiver covers a target that is only unproven."""
    if (missed := missed_bound(rule)) is None:
        return None
    end, bound = missed
    target = words.say(f"requirement.{end}", **{end: shown_bound(words.say, rule.metric, bound)})
    target = target if rule.against is None else words.bound(rule)
    return words.say("overview.waived_miss", value=words.measured(rule)["value"], bar=target)


def _waivers(words: Wording, as_of: date) -> Iterator[Concern]:
    """Only those that hold a finding back: nothing changes when an unused one ends."""
    waived = [
        (words.subject(rule, plain=True), rule.waiver, _miss(words, rule))
        for rule in words.result.requirements
        if rule.status == "waived"
    ]
    waived += [
        (worded_finding(words, name)["title"], check.waiver, None)
        for name, check in words.result.checks.items()
        if check.status == "waived"
    ]
    for what, waiver, miss in waived:
        if waiver and (waiver.until - as_of).days <= _WAIVER_NOTICE_DAYS:
            kind = "waiver_expired" if waiver.until < as_of else "waiver_expiring"
            text = words.say(f"overview.{kind}", what=what, day=waiver.until, reason=waiver.reason)
            yield kind, words.say.sentences([text, miss])


def concerns_of(words: Wording, model: Model, as_of: date) -> list[Item]:
    concerns = [
        *_standing(words, model),
        *_decay(words, model),
        *_deadlines(words, model, as_of),
        *_waivers(words, as_of),
    ]
    if eased := _loosening(words, model):
        concerns.append(("loosened", eased))
    return [item(words.say, kind, model.name, text) for kind, text in concerns]
