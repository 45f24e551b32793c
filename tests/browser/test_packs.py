import json

import pytest
from playwright.sync_api import expect

from companion.games import GAMES
from tests.support.bids import BIDS
from tests.support.packs import edit
from tests.support.serving import until

MINE = {"format": 1, "game": "bids", "name": "Mine", "prizes": [{"name": "Ring", "worth": 4}, {"name": "Cup"}]}


def editing(serve, phone):
    """A server, its one pack's id, and a phone that has the Ring open in the editor."""
    server = serve(games=[BIDS])
    pack_id = server.api("packs", MINE)["id"]
    return server, pack_id, phone(server).open(f"/packs/{pack_id}").tap("Prizes (2)").tap("Ring")


def worths(pack):
    return {prize["name"]: prize["worth"] for prize in pack["prizes"]}


def field(owner, label, place=0):
    return owner.page.get_by_label(label, exact=True).nth(place)


def own_pack(server):
    return server.api(f"packs/{server.api('packs')['packs'][0]['id']}")


def test_a_pack_is_written_on_the_phone_exported_and_imported(serve, phone):
    server = serve(games=[BIDS])
    owner = phone(server).tap("Packs").fits().tap("New pack")
    owner.tap("Prizes (0)").tap("Add to Prizes").page.keyboard.type("Crown")
    owner.type("Worth", "500").tap("moon").tap("sun").tap("moon").tap("Remove sun").tap(owner.page.get_by_label("Rare"))
    owner.fits().tap("Save").sees("Crown, Worth: expected a whole number <= 99")
    owner.page.reload()
    owner.tap("Prizes (1)").tap("Crown").type("Worth", "50").tap("Save").sees("Saved", within="#toast")
    saved = own_pack(server)
    assert saved["pack"]["prizes"] == [{"name": "Crown", "worth": 50, "marks": ["moon", "moon"], "rare": True}]

    with owner.page.expect_download() as export:
        owner.tap("Export")
    owner.tap("Delete this pack").sees("bring it back for 30 days").tap("Delete it").sees("Import a pack file")
    owner.page.locator("[type=file]").set_input_files(export.value.path())
    owner.sees("Prizes (1)")
    assert own_pack(server)["pack"] == saved["pack"]


def test_a_save_keeps_and_shows_what_was_changed_elsewhere(serve, phone):
    server, pack_id, owner = editing(serve, phone)
    owner.type(field(owner, "Name", 1), "Band")
    edit(server, pack_id, {"prizes.0.worth": 9})
    owner.catch_up().tap("Save").sees("Saved", within="#toast")
    expect(field(owner, "Worth")).to_have_value("9")
    assert worths(own_pack(server)["pack"]) == {"Band": 9, "Cup": 1}
    assert owner.page.evaluate("localStorage.length") == 0


def test_an_idle_form_follows_the_pack_and_keeps_its_caret(serve, phone):
    server, pack_id, owner = editing(serve, phone)
    field(owner, "Worth").focus()
    edit(server, pack_id, {"prizes.0.name": "Band"})
    expect(field(owner, "Name", 1)).to_have_value("Band")
    expect(field(owner, "Worth")).to_be_focused()


def test_a_save_waits_for_the_table_and_takes_along_what_is_typed_meanwhile(serve, phone):
    server, pack_id, owner = editing(serve, phone)
    edit(server, pack_id, {"name": "Ours"})
    owner.tap("Add to Prizes").page.keyboard.type("Crown")
    server.stop()
    owner.tap("Save").sees("Not saved yet", within="#connection").type(field(owner, "Name", 2), "Tiara")
    server.resume()
    owner.sees("Saved", within="#toast")
    expect(field(owner, "Name")).to_have_value("Ours")
    assert worths(own_pack(server)["pack"]) == {"Ring": 4, "Cup": 1, "Tiara": 1}


def test_a_clash_shows_both_values_and_its_answer_reaches_the_form(serve, phone):
    server, pack_id, owner = editing(serve, phone)
    owner.type("Worth", "5")
    edit(server, pack_id, {"prizes.0.worth": 9})
    owner.tap("Save").sees("Ring, Worth was changed in two places", within=".clash").fits()
    expect(field(owner, "Worth")).to_have_value("9")
    owner.type(field(owner, "Name"), "Typed since").tap("5 saved later")
    expect(field(owner, "Worth")).to_have_value("5")
    expect(owner.page.locator(".clash")).to_have_count(0)
    assert own_pack(server)["pack"]["name"] == "Typed since"


