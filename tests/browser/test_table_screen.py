"""A screen with no seat, on a tablet and on a TV."""

import random
import re

import pytest

from companion.games import GAMES
from tests.support.calling import throw
from tests.support.playing import roll
from tests.support.serving import until
from tests.support.table_screen import FAULTS, NAMES, SCREENS


def phases(server, game, mode):
    """Plays a game, and stops once at each kind of question, at its midpoint, and at its end."""
    rng, games, seen = random.Random(2), server.table.games, set()
    match = games.get(server.start(game.id, *NAMES[: game.max_players], mode=mode, seed=2))
    while match.active:
        seat = rng.choice(match.active)
        stage = [getattr(match.state, name, "") for name in ("phase", "stage")]
        kind = (*(each for each in stage if isinstance(each, str)), re.sub(r"\W.*", "", match.questions[seat].prompt))
        if (kind not in seen and sum(each[:-1] == kind[:-1] for each in seen) < 2) or match.step == 150:
            seen.add(kind)
            yield match
        match = games.perform(games.get(match.id), game.bot(match.state, seat, match.questions[seat], rng), seat)
    yield match


@pytest.mark.parametrize(
    ("game", "mode"),
    [(game, mode) for game in GAMES for mode in game.modes],
    ids=lambda each: getattr(each, "id", each),
)
def test_it_never_scrolls_in_any_phase_at_the_most_players(serve, phone, game, mode):
    server, faults, has_read = serve(), [], False
    screen = phone(server, **SCREENS[0])
    for match in phases(server, game, mode):
        screen.page.wait_for_url(f"**/games/{match.id}")  # it follows the table there by itself
        if (wanted := server.table.tray.wanted()) and match.step and not has_read:
            has_read = True
            server.table.tray.offer(
                throw(*(die.faces[0] for die in wanted.each), colours=[die.colour or "white" for die in wanted.each])
            )
        for size in SCREENS:
            screen.page.set_viewport_size(size)
            screen.open(f"/games/{match.id}")
            faults += [(match.step, size["width"], fault) for fault in screen.page.evaluate(FAULTS)]
    assert faults == []


def test_the_turn_the_roll_and_the_air_are_large_and_the_code_shrinks_once_play_starts(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bartholomew")
    tv = phone(server, **SCREENS[1]).open(f"/games/{game_id}")

    def height(selector):
        return tv.page.locator(selector).first.bounding_box()["height"]

    before = height(".qr")
    server.act(game_id, roll(1, 2), {"type": "take"})
    tv.sees("Bartholomew", within="#now")
    assert height(".qr") < 0.6 * before
    assert min(map(height, ("#now h2", "#now .die", "#now .figure b"))) >= 48
    assert tv.page.evaluate(
        "[...document.querySelectorAll('#board bdi')].every((each) => each.scrollWidth <= each.clientWidth)"
    )
    until(lambda: tv.page.evaluate("!document.getElementById('awake').paused"))


def test_screens_follow_the_table_but_a_phone_in_another_game_stays(serve, phone):
    server = serve()
    old = server.start("deep-sea", "Ana", "Bo")
    ana, bo = (phone(server).sit(old, name) for name in ("Ana", "Bo"))
    in_lobby, watching = phone(server, **SCREENS[0]), phone(server, **SCREENS[0]).open(f"/games/{old}")
    new = server.start("deep-sea", "Ana", "Cy")
    for each in (ana, in_lobby, watching):
        each.page.wait_for_url(f"**/games/{new}")
    assert bo.catch_up().page.url.endswith(old)
    server.api(f"games/{old}/abandon", {})
    bo.page.wait_for_url(f"**/games/{new}")


def test_keys_are_a_panel_and_a_touch_can_hold(serve, phone):
    server = serve()
    game_id = server.act(server.start("deep-sea", "Ana", "Bo"), roll(1, 2))["id"]
    screen = phone(server, **SCREENS[0]).open(f"/games/{game_id}")
    for key, told in (("PageDown", "Ana takes"), ("u", "Ana rolls"), ("ArrowLeft", "Ana leaves")):
        screen.page.keyboard.press(key)
        until(lambda told=told: server.game(game_id)["undo"].startswith(told))
        screen.catch_up()
    box, touch = screen.page.locator("#press-second").bounding_box(), screen.context.new_cdp_session(screen.page)
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": box["x"] + 20, "y": box["y"] + 20}]}
    )
    until(lambda: server.game(game_id)["undo"].startswith("Ana rolls"))
    screen.catch_up()
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert screen.catch_up().sees("Take the level 1 chip?") and server.game(game_id)["version"] == 6


def test_dice_are_tapped_in_where_forms_have_no_request_submit(serve, phone):
    server = serve()
    game_id, old = server.start("deep-sea", "Ana", "Bo"), phone(server)
    old.context.add_init_script(
        "delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter"
    )
    old.sit(game_id, "Ana").tap_in(1, 2).sees("Ana rolls 1 + 2")
