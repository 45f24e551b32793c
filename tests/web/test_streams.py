import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.playing import RANDOM, roll
from tests.support.serving import until


def next_version(stream):
    return json.loads(next(line for line in stream if line.startswith(b"data:"))[5:])["version"]


def test_thirty_streams_each_get_one_event_at_once_and_one_a_change(serve):
    server = serve()
    game_id, other = server.start("deep-sea", "Ana", "Bo"), server.start("deep-sea", "Cy", "Di")
    with ExitStack() as stack:
        streams = [stack.enter_context(server.open(f"/api/v1/games/{game_id}/events")) for _ in range(30)]
        assert [next_version(stream) for stream in streams] == [1] * 30
        server.act(other, RANDOM)
        server.act(game_id, RANDOM, {"type": "stay"}, RANDOM)
        assert [[next_version(stream) for _ in range(3)] for stream in streams] == [[2, 3, 4]] * 30


def test_streams_beyond_the_limit_stall_no_tap_and_closed_ones_free_their_threads(serve):
    server = serve()
    game_id = server.start("deep-sea", "Ana", "Bo")
    with ExitStack() as stack:
        for _ in range(100):
            newest = stack.enter_context(server.open(f"/api/v1/games/{game_id}/events"))
        server.act(game_id, RANDOM)
        assert [next_version(newest), next_version(newest)] == [1, 2]
    until(lambda: server.companion._server.task_dispatcher.active_count == 0)


def test_phones_that_tap_at_once_make_one_move(serve):
    server = serve()
    game = server.act(server.start("deep-sea", "Ana", "Bo"), roll(1, 2))
    taps = [{"version": game["version"], "action": {"type": kind}} for kind in ("take", "stay") * 6]
    with ThreadPoolExecutor(len(taps)) as phones:
        statuses = sorted(phones.map(lambda tap: server.call(f"games/{game['id']}/actions", tap)[0], taps))
    assert (statuses, server.game(game["id"])["version"]) == ([200] + [409] * 11, game["version"] + 1)
