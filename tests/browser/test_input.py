"""Nothing is played that nobody threw or meant."""

from playwright.sync_api import expect

from tests.support.phones import Wires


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
