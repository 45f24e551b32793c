import random
import re
from statistics import median

from companion.games.dungeons_dice_danger import GAME
from companion.games.dungeons_dice_danger.moves import Hurt, Rewarded
from companion.games.dungeons_dice_danger.pack import Reward
from tests.support.listening import Listener
from tests.support.playing import Story, roll

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NAMES = ("Ana", "Bo", "Cy")
COLOURS = ["white"] * 4 + ["black"]


def numbers(words):
    return [NUMBERS.index(word) for word in re.findall(r"\w+", words.lower()) if word in NUMBERS]


def throws(rounds):
    rng = random.Random(3)
    return [[rng.randint(1, 6) for _ in COLOURS] for _ in range(rounds)]


def check_reading(sentence, thrown):
    white, black = map(numbers, sentence.split("black"))
    assert (sorted(white), black) == (sorted(thrown[:4]), thrown[4:])


def check_sums(sentence, thrown):
    made = {tuple(sorted((thrown[0] + other, sum(thrown[1:4]) - other))) for other in thrown[1:4]}
    assert [tuple(numbers(pairing)) for pairing in sentence.split(",")] == sorted(made)


def said(home):
    return home.api("tray")["say"]


def test_ten_rounds_on_paper_are_played_by_ear(serve, tmp_path):
    table = Listener(serve, tmp_path, throws(10), COLOURS)
    game_id = table.server.start(GAME.id, *NAMES, mode="box")
    roller = re.search(r"(\w+), roll all five dice\.$", table.hear())[1]
    for number, thrown in enumerate(throws(10), 1):
        reading, sums, following = table.throw().split(". ")
        check_reading(reading, thrown)
        check_sums(sums, thrown)
        view = table.server.game(game_id)["view"]
        assert (view["round"], NAMES[view["active"]]) == (number, roller)
        assert table.server.api("tray")["lights"]["seats"] == [view["active"]]
        roller = re.fullmatch(r"(\w+) next\.", following)[1]
    assert median(len(line.split()) for line in table.heard[1:]) <= 15


def test_ten_rounds_on_phones_are_played_by_ear_and_no_choice_is_spoken(serve, tmp_path):
    table, rng, words = Listener(serve, tmp_path, throws(10), COLOURS), random.Random(1), []
    games, game_id = table.server.table.games, table.server.start(GAME.id, *NAMES, mode="full")
    line = table.hear()
    assert line.endswith("then Confirm.")
    for thrown in throws(10):
        roller, first = re.search(r"(\w+), roll[^.]*\.$", line)[1], len(table.heard)
        check_reading(table.throw(), thrown)
        check_sums(table.press("confirm"), thrown)
        match, sums = games.get(game_id), said(table.server)
        assert NAMES[match.state.active] == roller
        while match.state.phase == "choose":
            assert said(table.server) == sums
            seat = rng.choice(match.active)
            match = games.perform(match, GAME.bot(match.state, seat, match.questions[seat], rng), seat)
        line = table.hear()
        words.append(len(" ".join(table.heard[first:]).split()))
    assert median(words) <= 15


def test_the_full_voice_has_the_sums_too_and_keeps_a_choice_secret(home):
    game_id = home.start(GAME.id, "Ana", "Bo", mode="full")
    home.api("tray/voice", {"source": "speaker", "full": True})
    game = home.act(game_id, roll(5, 1, 2, 1, 4))
    assert said(home)["text"] == "Round 1: Ana rolls 5, 1, 2 and 1, and a black 4. Two and seven, or three and six."
    home.act(game_id, next(action for action in game["actions"] if action["type"] == "mark"))
    assert "space" not in said(home)["text"]
    home.api("tray/say-again", {})
    assert said(home)["text"].endswith("Two and seven, or three and six.") and "space" not in said(home)["text"]


def test_the_totals_are_asked_for_once_and_then_the_winner_is_called(home):
    game_id = home.start(GAME.id, "Ana", "Bo", mode="box")
    home.act(game_id, roll(5, 1, 2, 1, 4), {"type": "end-game"})
    asked = said(home)
    assert asked["text"] == "The game is over. Tap in your totals."
    for seat in (0, 1):
        for total in ("gems", "gold", "boss", "life"):
            assert said(home) == asked
            home.act(game_id, {"type": "enter", "total": total, "value": 3 * seat, "seat": seat})
    assert said(home)["text"] == "Bo wins, with thirteen."


def test_the_end_of_a_round_is_called_by_what_it_cost_and_won():
    state = Story(GAME, *NAMES, mode="full").state
    events = [Hurt(0, "pairs", 1, 0, False), Hurt(1, "pairs", 1, 0, False), Hurt(2, "pairs", 2, 0, False)]
    events += [Rewarded((2,), "Rat", True, True, Reward(damage=1)), Hurt(2, "reward", 1, 0, False)]
    assert GAME.call(state, events) == "Ana and Bo take one damage. Cy takes three damage. Cy defeats Rat."
