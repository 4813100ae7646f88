"""The trend over earlier editions' results."""

import glob
import re
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from reportgen.analyses.decay import PastAudit, shared_days
from reportgen.analyses.rule_change import rule_change, rule_of
from reportgen.errors import InputError
from reportgen.escapes import storable
from reportgen.labels import natural_order
from reportgen.metrics.estimates import Estimate
from reportgen.result.document import Edition, History, Measurements
from reportgen.result.judgements import Verdict
from reportgen.result.pending import Compared, Outturn
from reportgen.result.validation import RuleChange
from reportgen.spec.answers import tested_columns
from reportgen.spec.models import Spec, home_of
from reportgen.spec.stored import stored_path
from reportgen.stored.ownership import is_same_spec, spec_behind
from reportgen.stored.pages import address_end
from reportgen.stored.reading import read_result
from reportgen.stored.written import is_kept

_SAME_DAYS = 0.9


class Editions(NamedTuple):
    # Oldest first, ending with the current one.
    audits: dict[str, PastAudit]
    skipped: list[str]
    of_other_models: int
    # The files of the earlier ones, from the spec's folder.
    paths: dict[str, Path]
    outturns: list[Outturn]


class _Expectation(NamedTuple):
    edition: str
    audit: PastAudit
    metrics: dict[str, Estimate]
    # The edition that holds it. One with the labels may have replaced the pending one.
    held_by: str


def _audit(audit: Measurements, verdict: Verdict, today: Spec) -> PastAudit:
    """What a trend needs of one edition, less the metrics that `today` defines otherwise."""
    spec, test = audit.spec, audit.data["test"]
    columns = dict(tested_columns(spec))
    logged = columns.pop("prediction"), columns.pop("top")
    where = {column: set(values) for column, values in spec.data.test.where.items()}
    sources = [source for source in audit.provenance.sources if source.role == "test"]
    return PastAudit(
        audit.as_of,
        verdict,
        {
            name: one
            for name, one in audit.overall.metrics.items()
            if spec.defines_like(today, name)
        },
        spec.confidence,
        audit.provenance.spec_sha256,
        # The same number flags other cases once the direction turns.
        rule=(rule_of(spec), spec.score_direction),
        answers=logged,
        setting=(
            spec.model_version,
            spec.score_direction,
            columns,
            spec.positive_class,
            spec.rename,
            where,
        ),
        days=(test.first_day, test.last_day) if test.first_day and test.last_day else None,
        files=frozenset(source.sha256 for source in sources),
        cases=audit.overall.cases,
        recalls={name: one.metrics.get("recall") for name, one in audit.overall.per_class.items()},
    )


def in_order(run_days: Mapping[str, date]) -> list[str]:
    """The editions, oldest first. Each is given with the day on which it was run."""
    by_name = sorted(run_days, key=natural_order)
    # Rerunning October in December must not put November before it.
    if all(re.match(r"(19|20)\d\d", edition) for edition in by_name):
        return by_name
    return sorted(by_name, key=lambda edition: run_days[edition])


def _is_same_model(current: Measurements, earlier: Measurements, folder: Path) -> bool:
    """A name that a spec writes says which model it is. One taken from its file does not."""
    own, is_same_name = home_of(current.spec).file, earlier.name == current.name
    if own is None or not earlier.provenance.named_after_file:
        return is_same_name
    spec = spec_behind(folder, earlier.provenance.spec_path, own.parent)
    if spec is None:
        return is_same_name
    # A spec that is given a name keeps the history that it had without one.
    return is_same_spec(spec, own) or (is_same_name and not current.provenance.named_after_file)


def _expectation_in(earlier: Measurements, audit: PastAudit) -> _Expectation | None:
    name = earlier.edition
    if earlier.expected:
        return _Expectation(name, audit, earlier.expected.metrics, name)
    for outturn in earlier.facts.outturns:
        if outturn.labelled == name and not earlier.spec.is_pending:
            metrics = {metric: one.expected for metric, one in outturn.metrics.items()}
            return _Expectation(outturn.pending, audit, metrics, name)
    return None


