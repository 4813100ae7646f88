"""One audit, stage by stage: from a spec to its result."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial
from typing import Any, NamedTuple

from reportgen.analyses import plan
from reportgen.analyses.assemble import Describe, describe_classes, measure
from reportgen.analyses.context import Context, Evaluator, context_of
from reportgen.analyses.decay import trends_of
from reportgen.analyses.discovery.search import discover, joined, searched_classes
from reportgen.analyses.evaluation import BY_CLASS
from reportgen.analyses.hand_overs.advice import advise_hand_over
from reportgen.analyses.late_groups import late_group_misses
from reportgen.analyses.multilabel.evaluation import BY_LABEL
from reportgen.analyses.multilabel.facts import describe_sets
from reportgen.analyses.multilabel.thresholds import advise_by_label, choose_by_label
from reportgen.analyses.options.by_cost import with_answers_by_cost
from reportgen.analyses.options.cuts import Advising
from reportgen.analyses.options.recalibration import with_recalibration
from reportgen.analyses.pending import measure_pending
from reportgen.analyses.periods import (
    lapses_of,
    late_misses_of,
    late_overload_of,
    trends_over_periods,
)
from reportgen.analyses.proxy import with_proxy
from reportgen.analyses.recuts import recuts
from reportgen.analyses.shown import shown_mistakes, worst_request
from reportgen.analyses.stability import Banded, measure_bands
from reportgen.analyses.standards import with_standards
from reportgen.analyses.thresholds.advice import Adviser
from reportgen.analyses.thresholds.choice import choose, source_of
from reportgen.changes.overrides import overrides_of
from reportgen.checks.checklist import run_checks
from reportgen.checks.shared.targets import is_overall, targets
from reportgen.counting.cell_queries import answers_query
from reportgen.counting.cheapest_answers import count_cheapest
from reportgen.counting.discovery.counter import SearchCounter
from reportgen.counting.label_sets import SetTabulator, at_cuts, by_size
from reportgen.counting.proxy import count_proxy
from reportgen.counting.recounts import count_under
from reportgen.counting.reduction import ClassTabulator, Reducer, Tabulator
from reportgen.counting.unlabelled import answers_only, count_transfer
from reportgen.decide.conclusion import conclude, final_verdict
from reportgen.decide.more_cases import with_cases_needed
from reportgen.errors import InputError, quote
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.loading import if_present, load_datasets
from reportgen.prepare.opened import open_tables
from reportgen.prepare.searched import with_searched_columns
from reportgen.provenance import provenance_of
from reportgen.report.own_files import own_files_of
from reportgen.result import Measurements, Result, ShownConfusion
from reportgen.result.discovery import DiscoveredGroup, Search
from reportgen.result.facts import Facts
from reportgen.result.validation import LateMiss
from reportgen.sources.base import Resources
from reportgen.sources.engines import started
from reportgen.spec.models import Spec
from reportgen.spec.rules.validation import BASELINES
from reportgen.stored.history import change_since_last, editions_until, history_of
from reportgen.stored.small_groups import without_small_groups
from reportgen.tables.counts import Counts, Reduction
from reportgen.tables.proxy import ProxyCounts
from reportgen.tables.requests import CountRequest, FirstPass, ReadRequest, RowCosts
from reportgen.tasks import task_of


class _TaskParts(NamedTuple):
    """All that one task does otherwise than another, once its rows are read."""

    tabulator: Callable[[Dataset], Tabulator]
    remixes: Callable[[Spec, Reduction], list[CountRequest]]
    evaluator: Evaluator
    describe: Describe
    advise: Callable[[Context, Reduction, Reducer, date], Advising]


class _SecondPass(NamedTuple):
    """What needs the rows again, once the first counts are known."""

    shown: list[ShownConfusion]
    banded: Banded
    advising: Advising
    late: dict[int, LateMiss]
    proxy: ProxyCounts | None


def _parts_of(spec: Spec) -> _TaskParts:
    if spec.task == "multilabel":
        # A label's score table has only two sides, so it takes any mix without the rows.
        return _TaskParts(SetTabulator, lambda *_: [], BY_LABEL, describe_sets, _advise_by_label)
    return _TaskParts(ClassTabulator, plan.remixes, BY_CLASS, describe_classes, _advise)


def report_date(as_of: date | str | None) -> date:
    if isinstance(as_of, date):
        return date(as_of.year, as_of.month, as_of.day)
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        if as_of is not None:
            return date.fromisoformat(as_of)
        return datetime.fromtimestamp(int(epoch), UTC).date() if epoch else date.today()
    except (ValueError, OverflowError, OSError):
        if as_of is not None:
            raise InputError(
                f"--as-of: {quote(as_of)} is no date. Write it as 2026-11-30."
            ) from None
        raise InputError(f"SOURCE_DATE_EPOCH: {quote(epoch)} is no count of seconds.") from None


def run_audit(
    spec: Spec,
    given: Mapping[str, Any],
    as_of: date,
    engine_name: str,
    resources: Resources,
    progress: Callable[[str], None] = lambda step: None,
    stored: Facts | None = None,
) -> Result:
    """`given` maps a role to a table in memory.

    `verify` passes the `stored` facts of the result that it checks. What those say of earlier
    editions is kept and not worked out again, because the history may have changed.
    """
    # Before the data, so that a wrong path costs no time.
    own_files, parts = own_files_of(spec), _parts_of(spec)
    # Leaving this block frees the rows.
    with started(engine_name, resources) as engine:
        reading = with_searched_columns(spec, plan.reading(spec), engine, given.get("test"))
        datasets = load_datasets(spec, reading, engine, given, as_of, progress)
        test, fewest_shown = datasets["test"], max(one.fewest_shown for one in datasets.values())
        context = context_of(spec, test.classes, parts.evaluator, test.cluster_size, fewest_shown)
        reducer = Reducer(datasets, parts.tabulator(test), progress)
        if spec.is_pending:
            return own_files.added_to(_judged(_without_outcomes(context, reducer, as_of), stored))
        requests = plan.first_pass(spec, test.classes)
        context, counted = _first_pass(context, reducer, requests, as_of)
        second = _second_pass(context, counted, reducer, requests.test, as_of)
        discovery = _discovery(context, reading, reducer, counted, requests.test.costs)
        provenance = provenance_of(spec, counted.files, engine.name, engine.versions())
    progress("Evaluating")
    shown, banded, advising, late, proxy = second
    audit = measure(context, counted, parts.describe, advising, banded, as_of, provenance)
    met = [index for index in late if audit.requirements[index].status in ("pass", "warn")]
    audit.facts.late_misses = {index: late[index] for index in met}
    if proxy:
        audit.sampling = with_proxy(context, audit, proxy, test.ledger.strata)
    if discovery:
        audit.discovered, audit.facts.search = discovery
    result = own_files.added_to(_judged(audit, stored))
    result.shown_mistakes, result._review_rows = shown, counted.review_rows
    return result


def _first_pass(
    context: Context, reducer: Reducer, requests: FirstPass, as_of: date
) -> tuple[Context, Reduction]:
    """The counts of today's model and of the others, and the context with what they settle."""
    counted = reducer.reduce(requests)
    context = context.with_weighting_of(counted.test, counted.previous, counted.validation)
    for request in _parts_of(context.spec).remixes(context.spec, counted):
        counted.remixed[request.role] = reducer.counts(request)
    context = with_standards(context, counted, as_of)
    for name, cut in recuts(context, counted, reducer.cells_by_cut, as_of).items():
        own = counted.challengers[name]
        counted.recut[name] = cut, reducer.recut(requests.challengers[name], cut, own)
    return context, counted


