"""Tap the wrong step, and say what really happened."""

from tests.support.playing import roll

TAKE, STAY = {"type": "take"}, {"type": "stay"}


def line(screen, words):
    return screen.page.locator(".log a").filter(has_text=words).first


def places(server, game_id):
    return [diver["position"] for diver in server.game(game_id)["view"]["divers"]]


def test_a_chip_that_was_really_taken_is_mended_from_the_log(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "A", "B", "C", mode="box")
    server.act(game_id, roll(3, 3), STAY, roll(1, 1), STAY, roll(1, 2), STAY, roll(2, 3), STAY)
    server.act(game_id, roll(2, 2), TAKE, roll(2, 2), TAKE, roll(3, 3), TAKE)
    screen, other = (phone(server).open(f"/games/{game_id}") for _ in range(2))
    screen.tap("Whole log").fits().tap(screen.page.locator("[href$='step=8']")).fits().sees("Take the level 2 chip?")
    screen.tap("Take it").fits().sees("A: Space is now 16, not 17.")
    assert places(server, game_id)[0] == 17
    screen.tap("Mend it")
    other.sees("Mended:", within="#recent")
    assert (places(server, game_id)[0], screen.taps) == (16, 4)


def test_one_die_of_a_roll_is_mended_and_a_step_that_no_longer_fits_is_named(serve, phone):
    server = serve()
    game_id = server.act(server.start("deep-sea", "Ana", "Bo"), roll(3, 3), TAKE, roll(1, 1), STAY)["id"]
    bo = phone(server).sit(game_id, "Bo")
    bo.tap(line(bo, "Ana rolls")).tap(bo.page.locator("[name='dice.1'][value='1']")).tap("That was the roll")
    bo.sees("Ana rolls 3 + 1").tap("Mend it")
    assert (places(server, game_id), bo.taps) == ([4, 2], 5)
    bo.tap(line(bo, "Bo rolls")).tap("It did not happen").sees("1 later step would be left out").fits()
    bo.tap("Keep the board, and fix from here").sees("What was it?").fits()
    assert places(server, game_id) == [4, 2]


def test_a_forgotten_step_is_added(serve, phone):
    server = serve()
    game_id = server.act(server.start("deep-sea", "Ana", "Bo"), roll(3, 3), TAKE, roll(1, 1), STAY, roll(1, 2))["id"]
    ana = phone(server).open(f"/games/{game_id}")
    ana.tap(line(ana, "Ana rolls 1 + 2")).tap("Something came first").tap("Turn back").tap("Mend it")
    assert places(server, game_id) == [4, 2]


def test_a_score_is_mended_and_the_winner_changes_and_then_one_more_round_is_played(serve, phone):
    server = serve()
    game_id = server.start("score-pad", "Ana", "Bo", rounds=1)
    server.act(game_id, {"type": "score", "points": 9}, {"type": "score", "points": 5})
    screen = phone(server).open(f"/games/{game_id}")
    screen.tap(line(screen, "Ana scores 9")).type(screen.page.locator("#dock [name=points]"), "2")
    screen.tap(screen.page.locator("#dock form button.primary")).sees("Now Bo wins.").tap("Mend it")
    screen.sees("Bo wins", within="#result").sees("Bo wins with 5", within="#recent")
    assert screen.taps == 5
    screen.tap("Fix").tap("Play one more round").sees("Points for round 2?")


def test_a_correction_in_the_log_is_given_another_value(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    server.correct(game_id, "air", 10)
    server.act(game_id, roll(3, 3), TAKE, roll(1, 1), STAY)
    screen = phone(server).open(f"/games/{game_id}/log")
    screen.tap(line(screen, "Air changed")).type("Air", "20").tap("Save").sees("Air is now 19, not 9.").tap("Mend it")
    assert server.game(game_id)["view"]["air"] == 19
