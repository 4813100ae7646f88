"""Audit a classifier from a YAML spec. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from reportgen.version import __version__ as __version__

if TYPE_CHECKING:
    from reportgen.api import Result, audit, from_predictions
    from reportgen.errors import InputError, SetupError
    from reportgen.outputs.publish import write
    from reportgen.spec.models import Spec

__all__ = ["InputError", "Result", "SetupError", "Spec", "audit", "from_predictions", "write"]

# Loaded on first use, so that `reportgen --help` does not wait for DuckDB and NumPy.
_HOMES = {
    "InputError": "errors",
    "Result": "api",
    "SetupError": "errors",
    "Spec": "spec.models",
    "audit": "api",
    "from_predictions": "api",
    "write": "outputs.publish",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'reportgen' has no attribute {name!r}")
    return getattr(import_module(f"reportgen.{_HOMES[name]}"), name)
