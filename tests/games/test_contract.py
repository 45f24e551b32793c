"""What every game on the shelf promises the engine, checked by playing it at random."""

import contextlib
import itertools
import random

import msgspec
import pytest

from companion.engine import (
    Correct,
    Flag,
    ListOf,
    Model,
    Number,
    OneOf,
    Refusal,
    awaited,
    fields_of,
    plain,
    play,
    playout,
    questions,
    read_action,
    read_events,
    read_json,
    read_pack,
    sentences,
    write_pack,
)
from companion.games import GAMES

TABLES = [
    pytest.param(game, mode, players, id=f"{game.id}-{mode}-{players}")
    for game in GAMES
    for mode in game.modes
    for players in sorted({game.min_players, game.max_players})
]


def some_positions(game, mode, players, seed=1, most=400):
    return list(itertools.islice(playout(game, players, seed, {"mode": mode}, sensible=False), most))


def look_at(game, position):
    """Everything that a page works out from a position."""
    state, everyone = position.state, frozenset(range(len(position.state.names)))
    assert msgspec.convert(plain(state), game.state_type) == state
    assert read_events(game, plain(position.events)) == position.events
    assert all(sentences(game, position.events, state.names, everyone))
    assert isinstance(plain(game.view(state, everyone)), dict)
    assert isinstance(plain(game.view(state, frozenset())), dict)
    asked = questions(game, state)
    assert game.result(state) or any(asked[seat].offered for seat in awaited(asked))
    return asked


@pytest.mark.parametrize(("game", "mode", "players"), TABLES)
def test_every_listed_action_can_be_played_as_it_stands(game, mode, players):
    positions = some_positions(game, mode, players)
    for position in positions:
        look_at(game, position)
    for position in positions[:: len(positions) // 25 + 1]:
        for seat, question in questions(game, position.state).items():
            assert len(question.offered) <= 200
            for choice in filter(None, (*question.offered, question.confirm, question.second)):
                after = play(game, position, read_action(game, plain(choice.action)), seat)
                game.check(after.state)
        for mend in game.mends(position.state):
            look_at(game, play(game, position, mend.action))


@pytest.mark.parametrize(("game", "mode", "players"), TABLES)
def test_a_view_is_a_model(game, mode, players):
    for position in some_positions(game, mode, players, most=40):
        assert isinstance(game.view(position.state, frozenset({0})), Model)


@pytest.mark.parametrize(("game", "mode", "players"), [each for each in TABLES if not each.values[0].has_secrets])
def test_a_game_without_secrets_shows_every_seat_what_the_table_screen_shows(game, mode, players):
    for position in some_positions(game, mode, players)[::5]:
        public = game.view(position.state, frozenset())
        assert all(game.view(position.state, frozenset({seat})) == public for seat in range(players))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
@pytest.mark.parametrize("sensible", [True, False])
def test_a_seed_gives_one_game_and_it_ends(game, sensible):
    first, again = (list(playout(game, game.min_players, 7, sensible=sensible)) for _ in range(2))
    assert first == again
    assert len(game.result(first[-1].state).scores) == game.min_players


def any_value(kind, rng):
    match kind:
        case Number(low, high):
            return rng.choice([low, high, rng.randint(low, high)])
        case Flag():
            return rng.random() < 0.5
        case OneOf(options):
            return plain(rng.choice(options)[0]) if options else None
        case ListOf(options):
            return [plain(rng.choice(options)[0]) for _ in range(rng.randint(0, 3) if options else 0)]
    return rng.choice(["Zoë", "<b>", ""])


@pytest.mark.parametrize(("game", "mode", "players"), TABLES)
def test_no_correction_leads_to_a_dead_end(game, mode, players):
    rng = random.Random(5)
    positions = some_positions(game, mode, players, seed=2)
    for position in rng.choices(positions, k=30):
        for _ in range(4):
            fields = fields_of(game, position.state)
            assert len({field.name for field in fields}) == len(fields)
            field = rng.choice(fields)
            change = Correct(field.name, plain(field.read(position.state)), any_value(field.kind, rng))
            with contextlib.suppress(Refusal):
                position = play(game, position, change)
            for _ in range(3):
                if asked := look_at(game, position):
                    seat = rng.choice([seat for seat in awaited(asked) if asked[seat].offered])
                    position = play(game, position, rng.choice(asked[seat].offered).action, seat)
                    game.check(position.state)


@pytest.mark.parametrize(("game", "mode", "players"), TABLES)
def test_setting_a_field_to_the_value_that_it_holds_changes_nothing(game, mode, players):
    rng = random.Random(5)
    for position in rng.choices(some_positions(game, mode, players, seed=2), k=12):
        fields = fields_of(game, position.state)
        for field in rng.sample(fields, min(len(fields), 20)):
            held = plain(field.read(position.state))
            after = play(game, position, Correct(field.name, held, held))
            assert (after.state, after.draws, after.events) == (position.state, position.draws, ())


@pytest.mark.parametrize("game", [game for game in GAMES if game.practice_pack], ids=lambda game: game.id)
def test_the_practice_pack_says_so_and_survives_its_own_file(game):
    assert game.practice_pack.practice
    assert game.check_pack(game.practice_pack) == []
    for pack in (game.practice_pack, *game.shipped_packs.values(), type(game.practice_pack)(name="Empty")):
        assert read_pack(game, read_json(write_pack(game, pack).encode())) == pack


@pytest.mark.parametrize("game", [game for game in GAMES if game.practice_pack], ids=lambda game: game.id)
def test_a_pack_may_be_typed_with_capital_keywords_and_quoted_numbers(game):
    def typed(value, field=None):
        if isinstance(value, dict):
            return {name: typed(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [typed(each, field) for each in value]
        if isinstance(value, str) and field in ("kind", "colour", "difficulty", "slots", "health"):
            return value.title()
        return str(value) if type(value) is int and field != "format" else value

    clean = read_json(write_pack(game, game.practice_pack).encode())
    assert typed(clean) != clean
    assert read_pack(game, typed(clean)) == game.practice_pack
    assert read_pack(game, {**clean, "name": "12"}).name == "12"
