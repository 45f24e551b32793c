"""The Reckoners on phones. Every tap is counted, and so is every character typed."""

import json
import random

from companion.engine import Random, pack_document, plain
from companion.games.reckoners import GAME
from tests.support.tour import LONG_NAMES


def owned_pack(server, **changes):
    """The practice pack's content, as if an owner had entered it."""
    document = {**pack_document(GAME, GAME.practice_pack), "name": "Ours", "practice": False, **changes}
    return server.api("packs", document)["id"]


def test_from_an_empty_library_two_players_reach_their_first_epic_phase_in_60_taps(serve, phone):
    server = serve()
    ana = phone(server)
    ana.tap(ana.page.get_by_role("link", name="The Reckoners"))
    ana.type("Player 1", "Ana").type("Player 2", "Bo").tap("Start")
    ana.sees("Set up the box").fits().tap("It is set up")
    for key in ("18", "1", "2", "2"):  # his research, two spaces of enforcement, the group size
        ana.fits().tap(key, within="#dock")
    ana.tap_in(3).sees("Add 2 enforcement", "#checklist").fits().tap("Start round 1")

    ana.sees("at least", "#forecast").fits().tap("District 1 bracket: one less").tap("Run the Epic phase")
    for row in (("population", "fortify", "2 population"), ("fortify", "base", "population"), ("population",) * 3):
        ana.sees("Which Epic is it?").fits().tap("New card")
        for symbol in row[: 2 if "district 1:" in ana.page.inner_text("#prompt") else 3]:
            ana.fits().tap(symbol, within="#dock")
        ana.sees("how many symbols").tap("6", within="#dock")
    for key in ("1", "1", "1", "0", "0", "1", "3"):  # his other three tracks, and the base
        ana.tap(key, within="#dock")
    ana.tap_in(2).sees("Population to", "#checklist").fits()
    assert ana.taps <= 60
    print(f"first Epic phase: {ana.taps} taps")

    owned, _practice = server.api("packs?game=reckoners")["packs"]
    learned = server.api(f"packs/{owned['id']}")["pack"]
    assert len(learned["epics"]) == 3
    assert learned["boards"][0]["research"] == 18


def test_a_four_player_round_takes_at_most_25_taps_over_all_phones(serve, phone):
    server = serve()
    game = server.start("reckoners", "Ana", "Bo", "Cy", "Di", mode="box", pack=owned_pack(server))
    start = server.game(game)["view"]["steelheart"]["district"]
    server.act(game, {"type": "correct", "field": "steelheart.district", "old": start, "new": 0})
    server.act(game, {"type": "next"}, {"type": "roll", "dice": [5]}, {"type": "next"})
    for index, name in enumerate(("Cinderwake", "Sleetjaw", "Tarpit", "Vellum", "Slagheap")):
        server.act(game, {"type": "answer", "need": f"1.district.{index}.epic", "value": name})
    phones = ana, bo, cy, di = [phone(server).open(f"/games/{game}") for _ in range(4)]

    ana.tap("District 1 enforcement: one less").tap("District 1 enforcement: one less")
    bo.tap("District 2 enforcement: one less").tap("District 2 enforcement: one less")
    ana.tap("District 1 bracket: one less")
    bo.tap("District 2 bracket: one less").tap("Steelheart's enforcement bracket: one less")
    cy.tap("District 3 defeated")
    di.tap("District 4 defeated").sees("at least", "#forecast").fits().tap("Run the Epic phase")
    cy.catch_up().tap("Glasswasp", within="#dock")
    di.catch_up().tap("Hollowtide", within="#dock").tap_in(2)

    ana.catch_up().sees("Population to 35", "#checklist")
    lines = ana.page.locator("#checklist .line").count()
    for line in range(lines):
        each = phones[line % 4].catch_up()
        each.tap(each.page.locator("#checklist .line").nth(line))
    ana.catch_up().sees(f"{lines} of {lines} done").tap("Start round 2")
    assert lines == 7
    assert sum(each.taps for each in phones) <= 25
    print(f"a round: {sum(each.taps for each in phones)} taps")
    view = server.game(game)["view"]
    assert [district["bracket"] for district in view["districts"]] == [3, 4, 2, 2, 4]
    assert (view["round"], view["base"], view["steelheart"]["district"]) == (2, 2, 2)


