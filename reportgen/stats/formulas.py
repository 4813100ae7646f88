"""A team's own arithmetic: parsed into steps, and worked out on arrays. It is never run."""

import ast
import re
import unicodedata
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reportgen.arrays import Floats
from reportgen.errors import quote

_OPERATORS: dict[type[ast.AST], np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
# As a spreadsheet or a word processor has them.
_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "^": "**"})
_PERCENTAGE = re.compile(r"(?<![\w.])(\d+\.?\d*|\.\d+) ?%(?! ?[\w(])")
_ONLY = "Use numbers, names, brackets and + - * / ** alone."

# In postfix order: a name, a number, or an operator on the last values.
Step = str | float | np.ufunc


def _steps(node: ast.expr) -> Iterator[Step]:
    match node:
        case ast.Name(name):
            yield name
        case ast.Constant(int() | float() as number) if not isinstance(number, bool):
            yield float(str(number))
        case ast.UnaryOp(operator, operand) if type(operator) in _OPERATORS:
            yield from [*_steps(operand), _OPERATORS[type(operator)]]
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            yield from [*_steps(left), *_steps(right), _OPERATORS[type(operator)]]
        case ast.Call(ast.Name()):
            raise ValueError(f"a formula cannot call a function. {_ONLY} A root is ** 0.5.")
        case ast.Call():
            raise ValueError("a formula needs * before a bracket, and cannot call a function.")
        case ast.Tuple():
            raise ValueError("a formula has no commas. Write 1000 and 0.5.")
        case _:
            raise ValueError(f"{quote(ast.unparse(node))} cannot be in a formula. {_ONLY}")


class _Worked(NamedTuple):
    value: Floats
    divides_by_zero: np.bool_
    overflows: np.bool_


@dataclass(frozen=True)
class Expression:
    """Arithmetic on named values."""

    steps: tuple[Step, ...]

    @classmethod
    def parsed(cls, text: str) -> "Expression":
        """Raises ValueError, with the cure, for all that is not arithmetic."""
        plain = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SIGNS).split())
        plain = _PERCENTAGE.sub(r"(\1e-2)", plain.removeprefix("=").strip())
        if "#" in plain or re.search(r"(?<![\w.])[\d.]+(?!e[-+]?\d)[a-z]", plain):
            raise ValueError(f"cannot read this formula. {_ONLY} Write 2 * tp, and not 2tp.")
        try:
            return cls(tuple(_steps(ast.parse(plain, mode="eval").body)))
        except (SyntaxError, RecursionError):
            raise ValueError(f"cannot read this formula. {_ONLY} Close every bracket.") from None

    @property
    def names(self) -> list[str]:
        """Each once, as first used."""
        return list(dict.fromkeys(step for step in self.steps if isinstance(step, str)))

    @property
    def subtracts(self) -> bool:
        """Whether it can be negative where no named value is."""
        return any(step is np.subtract or step is np.negative for step in self.steps)

    def _worked(self, values: Mapping[str, Floats]) -> Iterator[_Worked]:
        """Each step in turn. The last is the whole."""
        stack: list[Floats] = []
        for step in self.steps:
            operands = [stack.pop() for _ in range(getattr(step, "nin", 0))][::-1]
            with np.errstate(all="ignore"):
                if isinstance(step, np.ufunc):
                    # NaN ** 0 is 1, which would hide an undefined part.
                    result = step(*operands) + sum(0 * operand for operand in operands)
                else:
                    result = np.asarray(values[step] if isinstance(step, str) else step)
            by_zero = step is np.divide and operands[1] == 0
            if step is np.power:
                by_zero = (operands[0] == 0) & (operands[1] < 0)
            stack.append(np.where(np.isinf(result), np.nan, result))
            yield _Worked(stack[-1], np.any(by_zero), np.any(np.isinf(result) & ~np.array(by_zero)))

    def value(self, values: Mapping[str, Floats]) -> Floats:
        """NaN wherever a step divides by zero, overflows or takes the root of a negative."""
        (whole,) = deque(self._worked(values), maxlen=1)
        return whole.value

    def divides_by_zero(self, values: Mapping[str, Floats]) -> bool:
        """Whether a step does, on any of these values."""
        return any(step.divides_by_zero for step in self._worked(values))

    def overflows(self, values: Mapping[str, Floats]) -> bool:
        """Whether a number in it, or a step on these values, is too large to hold."""
        return any(step.overflows for step in self._worked(values))
