"""Did it work? What changed since the last edition, what was promised, and what happened."""

from reportgen.report.words.wording import Wording
from reportgen.result.validation import ChangedFigure, RuleChange
from reportgen.spec.answers import has_logged_answer
from reportgen.spec.rules import columns_for

_MOST_FIGURES = 2


def _what_changed(words: Wording, change: RuleChange) -> str:
    say = words.say
    if change.challenger is not None:
        what = say("rule_change.switched", name=change.challenger)
    elif change.keys == ["threshold"] and change.thresholds:
        what = say("rule_change.moved", old=change.thresholds[0], new=change.thresholds[1])
    else:
        keys = [say(f"rule_change.keys.{key}") for key in change.keys]
        what = say("rule_change.changed", keys=keys)
    key = "rule_change.advised" if change.advised else "rule_change.own"
    return say(key, what=what, since=say.edition(change.since))


def _figure(words: Wording, figure: ChangedFigure, is_test: bool) -> str:
    say, metric = words.say, figure.metric
    now = words.shown(metric, figure.now)
    moved = say(
        "rule_change.went_likely" if now["range"] else "rule_change.went",
        subject=say.metric_words(metric, "phrase"),
        before=words.shown(metric, figure.before)["value"],
        **now,
    )
    if figure.kept is None or not is_test:
        return say("rule_change.no_promise", moved=moved)
    # With today's interval, it gets today's digits.
    promised = words.shown(metric, figure.now.model_copy(update={"value": figure.promised}))
    return say(f"rule_change.{figure.kept}", moved=moved, promised=promised["value"])


def did_it_work(words: Wording) -> str | None:
    result, say, change = words.result, words.say, words.result.facts.rule_change
    if change is None or any(f"rule_change.keys.{key}" not in say for key in change.keys):
        return None
    figures = [] if words.doubts_the_data else change.figures
    figures = [one for one in figures if one.metric in result.overall.metrics]
    # What the change was for, and then any promise that it broke.
    figures[1:] = sorted(figures[1:], key=lambda one: one.kept != "short")
    # With one class a case, accuracy has several names.
    moves = list(dict.fromkeys(_figure(words, one, not change.same_cases) for one in figures))
    del moves[_MOST_FIGURES:]
    same = say("rule_change.same_cases") if change.same_cases and moves else None
    check, basis = result.checks.get("regression"), _basis(words)
    is_quoted = check is not None and check.counts and check.finding != "decided_anew"
    quoted = say("rule_change.quoted", basis=basis) if basis and is_quoted else None
    return say.sentences([_what_changed(words, change), *moves, same, quoted])


def previous_basis(words: Wording) -> str | None:
    """How the previous period's figures stand to the change."""
    change = words.result.facts.rule_change
    if basis := _basis(words):
        return words.say("rule_change.previous_anew", basis=basis)
    if change is not None:
        return words.say("rule_change.previous_as_it_was")
    spec = words.result.spec
    # Without an earlier edition, nothing shows which threshold was in force.
    is_first = words.result.history is None or len(words.result.history.editions) < 2
    is_cut = spec.threshold is not None and not has_logged_answer(columns_for(spec, "previous"))
    return words.say("rule_change.previous_cut") if is_first and is_cut else None


def _basis(words: Wording) -> str | None:
    """What the previous period's figures are, where they were never the ones in force."""
    change = words.result.facts.rule_change
    if change is None or not change.previous_anew:
        return None
    way = "threshold" if change.keys == ["threshold"] else "other"
    return words.say(f"rule_change.basis.{way}")
