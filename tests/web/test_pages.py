import random

import pytest

from companion.games import GAMES
from tests.support.tour import LONG_NAMES
from web import create_app

every_way_to_play = pytest.mark.parametrize(
    ("game", "mode"),
    [(game, mode) for game in GAMES for mode in game.modes],
    ids=lambda each: getattr(each, "id", each),
)


@every_way_to_play
def test_every_page_of_a_game_draws_at_any_point_in_it(home, game, mode):
    rng, names = random.Random(6), ["<i>Ana</i>", *LONG_NAMES][: min(game.max_players, 3)]
    now = home.game(home.start(game.id, *names, mode=mode))
    player, screen, page = home.phone(now["id"], *range(len(names))), home.phone(), f"/games/{now['id']}"
    for step in range(300):
        if step % 6 == 0 or now["result"]:
            drawn = [player.http.get(page), screen.http.get(page), screen.http.get(f"{page}/replay?step={step - 1}")]
            assert [(each.status_code, "<i>Ana" in each.text) for each in drawn] == [(200, False)] * 3
        if now["result"]:
            break
        now = home.act(now["id"], rng.choice(now["actions"]))
    for part in ("log", "fix", "chart"):
        drawn = player.http.get(f"{page}/{part}")
        assert (drawn.status_code, "<i>Ana" in drawn.text) == (200, False)


@every_way_to_play
def test_reused_parts_give_the_same_page_as_drawing_it_all_afresh(home, game, mode):
    rng, afresh = random.Random(2), create_app(home.table, home.app.extensions["host"])
    afresh.jinja_env.globals.update(dict.fromkeys(("drawn_once", "shared"), lambda *inputs, caller: caller()))
    now = home.game(home.start(game.id, *LONG_NAMES[: min(game.max_players, 2)], mode=mode))
    cookies = [home.phone(now["id"], seat).http.get_cookie("table_phone").value for seat in range(len(now["players"]))]
    cookies.append(home.phone().http.get_cookie("table_phone").value)
    for turn in range(120):
        headers = {"Cookie": f"table_phone={rng.choice(cookies)}"}
        reused, drawn = (
            app.test_client(False).get(f"/games/{now['id']}", headers=headers) for app in (home.app, afresh)
        )
        assert (reused.status_code, reused.text) == (200, drawn.text)
        if now["actions"] and turn % 3 == 2:
            now = home.act(now["id"], rng.choice(now["actions"]))


def test_difficulties_are_offered_from_the_easiest(home):
    page = home.http.get("/new/reckoners").text
    assert page.index(">Beginner<") < page.index(">Standard<") < page.index(">Expert<")
