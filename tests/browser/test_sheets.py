"""Score sheets on a phone."""

import pytest

from tests.support.phones import Wires
from tests.support.playing import roll
from tests.support.serving import until
from tests.support.table_screen import FAULTS, NAMES, SCREENS
from tests.support.video import SteppedVideo, write_throws


def at_the_tray(serve, phone, tmp_path, sheet, players, throws):
    """A game that was started from the lobby, and a way to throw and press the wired Confirm."""
    wires, video = Wires(), SteppedVideo(write_throws(tmp_path / "throws.mp4", throws))
    server = serve(source=video, pin_factory=wires.factory)
    pad = phone(server).open("/new/score-pad")
    for seat, name in enumerate(players, 1):
        pad.type(f"Player {seat}", name)
    pad.tap(pad.page.get_by_label(sheet, exact=True)).fits().tap("Start").taps = 0

    def throw():
        assert video.next_throw().wait(60)
        until(lambda: server.api("tray")["pending"])
        stale = pad.catch_up().page.locator("""[data-action*='"take"'], [data-action*='"bank"']""")
        assert stale.count() == 0  # those would score the throw before this one
        wires.press(server, "confirm")
        return pad.catch_up()

    return pad, throw


def test_yatzy_to_the_end_at_one_tap_a_turn(serve, phone, tmp_path):
    turns = {
        **{
            f"{name}: {3 * face}": [(face, face, face, face % 6 + 1, (face + 2) % 6 + 1)]
            for face, name in enumerate(("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"), 1)
        },
        "One pair: 10": [(5, 5, 1, 2, 3)],
        "Two pairs: 20": [(6, 6, 4, 4, 1)],
        "Three of a kind: 0": [(1, 2, 2, 4, 6)],
        "Four of a kind: 12": [(3, 3, 3, 3, 5)],
        "Small straight: 15": [(1, 2, 3, 4, 5)],
        "Large straight: 20": [(6, 2, 3, 4, 5)],
        "Chance: 17": [(1, 1, 4, 5, 6)],
        "Full house: 19": [(5, 5, 3, 3, 1), (3,)],
        "Yatzy: 50": [(6, 6, 6, 1, 2), (6, 3), (6,)],
    }
    pad, throw = at_the_tray(
        serve, phone, tmp_path, "Yatzy", ["Ana"], [each for turn in turns.values() for each in turn]
    )
    for row, turn in turns.items():
        throw()
        for _ in turn[1:]:
            throw().sees("Which did you keep?").fits().tap(pad.page.locator(".keeps button").first)
        pad.tap(f"Take {row}")
    pad.sees("Ana wins", within="#result").sees("276", within="#result").fits()
    assert pad.taps == len(turns) + 3


def test_farkle_to_the_end_at_one_tap_a_turn(serve, phone, tmp_path):
    turns = [
        [(1, 1, 1, 2, 3, 4), (5, 2, 3)],
        [(2, 3, 4, 6, 6, 2)],
        [(2, 2, 2, 3, 3, 3), (4, 4, 4, 4, 4, 4), (1, 2, 3, 4, 5, 6), (6, 6, 6, 6, 6, 2)],
        [(5, 5, 5, 1, 2, 3), (2, 4)],
    ]
    pad, throw = at_the_tray(serve, phone, tmp_path, "Farkle", ["Ana", "Bo"], [each for turn in turns for each in turn])
    for turn, bank in zip(turns, ("Bank 1050", None, "Bank 9000", None), strict=True):
        for _ in turn:
            throw()
        if bank:
            pad.fits().tap(bank, within="#dock")
    pad.sees("Ana wins", within="#result").sees("10050", within="#result")
    assert pad.taps == 2


def test_a_new_sheet_of_five_rows_and_its_cells_in_any_order(serve, phone):
    pad, rows = phone(serve()), ["Birds", "Goals", "Eggs", "Food", "Cards"]
    pad.tap(pad.page.get_by_role("link", name="Score pad")).tap("Make a new sheet").type("Name", "Aviary").tap("Rows")
    for row in rows:
        pad.tap("Add to Rows").page.keyboard.type(row)
    pad.fits().tap("Play")
    assert pad.taps - len("Aviary") <= 15
    pad.type("Player 1", "Ana").type("Player 2", "Bo").tap("Start").sees("Aviary")
    pad.tap("Bo, Eggs: empty").page.keyboard.type("300+500")
    pad.fits().tap("Write").tap("Bo, Eggs: 800").tap("Rub out").find("Bo, Eggs: empty").wait_for()


def test_a_forgotten_row_is_moved_up_above_its_subtotal(serve, phone):
    server = serve()
    rows = [{"name": "Eggs"}, {"name": "Sum", "formula": "above", "counts": False}]
    owned = server.api("packs", {"format": 1, "game": "score-pad", "name": "Birds", "rows": rows})
    editor = phone(server).open(f"/packs/{owned['id']}").tap("Rows").tap("Add to Rows")
    editor.page.keyboard.type("Food")
    editor.tap("Move up").fits().tap("Save").sees("Saved.")
    assert [row["name"] for row in server.api(f"packs/{owned['id']}")["pack"]["rows"]] == ["Eggs", "Food", "Sum"]


def test_confirm_writes_what_is_typed_and_the_field_keeps_its_focus(serve, phone):
    wires = Wires()
    server = serve(pin_factory=wires.factory)
    game_id = server.start("score-pad", *NAMES)
    pad = phone(server).open(f"/games/{game_id}").type("Points", "25").sees("Score 25", within="#panel")
    wires.press(server, "confirm")
    pad.catch_up().sees("Bartholomew", within="#dock")
    for typed, following in (("7", "Cy"), ("8", "Dimitra")):
        pad.page.keyboard.type(f"{typed}\n")
        pad.sees(following, within="#dock").settle()
    pad.type("Points", "9").tap(pad.page.locator("#press-confirm")).fits()
    assert server.game(game_id)["view"]["rounds"][0][:5] == [25, 7, 8, 9, None]
    assert pad.page.locator("#rounds th").first.bounding_box()["height"] < 48


@pytest.mark.parametrize(("sheet", "dice"), [("yatzy", (1, 2, 3, 3, 5)), ("farkle", (1, 2, 3, 3, 5, 5)), ("race", ())])
def test_the_table_screen_holds_a_sheet_for_eight(serve, phone, sheet, dice):
    server = serve()
    game_id = server.start("score-pad", *NAMES, pack=f"shipped-score-pad-{sheet}")
    server.act(game_id, *[{"type": "score", "points": 12}] * 60 * bool(dice), *[roll(*dice)] * bool(dice))
    for size in SCREENS:
        assert phone(server, **size).open(f"/games/{game_id}").page.evaluate(FAULTS) == []
