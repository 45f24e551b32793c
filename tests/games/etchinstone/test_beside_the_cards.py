"""Beside the cards, from an empty pack."""

import random

import pytest
from msgspec.structs import replace

from companion.engine import Correct, IllegalAction, Invalid, Refusal, fields_of, pack_document, plain, read_pack
from companion.engine import play as engine_play
from companion.games.etchinstone import GAME
from tests.games.etchinstone.hands import best, card, play
from tests.games.test_contract import any_value, look_at
from tests.support.playing import Story

END_REGION, BACK = {"type": "end-region"}, {"type": "back"}
EXAMPLE_ENEMY = (7, 8, 1, "yellow", 4, "armour yellow", 1, "done")
A_DRAGON = ("yellow", "yellow", 23, 5, 29, 4, 32, 3, 13, 8, 17, 9, 24, 6, 30, 3, "armour red", 2, "done")


class Box(Story):
    def __init__(self, **options):
        super().__init__(GAME, "Ana", mode="box", **options)

    def meet(self, encounter, circumstance=None):
        return self.do({"type": "meet", "encounter": encounter, "circumstance": circumstance})

    def answer(self, *values):
        for value in values:
            self.do({"type": "answer", "need": self.view["need"]["name"], "value": value})
        return self

    def enter(self, name, face):
        return self.do({"type": "enter-card", "name": name, "face": face})

    def last(self, *names):
        return tuple(self.view["last"][name] for name in names)


def test_the_sheets_examples_from_totals_alone():
    box = Box().meet("enemy 1").answer(*EXAMPLE_ENEMY, 7, 6)
    assert box.last("victory", "damage", "colour", "xp") == ("complete", 1, "yellow", 4)
    assert box.meet("enemy 1").answer(5, 8).last("victory", "damage") == ("narrow", 1)
    box.meet("journey 2").answer(9, "blue", 1, 3, "done", 7)
    assert box.last("consequences") == (["discard 1 for time", "spend 3 XP"],)
    assert [met["victory"] for met in box.view["record"]] == ["complete", "narrow", "narrow"]


def test_printed_numbers_are_asked_once_a_region_and_make_a_valid_pack():
    box = Box().meet("enemy 1").answer(*EXAMPLE_ENEMY, 7, 8)
    assert box.do(END_REGION).meet("enemy 1").view["need"]["name"] == "hp"
    again = Box(pack=read_pack(GAME, pack_document(GAME, box.state.pack))).meet("enemy 1")
    assert (again.view["need"]["name"], again.view["foe"]["armour"]) == ("action", [{"colour": "yellow", "value": 1}])


def test_each_ability_is_explained_and_asks_only_what_it_needs():
    box = Box().meet("enemy 2", "ambush").answer(7, 5, 2, "red", 4, "ranged", "freeze", "poison", "done")
    assert [trait["name"] for trait in box.view["foe"]["traits"]] == ["ranged", "freeze", "poison", "ambush"]
    assert box.answer(6, 4).last("damage", "poison", "reserve_lost") == (6, 2, True)
    assert "Freeze: Initiative damage also costs your Reserve." in box.log[-1]
    assert box.meet("enemy 2").answer(7, 5, "yes").last("damage", "reserve_lost") == (0, True)
    assert box.meet("journey 1").answer(9, "red", 2, 3, "steep", "done", 9, 2).last("target", "time") == (11, 2)


@pytest.mark.parametrize(
    ("answers", "ending"),
    [
        ((22,), "lost on the final journey"),
        ((29, 16, 20), "too weak an attack"),
        ((29, 24, 12, "no"), "felled by the dragon"),
        ((29, 24, 12, "yes"), "dragon slain"),
    ],
)
def test_the_campaign_is_tracked_and_scored(answers, ending):
    box = Box().do(*[END_REGION] * 4).answer(*A_DRAGON, *answers, 41)
    assert box.result == {"scores": (41,), "winners": (0,) if ending == "dragon slain" else (), "ending": ending}
    assert box.last("damage") == (14 if len(answers) == 4 else 0,)
    again = Box(pack=box.state.pack).do(*[END_REGION] * 4).answer(0)
    assert (again.view["foe"]["name"], again.view["need"]["name"]) == ("Lightning dragon", "action")


