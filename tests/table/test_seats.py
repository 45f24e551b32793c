import re

from tests.support.bids import bid


def test_a_phone_sees_its_own_secrets_and_nobody_elses(home):
    game_id = home.act(home.start("bids", "Ana", "Bo", "Cy"), bid(3, 0), bid(2, 1))["id"]
    ana, screen = home.phone(game_id, 0), home.phone()
    assert ana.game(game_id)["view"]["bids"] == [3, "hidden", None]
    assert screen.game(game_id)["view"]["bids"] == ["hidden", "hidden", None]
    assert home.api(f"games/{game_id}?seat=1")["view"]["bids"] == ["hidden", 2, None]
    assert [step["sentences"] for step in ana.api(f"games/{game_id}/log")["log"]] == [["Ana bids 3."]]
    assert ana.game(game_id)["undo"] == "Bo's last step."
    assert {action["seat"] for action in ana.game(game_id)["actions"]} == {0}
    for page in ("", "/log", "/fix"):
        assert "bids 2" not in ana.http.get(f"/games/{game_id}{page}?seat=1").text


def test_a_phone_plays_its_own_seats_and_free_ones_but_not_anothers(home):
    game_id = home.start("bids", "Ana", "Bo", "Cy")
    ana, _ = home.phone(game_id, 0), home.phone(game_id, 1)
    assert [ana.post(game_id, 1, bid(1, seat))[0] for seat in range(3)] == [200, 403, 200]
    assert ana.call(f"games/{game_id}?seat=1")[0] == 403


def test_a_seat_lasts_through_a_restart(home):
    game_id = home.act(home.start("bids", "Ana", "Bo"), bid(3, 1))["id"]
    cookie = home.phone(game_id, 1).http.get_cookie("table_phone")
    home.restart()
    again = home.app.test_client()
    again.set_cookie("table_phone", cookie.value)
    assert again.get(f"/api/v1/games/{game_id}").json["view"]["bids"] == [None, 3]


def test_scanning_the_code_again_keeps_the_seat(home):
    game_id = home.start("bids", "Ana", "Bo")
    bo = home.phone(game_id, 1)
    bo.http.get("/join/testing")
    assert {action["seat"] for action in bo.game(game_id)["actions"]} == {1}


def test_a_new_game_seats_phones_by_name(home):
    bo, cy = home.phone(home.start("bids", "Ana", "Bo"), 1), home.phone()
    cy.api("phone", {"name": "cy"})
    game_id = home.start("bids", "Bo", "Di", "Cy")
    assert [{action["seat"] for action in phone.game(game_id)["actions"]} for phone in (bo, cy)] == [{0}, {2}]


def test_a_borrowed_seat_costs_no_name_and_is_not_kept_in_the_next_game(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    ana = home.phone(game_id, 0)
    ana.api(f"games/{game_id}/seats", {"seats": [0, 1]})
    assert 'value="Ana"' in ana.http.get("/").text
    assert 'data-seats="1"' in ana.http.get(f"/games/{home.start('deep-sea', 'Bo', 'Ana')}").text


def test_the_picker_shows_held_seats_and_only_clashing_initials_get_a_second_letter(home):
    game_id = home.start("deep-sea", "Gwen", "George", "Marta", "Maria", "Bo")
    home.phone(game_id, 1)
    picker = re.search(r'<details id="seats".*?</details>', home.phone().http.get(f"/games/{game_id}").text, re.S)[0]
    assert re.findall(r'aria-hidden="true">([^<]+)<', picker) == ["Gw", "Ge", "on a phone", "Mt", "Mi", "B"]
