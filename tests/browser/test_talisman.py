import json
import random

import pytest
from PIL import Image

from companion.engine import plain
from companion.games.talisman_dungeon import GAME
from tests.games.talisman_dungeon.delves import GO_ON, QUIET, THINGS, WIN, enemy, new_room, things, visit, wrong_death
from tests.support.phones import Wires
from tests.support.playing import roll
from tests.support.serving import until
from tests.support.video import SteppedVideo, write_throws


def heroes(server, game_id):
    return server.game(game_id)["view"]["heroes"]


def test_with_a_real_deck_the_real_reader_and_the_buttons_a_fight_takes_three_taps(serve, phone, tmp_path):
    throws = [(4,), (2,), (3,), (5,), (6,), (1,)]
    video, wires = SteppedVideo(write_throws(tmp_path / "throws.mp4", throws)), Wires()
    server = serve(source=video, pin_factory=wires.factory)
    game_id = server.start(GAME.id, "Ana", "Bo", mode="box")
    ana, bo = (phone(server).sit(game_id, name) for name in ("Ana", "Bo"))

    def throw(confirm=True):
        version = server.game(game_id)["version"]
        assert video.next_throw().wait(60)
        if confirm:
            assert until(lambda: server.api("tray")["pending"])["status"] == "ok"
            wires.press(server, "confirm")
        until(lambda: server.game(game_id)["version"] > version)

    bo.fits().tap("Enter")
    ana.catch_up().tap(ana.page.get_by_label("Strength 4")).tap(ana.page.get_by_label("Craft 4")).tap("Enter")

    before = ana.taps + bo.taps
    throw()  # Ana's turn needs no phone: a secret door, and a quiet corridor
    wires.press(server, "second")
    ana.sees("roll under your Craft of 4. The chance is 3 in 6.")
    throw()
    wires.press(server, "confirm")
    until(lambda: wires.lit() == [1])
    throw()
    wires.press(server, "confirm")
    assert ana.taps + bo.taps == before

    throw()
    before = ana.taps
    ana.catch_up().fits().tap("New level 5 chamber").sees("Draw 5 cards").fits().tap("Strength 4")
    ana.sees("Win 42%").sees("Stand-off 17%").fits()
    throw(confirm=False)
    throw(confirm=False)
    ana.catch_up().sees("You win, 10 to 5.").fits().tap("Take the win", within="#dock")
    assert ana.taps - before == 3
    ana.sees("Draw 5 treasures, keep 2", within="#reward")

    for each in (bo, ana):
        server.act(game_id, roll(2))
        each.catch_up().tap("Entrance", within="#dock")
    for each in (bo, ana):
        each.catch_up().tap("Leave the dungeon")
    for each in (ana, bo):
        each.sees("Ana wins", within="#result").fits()
        assert [each.page.locator(f"[data-score='{seat}']").inner_text() for seat in range(2)] == ["2", "0"]


def test_one_throw_of_two_colours_settles_a_psychic_combat_whichever_way_they_land(serve, phone, tmp_path):
    video = SteppedVideo(write_throws(tmp_path / "throws.mp4", [(6, 2), (1, 5)], ["red", "white"]))
    server = serve(source=video)
    game_id = server.start(GAME.id, "Ana", mode="box", enemy_die="red")
    server.act(game_id, {"type": "enter"})
    ana = phone(server).sit(game_id, "Ana")
    for verdict, button in (("You lose, 5 to 9.", "Lose a life"), ("You win, 8 to 4.", "Take the win")):
        server.act(game_id, roll(2))
        before = ana.taps
        ana.catch_up().tap("Corridor, a fight").tap("Craft 3")
        assert video.next_throw().wait(60)
        ana.sees(verdict).catch_up().tap(button, within="#dock")
        assert ana.taps - before == 3
    assert heroes(server, game_id)[0]["lives"] == 3


