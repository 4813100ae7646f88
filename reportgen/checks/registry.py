"""Every check, in the order in which findings deserve attention."""

from importlib import import_module

from reportgen.checks.check import Check
from reportgen.spec.check_settings import Checks

CHECKS: dict[str, Check] = {
    name: import_module(f"reportgen.checks.{name}").CHECK for name in Checks.model_fields
}
