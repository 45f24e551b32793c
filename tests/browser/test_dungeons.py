import random
from itertools import chain

from companion.engine import awaited, begin, listed, plain, play, questions
from companion.games.dungeons_dice_danger import GAME
from tests.games.dungeons_dice_danger.sheets import boss, dungeon, monster, pack_of, space, start
from tests.support.dungeons import room, slide, taps_for
from tests.support.phones import Wires
from tests.support.playing import roll
from tests.support.serving import until
from tests.support.video import SteppedVideo, write_throws

NAMES = ["Ana", "Bo", "Cy", "Di"]
COLOURS = ["white"] * 4 + ["black"]


def saved(server, printed):
    return server.api("packs", {"format": 1, "game": GAME.id, "name": "Mine", "dungeons": [printed]})["id"]


def four_phones(serve, phone, tmp_path, throws, printed=None, **options):
    video, wires = SteppedVideo(write_throws(tmp_path / "throws.mp4", throws, COLOURS)), Wires()
    server = serve(source=video, pin_factory=wires.factory)
    game_id = server.start(GAME.id, *NAMES, pack=printed and saved(server, printed), **options)
    phones = [phone(server, dark=seat == 1).sit(game_id, name) for seat, name in enumerate(NAMES)]
    for each in phones:
        each.taps = 0
    return server, game_id, phones, video, wires


def same_throw(seen, thrown):
    return (sorted(seen[:4]), seen[4]) == (sorted(thrown[:4]), thrown[4])


def test_paper_sheets_on_four_phones_take_no_tap_a_round_and_few_for_the_score(serve, phone, tmp_path):
    throws = [(5, 1, 2, 1, 4), (3, 3, 6, 2, 1), (4, 5, 6, 1, 6), (2, 2, 2, 5, 3), (6, 4, 1, 3, 2)]
    server, game_id, phones, video, wires = four_phones(serve, phone, tmp_path, throws, mode="box")
    for number, dice in enumerate(throws):
        until(lambda: wires.lit() == [max(number - 1, 0) % 4])  # noqa: B023
        assert video.next_throw().wait(60)
        for each in phones:
            each.sees(f"Round {number + 1}", within="#sums")
        assert same_throw(server.game(game_id)["view"]["dice"], dice)
        if number == 0:
            assert phones[2].page.locator("#sums .white b").all_inner_texts() == ["2", "7", "3", "6"]
            assert phones[2].fits().page.locator("#sums .with-black li").count() == 7
    assert [each.taps for each in phones] == [0] * 4

    phones[3].tap("End the game and score")
    sheets = [
        ("5", "0", "7", "−2"),
        ("12", "3", "0", "−6"),
        ("9", "0", "11", "0"),
        (None, "0", "2", "None is empty: I died"),
    ]
    phones[3].type("A higher number", "35").tap("OK")
    for each, totals in zip(phones, sheets, strict=True):
        for total in filter(None, totals):
            each.catch_up().fits().tap(total, within="#dock")
    for each in phones:
        each.sees("Bo wins", within="#result").fits()
        assert [each.page.locator(f"[data-score='{seat}']").inner_text() for seat in range(4)] == [
            "15",
            "36",
            "30",
            "85",
        ]
    assert [each.taps for each in phones] == [4, 4, 4, 8]


def test_a_table_screen_alone_scores_paper_sheets_and_shows_which_totals_are_missing(serve, phone):
    server = serve()
    game_id = server.start(GAME.id, "Ana", "Bo", mode="box")
    server.act(game_id, roll(5, 1, 2, 1, 4))
    screen = phone(server, width=820, height=1180).open(f"/games/{game_id}")
    screen.fits().sees("The first English rule book gets this wrong").tap("End the game and score")
    screen.tap("Enter their totals on this screen").tap("5", within="#dock")
    assert screen.page.locator("#breakdown td").all_inner_texts() == ["15\n5×3", *"?" * 9]
    for total in ("0", "7", "−2", "1", "0", "0", "0"):
        screen.tap(total, within="#dock")
    screen.sees("Ana wins with 15 points", within="#recent")


