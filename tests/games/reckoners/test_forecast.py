"""The range over unknown draws and the best use of symbols, against trying everything."""

import random
from itertools import combinations_with_replacement, permutations

import msgspec
import pytest

from companion.engine import Invalid, changed
from companion.engine.paths import value_at
from companion.games.reckoners import GAME, draws
from companion.games.reckoners.best_use import best_use
from companion.games.reckoners.epic_phase import cost_of, epic_phase
from companion.games.reckoners.position import Epic, Position
from companion.games.reckoners.symbols import ROW_SYMBOLS, TRACKS, UNKNOWN
from tests.games.reckoners.positions import position
from tests.games.reckoners.test_on_screen import city

OVERFLOWS = ("population", "population", "population 3", "enforcement", "fortify", "base", "gift enforcement")


def any_epic(rng, bracket=None):
    slots = rng.choices(ROW_SYMBOLS, k=rng.randint(2, 5))
    levels = {"research": rng.choice([0, 3, 8, 9]), "health": rng.choice([3, 8, 9, "infinite"])}
    row = {"slots": slots, "bracket": bracket or rng.randint(1, len(slots)), "overflow": rng.choice(OVERFLOWS)}
    return {"name": "An Epic", **levels, **row}


def any_position(rng):
    standing = [rng.randint(0, 3) for _ in range(3)]
    tracks = {
        name: {"slots": rng.choices(range(3), k=3), "bracket": rng.randint(1, 3), "overflow": rng.choice(OVERFLOWS)}
        for name in TRACKS
    }
    limits = {"enforcement": sum(standing) + rng.choice([0, 2, 5, 40]), "barricades": rng.choice([1, 20])}
    epics = [any_epic(rng) for _ in range(3)]
    found = position(*epics, enforcement=standing, at=rng.randrange(3), limits=limits, tracks=tracks, population=999)
    return msgspec.convert(found, Position)


def cost(at):
    return cost_of(at, epic_phase(at, 1))


def seated(at, empty, epics):
    for index, epic in zip(empty, epics, strict=False):
        at = changed(at, f"districts.{index}.epic", epic)
    return at


@pytest.mark.parametrize("tried", [draws.MOST_TRIED, 0], ids=["each draw tried", "too many to try"])
def test_the_range_holds_every_draw_of_the_known_cards(monkeypatch, tried):
    monkeypatch.setattr(draws, "MOST_TRIED", tried)
    nothing = Epic(name="To come", research=None, health=None, slots=(UNKNOWN,) * 202, bracket=1)
    for seed in range(300):
        rng = random.Random(seed)
        empty, cards = (
            rng.sample(range(3), rng.randint(1, 2)),
            [msgspec.convert(any_epic(rng, 1), Epic) for _ in range(4)],
        )
        at = seated(any_position(rng), empty, [nothing] * 2)
        costs = [cost(seated(at, empty, drawn)) for drawn in permutations(cards, len(empty))]
        least, most = draws.cost_range(at, empty, cards)
        for part in (0, 1):
            real = [each[part] for each in costs]
            assert least[part] <= min(real) and max(real) <= most[part], seed
            assert not tried or (least[part], most[part]) == (min(real), max(real)), seed


def spent(at, paths):
    for path in paths:
        if path and value_at(at, path) > path.endswith("bracket"):
            at = changed(at, path, value_at(at, path) - 1)
    return at


def path_of(use):
    if use.do == "attack-enforcement":
        return f"districts.{use.target}.enforcement"
    return f"steelheart.tracks.{use.target}.bracket" if use.target in TRACKS else f"districts.{use.target}.epic.bracket"


def test_the_best_use_of_the_symbols_is_the_best_of_all_uses():
    brackets = [
        *(f"districts.{at}.epic.bracket" for at in range(3)),
        *(f"steelheart.tracks.{it}.bracket" for it in TRACKS),
    ]
    figures = [f"districts.{at}.enforcement" for at in range(3)]
    for seed in range(60):
        rng = random.Random(seed)
        at, contains, attacks = any_position(rng), rng.randint(0, 2), rng.randint(0, 3)
        costs = [
            cost(spent(at, (*contained, *attacked)))
            for contained in combinations_with_replacement([None, *brackets], contains)
            for attacked in combinations_with_replacement([None, *figures], attacks)
        ]
        best = best_use(at, contains, attacks)
        followed = cost(spent(at, [path_of(use) for use in best.uses for _ in range(use.times)]))
        assert (best.population, best.dice, best.saves) == (*followed[:2], cost(at).population - followed.population)
        assert followed == min(costs), seed


def test_advice_names_what_it_can_be_asked():
    state = city().state
    assert GAME.advise(state, 0, "best-use-2-1").saves > 0
    with pytest.raises(Invalid, match="best-use-CONTAINS-ATTACKS"):
        GAME.advise(state, 0, "best-use-9-1")
