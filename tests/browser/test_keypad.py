"""The keypad that a game gets with no template of its own."""

from tests.support.survey import SURVEY


def entered(phone):
    return [each.strip() for each in phone.page.locator(".entered button").all_inner_texts()]


def test_two_phones_give_a_value_of_every_kind_at_once(serve, phone):
    server = serve(games=[SURVEY])
    game = server.start("survey", "Ana", "Bo")
    ana, bo = phone(server).sit(game, "Ana"), phone(server, dark=True).sit(game, "Bo")
    ana.fits().tap("4", within="#dock").fits().tap("Water").tap("Sun")
    assert ana.find("Done").is_disabled()

    bo.type("Another number", "33").tap("Enter").tap("Fire").tap("Moon").tap("Moon").tap("Done")
    assert entered(ana.catch_up()) == ["Sun"]
    ana.tap("Moon").tap("Sun").tap("Moon").fits()
    assert ana.find("Sun").is_disabled()
    ana.tap("Symbol 2: Moon").tap("<b>Star").tap("Symbol 1: Sun").tap("Rub out")
    assert entered(ana) == ["<b>Star", "Sun", "Moon"]
    assert entered(ana.open(f"/games/{game}").tap("Rub out")) == ["<b>Star", "Sun"]
    assert server.game(game)["view"]["given"][0] == [4, "blue"]

    ana.tap("Done").fits().type("Name", "<i>Ash").tap("Enter")
    bo.type("Name", "Elm").tap("Enter").sees("all given", "#result")
    assert server.game(game)["view"]["given"] == [
        [4, "blue", ["star", "sun"], "<i>Ash"],
        [33, "red", ["moon", "moon"], "Elm"],
    ]


def test_a_row_is_sent_once_and_an_undo_asks_for_it_afresh(serve, phone):
    server = serve(games=[SURVEY])
    game = server.start("survey", "Ana")
    for _ in range(2):
        server.act(game, server.game(game)["actions"][0])
    ana = phone(server).sit(game, "Ana").tap("Sun").tap("Moon").tap("Done").sees("Its name?")
    assert server.game(game)["version"] == 4
    server.api(f"games/{game}/undo", {"version": 4})
    assert entered(ana.catch_up().sees("Its row?")) == []
