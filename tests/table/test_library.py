import pytest

from companion.engine import without_keys
from tests.support.bids import bid
from tests.support.packs import edit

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


def names(home, game="bids"):
    return [pack["name"] for pack in home.api(f"packs?game={game}")["packs"]]


def default(home):
    return home.game(home.start("bids", "Ana", "Bo", mode="box"))["pack"]["id"]


def test_a_new_pack_neither_hides_the_learned_one_nor_shares_its_name(home):
    learned = home.act(home.start("bids", "Ana", "Bo", mode="box"), learn("Ring"))["pack"]["id"]
    home.api("packs/new", {"game": "bids"})
    assert (default(home), names(home)) == (learned, ["My box 2", "My box", "Practice"])


def test_the_default_is_the_pack_last_played_and_the_lobby_offers_it_first(home):
    first, second = (home.api("packs", PACK)["id"] for _ in range(2))
    for played in (first, second, first):
        home.start("bids", "Ana", "Bo", mode="box", pack=played)
        assert default(home) == played
        assert f'<select name="pack"><option value="{played}"' in home.http.get("/new/bids").text


def test_before_any_game_the_default_is_a_pack_with_something_in_it(home):
    filled = home.api("packs", PACK)["id"]
    home.api("packs/new", {"game": "bids"})
    assert default(home) == filled


def test_no_two_packs_look_alike(home):
    pack_id = home.api("packs", PACK)["id"]
    home.api("packs", PACK | {"name": "MINE"})
    home.api("packs", PACK | {"name": "Practice"})
    for _ in range(2):
        home.api(f"packs/{pack_id}/copy", {})
    assert names(home) == ["Mine (copy) 2", "Mine (copy)", "Practice (no. 2)", "MINE (no. 2)", "Mine", "Practice"]


def test_a_paper_game_makes_no_pack(home):
    before = home.api("packs")
    home.api(f"games/{home.start('dungeons-dice-danger', 'Ana', mode='box')}/rematch", {})
    assert home.api("packs") == before


def test_a_copy_of_a_practice_pack_is_the_default_only_once_it_stops_being_practice(home):
    copy = home.api("packs/practice-bids/copy", {})["id"]
    assert default(home) != copy
    edit(home, copy, {"practice": False})
    home.start("bids", "Ana", "Bo", mode="box", pack=copy)
    assert default(home) == copy


def test_an_earlier_version_comes_back_and_so_does_the_one_that_it_replaced(home):
    pack_id = home.api("packs", PACK)["id"]
    edit(home, pack_id, {"prizes.0.worth": 9})
    home.act(home.start("bids", "Ana", "Bo", pack=pack_id), learn("Cup"), learn("Crown"))
    home.restart()
    assert home.api(f"packs/{pack_id}/versions/1/restore", {})["pack"]["prizes"][0]["worth"] == 4
    versions = home.api(f"packs/{pack_id}/versions")["versions"]
    assert [(each["version"], each["entries"], each["in_play"]) for each in versions] == [
        (4, 3, True),
        (2, 1, False),
        (1, 1, False),
    ]
    assert len(home.api(f"packs/{pack_id}/versions/4/restore", {})["pack"]["prizes"]) == 3
    assert home.call(f"packs/{pack_id}/versions/3/restore", {})[0] == 404


def test_a_deleted_pack_comes_back_with_its_versions(home):
    pack_id = home.api("packs", PACK)["id"]
    saved = edit(home, pack_id, {"prizes.0.worth": 9})
    home.api(f"packs/{pack_id}/delete", {})
    assert (names(home), home.call(f"packs/{pack_id}")[0]) == (["Practice"], 404)
    assert f"packs/{pack_id}/bring-back" in home.http.get("/packs").text
    assert home.api(f"packs/{pack_id}/bring-back", {}) == saved
    assert home.api(f"packs/{pack_id}/versions/1")["pack"]["prizes"][0]["worth"] == 4


def rematch(home, game_id):
    return home.api(f"games/{game_id}/rematch", {})


def test_a_rematch_has_the_pack_as_it_now_is_or_else_the_games_own_copy(home):
    pack_id = home.api("packs", PACK)["id"]
    first = home.start("bids", "Ana", "Bo", pack=pack_id)
    edit(home, pack_id, {"name": "Renamed", "prizes.0.worth": 9})
    second = rematch(home, first)
    assert (second["pack"]["name"], prizes(second)) == ("Renamed", {"Ring": 9})
    home.api(f"packs/{pack_id}/delete", {})
    third = rematch(home, second["id"])
    assert prizes(rematch(home, third["id"])) == prizes(third) == {"Ring": 9}
    assert names(home) == ["Practice"]


@pytest.mark.parametrize(
    ("change", "take_up", "played"),
    [
        ({"dungeons.1.name": "Attic"}, False, "Attic"),
        ({"dungeons.1.name": "Attic"}, True, "Attic"),
        ({"dungeons.1.name": "Attic", "dungeons.0.name": "The Sunken Lighthouse"}, False, "Attic"),
        ({"dungeons.1": ...}, False, "The Sunken Lighthouse"),
        ({"dungeons.1": ..., "dungeons.0": ...}, False, "The Sunken Lighthouse"),
        ({"dungeons.1.life": [20]}, False, "The Sunken Lighthouse"),
    ],
)
@pytest.mark.parametrize("named", [True, False])
def test_a_rematch_is_in_the_same_dungeon_after_a_rename_or_a_delete(home, change, take_up, played, named):
    owned = home.api("packs/practice-dungeons-dice-danger/copy", {})
    if not named:  # the first dungeon is played
        owned["draft"]["dungeons"].reverse()
        home.api(f"packs/{owned['id']}/save", {"version": 1, "pack": without_keys(owned["pack"] | owned["draft"])})
        change = {f"dungeons.{1 - int(path[9])}{path[10:]}": value for path, value in change.items()}
        change = dict(sorted(change.items(), reverse=True))
    game_id = home.start(owned["game"], "Ana", pack=owned["id"], dungeon="The Sunken Lighthouse" * named)
    edit(home, owned["id"], change)
    if take_up:
        home.api(f"games/{game_id}/take-up", {})
    (dungeon,) = home.table.games.get(rematch(home, game_id)["id"]).pack.dungeons
    assert (dungeon.name, len(dungeon.spaces)) == (played, 71)


def test_there_is_one_rematch_until_it_is_finished_and_then_another(home):
    first = home.start("bids", "Ana", "Bo")
    second = rematch(home, first)["id"]
    assert rematch(home, first)["id"] == second
    assert home.act(second, *[bid(1, 0), bid(2, 1)] * 3)["result"]
    third = rematch(home, first)
    assert third["id"] not in (first, second) and not third["result"]
    assert rematch(home, first)["id"] == third["id"]
