"""Dragons of Etchinstone on a phone, to its end in each way to play. Every tap is counted."""

from companion.engine import pack_document
from companion.games.etchinstone import GAME
from tests.games.etchinstone.hands import card, play
from tests.games.etchinstone.test_beside_the_cards import A_DRAGON, END_REGION, EXAMPLE_ENEMY
from tests.games.etchinstone.test_mending import entered, evening, log, tapped

WRONG = "A printed number is wrong"


def keys(phone, *names):
    for name in names:
        phone.tap(str(name), within="#dock")
    return phone


def next_evening(phone):
    game_id = phone.server.start("etchinstone", "Ana", mode="box")
    phone.page.wait_for_url(f"**/games/{game_id}")
    return phone.settle()


def free_card(phone):
    return phone.page.locator("#hand button:not(.placed)").first


def test_a_whole_campaign_from_the_practice_pack_with_a_rest_on_the_way(serve, phone):
    server = serve()
    ana = phone(server)
    ana.tap(ana.page.get_by_role("link", name="Dragons of Etchinstone")).type("Player 1", "Ana")
    ana.tap(ana.page.get_by_label("Without the cards"))
    ana.page.get_by_label("Dragon").select_option("Brackwater")
    ana.tap("Start").sees("Practice content").sees("Ahead: Brackwater").fits()

    game_id = server.start("etchinstone", "Ana", seed=3)
    ana.sit(game_id, "Ana").sees("Stubble Imp", "#foe")
    ana.taps = 0
    ana.tap(free_card(ana)).sees("5 vs 7", "#so-far")  # its neutral attack
    ana.tap(free_card(ana)).sees("7 vs 7", "#so-far")  # a water Element opens its ether attack
    ana.tap(free_card(ana)).sees("7 + 2 = 9", "#ways").fits()
    ana.tap(ana.page.locator("#ways button").first).sees("Soak 1 fire damage").fits()
    ana.tap(free_card(ana)).sees("Spend 3 XP").sees("Otter Road", "#next-level").fits()
    ana.tap(free_card(ana)).sees("rises to level 3 for 3 XP")
    assert ana.taps == 6

    server.stop()
    server.resume()
    ana.open("/").tap(ana.page.locator(f"#game-{game_id}")).sees("Complete victory", "#last")
    while (game := server.game(game_id))["status"] == "playing":
        if game["view"]["phase"] == "soak":  # poison
            ana.tap(free_card(ana))
        else:
            ana.tap("Best play").fits().tap("Play this")
    assert game["view"]["stage_name"] == "The dragon"
    ana.sees(game["view"]["ending"], "#result").fits()
    levels = [card["level"] for card in game["view"]["cards"]]
    assert ana.page.inner_text("[data-score='0']") == str(sum(levels))
    screen = phone(server, width=1280, height=720, dark=True)
    for step in (2, 4, 12):
        screen.open(f"/games/{game_id}/replay?step={step}")
        assert screen.page.locator("#hand .spell").count() == 4
        assert screen.page.locator("#hand button").count() == 0


def test_fusing_diverting_and_taking_a_card_back(serve, phone):
    server = serve()
    game_id = server.start("etchinstone", "Ana", seed=3)
    ana = phone(server, dark=True).sit(game_id, "Ana")
    ana.tap(free_card(ana)).tap(free_card(ana)).tap("Fuse")
    assert "Brine Spear" in free_card(ana).inner_text()  # the only other water card
    ana.tap(free_card(ana)).sees("Fused", "#hand").fits()
    ana.tap(ana.page.locator("#hand .placed").first).sees("Tap your Spell.")
    ana.tap("Divert").tap(free_card(ana)).sees("Ana diverts, discarding Slate Fang and the Key Card.")
    assert ana.page.locator("#hand .spell").count() == 3


def test_a_whole_campaign_beside_the_cards_with_nothing_entered(serve, phone):
    server = serve()
    ana = phone(server)
    ana.tap(ana.page.get_by_role("link", name="Dragons of Etchinstone")).type("Player 1", "Ana").tap("Start")
    ana.sees("What does the Key Card name?").fits()
    ana.taps = 0
    keys(ana, "Enemy 1", 7, 8, 1).fits()
    keys(ana, "Lightning", 4, "None", 7).fits()
    keys(ana, 6).sees("Complete victory", "#last").sees("Soak 1 lightning damage").sees("Spend 4 XP").fits()
    assert ana.taps == 9

    keys(ana, "Ambush", "Enemy 1").sees("Initiative damage is doubled.", "#foe")
    keys(ana, 5, 6).sees("Narrow victory", "#last").sees("Soak 3 lightning damage", "#last")
    assert ana.taps == 9 + 4

    keys(ana, *(f"Region {number} is over" for number in (1, 2, 3, 4)))
    keys(ana, "Fire (new)", "Water", 23, 5, 29, 4, 32, 3, 13, 8, 17, 9, 24, 6, 30, 3, "None").fits()
    ana.type("Another number", "45").tap("Enter").sees("Discard 3", "#last").sees("Draw the rest", "#last")
    keys(ana, 25, 12).sees("Can your hand soak 14 damage").fits()
    keys(ana, "I soaked it all", 41).sees("The dragon is slain", "#result").sees("41", "#result").fits()
    (owned,) = (pack for pack in server.api("packs")["packs"] if pack["name"] == "My box")
    learned = server.api(f"packs/{owned['id']}")["pack"]
    assert (learned["regions"][0]["enemies"][0]["hp"], learned["dragons"][0]["name"]) == (7, "Fire dragon")