def test_the_lobby_lists_the_dungeons_and_offers_each_way_to_play_only_its_own_options(serve, phone):
    ana = phone(serve()).open(f"/new/{GAME.id}").type("Player 1", "Ana")

    def options():
        fields = ana.page.locator("#new-game [name^='options.']:not([type=radio]):visible")
        return [each.get_attribute("name").removeprefix("options.") for each in fields.all()]

    assert options() == ["mark_done"]
    ana.tap(ana.page.get_by_label("Phone sheets")).fits()
    assert options() == ["dungeon", "may_waive", "solo_rules"]
    ana.page.locator("select[name='options.dungeon']:enabled").select_option("The Sunken Lighthouse")
    ana.tap("Start").sees("The Sunken Lighthouse", within="#delve")


CRYPT = dungeon(
    *(start(f"s{number}", number, x=100 * number - 350) for number in range(4, 11)),
    space("gem", 8, "gem", "s4 s5", y=150),
    monster("rat", 2, [5, 6, 7], "s5 s6 s7 gem", x=200, y=200),
    space("chest", 7, "chest", "s7 rat", x=350, y=150),
    space("key", 9, "activating", "s8 chest boss", x=450, y=150),
    boss(4, [6, 7, 8], "s9 s10") | {"x": 600, "y": 200},
    endless=False,
)


def rehearsed(seed):
    """A game of bots, as each round's dice and each seat's actions, and its result."""
    rounds, rng, position = [], random.Random(seed), begin(GAME, NAMES, None, seed, pack_of(CRYPT))
    while asked := questions(GAME, position.state):
        seat = awaited(asked)[0]
        position = play(GAME, position, GAME.bot(position.state, seat, asked[seat], rng), seat)
        if (action := plain(position.action))["type"] == "roll":
            rounds.append((action["dice"], [[] for _ in NAMES]))
        else:
            rounds[-1][1][seat].append(action)
    return rounds, GAME.result(position.state)


def test_phone_sheets_on_four_phones_from_the_first_throw_to_the_score(serve, phone, tmp_path):
    rounds, result = next(game for game in map(rehearsed, range(100)) if len(game[0]) == 5)
    server, _, phones, video, wires = four_phones(serve, phone, tmp_path, [dice for dice, _ in rounds], CRYPT)
    for number, (dice, plans) in enumerate(rounds):
        until(lambda: wires.lit() == [number % 4])  # noqa: B023
        assert video.next_throw().wait(60)
        pending = until(lambda: server.api("tray")["pending"])
        assert pending["status"] == "ok" and same_throw(pending["roll"], dice)
        wires.press(server, "confirm")
        until(lambda: wires.lit() == [0, 1, 2, 3])
        hands = {
            seat: chain.from_iterable([taps_for(each.catch_up(), seat, action) for action in plans[seat]])
            for seat, each in enumerate(phones)
        }
        while hands:  # everyone at once: a phone taps while the others' pages are still catching up
            for seat in list(hands):
                phones[seat].settle()
                if (target := next(hands[seat], None)) is None:
                    del hands[seat]
                else:
                    target.click()
                    phones[seat].taps += 1

    for each in phones:
        each.sees(listed(NAMES[seat] for seat in result.winners), within="#result h2").fits()
        assert (
            tuple(int(each.page.locator(f"[data-score='{seat}']").inner_text()) for seat in range(4)) == result.scores
        )
    taps = sum(each.taps for each in phones) / (4 * len(rounds))
    print(f"{len(rounds)} rounds, {taps:.2f} taps a player a round")
    assert taps < 3


HALL = dungeon(
    start("a", 6),
    start("b", 3, x=150),
    start("nine", 9, x=250),
    space("chest", 3, "chest", "a", y=150),
    space("far-gem", 12, "gem", "a", x=150, y=150),
    space("bell", None, "note", x=250, y=150, note="<i>Ring</i> it", reward={"gems": 2}),
    monster("rat", 2, [6], "chest", x=100, y=300, name="<b>Rat</b>"),
    endless=False,
)


def in_the_hall(serve, phone):
    wires = Wires()
    server = serve(pin_factory=wires.factory)
    game_id = server.start(GAME.id, "Ana", "Bo", pack=saved(server, HALL))
    ana, bo = (phone(server).sit(game_id, name) for name in ("Ana", "Bo"))
    server.act(game_id, roll(5, 1, 2, 1, 4))
    return ana.catch_up(), bo.catch_up(), wires


def lit(phone, way="dice"):
    return {each.get_attribute("id").split("-", 2)[2] for each in phone.page.locator(f"#viewport .by-{way}").all()}


