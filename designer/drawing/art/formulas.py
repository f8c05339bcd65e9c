"""The arithmetic in a drawing: numbers, names, + - * / % and a few functions."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from functools import cache
from random import Random

Names = Mapping[str, float]

_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "min": min,
    "max": max,
    "round": round,
    "sin": math.sin,
    "cos": math.cos,
    "random": lambda seed: Random(seed).random(),
}


def numbers(formulas: str, names: Names) -> list[float]:
    """The value of each of some formulas, which have commas between them."""
    return [_value(formula, names) for formula in _parsed(formulas)]


def number(formula: str, names: Names) -> float:
    (value,) = numbers(formula, names)
    return value


@cache
def _parsed(formulas: str) -> list[ast.expr]:
    tree = ast.parse(formulas, mode="eval").body
    return tree.elts if isinstance(tree, ast.Tuple) else [tree]


def _value(formula: ast.expr, names: Names) -> float:
    match formula:
        case ast.Constant(int(value) | float(value)):
            return value
        case ast.Name(name) if name in names:
            return names[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, names)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left, names), _value(right, names))
        case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_value(each, names) for each in arguments))
    raise ValueError(f"a drawing cannot work out “{ast.unparse(formula)}”")
