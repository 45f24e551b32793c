from companion.games.dungeons_dice_danger import GAME
from tests.games.dungeons_dice_danger.test_mending import RAT, THREES, by, in_the_den, marks
from tests.support.dungeons import room
from tests.support.playing import roll


def line(screen, words):
    return screen.page.locator(".log a").filter(has_text=words).first


def three_phones(server, phone, game_id):
    phones = [phone(server).sit(game_id, name) for name in ("Ana", "Bo", "Cy")]
    for each in phones:
        each.taps = 0
    return phones


def test_a_monster_stepped_to_defeated_back_and_to_defeated_gives_one_free_box(serve, phone):
    server = serve()
    game_id = server.act(in_the_den(server, "Ana", "Bo", "Cy"), roll(*THREES))["id"]
    server.correct(game_id, RAT, 1)
    ana, bo, _ = three_phones(server, phone, game_id)
    ana.tap("Fix marks").tap(room(ana, 0, "rat")).tap("Damage: one more")
    bo.catch_up().tap(room(bo, 1, "a"))
    ana.catch_up().tap("Damage: one less").tap("Damage: one more")
    assert (marks(server.game(game_id), "rat"), ana.taps) == ([2, 1, 1], 5)
    struck = [room(each.catch_up(), seat, "rat").locator(".gone").count() for seat, each in enumerate((ana, bo))]
    assert (struck, room(ana, 0, "rat").locator(".won").count()) == ([0, 1], 1)


def test_a_mark_and_another_players_roll_of_an_earlier_round_are_mended_while_choices_are_hidden(serve, phone):
    server = serve()
    game_id = in_the_den(server, "Ana", "Bo", "Cy")
    server.act(game_id, roll(*THREES), *by(1, "a", "plain"), *by(0, "a", "plain"), *by(2, "a", "plain"))
    server.act(game_id, roll(*THREES), *by(2, "gem"))
    _, bo, cy = three_phones(server, phone, game_id)
    bo.tap("Whole log").tap(line(bo, "Bo chooses space 6")).fits().tap(room(bo, 1, "gem"))
    assert "Cy" not in bo.sees("Bo: Score is now 3, not 0.").page.locator("main").inner_text()
    bo.tap("Mend it")
    assert (marks(server.game(game_id), "gem"), bo.taps) == ([0, 1, 1], 4)

    bo.tap("Whole log").tap(line(bo, "Round 1")).fits().tap(bo.page.locator("[name='dice.4'][value='5']"))
    bo.tap("That was the roll").tap("Mend it").tap(bo.page.get_by_role("button", name="Cy's sheet"))
    assert "full" not in room(bo, 2, "gem").get_attribute("class")
    assert "full" in room(cy.catch_up(), 2, "gem").get_attribute("class")
    bo.tap("Whole log").sees("Round 1: Ana rolls 3, 3, 3 and 3, and a black 5.")


def test_a_roll_a_counter_and_a_total_on_paper_are_mended(serve, phone):
    server = serve()
    game_id = server.act(server.start(GAME.id, "Ana", "Bo", "Cy", mode="box"), roll(*THREES), roll(1, 2, 3, 4, 5))["id"]
    ana, bo, _ = three_phones(server, phone, game_id)
    bo.tap(line(bo, "Round 1")).fits().tap(bo.page.locator("[name='dice.0'][value='6']")).tap("That was the roll")
    bo.tap("Mend it").sees("Ana rolls 6, 3, 3 and 3", within="#recent")
    ana.catch_up().tap("Counters").tap("Damage: one more").tap(line(ana, "Ana takes 1 damage: 1 in all."))
    ana.tap("It did not happen").sees("Ana: Damage is now 0, not 1.").tap("Mend it")
    ana.tap("End the game and score").tap("5", within="#dock").tap("0", within="#dock")
    ana.tap(line(ana, "Ana enters gems: 5")).fits().tap("6", within="#dock").tap("Mend it")
    assert [server.game(game_id)["view"]["papers"][0][total] for total in ("gems", "gold", "damage")] == [6, 0, 0]


def test_a_number_traced_wrongly_is_reached_from_the_map(serve, phone):
    server = serve()
    ana = phone(server).sit(in_the_den(server, "Ana"), "Ana")
    ana.tap(room(ana, 0, "gem")).fits().tap("Traced wrongly?")
    ana.page.get_by_label("Gem space 6 in row 1, column 2").select_option(label="8")
    ana.tap("Save").sees("Saved").tap("Back to the game")
    assert room(ana, 0, "gem").locator(".number").text_content() == "8"
