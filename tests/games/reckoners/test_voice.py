import random
import re
from statistics import median

import pytest

from companion.engine import awaited, called, playout, questions, spoken
from companion.games.reckoners import GAME
from tests.games.reckoners.boxes import STARTERS, box, started, use
from tests.support.listening import Listener

NUMBERS = {spoken(number): number for number in range(41)}
#: A box with which a team that does little lasts ten rounds.
MILD = box(
    epics=[
        {"name": name, "slots": ["population", *["fortify"] * 11], "research": 1, "health": 1, "weakened_health": 1}
        | {"rewards": {"money": 1}}
        for name in STARTERS
    ],
    boards=[
        {"name": "Mild", "difficulty": "beginner", "reckoners": 2, "research": 9, "group_size": 1}
        | {track: {"slots": [0, 0]} for track in ("population", "base", "enforcement", "barricade")}
    ],
    supply={"enforcement": 20, "barricades": 8, "base": 3, "research": 20, "health": 20},
)


@pytest.mark.parametrize("on_screen", [False, True], ids=["on the board", "on screen"])
def test_ten_rounds_are_played_by_ear(serve, tmp_path, on_screen):
    rng = random.Random(1)
    throws = [(rng.randint(1, 6),) for _ in range(10)]
    table = Listener(serve, tmp_path, throws)
    server = table.server
    game = started(server, "Red", "Blue", pack=MILD, on_screen=on_screen)
    said, dice, words = table.hear(), iter(throws), []

    def spend(district):
        bracket = server.game(game)["view"]["districts"][district]["bracket"]
        if on_screen:
            server.act(game, use("contain", district))
        else:
            server.correct(game, f"districts.{district}.bracket", bracket - 1)
        heard = table.hear()
        assert re.search(rf"[Bb]racket.* ({bracket - 1}|{spoken(bracket - 1)})\.$", heard)

    for number in range(1, 11):
        assert f"Round {spoken(number)}." in said or number == 1
        assert said.endswith("Confirm runs the Epics.")
        first = len(table.heard)
        for district in range(3):
            spend(district)
        assert table.press("confirm") == "Roll Steelheart's die."
        assert NUMBERS[table.throw().lower().removesuffix(".")] == next(dice)[0]
        said, view = table.press("confirm"), server.game(game)["view"]
        told = {NUMBERS[at] - 1: NUMBERS[to] for at, to in re.findall(r"District (\w+): [^.]*bracket to (\w+)\.", said)}
        assert told == {at: district["bracket"] for at, district in enumerate(view["districts"])}
        assert f"Steelheart: moves to {spoken(view['steelheart']['district'] + 1)}." in said
        assert f"Population {spoken(view['population'])}." in said
        if "Confirm starts round" in said:
            said = table.press("confirm")
        words += [len(each.split()) for heard in table.heard[first:] for each in re.split(r"(?=District )", heard)]
    assert server.game(game)["view"]["round"] == 11
    assert median(words) <= 15


def test_a_defeat_changes_what_confirm_does_and_the_table_is_told(home):
    game = started(home, "Red", "Blue", pack=MILD, on_screen=True)
    home.act(game, *({"type": "stand", "reckoner": who, "district": 0} for who in (0, 1)))
    heard = []
    for action in (use("attack-epic", 2), {"type": "next"}, {"type": "next"}):
        home.act(game, action)
        heard.append(home.api("tray")["say"]["text"])
    assert heard == [
        "Tarpit is defeated. Spend on a screen. Confirm takes the rewards.",
        "Rewards: one money. Buy on a screen. Confirm runs the Epics.",
        "Draw for district three, and enter it on a phone.",
    ]


def test_a_usual_step_of_a_full_game_is_said_in_at_most_15_words_with_no_signs():
    lines = []
    for position in playout(GAME, 3, 1):
        asked = questions(GAME, position.state)
        cues = [GAME.cue(position.state, seat, asked[seat]) for seat in awaited(asked)[:1]]
        lines.append(" ".join([called(GAME, position.state, position.events), *cues]))
    assert sorted(len(line.split()) for line in lines)[len(lines) * 9 // 10] <= 15
    assert [line for line in lines if re.search(r"[\d$×−+→]", line)] == []
