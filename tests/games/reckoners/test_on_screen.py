"""The city on screen."""

import random

import pytest

from companion.engine import IllegalAction, plain, playout, read_pack
from companion.games.reckoners import GAME
from tests.games import test_contract as contract
from tests.games.reckoners.boxes import NEXT, box, opening, started, use
from tests.support.playing import Story, roll

PACK = read_pack(GAME, box())


def city(*names, **options):
    options = options or {"on_screen": True}
    game = Story(GAME, *names or ("Ana", "Bo", "Cy"), mode="box", pack=PACK, **options)
    return game.correct("steelheart.district", 0).do(*opening(len(game.state.districts), game.state.on_screen))


def test_rules_6_and_7_symbols_weaken_and_defeat_an_epic():
    game = city().do(*[use("research", 0)] * 3)
    assert game.log[-1] == "Cinderwake is weakened, and has 3 health."
    assert game.do(*[use("attack-epic", 0)] * 3).view["districts"][0]["defeated"]
    with pytest.raises(IllegalAction, match="An attack needs a target"):
        game.do(use("attack-epic", 0))


def test_rule_6_steelheart_changes_to_health_and_then_falls():
    game = city().correct("steelheart.research", 1)
    with pytest.raises(IllegalAction, match="as is Steelheart until weakened"):
        game.do(use("attack-epic", "steelheart"))
    boss = game.do(use("research", "steelheart")).view["steelheart"]
    assert boss["health"] == boss["starting_research"]
    assert game.do(*[use("attack-epic", "steelheart")] * boss["health"]).result["ending"] == "Steelheart fell"


def test_rule_10_the_team_is_walked_through_its_rewards():
    game = city().do(*[use("attack-epic", 1)] * 4, *[use("attack-epic", 2)] * 5)
    research = game.view["steelheart"]["research"]
    assert game.questions[0].confirm.label == "Take the rewards"
    assert game.do(NEXT).view["steelheart"]["research"] == research - 2
    assert game.view["targets"] == [["attack-enforcement", 0], ["attack-enforcement", 1]]
    game.do(use("attack-enforcement", 0), use("attack-enforcement", 1))
    assert game.questions[0].prompt == "Take 2 plan tokens. Buy equipment, and tap what it cost."


def test_money_is_earned_and_paid_but_never_owed():
    game = city().do(use("money"), {"type": "pay", "amount": 3})
    with pytest.raises(IllegalAction, match=r"only \$2"):
        game.do({"type": "pay", "amount": 3})


def test_each_reckoner_stands_in_a_district():
    game = city("Ana").do(*({"type": "stand", "reckoner": 1, "district": district} for district in (0, 2)))
    assert [figure["district"] for figure in game.view["figures"]] == [None, 2]
    assert game.log[-1] == "Ana's second Reckoner moves to district 3."
    with pytest.raises(IllegalAction, match="0 to 1"):
        game.do({"type": "stand", "reckoner": 2, "district": 0})


def test_its_actions_are_refused_on_the_real_board():
    with pytest.raises(IllegalAction, match="only for the city on screen"):
        city(track_epics=True).do(use("contain", 0))


def test_the_phase_has_no_checklist_and_its_scenes_lead_from_the_old_city_to_the_new():
    def numbers(view):
        names = {"bracket": "bracket", "enforcement": "enforcement", "barricade": "barricades", "health": "health"}
        found = {f"{at}.{it}": each[name] for at, each in enumerate(view["districts"]) for it, name in names.items()}
        found |= {f"{at}.research": each["research"] for at, each in enumerate(view["districts"])}
        found |= {f"track.{track['name']}": track["bracket"] for track in view["steelheart"]["tracks"]}
        return found | {"steelheart": view["steelheart"]["district"], **{it: view[it] for it in ("population", "base")}}

    game = city()
    for _ in range(2):
        before, view = numbers(game.view), game.do(NEXT, roll(1)).view
        shown = numbers(view) | view["playback"]["before"]
        assert (shown, view["checklist"], view["stage"]) == (before, None, "board")
        for scene in view["playback"]["scenes"]:
            shown |= scene["after"]
        assert shown == numbers(view)
    assert [scene["district"] for scene in view["playback"]["scenes"]] == [2, 3, 0, 1, None]


