"""The table's snapshots in the shapes that the API and the templates are given."""

from typing import Literal, TypeAlias

import msgspec

from companion.table import (
    Ask,
    Choice,
    Dice,
    Field,
    Match,
    Model,
    Pending,
    Result,
    Seat,
    State,
    TraySnapshot,
    as_written,
    plain,
)

#: An action as it can be posted.
Posted: TypeAlias = dict[str, object]


class PackLabel(Model, frozen=True):
    id: str | None
    name: str
    practice: bool


class GameAnswer(Model, frozen=True, kw_only=True):
    id: str
    game: str
    title: str
    version: int
    status: Literal["playing", "finished"]
    abandoned: bool
    mended: bool
    players: tuple[str, ...]
    options: dict[str, object]
    pack: PackLabel | None
    active: list[Seat]
    view: object
    actions: list[Posted]
    result: Result | None
    undo: str | None
    redo: str | None


class Offered(Model, frozen=True):
    action: Posted
    label: str


class QuestionAnswer(Model, frozen=True, kw_only=True):
    """A seat's question, with its actions ready to post."""

    seat: Seat
    key: str
    prompt: str
    choices: list[Offered]
    random: Offered | None
    dice: Dice | None
    ask: Ask | None
    confirm: Posted | None
    second: Posted | None
    waiting: bool
    shared: bool
    for_all: bool


def game_answer(match: Match, seats: frozenset[Seat]) -> GameAnswer:
    """The game for a screen that holds these seats."""
    asked = [seat for seat, question in match.questions.items() if seat in seats or question.shared]
    return GameAnswer(
        id=match.id,
        game=match.game.id,
        title=match.game.called(match.options),
        version=match.version,
        status="finished" if match.result else "playing",
        abandoned=match.abandoned,
        mended=bool(match.last.splices),
        players=match.players,
        options=match.options,
        pack=PackLabel(match.pack_id, match.pack.name, match.pack.practice) if match.pack else None,
        active=match.active,
        view=match.view(seats),
        actions=[each.action for seat in asked for each in _offered(match, seat)],
        result=match.result,
        undo=match.summary(match.last, seats) if match.last.n else None,
        redo=match.summary(match.next, seats) if match.next else None,
    )


def question_answer(match: Match, seat: Seat) -> QuestionAnswer:
    question, offered = match.questions[seat], _offered(match, seat)
    end = len(offered) - question.left_to_chance
    return QuestionAnswer(
        seat=seat,
        key=question.key,
        prompt=question.prompt,
        choices=offered[end - len(question.choices) : end],
        random=offered[-1] if question.left_to_chance else None,
        dice=question.dice,
        ask=question.ask,
        confirm=_posted(question.confirm, seat) if question.confirm else None,
        second=_posted(question.second, seat) if question.second else None,
        waiting=question.waiting,
        shared=question.shared,
        for_all=question.for_all,
    )


def field_answer(match: Match, field: Field[State]) -> dict[str, object]:
    about = {"name": field.name, "label": field.label, "group": field.group, "printed": field.printed}
    return {**about, "value": plain(field.read(match.state)), **plain(field.kind)}


def tray_answer(tray: TraySnapshot) -> dict[str, object]:
    return msgspec.structs.asdict(tray) | {
        "pending": tray.pending and pending_answer(tray.pending),
        "ignored": tray.ignored and {"dice": list(map(as_written, tray.ignored.dice))},
    }


def pending_answer(pending: Pending) -> dict[str, object]:
    names = ("id", "seat", "status", "reason", "wanted", "roll", "corrected", "complete")
    return {name: getattr(pending, name) for name in names} | {
        "dice": list(map(as_written, pending.dice)),
        "picture": f"/api/v1/tray/readings/{pending.id}.jpg" if pending.throw.picture else None,
    }


def _offered(match: Match, seat: Seat) -> list[Offered]:
    asked = match.questions[seat]
    return match.once(("offered", seat), lambda: [Offered(_posted(each, seat), each.label) for each in asked.offered])


def _posted(choice: Choice, seat: Seat) -> Posted:
    return {**plain(choice.action), "seat": seat}
