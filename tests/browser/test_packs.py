from playwright.sync_api import expect

from companion.games import GAMES
from tests.support.bids import BIDS


def own_pack(server):
    return server.api(f"packs/{server.api('packs')['packs'][0]['id']}")


def test_a_pack_is_written_on_the_phone_exported_and_imported(serve, phone):
    server = serve(games=[BIDS])
    owner = phone(server).tap("Packs").fits().tap("New pack")
    owner.tap("Prizes (0)").tap("Add to Prizes").page.keyboard.type("Crown")
    owner.type("Worth", "500").tap("moon").tap("sun").tap("moon").tap("Remove sun").tap(owner.page.get_by_label("Rare"))
    owner.fits().tap("Save").sees('prizes[0] ("Crown").worth: expected a whole number <= 99')
    owner.page.reload()
    owner.tap("Prizes (1)").tap("Crown").type("Worth", "50").tap("Save").sees("Saved", within="#toast")
    saved = own_pack(server)
    assert saved["pack"]["prizes"] == [{"name": "Crown", "worth": 50, "marks": ["moon", "moon"], "rare": True}]

    with owner.page.expect_download() as export:
        owner.tap("Export")
    owner.tap("Delete this pack").tap("Delete it for good").sees("Import a pack file")
    owner.page.locator("[type=file]").set_input_files(export.value.path())
    owner.sees("Prizes (1)")
    assert own_pack(server)["pack"] == saved["pack"]


def test_work_on_a_pack_that_changed_meanwhile_is_kept_as_a_new_pack(serve, phone):
    server = serve(games=[BIDS])
    first = server.api("packs", {"format": 1, "game": "bids", "name": "Mine"})
    owner = phone(server).open(f"/packs/{first['id']}").type("Name", "Typed here")
    server.api(f"packs/{first['id']}/save", {"version": 1, "pack": first["pack"] | {"name": "Saved elsewhere"}})
    with owner.page.expect_navigation():
        owner.tap("Save").sees("changed elsewhere").tap("Save as a new pack")
    assert [pack["name"] for pack in server.api("packs")["packs"]] == ["Typed here", "Saved elsewhere", "Practice"]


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
