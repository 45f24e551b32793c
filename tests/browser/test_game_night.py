import random

from playwright.sync_api import expect

from tests.support.phones import Wires
from tests.support.playing import roll
from tests.support.serving import until
from tests.support.video import SteppedVideo, write_throws

TAKE, STAY = {"type": "take"}, {"type": "stay"}


def play_out(server, game_id):
    rng, game = random.Random(2), server.game(game_id)
    while game["actions"]:
        game = server.act(game_id, rng.choice(game["actions"]))
    return game


def test_the_table_screen_needs_no_seat_and_shows_the_turn_the_last_roll_and_the_code(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    tv = phone(server, width=1920, height=1080).open(f"/games/{game_id}")
    server.act(game_id, roll(3, 1), TAKE)
    tv.sees("Bo", within="#now")
    assert [die.get_attribute("aria-label") for die in tv.page.locator("#now .die").all()] == ["3", "1"]
    for part in ("#sea", "#prompt", "#now", ".qr"):
        expect(tv.page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_spectator_joins_late_and_is_handed_a_seat(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    host = phone(server).sit(game_id, "Ana").tap_in(1, 1).tap("Take it").tap("Play for Bo here")
    late = phone(server)
    late.tap(late.page.locator(f"#game-{game_id}")).sees("Ana takes a level 1 chip.")
    expect(late.page.locator("#dock button")).to_have_count(0)
    host.tap("More").tap("Give up Bo's seat")
    late.tap("Bo", within="#seats").tap_in(3, 3)
    host.sees("Bo rolls 3 + 3")
    expect(host.page.locator("#dock button")).to_have_count(0)


def test_one_tap_starts_a_rematch_and_every_screen_follows_to_its_seat(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo", deepest_starts=True)
    ana, bo, tv = (
        phone(server).sit(game_id, "Ana"),
        phone(server).sit(game_id, "Bo"),
        phone(server).open(f"/games/{game_id}"),
    )
    play_out(server, game_id)
    for each in (ana, tv):
        each.catch_up()
    bo.catch_up().tap("Rematch")
    for each in (ana, bo, tv):
        each.sees("Dive 1 of 3")
    ana.settle().tap("Let the app roll", within="#dock")
    rematch, _ = server.api("games")["games"]
    assert (rematch["version"], rematch["options"]["deepest_starts"]) == (2, True)


def test_deep_seas_odds_are_off_until_asked_for_and_state_their_assumption(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    server.act(game_id, roll(2, 1), TAKE, roll(3, 3), STAY, {"type": "correct", "field": "air", "old": 24, "new": 0})
    ana = phone(server).sit(game_id, "Ana")
    assert "%" not in ana.page.locator("#odds").inner_text()
    ana.tap("What are my odds?").sees("67%", within="#odds").sees("the others stay where they are").fits()


def test_the_score_pad_with_counters_lights_and_any_number_of_dice(serve, phone, tmp_path):
    wires, video = Wires(), SteppedVideo(write_throws(tmp_path / "throws.mp4", [(6, 5, 4, 2, 1), (3, 6)]))
    server = serve(source=video, pin_factory=wires.factory)
    pad = phone(server)
    pad.tap(pad.page.get_by_role("link", name="Score pad")).type("Player 1", "Ana").type("Player 2", "Bo")
    pad.type("What are you playing?", "Golf").type("Rounds", "2").type("Counters", "lives").type("Dice", "5")
    pad.tap(pad.page.get_by_label("The lowest score wins")).fits().tap("Start").sees("Round 1 of 2")
    for total in (18, 9):
        assert video.next_throw().wait(60)
        pad.tap("Confirm", within="#dock").sees(f"= {total}", within="#dock")
    pad.tap("Bo's lives: one more").tap("Bo's lives: one more").type("Points", "7").fits().tap("Score")
    until(lambda: wires.lit() == [1])
    wires.press(server, "second")
    pad.catch_up().type("Points", "-2").tap("Score").type("Points", "6").tap("Score").sees("Ana wins", within="#result")
    assert server.game(server.api("tray")["game"])["view"]["counters"] == [[0], [2]]
    pad.open("/players").sees("won 1 of 1").sees("Golf").fits()
    pad.open("/dice").sees("Too few to tell. 7 of the 60").fits()
    with pad.page.expect_download() as saving:
        pad.open("/games").tap("Results as CSV")
    assert '"Golf"' in saving.value.path().read_text(encoding="utf-8-sig")


def test_a_game_in_the_history_is_replayed_step_by_step_and_charted(serve, phone):
    server = serve()
    game_id = server.act(server.start("deep-sea", "Ana", "Bo"), roll(2, 1), TAKE, roll(1, 2), TAKE)["id"]
    game = play_out(server, game_id)
    reader = phone(server).tap("History")
    reader.tap(reader.page.locator(f"#game-{game_id}")).tap("Replay").sees("Step 0 of").sees("25", within="#air")
    reader.tap("Step on").sees("Ana rolls 2 + 1", within="#dock").fits()
    reader.page.get_by_label("Step", exact=True).fill("4")
    reader.sees("24", within="#air").settle().tap("Step back").sees("25", within="#air")
    reader.tap("Close").tap("Chart").sees("Air").fits()
    assert reader.page.locator(".chart h2 b").all_inner_texts()[1:] == [str(each) for each in game["result"]["scores"]]
    assert server.game(game_id) == game
