"""Mending the past, through the API."""

import random

import pytest

from companion.engine import plain
from companion.games import GAMES
from tests.support.bids import bid
from tests.support.playing import RANDOM, roll

TAKE, STAY = {"type": "take"}, {"type": "stay"}
FORGOT = (roll(3, 3), STAY, roll(1, 1), STAY, roll(1, 2), STAY, roll(2, 3), STAY)
SINCE = (roll(2, 2), TAKE, roll(2, 2), TAKE, roll(3, 3), TAKE)


def score(points):
    return {"type": "score", "points": points}


def places(game):
    return [diver["position"] for diver in game["view"]["divers"]]


def told(home, game_id):
    return [(each["step"], " ".join(each["sentences"])) for each in home.api(f"games/{game_id}/log")["log"]]


@pytest.fixture
def dive(home):
    """A left the chip on space 11 at step 8, and had really taken it."""
    return home.act(home.start("deep-sea", "A", "B", "C", mode="box"), *FORGOT, *SINCE)["id"]


def test_everything_after_a_mended_step_follows_and_one_undo_takes_it_back(home, dive):
    wrong, log = home.game(dive), told(home, dive)
    mended = home.amend(dive, 8, TAKE)
    diver = mended["view"]["divers"][0]
    assert (places(wrong)[0], diver["position"], diver["carrying"]) == (17, 16, [{"levels": [2]}] * 2)
    assert (mended["mended"], mended["version"], mended["undo"][:8]) == (True, wrong["version"] + 1, "Mended: ")
    home.restart()
    undone = home.undo(dive)
    assert (undone["view"], undone["mended"], told(home, dive)) == (wrong["view"], False, log)
    assert undone["redo"] == mended["undo"]
    assert home.undo(dive, "redo")["view"] == mended["view"]


def test_a_preview_says_what_to_move_and_changes_nothing(home, dive):
    before = home.game(dive)
    preview = home.amend(dive, 8, TAKE, preview=True)
    assert {"A: Space is now 16, not 17.", "Air is now 23, not 24."} <= set(preview["changes"])
    assert (preview["dropped"], home.game(dive)) == ([], before)


def test_the_log_the_replay_and_the_saved_game_tell_the_mended_story(home, dive):
    twin = home.act(home.start("deep-sea", "A", "B", "C", mode="box"), *FORGOT[:-1], TAKE, *SINCE)["id"]
    wrong = home.game(dive)["view"]
    home.amend(dive, 8, TAKE)
    copy = home.api("games/import", home.api(f"games/{dive}/export"))["id"]
    for game_id in (dive, copy):
        assert told(home, game_id)[:-1] == told(home, twin)
        assert [each["step"] for each in home.api(f"games/{game_id}/log")["log"] if each["mended"]] == [8]
        assert "A takes" in home.http.get(f"/games/{game_id}/replay?step=8").text
        assert home.undo(game_id)["view"] == wrong


def test_the_result_the_records_and_the_dice_follow(home):
    pad = home.start("score-pad", "Ana", "Bo", rounds=1, dice=1)
    assert home.act(pad, roll(6), score(9), score(5))["result"]["winners"] == [0]
    home.amend(pad, 1, roll(2))
    assert "Now Bo wins." in home.amend(pad, 2, score(2), preview=True)["changes"]
    assert home.amend(pad, 2, score(2))["result"]["winners"] == [1]
    assert "Bo wins with 5." in told(home, pad)[3][1] and "Ana wins" not in str(told(home, pad))
    assert [(each["won"], each["mended"]) for each in home.api("results")["results"]] == [(False, True), (True, True)]
    assert [face["seen"] for face in home.api("dice")["dice"][0]["faces"]] == [0, 1, 0, 0, 0, 0]
    assert [each["step"] for each in home.api(f"games/{pad}/log")["log"] if each["mended"]] == [1, 2]