def test_a_card_is_entered_early_for_the_forecast_and_its_name_stays_text(serve, phone):
    server = serve()
    game = server.start("reckoners", "Ana", mode="box")
    server.act(game, {"type": "correct", "field": "stage", "old": "set-up", "new": "board"})
    ana = phone(server, dark=True).open(f"/games/{game}").tap("Enter the card in district 2")
    ana.type("Name of a new Epic", "<b>'Ash\"</b>").tap("New card").tap("barricade", within="#dock")
    ana.tap("Rub out the last one").tap("3 population").tap("Other gifts").fits().tap("gift of 2 population")
    ana.tap("Later").sees("<b>'Ash\"</b>", "#district-1").sees("7 population", "#forecast")


def test_no_dial_moves_from_under_a_finger_while_the_board_is_copied(serve, phone):
    server = serve()
    half = [{"name": name, "slots": ["population 5"] * 3, "partial": True, "length": 5} for name in "ABC"]
    game = server.start("reckoners", "Ana", mode="box", pack=owned_pack(server, epics=half))
    server.act(game, {"type": "next"}, {"type": "roll", "dice": [1]})
    for field, old, new in (("barricades", 0, 1), ("bracket", 3, 4), ("epic", None, "A")):
        server.act(game, {"type": "correct", "field": f"districts.0.{field}", "old": old, "new": new})
    server.act(game, {"type": "next"}, {"type": "correct", "field": "population", "old": 40, "new": 12})
    ana = phone(server).open(f"/games/{game}").sees("Fatal", "#dock")

    def dials():
        return ana.page.locator(".dial, .defeat").evaluate_all(
            "all => all.map(each => Math.round(each.getBoundingClientRect().top + scrollY))"
        )

    before = dials()
    for name in ("bracket: one less", "bracket: one less", "barricades: one less", "defeated"):
        ana.tap(f"District 1 {name}")
        assert dials() == before
    ana.sees("Costs at least", "#dock")


def test_the_pack_editor_takes_a_row_from_the_icon_keypad(serve, phone):
    server = serve()
    pack = owned_pack(server, epics=[{"name": "Ember", "slots": ["base", "fortify"]}])
    ana = phone(server).open(f"/packs/{pack}").tap("Epics (1)").tap("Ember")
    ana.tap("Remove base").tap("population 2").tap("gift steelheart base").fits()
    assert ana.page.locator(".keypad .symbol").count() == len(ana.page.locator(".keypad button").all()) == 30
    ana.tap("Save").sees("Saved.")
    assert server.api(f"packs/{pack}")["pack"]["epics"][0]["slots"] == [
        "population 2",
        "fortify",
        "gift steelheart-base",
    ]


def test_six_long_names_split_their_rewards_and_give_up_a_die(serve, phone):
    server = serve()
    epics = [{**plain(epic), "rewards": {"contain": 1, "plan": 1}} for epic in GAME.practice_pack.epics]
    game = server.start("reckoners", *LONG_NAMES, mode="full", pack=owned_pack(server, epics=epics))
    names = [each.name for each in GAME.practice_pack.reckoners]
    server.act(game, *({"type": "choose", "seat": seat, "character": name} for seat, name in enumerate(names)))
    server.act(game, {"type": "random"}, {"type": "next"})
    for action in ({"type": "place", "district": 0}, {"type": "random"}, {"type": "keep-all"}):
        server.act(game, *({**action, "seat": seat} for seat in range(6)))
    for field, old, new in (("districts.2.defeated", False, True), ("base", 0, 3)):
        server.act(game, {"type": "correct", "field": field, "old": old, "new": new})
    server.act(game, *({"type": "done", "seat": seat} for seat in range(6)))
    last = LONG_NAMES[-1]
    ana = phone(server).open(f"/games/{game}").fits().tap(f"Plan token to {last}").tap("Contain his population track")
    ana.tap("Done buying").tap_in(1).fits()
    assert ana.page.locator("#dock").evaluate("dock => dock.scrollWidth <= dock.clientWidth")
    ana.tap(f"Give up {last}'s white die").sees("1 stolen", "#reckoner-5")