def _second_pass(
    context: Context, counted: Reduction, reducer: Reducer, request: CountRequest, as_of: date
) -> _SecondPass:
    spec, test = context.spec, reducer.test
    wanted = worst_request(context, counted.test, request.costs)
    shown = shown_mistakes(context, wanted, reducer.worst(wanted)) if wanted else []
    banded = measure_bands(context, counted, reducer)
    counted.previous_is_outdated = banded.previous_is_outdated
    reducer.progress("Choosing thresholds")
    advising = _parts_of(spec).advise(context, counted, reducer, as_of)
    advising = with_answers_by_cost(advising, context, counted.test, partial(count_cheapest, test))
    advising = with_recalibration(advising, context, counted, partial(count_under, test))
    late = late_group_misses(context, counted, request, reducer.in_period, as_of)
    proxy = count_proxy(spec, test, reducer.tabulator, request)
    return _SecondPass(shown, banded, advising, late, proxy)


def _without_outcomes(context: Context, reducer: Reducer, as_of: date) -> Measurements:
    spec, test, datasets = context.spec, reducer.test, reducer.datasets
    request, bare = plan.first_pass(spec, test.classes).test, answers_only(test)
    of_answers = Reducer({**datasets, "test": bare}, ClassTabulator(bare), reducer.progress)
    counted = of_answers.reduce(FirstPass(replace(request, costs=None)))
    shift = measure_bands(replace(context, prices=None), counted, reducer).shift
    whole = {role for role, one in spec.data.by_role().items() if one.outcomes != "passed_only"}
    sources = {role: datasets[role] for role in BASELINES if role in whole & datasets.keys()}
    transfer = count_transfer(test, sources, request.costs)
    provenance = provenance_of(spec, counted.files, test.engine.name, test.engine.versions())
    return measure_pending(context, counted, shift, transfer, as_of, provenance)


