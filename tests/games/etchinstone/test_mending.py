"""Mistakes that are noticed late, and corrections that say all that they do."""

import itertools
import random

import pytest

from companion.engine import Correct, IllegalAction, Refusal, fields_of, plain, playout, sentences
from companion.engine import play as engine_play
from companion.games.etchinstone import GAME
from tests.games.etchinstone.hands import card, play
from tests.games.etchinstone.test_beside_the_cards import A_DRAGON, END_REGION, EXAMPLE_ENEMY, Box, named_hand
from tests.games.test_contract import any_value

ENEMY, JOURNEY = "pack.regions.0.enemies.0", "pack.regions.0.journeys.0"
A_JOURNEY = ("journey 4", 5, "red", 1, 2, "done", 5)


def tapped(home, game_id, *taps):
    """An encounter's name, an action, or an answer to whatever is asked."""
    for tap in taps:
        if isinstance(tap, str) and tap.startswith(("enemy", "journey")):
            home.act(game_id, {"type": "meet", "encounter": tap})
        elif isinstance(tap, dict):
            home.act(game_id, tap)
        else:
            home.act(game_id, {"type": "answer", "need": home.game(game_id)["view"]["need"]["name"], "value": tap})
    return game_id


def evening(home, *taps):
    pack = home.api("packs/new", {"game": GAME.id})["id"]
    return tapped(home, home.start(GAME.id, "Ana", mode="box", pack=pack), *taps)


def entered(*faces):
    return [{"type": "enter-card", "name": name, "face": face} for name, face in zip("ABCD", faces, strict=True)]


def mend(home, game_id, field, new, **more):
    match = home.table.games.get(game_id)
    (old,) = (each.read(match.state) for each in match.fields(match.seats) if each.name == field and each.printed)
    return home.amend(game_id, None, {"type": "correct", "field": field, "old": plain(old), "new": new}, **more)


def log(home, game_id):
    return " ".join(line for step in home.api(f"games/{game_id}/log")["log"] for line in step["sentences"])


def test_hp_typed_as_14_and_mended_to_6_gives_a_complete_victory_with_its_xp(home):
    game_id = evening(home, "enemy 1", 14, 0, 2, "red", 4, "done", 6, 5)
    assert home.game(game_id)["view"]["last"]["victory"] == "defeat"
    changes = mend(home, game_id, f"{ENEMY}.hp", 6, preview=True)["changes"]
    assert {"Record: XP won is now 4, not 0.", "Record: Damage taken is now 0, not 2."} <= set(changes)
    game = mend(home, game_id, f"{ENEMY}.hp", 6)
    assert (game["view"]["last"]["title"], game["view"]["last"]["consequences"]) == ("Complete victory", ["spend 4 XP"])
    assert home.api(f"packs/{game['pack']['id']}")["pack"]["regions"][0]["enemies"][0]["hp"] == 6


FIGHT = ("enemy 1", 9, 8, 2, "red", 4, "done", 6, 5)
TREK = ("journey 1", 9, "red", 2, 3, "done", 6)
FINALE = (*[END_REGION] * 4, *A_DRAGON, 29, 24, 12)


@pytest.mark.parametrize(
    ("taps", "field", "place", "right"),
    [
        (FIGHT, f"{ENEMY}.hp", 1, 6),
        (FIGHT, f"{ENEMY}.initiative", 2, 5),
        (FIGHT, f"{ENEMY}.damage", 3, 3),
        (FIGHT, f"{ENEMY}.colour", 4, "blue"),
        (FIGHT, f"{ENEMY}.xp", 5, 7),
        (TREK, f"{JOURNEY}.mp", 1, 6),
        (TREK, f"{JOURNEY}.time", 3, 1),
        (TREK, f"{JOURNEY}.xp", 4, 5),
        (FINALE, "pack.dragons.0.journey.1.at_least", 8, 30),
        (FINALE, "pack.dragons.0.journey.1.penalty", 9, 2),
        (FINALE, "pack.dragons.0.initiative", 12, 12),
        (FINALE, "pack.dragons.0.initial_attack", 13, 5),
        (FINALE, "pack.dragons.0.fight.1.penalty", 17, 7),
    ],
)
def test_a_printed_number_mended_later_gives_the_game_in_which_it_was_tapped_right(home, taps, field, place, right):
    since = () if taps is FINALE else (*A_JOURNEY, END_REGION, *A_JOURNEY)
    game_id, twin = evening(home, *taps, *since), evening(home, *taps[:place], right, *taps[place + 1 :], *since)
    assert mend(home, game_id, field, right)["view"] == home.game(twin)["view"]