def test_a_step_is_removed_and_a_forgotten_one_is_added(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    home.act(game_id, roll(3, 3), TAKE, roll(1, 1), STAY, roll(1, 2))
    assert places(home.amend(game_id, 5, {"type": "turn-back"}, insert=True)) == [4, 2]
    assert places(home.amend(game_id, 5, None)) == [8, 2]
    assert [places(home.undo(game_id)) for _ in range(3)] == [[4, 2], [8, 2], [6, 2]]
    assert [places(home.undo(game_id, "redo")) for _ in range(3)] == [[8, 2], [4, 2], [8, 2]]


def test_later_steps_that_no_longer_fit_are_named_and_left_out_only_on_request(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    before = home.act(game_id, roll(3, 3), TAKE, roll(1, 1), STAY, {"type": "turn-back"}, roll(1, 2))
    assert home.amend(game_id, 2, STAY, preview=True)["dropped"] == [5]
    status, answer = home.call(f"games/{game_id}/amend", {"version": before["version"], "step": 2, "action": STAY})
    assert (status, home.game(game_id)) == (422, before) and "Step 5" in answer["error"]
    assert places(home.amend(game_id, 2, STAY, drop=True)) == [9, 2]


def test_what_the_app_rolled_stays_and_its_next_roll_is_the_same(home):
    games = [home.start("score-pad", "Ana", dice=8) for _ in range(2)]
    for game_id, points in zip(games, (1, 2), strict=True):
        home.act(game_id, score(points), RANDOM)
    assert home.amend(games[0], 1, score(2))["view"] == home.game(games[1])["view"]
    assert home.act(games[0], RANDOM)["view"] == home.act(games[1], RANDOM)["view"]
    assert home.api("dice")["dice"] == []


def test_a_preview_shows_no_roll_that_is_still_to_come(home):
    pad = home.act(home.start("score-pad", "Ana", dice=8), score(1))["id"]
    assert [
        "shows once you have mended" in each
        for each in home.amend(pad, 2, RANDOM, insert=True, preview=True)["changes"]
    ] == [True]
    page = home.http.get(f'/games/{pad}/amend?step=2&insert=1&action={{"type":"random"}}')
    assert page.status_code == 200 and "Ana rolls" not in page.text


def test_no_secret_is_shown_or_played_by_another_phone(home):
    game_id = home.start("bids", "Ana", "Bo")
    ana, bo = home.phone(game_id, 0), home.phone(game_id, 1)
    version = bo.act(game_id, bid(3, 1))["version"]
    for asked in ({"step": 1, "action": None}, {"step": 1, "action": bid(1, 1), "insert": True}):
        assert ana.call(f"games/{game_id}/amend", {"version": version, "preview": True, **asked})[0] == 403
    assert ana.http.get(f"/games/{game_id}/amend?step=1").status_code == 403
    peeked = ana.amend(game_id, 2, bid(1, 0), insert=True, preview=True)
    assert peeked["changes"] == ["That ends a secret, so the rest shows once you have mended it."]
    page = ana.http.get(f'/games/{game_id}/amend?step=2&insert=1&action={{"type":"bid","card":1,"seat":0}}')
    assert page.status_code == 200 and "The bids" not in page.text
    bo.amend(game_id, 1, bid(2, 1))
    assert "bids 2" not in str(told(ana, game_id)) + ana.game(game_id)["undo"]
    assert [step["action"] for step in ana.api(f"games/{game_id}/export")["steps"]] == [None]


def test_the_owners_pack_follows_a_mended_lesson_and_its_undo(home):
    game_id = home.start("bids", "Ana", "Bo", mode="box")
    pack = home.act(game_id, {"type": "learn", "prize": {"name": "Cpu"}}, bid(1, 0), bid(2, 1))["pack"]["id"]

    def names():
        return [prize["name"] for prize in home.api(f"packs/{pack}")["pack"]["prizes"]]

    home.amend(game_id, 1, {"type": "learn", "prize": {"name": "Cup"}})
    assert names() == ["Cup"]
    assert (home.undo(game_id)["mended"], names()) == (False, ["Cpu"])
    assert (home.undo(game_id, "redo")["mended"], names()) == (True, ["Cup"])


def test_it_is_stale_by_version_and_counts_once_by_key(home, dive):
    asked = {"version": home.game(dive)["version"], "step": 8, "action": TAKE}
    once, twice = (home.api(f"games/{dive}/amend", asked | {"key": "tap"}) for _ in range(2))
    assert (twice, home.call(f"games/{dive}/amend", asked)[0]) == (once, 409)
    assert home.post(dive, asked["version"], roll(1, 1))[0] == 409


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"step": 0, "action": TAKE}, "1 to 14"),
        ({"step": 15, "action": None}, "1 to 14"),
        ({"step": 99, "action": TAKE, "insert": True}, "1 to 15"),
        ({"step": 8, "action": None, "insert": True}, "Give the action"),
        ({"step": 8}, 'missing "action"'),
        ({"step": 7, "action": roll(6, 6)}, "never 6"),
        ({"action": TAKE}, "Name the step"),
    ],
)
def test_a_bad_amendment_names_its_fault(home, dive, asked, cause):
    status, answer = home.call(f"games/{dive}/amend", {"version": 15, **asked})
    assert status == 422 and cause in answer["error"]


