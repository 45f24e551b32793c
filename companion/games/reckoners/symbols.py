"""The symbols on the Epics' rows and on the dice, and the limits that every part agrees on."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias, get_args

TrackName: TypeAlias = Literal["population", "base", "enforcement", "barricade"]
#: Rule 16: Steelheart's tracks, in the order that they act.
TRACKS: tuple[TrackName, ...] = get_args(TrackName)

#: What a pack's row may hold, which is also the keypad.
RowSymbol: TypeAlias = Literal[
    "population", "population 2", "population 3", "population 4", "population 5", "fortify",
    "enforcement", "enforcement 2", "enforcement 3", "barricade", "base",
    "steelheart-population", "steelheart-base", "steelheart-enforcement", "steelheart-barricade",
    "gift population", "gift population 2", "gift population 3", "gift population 4", "gift population 5",
    "gift fortify", "gift enforcement", "gift enforcement 2", "gift enforcement 3", "gift barricade", "gift base",
    "gift steelheart-population", "gift steelheart-base", "gift steelheart-enforcement", "gift steelheart-barricade",
]  # fmt: skip
ROW_SYMBOLS: tuple[RowSymbol, ...] = get_args(RowSymbol)
#: Stands in a row for a symbol that nobody has entered yet. It does nothing.
UNKNOWN = "unknown"
LONGEST_ROW = 12

DieSymbol: TypeAlias = Literal["money", "attack-enforcement", "contain", "plan", "research", "attack-epic"]
DIE_SYMBOLS: tuple[DieSymbol, ...] = get_args(DieSymbol)
#: What a die, a plan token or a card can be spent on: a die's symbols, rule 8's two uses, and what only cards do.
Effect: TypeAlias = Literal[
    "money", "attack-enforcement", "contain", "plan", "research", "attack-epic",
    "move", "remove-barricade", "slip", "turn-die", "rescue", "hide",
]  # fmt: skip

_SYMBOL = re.compile(
    rf"(gift )?(?:(population|enforcement)(?: ([1-9][0-9]?))?|(fortify|barricade|base)|steelheart-({'|'.join(TRACKS)}))"
)


class Meaning(NamedTuple):
    kind: str
    times: int = 1
    gift: bool = False
    track: TrackName | None = None


@lru_cache(maxsize=512)
def meaning(symbol: str) -> Meaning:
    """Rule 15's table. Anything that is not in it has the kind `UNKNOWN`."""
    found = _SYMBOL.fullmatch(symbol)
    if found is None:
        return Meaning(UNKNOWN)
    track = next((name for name in TRACKS if name == found[5]), None)
    return Meaning(found[2] or found[4] or "steelheart", int(found[3] or 1), bool(found[1]), track)


def faces_of(double: DieSymbol | None) -> tuple[str, ...]:
    """Rule 4: every die has the six symbols, and a coloured die shows one of them twice."""
    return tuple(f"{symbol}-2" if symbol == double else symbol for symbol in DIE_SYMBOLS)


#: The symbols on each face that any die can have.
SYMBOLS_ON: dict[str, tuple[DieSymbol, ...]] = {
    **{symbol: (symbol,) for symbol in DIE_SYMBOLS},
    **{f"{symbol}-2": (symbol, symbol) for symbol in DIE_SYMBOLS},
}
