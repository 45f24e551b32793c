"""What every game's page does, shown on Deep Sea Adventure."""

import cv2
import pytest
from playwright.sync_api import expect

from hardware import video_frames
from tests.support.calling import throw
from tests.support.playing import roll
from tests.support.serving import until
from tests.support.video import write_throws

TAKE, STAY = {"type": "take"}, {"type": "stay"}


@pytest.fixture
def table(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    return server, game_id, phone(server).sit(game_id, "Ana")


def diver(server, game_id, seat=0):
    return server.game(game_id)["view"]["divers"][seat]


def test_one_phone_plays_every_seat_with_dice_tapped_in_or_rolled_by_the_app(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    only = phone(server, dark=True).sit(game_id, "Everyone").fits()
    only.tap_in(3, 1).sees("Ana rolls 3 + 1 and swims 4 to space 4.").tap("Take it")
    only.tap("Let the app roll").sees("Bo rolls")
    only.tap("Undo").sees("Bo rolls", within="#undo").fits().tap(only.page.locator("#undo"))
    assert diver(server, game_id, 1)["position"] == 0


def test_a_photograph_goes_through_the_real_reader(table, tmp_path):
    server, game_id, ana = table
    *_, (frame, _) = video_frames(write_throws(tmp_path / "throw.mp4", [(3, 2)]))
    cv2.imwrite(str(tmp_path / "dice.jpg"), frame)
    (tmp_path / "notes.jpg").write_text("not a picture")
    ana.page.locator("#dock [type=file]").set_input_files(tmp_path / "notes.jpg")
    ana.sees("picture", within="#toast").settle()
    ana.page.locator("#dock [type=file]").set_input_files(tmp_path / "dice.jpg")
    ana.tap("Confirm", within="#dock")
    assert diver(server, game_id)["position"] == 5


def test_any_phone_corrects_a_die_before_confirming(table, phone):
    server, game_id, ana = table
    bo = phone(server).sit(game_id, "Bo")
    server.table.tray.offer(throw(1, 2, doubt="A die is cocked."))
    bo.sees("Unsure. A die is cocked.").tap("Correct a die").fits()
    bo.tap(bo.page.locator("[name='dice.0'][value='3']")).tap("Confirm", within="#dock")
    ana.sees("Ana rolls 3 + 2")


def test_the_pages_panel_stands_in_for_the_buttons_and_lights(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    screen = phone(server).open(f"/games/{game_id}").sees("Join this table")
    confirm, second = screen.page.locator("#press-confirm"), screen.page.locator("#press-second")
    screen.tap(confirm).sees("Take it", within="#panel").tap(second)
    expect(screen.page.locator(".led.lit")).to_have_text("B")
    second.click(delay=1200)
    expect(screen.page.locator(".led.lit")).to_have_text("A")


def test_a_double_tap_makes_one_move(serve, phone):
    server = serve()
    game_id = server.act(server.start("deep-sea", "Ana", "Bo"), roll(1, 1))["id"]
    only = phone(server).sit(game_id, "Everyone")
    only.find("Leave it", within="#dock").evaluate("(button) => { button.click(); button.click() }")
    only.settle()
    assert server.game(game_id)["version"] == 3
    expect(only.page.locator("#toast")).to_be_hidden()


def test_a_phone_keeps_its_seat_and_its_unsaved_tap_through_a_restart(table):
    server, game_id, ana = table
    ana.tap_in(1, 2)
    server.stop()
    ana.sees("Disconnected", within="#connection").find("Take it", within="#dock").click()
    ana.sees("Not saved yet", within="#connection")
    server.resume()
    ana.sees("Ana takes a level 1 chip.")
    expect(ana.page.locator("#connection")).to_be_hidden(timeout=30_000)
    server.act(game_id, roll(1, 1), STAY)
    ana.page.reload()
    ana.settle().tap("Turn back", within="#dock")
    assert diver(server, game_id)["heading"] == "up"


def test_a_tap_whose_answer_is_lost_counts_once(table):
    server, game_id, ana = table
    ana.page.route("**/actions", lambda route: route.abort(), times=1)
    sent = []
    ana.page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json))
    ana.tap("Let the app roll", within="#dock")
    assert sent[0] == sent[1]
    assert server.api(f"games/{game_id}/actions", sent[0])["version"] == 2


def test_a_sleeping_phone_hangs_up_and_catches_up_without_a_question(table):
    server, game_id, ana = table
    sleep = """(asleep) => {
        Object.defineProperty(document, "hidden", { value: asleep, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    ana.catch_up().page.evaluate(sleep, True)
    until(lambda: server.companion._server.task_dispatcher.active_count == 0)
    server.act(game_id, roll(1, 1), TAKE, roll(1, 1), STAY)
    ana.page.evaluate(sleep, False)
    ana.sees("24", within="#air")


def test_a_redraw_keeps_half_typed_input_and_an_edit_erases_nobodys(table):
    server, game_id, ana = table
    ana.tap("Fix").tap("Names").type("Seat 2", "Bob").type("Air", "20")
    server.act(game_id, roll(1, 1), STAY, {"type": "correct", "field": "air", "old": 25, "new": 11})
    ana.catch_up().sees("Ana took the level 1 chip").fits()
    expect(ana.page.get_by_label("Air", exact=True)).to_be_focused()
    ana.tap("Save", within="[id='form-air']").sees("It is now 11", within="#toast")
    ana.tap("Save", within="[id='form-names.1']").sees("Saved", within="#toast")
    assert (server.game(game_id)["players"], server.game(game_id)["view"]["air"]) == (["Ana", "Bob"], 11)


def test_the_corrections_form_sets_up_a_game_that_is_under_way(table):
    server, game_id, ana = table
    ana.tap("Fix").tap("Trail").tap("Remove Spaces 9").tap("Save", within="[id='form-trail']").sees("Saved")
    carrying = "[id='form-divers.0.carrying']"
    ana.tap(ana.page.locator("summary", has_text="Ana")).tap("Add one", within=carrying)
    ana.page.get_by_label("Carrying 1", exact=True).select_option(label="level 2 chip")
    ana.fits().tap("Save", within=carrying)
    until(lambda: diver(server, game_id)["carrying"] == [{"levels": [2]}])
    assert len(server.game(game_id)["view"]["trail"]) == 31


def test_a_phone_is_told_of_its_turn_once(table):
    server, game_id, ana = table
    ana.page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => ++buzzes }")
    server.act(game_id, roll(1, 1), STAY)
    assert ana.catch_up().page.title() == "Deep Sea Adventure"
    for step in (roll(1, 1), STAY, roll(1, 1), {"type": "correct", "field": "air", "old": 25, "new": 11}):
        server.act(game_id, step)
        ana.catch_up()
    assert (ana.page.title(), ana.page.evaluate("buzzes")) == ("Your turn · Deep Sea Adventure", 1)


def test_a_saved_game_opens_again_from_its_file(table):
    server, game_id, ana = table
    server.act(game_id, roll(3, 3), TAKE)
    with ana.page.expect_download() as saving:
        ana.tap("More").fits().tap("Save this game as a file")
    ana.open("/games").fits().page.locator("[type=file]").set_input_files(saving.value.path())
    ana.sees("Ana takes a level 1 chip.")
    assert game_id not in ana.page.url
