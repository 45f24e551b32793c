"""What a game's templates are given."""

from functools import partial
from typing import Any

from flask import render_template, request

from companion.table import Match, Model, Refusal, plain

from .answers import QuestionAnswer, game_answer, question_answer
from .context import caller, table
from .templating import Query


def drawn(match: Match, seats: frozenset[int], **more: Any) -> str:
    """The game's own page. Unless `more` says otherwise, it is one to look at: with no tray, and nothing on offer."""
    seat = seat_in_play(match, seats)
    given = {
        "seat": seat,
        "question": question_for(match, seat),
        "prompts": {each: match.questions[each].prompt for each in match.active},
        "advice": partial(_advice, match, seat),
        "log": table().history.log(match, seats, 8),
        "last_throw": table().history.last_throw(match),
        "tray": table().controls.snapshot(),
        "replay": None,
        "amending": None,
        "pending": None,
        "has_tray": False,
        "follow": "",
        "free_seats": (),
        "edits": (),
        "clashes": (),
    }
    return render_template([f"games/{match.game.id}/game.html", "game.html"], **screen(match, seats), **given | more)


def own_seats(match: Match) -> frozenset[int]:
    """A browser that only bears the code is a table screen."""
    return table().phones.held(match, caller()) if caller().phone else frozenset()


def screen(match: Match, seats: frozenset[int]) -> dict[str, Any]:
    """What all of a game's pages know."""
    game = game_answer(match, seats)
    return {
        "game": game,
        "view": game.view if isinstance(game.view, Model) else plain(game.view),
        "names": match.players,
        "tags": _tags(match.players),
        "seats": seats,
        "ui": Query(request.args.to_dict()),
        "match": match,
    }


def seat_in_play(match: Match, seats: frozenset[int]) -> int | None:
    """The seat asked for in the address, or else whichever of the phone's seats has most to do."""
    if (chosen := request.args.get("seat", type=int)) in seats:
        return chosen
    return min(seats, key=lambda seat: (seat not in match.active, seat not in match.questions, seat), default=None)


def question_for(match: Match, seat: int | None) -> QuestionAnswer | None:
    if seat not in match.active:
        seat = next((other for other in match.active if match.questions[other].shared), seat)
    return question_answer(match, seat) if seat is not None and seat in match.questions else None


def _advice(match: Match, seat: int | None, topic: str) -> Any:
    if seat is None and not match.game.has_secrets:
        seat = next(iter(match.active), None)
    try:
        return None if seat is None else plain(match.advice(seat, topic))
    except Refusal:
        return None


def _tags(names: tuple[str, ...]) -> list[str]:
    """A letter or two for each player's token, so that no token is known by its colour alone."""

    def tag(seat: int, name: str) -> str:
        twins = [
            other.casefold() for other in names[:seat] + names[seat + 1 :] if other[0].casefold() == name[0].casefold()
        ]
        own = name.casefold()
        telling = (
            each
            for place, each in enumerate(own)
            if each.isalnum() and all(each != t[place : place + 1] for t in twins)
        )
        return name[0].upper() + (next(telling, "") if twins else "")

    tags = [tag(seat, name) for seat, name in enumerate(names)]
    return [f"{each[0]}{seat + 1}" if each in tags[:seat] else each for seat, each in enumerate(tags)]
