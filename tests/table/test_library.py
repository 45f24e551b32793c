PACK = {"format": 1, "game": "bids", "name": "Mine", "prizes": [{"name": "Ring", "worth": 4}]}


def learn(name, worth=1):
    return {"type": "learn", "prize": {"name": name, "worth": worth}}


def prizes(game):
    return {prize["name"]: prize["worth"] for prize in game["view"]["prizes"]}


def test_full_play_has_the_practice_pack_and_a_real_box_starts_empty(home):
    full, box = (home.game(home.start("bids", "Ana", "Bo", mode=mode)) for mode in ("full", "box"))
    assert (prizes(full), full["pack"]["practice"], prizes(box), box["pack"]["name"]) == (
        {"Cup": 1},
        True,
        {},
        "My box",
    )


def test_what_one_game_learns_the_next_one_knows_unless_it_was_undone(home):
    game_id = home.start("bids", "Ana", "Bo", mode="box")
    home.act(game_id, learn("Ring"), learn("Ring", 5), learn("Typo"))
    home.undo(game_id)
    home.restart()
    assert prizes(home.game(home.start("bids", "Cy", "Di", mode="box"))) == {"Ring": 5}


def test_learning_never_changes_the_practice_pack(home):
    assert prizes(home.act(home.start("bids", "Ana", "Bo"), learn("Ring"))) == {"Cup": 1, "Ring": 1}
    assert prizes(home.game(home.start("bids", "Ana", "Bo"))) == {"Cup": 1}
    assert home.call("packs/practice-bids/delete", {})[0] == 422


def test_a_game_keeps_its_own_copy_of_its_pack(home):
    pack_id = home.api("packs", PACK)["id"]
    game_id = home.start("bids", "Ana", "Bo", pack=pack_id)
    home.api(f"packs/{pack_id}/save", {"version": 1, "pack": PACK | {"prizes": []}})
    home.api(f"packs/{pack_id}/delete", {})
    home.restart()
    game = home.act(game_id, learn("Crown"))
    assert (
        prizes(game) == prizes(home.api("games/import", home.api(f"games/{game_id}/export"))) == {"Ring": 4, "Crown": 1}
    )


def test_a_save_does_not_erase_another_phones(home):
    pack_id = home.api("packs", PACK)["id"]
    saves = [{"version": 1, "pack": PACK | {"name": name}} for name in ("First", "First", "Second")]
    assert [home.call(f"packs/{pack_id}/save", save)[0] for save in saves] == [200, 200, 409]


def test_an_exported_pack_imports_as_the_same_pack(home):
    owned = home.api("packs", PACK)
    assert home.api("packs", home.http.get(f"/api/v1/packs/{owned['id']}/export").data)["pack"] == owned["pack"]


def test_a_refused_start_leaves_no_pack_behind(home):
    before = home.api("packs")
    assert home.call("games", {"game": "bids", "players": ["Ana"], "options": {"mode": "box"}})[0] == 422
    assert home.call("games", {"game": "deep-sea", "players": ["Ana", "Bo"], "pack": "practice-bids"})[0] == 422
    assert home.api("packs") == before
