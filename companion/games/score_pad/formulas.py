"""A sheet's formulas, and sums typed into a cell. Python parses them, and only the vocabulary below is worked out."""

import ast
import operator
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from companion.engine import Invalid, listed

LIMIT = 999_999


class Known(NamedTuple):
    """What a formula may speak of. `cells` is by casefolded name, and `above` is the points of the rows above."""

    dice: tuple[int, ...] = ()
    cells: Mapping[str, int] = MappingProxyType({})
    above: int = 0


Formula: TypeAlias = Callable[[Known], int]


def _kind(dice: tuple[int, ...], times: int, but: int = 0) -> int:
    return max((face for face, seen in Counter(dice).items() if seen >= times and face != but), default=0)


def _other(dice: tuple[int, ...], first: int, times: int) -> int:
    return _kind(dice, first) and _kind(dice, times, but=_kind(dice, first))


def _run(dice: tuple[int, ...]) -> int:
    return max((next(n for n in range(1, 99) if face + n not in dice) for face in dice), default=0)


#: By name: how many numbers each takes, and what it gives.
_OF_DICE: dict[str, tuple[int, Callable[..., int]]] = {
    "total": (0, sum),
    "dice": (0, len),
    "high": (0, lambda dice: max(dice, default=0)),
    "low": (0, lambda dice: min(dice, default=0)),
    "run": (0, _run),
    "pairs": (0, lambda dice: sum(seen // 2 for seen in Counter(dice).values())),
    "count": (1, tuple.count),
    "kind": (1, _kind),
    "other": (2, _other),
}
_OF_NUMBERS: dict[str, tuple[int, Callable[..., int]]] = {
    "if": (3, lambda test, then, otherwise: then if test else otherwise),
    "min": (2, min),
    "max": (2, max),
}
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda one, other: one // other if other else 0,
    ast.Eq: operator.eq,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_SPELLINGS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "≥": ">=", "≤": "<=", ";": ","})
_CELL = re.compile(r"\[([^\[\]]*)\]")


def summed(typed: int | str) -> int:
    """A cell's points: `7`, or `300 + 500`."""
    text = _spelled(str(typed))
    if not re.fullmatch(r"[0-9 +*()-]+", text):
        raise Invalid(f"“{typed!s:.40}” is not a whole number, or a sum such as 300+500.")
    if abs(points := _built(_parsed(text, str(typed)), str(typed), [], False)(Known())) > LIMIT:
        raise Invalid(f"A number on the pad is at most {LIMIT:,} either way.")
    return points


def named_in(text: str) -> list[str]:
    """The rows and counters that a formula speaks of."""
    return [" ".join(name.split()) for name in _CELL.findall(text)]


@lru_cache(maxsize=1024)
def formula(text: str, *, of_dice: bool) -> Formula:
    """Raises `Invalid`, with the cause, for anything outside the vocabulary."""
    places = iter(range(len(text)))
    source = _spelled(_CELL.sub(lambda _: f" _{next(places)} ", text))
    built = _built(
        _parsed(re.sub(r"\bif\b", "if_", re.sub(r"(?<![<>=!])=(?!=)", "==", source)), text),
        text,
        [name.casefold() for name in named_in(text)],
        of_dice,
    )
    return lambda known: max(-LIMIT, min(int(built(known)), LIMIT))


def _spelled(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_SPELLINGS).strip().removeprefix("=")
    return re.sub(r"(?<=[\d)]) *x *(?=[\d(_])", "*", re.sub(r"\b0+(?=\d)", "", plain)).strip()


def _parsed(source: str, typed: str) -> ast.expr:
    try:
        if re.fullmatch(r"[a-z0-9_ +*/(),<>=-]+", source) and not re.search(r"\d[a-z_]", source):
            return ast.parse(source, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        pass
    raise Invalid(f"“{typed:.60}” cannot be worked out. Check its signs and brackets.")


def _built(node: ast.expr, typed: str, cells: list[str], of_dice: bool) -> Formula:
    def inner(*nodes: ast.expr) -> list[Formula]:
        return [_built(each, typed, cells, of_dice) for each in nodes]

    match node:
        case ast.Constant(int(number)):
            return lambda known: number
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            (value,), by = inner(operand), -1 if isinstance(sign, ast.USub) else 1
            return lambda known: by * value(known)
        case ast.BinOp(left, how, right) | ast.Compare(left, [how], [right]) if type(how) in _OPERATORS:
            (one, other), apply = inner(left, right), _OPERATORS[type(how)]
            return lambda known: apply(one(known), other(known))
        case ast.BoolOp(joint, values):
            parts, join = inner(*values), all if isinstance(joint, ast.And) else any
            return lambda known: join(each(known) for each in parts)
        case ast.Name("above") if not of_dice:
            return lambda known: known.above
        case ast.Name(name) if name in [f"_{place}" for place in range(len(cells))]:
            return lambda known: known.cells.get(cells[int(name[1:])], 0)
        case ast.Name(name) | ast.Call(ast.Name(name), _, []):
            word, given = name.removesuffix("_"), inner(*getattr(node, "args", ()))
            words = _OF_NUMBERS | (_OF_DICE if of_dice else {})
            if word not in words:
                known_words = listed([*words, *(() if of_dice else ("above", "a [row’s name]"))])
                raise Invalid(f"“{word:.30}” is not a word that this formula knows. It has {known_words}.")
            takes, gives = words[word]
            if len(given) != takes:
                raise Invalid(f"“{word}” takes {takes or 'no'} {'number' if takes == 1 else 'numbers'} in brackets.")
            return lambda known: gives(*[known.dice] * (word in _OF_DICE), *(each(known) for each in given))
    raise Invalid(f"“{typed:.60}” cannot be worked out. Check its signs and brackets.")