def test_a_symbol_that_was_forgotten_before_the_phase_is_added_from_the_log(home):
    late, in_time = (started(home, "Ana", "Bo", on_screen=True) for _ in range(2))
    step = home.game(late)["version"]
    home.act(late, NEXT, roll(2))
    right = home.act(in_time, use("contain", 0), NEXT, roll(2))
    assert home.amend(late, step, use("contain", 0), insert=True)["view"] == right["view"]


def copy_to(board, screen):
    """What a table would enter from its cardboard."""
    for at, district in enumerate(screen.view["districts"]):
        for name in ("bracket", "enforcement", "barricades", "research", "health", "defeated"):
            if district[name] != "infinite":
                board.correct(f"districts.{at}.{name}", district[name])
    for at, track in enumerate(screen.view["steelheart"]["tracks"]):
        board.correct(f"steelheart.brackets.{at}", track["bracket"])
    board.correct("steelheart.research", screen.view["steelheart"]["research"])


@pytest.mark.parametrize("seed", range(5))
def test_both_ways_give_the_same_city_and_the_forecast_holds_the_real_loss(seed):
    rng, names = random.Random(seed), "ABCDEF"[: 2 + seed % 5]
    screen, board = city(*names), city(*names, track_epics=True)
    while not screen.result and screen.state.round < 4:
        weakest = rng.randrange(len(names) + 1)
        for _ in range(7 * len(names)):
            targets = [each for each in screen.view["targets"] if each[1] != "steelheart"]
            screen.do(use(*rng.choice([each for each in targets if each[1] == weakest] * 3 + targets)))
        while screen.questions[0].confirm is None or screen.questions[0].confirm.label != "Run the Epic phase":
            screen.do(use(*rng.choice(screen.view["targets"])) if screen.state.stage == "reward" else NEXT)
        copy_to(board, screen)
        forecast, population = screen.view["forecast"], screen.state.population
        assert board.view["forecast"] == forecast
        actions = [NEXT]
        while screen.do(actions[-1]).state.stage == "phase":
            needs = screen.view["needs"]
            fresh = (
                [key["value"] for key in needs[0]["keys"][:-1] if key["value"] not in screen.state.discards]
                if needs
                else ()
            )
            actions.append(
                {"type": "answer", "need": needs[0]["name"], "value": rng.choice(fresh)}
                if needs
                else roll(rng.randint(1, 6))
            )
        board.do(*actions, *[NEXT] * (not screen.result))
        for part in ("districts", "steelheart", "population", "base", "discards", "round"):
            assert getattr(board.state, part) == getattr(screen.state, part)
        lost = population - screen.state.population
        assert min(forecast["population"], population) <= lost <= forecast["most_population"]
        assert forecast["floor"] or forecast["population"] == forecast["most_population"]


@pytest.mark.parametrize("players", [1, 6])
def test_it_keeps_the_contract_of_every_game(monkeypatch, players):
    def some_positions(game, mode, players, seed=1, most=150):
        return list(playout(game, players, seed, {"mode": mode, "on_screen": True}, sensible=False))[:most]

    monkeypatch.setattr(contract, "some_positions", some_positions)
    contract.test_every_listed_action_can_be_played_as_it_stands(GAME, "box", players)
    contract.test_no_correction_leads_to_a_dead_end(GAME, "box", players)
    contract.test_setting_a_field_to_the_value_that_it_holds_changes_nothing(GAME, "box", players)
    assert plain(GAME.result(some_positions(GAME, "box", players, most=None)[-1].state))
