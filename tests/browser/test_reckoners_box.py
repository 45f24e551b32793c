"""The Reckoners beside the real box, on screen and on the board. Every tap is counted, and every character typed."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import AXE, faults
from tests.browser.test_table_screen import FAULTS, NAMES, SCREENS
from tests.games.reckoners.boxes import NEXT, box, started, use
from tests.support.calling import throw
from tests.support.playing import roll
from tests.support.reckoners import aim
from tests.support.tools import needed

THREE = ("Ana", "Bo", "Cy")
ROW = ("population", "fortify", "gift enforcement", "population 3", "base", "gift population 2", "steelheart-base")


def tap_row(phone, *symbols):
    for symbol in symbols:
        if not phone.page.locator(f"[data-symbol='{symbol}']").is_visible():
            phone.tap("Other gifts")
        phone.tap(phone.page.locator(f"[data-symbol='{symbol}']"))
    return phone


def tap_digits(phone, *digits):
    for digit in digits:
        phone.tap(str(digit), within="#sheet .digits")
    return phone


def view_of(server, game):
    return server.game(game)["view"]


def test_the_lobby_explains_three_ways_and_remembers_only_the_last_way(serve, phone):
    server = serve()
    ana = phone(server).open("/new/reckoners").sees("the trays stay in the box").sees("as a checklist").fits()
    ana.type("Player 1", "Ana").tap(ana.page.get_by_label("The city on screen"))
    expect(ana.page.get_by_label("Track research and health too")).to_be_hidden()
    ana.page.get_by_label("Difficulty").select_option(label="Expert")
    ana.tap("Start").sees("Leave the trays")
    server.start("deep-sea", "Ana", "Bo", mode="full")
    expect(ana.open("/new/reckoners").page.get_by_label("The city on screen")).to_be_checked()
    expect(ana.page.get_by_label("Difficulty")).to_have_value('"beginner"')
    ana.type("Player 1", "Ana").tap("Start").sees("Leave the trays").open("/new/reckoners").type("Player 1", "Ana")
    ana.tap(ana.page.get_by_label("On the real board")).tap("Start").sees("districts in a ring")
    expect(ana.open("/new/reckoners").page.get_by_label("On the real board")).to_be_checked()


def test_a_new_row_takes_its_symbols_and_3_taps_once_for_ever(serve, phone):
    server = serve()
    game = server.start("reckoners", *THREE, mode="box")
    ana = phone(server).open(f"/games/{game}").fits().tap("Enter the card in district 2").fits()
    tap_row(ana, *ROW[:-1], "population 2").fits().tap("Done")
    assert ana.taps <= 7 + 3
    ana.sees("Epic 1", "#district-1")

    game = server.start("reckoners", *THREE, mode="box")
    ana.open(f"/games/{game}").tap("Enter the card in district 4").tap("Epic 1").sees("Epic 1", "#district-3")
    district = view_of(server, game)["districts"][3]
    assert (district["slots"], district["overflow"], district["card_need"]) == ([*ROW[:-1]], "population 2", None)


def test_three_phones_enter_two_cards_and_steelhearts_board_at_once(serve, phone):
    server = serve()
    game = server.start("reckoners", *THREE, mode="box", on_screen=True)
    ana, bo, cy = (phone(server).open(f"/games/{game}") for _ in THREE)
    tap_row(ana.tap("Enter the card in district 1"), *ROW[:3]).type("Name of a new Epic", "<b>'Ash\"</b>")
    tap_digits(ana, 3, "∞")
    tap_row(bo.tap("Enter the card in district 2"), "base", "base", "fortify", "population")
    tap_digits(bo, 2, 5, 1).tap("Done")
    cy.tap("Enter his board").fits().tap("21")
    tap_digits(cy, 1, 0, 2).fits().page.get_by_label("The very last symbol").select_option("base")
    cy.tap("Done").sees("base track")
    tap_digits(tap_row(ana.catch_up(), *ROW[3:5]), 2, 3, 4).fits().tap("Done").sees("<b>'Ash\"</b>", "#district-0")
    pack = server.api(f"packs/{server.game(game)['pack']['id']}")["pack"]
    assert pack["epics"][1] == {
        "name": "<b>'Ash\"</b>",
        "slots": [*ROW[:4]],
        "overflow": "base",
        "research": 3,
        "health": "infinite",
        "weakened_health": 2,
        "rewards": {"research": 3, "money": 4},
    }
    assert (pack["epics"][0]["health"], pack["boards"][0]["population"]) == (
        5,
        {"slots": [1, 0, 2], "overflow": "base"},
    )


def test_a_symbol_narrows_the_known_cards_and_a_half_entered_one_is_finished_in_the_same_visit(serve, phone):
    server = serve()
    half = {"name": "Zed", "slots": ["gift base", "fortify"], "partial": True, "length": 3}
    game = started(server, *THREE, pack=box(epics=[*box()["epics"], half]))
    server.correct(game, "districts.0.defeated", True)
    ana = tap_row(phone(server).open(f"/games/{game}").tap("Run the Epic phase"), "gift base")
    assert ana.page.locator("#known button:visible").all_inner_texts() == ["Zed"]
    tap_row(ana.tap("Zed"), "barricade", "base").tap("Done").sees("Roll Steelheart's die.")
    assert view_of(server, game)["districts"][0]["slots"] == ["gift base", "fortify", "barricade"]


@pytest.mark.parametrize("screen", [{}, SCREENS[0]], ids=["phone", "tablet"])
def test_a_round_on_screen_takes_a_tap_a_symbol_2_an_epic_and_3_more(serve, phone, screen):
    server = serve()
    game = started(server, *THREE, on_screen=True)
    ana = phone(server, **screen).open(f"/games/{game}")
    symbols = [
        *["Research in district 2"] * 2,
        *["Attack in district 2"] * 2,
        *["Attack in district 4"] * 3,
        "Contain in district 1",
        "Contain his enforcement track",
        "Remove enforcement in district 1",
        "Research Steelheart",
        "Earn money",
        "Bo to district 3",
    ]
    rewards = ["Remove enforcement in district 1", "Remove enforcement in district 2", *["Contain in district 3"] * 2]
    for step in (*symbols, "Take the rewards", *rewards, "Pay $5", "Run the Epic phase", "Mothlight", "Sleetjaw"):
        aim(ana if screen else ana.fits(), step)
    ana.tap_in(2).sees("Mothlight", "#playback")
    assert ana.taps <= len(symbols) + len(rewards) + 2 * 2 + 3
    view = view_of(server, game)
    assert (view["round"], view["population"], view["money"], view["checklist"]) == (2, 37, 0, None)


def test_the_phase_plays_out_by_itself_and_can_be_paused_and_skipped(serve, phone):
    server = serve()
    game = started(server, *THREE, on_screen=True)
    tv = phone(server, **SCREENS[1])
    tv.page.clock.install()
    tv.open(f"/games/{game}").page.clock.pause_at(tv.page.evaluate("Date.now()") / 1000 + 1)
    after = server.act(game, NEXT, roll(2))["view"]

    def shows(actor, population):
        expect(tv.page.locator(".acting")).to_have_id(actor)
        expect(tv.page.locator("#population")).to_have_text(str(population))

    shows("district-1", 40)
    tv.page.clock.run_for(1000)
    shows("district-1", 38)  # Glasswasp
    tv.tap("Pause").page.clock.run_for(8000)
    shows("district-1", 38)
    tv.tap("Play").page.clock.run_for(5000)
    shows("district-2", 37)
    expect(tv.page.locator(".district.his")).to_have_id("district-1")
    expect(tv.tap("Skip").page.locator("#playback")).to_be_hidden()
    expect(tv.page.locator(".district.his")).to_have_id("district-3")
    tv.sees(str(after["population"]), "#population").tap("Watch the phase again")
    shows("district-1", 40)


def test_a_round_on_the_board_takes_at_most_16_taps_and_asks_only_for_the_epics(serve, phone):
    server = serve()
    game = started(server, *THREE)
    phones = ana, bo, cy = [phone(server).open(f"/games/{game}") for _ in THREE]
    aim(ana.fits(), "District 1: bracket after 2", "Steelheart's enforcement: bracket after 1")
    aim(bo, "District 2: bracket after 2")
    for each, district in ((ana, 1), (ana, 1), (bo, 2), (bo, 2)):
        each.tap(f"District {district} enforcement: one less")
    cy.tap("District 3 defeated").tap("District 4 defeated")
    cy.sees("Take its rewards: 1 research on Steelheart and 2 contains", "#district-3")
    least, most = map(int, re.search(r"(\d+)–(\d+)", cy.page.inner_text("#forecast")).groups())
    cy.tap("Run the Epic phase").tap("Hollowtide").tap("Sleetjaw").tap_in(2)
    ana.catch_up().fits().sees("bracket 2 → 3", "#line-0").sees("population 40 → 35").tap("Start round 2")
    assert sum(each.taps for each in phones) <= 16
    assert least <= 5 <= most


def test_a_contain_that_is_missed_until_the_checklist_takes_at_most_4_taps(serve, phone):
    server = serve()
    late, in_time = (started(server, *THREE) for _ in range(2))
    server.correct(in_time, "districts.0.bracket", 2)
    for game in (late, in_time):
        server.act(game, NEXT, roll(2))
    ana = phone(server).open(f"/games/{late}").sees("bracket 3 →", "#line-0")
    aim(ana, "The board was different", "District 1: bracket after 2", "Run it again")
    assert ana.sees("bracket 2 →", "#line-0").taps <= 4
    assert view_of(server, late) == view_of(server, in_time)


def test_a_fortify_that_could_not_rise_is_a_question(serve, phone):
    server = serve()
    game = started(server, *THREE)
    population = server.act(game, NEXT, roll(2))["view"]["population"]
    ana = phone(server).open(f"/games/{game}").sees("Were both tracks too full to rise?")
    ana.tap("Yes").sees(f"population 40 → {population - 1}").tap("No").sees(f"population 40 → {population}")


def test_a_symbol_is_mended_at_the_checklist_from_3_population_to_1(serve, phone):
    server = serve()
    game = started(server, *THREE)
    server.correct(game, "cards.0.slots", ["population 3", *["fortify"] * 6])
    population = server.act(game, NEXT, roll(2))["view"]["population"]
    server.correct(game, "report.ticked.1", True)
    ana = phone(server).open(f"/games/{game}").tap("Mend the card in district 1").tap("Symbol 1: population 3").fits()
    ana.tap("population", within="#sheet").sees(f"Population is now {population + 2}, not {population}.").tap("Mend it")
    assert ana.sees(f"population 40 → {population + 2}", "#checklist").taps <= 5


def test_research_that_is_taken_to_0_and_back_to_1_leaves_health_at_7(serve, phone):
    server = serve()
    game = started(server, *THREE, track_epics=True)
    server.correct(game, "districts.0.health", 7)
    server.act(game, {"type": "correct", "field": "districts.0.research", "old": 3, "new": 1})
    ana = phone(server).open(f"/games/{game}").fits().tap("District 1 research: one less")
    assert view_of(server, game)["districts"][0]["health"] == 3
    ana.tap("District 1 research: one more").sees("Health is now 7, not 3.", "#recent")
    assert (view_of(server, game)["districts"][0]["health"], ana.taps) == (7, 2)


def test_the_best_use_of_the_symbols_is_shown_on_a_screen_with_no_seat(serve, phone):
    server = serve()
    game = started(server, *THREE, on_screen=True)
    ana = phone(server).open(f"/games/{game}")
    ana.tap(ana.page.locator("#forecast")).tap("Contains: 2").tap("Attacks on enforcement: 1").fits()
    ana.sees("This saves 2", "#best").tap("Back").sees("Cinderwake")
    ana.open(f"/games/{game}?best=x-99&enter=77&card=-3").sees("What is the best use")


@pytest.mark.parametrize("on_screen", [False, True], ids=["on the board", "on screen"])
def test_no_target_moves_from_under_a_finger(serve, phone, on_screen):
    server = serve()
    game = started(server, *THREE, on_screen=on_screen)
    server.correct(game, "districts.1.health" if on_screen else "population", 1)
    ana = phone(server).open(f"/games/{game}")

    def places():
        return ana.page.locator(".dial, .defeat, .track, .stat").evaluate_all(
            "all => all.map(each => Math.round(each.getBoundingClientRect().top + scrollY))"
        )

    before = places()
    on_the_board = ("District 2: bracket after 1", "District 2 enforcement: one less", "District 2 defeated")
    for name in ("Contain in district 2", "Ana to district 1", "Attack in district 2") if on_screen else on_the_board:
        aim(ana, name)
        assert places() == before


def test_the_city_on_screen_and_its_sheets_have_no_serious_fault_of_accessibility(serve, phone):
    needed(AXE.exists(), "axe-core")
    server = serve()
    screen = phone(server).open("/packs")
    game = started(server, *THREE, on_screen=True)
    found = [fault for query in ("", "?best=1-1", "?card=0&at=0") for fault in faults(screen, f"/games/{game}{query}")]
    server.correct(game, "districts.1.defeated", True)
    server.act(game, NEXT, {"type": "waive"}, NEXT)
    assert found + faults(screen, f"/games/{game}") == []


def moments(server, way):
    """Each step of a game for six, with the address of each sheet."""
    long = [{**epic, "slots": (epic["slots"] * 2)[:12]} for epic in box()["epics"][:1]]
    empty = server.start("reckoners", *NAMES[:6], mode="box", **way)
    for query in ("", "enter=0", "enter=steelheart"):
        yield f"{empty}?{query}"
    server.act(empty, {"type": "answer", "need": "research", "value": 30}, NEXT)
    yield empty
    game = started(server, *NAMES[:6], pack=box(epics=[*long, *box()["epics"][1:]]), **way)
    for field, value in (("districts.1.barricades", 2), ("districts.1.defeated", True), ("districts.3.defeated", True)):
        server.correct(game, field, value)
    for query in ("", "best=0-0", "best=8-8", "card=0&at=11"):
        yield f"{game}?{query}"
    while (match := server.table.games.get(game)).state.round == 1:
        question = match.questions[0]
        if question.dice:
            yield game
            server.table.tray.offer(throw(3))
            yield game
            server.act(game, roll(3))
        elif question.ask:
            server.act(game, {"type": "answer", "need": question.ask.need, "value": question.ask.keys[0].value})
        else:
            server.act(game, NEXT if question.confirm else use(*match.game.view(match.state, frozenset()).targets[0]))
        yield game
    server.correct(game, "population", 9)
    server.act(game, NEXT, roll(1))
    yield game


@pytest.mark.parametrize("way", [{"on_screen": True}, {"track_epics": True}, {}], ids=["screen", "tracked", "board"])
def test_the_table_screen_never_scrolls_for_six_players(serve, phone, way):
    server, found = serve(), []
    screen = phone(server, **SCREENS[0])
    screen.page.goto("about:blank")  # or it follows the table
    for address in moments(server, way):
        screen.open(f"/games/{address}")
        for size in SCREENS:
            screen.page.set_viewport_size(size)
            screen.page.evaluate("dispatchEvent(new Event('resize'))")
            stage = screen.page.get_attribute("#city", "data-stage")
            found += [(address, stage, size["width"], fault) for fault in screen.page.evaluate(FAULTS)]
        screen.page.goto("about:blank")
    assert found == []
