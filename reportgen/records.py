"""The base of everything that `report.json` stores, and the descriptions of its fields."""

import ast
import inspect
import textwrap
from itertools import pairwise
from typing import Any

from pydantic import BaseModel, ConfigDict

Amount = int | float


def _own_descriptions(model: type) -> dict[str, str]:
    try:
        source = inspect.getsource(model)
    except OSError:  # A model made by `create_model` has no source.
        return {}
    (definition,) = ast.parse(textwrap.dedent(source)).body
    assert isinstance(definition, ast.ClassDef)
    descriptions = {}
    for statements in pairwise(definition.body):
        match statements:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                descriptions[name] = inspect.cleandoc(text)
    return descriptions


def descriptions_of(model: type[BaseModel]) -> dict[str, str]:
    """The docstring under each field, inherited ones too, read only when a schema or the docs ask.

    pydantic's `use_attribute_docstrings` would parse the source of every model at every start.
    """
    descriptions: dict[str, str] = {}
    for ancestor in reversed(model.__mro__):
        if issubclass(ancestor, BaseModel) and ancestor is not BaseModel:
            descriptions |= _own_descriptions(ancestor)
    return descriptions


def add_descriptions(schema: dict[str, Any], model: type[BaseModel]) -> None:
    """For a model's `json_schema_extra`."""
    descriptions = descriptions_of(model)
    for name, field in model.model_fields.items():
        key = field.alias or name
        if name in descriptions and key in schema["properties"]:
            described = schema["properties"][key] | {"description": descriptions[name]}
            schema["properties"][key] = dict(sorted(described.items()))


class Record(BaseModel):
    model_config = ConfigDict(
        allow_inf_nan=False, defer_build=True, json_schema_extra=add_descriptions
    )

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        # A record is built at its first use, where pydantic would read the caller's variables.
        # None is needed, and on Python 3.13.0 reading them inside a comprehension can crash.
        options["_parent_namespace_depth"] = 0
        return super().model_rebuild(**options)