def test_an_entered_card_is_remembered_and_four_taps_name_a_hand_for_best_play(serve, phone):
    server = serve()
    document = {**pack_document(GAME, GAME.practice_pack), "name": "Ours", "practice": False}
    pack = server.api("packs", {**document, "cards": document["cards"][:3]})["id"]
    game_id = server.start("etchinstone", "Ana", mode="box", pack=pack)
    ana = phone(server).sit(game_id, "Ana")
    keys(ana, "Enemy 3", "Name my hand").tap("Enter a card").type("Name", "<b>Flint</b>").fits().tap("Next")
    keys(ana, "Shadow", "Attack", 5, "Fire", "Move", 5, 5).fits()
    keys(ana, 5, 5, "None", "Skip").sees("Is that the card?")
    ana.tap("Remember it").sees("<b>Flint</b> at level 2 is remembered.").sees("1 of 4")

    keys(next_evening(ana), "Enemy 3", "Name my hand").fits()
    ana.taps = 0
    for name in ("Cinder Lash", "Kiln Heart", "Smoke Stair", "<b>Flint</b>"):
        ana.tap(ana.page.locator(".known button", has_text=name))
    assert ana.taps == 4
    ana.sees("<b>Flint</b>", "#hand").tap("Best play").sees("4 + 3 = 7", "#plans")
    ana.tap("Play this").sees("Complete victory", "#last").sees("to level 3.", "#last").sees("and draw to 4.", "#last")


def test_a_cards_next_level_starts_from_the_level_before_and_the_card_to_keep_is_named(serve, phone):
    server = serve()
    hand = entered(card(neutral=("attack", 7)), card(), card(), card("blue", boost=2))
    game_id = evening(server, "enemy 1", *EXAMPLE_ENEMY, *hand, play(soak=[1], upgrade=[3]))
    ana = phone(server).sit(game_id, "Ana").sees("Keep D, and draw to 4.", "#last")
    keys(ana, "Enemy 1", "Name my hand").taps = 0
    ana.tap(ana.page.locator(".known button", has_text="enter level 3")).sees("It starts as level 2.")
    keys(ana, 3, 6).fits().tap("Remember it").sees("1 of 4")
    before, after = server.game(game_id)["view"]["cards"][3]["entered"]
    assert (after, ana.taps) == (before | {"level": 3, "neutral": 3, "ether": 6}, 4)

    ana.tap(ana.page.locator(".log a", has_text="D at level 3")).tap("Its boost? 2")
    keys(ana, 4, "Remember it").tap("Mend it")
    assert server.game(game_id)["view"]["cards"][3]["face"]["boost"] == 4
    ana.tap(WRONG).tap("Card names").tap(ana.page.get_by_role("button", name="D", exact=True)).type(
        "Name", "Flint"
    ).tap("Enter").sees("D is now called Flint.")


def test_after_the_final_journey_by_named_hand_the_player_discards_and_draws_the_rest(serve, phone):
    server = serve()
    game_id = server.start("etchinstone", "Ana", mode="box", pack="practice-etchinstone")
    tapped(server, game_id, *[END_REGION] * 4, "red", "red", 1, 5, 90, 4, 95, 3, *A_DRAGON[8:])
    ana = phone(server).sit(game_id, "Ana").tap("Name my hand")
    server.act(game_id, *({"type": "hold", "card": number, "level": 2} for number in range(7)))
    ana.catch_up().tap("Best play").tap("Play this")
    ana.sees("Discard 5", "#last").sees("Draw the rest, 4 at most", "#last").sees("0 of 4 named").fits()


def test_the_edition_is_asked_once(serve, phone):
    server = serve()
    game_id = server.start("etchinstone", "Ana", mode="box")
    ana = phone(server).sit(game_id, "Ana").fits()
    keys(ana.tap("Prototype"), "Journey 1", 9, "Blue", 1, 3, "None")
    next_evening(ana).sees("What does the reference card name?")
    assert ana.page.locator("#edition").count() == 0


def test_each_kind_of_printed_fact_is_mended_in_at_most_5_taps(serve, phone):
    server = serve()
    hand = entered(card(neutral=("attack", 6)), card(), card(), card())
    named = evening(server, "enemy 1", 7, 0, 2, "red", 2, "done", *hand, play(soak=[1]))
    lost = evening(server, *[END_REGION] * 4, *A_DRAGON, 22, 40)
    fight = evening(server, "enemy 1", 14, 8, 2, "red", 4, "done", 6, 5)
    ana = phone(server).sit(fight, "Ana").sees("Defeat", "#last")

    def mended(game_id, *taps):
        if not ana.page.url.endswith(game_id):
            ana.open(f"/games/{game_id}")
        ana.taps = 0
        ana.tap(WRONG)
        for name in taps[:-1]:
            ana.tap(name, "#wrong").fits()
        ana.tap(str(taps[-1]), "#right-value").tap("Mend it")
        assert ana.taps <= 5
        return ana

    mended(fight, "HP 14", 6).sees("Complete victory", "#last").sees("Spend 4 XP", "#last")
    assert ana.taps == 4
    mended(fight, "Damage 2", 3).sees("Soak 3 fire damage", "#last")
    mended(fight, "Colour fire", "Water").sees("Soak 3 water damage", "#last")
    mended(fight, "Abilities nothing", "Poison").sees("1 damage to the next hand", "#last")
    tapped(server, fight, "journey 1", 9, "red", 2, 3, "done", 6)
    mended(fight, "Time penalty 2", 1).sees("Discard 1", "#last")
    mended(fight, "Enemy 1 of region 1", "XP 4", 7).sees("Mended:", "#recent")
    assert "spend 7 XP" in log(server, fight)
    mended(named, "A, level 2", "Neutral action 6", 7).sees("Complete victory", "#last")
    mended(lost, "Move for tier 1 23", 21).sees("Draw the rest", "#last")