def tap_for(phone, action):
    """Tap the button that carries this action."""
    buttons = phone.catch_up().page.locator("button[data-action]")
    carried = [json.loads(text) for text in buttons.evaluate_all("all => all.map(each => each.dataset.action)")]
    carried = [{key: value for key, value in each.items() if value is not None} for each in carried]
    phone.tap(buttons.nth(len(carried) - 1 - carried[::-1].index(action)))


def play_out(server, phone, game, choose):
    """Two phones play to the end, each by the buttons on its own page."""
    phones = [phone(server).sit(game, "Ana"), phone(server, dark=True).sit(game, "Bo")]
    rng, seen = random.Random(0), set()
    while not (match := server.table.games.get(game)).result:
        seat = rng.choice(match.active)
        question = match.questions[seat]
        tapper = rng.choice(phones) if question.shared else phones[seat]
        if (match.state.stage, len(question.choices) // 6) not in seen:
            seen.add((match.state.stage, len(question.choices) // 6))
            tapper.catch_up().fits()
        tap_for(tapper, {**plain(choose(match.state, seat, question, rng)), "seat": seat})
    return [each.catch_up() for each in phones]


def test_two_phones_play_a_full_game_to_a_win(serve, phone):
    server = serve()
    short = [{**plain(GAME.practice_pack.boards[0]), "research": 2}]
    game = server.start("reckoners", "Ana", "Bo", mode="full", pack=owned_pack(server, boards=short), seed=51)
    for each in play_out(server, phone, game, GAME.bot):
        each.sees("Steelheart falls", "#result").fits()


def test_two_phones_that_do_nothing_lose_a_full_game(serve, phone):
    def idly(state, seat, question, rng):
        return Random() if question.dice else question.choices[-1].action

    server = serve()
    game = server.start("reckoners", "Ana", "Bo", mode="full", difficulty="expert")
    for each in play_out(server, phone, game, idly):
        each.sees("The city is lost", "#result").sees("Practice content")


def test_a_die_lights_only_its_legal_targets(serve, phone):
    server = serve()
    game = server.start("reckoners", "Ana", mode="full")
    server.act(game, *({"type": "choose", "character": name} for name in ("Bashir", "Okoro")), {"type": "random"})
    server.act(game, {"type": "next"}, *[{"type": "place", "district": 0}] * 2)
    server.act(game, {"type": "correct", "field": "districts.1.barricades", "old": 0, "new": 1})
    ana = phone(server).sit(game, "Ana").tap_in("money-2", "plan", "plan", "money", "money", "plan")
    where = ana.find("Keep money-2").bounding_box()
    assert ana.tap("Keep money-2").find("Keep money-2").bounding_box() == where
    ana.tap("Keep all").tap("Let the app roll").tap("Keep all").tap("Other uses of money-2").fits()
    assert [text.strip() for text in ana.page.locator(".district.lit .aim").all_inner_texts()] == [
        "Remove a barricade in 2",
        "Move to district 3",
    ]
    ana.tap("Move to district 3", within="#ring").sees("Bashir moves to district 3", "#recent")
    ana.tap(ana.page.get_by_role("button", name="Okoro")).sees("Use Case notes", "#dock")