@pytest.mark.parametrize(
    ("taps", "field", "right", "told"),
    [
        (FIGHT, f"{ENEMY}.abilities", ["poison"], "2 poison to come"),
        ((*FIGHT[:-1], 8), f"{ENEMY}.abilities", ["ranged"], "Left open: the Reserve, which counts as kept."),
        (TREK, f"{JOURNEY}.perils", ["steep"], "Left open: the Reserve's boost, which counts as 0."),
        ((*TREK[:5], "steep", "done", 9, 2), f"{JOURNEY}.perils", [], "Region 1: complete victory"),
    ],
)
def test_an_ability_that_brings_or_takes_a_question_costs_no_later_encounter(home, taps, field, right, told):
    game_id = evening(home, *taps, *A_JOURNEY, END_REGION, *A_JOURNEY)
    view = mend(home, game_id, field, right, drop=True)["view"]
    assert (view["stage"], len(view["record"])) == (2, 3) and told in log(home, game_id)


@pytest.mark.parametrize(
    ("field", "right"),
    [(f"{ENEMY}.hp", 6), ("pack.cards.0.levels.0.neutral", 14), ("pack.cards.2.levels.0.boost", 8)],
)
def test_a_named_hands_defeat_is_mended_and_the_later_encounter_stands(home, field, right):
    hand = entered(card(neutral=("attack", 6)), card(), card(), card())
    game_id = evening(home, "enemy 1", 14, 0, 2, "red", 4, "done", *hand, play(soak=[1]), *A_JOURNEY)
    view = mend(home, game_id, field, right)["view"]
    assert [met["victory"] for met in view["record"]] == ["complete", "complete"]
    assert [each["level"] for each in view["cards"]] == [2] * 4
    assert "Left open: 4 XP, to settle on the real cards." in log(home, game_id)


def test_a_first_meeting_has_its_line_in_the_log_at_which_a_forgotten_hardship_is_mended(home):
    game_id = evening(home, *FIGHT)
    assert "Ana meets enemy 1 for the first time." in log(home, game_id)
    game = home.amend(game_id, 1, {"type": "meet", "encounter": "enemy 1", "circumstance": "ambush"})
    assert game["view"]["last"]["damage"] == 6


def test_setting_the_stage_to_what_it_is_keeps_the_encounter_and_so_does_another_region():
    box = Box().meet("enemy 1", "night").answer(7, 8)
    before = box.state
    assert box.correct("stage", 1).state == before
    assert box.correct("stage", 2).answer(*EXAMPLE_ENEMY[2:]).state.pack.region(2).enemies[0].hp == 7
    assert box.answer(7).correct("stage", 5).log[-2:] == [
        "With that, This encounter: Next step is now tap its printed numbers, not make a set.",
        "With that, This encounter: Tapped so far is now nothing. It was action 7.",
    ]
    assert "With that, This encounter: Encounter is now none, not enemy 1." in box.log


#: What a player could lose to a correction, and the words that must then be in the log.
TOLD = {
    "encounter": ("Encounter", "Next is", "encounter is over", "Knocked out", "XP is lost", "Poison"),
    "phase": ("Next step", "Next is", "over", "soaks", "Soak", "Region", "ourney", "ragon", "XP", "Poison"),
    "answers": ("Tapped so far", "Next step"),
    "draft": ("Cards placed", "Next step", "Next is", "Region", "journey"),
    "hand": ("Named hand", "Where the cards are", "Next is", "over", "XP", "soaks", "Region", "journey", "Poison"),
    "record": ("Record",),
}


@pytest.mark.parametrize("mode", ["box", "full"])
def test_whatever_else_a_correction_changes_is_in_the_log(mode):
    rng, played = random.Random(1), playout(GAME, 1, 4, {"mode": mode}, sensible=False)
    named = named_hand(EXAMPLE_ENEMY, *[card()] * 4)
    positions = list(itertools.islice(played, 150))
    if mode == "box":
        positions += [named.do({"type": "place", "card": 0, "role": "leader"}).position, named.do(play()).position] * 30
    checked = set()
    for position in rng.choices(positions, k=400):
        field = rng.choice(fields_of(GAME, position.state)[: rng.choice((3, 15, 60))])
        change = Correct(field.name, plain(field.read(position.state)), any_value(field.kind, rng))
        try:
            after = engine_play(GAME, position, change)
        except Refusal:
            continue
        told = " ".join(sentences(GAME, after.events, ("Ana",), frozenset()))
        assert "from no to yes" not in told
        for part, words in TOLD.items():
            was, now = (getattr(each.state, part) for each in (position, after))
            if was != now:
                checked.add(part)
                assert any(word in told for word in words), (change, part, told)
    assert checked >= {"encounter", "phase", "draft", "hand"}


