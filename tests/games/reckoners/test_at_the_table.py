"""The Reckoners through the table's own door: the route, the tray, a script and the pages."""

import random

import pytest

from companion.games.reckoners import GAME
from tests.games.reckoners.positions import epic, position
from tests.support.calling import throw


def test_the_route_answers_and_refuses_by_field(home):
    answer = home.api("reckoners/epic-phase", {"position": position(epic("population 2")), "die": 1})
    assert (answer["position"]["population"], answer["steps"][0]["text"]) == (38, "Ember: population −2, to 38.")
    status, refusal = home.call("reckoners/epic-phase", {"position": position(base=9), "die": 1})
    assert (status, "position.base" in refusal["error"]) == (422, True)


def test_the_tray_reads_steelhearts_die_and_then_one_player_after_another(home):
    def read(*faces, colours=None):
        home.table.tray.offer(throw(*faces, colours=colours))
        home.api("tray/confirm", {"reading": home.api("tray")["pending"]["id"]})

    home.table.tray.report_camera(None)
    game = home.start("reckoners", "Ana", "Bo")
    home.act(game, *({"type": "choose", "seat": seat, "character": it} for seat, it in enumerate(("Bashir", "Wren"))))
    read(4)
    home.act(game, {"type": "next"}, *({"type": "place", "seat": seat, "district": 0} for seat in (0, 1)))
    read("plan", "money-2", "money", "contain", "plan", "research", colours=["white", "red"] * 3)
    home.act(game, {"type": "keep-all", "seat": 0})
    read(*["plan"] * 6, colours=["white", "blue"] * 3)
    ana, bo = ([die["face"] for die in each["dice"]] for each in home.game(game)["view"]["team"])
    assert (sorted(ana[:3]), sorted(ana[3:])) == (["contain", "money-2", "research"], ["money", "plan", "plan"])
    assert bo == ["plan"] * 6


@pytest.mark.parametrize("mode", GAME.modes)
def test_a_script_that_posts_at_random_finishes_and_every_step_can_be_drawn(home, mode):
    rng, drawn = random.Random(3), set()
    game = home.game(home.start("reckoners", "Ana", "Bo", "Cy", mode=mode))
    phone = home.phone(game["id"], 1)
    while game["status"] == "playing":
        action = rng.choice(game["actions"])
        game = home.api(f"games/{game['id']}/actions", {"version": game["version"], "action": action})
        if (moment := (game["view"]["stage"], action["type"])) not in drawn:
            drawn.add(moment)
            assert phone.http.get(f"/games/{game['id']}").status_code == 200
    assert phone.http.get(f"/games/{game['id']}/fix").status_code == 200
    assert home.api("games/import", home.api(f"games/{game['id']}/export"))["view"] == game["view"]
