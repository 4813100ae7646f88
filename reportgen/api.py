"""The way in from Python: the public functions, and what a `Result` offers to a notebook.

The engines and the renderers are imported where they are used, so that a script which only reads a
stored result does not wait for them.
"""

import os
from collections.abc import Mapping
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ModelWrapValidatorHandler, model_validator

from reportgen.errors import InputError, did_you_mean, listing, quote
from reportgen.notebook import tables
from reportgen.result import document
from reportgen.spec.inherit import extended
from reportgen.spec.load import SpecLike, load_spec
from reportgen.spec.sources import Data
from reportgen.spec.tree import from_mapping
from reportgen.stored.migrations import upgraded


class Result(document.Result):
    """One audit."""

    # The rows, for `write_spec`. No dump, pickle, copy or comparison of a model sees a slot.
    __slots__ = ("_call",)

    @model_validator(mode="wrap")
    @classmethod
    def _of_any_release(cls, stored: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        return upgraded(stored, validate)

    def table(self, name: str) -> Any:
        """A pandas DataFrame, or without pandas a Polars one. A wrong name lists the tables."""
        return tables.dataframe(self, name)

    def flat_metrics(self) -> dict[str, float]:
        """For an experiment tracker: `recall`, `recall_low`, `recall_high`, and so on."""
        return tables.flat_metrics(self)

    def assert_passes(
        self, fail_on: Literal["warn", "inconclusive", "fail"] = "inconclusive"
    ) -> None:
        """Raise `AssertionError` with the reasons, where `reportgen run` would exit with 1."""
        from reportgen.notebook.texts import failure

        # Tells pytest to show the caller's line.
        __tracebackhide__ = True
        if reasons := failure(self, fail_on):
            raise AssertionError(reasons)

    def spec_yaml(self, test: str = "predictions.csv") -> str:
        """The spec, for `reportgen run`. `test` names the file for test data that was in memory."""
        from reportgen.notebook.texts import spec_yaml

        return spec_yaml(self, test)

    def write_spec(self, folder: str | os.PathLike[str]) -> Path:
        """Write the table and the spec of `from_predictions`, and return the spec's path.

        `reportgen run` gives this result from them. No file is overwritten.
        """
        from reportgen.notebook.saving import write_spec

        return write_spec(self, getattr(self, "_call", None), folder)

    def __repr__(self) -> str:
        from reportgen.notebook.texts import brief

        return brief(self)

    __str__ = __repr__

    def _repr_html_(self) -> str:
        from reportgen.notebook.texts import first_page

        return first_page(self)


def audit(
    spec: SpecLike,
    data: Mapping[str, Any] | None = None,
    *,
    vars: Mapping[str, str] | None = None,
    as_of: date | str | None = None,
    engine: Literal["local", "spark"] | None = None,
) -> Result:
    """Run one audit.

    `spec` is a path, a mapping or a `Spec`. `data` maps a source's role, such as "test", to a
    pandas, Polars, Arrow or Spark table, which replaces the source's files. The engine is Spark if
    a table is Spark's. Raises `InputError` when the spec or the data is wrong.
    """
    from reportgen.pipeline import report_date, run_audit
    from reportgen.sources.base import Resources

    if data is not None and not isinstance(data, Mapping):
        raise InputError("data: give a mapping from role to table, such as {'test': frame}.")
    given = dict(data or {})
    roles = list(Data.model_fields)
    if unknown := [role for role in given if role not in roles]:
        role = unknown[0]
        raise InputError(
            f"data: unknown role {quote(role)}; the roles are {listing(roles)}."
            f"{did_you_mean(role, roles)}"
        )
    on_spark = any(type(table).__module__.startswith("pyspark") for table in given.values())
    loaded = load_spec(
        spec, {name: str(value) for name, value in (vars or {}).items()}, roles=given
    )
    chosen = engine or ("spark" if on_spark else "local")
    record = run_audit(loaded, given, report_date(as_of), chosen, Resources.from_environment())
    # The same fields and private attributes under the public class, with no second validation.
    result = Result.__new__(Result)
    result.__setstate__(record.__getstate__())
    return result


def from_predictions(
    y_true: Any,
    y_pred: Any = None,
    scores: Any = None,
    classes: Any = None,
    features: Any = None,
    *,
    as_of: date | str | None = None,
    **spec_keys: Any,
) -> Result:
    """Audit arrays: lists, NumPy, pandas or Polars, aligned by position.

    `scores` is one column for the positive class, or `predict_proba`'s array in the order of
    `classes`. `features` is a dataframe, or a mapping of columns, for slices, costs and discovery.
    Any other argument is a key of the spec, and `data` also takes dataframes. Raises `InputError`
    when one is wrong.
    """
    from reportgen.notebook.arrays import class_names, frames_in, in_callers_words, table_of
    from reportgen.notebook.keys import Call, frozen, working_folder
    from reportgen.notebook.names import own_names

    names, frames = class_names(classes), frames_in(spec_keys.get("data"))
    if frames:
        spec_keys["data"] = {**spec_keys["data"], **{role: {} for role in frames}}
    try:
        merged = extended(from_mapping(spec_keys), Path(), []).plain()
    except InputError as error:
        raise InputError(in_callers_words(str(error))) from None
    answers = {"truth": y_true, "prediction": y_pred, "score": scores}
    naming = partial(own_names, merged=merged, in_memory={"test", *frames})
    has_label_sets = spec_keys.get("task") == "multilabel"
    table, columns = table_of(answers, names, features, has_label_sets, naming)
    more = spec_keys.pop("columns", None) or {}
    if not isinstance(more, Mapping) or more.keys() & columns.keys():
        raise InputError("columns: name only further columns of features, as in {'weight': 'w'}.")
    spec = {"version": 1, "columns": {**columns, **more}, **spec_keys}
    spec |= {"classes": names} if names else {}
    tables = {"test": table, **frames}
    try:
        result = audit(spec, tables, as_of=as_of)
    except InputError as error:
        raise InputError(in_callers_words(str(error))) from None
    object.__setattr__(result, "_call", Call(frozen(spec), merged, tables, working_folder()))
    return result
