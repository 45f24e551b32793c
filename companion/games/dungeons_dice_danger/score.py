"""Rule 14, for either kind of sheet."""

from companion.engine import Model, Result, Seat, Step

from .moves import Won
from .pack import Reward
from .state import Delve, Sheet

GEM_POINTS = 3
GOLD_POINTS = 2
BOSS_DAMAGE_A_POINT = 3
DEATH = 20


class Score(Model, frozen=True):
    gems: int
    gold: int
    #: Damage on a boss that this player was not the first to defeat.
    boss_damage: int
    other: int
    #: The top empty life box, as the points that it takes away.
    life: int
    #: The points that each of these brings.
    parts: dict[str, int]
    total: int


def _added_up(gems: int, gold: int, boss_damage: int, other: int, life: int) -> Score:
    boss = boss_damage // BOSS_DAMAGE_A_POINT
    parts = {"gems": GEM_POINTS * gems, "gold": GOLD_POINTS * gold, "boss": boss, "other": other, "life": -life}
    return Score(gems, gold, boss_damage, other, life, parts, sum(parts.values()))


def score(delve: Delve, seat: Seat) -> Score:
    if not delve.on_paper:
        return sheet_score(delve, seat, delve.sheets[seat])
    paper = delve.papers[seat]
    life = DEATH if paper.dead else paper.life or 0
    return _added_up(paper.gems or 0, paper.gold or 0, paper.boss or 0, paper.extra_points, life)


def sheet_score(delve: Delve, seat: Seat, sheet: Sheet) -> Score:
    map_, marks = delve.map, sheet.marks
    rewards: list[Reward] = [map_.spaces[room].reward for room in map_.of_kind("note") if marks[room]]
    boss_damage = 0
    for prize, firsts in zip(map_.prizes, delve.firsts, strict=True):
        if seat in firsts:
            rewards.append(prize.first)
        elif prize.monster is not None and prize.monster in map_.bosses:
            boss_damage += marks[prize.monster]
        elif firsts and prize.won(marks):
            rewards.append(prize.second)
    gems = map_.count("gem", marks) + ("life" in sheet.abilities) + sum(reward.gems for reward in rewards)
    gold = map_.count("gold", marks) + sum(reward.gold for reward in rewards)
    points = sum(reward.points for reward in rewards)
    life = map_.dungeon.life[min(sheet.damage, len(map_.dungeon.life) - 1)]
    return _added_up(gems + sheet.extra_gems, gold + sheet.extra_gold, boss_damage, points + sheet.extra_points, life)


def leaders(delve: Delve) -> list[Seat]:
    """The living players with the best score. Rule 5: the dead cannot win."""
    totals = {seat: score(delve, seat).total for seat in delve.living}
    return [seat for seat, total in totals.items() if total == max(totals.values())]


def result(delve: Delve) -> Result:
    """A tie goes to more life boxes marked, and otherwise is shared."""
    wounds = {seat: _wounds(delve, seat) for seat in leaders(delve)}
    winners = tuple(seat for seat, marked in wounds.items() if marked == max(wounds.values()))
    scores = tuple(score(delve, seat).total for seat in delve.seats)
    return Result(scores, winners, "every monster defeated" if winners else "everyone died")


def announced(delve: Delve) -> Step[Delve]:
    ended = result(delve)
    best = ended.scores[ended.winners[0]] if ended.winners else 0
    return Step(delve, (Won(ended.winners, best, len(leaders(delve)) > len(ended.winners)),))


def _wounds(delve: Delve, seat: Seat) -> tuple[int, ...]:
    if delve.on_paper:
        return delve.papers[seat].life or 0, delve.papers[seat].boxes or 0
    return (delve.sheets[seat].damage,)
