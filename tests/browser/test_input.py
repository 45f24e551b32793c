"""Nothing is played that nobody threw or meant."""

import pytest
from playwright.sync_api import expect

from tests.support.calling import throw
from tests.support.phones import Wires
from tests.support.playing import roll


def test_with_the_camera_out_no_confirm_is_marked_as_rolling_and_a_press_says_what_to_do(serve, phone):
    wires = Wires()
    server = serve(pin_factory=wires.factory)
    game_id = server.start("deep-sea", "Ana", "Bo")
    ana = phone(server).sit(game_id, "Ana")
    marker = ana.find("Let the app roll", within="#dock").locator(".wired")
    expect(marker).to_have_count(1)
    server.table.tray.report_camera("The camera is unplugged.")
    ana.catch_up()
    expect(marker).to_have_count(0)
    ana.tap(ana.page.locator("#press-confirm")).sees("The camera is out", within="#toast")
    wires.press(server, "confirm")
    ana.sees("no throw was read. Tap the dice in", within="#dock").fits()
    assert server.game(game_id)["version"] == 1


def face(phone, place, value):
    return phone.page.locator(f"#dock [name='dice.{place}'][value='{value}']")


@pytest.mark.parametrize("way", ["wired", "panel", "phone"])
def test_every_screen_shows_a_correction_and_every_confirm_plays_it(serve, phone, way):
    wires = Wires()
    server = serve(pin_factory=wires.factory)
    game_id = server.start("deep-sea", "Ana", "Bo")
    ana, bo = phone(server).sit(game_id, "Ana"), phone(server).sit(game_id, "Bo")
    server.table.tray.offer(throw(1, 1))
    bo.tap("Correct a die").tap(face(bo, 0, 2))
    ana.sees("Corrected by hand.").tap("Correct a die").tap(face(ana, 0, 3)).tap(face(ana, 1, 2)).fits()
    expect(face(bo.catch_up(), 0, 3)).to_be_checked()
    shown = bo.page.locator(".reading .die").evaluate_all("dice => dice.map((die) => die.ariaLabel)")
    assert shown == ["3", "2"]
    if way == "wired":
        wires.press(server, "confirm")
    else:
        bo.tap(bo.page.locator("#press-confirm") if way == "panel" else bo.find("Confirm", within="#dock"))
    ana.sees("Ana rolls 3 + 2")


def test_confirm_on_a_phone_that_is_behind_plays_the_correction(serve, phone):
    server = serve()
    bo = phone(server).sit(server.start("deep-sea", "Ana", "Bo"), "Bo")
    server.table.tray.offer(throw(1, 1))
    bo.catch_up().page.route("**/games/*", lambda route: route.abort())
    server.api("tray/correct", {"reading": server.api("tray")["pending"]["id"], "dice": [3, 3]})
    bo.tap("Confirm", within="#dock").page.unroute("**/games/*")
    bo.sees("Ana rolls 3 + 3")


def test_with_a_die_too_many_a_phone_confirms_the_faces_that_it_has_marked(serve, phone):
    server = serve()
    ana = phone(server).sit(server.start("deep-sea", "Ana", "Bo"), "Ana")
    server.table.tray.offer(throw(2, 3, 6))
    ana.sees("I see 3").tap("Confirm", within="#dock").sees("Ana rolls 2 + 3")


@pytest.mark.parametrize("button", ["#press-second", "#dock button:has(.wired.second)"], ids=["panel", "dock"])
def test_a_second_tap_within_half_a_second_of_reject_does_not_turn_back(serve, phone, button):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    version = server.act(game_id, roll(3, 3), {"type": "take"}, roll(1, 1), {"type": "stay"})["version"]
    server.table.tray.offer(throw(1, 1))
    ana = phone(server).sit(game_id, "Ana")
    ana.page.clock.install(time=0)
    ana.page.clock.pause_at(1)
    target = ana.page.locator(button)
    target.dispatch_event("click")
    expect(target).to_contain_text("Turn back")
    expect(ana.page.locator("body[data-unsettled]")).to_have_count(0)
    ana.page.clock.run_for(450)
    target.dispatch_event("click")
    ana.page.clock.resume()
    assert ana.settle().server.game(game_id)["version"] == version
    ana.tap(target)
    assert server.game(game_id)["view"]["divers"][0]["heading"] == "up"


@pytest.fixture
def power_offs(monkeypatch):
    """Stands in for the machine's power switch."""
    calls = []
    monkeypatch.setattr("companion.app.machine.Machine.shut_down", lambda machine: calls.append("off"))
    return calls


def test_a_second_tap_on_shut_down_does_not_power_off_the_next_boot(serve, phone, power_offs):
    server = serve(may_shut_down=True)
    owner = phone(server).open("/settings").tap("Shut down").tap("Shut the Pi down")
    server.stop()
    owner.tap("Shut the Pi down").sees("nothing was done", within="#toast")
    server.resume()
    expect(owner.page.locator("#connection")).to_be_hidden(timeout=30_000)
    assert power_offs == ["off"]


def test_a_request_that_is_unsafe_to_repeat_is_sent_once_when_its_answer_is_lost(serve, phone, power_offs):
    owner, sent = phone(serve(may_shut_down=True)).open("/settings"), []
    owner.page.route("**/shut-down", lambda route: (sent.append(route.request.url), route.abort()))
    owner.tap("Shut down").tap("Shut the Pi down").sees("may not have been done", within="#toast")
    assert len(sent) == 1


def test_such_a_request_does_not_outwait_a_restart_behind_one_that_is_retried(serve, phone, power_offs):
    server = serve(may_shut_down=True)
    game_id = server.start("deep-sea", "Ana", "Bo")
    owner = phone(server).open("/settings").tap("Shut down")
    server.stop()
    move = [f"/api/v1/games/{game_id}/actions", {"version": 1, "action": roll(1, 2)}]
    owner.page.evaluate("async (move) => { (await import('/static/outbox.js')).send(...move) }", move)
    owner.tap("Shut the Pi down").sees("nothing was done", within="#toast")
    server.resume()
    expect(owner.page.locator("#connection")).to_be_hidden(timeout=30_000)
    assert (server.game(game_id)["version"], power_offs) == (2, [])