def test_cards_that_are_entered_are_remembered_and_then_four_taps_name_a_hand_for_best_play():
    box = Box(edition="prototype").meet("enemy 1").answer(*EXAMPLE_ENEMY)
    faces = card(ether=("attack", 6, "yellow")), card("yellow", initiative=6), card(boost=2), card()
    for name, face in zip("ABCD", faces, strict=True):
        with pytest.raises(IllegalAction, match="whole hand"):
            best(box)
        box.enter(name, face)
    first = best(box)
    again = Box(pack=box.state.pack, edition="prototype").meet("enemy 1")
    again.do(*({"type": "hold", "card": number, "level": 2} for number in range(4)))
    assert best(again) == first
    assert [(plan["xp"], plan["damage"], plan["levels"]) for plan in first] == [(4, 1, 0)]
    again.do(first[0]["action"])
    assert (sorted(again.state.levels), again.view["phase"]) == ([1, 2, 2, 3], "meet")


def named_hand(enemy, *faces):
    box = Box(edition="prototype").meet("enemy 1").answer(*enemy)
    for name, face in zip("ABCD", faces, strict=True):
        box.enter(name, face)
    return box


def test_after_a_named_hand_the_player_is_told_which_real_cards_to_turn():
    box = named_hand(EXAMPLE_ENEMY, card(neutral=("attack", 7)), card(level=1), card(level=3), card())
    box.do(play(soak=[1], upgrade=[2]))
    assert box.last("turned", "knocked_out", "unpriced") == ([["B", 0], ["C", 4]], False, 0)
    assert (box.view["hand"], box.log[-1]) == ([3], "1 unspent XP is lost.")
    assert box.meet("enemy 1").answer(7, 8).last("turned") == ([],)


def test_a_named_hand_that_is_knocked_out_is_told_so():
    box = named_hand((7, 8, 9, "red", 4, "done"), *[card()] * 4).do(play())
    assert box.last("turned", "knocked_out") == ([[name, 1] for name in "ABCD"], True)


@pytest.mark.parametrize(("cost", "upgrade", "left"), [(None, [], 4), (3, [0], 1)])
def test_xp_is_not_called_lost_while_a_card_has_a_cost_that_was_not_entered(cost, upgrade, left):
    box = named_hand((2, 0, 1, "red", 4, "done"), *[card(upgrade=cost)] * 4).do(play(upgrade=upgrade))
    assert (box.last("unpriced"), box.view["phase"]) == ((left,), "meet")
    assert "lost" not in box.log[-1]


def test_a_named_hand_on_the_prototypes_final_journey_is_asked_for_the_reference_cards_boost():
    box = Box(edition="prototype").do(*[END_REGION] * 4).answer(*A_DRAGON)
    for name in "ABCDEF":
        box.enter(name, card("yellow", ether=("move", 10, "yellow"), boost=1))
    assert best(box.answer(3))[0]["outcome"]["sum"] == "10 + 1 + 10 + 1 + 3 = 25"


def test_back_rubs_out_an_answer_and_then_the_encounter():
    box = Box().meet("enemy 1").answer(9).do(BACK)
    assert box.view["need"]["name"] == "hp"
    assert box.do(BACK).view["phase"] == "meet"


@pytest.mark.parametrize("entered", range(1, len(A_DRAGON)))
@pytest.mark.parametrize(
    "fix", [("edition", "prototype"), ("stage", 6), ("record", [{"stage": 1, "victory": "narrow"}])]
)
def test_a_dragons_numbers_outlast_a_correction(entered, fix):
    box = Box().do(*[END_REGION] * 4).answer(*A_DRAGON[:entered]).correct(*fix).answer(*A_DRAGON[entered:])
    (dragon,) = box.state.pack.dragons
    assert [(tier.at_least, tier.penalty) for tier in dragon.journey] == [(23, 5), (29, 4), (32, 3)]
    assert [(tier.at_least, tier.penalty) for tier in dragon.fight] == [(17, 9), (24, 6), (30, 3)]


