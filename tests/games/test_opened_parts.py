"""The parts of a game's page that a tap opens, which only the address tells apart."""

import random

import pytest

from companion.engine import plain
from web import create_app


def dungeons(view, match, seat, rng):
    sheet, moment = view["sheets"][seat], f"{view['round']}{view['phase']}-{seat}"
    room = rng.choice(list((sheet["turn"] and sheet["turn"]["ways"]) or sheet["rooms"]))
    monster = rng.choice(view["dungeon"]["monsters"])["id"]
    picks = [f"pick={room}&at={moment}", f"pick={monster}&at={moment}&fix=1"]
    return [*picks, "fix=1", "look=1", f"torch={moment}{sheet['torches']}"]


def talisman(view, match, seat, rng):
    room = rng.randint(0, len(view["rooms"]))
    return [f"room={room}", f"room={room}&top=1", "sheet=1&level=2", f"enemy={match.questions[seat].key}"]


def deep_sea(view, match, seat, rng):
    return ["odds=1"]


@pytest.mark.parametrize(
    ("game", "mode", "queries"),
    [
        ("dungeons-dice-danger", "full", dungeons),
        ("talisman-dungeon", "box", talisman),
        ("talisman-dungeon", "full", talisman),
        ("deep-sea", "full", deep_sea),
    ],
)
def test_an_opened_part_draws_and_is_never_mixed_up_with_another_screens(home, game, mode, queries):
    rng, afresh = random.Random(3), create_app(home.table, home.app.extensions["host"])
    afresh.jinja_env.globals.update(dict.fromkeys(("drawn_once", "shared"), lambda *inputs, caller: caller()))
    game_id = home.start(game, "Ana", "Bo", mode=mode)
    cookies = [home.phone(game_id, seat).http.get_cookie("table_phone").value for seat in range(2)]
    for turn in range(60):
        match = home.table.games.get(game_id)
        seat = rng.choice(match.active)
        if turn % 2:
            for query in ("", rng.choice(queries(plain(match.view(match.seats)), match, seat, rng))):
                headers = {"Cookie": f"table_phone={cookies[seat]}"}
                reused, drawn = (
                    app.test_client(False).get(f"/games/{game_id}?{query}", headers=headers)
                    for app in (home.app, afresh)
                )
                assert (reused.status_code, reused.text) == (200, drawn.text)
        home.act(game_id, plain(match.game.bot(match.state, seat, match.questions[seat], rng)) | {"seat": seat})