def _advise(context: Context, counted: Reduction, reducer: Reducer, as_of: date) -> Advising:
    if context.hands_over:
        return advise_hand_over(context, counted, reducer, as_of)
    if context.knows_only_passed:
        return Advising()
    role, _ = source_of(counted)
    request = plan.losses(context.spec, counted, role)
    choice = choose(context, counted, as_of, reducer.loss_table(request) if request else None)
    if choice is None:
        return Advising()
    bands = reducer.bands(plan.bands(context.spec, choice.thresholds))
    return Advising(Adviser(context, choice, bands).advise)


def _advise_by_label(
    context: Context, counted: Reduction, reducer: Reducer, as_of: date
) -> Advising:
    chosen = choose_by_label(context, counted, as_of)
    if chosen is None:
        return Advising()
    cuts = at_cuts(reducer.test, chosen.thresholds, plan.bands(context.spec, {}))
    return Advising(partial(advise_by_label, counted, chosen, cuts))


def _discovery(
    context: Context,
    reading: ReadRequest,
    reducer: Reducer,
    counted: Reduction,
    costs: RowCosts | None,
) -> tuple[list[DiscoveredGroup], Search] | None:
    """Searches only the cases that the model decides, since only those can be mistakes."""
    if not context.spec.discover:
        return None
    reducer.progress("Searching for weak groups")
    rows, decided = reducer.test, counted.test.cells.decided
    if not len(decided.truth):
        return None
    if context.hands_over:
        rows = rows.without_hand_overs()
    if context.task.has_label_sets:
        # Costs price single labels, and the search counts whole cases.
        rows, costs = by_size(rows), None
        decided = answers_query(rows, CountRequest("test"), None).whole()
        context = replace(context, task=task_of(rows.classes), prices=None)
        context = context.with_weighting_of(Counts(decided))
        keys: list[int | None] = [context.positive]
    else:
        keys = searched_classes(context, decided)
    found = []
    for key in keys:
        own_rows, own = rows, context
        if key != context.positive:
            own_rows = replace(rows, classes=replace(rows.classes, positive=key))
            own = replace(context, task=task_of(own_rows.classes))
        counter = SearchCounter(own.spec, reading, own_rows, decided)
        found.append(discover(own, counter, decided, costs, len(keys)))
    return joined(found)


def _judged(audit: Measurements, stored: Facts | None) -> Result:
    # Before the checks, so that no finding can quote such a group.
    audit = without_small_groups(audit)
    audit.requirements = with_cases_needed(audit)
    past = editions_until(audit)
    facts = audit.facts
    if stored:
        facts.trends = [trend for trend in stored.trends if not trend.is_over_periods]
        facts.rule_change, facts.outturns = stored.rule_change, stored.outturns
    elif past and audit.spec.is_pending:
        facts.outturns = past.outturns
    elif past:
        facts.outturns = past.outturns
        facts.trends = trends_of(audit, past.audits)
        facts.rule_change = change_since_last(audit, past)
    if audit.periods and not audit.spec.is_pending:
        late, rules = late_misses_of(audit), targets(audit)
        facts.trends = facts.trends or trends_over_periods(audit, late)
        overall = {index: rule for index, rule in rules.items() if is_overall(audit, rule)}
        facts.lapses = lapses_of(audit, overall)
        facts.late_misses |= {index: miss for index, miss in late.items() if index in rules}
        facts.late_overload = late_overload_of(audit)
    facts.overrides = overrides_of(audit.spec)
    checks = run_checks(audit)
    conclusion, audit.options = conclude(audit, checks)
    verdict = final_verdict(audit, checks, conclusion)
    return Result(
        **dict(audit),
        checks=checks,
        conclusion=conclusion,
        verdict=verdict,
        history=past and history_of(audit, verdict, past),
    )


def check_columns(spec: Spec, engine_name: str) -> None:
    """Open every source, and read no more than its header."""
    own_files_of(spec)
    problems = []
    with started(engine_name, Resources.from_environment()) as engine:
        for role in spec.data.by_role():
            try:
                reading = plan.reading(spec)
                if role == "test":
                    reading = with_searched_columns(spec, reading, engine)
                with if_present(spec, role):
                    open_tables(spec, reading, engine, role, None, peek=True)
            except InputError as error:
                problems.append(str(error))
    if problems:
        raise InputError("\n".join(problems))