@pytest.mark.parametrize("entry", range(8))
def test_the_log_names_the_entry_of_the_record_that_was_fixed(entry):
    record = [{"stage": 1, "victory": "narrow" if place == 5 else "complete"} for place in range(8)]
    box = Box().correct("record", record)
    box.correct("record", [*record[:entry], {"stage": 1, "victory": "defeat"}, *record[entry + 1 :]])
    assert box.log[-1] == (
        f"Record: Encounters so far, at entry {entry + 1}, "
        f"changed from Region 1: {record[entry]['victory']} victory to Region 1: defeat."
    )


@pytest.mark.parametrize("asked_at", ["the start", "the first screen"])
def test_the_edition_is_remembered_between_games(home, asked_at):
    first = home.start(GAME.id, "Ana", mode="box", **{"edition": "prototype"} if asked_at == "the start" else {})
    assert home.game(first)["view"]["new_box"]
    home.correct(first, "edition", "prototype")
    tapped(home, first, *FIGHT)
    view = home.game(home.start(GAME.id, "Ana", mode="box"))["view"]
    assert (view["edition"], view["new_box"]) == ("prototype", False)


@pytest.mark.parametrize(("edition", "move", "cards"), [("retail", 23, 4), ("retail", 32, 6), ("prototype", 29, 6)])
def test_the_dragon_asks_for_the_cards_that_the_final_journey_left(edition, move, cards):
    box = Box(edition=edition, pack=GAME.practice_pack).do(*[END_REGION] * 4).answer(*A_DRAGON, move)
    box.do(*({"type": "hold", "card": number, "level": 2} for number in range(cards)))
    assert (box.view["hand_size"], box.view["named"]) == (cards, True)


def test_the_card_to_keep_is_named_though_its_new_level_is_not_entered():
    box = named_hand(EXAMPLE_ENEMY, card(neutral=("attack", 7)), card(), card(), card()).do(play(soak=[1], upgrade=[3]))
    assert (box.last("kept"), box.view["cards"][3]["face"]) == (("D",), None)
    assert named_hand((7, 8, 9, "red", 4, "done"), *[card()] * 4).do(play()).last("kept") == (None,)


def test_a_cards_name_is_mended_in_the_game_and_in_the_pack(home):
    game_id = evening(home, "enemy 1", *EXAMPLE_ENEMY, *entered(*[card()] * 4), play(soak=[3]))
    game = home.correct(game_id, "pack.cards.3.name", "Flint")
    assert (game["view"]["last"]["kept"], game["view"]["last"]["turned"]) == ("Flint", [["Flint", 1]])
    assert [each["name"] for each in home.api(f"packs/{game['pack']['id']}")["pack"]["cards"]] == [*"ABC", "Flint"]
    assert log(home, game_id).endswith("D is now called Flint.")


@pytest.mark.parametrize(("name", "cause"), [(" ", "Give the card a name"), ("b", "Another card is called b")])
def test_a_card_keeps_a_name_of_its_own(name, cause):
    with pytest.raises(IllegalAction, match=cause):
        named_hand(EXAMPLE_ENEMY, *[card()] * 4).correct("pack.cards.0.name", name)


@pytest.mark.parametrize(
    "query",
    [
        "wrong=nothing",
        "name=1&enter=99&level=9&part=x&boost=²&colour=x&called=<i>&upgrade=none",
        "name=1&enter=0&boost=-1&part=upgrade&level=4",
    ],
)
def test_an_address_with_nonsense_in_it_still_draws(home, query):
    game_id = evening(home, "enemy 1", *EXAMPLE_ENEMY, entered(*[card()] * 4)[0])
    page = home.phone(game_id, 0).http.get(f"/games/{game_id}?{query}")
    assert page.status_code == 200 and "<i>" not in page.text