def _is_about(current: Measurements, now: PastAudit, expectation: _Expectation) -> bool:
    """Whether the expectation was for these decisions on these cases."""
    then = expectation.audit
    if then.rule != now.rule or then.answers != now.answers:
        return False
    if then.days and now.days:
        return min(shared_days(then, now), shared_days(now, then)) > _SAME_DAYS
    # A default edition is only a date, which says nothing of the cases.
    if current.spec.edition is not None and expectation.held_by == current.edition:
        return True
    rates = [audit.metrics.get("flag_rate", Estimate()).value for audit in (then, now)]
    is_alike = (rates[0] is not None and rates[0] == rates[1]) or (then.files & now.files) - {None}
    return then.cases == now.cases and bool(is_alike)


def _outturn(
    current: Measurements, now: PastAudit, expectations: list[_Expectation]
) -> Outturn | None:
    own = [one for one in expectations if _is_about(current, now, one)]
    if not own or current.spec.is_pending:
        return None
    latest = max(own, key=lambda one: one.audit.as_of)
    required = [rule.metric for rule in current.requirements]
    metrics = {
        name: Compared(expected=latest.metrics[name], actual=actual)
        for name in dict.fromkeys([*current.headline, *required, "cost_per_case"])
        if name in latest.metrics
        if (actual := now.metrics.get(name, Estimate()).value) is not None
    }
    return Outturn(pending=latest.edition, labelled=current.edition, metrics=metrics)


def editions_until(current: Measurements) -> Editions | None:
    if current.spec.history is None:
        return None
    folder = home_of(current.spec).folder
    paths = {
        path
        for pattern in current.spec.history
        for path in glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207
    }
    audits: dict[str, PastAudit] = {}
    files: dict[str, Path] = {}
    expectations: list[_Expectation] = []
    outturns: dict[str, Outturn | None] = {}
    skipped, others = [], 0
    for path in sorted(paths):
        if is_kept(folder / path):
            continue
        try:
            earlier = read_result(folder / path)
        except InputError:
            skipped.append(stored_path(storable(path)))
            continue
        if not _is_same_model(current, earlier, (folder / path).parent):
            others += 1
            continue
        name, audit = earlier.edition, _audit(earlier, earlier.verdict, current.spec)
        if earlier.spec.model_version == current.spec.model_version:
            expectations += filter(None, [_expectation_in(earlier, audit)])
        # A pending edition has no figure that a trend follows.
        if not earlier.spec.is_pending and (
            name not in audits or audits[name].as_of <= audit.as_of
        ):
            audits[name], files[name] = audit, Path(path)
            outturns[name] = next((o for o in earlier.facts.outturns if o.labelled == name), None)
    # Its own verdict is not known yet, and `history_of` fills it in.
    now = audits[current.edition] = _audit(current, "pass", current.spec)
    outturns[current.edition] = _outturn(current, now, expectations)
    order = in_order({edition: audit.as_of for edition, audit in audits.items()})
    until_now = {name: audits[name] for name in order[: order.index(current.edition) + 1]}
    record = [outturn for name in until_now if (outturn := outturns[name])]
    return Editions(until_now, skipped, others, files, record)


def change_since_last(current: Measurements, past: Editions) -> RuleChange | None:
    if len(past.audits) < 2:
        return None
    (name, last), (_, now) = list(past.audits.items())[-2:]
    if last.decides_like(now):
        return None
    earlier = read_result(home_of(current.spec).folder / past.paths[name])
    return rule_change(current, earlier, shared_days(last, now) > 0.5)


def history_of(current: Measurements, verdict: Verdict, past: Editions) -> History:
    watched = (trend.metric for trend in current.facts.trends if trend.of_class is None)
    names = {*current.headline, "cost_per_case", *watched}
    editions, before = [], next(iter(past.audits.values()))
    home = home_of(current.spec).folder
    for name, audit in past.audits.items():
        is_current = name == current.edition
        editions.append(
            Edition(
                edition=name,
                as_of=audit.as_of,
                verdict=verdict if is_current else audit.verdict,
                metrics={
                    metric: value for metric, value in audit.metrics.items() if metric in names
                },
                spec_changed=audit.spec_sha256 != before.spec_sha256,
                threshold_changed=audit.rule != before.rule,
                report=None if is_current else address_end(home, past.paths[name]),
            )
        )
        before = audit
    return History(editions=editions, skipped=past.skipped, of_other_models=past.of_other_models)
