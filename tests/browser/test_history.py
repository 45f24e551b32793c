import time

from tests.support.backing_up import played

FINISH = {"type": "finish"}


def test_dates_are_the_readers_own_with_a_time(serve, phone, monkeypatch):
    server = serve()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 1798765200)  # 2027-01-01, 01:00 UTC
        played(server)
    reader = phone(server, timezone_id="America/New_York", locale="en-GB")
    reader.sees("31 Dec 2026, 20:00 · Dive 1 of 3", within="#playing")
    played(server)
    reader.catch_up().sees("31 Dec 2026, 20:00", within="#playing")


def test_a_game_is_abandoned_deleted_and_brought_back(serve, phone):
    server = serve()
    game_id = played(server)["id"]
    owner = phone(server).sit(game_id, "Ana").tap("More")
    owner.tap(owner.page.get_by_role("button", name="Abandon this game")).sees("Start a game")
    assert not owner.page.locator("#playing").count()
    owner.tap("History").sees("Abandoned").tap("Tidy").fits().tap("Delete this game").sees("No game has been played")
    owner.tap("Deleted").fits().tap("Bring back").tap(owner.page.locator(f"#game-{game_id}")).tap("More")
    owner.tap(owner.page.get_by_role("button", name="Delete this game")).sees("Bring back")


def test_players_are_merged_on_the_phone_and_parted_again(serve, phone):
    server = serve()
    for name in ("Ana", "Anna"):
        server.act(server.start("score-pad", name), FINISH)
    owner = phone(server).tap("Players").fits()
    owner.type(owner.page.get_by_label("New name").first, "Anna").tap("Rename").sees("won 2 of 2")
    owner.sees("Ana became Anna in 1 game.").tap("Take it back").sees("won 1 of 1")


def test_a_restore_says_what_will_go_and_can_be_taken_back(serve, phone, tmp_path):
    server = serve()
    played(server)
    (tmp_path / "backup.zip").write_bytes(server.open("/api/v1/box/backup").read())
    played(server, "Cy", "Di")
    owner = phone(server).tap("Settings").tap("Restore a backup")
    owner.page.get_by_label("From a file").set_input_files(tmp_path / "backup.zip")
    owner.sees("(Cy, Di)", within="#removed").settle().fits()
    assert len(server.api("games")["games"]) == 2
    owner.tap("Restore it").sees("Restored")
    assert len(server.api("games")["games"]) == 1
    owner.tap("Take the restore back").sees("(Cy, Di)", within="#added").tap("Restore it")
    assert len(server.api("games")["games"]) == 2