def test_what_stays_in_a_room_is_noted_in_a_few_taps_and_its_name_reaches_the_next_game(serve, phone):
    server = serve()
    game_id = server.start(GAME.id, "Ana", "Bo", mode="box")
    table = phone(server).sit(game_id, "Everyone").tap("Enter").tap_in(2).tap("New level 4 room").tap("Strength 5")
    table.tap("Add an Enemy").fits().tap("Strength 2").tap_in(6).tap_in(3)
    table.sees("You lose, 9 to 10.").tap("Bonus: one more").sees("A stand-off, 10 to 10.").tap("Let it stand")

    before = table.taps
    table.tap("Name it, or note what stays").fits().tap("Gold here: one more")
    table.page.get_by_label("Enemy Craft").select_option("6")  # two taps
    table.settle().sees("“Room 1” is guarded by Craft 6.")
    assert table.taps + 2 - before == 4
    table.type("Room name", "<b>kitchen").tap("Save").tap("Done")

    table.tap("Followers: one more", within="#sheet-0").fits()
    assert len(heroes(server, game_id)[0]["followers"]) == 1
    table.tap("Enter").tap_in(1).tap("Enter <b>kitchen").sees("Draw 1 card.")
    table.tap("Time to stop?").tap("End the game now").sees("Nobody wins")

    again = server.game(server.start(GAME.id, "Cy", mode="box"))["view"]["rooms"]
    assert [(room["name"], room["level"], room["gold"]) for room in again] == [("<b>kitchen", 4, 0)]


def test_a_fight_shows_the_enemy_that_comes_next_and_a_known_room_the_odds_against_each(serve, phone):
    server = serve()
    game_id = server.start(GAME.id, "Ana", mode="box")
    enemies = ({"type": "meet", "trait": trait, "value": value} for trait, value in (("strength", 5), ("craft", 3)))
    server.act(game_id, {"type": "enter"}, roll(2), {"type": "discover", "level": 4}, *enemies)
    ana = phone(server).sit(game_id, "Ana").sees("Craft 3", "#next-fight").fits()
    ana.tap("Evade").tap_in(1).sees("5 win 17%", "#dock").sees("3 win 42%", "#dock").fits()


def test_a_game_from_the_practice_pack_is_played_to_its_end_by_taps(serve, phone):
    server, rng, steps = serve(), random.Random(1), set()
    game_id = server.start(GAME.id, "Ana", mode="full", enemy_die="red", seed=11)
    ana = phone(server).sit(game_id, "Ana").sees("Practice content")
    while not (match := server.table.games.get(game_id)).result:
        if match.state.phase not in steps:
            steps.add(match.state.phase)
            ana.fits()
        wanted = plain(GAME.bot(match.state, 0, match.questions[0], rng)) | {"seat": 0}
        buttons = ana.page.locator("#dock button[data-action]")
        actions = buttons.evaluate_all("(all) => all.map((each) => each.dataset.action)")
        ana.tap(buttons.nth([json.loads(each) for each in actions].index(wanted)))
    assert steps >= {"roll", "move", "door", "fight", "verdict", "keep"}
    ana.sees("Ana wins", within="#result").fits()
    assert int(ana.page.locator("[data-score='0']").inner_text()) == len(heroes(server, game_id)[0]["objects"]) > 0


@pytest.mark.parametrize("from_the_log", [False, True])
def test_a_new_rooms_level_is_mended_from_2_to_5(serve, phone, from_the_log):
    server = serve()
    game_id = server.act(server.start(GAME.id, "Ana", mode="box"), {"type": "enter"}, *new_room(2))["id"]
    ana = phone(server).sit(game_id, "Ana").sees("Draw 2 cards")
    ana.taps = 0
    if from_the_log:
        ana.tap(ana.page.locator(".log a").first).tap("New level 5 room").sees("to draw is now 5").tap("Mend it")
    else:
        ana.tap("Level 2: wrong level?").fits().tap(ana.page.get_by_label("Level 5", exact=True))
    ana.sees("Draw 5 cards", within="#dock")
    assert ana.taps <= 3


