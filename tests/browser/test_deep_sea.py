from tests.support.phones import Wires
from tests.support.serving import until
from tests.support.video import SteppedVideo, write_throws

NAMES = ["Ana", "Bo", "Cy"]


def camera(tmp_path, throws):
    return SteppedVideo(write_throws(tmp_path / "throws.mp4", throws))


def throw(server, video, dice):
    assert video.next_throw().wait(60)
    pending = until(lambda: server.api("tray")["pending"])
    assert (pending["status"], sorted(pending["roll"])) == ("ok", sorted(dice))


def test_three_dives_on_three_phones_with_the_real_reader_and_a_wired_confirm(serve, phone, tmp_path):
    # Each dive: all swim down and take a chip; all turn back and get home.
    # 1. Ana 2, Bo 3, Cy 4: level 1. Cy is last back.
    # 2. Five level 1 chips are left. Cy 6 and Ana 7: level 2. Bo 2: level 1. Cy needs two rolls to get back.
    # 3. Cy 2 and Bo 4: level 1. Ana 6: level 2.
    dives = [
        ([(0, 1, 1), (1, 1, 1), (2, 1, 1)], [(0, 3, 3), (1, 3, 2), (2, 3, 3)], [3, 1, 0]),
        ([(2, 3, 3), (0, 3, 3), (1, 1, 1)], [(2, 2, 1), (0, 3, 3), (1, 2, 2), (2, 3, 3)], [7, 2, 5]),
        ([(2, 1, 1), (0, 3, 2), (1, 1, 2)], [(2, 2, 3), (0, 3, 3), (1, 3, 3)], [4, 3, 2]),
    ]
    video = camera(tmp_path, [dice for down, up, _ in dives for _, *dice in down + up])
    wires = Wires()
    server = serve(source=video, pin_factory=wires.factory)
    phones = [phone(server) for _ in NAMES]
    for each, name in zip(phones, NAMES, strict=True):
        each.type("Your name", name).tap("Save")
    ana = phones[0].tap(phones[0].page.get_by_role("link", name="Deep Sea Adventure"))
    ana.tap("+ Bo").tap("+ Cy").tap("Start")
    for each in phones:
        each.sees("Dive 1 of 3")

    def turn(seat, dice):
        until(lambda: wires.lit() == [seat])
        throw(server, video, dice)
        until(lambda: wires.status() == 1)
        for each in phones:
            each.page.locator("#dock .pending img").wait_for()
        wires.press(server, "confirm")

    for down, up, values in dives:
        for seat, *dice in down:
            turn(seat, dice)
            phones[seat].catch_up().tap("Take it", within="#dock")
        for number, (seat, *dice) in enumerate(up):
            if number < 3:
                phones[seat].catch_up().tap("Turn back", within="#dock")
            turn(seat, dice)
            if server.api("tray")["buttons"].get("confirm", "").startswith(("Take", "Drop")):
                wires.press(server, "second")
        for each, value in zip(phones, values, strict=True):
            each.catch_up().fits().tap(str(value), within="#dock")

        if server.game(server.api("tray")["game"])["view"]["between"]:
            phones[0].catch_up().sees("Safely back").fits()
            wires.press(server, "confirm")

    until(lambda: wires.lit() == [] and wires.status() == 0)
    for each in phones:
        each.sees("Ana wins", within="#result").fits()
        assert [each.page.locator(f"[data-score='{seat}']").inner_text() for seat in range(3)] == ["14", "6", "7"]


def test_a_dive_with_the_two_buttons_alone_and_a_forgotten_take_mended_later(serve, phone, tmp_path):
    throws = [(2, 1), (1, 2), (1, 1), (1, 1), (1, 1), (3, 3), (3, 3)]
    video, wires, dice = camera(tmp_path, throws), Wires(), iter(throws)
    server = serve(source=video, pin_factory=wires.factory)
    game_id = server.start("deep-sea", "Ana", "Bo")
    screen = phone(server).open(f"/games/{game_id}")

    def play(*steps):
        for step in steps:
            if step == "throw":
                throw(server, video, next(dice))
            wires.press(server, "confirm" if step == "throw" else step)

    play("throw", "second")  # Ana lifts the chip on space 3, and presses the wrong button
    play("throw", "confirm")  # Bo takes on 4
    play("throw", "second")  # Ana to 6
    play("throw", "second")  # Bo to 5
    screen.catch_up().tap("Fix").tap("Ana took the level 1 chip on space 3")
    screen.sees("Air is now 22, not 24.").tap("Mend it")
    assert screen.taps <= 5
    view = server.game(game_id)["view"]
    assert [(diver["position"], len(diver["carrying"])) for diver in view["divers"]] == [(5, 1), (6, 1)]

    play("second", "throw", "second")  # Ana turns back, to 4
    wires.press(server, "second", seconds=1.5)  # held: her "keep everything" is undone
    screen.sees("Drop something on this blank?")
    play("second", "second", "throw", "throw")  # Bo turns back and gets home; so does Ana
    play("confirm", "confirm")  # each turns a chip
    screen.sees("Dive 2 of 3")
    assert [len(diver["kept"]) for diver in server.game(game_id)["view"]["divers"]] == [1, 1]
