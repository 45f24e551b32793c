import re

import pytest

from tests.support.serving import CODE

OPEN = {"/api/v1/health", "/static/<path:filename>", "/game-files/<kind>/<name>"}


def test_without_the_code_nothing_can_be_read_or_changed(home):
    game_id, stranger = home.start("deep-sea", "Ana", "Bo"), home.app.test_client()
    for rule in home.app.url_map.iter_rules():
        for method in rule.methods & {"GET", "POST"} if rule.rule not in OPEN else ():
            for headers in ({}, {"Authorization": "Bearer wrong"}, {"Cookie": "table_phone=x"}):
                response = stranger.open(re.sub("<.*?>", game_id, rule.rule), method=method, headers=headers)
                assert (rule.rule, response.status_code, CODE in response.text) == (rule.rule, 401, False)
    assert stranger.get("/api/v1/health").status_code == 200
    assert "Join the table" in stranger.get("/api/v1/games").json["error"]


def test_the_qr_codes_link_sets_a_cookie_and_opens_the_lobby(home):
    phone = home.app.test_client()
    response = phone.get(f"/join/{CODE}")
    assert (response.location, "HttpOnly" in response.headers["Set-Cookie"]) == ("/", True)
    assert ('class="qr"' in phone.get("/").text, phone.get("/api/v1/games").status_code) == (True, 200)


def test_guessing_is_limited_by_address_and_joined_phones_play_on(home):
    phone, guesser, guesses = home.phone(), home.app.test_client(), home.app.extensions["guesses"]
    guesses.clock = lambda: 0
    assert {guesser.get("/join/OLD").status_code for _ in range(50)} == {401}
    assert [guesser.get(f"/join/{guess}").status_code for guess in range(21)] == [401] * 19 + [429] * 2
    assert (guesser.get(f"/join/{CODE}").status_code, phone.call("games")[0]) == (429, 200)
    assert guesser.get(f"/join/{CODE}", environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 302
    guesses.clock = lambda: 61
    assert guesser.get(f"/join/{CODE}").status_code == 302


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://localhost:9"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
)
def test_another_sites_page_cannot_act_for_a_joined_phone(home, headers):
    new = {"game": "deep-sea", "players": ["Ana", "Bo"]}
    assert home.phone().http.post("/api/v1/games", json=new, headers=headers).status_code == 403
    assert home.api("games") == {"games": []}


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("games/nope", None, 404),
        ("games/nope/events", None, 404),
        ("nope", None, 404),
        ("nope/nope", {}, 404),
        ("tray", {}, 405),
        ("games", b"{", 400),
        ("games", b"[]", 422),
        ("games", b"[" * 10**5, 400),
        ("games", b" " * (10**6 + 1), 413),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_refusal_is_a_sentence_in_json(home, path, body, status):
    got, answer = home.call(path, body)
    assert (got, list(answer), answer["error"][-1]) == (status, ["error"], ".")


def test_names_stay_text_on_every_page(home):
    name = "<img src=x>'\"&"
    game = home.act(home.start("deep-sea", name, "Bo"), {"type": "roll", "dice": [1, 1]}, {"type": "stay"})
    phone = home.phone(game["id"], 0)
    for page in ("/", "/games", "/new/deep-sea", *(f"/games/{game['id']}{part}" for part in ("", "/log", "/fix"))):
        response = phone.http.get(page)
        assert ("<img src=x" in response.text, "&lt;img src=x" in response.text) == (False, True)
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_new_code_leaves_its_maker_their_name_and_seat(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    owner, guest = home.phone(game_id, 0), home.phone(game_id, 1)
    owner.api("box/new-code", {})
    assert (bool(owner.game(game_id)["actions"]), guest.call("games")[0]) == (True, 401)
    assert 'value="Ana"' in owner.http.get("/").text


def test_a_restart_with_the_old_code_given_does_not_undo_a_new_one(home):
    token = home.phone().http.get_cookie("table_phone").value
    code = home.api("box/new-code", {})["code"]
    home.restart()
    assert (home.table.phones.code, home.table.phones.known(token), home.call("games")[0]) == (code, None, 401)
