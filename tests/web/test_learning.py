"""From a Confirm to the reader, and to the saved profile."""

import pytest

from calibration import load_profile
from companion.app.demo.drawn_tray import DrawnTray
from companion.app.learning import Learning
from companion.games.reckoners import GAME
from tests.support.cameras import jpeg
from tests.support.playing import RANDOM
from tests.support.serving import until
from tests.vision.drawing import Drawn, tray

ARROWS = jpeg(tray([Drawn("arrow", 110 + 84 * n, 150 + 150 * (n % 2), angle=50 * n) for n in range(6)]))


def test_faces_that_are_set_on_a_photograph_are_read_after_a_restart_and_the_rest_are_named(serve):
    server = serve()
    game = server.start("reckoners", "Ana", "Bo", mode="full")
    for seat in (0, 1):
        server.act(game, {"type": "choose", "seat": seat, "character": GAME.practice_pack.reckoners[seat].name})
    server.act(game, RANDOM, {"type": "next"}, *({"type": "place", "district": 0, "seat": seat} for seat in (0, 1)))

    def photographed():
        return server.api(f"games/{game}/photo?seat=0", ARROWS)["pending"]

    first = photographed()
    assert "Not yet taught" in first["reason"] and "plan" in first["reason"]
    server.api("tray/confirm", {"reading": first["id"], "dice": ["plan"] * 6})
    server.stop()
    server.resume()
    server.api(f"games/{game}/undo", {"version": server.game(game)["version"]})
    second = photographed()
    assert (second["status"], second["roll"], "plan" in second["reason"]) == ("unsure", ["plan"] * 6, False)


def test_the_camera_goes_on_reading_as_it_learns_the_tray(serve):
    server = serve(source=(camera := DrawnTray()))
    server.start("score-pad", "Ana", dice=3)
    for values in ([1, 4, 5], [2, 2, 6], [3, 4, 6], [1, 3, 5], [2, 4, 4]):
        camera.throw(values)
        pending = until(lambda: server.api("tray")["pending"])
        assert (pending["status"], sorted(pending["roll"])) == ("ok", values)
        server.api("tray/confirm", {"reading": pending["id"]})
    assert until(lambda: server.companion.machine.feed._learning.learner.profile).edge


@pytest.mark.parametrize("damaged", [False, True])
def test_a_learned_symbol_is_saved_but_never_over_a_profile_that_cannot_be_read(tmp_path, damaged):
    path = tmp_path / "profile.json"
    if damaged:
        path.write_text("{")
    learning = Learning(path, lambda: None)
    learning.confirm(ARROWS, True, ("plan",) * 6)
    learning.close()
    assert list(learning.learner.saved.symbols) == ["plan"]
    assert path.read_text() == "{" if damaged else load_profile(path) == learning.learner.saved