def test_export_and_a_copy_include_unsaved_edits_and_faulty_ones_stop_both(serve, phone):
    server, _, owner = editing(serve, phone)
    owner.type("Worth", "500").tap("Make a copy").sees("expected a whole number <= 99", within="#toast")
    expect(field(owner, "Worth")).to_have_value("500")
    assert len(server.api("packs")["packs"]) == 2
    with owner.page.expect_download() as export:
        owner.type("Worth", "50").tap("Export")
    assert worths(json.loads(export.value.path().read_text()))["Ring"] == 50
    with owner.page.expect_navigation():
        owner.type("Worth", "60").find("Make a copy").click()
    assert (own_pack(server)["pack"]["name"], worths(own_pack(server)["pack"])["Ring"]) == ("Mine (copy)", 60)


def test_discarding_shows_the_pack_as_it_now_is(serve, phone):
    server, pack_id, owner = editing(serve, phone)
    owner.type("Worth", "500")
    edit(server, pack_id, {"prizes.0.worth": 9})
    owner.catch_up().tap("Discard")
    expect(field(owner, "Worth")).to_have_value("9")
    assert owner.page.evaluate("localStorage.length") == 0


def test_an_earlier_version_is_brought_back(serve, phone):
    server, pack_id, owner = editing(serve, phone)
    owner.tap("Remove").tap("Save").tap("Earlier versions").sees("No. 1: 2 entries").fits()
    assert "UTC" not in owner.page.locator("#version-1 time").inner_text()
    owner.tap("Bring back").sees("Prizes (2)").sees("No. 2: 1 entry")
    assert worths(server.api(f"packs/{pack_id}")["pack"]) == {"Ring": 4, "Cup": 1}


def test_a_copy_of_a_practice_pack_can_stop_being_practice(serve, phone):
    server = serve(games=[BIDS])
    owner = phone(server).open(f"/packs/{server.api('packs/practice-bids/copy', {})['id']}")
    owner.tap(owner.page.get_by_label("Practice content")).fits().tap("Save").sees("Saved", within="#toast")
    assert server.game(server.start("bids", "Ana", "Bo", mode="box"))["pack"]["name"] == "Practice (copy)"


def left_by_release_1(owner, pack_id, version):
    left = {"version": version, "pack": MINE | {"prizes": [{"name": "Band", "worth": 4}, {"name": "Cup", "worth": 2}]}}
    owner.page.evaluate("pair => localStorage.setItem(...pair)", [f"/api/v1/packs/{pack_id}", json.dumps(left)])
    return owner.open(f"/packs/{pack_id}").tap("Prizes (2)").sees("Band")


def test_work_that_the_first_release_left_unsaved_opens_and_merges(serve, phone):
    server, pack_id, owner = editing(serve, phone)
    edit(server, pack_id, {"prizes.0.worth": 9})
    left_by_release_1(owner, pack_id, 1).tap("Save").sees("Saved", within="#toast")
    assert worths(own_pack(server)["pack"]) == {"Band": 9, "Cup": 2}


def test_such_work_overwrites_nothing_if_its_version_is_no_longer_kept(serve, phone):
    server, pack_id, owner = editing(serve, phone)
    edit(server, pack_id, {"prizes.0.worth": 9, "prizes.1.worth": 7})
    left_by_release_1(owner, pack_id, 99).tap("Save")
    (clash,) = until(lambda: own_pack(server)["clashes"])
    assert (clash["what"], clash["kept"], clash["other"]) == ("Cup, Worth", "7", "2")
    assert worths(own_pack(server)["pack"]) == {"Ring": 9, "Band": 4, "Cup": 7}