def test_a_wrong_death_is_mended_two_turns_later_though_a_new_character_was_set_up(serve, phone):
    server = serve()
    game_id, _ = wrong_death(server)
    server.act(game_id, roll(2), QUIET)
    ana = phone(server).sit(game_id, "Ana").fits().tap("Enter").tap("Lives: one more").tap("Gold: one more").fits()
    assert heroes(server, game_id)[0]["lives"] == 5
    server.act(game_id, roll(2), QUIET, roll(2), QUIET)
    ana.catch_up().taps = 0
    ana.tap("Fix").tap("Ana did not die in Room 1").sees("Ana: Gold is now 3, not 2.").fits().tap("Mend it")
    assert (things(heroes(server, game_id)[0]), ana.taps) == (THINGS, 3)


def test_the_defender_reads_who_won_rerolls_her_own_die_and_cannot_kill_the_other(serve, phone):
    server = serve()
    game_id = server.start(GAME.id, "Ana", "Bo", mode="box")
    server.act(game_id, {"type": "enter"}, *new_room(1), GO_ON, {"type": "enter"}, *visit(0))
    server.act(game_id, {"type": "attack", "rival": 0, "trait": "strength"}, roll(2), roll(5))
    ana = phone(server).sit(game_id, "Ana").sees("Ana wins, 8 to 5.", within="#dock").fits().tap("Reroll Ana's")
    assert server.game(game_id)["view"]["fight"]["dice"] == [2, 0]
    ana.tap_in(6).tap("Let it stand").tap("Take a gold").sees("Ana takes 1 gold", within="#picked-up").tap("Bo's sheet")
    assert ["died" in ana.page.locator(f"#sheet-{seat}").text_content() for seat in range(2)] == [True, False]


def test_a_shared_phone_keeps_the_sheet_until_the_next_player_stops(serve, phone):
    server = serve()
    game_id = server.start(GAME.id, "Ana", "Bo", mode="box")
    server.act(game_id, {"type": "enter", "seat": 0}, {"type": "enter", "seat": 1})
    table = phone(server).sit(game_id, "Everyone").tap_in(2).tap("Corridor, no fight").tap("Gold: one more")
    table.tap_in(3).tap("Gold: one more").tap("New level 1 room").tap("Lives: one less")
    assert [(each["gold"], each["lives"]) for each in heroes(server, game_id)] == [(3, 4), (1, 3)]


def test_rooms_pinned_on_a_photograph_are_tapped_on_another_phone_in_the_next_game(serve, phone, tmp_path):
    def tap_at(screen, within, across, down):
        photo = screen.page.locator(f"{within} .map img")
        box = photo.bounding_box()
        photo.click(position={"x": across * box["width"], "y": down * box["height"]})
        return screen.settle()

    Image.effect_noise((4000, 3000), 90).save(tmp_path / "board.jpg")
    server = serve()
    game_id = server.start(GAME.id, "Ana", mode="box")
    server.act(game_id, {"type": "enter"}, *new_room(2), enemy(1), *WIN)
    ana = phone(server).sit(game_id, "Ana").tap("Photograph your board")
    ana.page.locator("[data-board]").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"no"})
    ana.sees("cannot read that file").page.locator("[data-board]").set_input_files(tmp_path / "board.jpg")
    ana.sees("a new photograph", within="#recent").page.wait_for_function(
        "() => document.querySelector('.map img').complete"
    )
    assert ana.page.locator(".map img").evaluate("(photo) => photo.naturalWidth") == 1600
    tap_at(ana, "#dungeon", 0.25, 0.5).fits().tap("Pin Room 1").tap_in(3)
    tap_at(ana, "#dock", 0.75, 0.25).fits().tap("New level 4 room").sees("Draw 4 cards")
    assert len(json.dumps(server.api(f"games/{game_id}/export"))) < 20_000

    again = server.start(GAME.id, "Bo", mode="box")
    pins = [each["pin"] for each in server.act(again, {"type": "enter"}, roll(2))["view"]["rooms"]]
    assert pins == [pytest.approx([250, 500], abs=8), pytest.approx([750, 250], abs=8)]
    phone(server).sit(again, "Bo").fits().tap("Enter Room 2").sees("Draw 4 cards")
