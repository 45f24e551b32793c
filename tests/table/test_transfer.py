import json
import random
import unicodedata

import pytest

from companion.games import GAMES
from companion.games.deep_sea import GAME
from companion.table import NewGame, Rewind, Table
from tests.support.playing import RANDOM, roll


def same_but_for_identity(game):
    return {name: value for name, value in game.items() if name not in ("id", "version", "pack")}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_an_imported_game_is_the_same_game_with_its_undo_redo_and_luck(home, game):
    rng = random.Random(1)
    ours = home.game(home.start(game.id, *"ABCDEF"[: game.min_players]))
    for _ in range(30):
        if ours["actions"]:
            ours = home.act(ours["id"], rng.choice(ours["actions"]))
    ours = home.undo(ours["id"])
    status, theirs = home.call("games/import", home.api(f"games/{ours['id']}/export"))
    assert (status, theirs["id"] != ours["id"]) == (201, True)
    for step in (
        lambda each: home.game(each),
        lambda each: home.undo(each, "redo"),
        lambda each: home.undo(each),
        lambda each: home.act(each, ours["actions"][-1]),
    ):
        assert same_but_for_identity(step(ours["id"])) == same_but_for_identity(step(theirs["id"]))


def test_random_games_import_to_the_same_state_and_undo_to_the_one_before(tmp_path):
    table = Table([GAME], tmp_path)
    table._store.rows("PRAGMA synchronous = OFF")
    for seed in range(60):
        rng = random.Random(seed)
        match = table.games.start(NewGame("deep-sea", tuple("ABCDEF"[: 2 + seed % 5]), seed=seed))
        while not match.result:
            ((seat, question),) = match.questions.items()
            before, action = match, rng.choice(question.offered).action
            match = table.games.perform(match, action, seat)
            if match.result or rng.random() < 0.03:
                undone = table.games.undo(match.id, Rewind(match.version))
                assert undone.state == before.state
                match = table.games.redo(match.id, Rewind(undone.version))
        copy = table.history.import_(table.history.export(match, match.seats))
        assert (copy.state, copy.result) == (match.state, match.result)
    table.close()


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format", 3, '"format": 1'),
        ("game", "chess", "no game called"),
        ("head", 9, "stands at step 9"),
        ("steps.1.changes", [[["turn"], 7]], "step 1"),
        ("steps.1.changes", [[["divers", 0, "position"], 99]], "off the trail"),
        ("steps.2.changes", [[["divers", 9, "position"], 1]], "step 2"),
        ("steps.2.changes", [[["air"], "lots"]], "air: expected a whole number"),
        ("steps.1.events.0.seat", 7, "step 1"),
        ("steps.2.draws", [0], "seats do not match"),
        ("steps.2.result", {"scores": [1, 2], "winners": [5], "ending": ""}, "seats do not match"),
    ],
)
def test_a_damaged_export_is_refused_and_makes_no_game(home, path, value, cause):
    game = home.act(home.start("deep-sea", "Ana", "Bo"), roll(1, 2), {"type": "take"})
    holder = saved = home.api(f"games/{game['id']}/export")
    *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
    for part in parents:
        holder = holder[part]
    holder[last] = value
    status, answer = home.call("games/import", saved)
    assert (status, len(home.api("games")["games"])) == (422, 1)
    assert cause in answer["error"]


def test_an_export_saved_again_by_another_program_still_imports(home):
    game = home.act(home.start("deep-sea", "Zoë", "李"), RANDOM)
    text = json.dumps(home.api(f"games/{game['id']}/export"), ensure_ascii=False, indent=1)
    text = unicodedata.normalize("NFD", text).replace('"air": 25', '"air": 25.0')
    copy = home.api("games/import", text.replace("\n", "\r\n").encode("utf-16"))
    assert same_but_for_identity(copy) == same_but_for_identity(game)
