"""The game has no dice, so the tray's video stays empty. The cards and the totals are tapped."""

import re
from statistics import median

from companion.engine import called, spoken
from companion.games.etchinstone import GAME
from tests.games.etchinstone.hands import card, play
from tests.games.etchinstone.test_beside_the_cards import A_DRAGON, END_REGION, EXAMPLE_ENEMY, Box, named_hand
from tests.support.listening import Listener

NUMBERS = {spoken(number): number for number in range(100)}


def number(pattern, said):
    found = re.search(pattern.replace("N", r"([a-z-]+)"), said.lower())
    return NUMBERS[found[1]] if found else 0


def test_ten_encounters_beside_the_cards_are_played_by_ear(serve, tmp_path):
    table = Listener(serve, tmp_path, [(1, 1)])
    pack = table.server.api("packs/practice-etchinstone")["id"]
    game_id = table.server.start(GAME.id, "Ana", mode="box", pack=pack)
    said, words, pressed = table.hear(), [], 0
    for turn in range(10):
        assert said.endswith("Next encounter?")
        first = len(table.heard)
        if turn == 5:
            table.server.act(game_id, END_REGION)
            assert table.hear() == "Region 2. Shuffle, and draw four. Next encounter?"
        table.server.act(
            game_id, {"type": "meet", "encounter": f"{('enemy', 'journey')[turn % 3 == 2]} {turn % 4 + 1}"}
        )
        said = table.hear()
        target = number("[hm]p N", said)
        while not said.endswith("Next encounter?"):
            if said.endswith(", or be hit?"):
                said, pressed = table.press("confirm"), pressed + 1
                continue
            need = "initiative" if said == "Initiative?" else "reserve" if "steep" in said else "action"
            value = {"action": target - turn % 2, "initiative": 12, "reserve": 0}[need]
            table.server.act(game_id, {"type": "answer", "need": need, "value": value})
            said = table.hear()
        last = table.server.game(game_id)["view"]["last"]
        assert said.startswith(("Victory.", "Narrow victory.")[turn % 2])
        heard = [number(pattern, said) for pattern in ("discard N", "soak N", "N xp")]
        assert heard == [last["time"], last["damage"], last["xp"]]
        words.append(len(" ".join(table.heard[first:]).split()))
    assert pressed and median(words) <= 15


def test_ten_encounters_without_the_cards_never_leave_a_button_to_guess(serve, tmp_path):
    table = Listener(serve, tmp_path, [(1, 1)])
    game_id = table.server.start(GAME.id, "Ana", seed=3)
    said, words = table.hear(), [0] * 11
    while (turn := len((game := table.server.game(game_id))["view"]["record"])) < 10:
        buttons, state = table.server.api("tray")["buttons"], table.server.table.games.get(game_id).state
        assert not any(state.card_name(each) in said for each in state.deck if each not in state.hand)
        words[turn] += len(said.split())
        if said.endswith("Attack, or initiative?"):
            assert (buttons["confirm"], buttons["second"]) == ("Boost attack", "Boost initiative")
            said = table.press("confirm")
        elif said.endswith("Confirm plays."):
            said = table.press("confirm")
        elif said.endswith("Second skips."):
            assert number("N xp", said) == game["view"]["xp"] and buttons["second"].startswith("Move on")
            said = table.press("second")
        else:
            assert set(buttons) <= {"hold-second"}
            table.server.act(game_id, next(each for each in game["actions"] if each.get("role") != "fused"))
            said = table.hear()
    assert median(words[:10]) <= 15


def test_the_buttons_close_a_list_of_abilities_and_say_whether_the_dragon_was_soaked():
    box = Box().do(*[END_REGION] * 4).answer(*A_DRAGON[:-1])
    assert GAME.cue(box.state, 0, box.questions[0]) == "Any armour? Confirm if that is all."
    assert box.questions[0].confirm.label == "That is all"
    question = box.answer("done", 29, 24, 12).questions[0]
    assert GAME.cue(box.state, 0, question) == "Soak fourteen lightning. All soaked, or not?"
    assert (question.confirm.label, question.second.label) == ("I soaked it all", "I could not")


def test_a_named_hand_hears_which_real_cards_to_turn():
    box = named_hand(EXAMPLE_ENEMY, card(neutral=("attack", 7)), card(level=1), card(), card())
    box.do(play(soak=[1], upgrade=[2]))
    assert called(GAME, box.state, box.position.events) == "Victory. Trash B. C to three."