def test_an_enemys_numbers_follow_it_to_its_right_place_but_do_not_become_a_journeys():
    box = Box().meet("enemy 1").answer(7, 8).correct("encounter", "enemy 2").correct("circumstance", "night")
    assert box.state.answers == (("hp", 7), ("initiative", 8))
    assert box.correct("encounter", "journey 2").view["need"]["name"] == "mp"


def test_a_total_outlasts_a_correction_but_an_attack_never_becomes_a_move():
    box = Box().meet("enemy 1").answer(*EXAMPLE_ENEMY, 7).correct("record", [{"stage": 1, "victory": "narrow"}])
    assert box.view["need"]["name"] == "initiative"
    assert box.correct("pack.regions.0.enemies.0.hp", 9).answer(8).last("victory") == ("narrow",)
    box.meet("journey 1").answer(9, "red", 1, 3, "done", 9).meet("enemy 1").answer(7).correct("encounter", "journey 1")
    assert (box.state.answers, len(box.state.record)) == ((), 3)


def test_a_half_made_set_outlasts_a_correction_that_leaves_its_cards_alone():
    box = named_hand(EXAMPLE_ENEMY, *[card()] * 4)
    draft = box.do({"type": "place", "card": 0, "role": "leader"}).state.draft
    assert box.correct("xp", 2).state.draft == draft != ()
    assert box.correct("levels.0", 0).state.draft == ()


def test_a_number_that_was_tapped_wrong_is_corrected_later():
    box = Box().meet("enemy 1").answer(*EXAMPLE_ENEMY, 7, 8)
    box.correct("pack.regions.0.enemies.0.hp", 9).correct("pack.regions.0.enemies.0.armour.yellow", 0)
    assert box.meet("enemy 1").view["foe"]["armour"] == []
    assert box.answer(7, 8).last("victory") == ("narrow",)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"type": "answer", "need": "hp", "value": 0}, "Its HP can be 1 to 99, not 0"),
        ({"type": "answer", "need": "hp", "value": "red"}, "Its HP can be 1 to 99"),
        ({"type": "answer", "need": "hp", "value": 100}, "Its HP can be 1 to 99, not 100"),
        ({"type": "answer", "need": "xp", "value": 3}, "not being asked"),
        ({"type": "hold", "card": 3, "level": 2}, "has been entered"),
        ({"type": "enter-card", "name": " ", "face": card()}, "Give the card a name"),
        ({"type": "enter-card", "name": "A", "face": card(boost=-1)}, "face.boost"),
        ({"type": "play", "sets": [{"leader": 0}]}, "no hand"),
        (END_REGION, "between encounters"),
    ],
)
def test_bad_input_is_refused_with_its_cause(action, cause):
    with pytest.raises((IllegalAction, Invalid), match=cause):
        Box().meet("enemy 1").do(action)


def test_a_card_that_was_entered_wrong_is_corrected_while_it_is_in_hand():
    box = Box().meet("enemy 1").answer(*EXAMPLE_ENEMY).enter("Flint", card(boost=1))
    assert box.correct("pack.cards.0.levels.0.boost", 4).view["cards"][0]["face"]["boost"] == 4


def test_a_seventeenth_card_is_refused():
    with pytest.raises(IllegalAction, match="already has 16"):
        Box(pack=GAME.practice_pack).enter("Another", card())


@pytest.mark.parametrize("edition", ["retail", "prototype"])
def test_half_entered_cards_and_corrections_never_lead_to_a_dead_end(edition):
    cards = tuple(
        replace(each, levels=each.levels[n % 2 : 3 - n % 3]) for n, each in enumerate(GAME.practice_pack.cards)
    )
    rng = random.Random(edition)
    for _ in range(3):
        position = Box(pack=replace(GAME.practice_pack, cards=cards), edition=edition).position
        for step in range(200):
            GAME.check(position.state)
            if not (asked := look_at(GAME, position)):
                break
            actions = [choice.action for choice in asked[0].offered]
            action = rng.choice([each for each in actions if plain(each)["type"] == "hold"] or actions)
            if step % 4 == 3:
                field = rng.choice(fields_of(GAME, position.state)[: rng.choice((30, 300))])
                action = Correct(field.name, plain(field.read(position.state)), any_value(field.kind, rng))
            try:
                position = engine_play(GAME, position, action)
            except Refusal:
                assert isinstance(action, Correct)
