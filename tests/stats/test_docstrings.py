"""Every public function, class and method of the formulas has a docstring."""

import ast
import inspect
import pkgutil
from importlib import import_module

import pytest

from reportgen import metrics, stats


def public(body):
    kinds = ast.FunctionDef | ast.ClassDef
    return [node for node in body if isinstance(node, kinds) and not node.name.startswith("_")]


def definitions(module):
    """From the source, since a dataclass or a named tuple is given a docstring when it has none.

    A property reads as a field, and an override is described where it is first defined.
    """
    for node in public(ast.parse(inspect.getsource(module)).body):
        yield node.name, node
        if isinstance(node, ast.ClassDef):
            bases = getattr(module, node.name).__mro__[1:]
            for method in public(node.body):
                is_property = any("property" in ast.unparse(one) for one in method.decorator_list)
                if not is_property and not any(method.name in vars(base) for base in bases):
                    yield f"{node.name}.{method.name}", method


@pytest.mark.parametrize("package", [stats, metrics], ids=lambda package: package.__name__)
def test_every_public_definition_has_a_docstring(package):
    found = {
        f"{module.name}.{name}": ast.get_docstring(node)
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for name, node in definitions(import_module(module.name))
    }
    assert found
    assert [name for name, docstring in found.items() if not docstring] == []
