"""What a player has typed outlasts a redraw, a look at another page and a correction."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_etchinstone import keys
from tests.support.calling import throw
from tests.support.playing import roll
from tests.support.serving import until


def field(phone, label):
    return phone.page.get_by_label(label, exact=True)


def correction(name, old, new):
    return {"type": "correct", "field": name, "old": old, "new": new}


@pytest.fixture
def room(serve, phone):
    """Ana has been in a room and opened its notes. It is Bo's turn."""
    server = serve()
    game_id = server.start("talisman-dungeon", "Ana", "Bo", mode="box")
    enemy = {"type": "meet", "trait": "strength", "value": 5}
    server.act(game_id, {"type": "enter"}, roll(2), {"type": "discover", "level": 4}, enemy, {"type": "evade"})
    ana = phone(server).sit(game_id, "Ana").tap("Name it, or note what stays")
    return server, game_id, ana, lambda: server.game(game_id)["view"]["rooms"][0]


def test_a_room_note_stays_under_the_fingers_while_another_player_moves(room):
    server, game_id, ana, stored = room
    ana.type("Note", "Heal")
    server.act(game_id, {"type": "enter"}, roll(3), {"type": "discover", "level": 2})
    ana.catch_up().page.keyboard.type("er")
    ana.tap("Save", within="[id='text-rooms.0.note']")
    until(lambda: stored()["note"] == "Healer")


def test_done_saves_a_rooms_name_and_note(room):
    _, _, ana, stored = room
    ana.type("Room name", "Kitchen").type("Note", "Healer").tap("Done")
    until(lambda: (stored()["name"], stored()["note"]) == ("Kitchen", "Healer"))
    ana.sees("Saved.", within="#toast")


def test_a_link_saves_a_room_note(room):
    _, _, ana, stored = room
    ana.type("Note", "Healer").tap("Fix")
    until(lambda: stored()["note"] == "Healer")


def test_of_two_notes_on_one_room_neither_is_lost_unasked(room):
    server, game_id, ana, stored = room
    ana.type("Note", "Healer")
    server.act(game_id, correction("rooms.0.note", "", "Witch"))
    ana.catch_up().tap("Save", within="[id='text-rooms.0.note']").sees("It is now “Witch”", within="#toast")
    ana.tap("Done").tap(ana.page.locator("#dungeon .room"))
    expect(field(ana, "Note")).to_have_value("Healer")
    assert stored()["note"] == "Witch"
    ana.tap("Save", within="[id='text-rooms.0.note']")
    until(lambda: stored()["note"] == "Healer")


@pytest.fixture
def card(serve, phone):
    """A card of Etchinstone is half entered."""
    server = serve()
    pack = server.api("packs", {"format": 1, "game": "etchinstone", "name": "Mine", "cards": [{"name": "Ash"}]})["id"]
    game_id = server.start("etchinstone", "Ana", mode="box", pack=pack)
    ana = phone(server).sit(game_id, "Ana")
    keys(ana, "Enemy 1", "7", "8", "1", "Lightning", "4", "None", "Name my hand").tap("Enter a card")
    return ana.type("Name", "Flint")


def test_a_half_entered_card_outlasts_a_fix_and_a_reload(card):
    card.page.reload()
    keys(card.settle().tap("Next"), "Shadow", "Attack", 5)
    card.tap("Fix").tap("Enemy 1").type("HP", "9").tap("Save").sees("Saved").tap("Back to the game").page.reload()
    keys(card.settle(), "Fire", "Move", 5, 5, 5, 5, "None", "Skip").tap("Remember it").sees("Flint at level 2")


def test_a_card_that_was_cancelled_does_not_come_back(card):
    card.tap("Cancel").tap("Enter a card")
    expect(field(card, "Name")).to_have_value("")


def test_a_card_that_was_remembered_does_not_come_back(card):
    keys(card.tap("Next"), "Shadow", "Attack", 5, "Fire", "Move", 5, 5, 5, 5, "None", "Skip")
    card.tap("Remember it").sees("Flint at level 2 is remembered.").tap("Enter a card")
    expect(field(card, "Name")).to_have_value("")


def test_names_for_a_new_game_outlast_a_look_at_the_rules_but_not_its_start(serve, phone):
    ana = phone(serve()).open("/new/deep-sea").type("Player 1", "Ana").type("Player 2", "Bo")
    ana.tap("How it works, and our rulings").open("/new/deep-sea").tap("Start").sees("Bo", within="#board")
    expect(field(ana.open("/new/deep-sea"), "Player 2")).to_have_value("")


def test_an_unsaved_fix_comes_back_and_still_erases_nobodys(serve, phone):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    ana = phone(server).sit(game_id, "Ana").tap("Fix").type("Air", "20").tap("Back to the game")
    server.act(game_id, correction("air", 25, 11))
    expect(field(ana.tap("Fix"), "Air")).to_have_value("20")
    ana.tap("Save", within="[id='form-air']").sees("It is now 11", within="#toast")


def test_a_number_keeps_the_focus_when_a_note_above_it_comes_and_goes(serve, phone):
    server = serve()
    game_id = server.start("dungeons-dice-danger", "Ana", "Bo", mode="box")
    server.act(game_id, roll(1, 2, 3, 4, 5), {"type": "end-game"})
    ana = phone(server).sit(game_id, "Ana").type("A higher number", "3")
    server.table.tray.offer(throw(1, 2))
    ana.sees("this throw is ignored")
    server.api("tray/move", {"game": server.start("deep-sea", "Cy", "Di")})
    expect(ana.page.locator("#dock .ignored")).to_have_count(0)
    ana.page.keyboard.type("5")
    expect(field(ana, "A higher number")).to_have_value("35")


def test_a_number_does_not_come_back_once_a_key_has_answered_in_its_place(serve, phone):
    server = serve()
    ana = phone(server).sit(server.start("etchinstone", "Ana", mode="box"), "Ana")
    keys(ana, "Enemy 1").type("Another number", "30").tap("7", within="#dock").tap("Back", within="#dock")
    expect(field(ana.sees("Its HP?"), "Another number")).to_have_value("")