def test_a_charge_is_asked_for_and_a_choice_is_secret_and_can_be_taken_back(serve, phone):
    ana, bo, wires = in_the_hall(serve, phone)
    assert (lit(ana), lit(bo), lit(bo, "charge")) == ({"a", "b", "nine"}, {"a", "b"}, {"nine"})
    bo.tap(room(bo, 1, "nine")).fits().tap("Pay a charge (3 left)").tap(room(bo, 1, "b"))
    until(lambda: wires.lit() == [0])
    ana.catch_up().tap(room(ana, 0, "a")).tap(ana.page.get_by_role("button", name="Bo's sheet"))
    assert ana.page.locator("#viewport .full").count() == 0
    bo.tap("Take back").tap("Take back")
    until(lambda: wires.lit() == [0, 1])
    assert lit(bo, "charge") == {"nine"}
    assert ana.tap("Back to my sheet").page.locator("#viewport .full").count() == 1


def test_a_chest_a_torch_a_note_the_odds_and_a_mended_mark(serve, phone):
    ana, bo, _ = in_the_hall(serve, phone)
    ana.tap(room(ana, 0, "a")).tap(room(ana, 0, "chest")).fits().tap("2 torches")
    assert lit(ana, "torch") == {"far-gem", "rat"}
    ana.tap(room(ana, 0, "far-gem")).tap(room(ana, 0, "bell")).sees("<i>Ring</i> it", within="#picked").tap("Mark it")
    ana.tap("Done").sees("9", within="#party [aria-pressed=true]")
    bo.tap(room(bo, 1, "rat")).sees("<b>Rat</b>: 0 of 2 damage", within="#picked").tap("Close")
    bo.tap("Will my pairs fit next round?").sees("as the active player, a pair is unusable", within="#odds")
    bo.tap(room(bo, 1, "a")).tap(room(bo, 1, "b"))
    ana.catch_up().tap("Fix marks").sees("Tap a space to mark or clear it", within="#dock")
    ana.tap(room(ana, 0, "far-gem")).sees("marks on gem space 12 changed from 1 to 0", within="#recent")
    ana.tap(room(ana, 0, "rat")).tap("Damage: one more").tap("Damage: one more").sees("Ana wins", within="#result")


def test_the_map_has_finger_sized_spaces_pinches_pans_and_points_to_what_is_out_of_sight(serve, phone):
    server = serve()
    game_id = server.start(GAME.id, "Ana")
    ana = phone(server).sit(game_id, "Ana")
    server.act(game_id, roll(1, 3, 2, 3, 4))
    first, viewport = room(ana.catch_up(), 0, "a1"), ana.page.locator("#viewport")
    assert 44 <= first.bounding_box()["width"] < 50

    slide(ana, *([(180 - apart, 350), (180 + apart, 350)] for apart in range(40, 81, 10)))
    until(lambda: first.bounding_box()["width"] > 70)
    left = viewport.evaluate("box => box.scrollLeft")
    slide(ana, *([(x, 350)] for x in range(250, 149, -20)))
    until(lambda: viewport.evaluate("box => box.scrollLeft") > left)
    width = first.bounding_box()["width"]
    ana.tap("Will my pairs fit next round?")
    assert first.bounding_box()["width"] == width

    ana.open(f"/games/{game_id}").tap(ana.page.locator("#beyond button")).fits()
    assert (
        ana.page.locator("#viewport .lit").last.bounding_box()["y"] < ana.page.locator("#dock").bounding_box()["y"] - 44
    )


def test_one_phone_numbers_and_plays_every_seat_while_the_table_screen_shows_each_sheet(serve, phone):
    server = serve()
    game_id = server.start(GAME.id, "Ana", "Bo", dungeon="The Sunken Lighthouse")
    both, screen = phone(server).sit(game_id, "Everyone"), phone(server, width=1280).open(f"/games/{game_id}")
    both.fits().tap("5", within="#dock").tap("Let the app pick").tap("Let the app pick").tap_in(3, 3, 3, 4, 4)
    rng = random.Random(1)
    for seat in (0, 0, 1, 1):
        both.tap(room(both, seat, rng.choice(sorted(lit(both)))))
    assert screen.catch_up().fits().page.locator("#all-sheets .full").count() == 4
    assert screen.page.locator("#small-0-c2 .number").text_content() == "5"
