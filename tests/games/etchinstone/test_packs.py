"""The practice pack, what a pack or a saved campaign may not say, and corrections."""

import re

import msgspec
import pytest

from companion.engine import IllegalAction, Invalid, pack_document, plain, read_pack
from companion.games.etchinstone import GAME
from tests.games.etchinstone.hands import card, enemy, facing, play, tap
from tests.support.playing import Story


def altered(path, value):
    document = holder = pack_document(GAME, GAME.practice_pack)
    *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
    for part in parents:
        holder = holder[part]
    holder[last] = value
    return document


def test_the_practice_pack_has_16_cards_at_4_levels_4_regions_and_4_dragons():
    pack = GAME.practice_pack
    assert [len(each.levels) for each in pack.cards] == [4] * 16
    assert [(len(each.enemies), len(each.journeys)) for each in pack.regions] == [(4, 4)] * 4
    assert len({each.colour for each in pack.dragons}) == len(pack.dragons) == 4
    met = {face.circumstance for each in pack.cards for face in each.levels}
    met |= {name for region in pack.regions for foe in region.enemies for name in foe.abilities}
    met |= {name for region in pack.regions for foe in region.journeys for name in foe.perils}
    assert len(met - {None}) == 10


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("cards.0.levels.1.level", 1, 'cards[0] ("Cinder Lash").levels: two entries have the level 1'),
        ("cards.0.levels.1.boost", 100, "levels[1].boost: expected a whole number <= 99"),
        ("cards.0.levels.1.colour", "green", "it cannot be 'green'"),
        ("regions.1.number", 1, "regions: two entries have the number 1"),
        ("regions.0.enemies.1.number", 1, "enemies: two entries have the number 1"),
        ("dragons.0.armour.1.colour", "yellow", "two entries have the colour yellow"),
        ("dragons.0.fight", [], 'dragons[0] ("Old Tallow").fight'),
    ],
)
def test_a_faulty_pack_is_refused_with_the_entry_and_the_field(path, value, cause):
    with pytest.raises(Invalid, match=re.escape(cause)):
        read_pack(GAME, altered(path, value))


@pytest.mark.parametrize(
    ("path", "value", "gap"),
    [
        ("cards", [], "it has 0 of the 16 action cards"),
        ("cards.0.levels", [], "Cinder Lash has no level 1"),
        ("cards.0.levels.0.encounter", None, "names no encounter at level 1"),
        ("cards.0.levels.2.upgrade", None, "no upgrade cost at level 3"),
        ("regions.0.journeys", [], "Thistle Downs has no journey 1"),
        ("dragons", [], "it has no dragon"),
    ],
)
def test_a_pack_with_a_gap_plays_only_beside_the_cards(path, value, gap):
    pack = read_pack(GAME, altered(path, value))
    assert gap in GAME.check_pack(pack)[0]
    assert Story(GAME, "Ana", mode="box", pack=pack).view["phase"] == "meet"
    with pytest.raises(Invalid, match=gap):
        Story(GAME, "Ana", pack=pack)


@pytest.mark.parametrize(
    ("mode", "change"),
    [
        ("full", {"levels": [2] * 15}),
        ("full", {"levels": [0] * 16}),
        ("full", {"hand": [0, 0, 1, 2], "deck": [3]}),
        ("full", {"hand": [0, 1, 2, 3, 4], "deck": [5]}),
        ("full", {"dragon": 4}),
        ("full", {"dragon": None}),
        ("full", {"encounter": None}),
        ("full", {"phase": "meet"}),
        ("full", {"phase": "over"}),
        ("full", {"named": False}),
        ("full", {"hand": [0, 1, 2, 3], "deck": [4], "draft": [{"leader": 9}]}),
        ("full", {"answers": [["hp", 3]]}),
        ("box", {"hand": [0]}),
        ("box", {"keep": 2}),
        ("box", {"phase": "play"}),
        ("box", {"phase": "learn", "encounter": "enemy 1", "answers": [["hp", "red"]]}),
    ],
)
def test_an_impossible_saved_campaign_is_refused(mode, change):
    state = msgspec.convert({**plain(Story(GAME, "Ana", mode=mode).state), **change}, GAME.state_type)
    with pytest.raises(IllegalAction):
        GAME.check(state)


def test_a_wrong_soak_noticed_later_is_mended_without_undoing():
    story = facing(enemy(), *[card()] * 4).do(play(), tap("soak", 0))
    story.correct("levels.0", 2).correct("levels.1", 1)
    assert (story.state.levels[:2], story.view["hand"]) == ((2, 1), [3, 4, 5, 6])


def test_a_card_is_moved_by_hand_and_a_hand_never_grows_past_4():
    story = facing(enemy(), *[card()] * 4)
    with pytest.raises(IllegalAction, match="at most 4"):
        story.correct("places.9", "hand")
    assert story.correct("places.0", "out").correct("places.9", "hand").view["hand"] == [1, 2, 3, 9]


def test_correcting_the_damage_away_moves_on_and_a_lost_campaign_can_be_reopened():
    story = facing(enemy(), *[card()] * 4).do(play()).correct("damage", 0)
    assert (story.view["phase"], story.view["score"]) == ("play", 32)
    story.correct("stage", 5)
    while not story.result:
        story.do(story.offered(0)[0])
    assert story.correct("stage", 4).result is None
    assert (story.view["stage"], story.view["deck"]) == (4, 12)
