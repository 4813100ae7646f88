"""A team's own arithmetic: parsed into steps, and worked out on arrays. It is never run."""

import ast
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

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

    def _worked(self, values: Mapping[str, Floats], keep: Callable[[Floats], Floats]) -> Floats:
        stack: list[Floats] = []
        for step in self.steps:
            if isinstance(step, np.ufunc):
                operands = stack[-step.nin :]
                # NaN ** 0 is 1, which would hide an undefined part.
                stack[-step.nin :] = [keep(step(*operands)) + 0 * sum(operands)]
            else:
                stack.append(np.asarray(values[step] if isinstance(step, str) else step))
        return np.asarray(stack[0], dtype=np.float64)

    def value(self, values: Mapping[str, Floats]) -> Floats:
        """NaN wherever a step divides by zero, overflows or takes the root of a negative."""
        with np.errstate(all="ignore"):
            return self._worked(values, lambda part: np.where(np.isfinite(part), part, np.nan))

    def divides_by_zero(self, values: Mapping[str, Floats]) -> bool:
        """Whether, on one value for each name, a step does so or a name is already undefined."""
        faults: list[str] = []
        with np.errstate(all="call", call=lambda fault, _: faults.append(fault)):
            self._worked(values, lambda part: part)
        return np.power not in self.steps or not faults or "divide" in faults[0]

    def overflows(self, values: Mapping[str, Floats]) -> bool:
        """Whether a number in it, or a step on these values, is too large to hold."""
        try:
            with np.errstate(all="ignore", over="raise"):
                self._worked(values, lambda part: part)
        except FloatingPointError:
            return True
        return any(isinstance(step, float) and np.isinf(step) for step in self.steps)