def test_a_saved_game_that_amends_what_is_not_there_is_refused(home, dive):
    home.amend(dive, 8, TAKE)
    saved = home.api(f"games/{dive}/export")
    assert "middle of an amendment" in home.call("games/import", saved | {"head": 16})[1]["error"]
    saved["steps"][15]["amends"] = [40, 22]
    assert "not there" in home.call("games/import", saved)[1]["error"]


def test_setting_a_field_to_what_it_holds_is_no_step(home, dive):
    before = home.game(dive)
    assert home.correct(dive, "air", before["view"]["air"]) == before


def test_a_correction_that_changes_the_winner_says_so(home):
    pad = home.act(home.start("score-pad", "Ana", "Bo", rounds=1), score(9), score(5))["id"]
    home.correct(pad, "rounds.0.0", 2)
    assert told(home, pad)[-1][1].endswith("Now Bo wins.")


def test_a_stepper_taken_too_far_and_back_leaves_all_as_it_was(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    before = home.act(game_id, roll(1, 1), TAKE, roll(2, 2), STAY, {"type": "turn-back"})
    home.correct(game_id, "divers.0.position", 1)
    home.correct(game_id, "divers.0.position", 0)
    assert "With that, Ana: Direction is now back in the submarine" in told(home, game_id)[-1][1]
    home.restart()
    home.correct(game_id, "divers.0.position", 1)
    assert home.correct(game_id, "divers.0.position", 2)["view"] == before["view"]
    assert home.amend(game_id, 4, STAY)["view"] == before["view"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "mode"),
    [(game, mode) for game in GAMES for mode in game.modes],
    ids=lambda each: getattr(each, "id", each),
)
def test_an_amended_game_equals_its_twin_in_which_the_right_thing_was_entered_in_time(home, game, mode, seed):
    rng, games = random.Random(seed), home.table.games

    def start():
        pack = home.api("packs/new", {"game": game.id})["id"] if mode == "box" and game.practice_pack else None
        return home.start(game.id, *"ABC"[: game.max_players], mode=mode, seed=seed, pack=pack)

    def post(game_id, action):
        return home.post(game_id, games.get(game_id).version, action)[0] == 200

    mended, story, offers, views = start(), [], [], []
    while len(story) < 45 and (match := games.get(mended)).active:
        seat = rng.choice(match.active)
        offers.append([each for each in home.game(mended)["actions"] if each != RANDOM | {"seat": each["seat"]}])
        assert post(mended, plain(game.bot(match.state, seat, match.questions[seat], rng)) | {"seat": seat})
        story.append(plain(games.get(mended).position.action) | {"seat": seat})
    for _ in range(4):
        place = rng.randrange(min(len(story), len(offers)))
        right = rng.choice([None, *rng.sample(story, 1), *offers[place], *offers[place]])
        insert, twin = right is not None and rng.random() < 0.3, start()
        if story[place] is None and not insert:
            continue
        assert all(post(twin, each) for each in story[:place] if each)
        asked = {"version": games.get(mended).version, "step": place + 1, "action": right, "insert": insert}
        if right and not post(twin, right):
            assert home.call(f"games/{mended}/amend", asked)[0] in (409, 422)
            continue
        later = list(enumerate(story, 1))[place + (not insert) :]
        dropped = [step for step, each in later if each and not post(twin, each)]
        assert home.api(f"games/{mended}/amend", asked | {"preview": True})["dropped"] == dropped
        views.append(home.game(mended)["view"])
        ours, theirs = home.api(f"games/{mended}/amend", asked | {"drop": True}), home.game(twin)
        assert [ours[part] for part in ("view", "actions", "result")] == [
            theirs[part] for part in ("view", "actions", "result")
        ]
        story[place:] = [*[right] * bool(right), *(each for step, each in later if step not in dropped), None]
    assert [home.undo(mended)["view"] for _ in views] == views[::-1]
