import json

import pytest
from click.testing import CliRunner

from companion.cli import main


def simulate(*arguments):
    return CliRunner().invoke(main, ["simulate", "deep-sea", *arguments])


def test_it_reports_how_the_games_ended_and_a_seed_repeats_them():
    first, again, other = (simulate("--games", "10", "--seed", seed, "--json").output for seed in "112")
    report = json.loads(first)
    assert (report["games"], report["finished"], sum(report["endings"].values())) == (10, 10, 10)
    assert 0 < report["actions"]["min"] <= report["actions"]["mean"] <= report["actions"]["max"]
    assert first == again
    assert report["actions"] != json.loads(other)["actions"]


@pytest.mark.parametrize(("arguments", "cause"), [(["--players", "9"], "2 to 6"), (["--option", "depth=3"], "depth")])
def test_a_game_that_cannot_be_set_up_is_a_usage_error(arguments, cause):
    result = simulate(*arguments)
    assert (result.exit_code, cause in result.output) == (2, True)


def test_a_game_that_does_not_end_is_counted_and_fails_the_run(monkeypatch):
    monkeypatch.setattr("companion.engine.simulate.MOST_ACTIONS", 5)
    result = simulate("--games", "3", "--json")
    assert (result.exit_code, json.loads(result.output)["finished"]) == (1, 0)
