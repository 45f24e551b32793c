import random
import re
from statistics import median

import pytest

from companion.games.talisman_dungeon import GAME
from tests.games.talisman_dungeon.delves import ACCEPT, QUIET, enemy, new_room
from tests.support.listening import Listener
from tests.support.playing import roll

FACES = ("One", "Two", "Three", "Four", "Five", "Six")
#: Each turn's throws, and where the player wants to go: a corridor, a secret door, or a room with this Enemy.
TURNS = [
    ((4,), "corridor"),
    ((2, 1), "door"),
    ((5, 6, 1), 3),
    ((3,), "corridor"),
    ((6,), "corridor"),
    ((1, 1, 6), 5),
    ((2,), "corridor"),
    ((3, 5), "door"),
    ((5,), "corridor"),
    ((4,), "corridor"),
]


def enter(client, **options):
    game_id = client.start(GAME.id, "Ana", "Bo", mode="box", **options)
    client.act(game_id, *({"type": "enter", "seat": seat} for seat in (1, 0)))
    return game_id


def test_ten_turns_are_played_by_ear(serve, tmp_path):
    table, words = Listener(serve, tmp_path, [(die,) for dice, _ in TURNS for die in dice]), []
    game_id, said = enter(table.server), table.hear()
    for number, (throws, goal) in enumerate(TURNS):
        assert re.search(r"(Ana|Bo)( enters)?\. Roll\.$", said)[1] == ("Ana", "Bo")[number % 2]
        dice, first, tried = list(throws), len(table.heard), False
        while len(table.heard) == first or not re.search(r"(Ana|Bo)\. Roll\.$", said):
            if re.search(r"Roll( under three| for the Enemy)?\.$", said):
                said = table.throw()
                assert said.startswith(f"{FACES[dice.pop(0) - 1]}.")
                said = table.press("confirm") if " " not in said else said
            elif said.endswith("Quiet corridor, or secret door? Else tap.") and isinstance(goal, int):
                table.server.act(game_id, {"type": "discover", "level": 2})
                assert table.hear() == "Draw two. Tap an Enemy, or Confirm for none."
                table.server.act(game_id, enemy(goal))
                said = table.hear()
            elif said.endswith("or secret door? Else tap."):
                assert f"Move {FACES[throws[0] - 1].lower()}." in said
                said, tried = table.press("second" if goal == "door" and not tried else "confirm"), True
            else:
                assert said in (
                    "Shut. Confirm a quiet corridor, or tap.",
                    "One. Won, nine to four. Done, or another Enemy?",
                    "Six. Lost, four to eleven. Lose a life, or saved?",
                )
                said = table.press("confirm")
        assert dice == []
        words.append(len(" ".join(table.heard[first:]).split()))
    assert "Draw one treasure. Place a grave marker. Bo. Roll." in table.heard
    assert "Three lives left. The Enemy stays. Ana. Roll." in table.heard
    heroes = table.server.game(game_id)["view"]["heroes"]
    assert [(hero["lives"], len(hero["objects"])) for hero in heroes] == [(4, 1), (3, 0)]
    assert median(words) <= 15


def test_a_fight_between_characters_says_whose_die_is_which(home):
    game_id = enter(home, enemy_die="red")
    home.act(game_id, *new_room(1), {"type": "go-on"}, roll(2), {"type": "visit", "room": 0})
    lines = []
    for action in ({"type": "attack", "rival": 0, "trait": "craft"}, roll(1, 4), ACCEPT):
        home.act(game_id, action)
        lines.append(home.api("tray")["say"]["text"])
    assert lines == [
        "Against Craft three. Roll both: red for Ana.",
        "One and four. Ana wins, seven to four. Confirm.",
        "Ana. Confirm takes a life. Else tap.",
    ]


@pytest.mark.parametrize("mode", GAME.modes)
def test_every_cue_names_each_button_that_does_something_and_no_other(home, mode):
    rng, games = random.Random(5), home.table.games
    match = games.get(home.start(GAME.id, "Ana", "Bo", "Cy", mode=mode, seed=5))
    while match.active:
        (seat,) = match.active
        question = match.questions[seat]
        cue = GAME.cue(match.state, seat, question)
        either = bool(re.search(r", or [^.]*\?", cue))
        assert (either or "Confirm" in cue, either or "Second" in cue) == (
            bool(question.confirm),
            bool(question.second),
        )
        assert ("Roll" in cue) == bool(question.dice)
        match = games.perform(match, GAME.bot(match.state, seat, question, rng), seat)
        assert home.table.controls.snapshot().say


def test_a_player_who_has_no_character_is_told_so_when_the_turn_comes(home):
    game_id = home.start(GAME.id, "Ana", "Bo", mode="box")
    home.act(game_id, {"type": "enter", "seat": 0}, roll(2))
    assert home.api("tray")["say"]["text"].startswith("Two. Move two.")
    home.act(game_id, QUIET)
    assert home.api("tray")["say"]["text"] == "Bo. Tap in your character."
