"""One audit, stage by stage: from a spec to its result."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, date, datetime
from typing import Any

from reportgen.analyses import plan
from reportgen.analyses.assemble import measure
from reportgen.analyses.context import Context, context_of
from reportgen.analyses.decay import trends_of
from reportgen.analyses.discovery.search import discover
from reportgen.analyses.hand_overs.advice import advise_hand_over
from reportgen.analyses.multilabel.assemble import measure_sets
from reportgen.analyses.multilabel.context import context_of_sets
from reportgen.analyses.multilabel.thresholds import choose_by_label
from reportgen.analyses.shown import shown_mistakes, worst_request
from reportgen.analyses.stability import measure_bands
from reportgen.analyses.thresholds.advice import Adviser
from reportgen.analyses.thresholds.choice import choose, source_of
from reportgen.checks.checklist import run_checks
from reportgen.counting.discovery.counter import SearchCounter
from reportgen.counting.label_sets import SetReducer
from reportgen.counting.reduction import Reducer
from reportgen.decide.conclusion import conclude, final_verdict
from reportgen.errors import InputError, quote
from reportgen.prepare.dataset import Dataset
from reportgen.prepare.loading import if_present, load_datasets, open_tables
from reportgen.prepare.searched import with_searched_columns
from reportgen.provenance import provenance_of
from reportgen.report.own_files import commentary_of, logo_of, templates_of
from reportgen.result import Measurements, Result
from reportgen.result.discovery import DiscoveredGroup, Search
from reportgen.result.validation import Trend
from reportgen.sources.base import Engine, Resources
from reportgen.sources.engines import started
from reportgen.spec.models import Spec, home_of
from reportgen.stored.history import editions_until, history_of
from reportgen.stored.small_groups import without_small_groups
from reportgen.tables.counts import Reduction
from reportgen.tables.requests import ReadRequest, RowCosts

_Loaded = tuple[Engine, ReadRequest, dict[str, Dataset]]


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
    trends: list[Trend] | None = None,
) -> Result:
    """`trends` stand in for those of the history, which may have changed since they were stored."""
    # Before the data, so that a wrong path costs no time.
    logo, templates, commentary = logo_of(spec), templates_of(spec), commentary_of(spec)
    audit = _audit_label_sets if spec.task == "multilabel" else _audit_labels
    loaded = _loaded(spec, given, as_of, engine_name, resources, progress)
    result = audit(spec, loaded, as_of, progress, trends)
    result.figures.logo, result._templates, result.commentary = logo, templates, commentary
    return result


@contextmanager
def _loaded(
    spec: Spec,
    given: Mapping[str, Any],
    as_of: date,
    engine_name: str,
    resources: Resources,
    progress: Callable[[str], None],
) -> Iterator[_Loaded]:
    """The rows, for as long as they are counted. Leaving the block frees the engine's memory."""
    with started(engine_name, resources) as engine:
        reading = with_searched_columns(spec, plan.reading(spec), engine, given.get("test"))
        yield engine, reading, load_datasets(spec, reading, engine, given, as_of, progress)


def _audit_labels(
    spec: Spec,
    loaded: AbstractContextManager[_Loaded],
    as_of: date,
    progress: Callable[[str], None],
    trends: list[Trend] | None,
) -> Result:
    with loaded as (engine, reading, datasets):
        reducer = Reducer(datasets, progress)
        fewest_shown = max(data.fewest_shown for data in datasets.values())
        context = context_of(spec, reducer.test.classes, reducer.test.cluster_size, fewest_shown)
        requests = plan.first_pass(spec, reducer.test.classes)
        counted = reducer.reduce(requests)
        context = context.with_weighting_of(counted.test, counted.previous, counted.validation)
        for request in plan.remixes(spec, counted):
            counted.remixed[request.role] = reducer.counts(request)
        wanted = worst_request(context, counted.test)
        shown = shown_mistakes(context, wanted, reducer.worst(wanted)) if wanted else []
        progress("Choosing thresholds")
        adviser = handing = None
        if spec.hand_over:
            handing = advise_hand_over(context, counted, reducer, as_of)
        elif not context.knows_only_passed:
            adviser = _threshold_adviser(context, counted, reducer, as_of)
        banded = measure_bands(context, counted, reducer)
        discovery = None
        if spec.discover:
            progress("Searching for weak groups")
            discovery = _discovery(context, reading, reducer, counted, requests.test.costs)
        provenance = provenance_of(spec, counted.files, engine.name, engine.versions())
    progress("Evaluating")
    audit = measure(context, counted, adviser, banded, as_of, provenance)
    if handing:
        audit.thresholds, audit.figures.hand_over = handing
    if discovery:
        audit.discovered, audit.facts.search = discovery
    result = _judged(audit, trends)
    result.shown_mistakes = shown
    result._review_rows = counted.review_rows
    return result


def _threshold_adviser(
    context: Context, counted: Reduction, reducer: Reducer, as_of: date
) -> Adviser | None:
    role, _ = source_of(counted)
    request = plan.losses(context.spec, counted, role)
    choice = choose(context, counted, as_of, reducer.loss_table(request) if request else None)
    if choice is None:
        return None
    bands = reducer.bands(plan.bands(context.spec, choice.thresholds))
    return Adviser(context, choice, bands, as_of)


def _discovery(
    context: Context,
    reading: ReadRequest,
    reducer: Reducer,
    counted: Reduction,
    costs: RowCosts | None,
) -> tuple[list[DiscoveredGroup], Search] | None:
    """Among the cases that the model decides, since only those can be mistakes."""
    decided = counted.test.cells.decided
    if not len(decided.truth):
        return None
    rows = reducer.test.without_hand_overs() if context.hands_over else reducer.test
    return discover(context, SearchCounter(context.spec, reading, rows, decided), decided, costs)


def _audit_label_sets(
    spec: Spec,
    loaded: AbstractContextManager[_Loaded],
    as_of: date,
    progress: Callable[[str], None],
    trends: list[Trend] | None,
) -> Result:
    with loaded as (engine, _, datasets):
        reducer = SetReducer(datasets, progress)
        context = context_of_sets(spec, reducer.test.classes)
        counted = reducer.reduce(plan.first_pass(spec, reducer.test.classes))
        context = context.with_weighting_of(counted.test, counted.previous, counted.validation)
        progress("Choosing thresholds")
        advised = None
        if chosen := choose_by_label(context, counted, as_of):
            advised = chosen, reducer.at_cuts(chosen.thresholds, plan.bands(spec, {}).groupings)
        provenance = provenance_of(spec, counted.files, engine.name, engine.versions())
    progress("Evaluating")
    return _judged(measure_sets(context, counted, advised, as_of, provenance), trends)


def _judged(audit: Measurements, trends: list[Trend] | None) -> Result:
    # Before the checks, so that no finding can quote such a group.
    audit = without_small_groups(audit)
    past = editions_until(audit)
    if trends is None:
        trends = trends_of(audit, past.audits) if past else []
    audit.facts.trends, audit.facts.overrides = trends, list(home_of(audit.spec).overrides)
    checks = run_checks(audit)
    conclusion = conclude(audit, checks)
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
    logo_of(spec)
    commentary_of(spec)
    templates_of(spec)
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
