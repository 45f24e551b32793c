"""`companion simulate`."""

import json
import statistics
import sys
from collections import Counter, deque
from typing import Any

import click

from companion.engine import IllegalAction, Invalid, playout
from companion.games import GAMES

from .progress import progress

_SHELF = {game.id: game for game in GAMES}


def _options(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
    options = {}
    for name, _, text in (pair.partition("=") for pair in pairs):
        try:
            options[name] = json.loads(text)
        except (ValueError, RecursionError):
            options[name] = text
    return options


@click.command()
@click.argument("game_id", metavar="GAME", type=click.Choice(list(_SHELF)))
@click.option("--players", type=click.IntRange(0, 100), metavar="N", help="By default, each number in turn.")
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True, metavar="N")
@click.option("--seed", type=int, default=0, show_default=True, metavar="N")
@click.option("--bot", type=click.Choice(["sensible", "random"]), default="sensible", show_default=True)
@click.option("--option", "options", multiple=True, callback=_options, metavar="NAME=VALUE", help="A game option.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def simulate(
    game_id: str, players: int | None, games: int, seed: int, bot: str, options: dict[str, Any], as_json: bool
) -> None:
    """Play whole games with the practice pack, checking the game's invariants after every action.

    The exit status is 1 if a game does not end.
    """
    game = _SHELF[game_id]
    tables = range(game.min_players, game.max_players + 1) if players is None else [players]
    lengths: list[int] = []
    scores: list[int] = []
    endings: Counter[str] = Counter()
    for number in progress(range(games), "Playing"):
        seats = tables[number % len(tables)]
        positions = playout(game, seats, seed * 1_000_003 + number, options, sensible=bot == "sensible")
        try:
            ((length, last),) = deque(enumerate(positions), maxlen=1)
        except Invalid as error:
            raise click.UsageError(str(error)) from None
        except IllegalAction as error:
            raise click.ClickException(f"Game {number + 1} of seed {seed} broke a rule: {error}") from None
        result = game.result(last.state)
        endings[result.ending if result else "unfinished"] += 1
        lengths.append(length)
        scores += result.scores if result else ()
    finished = games - endings["unfinished"]
    report = {"game": game_id, "games": games, "finished": finished, "players": players, "seed": seed, "bot": bot}
    figures = {"actions": _spread(lengths), "scores": _spread(scores or [0])}
    if as_json:
        click.echo(json.dumps({**report, "endings": dict(endings.most_common()), **figures}))
    else:
        click.echo(f"{game.title}: {finished} of {games} games finished.")
        click.echo("endings: " + ", ".join(f"{ending} {times}" for ending, times in endings.most_common()))
        for name, spread in figures.items():
            click.echo(f"{name}: {spread['min']} to {spread['max']}, mean {spread['mean']}")
    sys.exit(0 if finished == games else 1)


def _spread(numbers: list[int]) -> dict[str, float]:
    return {"min": min(numbers), "mean": round(statistics.fmean(numbers), 1), "max": max(numbers)}