def test_a_running_game_offers_an_edit_and_asks_about_a_clash(serve, phone):
    server = serve(games=[BIDS])
    pack_id = server.api("packs", MINE)["id"]
    game_id = server.start("bids", "Ana", "Bo", pack=pack_id)
    player = phone(server).sit(game_id, "Everyone")
    edit(server, pack_id, {"prizes.1.worth": 7})
    server.act(game_id, {"type": "learn", "prize": {"name": "Cup", "worth": 2}})
    player.sees("Cup, Worth was changed in two places").fits().tap("7 in the pack now")
    player.sees("Cup, Worth: 7, not 2.", within="#edits").fits().tap("Use it in this game")
    assert worths(server.game(game_id)["view"]) == {"Ring": 4, "Cup": 7}


def test_the_editor_opens_every_part_of_every_practice_pack(serve, phone):
    server = serve()
    owner = phone(server)
    for game in (game for game in GAMES if game.practice_pack):
        copy = server.api(f"packs/practice-{game.id}/copy", {})
        owner.open(f"/packs/{copy['id']}?editor=form").type("Name", "Renamed")
        for _ in range(5):
            owner.page.evaluate(
                """[...document.querySelectorAll("#editor details:not([open]) > summary")]
                    .filter((each) => each.parentNode.parentNode.firstChild === each.parentNode
                                   || each.parentNode.parentNode.querySelector(":scope > :not(details)"))
                    .forEach((each) => each.click())"""
            )
        expect(owner.page.locator("#editor textarea")).to_have_count(0)
        owner.fits().tap("Save").sees("Saved", within="#toast")
        assert server.api(f"packs/{copy['id']}")["pack"] == copy["pack"] | {"name": "Renamed"}


def test_a_field_in_error_is_unfolded_marked_and_named_by_its_label(serve, phone):
    _, _, owner = editing(serve, phone)
    owner.tap("Add to Prizes").tap("Prizes 3").tap("Prizes (3)").tap("Save").sees("Prizes 3, Name: it cannot be empty.")
    name = field(owner, "Name", 2)
    expect(name).to_have_attribute("aria-invalid", "true")
    expect(name).to_be_in_viewport()
    owner.fits().page.keyboard.type("ring")
    expect(owner.page.locator("[aria-invalid]")).to_have_count(0)
    owner.tap("Save").sees("ring, Name: an earlier entry has that name.")
    owner.type(name, 'Ring ("old"), no. 2: gold').type(field(owner, "Worth", 1), "500").tap("Save")
    expect(field(owner, "Worth", 1)).to_have_attribute("aria-invalid", "true")


@pytest.mark.parametrize(
    ("game", "path", "value", "told"),
    [
        ("etchinstone", "cards.1.levels.1.level", 1, ", Levels: two entries have the level 1."),
        ("reckoners", "epics.7.research", 500, ", Research: expected"),
        ("talisman-dungeon", "deck.3.name", "", "Adventure cards 4, Name: it cannot be empty."),
        ("dungeons-dice-danger", "dungeons.1.monsters.0.boxes", 0, ", boxes: expected a whole number >= 1."),
    ],
)
def test_each_games_editor_finds_what_is_refused(serve, phone, game, path, value, told):
    server = serve()
    owned = server.api(f"packs/practice-{game}/copy", {})
    draft = entry = json.loads(json.dumps(owned["draft"]))
    *steps, last = path.split(".")
    for step in steps:
        entry = entry[int(step) if step.isdigit() else step]
    entry[last] = value
    owner, left = phone(server), json.dumps({"base": owned["draft"], "draft": draft})
    owner.page.evaluate("pair => localStorage.setItem(...pair)", [f"/api/v1/packs/{owned['id']}", left])
    owner.open(f"/packs/{owned['id']}").tap("Make a copy").sees(told, within="#pack-fault")
    expect(owner.page.locator("[aria-invalid]")).to_be_in_viewport()


def test_a_symbol_in_mid_row_is_replaced_or_its_gap_is_closed(serve, phone):
    server, _, owner = editing(serve, phone)
    owner.tap("moon").tap("sun").tap("moon").tap("Remove moon").fits().tap("sun").tap("Save").sees("Saved")
    assert own_pack(server)["pack"]["prizes"][0]["marks"] == ["sun", "sun", "moon"]
    owner.tap("Remove sun").tap("Close the gap").tap("sun").tap("Save")
    until(lambda: own_pack(server)["pack"]["prizes"][0]["marks"] == ["sun", "moon", "sun"])
