"""The practice pack. Its people, cards and numbers are our own, and are not those of the published game."""

from typing import Any

from .pack import Board, Card, Character, Difficulty, EpicCard, Equipment, ReckonersPack, Rewards, Row, Supply


def _epic(name: str, research: int, health: Any, weakened: int, row: str, /, **rewards: int) -> EpicCard:
    slots: Any = tuple(row.split(", "))
    return EpicCard(name, slots, research, health, weakened, Rewards(**rewards))


_EPICS = (
    _epic("Cinderwake", 3, 6, 3, "population, fortify, population, enforcement, population 2", research=2, money=2),
    _epic("Hollowtide", 2, "infinite", 3, "base, population, fortify, base, population 2", research=3, plan=1),
    _epic("Rustmonger", 4, 4, 2, "enforcement, population, barricade, fortify, population", research=1, money=3),
    _epic("Glasswasp", 2, 4, 2, "population, population, fortify, population 2", research=1, enforcement=2),
    _epic("Old Static", 3, 5, 2, "fortify, population, steelheart-base, base, population", research=2, contain=2),
    _epic("Mothlight", 3, "infinite", 1, "gift fortify, population, base, enforcement, population", research=3),
    _epic("Brinequeen", 4, 7, 3, "population, gift enforcement, fortify, population 2, base", research=3, money=2),
    _epic("Tarpit", 2, 5, 3, "barricade, population, fortify, barricade, population", research=1, plan=2),
    _epic("Vellum", 5, 3, 1, "base, fortify, steelheart-population, population", research=1, contain=2),
    _epic("Sleetjaw", 3, 6, 2, "population, enforcement, population, fortify, population 3", research=2, plan=1),
    _epic("Quillstorm", 2, 6, 2, "population, fortify, gift population, base, population", research=2, money=2),
    _epic("Undertow Jack", 4, 5, 1, "enforcement, steelheart-enforcement, population, base", research=2, contain=1),
    _epic("Slagheap", 3, 8, 3, "fortify, barricade, population, fortify, population 2", research=3, enforcement=2),
    _epic("Whisperwire", 2, 4, 1, "base, base, population, steelheart-base, population", research=1, money=2),
    _epic("Ninefold", 4, "infinite", 2, "population, fortify, enforcement 2, population, base", research=4),
    _epic("Tollkeeper", 3, 5, 3, "enforcement, population, steelheart-barricade, population", research=1, money=4),
    _epic("Ashen Choir", 3, 7, 2, "population, gift fortify, population, base, population 2", research=3, contain=1),
    _epic("Smogfather", 2, 5, 2, "fortify, population, gift barricade, population, base", research=2, enforcement=3),
    _epic("Paper Tiger", 1, 6, 1, "population, base, enforcement, steelheart-population", research=1, plan=1),
    _epic("Last Orders", 5, 6, 2, "steelheart-population, population, fortify, population 2, base", research=4),
)

_RECKONERS = (
    Character("Wren", "attack-epic", Card("Long shot", "attack-epic", ("attack-epic", "attack-epic"), anywhere=True)),
    Character("Okoro", "research", Card("Case notes", "free", ("research",))),
    Character("Juniper", "contain", Card("Second thoughts", "free", ("turn-die",))),
    Character("Tamsin", "attack-enforcement", Card("Back alleys", "free", ("slip",))),
    Character("Bashir", "money", Card("Old debts", "money", ("money", "money", "plan"))),
    Character("Odile", "plan", Card("Lookout", "free", ("contain",), anywhere=True)),
)

_EQUIPMENT = (
    Equipment("Rivet gun", "permanent", die="attack-epic", cost=5),
    Equipment("Field lab", "permanent", die="research", cost=5),
    Equipment("Net launcher", "permanent", die="contain", cost=4),
    Equipment("Riot baton", "permanent", die="attack-enforcement", cost=4),
    Equipment("Pawn ticket", "permanent", die="money", cost=4),
    Equipment("Street atlas", "permanent", die="plan", cost=4),
    Equipment("Wire tap", "free", ("research",), anywhere=True, cost=5),
    Equipment("Flare pistol", "free", ("attack-epic",), cost=4),
    Equipment("Smoke pots", "free", ("attack-enforcement",), cost=3),
    Equipment("Tripwire", "free", ("contain",), cost=3),
    Equipment("Courier bike", "free", ("move",), cost=2),
    Equipment("Bolt cutters", "free", ("remove-barricade",), cost=2),
    Equipment("Lucky coin", "free", ("turn-die",), cost=3),
    Equipment("Shaped charge", "attack-epic", ("attack-epic",) * 3, cost=5),
    Equipment("Microfilm", "research", ("research",) * 3, cost=5),
    Equipment("False orders", "attack-enforcement", ("attack-enforcement",) * 2, anywhere=True, cost=3),
    Equipment("Foam cannon", "contain", ("contain",) * 3, cost=3),
    Equipment("Chalkboard", "plan", ("plan", "plan"), cost=3),
    Equipment("Soup kitchen", "money", ("rescue", "rescue"), cost=4),
    Equipment("Decoy van", "plan", ("hide", "hide"), cost=2),
)

#: Steelheart's starting research for 2 to 6 Reckoners.
_RESEARCH: dict[Difficulty, tuple[int, ...]] = {
    "beginner": (11, 17, 23, 29, 34),
    "standard": (14, 21, 28, 35, 42),
    "expert": (17, 25, 33, 41, 50),
}


def _board(difficulty: Difficulty, reckoners: int) -> Board:
    harder = list(_RESEARCH).index(difficulty)
    return Board(
        f"{difficulty.capitalize()}, {reckoners} Reckoners",
        difficulty,
        reckoners,
        research=_RESEARCH[difficulty][reckoners - 2],
        group_size=2,
        population=Row((1, min(harder, 1), 1, 1, 1, 2)),
        base=Row((1, 0, 1, 0, 1, 1)),
        enforcement=Row(((reckoners + 1) // 2, reckoners // 2 + harder // 2, 1, 1, 2, 2)),
        barricade=Row((0, 1, reckoners // 4, 1, 0, 1)),
    )


PRACTICE_PACK = ReckonersPack(
    name="Practice pack",
    practice=True,
    supply=Supply(enforcement=24, barricades=8, base=3, research=9, health=9),
    epics=_EPICS,
    boards=tuple(_board(difficulty, reckoners) for difficulty in _RESEARCH for reckoners in range(2, 7)),
    reckoners=_RECKONERS,
    equipment=_EQUIPMENT,
)
