import csv
import io
import random
from collections import Counter

import pytest

from companion.table.statistics import fairness
from tests.support.calling import throw
from tests.support.playing import RANDOM, roll

D6 = (1, 2, 3, 4, 5, 6)


def finished(home, points, **options):
    game_id = home.start("score-pad", *points, rounds=1, **options)
    return home.act(game_id, *({"type": "score", "points": each} for each in points.values()))


def test_players_last_from_game_to_game_by_name(home):
    finished(home, {"Ana": 5, "Bo": 3}, title="Rummy")
    finished(home, {"bo": 9, "ANA": 7, "Cy": 1}, title="rummy")
    finished(home, {"Ana": 2, "Bo": 4}, title="Golf", low_wins=True)
    finished(home, {"Ana": 6, "Bo": 6}, title="Golf", low_wins=True)
    home.start("deep-sea", "Ana", "Bo")
    ana = home.api("players")["players"][0]
    assert (ana["name"], ana["played"], ana["won"]) == ("Ana", 4, 3)
    assert [(game["title"], game["best"]) for game in ana["games"]] == [("Rummy", 7), ("Golf", 2)]
    assert ana["against"][0] == {"name": "Bo", "played": 4, "won": 2, "lost": 1}


def test_names_stay_text_in_a_spreadsheet_and_exact_in_json(home):
    names = ["=1+1", "-Bo", "@x", "007", "true", "May 4", 'Zoë "Z", 李', "Marta"]
    finished(home, dict.fromkeys(names, -3), title="+cmd")
    rows = list(csv.DictReader(io.StringIO(home.http.get("/api/v1/results.csv").data.decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == [f"'{name}" for name in names[:6]] + names[6:]
    assert {(row["title"], row["score"], row["won"]) for row in rows} == {("'+cmd", "-3", "1")}
    assert [row["player"] for row in home.api("results")["results"]] == names


def test_only_real_rolls_that_stand_are_counted_and_each_set_by_itself(home):
    game_id = home.act(home.start("deep-sea", "Ana", "Bo"), roll(1, 3), {"type": "stay"}, RANDOM, {"type": "stay"})[
        "id"
    ]
    home.act(game_id, roll(2, 2))
    home.undo(game_id)
    home.call("games/import", home.api(f"games/{game_id}/export"))
    home.start("bids", "Ana", "Bo")
    home.table.tray.offer(throw(6, 2, colours=["black", "white"]))
    home.table.controls.press("confirm")
    seen = {
        (each["title"], each["dice"]): [face["seen"] for face in each["faces"]] for each in home.api("dice")["dice"]
    }
    assert seen == {
        ("Deep Sea Adventure", ""): [1, 0, 1],
        ("Bids", ""): [0, 1, 0, 0, 0, 0],
        ("Bids", "black"): [0] * 5 + [1],
    }


@pytest.mark.parametrize(
    ("sides", "seen", "p", "verdict"),
    [
        (D6, [59, 0, 0, 0, 0, 0], None, "too few"),
        (D6, [10] * 6, 1.0, "fair"),
        (D6, [5, 8, 9, 8, 10, 20], 0.0199, "fair"),  # chi-squared 13.4 on 5 degrees
        (D6, [5, 5, 9, 8, 10, 23], 0.00044, "uneven"),  # 22.4
        ((1, 2, 3, 1, 2, 3), [30, 20, 10], 0.00674, "uneven"),  # 10 on 2 degrees, which is exp(-5)
    ],
)
def test_the_test_of_fairness(sides, seen, p, verdict):
    found = fairness("", "", sides, Counter(dict(enumerate(seen, start=1))))
    assert (found.p, found.verdict) == (p and pytest.approx(p, rel=0.01), verdict)


def test_about_one_fair_set_in_a_hundred_is_called_uneven():
    rng = random.Random(1)
    verdicts = Counter(fairness("", "", D6, Counter(rng.choices(D6, k=120))).verdict for _ in range(3000))
    assert 15 <= verdicts["uneven"] <= 45
